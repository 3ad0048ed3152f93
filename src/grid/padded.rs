//! A layer with a border, so that a neighbour is one addition away and needs no test of the edge.

use std::ops::{Deref, DerefMut, Index, IndexMut, Range};

use super::{Cell, Grid, GridKind, Layer, Scan, Touch};
use crate::progress::checkpoint;

/// A cell's index in any padded layer of its grid.
pub type PaddedIndex = u32;

/// Converts between cells and padded indices, and finds an index's neighbours.
#[derive(Clone, Copy)]
pub struct PaddedGrid {
    grid: Grid,
    /// The length of a padded row. It is even, so that an index's parity depends only on its
    /// column.
    stride: u32,
    /// The offsets from an index to its neighbours, for even and for odd hex lines.
    steps: [[PaddedIndex; 8]; 2],
    count: usize,
}

impl PaddedGrid {
    pub fn new(grid: Grid, touch: Touch) -> Self {
        let (stride, mut steps) = ((grid.width as u32 + 2).next_multiple_of(2), [[0; 8]; 2]);
        for (line, steps) in (0..).zip(&mut steps) {
            for (step, &(dx, dy)) in steps.iter_mut().zip(grid.steps(Cell::new(line, line), touch))
            {
                *step = (dy * stride as i32 + dx) as PaddedIndex;
            }
        }
        Self { grid, stride, steps, count: grid.steps(Cell::default(), touch).len() }
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> PaddedIndex {
        (cell.y + 1) as u32 * self.stride + (cell.x + 1) as u32
    }

    #[inline]
    pub fn cell(&self, index: PaddedIndex) -> Cell {
        Cell::new((index % self.stride) as i32 - 1, (index / self.stride) as i32 - 1)
    }

    pub fn neighbour_count(&self) -> usize {
        self.count
    }

    /// The neighbours of an index, padded to eight with the index itself. This suits loops in which
    /// visiting the cell itself is harmless.
    #[inline]
    pub fn eight(&self, index: PaddedIndex) -> [PaddedIndex; 8] {
        self.steps[self.line(index)].map(|step| index.wrapping_add(step))
    }

    #[inline]
    fn line(&self, index: PaddedIndex) -> usize {
        match self.grid.kind {
            GridKind::Square => 0,
            GridKind::HexPointy => (!(index / self.stride) & 1) as usize,
            GridKind::HexFlat => (!index & 1) as usize,
        }
    }

    /// The neighbours of an index, in the order of [`Grid::around`].
    #[inline]
    pub fn around(&self, index: PaddedIndex) -> impl Iterator<Item = PaddedIndex> {
        self.steps[self.line(index)][..self.count].iter().map(move |&step| index.wrapping_add(step))
    }

    /// The range of indices of each row, without the border.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Range<PaddedIndex>> {
        (0..self.grid.height).map(|y| {
            checkpoint();
            self.of(Cell::new(0, y))..self.of(Cell::new(self.grid.width, y))
        })
    }

    /// The indices of the cells whose value satisfies `is_wanted`, in reading order.
    pub fn select<T: Copy>(
        &self,
        values: &Padded<T>,
        is_wanted: impl Fn(T) -> bool,
    ) -> Vec<PaddedIndex> {
        let (mut indices, mut found) = (Vec::new(), vec![0; self.grid.width as usize]);
        for row in self.rows() {
            let mut count = 0;
            for (index, &value) in row.clone().zip(values.span(row)) {
                found[count] = index;
                count += usize::from(is_wanted(value));
            }
            indices.extend_from_slice(&found[..count]);
        }
        indices
    }

    /// Fills `merged` with the value of each cell of a row, merged with its neighbours' values. A
    /// value may be merged more than once.
    pub fn merge_around<T: Copy>(
        &self,
        values: &Padded<T>,
        row: Range<PaddedIndex>,
        merged: &mut [T],
        merge: impl Fn(T, T) -> T,
    ) {
        merged.copy_from_slice(values.span(row.clone()));
        if self.grid.kind == GridKind::HexFlat {
            for (value, index) in merged.iter_mut().zip(row) {
                *value =
                    self.eight(index).into_iter().map(|near| values[near]).fold(*value, &merge);
            }
            return;
        }
        // The whole row has the same steps, so each is one pass of vector instructions.
        for first in self.around(row.start) {
            let others = values.span(first..first + row.len() as PaddedIndex);
            merged.iter_mut().zip(others).for_each(|(value, &other)| *value = merge(*value, other));
        }
    }

    fn area(&self) -> usize {
        (self.stride * (self.grid.height as u32 + 2)) as usize
    }

    pub fn zeroed(&self) -> Padded<u32> {
        Padded(vec![0; self.area()])
    }

    pub fn layer<T: Copy>(&self, border: T, values: impl Scan<T>) -> Padded<T> {
        let mut padded = Vec::with_capacity(self.area());
        for (y, row) in (0..).zip(values) {
            padded.resize(self.of(Cell::new(0, y)) as usize, border);
            padded.extend(row);
        }
        padded.resize(self.area(), border);
        Padded(padded)
    }

    /// Removes the border from a layer, reusing its memory.
    pub fn unpadded<T: Copy>(&self, Padded(mut values): Padded<T>) -> Layer<T> {
        for (y, row) in self.rows().enumerate() {
            values.copy_within(row.start as usize..row.end as usize, y * row.len());
        }
        values.truncate(self.grid.area());
        Layer::from_values(self.grid, values)
    }
}

pub struct Padded<T>(Vec<T>);

impl<T> Padded<T> {
    pub fn span(&self, indices: Range<PaddedIndex>) -> &[T] {
        &self.0[indices.start as usize..indices.end as usize]
    }

    pub fn span_mut(&mut self, indices: Range<PaddedIndex>) -> &mut [T] {
        &mut self.0[indices.start as usize..indices.end as usize]
    }
}

impl<T> Deref for Padded<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Padded<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Index<PaddedIndex> for Padded<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: PaddedIndex) -> &T {
        &self.0[index as usize]
    }
}

impl<T> IndexMut<PaddedIndex> for Padded<T> {
    #[inline]
    fn index_mut(&mut self, index: PaddedIndex) -> &mut T {
        &mut self.0[index as usize]
    }
}
