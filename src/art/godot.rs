//! What a project knows of a Godot game: its TileSets, and its scenes for entities.

use std::{collections::BTreeSet, path::PathBuf};

#[derive(Debug, Default, PartialEq)]
pub struct TileSets {
    /// A `.tres` file holds one, and a scene may hold several.
    pub resources: Vec<TileSetResource>,
    /// One for each sheet of the tileset.
    pub sources: Vec<AtlasSource>,
    /// For each terrain set, the index of its TileSet in `resources`.
    pub owners: Vec<usize>,
}

#[derive(Debug, Default, PartialEq)]
pub struct TileSetResource {
    /// What a scene needs in order to hold a copy. A TileSet that has a file of its own needs none.
    pub copy: Option<ResourceCopy>,
    /// The collision layer of its tiles, unless they have no physics.
    pub collision_layer: Option<u32>,
}

/// A resource inside a scene, which no other scene can refer to, and all that it uses.
#[derive(Debug, Default, PartialEq)]
pub struct ResourceCopy {
    pub id: String,
    pub files: Vec<ExternalResource>,
    /// The `sub_resource` sections, as the scene has them.
    pub sections: String,
}

#[derive(Debug, PartialEq)]
pub struct ExternalResource {
    pub class: String,
    pub id: String,
    pub path: PathBuf,
}

#[derive(Debug, PartialEq)]
pub struct AtlasSource {
    /// The index of its TileSet in [`TileSets::resources`].
    pub owner: usize,
    pub id: u16,
    /// The sprites that are tiles. Godot cannot place the others.
    pub tiles: BTreeSet<u32>,
}

/// A scene that is instanced for an entity.
#[derive(Debug, Default, PartialEq)]
pub struct Scene {
    /// The variables that the script of its root exports, each with its declared type, if any.
    pub exports: Vec<(String, String)>,
    /// The scripts and inherited scenes that were read to find those.
    pub companions: Vec<PathBuf>,
}
