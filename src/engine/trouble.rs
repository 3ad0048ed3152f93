//! What is wrong with an attempt. The command line, the survey and the workbench all build their
//! messages from this.

use super::{Outcome, findings::Weight};
use crate::{
    params::{Span, words::joined},
    progression::{Fault, Safety, unknown_because},
    project::{MetricRange, Requirement},
};

/// One thing that is wrong. A pass is given by its index in the stack.
#[derive(Clone, Copy)]
pub enum Trouble<'a> {
    /// A pass could not run.
    PassFailed { pass: usize, error: &'a str },
    /// Something cannot be reached. [`Outcome::culprit`] finds the pass to blame.
    Blocked(Fault),
    /// The search met its bound, so one or both parts of the verdict are unknown.
    Unknown,
    /// The exit can be reached, but a player can get stuck.
    Stuck,
    /// A metric is outside the range that the project requires.
    MetricMissed(&'a MetricRange),
    /// A pass did only part of what it was asked.
    Shortfall { pass: usize, reason: &'a str },
    /// A pass placed a barrier that nothing opens, or has a setting with no effect.
    LooseEnd { pass: usize, reason: &'a str },
    /// The level has no start or no exit.
    MissingEnd(Fault),
}

/// A trouble in words, in parts that a survey can group by.
#[derive(Clone, Debug, PartialEq)]
pub struct TroubleReport {
    /// The requirement that it fails. If this is `None`, the trouble is only a warning.
    pub fails: Option<String>,
    /// Whether it is that a player cannot finish, or may not be able to.
    pub is_verdict: bool,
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
        let shortfalls =
            self.shortfalls().map(|(pass, reason)| Trouble::Shortfall { pass, reason });
        let loose_ends = self.findings.iter().filter(|finding| finding.weight != Weight::Shortfall);
        let loose_ends =
            loose_ends.map(|it| Trouble::LooseEnd { pass: it.pass, reason: &it.reason });
        let (blocked, missing_end) = match self.analysis.fault {
            Some(fault @ Fault::OutOfReach { .. }) => (Some(Trouble::Blocked(fault)), None),
            Some(fault @ (Fault::NoStart | Fault::NoExit)) => {
                (None, Some(Trouble::MissingEnd(fault)))
            }
            Some(Fault::Unknown) | None => (None, None),
        };
        let verdict = self.analysis.verdict();
        let unknown = [verdict.solvable, verdict.never_stuck].contains(&None);
        let stuck = self.analysis.traps().map(|_| Trouble::Stuck);
        let missed = match &self.unmet {
            Some(Requirement::Metric(range)) if range.value(&self.analysis).is_some() => {
                Some(Trouble::MetricMissed(range))
            }
            _ => None,
        };
        let of_play = unknown.then_some(Trouble::Unknown).into_iter().chain(stuck);
        let mut troubles = Vec::from_iter(
            of_play.chain(missed).chain(shortfalls).chain(loose_ends).chain(missing_end),
        );
        // Whatever has the level refused comes before what is only a warning.
        let is_refused_for = |&trouble: &Trouble| {
            !matches!(trouble, Trouble::MissingEnd(_))
                && self.unmet.as_ref().is_some_and(|unmet| self.breaks(trouble, unmet))
        };
        troubles.sort_by_key(|trouble| !is_refused_for(trouble));
        failed.chain(blocked).chain(troubles).collect()
    }

    fn breaks(&self, trouble: Trouble, requirement: &Requirement) -> bool {
        let analysis = &self.analysis;
        match (trouble, requirement) {
            (Trouble::Blocked(_) | Trouble::MissingEnd(_), Requirement::NeverStuck) => {
                matches!(analysis.safety(), Safety::NoWayOut)
            }
            (Trouble::Unknown, Requirement::Solvable) => analysis.fault == Some(Fault::Unknown),
            (Trouble::Unknown, Requirement::Metric(range)) => range.value(analysis).is_none(),
            (Trouble::Blocked(_) | Trouble::MissingEnd(_), Requirement::Solvable)
            | (Trouble::Unknown | Trouble::Stuck, Requirement::NeverStuck)
            | (Trouble::MetricMissed(_), Requirement::Metric(_))
            | (Trouble::Shortfall { .. }, Requirement::Complete) => true,
            _ => false,
        }
    }

    /// What cannot be reached and the likely cause: a barrier that nothing opens, or else the one in
    /// the way.
    pub fn describe_fault(&self, fault: Fault) -> String {
        let obstacle = self.findings.iter().find(|finding| finding.weight == Weight::Obstacle);
        let obstacle = if let Fault::OutOfReach { .. } = fault { obstacle } else { None };
        let in_the_way = || Some(format!("{} bars the way", self.analysis.what_bars_the_way()?));
        let cause = obstacle.map(|finding| finding.reason.clone()).or_else(in_the_way);
        joined([fault.describe(&self.analysis.map)].into_iter().chain(cause), "; ")
    }

    pub fn report(&self, trouble: Trouble) -> TroubleReport {
        let title = |pass: usize| self.stages[pass].node.in_message();
        let blame =
            || self.culprit().map(|it| format!("{} {}", title(it.pass), it.offence.describe()));
        let (pass, cause, seen) = match trouble {
            Trouble::PassFailed { pass, error: cause }
            | Trouble::LooseEnd { pass, reason: cause }
            | Trouble::Shortfall { pass, reason: cause } => (Some(title(pass)), cause.into(), None),
            Trouble::MetricMissed(range) => (None, format!("{} was", range.name), self.seen),
            Trouble::Unknown if self.analysis.fault == Some(Fault::Unknown) => {
                (None, self.describe_fault(Fault::Unknown), None)
            }
            Trouble::Unknown => (None, unknown_because("a player can get stuck"), None),
            Trouble::Stuck => {
                let blame = self.analysis.fault.is_none().then(blame).flatten();
                let blame = blame.map(|blame| format!("; {blame}")).unwrap_or_default();
                (None, self.analysis.how_to_get_stuck() + &blame, None)
            }
            // The start is in the plan, so it is the plan's failure that a designer needs to hear of.
            Trouble::MissingEnd(_)
                if self.analysis.map.plan().is_some()
                    && let Some((pass, reason)) = self.shortfalls().next() =>
            {
                (Some(title(pass)), reason.into(), None)
            }
            Trouble::Blocked(fault) | Trouble::MissingEnd(fault) => {
                let shortfall = self.shortfalls().next();
                let blame = blame()
                    .or(shortfall.map(|(pass, reason)| format!("{}: {reason}", title(pass))))
                    .unwrap_or("a StartAndExit pass would place it".into());
                (None, format!("{}; {blame}", self.describe_fault(fault)), None)
            }
        };
        let is_verdict = matches!(
            trouble,
            Trouble::Blocked(_) | Trouble::MissingEnd(_) | Trouble::Stuck | Trouble::Unknown
        );
        TroubleReport { fails: None, is_verdict, pass, cause, seen }
    }

    /// Why the level is refused, if it is.
    pub fn failure(&self) -> Option<TroubleReport> {
        if self.unmet.is_none() && !self.has_error() {
            return None;
        }
        let troubles = self.troubles();
        let (trouble, fails) = match *troubles.first()? {
            failed @ Trouble::PassFailed { .. } => (failed, "Every pass runs".into()),
            _ => {
                let requirement = self.unmet.as_ref()?;
                let trouble = troubles.into_iter().find(|&it| self.breaks(it, requirement))?;
                (trouble, requirement.to_string())
            }
        };
        Some(TroubleReport { fails: Some(fails), ..self.report(trouble) })
    }

    /// What its passes could not do, and then what is wrong with its verdict.
    pub fn warnings(&self) -> Vec<TroubleReport> {
        let (mut of_passes, mut of_verdict) = (Vec::new(), Vec::new());
        for trouble in self.troubles() {
            match trouble {
                Trouble::PassFailed { .. } | Trouble::MetricMissed(_) => {}
                Trouble::Shortfall { .. } | Trouble::LooseEnd { .. } => {
                    of_passes.push(self.report(trouble))
                }
                Trouble::Unknown | Trouble::Stuck => of_verdict.push(self.report(trouble)),
                Trouble::MissingEnd(_) if self.analysis.map.plan().is_some() => {}
                Trouble::Blocked(_) | Trouble::MissingEnd(_) => {
                    let report = self.report(trouble);
                    let cause = format!("not solvable: {}", report.cause);
                    of_verdict.push(TroubleReport { cause, ..report });
                }
            }
        }
        [of_passes, of_verdict].concat()
    }
}
