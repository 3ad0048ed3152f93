//! Rectangles of cells.

use super::Cell;
use crate::progress::checkpoint;

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Cell,
    pub max: Cell,
}

impl Bounds {
    pub fn of(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    /// The smallest rectangle that contains all these cells, or `None` if there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let first = Self::of(cells.next()?);
        Some(cells.fold(first, Self::including))
    }

    pub fn size(self) -> (i32, i32) {
        (self.max.x - self.min.x + 1, self.max.y - self.min.y + 1)
    }

    /// Where a side is even, the cell before the middle.
    pub fn middle(self) -> Cell {
        Cell::new((self.min.x + self.max.x) / 2, (self.min.y + self.max.y) / 2)
    }

    /// The cell within it that is nearest to `cell`.
    #[inline]
    pub fn nearest(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x.clamp(self.min.x, self.max.x), y.clamp(self.min.y, self.max.y))
    }

    pub fn including(self, cell: Cell) -> Self {
        Self {
            min: Cell::new(self.min.x.min(cell.x), self.min.y.min(cell.y)),
            max: Cell::new(self.max.x.max(cell.x), self.max.y.max(cell.y)),
        }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min.shifted(-margin, -margin), max: self.max.shifted(margin, margin) }
    }

    pub fn clipped(self, to: Self) -> Self {
        Self {
            min: Cell::new(self.min.x.max(to.min.x), self.min.y.max(to.min.y)),
            max: Cell::new(self.max.x.min(to.max.x), self.max.y.min(to.max.y)),
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// The least bounds that contain both.
    pub fn joined(self, other: Self) -> Self {
        self.including(other.min).including(other.max)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.contains(other.nearest(self.min))
    }

    /// The rectangle's cells, row by row.
    pub fn cells(self) -> Cells {
        Cells { bounds: self, next: self.min }
    }
}

/// The cells of a rectangle. Each new row is a checkpoint.
#[derive(Clone)]
pub struct Cells {
    bounds: Bounds,
    next: Cell,
}

/// It stands apart so that the rest of `next` is small enough to be inlined.
#[cold]
fn first_of_row(bounds: Bounds, y: i32) -> Cell {
    checkpoint();
    Cell::new(bounds.min.x, y)
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.next.x > self.bounds.max.x {
            self.next = first_of_row(self.bounds, self.next.y + 1);
        }
        let cell = self.next;
        self.next.x += 1;
        (cell.y <= self.bounds.max.y && cell.x <= self.bounds.max.x).then_some(cell)
    }
}
