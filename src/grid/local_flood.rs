//! A breadth-first flood that is run many times, each over a small part of a grid.

use std::ops::ControlFlow;

use super::{Cell, Grid, Layer, Touch};
use crate::progress::checkpoint;

/// Each run costs in proportion to the cells that it visits, and not to the grid.
pub struct LocalFlood {
    touch: Touch,
    /// For each cell, the number of the last run that reached it.
    last_run: Layer<u32>,
    run: u32,
    /// The cells that the last run reached, in order, each with its steps from the origin.
    reached: Vec<(Cell, u32)>,
}

impl LocalFlood {
    /// A search for another way gives up after this many cells, as if there were none.
    pub const MOST_CELLS: usize = 4096;

    pub fn new(grid: Grid, touch: Touch) -> Self {
        Self { touch, last_run: Layer::zeroed(grid), run: 0, reached: Vec::new() }
    }

    /// Calls `visit` with the origin and then with each open cell that joins it, nearest first, until
    /// that breaks. It is given the cell's steps from the origin.
    #[inline]
    pub fn run<T>(
        &mut self,
        origin: Cell,
        is_open: impl Fn(Cell) -> bool,
        mut visit: impl FnMut(Cell, u32) -> ControlFlow<T>,
    ) -> Option<T> {
        let (grid, mut next) = (self.last_run.grid(), 0);
        self.run += 1;
        self.last_run[origin] = self.run;
        self.reached.clear();
        self.reached.push((origin, 0));
        while let Some(&(cell, steps)) = self.reached.get(next) {
            checkpoint();
            if let ControlFlow::Break(result) = visit(cell, steps) {
                return Some(result);
            }
            for near in grid.neighbours(cell, self.touch) {
                if self.last_run[near] != self.run && is_open(near) {
                    self.last_run[near] = self.run;
                    self.reached.push((near, steps + 1));
                }
            }
            next += 1;
        }
        None
    }

    /// The steps from one cell to another, unless there are more than `most`.
    pub fn steps(
        &mut self,
        [from, to]: [Cell; 2],
        most: u32,
        is_open: impl Fn(Cell) -> bool,
    ) -> Option<u32> {
        let visit = |cell, steps| match steps > most {
            true => ControlFlow::Break(None),
            false if cell == to => ControlFlow::Break(Some(steps)),
            false => ControlFlow::Continue(()),
        };
        self.run(from, is_open, visit).flatten()
    }

    /// Whether the cells, which are all different, are joined by a way that is not too far to find.
    pub fn joins(&mut self, cells: &[Cell], is_open: impl Fn(Cell) -> bool) -> bool {
        let Some(&first) = cells.first() else { return true };
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        let (mut missing, mut allowance) = (cells.len(), Self::MOST_CELLS + 16 * cells.len());
        let visit = |cell, _| {
            missing -= usize::from(sorted.binary_search(&cell).is_ok());
            allowance -= 1;
            match missing == 0 || allowance == 0 {
                true => ControlFlow::Break(missing == 0),
                false => ControlFlow::Continue(()),
            }
        };
        self.run(first, is_open, visit) == Some(true)
    }

    /// How many runs there have been.
    pub fn runs(&self) -> u32 {
        self.run
    }

    /// Whether a cell has been reached since there had been this many runs.
    pub fn has_reached_since(&self, runs: u32, cell: Cell) -> bool {
        self.last_run[cell] > runs
    }

    /// The cells that the last run reached, which include some that it had no time to visit.
    pub fn reached(&self) -> impl Iterator<Item = Cell> {
        self.reached.iter().map(|&(cell, _)| cell)
    }
}

#[test]
fn it_agrees_with_the_distance_map() {
    use super::{GridKind, UNREACHED, distances};
    let mut rng = crate::random::Stream::new(1);
    for kind in GridKind::all() {
        let grid = Grid::new(kind, (9, 7));
        let mut flood = LocalFlood::new(grid, Touch::Edges);
        for _ in 0..20 {
            let (is_open, from) = (Layer::from_fn(grid, |_| rng.chance(0.6)), grid.middle());
            let truth = distances(grid, Touch::Edges, [from], is_open.scan(|is| is));
            for to in grid.cells().filter(|&to| to != from) {
                let steps = flood.steps([from, to], 5, |cell| is_open[cell]);
                assert_eq!(steps, Some(truth[to]).filter(|&steps| steps <= 5));
                assert_eq!(flood.joins(&[from, to], |it| is_open[it]), truth[to] != UNREACHED);
            }
        }
    }
}
