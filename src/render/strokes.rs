//! Small pictures as a few shapes, sharp at any size.

use super::Surface;
use crate::{grid::Point, params::Colour};

/// A point relative to the picture's centre, in hundredths of its width.
type IconPoint = (i8, i8);

#[derive(Clone, Copy)]
pub enum IconStroke {
    Polygon(&'static [IconPoint]),
    Box(IconPoint, IconPoint),
    Disc(IconPoint, u8),
    Line(&'static [IconPoint], u8),
    /// The strokes after this one are drawn in the background colour, so that they look like holes.
    Holes,
}
use IconStroke::{Box, Disc, Holes, Line, Polygon};

pub fn draw_strokes(
    surface: &mut dyn Surface,
    strokes: &[IconStroke],
    centre: Point,
    size: f32,
    colours: [Colour; 2],
) {
    draw_turned(surface, strokes, centre, Point::new(size, 0.0), colours);
}

/// Draws a picture whose width, from left to right, runs along the vector `across`.
pub fn draw_turned(
    surface: &mut dyn Surface,
    strokes: &[IconStroke],
    centre: Point,
    across: Point,
    [colour, background]: [Colour; 2],
) {
    let (unit, right) = (across.length() / 100.0, across.unit());
    let to_plane = |&(x, y): &IconPoint| {
        centre + (right * x.into() + Point::new(-right.y, right.x) * y.into()) * unit
    };
    let all = |points: &[IconPoint]| points.iter().map(to_plane).collect::<Vec<_>>();
    let mut paint = colour.into();
    for stroke in strokes {
        match *stroke {
            Polygon(points) => surface.polygon(&all(points), paint),
            Box(a, b) => surface.polygon(&all(&[a, (b.0, a.1), b, (a.0, b.1)]), paint),
            Disc(point, radius) => surface.disc(to_plane(&point), f32::from(radius) * unit, paint),
            Line(points, width) => surface.line(&all(points), f32::from(width) * unit, paint),
            Holes => paint = background.into(),
        }
    }
}
