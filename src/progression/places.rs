//! Compiles a map's rules into a small directed graph.
//!
//! A *place* is a set of cells among which any player can move freely, and to no effect. An edge
//! stands for the actions that lead from one place to another under one rule.

use std::{collections::BTreeSet, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Action, Move, Rules,
    fact::{ActionRule, Condition},
    rules::Footing,
    wide::Ending,
};
use crate::{
    grid::{Cell, Grid, Layer, NO_PIECE, RowRun, Stretches},
    progress::paced,
    sort::by_small_key,
};

pub type PlaceId = u32;

/// The index of [`ActionRule::free`] among a graph's rules.
pub const FREE: u32 = 0;

/// The steps of work that a graph takes for each cell, and for each edge.
const TOP_VIEW_STEPS: u64 = 1;
const WIDE_BODY_STEPS: u64 = 6;
const SIDE_VIEW_STEPS: u64 = 40;
const EDGE_STEPS: u64 = 15;

#[derive(Clone, Copy, PartialEq)]
pub struct Edge {
    pub from: PlaceId,
    pub to: PlaceId,
    /// An index into [`Places::rules`].
    pub rule: u32,
}

pub struct Places {
    /// Each cell's place, or [`NO_PIECE`].
    of_cell: Arc<Layer<PlaceId>>,
    /// One cell of each place.
    pub cells: Vec<Cell>,
    pub rules: Vec<ActionRule>,
    /// The edges, sorted by the place that they leave.
    pub edges: Vec<Edge>,
    /// For each place, the index of its first edge, and then the number of edges.
    first_edges: Vec<u32>,
    /// How the level ends, if the body covers several cells.
    pub ending: Option<Ending>,
}

impl Places {
    /// The places of a level with this start and exit. The exit is a place of its own. No place
    /// spans two of the `regions`, if those are given. A player can pass freely between the two
    /// cells of each of the `joins`.
    pub fn of(
        rules: &Rules,
        ends: [Option<Cell>; 2],
        regions: Option<&[RowRun]>,
        joins: &[[Cell; 2]],
    ) -> Self {
        let mut builder = Builder {
            rules,
            indices: FxHashMap::from_iter([(ActionRule::free(), FREE)]),
            distinct_rules: vec![ActionRule::free()],
            edges: Vec::new(),
            ending: None,
        };
        let (of_cell, cells) = match rules.side_view() {
            Some(view) => view.with_flights_ahead(|| builder.merge_side_view(view, ends, regions)),
            None if rules.body.is_cell() => builder.merge_top_view(ends, regions),
            None => builder.merge_wide(ends, regions),
        };
        for [a, b] in joins.iter().map(|join| join.map(|cell| of_cell[cell])) {
            builder.edges.extend([(a, b), (b, a)].map(|(from, to)| Edge { from, to, rule: FREE }));
        }
        builder.add_uses(&of_cell);
        builder.add_portals(&of_cell);
        let per_cell = match rules.side_view() {
            Some(_) => SIDE_VIEW_STEPS,
            None if rules.body.is_cell() => TOP_VIEW_STEPS,
            None => WIDE_BODY_STEPS,
        };
        crate::work::spend(
            per_cell * of_cell.grid().area() as u64 + EDGE_STEPS * builder.edges.len() as u64,
        );
        builder.finish(of_cell, cells)
    }

    /// The places of a body of one cell, with only some of their edges.
    pub fn retaining(&self, keeps: impl Fn(Edge) -> bool) -> Self {
        let edges = Vec::from_iter(self.edges.iter().copied().filter(|&edge| keeps(edge)));
        let (of_cell, cells, rules) =
            (self.of_cell.clone(), self.cells.clone(), self.rules.clone());
        Self {
            first_edges: first_edges(&edges, cells.len()),
            of_cell,
            cells,
            rules,
            edges,
            ending: None,
        }
    }

    pub fn count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<PlaceId> {
        self.of_cell.get(cell).filter(|&place| place != NO_PIECE)
    }

    /// The indices of the edges that leave a place.
    pub fn leaving(&self, place: PlaceId) -> std::ops::Range<usize> {
        self.first_edges[place as usize] as usize..self.first_edges[place as usize + 1] as usize
    }

    pub fn rule(&self, edge: Edge) -> &ActionRule {
        &self.rules[edge.rule as usize]
    }
}

