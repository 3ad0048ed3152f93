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
    run::Run,
    stage::{PassInputs, Setting, Stage},
};
use crate::{
    Error, ErrorKind,
    analysis::Analysis,
    level::Recorder,
    params::{Problem, Step},
    passes::{AnyPass, Brief, Keeping, Library, Rations, RolledWorld, Stairs, World},
    progress,
    project::{Problems, Project, Requirement},
    work,
};

const HISTORY_BYTES: usize = 256 << 20;
/// Failed attempts are cached too, since an edit tries them again, up to this many cells in all.
const CACHED_CELLS: usize = 1 << 20;

/// Which attempt at a level is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// The first that meets the requirements.
    Choose,
    /// The same, of a project that has no problems, and with nothing cached.
    Once,
    Attempt(u32),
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
        self.run_as(project, None, Mode::Choose)
    }

    /// Like [`Self::run`], for a project that has no problems. Nothing is cached for another run.
    pub fn run_once(mut self, project: &Project) -> Outcome {
        self.run_as(project, None, Mode::Once)
    }

    /// One attempt, whether or not it meets the requirements. A whole world has no attempts of its own.
    pub fn run_attempt(&mut self, project: &Project, number: u32) -> Outcome {
        self.run_as(project, None, Mode::Attempt(number))
    }

    /// Like [`Self::run`], in one roll of the project's run.
    pub(super) fn run_in(&mut self, project: &Project, run: &Run) -> Outcome {
        self.run_as(project, Some(run), Mode::Choose)
    }

    /// A floor between some stairs.
    pub(super) fn run_between(&mut self, project: &Project, stairs: Stairs, run: &Run) -> Outcome {
        self.run_floor(project, &project.problems_unless_sound(), (stairs, run), Mode::Choose)
    }

    fn run_as(&mut self, project: &Project, run: Option<&Run>, mode: Mode) -> Outcome {
        let problems =
            if mode == Mode::Once { Default::default() } else { project.problems_unless_sound() };
        let rolled = match project
            .world
            .as_ref()
            .map(|world| rolled_world(project, world, &problems))
            .transpose()
        {
            Ok(rolled) => rolled,
            Err(error) => return Outcome::refused(project, error),
        };
        let ids = Vec::from_iter(
            rolled.iter().flat_map(|it| &it.plan.rooms).map(|room| room.name.as_str()),
        );
        let (run, missed) = run.map_or_else(|| Run::of(project, &ids), |run| (run.clone(), None));
        let mut outcome = match rolled {
            Some(rolled) => self
                .run_world(project, &problems, (rolled, &run), mode)
                .unwrap_or_else(|error| Outcome::refused(project, error)),
            None => self.run_floor(project, &problems, (stairs_of(project, &run), &run), mode),
        };
        missed.into_iter().for_each(|missed| missed.refuse(&mut outcome));
        outcome
    }

    /// Generates the chosen level of a world, or else the whole.
    fn run_world(
        &mut self,
        project: &Project,
        problems: &Problems,
        (rolled, run): (RolledWorld, &Run),
        mode: Mode,
    ) -> Result<Outcome, Error> {
        let Project { seed, level, .. } = project;
        if let Some(what) = run.quotas.homeless.as_ref().filter(|_| project.is_whole_world()) {
            return Err(Error::new(
                ErrorKind::Unmet,
                format!("seed {seed}: the quota of `{what}` has no level to go on"),
            ));
        }
        let (history, briefs) = (self.is_recording.then_some(HISTORY_BYTES), rolled.briefs());
        let (is_recording, is_timed) =
            (self.is_recording && !project.is_whole_world(), self.is_timed);
        let mode = if project.is_whole_world() { Mode::Choose } else { mode };
        let ids = BTreeSet::from_iter(briefs.iter().map(|brief| &brief.id));
        self.levels.retain(|id, _| ids.contains(id));
        let mut generate = |project: &Project, brief: &Brief| {
            let generator = self.levels.entry(brief.id.clone()).or_insert_with(Self::plain);
            if is_recording && !generator.is_recording || is_timed != generator.is_timed {
                *generator = Self { is_timed, ..Self::new(is_recording) };
            }
            let ground = generator.prepare(project, (Stairs::default(), run), Some(brief));
            generator.run_on(project, problems, &ground, mode)
        };
        if project.is_whole_world() {
            return Ok(Outcome::of_world(project, (rolled, &briefs), history, generate));
        }
        let left_out =
            || Error::invalid(format!("seed {seed}, level `{level}`: chance has left it out"));
        Ok(generate(project, briefs.iter().find(|brief| brief.id == *level).ok_or_else(left_out)?))
    }

    fn run_floor(
        &mut self,
        project: &Project,
        problems: &Problems,
        (stairs, run): (Stairs, &Run),
        mode: Mode,
    ) -> Outcome {
        let mut generate = |project: &Project| {
            let ground = match mode {
                Mode::Once => {
                    self.attempts.clear();
                    Ground::of(project, stairs, run.clone())
                }
                _ => self.prepare(project, (stairs, run), None),
            };
            self.run_on(project, problems, &ground, mode)
        };
        if let Mode::Attempt(_) = mode {
            generate(project)
        } else {
            unless_still_there(project, generate)
        }
    }

    fn run_on(
        &mut self,
        project: &Project,
        problems: &Problems,
        ground: &Ground,
        mode: Mode,
    ) -> Outcome {
        work::within(bound_for(ground.blank.grid), || match mode {
            Mode::Attempt(number) => {
                self.attempt(project, problems, ground, number, &mut Ledger::default())
            }
            Mode::Choose | Mode::Once => self.choose(project, problems, ground),
        })
    }

    /// An attempt whose stairs do not line up is taken only if no other meets the requirements.
    fn choose(&mut self, project: &Project, problems: &Problems, ground: &Ground) -> Outcome {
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
                _ => {
                    (!is_last && is_hopeless(project, ground, &next)).then_some(EarlyEnd::Hopeless)
                }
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
            (best.attempts_made, best.early_end) = (number + u32::from(!is_cut_short), early_end);
            if is_last || best.early_end.is_some() {
                break;
            }
        }
        best.expect("an attempt was made")
    }

    /// Forgets the cache if anything but the stack has changed.
    fn prepare(
        &mut self,
        project: &Project,
        (stairs, run): (Stairs, &Run),
        brief: Option<&Brief>,
    ) -> Ground {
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
        let brought = brief.map(|it| it.brought_for(&tiles)).unwrap_or_default();
        let is_stale = |(cached, ground): &(Project, Ground)| {
            *cached != context
                || *ground.blank.tiles != tiles
                || ground.stairs != stairs
                || ground.blank.brought() != brought
                || ground.run.quotas.rations != run.quotas.rations
        };
        if self.context.as_ref().is_some_and(is_stale) {
            self.context = None;
            self.attempts.clear();
        }
        let new = || (context, Ground::of(project, stairs, run.clone()).bringing(brought));
        Ground {
            run: run.clone(),
            brief: brief.cloned().map(Arc::new),
            ..self.context.get_or_insert_with(new).1.clone()
        }
    }

    fn attempt(
        &mut self,
        project: &Project,
        problems: &Problems,
        ground: &Ground,
        number: u32,
        ledger: &mut Ledger,
    ) -> Outcome {
        let (Ground { blank, stairs, kept, brief, run }, mut uncached) = (ground, Vec::new());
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
                let quota = if let AnyPass::Quota(quota) = &node.pass {
                    Some(quota.what.as_str())
                } else {
                    None
                };
                let inputs = PassInputs {
                    library: Library {
                        rations: Rations::new(&run.quotas.rations, quota.zip(setting.share)),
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

/// The levels and links of a project's world, unless the project has a problem that keeps it from being generated.
fn rolled_world(
    project: &Project,
    world: &World,
    problems: &Problems,
) -> Result<RolledWorld, Error> {
    let is_of_world = |it: &&Problem| matches!(it.path[..], [Step::Field("world" | "level"), ..]);
    match problems.general.iter().find(|it| project.is_whole_world() || is_of_world(it)) {
        Some(problem) => Err(Error::invalid(project.describe(problem))),
        None => project.roll(world),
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
