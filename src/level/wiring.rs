//! Keeps the links between entities right while entities are joined and removed.

use std::collections::BTreeMap;

use super::{Entity, EntityId, EntityKind, PerEntity, Settings, pairs};

/// Drops the empty slots, and numbers the rest from `first`. A link to an entity that is gone, or
/// that never existed, is dropped.
pub fn compact(slots: PerEntity<Option<Entity>>, first: usize) -> PerEntity<Entity> {
    let mut next = (first..).map(EntityId::new);
    let ids: PerEntity<Option<EntityId>> =
        slots.iter().map(|slot| slot.as_ref().and_then(|_| next.next())).collect();
    let renumbered = |old: &[EntityId]| old.iter().filter_map(|&id| *ids.get(id)?).collect();
    // A door goes by its first cell, which may be among those that are gone.
    let mut doors = BTreeMap::new();
    let renumber = |(old, slot): (EntityId, Option<Entity>)| {
        let (entity, id) = slot.zip(ids[old])?;
        let door = (entity.kind, entity.door.unwrap_or(old));
        Some(Entity {
            links: renumbered(&entity.links),
            opened_by: renumbered(&entity.opened_by),
            door: entity.kind.has_door().then(|| *doors.entry(door).or_insert(id)),
            ..entity
        })
    };
    slots.into_iter_enumerated().filter_map(renumber).collect()
}

/// How one entity comes to work another.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// A key becomes the one key of a lock.
    KeyToLock,
    /// The source is one more thing that a player must reach to pass the target.
    Opens,
    /// The source wakes an enemy that lies in wait.
    Wakes,
    /// The target joins the source's pool or channel.
    SharesGroup,
}

impl Link {
    /// The link from one entity to another, or why there can be none.
    pub fn between(source: &Entity, target: &Entity) -> Result<Self, String> {
        use EntityKind::{Enemy, Item, Key, Lock, Prop, SmallKey, SmallLock, Switch, SwitchBlock};
        let is_lock = target.kind == Lock || target.is_keyless_lock();
        let is_trigger = !source.is_barrier() && !source.is_keyless_lock();
        let advice = match (source.kind, target.kind) {
            (Switch, SwitchBlock) | (SmallKey, SmallLock) => return Ok(Self::SharesGroup),
            (Switch, _) => "a switch works only switch blocks",
            (SmallKey, _) => "a small key opens only small locks",
            (Key, _) if is_lock => return Ok(Self::KeyToLock),
            (Key | Item | Prop, Enemy) if is_trigger => return Ok(Self::Wakes),
            (Key | Item | Prop, Lock | Prop) if is_trigger && target.links.is_empty() => {
                return Ok(Self::Opens);
            }
            (Key | Item | Prop, _) if is_trigger => "link it to a gate, a lock or an enemy",
            _ => "begin at a lever, a key or a switch",
        };
        Err(format!("{} cannot work {}: {advice}", source.describe(), target.describe()))
    }

    pub fn make(self, entities: &mut PerEntity<Entity>, source: EntityId, target: EntityId) {
        let opener = entities[source].clone();
        if self == Self::KeyToLock {
            for old in std::mem::take(&mut entities[target].opened_by) {
                entities[old].links.retain(|&id| id != target);
            }
        }
        let worked = &mut entities[target];
        match self {
            Self::SharesGroup => {
                let Settings { stays_open, open_when, .. } = worked.settings();
                worked.configure(Settings { stays_open, open_when, ..opener.settings() });
                return worked.colour = opener.colour;
            }
            Self::KeyToLock => {
                (worked.kind, worked.opened_by) = (EntityKind::Lock, vec![source]);
                if let Some(pair) = opener.key_pair.filter(|&pair| worked.key_pair != Some(pair)) {
                    pairs::style_as_pair(worked, pair, "door");
                }
            }
            Self::Opens if worked.opened_by.contains(&source) => {}
            Self::Opens => {
                if worked.is_keyless_lock() {
                    (worked.name, worked.colour, worked.key_pair) =
                        ("gate".into(), opener.colour, None);
                }
                worked.opened_by.push(source);
            }
            Self::Wakes => {}
        }
        if !entities[source].links.contains(&target) {
            entities[source].links.push(target);
        }
    }
}
