//! The definitions of an LDtk project, as far as adding a level to it needs them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Art, ExternalTileset, TilesetOrigin};
use crate::params::Colour;

/// The `doc` of a definition that Levelloom has added is this and its role.
pub const ROLE_MARK: &str = "Levelloom: ";

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkDefinitions {
    /// From top to bottom.
    pub layers: Vec<LdtkLayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<LdtkTilesetDefinition>,
    pub enums: Vec<EnumDefinition>,
    pub external_enums: Vec<EnumDefinition>,
    pub level_fields: Vec<FieldDefinition>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum LayerType {
    #[default]
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkLayerDefinition {
    pub identifier: String,
    pub uid: i32,
    #[serde(rename = "type")]
    pub kind: LayerType,
    pub grid_size: u16,
    pub display_opacity: f32,
    pub px_offset_x: i16,
    pub px_offset_y: i16,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
    pub required_tags: Vec<String>,
    pub excluded_tags: Vec<String>,
    pub int_grid_values: Vec<IntGridValue>,
    pub auto_rule_groups: Vec<RuleGroup>,
    pub auto_source_layer_def_uid: Option<i32>,
    pub tileset_def_uid: Option<i32>,
    pub biome_field_uid: Option<i32>,
    pub doc: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct IntGridValue {
    pub value: i32,
    pub identifier: Option<String>,
    pub color: String,
    pub tile: Option<TileRect>,
    pub group_uid: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleGroup {
    pub uid: i32,
    pub name: String,
    pub active: bool,
    pub is_optional: bool,
    pub required_biome_values: Vec<String>,
    /// 0 if any of those biomes will do, and 1 if all are needed.
    pub biome_requirement_mode: u8,
    pub rules: Vec<AutoRule>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Checker {
    #[default]
    None,
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum TileMode {
    #[default]
    Single,
    Stamp,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AutoRule {
    pub uid: i32,
    pub active: bool,
    /// The side of the pattern.
    pub size: u8,
    pub pattern: Vec<i32>,
    /// The tiles to choose among. Each choice is one tile, or the tiles of a stamp.
    pub tile_rects_ids: Vec<Vec<u32>>,
    /// What LDtk wrote in place of `tile_rects_ids` before 1.5.
    pub tile_ids: Option<Vec<u32>>,
    pub alpha: Option<f32>,
    pub chance: f64,
    pub break_on_match: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub x_modulo: u16,
    pub y_modulo: u16,
    pub x_offset: i16,
    pub y_offset: i16,
    pub tile_x_offset: i16,
    pub tile_y_offset: i16,
    pub tile_random_x_min: i16,
    pub tile_random_x_max: i16,
    pub tile_random_y_min: i16,
    pub tile_random_y_max: i16,
    pub checker: Checker,
    pub tile_mode: TileMode,
    pub pivot_x: f32,
    pub pivot_y: f32,
    pub out_of_bounds_value: Option<i32>,
    pub perlin_active: bool,
    pub perlin_seed: f64,
    pub perlin_scale: f64,
    pub perlin_octaves: f64,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LdtkTilesetDefinition {
    pub identifier: String,
    pub uid: i32,
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub px_hei: u32,
    pub tile_grid_size: u16,
    pub spacing: u16,
    pub padding: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileRect {
    pub tileset_uid: i32,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub uid: i32,
    pub tags: Vec<String>,
    pub width: u32,
    pub height: u32,
    pub color: String,
    pub pivot_x: f32,
    pub pivot_y: f32,
    pub resizable_x: bool,
    pub resizable_y: bool,
    pub tile_rect: Option<TileRect>,
    pub field_defs: Vec<FieldDefinition>,
    /// The most instances that one `limit_scope` may hold, or 0 for any number.
    pub max_count: usize,
    pub limit_scope: String,
    pub export_to_toc: bool,
    pub doc: Option<String>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FieldDefinition {
    pub identifier: String,
    pub uid: i32,
    /// Its type as games read it, such as `Array<LocalEnum.Item>`.
    #[serde(rename = "__type")]
    pub game_type: String,
    /// Its items' type as the editor names it, such as `F_Enum(66)`.
    #[serde(rename = "type")]
    pub editor_type: Value,
    pub is_array: bool,
    pub can_be_null: bool,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub default_override: Option<EditorValue>,
    pub editor_display_mode: String,
    pub use_for_smart_color: bool,
    pub export_to_toc: bool,
    pub doc: Option<String>,
}

impl LdtkDefinitions {
    /// The enum whose values a field holds.
    pub fn enum_of(&self, field: &FieldDefinition) -> Option<&EnumDefinition> {
        let (_, name) = field.game_type.trim_end_matches('>').rsplit_once('.')?;
        self.enums.iter().chain(&self.external_enums).find(|it| it.identifier == name)
    }
}

/// A field's value as the editor keeps it.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
pub struct EditorValue {
    pub id: String,
    pub params: [Value; 1],
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct EnumDefinition {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumValue {
    pub id: String,
    pub tile_rect: Option<TileRect>,
    pub color: Option<u32>,
}

/// The layers that a project's rules fill, ready to run.
#[derive(Debug, Default, PartialEq)]
pub struct AutoLayers {
    /// For each terrain set, its IntGrid layer.
    pub int_grids: Vec<IntGrid>,
    /// From bottom to top.
    pub layers: Vec<AutoLayer>,
    pub background: Option<Colour>,
    /// The identifiers of its entities.
    pub entities: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct IntGrid {
    pub uid: i32,
    /// The IntGrid value that each terrain of the set stands for.
    pub values: Vec<IntGridValue>,
}

#[derive(Debug, PartialEq)]
pub struct AutoLayer {
    pub name: String,
    pub uid: i32,
    /// The index of the terrain set whose values its rules read.
    pub source: usize,
    pub sheet: u8,
    pub offset: (i32, i32),
    pub opacity: f32,
    pub tile_pivot: (f32, f32),
    pub biome_field: Option<BiomeField>,
    /// Its groups, without their rules.
    pub groups: Vec<RuleGroup>,
    /// The rules that may be on, in the order that they run. The first is drawn on top.
    pub rules: Vec<PreparedRule>,
    /// The sprites of those rules that hide all that is under them.
    pub opaque: rustc_hash::FxHashSet<u32>,
    /// How many cells away from its own a rule's tile may land.
    pub reach: i32,
}

/// The level field that says which of a layer's groups of rules apply.
#[derive(Debug, PartialEq)]
pub struct BiomeField {
    pub uid: i32,
    pub values: Vec<String>,
    pub is_array: bool,
    /// The biome of a level whose art names none.
    pub usual: Option<String>,
}

impl BiomeField {
    /// The field's values in a level whose art names these biomes.
    pub fn holding<'a>(&'a self, named: &'a [String]) -> Vec<&'a String> {
        let known = named.iter().filter(|name| self.values.contains(name));
        let held = Vec::from_iter(known.take(if self.is_array { usize::MAX } else { 1 }));
        if held.is_empty() { Vec::from_iter(&self.usual) } else { held }
    }
}

impl AutoLayer {
    /// Whether a group's rules run, as the editor decides it.
    pub fn runs(&self, group: &RuleGroup, art: &Art) -> bool {
        let required = &group.required_biome_values;
        match &self.biome_field {
            Some(field) if group.active && !required.is_empty() => {
                let held = field.holding(&art.biomes);
                let met = required.iter().filter(|biome| held.contains(biome)).count();
                met >= if group.biome_requirement_mode == 1 { required.len() } else { 1 }
            }
            _ if group.is_optional => art.optional_rules.contains(&group.name),
            _ => group.active,
        }
    }
}

/// The biomes and the optional groups of rules that a designer can choose among in an LDtk project.
pub struct RuleChoices<'a> {
    pub biomes: BTreeSet<&'a str>,
    /// Whether a level may have more than one biome.
    pub has_several_biomes: bool,
    /// The names of the optional groups.
    pub groups: BTreeSet<&'a str>,
}

impl<'a> RuleChoices<'a> {
    pub fn of(tileset: &'a ExternalTileset) -> Self {
        let layers = match &tileset.origin {
            TilesetOrigin::Ldtk(ldtk) => &ldtk.layers[..],
            _ => &[],
        };
        let fields = || layers.iter().flat_map(|it| &it.biome_field);
        let groups = layers.iter().flat_map(|it| &it.groups).filter(|it| it.is_optional);
        Self {
            biomes: fields().flat_map(|it| &it.values).map(String::as_str).collect(),
            has_several_biomes: fields()
                .any(|it| it.is_array || fields().any(|other| other.uid != it.uid)),
            groups: groups.map(|it| it.name.as_str()).collect(),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct PreparedRule {
    pub rule: AutoRule,
    /// The index of its group.
    pub group: usize,
    /// The pattern's entries that ask for something, each with its offset, nearest first.
    pub conditions: Vec<((i32, i32), i32)>,
}
