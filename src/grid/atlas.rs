//! Lays the levels of a world side by side on one grid.

use super::{Cell, LONGEST_SIDE};

/// The cells between two levels. It is even, so that hex rows keep their shift.
const GAP: u32 = 2;

/// Where the levels lie in a map of the whole world.
pub struct Atlas {
    pub size: (u32, u32),
    /// The top left cell of each level.
    pub corners: Vec<Cell>,
}

impl Atlas {
    /// The atlas, unless it is larger than any grid may be.
    pub fn checked(self) -> Result<Self, String> {
        match self.size.0.max(self.size.1) > LONGEST_SIDE {
            true => Err(format!(
                "the levels do not fit into {LONGEST_SIDE}×{LONGEST_SIDE} cells together"
            )),
            false => Ok(self),
        }
    }

    /// Lays levels of some sizes out in rows, which together are a little wider than tall.
    pub fn of(sizes: &[(u32, u32)]) -> Self {
        // No side counts for more than twice the longest, so that no sum overflows.
        let spaced = |side: u32| side.min(2 * LONGEST_SIDE).next_multiple_of(2) + GAP;
        let area: u64 =
            sizes.iter().map(|it| u64::from(spaced(it.0)) * u64::from(spaced(it.1))).sum();
        let widest = (2 * area).isqrt().min((LONGEST_SIDE + GAP).into()) as u32;
        let (mut x, mut y, mut size, mut corners) = (0, 0, (1, 1), Vec::new());
        for &(width, height) in sizes {
            if x > 0 && x + spaced(width) > widest {
                (x, y) = (0, spaced(size.1));
            }
            corners.push(Cell::new(x as i32, y as i32));
            size = (size.0.max(x.saturating_add(width)), size.1.max(y.saturating_add(height)));
            x += spaced(width);
        }
        Self { size, corners }
    }
}
