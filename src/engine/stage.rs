//! Runs one pass.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use crate::{
    grid::Layer,
    level::{Map, Recorder, Track},
    passes::{Cx, Library, Pass, Shortfall},
    progress::catch_bug,
    project::Node,
    random::Stream,
};

/// One pass of one attempt: what it was, and what came of it.
pub struct Stage {
    pub node: Node,
    /// The level after it.
    pub map: Map,
    pub track: Track,
    /// The cells that it was confined to.
    pub mask: Option<Arc<Layer<bool>>>,
    /// What it could not do.
    pub shortfall: Option<String>,
    /// Why it did not run, or broke off. The level is then as it was before.
    pub error: Option<String>,
    pub time: Duration,
}

/// What a pass is run with, besides the map.
pub struct PassInputs<'a> {
    pub library: Library<'a>,
    pub stream_seed: u64,
    pub history_bytes: Option<usize>,
}

impl Stage {
    /// As messages name it.
    pub fn title(&self) -> String {
        format!("pass `{}` ({})", self.node.id, self.node.pass.name())
    }

    pub fn skipped(node: &Node, map: &Map, error: Option<String>) -> Self {
        let (track, time) = Default::default();
        Self {
            node: node.clone(),
            map: map.clone(),
            track,
            mask: None,
            shortfall: None,
            error,
            time,
        }
    }

    pub fn run(node: &Node, pass: &dyn Pass, before: &Map, inputs: PassInputs) -> Self {
        let began = Instant::now();
        let mut cx = Cx {
            map: Recorder::new(before.clone(), inputs.history_bytes),
            rng: Stream::new(inputs.stream_seed),
            library: inputs.library,
        };
        let mut mask = None;
        let run = || {
            mask = node.only_in.as_ref().map(|own| own.cells(before).map(Arc::new)).transpose()?;
            mask.iter().for_each(|mask| cx.map.confine(mask.clone()));
            pass.run(&mut cx)
        };
        let shortfall = match catch_bug(run) {
            Ok(result) => result.err().map(|Shortfall(reason)| reason),
            Err(bug) => return Self::skipped(node, before, Some(bug)),
        };
        if let Some(reason) = &shortfall {
            cx.map.milestone(|_| format!("Shortfall: {reason}"));
        }
        let (map, track) = cx.map.finish();
        Self { node: node.clone(), map, track, mask, shortfall, error: None, time: began.elapsed() }
    }
}
