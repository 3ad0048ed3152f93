//! A drawing of the graph without crossings, in which each room is a disc.
//!
//! The search puts each room near its disc. So loops come round to where they began, and space is
//! left for the rooms that come later.

mod forces;
mod loops;
mod trees;

use super::{Task, footprint::Footprint, graph::Branches};
use crate::{grid::Point, random::Stream};

/// The trees grow in about this many bursts, with time to settle after each.
const BURSTS: usize = 8;

struct Sketch<'a> {
    task: &'a Task<'a>,
    /// What x is multiplied by, and y divided by, to get a point of the level. Rooms that are
    /// mostly wide or mostly tall are round before that.
    stretch: f32,
    /// The corners of the bounds.
    frame: [Point; 2],
    /// The length of corridor to allow for.
    gap: f32,
    /// The usual distance between linked rooms.
    spacing: f32,
    radii: Vec<f32>,
    points: Vec<Point>,
    velocities: Vec<Point>,
    /// The rooms and links that have been drawn so far.
    rooms: Vec<usize>,
    links: Vec<[usize; 2]>,
}

/// Where the middle of each room should be, given its likely shape. `gap` is the length of corridor
/// to allow for.
pub fn draw(
    task: &Task,
    branches: &Branches,
    footprints: &[&Footprint],
    gap: f32,
    rng: &mut Stream,
) -> Vec<Point> {
    let mut sketch = Sketch::new(task, footprints, gap);
    sketch.draw_core(branches, rng);
    for burst in branches.hanging.chunks(branches.hanging.len().div_ceil(BURSTS).max(1)) {
        for &(room, parent) in burst {
            sketch.sprout(room, parent, branches.sizes[room], rng);
        }
        sketch.relax(8, 0.0);
    }
    sketch.relax(30, 0.0);
    sketch.relax(40, 0.1);
    sketch.points.iter().map(|&point| stretched(point, sketch.stretch)).collect()
}

fn stretched(point: Point, stretch: f32) -> Point {
    Point::new(point.x * stretch, point.y / stretch)
}

impl<'a> Sketch<'a> {
    fn new(task: &'a Task, footprints: &[&Footprint], gap: f32) -> Self {
        let radii = Vec::from_iter(footprints.iter().map(|footprint| footprint.radius));
        let extent = footprints.iter().fold(Point::default(), |sum, shape| sum + shape.extent);
        let stretch = (extent.x / extent.y).sqrt();
        let corners = [task.bounds.min, task.bounds.max];
        Self {
            task,
            stretch,
            frame: corners.map(|corner| stretched(task.grid.centre(corner), 1.0 / stretch)),
            gap,
            spacing: 2.0 * radii.iter().sum::<f32>() / radii.len() as f32 + gap,
            points: vec![Point::default(); radii.len()],
            velocities: vec![Point::default(); radii.len()],
            radii,
            rooms: Vec::new(),
            links: Vec::new(),
        }
    }

    fn middle(&self) -> Point {
        self.frame[0].towards(self.frame[1], 0.5)
    }

    fn draw_core(&mut self, branches: &Branches, rng: &mut Stream) {
        self.rooms.clone_from(&branches.core);
        let is_core = |room: &usize| branches.core.binary_search(room).is_ok();
        self.links.extend(self.task.links.iter().filter(|link| link.iter().all(is_core)));
        let points = loops::draw(&mut self.links, branches, rng);
        let length: f32 = self.links.iter().map(|&[a, b]| (points[a] - points[b]).length()).sum();
        let scale = 1.2 * self.spacing * self.links.len() as f32 / length.max(1.0);
        let middle = self.open_spot(rng);
        self.points = points.into_iter().map(|point| middle + point * scale).collect();
        if !self.links.is_empty() {
            self.relax(40 + self.rooms.len(), 0.0);
        }
    }

    fn is_blocked(&self, point: Point) -> bool {
        self.task.blocked.is_some_and(|blocked| {
            let cell = self.task.grid.cell_at(stretched(point, self.stretch));
            blocked.get(cell) != Some(false)
        })
    }

    /// Where to begin: the middle, unless another point has fewer blocked cells around it.
    fn open_spot(&self, rng: &mut Stream) -> Point {
        if self.task.blocked.is_none() {
            return self.middle();
        }
        let reach = self.spacing * (self.radii.len() as f32).sqrt() * 0.7;
        let probes = Vec::from_iter(
            (0..64)
                .map(|index| Point::at_angle(index as f32 * 2.4) * (reach * index as f32 / 64.0)),
        );
        let [min, max] = self.frame;
        let size = max - min;
        let others = (0..200).map(|_| min + Point::new(size.x * rng.unit(), size.y * rng.unit()));
        let blocked_around =
            |&spot: &Point| probes.iter().filter(|&&probe| self.is_blocked(spot + probe)).count();
        let spots = [self.middle()].into_iter().chain(others);
        spots.min_by_key(blocked_around).unwrap_or(self.middle())
    }
}

/// The share of the way from `a` to `b` at which the line between them is nearest to `point`.
fn nearest_share(point: Point, a: Point, b: Point) -> f32 {
    ((point - a).dot(b - a) / (b - a).dot(b - a).max(1e-9)).clamp(0.0, 1.0)
}
