//! What a project knows of a Godot game: its TileSets, and its scenes for entities.

use std::{collections::BTreeMap, path::PathBuf};

use super::{Sprite, SpriteOrientation};
use crate::grid::Point;

#[derive(Debug, Default, PartialEq)]
pub struct TileSets {
    /// A `.tres` file holds one, and a scene may hold several.
    pub resources: Vec<TileSetResource>,
    /// The atlas that each sheet of the tileset comes from.
    pub sources: Vec<AtlasSource>,
    /// For each terrain set, the index of its TileSet in `resources`.
    pub owners: Vec<usize>,
}

#[derive(Debug, Default, PartialEq)]
pub struct TileSetResource {
    /// The text to copy into an exported scene, if the TileSet is embedded in another scene. A TileSet
    /// that has a file of its own is referred to instead.
    pub copy: Option<ResourceCopy>,
    /// For each of its physics layers, the bits of the collision layers that it is on.
    pub collision_layers: Vec<u32>,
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
    /// Its tiles, by their sprite's number and their alternative. Godot cannot place other sprites.
    pub tiles: BTreeMap<(u32, u8), AtlasTile>,
}

#[derive(Debug, PartialEq)]
pub struct AtlasTile {
    /// How the tile itself flips its picture. That does not flip its shapes.
    pub orientation: SpriteOrientation,
    pub shapes: Vec<CollisionShape>,
}

#[derive(Debug, PartialEq)]
pub struct CollisionShape {
    pub physics_layer: usize,
    /// In pixels from the middle of the cell.
    pub corners: Vec<Point>,
    pub is_one_way: bool,
}

impl TileSets {
    pub fn tile(&self, sprite: Sprite) -> Option<&AtlasTile> {
        self.sources[usize::from(sprite.sheet)].tiles.get(&(sprite.number, sprite.alternative))
    }
}

/// A scene that is instanced for an entity.
#[derive(Debug, Default, PartialEq)]
pub struct GodotScene {
    /// The variables that the script of its root exports.
    pub variables: Vec<ScriptVariable>,
    /// The class of its root, and the `class_name` of each script that the root has or inherits.
    pub classes: Vec<String>,
    /// The scripts and inherited scenes that were read to find those.
    pub companions: Vec<PathBuf>,
}

#[derive(Debug, PartialEq)]
pub struct ScriptVariable {
    pub name: String,
    pub kind: VariableType,
}

#[derive(Clone, Debug, PartialEq)]
pub enum VariableType {
    /// Any type but an enum or an array, by its name in GDScript. `Variant` takes every value.
    Named(String),
    /// An integer that has names for its values.
    Enum(Vec<(String, i64)>),
    /// A string that must be one of these.
    Choice(Vec<String>),
    /// An array, with the name of its items' type.
    Array(String),
}

/// Godot centres a sprite on its cell, and then moves it against its texture origin. This gives a
/// sheet's offset for that origin, and equally the origin for an offset.
pub fn origin_or_offset(cell: (u32, u32), sprite: (u32, u32), (x, y): (i32, i32)) -> (i32, i32) {
    let centring = |cell: u32, sprite: u32| (cell as i32 - sprite as i32) / 2;
    (centring(cell.0, sprite.0) - x, centring(cell.1, sprite.1) - y)
}
