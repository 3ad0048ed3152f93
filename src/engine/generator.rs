//! Runs a stack until its requirements hold, and remembers enough to rerun only what changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Instant,
};

use super::{
    Outcome, blame,
    floors_above::stairs_of,
    ground::Ground,
    ledger::{Ledger, bound_for},
    outcome::EarlyEnd,
    stage::Setting,
    stage::{PassInputs, Stage},
};
use crate::{
    Error, ErrorKind,
    analysis::Analysis,
    level::Recorder,
    params::{Problem, Step},
    passes::{Brief, Keeping, Library, Stairs, World},
    progress,
    project::{Problems, Project, Requirement},
    work,
};

const HISTORY_BYTES: usize = 256 << 20;
/// Failed attempts are cached too, since an edit tries them again, up to this many cells in all.
const CACHED_CELLS: usize = 1 << 20;

pub struct Generator {
    is_recording: bool,
    /// Whether each pass is timed. Not every platform has a clock.
    is_timed: bool,
    /// The last project without its stack and the fields that cannot affect a pass's result, and
    /// its ground. The cache is valid while these stay the same.
    context: Option<(Project, Ground)>,
    /// The stages of the first few attempts, as far as they were last run.
    attempts: Vec<Vec<Arc<Stage>>>,
    /// A generator for each level of a world, by its id.
    levels: BTreeMap<String, Self>,
}

impl Generator {
    pub fn new(is_recording: bool) -> Self {
        Self {
            is_recording,
            is_timed: false,
            context: None,
            attempts: Vec::new(),
            levels: BTreeMap::new(),
        }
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
        match &project.world {
            Some(world) => {
                self.run_world(project, world).unwrap_or_else(|it| Outcome::refused(project, it))
            }
            None => self.run_between(project, stairs_of(project)),
        }
    }

    /// Generates the chosen level of a world, or else the whole.
    fn run_world(&mut self, project: &Project, world: &World) -> Result<Outcome, Error> {
        let problems = project.problems_unless_sound();
        let is_of_world =
            |it: &&Problem| matches!(it.path[..], [Step::Field("world" | "level"), ..]);
        let refusing = if project.is_whole_world() {
            problems.general.first()
        } else {
            problems.general.iter().find(is_of_world)
        };
        if let Some(problem) = refusing {
            return Err(Error::invalid(project.describe(problem)));
        }
        let (rolled, history) = (project.roll(world)?, self.is_recording.then_some(HISTORY_BYTES));
        let (is_recording, is_timed, briefs) =
            (self.is_recording && !project.is_whole_world(), self.is_timed, rolled.briefs());
        let ids = BTreeSet::from_iter(briefs.iter().map(|brief| &brief.id));
        self.levels.retain(|id, _| ids.contains(id));
        let mut generate = |project: &Project, brief: &Brief| {
            let generator = self.levels.entry(brief.id.clone()).or_insert_with(Self::plain);
            if is_recording && !generator.is_recording || is_timed != generator.is_timed {
                *generator = Self { is_timed, ..Self::new(is_recording) };
            }
            let ground = Ground {
                brief: Some(brief.clone().into()),
                ..generator.prepare(project, Stairs::default())
            };
            generator.choose(project, &problems, &ground)
        };
        if project.is_whole_world() {
            return Ok(Outcome::of_world(project, (rolled, &briefs), history, generate));
        }
        let Project { seed, level, .. } = project;
        let left_out =
            || Error::invalid(format!("seed {seed}, level `{level}`: chance has left it out"));
        Ok(generate(project, briefs.iter().find(|brief| brief.id == *level).ok_or_else(left_out)?))
    }

    pub(super) fn run_between(&mut self, project: &Project, stairs: Stairs) -> Outcome {
        let problems = project.problems_unless_sound();
        unless_still_there(project, |project| {
            let ground = self.prepare(project, stairs);
            self.choose(project, &problems, &ground)
        })
    }

    /// Like [`Self::run`], for a project that has no problems. Nothing is cached for another run.
    pub fn run_once(mut self, project: &Project) -> Outcome {
        if project.world.is_some() {
            return self.run(project);
        }
        let stairs = stairs_of(project);
        unless_still_there(project, |project| {
            self.attempts.clear();
            self.choose(project, &Problems::default(), &Ground::of(project, stairs))
        })
    }

