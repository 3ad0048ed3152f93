//! Small pictures as a few shapes, sharp at any size.

use super::Surface;
use crate::{grid::Point, params::Colour};

/// In hundredths of the picture's width, from its centre.
type IconPoint = (i8, i8);

#[derive(Clone, Copy)]
pub enum Stroke {
    Polygon(&'static [IconPoint]),
    Box(IconPoint, IconPoint),
    Disc(IconPoint, u8),
    Line(&'static [IconPoint], u8),
    /// What follows is cut out of what came before.
    Holes,
}
use Stroke::{Box, Disc, Holes, Line, Polygon};

pub fn draw_strokes(
    surface: &mut dyn Surface,
    strokes: &[Stroke],
    centre: Point,
    size: f32,
    [colour, ground]: [Colour; 2],
) {
    let unit = size / 100.0;
    let place = |&(x, y): &IconPoint| centre + Point::new(x.into(), y.into()) * unit;
    let all = |spots: &[IconPoint]| spots.iter().map(place).collect::<Vec<_>>();
    let mut paint = colour.into();
    for stroke in strokes {
        match *stroke {
            Polygon(spots) => surface.polygon(&all(spots), paint),
            Box(a, b) => surface.polygon(&all(&[a, (b.0, a.1), b, (a.0, b.1)]), paint),
            Disc(spot, radius) => surface.disc(place(&spot), f32::from(radius) * unit, paint),
            Line(spots, width) => surface.line(&all(spots), f32::from(width) * unit, paint),
            Holes => paint = ground.into(),
        }
    }
}
