//! A level's autotiled layers, as a game reads them.

use super::tile_map;
use crate::{engine::Level, tiling::TileMap};

impl Level {
    /// Autotiles the level in its project's tileset. A project with no art gets the diagram, cut into
    /// sprites. These are the layers of an export for Tiled or Godot.
    pub fn tile_map(&self) -> TileMap {
        tile_map(self.map(), false)
    }
}
