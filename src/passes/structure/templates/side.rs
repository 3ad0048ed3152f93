//! The edges of a room.

use crate::grid::{Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Top => "top",
            Self::Bottom => "bottom",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The next cell towards this side.
    pub fn beyond(self, cell: Cell) -> Cell {
        match self {
            Self::Left => cell.shifted(-1, 0),
            Self::Right => cell.shifted(1, 0),
            Self::Top => cell.shifted(0, -1),
            Self::Bottom => cell.shifted(0, 1),
        }
    }

    /// The cells of a room that lie along this side.
    pub fn cells(self, room: Grid) -> impl Iterator<Item = Cell> {
        let mut edge = room.bounds();
        match self {
            Self::Left => edge.max.x = edge.min.x,
            Self::Right => edge.min.x = edge.max.x,
            Self::Top => edge.max.y = edge.min.y,
            Self::Bottom => edge.min.y = edge.max.y,
        }
        edge.cells()
    }
}
