//! Plain rooms, for a project that has no prefabs.

use super::data::{Prefab, SITE_GLYPH};
use crate::{
    grid::{Bounds, Cell, Grid, Layer, Touch},
    level::Map,
    params::{Rows, Span},
    passes::prefabs::ladder_of,
    random::Stream,
};

/// How many prefabs are generated: enough for a level to look varied, and few enough to be read
/// quickly.
const COUNT: usize = 12;
const NAME: &str = "generated";

/// Rooms whose floors have sides within `size`, and which can have a door nearly anywhere. The
/// first has the largest size, so that the room with the most links fits.
pub fn generated_prefabs(size: Span, level: &Map, rng: &mut Stream) -> Vec<Prefab> {
    let prefab = |index: usize| {
        let mut side = || if index == 0 { size.1 } else { rng.count(size) } as i32;
        let floor = Bounds { min: Cell::new(1, 1), max: Cell::new(side(), side()) };
        let glyphs = match level.is_side_view() {
            true => shaft(floor, level.tiles[ladder_of(&level.tiles)].glyph.0),
            false => {
                chamber(floor, if index < COUNT / 2 { 0 } else { *rng.pick(&[1, 4]).unwrap_or(&0) })
            }
        };
        let rows = Rows(glyphs.rows().map(String::from_iter).collect());
        // Turning a rectangle of hexes would only tilt it.
        Prefab { name: NAME.into(), rows, turn: !level.grid.is_hex(), ..Prefab::default() }
    };
    (0..COUNT).map(prefab).collect()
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

/// A room seen from the side, with a ladder from floor to ceiling and a ledge on every third row.
fn shaft(floor: Bounds, ladder: char) -> Layer<char> {
    let middle = (floor.min.x + floor.max.x) / 2;
    Layer::from_fn(canvas(floor), |cell @ Cell { x, y }| {
        let above_ground = floor.max.y - y;
        let is_storey = above_ground % 3 == 0 && y > floor.min.y;
        let is_ledge = above_ground % 3 == 2 && y > floor.min.y + 1;
        match floor.contains(cell) {
            true if x == middle => ladder,
            true if is_ledge => '#',
            true => '.',
            false if x == middle || (is_storey && y <= floor.max.y) => SITE_GLYPH,
            false => '#',
        }
    })
}
