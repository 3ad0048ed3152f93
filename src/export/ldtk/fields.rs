//! Fills the fields that a project defines with what is known of an entity.

use serde_json::{Value, json};

use super::schema::{Field, Reference};
use crate::{
    art::ldtk::{Definitions, EditorValue, FieldDefinition},
    export::{
        names::{UniqueNames, identifier},
        records::{self, Setting},
    },
    level::{Entity, EntityId, Map},
    params::{Property, words::snake},
};

/// A value that a field of the same name may take.
#[derive(Clone)]
pub enum Datum {
    Plain(Property),
    References(Vec<EntityId>),
    Reference(EntityId),
    Cells(Vec<(u32, u32)>),
}

/// The values that every entity has, and then those of its kind.
pub fn usual_data(map: &Map, entity: &Entity) -> Vec<(String, Datum)> {
    let text = |text: String| Datum::Plain(Property::Text(text));
    let common = [
        ("name", text(entity.name.clone())),
        ("properties", text(json!(records::game_properties(map, entity)).to_string())),
        ("opened_by", Datum::References(entity.opened_by.clone())),
        ("links", Datum::References(entity.links.clone())),
    ];
    let settings = records::settings(entity).map(|(name, setting)| match setting {
        Setting::Text(it) => (name, text(it.into())),
        Setting::Flag(flag) => (name, Datum::Plain(Property::Flag(flag))),
        Setting::Entity(id) => (name, Datum::Reference(id)),
        Setting::Cells(cells) => (name, Datum::Cells(cells)),
    });
    common.into_iter().chain(settings).map(|(name, datum)| (name.into(), datum)).collect()
}

/// What a level needs besides its cells to be played as it was made: its moves, and what its tiles are.
pub fn level_data(map: &Map) -> Vec<(String, Datum)> {
    let tiles = json!(Vec::from_iter(records::tiles(map))).to_string();
    let all = records::moves_as_properties(map)
        .into_iter()
        .chain([("tiles".into(), Property::Text(tiles))]);
    all.map(|(name, value)| (name, Datum::Plain(value))).collect()
}

/// An entity's properties, under names that LDtk allows and that its usual data do not have.
pub fn property_data(
    map: &Map,
    entity: &Entity,
    usual: &[(String, Datum)],
) -> Vec<(String, Datum)> {
    let mut names = UniqueNames::without(usual.iter().map(|it| it.0.as_str()));
    let properties = records::game_properties(map, entity).into_iter();
    properties
        .map(|(name, it)| (names.take(&identifier(&name, "property")), Datum::Plain(it)))
        .collect()
}

/// Fills the fields of one level.
pub struct FieldFiller<'a> {
    pub definitions: &'a Definitions,
    /// A reference to an entity, unless that is left out of the level.
    pub reference: &'a dyn Fn(EntityId) -> Option<Reference<'a>>,
}

/// One value as games read it, and as the editor does.
type Item = (Value, EditorValue);

fn edited(id: &str, value: Value) -> EditorValue {
    EditorValue { id: id.into(), params: [value] }
}

/// The name of a field's type, without an enum's uid.
fn type_of(field: &FieldDefinition) -> &str {
    let name = field.editor_type.as_str().or(field.editor_type["id"].as_str()).unwrap_or_default();
    name.split('(').next().unwrap_or_default()
}

