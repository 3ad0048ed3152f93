//! The Sight overlay: what a player would see from the cell under the pointer.

use std::collections::HashMap;

use egui::{DragValue, Ui};
use levelloom::internal::{
    grid::{Bounds, Cell, SightRules, Visibility},
    level::Map,
    params::{Choice, Colour},
    render::{Surface, inks},
};

use super::highlights::{is_close, light};
use crate::app::look::widgets;

pub const LIGHT: Colour = Colour::hex(0xffe9a8);
const LONGEST_RANGE: u32 = 64;

pub struct SightOverlay {
    pub is_on: bool,
    rules: SightRules,
    range: u32,
}

impl Default for SightOverlay {
    fn default() -> Self {
        Self { is_on: false, rules: SightRules::Tuned, range: 9 }
    }
}

impl SightOverlay {
    pub fn settings(&mut self, ui: &mut Ui, is_hex: bool) {
        ui.set_width(300.0);
        ui.checkbox(&mut self.is_on, "Show sight from the pointer").on_hover_text("Sight (V)");
        widgets::row(ui, "Range", "How far a player sees, in cells", |ui| {
            ui.add(DragValue::new(&mut self.range).range(1..=LONGEST_RANGE).speed(0.1))
                .accessible_name("Sight range");
        });
        if !is_hex {
            return widgets::hint(
                ui,
                "A square grid uses symmetric shadowcasting. Hex grids have three rules to choose from.",
            );
        }
        widgets::row(ui, "Rules", "How shadows spread", |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for rules in SightRules::all() {
                ui.selectable_value(&mut self.rules, rules, rules.variant().name)
                    .on_hover_text(rules.variant().help);
            }
        });
    }

    fn seen_from(&self, map: &Map, eye: Cell) -> HashMap<Cell, Visibility> {
        let seen = map.grid.sight(eye, self.range, self.rules, |cell| map.tile(cell).opaque);
        seen.into_iter().map(|(_, cell, state)| (cell, state)).collect()
    }

    pub fn draw(&self, surface: &mut dyn Surface, map: &Map, eye: Cell, view: Bounds) {
        let (grid, seen) = (map.grid, self.seen_from(map, eye));
        for cell in view.cells().take(if is_close(view) { usize::MAX } else { 0 }) {
            match seen.get(&cell) {
                None => light(surface, grid, cell, inks::BACKING.faded(0.72)),
                Some(Visibility::Partial) => light(surface, grid, cell, inks::BACKING.faded(0.3)),
                Some(_) => {}
            }
        }
        for (&cell, &state) in seen.iter().filter(|(cell, _)| map.is_walkable(**cell)) {
            match state {
                Visibility::Visible => light(surface, grid, cell, LIGHT.faded(0.3)),
                _ => surface.disc(grid.centre(cell), 0.14, LIGHT.faded(0.7)),
            }
        }
    }
}
