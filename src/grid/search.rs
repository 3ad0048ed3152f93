//! A* across cell edges.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Cell, Grid, Layer, Touch, UNREACHED};
use crate::progress::checkpoint;

const FROM_NOWHERE: u8 = u8::MAX;

/// A path's estimated total cost, its estimated remaining cost and its last cell, packed into one
/// number that compares without a branch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HeapEntry(u128);

impl HeapEntry {
    #[inline]
    fn new(total: u32, left: u32, cell: Cell) -> Self {
        Self(
            [total, left, cell.x as u32, cell.y as u32]
                .into_iter()
                .fold(0, |all, part| all << 32 | u128::from(part)),
        )
    }

    #[inline]
    fn parts(self) -> (u32, u32, Cell) {
        let part = |position: u32| (self.0 >> (32 * position)) as u32;
        (part(3), part(2), Cell::new(part(1) as i32, part(0) as i32))
    }
}

/// A reusable search. Each run costs in proportion to the cells it visits, not to the grid.
pub struct Search {
    /// The bitwise complement of each cell's cost, so that zero means unreached. Zeroed memory
    /// costs nothing until it is used.
    inverted_costs: Layer<u32>,
    /// For each cell, the side through which the best path left the previous cell.
    heading: Layer<u8>,
    touched: Vec<Cell>,
    /// The cells to visit, ordered by estimated total cost, then by estimated remaining cost. No
    /// two entries tie, so the order of visits does not depend on how the heap is built.
    open: BinaryHeap<Reverse<HeapEntry>>,
    /// The best recently offered entry, kept outside the heap. It is often the next to visit, and
    /// then never enters the heap.
    latest: Option<HeapEntry>,
}

impl Search {
    pub fn new(grid: Grid) -> Self {
        Self {
            inverted_costs: Layer::zeroed(grid),
            heading: Layer::zeroed(grid),
            touched: Vec::new(),
            open: BinaryHeap::new(),
            latest: None,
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
        let grid = self.inverted_costs.grid();
        self.open.clear();
        self.latest = None;
        for cell in self.touched.drain(..) {
            self.inverted_costs[cell] = 0;
        }
        for (source, cost) in sources {
            self.offer(source, cost, FROM_NOWHERE, &estimate);
        }
        while let Some((total, left, cell)) = self.take_best().map(HeapEntry::parts) {
            checkpoint();
            let (cost, heading) = (self.cost(cell), self.heading[cell]);
            if total - left > cost {
                continue;
            }
            if is_goal(cell) {
                return Some(self.path_to(cell));
            }
            for (side, next) in (0..).zip(grid.around(cell, Touch::Edges)) {
                let turns = heading != FROM_NOWHERE && heading != side;
                if grid.contains(next)
                    && self.cost(next) > cost
                    && let Some(price) = step(cell, next, turns)
                {
                    self.offer(next, cost + price, side, &estimate);
                }
            }
        }
        None
    }

    /// The lowest cost found so far for reaching a cell.
    #[inline]
    fn cost(&self, cell: Cell) -> u32 {
        !self.inverted_costs[cell]
    }

    #[inline(always)]
    fn offer(&mut self, cell: Cell, cost: u32, heading: u8, estimate: impl Fn(Cell) -> u32) {
        if cost < self.cost(cell) {
            if self.cost(cell) == UNREACHED {
                self.touched.push(cell);
            }
            self.inverted_costs[cell] = !cost;
            self.heading[cell] = heading;
            let left = estimate(cell);
            let entry = HeapEntry::new(cost + left, left, cell);
            if let Some(other) = self.latest {
                self.open.push(Reverse(other.max(entry)));
            }
            self.latest = Some(self.latest.map_or(entry, |other| other.min(entry)));
        }
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<HeapEntry> {
        let Some(latest) = self.latest.take() else {
            return self.open.pop().map(|Reverse(entry)| entry);
        };
        let better = self.open.peek_mut().filter(|top| top.0 < latest);
        Some(better.map_or(latest, |mut top| std::mem::replace(&mut top.0, latest)))
    }

    fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let grid = self.inverted_costs.grid();
        let mut path: Vec<Cell> = std::iter::successors(Some(goal), |&cell| {
            let heading = self.heading[cell];
            (heading != FROM_NOWHERE)
                .then(|| grid.across(cell, usize::from(heading) + grid.sides() / 2))
        })
        .collect();
        path.reverse();
        path
    }

    /// Every cell that the last run found a cost for.
    pub fn visited(&self) -> impl Iterator<Item = Cell> {
        self.touched.iter().copied()
    }

    /// The cells that the last run would have tried next.
    pub fn frontier(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.open.iter().map(|Reverse(entry)| entry.parts().2).collect();
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
