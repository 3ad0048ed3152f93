//! What it takes to get into each region of a side view, and from each to the next.

use std::collections::BTreeSet;

use super::{Analysis, Feat, Roaming};
use crate::{
    grid::Cell,
    level::{PerRegion, RegionId},
    progression::{Fact, Route, side_view::SideView},
};

/// What it takes to follow a link one way, with every door open.
#[derive(Clone, Debug, PartialEq)]
pub enum Crossing {
    Free,
    /// The feats are in the order in which they are made.
    Needs(Vec<Feat>),
    Impossible,
}

pub struct Crossings {
    /// The facts that grant abilities, in the order in which the route gains them.
    pub granting: Vec<Fact>,
    from_start: Roaming,
    /// For each region, the cells on which a player comes to rest, as indices into the flood's.
    ground: PerRegion<Vec<usize>>,
    /// Each two regions that the route goes between, with or without a connector.
    taken: BTreeSet<[RegionId; 2]>,
}

impl Crossings {
    pub fn of(level: &Analysis, view: SideView) -> Self {
        let (map, rooms, rules) = (&level.map, level.rooms(), &level.reach.model.rules);
        let events = level.route().map_or(&[][..], |route| &route.events);
        let mut granting = Vec::from_iter(BTreeSet::from_iter(view.granting_facts()));
        granting.sort_by_cached_key(|&fact| {
            let gives_it = |cell| rules.facts_from(cell).any(|given| given == fact);
            events.iter().take_while(|&&(_, id)| !gives_it(map.entities()[id].cell)).count()
        });
        let start = map.start().map(|start| view.centred_on(start));
        let from_start = Roaming::of(rules, &granting, start, |_| true);
        let mut ground = rooms.per_region(Vec::new());
        for (index, &cell) in from_start.cells.iter().enumerate() {
            if let Some(id) = rooms.region_at(cell).filter(|_| view.is_resting(cell)) {
                ground[id].push(index);
            }
        }
        let moves = level.route().into_iter().flat_map(Route::moves);
        let cells = start.into_iter().chain(moves.map(|step| step.to));
        let mut visits = Vec::from_iter(cells.filter_map(|cell| rooms.region_at(cell)));
        visits.dedup();
        let mut taken = BTreeSet::from_iter(visits.array_windows().copied());
        visits.retain(|&id| !rooms.is_connector(id));
        taken.extend(visits.array_windows().copied());
        Self { granting, from_start, ground, taken }
    }

    fn ground_of(&self, id: RegionId) -> impl Iterator<Item = Cell> {
        self.ground[id].iter().map(|&index| self.from_start.cells[index])
    }

    /// When a player first comes to rest in a region. It only orders the regions.
    pub fn arrival(&self, id: RegionId) -> Option<usize> {
        self.ground[id].first().copied()
    }

    /// The feats on the way from the start into a region, the last first.
    pub fn feats_before(&self, id: RegionId) -> impl Iterator<Item = &Feat> {
        self.ground_of(id).take(1).flat_map(|cell| self.from_start.feats_before(cell))
    }

    /// Whether no jump gets a player into any part of a region.
    pub fn is_out_of_reach(&self, level: &Analysis, id: RegionId) -> bool {
        !self.from_start.cells.is_empty()
            && self.ground[id].is_empty()
            && level.reach.is_complete()
            && !level.rooms().cells(id).any(|cell| level.reach.has_ignoring_exit(cell))
    }

    /// A cell of the longest ledge that a player who has got into a region needs nothing more for.
    fn main_floor(&self, id: RegionId) -> Option<Cell> {
        let way_in = self.feats_before(id).next();
        let is_at_hand = |&cell: &Cell| self.from_start.last_feat_before(cell) == way_in;
        let mut cells = Vec::from_iter(self.ground_of(id).filter(is_at_hand));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        let ledges = cells.chunk_by(|left, right| left.shifted(1, 0) == *right);
        ledges.max_by_key(|ledge| ledge.len()).map(|ledge| ledge[0])
    }

    /// What it takes to go from each end of a link to the other, within those and the `connector`.
    ///
    /// The way on begins where a player enters the earlier region. The way back begins on the later
    /// one's main floor, so that a drop just inside a door counts against that door's link.
    pub fn of_link(
        &self,
        level: &Analysis,
        [a, b]: [RegionId; 2],
        connector: Option<RegionId>,
    ) -> [Crossing; 2] {
        if self.arrival(a).is_none() || self.arrival(b).is_none() {
            let is_edge = self.is_out_of_reach(level, a) != self.is_out_of_reach(level, b);
            return [(); 2].map(|()| if is_edge { Crossing::Impossible } else { Crossing::Free });
        }
        let (rooms, rules) = (level.rooms(), &level.reach.model.rules);
        let is_within = |cell| {
            rooms.region_at(cell).is_some_and(|id| id == a || id == b || Some(id) == connector)
        };
        let cross = |origins: Vec<Cell>, to: RegionId| {
            let roaming = Roaming::of(rules, &self.granting, origins, is_within);
            let Some(&end) = roaming.cells.iter().find(|&&it| rooms.region_at(it) == Some(to))
            else {
                return Crossing::Impossible;
            };
            let mut feats = Vec::from_iter(roaming.feats_before(end).cloned());
            feats.reverse();
            if feats.is_empty() { Crossing::Free } else { Crossing::Needs(feats) }
        };
        let mut crossings = [[a, b], [b, a]].map(|[from, to]| {
            let is_way_on = self.arrival(from) < self.arrival(to);
            let origin =
                if is_way_on { self.ground_of(from).next() } else { self.main_floor(from) };
            cross(Vec::from_iter(origin), to)
        });
        // A link may also be of use from a part of a region that is come to by some other way.
        let is_shut = crossings.iter().all(|it| *it == Crossing::Impossible);
        for (crossing, [from, to]) in crossings.iter_mut().zip([[a, b], [b, a]]) {
            let is_taken = self.taken.contains(&[from, to]);
            if *crossing == Crossing::Impossible && (is_shut || is_taken) {
                *crossing = match cross(self.ground_of(from).collect(), to) {
                    Crossing::Impossible if is_taken => Crossing::Free,
                    found => found,
                };
            }
        }
        crossings
    }

    /// For each ability that the route uses, the first move by which that opens new ground, or else
    /// the first that uses it. Each comes with its index among the route's actions, in order.
    pub fn feats_on_route(&self, level: &Analysis) -> Vec<(usize, Feat)> {
        let rules = &level.reach.model.rules;
        let Some((view, route)) = rules.side_view().zip(level.route()) else { return Vec::new() };
        let moves = route.actions.iter().enumerate().filter_map(|(index, action)| {
            let step = action.as_move()?;
            Some((index, step, view.granted_needs(step)?))
        });
        let moves = Vec::from_iter(moves.filter(|(.., needs)| !needs.is_empty()));
        let mut feats = Vec::new();
        for &fact in &self.granting {
            let has_needed = |cell| {
                let mut items = self.from_start.feats_before(cell).flat_map(|feat| &feat.items);
                items.any(|&item| Some(item) == rules.source(fact))
            };
            let uses = moves.iter().filter(|(.., needs)| needs.contains(&fact));
            let best =
                uses.min_by_key(|(_, step, _)| has_needed(step.from) || !has_needed(step.to));
            if let Some((index, step, needs)) = best {
                feats.extend(Feat::of(rules, *step, needs.clone()).map(|feat| (*index, feat)));
            }
        }
        feats.sort_by_cached_key(|&(index, _)| index);
        feats.dedup();
        feats
    }
}
