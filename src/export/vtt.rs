//! Universal VTT, for virtual tabletops: the players' picture, the walls that block sight, and doors.
//!
//! The format has no secret doors. So the players' file has wall there, and the GM gets a second one.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{Destination, ExportSubject, LevelExport, OutputTarget, json::write_compact, png};
use crate::{
    files::Receipt,
    grid::{Bounds, Cell, Layer},
    level::{EntityId, EntityKind, Map},
    render::{Scene, players_map, revealed_map},
};

/// Foundry's importer takes this many pixels a cell for granted.
const USUAL_CELL: u32 = 100;
/// The longest texture that a browser can be relied on to show.
const LONGEST_SIDE: u32 = 16_384;
/// The four ways along a grid line, clockwise from the right.
const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The two ends of a door, in cells.
type Portal = [(f64, f64); 2];

pub fn usual_cell(ExportSubject { grid, .. }: ExportSubject) -> u32 {
    (LONGEST_SIDE / grid.width.max(grid.height) as u32).min(USUAL_CELL)
}

/// Where the GM's file goes: `cave.gm.dd2vtt` for `cave.dd2vtt`.
pub fn gm_path(path: &Path) -> PathBuf {
    path.with_extension("gm").with_added_extension(path.extension().unwrap_or_default())
}

/// Whether an earlier export has left a GM's file beside this path.
pub fn has_gm_file(path: &Path) -> bool {
    gm_path(path).exists() && Receipt::read(&gm_path(path)).is_ok_and(|it| !it.is_empty())
}

/// The players' file with its map, and the GM's if the level has a secret door. A GM's file of an earlier
/// level is not left beside this one.
pub(super) fn files(
    OutputTarget { map, path, destination, .. }: OutputTarget,
) -> Vec<(PathBuf, Map)> {
    let mut files = vec![(path.into(), players_map(map))];
    let has_secrets = map.of_kind(EntityKind::SecretDoor).next().is_some();
    if has_secrets || destination == Destination::Disk && has_gm_file(path) {
        files.push((gm_path(path), revealed_map(map)));
    }
    files
}

pub fn write(job: &LevelExport, map: &Map, output: &mut dyn Write) -> io::Result<()> {
    let (scene, mut picture) = (Scene::new(map, None, &job.target.options.overlays), Vec::new());
    png::write_scene(&scene.with_art(job.target.art), job.cell_size, &mut picture)?;
    let point = |Cell { x, y }| json!({"x": x, "y": y});
    let walls =
        outlines(map).into_iter().map(|corners| Vec::from_iter(corners.into_iter().map(point)));
    let doors = map.distinct_entities().filter(|(_, entity)| entity.is_in_doorway());
    let doors = doors.flat_map(|(id, _)| portals(map, id)).map(portal);
    let document = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": point(Cell::default()),
            "map_size": point(Cell::new(map.grid.width, map.grid.height)),
            "pixels_per_grid": job.cell_size,
        },
        "line_of_sight": Vec::from_iter(walls),
        "objects_line_of_sight": [],
        "portals": Vec::from_iter(doors),
        "environment": {"baked_lighting": false, "ambient_light": "ffffffff"},
        "lights": [],
        "image": BASE64_STANDARD.encode(picture),
    });
    write_compact(&document, output)
}

/// The closed lines between the cells that block sight and those that do not, as their corners. A corner
/// is given as the cell below and to the right of it.
///
/// No two begin at one corner, since Foundry's importer would join those with a wall of no length.
fn outlines(map: &Map) -> Vec<Vec<Cell>> {
    let is_clear = |cell| map.grid.contains(cell) && !map.tile(cell).opaque;
    // A line keeps the clear cells on its right.
    let runs = |corner: Cell, way: usize| {
        let around = [(0, 0), (-1, 0), (-1, -1), (0, -1)].map(|(dx, dy)| corner.shifted(dx, dy));
        is_clear(around[way]) && !is_clear(around[(way + 3) % 4])
    };
    let (mut outlines, mut has_top) = (Vec::new(), Layer::filled(map.grid, false));
    for start in map.grid.cells() {
        if has_top[start] || !runs(start, 0) {
            continue;
        }
        let (mut corners, mut at, mut way) = (vec![start], start, 0);
        loop {
            if way == 0 {
                has_top[at] = true;
            }
            at = at.shifted(WAYS[way].0, WAYS[way].1);
            let next = [1, 0, 3].into_iter().map(|turn| (way + turn) % 4).find(|&it| runs(at, it));
            let next = next.expect("a line between clear and opaque goes on");
            if next != way {
                corners.push(at);
            }
            way = next;
            if (at, way) == (start, 0) {
                break;
            }
        }
        outlines.push(corners);
    }
    outlines
}

