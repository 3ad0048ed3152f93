//! The part of a tile's picture that blocks the way.

use super::{
    model::ObjectFile,
    tilesets::{Tilesets, flips},
};
use crate::{
    grid::{Bounds, Cell, LONGEST_SIDE},
    import::{
        model::Source,
        projection::{Pixel, Projection, extent},
    },
};

/// A painted tile's size and offset, if it is drawn beyond its cell. On other grids than an orthogonal one
/// that only makes a tile look tall.
fn overhang(gid: u32, tilesets: &Tilesets, projection: &Projection) -> Option<(Pixel, Pixel)> {
    let tile = tilesets.tile(gid).filter(|_| projection.is_orthogonal())?;
    let (file, size) = (tilesets.file(tile), tilesets.picture(tile)?.1);
    let offset = [file.tileoffset.x, file.tileoffset.y];
    let is_beyond = |axis: usize| size[axis] + offset[axis].abs() > 1.5 * projection.size[axis];
    (file.tilerendersize != "grid" && (0..2).any(is_beyond)).then_some((size, offset))
}

pub fn overhangs(gid: u32, tilesets: &Tilesets, projection: &Projection) -> bool {
    overhang(gid, tilesets, projection).is_some()
}

/// The cells that a painted tile blocks if it is solid, counted from its own, unless that is the only one.
pub fn of(
    gid: u32,
    source: &Source,
    tilesets: &Tilesets,
    projection: &Projection,
) -> Option<Bounds> {
    let ((mut size, offset), cell) = (overhang(gid, tilesets, projection)?, projection.size);
    let described = tilesets.description(tilesets.tile(gid)?);
    // A tile that is only taller than its cell, or is moved, is often a wall that shows its height.
    let is_block = source.has_collision() || size[0] > cell[0] && offset == [0.0; 2];
    let whole = is_block.then_some([[0.0; 2], [1.0; 2]]);
    let part = described.and_then(|tile| solid_part(tile, size, gid)).or(whole)?;
    if flips(gid)[0] {
        size.reverse();
    }
    let corner = [offset[0], offset[1] + cell[1] - size[1]];
    let [x, y] = [0, 1].map(|axis| {
        let [from, to] = part.map(|share| (corner[axis] + share[axis] * size[axis]) / cell[axis]);
        let (first, last) = ((from - 0.5).ceil(), (to - 0.5).ceil() - 1.0);
        let ends = if first <= last { [first, last] } else { [from.midpoint(to).floor(); 2] };
        ends.map(|it| (it as i32).clamp(-(LONGEST_SIDE as i32), LONGEST_SIDE as i32))
    });
    Some(Bounds { min: Cell::new(x[0], y[0]), max: Cell::new(x[1], y[1]) })
}

/// The corners of the box round a tile's collision shapes, as shares of its picture's size. A tree
/// blocks the way only with its trunk.
pub fn solid_part(tile: &ObjectFile, size: Pixel, gid: u32) -> Option<[Pixel; 2]> {
    let shapes =
        tile.objectgroup.as_ref().filter(|_| tile.has_shapes() && size[0] * size[1] > 0.0)?;
    let corners = shapes.objects.iter().flat_map(|shape| {
        let points = shape.polygon.iter().chain(&shape.polyline).flatten().map(|it| [it.x, it.y]);
        points.chain([[0.0; 2], shape.size()]).map(|[x, y]| [shape.x + x, shape.y + y])
    });
    let [swaps, mirrors @ ..] = flips(gid);
    let share = |at: Pixel, axis: usize| {
        let own = axis ^ usize::from(swaps);
        if mirrors[axis] { 1.0 - at[own] / size[own] } else { at[own] / size[own] }
    };
    Some(extent(corners.map(|at| [share(at, 0), share(at, 1)])))
}
