//! Breadth-first floods: distance maps and connected pieces.

use std::collections::VecDeque;

use super::{Cell, Grid, Layer, Touch};

pub const UNREACHED: u32 = u32::MAX;
pub const NO_PIECE: u32 = u32::MAX;

/// The steps from the nearest source to every cell, through cells that are `open`.
pub fn distances(
    grid: Grid,
    touch: Touch,
    sources: impl IntoIterator<Item = Cell>,
    open: impl Fn(Cell) -> bool,
) -> Layer<u32> {
    let mut steps = Layer::filled(grid, UNREACHED);
    let mut queue: VecDeque<Cell> = sources.into_iter().collect();
    for &source in &queue {
        steps[source] = 0;
    }
    while let Some(cell) = queue.pop_front() {
        let onward = steps[cell] + 1;
        for next in grid.neighbours(cell, touch) {
            if steps[next] == UNREACHED && open(next) {
                steps[next] = onward;
                queue.push_back(next);
            }
        }
    }
    steps
}

/// The connected pieces of a grid, numbered in reading order.
pub struct Pieces {
    pub of: Layer<u32>,
    pub sizes: Vec<u32>,
    /// The first cell of each piece in reading order.
    pub firsts: Vec<Cell>,
}

impl Pieces {
    /// Neighbours join when they have the same class. A cell with none is in no piece.
    pub fn by_class<C: PartialEq>(
        grid: Grid,
        touch: Touch,
        class: impl Fn(Cell) -> Option<C>,
    ) -> Self {
        let mut pieces =
            Self { of: Layer::filled(grid, NO_PIECE), sizes: Vec::new(), firsts: Vec::new() };
        let mut queue = VecDeque::new();
        for first in grid.cells() {
            if pieces.of[first] != NO_PIECE {
                continue;
            }
            let own @ Some(_) = class(first) else { continue };
            let (piece, mut size) = (pieces.sizes.len() as u32, 0);
            pieces.of[first] = piece;
            queue.push_back(first);
            while let Some(cell) = queue.pop_front() {
                size += 1;
                for next in grid.neighbours(cell, touch) {
                    if pieces.of[next] == NO_PIECE && class(next) == own {
                        pieces.of[next] = piece;
                        queue.push_back(next);
                    }
                }
            }
            pieces.sizes.push(size);
            pieces.firsts.push(first);
        }
        pieces
    }

    pub fn of_cells(grid: Grid, touch: Touch, member: impl Fn(Cell) -> bool) -> Self {
        Self::by_class(grid, touch, |cell| member(cell).then_some(()))
    }

    /// The first of the largest pieces.
    pub fn largest(&self) -> Option<u32> {
        (0..self.sizes.len() as u32).rev().max_by_key(|&piece| self.sizes[piece as usize])
    }
}
