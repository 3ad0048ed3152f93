//! The records of an LDtk file, with every key that the editor writes. Importers look up keys that
//! LDtk's schema calls optional, so one without a value is written as `null`.

use serde::Serialize;
use serde_json::{Value, value::RawValue};

use crate::art::ldtk::{EditorValue, IntGridValue, LayerType, TileRect};

/// A key that we always leave `null`.
type Null = ();
/// A list that we always leave empty.
type Empty = [(); 0];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    #[serde(rename = "__header__")]
    pub header: Header,
    pub iid: String,
    pub json_version: &'static str,
    pub app_build_id: u32,
    pub next_uid: i32,
    pub identifier_style: &'static str,
    pub toc: Empty,
    pub world_layout: &'static str,
    pub world_grid_width: u32,
    pub world_grid_height: u32,
    pub default_level_width: u32,
    pub default_level_height: u32,
    pub default_pivot_x: u32,
    pub default_pivot_y: u32,
    pub default_grid_size: u32,
    pub default_entity_width: u32,
    pub default_entity_height: u32,
    pub bg_color: String,
    pub default_level_bg_color: String,
    pub minify_json: bool,
    pub external_levels: bool,
    pub export_tiled: bool,
    pub simplified_export: bool,
    pub image_export_mode: &'static str,
    pub export_level_bg: bool,
    pub png_file_pattern: Null,
    pub backup_on_save: bool,
    pub backup_limit: u32,
    pub backup_rel_path: Null,
    pub level_name_pattern: &'static str,
    pub tutorial_desc: Null,
    pub custom_commands: Empty,
    pub flags: Empty,
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub worlds: Empty,
    pub dummy_world_iid: String,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub file_type: &'static str,
    pub app: &'static str,
    pub app_version: &'static str,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub enums: Empty,
    pub external_enums: Empty,
    pub level_fields: Vec<FieldDefinition>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    #[serde(rename = "__type")]
    pub game_type: LayerType,
    pub identifier: String,
    #[serde(rename = "type")]
    pub kind: LayerType,
    pub uid: i32,
    pub doc: Null,
    pub ui_color: Null,
    pub grid_size: u32,
    pub guide_grid_wid: u32,
    pub guide_grid_hei: u32,
    pub display_opacity: f32,
    pub inactive_opacity: f32,
    pub hide_in_list: bool,
    pub hide_fields_when_inactive: bool,
    pub can_select_when_inactive: bool,
    pub render_in_world_view: bool,
    pub px_offset_x: i32,
    pub px_offset_y: i32,
    pub parallax_factor_x: u32,
    pub parallax_factor_y: u32,
    pub parallax_scaling: bool,
    pub required_tags: Empty,
    pub excluded_tags: Empty,
    pub auto_tiles_killed_by_other_layer_uid: Null,
    pub ui_filter_tags: Empty,
    pub use_async_render: bool,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Empty,
    pub auto_rule_groups: Empty,
    pub auto_source_layer_def_uid: Null,
    pub tileset_def_uid: Option<i32>,
    pub tile_pivot_x: u32,
    pub tile_pivot_y: u32,
    pub biome_field_uid: Null,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub uid: i32,
    pub tags: Empty,
    pub export_to_toc: bool,
    pub allow_out_of_bounds: bool,
    pub doc: Null,
    pub width: u32,
    pub height: u32,
    pub resizable_x: bool,
    pub resizable_y: bool,
    pub min_width: Null,
    pub max_width: Null,
    pub min_height: Null,
    pub max_height: Null,
    pub keep_aspect_ratio: bool,
    pub tile_opacity: f32,
    pub fill_opacity: f32,
    pub line_opacity: f32,
    pub hollow: bool,
    pub color: String,
    pub render_mode: &'static str,
    pub show_name: bool,
    pub tileset_id: Option<i32>,
    pub tile_render_mode: &'static str,
    pub tile_rect: Option<TileRect>,
    pub ui_tile_rect: Null,
    pub nine_slice_borders: Empty,
    pub max_count: u32,
    pub limit_scope: &'static str,
    pub limit_behavior: &'static str,
    pub pivot_x: u32,
    pub pivot_y: u32,
    pub field_defs: Vec<FieldDefinition>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldDefinition {
    pub identifier: String,
    pub doc: Null,
    #[serde(rename = "__type")]
    pub game_type: &'static str,
    pub uid: i32,
    #[serde(rename = "type")]
    pub editor_type: &'static str,
    pub is_array: bool,
    pub can_be_null: bool,
    pub array_min_length: Null,
    pub array_max_length: Null,
    pub editor_display_mode: &'static str,
    pub editor_display_scale: u32,
    pub editor_display_pos: &'static str,
    pub editor_link_style: &'static str,
    pub editor_display_color: Null,
    pub editor_always_show: bool,
    pub editor_show_in_world: bool,
    pub editor_cut_long_values: bool,
    pub editor_text_suffix: Null,
    pub editor_text_prefix: Null,
    pub use_for_smart_color: bool,
    pub export_to_toc: bool,
    pub searchable: bool,
    pub min: Null,
    pub max: Null,
    pub regex: Null,
    pub accept_file_types: Null,
    pub default_override: Null,
    pub text_language_mode: Null,
    pub symmetrical_ref: bool,
    pub auto_chain_ref: bool,
    pub allow_out_of_level_ref: bool,
    pub allowed_refs: &'static str,
    pub allowed_refs_entity_uid: Null,
    pub allowed_ref_tags: Empty,
    pub tileset_uid: Null,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TilesetDefinition {
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    pub identifier: String,
    pub uid: i32,
    pub rel_path: String,
    pub embed_atlas: Null,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    pub tags: Empty,
    pub tags_source_enum_uid: Null,
    pub enum_tags: Empty,
    pub custom_data: Vec<TileCustomData>,
    pub saved_selections: Empty,
    pub cached_pixel_data: Null,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TileCustomData {
    pub tile_id: usize,
    pub data: String,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub iid: String,
    pub uid: i32,
    pub world_x: i64,
    pub world_y: i64,
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub shown_bg_color: String,
    pub bg_color: Null,
    pub use_auto_identifier: bool,
    pub bg_rel_path: Null,
    pub bg_pos: Null,
    pub bg_pivot_x: f32,
    pub bg_pivot_y: f32,
    #[serde(rename = "__smartColor")]
    pub smart_color: String,
    #[serde(rename = "__bgPos")]
    pub shown_bg_pos: Null,
    pub external_rel_path: Option<String>,
    pub field_instances: Box<RawValue>,
    /// `None` in the project of a level that has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(rename = "__neighbours")]
    pub neighbours: Empty,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerType,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: i32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i32>,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset_path: Option<String>,
    pub iid: String,
    pub level_id: i32,
    pub layer_def_uid: i32,
    pub px_offset_x: i32,
    pub px_offset_y: i32,
    pub visible: bool,
    pub optional_rules: Empty,
    pub int_grid_csv: Vec<i32>,
    pub auto_layer_tiles: Vec<Tile<2>>,
    pub seed: i64,
    pub override_tileset_uid: Null,
    pub grid_tiles: Vec<Tile<1>>,
    pub entity_instances: Vec<Entity>,
}

/// A painted tile is known by its cell's index, and a baked one by its rule's uid and that index.
#[derive(Serialize)]
#[serde(bound = "[i32; KEYS]: Serialize")]
pub struct Tile<const KEYS: usize> {
    pub px: [i32; 2],
    pub src: [u32; 2],
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "t")]
    pub number: u32,
    #[serde(rename = "d")]
    pub keys: [i32; KEYS],
    #[serde(rename = "a")]
    pub opacity: serde_json::Number,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__grid")]
    pub grid: [i32; 2],
    #[serde(rename = "__pivot")]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRect>,
    #[serde(rename = "__smartColor")]
    pub smart_color: String,
    pub iid: String,
    pub width: u32,
    pub height: u32,
    pub def_uid: i32,
    pub px: [i32; 2],
    pub field_instances: Vec<Field>,
    #[serde(rename = "__worldX")]
    pub world_x: Option<i64>,
    #[serde(rename = "__worldY")]
    pub world_y: Option<i64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub game_type: String,
    /// What games read.
    #[serde(rename = "__value")]
    pub value: Value,
    #[serde(rename = "__tile")]
    pub tile: Null,
    pub def_uid: i32,
    /// What the editor reads.
    pub real_editor_values: Vec<EditorValue>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Reference<'a> {
    pub entity_iid: String,
    pub layer_iid: String,
    pub level_iid: String,
    pub world_iid: &'a str,
}
