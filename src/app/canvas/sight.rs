//! The Sight overlay: what a player would see from the cell under the pointer.

use std::collections::HashMap;

use crate::{
    app::{
        look::cells::{can_highlight, highlight},
        state::SightOptions,
    },
    grid::{Bounds, Cell, Visibility},
    level::Map,
    params::Colour,
    render::{Surface, inks},
};

pub const LIGHT: Colour = Colour::hex(0xffe9a8);

fn seen_from(options: &SightOptions, map: &Map, eye: Cell) -> HashMap<Cell, Visibility> {
    let seen = map
        .grid
        .sight(eye, options.range, options.rules, |cell| map.blocks_sight(cell) && cell != eye);
    seen.into_iter().map(|(_, cell, state)| (cell, state)).collect()
}

pub fn draw(surface: &mut dyn Surface, options: &SightOptions, map: &Map, eye: Cell, view: Bounds) {
    let (grid, seen) = (map.grid, seen_from(options, map, eye));
    if can_highlight(view) {
        for cell in view.cells() {
            match seen.get(&cell) {
                None => highlight(surface, grid, cell, inks::BACKING.faded(0.72)),
                Some(Visibility::Partial) => {
                    highlight(surface, grid, cell, inks::BACKING.faded(0.3))
                }
                Some(_) => {}
            }
        }
    }
    for (&cell, &state) in seen.iter().filter(|(cell, _)| map.is_walkable(**cell)) {
        match state {
            Visibility::Visible => highlight(surface, grid, cell, LIGHT.faded(0.3)),
            _ => surface.disc(grid.centre(cell), 0.14, LIGHT.faded(0.7)),
        }
    }
}
