//! The steps after a perfect maze is grown: loops, doors, pruning, and sections for the room graph.
//!
//! They work on the places that have room for the body, which for a body of one cell are the walkable cells.

use petgraph::unionfind::UnionFind;

use super::{
    SECTION_TAG,
    lattice::{JunctionState, Junctions},
};
use crate::{
    grid::{Cell, Layer, PaddedGrid, Touch},
    level::{Area, AreaId, Map, Note, RegionKind, Tone},
    params::words::counted,
    passes::Cx,
    progress::{checkpoint, paced},
};

/// The most cells of rock that a door goes through.
const DEEPEST_DOOR: usize = 3;

fn open_sides(map: &Map, cell: Cell) -> usize {
    map.grid.around(cell, Touch::Edges).filter(|&near| map.has_room_at(near)).count()
}

/// Opens a share of the dead ends into loops.
pub fn braid(cx: &mut Cx, lattice: &Junctions, parts: &[Vec<Cell>], share: f32) {
    if share == 0.0 {
        return;
    }
    let mut ends: Vec<Cell> = paced(parts.iter().flatten())
        .copied()
        .filter(|&cell| open_sides(&cx.map, cell) == 1)
        .collect();
    cx.rng.shuffle(&mut ends);
    let (wanted, mut opened) = ((share * ends.len() as f32).round() as usize, 0);
    for (index, &end) in paced(&ends).enumerate() {
        let steps = lattice
            .sides(end, |state| state == JunctionState::Carved)
            .map(|side| lattice.step(end, side));
        let mut walls: Vec<[Cell; 2]> =
            steps.filter(|&[wall, _]| !cx.map.has_room_at(wall)).collect();
        cx.rng.shuffle(&mut walls);
        // Prefer a wall with another dead end behind it, since one gap then opens both.
        let best = walls.into_iter().min_by_key(|&[_, beyond]| open_sides(&cx.map, beyond));
        let Some([wall, beyond]) =
            best.filter(|_| opened < wanted && open_sides(&cx.map, end) == 1)
        else {
            continue;
        };
        opened += 1 + usize::from(open_sides(&cx.map, beyond) == 1);
        cx.map.carve_room_at(wall);
        cx.map.frame(|map| {
            let left = ends[index..].iter().copied().filter(|&end| open_sides(map, end) == 1);
            Note::new(format!("Open a dead end into a loop ({opened} of {wanted})"))
                .mark(Tone::Weighed, left)
                .mark(Tone::Chosen, [wall])
        });
    }
}

/// Joins the maze to the floor of `before`, with as few doors as possible.
pub fn open_doors(cx: &mut Cx, before: &Map, parts: &[Vec<Cell>]) {
    let (grid, body, pieces) = (cx.map.grid, cx.map.body_block(), cx.map.body_pieces());
    let mut doors = Vec::new();
    for (&from, side) in paced(parts.iter().flatten())
        .flat_map(|from| (0..grid.sides()).map(move |side| (from, side)))
    {
        let ray = || grid.ray(from, side).skip(1);
        let deepest = DEEPEST_DOOR + 2 * (body.length(side) as usize - 1);
        let depth = ray().take(deepest + 1).take_while(|&it| !cx.map.has_room_at(it)).count();
        if let Some(to) = ray().nth(depth).filter(|&to| depth <= deepest && before.has_room_at(to))
        {
            let rock = Vec::from_iter(ray().take(depth));
            let can_open = |&place: &Cell| body.all(place, |cell| cx.map.can_open(cell));
            doors.extend(rock.iter().all(can_open).then_some(([from, to], rock)));
        }
    }
    cx.rng.shuffle(&mut doors);
    // A door that grazes other floor on its way is a last resort.
    let floor_beside = |cell| grid.around(cell, Touch::Edges).filter(|&it| cx.map.is_walkable(it));
    let grazes = |rock: &[Cell]| {
        let swept = rock.iter().flat_map(|&place| body.cells(place));
        swept.filter(|&cell| !cx.map.is_walkable(cell)).flat_map(floor_beside).count()
    };
    doors.sort_by_cached_key(|(_, rock)| grazes(rock));
    let mut joined = UnionFind::new(pieces.sizes.len());
    for (ends, rock) in paced(&doors) {
        let [from, to] = ends.map(|cell| pieces.of[cell]);
        if joined.union(from, to) {
            rock.iter().for_each(|&place| cx.map.carve_room_at(place));
            cx.map.frame(|_| {
                let is_wanted = |[a, b]: [Cell; 2]| !joined.equiv(pieces.of[a], pieces.of[b]);
                let left = doors
                    .iter()
                    .filter(|(ends, _)| is_wanted(*ends))
                    .flat_map(|(_, rock)| rock.clone());
                Note::new("Open one of the doors that would join two pieces")
                    .mark(Tone::Weighed, left)
                    .mark(Tone::Chosen, rock.clone())
            });
        }
    }
}

