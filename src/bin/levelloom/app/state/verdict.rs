//! How a level stands, in a designer's words.

use levelloom::internal::{
    analysis::{Fault, Metric},
    engine::Outcome,
    params::{Span, words::counted},
    project::{Project, Requirement},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Good,
    Doubtful,
    Bad,
}

pub struct Verdict {
    pub grade: Grade,
    pub headline: String,
    pub detail: String,
    /// The place in the stack of the pass that is to blame.
    pub pass: Option<usize>,
}

impl Verdict {
    /// `is_held` says that no other attempt was tried.
    pub fn of(project: &Project, outcome: &Outcome, is_held: bool) -> Self {
        let (analysis, stages) = (&outcome.analysis, &outcome.stages);
        let title = |index: usize| stages[index].node.title();
        let tries = match outcome.unmet {
            Some(_) if is_held => {
                " Other attempts will be tried when you put the tool down.".into()
            }
            Some(_) => format!(" None of {} did better.", counted(project.attempts, "attempt")),
            None => String::new(),
        };
        let verdict = |grade, headline, detail, pass| Self { grade, headline, detail, pass };

        if let Some(problem) = project.problems().general.first() {
            return verdict(
                Grade::Bad,
                "The project has a mistake".into(),
                project.describe(problem),
                None,
            );
        }
        if let Some((index, error)) =
            (0..).zip(stages).find_map(|(i, s)| Some((i, s.error.as_ref()?)))
        {
            let detail = format!("{} did not run: {error}.", title(index));
            return verdict(
                Grade::Bad,
                format!("{} cannot run", title(index)),
                detail,
                Some(index),
            );
        }
        if let Some(fault @ Fault::OutOfReach(_)) = &analysis.fault {
            let culprit = outcome.culprit();
            let blame =
                culprit.map(|index| format!("{} broke the way", title(index))).unwrap_or_default();
            let detail = format!("{blame}: {}.{tries}", fault.describe(&analysis.map));
            return verdict(Grade::Bad, format!("Not solvable · {blame}"), detail, culprit);
        }
        if let Some((Requirement::Metric(range), trouble)) =
            outcome.unmet.as_ref().zip(outcome.failure())
        {
            let wanted = format!("{} {}", range.name, Span(range.least, range.most));
            let detail = format!("The project requires {wanted}, but {trouble}.{tries}");
            return verdict(Grade::Bad, format!("Requirement not met · {wanted}"), detail, None);
        }
        if let Some((index, reason)) =
            (0..).zip(stages).find_map(|(i, s)| Some((i, s.shortfall.as_ref()?)))
        {
            let grade = if outcome.unmet.is_some() { Grade::Bad } else { Grade::Doubtful };
            let state = if analysis.fault.is_none() { "Solvable" } else { "Not solvable" };
            let detail = format!("{}: {reason}.{tries}", title(index));
            return verdict(
                grade,
                format!("{state} · {} fell short", title(index)),
                detail,
                Some(index),
            );
        }
        if let Some(fault) = &analysis.fault {
            let cause = fault.describe(&analysis.map);
            let detail =
                format!("Add a Start and exit pass, or place them with the brush: {cause}.");
            return verdict(Grade::Doubtful, format!("Not solvable yet · {cause}"), detail, None);
        }

        let rooms = analysis.rooms();
        if let Some(index) = outcome.culprit() {
            let cells = counted(rooms.cut_off, "cell");
            let detail = format!("Since {}, {cells} of floor cannot be reached.", title(index));
            return verdict(
                Grade::Good,
                format!("Solvable · {} cut off {cells}", title(index)),
                detail,
                Some(index),
            );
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
            project.attempts,
        );
        verdict(Grade::Good, format!("Solvable{facts}"), detail, None)
    }
}
