//! Square and hex geometry, and searches over it. It knows nothing of levels.
//!
//! Cells are stored in offset coordinates: x runs right and y down. In the plane, the centres of
//! two cells that share an edge are one unit apart.

mod atlas;
mod axial;
mod block;
mod bounds;
mod cost_flood;
mod flood;
mod gaps;
mod layer;
mod local_flood;
mod margin;
mod padded;
mod pieces;
mod plane;
mod search;
mod sight;

pub use atlas::Atlas;
pub use axial::Axial;
pub use block::Block;
pub use bounds::Bounds;
pub use cost_flood::CostFlood;
pub use flood::{UNREACHED, distances, reached};
pub use gaps::{Gap, gaps};
pub use layer::{Layer, Scan};
pub use local_flood::LocalFlood;
pub use padded::{Padded, PaddedGrid, PaddedIndex};
pub use pieces::{NO_PIECE, Pieces, RowRun, Stretches};
pub use plane::Point;
pub use search::Search;
pub use sight::{SightRules, Visibility};

use crate::{params::choice, progress::checkpoint};

/// The longest side that a level may have.
pub const LONGEST_SIDE: u32 = 4096;

choice! {
    /// The shape of a level's cells.
    #[derive(Copy, Eq, serde::Deserialize)]
    #[non_exhaustive]
    pub enum GridKind {
        /// Square cells.
        Square,
        /// Hexes with a corner at the top; odd rows are shifted right.
        HexPointy,
        /// Hexes with an edge at the top; odd columns are shifted down.
        HexFlat,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The column and the row of a cell within the level, as the public API gives them.
    pub fn position(self) -> (u32, u32) {
        (self.x as u32, self.y as u32)
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A [`Cell`] within the level, stored in half the space, for lists of millions.
#[derive(Clone, Copy, PartialEq)]
pub struct PackedCell(u16, u16);

impl From<Cell> for PackedCell {
    fn from(cell: Cell) -> Self {
        Self(cell.x as u16, cell.y as u16)
    }
}

impl From<PackedCell> for Cell {
    fn from(PackedCell(x, y): PackedCell) -> Self {
        Self::new(x.into(), y.into())
    }
}

/// Which cells count as neighbours. On hex grids both mean the same six.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Edges,
    Corners,
}

type Steps = &'static [(i32, i32)];

// Every table runs clockwise, so that index `i + len / 2` is the opposite of index `i`.
const SQUARE_EDGES: Steps = &[(1, 0), (0, 1), (-1, 0), (0, -1)];
const SQUARE_CORNERS: Steps =
    &[(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const POINTY: [Steps; 2] = [
    &[(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)],
    &[(1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)],
];
const FLAT: [Steps; 2] = [
    &[(1, 0), (0, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)],
    &[(1, 1), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, 0)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub kind: GridKind,
    pub width: i32,
    pub height: i32,
}

impl Grid {
    pub fn new(kind: GridKind, (width, height): (u32, u32)) -> Self {
        Self { kind, width: width as i32, height: height as i32 }
    }

    pub const fn square((width, height): (i32, i32)) -> Self {
        Self { kind: GridKind::Square, width, height }
    }

    pub fn is_hex(self) -> bool {
        self.kind != GridKind::Square
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn bounds(self) -> Bounds {
        Bounds { min: Cell::new(0, 0), max: Cell::new(self.width - 1, self.height - 1) }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.bounds().cells()
    }

    /// Computes a value for each cell lazily. If the value depends on just one layer,
    /// [`Layer::scan`] is quicker.
    pub fn scan<T>(self, value: impl Fn(Cell) -> T + Copy) -> impl Scan<T> {
        (0..self.height).map(move |y| {
            checkpoint();
            (0..self.width).map(move |x| value(Cell::new(x, y)))
        })
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// The cell at a column and a row of the public API, unless that is beyond the edge.
    pub fn cell(self, x: u32, y: u32) -> Option<Cell> {
        Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&cell| self.contains(cell))
    }

    pub fn is_edge(self, cell: Cell) -> bool {
        !self.bounds().grown(-1).contains(cell)
    }

    pub fn middle(self) -> Cell {
        Cell::new(self.width / 2, self.height / 2)
    }

    #[inline]
    fn steps(self, cell: Cell, touch: Touch) -> Steps {
        match (self.kind, touch) {
            (GridKind::Square, Touch::Edges) => SQUARE_EDGES,
            (GridKind::Square, Touch::Corners) => SQUARE_CORNERS,
            (GridKind::HexPointy, _) => POINTY[(cell.y & 1) as usize],
            (GridKind::HexFlat, _) => FLAT[(cell.x & 1) as usize],
        }
    }

    /// The cells around a cell, clockwise, including those beyond the edge.
    #[inline]
    pub fn around(self, cell: Cell, touch: Touch) -> impl Iterator<Item = Cell> {
        self.steps(cell, touch).iter().map(move |&(dx, dy)| cell.shifted(dx, dy))
    }

    #[inline]
    pub fn neighbours(self, cell: Cell, touch: Touch) -> impl Iterator<Item = Cell> {
        self.around(cell, touch).filter(move |&other| self.contains(other))
    }

    /// The number of edges of a cell.
    pub fn sides(self) -> usize {
        if self.is_hex() { 6 } else { 4 }
    }

    /// The cell across one side of `cell`, which may be beyond the edge. Sides count clockwise, and
    /// wrap.
    #[inline]
    pub fn across(self, cell: Cell, side: usize) -> Cell {
        let steps = self.steps(cell, Touch::Edges);
        let (dx, dy) = steps[if side < steps.len() { side } else { side % steps.len() }];
        cell.shifted(dx, dy)
    }

    /// A cell, and those straight on from it across one side, without end.
    pub fn ray(self, from: Cell, side: usize) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), move |&cell| Some(self.across(cell, side)))
    }

    /// The fewest steps across edges between two cells, with nothing in the way.
    #[inline]
    pub fn steps_between(self, a: Cell, b: Cell) -> u32 {
        if self.is_hex() {
            (self.axial(a) - self.axial(b)).hex_length()
        } else {
            a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
        }
    }
}

#[cfg(test)]
mod tests;
