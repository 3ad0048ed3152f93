//! Adds the definitions that a level needs and a project lacks.
//!
//! Each has its role in its `doc`, by which a later export finds it even if the designer has renamed it.

use std::collections::BTreeSet;

use serde_json::{Value, json, value::RawValue};

use super::{
    document::{Edits, Insertion, LdtkText, RawObject, parse},
    fields::{FieldType, all_values},
    templates::{self, with_keys},
};
use crate::{
    art::{
        LevelArt,
        ldtk::{IntGridValue, LayerType, LdtkDefinitions, ROLE_MARK, TileRect},
    },
    export::{
        entity_values::{EntityValue, usual_values},
        names::{UniqueNames, identifier},
    },
    grid::Cell,
    level::{Entity, EntityId, EntityKind, Map, Role},
    params::words::capitalised,
};

/// The roles of the IntGrid layer that has each cell's tile, and of the layer for entities.
pub const CELLS: &str = "cells";
pub const ENTITIES: &str = "entities";
/// The lists of definitions that may be added to.
pub const LISTS: [&str; 4] = ["layers", "entities", "tilesets", "levelFields"];

/// In a project of our own, games may refer to these uids.
pub const FIRST_LEVEL_UID: i32 = 1;
pub const FIRST_TILESET_UID: i32 = 2;
const ENTITIES_UID: i32 = 3;
/// The uids of the two layers of a drawn atlas.
pub const ATLAS_UIDS: [i32; 2] = [5, 4];
const CELLS_UID: i32 = 6;
const FIRST_LEVEL_FIELD_UID: i32 = 190;
pub const FIRST_FREE_UID: i32 = 200;

/// The uid of a kind's definition in a project of our own. The next nine are for its usual fields.
fn entity_uid(kind: EntityKind) -> i32 {
    match kind {
        EntityKind::Start => 10,
        EntityKind::Exit => 20,
        EntityKind::Key => 30,
        EntityKind::Lock => 40,
        EntityKind::Enemy => 50,
        EntityKind::Item => 60,
        EntityKind::Prop => 70,
        EntityKind::Door => 80,
        EntityKind::SmallKey => 90,
        EntityKind::SmallLock => 100,
        EntityKind::OneWay => 110,
        EntityKind::SecretDoor => 120,
        EntityKind::Switch => 130,
        EntityKind::SwitchBlock => 140,
        EntityKind::Portal => 150,
    }
}

/// The role of a definition that Levelloom has added.
pub fn role_in(doc: &Option<String>) -> Option<&str> {
    doc.as_ref()?.strip_prefix(ROLE_MARK)
}

fn doc(role: &str) -> String {
    format!("{ROLE_MARK}{role}")
}

/// The uids of the level fields that an export sets.
pub fn set_level_fields(definitions: &LdtkDefinitions) -> Vec<i32> {
    let added = definitions.level_fields.iter().filter(|field| role_in(&field.doc).is_some());
    let biomes = definitions.layers.iter().filter_map(|layer| layer.biome_field_uid);
    added.map(|field| field.uid).chain(biomes).collect()
}

/// Hands out the uids of a project.
pub struct Uids {
    next: i32,
    taken: BTreeSet<i32>,
    /// Whether the project is our own, in which some uids are fixed.
    is_own: bool,
}

impl Uids {
    pub fn take(&mut self, fixed: Option<i32>) -> i32 {
        if let Some(uid) = fixed.filter(|&uid| self.is_own && self.taken.insert(uid)) {
            return uid;
        }
        while !self.taken.insert(self.next) {
            self.next += 1;
        }
        self.next += 1;
        self.next - 1
    }

    /// The project's `nextUid`, which lies above all that are taken.
    pub fn end(&self) -> i32 {
        self.taken.last().map_or(self.next, |last| self.next.max(last.saturating_add(1)))
    }

    fn note_all_in(&mut self, value: &Value) {
        self.taken.extend(value["uid"].as_i64().map(|uid| uid as i32));
        let inner = value.as_array().into_iter().flatten();
        inner
            .chain(value.as_object().into_iter().flat_map(|it| it.values()))
            .for_each(|it| self.note_all_in(it));
    }
}

