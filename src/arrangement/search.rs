//! Tries one sketch after another, within a bound on the effort, and says why if none works.

use super::{
    Arrangement, ArrangementError, ArrangementTask,
    allotment::Allotment,
    attempt::Attempt,
    blame::Obstructions,
    effort::Effort,
    extent,
    leeway::Leeway,
    nesting::{LoopRole, Nesting},
    problem::PreparedTask,
    settled::Round,
    sketch,
    steps::Log,
};
use crate::{
    grid::{Bounds, LONGEST_SIDE, Point},
    random::Stream,
};

/// The steps allowed for each room, and for all, so that a hopeless task soon fails.
const STEPS_PER_ROOM: usize = 2_500_000;
const MOST_STEPS: usize = 70_000_000;
/// However many rooms there are, the steps suffice to place each once.
const LEAST_STEPS_PER_ROOM: usize = 40_000;
/// A search that only asks whether the bounds are to blame gets this many times fewer steps.
const INQUIRY_DIVISOR: usize = 3;
/// The share of a level that rooms fill with ease, and the share that they can be packed to.
const EASY_FILL: f32 = 0.25;
const CROWDED_FILL: f32 = 0.4;
/// How much longer each side of a level that was too small should be, at least.
const LEAST_GROWTH: f32 = 1.1;
/// How much more enclosed rooms prefer small shapes in each round, and the most that any room does.
const THRIFT_PER_ROUND: i32 = 5;
const MOST_THRIFT: i32 = 14;
/// The rooms around enclosed ones prefer large shapes, but this many times less strongly.
const ENCLOSING_DIVISOR: i32 = 5;
/// The most that a sketch's gaps widen in each round, in cells.
const GAP_PER_ROUND: f32 = 2.0;
/// The share of the longest corridor that a gap may take. The rest is for doors that lie apart.
const GAP_SHARE: f32 = 0.25;

pub fn solve(
    mut problem: PreparedTask,
    log: &mut Log,
    rng: &mut Stream,
) -> Result<Arrangement, ArrangementError> {
    let (task, rooms) = (problem.task, problem.graph.rooms());
    let steps = STEPS_PER_ROOM.saturating_mul(rooms).min(MOST_STEPS);
    let steps = steps.max(LEAST_STEPS_PER_ROOM.saturating_mul(rooms));
    let (least_area, open_area) = (problem.least_area(), problem.open_area());
    // Settled rooms leave less to try, and another attempt at the level is the better hope.
    problem.effort =
        Effort::new(if task.settled.is_some() { steps / INQUIRY_DIVISOR } else { steps });
    let error = if least_area > open_area {
        let side = (least_area / EASY_FILL).sqrt() as i32;
        too_small(&task, (side, side))
    } else {
        match search(&problem, open_area, log, rng) {
            Err(
                error @ (ArrangementError::LoopWontClose { .. }
                | ArrangementError::NoSpaceFor { .. }),
            ) => error,
            result => return result,
        }
    };
    if task.settled.is_some() {
        return Err(error);
    }
    // The bounds are to blame if the rooms can be laid out without them, and then do not fit.
    problem.task =
        ArrangementTask { bounds: task.bounds.grown(LONGEST_SIDE as i32), blocked: None, ..task };
    problem.effort = Effort::new(steps / INQUIRY_DIVISOR);
    let mut second_log = Log::new(task.wants_steps);
    let Ok(arrangement) = search(&problem, f32::MAX, &mut second_log, rng) else {
        return Err(error);
    };
    let size = extent::of(&arrangement, &task).map_or((0, 0), Bounds::size);
    if !extent::can_be_centred(size, &task) {
        return Err(too_small(&task, size));
    }
    *log = second_log;
    Ok(arrangement)
}

