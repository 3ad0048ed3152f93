//! The command line.

mod args;
mod bundle;
mod check;
mod generate;
mod import;
mod passes;
mod printing;
mod progress;
mod signals;
mod survey;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use crate::{
    Error, ErrorKind,
    engine::{Generator, Timeline},
    import::WHOLE_WORLD,
};

use args::{Arguments, CliCommand, Recipe};

/// Why a command did not succeed.
enum CommandError {
    Error(Error),
    /// The errors have been printed; this is the worst kind among them.
    Reported(ErrorKind),
    Output(io::Error),
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs the `levelloom` program with the passes that have been [registered](crate::register_pass). With
/// the `program` feature it has the workbench, and with `cli` only the command line.
///
/// The arguments are those of its command line, without the program's name. None, or just a project,
/// opens the workbench, and the call returns when that is closed. Call it from `main`: it takes over
/// Ctrl+C, and `--help` or a usage error ends the process.
pub fn run_program(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let arguments = ["levelloom".into()].into_iter().chain(arguments.into_iter().map(Into::into));
    let kind = match run(arguments.collect(), &mut io::stdout()) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(CommandError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(CommandError::Output(error)) => {
            report(&Error::file("write", Path::new("the output"), error))
        }
        Err(CommandError::Error(error)) => report(&error),
        Err(CommandError::Reported(kind)) => kind,
    };
    ExitCode::from(if kind == ErrorKind::Unmet { 1 } else { 2 })
}

fn run(arguments: Vec<OsString>, output: &mut dyn Write) -> Result<(), CommandError> {
    let arguments = Arguments::read(arguments)?;
    signals::handle();
    match arguments.command {
        None => open_workbench(arguments.project.as_deref()),
        Some(CliCommand::Generate(request)) => generate::run(&request, output),
        Some(CliCommand::Survey(request)) => survey::run(&request, output),
        Some(CliCommand::Frames(recipe)) => frames(&recipe, output),
        Some(CliCommand::Check(request)) => check::run(&request, output),
        Some(CliCommand::Bundle(request)) => bundle::run(&request, output),
        Some(CliCommand::Import { map, level, world, view, output: target, force, list }) => {
            let level = if world { WHOLE_WORLD } else { level.as_deref().unwrap_or_default() };
            match list {
                true => import::list_cells(&map, level, output),
                false => import::run(&map, level, view, target.as_deref(), force, output),
            }
        }
        Some(CliCommand::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut <Arguments as clap::CommandFactory>::command(),
                "levelloom",
                &mut script,
            );
            Ok(output.write_all(&script)?)
        }
        Some(CliCommand::Passes { name }) => passes::print(name.as_deref(), output),
    }
}

/// Writes to standard error. If even that is closed, there is nobody left to tell.
fn tell(label: &str, message: &str) {
    for line in message.lines() {
        _ = writeln!(io::stderr(), "{label}: {line}");
    }
}

fn report(error: &Error) -> ErrorKind {
    let is_protected = error.kind() == ErrorKind::Protected;
    let advice = if is_protected { "; add --force to replace it" } else { "" };
    tell("error", &format!("{error}{advice}"));
    error.kind()
}

#[cfg(feature = "app")]
fn open_workbench(project: Option<&Path>) -> Result<(), CommandError> {
    Ok(crate::app::run(project)?)
}

#[cfg(not(feature = "app"))]
fn open_workbench(_: Option<&Path>) -> Result<(), CommandError> {
    Err(Error::invalid("this build has no workbench; see `levelloom --help` for its commands")
        .into())
}

fn frames(recipe: &Recipe, output: &mut dyn Write) -> Result<(), CommandError> {
    let project = recipe.project()?;
    let outcome = progress::of_level(&project, || Generator::recording().run(&project));
    let timeline = Timeline::of(&outcome);
    let mut captions = timeline.captions().enumerate();
    let listed =
        captions.try_for_each(|(frame, (id, text))| writeln!(output, "{frame}\t{id}\t{text}"));
    // Report a failed level before an output error, since a closed pipe counts as success.
    outcome.accept()?;
    outcome.warnings().iter().for_each(|warning| tell("warning", &warning.to_string()));
    Ok(listed?)
}
