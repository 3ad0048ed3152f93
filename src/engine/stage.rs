//! Runs one pass.

use std::{sync::Arc, time::Duration};

use crate::{
    grid::Layer,
    level::{Map, Recorder, Track},
    passes::{Cx, Family, Library, Pass, Shortfall, StrewnHazards, clear_the_way, line_up_stairs},
    progress::{OUR_BUG, catch_panic},
    project::Node,
    random::Stream,
};

/// One pass of one attempt: the pass's settings, and the map and the frames that it made.
pub struct Stage {
    pub node: Node,
    /// Whether the pass ran, which it does unless it is off, is for other depths or has an error.
    pub has_run: bool,
    /// The map after the pass.
    pub map: Map,
    pub track: Track,
    /// The map's tiles that hurt, and that make way if a player cannot get round them.
    pub hazards: StrewnHazards,
    /// The cells that the pass was confined to.
    pub mask: Option<Arc<Layer<bool>>>,
    /// What the pass was asked to do but could not.
    pub shortfall: Option<String>,
    /// Why the pass did not run, or panicked. The map is then as it was before the pass.
    pub error: Option<String>,
    /// Zero, unless the generator is timed.
    pub time: Duration,
}

/// What a pass is run with, besides the map.
pub struct PassInputs<'a> {
    pub library: Library<'a>,
    pub hazards: StrewnHazards,
    pub stream_seed: u64,
    pub history_bytes: Option<usize>,
}

impl Stage {
    pub fn skipped(node: &Node, map: &Map, hazards: StrewnHazards, error: Option<String>) -> Self {
        let (track, time) = Default::default();
        Self {
            node: node.clone(),
            has_run: false,
            map: map.clone(),
            track,
            hazards,
            mask: None,
            shortfall: None,
            error,
            time,
        }
    }

    pub fn run(node: &Node, pass: &dyn Pass, before: &Map, inputs: PassInputs) -> Self {
        let mut cx = Cx {
            map: Recorder::new(before.clone(), inputs.history_bytes),
            rng: Stream::new(inputs.stream_seed),
            library: inputs.library,
        };
        let (mut mask, mut hazards) = (None, inputs.hazards.clone());
        let run = || {
            mask = node
                .only_in
                .as_ref()
                .map(|only_in| only_in.cells(before).map(Arc::new))
                .transpose()?;
            if let Some(mask) = &mask {
                cx.map.confine(mask.clone());
            }
            let result = pass.run(&mut cx);
            let lined_up = line_up_stairs(&mut cx, before, pass.decides_exit());
            hazards = hazards.after_pass(before, &cx.map, pass.lays_drawn_tiles());
            result.and(lined_up).and(clear_the_way(&mut cx.map, before, &mut hazards))
        };
        let is_of_game = node.pass.family() == Family::Custom;
        let blame = if is_of_game { "the game's pass panicked" } else { OUR_BUG };
        let shortfall = match catch_panic(blame, run) {
            Ok(result) => result.err().map(|Shortfall(reason)| reason),
            Err(bug) => return Self::skipped(node, before, inputs.hazards, Some(bug)),
        };
        if let Some(reason) = &shortfall {
            cx.map.milestone(|_| format!("Shortfall: {reason}"));
        }
        let (map, track) = cx.map.finish();
        Self {
            node: node.clone(),
            has_run: true,
            map,
            track,
            hazards,
            mask,
            shortfall,
            error: None,
            time: Duration::ZERO,
        }
    }
}
