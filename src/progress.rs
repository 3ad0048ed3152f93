//! Lets another thread watch and stop a piece of work.
//!
//! Stopping unwinds the stack from the next [`checkpoint`]. So the loops that everything is built
//! on can offer one, and no pass or analysis has to pass the news upward. Work that nobody watches
//! never unwinds.

use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

#[derive(Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    attempt: AtomicU32,
    pass: AtomicU32,
    probe: Option<Box<dyn Fn() + Send + Sync>>,
}

/// What a cancelled piece of work unwinds with.
struct Cancelled;

thread_local! {
    static WATCHER: RefCell<Option<Arc<Progress>>> = const { RefCell::new(None) };
}

impl Progress {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Calls `probe` wherever the work could be cancelled, and lets it go on.
    pub fn probed(probe: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self {
            is_cancelled: true.into(),
            probe: Some(Box::new(probe)),
            ..Self::default()
        })
    }

    #[cold]
    fn stop(&self) {
        if let Some(probe) = &self.probe {
            return probe();
        }
        resume_unwind(Box::new(Cancelled))
    }

    /// The attempt and the pass that are running, both from 0.
    pub fn position(&self) -> (u32, usize) {
        (self.attempt.load(Relaxed), self.pass.load(Relaxed) as usize)
    }

    /// Does the work on this thread, unless it is cancelled first.
    pub fn watch<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> Option<T> {
        let outer = WATCHER.replace(Some(self.clone()));
        let result = catch_unwind(AssertUnwindSafe(|| {
            checkpoint();
            work()
        }));
        WATCHER.set(outer);
        result.map_or_else(
            |panic| if panic.is::<Cancelled>() { None } else { resume_unwind(panic) },
            Some,
        )
    }
}

/// Turns a panic into a message, so that a bug loses no work. Cancelling goes on unwinding.
pub fn catch_bug<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        if panic.is::<Cancelled>() {
            resume_unwind(panic);
        }
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        format!("a bug in Levelloom stopped the work: {cause}")
    })
}

#[inline]
pub fn checkpoint() {
    WATCHER.with_borrow(|watcher| {
        if let Some(watcher) = watcher.as_ref().filter(|own| own.is_cancelled.load(Relaxed)) {
            watcher.stop();
        }
    });
}

/// The same items, with a checkpoint at the first and then every so often. That costs less than
/// one for each.
pub fn paced<I: IntoIterator>(items: I) -> impl Iterator<Item = I::Item> {
    let mut count = 0_u8;
    items.into_iter().inspect(move |_| {
        if count == 0 {
            checkpoint();
        }
        count = count.wrapping_add(1);
    })
}

pub fn report(attempt: u32, pass: usize) {
    checkpoint();
    WATCHER.with_borrow(|watcher| {
        if let Some(watcher) = watcher {
            watcher.attempt.store(attempt, Relaxed);
            watcher.pass.store(pass as u32, Relaxed);
        }
    });
}

#[test]
fn many_short_paced_loops_can_be_cancelled() {
    let progress = Arc::<Progress>::default();
    let work = || {
        progress.cancel();
        (0..1000).map(|_| paced(0..3).count()).sum::<usize>()
    };
    assert_eq!(progress.watch(work), None);
}
