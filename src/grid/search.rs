//! A* across cell edges.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Cell, Grid, Layer, UNREACHED};

const FROM_NOWHERE: u8 = u8::MAX;

/// A reusable search. Each run costs in proportion to the cells it visits, not to the grid.
pub struct Search {
    cost: Layer<u32>,
    /// The side through which the best path left the cell before.
    heading: Layer<u8>,
    touched: Vec<Cell>,
    /// Ordered by estimated total, then by what is left. No two entries tie, so the order of
    /// visits does not depend on how the heap is built.
    open: BinaryHeap<Reverse<(u32, u32, Cell)>>,
}

impl Search {
    pub fn new(grid: Grid) -> Self {
        Self {
            cost: Layer::filled(grid, UNREACHED),
            heading: Layer::filled(grid, FROM_NOWHERE),
            touched: Vec::new(),
            open: BinaryHeap::new(),
        }
    }

    /// The cheapest path from any source, each with a cost to begin with, to any goal.
    ///
    /// `step(from, to, turns)` prices a move or forbids it. `estimate` must not exceed the true
    /// cost that is left, or the path may not be the cheapest.
    pub fn run(
        &mut self,
        sources: impl IntoIterator<Item = (Cell, u32)>,
        is_goal: impl Fn(Cell) -> bool,
        estimate: impl Fn(Cell) -> u32,
        step: impl Fn(Cell, Cell, bool) -> Option<u32>,
    ) -> Option<Vec<Cell>> {
        let grid = self.cost.grid();
        self.open.clear();
        for cell in self.touched.drain(..) {
            self.cost[cell] = UNREACHED;
        }
        for (source, cost) in sources {
            self.offer(source, cost, FROM_NOWHERE, &estimate);
        }
        while let Some(Reverse((total, left, cell))) = self.open.pop() {
            let (cost, heading) = (self.cost[cell], self.heading[cell]);
            if total - left > cost {
                continue;
            }
            if is_goal(cell) {
                return Some(self.path_to(cell));
            }
            for side in 0..grid.sides() as u8 {
                let next = grid.across(cell, side.into());
                let turns = heading != FROM_NOWHERE && heading != side;
                if grid.contains(next)
                    && self.cost[next] > cost
                    && let Some(price) = step(cell, next, turns)
                {
                    self.offer(next, cost + price, side, &estimate);
                }
            }
        }
        None
    }

    #[inline]
    fn offer(&mut self, cell: Cell, cost: u32, heading: u8, estimate: impl Fn(Cell) -> u32) {
        if cost < self.cost[cell] {
            if self.cost[cell] == UNREACHED {
                self.touched.push(cell);
            }
            self.cost[cell] = cost;
            self.heading[cell] = heading;
            let left = estimate(cell);
            self.open.push(Reverse((cost + left, left, cell)));
        }
    }

    fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let grid = self.cost.grid();
        let mut path: Vec<Cell> = std::iter::successors(Some(goal), |&cell| {
            let heading = self.heading[cell];
            (heading != FROM_NOWHERE)
                .then(|| grid.across(cell, usize::from(heading) + grid.sides() / 2))
        })
        .collect();
        path.reverse();
        path
    }

    /// Every cell that the last run priced.
    pub fn visited(&self) -> impl Iterator<Item = Cell> {
        self.touched.iter().copied()
    }

    /// The cells that the last run would have tried next.
    pub fn frontier(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.open.iter().map(|Reverse((_, _, cell))| *cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
