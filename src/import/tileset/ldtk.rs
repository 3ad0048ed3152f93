//! An LDtk project: its IntGrid layers as terrain sets, and the rules that tile them.

use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;

use super::beside;
use crate::{
    Files,
    art::{
        ClassedSprite, ExternalTileset, Sheet, Sprite, TerrainMode, TerrainSet, TilesetOrigin,
        ldtk::{
            AutoLayer, AutoLayers, AutoRule, BiomeField, IntGrid, IntGridValue, LayerType,
            LdtkDefinitions, LdtkLayerDefinition, PreparedRule, RuleGroup, TileMode,
        },
    },
};

const USUAL_GRID: u16 = 16;
const LARGEST_PATTERN: u8 = 9;
const MOST_RULES: usize = 8192;
const LARGEST_STAMP: usize = 1024;
const MOST_OCTAVES: f64 = 16.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DefinitionsFile {
    defs: LdtkDefinitions,
    #[serde(default)]
    default_level_bg_color: String,
}

struct RuleReader<'a> {
    definitions: &'a LdtkDefinitions,
    files: &'a Files,
    path: &'a Path,
    tileset: &'a mut ExternalTileset,
    /// The sheet of each tileset that has been read, by its uid.
    sheets: BTreeMap<i32, Option<u8>>,
}

pub fn read(
    tileset: &mut ExternalTileset,
    text: &str,
    files: &Files,
    path: &Path,
) -> Result<(), String> {
    let file: DefinitionsFile = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    let layers = &file.defs.layers;
    if layers.iter().flat_map(|it| &it.auto_rule_groups).map(|it| it.rules.len()).sum::<usize>()
        > MOST_RULES
    {
        return Err(format!("it is past the limit of {MOST_RULES} rules"));
    }
    if let Some(layer) = layers.iter().find(|layer| layer.grid_size == 0) {
        return Err(format!("layer `{}` has no grid size", layer.identifier));
    }
    let mut auto = AutoLayers {
        background: file.default_level_bg_color.parse().ok(),
        entities: file.defs.entities.iter().map(|it| it.identifier.clone()).collect(),
        ..Default::default()
    };
    for layer in layers.iter().filter(|layer| layer.kind == LayerType::IntGrid) {
        let terrain = |it: &IntGridValue| it.identifier.clone().unwrap_or(it.value.to_string());
        let terrains = layer.int_grid_values.iter().map(terrain).collect();
        let name = layer.identifier.clone();
        let mut set = TerrainSet::new(name, TerrainMode::Rules, terrains, Vec::new());
        set.grid = Some((layer.grid_size.into(), layer.grid_size.into()));
        tileset.grid = tileset.grid.or(set.grid);
        tileset.add_set(set)?;
        auto.int_grids.push(IntGrid { uid: layer.uid, values: layer.int_grid_values.clone() });
    }
    let of_layers = layers.first().map_or(USUAL_GRID, |layer| layer.grid_size).into();
    tileset.grid = tileset.grid.or(Some((of_layers, of_layers)));
    let mut reader =
        RuleReader { definitions: &file.defs, files, path, tileset, sheets: BTreeMap::new() };
    for layer in layers.iter().rev() {
        let read = reader.auto_layer(layer, &auto.int_grids);
        auto.layers.extend(read.map_err(|cause| format!("layer `{}`: {cause}", layer.identifier))?);
    }
    reader.add_entity_sprites();
    tileset.origin = TilesetOrigin::Ldtk(auto);
    Ok(())
}

