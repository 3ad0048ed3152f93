//! How a later export knows a level of an LDtk project, and knows whether it has been edited.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    export::names::identifier,
    files::{Receipt, fingerprint, folder_of, relative},
    params::words::capitalised,
    random::{scramble, scramble_text},
};

/// Identifies a level across exports: one with the same key replaces the earlier export.
#[derive(Clone)]
pub struct LevelKey {
    /// The name of its project.
    pub name: String,
    pub project_file: Option<PathBuf>,
    pub seed: u64,
    pub depth: u32,
    /// Its id, if it is a level of a world or a room that is cut out.
    pub level: String,
}

/// What the `iid`s of a level and of all its parts begin with.
#[derive(Clone, Copy)]
pub struct LevelId(u64);

/// The things of an export that have an `iid`.
#[derive(Clone, Copy)]
pub enum IidPart {
    Project,
    World,
    Level,
    Entity(usize),
    Layer(usize),
}

impl LevelId {
    /// A UUID that is the same each time a level is exported.
    pub fn iid(self, part: IidPart) -> String {
        let number = match part {
            IidPart::Project => 0,
            IidPart::World => 1,
            IidPart::Level => 2,
            IidPart::Entity(index) => 16 + index as u64,
            IidPart::Layer(index) => (1 << 40) + index as u64,
        };
        let [first, second, third] = [self.0 >> 32, self.0 >> 16 & 0xffff, self.0 & 0xfff];
        format!("{first:08x}-{second:04x}-4{third:03x}-8000-{number:012x}")
    }

    /// The name, in a receipt, of the fingerprint of the level's contents.
    pub fn contents_entry(self) -> String {
        format!("level {}", self.iid(IidPart::Level))
    }

    /// The name, in a receipt, of the [owner](LevelKey::owner) of the level.
    pub fn owner_entry(self) -> String {
        format!("owner {}", self.iid(IidPart::Level))
    }
}

impl LevelKey {
    /// The level's name in LDtk. It includes the seed and the depth, since some importers keep a file for
    /// each name.
    pub fn identifier(&self) -> String {
        // The id of a floor of a world's run has its depth.
        let has_depth = self.depth > 1 && !self.level.contains('.');
        let depth = if has_depth { format!("_depth_{}", self.depth) } else { String::new() };
        let level = if self.level.is_empty() {
            String::new()
        } else {
            format!("_{}", identifier(&self.level, "level"))
        };
        format!("{}_{}{depth}{level}", capitalised(&identifier(&self.name, "level")), self.seed)
    }

    /// Identifies the level's Levelloom project, by a fingerprint of the path to its file from the LDtk
    /// project at `path`.
    pub fn owner(&self, path: &Path) -> u64 {
        let file = self.project_file.as_deref().map(|file| relative(file, folder_of(path)));
        fingerprint(file.unwrap_or_default().as_bytes())
    }

    /// The level's id in a project, in which `is_there` tells whether a level has some id. The id
    /// follows from the name, the seed and the depth, unless another project's level has that one.
    pub fn id(&self, owner: u64, receipt: &Receipt, is_there: impl Fn(LevelId) -> bool) -> LevelId {
        let named = scramble_text(self.seed, &self.name);
        let named = if self.level.is_empty() { named } else { scramble_text(named, &self.level) };
        let [usual, own] = [named, named ^ owner]
            .map(|it| LevelId(scramble(it).wrapping_add(u64::from(self.depth - 1) << 32)));
        let entry = usual.owner_entry();
        let is_taken = is_there(usual) && receipt.knows(&entry) && !receipt.has(&entry, owner);
        if is_taken || is_there(own) { own } else { usual }
    }

