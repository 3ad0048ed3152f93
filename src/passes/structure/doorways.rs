//! Routes a corridor out through one room's doorway, clear of all rooms' walls, and in through
//! another room's doorway.

use super::wide_doorways;
use crate::{
    analysis::RoomGraph,
    grid::{Bounds, Cell, Grid, Layer, PaddedGrid, Search, Touch},
    level::{Map, PerRegion, RegionId},
    progress::paced,
};

const STEP_COST: u32 = 4;
const TURN_COST: u32 = 7;
/// The cost for each cell of distance between a doorway and the middle of its room.
const OFF_CENTRE_COST: f32 = 5.0;
/// Penalties for steps that look careless or add junctions, and so are a last resort.
const CORNER_DOORWAY_COST: u32 = 40;
const BESIDE_FLOOR_COST: u32 = 24;
const MAP_EDGE_COST: u32 = 60;
/// How far a corridor may stray from the box around its two rooms.
const DETOUR: i32 = 12;

#[derive(Clone, Copy, PartialEq)]
enum RoomContact {
    Clear,
    /// The cell touches this room and no other.
    Wall(u32),
    SharedWall,
    Room(u32),
}

pub struct DoorwayRouter<'a> {
    rooms: &'a RoomGraph,
    contacts: Layer<RoomContact>,
    rims: PerRegion<Vec<Cell>>,
    /// The least that a doorway into each room can cost.
    cheapest: PerRegion<u32>,
    /// Whether each cell touches floor that belongs to no room.
    is_beside_floor: Layer<bool>,
    search: Search,
}

impl<'a> DoorwayRouter<'a> {
    pub fn new(grid: Grid, rooms: &'a RoomGraph) -> Self {
        let count = rooms.room_ids().len();
        let mut contacts = rooms.layer(RoomContact::Clear, |id| {
            if id.index() < count {
                RoomContact::Room(id.index() as u32)
            } else {
                RoomContact::Clear
            }
        });
        let rims = PerRegion::from(rims(&contacts, count));
        let mut cheapest = PerRegion::from(vec![u32::MAX; count]);
        for ((id, rim), least) in (0..).zip(&rims).zip(&mut cheapest) {
            let centre = rooms.regions[RegionId::new(id as usize)].centre;
            for &cell in paced(rim) {
                for near in grid.neighbours(cell, Touch::Corners) {
                    contacts[near] = match contacts[near] {
                        RoomContact::Clear => RoomContact::Wall(id),
                        RoomContact::Wall(other) if other != id => RoomContact::SharedWall,
                        RoomContact::Room(_) | RoomContact::Wall(_) => continue,
                        RoomContact::SharedWall => RoomContact::SharedWall,
                    };
                    *least = off_centre_cost(grid, near, centre).min(*least);
                }
            }
        }
        let is_beside_floor = Layer::zeroed(grid);
        let mut router =
            Self { rooms, contacts, rims, cheapest, is_beside_floor, search: Search::new(grid) };
        if count < rooms.regions.len() {
            let is_corridor =
                |&cell: &Cell| rooms.region_at(cell).is_some_and(|id| id.index() >= count);
            router.note_floor(grid.cells().filter(is_corridor));
        }
        router
    }

    pub fn note_floor(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let grid = self.contacts.grid();
        for cell in cells {
            grid.neighbours(cell, Touch::Corners)
                .for_each(|near| self.is_beside_floor[near] = true);
        }
    }

