//! Which links of the room graph have a one-way door, and which way it faces.

use std::collections::BTreeSet;

use super::{Misfacing, RoomGraph};
use crate::{
    grid::Cell,
    level::{Entity, EntityKind, Map, RegionId},
    progress::checkpoint,
};

/// Each link with a one-way door, as the region before the door and the one after it. A door in a
/// connector gives both of its links, and a door elsewhere those that its own cell forms. A portal with
/// no way back counts as such a door.
pub fn one_way_links(map: &Map, rooms: &RoomGraph) -> BTreeSet<[RegionId; 2]> {
    let mut links = BTreeSet::new();
    let misfacing = BTreeSet::from_iter(Misfacing::all(map).map(|(door, _)| door.door));
    for door in map.of_kind(EntityKind::OneWay).filter(|it| !misfacing.contains(&it.door)) {
        let Some(own) = rooms.region_at(door.cell) else { continue };
        if rooms.is_connector(own) {
            if let Some(before) = region_before(map, rooms, door, own) {
                links.extend(
                    rooms.linked(own).map(|id| if id == before { [id, own] } else { [own, id] }),
                );
            }
            continue;
        }
        for cell in map.grid.neighbours(door.cell, map.touch()) {
            if let Some(other) = rooms.region_at(cell).filter(|&other| other != own) {
                links.insert(if door.from.contains(&cell) { [other, own] } else { [own, other] });
            }
        }
    }
    let ways =
        map.portals().filter_map(|(from, to)| Some([rooms.region_at(from)?, rooms.region_at(to)?]));
    let ways = BTreeSet::from_iter(ways);
    links.extend(ways.iter().filter(|&&[from, to]| !ways.contains(&[to, from])));
    links
}

/// The first other region that a walk back from a door comes to.
fn region_before(map: &Map, rooms: &RoomGraph, door: &Entity, own: RegionId) -> Option<RegionId> {
    let is_door = |cell: Cell| map.entity_on(cell).is_some_and(|other| other.door == door.door);
    let (mut open, mut seen) = (door.from.clone(), BTreeSet::new());
    while let Some(cell) = open.pop() {
        checkpoint();
        match rooms.region_at(cell).filter(|_| !is_door(cell) && seen.insert(cell)) {
            Some(id) if id != own => return Some(id),
            Some(_) => open.extend(map.grid.neighbours(cell, map.touch())),
            None => {}
        }
    }
    None
}

#[test]
fn a_door_directs_the_links_of_its_corridor() {
    for (door, expected) in [('→', [[0, 2], [2, 1]]), ('⇐', [[1, 2], [2, 0]])] {
        let map = crate::level::sketch::sketch(&format!("...###... .@..{door}..>. ...###..."));
        let links = one_way_links(&map, &RoomGraph::of(&map));
        assert!(links.into_iter().eq(expected.map(|link| link.map(RegionId::new))), "{door}");
    }
}
