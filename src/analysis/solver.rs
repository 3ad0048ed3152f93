//! Walks the tiles from the start, with the level's moves and the keys found on the way.

use std::collections::{BTreeSet, VecDeque};

use super::{Move, MoveRules};
use crate::{
    grid::{Cell, Layer, UNREACHED},
    level::{EntityId, EntityKind, Map},
    params::words::{counted, spaced},
};

/// With one-way moves, how many sets of keys are tried for each key in the level. Past that the
/// solver stops, and what it has not reached counts as out of reach.
const SEARCHES_PER_KEY: usize = 32;

/// Why a level cannot be finished.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    NoStart,
    NoExit,
    /// The exit, keys, locks or items that a player cannot get to.
    OutOfReach(Vec<EntityId>),
}

impl Fault {
    pub fn describe(&self, map: &Map) -> String {
        let ids = match self {
            Self::NoStart => return "there is no start".into(),
            Self::NoExit => return "there is no exit".into(),
            Self::OutOfReach(ids) => ids,
        };
        // A missing key is the cause; what lies behind its lock only follows.
        let entities = ids.iter().map(|&id| &map.entities()[id]);
        let first =
            entities.min_by_key(|entity| (entity.kind != EntityKind::Key, entity.kind.rank()));
        let name = first.map(|entity| spaced(&entity.name)).unwrap_or_default();
        match ids.len() - 1 {
            0 => format!("the {name} cannot be reached"),
            more => format!("the {name} and {} cannot be reached", counted(more, "other thing")),
        }
    }
}

/// Where a player can get to.
pub struct Reach {
    pub cells: Layer<bool>,
    /// With one-way moves: the moves that pick up keys on a way to the exit, in order.
    pub(super) pickups: Vec<Move>,
}

impl Reach {
    /// From the start, as if the keys `withheld` were not there.
    pub fn of(map: &Map, withheld: &[EntityId]) -> Self {
        Self::over(MoveRules::new(map, withheld), map.start())
    }

    pub fn over(move_rules: MoveRules, start: Option<Cell>) -> Self {
        let (map, start) = (move_rules.map(), start.filter(|&start| move_rules.is_open(start)));
        let (mut reach, exit) =
            (Self { cells: Layer::zeroed(map.grid), pickups: Vec::new() }, map.exit());
        match start {
            Some(start) if map.is_side_view() => reach.explore_one_way(move_rules, start, exit),
            Some(start) if move_rules.key_count() == 0 => {
                reach.cells = move_rules.moves_from(start).map(|moves| moves != UNREACHED)
            }
            Some(start) => reach.explore_both_ways(move_rules, start),
            None => {}
        }
        reach
    }

    /// A player can always walk back, so each key opens its locks for good: one flood does it.
    fn explore_both_ways(&mut self, mut move_rules: MoveRules, start: Cell) {
        let reached = &mut self.cells;
        reached[start] = true;
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for opened in
                move_rules.key_at(cell).map(|key| move_rules.take(key)).unwrap_or_default()
            {
                let mut is_beside_reached = false;
                move_rules.moves(opened, |step| is_beside_reached |= reached[step.to]);
                if is_beside_reached && !reached[opened] {
                    reached[opened] = true;
                    queue.push_back(opened);
                }
            }
            move_rules.moves(cell, |Move { to, .. }| {
                if !reached[to] {
                    reached[to] = true;
                    queue.push_back(to);
                }
            });
        }
    }

    /// A fall may leave a key behind, so there is one flood for each set of keys. Going depth
    /// first finds the large sets early, and they make floods with their subsets needless, as
    /// long as the extra keys take no ground away.
    fn explore_one_way(&mut self, empty_handed: MoveRules, start: Cell, exit: Option<Cell>) {
        let mut floods: Vec<(BTreeSet<EntityId>, Layer<bool>)> = Vec::new();
        let mut waiting = vec![(BTreeSet::new(), Vec::<Move>::new())];
        let mut has_finished = false;
        let costly = empty_handed.keys_that_remove_ground();
        while let Some((held, pickups)) = waiting.pop() {
            let origin = pickups.last().map_or(start, |pickup| pickup.to);
            let does_as_well = |keys: &BTreeSet<EntityId>| {
                keys.is_superset(&held) && keys.difference(&held).all(|key| !costly.contains(key))
            };
            if floods.iter().any(|(keys, seen)| seen[origin] && does_as_well(keys)) {
                continue;
            }
            if floods.len() > SEARCHES_PER_KEY * empty_handed.key_count() {
                return;
            }
            let mut move_rules = empty_handed.clone();
            held.iter().for_each(|&key| drop(move_rules.take(key)));
            let (seen, finds) = flood_up_to_keys(&move_rules, origin);
            for (reached, &seen) in self.cells.values_mut().iter_mut().zip(seen.values()) {
                *reached |= seen;
            }
            if !has_finished && exit.is_some_and(|exit| seen[exit]) {
                (has_finished, self.pickups) = (true, pickups.clone());
            }
            for find in finds.into_iter().rev() {
                let keys = held.iter().copied().chain(move_rules.keys_on(find)).collect();
                waiting.push((keys, [pickups.as_slice(), &[find]].concat()));
            }
            floods.push((held, seen));
        }
    }

    /// A level is solvable when the exit and every key, lock and item can be reached.
    pub fn fault(&self, map: &Map) -> Option<Fault> {
        if map.start().is_none() {
            return Some(Fault::NoStart);
        }
        if map.exit().is_none() {
            return Some(Fault::NoExit);
        }
        let missed = self.missed(map);
        (!missed.is_empty()).then_some(Fault::OutOfReach(missed))
    }

    /// The entities that a player must be able to reach, and cannot.
    pub fn missed(&self, map: &Map) -> Vec<EntityId> {
        use EntityKind::{Exit, Item, Key, Lock};
        let entities = map.entities().iter_enumerated();
        let wanted = entities.filter(|(_, entity)| {
            matches!(entity.kind, Exit | Key | Lock | Item) || entity.is_barrier()
        });
        wanted.filter(|(_, entity)| !self.cells[entity.cell]).map(|(id, _)| id).collect()
    }

    /// The reached cells from which the exit cannot be reached, even with every key.
    pub(super) fn traps(&self, map: &Map) -> Option<Layer<bool>> {
        let exit = map.exit().filter(|&exit| map.is_side_view() && self.cells[exit])?;
        let leads_out = MoveRules::unlocked(map).leading_to(exit);
        let traps = Layer::from_fn(map.grid, |cell| self.cells[cell] && !leads_out[cell]);
        traps.values().contains(&true).then_some(traps)
    }
}

/// The cells that can be reached without finding a new key, and the moves that would find one.
fn flood_up_to_keys(move_rules: &MoveRules, origin: Cell) -> (Layer<bool>, Vec<Move>) {
    let (mut seen, mut finds) = (Layer::zeroed(move_rules.map().grid), Vec::new());
    seen[origin] = true;
    let mut queue = VecDeque::from([origin]);
    let has_keys_left = move_rules.held().len() < move_rules.key_count();
    while let Some(cell) = queue.pop_front() {
        move_rules.moves(cell, |step| {
            if has_keys_left && move_rules.keys_on(step).next().is_some() {
                finds.push(step);
            } else if !seen[step.to] {
                seen[step.to] = true;
                queue.push_back(step.to);
            }
        });
    }
    (seen, finds)
}
