//! One level, made to fit a project's definitions.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json, value::to_raw_value};

use super::{
    Snapshot,
    definitions::{Additions, CELLS, role_in, set_level_fields, value_names},
    entities::{
        Destinations, EntityWriter, definition_named, is_mechanism, layer_for, their_definition,
    },
    fields::{FieldFiller, FieldType},
    identity::{IidPart, LevelId},
    rules, schema,
    tiles::OwnTiles,
};
use crate::{
    art::{
        LevelArt,
        ldtk::{IntGridValue, LayerType, LdtkDefinitions, LdtkLayerDefinition},
    },
    export::{
        entity_values::{EntityValue, game_class},
        records,
    },
    grid::Grid,
    level::{EntityKind, Map},
    params::{
        Properties, Property,
        words::{listed, unknown},
    },
    tiling::{Tiler, layer_seed},
};

/// The most cells that one layer may have.
const MOST_VALUES: i64 = 1 << 24;

/// A level's place in its project. It keeps most of this when it is exported again.
pub struct LevelSlot {
    pub id: LevelId,
    pub identifier: String,
    pub uid: i32,
    pub world_iid: String,
    /// A world that lays out its levels in a line gives them no position.
    pub position: Option<[i64; 2]>,
    pub depth: i32,
    /// In pixels. The grid of a world may make it larger than its cells.
    pub size: [i64; 2],
    pub neighbours: Value,
    pub appearance: schema::Appearance,
    /// The fields that it had before, by the uids of their definitions.
    pub fields: BTreeMap<i32, Box<serde_json::value::RawValue>>,
    /// The path of its own file from the project, if the project keeps its levels so.
    pub file: Option<String>,
}

/// Makes the levels of one export.
pub struct LevelWriter {
    pub definitions: LdtkDefinitions,
    pub cell_size: u32,
    /// Paints the tile layers. It is `None` if the rules of the designer's project place the tiles.
    pub own_tiles: Option<OwnTiles>,
    pub destinations: Destinations,
}

impl LevelWriter {
    /// Adds all the definitions that some levels need in a project of our own.
    pub fn define_own(
        levels: &[Snapshot],
        path: &std::path::Path,
        additions: &mut Additions,
    ) -> Result<OwnTiles, String> {
        let (first, art) = (levels[0].map(), &levels[0].art);
        additions.entity_layer()?;
        let beneath = additions.cell_layer(&first)?;
        let tiles = OwnTiles::define(levels, path, additions, beneath)?;
        for kind in EntityKind::all() {
            additions.entity_kind(&first, art, kind, tiles.picture(&first, art, kind));
        }
        for (name, value) in records::moves_as_properties(&first) {
            additions.level_field(&name, FieldType::holding(&EntityValue::Plain(value)));
        }
        additions.level_field("tiles", FieldType::Text);
        for level in levels {
            let (map, art) = (level.map(), &level.art);
            additions.cell_layer(&map)?;
            map.entities().iter().for_each(|entity| additions.entity(&map, art, entity));
        }
        define_common_fields(levels, additions);
        // These come last, since the uids of the fields before them are fixed by their order.
        for (name, value) in records::character_as_properties(&first) {
            additions.level_field(&name, FieldType::holding(&EntityValue::Plain(value)));
        }
        Ok(tiles)
    }

    /// Adds what the designer's project lacks, so that nothing that the proof relies on is left out.
    pub fn define_missing(
        levels: &[Snapshot],
        additions: &mut Additions,
        warnings: &mut BTreeSet<String>,
    ) -> Result<(), String> {
        let (theirs, mut added) = (additions.definitions()?, BTreeSet::new());
        define_common_fields(levels, additions);
        for level in levels {
            let (map, art) = (level.map(), &level.art);
            let Some(tiler) = Tiler::even_if_blank(&map, art) else { continue };
            warnings.extend(rules::layers_left_out(&tiler));
            if !rules::int_grids_suffice(&tiler) {
                additions.cell_layer(&map)?;
                additions.level_field("tiles", FieldType::Text);
            }
            for entity in map.entities() {
                let definition = their_definition(&theirs, art, entity);
                if definition.is_none() {
                    additions.entity(&map, art, entity);
                    if theirs
                        .entities
                        .iter()
                        .all(|it| role_in(&it.doc) != Some(entity.kind().name()))
                    {
                        added.insert(format!("`{}`", entity.kind().name()));
                    }
                } else if is_mechanism(&map, art, entity) {
                    additions.level_field("mechanisms", FieldType::Text);
                }
                if layer_for(&theirs, definition.map_or(&[], |it| &it.tags)).is_none() {
                    additions.entity_layer()?;
                }
                let class = game_class(art, entity);
                if let Some(class) = class.filter(|it| definition_named(&theirs, it).is_none()) {
                    let known = theirs.entities.iter().map(|it| it.identifier.as_str());
                    warnings.insert(format!("art.classes: {}", unknown("entity", class, known)));
                }
            }
        }
        if !added.is_empty() {
            warnings.insert(format!(
                "the LDtk project had no entity for {}, so Levelloom's own were added; to use yours, \
                 name them in `art.classes`",
                listed(added)
            ));
        }
        Ok(())
    }

