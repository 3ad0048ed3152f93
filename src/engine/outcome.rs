//! One attempt at a level, checked against the project's requirements.

use std::sync::{Arc, OnceLock};

use super::{
    Culprit, Level, Stage, Timeline, blame,
    pass_warnings::{PassWarning, Severity, pass_warnings},
};
use crate::{
    Error, ErrorKind,
    analysis::{Analysis, Metric},
    level::{Map, Plan},
    params::{Span, words::counted},
    passes::{KeptLevel, Stairs},
    progression::Fault,
    project::{Project, Requirement},
};

/// Why a generation that has not met its requirements makes no other attempt.
#[derive(Clone, PartialEq)]
pub enum EarlyEnd {
    /// No other attempt could differ, or its plan could not fit either.
    Hopeless,
    /// The work met its bound. The text says where it went.
    Spent(String),
}

pub struct Outcome {
    pub seed: u64,
    pub depth: u32,
    is_floor: bool,
    pub blank: Map,
    /// The kept part that it was generated round, and its stairs.
    pub kept: Option<Arc<KeptLevel>>,
    pub stairs: Stairs,
    /// One for each pass and group of the stack, whether it ran or not.
    pub stages: Vec<Arc<Stage>>,
    /// The number of this attempt, counted from 0.
    pub attempt: u32,
    pub attempts_allowed: u32,
    /// How many attempts were made, and why no more were, if the project allows more.
    pub attempts_made: u32,
    pub early_end: Option<EarlyEnd>,
    pub analysis: Arc<Analysis>,
    /// The first requirement that does not hold.
    pub unmet: Option<Requirement>,
    /// If `unmet` is a metric, the range of its values over all the attempts that were made.
    pub seen: Option<Span<f32>>,
    /// The id of a world's level, and that level with its portals and what it holds.
    pub level: String,
    pub fitted: Option<Arc<Analysis>>,
    /// The frames in which such a level is fitted, or a whole world is joined.
    pub closing: Option<Arc<Stage>>,
    /// The plan of a whole world.
    pub plan: Option<Plan>,
    /// The levels of a whole world.
    pub parts: Arc<[super::WorldPart]>,
    /// Why a level cannot serve in its world, or why a whole world lacks one.
    pub failure: Option<Error>,
    pub(super) pass_warnings: Vec<PassWarning>,
    culprit: OnceLock<Option<Culprit>>,
}

impl Outcome {
    /// `judged` is the map that must meet the requirements.
    pub(super) fn new(
        project: &Project,
        blank: Map,
        stages: Vec<Arc<Stage>>,
        judged: Map,
        attempt: u32,
    ) -> Self {
        let analysis = Analysis::new(judged);
        let mut outcome = Self {
            seen: None,
            level: project.level.clone(),
            fitted: None,
            closing: None,
            plan: None,
            parts: Arc::default(),
            failure: None,
            kept: None,
            stairs: Stairs::default(),
            seed: project.seed,
            depth: project.depth,
            is_floor: project.floors > 1,
            attempts_allowed: project.attempts,
            attempts_made: attempt + 1,
            early_end: None,
            unmet: None,
            pass_warnings: pass_warnings(&stages, &analysis, project.library()),
            analysis: Arc::new(analysis),
            culprit: OnceLock::new(),
            blank,
            stages,
            attempt,
        };
        let requirements = project.requirements_of(&outcome.analysis);
        outcome.unmet = requirements.into_iter().find(|&wanted| !outcome.meets(wanted)).cloned();
        outcome.seen = outcome.measure(&outcome.analysis);
        outcome
    }

    /// The map after the last pass. Unlike that of the analysis, its keyless locks are not shut.
    pub fn last_map(&self) -> &Map {
        self.stages.last().map_or(&self.blank, |stage| &stage.map)
    }

    /// The level as a game gets it.
    pub fn finished(&self) -> &Arc<Analysis> {
        self.fitted.as_ref().unwrap_or(&self.analysis)
    }

    fn meets(&self, requirement: &Requirement) -> bool {
        match requirement {
            Requirement::Solvable => self.analysis.fault.is_none(),
            Requirement::NeverStuck => self.analysis.verdict().never_stuck == Some(true),
            Requirement::Complete => self.shortfalls().next().is_none(),
            // The one is unfolded before a level is judged, and the other is asked of a whole run.
            Requirement::OnFloors(_) | Requirement::Total(_) => true,
            // A metric that does not exist is a problem of the project, and is reported as one.
            Requirement::Metric(range) if Metric::named(&range.name).is_none() => true,
            Requirement::Metric(range) => range
                .value(&self.analysis)
                .is_some_and(|value| Span(range.least, range.most).contains(value)),
        }
    }

