//! A kept part, laid into the map that generation begins with.

use std::sync::Arc;

use super::Kept;
use crate::{
    grid::{Cell, Layer, Touch},
    level::{Area, Map, PlacedPrefab, Recorder, RegionKind},
};

pub struct KeptLevel {
    pub record: Kept,
    pub cells: Layer<bool>,
    /// The kept floor that lies beside a cell that is not kept. Every other way out is walled.
    pub mouths: Vec<Cell>,
}

impl KeptLevel {
    /// Lays the tiles and the areas of a part that [fits](Kept::problem). Its entities come with their passes.
    pub fn lay(record: &Kept, blank: Map) -> (Self, Map) {
        let (grid, mut map) = (blank.grid, Recorder::new(blank, None));
        let mut cells = Layer::zeroed(grid);
        for (cell, name) in record.tiles() {
            cells[cell] = true;
            map.set_tile(cell, map.tiles.named(name));
        }
        for area in &record.areas {
            let kind = if area.corridor { RegionKind::Corridor } else { RegionKind::Room };
            let prefab = area.prefab.as_ref().map(|prefab| Arc::new(PlacedPrefab::from(prefab)));
            let id = map.add_area(Area { kind, tags: area.tags.clone(), prefab });
            area.cells().for_each(|cell| map.set_claim(cell, id));
        }
        let is_mouth = |&cell: &Cell| {
            cells[cell] && grid.neighbours(cell, Touch::Edges).any(|near| !cells[near])
        };
        let mouths = map.walkable_cells().filter(is_mouth).collect();
        (Self { record: record.clone(), cells, mouths }, map.finish().0)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.get(cell) == Some(true)
    }
}
