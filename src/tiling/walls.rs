//! Which walls show, and which of their neighbours they join. The diagram and a sheet's pieces agree
//! on this.
//!
//! A hex piece has an arm to each neighbouring wall that borders the same floor. The 64 masks fall into 13
//! pieces under turning and flipping. Square walls use the 47 pieces of the blob set.

use crate::{
    grid::{Cell, Grid, Touch},
    level::{Map, TileId},
};

impl Map {
    /// Whether a cell is wall. Cells beyond the edge count as wall.
    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.cells().get(cell).is_none_or(|tile| tile == TileId::WALL)
    }
}

/// Whether a cell is a wall that borders something else.
pub fn is_exposed_wall(grid: Grid, cell: Cell, is_wall: impl Fn(Cell) -> bool) -> bool {
    is_wall(cell) && !grid.around(cell, Touch::Corners).all(is_wall)
}

/// The mask of a hex wall: a bit for each neighbouring wall that borders the same floor.
pub fn hex_wall_mask(grid: Grid, cell: Cell, is_wall: impl Fn(Cell) -> bool) -> u8 {
    let walls: [bool; 6] = std::array::from_fn(|side| is_wall(grid.across(cell, side)));
    let joins = |side: usize| walls[side] && !(walls[(side + 1) % 6] && walls[(side + 5) % 6]);
    (0..6).map(|side| u8::from(joins(side)) << side).sum()
}