/// The portals that seal a door. One that stands straight between two walls has them through the middle
/// of its cells. Any other, such as one on a bend, has them along its open edges.
fn portals(map: &Map, id: EntityId) -> Vec<Portal> {
    let cells =
        BTreeSet::from_iter(map.footprint(id).0.into_iter().map(|id| map.entities()[id].cell));
    let corner = |cell: Cell, dx: f64, dy: f64| (f64::from(cell.x) + dx, f64::from(cell.y) + dy);
    let Some(bounds @ Bounds { min, max }) = Bounds::around(cells.iter().copied()) else {
        return Vec::new();
    };
    let is_shut =
        |cell| !map.grid.contains(cell) || map.tile(cell).opaque && !map.is_walkable(cell);
    let (width, height) = bounds.size();
    if height == 1 && is_shut(min.shifted(-1, 0)) && is_shut(max.shifted(1, 0)) {
        return cells.iter().map(|&it| [corner(it, 0.0, 0.5), corner(it, 1.0, 0.5)]).collect();
    }
    if width == 1 && is_shut(min.shifted(0, -1)) && is_shut(max.shifted(0, 1)) {
        return cells.iter().map(|&it| [corner(it, 0.5, 0.0), corner(it, 0.5, 1.0)]).collect();
    }
    let edges = cells.iter().flat_map(|&cell| WAYS.map(|way| (cell, way)));
    let is_open = |&(cell, (dx, dy)): &(Cell, _)| {
        let near = cell.shifted(dx, dy);
        !cells.contains(&near) && map.grid.contains(near) && !map.tile(near).opaque
    };
    let open = Vec::from_iter(edges.filter(is_open));
    // With all the others shut, one edge may stay open.
    let shut = open.iter().skip(usize::from(open.len() > 1)).map(|&(cell, (dx, dy))| {
        let (x, y) = (f64::from(dx.max(0)), f64::from(dy.max(0)));
        [corner(cell, x, y), corner(cell, x + f64::from(dy.abs()), y + f64::from(dx.abs()))]
    });
    shut.collect()
}

/// Every portal is closed, even that of a block which begins open: Foundry's importer makes any other into
/// a wall that cannot be opened.
fn portal([a, b]: Portal) -> Value {
    let point = |(x, y): (f64, f64)| json!({"x": x, "y": y});
    json!({
        "position": point((a.0.midpoint(b.0), a.1.midpoint(b.1))), "bounds": [point(a), point(b)],
        "rotation": if a.0 == b.0 { std::f64::consts::FRAC_PI_2 } else { 0.0 },
        "closed": true, "freestanding": false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Project, level::sketch::sketch};

    #[test]
    fn walls_are_closed_outlines_and_a_door_spans_its_doorway() {
        let map = sketch("##### #aA.# #####");
        let corners = [(1, 1), (4, 1), (4, 2), (1, 2), (1, 1)].map(|(x, y)| Cell::new(x, y));
        assert_eq!(outlines(&map), [corners]);
        assert_eq!(portals(&map, EntityId::new(1)), [[(2.5, 1.0), (2.5, 2.0)]]);
    }

    #[test]
    fn outlines_cover_each_edge_once_and_begin_at_different_corners() {
        let map = sketch(".#.#. #.#.. .#.#. ..... .##.#");
        let lines = outlines(&map);
        let steps = lines
            .iter()
            .flat_map(|line| line.windows(2).map(|it| map.grid.steps_between(it[0], it[1])));
        let sides = map.walkable_cells().flat_map(|it| WAYS.map(|(dx, dy)| it.shifted(dx, dy)));
        assert!(steps.clone().all(|length| length > 0));
        assert_eq!(steps.sum::<u32>() as usize, sides.filter(|&it| !map.is_walkable(it)).count());
        assert_eq!(BTreeSet::from_iter(lines.iter().map(|line| line[0])).len(), lines.len());
    }

    /// Floods the quarters of the cells, between which a portal may run.
    fn can_walk_to_exit(map: &Map) -> bool {
        let doors = map.distinct_entities().filter(|(_, it)| it.is_in_doorway());
        let shut = Vec::from_iter(doors.flat_map(|(id, _)| portals(map, id)));
        let start = map.start().map(|it| (2 * it.x, 2 * it.y)).unwrap();
        let (mut seen, mut open) = (BTreeSet::from([start]), vec![start]);
        while let Some((x, y)) = open.pop() {
            for (dx, dy) in WAYS {
                let between = [2 * x + dx + 1, 2 * y + dy + 1].map(|it| f64::from(it) / 4.0);
                let is_across = |[a, b]: &Portal| {
                    (a.0..=b.0).contains(&between[0]) && (a.1..=b.1).contains(&between[1])
                };
                let cell = Cell::new((x + dx).div_euclid(2), (y + dy).div_euclid(2));
                if map.is_walkable(cell)
                    && !shut.iter().any(is_across)
                    && seen.insert((x + dx, y + dy))
                {
                    open.push((x + dx, y + dy));
                }
            }
        }
        map.exit().is_some_and(|it| seen.contains(&(2 * it.x, 2 * it.y)))
    }

    #[test]
    fn no_door_can_be_walked_round() {
        assert!(can_walk_to_exit(&sketch("@.D# #.># ####")));
        for text in ["@D# #>#", "#@# >D.", "@DD> ####", "@D# #D>", "@DD# #DD>"] {
            assert!(!can_walk_to_exit(&sketch(text)), "{text}");
        }
        for seed in 0..25 {
            let level =
                Project { seed, ..Project::sample("labyrinth").unwrap() }.generate().unwrap();
            assert!(!can_walk_to_exit(level.map()), "seed {seed}");
        }
    }
}
