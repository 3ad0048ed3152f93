//! Finds the plays that end with no key for any lock, and the exit out of reach.
//!
//! A player who is stuck stays so whatever they open, so every trap is part of such an end.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Branches, Counter, Likeness, Position, branches::entries};
use crate::progression::{Omissions, Reach, flood::flood, reach::Arrival};

pub struct Stranding {
    /// The doors of one play that gets stuck, in order, if any does.
    pub doors: Option<Vec<usize>>,
    /// Places on which a player can be stuck.
    pub traps: FixedBitSet,
    /// Whether the search answered within its bound.
    pub is_complete: bool,
}

struct StrandingSearch<'a> {
    counter: &'a Counter<'a>,
    branches: Branches,
    /// The pools whose locks suffice to get to the exit, unless that takes a secret.
    vital_pools: Option<Vec<usize>>,
    /// The search ends when it has found a trap, and all these places to be traps.
    wanted: FixedBitSet,
    /// Whether a player can go on to get stuck, from each position that has been tried.
    seen: FxHashMap<Likeness, bool>,
    path: Vec<usize>,
    found: Stranding,
}

impl Counter<'_> {
    /// Searches for one play that gets stuck, or else for every trap among the places that are `within` reach.
    pub fn stranding(&self, within: Option<&Reach>) -> Stranding {
        let none = FixedBitSet::with_capacity(self.model.places.count());
        let found = Stranding { doors: None, traps: none.clone(), is_complete: true };
        if self.has_exit(&self.first) {
            return found;
        }
        let (by_exit, mut wanted) = (self.places_by_exit(), none);
        let arrivals = within.into_iter().flat_map(|reach| reach.arrivals.iter().enumerate());
        wanted.extend(
            arrivals.filter(|it| *it.1 == Arrival::InPlay && !by_exit[it.0]).map(|it| it.0),
        );
        let mut search = StrandingSearch {
            counter: self,
            branches: Branches::of(self, |place| by_exit[place as usize]),
            vital_pools: self.vital_pools(),
            wanted,
            seen: FxHashMap::default(),
            path: Vec::new(),
            found,
        };
        search.can_strand(&self.first);
        Stranding { is_complete: search.is_done() || !self.is_exhausted(), ..search.found }
    }

    pub(super) fn has_exit(&self, at: &Position) -> bool {
        self.model.exit_place().is_some_and(|exit| at.reached[exit as usize])
    }

    /// The places from which anyone can walk to the exit.
    fn places_by_exit(&self) -> FixedBitSet {
        let (places, entries) = (&self.tables.places, entries(&self.tables.places));
        let mut found = FixedBitSet::with_capacity(places.count());
        let mut open = Vec::from_iter(self.model.exit_place());
        while let Some(place) = open.pop() {
            if !found.put(place as usize) && entries[place as usize] == Some(&[]) {
                open.extend(places.leaving(place).map(|edge| places.edges[edge].to));
            }
        }
        found
    }

    fn vital_pools(&self) -> Option<Vec<usize>> {
        let (start, exit) = (self.model.start.as_ref()?, self.model.exit_place()?);
        let suffice = |pools: &[usize]| {
            let others =
                self.tables.doors.iter().filter(|it| it.pool.is_none_or(|it| !pools.contains(&it)));
            let shut = Vec::from_iter(others.map(|door| door.fact));
            flood(self.model, start, Omissions::of(&shut)).0[exit as usize] == Arrival::InPlay
        };
        let mut pools =
            Some(Vec::from_iter(0..self.first.spare.len())).filter(|all| suffice(all))?;
        for index in (0..pools.len()).rev() {
            let pool = pools.remove(index);
            pools.extend((pools.is_empty() || !suffice(&pools)).then_some(pool));
        }
        Some(pools)
    }
}

impl StrandingSearch<'_> {
    fn is_done(&self) -> bool {
        self.found.doors.is_some() && self.wanted.is_subset(&self.found.traps)
    }

    /// Whether a player can go on from a position to get stuck.
    fn can_strand(&mut self, at: &Position) -> bool {
        let counter = self.counter;
        let lasts = |&pool: &usize| self.branches.fewest_keys(counter, at, pool) > 0;
        if counter.has_exit(at)
            || self.vital_pools.as_ref().is_some_and(|pools| pools.iter().all(lasts))
        {
            return false;
        }
        let likeness = counter.likeness(at);
        let can_strand = self.seen.get(&likeness).copied().unwrap_or_else(|| self.try_doors(at));
        self.seen.insert(likeness, can_strand);
        if can_strand {
            self.found.traps.union_with(&at.reached);
        }
        can_strand
    }

    fn try_doors(&mut self, at: &Position) -> bool {
        let counter = self.counter;
        let mut can_strand =
            counter.choices(at).all(|door| counter.tables.doors[door].pool.is_none());
        if can_strand {
            self.found.doors.get_or_insert_with(|| self.path.clone());
            self.found.traps.union_with(&at.reached);
        }
        if self.is_done() || counter.is_exhausted() {
            return can_strand;
        }
        let mut outcomes = counter.outcomes(at, counter.choices(at));
        if self.found.doors.is_some() {
            outcomes.sort_by_cached_key(|(_, next)| next.reached.is_subset(&self.found.traps));
        }
        for (door, next) in outcomes {
            self.path.push(door);
            can_strand |= self.can_strand(&next);
            self.path.pop();
            if self.is_done() || counter.is_exhausted() {
                break;
            }
        }
        can_strand
    }
}
