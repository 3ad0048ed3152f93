//! Plain rooms, for a project that has no prefabs.

use super::{
    Spawn, SpawnPoint,
    data::{Prefab, SITE_GLYPH},
    ladder_of,
    spawn_point::DoorSite,
};
use crate::{
    grid::{Bounds, Cell, Grid, Layer, Touch},
    level::Map,
    params::{Glyph, Rows, Span},
    random::Stream,
};

/// How many prefabs are generated: enough for a level to look varied, and few enough to be read
/// quickly.
const COUNT: usize = 12;
const NAME: &str = "generated";

/// Rooms whose floors have sides within `size`, and which can have a door nearly anywhere. The
/// first has the largest size, so that the room with the most links fits.
pub fn generated_prefabs(size: Span, level: &Map, rng: &mut Stream) -> Vec<Prefab> {
    let least = level.player_block().longer_side() + 2;
    let prefab = |index: usize| {
        let mut side = || (if index == 0 { size.1 } else { rng.count(size) } as i32).max(least);
        let floor = Bounds { min: Cell::new(1, 1), max: Cell::new(side(), side()) };
        if level.is_side_view() {
            let (door, ladder) = (door_size(level), level.tiles[ladder_of(level)].glyph.0);
            let floor = Bounds { max: floor.max.shifted(2 * door - 2, door - 1), ..floor };
            return side_view_room(NAME, &shaft(floor, door, ladder), door);
        }
        let cut_corners = if index < COUNT / 2 { 0 } else { *rng.pick(&[1, 4]).unwrap_or(&0) };
        let rows = rows_of(&chamber(floor, cut_corners));
        // Turning a rectangle of hexes would only tilt it.
        let turn = !level.grid.is_hex();
        let spawn_points = vec![SpawnPoint::widening_site()];
        Prefab { name: NAME.into(), rows, turn, spawn_points, ..Prefab::default() }
    };
    (0..COUNT).map(prefab).collect()
}

fn rows_of(glyphs: &Layer<char>) -> Rows {
    Rows(glyphs.rows().map(String::from_iter).collect())
}

/// How long the doors of generated rooms are. One length lets a door in a wall join one
/// in a floor.
pub fn door_size(level: &Map) -> i32 {
    level.body_block().longer_side()
}

/// A prefab in which `door` site glyphs in a row make one door.
pub(super) fn side_view_room(name: &str, glyphs: &Layer<char>, door: i32) -> Prefab {
    let spawns = Spawn::DoorSite(DoorSite { width: door as u32, ..DoorSite::default() });
    let spawn_points = vec![SpawnPoint { glyph: Glyph(SITE_GLYPH), spawns }];
    Prefab { name: name.into(), rows: rows_of(glyphs), spawn_points, ..Prefab::default() }
}

fn canvas(floor: Bounds) -> Grid {
    Grid::square(floor.grown(1).size())
}

/// A rectangle with some of its corners cut out, and door sites wherever its wall runs straight.
fn chamber(floor: Bounds, cut_corners: usize) -> Layer<char> {
    let (grid, (width, height)) = (canvas(floor), floor.size());
    let share = if cut_corners == 1 { 2 } else { 4 };
    let (across, down) = ((width - 1) / share, (height - 1) / share);
    let is_floor = |cell @ Cell { x, y }: Cell| {
        let (left, right, top, bottom) =
            (x <= across, x > width - across, y <= down, y > height - down);
        let corners = [left && top, right && top, left && bottom, right && bottom];
        floor.contains(cell) && !corners[..cut_corners].contains(&true)
    };
    let floor_around = |cell| grid.around(cell, Touch::Corners).filter(|&it| is_floor(it)).count();
    let is_site = |cell: Cell| {
        (0..4).any(|side| {
            let (inner, outer) = (grid.across(cell, side), grid.across(cell, side + 2));
            let is_beside_floor = |turn| is_floor(grid.across(inner, side + turn));
            is_floor(inner) && [1, 3].into_iter().all(is_beside_floor) && floor_around(outer) == 0
        })
    };
    Layer::from_fn(grid, |cell| match floor_around(cell) {
        _ if is_floor(cell) => '.',
        0 => ' ',
        3 if is_site(cell) => SITE_GLYPH,
        _ => '#',
    })
}

/// A room seen from the side, with a ladder from floor to ceiling and a ledge for each storey.
fn shaft(floor: Bounds, door: i32, ladder: char) -> Layer<char> {
    let (first_rung, storey) = ((floor.min.x + floor.max.x + 1 - door) / 2, door + 2);
    Layer::from_fn(canvas(floor), |cell @ Cell { x, y }| {
        let is_middle = (first_rung..first_rung + door).contains(&x);
        let above_ground = (floor.max.y - y) % storey;
        let is_doorway =
            (0..door).contains(&above_ground) && y + above_ground >= floor.min.y + door;
        let is_ledge = above_ground == storey - 1 && y > floor.min.y + door;
        match floor.contains(cell) {
            true if is_middle => ladder,
            true if is_ledge => '#',
            true => '.',
            false if is_middle || is_doorway => SITE_GLYPH,
            false => '#',
        }
    })
}
