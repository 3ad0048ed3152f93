//! Scatters sprites that mean nothing to the level.

use super::Tiler;
use crate::{
    art::{Decoration, Spot, Sprite},
    grid::{Cell, Touch},
    level::TileId,
};

/// Each decoration rolls twice, and its rolls come after those of all the terrain sets.
const FIRST_PURPOSE: usize = 4096;

impl Tiler<'_> {
    /// The first decoration that falls on a cell. A cell with an entity gets none, since the two would
    /// be hard to tell apart.
    pub(super) fn decoration_sprite(&self, cell: Cell) -> Option<Sprite> {
        let name = &self.map.tiles[self.tile_at(cell)].name;
        let mut entries = (FIRST_PURPOSE..).step_by(2).zip(&self.art.decoration);
        let (purpose, entry) = entries.find(|(purpose, entry)| {
            entry.tile == *name
                && self.roll(cell, *purpose) < entry.chance
                && self.is_spot(entry, cell)
        })?;
        let pick = (self.roll(cell, purpose + 1) * entry.sprites.len() as f32) as usize;
        let sprite = self.tileset.sprite(*entry.sprites.get(pick)?);
        if self.map.entity_at(cell).is_some() { None } else { sprite }
    }

    fn is_spot(&self, entry: &Decoration, cell: Cell) -> bool {
        let (grid, own) = (self.map.grid, self.tile_at(cell));
        match entry.spot {
            Spot::Anywhere => true,
            Spot::Inside => grid.around(cell, Touch::Corners).all(|near| self.tile_at(near) == own),
            Spot::BesideWall => {
                grid.around(cell, Touch::Edges).any(|near| self.tile_at(near) == TileId::WALL)
            }
            Spot::Face => (-1..=1).all(|dx| {
                self.tile_at(cell.shifted(dx, 0)) == own
                    && !self.map.tiles[self.tile_at(cell.shifted(dx, 1))].opaque
                    && self.tile_at(cell.shifted(dx, 1)) != own
            }),
        }
    }
}
