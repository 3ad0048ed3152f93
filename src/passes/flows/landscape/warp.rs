//! Stretches, mirrors and bends a drawing without folding it, so that rooms keep their order.

use crate::grid::Point;

/// Where a point lies in a rectangle, from 0 to 1 each way.
pub fn within([min, max]: [Point; 2], point: Point) -> Point {
    Point::new((point.x - min.x) / (max.x - min.x), (point.y - min.y) / (max.y - min.y))
}

/// The point that lies so far [`within`] a rectangle.
pub fn at([min, max]: [Point; 2], unit: Point) -> Point {
    min + Point::new(unit.x * (max.x - min.x), unit.y * (max.y - min.y))
}

/// Of some drawings in the unit square, and perhaps their mirror images, takes the one whose point at an `index`
/// is nearest to a `target`. That point is pulled on to the target, and the others follow while the rim stays.
pub fn nearest_pulled(
    mut drawings: Vec<Vec<Point>>,
    (index, target): (usize, Point),
    may_mirror: bool,
) -> Vec<Point> {
    let mirrors: [fn(&Point) -> Point; 2] =
        [|it| Point::new(1.0 - it.x, it.y), |it| Point::new(it.x, 1.0 - it.y)];
    for mirror in mirrors.into_iter().filter(|_| may_mirror) {
        drawings.extend(Vec::from_iter(drawings.iter().map(|it| it.iter().map(mirror).collect())));
    }
    let away = |drawing: &[Point]| (drawing[index] - target).length();
    let nearest =
        drawings.into_iter().min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or_default();
    let pulled = |at: f32, from: f32, to: f32| match at <= from {
        true => to - (from - at) * to / from.max(f32::EPSILON),
        false => to + (at - from) * (1.0 - to) / (1.0 - from).max(f32::EPSILON),
    };
    let follow = |point: &Point| {
        let from = nearest[index];
        Point::new(pulled(point.x, from.x, target.x), pulled(point.y, from.y, target.y))
    };
    nearest.iter().map(follow).collect()
}