/// A project's definitions as JSON, to which an export adds those that its levels need.
pub struct Additions {
    all: Value,
    pub uids: Uids,
    /// The uids that the project had at first. Levels that stay may rely on those definitions.
    old_uids: BTreeSet<i32>,
    cell_size: u32,
}

impl Additions {
    pub fn to(document: &LdtkText, cell_size: u32, is_own: bool) -> Result<Self, String> {
        let (all, next): (Value, i32) =
            (parse(document.part("defs")?)?, document.value("nextUid")?);
        if next > i32::MAX / 2 {
            return Err("it has no uid left".into());
        }
        let taken = document.levels.iter().map(|level| level.head.uid).collect();
        let mut uids = Uids { next, taken, is_own };
        uids.note_all_in(&all);
        Ok(Self { all, old_uids: uids.taken.clone(), uids, cell_size })
    }

    pub fn definitions(&self) -> Result<LdtkDefinitions, String> {
        parse(&self.all.to_string())
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.all[key].as_array().map_or(&[], Vec::as_slice)
    }

    fn index_of(&self, key: &str, role: &str) -> Option<usize> {
        let wanted = doc(role);
        self.list(key).iter().position(|it| it["doc"] == *wanted)
    }

    /// Puts a definition into a list, under an identifier that is still free there.
    pub fn insert(&mut self, key: &str, index: usize, mut definition: Value) -> usize {
        let mut names =
            UniqueNames::without(self.list(key).iter().filter_map(|it| it["identifier"].as_str()));
        definition["identifier"] =
            names.take(definition["identifier"].as_str().unwrap_or("")).into();
        match &mut self.all[key] {
            Value::Array(list) => list.insert(index, definition),
            other => *other = json!([definition]),
        }
        index
    }

    /// The index of the layer with a role. A new one goes in at `index`, counted from the top.
    pub fn layer(
        &mut self,
        role: &str,
        index: usize,
        fixed_uid: Option<i32>,
        new: Value,
    ) -> Result<usize, String> {
        let index = self.index_of("layers", role).unwrap_or_else(|| {
            let uid = self.uids.take(fixed_uid);
            let keys = json!({"uid": uid, "doc": doc(role), "gridSize": self.cell_size});
            self.insert("layers", index, with_keys(new, keys))
        });
        match &self.list("layers")[index]["gridSize"] {
            size if *size == self.cell_size => Ok(index),
            size => Err(format!(
                "its levels have cells of {size} pixels, and these have {}; export to another file",
                self.cell_size
            )),
        }
    }

    fn layer_named(&self, name: &str, kind: LayerType) -> Value {
        let prefix = if self.uids.is_own { "" } else { "Levelloom_" };
        templates::layer(&format!("{prefix}{name}"), kind, None)
    }

    pub fn entity_layer(&mut self) -> Result<usize, String> {
        let new = self.layer_named("Entities", LayerType::Entities);
        self.layer(ENTITIES, 0, Some(ENTITIES_UID), new)
    }

    /// Gives the layer of cells a value for each of a map's tiles, and returns the layer's index.
    pub fn cell_layer(&mut self, map: &Map) -> Result<usize, String> {
        let new = self.layer_named("Terrain", LayerType::IntGrid);
        let index = self.layer(CELLS, self.list("layers").len(), Some(CELLS_UID), new)?;
        let list = &mut self.all["layers"][index]["intGridValues"];
        let values = list.as_array_mut().ok_or("its layer of cells has no values")?;
        for (name, tile) in value_names(map).zip(map.tiles.all()) {
            if values.iter().all(|it| it["identifier"] != *name) {
                let last = values.iter().filter_map(|it| it["value"].as_i64()).max().unwrap_or(0);
                values.push(json!(IntGridValue {
                    value: (last as i32).saturating_add(1),
                    identifier: Some(name),
                    color: tile.colour.to_string(),
                    ..Default::default()
                }));
            }
        }
        Ok(index)
    }

    pub fn level_field(&mut self, name: &str, kind: FieldType) {
        if self.index_of("levelFields", name).is_none() {
            let count = self.list("levelFields").len();
            let fixed =
                Some(FIRST_LEVEL_FIELD_UID + count as i32).filter(|&it| it < FIRST_FREE_UID);
            let field = templates::field(name, kind, self.uids.take(fixed));
            self.insert("levelFields", count, with_keys(field, json!({"doc": doc(name)})));
        }
    }

