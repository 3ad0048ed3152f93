//! How much a map file may ask for.

use crate::grid::{Grid, GridKind, LONGEST_SIDE};

pub const LARGEST_FILE_MB: u64 = 256;
/// The most kinds of cell in one layer.
pub const MOST_SOURCES: usize = 4096;
const MOST_CELLS: u64 = 8 * 4096 * 4096;

/// A grid of this size, or an error if it is past the limits. Call this before allocating anything
/// of that size.
pub fn grid(kind: GridKind, width: i64, height: i64) -> Result<Grid, String> {
    if [width, height].iter().any(|side| !(1..=LONGEST_SIDE.into()).contains(side)) {
        return Err(format!(
            "it is {width}×{height}, and a level has 1 to {LONGEST_SIDE} cells a side"
        ));
    }
    Ok(Grid::new(kind, (width as u32, height as u32)))
}

/// Bounds work that a small file can multiply, as when many layers have one size or many objects one
/// template.
#[derive(Clone)]
pub struct Budget {
    left: u64,
    refusal: String,
}

impl Budget {
    /// For the cells of `what`, such as "its layers".
    pub fn of_cells(what: &str) -> Self {
        Self {
            left: MOST_CELLS,
            refusal: format!("{what} hold more than {MOST_CELLS} cells in all"),
        }
    }

    pub fn of_bytes(what: &str) -> Self {
        let refusal = format!("{what} come to more than the limit of {LARGEST_FILE_MB} MB");
        Self { left: LARGEST_FILE_MB << 20, refusal }
    }

    pub fn spend(&mut self, amount: usize) -> Result<(), String> {
        self.left = self.left.checked_sub(amount as u64).ok_or_else(|| self.refusal.clone())?;
        Ok(())
    }
}
