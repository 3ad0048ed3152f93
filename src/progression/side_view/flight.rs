//! One flight among all that a sweep allows, as a path that can be drawn and followed.

use super::{
    SideView,
    blocks::{CELL, EIGHTH, Interval, Stance},
    jump::{DASH_FACTOR, Jump},
    leaps::Leap,
    sweep::{Landing, Sweep},
};
use crate::{
    grid::{Bounds, Cell, Point},
    progression::Move,
};

/// How far a flight keeps from the limits of what is possible, where there is room.
const LEEWAY: i32 = 5 * EIGHTH / 2;
/// A flight steers this much ahead of an even pace, so that a late player still arrives.
const LEAD: f32 = 1.15;
/// The longest time between two points of an arc.
const ARC_STEP: f32 = 0.04;

/// What a player does at a point of a flight, besides steering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Jumps from the ground, a ladder, a liquid or a wall.
    Jump,
    /// Lets go of the jump or the dash, which ends it.
    Release,
    /// Jumps in the air.
    AirJump,
    /// Dashes toward the next point.
    Dash,
    /// Drops through the platform underfoot.
    DropThrough,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlightPoint {
    /// The seconds since the move began.
    pub time: f32,
    /// The middle of the feet, where the cell (x, y) spans x to x + 1 and y to y + 1.
    pub at: Point,
    pub input: Option<Input>,
}

/// The path of a body through one move, from rest to rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    pub points: Vec<FlightPoint>,
}

/// Where a flight is at the end of one stage of its sweep.
#[derive(Clone, Copy)]
pub struct Knot {
    time: f32,
    position: i32,
    height: f32,
    /// The rows of the blocks that the feet and the head are in.
    rows: [i32; 2],
    input: Option<Input>,
}

fn with_leeway(positions: Interval) -> Interval {
    positions.grown(-LEEWAY.min((positions.last - positions.first) / 2))
}

/// Chooses a flight to a landing that steers evenly and keeps clear of the limits, and gives the block
/// that it takes off from.
pub fn trace(view: SideView, sweep: &Sweep, landing: &Landing) -> (Cell, Vec<Knot>) {
    let goal = with_leeway(landing.positions).nearest(view.position_in(landing.block));
    // Going back from the landing gives the positions that lead to it, and the path that steers soonest.
    let (mut stages, mut allowed, mut soonest) = (Vec::with_capacity(32), landing.positions, goal);
    for index in std::iter::successors(Some(landing.span), |&it| sweep.spans[it as usize].parent) {
        let span = sweep.spans[index as usize];
        let stage = sweep.stages[span.stage as usize];
        allowed = allowed.within(span.positions).unwrap_or(span.positions);
        soonest = with_leeway(allowed).nearest(soonest);
        stages.push((stage, allowed, soonest));
        allowed = allowed.grown(stage.reach);
    }
    let (takeoff, whole_reach) = (soonest, stages.iter().map(|it| it.0.reach).sum::<i32>().max(1));
    let (mut position, mut reach) = (takeoff, 0);
    let knots = stages.iter().rev().map(|&(stage, allowed, soonest)| {
        reach += stage.reach;
        let share = (LEAD * reach as f32 / whole_reach as f32).min(1.0);
        let even = takeoff + ((goal - takeoff) as f32 * share) as i32;
        let aim =
            with_leeway(allowed).nearest(even.clamp(position.min(soonest), position.max(soonest)));
        position = allowed.nearest(Interval::at(position).grown(stage.reach).nearest(aim));
        Knot {
            time: stage.time,
            position,
            height: stage.height,
            rows: sweep.rows(stage.band),
            input: stage.input,
        }
    });
    let knots = knots.collect();
    let column = (takeoff + view.blocks().width / 2).div_euclid(CELL);
    (
        Cell::new(column.clamp(sweep.source.first.x, sweep.source.last.x), sweep.source.first.y),
        knots,
    )
}

impl Flight {
    /// How long the move takes.
    pub fn seconds(&self) -> f32 {
        self.points.last().map_or(0.0, |last| last.time)
    }

    /// Where the feet are some seconds after the move began, unless it has no points.
    pub fn feet_at(&self, time: f32) -> Option<Point> {
        let (passed, ahead) =
            self.points.split_at(self.points.partition_point(|it| it.time <= time));
        Some(match (passed.last(), ahead.first()) {
            (Some(a), Some(b)) => a.at.towards(b.at, (time - a.time) / (b.time - a.time)),
            (a, b) => a.or(b)?.at,
        })
    }

    fn last(&self) -> FlightPoint {
        self.points[self.points.len() - 1]
    }

    fn push(&mut self, seconds: f32, at: Point) {
        if seconds > 0.0 {
            self.points.push(FlightPoint { time: self.last().time + seconds, at, input: None });
        }
    }

    /// Goes on in a straight line, at a speed along each axis.
    fn walk_to(&mut self, at: Point, speed: f32) {
        let way = at - self.last().at;
        self.push(way.x.abs().max(way.y.abs()) / speed, at);
    }

    /// Goes on under gravity, with enough points to draw the curve.
    fn fly_to(&mut self, at: Point, seconds: f32, gravity: f32) {
        let (from, parts) = (self.last().at, (seconds / ARC_STEP).ceil());
        for part in 1..=parts as u32 {
            let share = part as f32 / parts;
            let bulge = gravity / 2.0 * seconds * seconds * share * (1.0 - share);
            self.push(seconds / parts, from.towards(at, share) - Point::new(0.0, bulge));
        }
    }
}

