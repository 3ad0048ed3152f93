//! `levelloom check`.

use std::{io::Write, path::Path};

use crate::{Error, error::PlacedMessage, project::samples};
use serde::Serialize;

use super::{
    CommandError,
    args::{Check, CheckFormat},
    report, tell,
};

/// What is found in one project, as `--format json` writes it.
#[derive(Serialize)]
struct CheckedProject {
    project: String,
    ok: bool,
    diagnostics: Vec<ReportedProblem>,
}

#[derive(Serialize)]
struct ReportedProblem {
    severity: &'static str,
    line: Option<usize>,
    column: Option<usize>,
    message: String,
}

impl CheckedProject {
    fn of(project: &Path, checked: &Result<Vec<PlacedMessage>, Error>) -> Self {
        let placed = |severity, all: &[PlacedMessage]| {
            Vec::from_iter(all.iter().map(|it| ReportedProblem {
                severity,
                line: Some(it.line),
                column: Some(it.column),
                message: it.message.clone(),
            }))
        };
        let diagnostics = match checked {
            Ok(warnings) => placed("warning", warnings),
            Err(error) if error.placed_messages().is_empty() => {
                vec![ReportedProblem {
                    severity: "error",
                    line: None,
                    column: None,
                    message: error.to_string(),
                }]
            }
            Err(error) => placed("error", error.placed_messages()),
        };
        Self { project: project.display().to_string(), ok: checked.is_ok(), diagnostics }
    }
}

/// A project's warnings, or why it is not valid.
fn check(name: &Path) -> Result<Vec<PlacedMessage>, Error> {
    samples::file_or_sample(name)?.check()
}

pub fn run(request: &Check, output: &mut dyn Write) -> Result<(), CommandError> {
    let (mut verdict, mut listed, mut projects_checked) = (Ok(()), Ok(()), Vec::new());
    for name in &request.projects {
        let checked = check(name);
        match (request.format, &checked) {
            (CheckFormat::Json, _) => projects_checked.push(CheckedProject::of(name, &checked)),
            (CheckFormat::Text, Ok(warnings)) => {
                for warning in warnings {
                    tell("warning", &format!("{}: {}", name.display(), warning.message));
                }
                listed = listed.and(writeln!(output, "{}: ok", name.display()));
            }
            (CheckFormat::Text, Err(error)) => _ = report(error),
        }
        if let Err(error) = checked {
            verdict = Err(CommandError::Reported(error.kind()));
        }
    }
    if request.format == CheckFormat::Json {
        let text = serde_json::to_string_pretty(&projects_checked).expect("its keys are all text");
        listed = writeln!(output, "{text}");
    }
    // Report a bad project before an output error, since a closed pipe counts as success.
    verdict?;
    Ok(listed?)
}
