//! The levels of a batch: some depths of each of some seeds.

use crate::{Error, params::Span, project::Project};

#[derive(Clone, Copy)]
pub struct Series {
    /// The seeds count up from this one, and wrap.
    pub first_seed: u64,
    pub seeds: u64,
    pub depths: Span,
}

impl Series {
    /// Without `depths`, it has just the project's. It is an error if the project lacks one of them.
    pub fn new(
        project: &Project,
        first_seed: u64,
        seeds: u64,
        depths: Option<Span>,
    ) -> Result<Self, Error> {
        let depths = depths.unwrap_or(Span(project.depth, project.depth));
        let series = Self { first_seed, seeds, depths };
        let is_countless = seeds.checked_mul(series.depth_count()).is_none();
        let countless = is_countless.then(|| "there are too many levels to count".into());
        project
            .beyond_the_floors(depths)
            .or(countless)
            .map_or(Ok(series), |it| Err(Error::invalid(it)))
    }

    pub fn depth_count(self) -> u64 {
        u64::from(self.depths.1 - self.depths.0) + 1
    }

    pub fn count(self) -> u64 {
        self.seeds * self.depth_count()
    }

    /// The seed and the depth of a level. All depths of one seed come before the next seed.
    pub fn get(self, index: u64) -> (u64, u32) {
        let (seed, depth) = (index / self.depth_count(), index % self.depth_count());
        (self.first_seed.wrapping_add(seed), self.depths.0 + depth as u32)
    }

    /// What a message calls a level, such as "seed 3" or "seed 3, depth 2".
    pub fn label(self, index: u64) -> String {
        match self.get(index) {
            (seed, _) if self.depth_count() == 1 => format!("seed {seed}"),
            (seed, depth) => format!("seed {seed}, depth {depth}"),
        }
    }

    /// What one of its levels is counted as.
    pub fn noun(self) -> &'static str {
        if self.depth_count() == 1 { "seed" } else { "level" }
    }
}
