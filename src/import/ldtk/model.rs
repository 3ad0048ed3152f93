//! The levels of an LDtk project, as its JSON lays them out.

use serde::Deserialize;
use serde_json::Value;

use crate::art::ldtk::{IntGridValue, LayerType};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ProjectFile {
    pub world_layout: Option<String>,
    pub iid: String,
    pub defs: Definitions,
    pub levels: Vec<LdtkLevel>,
    pub worlds: Vec<WorldFile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i32,
    pub int_grid_values: Vec<IntGridValue>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub identifier: String,
    pub uid: i32,
    pub rel_path: Option<String>,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
    pub enum_tags: Vec<EnumTag>,
}

/// A name that the designer has given to some tiles.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WorldFile {
    pub world_layout: Option<String>,
    pub identifier: String,
    pub levels: Vec<LdtkLevel>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkLevel {
    pub identifier: String,
    pub world_x: f64,
    pub world_y: f64,
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<FieldFile>,
    /// From top to bottom. It is `None` if the level has a file of its own.
    pub layer_instances: Option<Vec<LdtkLayer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LdtkLayer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: LayerType,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    #[serde(rename = "__cHei")]
    pub rows: u16,
    #[serde(rename = "__gridSize")]
    pub cell_size: std::num::NonZeroU16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(default, rename = "__pxTotalOffsetX")]
    pub offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i32>,
    pub layer_def_uid: i32,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<i32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileFile>,
    #[serde(default)]
    pub grid_tiles: Vec<TileFile>,
    #[serde(default)]
    pub entity_instances: Vec<EntityFile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TileFile {
    pub px: [f64; 2],
    #[serde(rename = "t")]
    pub number: u32,
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityFile {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: String,
    #[serde(rename = "__grid")]
    pub cell: [f64; 2],
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
    pub field_instances: Vec<FieldFile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct FieldFile {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}