impl RuleReader<'_> {
    /// The index of a tileset's sheet. LDtk's own icons have no file, and so no sheet.
    fn sheet(&mut self, uid: i32) -> Result<Option<u8>, String> {
        if let Some(&known) = self.sheets.get(&uid) {
            return Ok(known);
        }
        self.sheets.insert(uid, None);
        let definition =
            self.definitions.tilesets.iter().find(|it| it.uid == uid && it.tile_grid_size > 0);
        let Some((definition, name)) = definition.and_then(|it| Some((it, it.rel_path.as_ref()?)))
        else {
            return Ok(None);
        };
        let declared = (definition.px_wid, definition.px_hei);
        let image = self.tileset.read_image(self.files, beside(self.path, name), declared)?;
        let [size, margin, spacing] =
            [definition.tile_grid_size, definition.padding, definition.spacing].map(u32::from);
        // LDtk also counts a sprite that the image's edge cuts short.
        let count = |pixels: u32| pixels.saturating_sub(2 * margin).div_ceil(size + spacing);
        let (columns, rows) = (count(image.picture.size.0), count(image.picture.size.1));
        if columns != count(definition.px_wid) {
            return Err(format!(
                "{name} is no longer {} pixels wide; open the project in LDtk to renumber the tiles",
                definition.px_wid
            ));
        }
        let cut = image.cut((size, size), (margin, margin), (spacing, spacing));
        let index = self.tileset.add_sheet(Sheet {
            name: definition.identifier.clone(),
            columns,
            rows,
            ..cut
        })?;
        self.sheets.insert(uid, Some(index));
        Ok(Some(index))
    }

    fn auto_layer(
        &mut self,
        layer: &LdtkLayerDefinition,
        int_grids: &[IntGrid],
    ) -> Result<Option<AutoLayer>, String> {
        let source = match layer.kind {
            LayerType::IntGrid => Some(layer.uid),
            LayerType::AutoLayer => layer.auto_source_layer_def_uid,
            LayerType::Entities | LayerType::Tiles => None,
        };
        let source = int_grids.iter().position(|it| Some(it.uid) == source);
        let (Some(source), Some(tileset)) = (source, layer.tileset_def_uid) else {
            return Ok(None);
        };
        let (name, side) = (&layer.identifier, u32::from(layer.grid_size));
        let is_on_grid = self.tileset.cell_size(source) == Some((side, side));
        let (Some(sheet), true) = (self.sheet(tileset)?, is_on_grid) else {
            let warning = format!(
                "layer `{name}` is left empty: it needs an image file, and its source's grid"
            );
            self.tileset.warnings.push(warning);
            return Ok(None);
        };
        let (image, mut rules) = (&self.tileset.sheets[usize::from(sheet)], Vec::new());
        let groups = layer.auto_rule_groups.iter().enumerate();
        for (index, group) in groups.filter(|(_, it)| it.active || it.is_optional) {
            for rule in group.rules.iter().filter(|rule| rule.active) {
                let read = prepared(rule.clone(), index);
                let read = read.map_err(|cause| format!("rule {}: {cause}", rule.uid))?;
                let tiles = &read.rule.tile_rects_ids;
                if tiles.iter().flatten().any(|&tile| tile >= image.count()) {
                    let cause = "is left out: it uses a tile that lies beyond the image";
                    self.tileset.warnings.push(format!("rule {} of `{name}` {cause}", rule.uid));
                } else if !tiles.is_empty() {
                    rules.push(read);
                }
            }
        }
        let used = std::collections::BTreeSet::from_iter(
            rules.iter().flat_map(|it| it.rule.tile_rects_ids.concat()),
        );
        let without_rules = |group: &RuleGroup| RuleGroup { rules: Vec::new(), ..group.clone() };
        Ok(Some(AutoLayer {
            name: name.clone(),
            uid: layer.uid,
            source,
            sheet,
            offset: (layer.px_offset_x.into(), layer.px_offset_y.into()),
            opacity: layer.display_opacity.clamp(0.0, 1.0),
            tile_pivot: (layer.tile_pivot_x.clamp(0.0, 1.0), layer.tile_pivot_y.clamp(0.0, 1.0)),
            biome_field: layer.biome_field_uid.and_then(|uid| self.biome_field(uid)),
            groups: layer.auto_rule_groups.iter().map(without_rules).collect(),
            opaque: used.into_iter().filter(|&tile| image.is_opaque(tile)).collect(),
            reach: rules
                .iter()
                .map(|it| reach(&it.rule, image, layer.grid_size.into()))
                .max()
                .unwrap_or(0),
            rules,
        }))
    }

    /// Reads the level field that holds the biome. If it must have a value and has no default, a level
    /// gets its first biome.
    fn biome_field(&self, uid: i32) -> Option<BiomeField> {
        let field = self.definitions.level_fields.iter().find(|it| it.uid == uid)?;
        let values = &self.definitions.enum_of(field)?.values;
        let values = Vec::from_iter(values.iter().map(|it| it.id.clone()));
        let default = field.default_override.as_ref().and_then(|it| it.params[0].as_str());
        let first = if field.can_be_null { None } else { values.first().cloned() };
        let usual = if field.is_array { None } else { default.map(String::from).or(first) };
        Some(BiomeField { uid, values, is_array: field.is_array, usual })
    }

    /// Adds the tile of each entity definition as a sprite. Only our pictures need those, so one that
    /// cannot be read is left out with a warning.
    fn add_entity_sprites(&mut self) {
        for entity in &self.definitions.entities {
            let Some(rect) = entity.tile_rect else { continue };
            let read = self.sheet(rect.tileset_uid);
            let Ok(Some(index)) = read.map_err(|cause| self.tileset.warnings.push(cause)) else {
                continue;
            };
            let sheet = &self.tileset.sheets[usize::from(index)];
            let pitch = sheet.sprite_size.0 + sheet.spacing.0;
            let [column, row] =
                [rect.x, rect.y].map(|at| at.saturating_sub(sheet.margin.0) / pitch);
            if (rect.w, rect.h) == sheet.sprite_size && column < sheet.columns && row < sheet.rows {
                let sprite =
                    Sprite { sheet: index, ..Sprite::numbered(row * sheet.columns + column) };
                self.tileset.classes.push(ClassedSprite {
                    block: (1, 1),
                    class: entity.identifier.clone(),
                    sprite,
                    weight: 1.0,
                });
            }
        }
    }
}

