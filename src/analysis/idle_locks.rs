//! Locks that keep a player from nothing.

use std::collections::BTreeSet;

use super::Analysis;
use crate::{
    grid::{Cell, LocalFlood},
    level::{Entity, EntityId, EntityKind},
};

/// Why a lock guards nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Idleness {
    WalkedRound,
    NoPrize,
}

impl Idleness {
    pub fn describe(self) -> &'static str {
        match self {
            Self::WalkedRound => "a player can walk round it",
            Self::NoPrize => "no exit, key or item lies only behind it",
        }
    }
}

impl Analysis {
    /// For each key of a solvable level that no exit, key or item depends on, its first lock. Any small
    /// key may be spent elsewhere, so a small lock is idle only if plain floor leads round it.
    pub fn idle_locks(&self) -> impl Iterator<Item = (&Entity, Idleness)> {
        let (mut keys, mut flood) = (BTreeSet::new(), None);
        let locks = self.map.entities().iter_enumerated().filter(|_| self.fault.is_none());
        locks.filter_map(move |(id, lock)| {
            let lacks_prize = match lock.kind() {
                EntityKind::Lock if keys.insert(&lock.opened_by) => {
                    let mut facts = Vec::from_iter(self.reach.model.rules.facts_barring(lock.cell));
                    facts.sort_unstable();
                    if !self.reach.prizes_behind(&facts).is_empty() {
                        return None;
                    }
                    Some(Idleness::NoPrize)
                }
                EntityKind::SmallLock if lock.door == Some(id) => None,
                _ => return None,
            };
            let flood =
                flood.get_or_insert_with(|| LocalFlood::new(self.map.grid, self.map.touch()));
            let idleness = self.is_walked_round(id, flood).then_some(Idleness::WalkedRound);
            Some((lock, idleness.or(lacks_prize)?))
        })
    }

    /// Whether a door has floor beside it, and all of that is joined by ways that nothing bars.
    fn is_walked_round(&self, door: EntityId, flood: &mut LocalFlood) -> bool {
        let map = &self.map;
        let is_open = |cell: Cell| {
            let is_in_the_way =
                |it: &Entity| it.is_barrier() || it.is_solid() || it.kind() == EntityKind::Exit;
            map.tile(cell).is_open() && !map.entity_on(cell).is_some_and(is_in_the_way)
        };
        let parts =
            BTreeSet::from_iter(map.footprint(door).0.iter().map(|&it| map.entities()[it].cell));
        let beside = parts.iter().flat_map(|&cell| map.grid.neighbours(cell, map.touch()));
        let sides =
            BTreeSet::from_iter(beside.filter(|it| map.is_walkable(*it) && !parts.contains(it)));
        !map.is_side_view()
            && sides.iter().all(|&cell| is_open(cell))
            && flood.joins(&Vec::from_iter(sides), is_open)
    }
}
