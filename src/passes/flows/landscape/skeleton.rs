//! Draws a plan over the land, with no two links crossing.

use super::warp;
use crate::{
    arrangement::{ArrangementError, ArrangementTask, Shape, ShapeSite, sketch},
    grid::{Axial, Block, Bounds, Cell, Grid, Layer, Point},
    level::Plan,
    random::Stream,
};

/// The side of a room of the usual size on the sketch's grid, the gap between two, and the longest link.
const ROOM_SIDE: f32 = 3.0;
const GAP: i32 = 3;
const LONGEST_LINK: u32 = 30;
/// How many times the area of the rooms and their gaps the sketch's grid has.
const SLACK: f32 = 2.3;
/// How many sketches are compared where a room must lie under the stairs.
const STAIRS_SKETCHES: usize = 4;
/// For how many cells more than the body's side an arm runs straight before it meets the other.
const STRAIGHT_RUN: f32 = 4.0;

pub struct Skeleton {
    /// The middle of each room.
    pub hearts: Vec<Point>,
    /// For each link, each of its rooms with the points from that room's heart to where the two meet.
    pub arms: Vec<[(usize, Vec<Point>); 2]>,
}

impl Skeleton {
    /// Draws rooms of some relative `sizes` over the spare cells. One room may have to lie under some `stairs`.
    pub fn draw(
        plan: &Plan,
        sizes: &[f32],
        is_spare: &Layer<bool>,
        stairs: Option<(usize, Cell)>,
        body: Block,
        rng: &mut Stream,
    ) -> Result<Self, ArrangementError> {
        let links = plan.pairs();
        let mut degrees = vec![0; sizes.len()];
        links.iter().flatten().for_each(|&room| degrees[room] += 1);
        let side = |(size, degree): (&f32, i32)| {
            ((ROOM_SIDE * size + rng.unit()) as i32).max(degree - 1).max(1)
        };
        let sides = Vec::from_iter(sizes.iter().zip(degrees).map(side));
        let hearts = hearts(&sides, &links, is_spare, stairs, rng)?;
        let arms = |&link: &[usize; 2]| {
            let weights = link.map(|room| sizes[room].sqrt());
            let [from, to] = arms(link.map(|room| hearts[room]), weights, is_spare.grid(), body);
            [(link[0], from), (link[1], to)]
        };
        Ok(Self { arms: links.iter().map(arms).collect(), hearts })
    }

    /// The mean distance between the hearts of two linked rooms.
    pub fn spacing(&self) -> f32 {
        let lengths =
            self.arms.iter().map(|[from, to]| (self.hearts[from.0] - self.hearts[to.0]).length());
        if self.arms.is_empty() { f32::MAX } else { lengths.sum::<f32>() / self.arms.len() as f32 }
    }
}

