//! The size of the player's character.

use super::{Entity, Map, Moves};
use crate::{
    grid::{Block, Bounds, Cell, Pieces, Point, Touch},
    params::params,
};

params! {
    /// The box that the player's character collides with, in cells.
    pub struct Body {
        /// Its width. Seen from above, this is rounded up to whole cells.
        [always] width: f32 = 1.0 => within(0.125, 8).usually(0.25, 3).in_cells(),
        /// Its height. Seen from above, this is rounded up to whole cells.
        [always] height: f32 = 1.0 => within(0.125, 8).usually(0.25, 3).in_cells(),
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
    /// The fewest cells that the body fits into, which is what passes dig their ways for. On hexes
    /// that is one.
    #[inline]
    pub fn body_block(&self) -> Block {
        let Body { width, height } = self.body;
        if width <= 1.0 && height <= 1.0 || self.grid.is_hex() {
            return Block::CELL;
        }
        let (width, height) = self.body.span();
        Block { width, height }
    }

    /// Whether [the body](Self::body_block) is on walkable cells alone when its top left is on a place.
    #[inline]
    pub fn has_room_at(&self, place: Cell) -> bool {
        self.body_block().all(place, |cell| self.is_walkable(cell))
    }

    /// Whether a player who is seen from above and begins on a cell has nothing in the way of the rest
    /// of their body.
    pub fn has_room_to_start(&self, start: Cell) -> bool {
        let is_in_the_way = |it: &Entity| it.is_meant_to_bar() || it.is_solid() || it.role.is_end();
        self.player_block().cells(start).skip(1).all(|cell| {
            self.is_walkable(cell)
                && self.tile(cell).is_open()
                && !self.entity_on(cell).is_some_and(is_in_the_way)
        })
    }

    /// The connected pieces of the places that [have room](Self::has_room_at) for the body.
    pub fn body_pieces(&self) -> Pieces {
        match self.body_block() {
            Block::CELL => self.floor_pieces(),
            _ => Pieces::of(self.grid, Touch::Edges, self.grid.scan(|at| self.has_room_at(at))),
        }
    }

    /// The middle of a player who is on a place.
    pub fn player_centre(&self, place: Cell) -> Point {
        let far_corner = self.player_block().at(place).max;
        self.grid.centre(place).towards(self.grid.centre(far_corner), 0.5)
    }
}
