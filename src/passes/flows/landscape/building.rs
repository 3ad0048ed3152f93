//! Lays the tiles of a landscape, and puts the plan's contents into it.

use super::{landmarks::Landmarks, lies_in_cliff, regions::Regions, skeleton::Skeleton, ways::Way};
use crate::{
    grid::{Cell, CostFlood, Layer, NO_PIECE, Touch},
    level::{Area, AreaId, Map, Note, Plan, RegionKind, Role, TileId, Tone},
    passes::{
        Cx, Shortfall,
        fields::{blur::blurred, noise},
        flows::{
            contents::{Doorway, install},
            layout::stairs_room,
        },
        outdoors::{biome::Country, heights::HEIGHT},
    },
    progress::paced,
    random::Stream,
};

/// How far the cliff reaches round a ledge or a secret door.
const CLIFF_RADIUS: f32 = 3.5;
/// How much of a cell's height is noise.
const HILLS: f32 = 0.25;
/// How many cells of a region are compared as a place for what it holds.
const SPOTS: usize = 48;
/// What a region holds keeps this many steps from other things, if it can.
const ELBOW_ROOM: f32 = 2.5;

pub fn build(
    cx: &mut Cx,
    plan: &Plan,
    skeleton: &Skeleton,
    (regions, ways): (&Regions, &[Way]),
    (countries, cliff): (&[Country], TileId),
) -> Result<(), Shortfall> {
    let (grid, stairs) = (cx.map.grid, stairs_room(cx, plan));
    cx.map.set_plan(None);
    cx.map.milestone(|_| {
        let hearts = Vec::from_iter(skeleton.hearts.iter().map(|&heart| grid.cell_at(heart)));
        let lines = plan.links.iter().map(|link| link.rooms.map(|room| hearts[room]));
        Note::new("Spread the plan over the land")
            .join(Tone::Weighed, lines)
            .mark(Tone::Chosen, hearts)
    });
    lay_borders(cx, regions, countries);
    let areas = lay_regions(cx, plan, regions, countries);
    for (index, (link, way)) in plan.links.iter().zip(ways).enumerate() {
        let [from, to] = link.rooms.map(|room| countries[room]);
        let mut crossing = from.or_wilder(to).crossing;
        if lies_in_cliff(link.door) {
            let near = way.door.iter().flat_map(|&cell| grid.disc(grid.centre(cell), CLIFF_RADIUS));
            let border = Vec::from_iter(near.filter(|&cell| !cx.map.is_walkable(cell)));
            border.into_iter().for_each(|cell| cx.map.set_tile(cell, cliff));
            crossing = None;
        }
        let area = cx.map.add_area(Area::tagged(RegionKind::Corridor, ""));
        for cell in way.cells() {
            let ground = if way.after.contains(&cell) { to.ground } else { from.ground };
            cx.map.set_tile(cell, crossing.unwrap_or(ground));
            cx.map.set_claim(cell, area);
        }
        cx.map.frame(|_| {
            Note::new(format!("Open the way of {}", plan.describe_link(index)))
                .mark(Tone::Chosen, way.cells())
        });
    }
    let heights = heights(&cx.map, regions, countries, &mut cx.rng);
    cx.map.set_field(HEIGHT, heights);

    let mut doors = vec![Vec::new(); plan.rooms.len()];
    for (link, way) in plan.links.iter().zip(ways) {
        link.rooms.iter().for_each(|&room| doors[room].push(way.door[0]));
    }
    let start = stairs.filter(|&(room, cell)| {
        cx.map.claim(cell) == Some(areas[room]) && cx.map.put_end(Role::Start, cell)
    });
    let spots = Vec::from_iter(
        regions
            .cells
            .iter()
            .zip(&doors)
            .map(|(cells, doors)| spots(&cx.map, cells, doors, &mut cx.rng)),
    );
    let (mut landmarks, mut result, mut built) = (Landmarks::new(cx), Ok(()), Vec::new());
    for (index, room) in plan.rooms.iter().enumerate() {
        let landmark =
            landmarks.build(cx, room, areas[index], &regions.cells[index], &doors[index]);
        built.push(landmark.unwrap_or_else(|shortfall| {
            result = std::mem::replace(&mut result, Ok(())).and(Err(shortfall));
            None
        }));
    }
    let spot = |room: usize, word: &str, map: &Map| {
        let is_start = word == Role::Start.word();
        let suits = |&cell: &Cell| {
            map.claim(cell) == Some(areas[room])
                && map.is_free(cell)
                && (!is_start || map.has_room_to_start(cell))
        };
        let is_apart = |cell: &Cell| {
            suits(cell)
                && grid
                    .disc(grid.centre(*cell), ELBOW_ROOM)
                    .all(|near| map.entity_at(near).is_none())
        };
        (start.filter(|_| is_start).map(|(_, cell)| cell))
            .or_else(|| built[room].as_ref()?.spot_for(word, map))
            .or_else(|| spots[room].iter().copied().find(is_apart))
            .or_else(|| spots[room].iter().chain(&regions.cells[room]).copied().find(suits))
    };
    let doorways = Vec::from_iter(ways.iter().map(|way| Doorway {
        cells: way.door.clone(),
        approaches: way.before.clone(),
        is_outdoors: true,
    }));
    let installed = install(cx, plan, &doorways, &[], spot);
    built.iter().flatten().for_each(|landmark| landmark.fill(cx));

    cx.map.milestone(|_| "Put in the barriers, and what the regions hold".to_owned());
    result.and(installed)
}

