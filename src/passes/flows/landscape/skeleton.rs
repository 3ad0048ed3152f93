//! Draws a plan over the land, with no two links crossing.

use crate::{
    arrangement::{Arrangement, ArrangementError, ArrangementTask, Pin, Shape, ShapeSite, arrange},
    grid::{Axial, Bounds, Cell, Grid, Layer, Point},
    level::Plan,
    random::Stream,
};

/// The side of a room of the usual size on the small grid.
const ROOM_SIDE: f32 = 3.0;
/// How many times the rooms' area the small grid has, in each try.
const SLACK: [f32; 4] = [1.9, 2.8, 4.5, 8.0];
const CORRIDORS: (u32, u32) = (0, 7);
/// How far the waves that hide the small grid's rows move a point, and how long they are, in its cells. They are
/// flat enough never to fold the drawing over.
const WAVE_HEIGHT: f32 = 1.3;
const WAVE_LENGTH: f32 = 15.0;

pub struct Skeleton {
    /// The middle of each room.
    pub hearts: Vec<Point>,
    /// For each link, each of its rooms with the points from that room's door to where the two meet.
    pub arms: Vec<[(usize, Vec<Point>); 2]>,
}

impl Skeleton {
    /// Draws rooms of some relative `sizes` over the spare cells. One room may have to lie under some `stairs`.
    pub fn draw(
        plan: &Plan,
        sizes: &[f32],
        is_spare: &Layer<bool>,
        stairs: Option<(usize, Cell)>,
        rng: &mut Stream,
    ) -> Result<Self, ArrangementError> {
        let (level, links) = (is_spare.grid(), plan.pairs());
        let mut degrees = vec![0; sizes.len()];
        links.iter().flatten().for_each(|&room| degrees[room] += 1);
        let side = |(size, degree): (&f32, i32)| {
            ((ROOM_SIDE * size + rng.unit()) as i32).max(degree - 1).max(1)
        };
        let sides = Vec::from_iter(sizes.iter().zip(degrees).map(side));
        let shapes = Vec::from_iter((1..=sides.iter().copied().max().unwrap_or(1)).map(square));
        let rooms = Vec::from_iter(sides.iter().map(|&side| vec![side as usize - 1]));
        let spots = Vec::from_iter(
            (1..=shapes.len() as i32).map(|side| vec![Axial::new((side + 1) / 2, (side + 1) / 2)]),
        );

        let spare = || level.cells().filter(|&cell| is_spare[cell]);
        let bounds = Bounds::around(spare()).ok_or(ArrangementError::TooManyRooms)?;
        let (corner, extent) = (
            level.centre(bounds.min),
            level.centre(bounds.max) - level.centre(bounds.min) + Point::new(1.0, 1.0),
        );
        let share = spare().count() as f32 / (bounds.size().0 * bounds.size().1) as f32;
        let area =
            sides.iter().map(|side| (side + 2) * (side + 2)).sum::<i32>() as f32 / share.max(0.1);
        let mut error = ArrangementError::TooManyRooms;
        for slack in SLACK {
            let scale = (extent.x * extent.y / (area * slack)).sqrt();
            let [width, height] = [extent.x, extent.y]
                .map(|it| ((it / scale) as i32).clamp(shapes.len() as i32 + 2, 2048));
            let grid = Grid::square((width, height));
            let whole = Stretch::of(grid.bounds(), corner, extent);
            let blocked = (share < 0.95).then(|| {
                Layer::from_fn(grid, |it| {
                    is_spare.get(level.cell_at(whole.point(grid.centre(it)))) != Some(true)
                })
            });
            let pin = stairs.map(|(room, cell)| Pin {
                room,
                cell: whole.cell(level.centre(cell)),
                spots: &spots,
            });
            let task = ArrangementTask {
                grid,
                bounds: grid.bounds(),
                blocked: blocked.as_ref(),
                shapes: &shapes,
                limits: &[u32::MAX],
                rooms: &rooms,
                links: &links,
                door_uses: &[],
                is_upright: false,
                corridors: CORRIDORS,
                corridor_width: 1,
                pin,
                settled: None,
                wants_steps: false,
            };
            match arrange(&task, rng).result {
                Ok(arrangement) => {
                    let is_free = blocked.is_none() && pin.is_none();
                    let used = if is_free { used_bounds(&arrangement) } else { grid.bounds() };
                    let phases = [(); 2].map(|()| rng.unit());
                    let stretch = Stretch::of(used, corner, extent);
                    let mut skeleton =
                        Self::of(&task, &arrangement, |it| stretch.point(waved(it, phases, used)));
                    if let Some((room, cell)) = stairs {
                        skeleton.hearts[room] = level.centre(cell);
                    }
                    return Ok(skeleton);
                }
                Err(crossing @ ArrangementError::MustCross { .. }) => return Err(crossing),
                Err(other) => error = other,
            }
        }
        Err(error)
    }

