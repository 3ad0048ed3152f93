//! Lets another thread watch and stop a piece of work.
//!
//! Stopping unwinds the stack from the next [`checkpoint`]. The shared low-level loops contain
//! checkpoints, so no pass or analysis has to propagate a cancellation itself. Work that nobody
//! watches never unwinds. A program that is built with `panic = "abort"` cannot unwind, so there
//! the generator asks [`is_stopping`] between passes.

use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    },
};

#[derive(Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    aborts: bool,
    /// Whether the work may use the idle cores. A game's generation never starts a thread.
    has_helpers: bool,
    attempt: AtomicU32,
    pass: AtomicU32,
    probe: Option<Box<dyn Fn() + Send + Sync>>,
}

/// The panic payload with which cancelled work unwinds.
struct Cancelled;

thread_local! {
    static WATCHER: RefCell<Option<Arc<Progress>>> = const { RefCell::new(None) };
}

impl Progress {
    /// The watcher of work that someone is waiting for, and that may therefore use every core.
    #[cfg(feature = "cli")]
    pub fn urgent() -> Arc<Self> {
        Arc::new(Self { has_helpers: true, ..Self::default() })
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// A watcher that calls `probe` at every checkpoint, and never cancels the work.
    #[cfg(any(test, feature = "probes"))]
    pub fn probed(probe: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self {
            is_cancelled: true.into(),
            probe: Some(Box::new(probe)),
            ..Self::default()
        })
    }

    /// A watcher that behaves as every one does in a program that cannot unwind.
    #[cfg(test)]
    pub fn without_unwinding() -> Arc<Self> {
        Arc::new(Self { aborts: true, ..Self::default() })
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed) && self.probe.is_none()
    }

    fn can_unwind(&self) -> bool {
        cfg!(panic = "unwind") && !self.aborts
    }

    #[cold]
    fn stop(&self) {
        match &self.probe {
            Some(probe) => probe(),
            None if self.can_unwind() => resume_unwind(Box::new(Cancelled)),
            None => {}
        }
    }

    /// The indices of the attempt and the pass that are running.
    pub fn position(&self) -> (u32, usize) {
        (self.attempt.load(Relaxed), self.pass.load(Relaxed) as usize)
    }

    /// Runs `work` on this thread. Returns `None` if it is cancelled before it finishes.
    pub fn watch<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> Option<T> {
        let outer = WATCHER.replace(Some(self.clone()));
        let result = catch_unwind(AssertUnwindSafe(|| {
            checkpoint();
            work()
        }));
        WATCHER.set(outer);
        match result {
            Ok(result) => (self.can_unwind() || !self.is_cancelled()).then_some(result),
            Err(panic) if panic.is::<Cancelled>() => None,
            Err(panic) => resume_unwind(panic),
        }
    }
}

pub const OUR_BUG: &str = "a bug in Levelloom stopped the work";

/// Runs `work`, and turns a panic in it into a message. A binding wraps each call in this, so that a
/// bug in Levelloom does not end the game.
///
/// # Errors
/// If `work` panics.
pub fn catch_bug<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_panic(OUR_BUG, work)
}

/// Turns a panic into a message that begins with `blame`. Cancelling goes on unwinding.
pub fn catch_panic<T>(blame: &str, work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        if panic.is::<Cancelled>() {
            resume_unwind(panic);
        }
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        format!("{blame}: {cause}")
    })
}

/// Unwinds the stack if the work on this thread has been cancelled.
#[inline]
pub fn checkpoint() {
    // Unlike `with`, `try_with` is inlined. It fails only while the thread is ending.
    _ = WATCHER.try_with(|watcher| {
        if let Some(watcher) =
            watcher.borrow().as_ref().filter(|progress| progress.is_cancelled.load(Relaxed))
        {
            watcher.stop();
        }
    });
}

/// Locks a cache. None is left half changed by work that unwinds, so a poisoned lock is as good as any.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the work on this thread has been cancelled, and cannot be unwound.
pub fn is_stopping() -> bool {
    WATCHER.with_borrow(|it| it.as_ref().is_some_and(|it| it.is_cancelled() && !it.can_unwind()))
}

/// Runs `work`. If that is urgent, other threads meanwhile call `prepare` for as many of the numbers below
/// `count` as they get to. It may only fill a cache, since it may not be called at all.
pub fn with_helpers<T>(count: i32, prepare: impl Fn(i32) + Sync, work: impl FnOnce() -> T) -> T {
    /// Sends the helpers home when the work ends, even by being cancelled.
    struct Dismissal<'a>(&'a AtomicBool);
    impl Drop for Dismissal<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }
    if !WATCHER.with_borrow(|it| it.as_ref().is_some_and(|it| it.has_helpers)) {
        return work();
    }
    let (is_done, next) = (AtomicBool::new(false), AtomicU32::new(0));
    let help = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed) as i32);
        numbers.take_while(|&number| number < count && !is_done.load(Relaxed)).for_each(&prepare);
    };
    rayon::in_place_scope(|scope| {
        let _dismissal = Dismissal(&is_done);
        (1..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| help()));
        work()
    })
}

/// Iterates over `items`, with a checkpoint at the first and then at every 256th. That costs less
/// than a checkpoint for each item.
pub fn paced<I: IntoIterator>(items: I) -> impl Iterator<Item = I::Item> {
    let mut count = 0_u8;
    items.into_iter().inspect(move |_| {
        if count == 0 {
            checkpoint();
        }
        count = count.wrapping_add(1);
    })
}

/// Tells this thread's watcher which attempt and pass are running.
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