    /// An attempt whose stairs do not line up is taken only if no other meets the requirements.
    fn choose(&mut self, project: &Project, problems: &Problems, ground: &Ground) -> Outcome {
        work::within(bound_for(ground.blank.grid), || {
            let (mut best, ledger) = (None::<Outcome>, &mut Ledger::default());
            for number in 0.. {
                let next = self.attempt(project, problems, ground, number, ledger);
                let is_cut_short = next.early_end.is_some();
                let is_final = next.unmet.is_none()
                    && next.failure.is_none()
                    && ground.stairs.line_up_in(&next.analysis.map)
                    || next.has_error();
                if is_final && (!is_cut_short || number == 0) || progress::is_stopping() {
                    return next;
                }
                let is_last = number + 1 >= project.attempts;
                let early_end = match work::is_spent() {
                    true if is_cut_short || !is_last => {
                        Some(EarlyEnd::Spent(ledger.account(ground.blank.grid)))
                    }
                    _ => (!is_last && is_hopeless(project, ground, &next))
                        .then_some(EarlyEnd::Hopeless),
                };
                let best = match &mut best {
                    Some(best) if is_cut_short => best,
                    Some(best) if best.unmet.is_none() || next.unmet.is_some() => {
                        best.seen =
                            best.seen.zip(best.measure(&next.analysis)).map(|(a, b)| a.joined(b));
                        best
                    }
                    best => best.insert(next),
                };
                (best.attempts_made, best.early_end) =
                    (number + u32::from(!is_cut_short), early_end);
                if is_last || best.early_end.is_some() {
                    break;
                }
            }
            best.expect("an attempt was made")
        })
    }

    /// One attempt, whether or not it meets the requirements.
    pub fn run_attempt(&mut self, project: &Project, number: u32) -> Outcome {
        let (ground, problems) =
            (self.prepare(project, stairs_of(project)), project.problems_unless_sound());
        work::within(bound_for(ground.blank.grid), || {
            self.attempt(project, &problems, &ground, number, &mut Ledger::default())
        })
    }

    /// Forgets the cache if anything but the stack has changed.
    fn prepare(&mut self, project: &Project, stairs: Stairs) -> Ground {
        let (name, passes, attempts, exports, starred, weights, play) = Default::default();
        // A stage knows what it got of these, so a change to them reruns only the passes that it affects.
        let (variables, groups, stacks, world) = Default::default();
        // Map Elements heed this one requirement as they are placed.
        let require = Some(Vec::from_iter(
            project.library().keeps_never_stuck.then_some(Requirement::NeverStuck),
        ));
        let context = Project {
            variables,
            groups,
            stacks,
            world,
            name,
            passes,
            require,
            attempts,
            exports,
            starred,
            weights,
            play,
            ..project.clone()
        };
        // A pass in the stack can add a tile, or move the exit of the floor above.
        let tiles = project.tile_set();
        let is_stale = |(cached, ground): &(Project, Ground)| {
            *cached != context || *ground.blank.tiles != tiles || ground.stairs != stairs
        };
        if self.context.as_ref().is_some_and(is_stale) {
            self.context = None;
            self.attempts.clear();
        }
        let new = || (context, Ground::of(project, stairs));
        self.context.get_or_insert_with(new).1.clone()
    }