pub(super) struct Builder<'a> {
    pub rules: &'a Rules,
    indices: FxHashMap<ActionRule, u32>,
    pub distinct_rules: Vec<ActionRule>,
    pub edges: Vec<Edge>,
    pub ending: Option<Ending>,
}

impl Builder<'_> {
    /// The index of an action's rule, or `None` if the action is never allowed.
    pub fn rule_index(&mut self, action: Action) -> Option<u32> {
        Some(*self.indices.entry(self.rules.rule(action)?).or_insert_with_key(|rule| {
            self.distinct_rules.push(rule.clone());
            self.distinct_rules.len() as u32 - 1
        }))
    }

    pub fn add(&mut self, from: PlaceId, to: PlaceId, action: Action) {
        if let Some(rule) = self.rule_index(action) {
            self.edges.push(Edge { from, to, rule });
        }
    }

    /// Seen from above, cells that touch and play alike are one place.
    fn merge_top_view(
        &mut self,
        ends: [Option<Cell>; 2],
        regions: Option<&[RowRun]>,
    ) -> (Layer<PlaceId>, Vec<Cell>) {
        let (rules, map) = (self.rules, self.rules.map());
        let fixtures = rules.fixtures.all.iter().map(|fixture| map.entities()[fixture.entity].cell);
        let singles = fixtures.chain(ends.into_iter().flatten());
        let mut singles =
            Vec::from_iter(singles.filter(|&cell| rules.terrain(cell) != Footing::Solid));
        singles.sort_unstable_by_key(|cell| (cell.y, cell.x));
        singles.dedup();

        let stretches = match regions {
            Some(regions) => classify(rules, regions, &singles),
            None => classify(rules, &open_stretches(rules), &singles),
        };
        let pieces = Stretches::join(map.grid, map.touch(), stretches);
        let of_cell = pieces.layer();

        for &[a, b] in paced(&pieces.contacts) {
            for (from, to) in [(a, b), (b, a)] {
                let [origin, cell] = [from, to].map(|place| pieces.firsts[place as usize]);
                if rules.terrain(cell) == Footing::Plain {
                    self.edges.push(Edge { from, to, rule: FREE });
                } else if rules.fixtures.at(cell).is_none() {
                    // What a tile needs is the same from every side, so any two cells will do.
                    self.add(from, to, Action::Move(Move::step(origin, cell)));
                }
            }
        }
        for &cell in paced(&singles) {
            // Only a one-way door tells the cells of one place apart.
            let sides = map.entity_on(cell).map_or(&[][..], |entity| &entity.from);
            let mut last = None;
            for from in map.grid.neighbours(cell, map.touch()) {
                let way_in = (of_cell[from], sides.contains(&from));
                if way_in.0 != NO_PIECE && last.replace(way_in) != Some(way_in) {
                    self.add(way_in.0, of_cell[cell], Action::Move(Move::step(from, cell)));
                }
            }
        }
        (of_cell, pieces.firsts)
    }

    /// Adds an edge from a place to itself for each switch or door that can be used from it.
    fn add_uses(&mut self, of_cell: &Layer<PlaceId>) {
        let (rules, map) = (self.rules, self.rules.map());
        for fixture in paced(&rules.fixtures.all).filter(|fixture| fixture.usage.is_some()) {
            let cell = map.entities()[fixture.entity].cell;
            let beside = map.grid.neighbours(cell, map.touch()).chain([cell]);
            let near = beside.flat_map(|cell| rules.cells_over(cell).cells());
            for from in near.filter(|&from| of_cell[from] != NO_PIECE) {
                for action in rules.possible_uses(from) {
                    self.add(of_cell[from], of_cell[from], action);
                }
            }
        }
    }

    /// Adds an edge for each portal. No other edge leaves one that is forced.
    fn add_portals(&mut self, of_cell: &Layer<PlaceId>) {
        let rules = self.rules;
        let over = rules.fixtures.portals.keys().flat_map(|&cell| rules.cells_over(cell).cells());
        let ways = over.filter(|&from| of_cell[from] != NO_PIECE);
        let ways = Vec::from_iter(ways.filter_map(|from| rules.way_through_portal(from)));
        let forced =
            BTreeSet::from_iter(ways.iter().filter(|it| it.1).map(|it| of_cell[it.0.from]));
        if !forced.is_empty() {
            self.edges.retain(|edge| !forced.contains(&edge.from));
        }
        for (step, _) in ways {
            self.add(of_cell[step.from], of_cell[step.to], Action::Move(step));
        }
    }

    fn finish(self, of_cell: Layer<PlaceId>, cells: Vec<Cell>) -> Places {
        let Self { distinct_rules: rules, mut edges, ending, .. } = self;
        // A search takes a place's edges in this order, as a player would: first what needs
        // nothing, then what can be used, and last what that may have opened.
        let is_conditional =
            Vec::from_iter(rules.iter().map(|it| it.condition != Condition::default()));
        let turn = |edge: Edge| match edge.from == edge.to {
            true => 1,
            false => 2 * usize::from(is_conditional[edge.rule as usize]),
        };
        edges = by_small_key(&edges, cells.len(), |edge| edge.from as usize);
        for leaving in paced(edges.chunk_by_mut(|a, b| a.from == b.from)) {
            leaving.sort_unstable_by_key(|&edge| (turn(edge), edge.to, edge.rule));
        }
        edges.dedup();
        let first_edges = first_edges(&edges, cells.len());
        Places { of_cell: of_cell.into(), cells, rules, edges, first_edges, ending }
    }
}

