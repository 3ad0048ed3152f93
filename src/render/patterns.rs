//! The textures that tell tiles apart without colour.

use super::{Surface, inks};
use crate::{
    grid::Point,
    level::{Pattern, Tile},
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

/// Draws a tile's pattern over its ground colour. A climbable tile is a ladder in its own colour.
pub fn draw(surface: &mut dyn Surface, tile: &Tile, centre: Point) {
    let is_light = tile.colour.0.iter().all(|&channel| channel > 170);
    let contrast = if is_light { inks::BACKING } else { Colour::hex(0xffffff) };
    let (strokes, ink) = match tile.climbable {
        true => (LADDER, tile.colour),
        false => (strokes(tile.pattern), tile.colour.mix(contrast, 0.22)),
    };
    let half_width = surface.pixel().max(0.09) / 2.0;
    for stroke in strokes {
        let [a, b] = stroke.map(|(x, y)| centre + Point::new(x.into(), y.into()) * 0.01);
        let aside = (b - a).unit().perpendicular() * half_width;
        surface.patch(&[a - aside, b - aside, b + aside, a + aside], ink.into());
    }
}
