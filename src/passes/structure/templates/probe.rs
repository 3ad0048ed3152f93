//! Tests where a player can move in a single room, with the level's moves.

use super::side::Side;
use crate::{
    grid::{Cell, Grid, Layer},
    level::{Map, TileId},
    passes::prefabs::{Walk, map_like},
};

/// One room, with open air beside and below it. No move can rely on a neighbouring room, so a route
/// that works here works in the level, whatever the neighbours turn out to be.
pub struct Probe {
    room: Grid,
    map: Map,
}

impl Probe {
    pub fn new(level: &Map, tiles: &Layer<TileId>) -> Self {
        let room = tiles.grid();
        let padded = Grid { width: room.width + 2, height: room.height + 1, ..room };
        let tile = |cell: Cell| tiles.get(cell.shifted(-1, 0)).unwrap_or(TileId::FLOOR);
        Self { room, map: map_like(level, Layer::from_fn(padded, tile)) }
    }

    /// Whether the start or the exit could stand on a cell of the room.
    pub fn can_stand(&self, cell: Cell) -> bool {
        self.room.contains(cell) && self.map.is_free(cell.shifted(1, 0))
    }

    /// The cells that a player gets to from `entry`, nearest first. That includes the first cell
    /// beyond an opening.
    pub fn reached_from(&self, entry: Cell) -> Vec<Cell> {
        let is_in_room = |cell: Cell| self.room.contains(cell.shifted(-1, 0));
        let walk = Walk::new(&self.map, entry.shifted(1, 0), is_in_room);
        walk.cells.into_iter().map(|cell| cell.shifted(-1, 0)).collect()
    }

    /// For a cell just outside the room, the side that it lies beyond and its coordinates in the
    /// neighbouring room.
    pub fn in_neighbour(&self, cell: Cell) -> Option<(Side, Cell)> {
        let crossed = |side: &Side| self.room.contains(side.opposite().beyond(cell));
        let side = [Side::Left, Side::Right, Side::Bottom].into_iter().find(crossed)?;
        let there = Cell::new(cell.x.rem_euclid(self.room.width), cell.y % self.room.height);
        (!self.room.contains(cell)).then_some((side, there))
    }
}
