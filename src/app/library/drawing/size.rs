//! The controls for a drawing's width and height.

use egui::{DragValue, Ui};

use super::{
    sketch::EditedDrawing,
    stretch::{stretch_prefab, stretch_template},
};
use crate::{
    app::{
        form::LONGEST_SIDE,
        library::page::EditorContext,
        look::{Symbol, widgets::Button},
    },
    params::words::title,
    passes::PrefabKind,
};

/// How many points the controls take.
pub const WIDTH: f32 = 204.0;

/// Shows the width and the height in a layout that runs from right to left.
pub fn ui(ui: &mut Ui, page: &EditorContext, sketch: &mut EditedDrawing) {
    let (old, kind) = (sketch.rows.size(), sketch.kind);
    let least = if kind.is_part_of_a_room() { 1 } else { 3 };
    let whose = if kind == PrefabKind::Template { " of all the templates" } else { "" };
    let side = |ui: &mut Ui, mut value: i32, name: &str, [less, more]: [&str; 2]| {
        let step = |ui: &mut Ui, symbol, label: &str, is_enabled| {
            let button = ui.add_enabled(is_enabled, Button::symbol(symbol, label));
            i32::from(button.on_hover_text(format!("{label} by one cell")).clicked())
        };
        value += step(ui, Symbol::Plus, more, value < LONGEST_SIDE);
        let number = DragValue::new(&mut value).range(least..=LONGEST_SIDE).speed(0.05);
        ui.add(number.clamp_existing_to_range(false).update_while_editing(false))
            .accessible_name(title(&format!("{} {name}", kind.noun())))
            .on_hover_text(format!("The {name}{whose}, in cells"));
        value - step(ui, Symbol::Minus, less, value > least)
    };
    ui.spacing_mut().interact_size.x = 32.0;
    let height = side(ui, old.1, "height", ["Shorter", "Taller"]);
    ui.weak(" × ");
    let size = (side(ui, old.0, "width", ["Narrower", "Wider"]), height);
    if ui.available_width() > 40.0 {
        ui.weak("Size ");
    }
    let is_changed = size != old;
    let size = (size.0.max(least), size.1.max(least));
    match kind {
        _ if !is_changed => {}
        PrefabKind::Room => stretch_prefab(sketch, size, page.palette),
        PrefabKind::Template => stretch_template(&mut sketch.rows, size, page.palette),
        PrefabKind::Chunk => sketch.rows.resize(size, ' '),
        PrefabKind::Furniture => {
            sketch.rows.resize(size, '.');
            sketch.marks.entities.retain(|placed| placed.at.0 < size.0 && placed.at.1 < size.1);
        }
    }
}