    /// The map of a level, with wall up to its size in the world.
    pub fn map(&self, level: &Snapshot, slot: &LevelSlot) -> Result<Map, String> {
        let cells =
            |side: u32| slot.size.map(|pixels| (pixels + i64::from(side) - 1) / i64::from(side));
        let int_grids = self.definitions.layers.iter().filter(|it| it.kind == LayerType::IntGrid);
        let finest = int_grids.map(|it| it.grid_size.max(1).into()).fold(self.cell_size, u32::min);
        if cells(finest).iter().product::<i64>() > MOST_VALUES {
            return Err(format!("a layer of the level would have more than {MOST_VALUES} cells"));
        }
        let [width, height] = cells(self.cell_size).map(|it| it as i32);
        Ok(level.padded_map(Grid { width, height, ..level.grid() }))
    }

    pub fn entities<'a>(
        &'a self,
        map: &'a Map,
        art: &'a LevelArt,
        slot: &'a LevelSlot,
    ) -> EntityWriter<'a> {
        let (definitions, uses_theirs) = (&self.definitions, self.own_tiles.is_none());
        EntityWriter {
            definitions,
            uses_theirs,
            map,
            art,
            slot,
            destinations: &self.destinations,
            cell_size: self.cell_size,
        }
    }

    pub fn level(
        &self,
        level: &Snapshot,
        slot: &LevelSlot,
    ) -> Result<schema::LevelInstance, String> {
        let (map, art) = (self.map(level, slot)?, &level.art);
        let (painter, baker) = match &self.own_tiles {
            Some(own) => (Some(own.painter(&map, art)), None),
            None => (None, Tiler::even_if_blank(&map, art)),
        };
        let (mut layers, mut tiles) = (Vec::new(), None);
        for (index, definition) in self.definitions.layers.iter().enumerate() {
            let layer = layers.push_mut(self.blank_layer(definition, slot));
            (layer.iid, layer.seed) =
                (slot.id.iid(IidPart::Layer(index)), layer_seed(level.key.seed));
            if role_in(&definition.doc) == Some(CELLS) {
                tiles = fill_cells(&map, &definition.int_grid_values, layer);
            } else if let Some(painter) = &painter {
                painter.paint(layer);
            } else if let Some(tiler) = &baker {
                rules::bake(tiler, layer);
            }
        }
        let entities = self.entities(&map, art, slot);
        for instance in entities.instances(&mut BTreeSet::new())? {
            layers[instance.layer].entity_instances.push(instance.entity);
        }
        let mut data = records::moves_as_properties(&map);
        data.extend(records::character_as_properties(&map));
        data.extend(records::verdict_as_properties(level.verdict));
        let prefabs =
            level.prefabs.iter().map(|(bounds, it)| json!({"bounds": bounds, "prefab": it}));
        let in_json = [("mechanisms", entities.mechanisms()), ("prefabs", prefabs.collect())];
        for (name, value) in tiles.map(|tiles| ("tiles", tiles)).into_iter().chain(in_json) {
            data.insert(name.into(), Property::Text(value.to_string()));
        }
        let biomes = baker.as_ref().map(rules::biomes).unwrap_or_default();
        let [world_x, world_y] = slot.position.unwrap_or([-1, -1]);
        Ok(schema::LevelInstance {
            identifier: slot.identifier.clone(),
            iid: slot.id.iid(IidPart::Level),
            uid: slot.uid,
            world_x,
            world_y,
            world_depth: slot.depth,
            px_wid: slot.size[0],
            px_hei: slot.size[1],
            appearance: slot.appearance.clone(),
            external_rel_path: None,
            field_instances: self.level_fields(slot, &data, &biomes),
            layer_instances: Some(layers),
            neighbours: slot.neighbours.clone(),
        })
    }

    /// The level keeps the values of the fields that an export does not set.
    fn level_fields(
        &self,
        slot: &LevelSlot,
        by_role: &Properties,
        by_uid: &BTreeMap<i32, Vec<Property>>,
    ) -> Vec<Box<serde_json::value::RawValue>> {
        let reference = |_| unreachable!("no level field is given a reference");
        let filler = FieldFiller { definitions: &self.definitions, reference: &reference };
        let set = set_level_fields(&self.definitions);
        let fields = self.definitions.level_fields.iter().map(|field| {
            let values = match (slot.fields.get(&field.uid), role_in(&field.doc)) {
                (Some(kept), _) if !set.contains(&field.uid) => return kept.clone(),
                (_, Some(role)) => by_role.get(role).map(std::slice::from_ref),
                (_, None) => by_uid.get(&field.uid).map(Vec::as_slice),
            };
            let filled = filler.field_of_plain(field, values.unwrap_or_default());
            to_raw_value(&filled).expect("its keys are all text")
        });
        fields.collect()
    }

    fn blank_layer(
        &self,
        definition: &LdtkLayerDefinition,
        slot: &LevelSlot,
    ) -> schema::LayerInstance {
        let grid_size = u32::from(definition.grid_size).max(1);
        let [columns, rows] = slot.size.map(|pixels| (pixels as u32).div_ceil(grid_size));
        let tileset =
            self.definitions.tilesets.iter().find(|it| Some(it.uid) == definition.tileset_def_uid);
        let has_values = definition.kind == LayerType::IntGrid;
        schema::LayerInstance {
            identifier: definition.identifier.clone(),
            kind: definition.kind,
            columns,
            rows,
            grid_size,
            opacity: definition.display_opacity,
            total_offset_x: definition.px_offset_x.into(),
            total_offset_y: definition.px_offset_y.into(),
            tileset_uid: tileset.map(|it| it.uid),
            tileset_path: tileset.and_then(|it| it.rel_path.clone()),
            level_id: slot.uid,
            layer_def_uid: definition.uid,
            visible: true,
            int_grid_csv: vec![0; if has_values { columns as usize * rows as usize } else { 0 }],
            ..Default::default()
        }
    }
}

