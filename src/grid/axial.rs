//! Coordinates in which a shape is the same wherever it stands.

use std::ops::{Add, Mul, Sub};

use super::{Cell, Grid, GridKind};

/// Axial coordinates on hex grids, and plain ones on square grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Axial {
    pub q: i32,
    pub r: i32,
}

impl Axial {
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }

    pub fn hex_length(self) -> u32 {
        self.q.abs().max(self.r.abs()).max((self.q + self.r).abs()) as u32
    }
}

impl Add for Axial {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.q + other.q, self.r + other.r)
    }
}

impl Mul<i32> for Axial {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self::new(self.q * times, self.r * times)
    }
}

impl Sub for Axial {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.q - other.q, self.r - other.r)
    }
}

impl Grid {
    #[inline]
    pub fn axial(self, Cell { x, y }: Cell) -> Axial {
        match self.kind {
            GridKind::Square => Axial::new(x, y),
            GridKind::HexPointy => Axial::new(x - (y >> 1), y),
            GridKind::HexFlat => Axial::new(x, y - (x >> 1)),
        }
    }

    #[inline]
    pub fn cell_of(self, Axial { q, r }: Axial) -> Cell {
        match self.kind {
            GridKind::Square => Cell::new(q, r),
            GridKind::HexPointy => Cell::new(q + (r >> 1), r),
            GridKind::HexFlat => Cell::new(q, r + (q >> 1)),
        }
    }

    /// The cell at an offset from `origin`. A set of offsets gives the same shape on odd and on
    /// even rows.
    #[inline]
    pub fn offset(self, origin: Cell, by: Axial) -> Cell {
        self.cell_of(self.axial(origin) + by)
    }

    /// An offset flipped left to right.
    pub fn flipped(self, Axial { q, r }: Axial) -> Axial {
        match self.kind {
            GridKind::Square => Axial::new(-q, r),
            GridKind::HexPointy => Axial::new(-q - r, r),
            GridKind::HexFlat => Axial::new(-q, q + r),
        }
    }

    /// An offset turned clockwise by one side of a cell, `turns` times.
    pub fn turned(self, offset: Axial, turns: usize) -> Axial {
        (0..turns).fold(offset, |Axial { q, r }, _| {
            if self.is_hex() { Axial::new(-r, q + r) } else { Axial::new(-r, q) }
        })
    }
}
