//! Works through a range of seeds on several cores.

use std::{collections::BTreeMap, ops::Range, sync::mpsc, thread};

use rayon::prelude::*;

use crate::{Error, project::Project};

/// How many levels of a project to generate at once: as many as are wanted, or one on each core, but no more
/// than fit into the memory budget together.
pub fn jobs_for(project: &Project, wanted: Option<u16>) -> usize {
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    wanted.map_or_else(cores, usize::from).min(project.most_jobs())
}

/// Calls `work` for each seed in parallel, and `collect` with the results in the seeds' order,
/// until that fails.
pub fn run<T: Send, E: From<Error>>(
    seeds: Range<u64>,
    jobs: usize,
    work: impl Fn(u64) -> T + Sync,
    mut collect: impl FnMut(u64, T) -> Result<(), E>,
) -> Result<(), E> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    let pool = pool.map_err(|cause| Error::invalid(format!("cannot start the jobs: {cause}")))?;
    let (mut next, mut early) = (seeds.start, BTreeMap::new());
    let (sender, results) = mpsc::sync_channel(pool.current_num_threads());
    let work = &work;
    thread::scope(|scope| {
        // Once `results` is dropped no send succeeds, which ends the work.
        let send =
            move |sender: &mut mpsc::SyncSender<_>, seed| sender.send((seed, work(seed))).ok();
        scope.spawn(move || pool.install(|| seeds.par_bridge().try_for_each_with(sender, send)));
        for (seed, result) in results {
            early.insert(seed, result);
            while let Some(result) = early.remove(&next) {
                collect(next, result)?;
                next += 1;
            }
        }
        Ok(())
    })
}

#[test]
fn a_batch_has_no_more_jobs_than_fit_the_memory_budget() {
    let small = Project::sample("crypt").unwrap();
    let large = Project { size: (4096, 4096), ..small.clone() };
    assert_eq!(jobs_for(&small, Some(64)), 64);
    let jobs = jobs_for(&large, Some(64)) as u64;
    let fits = |jobs: u64| jobs * large.bytes_needed() <= 6 << 30;
    assert!(jobs < 64 && fits(jobs) && !fits(jobs + 1), "{jobs}");
}
