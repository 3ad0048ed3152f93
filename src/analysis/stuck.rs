//! Says in a sentence how a player gets stuck.

use std::collections::BTreeSet;

use super::RoomGraph;
use crate::{
    grid::Cell,
    level::{Entity, EntityKind, Map, RegionId},
    params::words::{counted, listed, spaced},
    progression::{Action, FactKind, Witness},
};

/// The most locks that the sentence names. The map shows the whole way.
const MOST_NAMED: usize = 6;

/// The sentence without its subject, such as "spends both small keys on the doors to room 3 and
/// room 5, and has none for the door to room 7 at (14, 9)".
pub fn describe(witness: &Witness, rooms: &RoomGraph) -> String {
    let story = Story { witness, rooms, map: witness.reach.model.rules.map() };
    format!("{}, and {}", story.wrong_move(), story.consequence())
}

/// The barrier on a cell, or else its tile, with its place.
pub fn name_of_obstacle(map: &Map, cell: Cell) -> String {
    let tile = map.tile(cell);
    match map.entity_on(cell).filter(|it| it.is_barrier() || it.is_solid()) {
        Some(barrier) => barrier.describe(),
        None if tile.kills_anyone() => format!("the deadly {} at {cell}", spaced(&tile.name)),
        None if tile.is_open() => format!("a gap at {cell} that is too narrow for the body"),
        None => format!("the {} at {cell}", spaced(&tile.name)),
    }
}

struct Story<'a> {
    witness: &'a Witness,
    rooms: &'a RoomGraph,
    map: &'a Map,
}

impl<'a> Story<'a> {
    /// The small lock that the last action opens.
    fn last_small_lock(&self) -> Option<&'a Entity> {
        self.small_lock(*self.witness.actions.last()?)
    }

    fn small_lock(&self, action: Action) -> Option<&'a Entity> {
        let Action::Use { target, .. } = action else { return None };
        self.map.entity_on(target).filter(|door| door.kind() == EntityKind::SmallLock)
    }

    /// The room that a door leads into, if it is in or beside one that the start is not in.
    fn room_behind(&self, door: Cell) -> Option<RegionId> {
        let rooms = self.rooms;
        let near = self.map.grid.neighbours(door, self.map.touch()).chain([door]);
        let regions = near.filter_map(|cell| rooms.region_at(cell));
        let farthest = regions.max_by_key(|&id| rooms.hops(id))?;
        let onward = rooms.linked(farthest).filter(|_| rooms.is_connector(farthest));
        let room = onward.max_by_key(|&id| rooms.hops(id)).unwrap_or(farthest);
        (rooms.regions[room].is_room() && Some(room) != rooms.start).then_some(room)
    }

    /// The action that leaves the player stuck.
    fn wrong_move(&self) -> String {
        let rules = &self.witness.reach.model.rules;
        if let Some(lock) = self.last_small_lock() {
            return self.spending(lock.group_name());
        }
        let step = match self.witness.actions.last() {
            None => return format!("starts at {}", self.witness.end.at),
            Some(&Action::Use { target, .. }) => {
                return format!("opens {}", name_of_obstacle(self.map, target));
            }
            Some(&Action::Move(step)) => step,
        };
        let entities = || rules.cells(step).filter_map(|cell| self.map.entity_on(cell));
        let is_taken = |entity: &&Entity| rules.facts_from(entity.cell).next().is_some();
        // A player can still turn back from inside a one-way door, so the wrong move is to step out of it.
        let left = rules.covered(step.from).cells();
        let mut passed = left.filter_map(|cell| self.map.entity_on(cell)).chain(entities());
        match (passed.find(|it| it.kind() == EntityKind::OneWay), entities().find(is_taken)) {
            (Some(door), _) => format!("goes through {}", door.describe()),
            _ if step.is_jump() => {
                let verb = if step.to.y > step.from.y { "drops" } else { "jumps" };
                format!("{verb} from {} to {}", step.from, step.to)
            }
            (None, Some(thing)) => format!("reaches {}", thing.describe()),
            (None, None) => format!("goes on to {}", step.to),
        }
    }

    fn spending(&self, pool: &str) -> String {
        let locks = self.witness.actions.iter().filter_map(|&action| self.small_lock(action));
        let locks = Vec::from_iter(locks.filter(|lock| lock.group_name() == pool));
        let rules = &self.witness.reach.model.rules;
        let has_none_left = rules.spare_keys(&self.witness.end.inventory).any(|it| it == (pool, 0));
        let keys = match locks.len() {
            1 => "a small key".into(),
            2 if has_none_left => "both small keys".into(),
            count if has_none_left => format!("all {count} small keys"),
            count => counted(count, "small key"),
        };
        let plural = if locks.len() > 1 { "s" } else { "" };
        let room_name = |lock: &&Entity| Some(self.rooms.name(self.room_behind(lock.cell)?));
        match locks.iter().map(room_name).collect::<Option<Vec<_>>>() {
            _ if locks.len() > MOST_NAMED => format!("spends {keys} on other doors"),
            Some(mut rooms) => {
                let mut seen = BTreeSet::new();
                rooms.retain(|room| seen.insert(room.clone()));
                format!("spends {keys} on the door{plural} to {}", listed(rooms))
            }
            None => {
                let cells = locks.iter().map(|lock| lock.cell);
                format!("spends {keys} on the lock{plural} at {}", listed(cells))
            }
        }
    }

    /// What then keeps the player from the exit.
    fn consequence(&self) -> String {
        let Witness { obstacle, end, reach, .. } = self.witness;
        let (rules, no_way) = (&reach.model.rules, || "has no way on to the exit".into());
        let Some(cell) = *obstacle else {
            let miss = self.map.exit().and_then(|exit| reach.nearest_miss(exit));
            return miss.map_or_else(no_way, |miss| format!("has no way on: {miss}"));
        };
        let is_within_reach = |fact| {
            let mut entities = self.map.entities().iter();
            let gives_it = |entity: &Entity| rules.facts_from(entity.cell).any(|it| it == fact);
            end.inventory.has(fact)
                || entities.any(|entity| reach.has(entity.cell) && gives_it(entity))
        };
        let lacking = rules.facts_barring(cell).min_by_key(|&fact| is_within_reach(fact));
        let (Some(fact), barrier) = (lacking, name_of_obstacle(self.map, cell)) else {
            return no_way();
        };
        match rules.kind(fact) {
            FactKind::Opener | FactKind::Item | FactKind::SmallKeyTaken => {
                let source = rules.source(fact).map(|id| self.map.entities()[id].name.as_str());
                let name = source.or(self.map.tile(cell).needs()).unwrap_or_default();
                format!("cannot fetch the {} for {barrier}", spaced(name))
            }
            FactKind::SmallLockOpened => {
                let pool = |lock: &'a Entity| lock.group_name();
                let has_spent =
                    self.last_small_lock().map(pool) == self.map.entity_on(cell).map(pool);
                let door = match self.room_behind(cell) {
                    Some(room) => format!("the door to {} at {cell}", self.rooms.name(room)),
                    None => barrier,
                };
                format!("has {} for {door}", if has_spent { "none" } else { "no small key" })
            }
            FactKind::ChannelOn => format!("cannot get to a switch that opens {barrier}"),
            FactKind::SecretFound => format!("has no way on but {barrier}"),
            FactKind::ShortcutOpened => format!("cannot open {barrier} from this side"),
        }
    }
}
