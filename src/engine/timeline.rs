//! The frames of all passes in one sequence, and a position in them.

use std::{ops::Range, sync::Arc};

use super::{Outcome, Stage};
use crate::{
    grid::{Bounds, Cell},
    level::{Map, Note},
};

#[derive(Clone)]
pub struct Timeline {
    blank: Map,
    /// Those of the passes, and then any closing one.
    pub stages: Vec<Arc<Stage>>,
    /// The first frame of each stage, then the number of frames.
    firsts: Vec<usize>,
}

impl Timeline {
    pub fn of(outcome: &Outcome) -> Self {
        let stages = Vec::from_iter(outcome.stages.iter().chain(&outcome.closing).cloned());
        let mut firsts = vec![0];
        for stage in &stages {
            firsts.push(firsts[firsts.len() - 1] + stage.track.frame_count());
        }
        Self { blank: outcome.blank.clone(), stages, firsts }
    }

    pub fn frame_count(&self) -> usize {
        self.firsts[self.stages.len()]
    }

    /// The frames of one pass. The range is empty if it did not run.
    pub fn frames_of(&self, stage: usize) -> Range<usize> {
        self.firsts[stage]..self.firsts[stage + 1]
    }

    /// The frames of each pass.
    pub fn passes(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.stages.len()).map(|stage| self.frames_of(stage))
    }

    /// The pass that a frame belongs to, and the frame's number within it.
    pub fn locate(&self, frame: usize) -> Option<(usize, usize)> {
        let stage = self.firsts.partition_point(|&first| first <= frame) - 1;
        (stage < self.stages.len()).then(|| (stage, frame - self.firsts[stage]))
    }

    /// The id of each frame's pass, and its caption.
    pub fn captions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.stages.iter().flat_map(|stage| {
            let frames = 0..stage.track.frame_count();
            frames.map(|frame| (&*stage.node.id, &*stage.track.note(frame).caption))
        })
    }

    pub fn note(&self, frame: usize) -> Option<&Note> {
        self.locate(frame).map(|(stage, local)| self.stages[stage].track.note(local))
    }

    /// The cells within `view` that a frame changed.
    pub fn changed_cells(&self, frame: usize, view: Bounds) -> Vec<Cell> {
        let changed =
            |(stage, local): (usize, usize)| self.stages[stage].track.changed_cells(local, view);
        self.locate(frame).map(changed).unwrap_or_default()
    }

    /// Every frame that changed a cell's tile or entity.
    pub fn changes(&self, cell: Cell) -> Vec<usize> {
        let stages = self.stages.iter().zip(&self.firsts);
        stages
            .flat_map(|(stage, first)| stage.track.changes(cell).map(move |local| first + local))
            .collect()
    }

    /// The level that a pass began with.
    pub fn before(&self, stage: usize) -> &Map {
        stage.checked_sub(1).map_or(&self.blank, |earlier| &self.stages[earlier].map)
    }
}

/// The level at one frame.
pub struct Playhead {
    pub timeline: Timeline,
    frame: usize,
    map: Map,
}

impl Playhead {
    /// A playhead at the timeline's last frame.
    pub fn new(timeline: Timeline) -> Self {
        let map = timeline.before(timeline.stages.len()).clone();
        Self { frame: timeline.frame_count().saturating_sub(1), map, timeline }
    }

    pub fn frame(&self) -> usize {
        self.frame
    }

    /// The pass that the frame belongs to.
    pub fn stage(&self) -> Option<&Stage> {
        Some(&self.timeline.stages[self.timeline.locate(self.frame)?.0])
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Moves to a frame, or to the last if `frame` is past the end. It replays from the current
    /// frame or from either end of the target's pass, whichever needs the fewest edits.
    pub fn seek(&mut self, frame: usize) {
        let frame = frame.min(self.timeline.frame_count().saturating_sub(1));
        let Some((index, local)) = self.timeline.locate(frame) else { return };
        let Stage { track, map: after, .. } = &*self.timeline.stages[index];
        let here = self.timeline.locate(self.frame).filter(|&(stage, _)| stage == index);
        let origins = [(track.frame_count(), Some(after)), (0, Some(self.timeline.before(index)))];
        let origins = here.map(|(_, local)| (local + 1, None)).into_iter().chain(origins);
        let work =
            |&(from, _): &(usize, _)| track.edits_in(from).abs_diff(track.edits_in(local + 1));
        if let Some((from, keyframe)) = origins.min_by_key(work) {
            if let Some(keyframe) = keyframe {
                self.map = keyframe.clone();
            }
            track.replay(&mut self.map, from, local + 1);
            self.frame = frame;
        }
    }
}
