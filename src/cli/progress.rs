//! Shows on standard error how far a long piece of work has got.

use std::{
    io::{self, IsTerminal},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use crate::{
    engine::batch,
    progress::{self, Progress},
    project::Project,
};
use indicatif::{ProgressBar, ProgressStyle};

use super::{CommandError, tell};

/// How often progress is written where there is no terminal to draw a bar on.
const LOG_INTERVAL: Duration = Duration::from_secs(5);
/// How long one level may take in silence, and how often its line is then redrawn.
const TICK: Duration = Duration::from_millis(400);

/// Runs `work` for each index below `total` in parallel. `collect` gets the results in order, and the
/// progress bar, so that it can suspend the bar while it prints. A `noun` says what the bar counts.
pub fn of_batch<T: Send>(
    total: u64,
    noun: &str,
    jobs: usize,
    work: impl Fn(u64) -> T + Sync,
    mut collect: impl FnMut(u64, T, &ProgressBar) -> Result<(), CommandError>,
) -> Result<(), CommandError> {
    let style =
        ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {noun}s, {{eta}} left"));
    let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
    let mut last_logged = Instant::now();
    let finished = batch::run(0..total, jobs, work, |index, result| {
        bar.inc(1);
        if last_logged.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() {
            last_logged = Instant::now();
            tell("progress", &format!("{} of {total} {noun}s", bar.position()));
        }
        collect(index, result, &bar)
    });
    bar.finish_and_clear();
    finished
}

/// Runs the generation of one level. On a terminal, a slow one shows its pass and its attempt.
pub fn of_level<T>(project: &Project, generate: impl FnOnce() -> T) -> T {
    let (progress, (running, ended)) = (Progress::urgent(), mpsc::channel::<()>());
    if !io::stderr().is_terminal() {
        return progress.watch(generate).expect("nothing cancels it");
    }
    let style = ProgressStyle::with_template("{bar:20} {wide_msg} {elapsed}");
    let bar = ProgressBar::new(project.stack().len() as u64);
    let bar = bar.with_style(style.expect("the template is valid"));
    thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            while ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                let (attempt, pass) = progress.position();
                bar.set_message(describe(project, attempt, pass));
                bar.set_position(pass as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        progress.watch(generate).expect("nothing cancels it")
    })
}

/// Tells [`of_level`] that the passes are done.
pub fn report_writing(project: &Project) {
    progress::report(0, project.stack().len());
}

fn describe(project: &Project, attempt: u32, pass: usize) -> String {
    let stack = project.stack();
    let Some(node) = stack.get(pass) else { return "writing".into() };
    let (passes, attempts) = (project.stack().len(), project.attempts);
    let again = (attempt > 0).then(|| format!(", attempt {} of {attempts}", attempt + 1));
    format!("{}, {} of {passes}{}", node.in_message(), pass + 1, again.unwrap_or_default())
}

#[test]
fn the_line_names_the_pass_and_any_later_attempt() {
    let project = Project::sample("crypt").unwrap();
    let lines = [(0, 1), (2, 0), (0, 5)].map(|(attempt, pass)| describe(&project, attempt, pass));
    let expected = [
        "pass `corridors` (Corridors), 2 of 5",
        "pass `rooms` (Rooms), 1 of 5, attempt 3 of 20",
        "writing",
    ];
    assert_eq!(lines, expected);
}