impl FieldFiller<'_> {
    /// A field takes the value of its own name. An entity's only reference field takes what the entity
    /// opens or is opened by, and an enum takes the value that has the entity's name.
    pub fn of_entity(&self, map: &Map, entity: &Entity, fields: &[FieldDefinition]) -> Vec<Field> {
        let mut data = usual_data(map, entity);
        data.extend(property_data(map, entity, &data));
        let references = fields.iter().filter(|it| type_of(it) == "F_EntityRef").count();
        let fill = |field: &FieldDefinition| {
            let exact = data.iter().find(|it| it.0 == field.identifier);
            let named =
                exact.or_else(|| data.iter().find(|it| snake(&it.0) == snake(&field.identifier)));
            let fallback = || match type_of(field) {
                "F_EntityRef" if snake(&field.identifier) == "key" => {
                    Some(Datum::References(entity.opened_by.clone()))
                }
                "F_EntityRef" if references == 1 => {
                    Some(Datum::References([&entity.links[..], &entity.opened_by].concat()))
                }
                "F_Enum" => Some(Datum::Plain(Property::Text(entity.name.clone()))),
                _ => None,
            };
            self.field(field, named.map(|it| it.1.clone()).or_else(fallback))
        };
        fields.iter().map(fill).collect()
    }

    /// A field with this value if its type can hold it, and else with its default.
    pub fn field(&self, field: &FieldDefinition, datum: Option<Datum>) -> Field {
        let mut items = datum.map(|datum| self.items(field, &datum)).unwrap_or_default();
        items.truncate(if field.is_array { usize::MAX } else { 1 });
        let (mut values, real_editor_values): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        Field {
            identifier: field.identifier.clone(),
            game_type: field.game_type.clone(),
            value: if field.is_array {
                values.into()
            } else {
                values.pop().unwrap_or_else(|| default(field))
            },
            tile: (),
            def_uid: field.uid,
            real_editor_values,
        }
    }

    fn items(&self, field: &FieldDefinition, datum: &Datum) -> Vec<Item> {
        let reference = |&id: &EntityId| {
            let reference = (self.reference)(id)?;
            Some((json!(reference), edited("V_String", json!(reference.entity_iid))))
        };
        let point = |(x, y): &(u32, u32)| {
            (json!({"cx": x, "cy": y}), edited("V_String", json!(format!("{x},{y}"))))
        };
        match (type_of(field), datum) {
            ("F_EntityRef", Datum::References(ids)) => ids.iter().filter_map(reference).collect(),
            ("F_EntityRef", Datum::Reference(id)) => Vec::from_iter(reference(id)),
            ("F_Point", Datum::Cells(cells)) => cells.iter().map(point).collect(),
            (_, Datum::Plain(property)) => Vec::from_iter(self.plain_item(field, property)),
            _ => Vec::new(),
        }
    }

    fn plain_item(&self, field: &FieldDefinition, property: &Property) -> Option<Item> {
        let same = |id, value: Value| Some((value.clone(), edited(id, value)));
        let text = property.to_string();
        match (type_of(field), property) {
            ("F_Bool", Property::Flag(flag)) => same("V_Bool", json!(flag)),
            ("F_Int", Property::Whole(number)) => same("V_Int", json!(number)),
            ("F_Float", Property::Whole(_) | Property::Real(_)) => same("V_Float", json!(property)),
            ("F_String" | "F_Path", _) => same("V_String", json!(text)),
            // The editor undoes these escapes as it reads a text of several lines.
            ("F_Text", _) => Some((
                json!(text),
                edited("V_String", json!(text.replace('\\', "\\\\").replace('\n', "\\n"))),
            )),
            ("F_Color", _) => Some((
                json!(text),
                edited("V_Int", json!(u32::from_str_radix(text.strip_prefix('#')?, 16).ok()?)),
            )),
            ("F_Enum", _) => {
                let name = field.game_type.trim_end_matches('>').rsplit('.').next()?;
                let mut enums =
                    self.definitions.enums.iter().chain(&self.definitions.external_enums);
                let values = &enums.find(|it| it.identifier == name)?.values;
                same("V_String", json!(values.iter().find(|it| snake(&it.id) == snake(&text))?.id))
            }
            _ => None,
        }
    }
}

/// What a game reads in a field that was never set.
fn default(field: &FieldDefinition) -> Value {
    let least = 0.0_f64.max(field.min.unwrap_or(0.0)).min(field.max.unwrap_or(f64::MAX));
    match (type_of(field), field.default_override.as_ref().map(|it| &it.params[0])) {
        ("F_Color", Some(colour)) => json!(format!("#{:06X}", colour.as_u64().unwrap_or(0))),
        ("F_Tile", _) => Value::Null,
        (_, Some(value)) => value.clone(),
        _ if field.can_be_null => Value::Null,
        ("F_Int", _) => json!(least as i64),
        ("F_Float", _) => json!(least),
        ("F_Bool", _) => json!(false),
        ("F_Color", _) => json!("#000000"),
        ("F_String" | "F_Text", _) => json!(""),
        _ => Value::Null,
    }
}
