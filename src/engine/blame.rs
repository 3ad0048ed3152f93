//! Finds the pass after which a level stayed broken.

use std::sync::Arc;

use super::Stage;
use crate::{
    analysis::{Fault, Reach},
    level::Map,
};

/// The pass that made the level unsolvable. Before there is a start and an exit, a level counts
/// as broken while its floor is in pieces.
pub fn for_fault(stages: &[Arc<Stage>]) -> Option<usize> {
    first_of_last_run(stages, |map| match Reach::of(map, &[]).fault(map) {
        Some(Fault::NoStart | Fault::NoExit) => is_in_pieces(map),
        fault => fault.is_some(),
    })
}

/// The pass that left floor cut off from the rest.
pub fn for_cut_off_floor(stages: &[Arc<Stage>]) -> Option<usize> {
    first_of_last_run(stages, is_in_pieces)
}

fn is_in_pieces(map: &Map) -> bool {
    map.floor_pieces().sizes.len() > 1
}

/// The index of the earliest stage from which the map stays broken to the end.
fn first_of_last_run(stages: &[Arc<Stage>], is_broken: impl Fn(&Map) -> bool) -> Option<usize> {
    (0..stages.len()).rev().take_while(|&index| is_broken(&stages[index].map)).last()
}
