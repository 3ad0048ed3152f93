//! Finds where a door could give a room a way back to one that is nearer the start.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::room_facts::RoomFacts;
use crate::{
    grid::{Block, Cell, Touch, UNREACHED},
    level::{Map, RegionId, TileId},
    progress::{checkpoint, paced},
};

/// The most cells that are dug for one passage.
const LONGEST_TUNNEL: usize = 14;
/// How much wider than the body the door of an existing passage may be.
const DOOR_SLACK: usize = 2;

/// The side of a square cell that faces up.
const UP: usize = 3;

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
    let (rooms, body) = (&facts.rooms, facts.map.body_block());
    let mut passages =
        if body.is_cell() { tunnels(facts, room) } else { wide_tunnels(facts, room) };
    let widest = body.longer_side() as usize + DOOR_SLACK;
    for link in rooms.linked(room) {
        let beyond = rooms.linked(link).find(|&id| id != room && rooms.is_connector(link));
        let other = beyond.unwrap_or(link);
        let near =
            rooms.cells(room).flat_map(|cell| facts.map.grid.neighbours(cell, facts.map.touch()));
        let mut door = Vec::from_iter(near.filter(|&cell| rooms.region_at(cell) == Some(link)));
        door.sort_unstable();
        door.dedup();
        let is_free = door.len() <= widest && door.iter().all(|&cell| facts.map.is_empty(cell));
        if is_free && rooms.regions[other].is_room() && rooms.hops(other) < rooms.hops(room) {
            let way_round = rooms.room_steps_avoiding([room, link])[other];
            if way_round != UNREACHED {
                passages.insert(other, Passage { tunnel: Vec::new(), door, way_round });
            }
        }
    }
    passages
}

/// Whether a tunnel may open on to a cell of a room.
fn is_mouth(facts: &RoomFacts, cell: Cell, room: RegionId) -> bool {
    facts.rooms.region_at(cell) == Some(room)
        && facts.map.is_empty(cell)
        && facts.reach().has(cell)
        && !facts.is_doorway(room, cell)
}

/// As [`tunnels`], for a body of several cells. These are straight.
fn wide_tunnels(facts: &RoomFacts, room: RegionId) -> BTreeMap<RegionId, Passage> {
    let (map, rooms, mut passages) = (&facts.map, &facts.rooms, BTreeMap::<_, Passage>::new());
    let (grid, body) = (map.grid, map.body_block());
    let is_rock = |cell| !map.is_walkable(cell) && map.can_change(cell) && !grid.is_edge(cell);
    let can_climb = map.shaft_tile().is_some();
    let sides = (0..4).filter(|&side| side != UP || can_climb);
    for (mouth, side) in paced(rooms.cells(room)).flat_map(|it| sides.clone().map(move |s| (it, s)))
    {
        let is_sealed = |&first: &Cell| {
            let flanks = [-1, body.length(side + 1)].map(|steps| Block::aside(first, side, steps));
            body.row(first, side).all(is_rock) && !flanks.into_iter().any(|it| map.is_walkable(it))
        };
        let line = grid.ray(mouth, side).skip(1).take(LONGEST_TUNNEL);
        let line = Vec::from_iter(line.take_while(is_sealed));
        let Some(end) = line.last().map(|&last| grid.across(last, side)) else { continue };
        let Some(other) = rooms.region_at(end) else { continue };
        let opens_into = |first, side, id| {
            map.has_room_at(body.place_from(first, side))
                && body.row(first, side).all(|cell| is_mouth(facts, cell, id))
        };
        let tunnel = Vec::from_iter(line.iter().flat_map(|&first| body.row(first, side)));
        if rooms.regions[other].is_room()
            && rooms.hops(other) < rooms.hops(room)
            && passages.get(&other).is_none_or(|known| tunnel.len() < known.tunnel.len())
            && opens_into(mouth, side + 2, room)
            && opens_into(end, side, other)
        {
            let (door, way_round) =
                (body.row(line[0], side).collect(), facts.steps_from(room)[other]);
            passages.insert(other, Passage { tunnel, door, way_round });
        }
    }
    passages
}

/// The shortest tunnel to each room nearer the start, through rock that borders no other floor.
fn tunnels(facts: &RoomFacts, room: RegionId) -> BTreeMap<RegionId, Passage> {
    let (map, rooms, mut passages) = (&facts.map, &facts.rooms, BTreeMap::new());
    let is_mouth = |cell, id| is_mouth(facts, cell, id);
    let can_climb = map.shaft_tile().is_some();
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
    let height = map.body_block().height;
    let run = |dy| (1..=height).take_while(|steps| is_open(cell.shifted(0, dy * steps))).count();
    let is_shaft = run(-1) + run(1) >= height as usize;
    map.shaft_tile().filter(|_| is_shaft).unwrap_or(TileId::FLOOR)
}