    /// The cells of the cheapest corridor between two rooms, from doorway to doorway.
    pub fn route(&mut self, map: &Map, pair: [RegionId; 2]) -> Option<Vec<Cell>> {
        let Self { rooms, contacts, rims, cheapest, is_beside_floor, search } = self;
        if !map.body_block().is_cell() {
            return wide_doorways::route(map, rooms, search, pair);
        }
        let (grid, [from, to]) = (map.grid, pair.map(|id| id.index() as u32));
        let walls = Walls { map, rooms, contacts, pair: [from, to] };
        let [source, target] = pair.map(|id| rooms.regions[id].bounds);
        let window = source.including(target.min).including(target.max).grown(DETOUR);
        let step = |at: Cell, next: Cell, turns: bool| {
            let doorway = match (contacts[at], contacts[next]) {
                (RoomContact::Clear, RoomContact::Clear) => 0,
                (RoomContact::Room(_), RoomContact::Room(_)) => return None,
                (_, RoomContact::Room(room)) => {
                    return (room == to).then(|| walls.doorway(at, to))?;
                }
                (RoomContact::Room(_), _) => walls.doorway(next, from)?,
                _ if walls.is_wall_of(at, to) || walls.is_wall_of(next, from) => return None,
                (_, beyond) if beyond != RoomContact::Clear && !walls.is_wall_of(next, to) => {
                    return None;
                }
                _ => 0,
            };
            (window.contains(next) && map.can_open(next)).then(|| {
                STEP_COST
                    + doorway
                    + TURN_COST * u32::from(turns)
                    + BESIDE_FLOOR_COST * u32::from(is_beside_floor[next])
                    + MAP_EDGE_COST * u32::from(grid.is_edge(next))
            })
        };
        // Underestimate by one, so that every doorway of equal cost is considered before the search
        // ends.
        let last_step = cheapest[pair[1]].min(u16::MAX.into()) - 1;
        let estimate = |cell: Cell| {
            let gap =
                |at: i32, least: i32, most: i32| (least - at).max(at - most).max(1) as u32 - 1;
            let Bounds { min, max } = target;
            let (across, down) = (gap(cell.x, min.x, max.x), gap(cell.y, min.y, max.y));
            let steps = if grid.is_hex() { across.max(down) } else { across + down };
            if contacts[cell] == RoomContact::Room(to) { 0 } else { STEP_COST * steps + last_step }
        };
        let sources = rims[pair[0]].iter().map(|&cell| (cell, 0));
        let path =
            search.run(sources, |cell| contacts[cell] == RoomContact::Room(to), estimate, step)?;
        Some(path[1..path.len() - 1].to_vec())
    }
}

/// For each room, its cells that share an edge with a cell outside it.
fn rims(contacts: &Layer<RoomContact>, count: usize) -> Vec<Vec<Cell>> {
    let (grid, mut rims) = (contacts.grid(), vec![Vec::new(); count]);
    let padded = PaddedGrid::new(grid, Touch::Edges);
    // Rooms are numbered from 1 here, so that 0 can mean no room.
    let number = |contact| if let RoomContact::Room(id) = contact { id + 1 } else { 0 };
    let (rooms, mut shared) =
        (padded.layer(0, contacts.scan(number)), vec![0; grid.width as usize]);
    for (y, row) in (0..).zip(padded.rows()) {
        padded.merge_around(&rooms, row.clone(), &mut shared, |a, b| if a == b { a } else { 0 });
        for ((x, &room), _) in (0..).zip(rooms.span(row)).zip(&shared).filter(|((_, a), b)| a != b)
        {
            rims[room as usize - 1].push(Cell::new(x, y));
        }
    }
    rims
}

fn off_centre_cost(grid: Grid, doorway: Cell, centre: Cell) -> u32 {
    (grid.distance(doorway, centre) * OFF_CENTRE_COST) as u32
}

/// Answers questions about room walls for a corridor between one pair of rooms.
struct Walls<'a> {
    map: &'a Map,
    rooms: &'a RoomGraph,
    contacts: &'a Layer<RoomContact>,
    pair: [u32; 2],
}

impl Walls<'_> {
    /// The room of each neighbour of `cell` that is in one. A room may appear several times.
    fn touched(&self, cell: Cell) -> impl Iterator<Item = u32> {
        self.map.grid.neighbours(cell, Touch::Corners).filter_map(|near| {
            match self.contacts[near] {
                RoomContact::Room(room) => Some(room),
                _ => None,
            }
        })
    }

    #[inline]
    fn is_wall_of(&self, cell: Cell, room: u32) -> bool {
        match self.contacts[cell] {
            RoomContact::SharedWall => self.touched(cell).any(|other| other == room),
            only => only == RoomContact::Wall(room),
        }
    }

    /// The cost of a doorway at `cell` in a room's wall. Returns `None` if it would widen another
    /// doorway or open into a third room.
    fn doorway(&self, cell: Cell, room: u32) -> Option<u32> {
        let Self { map, rooms, contacts, pair } = *self;
        let beside = || map.grid.neighbours(cell, Touch::Edges);
        let widens = || beside().any(|near| self.is_wall_of(near, room) && map.is_walkable(near));
        if (contacts[cell] == RoomContact::SharedWall
            && self.touched(cell).any(|other| !pair.contains(&other)))
            || (!map.is_walkable(cell) && widens())
        {
            return None;
        }
        let is_inside = |&near: &Cell| contacts[near] == RoomContact::Room(room);
        let contact = map.grid.neighbours(cell, Touch::Corners).filter(is_inside).count();
        let is_corner = |near: Cell| is_inside(&near) && self.touched(near).count() <= 2;
        let is_square_on = match map.grid.is_hex() {
            true => contact <= 2 && !beside().any(is_corner),
            false => contact == 3,
        };
        let cost =
            off_centre_cost(map.grid, cell, rooms.regions[RegionId::new(room as usize)].centre);
        Some(cost + if is_square_on { 0 } else { CORNER_DOORWAY_COST })
    }
}
