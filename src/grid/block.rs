//! A rectangle of cells that moves as one.

use super::{Bounds, Cell};

/// The size of something that covers several square cells. Its *place* is its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub width: i32,
    pub height: i32,
}

impl From<Bounds> for Block {
    fn from(bounds: Bounds) -> Self {
        let (width, height) = bounds.size();
        Self { width, height }
    }
}

impl From<(u32, u32)> for Block {
    fn from((width, height): (u32, u32)) -> Self {
        Self { width: width as i32, height: height as i32 }
    }
}

impl Block {
    pub const CELL: Self = Self { width: 1, height: 1 };

    #[inline]
    pub fn is_cell(self) -> bool {
        self == Self::CELL
    }

    pub fn size(self) -> (u32, u32) {
        (self.width as u32, self.height as u32)
    }

    pub fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// Its size after some quarter turns, either way round.
    pub fn turned(self, turns: u8) -> Self {
        if turns.is_multiple_of(2) { self } else { self.transposed() }
    }

    pub fn longer_side(self) -> i32 {
        self.width.max(self.height)
    }

    /// How long it is in the direction of one side of a cell.
    #[inline]
    pub fn length(self, side: usize) -> i32 {
        if side.is_multiple_of(2) { self.width } else { self.height }
    }

    /// The cell some steps down or to the right of another, across the direction of a side.
    #[inline]
    pub fn aside(cell: Cell, side: usize, steps: i32) -> Cell {
        if side.is_multiple_of(2) { cell.shifted(0, steps) } else { cell.shifted(steps, 0) }
    }

    /// The row of cells from `first` that it fills as it passes in the direction of a side.
    #[inline]
    pub fn row(self, first: Cell, side: usize) -> impl Iterator<Item = Cell> + Clone {
        (0..self.length(side + 1)).map(move |steps| Self::aside(first, side, steps))
    }

    /// Its place when it lies on the [row](Self::row) from `first`, and reaches from there toward a side.
    #[inline]
    pub fn place_from(self, first: Cell, side: usize) -> Cell {
        match side % 4 {
            2 => first.shifted(1 - self.width, 0),
            3 => first.shifted(0, 1 - self.height),
            _ => first,
        }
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