    /// Each pass that did only part of what it was asked, or spoilt another's work, with the reason.
    pub fn shortfalls(&self) -> impl Iterator<Item = (usize, &str)> {
        let stages = self.stages.iter().enumerate();
        let own = stages.filter_map(|(pass, stage)| Some((pass, stage.shortfall.as_deref()?)));
        let found = self.pass_warnings.iter().filter(|it| it.severity == Severity::Shortfall);
        own.chain(found.map(|it| (it.pass, it.reason.as_str())))
    }

    /// The warnings about the pass with this id.
    pub fn warnings_about<'a>(&'a self, id: &str) -> impl Iterator<Item = &'a str> {
        let found = self.pass_warnings.iter().map(|it| (it.pass, it.reason.as_str()));
        let all = self.shortfalls().chain(found);
        all.filter(move |&(pass, _)| self.stages[pass].node.id == id).map(|(_, reason)| reason)
    }

    /// The unmet metric's value in `level`, as a range of one value.
    pub(super) fn measure(&self, level: &Analysis) -> Option<Span<f32>> {
        let Some(Requirement::Metric(range)) = &self.unmet else { return None };
        range.value(level).map(|value| Span(value, value))
    }

    /// Whether any pass could not run.
    pub fn has_error(&self) -> bool {
        self.stages.iter().any(|stage| stage.error.is_some())
    }

    /// The pass that made the level unsolvable. In a solvable level it is the one that let a player
    /// get stuck, or else the one that cut off some floor.
    pub fn culprit(&self) -> Option<Culprit> {
        *self.culprit.get_or_init(|| match self.analysis.fault {
            _ if self.stages.is_empty() => None,
            Some(Fault::OutOfReach { first, .. }) => {
                blame::for_missed_entity(&self.stages, self.analysis.map.entities()[first].cell)
            }
            Some(Fault::NoStart | Fault::NoExit | Fault::NoRoomAt(_) | Fault::Unknown) => None,
            None if self.analysis.traps().is_some() => {
                blame::for_trap(&self.stages, self.analysis.witness()?.end.at)
            }
            None => blame::for_cut_off_floor(&self.stages),
        })
    }

    /// What a message calls the level: its seed, and its floor if the project has several.
    pub(super) fn label(&self) -> String {
        if !self.level.is_empty() {
            return format!("seed {}, level `{}`", self.seed, self.level);
        }
        let floor = self.is_floor.then(|| format!(", depth {}", self.depth));
        format!("seed {}{}", self.seed, floor.unwrap_or_default())
    }

    /// An error unless every pass ran and every requirement holds.
    pub fn accept(&self) -> Result<(), Error> {
        let unmet = |message: String| {
            Err(Error::new(ErrorKind::Unmet, format!("{}: {message}", self.label())))
        };
        self.failure.clone().map_or(Ok(()), Err)?;
        match (self.deciding_fault(), &self.unmet) {
            (None, _) => Ok(()),
            (Some(fault), Some(requirement)) if !self.parts.is_empty() => {
                unmet(format!("the world is not {requirement}: {fault}"))
            }
            (Some(fault), Some(requirement)) if !self.has_error() => {
                let attempts = counted(self.attempts_made, "attempt");
                unmet(match &self.early_end {
                    None => format!("{requirement} was not met in {attempts}: {fault}"),
                    Some(EarlyEnd::Hopeless) => {
                        format!("{requirement} cannot be met by any attempt: {fault}")
                    }
                    Some(EarlyEnd::Spent(account)) => {
                        format!("{requirement} was not met in {attempts}: {fault}; {account}")
                    }
                })
            }
            _ if let Some(EarlyEnd::Spent(account)) = &self.early_end => unmet(account.clone()),
            (Some(fault), _) => Err(Error::invalid(fault.to_string())),
        }
    }

    /// The finished level, with the name and the art of the project that it was generated from.
    pub fn to_level(&self, project: &Project) -> Level {
        Level {
            name: project.name.clone(),
            project_file: project.links_folder().project_file.clone(),
            art: project.level_art(),
            seed: self.seed,
            depth: self.depth,
            analysis: self.finished().clone(),
            corner: None,
            id: self.level.clone(),
            own_verdict: self.fitted.as_ref().map(|_| self.analysis.verdict()),
            parts: self.parts.clone(),
            warnings: self.warnings().iter().map(ToString::to_string).collect(),
            timeline: Some(Timeline::of(self)).filter(|timeline| timeline.frame_count() > 0),
        }
    }
}
