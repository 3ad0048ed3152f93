//! The shapes that rooms are given.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
};

use super::{footprint::PreparedShape, lattice::AxialGrid};
use crate::grid::Axial;

/// One prefab in one orientation. Its clones share their cells, and what the search works out about those.
#[derive(Clone)]
pub struct Shape {
    cells: Arc<ShapeCells>,
    /// The shape's weight among a room's candidates. It is above zero.
    pub weight: f32,
    /// An index into [`ArrangementTask::limits`](super::ArrangementTask::limits).
    pub prefab: usize,
}

/// The cells of a shape, as offsets from an origin, for [`Grid::offset`](crate::grid::Grid::offset).
pub struct ShapeCells {
    /// Floor, pillars and inner walls. No other room's cell, and no corridor, may lie on these.
    pub inside: Vec<Axial>,
    /// The outer wall, one cell thick, which seals `inside` even at corners. It may coincide with
    /// other rooms' outlines, and serve as a corridor's wall.
    pub outline: Vec<Axial>,
    /// Where doors may go. Sites may overlap or adjoin, but the doors of one room never touch.
    pub sites: Vec<ShapeSite>,
    prepared: OnceLock<PreparedShape>,
}

/// A place for a door. Two sites join only if their kinds and widths are equal.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeSite {
    /// Cells of the outline, in a row. Their number is the door's width.
    pub cells: Vec<Axial>,
    pub kind: u32,
    /// Those of the [`door_uses`](super::ArrangementTask::door_uses) that a door here cannot have.
    pub refuses: Vec<usize>,
}

impl Shape {
    /// A shape of the first prefab, with a weight of 1.
    pub fn new(inside: Vec<Axial>, outline: Vec<Axial>, sites: Vec<ShapeSite>) -> Self {
        let cells = Arc::new(ShapeCells { inside, outline, sites, prepared: OnceLock::new() });
        Self { cells, weight: 1.0, prefab: 0 }
    }

    pub fn with_sites(&self, sites: Vec<ShapeSite>) -> Self {
        Self { cells: Self::new(self.inside.clone(), self.outline.clone(), sites).cells, ..*self }
    }

    pub fn has_cells_of(&self, other: &Self) -> bool {
        (&self.inside, &self.outline, &self.sites) == (&other.inside, &other.outline, &other.sites)
    }

    /// A shape is only ever laid out on one kind of grid.
    pub(super) fn prepared(&self, lattice: &AxialGrid) -> &PreparedShape {
        self.prepared.get_or_init(|| PreparedShape::new(self, lattice))
    }
}

impl Deref for Shape {
    type Target = ShapeCells;

    fn deref(&self) -> &ShapeCells {
        &self.cells
    }
}
