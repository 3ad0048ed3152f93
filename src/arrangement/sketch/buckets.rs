//! Finds the rooms of the sketch that are near a place.

use crate::grid::Point;

/// The rooms, sorted into a square of square buckets.
pub struct Buckets {
    corner: Point,
    /// The number of buckets to a side, and to a unit of length.
    side: usize,
    density: f32,
    /// For each bucket, row by row, where its rooms begin. A last entry ends the list.
    starts: Vec<usize>,
    rooms: Vec<usize>,
}

impl Buckets {
    pub fn new(rooms: &[usize], points: &[Point]) -> Self {
        let [corner, max] = Point::box_around(rooms.iter().map(|&room| points[room]));
        let side = rooms.len().isqrt().max(1);
        let density = side as f32 / (max.x - corner.x).max(max.y - corner.y).max(1.0);
        let mut buckets = Self { corner, side, density, starts: Vec::new(), rooms: rooms.to_vec() };
        let homes = Vec::from_iter(rooms.iter().map(|&room| {
            let [column, row] = buckets.locate(points[room]);
            row * side + column
        }));
        buckets.starts = vec![0; side * side + 1];
        homes.iter().for_each(|&home| buckets.starts[home] += 1);
        (0..side * side).for_each(|index| buckets.starts[index + 1] += buckets.starts[index]);
        for (&room, home) in rooms.iter().zip(homes) {
            buckets.starts[home] -= 1;
            buckets.rooms[buckets.starts[home]] = room;
        }
        buckets
    }

    fn locate(&self, point: Point) -> [usize; 2] {
        let Point { x, y } = (point - self.corner) * self.density;
        [x, y].map(|position| (position as u32 as usize).min(self.side - 1))
    }

    /// All rooms within `range` of the rectangle around two points, and some more, in runs.
    pub fn near(&self, ends: [Point; 2], range: f32) -> impl Iterator<Item = &[usize]> {
        let ([min, max], margin) = (Point::box_around(ends), Point::new(range, range));
        let ([left, top], [right, bottom]) = (self.locate(min - margin), self.locate(max + margin));
        (top..bottom + 1).map(move |row| {
            let first = row * self.side;
            &self.rooms[self.starts[first + left]..self.starts[first + right + 1]]
        })
    }
}
