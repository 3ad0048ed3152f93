//! What a level takes from the run of floors, or the world, that it is part of.

use std::{cell::RefCell, sync::Arc};

use super::{Generator, Outcome};
use crate::{
    analysis::Analysis,
    params::Span,
    progress,
    project::{MetricRange, Project, Quotas, Requirement},
};

/// The tries at a run that must meet a `Total` end once they have generated this many levels.
const MOST_LEVELS: usize = 2000;

#[derive(Clone, Default)]
pub struct Run {
    pub quotas: Arc<Quotas>,
    /// How often all its levels have been rolled again, in order to meet a `Total`.
    pub roll: u32,
}

/// A `Total` that no roll of a run has met.
#[derive(Clone)]
pub struct MissedTotal {
    range: MetricRange,
    /// The range of its sums over all the rolls.
    seen: Span<f32>,
    rolls: u32,
}

type Choice = Result<u32, MissedTotal>;

thread_local! {
/// The roll of the run that this thread last worked on, since callers ask for one floor at a time.
static KNOWN: RefCell<Option<(Project, Choice)>> = const { RefCell::new(None) };
}

impl Run {
    /// The run of a project, and the `Total` that it misses. `levels` are the ids of all the levels of its world.
    pub fn of(project: &Project, levels: &[&str]) -> (Self, Option<MissedTotal>) {
        let run = Self { quotas: project.quotas(levels).into(), roll: 0 };
        if project.totals().is_empty() {
            return (run, None);
        }
        let mut whole = project.at_level("");
        if whole.floors > 1 {
            whole.depth = 1;
        }
        let known = KNOWN.take().filter(|(known, _)| *known == whole);
        let choice = known.map_or_else(|| run.choose_roll(&whole), |(_, choice)| choice);
        // A run that was cancelled may have been judged by half a level.
        if !progress::is_stopping() {
            KNOWN.set(Some((whole, choice.clone())));
        }
        match choice {
            Ok(roll) => (Self { roll, ..run }, None),
            Err(missed) => (run, Some(missed)),
        }
    }

    /// The first roll whose levels are all accepted and meet every `Total`.
    fn choose_roll(&self, whole: &Project) -> Choice {
        let (mut missed, mut generated) = (None::<MissedTotal>, 0);
        for roll in 0..whole.attempts {
            let (levels, is_whole) = Self { roll, ..self.clone() }.levels(whole);
            if is_whole {
                let sums = whole.totals().into_iter().map(|(range, depths)| {
                    let counted = levels.iter().filter(|(depth, _)| depths.contains(*depth));
                    (
                        range,
                        counted
                            .map(|(_, level)| range.value(level).unwrap_or(f32::NAN))
                            .sum::<f32>(),
                    )
                });
                let sums = Vec::from_iter(sums);
                let Some(&(range, sum)) =
                    sums.iter().find(|(range, sum)| !Span(range.least, range.most).contains(*sum))
                else {
                    return Ok(roll);
                };
                let first = missed.get_or_insert_with(|| MissedTotal {
                    range: range.clone(),
                    seen: Span(sum, sum),
                    rolls: 0,
                });
                first.seen = sums
                    .iter()
                    .filter(|it| *it.0 == first.range)
                    .fold(first.seen, |seen, it| seen.joined(Span(it.1, it.1)));
            }
            missed.iter_mut().for_each(|missed| missed.rolls = roll + 1);
            generated += levels.len() + 1;
            // A level that fails in the first roll has a fault of its own to report, which more rolls would only delay.
            if generated >= MOST_LEVELS || progress::is_stopping() || missed.is_none() {
                break;
            }
        }
        missed.map_or(Ok(0), Err)
    }

    /// The depth and the analysis of each level up to the first that is refused, and whether none is.
    fn levels(&self, whole: &Project) -> (Vec<(u32, Arc<Analysis>)>, bool) {
        let (mut levels, mut floor) = (Vec::new(), whole.clone());
        for depth in whole.depth..=whole.depth.max(whole.floors) {
            floor.depth = depth;
            let outcome = Generator::plain().run_in(&floor, self);
            if outcome.accept().is_err() {
                return (levels, false);
            }
            match whole.world {
                Some(_) => levels.extend(
                    outcome
                        .parts
                        .iter()
                        .map(|part| (part.level.depth, part.level.analysis.clone())),
                ),
                None => levels.push((depth, outcome.analysis)),
            }
        }
        (levels, true)
    }
}

impl MissedTotal {
    /// Refuses a level of the run, unless it is refused for a fault of its own.
    pub fn refuse(self, outcome: &mut Outcome) {
        if outcome.accept().is_ok() {
            (outcome.unmet, outcome.seen) = (Some(Requirement::Total(self.range)), Some(self.seen));
            (outcome.attempts_made, outcome.early_end) = (self.rolls, None);
        }
    }
}
