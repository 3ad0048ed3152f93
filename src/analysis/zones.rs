//! The parts into which barriers cut a level.

use std::collections::VecDeque;

use super::RoomGraph;
use crate::{
    grid::{Cell, NO_PIECE, PaddedGrid},
    level::{EntityKind, Map, PerRegion, RegionId},
    progress::checkpoint,
};

pub struct Zones {
    /// The zone of each region that is joined to the start. The start's is 0.
    pub of_region: PerRegion<Option<usize>>,
    /// For each zone, the cell through which it is first entered. That holds a barrier, or a tile
    /// that needs an item.
    pub entrances: Vec<Option<Cell>>,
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
                for near in places.around(place) {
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
                zones.entrances.push((door.1 == BARRED).then(|| places.cell(door.0)));
            }
        }
        zones
    }
}

#[test]
fn each_lock_begins_a_zone() {
    let map = crate::level::sketch::sketch("a..#...#...#... .@.....A.b.B.>. ...#...#...#...");
    let rooms = RoomGraph::of(&map);
    let zones = Zones::of(&map, &rooms);
    assert_eq!(zones.of_region.raw[..4], [0, 0, 1, 2].map(Some));
    assert_eq!(zones.entrances, [None, Some(Cell::new(7, 1)), Some(Cell::new(11, 1))]);
}

#[test]
fn a_zone_is_not_entered_through_the_wrong_side_of_a_shortcut() {
    let map = crate::level::sketch::sketch("@.⇐.> a###. .A...");
    assert_eq!(Zones::of(&map, &RoomGraph::of(&map)).entrances, [None, Some(Cell::new(1, 2))]);
}
