//! Where a prefab was built, and which way round.

use crate::grid::Bounds;

/// Where a prefab was built, and which way round. To put a scene or a model in its place, flip that
/// about the prefab's first cell, turn it about that cell, and move that cell to the origin.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct PlacedPrefab {
    /// The prefab's name.
    pub name: String,
    /// Whether the prefab was flipped left to right, before it was turned.
    pub flipped: bool,
    /// How often the prefab was turned clockwise, each time by 90° on a square grid and by 60° on a
    /// hex grid.
    pub turns: u8,
    /// The column and row of the drawing's first cell. If that cell is no part of the room, it may
    /// lie beyond the level.
    pub origin: (i32, i32),
    /// The cells that the prefab covers, with its outer wall.
    #[serde(skip)]
    pub(crate) bounds: Bounds,
}