/// Fills in a share of the cells in dead ends, starting from their tips.
pub fn prune(cx: &mut Cx, before: &Map, share: f32) {
    if share == 0.0 {
        return;
    }
    let (grid, body, map) = (cx.map.grid, cx.map.body_block(), &cx.map);
    let is_new = |cell| map.has_room_at(cell) && !before.has_room_at(cell);
    let mut exits =
        Layer::from_fn(
            grid,
            |cell| if is_new(cell) { open_sides(map, cell) as u8 } else { u8::MAX },
        );
    let mut order: Vec<Cell> = grid.cells().filter(|&cell| exits[cell] == 1).collect();
    cx.rng.shuffle(&mut order);
    let mut next = 0;
    while let Some(&cell) = order.get(next) {
        checkpoint();
        next += 1;
        for near in grid.neighbours(cell, Touch::Edges) {
            if (2..u8::MAX).contains(&exits[near]) {
                exits[near] -= 1;
                order.extend((exits[near] == 1).then_some(near));
            }
        }
    }
    let wanted = (share * order.len() as f32).round() as usize;
    for (done, &place) in order.iter().take(wanted).enumerate() {
        exits[place] = u8::MAX;
        let is_needed = |place| exits.get(place).is_some_and(|exits| exits != u8::MAX);
        for cell in body.cells(place).filter(|&it| !body.places_over(it).cells().any(is_needed)) {
            cx.map.set_tile(cell, before.cells()[cell]);
        }
        cx.map.frame(|_| {
            format!(
                "Fill in dead ends from their tips ({} of {})",
                done + 1,
                counted(wanted, "cell")
            )
        });
    }
}

/// Divides the new floor into areas, by cutting a spanning tree of it wherever a subtree has at
/// least `least` cells.
pub fn claim_sections(cx: &mut Cx, before: &Map, least: u32, kind: RegionKind) {
    let padded = PaddedGrid::new(cx.map.grid, Touch::Edges);
    let (body, old_areas) = (cx.map.body_block(), cx.map.area_count() as AreaId);
    let least = least.div_ceil(body.width.min(body.height) as u32);
    let mut is_unvisited = match body.is_cell() {
        true => {
            let rows = cx.map.walkable().zip(before.walkable());
            padded.layer(false, rows.map(|(now, old)| now.zip(old).map(|(is, was)| is & !was)))
        }
        false => {
            let is_new = |place| cx.map.has_room_at(place) && !before.has_room_at(place);
            padded.layer(false, cx.map.grid.scan(is_new))
        }
    };
    for first in paced(padded.select(&is_unvisited, |is| is)) {
        if !std::mem::take(&mut is_unvisited[first]) {
            continue;
        }
        // Each entry is a cell and the index of its parent in this list.
        let (mut tree, mut next) = (vec![(first, 0_u32)], 0);
        while let Some(&(padded_index, _)) = tree.get(next as usize) {
            checkpoint();
            for near in padded.around(padded_index) {
                tree.push((near, next));
                tree.truncate(tree.len() - usize::from(!std::mem::take(&mut is_unvisited[near])));
            }
            next += 1;
        }
        let mut weights = vec![1; tree.len()];
        for index in paced((1..tree.len()).rev()) {
            weights[tree[index].1 as usize] +=
                if weights[index] < least { weights[index] } else { 0 };
        }
        let mut areas = Vec::with_capacity(tree.len());
        for (&(padded_index, parent), weight) in tree.iter().zip(weights) {
            let inherited = areas.get(parent as usize).copied().filter(|_| weight < least);
            let area =
                inherited.unwrap_or_else(|| cx.map.add_area(Area::tagged(kind, SECTION_TAG)));
            areas.push(area);
            for cell in body.cells(padded.cell(padded_index)) {
                if !before.is_walkable(cell) && cx.map.claim_under(cell) <= old_areas {
                    cx.map.set_claim(cell, area);
                }
            }
        }
    }
}
