//! The stretches of height in which a body meets the same blocks.

use super::blocks::Blocks;

/// A *level* is a number of rows above a takeoff. Band `2n` holds the heights at which the body is inside
/// the blocks of level `n`, and band `2n + 1` those at which it is astride that level and the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band(i32);

impl Band {
    pub const TAKEOFF: Self = Self(0);

    /// The band inside the blocks of a level.
    pub fn inside(level: i32) -> Self {
        Self(2 * level)
    }

    /// The next band up (1) or down (-1).
    #[inline]
    pub fn next(self, way: i32) -> Self {
        Self(self.0 + way)
    }

    #[inline]
    pub fn level(self) -> i32 {
        self.0 >> 1
    }

    #[inline]
    pub fn is_astride(self) -> bool {
        self.0 & 1 == 1
    }

    /// The rows of the blocks that the feet and the head are in, after a takeoff from a row.
    #[inline]
    pub fn rows(self, takeoff: i32) -> [i32; 2] {
        let feet = takeoff - self.level();
        [feet, feet - i32::from(self.is_astride())]
    }

    /// The least height of the feet.
    #[inline]
    pub fn bottom(self, blocks: &Blocks) -> f32 {
        self.level() as f32 + if self.is_astride() { blocks.headroom } else { 0.0 }
    }

    #[inline]
    pub fn top(self, blocks: &Blocks) -> f32 {
        self.next(1).bottom(blocks)
    }
}
