//! Runs a stack until its requirements hold, and remembers enough to rerun only what changed.

use std::{sync::Arc, time::Instant};

use super::{
    Outcome,
    stage::{PassInputs, Stage},
};
use crate::{
    level::Map,
    progress,
    project::{Problems, Project, Requirement},
    random::stream_seed,
};

const HISTORY_BYTES: usize = 256 << 20;
/// Failed attempts are cached too, since an edit tries them again, up to this many cells in all.
const CACHED_CELLS: usize = 1 << 20;

pub struct Generator {
    is_recording: bool,
    /// Whether each pass is timed. Not every platform has a clock.
    is_timed: bool,
    /// The last project without its stack and the fields that cannot affect a pass's result, and
    /// its blank map. The cache is valid while these stay the same.
    context: Option<(Project, Map)>,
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
        let blank = self.prepare(project);
        self.choose(project, &project.problems(), &blank)
    }

    /// Like [`Self::run`], for a project that has no problems. Nothing is cached for another run.
    pub fn run_once(mut self, project: &Project) -> Outcome {
        self.choose(project, &Problems::default(), &project.blank_map())
    }

    fn choose(&mut self, project: &Project, problems: &Problems, blank: &Map) -> Outcome {
        let mut first = self.attempt(project, problems, blank, 0);
        if first.unmet.is_some() && !first.has_error() {
            for number in 1..project.attempts {
                let next = self.attempt(project, problems, blank, number);
                if next.unmet.is_none() || next.has_error() || progress::is_stopping() {
                    return next;
                }
                first.seen =
                    first.seen.zip(first.measure(&next.analysis)).map(|(a, b)| a.joined(b));
            }
        }
        first
    }

    /// One attempt, whether or not it meets the requirements.
    pub fn run_attempt(&mut self, project: &Project, number: u32) -> Outcome {
        let blank = self.prepare(project);
        self.attempt(project, &project.problems(), &blank, number)
    }

    /// Forgets the cache if anything but the stack has changed, and returns the blank map.
    fn prepare(&mut self, project: &Project) -> Map {
        let (name, passes, attempts, exports, starred, play) = Default::default();
        // Map Elements heed this one requirement as they are placed.
        let require = Some(Vec::from_iter(
            project.library().keeps_never_stuck.then_some(Requirement::NeverStuck),
        ));
        let context =
            Project { name, passes, require, attempts, exports, starred, play, ..project.clone() };
        // Compare the tile sets too, since a pass in the stack can add a tile.
        let tiles = project.tile_set();
        let is_stale =
            |(cached, blank): &(Project, Map)| *cached != context || *blank.tiles != tiles;
        if self.context.as_ref().is_some_and(is_stale) {
            self.context = None;
            self.attempts.clear();
        }
        self.context.get_or_insert_with(|| (context, project.blank_map())).1.clone()
    }

    fn attempt(
        &mut self,
        project: &Project,
        problems: &Problems,
        blank: &Map,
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

        let library = project.library();
        for (index, node) in project.passes.iter().enumerate().skip(stages.len()) {
            progress::report(number, index);
            if progress::is_stopping() {
                break;
            }
            let before = stages.last().map_or(blank, |stage| &stage.map);
            let problem = problems.by_pass.get(index).and_then(|of_pass| of_pass.first());
            let stage = if !node.runs_at(project.depth) || problem.is_some() {
                Stage::skipped(node, before, problem.map(|problem| problem.message.clone()))
            } else {
                let own_seed = node.seed.unwrap_or(stream_seed(project.seed, number, &node.id));
                let inputs = PassInputs {
                    library,
                    stream_seed: project.floor_seed(own_seed),
                    history_bytes: self.is_recording.then(|| HISTORY_BYTES / project.passes.len()),
                };
                let began = self.is_timed.then(Instant::now);
                let stage = Stage::run(node, &*node.pass, before, inputs);
                Stage { time: began.map(|it| it.elapsed()).unwrap_or_default(), ..stage }
            };
            stages.push(Arc::new(stage));
        }
        Outcome::new(project, blank.clone(), stages.clone(), number)
    }
}
