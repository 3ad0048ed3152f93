//! How much memory a project may need, worked out before it runs.

use super::Project;
use crate::{
    params::{Problem, Step},
    passes::{Family, LevelScale},
};

const BUDGET_GB: u64 = 6;
/// Bytes for each cell, for the analysis and a pass's working layers.
const WORKING_BYTES: u64 = 40;
/// Bytes for each entity, including its name, its properties and its entry in the lookup by cell.
const ENTITY_BYTES: u64 = 900;

impl Project {
    /// An upper estimate of the memory that generation needs. The level after each pass is kept,
    /// and shares only what that pass left alone.
    pub(crate) fn bytes_needed(&self) -> u64 {
        let depths =
            self.distinct_depths().into_iter().chain((self.floors > 1).then_some(self.floors));
        depths.map(|depth| self.bytes_at(depth)).max().unwrap_or(0)
    }

    /// An upper estimate of the memory for any floor that runs the same passes as this depth.
    fn bytes_at(&self, depth: u32) -> u64 {
        let cells = u64::from(self.size.0) * u64::from(self.size.1);
        let (mut kept, mut working, mut entities) = (0, WORKING_BYTES, 0);
        for entry in self.stack_at(depth).iter().filter(|entry| entry.may_run) {
            let (pass, node) = (entry.pass(), entry.node);
            let scale = LevelScale { cells, entities, depth: depth.max(self.floors) };
            let placed = pass.most_entities(scale);
            entities = (entities + placed).min(cells);
            working = working.max(pass.working_bytes());
            let (layers, may_copy_entities) = match pass.family() {
                Family::Structure | Family::Flows | Family::Elements | Family::Custom => (9, true),
                Family::Shaping => (5, placed > 0),
                Family::Terrain | Family::Outdoors => (5, true),
                Family::Groups => (0, false),
                Family::Fields => (4, false),
                Family::Populate => (if pass.field().is_some() { 4 } else { 1 }, true),
            };
            kept += cells * (layers + u64::from(node.only_in.is_some() || entry.parent.is_some()))
                + u64::from(may_copy_entities) * entities * ENTITY_BYTES;
        }
        // The first attempt is kept while others are tried.
        kept * if self.requirements().is_empty() || self.attempts == 1 { 1 } else { 2 }
            + cells * working
    }

    /// How many of the project's levels fit into the budget at once.
    pub(crate) fn most_jobs(&self) -> usize {
        ((BUDGET_GB << 30) / self.bytes_needed().max(1)).max(1) as usize
    }

    /// A problem if the project may need more memory than the budget. The project's values must be
    /// within their ranges.
    pub(super) fn budget_problem(&self) -> Option<Problem> {
        let needed = self.bytes_needed().div_ceil(1 << 30);
        let advice = "use a smaller size, fewer passes or fewer entities";
        let message = format!(
            "this stack may need {needed} GB at this size, past the budget of {BUDGET_GB} GB: {advice}"
        );
        (needed > BUDGET_GB).then(|| Problem::new([Step::Field("size")], message))
    }
}

#[test]
fn every_sample_fits_the_budget_at_the_largest_size() {
    for sample in super::samples::LEVELS {
        Project { size: (4096, 4096), ..Project::sample(sample.name).unwrap() }.validate().unwrap();
    }
}
