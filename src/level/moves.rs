//! How a player gets about.

use crate::{
    grid::{Cell, Grid, Point, Touch},
    params::{choice, params},
};

choice! {
    /// How a player moves on a square grid. On a hex grid a player moves six ways.
    pub enum Moves {
        /// Up, down, left and right.
        Four,
        Eight(Diagonals),
        Platformer(Jump),
    }
}

params! {
    /// Diagonals too.
    pub struct Diagonals {
        /// Whether a player slips between two walls that meet at a corner.
        squeeze: bool = false,
    }
}

impl Moves {
    /// Eight ways, even between two walls that meet at a corner.
    pub const SQUEEZING: Self = Self::Eight(Diagonals { squeeze: true });
}

params! {
    /// Seen from the side: walk, fall, climb and jump.
    pub struct Jump {
        /// How many cells a jump rises.
        [always] jump_height: u32 = 2 => within(0, 16).usually(0, 6),
        /// How many cells a jump carries sideways at its top.
        [always] jump_width: u32 = 3 => within(0, 16).usually(0, 6),
    }
}

choice! {
    /// The way through a one-way door.
    #[derive(Copy)]
    pub enum Heading {
        /// From left to right.
        Right,
        /// From above to below.
        Down,
        /// From right to left.
        Left,
        /// From below to above.
        Up,
    }
}

impl Heading {
    pub fn vector(self) -> Point {
        match self {
            Self::Right => Point::new(1.0, 0.0),
            Self::Down => Point::new(0.0, 1.0),
            Self::Left => Point::new(-1.0, 0.0),
            Self::Up => Point::new(0.0, -1.0),
        }
    }

    /// The neighbours of `cell` from which a step on to it goes at least partly in this direction.
    pub fn behind(self, grid: Grid, cell: Cell) -> Vec<Cell> {
        let leads_on =
            |&from: &Cell| (grid.centre(cell) - grid.centre(from)).dot(self.vector()) > 0.1;
        grid.neighbours(cell, Touch::Corners).filter(leads_on).collect()
    }

    /// The heading that is nearest to a direction.
    pub fn nearest(direction: Point) -> Self {
        let along = |heading: &Self| heading.vector().dot(direction);
        Self::all().max_by(|a, b| along(a).total_cmp(&along(b))).unwrap_or_default()
    }
}
