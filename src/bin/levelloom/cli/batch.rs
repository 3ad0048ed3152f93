//! A batch of seeds, with its progress on standard error.

use std::{
    io::{self, IsTerminal},
    ops::Range,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use levelloom::internal::engine::batch;

use super::{Failure, tell};

/// How often progress is written where there is no terminal to draw a bar on.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// Runs `work` for each seed in parallel. `collect` gets the results in the seeds' order, and the
/// progress bar, so that it can suspend the bar while it prints. A `noun` says what the bar counts.
pub fn run<T: Send>(
    seeds: Range<u64>,
    noun: &str,
    jobs: Option<u16>,
    work: impl Fn(u64) -> T + Sync,
    mut collect: impl FnMut(u64, T, &ProgressBar) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let total = seeds.end - seeds.start;
    let style =
        ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {noun}s, {{eta}} left"));
    let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
    let mut last_logged = Instant::now();
    let finished = batch::run(seeds, jobs, work, |seed, result| {
        bar.inc(1);
        if last_logged.elapsed() >= LOG_INTERVAL && !io::stderr().is_terminal() {
            last_logged = Instant::now();
            tell("progress", &format!("{} of {total} {noun}s", bar.position()));
        }
        collect(seed, result, &bar)
    });
    bar.finish_and_clear();
    finished
}
