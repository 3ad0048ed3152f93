//! One value for each cell.

use std::ops::{Index, IndexMut};

use super::{Cell, Grid};
use crate::progress::checkpoint;

/// A lazy iterator over a grid's rows, each of which yields a value for each cell.
pub trait Scan<T>: Iterator<Item: Iterator<Item = T>> {}

impl<T, Rows: Iterator<Item: Iterator<Item = T>>> Scan<T> for Rows {}

#[derive(Debug, PartialEq)]
pub struct Layer<T> {
    grid: Grid,
    values: Vec<T>,
}

impl<T: Copy> Layer<T> {
    pub fn filled(grid: Grid, value: T) -> Self {
        Self::from_fn(grid, |_| value)
    }

    /// A layer of default values. A large layer of numbers takes neither time nor memory until its
    /// cells are written.
    pub fn zeroed(grid: Grid) -> Self
    where
        T: Default,
    {
        checkpoint();
        Self { grid, values: vec![T::default(); grid.area()] }
    }

    /// Builds a layer by calling `value` for each cell, row by row.
    pub fn from_fn(grid: Grid, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(grid.area());
        for y in 0..grid.height {
            checkpoint();
            values.extend((0..grid.width).map(|x| value(Cell::new(x, y))));
        }
        Self { grid, values }
    }

    pub fn from_values(grid: Grid, values: Vec<T>) -> Self {
        assert_eq!(values.len(), grid.area());
        Self { grid, values }
    }

    pub fn map<U>(&self, mut change: impl FnMut(T) -> U) -> Layer<U> {
        let mut values = Vec::with_capacity(self.values.len());
        for row in self.rows() {
            checkpoint();
            values.extend(row.iter().map(|&value| change(value)));
        }
        Layer { grid: self.grid, values }
    }

    pub fn scan<U>(&self, change: impl Fn(T) -> U + Copy) -> impl Scan<U> {
        self.rows().map(move |row| {
            checkpoint();
            row.iter().map(move |&value| change(value))
        })
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The value at a cell, or `None` beyond the edge.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.grid.contains(cell).then(|| self[cell])
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, T> {
        self.values.chunks(self.grid.width as usize)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.values.as_slice())
    }
}

/// Clones row by row, since copying a large layer takes too long to go without a checkpoint.
impl<T: Copy> Clone for Layer<T> {
    fn clone(&self) -> Self {
        self.map(|value| value)
    }
}

impl<T> Layer<T> {
    #[inline]
    fn position(&self, cell: Cell) -> usize {
        // A column beyond the edge would wrap into the next row. The check is too slow to ship.
        if cfg!(any(test, debug_assertions)) {
            assert!(self.grid.contains(cell), "{cell} is beyond the edge");
        }
        (cell.y * self.grid.width + cell.x) as usize
    }
}

impl<T> Index<Cell> for Layer<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[self.position(cell)]
    }
}

impl<T> IndexMut<Cell> for Layer<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let position = self.position(cell);
        &mut self.values[position]
    }
}
