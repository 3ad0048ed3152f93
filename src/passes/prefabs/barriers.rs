//! Rooms that only a player with some ability can cross, fitted to the project's body and jump.

use super::{
    data::{Prefab, SITE_GLYPH},
    generated::{door_size, side_view_room},
    ladder_of,
};
use crate::{
    grid::{Cell, Grid, Layer},
    level::Map,
};

/// The most jumps in a row that a barrier is made to stop.
const MOST_JUMPS: u32 = 3;
/// Barriers with a longer side than this would crowd out the other rooms.
const LONGEST_SIDE: i32 = 64;

/// A high ledge and a wide pit for each number of jumps, and a flooded passage if the level has a
/// liquid. Each has a door on the left and one in the floor, and its barrier before the right door.
pub fn generated_barriers(level: &Map) -> Vec<Prefab> {
    let Some(physics) = level.moves.physics() else { return Vec::new() };
    let (door, luck) = (door_size(level), 1.0 + physics.margin);
    let ladder = level.tiles[ladder_of(level)].glyph.0;
    let outline = Outline { door, headroom: door + physics.jump_height().ceil() as i32 };
    let mut rooms = Vec::new();
    for jumps in (1..=MOST_JUMPS).map(|jumps| jumps as f32) {
        let rise = (jumps * luck * physics.jump_height()) as i32 + 1;
        let gap = (jumps * luck * physics.jump_length() + level.body.width) as i32 + 1;
        let rung = level.body.span().0;
        let pit = |x: i32, _| if x < rung { ladder } else { '.' };
        rooms.extend(outline.room("ledge", Hollow { width: 0, depth: 0, rise }, |_, _| '.'));
        rooms.extend(outline.room("pit", Hollow { width: rung + gap, depth: rise, rise: 0 }, pit));
    }
    if let Some(liquid) = level.tiles.all().iter().find(|tile| tile.liquid && tile.walkable) {
        let (middle, glyph) = (door + 1, liquid.glyph.0);
        let pool = |x, y| match y {
            ..=0 if x == middle => '#',
            ..0 => '.',
            _ => glyph,
        };
        let hollow = Hollow { width: 2 * middle + 1, depth: door + 2, rise: 0 };
        rooms.extend(outline.room("pool", hollow, pool));
    }
    rooms.into_iter().map(|(name, glyphs)| side_view_room(name, &glyphs, door)).collect()
}

/// What lies between the near floor and the far one.
struct Hollow {
    width: i32,
    depth: i32,
    /// How much higher the far floor is.
    rise: i32,
}

struct Outline {
    door: i32,
    headroom: i32,
}

impl Outline {
    /// `filling` gives the glyphs in and above the hollow, counted from its top left cell. A glyph other
    /// than wall counts only in the hollow.
    fn room(
        &self,
        name: &'static str,
        Hollow { width, depth, rise }: Hollow,
        filling: impl Fn(i32, i32) -> char,
    ) -> Option<(&'static str, Layer<char>)> {
        let Self { door, headroom } = *self;
        let (near, ground) = (door + 5, headroom + rise + 1);
        let (far, right, bottom) = (near + width, near + width + door + 2, ground + depth);
        let is_door = |y: i32, floor: i32| (floor - door..floor).contains(&y);
        let glyph = |Cell { x, y }| match x {
            0 if is_door(y, ground) => SITE_GLYPH,
            _ if x == right && is_door(y, ground - rise) => SITE_GLYPH,
            _ if y == ground && (2..2 + door).contains(&x) => SITE_GLYPH,
            _ if y > ground && !(near - 1..=far).contains(&x) => ' ',
            _ if x == 0 || x == right || y == 0 || y == bottom => '#',
            _ if x < near => {
                if y < ground {
                    '.'
                } else {
                    '#'
                }
            }
            _ if x >= far => {
                if y < ground - rise {
                    '.'
                } else {
                    '#'
                }
            }
            _ => match filling(x - near, y - ground) {
                glyph if y >= ground || glyph == '#' => glyph,
                _ => '.',
            },
        };
        (right.max(bottom) < LONGEST_SIDE)
            .then(|| (name, Layer::from_fn(Grid::square((right + 1, bottom + 1)), glyph)))
    }
}
