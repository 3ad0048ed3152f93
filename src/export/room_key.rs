//! The key of a printed map: the rooms in walking order, and what each holds.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    analysis::{Analysis, RegionRole},
    grid::Touch,
    level::{Entity, EntityKind, RegionId},
    params::words::{capitalised, joined, listed, spaced},
    passes::Prefab,
};

pub struct KeyedRoom {
    pub id: RegionId,
    pub title: String,
    pub contents: String,
}

/// The rooms as a party comes to them: all of one zone before the next, side rooms before the way on,
/// and each branch to its end. Rooms that cannot be reached come last.
fn walking_order(analysis: &Analysis) -> Vec<RegionId> {
    let (rooms, zones) = (analysis.rooms(), &analysis.zones().of_region);
    // The zones are taken as the solver's way enters them, since that has the keys in time.
    let on_route = analysis.route().into_iter().flat_map(|route| route.moves());
    let mut entered = BTreeMap::new();
    for zone in on_route.filter_map(|step| zones[rooms.region_at(step.to)?]) {
        let next = entered.len();
        entered.entry(zone).or_insert(next);
    }
    let (mut order, mut seen) = (Vec::new(), rooms.per_region(false));
    let mut open = BTreeSet::from_iter(rooms.start.map(|start| (0, 0_i64, start)));
    let mut pushes = 0;
    while let Some((rank, _, id)) = open.pop_first() {
        if std::mem::replace(&mut seen[id], true) {
            continue;
        }
        order.extend(rooms.regions[id].is_room().then_some(id));
        let mut next = Vec::from_iter(rooms.linked(id).filter(|&it| !seen[it]));
        next.sort_by_key(|&it| {
            (!rooms.regions[it].mandatory, rooms.role(it) == RegionRole::DeadEnd)
        });
        for other in next {
            // A zone off that way, such as a secret room, follows the zone that it opens from.
            let own = zones[other].and_then(|zone| entered.get(&zone)).map(|&it| 2 * it);
            pushes -= 1;
            open.insert((
                own.unwrap_or(if zones[other] == zones[id] { rank } else { rank | 1 }),
                pushes,
                other,
            ));
        }
    }
    order.extend(rooms.room_ids().filter(|&id| !seen[id]));
    order
}

/// The name of a room's prefab, or else its tags. A tag with a colon only says where the room came from.
fn title(tags: &[String]) -> String {
    let prefab = tags.iter().find_map(|tag| tag.strip_prefix(Prefab::ROOM_TAG)).map(String::from);
    let title =
        prefab.unwrap_or_else(|| joined(tags.iter().filter(|tag| !tag.contains(':')), ", "));
    capitalised(&spaced(if title.is_empty() { "room" } else { &title }))
}

fn noun(entity: &Entity) -> String {
    match entity.name.as_str() {
        "one_way" => "one-way door".into(),
        "small_lock" => "locked door".into(),
        name => spaced(name),
    }
}

pub fn room_key(analysis: &Analysis) -> Vec<KeyedRoom> {
    let (map, rooms, order) = (&analysis.map, analysis.rooms(), walking_order(analysis));
    let mut numbers = rooms.per_region(None);
    (1..).zip(&order).for_each(|(number, &id)| numbers[id] = Some(number));
    // A room's number, or those of the rooms that a corridor leads to.
    let around = |id: RegionId| match numbers[id] {
        Some(number) => vec![number],
        None => rooms.next_rooms(id).into_iter().filter_map(|id| numbers[id]).collect(),
    };
    let rooms_of = |entity: &Entity| {
        let near =
            map.grid.neighbours(entity.cell, Touch::Edges).filter(|_| entity.is_in_doorway());
        BTreeSet::from_iter(
            near.chain([entity.cell]).filter_map(|cell| rooms.region_at(cell)).flat_map(around),
        )
    };
    let mut contents = vec![BTreeMap::<(u8, String), usize>::new(); order.len() + 1];
    for (_, entity) in map.distinct_entities().filter(|(_, it)| it.kind != EntityKind::Door) {
        let (mut text, near) = (noun(entity), rooms_of(entity));
        // A one-way door is listed in the room that it leads out of.
        let behind = entity
            .from
            .first()
            .and_then(|&cell| rooms.region_at(cell))
            .map(around)
            .unwrap_or_default();
        let Some(first) = behind.first().or(near.first()).copied() else { continue };
        let is_in_room = rooms.region_at(entity.cell).is_some_and(|id| numbers[id].is_some());
        if entity.is_in_doorway() && near.len() > 1 {
            text += &format!(" to {}", listed(near.iter().filter(|&&it| it != first)));
        } else if !is_in_room {
            text += " in the passage";
        }
        let openers = BTreeSet::from_iter(
            entity.opened_by.iter().filter_map(|&id| rooms_of(&map.entities()[id]).pop_first()),
        );
        if !openers.is_empty() {
            let what = if entity.kind == EntityKind::Lock { "key in" } else { "opened from" };
            text += &format!(" ({what} {})", listed(openers));
        }
        *contents[first].entry((entity.kind.rank(), text)).or_default() += 1;
    }
    let keyed = order.into_iter().zip(&contents[1..]).map(|(id, contents)| {
        let things = contents.iter().map(|((_, text), &count)| {
            if count > 1 { format!("{text}\u{a0}×{count}") } else { text.clone() }
        });
        KeyedRoom {
            id,
            title: title(&rooms.regions[id].tags),
            contents: capitalised(&if contents.is_empty() {
                "empty".into()
            } else {
                joined(things, ", ")
            }),
        }
    });
    keyed.collect()
}

#[test]
fn rooms_are_numbered_from_the_start_and_no_lock_comes_before_its_key() {
    for seed in 0..12 {
        let level =
            crate::Project { seed, ..crate::Project::sample("crypt").unwrap() }.generate().unwrap();
        let (rooms, key) = (level.analysis.rooms(), room_key(&level.analysis));
        let place = |cell| key.iter().position(|it| Some(it.id) == rooms.region_at(cell));
        assert_eq!(BTreeSet::from_iter(key.iter().map(|it| it.id)), rooms.room_ids().collect());
        assert!(key[0].contents.starts_with("Start"));
        let exit = place(level.map().exit().unwrap());
        for found in level.map().of_kind(EntityKind::Key) {
            assert!(place(found.cell) < exit, "seed {seed}");
            assert!(
                key[place(found.cell).unwrap()]
                    .contents
                    .to_lowercase()
                    .contains(&spaced(&found.name))
            );
        }
    }
}
