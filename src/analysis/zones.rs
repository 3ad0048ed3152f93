//! The parts into which locks and gates cut a level.

use std::collections::VecDeque;

use super::RoomGraph;
use crate::{
    grid::{Cell, Layer},
    level::{EntityId, Map},
    progress::checkpoint,
};

pub struct Zones {
    /// The zone of each region that is joined to the start. The start's is 0.
    pub of_region: Vec<Option<usize>>,
    /// For each zone, the lock or gate through which it is first entered.
    pub barriers: Vec<Option<EntityId>>,
}

impl Zones {
    pub fn of(map: &Map, rooms: &RoomGraph) -> Self {
        let mut zones = Self { of_region: vec![None; rooms.regions.len()], barriers: Vec::new() };
        let (mut is_barred, mut is_seen) =
            (Layer::filled(map.grid, false), Layer::filled(map.grid, false));
        for barrier in map.entities().iter().filter(|entity| entity.is_barrier()) {
            is_barred[barrier.cell] = true;
        }
        let mut doors: VecDeque<Cell> = map.start().into_iter().collect();
        while let Some(door) = doors.pop_front() {
            let (zone, mut open, mut is_new) = (zones.barriers.len(), vec![door], false);
            is_seen[door] = true;
            while let Some(cell) = open.pop() {
                checkpoint();
                if let Some(id) = rooms.region_at(cell).filter(|_| !is_barred[cell]) {
                    zones.of_region[id].get_or_insert(zone);
                    is_new = true;
                }
                for next in
                    map.grid.neighbours(cell, map.touch()).filter(|&next| map.is_walkable(next))
                {
                    if !std::mem::replace(&mut is_seen[next], true) {
                        if is_barred[next] { doors.push_back(next) } else { open.push(next) }
                    }
                }
            }
            if is_new {
                zones.barriers.push(map.entity_at(door).filter(|_| is_barred[door]));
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
    assert_eq!(zones.of_region[..4], [0, 0, 1, 2].map(Some));
    assert_eq!(
        zones.barriers,
        [None, map.entity_at(Cell::new(7, 1)), map.entity_at(Cell::new(11, 1))]
    );
}
