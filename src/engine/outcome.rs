//! One attempt at a level, checked against the project's requirements.

use std::sync::{Arc, OnceLock};

use super::{Level, Stage, Timeline, blame};
use crate::{
    Error, ErrorKind,
    analysis::{Analysis, Fault},
    level::Map,
    params::{Span, words::counted},
    project::{Project, Requirement},
};

pub struct Outcome {
    name: String,
    pub seed: u64,
    pub blank: Map,
    /// One for each pass of the stack, whether it ran or not.
    pub stages: Vec<Arc<Stage>>,
    /// The number of this attempt, counted from 0.
    pub attempt: u32,
    pub attempts_allowed: u32,
    pub analysis: Arc<Analysis>,
    /// The first requirement that does not hold.
    pub unmet: Option<Requirement>,
    /// If `unmet` is a metric, the range of its values over all the attempts that were made.
    pub seen: Option<Span<f32>>,
    culprit: OnceLock<Option<usize>>,
}

impl Outcome {
    pub(super) fn new(
        project: &Project,
        blank: Map,
        stages: Vec<Arc<Stage>>,
        attempt: u32,
    ) -> Self {
        let analysis = Analysis::new(stages.last().map_or(&blank, |stage| &stage.map).clone());
        let unmet = project.require.iter().find(|requirement| match requirement {
            Requirement::Solvable => analysis.fault.is_some(),
            Requirement::Complete => stages.iter().any(|stage| stage.shortfall.is_some()),
            Requirement::Metric(range) => range
                .value(&analysis)
                .is_some_and(|value| !Span(range.least, range.most).contains(value)),
        });
        let mut outcome = Self {
            seen: None,
            name: project.name.clone(),
            seed: project.seed,
            attempts_allowed: project.attempts,
            unmet: unmet.cloned(),
            analysis: Arc::new(analysis),
            culprit: OnceLock::new(),
            blank,
            stages,
            attempt,
        };
        outcome.seen = outcome.measure(&outcome.analysis);
        outcome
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

    /// The index of the pass that made the level unsolvable or, in a solvable level, that cut off
    /// some floor.
    pub fn culprit(&self) -> Option<usize> {
        *self.culprit.get_or_init(|| match self.analysis.fault {
            Some(Fault::OutOfReach(_)) => blame::for_fault(&self.stages),
            Some(Fault::NoStart | Fault::NoExit) => None,
            None => blame::for_cut_off_floor(&self.stages),
        })
    }

    /// An error unless every pass ran and every requirement holds.
    pub fn accept(&self) -> Result<(), Error> {
        match (self.failure(), self.unmet.as_ref().filter(|_| !self.has_error())) {
            (None, _) => Ok(()),
            (Some(trouble), None) => Err(Error::invalid(trouble.to_string())),
            (Some(trouble), Some(requirement)) => {
                let attempts = counted(self.attempts_allowed, "attempt");
                let message = format!(
                    "seed {}: {requirement} was not met in {attempts}: {trouble}",
                    self.seed
                );
                Err(Error::new(ErrorKind::Unmet, message))
            }
        }
    }

    pub fn level(&self) -> Level {
        Level {
            name: self.name.clone(),
            seed: self.seed,
            analysis: self.analysis.clone(),
            warnings: self.warnings().iter().map(ToString::to_string).collect(),
            timeline: Some(Timeline::of(self)).filter(|timeline| timeline.frame_count() > 0),
        }
    }

    /// Makes a [`Level`] from a map of an earlier moment, without warnings or a timeline.
    pub fn level_at(&self, map: Map) -> Level {
        let analysis = Arc::new(Analysis::new(map));
        Level {
            name: self.name.clone(),
            seed: self.seed,
            analysis,
            warnings: Vec::new(),
            timeline: None,
        }
    }
}
