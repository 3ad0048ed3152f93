//! The size of the player's character.

use super::{Map, Moves};
use crate::{
    grid::{Block, Bounds, Cell, Point},
    params::params,
};

params! {
    /// The box that the player's character collides with, in cells.
    pub struct Body {
        /// Its width. Seen from above, this is rounded up to whole cells.
        [always] width: f32 = 1.0 => within(0.125, 8).usually(0.25, 3),
        /// Its height. Seen from above, this is rounded up to whole cells.
        [always] height: f32 = 1.0 => within(0.125, 8).usually(0.25, 3),
    }
}

impl Body {
    /// The body of a project that names none. From the side it has the slack that a real character
    /// needs to get through an opening of one cell.
    pub(crate) fn usual_for(moves: &Moves) -> Self {
        moves.physics().map_or_else(Self::default, |_| Self { width: 0.75, height: 0.9 })
    }

    /// Its width, in cells.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// Its height, in cells.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// The fewest columns and rows that it fits into.
    #[inline]
    pub(crate) fn span(&self) -> (i32, i32) {
        (self.width.ceil() as i32, self.height.ceil() as i32)
    }

    /// The cells that it overlaps in a side view, when it is centred on a cell with its feet on that
    /// cell's lower edge.
    pub(crate) fn standing_on(&self, cell: Cell) -> Bounds {
        let (columns, rows) = self.span();
        Bounds { min: cell.shifted(-(columns / 2), 1 - rows), max: cell.shifted(columns / 2, 0) }
    }
}

impl Map {
    /// The cells that the player covers, seen from above. On hexes that is one, and a side view has
    /// rules of its own for the body.
    #[inline]
    pub fn player_block(&self) -> Block {
        let (width, height) = self.body.span();
        if self.grid.is_hex() || self.is_side_view() {
            Block::CELL
        } else {
            Block { width, height }
        }
    }

    /// The middle of a player who is on a place.
    pub fn player_centre(&self, place: Cell) -> Point {
        let far_corner = self.player_block().at(place).max;
        self.grid.centre(place).towards(self.grid.centre(far_corner), 0.5)
    }
}
