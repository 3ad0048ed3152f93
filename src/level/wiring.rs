//! Keeps the links between entities right while entities are joined and removed.

use std::collections::BTreeMap;

use super::{Entity, EntityId, EntityKind, Group, Map, PerEntity, Recorder, Role};

/// Drops the empty slots, and numbers the rest from `first`. A link to an entity that is gone, or
/// that never existed, is dropped.
pub fn compact(slots: PerEntity<Option<Entity>>, first: usize) -> PerEntity<Entity> {
    let mut next = (first..).map(EntityId::new);
    let ids: PerEntity<Option<EntityId>> =
        slots.iter().map(|slot| slot.as_ref().and_then(|_| next.next())).collect();
    let renumbered = |old: &[EntityId]| old.iter().filter_map(|&id| *ids.get(id)?).collect();
    // A door's id is that of its first cell, which may have been removed.
    let mut doors = BTreeMap::new();
    let renumber = |(old, slot): (EntityId, Option<Entity>)| {
        let (entity, id) = slot.zip(ids[old])?;
        let door = (entity.role.kind(), entity.door.unwrap_or(old));
        Some(Entity {
            links: renumbered(&entity.links),
            opened_by: renumbered(&entity.opened_by),
            leader: entity.leader.and_then(|id| *ids.get(id)?),
            door: entity.role.opens_as_one().then(|| *doors.entry(door).or_insert(id)),
            ..entity
        })
    };
    slots.into_iter_enumerated().filter_map(renumber).collect()
}

/// Makes `barrier` block its cell until a player has reached `opener`. Unlike [`EntityLink::make`], it
/// does not check whether that link exists, and changes nothing else.
pub fn open(entities: &mut PerEntity<Entity>, opener: EntityId, barrier: EntityId) {
    entities[barrier].opened_by.push(opener);
    entities[opener].links.push(barrier);
}

/// The map as it is played: each lock that still has no key is shut for good.
pub fn with_keyless_locks_shut(map: Map) -> Map {
    if !map.entities().iter().any(Entity::is_keyless_lock) {
        return map;
    }
    let mut entities = map.entities().clone();
    for (id, _) in map.distinct_entities().filter(|(_, it)| it.is_keyless_lock()) {
        for part in map.footprint(id).0 {
            if entities[part].is_keyless_lock() {
                entities[part].shut_for_good();
                entities[part].door = Some(id);
            }
        }
    }
    let mut shut = Recorder::new(map, None);
    shut.set_entities(entities);
    shut.finish().0
}

/// How one entity comes to work another.
#[derive(Clone, Copy, PartialEq)]
pub enum EntityLink {
    /// A key becomes the one key of a lock.
    KeyToLock,
    /// The source is one more thing that a player must reach, or slay, to pass the target.
    Opens,
    /// The source sets off the target, as a plate wakes an enemy that lies in wait.
    Triggers,
    /// The target joins the source's pool or channel.
    SharesGroup,
}

impl EntityLink {
    /// The link that a designer may draw from one entity to another, or why there can be none.
    pub fn between(source: &Entity, target: &Entity) -> Result<Self, String> {
        use EntityKind::{Enemy, Item, Key, Lock, Prop, SmallKey, Switch};
        let is_trigger = !source.is_barrier() && !source.is_keyless_lock();
        let advice = match (source.kind(), target.role.kind()) {
            (Switch | SmallKey, _) if target.role.opener() == Some(source.role) => {
                return Ok(Self::SharesGroup);
            }
            (Switch, _) => "a switch works only switch blocks",
            (SmallKey, _) => "a small key opens only small locks",
            (Key, Lock) => return Ok(Self::KeyToLock),
            (Key | Item | Prop, Enemy) if is_trigger => return Ok(Self::Triggers),
            (_, Prop) if !target.block.is_cell() => {
                "a gate covers one cell, and a wide one is several"
            }
            (Key | Item | Prop | Enemy, Lock | Prop) if is_trigger && target.links.is_empty() => {
                return Ok(Self::Opens);
            }
            (Key | Item | Prop, _) if is_trigger => "link it to a gate, a lock or an enemy",
            (Enemy, _) => "an enemy guards only gates and locks",
            _ => "begin at a lever, a key, a switch or an enemy",
        };
        Err(format!("{} cannot work {}: {advice}", source.describe(), target.describe()))
    }

    pub fn make(self, entities: &mut PerEntity<Entity>, source: EntityId, target: EntityId) {
        let Entity { role, ref group, colour, .. } = entities[source];
        let group = group.clone();
        match self {
            Self::SharesGroup => {
                (entities[target].group, entities[target].colour) = (group, colour);
            }
            Self::KeyToLock => {
                for old in std::mem::take(&mut entities[target].opened_by) {
                    entities[old].links.retain(|&id| id != target);
                }
                let lock = &mut entities[target];
                match group {
                    Group::Pair(pair) if lock.group != group => lock.join_pair(pair),
                    // A boss door holds a pair only in case some other key has to be made for it.
                    _ if (role, lock.role) == (Role::BossKey, Role::BossDoor) => lock.group = group,
                    _ => {}
                }
                open(entities, source, target);
            }
            Self::Opens if entities[target].opened_by.contains(&source) => {}
            Self::Opens => {
                let door = &mut entities[target];
                if door.is_keyless_lock() {
                    (door.name, door.group, door.colour) =
                        (Role::Gate.word().into(), Group::None, colour);
                }
                if door.kind() == EntityKind::Prop {
                    door.role = Role::Gate;
                }
                open(entities, source, target);
            }
            Self::Triggers if entities[source].links.contains(&target) => {}
            Self::Triggers => entities[source].links.push(target),
        }
    }
}
