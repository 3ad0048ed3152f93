//! Records the moves of the search, and thins them to a number that a person can watch.

use super::{ArrangementTask, SearchStep};
use crate::progress::paced;

/// How many steps there may be, beyond one for each room and each link.
const SPARE_STEPS: usize = 300;

pub struct Log {
    is_wanted: bool,
    steps: Vec<SearchStep>,
    /// The most rooms that have been placed at once, and the number of steps up to then.
    most_placed: usize,
    best_length: usize,
}

impl Log {
    pub fn new(is_wanted: bool) -> Self {
        Self { is_wanted, steps: Vec::new(), most_placed: 0, best_length: 0 }
    }

    pub fn push(&mut self, step: impl FnOnce() -> SearchStep) {
        if self.is_wanted {
            self.steps.push(step());
        }
    }

    /// A point to [`Self::rewind`] to.
    pub fn mark(&self) -> usize {
        self.steps.len()
    }

    pub fn rewind(&mut self, mark: usize) {
        self.steps.truncate(mark);
    }

    pub fn note_progress(&mut self, placed: usize) {
        if placed >= self.most_placed {
            (self.most_placed, self.best_length) = (placed, self.steps.len());
        }
    }

    /// The steps up to the best arrangement, in as much detail as is allowed.
    pub fn into_steps(mut self, task: &ArrangementTask) -> Vec<SearchStep> {
        self.steps.truncate(self.best_length);
        let most = SPARE_STEPS + task.rooms.len() + task.links.len();
        let mut stride = 1;
        loop {
            let steps = net_changes(&self.steps, stride, task);
            if steps.len() <= most {
                return steps;
            }
            stride += stride.div_ceil(2);
        }
    }
}

/// Of each run of `stride` steps, only those whose effect outlasts the run.
fn net_changes(steps: &[SearchStep], stride: usize, task: &ArrangementTask) -> Vec<SearchStep> {
    let subject = |step: &SearchStep| match *step {
        SearchStep::Put { room, .. } | SearchStep::TakeBack { room } => room,
        SearchStep::Dig { link, .. } | SearchStep::Fill { link } => task.rooms.len() + link,
    };
    let subjects = task.rooms.len() + task.links.len();
    // For each room and link, the step that shows it now, and its last step in the current run.
    let (mut shown, mut last) = (vec![None; subjects], vec![0; subjects]);
    let mut kept = Vec::new();
    for run in paced(steps.chunks(stride)) {
        for (index, step) in run.iter().enumerate() {
            last[subject(step)] = index;
        }
        for (index, step) in run.iter().enumerate() {
            let effect =
                matches!(step, SearchStep::Put { .. } | SearchStep::Dig { .. }).then_some(step);
            if last[subject(step)] == index && shown[subject(step)] != effect {
                shown[subject(step)] = effect;
                kept.push(step.clone());
            }
        }
    }
    kept
}
