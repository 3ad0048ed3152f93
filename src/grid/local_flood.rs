//! A breadth-first flood that is run many times, each over a small part of a grid.

use std::ops::ControlFlow;

use petgraph::unionfind::UnionFind;

use super::{Cell, Grid, Layer, Touch};
use crate::progress::{checkpoint, paced};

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

    /// Whether the cells, which are open and all different, are joined by ways that are not too far to
    /// find. A run starts from each at once, so a small part that is cut off is soon found out.
    pub fn joins(&mut self, cells: &[Cell], is_open: impl Fn(Cell) -> bool) -> bool {
        let (grid, first_run) = (self.last_run.grid(), self.run + 1);
        self.reached.clear();
        for &cell in cells {
            self.run += 1;
            self.last_run[cell] = self.run;
            self.reached.push((cell, 0));
        }
        // The runs that have met form a group, which counts the cells that it has yet to visit.
        let (mut groups, mut waiting) =
            (UnionFind::<usize>::new(cells.len()), vec![1; cells.len()]);
        let mut apart = cells.len();
        for next in paced(0..Self::MOST_CELLS + 16 * cells.len()) {
            let Some(&(cell, steps)) = self.reached.get(next).filter(|_| apart > 1) else { break };
            let run = self.last_run[cell];
            let mut group = groups.find_mut((run - first_run) as usize);
            for near in grid.neighbours(cell, self.touch) {
                let other_run = self.last_run[near];
                if other_run < first_run {
                    if is_open(near) {
                        self.last_run[near] = run;
                        self.reached.push((near, steps + 1));
                        waiting[group] += 1;
                    }
                } else if other_run != run {
                    let other = groups.find_mut((other_run - first_run) as usize);
                    if groups.union(group, other) {
                        let both = waiting[group] + waiting[other];
                        group = groups.find_mut(group);
                        (waiting[group], apart) = (both, apart - 1);
                    }
                }
            }
            waiting[group] -= 1;
            if waiting[group] == 0 {
                break;
            }
        }
        apart <= 1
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
            }
            let mut open = Vec::from_iter(grid.cells().filter(|&it| is_open[it] && it != from));
            rng.shuffle(&mut open);
            for others in (1..5).flat_map(|count| open.chunks(count)) {
                let is_joined = flood.joins(&[others, &[from]].concat(), |it| is_open[it]);
                assert_eq!(is_joined, others.iter().all(|&it| truth[it] != UNREACHED));
            }
        }
    }
}
