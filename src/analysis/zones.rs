//! The parts into which barriers, and jumps that need an ability, cut a level.

use std::collections::{BTreeMap, VecDeque};

use super::{Crossings, Feat, RoomGraph};
use crate::{
    grid::{Cell, NO_PIECE, PaddedGrid},
    level::{EntityKind, Map, PerRegion, RegionId},
    progress::checkpoint,
};

pub struct Zones {
    /// The zone of each region that is joined to the start. The start's is 0.
    pub of_region: PerRegion<Option<usize>>,
    /// For each zone but the start's, how it is first entered.
    pub entrances: Vec<Option<Entrance>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entrance {
    /// The cell of a barrier, or of a tile that needs an item.
    Barrier(Cell),
    Feat(Feat),
}

impl Zones {
    pub fn of(map: &Map, rooms: &RoomGraph) -> Self {
        const SEEN: u32 = NO_PIECE;
        const BARRED: u32 = SEEN - 1;
        let mut zones = Self { of_region: rooms.per_region(None), entrances: Vec::new() };
        let places = PaddedGrid::new(map.grid, map.touch());
        // Until it is seen, a cell holds its region.
        let mut cells = places.layer(SEEN, rooms.layout.region_of.scan(|id| id));
        for barrier in map.entities().iter().filter(|entity| entity.is_barrier()) {
            cells[places.of(barrier.cell)] = BARRED;
        }
        if map.tiles.all().iter().any(|tile| tile.needs.is_some()) {
            for cell in map.walkable_cells().filter(|&cell| map.tile(cell).needs.is_some()) {
                cells[places.of(cell)] = BARRED;
            }
        }
        let start = map.start().map(|start| places.of(start));
        let mut doors =
            VecDeque::from_iter(start.map(|it| (it, std::mem::replace(&mut cells[it], SEEN))));
        let portals = BTreeMap::from_iter(map.portals());
        let through_portal = |place| {
            let arrival = (!portals.is_empty()).then(|| portals.get(&places.cell(place)))??;
            Some(places.of(*arrival))
        };
        let is_wrong_side = |from, door| {
            let door =
                map.entity_on(places.cell(door)).filter(|it| it.kind() == EntityKind::OneWay);
            door.is_some_and(|door| !door.from.contains(&places.cell(from)))
        };
        while let Some(door) = doors.pop_front() {
            let (zone, mut open, mut is_new) = (zones.entrances.len(), vec![door], false);
            while let Some((place, region)) = open.pop() {
                checkpoint();
                if region != BARRED {
                    zones.of_region[RegionId::new(region as usize)].get_or_insert(zone);
                    is_new = true;
                }
                for near in places.around(place).chain(through_portal(place)) {
                    match cells[near] {
                        SEEN => continue,
                        BARRED if is_wrong_side(place, near) => continue,
                        BARRED => doors.push_back((near, BARRED)),
                        region => open.push((near, region)),
                    }
                    cells[near] = SEEN;
                }
            }
            if is_new {
                zones
                    .entrances
                    .push((door.1 == BARRED).then(|| Entrance::Barrier(places.cell(door.0))));
            }
        }
        zones
    }

    /// Gives the regions behind each feat a zone of their own, unless a barrier has done so.
    pub(super) fn split_by_feats(mut self, rooms: &RoomGraph, crossings: &Crossings) -> Self {
        let (by_barriers, mut ids) = (self.of_region.clone(), Vec::from_iter(rooms.ids()));
        ids.sort_by_key(|&id| (crossings.arrival(id).unwrap_or(usize::MAX), rooms.hops(id)));
        // Each zone of the barriers with a feat that leads into it, and the zone that those make.
        let mut parts: Vec<(usize, Option<&Feat>, usize)> = Vec::new();
        for id in ids {
            let Some(whole) = by_barriers[id] else { continue };
            if crossings.arrival(id).is_none() {
                // A region with no ground, such as a shaft, goes with the one before it.
                let alike = rooms.linked(id).filter(|&it| by_barriers[it] == Some(whole));
                let before = alike.min_by_key(|&it| rooms.hops(it));
                self.of_region[id] = self.of_region[before.unwrap_or(id)];
                continue;
            }
            let feat = crossings.feats_before(id).next();
            let known = parts.iter().find(|part| (part.0, part.1) == (whole, feat));
            let zone = known.map(|part| part.2).unwrap_or_else(|| {
                let zone = match feat {
                    Some(feat) if parts.iter().any(|part| part.0 == whole) => {
                        self.entrances.push(Some(Entrance::Feat(feat.clone())));
                        self.entrances.len() - 1
                    }
                    _ => whole,
                };
                parts.push((whole, feat, zone));
                zone
            });
            self.of_region[id] = Some(zone);
        }
        self
    }
}

#[test]
fn each_lock_begins_a_zone() {
    let map = crate::level::sketch::sketch("a..#...#...#... .@.....A.b.B.>. ...#...#...#...");
    let rooms = RoomGraph::of(&map);
    let zones = Zones::of(&map, &rooms);
    assert_eq!(zones.of_region.raw[..4], [0, 0, 1, 2].map(Some));
    assert_eq!(
        zones.entrances,
        [None, Some(7), Some(11)].map(|x| Some(Entrance::Barrier(Cell::new(x?, 1))))
    );
}

#[test]
fn a_zone_is_not_entered_through_the_wrong_side_of_a_shortcut() {
    let map = crate::level::sketch::sketch("@.⇐.> a###. .A...");
    assert_eq!(
        Zones::of(&map, &RoomGraph::of(&map)).entrances,
        [None, Some(Entrance::Barrier(Cell::new(1, 2)))]
    );
}
