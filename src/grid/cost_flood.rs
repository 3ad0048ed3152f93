//! A flood in which steps differ in cost, so that each cell is reached by its cheapest way.

use super::{Cell, Grid, Layer, PackedCell, Touch, UNREACHED};
use crate::progress::checkpoint;

const FROM_NOWHERE: u8 = u8::MAX;

/// The cheapest way from some sources to each cell. Each source has a mark, which it passes on to the
/// cells that it gets to first.
pub struct CostFlood {
    pub costs: Layer<u32>,
    pub marks: Layer<u32>,
    /// For each cell, the index among its neighbours of the one that its way comes from.
    came_from: Layer<u8>,
    touch: Touch,
}

impl CostFlood {
    pub fn new(grid: Grid, touch: Touch) -> Self {
        let (costs, marks) = (Layer::filled(grid, UNREACHED), Layer::zeroed(grid));
        Self { costs, marks, came_from: Layer::zeroed(grid), touch }
    }

    /// Spreads from more sources, as far as they offer cheaper ways than are known. `step(from, to, mark)`
    /// prices a step or forbids it.
    pub fn spread(
        &mut self,
        sources: impl IntoIterator<Item = (Cell, u32)>,
        step: impl Fn(Cell, Cell, u32) -> Option<u8>,
    ) {
        // No step costs more than a byte holds, so a ring of that many lists orders the open cells.
        let mut ring = vec![Vec::<PackedCell>::new(); 256];
        for (cell, mark) in sources {
            (self.costs[cell], self.marks[cell], self.came_from[cell]) = (0, mark, FROM_NOWHERE);
            ring[0].push(cell.into());
        }
        let (grid, mut open, mut cost) = (self.costs.grid(), ring[0].len(), 0);
        let around = grid.around(Cell::default(), self.touch).count() as u8;
        while open > 0 {
            while let Some(cell) = ring[cost as usize % 256].pop().map(Cell::from) {
                checkpoint();
                open -= 1;
                if self.costs[cell] < cost {
                    continue;
                }
                let mark = self.marks[cell];
                for (side, next) in (0..).zip(grid.around(cell, self.touch)) {
                    if self.costs.get(next).is_some_and(|known| known > cost)
                        && let Some(total) = step(cell, next, mark).map(|it| cost + u32::from(it))
                        && total < self.costs[next]
                    {
                        (self.costs[next], self.marks[next]) = (total, mark);
                        self.came_from[next] = (side + around / 2) % around;
                        ring[total as usize % 256].push(next.into());
                        open += 1;
                    }
                }
            }
            cost += 1;
        }
    }

    /// The mark of the source that a cell was reached from.
    #[inline]
    pub fn mark(&self, cell: Cell) -> Option<u32> {
        (self.costs.get(cell)? != UNREACHED).then(|| self.marks[cell])
    }

    /// The way from a cell that was reached back to its source, with both ends.
    pub fn way_back(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| {
            self.costs.grid().around(cell, self.touch).nth(self.came_from[cell].into())
        })
    }
}

#[test]
fn a_flood_from_sources_that_come_one_by_one_finds_the_ways_of_a_search() {
    use super::{GridKind, Search};
    for (seed, kind) in (0..).zip((0..4).flat_map(|_| GridKind::all())) {
        let (grid, mut rng) = (Grid::new(kind, (14, 11)), crate::random::Stream::new(seed));
        let prices = Layer::from_fn(grid, |_| (!rng.chance(0.2)).then(|| rng.below(256) as u8));
        let (sources, mut flood) =
            ([Cell::new(1, 2), Cell::new(11, 8)], CostFlood::new(grid, Touch::Edges));
        for (mark, source) in (0..).zip(sources) {
            flood.spread([(source, mark)], |_, to, _| prices[to]);
        }
        let cost_of =
            |cells: &[Cell]| cells.iter().map(|&it| u32::from(prices[it].unwrap())).sum::<u32>();
        for goal in grid.cells() {
            let step = |_, to, _| prices[to].map(u32::from);
            let best =
                Search::new(grid).run(sources.map(|it| (it, 0)), |it| it == goal, |_| 0, step);
            assert_eq!(
                best.as_ref().map_or(UNREACHED, |way| cost_of(&way[1..])),
                flood.costs[goal]
            );
            if let Some(mark) = flood.mark(goal) {
                let mut way = Vec::from_iter(flood.way_back(goal));
                assert_eq!(
                    (way.pop(), cost_of(&way)),
                    (Some(sources[mark as usize]), flood.costs[goal])
                );
            }
        }
    }
}
