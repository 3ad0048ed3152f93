//! The records of an LDtk file, with every key that the editor writes. Importers look up keys that
//! LDtk's schema calls optional, so one without a value is written as `null`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use super::{definitions::FIRST_FREE_UID, fields::FieldType};
use crate::art::{
    Sheet, Sprite,
    ldtk::{EditorValue, LayerType, TileRect},
};

const VERSION: &str = "1.5.3";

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
    pub levels: Empty,
    pub worlds: Empty,
    pub dummy_world_iid: String,
}

impl Project {
    pub fn blank(iid: String, world_iid: String, cell_size: u32, background: String) -> Self {
        Self {
            header: Header { file_type: "LDtk Project JSON", app: "LDtk", app_version: VERSION },
            iid,
            json_version: VERSION,
            next_uid: FIRST_FREE_UID,
            identifier_style: "Free",
            world_layout: "Free",
            world_grid_width: 256,
            world_grid_height: 256,
            default_level_width: 256,
            default_level_height: 256,
            default_grid_size: cell_size,
            default_entity_width: cell_size,
            default_entity_height: cell_size,
            bg_color: background.clone(),
            default_level_bg_color: background,
            image_export_mode: "None",
            backup_limit: 10,
            level_name_pattern: "Level_%idx",
            dummy_world_iid: world_iid,
            ..Default::default()
        }
    }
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
    pub layers: Empty,
    pub entities: Empty,
    pub tilesets: Empty,
    pub enums: Empty,
    pub external_enums: Empty,
    pub level_fields: Empty,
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
    pub doc: String,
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
    pub int_grid_values: Empty,
    pub int_grid_values_groups: Empty,
    pub auto_rule_groups: Empty,
    pub auto_source_layer_def_uid: Null,
    pub tileset_def_uid: Option<i32>,
    pub tile_pivot_x: u32,
    pub tile_pivot_y: u32,
    pub biome_field_uid: Null,
}

impl LayerDefinition {
    pub fn new(identifier: String, kind: LayerType) -> Self {
        Self {
            game_type: kind,
            identifier,
            kind,
            display_opacity: 1.0,
            inactive_opacity: 1.0,
            can_select_when_inactive: true,
            render_in_world_view: true,
            ..Default::default()
        }
    }
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub uid: i32,
    pub tags: Empty,
    pub export_to_toc: bool,
    pub allow_out_of_bounds: bool,
    pub doc: String,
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

impl EntityDefinition {
    pub fn new(side: u32, tile_rect: Option<TileRect>) -> Self {
        Self {
            width: side,
            height: side,
            tile_opacity: 1.0,
            fill_opacity: if tile_rect.is_some() { 0.0 } else { 1.0 },
            line_opacity: 1.0,
            render_mode: if tile_rect.is_some() { "Tile" } else { "Ellipse" },
            show_name: true,
            tileset_id: tile_rect.map(|it| it.tileset_uid),
            tile_render_mode: "Cover",
            tile_rect,
            limit_scope: "PerLayer",
            limit_behavior: "DiscardOldOnes",
            ..Default::default()
        }
    }
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldDefinition {
    pub identifier: String,
    pub doc: Option<String>,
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

impl FieldDefinition {
    pub fn new(name: String, kind: FieldType, uid: i32) -> Self {
        let (game_type, editor_type) = kind.names();
        Self {
            editor_display_mode: if name == "links" { "RefLinkBetweenCenters" } else { "Hidden" },
            identifier: name,
            game_type,
            uid,
            editor_type,
            is_array: game_type.starts_with("Array"),
            can_be_null: true,
            editor_display_scale: 1,
            editor_display_pos: "Above",
            editor_link_style: "CurvedArrow",
            allowed_refs: "Any",
            ..Default::default()
        }
    }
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
    pub tags: Vec<String>,
    pub tags_source_enum_uid: Null,
    pub enum_tags: Empty,
    pub custom_data: Vec<TileCustomData>,
    pub saved_selections: Empty,
    pub cached_pixel_data: Null,
}

impl TilesetDefinition {
    pub fn of(sheet: &Sheet) -> Self {
        Self {
            columns: sheet.columns,
            rows: sheet.rows,
            px_wid: sheet.picture.size.0,
            px_hei: sheet.picture.size.1,
            tile_grid_size: sheet.sprite_size.0,
            spacing: sheet.spacing.0,
            padding: sheet.margin.0,
            ..Default::default()
        }
    }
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
    pub px_wid: i64,
    pub px_hei: i64,
    #[serde(flatten)]
    pub appearance: Appearance,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Box<RawValue>>,
    /// `None` in the project of a level that has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(rename = "__neighbours")]
    pub neighbours: Value,
}

/// How a level looks in the editor. It keeps this when it is exported again.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Appearance {
    #[serde(rename = "__bgColor")]
    shown_bg_color: String,
    bg_color: Value,
    use_auto_identifier: bool,
    bg_rel_path: Value,
    bg_pos: Value,
    bg_pivot_x: f64,
    bg_pivot_y: f64,
    #[serde(rename = "__smartColor")]
    smart_color: String,
    #[serde(rename = "__bgPos")]
    shown_bg_pos: Value,
}

impl Appearance {
    /// Gives it the project's background colour, unless it has one of its own.
    pub fn on(self, background: &str) -> Self {
        match self.bg_color {
            Value::Null => {
                Self { shown_bg_color: background.into(), smart_color: background.into(), ..self }
            }
            _ => self,
        }
    }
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
    pub optional_rules: Vec<i32>,
    pub int_grid_csv: Vec<i32>,
    pub auto_layer_tiles: Vec<Tile<2>>,
    pub seed: i64,
    pub override_tileset_uid: Option<i32>,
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

impl<const KEYS: usize> Tile<KEYS> {
    /// The sprite must not have x and y swapped.
    pub fn of(
        sheet: &Sheet,
        sprite: Sprite,
        px: [i32; 2],
        keys: [i32; KEYS],
        opacity: f32,
    ) -> Self {
        let [_, across, down] = sprite.orientation.flags();
        Self {
            px,
            src: sheet.corner(sprite.number).into(),
            flips: u8::from(across) + 2 * u8::from(down),
            number: sprite.number,
            keys,
            opacity: match opacity {
                1.0 => 1.into(),
                // By way of text, so that 0.3 does not become 0.30000001.
                _ => opacity.to_string().parse().unwrap_or(1.into()),
            },
        }
    }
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
    pub tile: Option<TileRect>,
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
