//! What is wrong with an attempt. The command line, the survey and the workbench all build their
//! messages from this.

use self::AttemptFault::{
    Blocked, LooseEnd, MetricMissed, MissingEnd, PassFailed, Shortfall, Stuck, Unknown,
};
use super::{
    Outcome,
    blame::{self, Culprit, Harm},
    pass_warnings::Severity,
};
use crate::{
    import::{quoted, some_of},
    params::{Span, words::joined},
    progression::{Fault, Safety, unknown_because},
    project::{MetricRange, Requirement},
};

/// One thing that is wrong with an attempt. It refuses the attempt if it breaks a requirement, and is
/// otherwise a warning. A pass is given by its index in the stack.
#[derive(Clone, Copy)]
pub enum AttemptFault<'a> {
    /// A pass could not run.
    PassFailed { pass: usize, error: &'a str },
    /// Something cannot be reached. [`Outcome::culprit`] finds the pass to blame.
    Blocked(Fault),
    /// The search met its bound or an import left out a barrier, so a part of the verdict, or a
    /// required metric, is unknown.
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

/// A fault in words, split into parts that a survey can group by.
#[derive(Clone, Debug, PartialEq)]
pub struct FaultReport {
    /// The requirement that the fault breaks. If this is `None`, the fault is only a warning.
    pub fails: Option<String>,
    /// Whether the fault is that a player cannot finish, or may not be able to.
    pub is_verdict: bool,
    /// The pass that is to blame.
    pub pass: Option<String>,
    pub cause: String,
    /// The range of a missed metric's values over all attempts.
    pub seen: Option<Span<f32>>,
}

impl std::fmt::Display for FaultReport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.pass.iter().try_for_each(|pass| write!(f, "{pass}: "))?;
        f.write_str(&self.cause)?;
        self.seen.iter().try_for_each(|seen| {
            write!(f, " {}", Span((seen.0 * 1e3).round() / 1e3, (seen.1 * 1e3).round() / 1e3))
        })
    }
}

