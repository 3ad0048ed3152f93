//! What can be seen from a cell.

mod rings;
mod shadows;

use super::{Cell, Grid};
use crate::{
    params::choice,
    progress::{checkpoint, paced},
    sort::by_small_key,
};

choice! {
    /// How half-hidden cells pass sight on, on a hex grid. Square grids have only one rule.
    #[derive(Copy)]
    pub enum SightRules {
        /// Soft shadows, with no gaps between two walls that stand side by side.
        Tuned,
        /// The narrowest shadows.
        Generous,
        /// Shadows that widen and harden with distance.
        Strict,
    }
}

/// How much of a cell is seen. A more visible state compares greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Obscured = 0,
    Partial = 1,
    Visible = 2,
}

impl Grid {
    /// The cells within `range` that are not obscured from `eye`, nearest first, each with the
    /// ring around the eye that it lies in. A wall can be seen like any other cell.
    pub fn sight(
        self,
        eye: Cell,
        range: u32,
        rules: SightRules,
        is_opaque: impl Fn(Cell) -> bool,
    ) -> Vec<(u32, Cell, Visibility)> {
        let mut seen = vec![(0, eye, Visibility::Visible)];
        let mut see = |ring: i32, cell: Cell, state: Visibility| {
            checkpoint();
            if self.contains(cell) && state != Visibility::Obscured {
                seen.push((ring as u32, cell, state));
            }
        };
        if self.is_hex() {
            // The edge of a hex level is ragged, and must cast no shadows.
            rings::scan(
                self,
                eye,
                range as i32,
                rules,
                |cell| self.contains(cell) && is_opaque(cell),
                &mut see,
            );
        } else {
            shadows::scan(
                eye,
                range as i32,
                |cell| !self.contains(cell) || is_opaque(cell),
                &mut see,
            );
        }
        let mut seen =
            by_small_key(&seen, (self.width + self.height) as usize, |(ring, ..)| ring as usize);
        paced(seen.chunk_by_mut(|a, b| a.0 == b.0)).for_each(<[_]>::sort_unstable);
        seen.dedup();
        seen
    }
}

#[cfg(test)]
mod tests;
