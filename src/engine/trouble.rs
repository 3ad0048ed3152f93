//! What is wrong with an attempt. The command line, the survey and the workbench all build their
//! messages from this.

use super::Outcome;
use crate::{
    analysis::Fault,
    params::Span,
    project::{MetricRange, Requirement},
};

/// One thing that is wrong. A pass is given by its index in the stack.
#[derive(Clone, Copy)]
pub enum Trouble<'a> {
    /// A pass could not run.
    PassFailed { pass: usize, error: &'a str },
    /// Something cannot be reached. [`Outcome::culprit`] finds the pass to blame.
    Blocked(&'a Fault),
    /// A metric is outside the range that the project requires.
    MetricMissed(&'a MetricRange),
    /// A pass did only part of what it was asked.
    Shortfall { pass: usize, reason: &'a str },
    /// The level has no start or no exit.
    MissingEnd(&'a Fault),
}

impl Trouble<'_> {
    fn breaks(self, requirement: &Requirement) -> bool {
        match self {
            Self::PassFailed { .. } => false,
            Self::Blocked(_) | Self::MissingEnd(_) => *requirement == Requirement::Solvable,
            Self::MetricMissed(_) => matches!(requirement, Requirement::Metric(_)),
            Self::Shortfall { .. } => *requirement == Requirement::Complete,
        }
    }
}

/// A trouble in words, in parts that a survey can group by.
#[derive(Clone, Debug, PartialEq)]
pub struct TroubleReport {
    /// The requirement that it fails. If this is `None`, the trouble is only a warning.
    pub fails: Option<String>,
    /// The pass that is to blame.
    pub pass: Option<String>,
    pub cause: String,
    /// The range of a missed metric's values over all attempts.
    pub seen: Option<Span<f32>>,
}

impl std::fmt::Display for TroubleReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.pass.iter().try_for_each(|pass| write!(f, "{pass}: "))?;
        f.write_str(&self.cause)?;
        self.seen.iter().try_for_each(|seen| {
            write!(f, " {}", Span((seen.0 * 1e3).round() / 1e3, (seen.1 * 1e3).round() / 1e3))
        })
    }
}

impl Outcome {
    /// Everything that is wrong, the most serious first.
    pub fn troubles(&self) -> Vec<Trouble<'_>> {
        let stages = || self.stages.iter().enumerate();
        let failed = stages().filter_map(|(pass, stage)| {
            Some(Trouble::PassFailed { pass, error: stage.error.as_deref()? })
        });
        let shortfalls = stages().filter_map(|(pass, stage)| {
            Some(Trouble::Shortfall { pass, reason: stage.shortfall.as_deref()? })
        });
        let (blocked, missing_end) = match &self.analysis.fault {
            Some(fault @ Fault::OutOfReach(_)) => (Some(Trouble::Blocked(fault)), None),
            Some(fault @ (Fault::NoStart | Fault::NoExit)) => {
                (None, Some(Trouble::MissingEnd(fault)))
            }
            None => (None, None),
        };
        let missed = match &self.unmet {
            Some(Requirement::Metric(range)) => Some(Trouble::MetricMissed(range)),
            _ => None,
        };
        failed.chain(blocked).chain(missed).chain(shortfalls).chain(missing_end).collect()
    }

    pub fn report(&self, trouble: Trouble) -> TroubleReport {
        let title = |pass: usize| self.stages[pass].title();
        let (pass, cause, seen) = match trouble {
            Trouble::PassFailed { pass, error: cause }
            | Trouble::Shortfall { pass, reason: cause } => (Some(title(pass)), cause.into(), None),
            Trouble::MetricMissed(range) => (None, format!("{} was", range.name), self.seen),
            Trouble::Blocked(fault) | Trouble::MissingEnd(fault) => {
                let shortfall =
                    self.stages.iter().find_map(|stage| Some((stage, stage.shortfall.as_ref()?)));
                let blame = match (self.culprit(), shortfall) {
                    (Some(pass), _) => format!("{} broke the way", title(pass)),
                    (None, Some((stage, reason))) => format!("{}: {reason}", stage.title()),
                    (None, None) => "a StartAndExit pass would place it".into(),
                };
                (None, format!("{}; {blame}", fault.describe(&self.analysis.map)), None)
            }
        };
        TroubleReport { fails: None, pass, cause, seen }
    }

    /// Why the level is refused, if it is.
    pub fn failure(&self) -> Option<TroubleReport> {
        let troubles = self.troubles();
        let (trouble, fails) = match *troubles.first()? {
            failed @ Trouble::PassFailed { .. } => (failed, "Every pass runs".into()),
            _ => {
                let requirement = self.unmet.as_ref()?;
                let trouble = troubles.into_iter().find(|trouble| trouble.breaks(requirement))?;
                (trouble, requirement.to_string())
            }
        };
        Some(TroubleReport { fails: Some(fails), ..self.report(trouble) })
    }

    /// What its passes could not do, and then why it is not solvable, if it is not.
    pub fn warnings(&self) -> Vec<TroubleReport> {
        let troubles = self.troubles();
        let breaking = |requirement| {
            let relevant = troubles.iter().filter(move |trouble| trouble.breaks(&requirement));
            relevant.map(|&trouble| self.report(trouble))
        };
        let unsolvable = breaking(Requirement::Solvable).map(|report| TroubleReport {
            cause: format!("not solvable: {}", report.cause),
            ..report
        });
        breaking(Requirement::Complete).chain(unsolvable).collect()
    }
}
