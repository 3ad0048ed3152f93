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

/// How a room of a plan was built, which is all that it takes to build it so again.
#[derive(Clone, Debug, PartialEq)]
pub struct LaidOutRoom {
    pub name: String,
    /// The id of the pass that built it.
    pub by: String,
    pub prefab: std::sync::Arc<PlacedPrefab>,
    /// A hash of the prefab's rows, which tells apart the generated prefabs of one name.
    pub drawing: u64,
    /// For each link, the name of the other room and the cells of the door.
    pub doors: Vec<(String, Vec<crate::grid::Cell>)>,
    /// Bookmarks of the random numbers for its tiles and for its spawn points.
    pub rolls: [u128; 2],
}
