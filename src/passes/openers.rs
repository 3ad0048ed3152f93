//! Links keys and levers to their doors, where no Map Element has placed them together.

use std::collections::BTreeMap;

use crate::{
    grid::Cell,
    level::{Entity, EntityId, MapElement, PerEntity, Recorder, Role, wiring::EntityLink},
};

/// Links an opener to one entity of a door, and puts both into one Map Element. If the opener has
/// no element yet, a new one is made with the room of the cell `behind` the door.
pub fn link_as_element(
    map: &mut Recorder,
    entities: &mut PerEntity<Entity>,
    [opener, door]: [EntityId; 2],
    behind: Cell,
) {
    let (link, name) = match entities[opener].role {
        Role::Key => (EntityLink::KeyToLock, "lock_and_key"),
        Role::BossKey => (EntityLink::KeyToLock, "boss_key"),
        Role::Enemy => (EntityLink::Opens, "arena"),
        _ => (EntityLink::Opens, "lever_puzzle"),
    };
    let rooms = vec![behind, entities[opener].cell];
    let new = || map.add_element(MapElement { name: name.into(), rooms });
    entities[door].element = Some(*entities[opener].element.get_or_insert_with(new));
    link.make(entities, opener, door);
}

/// Links each lock that has no key yet to the key of its pair, and each boss door to the boss key.
pub fn link_locks_to_keys(map: &mut Recorder, entities: &mut PerEntity<Entity>) {
    let keys = entities.iter_enumerated().filter(|(_, key)| key.role == Role::Key);
    let keys = BTreeMap::from_iter(keys.filter_map(|(id, key)| Some((key.pair()?, id))));
    let boss_key = entities.position(|key| key.role == Role::BossKey);
    for id in entities.keys() {
        let lock = &entities[id];
        let key = match lock.pair() {
            _ if !lock.is_keyless_lock() => None,
            Some(pair) => keys.get(&pair).copied(),
            None if lock.role == Role::BossDoor => boss_key,
            None => None,
        };
        if let Some(key) = key {
            let cell = lock.cell;
            link_as_element(map, entities, [key, id], cell);
        }
    }
}
