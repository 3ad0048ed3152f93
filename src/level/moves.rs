//! How a player gets about.

use super::Physics;
use crate::{
    grid::{Cell, Grid, Point, Touch},
    params::{Choice, choice, params},
};

choice! {
    /// How a player moves on a square grid. On a hex grid a player moves six ways.
    pub enum Moves {
        /// Up, down, left and right.
        Four,
        Eight(Diagonals),
        Platformer(Physics),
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

    pub fn is_side_view(&self) -> bool {
        self.physics().is_some()
    }

    /// The controller, if these are the moves of a side view.
    #[inline]
    pub fn physics(&self) -> Option<&Physics> {
        if let Self::Platformer(physics) = self { Some(physics) } else { None }
    }
}

choice! {
    /// The way through a one-way door, or the way that something faces.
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
    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The heading with a name such as `left`, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|it| it.variant().name.eq_ignore_ascii_case(name))
    }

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
