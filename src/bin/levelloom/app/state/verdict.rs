//! Says whether a level is solvable and meets its requirements, in a designer's words.

use levelloom::internal::{
    analysis::Metric,
    engine::{Outcome, Trouble},
    params::{Span, words::counted},
    project::Project,
};

use crate::app::look::theme;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Good,
    Doubtful,
    Bad,
}

impl Grade {
    pub fn colour(self) -> egui::Color32 {
        match self {
            Self::Good => theme::good(),
            Self::Doubtful => theme::warning(),
            Self::Bad => theme::error(),
        }
    }
}

pub struct Verdict {
    pub grade: Grade,
    pub headline: String,
    pub detail: String,
    /// The index of the pass that is to blame.
    pub pass: Option<usize>,
}

impl Verdict {
    /// The verdict on an outcome. `is_held` means that only one attempt was run, for painting.
    pub fn of(project: &Project, outcome: &Outcome, is_held: bool) -> Self {
        if let Some(problem) = project.problems().general.first() {
            let headline = "The project has a mistake".into();
            return Self {
                grade: Grade::Bad,
                headline,
                detail: project.describe(problem),
                pass: None,
            };
        }
        match outcome.troubles().first() {
            Some(&worst) => Self::of_trouble(outcome, worst, is_held),
            None => Self::of_sound_level(outcome),
        }
    }

    fn of_trouble(outcome: &Outcome, trouble: Trouble, is_held: bool) -> Self {
        let title = |pass: usize| outcome.stages[pass].node.title();
        let tries = match outcome.unmet {
            Some(_) if is_held => {
                " Other attempts will be tried when you put the tool down.".into()
            }
            Some(_) => {
                format!(" None of {} did better.", counted(outcome.attempts_allowed, "attempt"))
            }
            None => String::new(),
        };
        match trouble {
            Trouble::PassFailed { pass, error } => Self {
                grade: Grade::Bad,
                headline: format!("{} cannot run", title(pass)),
                detail: format!("{} did not run: {error}.", title(pass)),
                pass: Some(pass),
            },
            Trouble::Blocked(fault) => {
                let pass = outcome.culprit();
                let blame =
                    pass.map(|pass| format!("{} broke the way", title(pass))).unwrap_or_default();
                Self {
                    grade: Grade::Bad,
                    headline: format!("Not solvable · {blame}"),
                    detail: format!("{blame}: {}.{tries}", fault.describe(&outcome.analysis.map)),
                    pass,
                }
            }
            Trouble::MetricMissed(range) => {
                let wanted = format!("{} {}", range.name, Span(range.least, range.most));
                Self {
                    grade: Grade::Bad,
                    headline: format!("Requirement not met · {wanted}"),
                    detail: format!(
                        "The project requires {wanted}, but {}.{tries}",
                        outcome.report(trouble)
                    ),
                    pass: None,
                }
            }
            Trouble::Shortfall { pass, reason } => {
                let state =
                    if outcome.analysis.fault.is_none() { "Solvable" } else { "Not solvable" };
                Self {
                    grade: if outcome.unmet.is_some() { Grade::Bad } else { Grade::Doubtful },
                    headline: format!("{state} · {} fell short", title(pass)),
                    detail: format!("{}: {reason}.{tries}", title(pass)),
                    pass: Some(pass),
                }
            }
            Trouble::MissingEnd(fault) => {
                let cause = fault.describe(&outcome.analysis.map);
                Self {
                    grade: Grade::Doubtful,
                    headline: format!("Not solvable yet · {cause}"),
                    detail: format!(
                        "Add a Start and exit pass, or place them with the brush: {cause}."
                    ),
                    pass: None,
                }
            }
        }
    }

    fn of_sound_level(outcome: &Outcome) -> Self {
        let (analysis, rooms) = (&outcome.analysis, outcome.analysis.rooms());
        if let Some(pass) = outcome.culprit() {
            let (title, cells) =
                (outcome.stages[pass].node.title(), counted(rooms.cut_off, "cell"));
            return Self {
                grade: Grade::Good,
                headline: format!("Solvable · {title} cut off {cells}"),
                detail: format!("Since {title}, {cells} of floor cannot be reached."),
                pass: Some(pass),
            };
        }
        let counts = [
            (rooms.room_ids().len(), "room"),
            (Metric::named("locks").map_or(0, |locks| (locks.of)(analysis) as usize), "lock"),
            (rooms.loops(), "loop"),
        ];
        let facts = counts.iter().filter(|(count, _)| *count > 0);
        let facts: String =
            facts.map(|&(count, noun)| format!(" · {}", counted(count, noun))).collect();
        let detail = format!(
            "The exit and every key, lock and item can be reached. The solver's way takes {}. \
             This is attempt {} of {}.",
            counted(analysis.route().map_or(0, |route| route.moves.len()), "move"),
            outcome.attempt + 1,
            outcome.attempts_allowed,
        );
        Self { grade: Grade::Good, headline: format!("Solvable{facts}"), detail, pass: None }
    }
}
