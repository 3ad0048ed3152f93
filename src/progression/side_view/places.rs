//! Merges the cells of a side view among which a player moves freely into places.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use super::SideView;
use crate::{
    grid::{Cell, Layer, RowRun, UNREACHED},
    progress::{paced, with_helpers},
    progression::{
        Action, Move,
        components::Components,
        places::{Builder, Edge, FREE, PlaceId, region_layer},
    },
};

impl Builder<'_> {
    /// A place is a strongly connected component of the plain moves, and its cell is one to rest on if
    /// it has any. Only the cells that the start could lead to get a place. A jump through a third
    /// region passes through a place in that region, which belongs to no cell.
    pub(in crate::progression) fn merge_side_view(
        &mut self,
        view: SideView,
        [start, exit]: [Option<Cell>; 2],
        regions: Option<&[RowRun]>,
    ) -> (Layer<PlaceId>, Vec<Cell>) {
        let (rules, grid) = (self.rules, self.rules.map().grid);
        let region_of = regions.map(|regions| region_layer(grid, regions));
        let region = |cell: Cell| region_of.as_ref().map(|layer| layer[cell]);
        let stays = |step: Move| {
            let is_within = |cell| region(cell) == region(step.from);
            regions.is_none()
                || is_within(step.to) && (!step.is_jump() || view.covers_only(step, is_within))
        };
        let node = |cell: Cell| (cell.y * grid.width + cell.x) as u32;
        let cell_of = |node: u32| Cell::new(node as i32 % grid.width, node as i32 / grid.width);
        let (mut components, mut cells) = (Components::new(grid.area()), Vec::new());
        let (mut moves, mut crossings) = (Vec::new(), Vec::new());
        let mut roots =
            Vec::from_iter(start.filter(|&it| view.fits(it) || Some(it) == exit).map(node));
        while let Some(root) = roots.pop() {
            let known = components.members.len();
            components.explore(root, |from, successors| {
                rules.possible_moves(cell_of(from), |step, is_plain| {
                    let stays = stays(step);
                    let may_merge = is_plain && stays && Some(step.from) != exit;
                    successors.extend(may_merge.then_some(node(step.to)));
                    moves.push((step, is_plain, stays));
                });
            });
            for &member in &components.members[known..] {
                let (cell, place) = (cell_of(member), components.of(member).unwrap_or_default());
                match cells.get_mut(place as usize) {
                    None => cells.push(cell),
                    Some(own) if view.is_resting(cell) => *own = cell,
                    Some(_) => {}
                }
            }
            for (step, is_plain, stays) in paced(moves.drain(..)) {
                let (from, to) =
                    (components.of(node(step.from)).unwrap_or_default(), node(step.to));
                let rule = if is_plain { Some(FREE) } else { self.rule_index(Action::Move(step)) };
                let Some(rule) = rule.filter(|&it| it != FREE || components.of(to) != Some(from))
                else {
                    continue;
                };
                // Until every cell has its place, an edge leads to a cell.
                let edge = Edge { from, to, rule };
                match stays {
                    true => self.edges.push(edge),
                    false => crossings.push((edge, step)),
                }
                roots.extend(components.of(to).is_none().then_some(to));
            }
        }
        let labels = components.into_labels();
        paced(&mut self.edges).for_each(|edge| edge.to = labels[edge.to as usize]);
        let mut waypoints = FxHashMap::default();
        for (Edge { mut from, to, rule }, step) in paced(crossings) {
            let mut last = region(step.from);
            let flown = if step.is_jump() { view.cells(step) } else { Vec::new() };
            for cell in flown.into_iter().filter(|&cell| region(cell) != region(step.to)) {
                if std::mem::replace(&mut last, region(cell)) != last {
                    from = *waypoints.entry((from, last)).or_insert_with(|| {
                        let waypoint = cells.len() as PlaceId;
                        cells.push(cell);
                        self.edges.push(Edge { from, to: waypoint, rule: FREE });
                        waypoint
                    });
                }
            }
            self.edges.push(Edge { from, to: labels[to as usize], rule });
        }
        // A move that changes nothing within a place is of no use to a search.
        self.edges.retain(|edge| {
            edge.from != edge.to
                || !self.distinct_rules[edge.rule as usize].effect.facts().is_empty()
        });
        (Layer::from_values(grid, labels), cells)
    }
}

impl SideView<'_> {
    /// Runs `work`, while any idle cores work out the flights that it is likely to ask for.
    pub(in crate::progression) fn with_flights_ahead<T>(self, work: impl FnOnce() -> T) -> T {
        let grid = self.rules.map().grid;
        let prepare = |row: i32| {
            let blocks = (0..grid.width).map(|x| Cell::new(x, grid.height - 1 - row));
            for first in blocks.filter(|&it| self.is_resting(it) && self.first_of(it) == it) {
                self.rules.possible_moves(first, |_, _| {});
            }
        };
        with_helpers(grid.height, prepare, work)
    }

    /// As [`Rules::moves_from`](crate::progression::Rules::moves_from).
    pub(in crate::progression) fn distances(self, origin: Cell) -> Layer<u32> {
        let mut distances = Layer::filled(self.rules.map().grid, UNREACHED);
        let mut open = BinaryHeap::from([(Reverse(0), self.centred_on(origin))]);
        while let Some((Reverse(distance), cell)) = open.pop() {
            if distances[cell] == UNREACHED {
                distances[cell] = distance;
                self.rules.possible_moves(cell, |step, is_plain| {
                    let is_new = is_plain && distances[step.to] == UNREACHED;
                    open.extend(is_new.then(|| (Reverse(distance + step.length()), step.to)));
                });
            }
        }
        distances
    }
}