impl Outcome {
    /// Everything that is wrong with the attempt, the most serious first.
    pub fn faults(&self) -> Vec<AttemptFault<'_>> {
        let stages = || self.stages.iter().enumerate();
        let failed = stages()
            .filter_map(|(pass, stage)| Some(PassFailed { pass, error: stage.error.as_deref()? }));
        let shortfalls = self.shortfalls().map(|(pass, reason)| Shortfall { pass, reason });
        let loose_ends = self.pass_warnings.iter().filter(|it| it.severity != Severity::Shortfall);
        let loose_ends = loose_ends.map(|it| LooseEnd { pass: it.pass, reason: &it.reason });
        let (blocked, missing_end) = match self.analysis.fault {
            Some(unsolvable @ (Fault::OutOfReach { .. } | Fault::NoRoomAt(_))) => {
                (Some(Blocked(unsolvable)), None)
            }
            Some(unsolvable @ (Fault::NoStart | Fault::NoExit)) => {
                (None, Some(MissingEnd(unsolvable)))
            }
            Some(Fault::Unknown) | None => (None, None),
        };
        let verdict = self.analysis.verdict();
        let unknown = [verdict.solvable, verdict.never_stuck].contains(&None)
            || matches!(&self.unmet, Some(it @ Requirement::Metric(_)) if self.breaks(Unknown, it));
        let stuck = verdict.never_stuck.and(self.analysis.traps()).map(|_| Stuck);
        let missed = match &self.unmet {
            Some(Requirement::Metric(range)) if range.value(&self.analysis).is_some() => {
                Some(MetricMissed(range))
            }
            Some(Requirement::Total(range)) => Some(MetricMissed(range)),
            _ => None,
        };
        let of_play = unknown.then_some(Unknown).into_iter().chain(stuck);
        let mut faults = Vec::from_iter(
            of_play.chain(missed).chain(shortfalls).chain(loose_ends).chain(missing_end),
        );
        // Whatever has the level refused comes before what is only a warning.
        let is_refused_for = |&fault: &AttemptFault| {
            !matches!(fault, MissingEnd(_))
                && self.unmet.as_ref().is_some_and(|unmet| self.breaks(fault, unmet))
        };
        faults.sort_by_cached_key(|fault| !is_refused_for(fault));
        failed.chain(blocked).chain(faults).collect()
    }

    fn breaks(&self, fault: AttemptFault, requirement: &Requirement) -> bool {
        let analysis = &self.analysis;
        match (fault, requirement) {
            (Blocked(_) | MissingEnd(_), Requirement::NeverStuck) => {
                matches!(analysis.safety(), Safety::NoWayOut)
            }
            (Unknown, Requirement::Solvable) => analysis.fault == Some(Fault::Unknown),
            (Unknown, Requirement::Metric(range)) => range.value(analysis).is_none(),
            (Blocked(_) | MissingEnd(_), Requirement::Solvable)
            | (Unknown | Stuck, Requirement::NeverStuck)
            | (MetricMissed(_), Requirement::Metric(_) | Requirement::Total(_))
            | (Shortfall { .. }, Requirement::Complete) => true,
            _ => false,
        }
    }

    /// What cannot be reached and the likely cause: a barrier that nothing opens, or else the one in
    /// the way.
    pub fn describe_fault(&self, unsolvable: Fault) -> String {
        let obstacle = self.pass_warnings.iter().find(|it| it.severity == Severity::Obstacle);
        let obstacle = if let Fault::OutOfReach { .. } = unsolvable { obstacle } else { None };
        let in_the_way = || self.analysis.what_bars_the_way();
        let cause = obstacle.map(|warning| warning.reason.clone()).or_else(in_the_way);
        let (map, reach) = (&self.analysis.map, &self.analysis.reach);
        let is_missed = |cell| map.is_walkable(cell) && !reach.has(cell);
        let shut = map.levels().iter().filter(|(_, bounds)| {
            bounds.cells().any(is_missed)
                && !bounds.cells().any(|cell| map.is_walkable(cell) && reach.has(cell))
        });
        let shut = matches!(unsolvable, Fault::OutOfReach { .. })
            .then(|| some_of(shut.map(|it| quoted(&it.0))));
        let shut =
            shut.filter(|it| !it.is_empty()).map(|levels| format!("nobody gets into {levels}"));
        joined([unsolvable.describe(map)].into_iter().chain(shut).chain(cause), "; ")
    }

    pub fn report(&self, fault: AttemptFault) -> FaultReport {
        let title = |pass: usize| self.stages[pass].node.in_message();
        let blame = || {
            let Culprit { pass, harm } = self.culprit()?;
            let seal = (harm == Harm::FailedToJoin)
                .then(|| blame::for_sealed_floor(&self.stages, &self.analysis.map));
            Some(format!(
                "{} {}{}",
                title(pass),
                harm.describe(),
                seal.flatten().unwrap_or_default()
            ))
        };
        let (pass, cause, seen) = match fault {
            PassFailed { pass, error: cause }
            | LooseEnd { pass, reason: cause }
            | Shortfall { pass, reason: cause } => (Some(title(pass)), cause.into(), None),
            MetricMissed(range) => (None, format!("{} was", range.name), self.seen),
            Unknown
                if self.analysis.fault == Some(Fault::Unknown)
                    || self.analysis.map.left_out().is_some()
                    || self.analysis.map.moving_platform().is_some() =>
            {
                (None, self.describe_fault(Fault::Unknown), None)
            }
            Unknown if self.analysis.safety().never_stuck().is_some() => {
                (None, unknown_because("each room is required"), None)
            }
            Unknown => (None, unknown_because("a player can get stuck"), None),
            Stuck => {
                let blame = self.analysis.fault.is_none().then(blame).flatten();
                let blame = blame.map(|blame| format!("; {blame}")).unwrap_or_default();
                (None, self.analysis.how_to_get_stuck() + &blame, None)
            }
            // The start is in the plan, so the designer needs to hear why the plan was not built.
            MissingEnd(_)
                if self.analysis.map.plan().is_some()
                    && let Some((pass, reason)) = self.shortfalls().next() =>
            {
                (Some(title(pass)), reason.into(), None)
            }
            Blocked(unsolvable) | MissingEnd(unsolvable) => {
                let shortfall = self.shortfalls().next();
                let blame = blame()
                    .or(shortfall.map(|(pass, reason)| format!("{}: {reason}", title(pass))))
                    .or(self.parts.is_empty().then(|| "a StartAndExit pass would place it".into()));
                (
                    None,
                    joined([self.describe_fault(unsolvable)].into_iter().chain(blame), "; "),
                    None,
                )
            }
        };
        let is_verdict = matches!(fault, Blocked(_) | MissingEnd(_) | Stuck | Unknown);
        FaultReport {
            fails: None,
            is_verdict,
            pass,
            cause: super::world::in_levels(&cause, &self.analysis.map),
            seen,
        }
    }

    /// The fault for which the level is refused, or `None` if the level is accepted.
    pub fn deciding_fault(&self) -> Option<FaultReport> {
        if let Some(failure) = &self.failure {
            let (fails, cause) =
                (Some("Every level of the world is made".into()), failure.to_string());
            let cause =
                cause.strip_prefix(&format!("seed {}, ", self.seed)).unwrap_or(&cause).into();
            return Some(FaultReport { fails, is_verdict: false, pass: None, cause, seen: None });
        }
        if self.unmet.is_none() && !self.has_error() {
            return None;
        }
        let faults = self.faults();
        let (fault, fails) = match *faults.first()? {
            failed @ PassFailed { .. } => (failed, "Every pass runs".into()),
            _ => {
                let requirement = self.unmet.as_ref()?;
                let fault = faults.into_iter().find(|&it| self.breaks(it, requirement))?;
                (fault, requirement.to_string())
            }
        };
        Some(FaultReport { fails: Some(fails), ..self.report(fault) })
    }

    /// The warnings about the passes, and then the faults of the level's verdict.
    pub fn warnings(&self) -> Vec<FaultReport> {
        let (mut of_passes, mut of_verdict) = (Vec::new(), Vec::new());
        for fault in self.faults() {
            match fault {
                PassFailed { .. } | MetricMissed(_) => {}
                Shortfall { .. } | LooseEnd { .. } => of_passes.push(self.report(fault)),
                Unknown | Stuck => of_verdict.push(self.report(fault)),
                MissingEnd(_) if self.analysis.map.plan().is_some() => {}
                Blocked(_) | MissingEnd(_) => {
                    let report = self.report(fault);
                    let cause = format!("not solvable: {}", report.cause);
                    of_verdict.push(FaultReport { cause, ..report });
                }
            }
        }
        for part in self.parts.iter() {
            let (pass, fails, seen) = (Some(format!("level `{}`", part.level.id)), None, None);
            let report = FaultReport { fails, is_verdict: false, pass, cause: String::new(), seen };
            of_passes.extend(
                part.level
                    .warnings
                    .iter()
                    .map(|cause| FaultReport { cause: cause.clone(), ..report.clone() }),
            );
        }
        [of_passes, of_verdict].concat()
    }
}