fn first_edges(edges: &[Edge], places: usize) -> Vec<u32> {
    let mut first_edges = vec![0; places + 1];
    paced(edges).for_each(|edge| first_edges[edge.from as usize + 1] += 1);
    paced(0..places).for_each(|place| first_edges[place + 1] += first_edges[place]);
    first_edges
}

/// The region of each cell, or [`NO_PIECE`].
pub(super) fn region_layer(grid: Grid, regions: &[RowRun]) -> Layer<u32> {
    let mut layer = Layer::filled(grid, NO_PIECE);
    for run in paced(regions) {
        let [first, last] = run.ends();
        (first.x..=last.x).for_each(|x| layer[Cell::new(x, first.y)] = run.piece);
    }
    layer
}

/// The runs of cells that are not solid, all as one region.
fn open_stretches(rules: &Rules) -> Vec<RowRun> {
    let mut stretches = Vec::new();
    for (y, row) in paced((0..).zip(rules.terrain.rows())) {
        let mut end = 0;
        while let Some(gap) = row[end..].iter().position(|&terrain| terrain != Footing::Solid) {
            let first = end + gap;
            end = first + row[first..].iter().take_while(|&&it| it != Footing::Solid).count();
            stretches.push(RowRun { y, first: first as i16, last: end as i16 - 1, piece: 0 });
        }
    }
    stretches
}

/// Cuts the stretches of some regions wherever play changes, and gives each part a class. That is
/// its region above its tile, but each of the `singles`, which are in reading order, has its own.
fn classify(rules: &Rules, regions: &[RowRun], singles: &[Cell]) -> Vec<RowRun> {
    let mut parts: Vec<RowRun> = Vec::with_capacity(regions.len() + 2 * singles.len());
    let mut singles = singles.iter().zip((0..=u32::MAX).rev()).peekable();
    let mut add = |part: RowRun| match parts.last_mut() {
        Some(it) if (it.y, it.last + 1, it.piece) == (part.y, part.first, part.piece) => {
            it.last = part.last
        }
        _ => parts.push(part),
    };
    let width = rules.map().grid.width as usize;
    for &stretch in paced(regions) {
        let ([first, last], class) = (stretch.ends(), stretch.piece << 8);
        let row = &rules.terrain.values()[first.y as usize * width..];
        let terrain = &row[first.x as usize..=last.x as usize];
        let has_single = singles.peek().is_some_and(|(it, _)| it.y == first.y && it.x <= last.x);
        if !has_single && terrain.iter().all(|&terrain| terrain == Footing::Plain) {
            add(RowRun { piece: class, ..stretch });
            continue;
        }
        for (x, terrain) in (stretch.first..).zip(terrain) {
            let cell = Cell::new(x.into(), first.y);
            let piece = match (singles.next_if(|(single, _)| **single == cell), terrain) {
                (Some((_, own)), _) => own,
                (None, Footing::Solid) => continue,
                (None, Footing::Plain) => class,
                (None, Footing::Special) => class | u32::from(rules.map().cells()[cell].0),
            };
            add(RowRun { first: x, last: x, piece, ..stretch });
        }
    }
    parts
}
