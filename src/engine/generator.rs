//! Runs a stack until its requirements hold, and remembers enough to rerun only what changed.

use std::{sync::Arc, time::Instant};

use super::{
    Outcome, blame,
    floors_above::stairs_of,
    stage::{PassInputs, Stage},
};
use crate::{
    level::Map,
    passes::{Library, Stairs},
    progress,
    project::{Problems, Project, Requirement},
    random::stream_seed,
};

const HISTORY_BYTES: usize = 256 << 20;
/// Failed attempts are cached too, since an edit tries them again, up to this many cells in all.
const CACHED_CELLS: usize = 1 << 20;

/// What every attempt at a level begins with.
#[derive(Clone)]
struct Ground {
    blank: Map,
    stairs: Stairs,
}

pub struct Generator {
    is_recording: bool,
    /// Whether each pass is timed. Not every platform has a clock.
    is_timed: bool,
    /// The last project without its stack and the fields that cannot affect a pass's result, and
    /// its ground. The cache is valid while these stay the same.
    context: Option<(Project, Ground)>,
    /// The stages of the first few attempts, as far as they were last run.
    attempts: Vec<Vec<Arc<Stage>>>,
}

impl Generator {
    pub fn new(is_recording: bool) -> Self {
        Self { is_recording, is_timed: false, context: None, attempts: Vec::new() }
    }

    /// A generator that records no frames.
    pub fn plain() -> Self {
        Self::new(false)
    }

    pub fn recording() -> Self {
        Self::new(true)
    }

    pub fn timed(self) -> Self {
        Self { is_timed: true, ..self }
    }

    /// Returns the first attempt that meets the requirements, or attempt 0 if none does. The
    /// project must be within its limits; a pass with any other problem is skipped, and carries it
    /// as its error.
    pub fn run(&mut self, project: &Project) -> Outcome {
        self.run_between(project, stairs_of(project))
    }

    pub(super) fn run_between(&mut self, project: &Project, stairs: Stairs) -> Outcome {
        let ground = self.prepare(project, stairs);
        self.choose(project, &project.problems(), &ground)
    }

    /// Like [`Self::run`], for a project that has no problems. Nothing is cached for another run.
    pub fn run_once(mut self, project: &Project) -> Outcome {
        let ground = Ground { blank: project.blank_map(), stairs: stairs_of(project) };
        self.choose(project, &Problems::default(), &ground)
    }

    /// An attempt whose stairs do not line up is taken only if no other meets the requirements.
    fn choose(&mut self, project: &Project, problems: &Problems, ground: &Ground) -> Outcome {
        let is_final = |outcome: &Outcome| {
            outcome.unmet.is_none() && ground.stairs.line_up_in(&outcome.analysis.map)
                || outcome.has_error()
        };
        let mut best = self.attempt(project, problems, ground, 0);
        if is_final(&best) {
            return best;
        }
        for number in 1..project.attempts {
            let next = self.attempt(project, problems, ground, number);
            if is_final(&next) || progress::is_stopping() {
                return next;
            } else if best.unmet.is_some() && next.unmet.is_none() {
                best = next;
            } else {
                best.seen = best.seen.zip(best.measure(&next.analysis)).map(|(a, b)| a.joined(b));
            }
        }
        best
    }

    /// One attempt, whether or not it meets the requirements.
    pub fn run_attempt(&mut self, project: &Project, number: u32) -> Outcome {
        let ground = self.prepare(project, stairs_of(project));
        self.attempt(project, &project.problems(), &ground, number)
    }

    /// Forgets the cache if anything but the stack has changed.
    fn prepare(&mut self, project: &Project, stairs: Stairs) -> Ground {
        let (name, passes, attempts, exports, starred, play) = Default::default();
        // Map Elements heed this one requirement as they are placed.
        let require = Some(Vec::from_iter(
            project.library().keeps_never_stuck.then_some(Requirement::NeverStuck),
        ));
        let context =
            Project { name, passes, require, attempts, exports, starred, play, ..project.clone() };
        // A pass in the stack can add a tile, or move the exit of the floor above.
        let tiles = project.tile_set();
        let is_stale = |(cached, ground): &(Project, Ground)| {
            *cached != context || *ground.blank.tiles != tiles || ground.stairs != stairs
        };
        if self.context.as_ref().is_some_and(is_stale) {
            self.context = None;
            self.attempts.clear();
        }
        let new = || (context, Ground { blank: project.blank_map(), stairs });
        self.context.get_or_insert_with(new).1.clone()
    }

    fn attempt(
        &mut self,
        project: &Project,
        problems: &Problems,
        Ground { blank, stairs }: &Ground,
        number: u32,
    ) -> Outcome {
        let mut uncached = Vec::new();
        let slot = number as usize;
        if slot == self.attempts.len() && slot * blank.grid.area() < CACHED_CELLS {
            self.attempts.push(Vec::new());
        }
        let stages = self.attempts.get_mut(slot).unwrap_or(&mut uncached);
        let same = stages.iter().zip(&project.passes).take_while(|(old, new)| old.node == **new);
        stages.truncate(same.count());

        let library = Library { stairs: *stairs, tiles: blank.tiles.all(), ..project.library() };
        for (index, node) in project.passes.iter().enumerate().skip(stages.len()) {
            progress::report(number, index);
            if progress::is_stopping() {
                break;
            }
            let before = stages.last().map_or(blank, |stage| &stage.map);
            let hazards = stages.last().map(|stage| stage.hazards.clone()).unwrap_or_default();
            let problem = problems.by_pass.get(index).and_then(|of_pass| of_pass.first());
            let stage = if !node.runs_at(project.depth) || problem.is_some() {
                Stage::skipped(
                    node,
                    before,
                    hazards,
                    problem.map(|problem| problem.message.clone()),
                )
            } else {
                let own_seed = node.seed.unwrap_or(stream_seed(project.seed, number, &node.id));
                let inputs = PassInputs {
                    library,
                    hazards,
                    stream_seed: project.floor_seed(own_seed),
                    history_bytes: self.is_recording.then(|| HISTORY_BYTES / project.passes.len()),
                };
                let began = self.is_timed.then(Instant::now);
                let mut stage = Stage::run(node, &*node.pass, before, inputs);
                if let Some(reason) = stage.shortfall.as_mut().filter(|_| node.pass.joins_floor()) {
                    reason.extend(blame::for_sealed_floor(stages, &stage.map));
                }
                Stage { time: began.map(|it| it.elapsed()).unwrap_or_default(), ..stage }
            };
            stages.push(Arc::new(stage));
        }
        Outcome::new(project, blank.clone(), stages.clone(), number)
    }
}
