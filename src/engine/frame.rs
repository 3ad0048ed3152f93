//! The steps of a generation, as a game reads them.

use std::sync::Arc;

use super::{Level, Playhead};
use crate::{analysis::Analysis, level::Map};

/// One step of a generation, as the workbench's timeline shows it.
#[derive(Clone)]
pub struct Frame<'a> {
    finished: &'a Level,
    pass: &'a str,
    caption: &'a str,
    map: Map,
}

impl Frame<'_> {
    /// The id of the pass that took the step.
    pub fn pass(&self) -> &str {
        self.pass
    }

    /// What happened, in a few words.
    pub fn caption(&self) -> &str {
        self.caption
    }

    /// The level after the step. It may still lack a start or an exit.
    pub fn level(&self) -> Level {
        self.finished.at(self.map.clone())
    }
}

impl std::fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut frame = f.debug_struct("Frame");
        frame.field("pass", &self.pass).field("caption", &self.caption).finish_non_exhaustive()
    }
}

impl Level {
    /// The steps that built it, of which the last shows it finished. There are none unless it was
    /// generated [with frames](crate::GenerateOptions::with_frames).
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.timeline.iter().flat_map(move |timeline| {
            let mut playhead = Playhead::new(timeline.clone());
            timeline.captions().enumerate().map(move |(frame, (pass, caption))| {
                playhead.seek(frame);
                Frame { finished: self, pass, caption, map: playhead.map().clone() }
            })
        })
    }

    /// The level at an earlier moment of its generation, without warnings or frames.
    pub(crate) fn at(&self, map: Map) -> Self {
        let analysis = Arc::new(Analysis::new(map));
        Self { analysis, warnings: Vec::new(), timeline: None, ..self.clone() }
    }
}
