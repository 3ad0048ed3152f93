//! Universal VTT, for virtual tabletops: a picture, the walls that block sight, and doors.

use std::io::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{ExportJob, json::write_compact, png};
use crate::{
    grid::Cell,
    level::{Entity, Map},
};

pub fn write(job: &ExportJob, output: &mut dyn Write) -> io::Result<()> {
    let (map, mut picture) = (job.level.map(), Vec::new());
    png::write(job.level, job.options, &mut picture)?;
    let point = |(x, y): (i32, i32)| json!({"x": x, "y": y});
    let walls: Vec<_> = walls(map).into_iter().map(|ends| ends.map(point)).collect();
    let doors = map.entities().iter().filter(|entity| entity.is_in_doorway());
    let document = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": point((0, 0)),
            "map_size": point((map.grid.width, map.grid.height)),
            "pixels_per_grid": png::cell_size(map.grid, job.options),
        },
        "line_of_sight": walls,
        "objects_line_of_sight": [],
        "portals": Vec::from_iter(doors.map(|entity| door(map, entity.cell))),
        "environment": {"baked_lighting": false, "ambient_light": "ffffffff"},
        "lights": [],
        "image": BASE64_STANDARD.encode(picture),
    });
    write_compact(&document, output)
}

/// Whether a cell blocks sight. Cells beyond the edge do.
fn is_opaque(map: &Map, cell: Cell) -> bool {
    !map.grid.contains(cell) || map.tile(cell).opaque
}

/// The edges between opaque and clear cells, each straight run as one line from corner to corner.
fn walls(map: &Map) -> Vec<[(i32, i32); 2]> {
    let mut walls = Vec::new();
    for is_upright in [false, true] {
        let to_xy = |along: i32, line: i32| if is_upright { (line, along) } else { (along, line) };
        let blocks = |(x, y)| is_opaque(map, Cell::new(x, y));
        let (length, lines) = to_xy(map.grid.width, map.grid.height);
        for line in 0..=lines {
            let mut start = None;
            for along in 0..=length {
                if blocks(to_xy(along, line - 1)) != blocks(to_xy(along, line)) {
                    start.get_or_insert(along);
                } else if let Some(start) = start.take() {
                    walls.push([to_xy(start, line), to_xy(along, line)]);
                }
            }
        }
    }
    walls
}

/// The portal for a door or a barrier. It runs through the middle of its cell, between the walls or other
/// doors beside it.
fn door(map: &Map, cell: Cell) -> Value {
    let is_shut = |near: Cell| {
        !map.is_walkable(near) || map.entity_on(near).is_some_and(Entity::is_in_doorway)
    };
    let shut_sides = |dx: i32, dy: i32| {
        [1, -1].into_iter().filter(|way| is_shut(cell.shifted(way * dx, way * dy))).count()
    };
    let is_upright = shut_sides(0, 1) > shut_sides(1, 0);
    let (dx, dy) = if is_upright { (0.0, 0.5) } else { (0.5, 0.0) };
    let at = |way: f64| json!({"x": f64::from(cell.x) + 0.5 + way * dx, "y": f64::from(cell.y) + 0.5 + way * dy});
    let rotation = if is_upright { std::f64::consts::FRAC_PI_2 } else { 0.0 };
    // A block that is open while its channel is off begins open.
    let is_closed = map.entity_on(cell).and_then(Entity::open_when) != Some(false);
    json!({"position": at(0.0), "bounds": [at(-1.0), at(1.0)], "rotation": rotation, "closed": is_closed, "freestanding": false})
}

#[test]
fn walls_are_merged_and_a_door_spans_its_doorway() {
    let map = crate::level::sketch::sketch("##### #aA.# #####");
    assert_eq!(
        walls(&map),
        [[(1, 1), (4, 1)], [(1, 2), (4, 2)], [(1, 1), (1, 2)], [(4, 1), (4, 2)]]
    );
    assert_eq!(
        door(&map, Cell::new(2, 1))["bounds"],
        json!([{"x": 2.5, "y": 1.0}, {"x": 2.5, "y": 2.0}])
    );
}
