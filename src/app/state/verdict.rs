//! Says whether a level is solvable, never stuck and as required, in a designer's words.

use crate::{
    analysis::Metric,
    app::look::{theme, widgets::with_quotes},
    engine::{AttemptFault, Culprit, EarlyEnd, Harm, Outcome, in_levels},
    params::{
        Span,
        words::{capitalised, counted},
    },
    project::{Problems, Project, Requirement},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Good,
    Warning,
    Bad,
}

impl Grade {
    pub fn colour(self) -> egui::Color32 {
        match self {
            Self::Good => theme::good(),
            Self::Warning => theme::warning(),
            Self::Bad => theme::error(),
        }
    }
}

pub struct VerdictText {
    pub grade: Grade,
    pub headline: String,
    pub detail: String,
    /// The index of the pass that is to blame.
    pub pass: Option<usize>,
    /// What that pass did, if it is to blame for a way that is broken or a trap.
    pub harm: Option<Harm>,
    /// Whether the headline is about a trap, the way into which can be replayed.
    pub has_witness: bool,
}

impl VerdictText {
    fn new(grade: Grade, headline: String, detail: String) -> Self {
        let [headline, detail] = [headline, detail].map(|text| with_quotes(&text).into_owned());
        Self { grade, headline, detail, pass: None, harm: None, has_witness: false }
    }

    fn about(self, pass: usize) -> Self {
        Self { pass: Some(pass), ..self }
    }

    fn blaming(self, blame: Option<Culprit>) -> Self {
        Self { pass: blame.map(|it| it.pass), harm: blame.map(|it| it.harm), ..self }
    }

    /// The verdict on a project that has a problem outside its passes, whatever its level is like.
    pub fn of_problems(project: &Project, problems: &Problems) -> Option<Self> {
        let detail = project.describe(problems.general.first()?);
        Some(Self::new(Grade::Bad, "The project has a problem".into(), detail))
    }

    /// The verdict on an outcome. `is_held` means that only one attempt was run, for painting.
    pub fn of(outcome: &Outcome, is_held: bool) -> Self {
        if let Some(failure) = outcome.deciding_fault().filter(|_| outcome.failure.is_some()) {
            return Self::new(
                Grade::Bad,
                "A level is not made".into(),
                format!("{}.", capitalised(&failure.cause)),
            );
        }
        match outcome.faults().first() {
            Some(&worst) if !outcome.parts.is_empty() => {
                let detail =
                    format!("{}.", with_quotes(&capitalised(&outcome.report(worst).cause)));
                let verdict = Self::of_fault(outcome, worst, is_held);
                Self {
                    detail,
                    headline: verdict.headline.trim_end_matches([' ', '·']).into(),
                    ..verdict
                }
            }
            Some(&worst) => {
                let verdict = Self::of_fault(outcome, worst, is_held);
                Self {
                    detail: with_quotes(&in_levels(&verdict.detail, &outcome.analysis.map)).into(),
                    ..verdict
                }
            }
            None => Self::of_sound_level(outcome),
        }
    }

