//! Finds what opens each lock and door, in a map that was not made to our rules.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    summary::some_of,
    vocabulary::{DOOR, KEY, LOCK, NEED, Words, truth, words_of},
};
use crate::{
    level::{Entity, EntityId, EntityKind, PerEntity, Role, wiring::open},
    params::{Property, words::counted},
};

/// Links what belongs together, and returns what was unclear.
pub fn link(entities: &mut PerEntity<Entity>) -> Vec<String> {
    follow_references(entities);
    let with = |wanted: fn(&Entity) -> bool| {
        Vec::from_iter(entities.iter_enumerated().filter(|it| wanted(it.1)).map(|it| it.0))
    };
    let keys = with(|it| it.kind() == EntityKind::Key);
    let locks = with(Entity::is_keyless_lock);
    let mut keys_by_clue = BTreeMap::<String, Vec<EntityId>>::new();
    for &key in &keys {
        clues(&entities[key])
            .into_iter()
            .for_each(|it| keys_by_clue.entry(it).or_default().push(key));
    }
    let (mut assumed, mut shut) = (Vec::new(), Vec::new());
    for &lock in &locks {
        let clues = clues(&entities[lock]);
        let telling = clues.iter().filter_map(|it| keys_by_clue.get(it)).filter(|it| it.len() == 1);
        let named = Vec::from_iter(BTreeSet::from_iter(telling.map(|keys| keys[0])));
        match (&named[..], &keys[..]) {
            (&[key], _) => open(entities, key, lock),
            // A red lock and a blue key do not belong together, though they are the only ones.
            ([], &[key]) if clues.is_empty() || keys_by_clue.is_empty() => {
                open(entities, key, lock);
                assumed.push(lock);
            }
            _ => shut.push(lock),
        }
    }
    let named = |locks: &[EntityId]| some_of(locks.iter().map(|&it| entities[it].describe()));
    let mut warnings = Vec::new();
    if assumed.len() > 1 {
        warnings.push(format!(
            "the only key is taken to open {}; if it is used up, make them small keys and small locks \
             in `reading.objects`",
            named(&assumed)
        ));
    }
    if !shut.is_empty() && !keys.is_empty() {
        warnings.push(format!(
            "nothing says which key opens {}, of the map's {}, so nothing does; refer to it in a `key` \
             property, give both a word such as `red` in their names, or make them small keys and small \
             locks in `reading.objects`",
            named(&shut),
            counted(keys.len(), "key"),
        ));
    }
    warnings
}

/// A reference between a door and something that a player can touch, in either direction and under any
/// name, means that the one opens the other.
fn follow_references(entities: &mut PerEntity<Entity>) {
    use EntityKind::{Door, Item, Key, Lock, Prop, SecretDoor};
    let can_open = |it: &Entity| matches!(it.role.kind(), Key | Item | Prop) && !it.is_barrier();
    let can_be_opened = |it: &Entity| matches!(it.role.kind(), Door | Lock | SecretDoor);
    for id in (0..entities.len()).map(EntityId::new) {
        for other in std::mem::take(&mut entities[id].links) {
            let (own, theirs) = (&entities[id], &entities[other]);
            if can_open(own) && can_be_opened(theirs) {
                open(entities, id, other);
            } else if can_be_opened(own) && can_open(theirs) {
                open(entities, other, id);
            } else {
                entities[id].links.push(other);
            }
        }
    }
    for id in (0..entities.len()).map(EntityId::new) {
        let mut openers = std::mem::take(&mut entities[id].opened_by);
        for list in [&mut openers, &mut entities[id].links] {
            let mut seen = BTreeSet::new();
            list.retain(|&it| seen.insert(it));
        }
        let has_key = openers.iter().any(|&it| entities[it].kind() == Key);
        let entity = &mut entities[id];
        if !openers.is_empty() && matches!(entity.role, Role::Door | Role::SecretDoor) {
            entity.role = if has_key { Role::Lock } else { Role::Gate };
        }
        entity.opened_by = openers;
    }
}

/// The words of a key's or a lock's name and properties that may tell it from others, such as `red`.
fn clues(entity: &Entity) -> BTreeSet<String> {
    let is_telling = |(name, value): &(&String, &Property)| {
        let is_flag = truth(value).is_some() && !matches!(value, Property::Whole(_));
        let telling = [KEY, LOCK, NEED, Words("id color colour type kind item")];
        !is_flag && telling.iter().any(|it| it.occurs_in(name))
    };
    let values = entity.properties.iter().filter(is_telling).map(|it| it.1.to_string());
    let words = values.chain([entity.name.clone()]).flat_map(|text| words_of(&text));
    words
        .filter(|word| ![KEY, LOCK, DOOR, Words("item pickup")].iter().any(|it| it.has(word)))
        .collect()
}
