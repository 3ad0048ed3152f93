//! Merges the cells on which a wide body plays alike into places.

use rustc_hash::FxHashMap;

use crate::{
    grid::{Cell, Layer, NO_PIECE, RowRun, Stretches, Touch},
    progress::paced,
    progression::{
        Action, Model, Move,
        places::{Builder, Edge, FREE, PlaceId, region_layer},
        rules::Footing,
    },
};

/// How a level ends for a wide body, which touches the exit from several cells. They all belong to
/// one place. Each is entered through a place of its own, which tells what else is touched there.
pub struct Ending {
    pub place: PlaceId,
    last_steps: FxHashMap<Cell, PlaceId>,
}

impl Builder<'_> {
    /// Neighbouring cells are one place if from both the body covers the same regions, needs the same
    /// items, and touches no fixture.
    pub(in crate::progression) fn merge_wide(
        &mut self,
        ends @ [start, exit]: [Option<Cell>; 2],
        regions: Option<&[RowRun]>,
    ) -> (Layer<PlaceId>, Vec<Cell>) {
        let (rules, grid) = (self.rules, self.rules.map().grid);
        let pieces = Stretches::of(grid, Touch::Edges, self.classes(ends, regions).scan(|it| it));
        let (mut of_cell, mut cells) = (pieces.layer(), pieces.firsts);
        for cell in grid.cells().filter(|&cell| of_cell[cell] != NO_PIECE) {
            for next in grid.neighbours(cell, Touch::Edges) {
                let (from, to) = (of_cell[cell], of_cell[next]);
                if to != NO_PIECE && to != from && rules.is_off_the_walls(cell) {
                    self.add(from, to, Action::Move(Move::step(cell, next)));
                }
            }
        }
        self.ending = exit.map(|exit| self.end_on(exit, start, &mut of_cell, &mut cells));
        (of_cell, cells)
    }

    /// For each cell a number that it shares with those that play alike, or 0 if the body cannot be there.
    fn classes(&self, [start, exit]: [Option<Cell>; 2], regions: Option<&[RowRun]>) -> Layer<u32> {
        let (rules, grid, body) = (self.rules, self.rules.map().grid, self.rules.body);
        let region_of = regions.map(|regions| region_layer(grid, regions));
        // A player may begin over what they could not enter, and may stay over it.
        let is_under_start = |cell| {
            start.is_some_and(|start| body.at(start).contains(cell))
                && rules.map().is_walkable(cell)
        };
        let is_single = |cell| {
            Some(cell) == exit
                || rules.terrain(cell) != Footing::Plain
                    && (rules.fixtures.at(cell).is_some() || is_under_start(cell))
        };
        let (mut known, mut covered, mut last_single) =
            (FxHashMap::default(), Vec::new(), u32::MAX);
        Layer::from_fn(grid, |at| {
            let can_cover = |cell| rules.terrain(cell) != Footing::Solid || is_under_start(cell);
            if Some(at) != start && !body.all(at, can_cover) {
                return 0;
            } else if Some(at) == start || !body.all(at, |cell| !is_single(cell)) {
                last_single -= 1;
                return last_single;
            }
            let region = |cell| region_of.as_ref().map(|layer| layer[cell]);
            covered.clear();
            covered.extend(body.cells(at).map(|cell| (region(cell), rules.need_of(cell))));
            covered.sort_unstable();
            covered.dedup();
            known.get(&covered).copied().unwrap_or_else(|| {
                let class = known.len() as u32 + 1;
                known.insert(covered.clone(), class);
                class
            })
        })
    }

    /// Leads each cell from which the body touches the exit on to one place, and lets the ways on begin there.
    fn end_on(
        &mut self,
        exit: Cell,
        start: Option<Cell>,
        of_cell: &mut Layer<PlaceId>,
        cells: &mut Vec<Cell>,
    ) -> Ending {
        let over_exit = self.rules.body.places_over(exit).clipped(of_cell.grid().bounds());
        let place = match start.filter(|&start| over_exit.contains(start)) {
            Some(start) => of_cell[start],
            None => {
                cells.push(exit);
                cells.len() as PlaceId - 1
            }
        };
        for edge in paced(&mut self.edges).filter(|it| over_exit.contains(cells[it.from as usize]))
        {
            edge.from = place;
        }
        let mut last_steps = FxHashMap::default();
        for cell in over_exit.cells() {
            let from = of_cell[cell];
            if from != NO_PIECE {
                of_cell[cell] = place;
                last_steps.insert(cell, from);
                self.edges.extend((from != place).then_some(Edge { from, to: place, rule: FREE }));
            }
        }
        Ending { place, last_steps }
    }
}

impl Model {
    /// The places from which a wide body touches a cell.
    pub(in crate::progression) fn places_over(&self, cell: Cell) -> impl Iterator<Item = PlaceId> {
        let (places, is_floor) = (&self.places, self.rules.map().is_walkable(cell));
        self.rules.body.places_over(cell).cells().filter(move |_| is_floor).filter_map(move |at| {
            let last_step = places.ending.as_ref().and_then(|it| it.last_steps.get(&at));
            last_step.copied().or(places.at(at))
        })
    }

    /// Whether a wide body in a place covers a cell that passes a test.
    pub(in crate::progression) fn covers_any(
        &self,
        place: PlaceId,
        passes: &dyn Fn(Cell) -> bool,
    ) -> bool {
        let at = self.places.cells[place as usize];
        let stands_for_others =
            |it: &Ending| it.place == place && it.last_steps.get(&at) != Some(&place);
        !self.places.ending.as_ref().is_some_and(stands_for_others)
            && self.rules.body.cells(at).any(|it| self.rules.map().is_walkable(it) && passes(it))
    }
}
