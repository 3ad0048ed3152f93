//! What went wrong with an attempt, in parts that a survey can group by.

use super::{Outcome, Stage};
use crate::{params::Span, project::Requirement};

#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    /// The requirement that it fails. Without one, the level was accepted all the same.
    pub fails: Option<String>,
    /// The pass that is to blame.
    pub pass: Option<String>,
    pub cause: String,
    /// For a metric: its values over all attempts.
    pub seen: Option<Span<f32>>,
}

impl std::fmt::Display for Trouble {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.pass.iter().try_for_each(|pass| write!(f, "{pass}: "))?;
        f.write_str(&self.cause)?;
        self.seen.iter().try_for_each(|seen| {
            write!(f, " {}", Span((seen.0 * 1e3).round() / 1e3, (seen.1 * 1e3).round() / 1e3))
        })
    }
}

fn blamed(stage: Option<&Stage>, cause: impl Into<String>) -> Trouble {
    Trouble { fails: None, pass: stage.map(Stage::title), cause: cause.into(), seen: None }
}

impl Outcome {
    fn unsolvable(&self) -> Option<Trouble> {
        let fault = self.analysis.fault.as_ref()?.describe(&self.analysis.map);
        Some(match (self.culprit(), self.shortfalls().next()) {
            (Some(index), _) => {
                blamed(None, format!("{fault}; {} broke the way", self.stages[index].title()))
            }
            (None, Some((stage, reason))) => {
                blamed(None, format!("{fault}; {}: {reason}", stage.title()))
            }
            (None, None) => blamed(None, format!("{fault}; a StartAndExit pass would place it")),
        })
    }

    /// Why the level is refused, if it is.
    pub fn failure(&self) -> Option<Trouble> {
        if let Some((stage, error)) = self.error() {
            return Some(Trouble {
                fails: Some("Every pass runs".into()),
                ..blamed(Some(stage), error)
            });
        }
        let requirement = self.unmet.as_ref()?;
        let trouble = match requirement {
            Requirement::Solvable => self.unsolvable()?,
            Requirement::Complete => {
                self.shortfalls().map(|(stage, reason)| blamed(Some(stage), reason)).next()?
            }
            Requirement::Metric(range) => {
                Trouble { seen: self.seen, ..blamed(None, format!("{} was", range.name)) }
            }
        };
        Some(Trouble { fails: Some(requirement.to_string()), ..trouble })
    }

    /// What its passes could not do, and why it is not solvable if it is not.
    pub fn warnings(&self) -> Vec<Trouble> {
        let unsolvable = self
            .unsolvable()
            .map(|own| Trouble { cause: format!("not solvable: {}", own.cause), ..own });
        self.shortfalls()
            .map(|(stage, reason)| blamed(Some(stage), reason))
            .chain(unsolvable)
            .collect()
    }
}
