//! What a project makes of many seeds: a row for each, and what they add up to.

mod axis;
mod html;
mod miniature;
mod report;
mod tally;

pub use axis::Axis;
pub use miniature::Miniature;
pub use report::{Report, summary};
pub use tally::{HEAT_MAPS, Tally};

use crate::{
    analysis::{METRICS, Measure},
    engine::{Generator, Progress, Trouble},
    level::Cancelled,
    project::Project,
};

/// A project, and what is to be measured of its levels.
#[derive(Clone, PartialEq)]
pub struct Survey {
    pub project: Project,
}

/// One seed. If it failed, the values and the miniature are those of its first attempt.
pub struct Row {
    pub seed: u64,
    pub is_ok: bool,
    pub attempts: u32,
    /// One for each of the survey's measures.
    pub values: Vec<f32>,
    pub troubles: Vec<Trouble>,
    pub miniature: Miniature,
}

impl Survey {
    /// Leaves out what has no effect on the levels, so that two surveys of one design are equal.
    pub fn of(project: &Project) -> Self {
        let (seed, starred, exports) = Default::default();
        Self { project: Project { seed, starred, exports, ..project.clone() } }
    }

    pub fn measures(&self) -> Vec<Measure> {
        METRICS.iter().map(|metric| metric.measure).collect()
    }

    pub fn row(&self, seed: u64, progress: &Progress) -> Result<Row, Cancelled> {
        let outcome =
            Generator::plain().run(&Project { seed, ..self.project.clone() }, progress)?;
        let failure = outcome.failure();
        Ok(Row {
            seed,
            is_ok: failure.is_none(),
            attempts: if outcome.unmet.is_some() {
                self.project.attempts
            } else {
                outcome.attempt + 1
            },
            values: METRICS.iter().map(|metric| (metric.of)(&outcome.analysis)).collect(),
            troubles: failure.map_or_else(|| outcome.warnings(), |failure| vec![failure]),
            miniature: Miniature::of(&outcome.analysis.map),
        })
    }
}
