//! Tries a plan on a copy of the level, to see that it spoils nothing.

use super::{
    commit::commit,
    definition::Definition,
    furnish::Plan,
    matcher::{Match, Matcher},
    room_facts::RoomFacts,
};
use crate::{
    analysis::{ReachSet, Reachability},
    level::{Entity, EntityId, EntityKind, Map, Recorder},
};

/// Fails, with the reason, if a plan would put an entity out of reach or add a pointless lock.
pub fn verify(
    facts: &RoomFacts,
    definition: &Definition,
    matcher: &Matcher,
    rooms: &Match,
    plan: &Plan,
) -> Result<(), &'static str> {
    let bars_a_way = plan.entities.iter().any(|(entity, _)| entity.is_barrier());
    if !bars_a_way && plan.stamped.is_empty() {
        return Ok(());
    }
    let mut trial = Recorder::scratch(&facts.map);
    commit(&mut trial, definition, &facts.rooms, matcher, rooms, plan);
    let reachability = Reachability::of(&trial);
    let (reach, first_new) = (reachability.reach(None, None), facts.map.entities().next_key());
    let is_lost = |(id, entity): (EntityId, &Entity)| {
        !reach.has(entity.cell) && (id >= first_new || facts.reach.has(entity.cell))
    };
    if trial.entities().iter_enumerated().any(is_lost) {
        return Err("it would put something out of reach");
    }
    let is_new_key = |&(id, key): &(EntityId, &Entity)| {
        id >= first_new && key.kind == EntityKind::Key && !key.links.is_empty()
    };
    let mut new_keys = trial.entities().iter_enumerated().filter(is_new_key);
    if !new_keys
        .all(|(key, _)| guards_a_prize(&trial, &reach, &reachability.reach(Some(key), None)))
    {
        return Err("the lock would guard nothing");
    }
    Ok(())
}

/// Whether the exit, a key or an item can be reached with a key but not without it.
fn guards_a_prize(map: &Map, with_key: &ReachSet, without: &ReachSet) -> bool {
    use EntityKind::{Exit, Item, Key};
    let mut prizes =
        map.entities().iter().filter(|entity| matches!(entity.kind, Exit | Key | Item));
    prizes.any(|prize| with_key.has(prize.cell) && !without.has(prize.cell))
}
