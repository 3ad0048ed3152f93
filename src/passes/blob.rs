//! The irregular outlines of caves, lakes and rivers.

use crate::{
    grid::{Axial, Bounds, Cell, Grid, Layer, Pieces, Point, Touch},
    params::Span,
    random::Stream,
};

/// How far a blob's spine may turn from one disc to the next, in radians.
const BEND: f32 = 0.7;

/// A connected shape about `width` by `length` cells, as offsets from about its middle. It is a
/// winding chain of discs, whose edge is roughened and then smoothed by a cellular rule.
pub fn blob(level: Grid, width: f32, length: f32, rng: &mut Stream) -> Vec<Axial> {
    let discs = spine(width / 2.0, length, rng);
    let corner = |pick: fn(f32, f32) -> f32, sign: f32| {
        let corners = discs.iter().map(|&(at, radius)| at + Point::new(radius, radius) * sign);
        corners.reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_default()
    };
    let (least, pitch) = (corner(f32::min, -1.0) - Point::new(2.0, 2.0), level.pitch());
    let extent = corner(f32::max, 1.0) - least + Point::new(3.0, 3.0);
    let grid = Grid::new(level.kind, ((extent.x / pitch.x) as u32, (extent.y / pitch.y) as u32));
    let mut is_rough = Layer::<bool>::zeroed(grid);
    for (centre, radius) in discs {
        for cell in grid.disc(centre - least, radius + 0.7) {
            let depth = radius - (grid.centre(cell) - (centre - least)).length();
            is_rough[cell] = is_rough[cell] || depth > 0.7 || rng.chance(0.5 + depth / 2.0);
        }
    }
    let majority = grid.around(Cell::default(), Touch::Corners).count() / 2;
    let is_smooth = |cell: Cell| {
        let around = grid.neighbours(cell, Touch::Corners).filter(|&near| is_rough[near]);
        around.count() + usize::from(is_rough[cell]) > majority
    };
    let pieces = Pieces::of(grid, Touch::Edges, grid.scan(is_smooth));
    let Some(largest) = pieces.largest() else { return vec![Axial::default()] };
    let cells = || grid.cells().filter(|&cell| pieces.of[cell] == largest);
    let Bounds { min, max } = Bounds::around(cells()).unwrap_or(grid.bounds());
    let middle = grid.axial(Cell::new((min.x + max.x) / 2, (min.y + max.y) / 2));
    cells().map(|cell| grid.axial(cell) - middle).collect()
}

/// The centres and radii of discs along a wandering line. A wide blob gets lobes to its sides too.
fn spine(radius: f32, length: f32, rng: &mut Stream) -> Vec<(Point, f32)> {
    let (mut at, mut heading) = (Point::default(), rng.unit() * std::f32::consts::TAU);
    let stride = (0.75 * radius).max(1.0);
    let mut discs = Vec::new();
    for _ in 0..=((length - 1.3 * radius).max(0.0) / stride).round() as u32 {
        let has_lobes = radius >= 2.5;
        discs
            .push((at, radius * rng.real(if has_lobes { Span(0.3, 0.7) } else { Span(0.8, 1.0) })));
        for side in [-1.0, 1.0].into_iter().filter(|_| has_lobes) {
            let aside = Point::at_angle(heading + side * rng.real(Span(1.0, 2.1)));
            let size = rng.real(Span(0.2, 0.55));
            discs.push((at + aside * (radius * rng.real(Span(0.4, 0.85))), radius * size));
        }
        heading += BEND * (2.0 * rng.unit() - 1.0);
        at = at + Point::at_angle(heading) * stride;
    }
    discs
}
