//! Finds which of some places a player can get to, each in a play of its own if need be.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::{Branches, Counter, Likeness, Position};

pub struct Cover {
    /// The wanted places that no play gets to.
    pub missed: FixedBitSet,
    /// If there are none, the doors of the play that got to the last, in order.
    pub doors: Vec<usize>,
}

struct CoverSearch<'a> {
    counter: &'a Counter<'a>,
    branches: Branches,
    seen: FxHashSet<Likeness>,
    cover: Cover,
}

impl Counter<'_> {
    /// Searches for plays that get to the wanted places. It is `None` if the search meets its bound.
    pub fn cover(&self, wanted: FixedBitSet) -> Option<Cover> {
        let (mut cover, mut at) = (Cover { missed: wanted, doors: Vec::new() }, self.first.clone());
        // In most levels, any order of doors will do.
        while !cover.notes_all(&at) {
            let Some(door) = self.choices(&at).next() else {
                let is_left_out =
                    |place| Some(place) == self.end || self.model.is_avoided(place, self.omissions);
                let branches = Branches::of(self, is_left_out);
                let cover = Cover { doors: Vec::new(), ..cover };
                let mut search =
                    CoverSearch { counter: self, branches, seen: FxHashSet::default(), cover };
                let is_done = search.go_on(self.first.clone());
                return (is_done || !self.is_exhausted()).then_some(search.cover);
            };
            self.open(&mut at, *cover.doors.push_mut(door));
        }
        Some(cover)
    }

    /// The doors of a play that gets to the exit, if there is one. It is `None` at the bound.
    pub fn doors_to_exit(&self) -> Option<Option<Vec<usize>>> {
        let Some(exit) = self.model.exit_place() else { return Some(None) };
        let mut wanted = FixedBitSet::with_capacity(self.model.places.count());
        wanted.insert(exit as usize);
        self.cover(wanted).map(|cover| cover.missed.is_clear().then_some(cover.doors))
    }
}

impl Cover {
    /// Strikes off what a position has reached, and returns whether nothing is left.
    fn notes_all(&mut self, at: &Position) -> bool {
        self.missed.difference_with(&at.reached);
        self.missed.is_clear()
    }
}

impl CoverSearch<'_> {
    /// Returns whether every wanted place has been reached.
    fn go_on(&mut self, mut at: Position) -> bool {
        let counter = self.counter;
        loop {
            let Some(door) = counter.choices(&at).find(|&door| self.branches.costs_nothing(door))
            else {
                break;
            };
            counter.open(&mut at, *self.cover.doors.push_mut(door));
        }
        if self.cover.notes_all(&at) {
            return true;
        } else if counter.is_exhausted() || !self.seen.insert(counter.likeness(&at)) {
            return false;
        }
        let opened = self.cover.doors.len();
        let outcomes =
            counter.outcomes(&at, counter.choices(&at).filter(|&door| self.may_help(door)));
        outcomes.into_iter().rev().any(|(door, next)| {
            self.cover.doors.truncate(opened);
            self.cover.doors.push(door);
            self.may_help(door) && self.go_on(next)
        })
    }

    fn may_help(&self, door: usize) -> bool {
        self.branches.may_lead_to(&self.counter.tables.places, door, &self.cover.missed)
    }
}
