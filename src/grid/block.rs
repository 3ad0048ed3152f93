//! A rectangle of cells that moves as one.

use super::{Bounds, Cell};

/// The size of something that covers several square cells. Its *place* is its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub width: i32,
    pub height: i32,
}

impl Block {
    pub const CELL: Self = Self { width: 1, height: 1 };

    #[inline]
    pub fn is_cell(self) -> bool {
        self == Self::CELL
    }

    /// What it covers from a place.
    #[inline]
    pub fn at(self, place: Cell) -> Bounds {
        Bounds { min: place, max: place.shifted(self.width - 1, self.height - 1) }
    }

    /// The cells that it covers from a place, row by row.
    #[inline]
    pub fn cells(self, place: Cell) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| place.shifted(x, y)))
    }

    /// Whether a test holds for each cell that it covers from a place.
    #[inline]
    pub fn all(self, place: Cell, mut holds: impl FnMut(Cell) -> bool) -> bool {
        match self.is_cell() {
            true => holds(place),
            false => self.cells(place).all(holds),
        }
    }

    /// The places from which it covers a cell.
    pub fn places_over(self, cell: Cell) -> Bounds {
        Bounds { min: cell.shifted(1 - self.width, 1 - self.height), max: cell }
    }

    /// The cells that it comes on to as it moves from one place to another.
    pub fn entered(self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.cells(to).filter(move |&cell| !self.at(from).contains(cell))
    }
}
