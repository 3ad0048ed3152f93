//! Measures a project over many seeds: a row for each seed, and totals over all rows.

mod axis;
mod html;
mod miniature;
mod report;
mod tally;
mod verdict_fault;

pub use axis::Axis;
pub use miniature::Miniature;
pub use report::{Report, summary};
pub use tally::{HEAT_MAPS, Tally};
pub use verdict_fault::VerdictFault;

use crate::{
    analysis::{METRICS, Measure, Unit},
    engine::{FaultReport, Generator},
    playtest::{Bot, Score},
    progression::Verdict,
    project::Project,
};

const BOT_MEASURES: [Measure; 3] = [
    Measure {
        name: "bot_won",
        unit: Unit::Flag,
        help: "Whether the bot reached the exit: 1 if it did.",
    },
    Measure {
        name: "bot_turns",
        unit: Unit::Count,
        help: "The turns until the bot left, died or gave up.",
    },
    Measure {
        name: "bot_damage",
        unit: Unit::Count,
        help: "The hit points or cards that the bot lost.",
    },
];

/// A project, and what is to be measured of its levels.
#[derive(Clone, PartialEq)]
pub struct Survey {
    pub project: Project,
    /// Whether the bot plays each level.
    pub has_bot: bool,
}

/// The results for one seed. If it failed, the values and the miniature are those of its first
/// attempt.
pub struct SeedRow {
    pub seed: u64,
    pub is_ok: bool,
    pub attempts: u32,
    pub verdict: Verdict,
    /// One for each of the survey's measures.
    pub values: Vec<f32>,
    pub faults: Vec<FaultReport>,
    pub miniature: Miniature,
}

impl SeedRow {
    /// What is wrong with a level that met the requirements.
    pub fn verdict_fault(&self) -> Option<VerdictFault> {
        if self.is_ok { VerdictFault::of(self.verdict) } else { None }
    }
}

impl Survey {
    /// A survey of a project. It leaves out what has no effect on the levels, so that two surveys
    /// of one design are equal.
    pub fn of(project: &Project, has_bot: bool) -> Self {
        let (seed, starred, exports) = Default::default();
        let play = if has_bot { project.play.clone() } else { Default::default() };
        Self { project: Project { seed, starred, exports, play, ..project.without_art() }, has_bot }
    }

    pub fn measures(&self) -> Vec<Measure> {
        let of_bot = if self.has_bot { &BOT_MEASURES[..] } else { &[] };
        METRICS.iter().map(|metric| metric.measure).chain(of_bot.iter().copied()).collect()
    }

    pub fn row(&self, seed: u64) -> SeedRow {
        let project = Project { seed, ..self.project.clone() };
        let outcome = Generator::plain().run(&project);
        let mut values: Vec<f32> =
            METRICS.iter().map(|metric| (metric.of)(&outcome.analysis)).collect();
        if self.has_bot {
            let Score { has_won, turns, damage } =
                Bot::score(project.into(), &outcome.analysis.map);
            values.extend([f32::from(has_won), turns as f32, damage as f32]);
        }
        let deciding_fault = outcome.deciding_fault();
        SeedRow {
            seed,
            is_ok: deciding_fault.is_none(),
            attempts: if outcome.unmet.is_some() {
                self.project.attempts
            } else {
                outcome.attempt + 1
            },
            verdict: outcome.analysis.verdict(),
            values,
            faults: deciding_fault.map_or_else(|| outcome.warnings(), |it| vec![it]),
            miniature: Miniature::of(&outcome.analysis.map),
        }
    }
}
