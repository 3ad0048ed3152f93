//! What gravity means to those who lay out or draw a level. How a body moves under it is in
//! `progression::side_view`.

use super::{Entity, Map, Tile, TileId};
use crate::grid::{Block, Bounds, Cell, Touch};

impl Map {
    pub fn is_side_view(&self) -> bool {
        self.moves.is_side_view()
    }

    /// Whether a body that is centred on a cell of a side view has room, and firm ground under that cell.
    pub fn can_stand_on(&self, cell: Cell) -> bool {
        let is_firm = |tile: &Tile| {
            (!tile.walkable || tile.platform)
                && !tile.deadly
                && tile.slope.is_none()
                && tile.spring().is_none()
        };
        let has_room = |cell| self.cells().get(cell).is_some_and(|it| self.tiles.is_passable(it));
        self.cells().get(cell.shifted(0, 1)).is_some_and(|tile| is_firm(&self.tiles[tile]))
            && self.body.standing_on(cell).cells().all(has_room)
    }

    /// Whether a thing on a cell has ground under it, as it always has when seen from above.
    #[inline]
    pub fn has_ground(&self, cell: Cell) -> bool {
        !self.is_side_view() || self.can_stand_on(cell)
    }

    /// The cells that the player covers, seen from above. A side view has rules of its own for the body.
    #[inline]
    pub fn player_block(&self) -> Block {
        if self.is_side_view() { Block::CELL } else { self.body_block() }
    }

    /// The cells that the body overlaps when a player is put on a cell, as they are on the start.
    pub fn body_on(&self, cell: Cell) -> Bounds {
        if self.is_side_view() { self.body.standing_on(cell) } else { self.player_block().at(cell) }
    }

    /// The tile for a way that runs up the map: floor from above, and from the side a ladder, if there is one.
    pub fn shaft_tile(&self) -> Option<TileId> {
        if self.is_side_view() { self.tiles.ladder() } else { Some(TileId::FLOOR) }
    }

    /// Whether rooms and sprites may be turned. Seen from the side, they have a top and a bottom.
    pub fn allows_turns(&self) -> bool {
        !self.is_side_view()
    }

    /// The sides of a cell by which a player can walk out of it, with no ladder and no jump.
    pub fn walking_sides(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.grid.sides()).step_by(if self.is_side_view() { 2 } else { 1 })
    }

    /// How many walls lie beside a cell, leaving out the ground under it, and how many make a corner.
    pub fn walls_beside(&self, cell: Cell) -> (usize, usize) {
        let solid =
            self.grid.around(cell, Touch::Edges).filter(|&it| !self.is_walkable(it)).count();
        if self.is_side_view() {
            (solid.saturating_sub(1), 1)
        } else {
            (solid, self.grid.sides() / 2)
        }
    }

    /// Whether a player has to go round a prop. Seen from the side, they walk in front of it unless it is solid.
    pub fn must_go_round(&self, prop: &Entity) -> bool {
        prop.solid || !self.is_side_view()
    }
}