/// Adds the level fields for the verdict, and for the prefabs if there are any.
fn define_common_fields(levels: &[Snapshot], additions: &mut Additions) {
    for name in records::VERDICT_NAMES {
        additions.level_field(name, FieldType::Bool);
    }
    if levels.iter().any(|level| !level.prefabs.is_empty()) {
        additions.level_field("prefabs", FieldType::Text);
    }
}

/// Fills the layer of cells, and returns what each of its values from 1 up stands for: one of the map's
/// tiles, as level JSON has it, or only the name of another level's. A layer that lacks a value for some
/// tile stays empty, since it is there for other levels.
fn fill_cells(
    map: &Map,
    defined: &[IntGridValue],
    layer: &mut schema::LayerInstance,
) -> Option<Value> {
    let value_of = |name: String| defined.iter().find(|it| it.identifier.as_ref() == Some(&name));
    let values: Vec<i32> =
        value_names(map).map(|name| Some(value_of(name)?.value)).collect::<Option<_>>()?;
    for (value, tile) in layer.int_grid_csv.iter_mut().zip(map.cells().values()) {
        *value = values[usize::from(tile.0)];
    }
    let records = Vec::from_iter(records::tiles(map));
    let describe = |value: i32| match values.iter().position(|&own| own == value) {
        Some(tile) => json!(records[tile]),
        None => {
            let name =
                defined.iter().find(|it| it.value == value).and_then(|it| it.identifier.as_deref());
            json!({"name": name.unwrap_or("tile")})
        }
    };
    Some((1..=values.iter().copied().max()?.min(u16::MAX.into())).map(describe).collect())
}
