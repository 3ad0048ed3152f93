//! Finds the way for a corridor: out by one doorway, clear of every wall, and in by another.

use crate::{
    analysis::{RegionId, RoomGraph},
    grid::{Bounds, Cell, Layer, Search, Touch},
    level::Map,
};

const STEP: u32 = 4;
const TURN: u32 = 7;
/// For each cell that a doorway lies from the middle of its room.
const OFF_CENTRE: f32 = 5.0;
/// These are allowed where nothing else is, but they look careless or add junctions.
const CORNER_DOORWAY: u32 = 40;
const BESIDE_FLOOR: u32 = 24;
const MAP_EDGE: u32 = 60;
/// How far a corridor may stray from the box around its two rooms.
const DETOUR: i32 = 12;

const NO_ROOM: u32 = u32::MAX;
const SEVERAL_ROOMS: u32 = u32::MAX - 1;

pub struct Router<'a> {
    rooms: &'a RoomGraph,
    /// The room that each cell is a wall of.
    wall_of: Layer<u32>,
    /// Whether each cell touches floor that is no room's.
    is_beside_floor: Layer<bool>,
    search: Search,
}

impl<'a> Router<'a> {
    pub fn new(map: &Map, rooms: &'a RoomGraph) -> Self {
        let mut wall_of = Layer::filled(map.grid, NO_ROOM);
        for id in rooms.room_ids() {
            for near in rooms.cells(id).flat_map(|cell| map.grid.neighbours(cell, Touch::Corners)) {
                let is_shared = wall_of[near] != NO_ROOM && wall_of[near] != id as u32;
                wall_of[near] = if is_shared { SEVERAL_ROOMS } else { id as u32 };
            }
        }
        let is_beside_floor = Layer::filled(map.grid, false);
        let mut router = Self { rooms, wall_of, is_beside_floor, search: Search::new(map.grid) };
        rooms.stretches(map.grid.bounds(), |id, first, last| {
            router.note_floor(
                Bounds::of(first)
                    .including(last)
                    .cells()
                    .take_while(|_| !rooms.regions[id].is_room()),
            );
        });
        router
    }

    pub fn note_floor(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let grid = self.wall_of.grid();
        cells
            .into_iter()
            .flat_map(|cell| grid.neighbours(cell, Touch::Corners))
            .for_each(|near| self.is_beside_floor[near] = true);
    }

    /// The cells between two rooms, from doorway to doorway.
    pub fn route(&mut self, map: &Map, [from, to]: [RegionId; 2]) -> Option<Vec<Cell>> {
        let Self { rooms, wall_of, is_beside_floor, search } = self;
        let grid = map.grid;
        let room_at = |cell| rooms.region_at(cell).filter(|&id| rooms.regions[id].is_room());
        let touched = |cell| grid.neighbours(cell, Touch::Corners).filter_map(room_at);
        let is_wall_of = |cell: Cell, room: RegionId| match wall_of[cell] {
            SEVERAL_ROOMS => touched(cell).any(|other| other == room),
            only => only == room as u32,
        };
        let doorway = |cell: Cell, room: RegionId| {
            let mut beside = grid.neighbours(cell, Touch::Edges);
            let widens = beside.any(|near| {
                room_at(near).is_none() && map.is_walkable(near) && is_wall_of(near, room)
            });
            let mut others = touched(cell).filter(|&other| other != from && other != to);
            if others.next().is_some() || (widens && !map.is_walkable(cell)) {
                return None;
            }
            let contact = touched(cell).filter(|&other| other == room).count();
            let is_corner = |near: Cell| room_at(near) == Some(room) && touched(near).count() <= 2;
            let is_square_on = match grid.is_hex() {
                true => contact <= 2 && !grid.neighbours(cell, Touch::Edges).any(is_corner),
                false => contact == 3,
            };
            let off_centre = grid.distance(cell, rooms.regions[room].centre) * OFF_CENTRE;
            Some(off_centre as u32 + if is_square_on { 0 } else { CORNER_DOORWAY })
        };

        let [source, target] = [from, to].map(|id| &rooms.regions[id]);
        let window = source.bounds.including(target.bounds.min).including(target.bounds.max);
        let window = window.grown(DETOUR);
        let step = |at: Cell, next: Cell, turns: bool| {
            let leaves = room_at(at).is_some();
            if let Some(room) = room_at(next) {
                return (room == to && !leaves).then(|| doorway(at, to))?;
            }
            let passes_a_wall = wall_of[next] != NO_ROOM && !is_wall_of(next, to);
            let runs_along = !leaves && (is_wall_of(at, to) || is_wall_of(next, from));
            if !window.contains(next)
                || !map.can_open(next)
                || runs_along
                || (passes_a_wall && !leaves)
            {
                return None;
            }
            let is_beside_floor = is_beside_floor[next];
            Some(
                STEP + if leaves { doorway(next, from)? } else { 0 }
                    + if turns { TURN } else { 0 }
                    + if is_beside_floor { BESIDE_FLOOR } else { 0 }
                    + if grid.is_edge(next) { MAP_EDGE } else { 0 },
            )
        };
        let estimate = |cell: Cell| {
            let gap =
                |at: i32, least: i32, most: i32| (least - at).max(at - most).max(1) as u32 - 1;
            let (min, max) = (target.bounds.min, target.bounds.max);
            let (across, down) = (gap(cell.x, min.x, max.x), gap(cell.y, min.y, max.y));
            STEP * if grid.is_hex() { across.max(down) } else { across + down }
        };
        let is_rim = |&cell: &Cell| {
            grid.around(cell, Touch::Edges).any(|near| rooms.region_at(near) != Some(from))
        };
        let sources = rooms.cells(from).filter(is_rim).map(|cell| (cell, 0));
        let path = search.run(sources, |cell| room_at(cell) == Some(to), estimate, step)?;
        Some(path[1..path.len() - 1].to_vec())
    }
}
