//! Works through a range of seeds on several cores.

use std::{collections::BTreeMap, ops::Range, sync::mpsc, thread};

use rayon::prelude::*;

use crate::Error;

/// Calls `work` for each seed in parallel, and `collect` with the results in the seeds' order,
/// until that fails. Without `jobs` it uses every core.
pub fn run<T: Send, E: From<Error>>(
    seeds: Range<u64>,
    jobs: Option<u16>,
    work: impl Fn(u64) -> T + Sync,
    mut collect: impl FnMut(u64, T) -> Result<(), E>,
) -> Result<(), E> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.map_or(0, usize::from)).build();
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
