//! Tries one sketch after another, within a bound on the effort, and says why if none works.

use super::{
    Arrangement, Failure, Task, allotment::Allotment, attempt::Attempt, extent, problem::Problem,
    sketch, steps::Log,
};
use crate::{
    grid::{Bounds, Cell, LONGEST_SIDE},
    random::Stream,
};

pub fn solve(
    mut problem: Problem,
    log: &mut Log,
    rng: &mut Stream,
) -> Result<Arrangement, Failure> {
    let task = problem.task;
    let (least_area, open_area) = (problem.least_area(), problem.open_area());
    if least_area > open_area {
        Allotment::draw(&problem, 0.0, rng)?;
        return Err(too_small(&task, 3.0 * least_area / open_area.max(1.0), (0, 0)));
    }
    let budget = (300_000.0 + 4000.0 * task.rooms.len() as f32) as usize;
    let failure = match search(&problem, open_area, budget, log, rng) {
        Err(failure @ (Failure::LoopWontClose { .. } | Failure::NoSpaceFor { .. })) => failure,
        result => return result,
    };
    // The bounds are to blame if the rooms can be laid out without them.
    let far = 4 * LONGEST_SIDE as i32;
    problem.task = Task { bounds: Bounds::of(Cell::default()).grown(far), blocked: None, ..task };
    let unbounded = search(&problem, f32::MAX, budget / 3, &mut Log::new(false), rng);
    let size =
        unbounded.ok().and_then(|arrangement| extent::of(&arrangement, &task)).map(Bounds::size);
    let (width, height) = task.bounds.size();
    match size {
        Some(size) if size.0 > width || size.1 > height || task.blocked.is_some() => {
            Err(too_small(&task, 1.2, size))
        }
        _ => Err(failure),
    }
}

/// Asks for bounds with `growth` times the area, and at least of size `least`.
fn too_small(task: &Task, growth: f32, least: (i32, i32)) -> Failure {
    let (width, height) = task.bounds.size();
    let grown = |side: i32| (side.max(1) as f32 * growth.sqrt()).ceil() as i32;
    Failure::TooSmall { needs: (grown(width).max(least.0), grown(height).max(least.1)) }
}

fn search(
    problem: &Problem,
    open_area: f32,
    mut budget: usize,
    log: &mut Log,
    rng: &mut Stream,
) -> Result<Arrangement, Failure> {
    let (rooms, (shortest, longest)) = (problem.graph.rooms(), problem.task.corridors);
    let mut setbacks = vec![0; rooms];
    let (mut round, mut thrift) = (0_u32, 0.0);
    while budget > 0 {
        let allotment = Allotment::draw(problem, thrift, rng)?;
        let footprints =
            Vec::from_iter(allotment.shapes.iter().map(|&shape| &problem.footprints[shape]));
        let area: f32 = footprints.iter().map(|footprint| footprint.area).sum();
        // Later rounds spread the rooms out, as far as the bounds and the corridors allow.
        let side = (area / rooms as f32).sqrt();
        let affordable = (0.6 * open_area / rooms as f32).sqrt() - side;
        let wanted = problem.task.corridor_width as f32 + 2.0 + 2.0 * round as f32 * rng.unit();
        let gap = wanted.min(affordable).min(0.4 * longest as f32).max(shortest as f32);
        if area > 0.4 * open_area {
            thrift = (thrift + 0.5_f32).min(4.0);
        }
        let sketch = sketch::draw(&problem.task, &problem.branches, &footprints, gap, rng);
        let mut attempt = Attempt::new(problem, allotment, sketch, log);
        if let Some(arrangement) = attempt.run(budget, rng) {
            return Ok(arrangement);
        }
        budget = budget.saturating_sub(attempt.effort() + 200 * rooms);
        setbacks.iter_mut().zip(&attempt.setbacks).for_each(|(total, count)| *total += count);
        round += 1;
    }
    let room = (0..rooms).max_by_key(|&room| setbacks[room]).unwrap_or(0);
    Err(match problem.graph.loop_through(room) {
        Some(rooms) => Failure::LoopWontClose { rooms },
        None => Failure::NoSpaceFor { room },
    })
}