/// Sketches square rooms of some `sides` on a small grid, and stretches that over the spare cells.
fn hearts(
    sides: &[i32],
    links: &[[usize; 2]],
    is_spare: &Layer<bool>,
    stairs: Option<(usize, Cell)>,
    rng: &mut Stream,
) -> Result<Vec<Point>, ArrangementError> {
    let (level, half) = (is_spare.grid(), Point::new(0.5, 0.5));
    let spare = || level.cells().filter(|&cell| is_spare[cell]);
    let bounds = Bounds::around(spare()).ok_or(ArrangementError::TooManyRooms)?;
    let land = [level.centre(bounds.min) - half, level.centre(bounds.max) + half];
    let share = spare().count() as f32 / (bounds.size().0 * bounds.size().1) as f32;

    let shapes = Vec::from_iter((1..=sides.iter().copied().max().unwrap_or(1)).map(square));
    let pitches = Vec::from_iter(sides.iter().map(|side| (side + 1 + GAP) as f32));
    let area = pitches.iter().map(|pitch| pitch * pitch).sum::<f32>() * SLACK / share.max(0.1);
    let extent = land[1] - land[0];
    let scale = (extent.x * extent.y / area).sqrt();
    let [width, height] =
        [extent.x, extent.y].map(|it| ((it / scale) as i32).clamp(shapes.len() as i32 + 2, 2048));
    let grid = Grid::square((width, height));
    let whole = [Point::default(), grid.extent()];
    let blocked = (share < 0.95).then(|| {
        let on_land = |cell| warp::at(land, warp::within(whole, grid.centre(cell)));
        Layer::from_fn(grid, |cell| is_spare.get(level.cell_at(on_land(cell))) != Some(true))
    });
    let task = ArrangementTask {
        grid,
        bounds: grid.bounds(),
        blocked: blocked.as_ref(),
        shapes: &shapes,
        limits: &[u32::MAX],
        rooms: &Vec::from_iter(sides.iter().map(|&side| vec![side as usize - 1])),
        links,
        door_uses: &[],
        is_upright: false,
        corridors: (GAP as u32, LONGEST_LINK),
        corridor_width: 1,
        pin: None,
        settled: None,
        wants_steps: false,
    };
    // A sketch is spread over all of a plain rectangle. Land of another shape is the shape of the sketch already.
    let mut in_unit_square = || {
        let hearts = sketch(&task, rng)?;
        let rims = hearts.iter().zip(&pitches);
        let rims = rims.flat_map(|(&heart, &pitch)| [heart - half * pitch, heart + half * pitch]);
        let used = if blocked.is_some() { whole } else { Point::box_around(rims) };
        Ok(Vec::from_iter(hearts.iter().map(|&heart| warp::within(used, heart))))
    };
    let hearts = match stairs {
        None => in_unit_square()?,
        Some((room, cell)) => {
            let sketches = (0..STAIRS_SKETCHES).map(|_| in_unit_square());
            let sketches = sketches.collect::<Result<Vec<_>, ArrangementError>>()?;
            let target = warp::within(land, level.centre(cell));
            warp::nearest_pulled(sketches, (room, target), blocked.is_none())
        }
    };
    Ok(hearts.into_iter().map(|heart| warp::at(land, heart)).collect())
}

/// The arms from two hearts, of which the one with more weight reaches further. They meet head on along a row of
/// the grid, since only there can a way lead straight through their border.
fn arms([from, to]: [Point; 2], weights: [f32; 2], grid: Grid, body: Block) -> [Vec<Point>; 2] {
    let (origin, line) = (Cell::default(), to - from);
    let steps =
        (0..grid.sides()).map(|side| grid.centre(grid.across(origin, side)) - grid.centre(origin));
    let step = steps.max_by(|a, b| a.dot(line).total_cmp(&b.dot(line))).unwrap_or_default();
    let share = weights[0] / (weights[0] + weights[1]);
    let (meeting, longest) = (from.towards(to, share), STRAIGHT_RUN + body.longer_side() as f32);
    [(share, -1.0), (1.0 - share, 1.0)].map(|(share, sign)| {
        let run = longest.min(step.dot(line) * share);
        [run, 0.5].map(|steps| meeting + step * (sign * steps)).into()
    })
}

/// A square room with a door site all along its wall. Its origin is the corner of that wall.
fn square(side: i32) -> Shape {
    let (mut inside, mut outline, mut sites) = (Vec::new(), Vec::new(), Vec::new());
    for offset in (0..side + 2).flat_map(|q| (0..side + 2).map(move |r| Axial::new(q, r))) {
        let walls =
            [offset.q, offset.r].into_iter().filter(|&it| it == 0 || it == side + 1).count();
        if walls == 0 { &mut inside } else { &mut outline }.push(offset);
        sites.extend((walls == 1).then(|| ShapeSite {
            cells: vec![offset],
            kind: 0,
            refuses: Vec::new(),
        }));
    }
    Shape::new(inside, outline, sites)
}