impl SideView<'_> {
    /// The middle of the feet of a body that stays in a block.
    pub fn feet(self, block: Cell) -> Point {
        self.point(self.position_in(block), (block.y + 1) as f32)
    }

    fn point(self, position: i32, y: f32) -> Point {
        Point::new((position + self.blocks().full_width / 2) as f32 / CELL as f32, y)
    }

    pub(super) fn flight(self, step: Move) -> Flight {
        let mut flight = Flight {
            points: vec![FlightPoint { time: 0.0, at: self.feet(step.from), input: None }],
        };
        let jump = Jump::exact(self.physics());
        let end = self.with_leap(step, |leap| {
            if !leap.knots.is_empty() {
                self.follow(&mut flight, leap, &leap.knots, jump);
                return leap.block;
            }
            let strong = Jump::strong(self.physics());
            match self.flight_like(leap, strong) {
                Some((_, knots)) => self.follow(&mut flight, leap, &knots, strong),
                // Only finer steering than a sweep's makes this move, and one arc stands for that.
                None => {
                    let depth = (leap.block.y - leap.from.y) as f32;
                    let seconds = jump.drop_time(jump.height) + jump.drop_time(jump.height + depth);
                    flight.points[0].input = Some(Input::Jump);
                    flight.fly_to(self.feet(leap.block), seconds, jump.gravity);
                }
            }
            leap.block
        });
        let goal = self.feet(end.unwrap_or(step.to));
        // A wide body rests elsewhere on the ground than on a ladder, and must keep to that while it climbs.
        let held = [step.from, step.to].into_iter().find(|&it| self.stance(it) == Stance::Climbing);
        if let Some(ladder) = held.filter(|_| end.is_none() && step.from.x == step.to.x) {
            for y in [flight.last().at.y, goal.y] {
                flight.walk_to(Point::new(self.feet(ladder).x, y), jump.speed);
            }
        }
        flight.walk_to(goal, jump.speed);
        flight
    }

    fn follow(self, flight: &mut Flight, leap: &Leap, knots: &[Knot], jump: Jump) {
        let point = |knot: &Knot| self.point(knot.position, (leap.from.y + 1) as f32 - knot.height);
        flight.walk_to(point(&knots[0]), jump.speed);
        let mut before = knots[0];
        for knot in knots {
            let (seconds, depth) = (knot.time - before.time, before.height - knot.height);
            if before.input == Some(Input::Dash) {
                let length = (knot.position - before.position).abs().max(1) as f32 / CELL as f32;
                flight.push(length / jump.speed / DASH_FACTOR, point(knot));
            } else if depth == 0.0 || depth >= 0.9 * jump.max_fall * seconds {
                flight.push(seconds, point(knot));
            } else {
                flight.fly_to(point(knot), seconds, jump.gravity);
            }
            let last = flight.points.len() - 1;
            flight.points[last].input = knot.input.or(flight.points[last].input);
            before = *knot;
        }
    }

    /// The cells that the body comes to touch in a move, in order.
    pub(in crate::progression) fn cells(self, step: Move) -> Vec<Cell> {
        let (blocks, mut cells) = (self.blocks(), Vec::with_capacity(32));
        self.covers_only(step, |cell| {
            let is_new = !blocks.cells(step.from).contains(cell)
                && !cells.iter().rev().any(|&it| it == cell);
            cells.extend(is_new.then_some(cell));
            true
        });
        cells
    }

    /// Whether each cell that the body touches in a move passes a test. It may be asked more than once.
    pub(super) fn covers_only(self, step: Move, mut passes: impl FnMut(Cell) -> bool) -> bool {
        let (blocks, level) = (self.blocks(), self.rules.map().grid.bounds());
        let mut covers = |block: Cell| blocks.cells(block).clipped(level).cells().all(&mut passes);
        let flown = self.with_leap(step, |leap| {
            let mut last = Bounds::of(step.from);
            let on_the_way = leap.knots.array_windows().all(|[before, knot]| {
                let positions = Interval::at(before.position).hull(Interval::at(knot.position));
                let swept = blocks.swept(positions, knot.rows);
                let (left, right) = (swept.min.x, swept.max.x);
                let (known, is_leftward) =
                    (std::mem::replace(&mut last, swept), knot.position < before.position);
                (0..=right - left).all(|along| {
                    let x = if is_leftward { right - along } else { left + along };
                    knot.rows
                        .into_iter()
                        .map(|y| Cell::new(x, y))
                        .all(|it| known.contains(it) || covers(it))
                })
            });
            on_the_way && covers(leap.block)
        });
        flown.unwrap_or_else(|| covers(step.to))
    }

    pub(super) fn spare(self, step: Move) -> Option<f32> {
        let spare = |leap: &Leap| {
            leap.knots.iter().find(|it| matches!(it.input, Some(Input::Jump | Input::Dash)))?;
            let (mut makes_it, mut fails) = (self.physics().margin, 1.0);
            while fails - makes_it > 0.01 {
                let share = makes_it.midpoint(fails);
                match self.flight_like(leap, Jump::weak(self.physics(), share)) {
                    Some(_) => makes_it = share,
                    None => fails = share,
                }
            }
            Some(makes_it)
        };
        self.with_leap(step, spare).flatten()
    }
}