    fn of_fault(outcome: &Outcome, fault: AttemptFault, is_held: bool) -> Self {
        let (analysis, title) =
            (&outcome.analysis, |pass: usize| outcome.stages[pass].node.title());
        let tries = match outcome.unmet {
            Some(_) if is_held => {
                " Other attempts will be tried when you put the tool down.".into()
            }
            Some(_) => match &outcome.early_end {
                None => {
                    format!(" None of {} did better.", counted(outcome.attempts_made, "attempt"))
                }
                Some(EarlyEnd::Hopeless) => " No other attempt could do better.".into(),
                Some(EarlyEnd::Spent(account)) => format!(" {}.", capitalised(account)),
            },
            None => String::new(),
        };
        let grade = if outcome.unmet.is_some() { Grade::Bad } else { Grade::Warning };
        let state = proved_state(outcome);
        match fault {
            AttemptFault::PassFailed { pass, error } => {
                let detail = format!("{} did not run: {error}.", title(pass));
                Self::new(Grade::Bad, format!("{} cannot run", title(pass)), detail).about(pass)
            }
            AttemptFault::Blocked(unsolvable) => {
                let culprit = outcome.culprit();
                let blame = culprit.map(|it| format!("{} {}", title(it.pass), it.harm.describe()));
                let (blame, cause) =
                    (blame.unwrap_or_default(), outcome.describe_fault(unsolvable));
                let detail = format!("{}. {blame}.{tries}", capitalised(&cause));
                Self::new(Grade::Bad, format!("Not solvable · {blame}"), detail).blaming(culprit)
            }
            AttemptFault::Unknown => {
                let detail = format!("{}.{tries}", capitalised(&outcome.report(fault).cause));
                let cause = match analysis.map.left_out().or(analysis.map.moving_platform()) {
                    Some(barriers) => format!("the import left out {barriers}"),
                    None => "the search met its bound".into(),
                };
                Self::new(grade, format!("{state} · {cause}"), detail)
            }
            AttemptFault::Stuck => {
                let tries =
                    if outcome.unmet == Some(Requirement::NeverStuck) { &*tries } else { "" };
                let detail = format!("{}.{tries}", capitalised(&analysis.how_to_get_stuck()));
                let verdict = Self::new(grade, format!("{state} · a player can get stuck"), detail);
                Self { has_witness: analysis.witness().is_some(), ..verdict }
                    .blaming(outcome.culprit())
            }
            AttemptFault::MetricMissed(range) => {
                let wanted = format!("{} {}", range.name, Span(range.least, range.most));
                let detail =
                    format!("The project requires {wanted}, but {}.{tries}", outcome.report(fault));
                Self::new(Grade::Bad, format!("Requirement not met · {wanted}"), detail)
            }
            AttemptFault::Shortfall { pass, reason } => {
                let detail = format!("{}: {reason}.{tries}", title(pass));
                Self::new(grade, format!("{state} · {} fell short", title(pass)), detail)
                    .about(pass)
            }
            AttemptFault::LooseEnd { pass, reason } => {
                let detail = format!("{}: {reason}.", title(pass));
                Self::new(Grade::Warning, format!("{state} · {reason}"), detail).about(pass)
            }
            AttemptFault::MissingEnd(unsolvable) => {
                let cause = unsolvable.describe(&analysis.map);
                let detail =
                    format!("Add a Start and exit pass, or place them with the brush: {cause}.");
                Self::new(Grade::Warning, format!("Not solvable yet · {cause}"), detail)
            }
        }
    }

    fn of_sound_level(outcome: &Outcome) -> Self {
        let (analysis, rooms, state) =
            (&outcome.analysis, outcome.analysis.rooms(), proved_state(outcome));
        if let Some(blame) = outcome.culprit() {
            let (title, cells) =
                (outcome.stages[blame.pass].node.title(), counted(rooms.cut_off, "cell"));
            let (headline, detail) = match blame.harm {
                Harm::FailedToJoin => (
                    format!("{state} · {title} did not reach {cells}"),
                    format!("{title} left {cells} of floor apart from the rest."),
                ),
                _ => (
                    format!("{state} · {title} cut off {cells}"),
                    format!("Since {title}, {cells} of floor cannot be reached."),
                ),
            };
            return Self::new(Grade::Good, headline, detail).blaming(Some(blame));
        }
        let counts = [
            (rooms.room_ids().len(), "room"),
            (Metric::named("locks").map_or(0, |locks| (locks.of)(analysis) as usize), "lock"),
            (rooms.loops(), "loop"),
        ];
        let facts = counts.iter().filter(|(count, _)| *count > 0);
        let facts: String =
            facts.map(|&(count, noun)| format!(" · {}", counted(count, noun))).collect();
        let route = analysis.route().map(|route| counted(route.moves().count(), "move"));
        // Each level of a world has attempts of its own.
        let attempt =
            format!(" This is attempt {} of {}.", outcome.attempt + 1, outcome.attempts_allowed);
        let detail = format!(
            "The exit and every key, lock and item can be reached, and whatever a player does, they \
             can still get to the exit.{}{}",
            route.map(|moves| format!(" The solver's way takes {moves}.")).unwrap_or_default(),
            if outcome.parts.is_empty() { &attempt } else { "" },
        );
        Self::new(Grade::Good, format!("{state}{facts}"), detail)
    }
}

/// The most that has been proved of a level, in a word or two.
fn proved_state(outcome: &Outcome) -> &'static str {
    let verdict = outcome.analysis.verdict();
    match (verdict.solvable, verdict.never_stuck) {
        (Some(true), Some(true)) => "Never stuck",
        (Some(true), _) => "Solvable",
        (Some(false), _) => "Not solvable",
        (None, _) => "Unknown",
    }
}
