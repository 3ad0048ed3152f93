//! The bound on the work of one generation, and who spent it.

use super::Stage;
use crate::{grid::Grid, passes::Family, work};

/// The bound is this many steps, and some more for each cell, so that a large level gets its attempts too.
const STEPS: u64 = 700_000_000;
const STEPS_PER_CELL: u64 = 500;

pub fn bound_for(grid: Grid) -> u64 {
    STEPS + STEPS_PER_CELL * grid.area() as u64
}

/// The steps that each pass of the stack has taken, in all attempts so far.
#[derive(Default)]
pub struct Ledger(Vec<(u64, String, Family)>);

impl Ledger {
    pub fn note(&mut self, index: usize, stage: &Stage) {
        if index == self.0.len() {
            self.0.push((0, stage.node.in_message(), stage.node.pass.family()));
        }
        self.0[index].0 += stage.steps;
    }

    /// A clause on where the work went, and on what would help.
    pub fn account(&self, grid: Grid) -> String {
        let of_proofs = work::spent() - self.0.iter().map(|it| it.0).sum::<u64>();
        let most = self.0.iter().max_by_key(|it| it.0).filter(|it| it.0 >= of_proofs);
        let advice = match most.map(|it| it.2) {
            Some(Family::Elements) => "ask for fewer, or make the level smaller",
            Some(Family::Flows) => "ask for fewer rooms, loops or small locks, or allow more space",
            Some(_) => "lower its counts, or make the level smaller",
            None => "have fewer keys, switches and one-way doors, or make the level smaller",
        };
        let (millions, spender) =
            (bound_for(grid) / 1_000_000, most.map_or("the proofs", |it| &it.1));
        format!(
            "the work met its bound of {millions} million steps, most of them in {spender}: {advice}"
        )
    }
}
