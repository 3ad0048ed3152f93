//! The irregular outlines of caves, lakes and rivers.

use crate::{
    grid::{Axial, Bounds, Cell, Grid, Layer, Point, Stretches, Touch},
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
    // For each cell, how many rough cells are on it or round it.
    let (mut is_rough, mut support) = (Layer::<bool>::zeroed(grid), Layer::<u8>::zeroed(grid));
    for (centre, radius) in discs {
        for cell in grid.disc(centre - least, radius + 0.7) {
            let depth = || radius - (grid.centre(cell) - (centre - least)).length();
            if !is_rough[cell] && (depth() > 0.7 || rng.chance(0.5 + depth() / 2.0)) {
                is_rough[cell] = true;
                support[cell] += 1;
                grid.neighbours(cell, Touch::Corners).for_each(|near| support[near] += 1);
            }
        }
    }
    let majority = grid.around(Cell::default(), Touch::Corners).count() as u8 / 2;
    let smooth = Stretches::of(grid, Touch::Edges, support.scan(|it| u32::from(it > majority)));
    let largest = (0..smooth.sizes.len() as u32).max_by_key(|&it| smooth.sizes[it as usize]);
    let rows = smooth.all.iter().filter(|it| Some(it.piece) == largest).map(|it| it.ends());
    let Some(bounds) = Bounds::around(rows.clone().flatten()) else {
        return vec![Axial::default()];
    };
    let middle = grid.axial(bounds.middle());
    let cells = rows.flat_map(|[min, max]| Bounds { min, max }.cells());
    cells.map(|cell| grid.axial(cell) - middle).collect()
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
