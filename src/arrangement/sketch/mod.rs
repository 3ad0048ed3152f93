//! A drawing of the graph without crossings, in which each room is a disc.
//!
//! The search puts each room near its disc. So loops come round to where they began, and space is
//! left for the rooms that come later.

mod buckets;
mod forces;
mod loops;
mod trees;

use self::forces::LinkDirections;
use super::{
    ArrangementTask, Pin,
    effort::{Effort, Work},
    footprint::PreparedShape,
    leeway::Leeway,
    nesting::Nesting,
    problem::PreparedTask,
};
use crate::{grid::Point, random::Stream};

/// The core begins with links this many times their usual length, so that it has space to unfold.
const FIRST_SCALE: f32 = 1.7;
/// The core settles for some rounds, and one more for each of its rooms, up to a bound.
const CORE_ROUNDS: usize = 36;
const MOST_CORE_ROUNDS: usize = 140;
/// The trees grow in about this many bursts, with some rounds to settle after each.
const BURSTS: usize = 8;
const BURST_ROUNDS: usize = 5;
/// Then the whole settles, at first freely, and then with its links turning towards the axes.
const FREE_ROUNDS: usize = 22;
const SQUARING_ROUNDS: usize = 36;
/// Among blocked cells, so many spots are compared as a place to begin, each at so many points.
const SPOTS: usize = 100;
const PROBES: usize = 64;
/// How many sketches are compared where a room is pinned.
const PIN_SKETCHES: usize = 4;
/// Turning by this angle from one point to the next spreads them evenly over a disc.
const GOLDEN_ANGLE: f32 = 2.399_963;

struct Sketch<'a> {
    task: &'a ArrangementTask<'a>,
    effort: &'a Effort,
    /// The factor by which x is multiplied, and y divided, to get a point of the level. It makes
    /// rooms that are mostly wide or mostly tall round in the sketch.
    stretch: f32,
    /// The corners of the bounds.
    frame: [Point; 2],
    /// The length of corridor to allow for.
    gap: f32,
    leeway: Leeway,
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
    problem: &PreparedTask,
    nesting: &Nesting,
    footprints: &[&PreparedShape],
    gap: f32,
    leeway: Leeway,
    rng: &mut Stream,
) -> Vec<Point> {
    let branches = &problem.branches;
    let mut sketch = Sketch::new(problem, footprints, gap, leeway);
    sketch.draw_core(&branches.core, nesting, rng);
    for burst in branches.hanging.chunks(branches.hanging.len().div_ceil(BURSTS).max(1)) {
        for &(room, parent) in burst {
            sketch.sprout(room, parent, branches.sizes[room], rng);
        }
        sketch.relax(BURST_ROUNDS, LinkDirections::Free);
    }
    sketch.relax(FREE_ROUNDS, LinkDirections::Free);
    sketch.relax(SQUARING_ROUNDS, LinkDirections::Squaring);
    sketch.points.iter().map(|&point| stretched(point, sketch.stretch)).collect()
}

/// Of a few sketches and their mirror images, the one that reaches least far beyond the bounds once it
/// is moved on to the pin.
pub fn nearest_to_pin(
    task: &ArrangementTask,
    pin: Pin,
    mut draw: impl FnMut() -> Vec<Point>,
) -> Vec<Point> {
    let [min, max, target] =
        [task.bounds.min, task.bounds.max, pin.cell].map(|it| task.grid.centre(it));
    let overreach = |points: &[Point]| {
        let [least, most] =
            Point::box_around(points.iter().map(|&point| point + target - points[pin.room]));
        [min.x - least.x, min.y - least.y, most.x - max.x, most.y - max.y]
            .into_iter()
            .fold(f32::MIN, f32::max)
    };
    let images = (0..PIN_SKETCHES).flat_map(|_| {
        let points = draw();
        [(false, false), (true, false), (false, true), (true, true)].map(|(across, down)| {
            let flipped = |&Point { x, y }: &Point| {
                Point::new(
                    if across { min.x + max.x - x } else { x },
                    if down { min.y + max.y - y } else { y },
                )
            };
            Vec::from_iter(points.iter().map(flipped))
        })
    });
    images.min_by(|a, b| overreach(a).total_cmp(&overreach(b))).unwrap_or_default()
}

fn stretched(point: Point, stretch: f32) -> Point {
    Point::new(point.x * stretch, point.y / stretch)
}

impl<'a> Sketch<'a> {
    fn new(
        PreparedTask { task, effort, .. }: &'a PreparedTask,
        footprints: &[&PreparedShape],
        gap: f32,
        leeway: Leeway,
    ) -> Self {
        let radii = Vec::from_iter(footprints.iter().map(|footprint| footprint.radius));
        let extent = footprints.iter().fold(Point::default(), |sum, shape| sum + shape.extent);
        let stretch = (extent.x / extent.y).sqrt();
        let corners = [task.bounds.min, task.bounds.max];
        Self {
            task,
            effort,
            stretch,
            frame: corners.map(|corner| stretched(task.grid.centre(corner), 1.0 / stretch)),
            gap,
            leeway,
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

    fn draw_core(&mut self, core: &[usize], nesting: &Nesting, rng: &mut Stream) {
        (self.rooms, self.links) = (core.to_vec(), nesting.links.clone());
        let middle = self.open_spot(rng);
        let Some(drawing) = &nesting.drawing else { return self.points.fill(middle) };
        let points = loops::draw(self.points.len(), &self.links, drawing, rng);
        let length: f32 = self.links.iter().map(|&[a, b]| (points[a] - points[b]).length()).sum();
        let scale = FIRST_SCALE * self.spacing * self.links.len() as f32 / length.max(1.0);
        self.points = points.into_iter().map(|point| middle + point * scale).collect();
        self.relax((CORE_ROUNDS + core.len()).min(MOST_CORE_ROUNDS), LinkDirections::Free);
    }

    fn is_blocked(&self, point: Point) -> bool {
        self.task.is_blocked(self.task.grid.cell_at(stretched(point, self.stretch)))
    }

    /// Where to begin: the middle, unless another point has fewer blocked cells around it.
    fn open_spot(&self, rng: &mut Stream) -> Point {
        if self.task.blocked.is_none() {
            return self.middle();
        }
        self.effort.spend(Work::Glance, SPOTS * PROBES);
        // The radius of a disc that would hold all the rooms, with some space between them.
        let reach = self.spacing * (self.radii.len() as f32 / 2.0).sqrt();
        let probe =
            |index: f32| Point::at_angle(index * GOLDEN_ANGLE) * (reach * index / PROBES as f32);
        let probes = Vec::from_iter((0..PROBES).map(|index| probe(index as f32)));
        let [min, max] = self.frame;
        let size = max - min;
        let others = (0..SPOTS).map(|_| min + Point::new(size.x * rng.unit(), size.y * rng.unit()));
        let blocked_around =
            |&spot: &Point| probes.iter().filter(|&&probe| self.is_blocked(spot + probe)).count();
        let spots = [self.middle()].into_iter().chain(others);
        spots.min_by_key(blocked_around).unwrap_or(self.middle())
    }
}

/// The share of the way from `a` to `b` at which the line between them is nearest to `point`.
fn nearest_share(point: Point, a: Point, b: Point) -> f32 {
    ((point - a).dot(b - a) / (b - a).dot(b - a).max(f32::EPSILON)).clamp(0.0, 1.0)
}
