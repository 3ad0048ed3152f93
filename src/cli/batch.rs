//! Works through a range of seeds on several cores, with progress.

use std::{
    io::{self, IsTerminal},
    ops::Range,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::{Failure, tell};
use crate::Error;

/// Results are handed over in order after this many seeds for each thread.
const SEEDS_A_THREAD: usize = 64;
/// How often progress is written where there is no terminal to draw a bar on.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// Calls `work` for each seed in parallel, and `collect` with the results in the seeds' order.
pub fn run<T: Send>(
    seeds: Range<u64>,
    jobs: Option<u16>,
    work: impl Fn(u64) -> T + Sync,
    mut collect: impl FnMut(u64, T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build();
    let pool = pool.map_err(|cause| Error::invalid(format!("cannot start the jobs: {cause}")))?;
    let total = seeds.end - seeds.start;
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} seeds, {eta} left");
    let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
    let last_logged = std::sync::Mutex::new(Instant::now());
    let work_and_count = |&seed: &u64| {
        let result = work(seed);
        bar.inc(1);
        if let Ok(mut last) = last_logged.lock()
            && last.elapsed() >= LOG_INTERVAL
            && !io::stderr().is_terminal()
        {
            *last = Instant::now();
            tell("progress", &format!("{} of {total} seeds", bar.position()));
        }
        result
    };
    let mut seeds = seeds;
    let finished = loop {
        let chunk: Vec<u64> =
            (&mut seeds).take(SEEDS_A_THREAD * pool.current_num_threads()).collect();
        let results: Vec<T> = pool.install(|| chunk.par_iter().map(work_and_count).collect());
        let mut results = chunk.into_iter().zip(results);
        let collected =
            bar.suspend(|| results.try_for_each(|(seed, result)| collect(seed, result)));
        if collected.is_err() || seeds.is_empty() {
            break collected;
        }
    };
    bar.finish_and_clear();
    finished
}