    /// Whether the receipt of the project at `path` says that it holds this level.
    pub fn was_exported_to(&self, path: &Path, receipt: &Receipt) -> bool {
        let owner = self.owner(path);
        let id = self.id(owner, receipt, |id| receipt.knows(&id.owner_entry()));
        receipt.has(&id.owner_entry(), owner)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LevelContents {
    px_wid: i64,
    px_hei: i64,
    field_instances: Vec<FieldContents>,
    layer_instances: Option<Vec<LayerContents>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerContents {
    layer_def_uid: i64,
    seed: i64,
    px_offset_x: i64,
    px_offset_y: i64,
    override_tileset_uid: Option<i64>,
    visible: Option<bool>,
    optional_rules: Vec<i64>,
    int_grid_csv: Vec<i64>,
    grid_tiles: Vec<TileContents>,
    entity_instances: Vec<EntityContents>,
}

#[derive(Deserialize)]
struct TileContents {
    px: [i64; 2],
    t: i64,
    f: i64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct EntityContents {
    iid: String,
    def_uid: i64,
    px: [f64; 2],
    field_instances: Vec<FieldContents>,
    width: f64,
    height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FieldContents {
    def_uid: i32,
    #[serde(rename = "__value")]
    value: Value,
    real_editor_values: Vec<Value>,
}

/// A fingerprint of what a designer can edit in a level, and a new export would lose. A save in the
/// editor alone does not change it: the layout of the text, the tiles that rules place, and empty layers
/// and fields do not count. Nor do its name, its place and its fields, which an export keeps, except for
/// the fields that it sets itself.
pub fn contents_fingerprint(level: &str, set_fields: &[i32]) -> serde_json::Result<u64> {
    let mut level: LevelContents = serde_json::from_str(level)?;
    level.field_instances.retain(|field| set_fields.contains(&field.def_uid));
    let mut layers = level.layer_instances.unwrap_or_default();
    layers.sort_by_cached_key(|layer| layer.layer_def_uid);
    let (mut numbers, mut values) =
        (vec![level.px_wid, level.px_hei], given(&level.field_instances));
    for mut layer in layers {
        let has_values = layer.int_grid_csv.iter().any(|&value| value != 0);
        let is_blank = layer.grid_tiles.is_empty() && layer.entity_instances.is_empty();
        let is_hidden = i64::from(layer.visible == Some(false));
        let settings = [
            layer.px_offset_x,
            layer.px_offset_y,
            layer.override_tileset_uid.unwrap_or(0),
            is_hidden,
        ];
        if is_blank && !has_values && layer.optional_rules.is_empty() && settings == [0; 4] {
            continue;
        }
        numbers.extend([layer.layer_def_uid, layer.seed].into_iter().chain(settings));
        layer.optional_rules.sort_unstable();
        layer.grid_tiles.sort_by_key(|tile| tile.px);
        numbers.extend(layer.optional_rules.into_iter().chain(layer.int_grid_csv));
        numbers.extend(layer.grid_tiles.iter().flat_map(|it| [it.px[0], it.px[1], it.t, it.f]));
        for EntityContents { iid, def_uid, px, field_instances, width, height } in
            layer.entity_instances
        {
            values.push(json!([iid, def_uid, px, width, height, given(&field_instances)]));
        }
    }
    Ok(fingerprint(&serde_json::to_vec(&(numbers, values))?))
}

/// The fields that have been given a value, in the order of their definitions' uids.
fn given(fields: &[FieldContents]) -> Vec<Value> {
    let mut given = Vec::from_iter(
        fields.iter().filter(|it| it.real_editor_values.iter().any(|it| !it.is_null())),
    );
    given.sort_by_cached_key(|field| field.def_uid);
    let facts =
        |it: &FieldContents| canonical(json!([it.def_uid, it.value, it.real_editor_values]));
    given.into_iter().map(facts).collect()
}

/// A value in which `1` and `1.0` are alike, and so are a key that is `null` and one that is missing.
/// Programs that save JSON differ in both.
pub fn canonical(value: Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(items) => items.into_iter().map(canonical).collect(),
        Value::Object(keys) => {
            let given = keys.into_iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (key, canonical(value))).collect()
        }
        other => other,
    }
}
