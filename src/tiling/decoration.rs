//! The sprites that mean nothing to the level: the backdrop, and scattered decoration.

use super::Tiler;
use crate::{
    art::{Decoration, Spot, Sprite},
    grid::{Bounds, Cell, Touch},
    level::TileId,
};

/// Each decoration rolls twice, and its rolls come after those of all the terrain sets.
const FIRST_PURPOSE: usize = 4096;

impl Tiler<'_> {
    pub(super) fn backdrop_sprite(&self, cell: Cell) -> Option<Sprite> {
        let backdrop = self.art.backdrop.as_ref()?;
        let (width, height) = backdrop.size;
        let row = height.saturating_sub((self.frame.max.y + 1 - cell.y) as u32);
        let column = (self.in_level(cell).x as u32).checked_rem(width)?;
        self.tileset.sprite_in_block(backdrop.sprite, (column, row))
    }

    /// The part of the first decoration that falls on a cell. A decoration is left out whole if it
    /// would lie under an earlier one, or behind an entity, from which it would be hard to tell apart.
    pub(super) fn decoration_sprite(&self, cell: Cell) -> Option<Sprite> {
        let entries = &self.art.decoration;
        let (index, block) =
            (0..entries.len()).find_map(|index| Some((index, self.block_on(index, cell)?)))?;
        let is_taken = |part: Cell| {
            self.map.entity_at(part).is_some()
                || part != cell && (0..index).any(|earlier| self.block_on(earlier, part).is_some())
        };
        if block.cells().any(is_taken) {
            return None;
        }
        let (sprites, roll) = (&entries[index].sprites, self.roll(block.min, purpose(index) + 1));
        let first = *sprites.get((roll * sprites.len() as f32) as usize)?;
        let within = ((cell.x - block.min.x) as u32, (cell.y - block.min.y) as u32);
        self.tileset.sprite_in_block(first, within)
    }

    /// The cells of the one copy of a decoration that covers a cell, if chance has put one there.
    /// Copies begin at whole multiples of their size, so that no two overlap. Those on the ground or
    /// under a ceiling may begin in any row.
    fn block_on(&self, index: usize, cell: Cell) -> Option<Bounds> {
        let (entry, tile) = (&self.art.decoration[index], self.tile_at(cell));
        if entry.tile != self.map.tiles[tile].name {
            return None;
        }
        let (width, height) = (entry.size.0 as i32, entry.size.1 as i32);
        let left = cell.x - self.in_level(cell).x.checked_rem_euclid(width)?;
        let top = cell.y - self.in_level(cell).y.checked_rem_euclid(height)?;
        let tops = match entry.spot {
            Spot::OnGround | Spot::UnderCeiling => cell.y - height + 1..=cell.y,
            _ => top..=top,
        };
        let corners = tops.map(|top| Cell::new(left, top));
        let lucky = corners.filter(|&min| self.roll(min, purpose(index)) < entry.chance);
        lucky.map(|min| Bounds { min, max: min.shifted(width - 1, height - 1) }).find(|&block| {
            block.cells().all(|it| self.tile_at(it) == tile && self.is_spot(entry, block, it))
        })
    }

    /// Whether one cell of a decoration's block is where the decoration may be.
    fn is_spot(&self, entry: &Decoration, block: Bounds, cell: Cell) -> bool {
        let (grid, own) = (self.map.grid, self.tile_at(cell));
        let is_rock = |cell: Cell| {
            let tile = &self.map.tiles[self.tile_at(cell)];
            !tile.walkable && tile.opaque && tile.slope.is_none()
        };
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
            Spot::OnGround => is_rock(Cell::new(cell.x, block.max.y + 1)),
            Spot::UnderCeiling => is_rock(Cell::new(cell.x, block.min.y - 1)),
        }
    }
}

fn purpose(index: usize) -> usize {
    FIRST_PURPOSE + 2 * index
}
