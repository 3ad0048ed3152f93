//! A bound on the work of a search. It counts steps rather than time, so that a seed gives the same
//! result on every machine.

use std::cell::Cell;

use crate::progress::checkpoint;

/// A kind of work, and about how many steps it takes. A step is about ten nanoseconds.
#[derive(Clone, Copy)]
pub enum Work {
    /// Looking at one cell, door or room.
    Glance = 1,
    /// Weighing one dart of a nesting.
    Weighing = 6,
    /// Drawing a pose, or visiting a cell in search of a corridor.
    Trial = 12,
    /// Moving one room of the sketch.
    Nudge = 25,
}

/// The steps that are left.
pub struct Effort(Cell<usize>);

impl Effort {
    pub fn new(steps: usize) -> Self {
        Self(Cell::new(steps))
    }

    pub fn spend(&self, work: Work, times: usize) {
        checkpoint();
        let steps = times.saturating_mul(work as usize);
        crate::work::spend(steps as u64);
        self.0.set(self.0.get().saturating_sub(steps));
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() == 0 || crate::work::is_spent()
    }
}
