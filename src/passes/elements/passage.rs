//! Finds where a door could give a room a way back to one that is nearer the start.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::room_facts::RoomFacts;
use crate::{
    grid::{Cell, Touch, UNREACHED},
    level::{Map, RegionId, TileId},
    progress::checkpoint,
};

/// The most cells that are dug for one passage.
const LONGEST_TUNNEL: usize = 14;
/// The most cells that the door of an existing passage may cover.
const WIDEST_DOOR: usize = 3;

/// A way from one room straight to another.
pub struct Passage {
    /// The cells to dig. The list is empty if the way exists already.
    pub tunnel: Vec<Cell>,
    /// The cells just outside the room, where its door goes.
    pub door: Vec<Cell>,
    /// How many steps from room to room the way takes without this passage.
    pub way_round: u32,
}

/// A passage to each room that is nearer the start, and can also be reached another way. Where the
/// rooms are joined already that link is used, and nothing is dug.
pub fn passages(facts: &RoomFacts, room: RegionId) -> BTreeMap<RegionId, Passage> {
    let rooms = &facts.rooms;
    let mut passages = tunnels(facts, room);
    for link in rooms.linked(room) {
        let beyond = rooms.linked(link).find(|&id| id != room && rooms.is_connector(link));
        let other = beyond.unwrap_or(link);
        let near =
            rooms.cells(room).flat_map(|cell| facts.map.grid.neighbours(cell, facts.map.touch()));
        let mut door = Vec::from_iter(near.filter(|&cell| rooms.region_at(cell) == Some(link)));
        door.sort_unstable();
        door.dedup();
        let is_free =
            door.len() <= WIDEST_DOOR && door.iter().all(|&cell| facts.map.is_empty(cell));
        if is_free && rooms.regions[other].is_room() && rooms.hops(other) < rooms.hops(room) {
            let way_round = rooms.room_steps_avoiding([room, link])[other];
            if way_round != UNREACHED {
                passages.insert(other, Passage { tunnel: Vec::new(), door, way_round });
            }
        }
    }
    passages
}

/// The shortest tunnel to each room nearer the start, through rock that borders no other floor.
fn tunnels(facts: &RoomFacts, room: RegionId) -> BTreeMap<RegionId, Passage> {
    let (map, rooms, mut passages) = (&facts.map, &facts.rooms, BTreeMap::new());
    let is_mouth = |cell: Cell, id: RegionId| {
        rooms.region_at(cell) == Some(id)
            && map.is_empty(cell)
            && facts.reach().has(cell)
            && !facts.is_doorway(id, cell)
    };
    let can_climb = !map.is_side_view() || map.tiles.ladder().is_some();
    let is_at_wall = |cell| map.grid.neighbours(cell, Touch::Edges).any(|it| !map.is_walkable(it));
    let mouths = rooms.cells(room).filter(|&cell| is_at_wall(cell) && is_mouth(cell, room));
    let mut queue = VecDeque::from_iter(mouths.map(|cell| (cell, 0)));
    let mut came_from = FxHashMap::default();
    while let Some((from, length)) = queue.pop_front() {
        checkpoint();
        for cell in map.grid.neighbours(from, Touch::Edges) {
            let is_rock = !map.is_walkable(cell) && map.can_change(cell) && !map.grid.is_edge(cell);
            if !is_rock || came_from.contains_key(&cell) || (cell.y < from.y && !can_climb) {
                continue;
            }
            came_from.insert(cell, from);
            let beside =
                map.grid.neighbours(cell, Touch::Corners).filter_map(|it| rooms.region_at(it));
            let mut beside = beside.filter(|&id| id != room || length > 0);
            let Some(other) = beside.next() else {
                queue.extend((length + 1 < LONGEST_TUNNEL).then_some((cell, length + 1)));
                continue;
            };
            let is_way_in =
                |mouth: Cell| is_mouth(mouth, other) && (mouth.y >= cell.y || can_climb);
            let is_end = rooms.regions[other].is_room()
                && rooms.hops(other) < rooms.hops(room)
                && beside.all(|id| id == other)
                && map.grid.neighbours(cell, Touch::Edges).any(is_way_in);
            if is_end {
                passages.entry(other).or_insert_with(|| {
                    let back =
                        std::iter::successors(Some(cell), |cell| came_from.get(cell).copied());
                    let tunnel = Vec::from_iter(back.take(length + 1));
                    let (door, way_round) = (vec![tunnel[length]], facts.steps_from(room)[other]);
                    Passage { tunnel, door, way_round }
                });
            }
        }
    }
    passages
}

/// The tile of a tunnel's cell. In a side view, a tunnel gets a ladder wherever it runs up or down.
pub fn tile_for(map: &Map, tunnel: &[Cell], cell: Cell) -> TileId {
    let is_open = |cell: Cell| map.is_walkable(cell) || tunnel.contains(&cell);
    let is_shaft = map.is_side_view() && [-1, 1].into_iter().any(|dy| is_open(cell.shifted(0, dy)));
    map.tiles.ladder().filter(|_| is_shaft).unwrap_or(TileId::FLOOR)
}
