//! What Map Elements need to know about a level's rooms.

use crate::{
    analysis::{Reach, RegionId, RoomGraph},
    grid::Cell,
    level::Map,
    random::Stream,
};

pub struct Site {
    pub rooms: RoomGraph,
    pub reach: Reach,
}

impl Site {
    pub fn of(map: &Map) -> Self {
        Self { rooms: RoomGraph::of(map), reach: Reach::of(map, &[]) }
    }

    /// For each region, whether an entity stands in it.
    pub fn used(&self, map: &Map) -> Vec<bool> {
        let mut used = vec![false; self.rooms.regions.len()];
        for id in map.entities().iter().filter_map(|entity| self.rooms.region_at(entity.cell)) {
            used[id] = true;
        }
        used
    }

    /// A room's free cells that a player can reach, clear of its doorways. Those in the open come
    /// first, in random order.
    pub fn spots(&self, map: &Map, room: RegionId, rng: &mut Stream) -> Vec<Cell> {
        let is_own = |cell| self.rooms.region_at(cell).is_none_or(|id| id == room);
        let mut spots: Vec<Cell> = (self.rooms.cells(room))
            .filter(|&cell| self.reach.cells[cell] && map.is_free(cell))
            .filter(|&cell| map.grid.neighbours(cell, map.touch()).all(is_own))
            .collect();
        rng.shuffle(&mut spots);
        spots.sort_by_key(|&cell| !map.grid.around(cell, map.touch()).all(|c| map.is_walkable(c)));
        spots
    }
}