    /// The index of a kind's definition. A new one has the fields that every entity of the kind has.
    pub fn entity_kind(
        &mut self,
        map: &Map,
        art: &LevelArt,
        kind: EntityKind,
        picture: Option<TileRect>,
    ) -> usize {
        if let Some(index) = self.index_of("entities", kind.name()) {
            return index;
        }
        let role = Role::of_kind(kind);
        let door = role.opens_as_one().then_some(EntityId::new(0));
        let example = Entity { door, ..Entity::new(role, Cell::default()) };
        let uid = self.uids.take(Some(entity_uid(kind)));
        let define = |((name, value), fixed): ((&str, EntityValue), i32)| {
            let kind = FieldType::holding(&value);
            let field = templates::field(name, kind, self.uids.take(Some(fixed)));
            with_keys(field, json!({"canBeNull": kind != FieldType::Bool}))
        };
        let field_defs =
            usual_values(map, art, &example).into_iter().zip(entity_uid(kind) + 1..).map(define);
        let keys = json!({
            "identifier": capitalised(kind.name()), "uid": uid, "doc": doc(kind.name()),
            "color": example.colour.to_string(), "fieldDefs": Value::from_iter(field_defs),
        });
        let definition = with_keys(templates::entity(self.cell_size, picture), keys);
        self.insert("entities", self.list("entities").len(), definition)
    }

    /// Gives the definition of an entity's kind a field for each of its values. A new field is made wide
    /// enough for all that it must hold.
    pub fn entity(&mut self, map: &Map, art: &LevelArt, entity: &Entity) {
        let index = self.entity_kind(map, art, entity.kind(), None);
        let Some(fields) = self.all["entities"][index]["fieldDefs"].as_array_mut() else { return };
        for (name, value) in all_values(map, art, entity) {
            let kind = FieldType::holding(&value);
            let Some(field) = fields.iter_mut().find(|it| it["identifier"] == *name) else {
                fields.push(templates::field(&name, kind, self.uids.take(None)));
                continue;
            };
            let is_old =
                field["uid"].as_i64().is_some_and(|it| self.old_uids.contains(&(it as i32)));
            let is_array = field["isArray"] == true || kind.names().0.starts_with("Array");
            if !is_old && (field["type"] != kind.names().1 || field["isArray"] != is_array) {
                let is_number = |name: &str| ["F_Int", "F_Float"].contains(&name);
                let are_numbers =
                    is_number(kind.names().1) && field["type"].as_str().is_some_and(is_number);
                let wider = match (are_numbers, is_array) {
                    (true, false) => FieldType::Float,
                    (true, true) => FieldType::Floats,
                    (false, false) => FieldType::Text,
                    (false, true) => FieldType::Texts,
                };
                (field["__type"], field["type"], field["isArray"]) =
                    (wider.names().0.into(), wider.names().1.into(), is_array.into());
            }
        }
    }

    /// Edits the text of the definitions. Each that has not changed keeps its text.
    pub fn edit<'a>(&self, definitions: &'a str, edits: &mut Edits<'a>) -> Result<(), String> {
        let (keys, mut new_lists) = (parse::<RawObject>(definitions)?, Vec::new());
        for key in LISTS.into_iter().filter(|key| !self.list(key).is_empty()) {
            let Some(list) = keys.get(key).map(|it| it.get()) else {
                new_lists.push(Insertion::Text(format!("\"{key}\":{}", self.all[key])));
                continue;
            };
            let mut new = self.list(key).iter();
            for old in parse::<Vec<&RawValue>>(list)? {
                let value: Value = parse(old.get())?;
                for definition in new.by_ref() {
                    if definition["uid"] != value["uid"] {
                        edits.insert_before(old.get(), definition);
                        continue;
                    } else if *definition != value {
                        edits.replace(old.get(), definition);
                    }
                    break;
                }
            }
            edits.append(list, new.map(|it| Insertion::Text(it.to_string())));
        }
        edits.append(definitions, new_lists);
        Ok(())
    }
}

/// For each of a map's tiles, the name of its value in the layer of cells.
pub fn value_names(map: &Map) -> impl Iterator<Item = String> {
    let mut names = UniqueNames::default();
    map.tiles.all().iter().map(move |tile| names.take(&identifier(&tile.name, "tile")))
}
