//! Counts the work of a generation in steps, so that it has the same bound on every machine. A step is about
//! ten nanoseconds.
//!
//! Only work that can repeat many times is counted, and none whose result a cache may already hold.

use std::cell::Cell;

#[derive(Clone, Copy)]
struct Meter {
    spent: u64,
    bound: u64,
}

const UNBOUNDED: Meter = Meter { spent: 0, bound: u64::MAX };

thread_local! {
    static METER: Cell<Meter> = const { Cell::new(UNBOUNDED) };
}

/// Runs `work` with a count of its own, which adds nothing to that of the caller.
pub fn within<T>(bound: u64, work: impl FnOnce() -> T) -> T {
    /// Brings back the caller's count, even if the work is cancelled.
    struct Outer(Meter);
    impl Drop for Outer {
        fn drop(&mut self) {
            METER.set(self.0);
        }
    }
    let _outer = Outer(METER.replace(Meter { spent: 0, bound }));
    work()
}

pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    within(UNBOUNDED.bound, work)
}

#[inline]
pub fn spend(steps: u64) {
    let meter = METER.get();
    METER.set(Meter { spent: meter.spent.saturating_add(steps), ..meter });
}

pub fn spent() -> u64 {
    METER.get().spent
}

pub fn can_afford(steps: u64) -> bool {
    let Meter { spent, bound } = METER.get();
    spent.saturating_add(steps) <= bound
}

/// Whether the bound has been passed. A pass should then end soon, and whatever it gives is dropped.
pub fn is_spent() -> bool {
    !can_afford(0)
}
