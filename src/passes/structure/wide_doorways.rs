//! Routes a corridor for a body of several cells. The body itself goes from the middle of one room to
//! the middle of another, and what it sweeps is dug, so the corridor fits it round every bend.

use crate::{
    analysis::RoomGraph,
    grid::{Bounds, Cell, Search},
    level::{Map, RegionId},
};

const STEP_COST: u32 = 4;
const TURN_COST: u32 = 9;
/// Penalties for steps that look careless or add junctions, and so are a last resort.
const ALONG_FLOOR_COST: u32 = 60;
const THROUGH_CORRIDOR_COST: u32 = 24;
const MAP_EDGE_COST: u32 = 120;
/// How far a corridor may stray from the box around its two rooms.
const DETOUR: i32 = 12;

/// The cells outside the rooms that the cheapest corridor between two of them covers.
pub fn route(
    map: &Map,
    rooms: &RoomGraph,
    search: &mut Search,
    pair: [RegionId; 2],
) -> Option<Vec<Cell>> {
    let (grid, body) = (map.grid, map.body_block());
    let [from, to] = [middle_of(map, rooms, pair[0])?, middle_of(map, rooms, pair[1])?];
    let [source, target] = pair.map(|id| rooms.regions[id].bounds);
    let window = source.including(target.min).including(target.max).grown(DETOUR);
    let room_at = |cell| rooms.region_at(cell).filter(|&id| rooms.regions[id].is_room());
    let is_third_room = |cell| room_at(cell).is_some_and(|id| !pair.contains(&id));
    let step = |at: Cell, next: Cell, turns: bool| {
        let mut entered = body.entered(at, next);
        let row = Bounds::around(entered.clone())?;
        let digs = entered.clone().any(|cell| !map.is_walkable(cell));
        let is_allowed = window.contains(next)
            && entered.clone().all(|cell| map.can_open(cell))
            && !row.grown(digs.into()).cells().any(is_third_room);
        let (dx, dy) = ((next.y - at.y).abs(), (next.x - at.x).abs());
        let with_flanks = Bounds { min: row.min.shifted(-dx, -dy), max: row.max.shifted(dx, dy) };
        let is_along_floor = digs && with_flanks.cells().any(|cell| map.is_walkable(cell));
        let is_corridor = |cell| map.is_walkable(cell) && room_at(cell).is_none();
        is_allowed.then(|| {
            STEP_COST
                + u32::from(digs)
                + TURN_COST * u32::from(turns)
                + ALONG_FLOOR_COST * u32::from(is_along_floor)
                + THROUGH_CORRIDOR_COST * u32::from(entered.clone().any(is_corridor))
                + MAP_EDGE_COST * u32::from(entered.any(|cell| grid.is_edge(cell)))
        })
    };
    let estimate = |place| STEP_COST * grid.steps_between(place, to);
    let path = search.run([(from, 0)], |place| place == to, estimate, step)?;
    let swept = path.into_iter().flat_map(|place| body.cells(place));
    Some(swept.filter(|&cell| room_at(cell).is_none()).collect())
}

/// The place near a room's centre from which the body covers the most of that room.
fn middle_of(map: &Map, rooms: &RoomGraph, room: RegionId) -> Option<Cell> {
    let (body, centre) = (map.body_block(), rooms.regions[room].centre);
    let places = body.places_over(centre).grown(body.longer_side()).cells();
    places.filter(|&place| body.all(place, |cell| map.can_open(cell))).min_by_key(|&place| {
        let outside = body.cells(place).filter(|&cell| rooms.region_at(cell) != Some(room));
        (outside.count(), map.grid.steps_between(body.at(place).middle(), centre))
    })
}
