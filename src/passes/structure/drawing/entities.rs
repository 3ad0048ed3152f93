//! Places, moves and removes a drawing's entities.

use std::collections::{BTreeMap, BTreeSet};

use super::{Marks, Placed};
use crate::{
    grid::{Cell, Search},
    level::{
        Entity, EntityId, Footprint, Map, PerEntity,
        wiring::{self, EntityLink},
    },
    passes::{Cx, Shortfall, openers::link_locks_to_keys},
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

    let (mut owners, mut new_doors) = (BTreeMap::new(), BTreeMap::new());
    let (mut taken, mut result) = (BTreeSet::new(), Ok(()));
    for placed in &marks.entities {
        if !taken.insert(placed.cell()) {
            continue;
        }
        let Some(entity) = placed.draw(cx.map.grid, cx.library, &mut cx.rng) else { continue };
        let moved = entity_to_move(&cx.map, &slots, placed, &entity).map(|(id, mut old)| {
            old.container = None;
            cx.library.customise(&mut old, placed.instance());
            (id, old)
        });
        let cells = moved.as_ref().map_or(entity.block, |(_, old)| old.block).cells(entity.cell);
        let is_lost = |cell: &Cell| {
            owners.contains_key(cell)
                || !cx.map.workspace().contains(*cell)
                || !cx.map.can_open(*cell)
        };
        if let Some(cell) = cells.clone().find(is_lost) {
            result = result.and(Err(Shortfall(format!(
                "{} is left out, since it cannot have {cell}",
                entity.describe()
            ))));
            continue;
        }
        let id = match moved {
            Some((id, mut old)) if cx.map.can_move(&old) => {
                old.move_to(cx.map.grid, entity.cell);
                old.is_pinned = true;
                slots[id] = Some(old);
                id
            }
            Some(_) => continue,
            None => {
                if entity.role.opens_as_one() {
                    new_doors.insert(entity.cell, placed);
                }
                slots.push_and_get_key(Some(entity))
            }
        };
        for cell in cells {
            cx.map.carve(cell);
            walls.remove(&cell);
            owners.insert(cell, id);
        }
    }
    make_way(&cx.map, &mut slots, &walls, &owners);
    remove_orphaned_barriers(&mut slots);
    let mut entities = wiring::compact(slots, 0);
    let is_new_door = |(_, entity): &(_, &Entity)| new_doors.contains_key(&entity.cell);
    let parts = Footprint(entities.iter_enumerated().filter(is_new_door).map(|it| it.0).collect());
    let are_alike = |a: &Entity, b: &Entity| new_doors[&a.cell].is_like(new_doors[&b.cell]);
    parts.split(&mut entities, (cx.map.grid, cx.map.touch()), are_alike);
    link_locks_to_keys(&mut cx.map, &mut entities);
    if entities != *cx.map.entities() {
        cx.map.set_entities(entities);
    }
    result.and(make_links(cx, &marks.links))
}

/// Makes each link that can be made. The first that cannot is a shortfall.
fn make_links(cx: &mut Cx, links: &[[Cell; 2]]) -> Result<(), Shortfall> {
    if links.is_empty() {
        return Ok(());
    }
    let (map, mut entities) = (&cx.map, cx.map.entities().clone());
    let results = links.iter().map(|&ends| {
        let [source, target] = ends.map(|cell| {
            map.entity_at(cell)
                .ok_or_else(|| format!("a link ends on {cell}, where nothing stands"))
        });
        let (source, target) = (source?, target?);
        let link = EntityLink::between(&entities[source], &entities[target])?;
        let parts =
            if link == EntityLink::Triggers { [target].into() } else { map.footprint(target).0 };
        parts.into_iter().for_each(|part| link.make(&mut entities, source, part));
        Ok::<_, String>(())
    });
    let result = results.fold(Ok(()), Result::and);
    cx.map.set_entities(entities);
    result.map_err(Shortfall::new)
}

/// The existing entity that `placed` moves, or `None` if it adds a new one.
fn entity_to_move(
    map: &Map,
    slots: &EntitySlots,
    placed: &Placed,
    new: &Entity,
) -> Option<(EntityId, Entity)> {
    let is_alike = |old: &Entity| match placed.is_unique() {
        true => (old.role, old.pair()) == (new.role, new.pair()),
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
    let mut taken: BTreeSet<Cell> = slots.iter().flatten().flat_map(Entity::covered).collect();
    let mut search = None;
    for (id, slot) in slots.iter_mut_enumerated() {
        let is_in_the_way = |entity: &mut Entity| {
            entity.covered().any(|cell| {
                walls.contains(&cell) || owners.get(&cell).is_some_and(|&owner| owner != id)
            })
        };
        let Some(entity) = slot.take_if(is_in_the_way).filter(|entity| !entity.is_barrier()) else {
            continue;
        };
        let is_spare = |cell| !walls.contains(&cell) && !taken.contains(&cell);
        let is_free =
            |cell| map.has_space_for(entity.block, cell) && entity.block.all(cell, is_spare);
        let search = search.get_or_insert_with(|| Search::new(map.grid));
        let way = search.run([(entity.cell, 0)], is_free, |_| 0, |_, _, _| Some(1));
        if let Some(cell) = way.and_then(|mut way| way.pop()) {
            taken.extend(entity.block.cells(cell));
            *slot = Some(Entity { cell, ..entity });
        }
    }
}

/// Removes each lock or gate of which everything that opens it is gone.
fn remove_orphaned_barriers(slots: &mut EntitySlots) {
    let is_gone: PerEntity<bool> = slots.iter().map(Option::is_none).collect();
    for slot in slots {
        slot.take_if(|entity| {
            !entity.opened_by.is_empty() && entity.opened_by.iter().all(|&key| is_gone[key])
        });
    }
}
