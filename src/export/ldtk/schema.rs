//! A level of an LDtk file and its parts, with every key that the editor writes.

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::art::{
    Sheet, Sprite,
    ldtk::{EditorValue, LayerType, TileRect},
};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelInstance {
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
    pub layer_instances: Option<Vec<LayerInstance>>,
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
    /// Gives the level the project's background colour, unless the level has its own.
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
pub struct LayerInstance {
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
    pub auto_layer_tiles: Vec<TileInstance<2>>,
    pub seed: i64,
    pub override_tileset_uid: Option<i32>,
    pub grid_tiles: Vec<TileInstance<1>>,
    pub entity_instances: Vec<EntityInstance>,
}

/// A painted tile is known by its cell's index, and a baked one by its rule's uid and that index.
#[derive(Serialize)]
#[serde(bound = "[i32; KEYS]: Serialize")]
pub struct TileInstance<const KEYS: usize> {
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

impl<const KEYS: usize> TileInstance<KEYS> {
    /// A tile that shows a sprite. LDtk cannot swap x and y, so the sprite must not need that.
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
pub struct EntityInstance {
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
    pub field_instances: Vec<FieldInstance>,
    #[serde(rename = "__worldX")]
    pub world_x: Option<i64>,
    #[serde(rename = "__worldY")]
    pub world_y: Option<i64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldInstance {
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
pub struct EntityReference<'a> {
    pub entity_iid: String,
    pub layer_iid: String,
    pub level_iid: String,
    pub world_iid: &'a str,
}