    fn attempt(
        &mut self,
        project: &Project,
        problems: &Problems,
        ground: &Ground,
        number: u32,
        ledger: &mut Ledger,
    ) -> Outcome {
        let (Ground { blank, stairs, kept, brief }, mut uncached) = (ground, Vec::new());
        let slot = number as usize;
        if slot == self.attempts.len() && slot * blank.grid.area() < CACHED_CELLS {
            self.attempts.push(Vec::new());
        }
        let (stages, stack) =
            (self.attempts.get_mut(slot).unwrap_or(&mut uncached), project.stack());
        stages.truncate(stack.len());
        let library = Library { stairs: *stairs, tiles: blank.tiles.all(), ..project.library() };
        let (settings, mut early_end) = (ground.settings(project, &stack, number), None);
        for (index, (entry, setting)) in stack.iter().zip(settings).enumerate() {
            let problem = problems.by_pass.get(index).and_then(|of_pass| of_pass.first());
            let (node, problem) = (entry.as_run(), problem.map(|problem| &problem.message));
            let is_skipped =
                !entry.runs || entry.is_group() || problem.is_some() || early_end.is_some();
            let is_same = |old: &Arc<Stage>| match is_skipped {
                true => !old.has_run && old.node == node && old.error.as_ref() == problem,
                false => old.has_run && old.node == node && old.setting == setting,
            };
            if let Some(old) = stages
                .get(index)
                .filter(|old| is_same(old) && (is_skipped || work::can_afford(old.steps)))
            {
                work::spend(old.steps);
                ledger.note(index, old);
                continue;
            }
            stages.truncate(index);
            progress::report(number, index);
            if progress::is_stopping() {
                break;
            }
            let before = stages.last().map_or(blank, |stage| &stage.map);
            let hazards = stages.last().map(|stage| stage.hazards.clone()).unwrap_or_default();
            let stage = if is_skipped {
                Stage::skipped(&node, before, hazards, problem.cloned())
            } else {
                let (level, arranged) = (kept.as_deref(), project.arrangement());
                let inputs = PassInputs {
                    library: Library {
                        keeping: Keeping { level, arranged, pass: &node.id },
                        ..library
                    },
                    hazards,
                    setting,
                    history_bytes: self.is_recording.then(|| HISTORY_BYTES / stack.len()),
                };
                let began = self.is_timed.then(Instant::now);
                let mut stage = Stage::run(&node, &*node.pass, before, inputs);
                if let Some(reason) = stage.shortfall.as_mut().filter(|_| node.pass.joins_floor()) {
                    reason.extend(blame::for_sealed_floor(stages, &stage.map));
                }
                Stage { time: began.map(|it| it.elapsed()).unwrap_or_default(), ..stage }
            };
            ledger.note(index, &stage);
            let stage = if !is_skipped && work::is_spent() {
                let account = ledger.account(blank.grid);
                early_end = Some(EarlyEnd::Spent(account.clone()));
                Stage::skipped(&node, before, stage.hazards, Some(account))
            } else {
                stage
            };
            stages.push(Arc::new(stage));
        }
        let last = stages.last().map_or(blank, |stage| &stage.map);
        let judged = brief.as_ref().map_or_else(|| last.clone(), |it| it.as_visited(last, library));
        let mut outcome = Outcome::new(project, blank.clone(), stages.clone(), judged, number);
        (outcome.kept, outcome.stairs, outcome.early_end) = (kept.clone(), *stairs, early_end);
        if let Some(brief) =
            brief.as_ref().filter(|_| outcome.unmet.is_none() && !outcome.has_error())
        {
            let map = Recorder::new(last.clone(), self.is_recording.then_some(HISTORY_BYTES));
            match brief.fit(map, &outcome.analysis.map, library) {
                Ok(map) => {
                    let stage = outcome.closing.insert(Stage::closing("Portals", map).into());
                    outcome.fitted = Some(Analysis::new(stage.map.clone()).into());
                }
                Err(cause) => {
                    outcome.failure =
                        Some(Error::new(ErrorKind::Unmet, format!("{}: {cause}", outcome.label())))
                }
            }
        }
        outcome
    }
}

/// Whether no later attempt can do better than one that has failed: it would draw the same random numbers, or
/// its plan could not fit either.
fn is_hopeless(project: &Project, ground: &Ground, failed: &Outcome) -> bool {
    let next = ground.settings(project, &project.stack(), failed.attempt + 1);
    let repeats = |(stage, next): (&Arc<Stage>, Setting)| !stage.has_drawn || stage.setting == next;
    failed.last_map().plan().is_some_and(|plan| plan.is_hopeless)
        || failed.stages.iter().zip(next).all(repeats)
}

/// Generates a project's level. If a part was kept from that very level, and it still has that part, it stays
/// whole, so that keeping alone changes nothing.
fn unless_still_there(project: &Project, mut generate: impl FnMut(&Project) -> Outcome) -> Outcome {
    let has_part = |outcome: &Outcome| {
        let kept = project.kept_on(project.floor());
        kept.is_some_and(|kept| kept.is_in(outcome.last_map()))
    };
    let whole = project.before_keeping().map(|before| generate(&before));
    whole.filter(has_part).unwrap_or_else(|| generate(project))
}
