//! The textures that tell tiles apart without colour.

use super::{Surface, inks, silhouettes::Silhouette};
use crate::{
    grid::Point,
    level::{Map, Pattern, TileId},
    params::Colour,
};

/// Straight strokes, whose ends are relative to the cell's centre, in hundredths of a cell.
type Strokes = &'static [[(i8, i8); 2]];

#[rustfmt::skip]
fn strokes(pattern: Pattern) -> Strokes {
    match pattern {
        Pattern::Plain => &[],
        Pattern::Sprouts => &[[(0, 22), (-16, -8)], [(0, 22), (14, -14)]],
        Pattern::Stalks => &[[(0, 36), (0, -34)], [(0, 18), (-22, -6)], [(0, 4), (22, -20)]],
        Pattern::Thicket => &[
            [(-20, 38), (-20, -34)], [(20, 38), (20, -34)], [(-20, 8), (-38, -12)], [(20, 0), (38, -20)],
            [(-20, -6), (0, -26)], [(20, 26), (0, 6)],
        ],
        Pattern::Waves => &[[(-34, 6), (-12, -8)], [(-12, -8), (12, 6)], [(12, 6), (34, -8)]],
        Pattern::Bricks => &[[(-42, 0), (42, 0)], [(-16, 0), (-16, -36)], [(18, 0), (18, 36)]],
        Pattern::Specks => &[[(-24, -16), (-14, -16)], [(16, -4), (26, -4)], [(-8, 22), (2, 22)]],
    }
}

const LADDER: Strokes = &[
    [(-27, -50), (-27, 50)],
    [(27, -50), (27, 50)],
    [(-27, -25), (27, -25)],
    [(-27, 25), (27, 25)],
];

/// The cross on a deadly liquid such as lava, which tells it from water.
const CROSS: Strokes = &[[(-20, -20), (20, 20)], [(20, -20), (-20, 20)]];

/// Draws a tile's pattern or its shape over its ground colour. A climbable tile is a ladder in its own
/// colour.
pub fn draw(surface: &mut dyn Surface, map: &Map, id: TileId, centre: Point) {
    let tile = &map.tiles[id];
    if let Some(silhouette) = Silhouette::of(map, id) {
        return silhouette.draw(surface, map, tile, centre);
    }
    let is_light = tile.colour.0.iter().all(|&channel| channel > 170);
    let contrast = if is_light { inks::BACKING } else { Colour::hex(0xffffff) };
    let (strokes, ink) = if tile.climbable {
        (LADDER, tile.colour)
    } else if tile.deadly && map.is_side_view() {
        (CROSS, tile.colour.mix(contrast, 0.6))
    } else if tile.liquid {
        (strokes(Pattern::Waves), tile.colour.mix(contrast, 0.4))
    } else {
        (strokes(tile.pattern), tile.colour.mix(contrast, 0.22))
    };
    let half_width = surface.pixel().max(0.09) / 2.0;
    for stroke in strokes {
        let [a, b] = stroke.map(|(x, y)| centre + Point::new(x.into(), y.into()) * 0.01);
        let aside = (b - a).unit().perpendicular() * half_width;
        surface.patch(&[a - aside, b - aside, b + aside, a + aside], ink.into());
    }
}
