//! How far a round of the search gives up a compact level for one that can be laid out at all.

use crate::random::Stream;

/// The rounds that must fail before one may have full leeway.
const ROUNDS_TO_FULL: f32 = 3.0;

/// From 0 for none to 1 for full.
#[derive(Clone, Copy)]
pub struct Leeway(f32);

impl Leeway {
    pub const NONE: Self = Self(0.0);
    pub const FULL: Self = Self(1.0);

    /// The first round has none. Later ones vary, since no amount suits every task.
    pub fn draw(round: i32, rng: &mut Stream) -> Self {
        Self((round as f32 / ROUNDS_TO_FULL).min(1.0) * rng.unit().sqrt())
    }

    /// A setting, given its values with no leeway and with full leeway.
    pub fn blend(self, [none, full]: [f32; 2]) -> f32 {
        none + (full - none) * self.0
    }
}