fn prepared(mut rule: AutoRule, group: usize) -> Result<PreparedRule, String> {
    let size = i32::from(rule.size);
    if rule.size > LARGEST_PATTERN || size % 2 == 0 || rule.pattern.len() != (size * size) as usize
    {
        return Err(format!(
            "its pattern is not a square with an odd side of up to {LARGEST_PATTERN}"
        ));
    }
    if let Some(tiles) =
        rule.tile_ids.take().filter(|it| !it.is_empty() && rule.tile_rects_ids.is_empty())
    {
        rule.tile_rects_ids = match rule.tile_mode {
            TileMode::Single => tiles.into_iter().map(|tile| vec![tile]).collect(),
            TileMode::Stamp => vec![tiles],
        };
    }
    if rule.tile_rects_ids.iter().any(|stamp| stamp.len() > LARGEST_STAMP)
        || rule.perlin_octaves > MOST_OCTAVES
    {
        return Err(format!(
            "it is past the limit of {LARGEST_STAMP} tiles in a stamp and {MOST_OCTAVES} octaves"
        ));
    }
    (rule.x_modulo, rule.y_modulo) = (rule.x_modulo.max(1), rule.y_modulo.max(1));
    (rule.pivot_x, rule.pivot_y) = (rule.pivot_x.clamp(0.0, 1.0), rule.pivot_y.clamp(0.0, 1.0));
    let entries = (0..).zip(&rule.pattern).filter(|(_, wanted)| **wanted != 0);
    let mut conditions = Vec::from_iter(
        entries.map(|(at, &wanted)| ((at % size - size / 2, at / size - size / 2), wanted)),
    );
    conditions.sort_by_cached_key(|((x, y), _)| x.abs() + y.abs());
    Ok(PreparedRule { rule, group, conditions })
}

/// How many cells away from its own a rule's tile may land.
fn reach(rule: &AutoRule, sheet: &Sheet, cell_size: u32) -> i32 {
    let extent = |stamp: &Vec<u32>| {
        let places = || stamp.iter().map(|&tile| sheet.column_and_row(tile));
        let span = |along: fn((u32, u32)) -> u32| {
            places().map(along).max().unwrap_or(0) - places().map(along).min().unwrap_or(0)
        };
        span(|it| it.0).max(span(|it| it.1))
    };
    let most =
        |offsets: &[i16]| offsets.iter().map(|it| u32::from(it.unsigned_abs())).max().unwrap_or(0);
    let pixels = most(&[rule.tile_x_offset, rule.tile_y_offset])
        + most(&[
            rule.tile_random_x_min,
            rule.tile_random_x_max,
            rule.tile_random_y_min,
            rule.tile_random_y_max,
        ])
        + sheet.sprite_size.0;
    (rule.tile_rects_ids.iter().map(extent).max().unwrap_or(0) + pixels.div_ceil(cell_size)) as i32
}