/// Covers the land with the tiles of the borders. Where two regions meet, that is the tile of the wilder.
fn lay_borders(cx: &mut Cx, regions: &Regions, countries: &[Country]) {
    let (grid, nearest) = (cx.map.grid, &regions.nearest);
    let wildest_at = |cell: Cell| {
        let rooms = grid.neighbours(cell, Touch::Edges).map(|near| nearest[near]);
        let other = rooms.filter(|&room| room != NO_PIECE).find(|&room| room != nearest[cell])?;
        let own = countries.get(nearest[cell] as usize)?;
        Some((cell, own.or_wilder(countries[other as usize]).border.0.into()))
    };
    let mut flood = CostFlood::new(grid, Touch::Edges);
    flood.spread(grid.cells().filter_map(wildest_at), |_, to, _| {
        regions.room_at(to).is_none().then_some(1)
    });
    let reach = (regions.side / 4.0) as u32 + 2;
    let tiles = Layer::from_fn(grid, |cell| match countries.get(nearest[cell] as usize) {
        Some(_) if flood.costs[cell] <= reach => TileId(flood.marks[cell] as u8),
        Some(country) => country.border,
        None => countries[0].border,
    });
    cx.map.set_cells(tiles);
    let claimed = Vec::from_iter(
        cx.map
            .workspace()
            .cells()
            .filter(|&cell| cx.map.claim_under(cell) != 0 && !cx.map.is_walkable(cell)),
    );
    paced(claimed).for_each(|cell| cx.map.set_claim(cell, 0));
    cx.map.milestone(|_| "Raise the cliffs, the thickets and the waters".to_owned());
}

fn lay_regions(cx: &mut Cx, plan: &Plan, regions: &Regions, countries: &[Country]) -> Vec<AreaId> {
    let mut areas = Vec::new();
    for ((room, cells), country) in plan.rooms.iter().zip(&regions.cells).zip(countries) {
        let (mut tags, biome) =
            (vec![format!("{}{}", Plan::ROOM_TAG, room.name)], &country.biome.name);
        tags.extend(room.tags.iter().chain((!room.tags.contains(biome)).then_some(biome)).cloned());
        let area = cx.map.add_area(Area::new(RegionKind::Room, tags));
        for &cell in cells {
            cx.map.set_tile(cell, country.ground);
            cx.map.set_claim(cell, area);
        }
        areas.push(area);
        cx.map.frame(|_| format!("Clear `{}`, as {biome}", room.name));
    }
    areas
}

/// The biomes' heights, with slopes between them. Water lies lower than its shore.
fn heights(map: &Map, regions: &Regions, countries: &[Country], rng: &mut Stream) -> Layer<f32> {
    let steps = Layer::from_fn(map.grid, |cell| {
        let height =
            countries.get(regions.nearest[cell] as usize).map_or(0.5, |it| it.biome.height);
        if map.tile(cell).flows() { 0.0 } else { height }
    });
    let (slopes, hills) = (
        blurred(&steps, (regions.side / 4.0).min(10.0)),
        noise::layer(map.grid, regions.side / 1.5, 2, rng),
    );
    Layer::from_fn(map.grid, |cell| (1.0 - HILLS) * slopes[cell] + HILLS * hills[cell])
}

/// Some cells of a region for what it holds: first those in the open, and of those the furthest from its `doors`.
fn spots(map: &Map, cells: &[Cell], doors: &[Cell], rng: &mut Stream) -> Vec<Cell> {
    let mut spots = Vec::from_iter((0..SPOTS).filter_map(|_| rng.pick(cells).copied()));
    spots.sort_by_cached_key(|&cell| {
        let is_open =
            map.grid.disc(map.grid.centre(cell), ELBOW_ROOM).all(|near| map.is_walkable(near));
        let away = doors.iter().map(|&door| map.grid.steps_between(cell, door)).min().unwrap_or(0);
        u32::MAX - u32::from(is_open) * (away + 1)
    });
    spots
}
