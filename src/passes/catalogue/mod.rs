//! The catalogue: what a project defines for its passes, and what each name stands for. A definition
//! is looked for in the project, then in its shared files, and then among the built-in ones.

mod draw;
mod instance;
mod names;
mod placers;
mod rations;
mod shared_file;
mod table;
#[cfg(test)]
mod tests;
mod things;

pub use draw::Draw;
pub use instance::Instance;
pub use names::Placeable;
pub use rations::{Ration, Rationed, Rations};
pub use shared_file::{Include, SharedFile};
pub use table::Table;
pub use things::{Enemy, Thing};

use super::{Biome, CyclePattern, Definition, Prefab, SpawnPoint, Stairs};
use super::{Keeping, SharedGroup};
use crate::{
    analysis::Pacing,
    level::{LinkDoor, Tile},
    params::Span,
    rules::Play,
};

/// What a pass may read of its project.
#[derive(Clone, Copy, Default)]
pub struct Library<'a> {
    pub depth: u32,
    pub floors: u32,
    pub stairs: Stairs,
    pub keeping: Keeping<'a>,
    /// The project's tiles. While a level is generated, they include those that its passes bring.
    pub tiles: &'a [Tile],
    pub enemies: &'a [Enemy],
    pub items: &'a [Thing],
    pub props: &'a [Thing],
    pub elements: &'a [Definition],
    pub tables: &'a [Table],
    pub prefabs: &'a [Prefab],
    pub spawn_points: &'a [SpawnPoint],
    pub patterns: &'a [CyclePattern],
    pub biomes: &'a [Biome],
    pub groups: &'a [SharedGroup],
    pub includes: &'a [Include],
    pub play: Option<&'a Play>,
    /// Whether the project requires `NeverStuck`, so that no Map Element may strand a player.
    pub keeps_never_stuck: bool,
    pub is_side_view: bool,
    /// Whether everything covers one cell whatever its size, as it does on hexes.
    pub has_one_cell_things: bool,
    /// The tags of the rooms in which chance places no enemy.
    pub safe_rooms: &'a [String],
    pub pacing: Option<&'a Pacing>,
    pub rations: Rations<'a>,
}

impl<'a> Library<'a> {
    /// An error message if a range of depths goes beyond the dungeon's floors.
    pub fn beyond_the_floors(&self, depths: Span) -> Option<String> {
        (self.floors > 1 && depths.1 > self.floors)
            .then(|| format!("there is no floor {}: the project has {}", depths.1, self.floors))
    }

    /// The project's shared files that could be read.
    pub fn included(self) -> impl Iterator<Item = &'a SharedFile> {
        self.includes.iter().filter_map(|include| include.file().ok().map(|file| &**file))
    }

    fn shared(self) -> impl Iterator<Item = &'a SharedFile> {
        self.included().chain([SharedFile::built_in()])
    }

    pub fn definitions(self) -> impl Iterator<Item = &'a Definition> {
        self.elements.iter().chain(self.shared().flat_map(|file| &file.elements))
    }

    pub fn definition(self, name: &str) -> Option<&'a Definition> {
        self.definitions().find(|definition| definition.name == name)
    }

    pub fn all_props(self) -> impl Iterator<Item = &'a Thing> {
        self.props
            .iter()
            .chain(self.shared().flat_map(|file| &file.props))
            .chain(SharedFile::scenery())
    }

    pub fn all_items(self) -> impl Iterator<Item = &'a Thing> {
        self.items.iter().chain(self.shared().flat_map(|file| &file.items))
    }

    pub fn all_tables(self) -> impl Iterator<Item = &'a Table> {
        self.tables.iter().chain(self.shared().flat_map(|file| &file.tables))
    }

    /// The shared and built-in tiles that need an item.
    pub fn shared_obstacles(self) -> impl Iterator<Item = &'a Tile> {
        self.shared().flat_map(|file| &file.tiles).filter(|tile| tile.needs.is_some())
    }

    /// The shared or built-in tile that a door lays, if it lays one.
    pub fn obstacle_tile(self, door: LinkDoor, needs: &str) -> Option<Tile> {
        self.shared_obstacles()
            .find(|tile| door == LinkDoor::Obstacle && tile.name == needs)
            .cloned()
    }
}
