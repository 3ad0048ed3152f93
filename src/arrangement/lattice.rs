//! The grid's geometry in axial coordinates, in which a step is the same from every cell.

use crate::grid::{Axial, Cell, Grid, Point, Touch};

pub struct AxialGrid {
    pub grid: Grid,
    /// The step across each side of a cell, clockwise.
    pub sides: Vec<Axial>,
    /// The steps to the cells that touch a cell, even at a corner.
    pub around: Vec<Axial>,
    /// What one step along each axis is in the plane.
    axes: [Point; 2],
}

impl AxialGrid {
    pub fn new(grid: Grid) -> Self {
        let zero = Cell::new(0, 0);
        let steps = |touch| grid.around(zero, touch).map(|cell| grid.axial(cell)).collect();
        let axes = [Axial::new(1, 0), Axial::new(0, 1)];
        Self {
            grid,
            sides: steps(Touch::Edges),
            around: steps(Touch::Corners),
            axes: axes.map(|axis| grid.centre(grid.cell_of(axis)) - grid.centre(zero)),
        }
    }

    pub fn opposite(&self, side: usize) -> usize {
        let half = self.sides.len() / 2;
        if side < half { side + half } else { side - half }
    }

    /// The offset of `count` steps across a side.
    pub fn stride(&self, side: usize, count: i32) -> Axial {
        Axial::new(self.sides[side].q * count, self.sides[side].r * count)
    }

    /// The fewest steps across edges that make up an offset.
    pub fn steps(&self, offset: Axial) -> u32 {
        match self.grid.is_hex() {
            true => offset.hex_length(),
            false => offset.q.unsigned_abs() + offset.r.unsigned_abs(),
        }
    }

    /// An offset as a vector in the plane.
    pub fn vector(&self, offset: Axial) -> Point {
        self.axes[0] * offset.q as f32 + self.axes[1] * offset.r as f32
    }

    pub fn point(&self, cell: Axial) -> Point {
        self.grid.centre(self.grid.cell_of(cell))
    }

    pub fn cell_at(&self, point: Point) -> Axial {
        self.grid.axial(self.grid.cell_at(point))
    }

    /// The offsets that a line of cells is swept with to make it `width` cells wide.
    pub fn brush(&self, width: u32) -> Vec<Axial> {
        let span = -((width as i32 - 1) / 2)..=width as i32 / 2;
        let square = span.clone().flat_map(|r| span.clone().map(move |q| Axial::new(q, r)));
        square.filter(|cell| !self.grid.is_hex() || span.contains(&(cell.q + cell.r))).collect()
    }
}
