//! Places, moves and removes a drawing's entities.

use std::collections::{BTreeMap, BTreeSet};

use super::{Marks, Placed};
use crate::{
    grid::{Cell, Search},
    level::{Entity, EntityId, EntityKind, Map, MapElement, PerEntity},
    params::words::spaced,
    passes::{Cx, Shortfall},
};

/// The entities, indexed by their ids before the drawing. A removed entity leaves `None`.
type EntitySlots = PerEntity<Option<Entity>>;

/// Applies a drawing's entities and cleared cells to the map. `walls` are the cells that are about
/// to turn solid.
pub fn place(cx: &mut Cx, marks: &Marks, mut walls: BTreeSet<Cell>) -> Result<(), Shortfall> {
    let mut slots: EntitySlots = cx.map.entities().iter().cloned().map(Some).collect();
    for id in marks.clears.iter().filter_map(|&cell| cx.map.entity_at(cell)) {
        slots[id] = None;
    }

    let mut owners = BTreeMap::new();
    for placed in &marks.entities {
        if owners.contains_key(&placed.cell()) {
            continue;
        }
        let entity = placed.entity(cx.library);
        let id = match entity_to_move(&cx.map, &slots, placed, &entity) {
            Some((id, old)) if cx.map.can_move(&old) => {
                slots[id] = Some(Entity { cell: entity.cell, ..old });
                id
            }
            Some(_) => continue,
            None => slots.push_and_get_key(Some(entity)),
        };
        cx.map.carve(placed.cell());
        walls.remove(&placed.cell());
        owners.insert(placed.cell(), id);
    }
    make_way(&cx.map, &mut slots, &walls, &owners);
    let mut entities = compact(slots);
    let keyless = link_locks_to_keys(cx, &mut entities);
    if entities != *cx.map.entities() {
        cx.map.set_entities(entities);
    }
    keyless.map_or(Ok(()), |name| {
        Err(Shortfall::new(format!("the {} has no key yet, so it is open", spaced(&name))))
    })
}

/// The existing entity that `placed` moves, or `None` if it adds a new one.
fn entity_to_move(
    map: &Map,
    slots: &EntitySlots,
    placed: &Placed,
    new: &Entity,
) -> Option<(EntityId, Entity)> {
    let is_alike = |old: &Entity| match placed.is_unique() {
        true => (old.kind, old.key_pair) == (new.kind, new.key_pair),
        false => old.name == new.name && placed.from == Some((old.cell.x, old.cell.y)),
    };
    let known = |id: EntityId| slots[id].as_ref().or(map.entities().get(id));
    slots.keys().find_map(|id| Some((id, known(id).filter(|old| is_alike(old))?.clone())))
}

/// Moves each entity that is in the drawing's way to the nearest free cell. A barrier would block
/// nothing there, so it is removed.
fn make_way(
    map: &Map,
    slots: &mut EntitySlots,
    walls: &BTreeSet<Cell>,
    owners: &BTreeMap<Cell, EntityId>,
) {
    let mut taken: BTreeSet<Cell> = slots.iter().flatten().map(|entity| entity.cell).collect();
    let mut search = None;
    for (id, slot) in slots.iter_mut_enumerated() {
        let is_in_the_way = |entity: &mut Entity| {
            walls.contains(&entity.cell)
                || owners.get(&entity.cell).is_some_and(|&owner| owner != id)
        };
        let Some(entity) = slot.take_if(is_in_the_way).filter(|entity| !entity.is_barrier()) else {
            continue;
        };
        let is_free = |cell| map.is_free(cell) && !walls.contains(&cell) && !taken.contains(&cell);
        let search = search.get_or_insert_with(|| Search::new(map.grid));
        let way = search.run([(entity.cell, 0)], is_free, |_| 0, |_, _, _| Some(1));
        if let Some(cell) = way.and_then(|mut way| way.pop()) {
            taken.insert(cell);
            *slot = Some(Entity { cell, ..entity });
        }
    }
}

/// Drops the empty slots and renumbers the links. A barrier is removed too if everything that opens
/// it is gone.
fn compact(mut slots: EntitySlots) -> PerEntity<Entity> {
    let is_gone: PerEntity<bool> = slots.iter().map(Option::is_none).collect();
    for slot in &mut slots {
        slot.take_if(|entity| {
            entity.is_barrier() && entity.opened_by.iter().all(|&key| is_gone[key])
        });
    }
    let mut next = (0..).map(EntityId::new);
    let ids: PerEntity<Option<EntityId>> =
        slots.iter().map(|slot| slot.as_ref().and_then(|_| next.next())).collect();
    let renumbered = |old: &[EntityId]| old.iter().filter_map(|&id| ids[id]).collect();
    let renumber = |entity: Entity| Entity {
        links: renumbered(&entity.links),
        opened_by: renumbered(&entity.opened_by),
        ..entity
    };
    slots.into_iter().flatten().map(renumber).collect()
}

/// Links each drawn lock to the key of its pair. Returns the name of a lock that has no key, if
/// any.
fn link_locks_to_keys(cx: &mut Cx, entities: &mut PerEntity<Entity>) -> Option<String> {
    let keys = entities.iter_enumerated().filter(|(_, entity)| entity.kind == EntityKind::Key);
    let keys: BTreeMap<u32, EntityId> =
        keys.filter_map(|(id, key)| Some((key.key_pair?, id))).collect();
    let mut keyless = None;
    for id in entities.keys() {
        let is_unlinked_lock = entities[id].kind != EntityKind::Key && !entities[id].is_barrier();
        let Some(pair) = entities[id].key_pair.filter(|_| is_unlinked_lock) else { continue };
        let Some(&key) = keys.get(&pair) else {
            // A lock is defined by its key, so until there is one it is only scenery.
            entities[id].kind = EntityKind::Prop;
            keyless = Some(entities[id].name.clone());
            continue;
        };
        let rooms = vec![entities[id].cell, entities[key].cell];
        let element = *entities[key].element.get_or_insert_with(|| {
            cx.map.add_element(MapElement { name: "lock_and_key".into(), rooms })
        });
        entities[key].links.push(id);
        let lock = &mut entities[id];
        (lock.kind, lock.opened_by, lock.element) = (EntityKind::Lock, vec![key], Some(element));
    }
    keyless
}