/// Where the middle of each room would be in its first shape, with corridors of the task's shortest length.
pub fn sketch_only(mut problem: PreparedTask, rng: &mut Stream) -> Vec<Point> {
    problem.effort = Effort::new(MOST_STEPS);
    let nesting = Nesting::choose(&problem, rng);
    let footprints = Vec::from_iter(problem.choices.iter().map(|it| problem.footprints[it[0]]));
    let gap = problem.task.corridors.0 as f32;
    sketch::draw(&problem, &nesting, &footprints, gap, Leeway::FULL, rng)
}

/// Asks for bounds that hold a rectangle of this size with ease, and are no smaller than they were.
fn too_small(task: &ArrangementTask, (width, height): (i32, i32)) -> ArrangementError {
    let grown = |side: i32| (side as f32 * LEAST_GROWTH).ceil() as i32;
    let (old, mut needs) = (task.bounds.size(), (grown(width), grown(height)));
    if needs.0 <= old.0 && needs.1 <= old.1 {
        needs = (grown(old.0), grown(old.1));
    }
    ArrangementError::TooSmall { needs: (needs.0.max(old.0), needs.1.max(old.1)) }
}

/// Each round that fails makes the next spread the rooms out more, and shrink those that are
/// short of space.
fn search(
    problem: &PreparedTask,
    open_area: f32,
    log: &mut Log,
    rng: &mut Stream,
) -> Result<Arrangement, ArrangementError> {
    let mut blame = Obstructions::default();
    let (mut round, mut crowded_rounds) = (0, 0);
    while !problem.effort.is_spent() {
        let nesting = Nesting::choose(problem, rng);
        let thrifts = nesting.roles.iter().map(|&role| thrift(role, round, crowded_rounds));
        let settled = Round::of(problem, round);
        let allotment = Allotment::draw(problem, thrifts.collect(), settled, rng)?;
        let footprints =
            Vec::from_iter(allotment.shapes.iter().map(|&shape| problem.footprints[shape]));
        let area: f32 = footprints.iter().map(|footprint| footprint.area).sum();
        crowded_rounds += i32::from(area > CROWDED_FILL * open_area);
        let (gap, leeway) = (gap(&problem.task, round, rng), Leeway::draw(round, rng));
        let draw =
            |rng: &mut Stream| sketch::draw(problem, &nesting, &footprints, gap, leeway, rng);
        let sketch = match (settled, problem.task.pin) {
            (Some(settled), _) => settled.sketch(draw, rng),
            (None, Some(pin)) => sketch::nearest_to_pin(&problem.task, pin, || draw(rng)),
            (None, None) => draw(rng),
        };
        if let Some(mut attempt) = Attempt::new(problem, allotment, sketch, leeway, log) {
            settled.map_or(Ok(()), |settled| attempt.settle(settled)).map_err(|rooms| {
                ArrangementError::CannotStay { room: rooms[0], other: rooms.get(1).copied() }
            })?;
            if let Some(arrangement) = attempt.run(&nesting, &mut blame, rng) {
                return Ok(arrangement);
            }
        }
        round += 1;
    }
    Err(blame.into_error())
}

/// How much a room prefers small shapes.
fn thrift(role: LoopRole, round: i32, crowded_rounds: i32) -> i32 {
    let enclosed = (THRIFT_PER_ROUND * (round + 1)).min(MOST_THRIFT);
    let own = match role {
        LoopRole::Free => 0,
        LoopRole::Enclosing => -enclosed / ENCLOSING_DIVISOR,
        LoopRole::Enclosed => enclosed,
    };
    (own + crowded_rounds).min(MOST_THRIFT)
}

/// The length of corridor that a sketch allows for.
fn gap(task: &ArrangementTask, round: i32, rng: &mut Stream) -> f32 {
    let (shortest, longest) = (task.corridors.0 as f32, task.corridors.1 as f32);
    let wanted = task.corridor_width as f32 + 1.0 + GAP_PER_ROUND * round as f32 * rng.unit();
    wanted.min(GAP_SHARE * longest).max(shortest).min(LONGEST_SIDE as f32)
}
