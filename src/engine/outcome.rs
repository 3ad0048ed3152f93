//! One attempt at a level, judged.

use std::sync::{Arc, OnceLock};

use super::{Level, Stage, Timeline, blame};
use crate::{
    Error, ErrorKind,
    analysis::{Analysis, Fault},
    level::Map,
    params::{Choice, words::counted},
    project::{Project, Requirement},
};

pub struct Outcome {
    name: String,
    pub seed: u64,
    pub blank: Map,
    /// One for each pass of the stack, whether it ran or not.
    pub stages: Vec<Arc<Stage>>,
    /// From 0.
    pub attempt: u32,
    pub attempts_allowed: u32,
    pub analysis: Arc<Analysis>,
    /// The first requirement that does not hold.
    pub unmet: Option<Requirement>,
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
        });
        Self {
            name: project.name.clone(),
            seed: project.seed,
            attempts_allowed: project.attempts,
            unmet: unmet.cloned(),
            analysis: Arc::new(analysis),
            culprit: OnceLock::new(),
            blank,
            stages,
            attempt,
        }
    }

    /// The first pass that could not run, and why.
    pub fn error(&self) -> Option<(&Stage, &str)> {
        self.stages.iter().find_map(|stage| Some((&**stage, stage.error.as_deref()?)))
    }

    pub fn shortfalls(&self) -> impl Iterator<Item = (&Stage, &str)> {
        self.stages.iter().filter_map(|stage| Some((&**stage, stage.shortfall.as_deref()?)))
    }

    /// The pass that broke the way, or that cut floor off a level that is solvable all the same.
    pub fn culprit(&self) -> Option<usize> {
        *self.culprit.get_or_init(|| match self.analysis.fault {
            Some(Fault::OutOfReach(_)) => blame::for_fault(&self.stages),
            Some(Fault::NoStart | Fault::NoExit) => None,
            None => blame::for_cut_off_floor(&self.stages),
        })
    }

    /// Why the level cannot be finished, and which pass did it or would mend it.
    fn unsolvable(&self) -> Option<String> {
        let fault = self.analysis.fault.as_ref()?.describe(&self.analysis.map);
        Some(match (self.culprit(), self.shortfalls().next()) {
            (Some(index), _) => format!("{fault}; {} broke the way", named(&self.stages[index])),
            (None, Some((stage, reason))) => format!("{fault}; {}: {reason}", named(stage)),
            (None, None) => format!("{fault}; a StartAndExit pass would place it"),
        })
    }

    fn described_shortfalls(&self) -> impl Iterator<Item = String> {
        self.shortfalls().map(|(stage, reason)| format!("{}: {reason}", named(stage)))
    }

    /// An error unless every pass ran and every requirement holds.
    pub fn accept(&self) -> Result<(), Error> {
        if let Some((stage, error)) = self.error() {
            return Err(Error::invalid(format!("{}: {error}", named(stage))));
        }
        let Some(requirement) = &self.unmet else { return Ok(()) };
        let cause = match requirement {
            Requirement::Solvable => self.unsolvable(),
            Requirement::Complete => self.described_shortfalls().next(),
        };
        let message = format!(
            "seed {}: {} was not met in {}: {}",
            self.seed,
            requirement.variant().name,
            counted(self.attempts_allowed, "attempt"),
            cause.unwrap_or_default()
        );
        Err(Error::new(ErrorKind::Unmet, message))
    }

    pub fn level(&self) -> Level {
        let unsolvable = self.unsolvable().map(|cause| format!("not solvable: {cause}"));
        Level {
            name: self.name.clone(),
            seed: self.seed,
            analysis: self.analysis.clone(),
            warnings: self.described_shortfalls().chain(unsolvable).collect(),
            timeline: Some(Timeline::of(self)).filter(|timeline| timeline.frame_count() > 0),
        }
    }

    /// The level as it stood at some earlier moment.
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

fn named(stage: &Stage) -> String {
    format!("pass `{}` ({})", stage.node.id, stage.node.pass.name())
}
