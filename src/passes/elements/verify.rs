//! Tries a plan on a copy of the level, to see that it spoils nothing.

use super::{
    commit::commit,
    definition::Definition,
    furnish::Plan,
    matcher::{Match, Matcher},
    site::Site,
};
use crate::{
    analysis::{Reached, Ways},
    level::{Entity, EntityKind, Map, Recorder},
};

/// Says why a plan cannot be kept: it would put something out of reach, or add a pointless lock.
pub fn verify(
    site: &Site,
    definition: &Definition,
    matcher: &Matcher,
    rooms: &Match,
    plan: &Plan,
) -> Result<(), &'static str> {
    let bars_a_way = plan.entities.iter().any(|(entity, _)| entity.is_barrier());
    if !bars_a_way && plan.stamped.is_empty() {
        return Ok(());
    }
    let mut trial = Recorder::scratch(&site.map);
    commit(&mut trial, definition, &site.rooms, matcher, rooms, plan);
    let ways = Ways::of(&trial);
    let (reach, known) = (ways.reach(None, None), site.map.entities().len());
    let is_lost = |(id, entity): (usize, &Entity)| {
        !reach.has(entity.cell) && (id >= known || site.reach.has(entity.cell))
    };
    if trial.entities().iter().enumerate().any(is_lost) {
        return Err("it would put something out of reach");
    }
    let new_keys =
        (known..trial.entities().len()).filter(|&id| trial.entities()[id].kind == EntityKind::Key);
    let mut locking_keys = new_keys.filter(|&key| !trial.entities()[key].links.is_empty());
    if !locking_keys.all(|key| guards_a_prize(&trial, &reach, &ways.reach(Some(key), None))) {
        return Err("the lock would guard nothing");
    }
    Ok(())
}

fn guards_a_prize(map: &Map, with_key: &Reached, without: &Reached) -> bool {
    use EntityKind::{Exit, Item, Key};
    let mut prizes =
        map.entities().iter().filter(|entity| matches!(entity.kind, Exit | Key | Item));
    prizes.any(|prize| with_key.has(prize.cell) && !without.has(prize.cell))
}
