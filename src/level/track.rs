//! The history of one pass: a flat log of edits, cut into frames.

use super::{
    Map, Note, RoleReport,
    edit::{Direction, Edit},
};
use crate::grid::{Bounds, Cell};

pub(super) struct TrackFrame {
    /// How many edits had been made when the frame was taken.
    pub end: usize,
    pub note: Note,
}

#[derive(Default)]
pub struct Track {
    pub(super) edits: Vec<Edit>,
    pub(super) frames: Vec<TrackFrame>,
    pub reports: Vec<RoleReport>,
}

impl Track {
    #[cfg(feature = "probes")]
    pub fn bytes(&self) -> usize {
        let notes = self.frames.iter().map(|TrackFrame { note, .. }| {
            size_of_val(&*note.marks) + size_of_val(&*note.lines) + size_of_val(&*note.shades)
        });
        self.edits.iter().map(Edit::bytes).chain(notes).sum()
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn note(&self, frame: usize) -> &Note {
        &self.frames[frame].note
    }

    /// The number of edits in the first `frames` frames.
    pub fn edits_in(&self, frames: usize) -> usize {
        frames.checked_sub(1).map_or(0, |last| self.frames[last].end)
    }

    /// Applies or undoes edits, so that a map with its first `from` frames applied ends with its
    /// first `to` applied.
    pub fn replay(&self, map: &mut Map, from: usize, to: usize) {
        let (from, to) = (self.edits_in(from), self.edits_in(to));
        if from <= to {
            self.edits[from..to].iter().for_each(|edit| edit.apply(map, Direction::Forward));
        } else {
            self.edits[to..from].iter().rev().for_each(|edit| edit.apply(map, Direction::Backward));
        }
    }

    /// The frames that changed a cell's tile or entity.
    pub fn changes(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let changes_cell = move |edit: &Edit| {
            let mut is_changed = false;
            edit.changed_cells(Bounds::of(cell), &mut |_| is_changed = true);
            is_changed && !matches!(edit, Edit::Value(..))
        };
        (0..self.frames.len()).filter(move |&frame| self.edits_of(frame).iter().any(changes_cell))
    }

    fn edits_of(&self, frame: usize) -> &[Edit] {
        &self.edits[self.edits_in(frame)..self.edits_in(frame + 1)]
    }

    /// The cells within `view` that one frame changed.
    pub fn changed_cells(&self, frame: usize, view: Bounds) -> Vec<Cell> {
        let mut cells = Vec::new();
        for edit in self.edits_of(frame) {
            edit.changed_cells(view, &mut |cell| cells.push(cell));
        }
        cells
    }
}