    /// The mean distance between the hearts of two linked rooms.
    pub fn spacing(&self) -> f32 {
        let lengths =
            self.arms.iter().map(|[from, to]| (self.hearts[from.0] - self.hearts[to.0]).length());
        if self.arms.is_empty() { f32::MAX } else { lengths.sum::<f32>() / self.arms.len() as f32 }
    }

    fn of(
        task: &ArrangementTask,
        arrangement: &Arrangement,
        on_land: impl Fn(Point) -> Point,
    ) -> Self {
        let (grid, rooms) = (task.grid, &arrangement.rooms);
        let heart = |room: usize| {
            let half = (rooms[room].shape + 2) as f32 / 2.0;
            on_land(grid.centre(rooms[room].origin) + Point::new(half, half))
        };
        let arms = task.links.iter().zip(&arrangement.joins).map(|(link, join)| {
            let [first, last] = [0, 1].map(|end| {
                let at = rooms[link[end]];
                grid.offset(at.origin, task.shapes[at.shape].sites[join.sites[end]].cells[0])
            });
            let mut way = join.corridor.clone();
            if way.first().is_some_and(|&cell| grid.steps_between(cell, first) > 1) {
                way.reverse();
            }
            let way = [first].into_iter().chain(way).chain([last]);
            let way = Vec::from_iter(way.map(|cell| on_land(grid.centre(cell))));
            [
                (link[0], way[..=way.len() / 2].to_vec()),
                (link[1], way[way.len() / 2..].iter().rev().copied().collect()),
            ]
        });
        Self { hearts: (0..rooms.len()).map(heart).collect(), arms: arms.collect() }
    }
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

/// The bounds of an arrangement's rooms, and of its corridors with some land beside them.
fn used_bounds(Arrangement { rooms, joins }: &Arrangement) -> Bounds {
    let corners =
        rooms.iter().flat_map(|it| [0, it.shape as i32 + 2].map(|by| it.origin.shifted(by, by)));
    let beside = joins
        .iter()
        .flat_map(|join| &join.corridor)
        .flat_map(|it| [it.shifted(-2, -2), it.shifted(2, 2)]);
    Bounds::around(corners.chain(beside)).unwrap_or(Bounds::of(Cell::default()))
}

/// Moves a point by two waves, which die away toward the rim of some bounds.
fn waved(point: Point, phases: [f32; 2], bounds: Bounds) -> Point {
    let shift = |along: f32, phase: f32, at: f32, (min, max): (i32, i32)| {
        let calm = ((at - min as f32).min((max + 1) as f32 - at) / (4.0 * WAVE_HEIGHT)).min(1.0);
        calm * WAVE_HEIGHT * libm::sinf((along / WAVE_LENGTH + phase) * std::f32::consts::TAU)
    };
    let Bounds { min, max } = bounds;
    point
        + Point::new(
            shift(point.y, phases[0], point.x, (min.x, max.x)),
            shift(point.x, phases[1], point.y, (min.y, max.y)),
        )
}

/// Lays some cells of the small grid over a rectangle of the level.
struct Stretch {
    from: Point,
    to: Point,
    scale: Point,
}

impl Stretch {
    fn of(cells: Bounds, corner: Point, extent: Point) -> Self {
        let (from, (width, height)) =
            (Point::new(cells.min.x as f32, cells.min.y as f32), cells.size());
        Self {
            from,
            to: corner - Point::new(0.5, 0.5),
            scale: Point::new(extent.x / width as f32, extent.y / height as f32),
        }
    }

    fn point(&self, small: Point) -> Point {
        let Point { x, y } = small - self.from;
        self.to + Point::new(x * self.scale.x, y * self.scale.y)
    }

    fn cell(&self, point: Point) -> Cell {
        let Point { x, y } = point - self.to;
        Cell::new((self.from.x + x / self.scale.x) as i32, (self.from.y + y / self.scale.y) as i32)
    }
}
