//! Fills the fields that a project defines with what is known of an entity or a level.

use serde_json::{Value, json};

use super::schema::{EntityReference, FieldInstance};
use crate::{
    art::{
        LevelArt,
        ldtk::{EditorValue, EnumValue, FieldDefinition, LdtkDefinitions},
    },
    export::{
        entity_values::{EntityValue, game_properties, usual_values},
        names::{UniqueNames, identifier},
    },
    level::{Entity, EntityId, Map},
    params::{
        Colour, Property,
        words::{snake, unknown},
    },
};

/// The type of a field that Levelloom defines.
#[derive(Clone, Copy, PartialEq)]
pub enum FieldType {
    Bool,
    Int,
    Float,
    String,
    /// A string of several lines. The editor escapes a backslash or a line break anew at each save,
    /// except in this type.
    Text,
    Reference,
    References,
    Points,
    Bools,
    Ints,
    Floats,
    Texts,
}

impl FieldType {
    pub fn holding(value: &EntityValue) -> Self {
        match value {
            EntityValue::References(_) => Self::References,
            EntityValue::Reference(_) => Self::Reference,
            EntityValue::Cells(_) => Self::Points,
            EntityValue::Dictionary(_) => Self::Text,
            EntityValue::Plain(Property::List(items)) => {
                let are_all = |kinds: &[Self]| {
                    !items.is_empty()
                        && items.iter().all(|it| {
                            kinds.contains(&Self::holding(&EntityValue::Plain(it.clone())))
                        })
                };
                let lists: [(&[Self], _); 3] = [
                    (&[Self::Bool], Self::Bools),
                    (&[Self::Int], Self::Ints),
                    (&[Self::Int, Self::Float], Self::Floats),
                ];
                lists
                    .into_iter()
                    .find(|(kinds, _)| are_all(kinds))
                    .map_or(Self::Texts, |(_, list)| list)
            }
            EntityValue::Plain(Property::Flag(_)) => Self::Bool,
            EntityValue::Plain(Property::Whole(number)) if i32::try_from(*number).is_ok() => {
                Self::Int
            }
            EntityValue::Plain(Property::Real(_)) => Self::Float,
            EntityValue::Plain(it) if it.to_string().contains(['\\', '\n']) => Self::Text,
            EntityValue::Plain(_) => Self::String,
        }
    }

    /// Its name as games read it, and as the editor has it.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("Bool", "F_Bool"),
            Self::Int => ("Int", "F_Int"),
            Self::Float => ("Float", "F_Float"),
            Self::String => ("String", "F_String"),
            Self::Text => ("String", "F_Text"),
            Self::Reference => ("EntityRef", "F_EntityRef"),
            Self::References => ("Array<EntityRef>", "F_EntityRef"),
            Self::Points => ("Array<Point>", "F_Point"),
            Self::Bools => ("Array<Bool>", "F_Bool"),
            Self::Ints => ("Array<Int>", "F_Int"),
            Self::Floats => ("Array<Float>", "F_Float"),
            Self::Texts => ("Array<String>", "F_Text"),
        }
    }
}

/// An entity's usual values, the portal of another level that it leads `to`, and then its properties, under names that
/// LDtk allows and that are still free.
pub fn all_values(map: &Map, art: &LevelArt, entity: &Entity) -> Vec<(String, EntityValue)> {
    let usual = usual_values(map, art, entity).into_iter();
    let mut data = Vec::from_iter(usual.map(|(name, value)| (name.to_owned(), value)));
    let arrival =
        entity.leads_to().map(|(_, portal)| EntityValue::Reference(EntityId::new(portal)));
    data.extend(arrival.map(|it| ("to".into(), it)));
    let mut names = UniqueNames::without(data.iter().map(|it| it.0.as_str()));
    for (name, value) in game_properties(art, entity) {
        data.push((names.take(&identifier(&name, "property")), EntityValue::Plain(value)));
    }
    data
}

/// The name of a field's type, without an enum's uid.
pub fn type_of(field: &FieldDefinition) -> &str {
    let name = field.editor_type.as_str().or(field.editor_type["id"].as_str()).unwrap_or_default();
    name.split('(').next().unwrap_or_default()
}

/// Fills the fields of one level.
pub struct FieldFiller<'a> {
    pub definitions: &'a LdtkDefinitions,
    pub reference: &'a dyn Fn(EntityId) -> EntityReference<'a>,
}

/// One value as games read it, and as the editor does.
type Item = (Value, EditorValue);

fn edited(id: &str, value: Value) -> EditorValue {
    EditorValue { id: id.into(), params: [value] }
}

impl FieldFiller<'_> {
    /// A field with this value, or why it cannot hold that.
    pub fn field(
        &self,
        field: &FieldDefinition,
        value: &EntityValue,
    ) -> Result<FieldInstance, String> {
        Ok(self.with_items(field, self.items(field, value)?))
    }

    /// A field with this value if it can hold it, and else with its default.
    pub fn field_or_default(
        &self,
        field: &FieldDefinition,
        value: Option<&EntityValue>,
    ) -> FieldInstance {
        let items = value.and_then(|value| self.items(field, value).ok());
        self.with_items(field, items.unwrap_or_default())
    }

    /// A field with these values if it can hold them all, and else with its default.
    pub fn field_of_plain(&self, field: &FieldDefinition, values: &[Property]) -> FieldInstance {
        let items: Result<_, _> = values.iter().map(|it| self.plain_item(field, it)).collect();
        self.with_items(field, items.unwrap_or_default())
    }

    fn with_items(&self, field: &FieldDefinition, mut items: Vec<Item>) -> FieldInstance {
        items.truncate(if field.is_array { usize::MAX } else { 1 });
        let (mut values, real_editor_values): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let value = match field.is_array {
            true => values.into(),
            false => values.pop().unwrap_or_else(|| default(field)),
        };
        let is_shown = field.editor_display_mode == "EntityTile";
        let shown = if is_shown { self.enum_value(field, &value) } else { None };
        FieldInstance {
            identifier: field.identifier.clone(),
            game_type: field.game_type.clone(),
            tile: shown.and_then(|it| it.tile_rect),
            value,
            def_uid: field.uid,
            real_editor_values,
        }
    }

    /// The value of an enum that a field holds, or holds first.
    fn enum_value(&self, field: &FieldDefinition, value: &Value) -> Option<&EnumValue> {
        let name = value.get(0).unwrap_or(value).as_str()?;
        self.definitions.enum_of(field)?.values.iter().find(|it| it.id == name)
    }

    /// The colour that a field gives its entity in the editor, if it gives one.
    pub fn colour(&self, definition: &FieldDefinition, field: &FieldInstance) -> Option<String> {
        let value = field.value.get(0).unwrap_or(&field.value);
        match type_of(definition) {
            _ if !definition.use_for_smart_color => None,
            "F_Color" => value.as_str().map(String::from),
            _ => Some(format!("#{:06X}", self.enum_value(definition, value)?.color?)),
        }
    }

    fn items(&self, field: &FieldDefinition, value: &EntityValue) -> Result<Vec<Item>, String> {
        let reference = |&id: &EntityId| {
            let reference = (self.reference)(id);
            (json!(reference), edited("V_String", json!(reference.entity_iid)))
        };
        let point = |(x, y): &(u32, u32)| {
            (json!({"cx": x, "cy": y}), edited("V_String", json!(format!("{x},{y}"))))
        };
        match (type_of(field), value) {
            ("F_EntityRef", EntityValue::References(ids)) => {
                Ok(ids.iter().map(reference).collect())
            }
            ("F_EntityRef", EntityValue::Reference(id)) => Ok(vec![reference(id)]),
            ("F_Point", EntityValue::Cells(cells)) => Ok(cells.iter().map(point).collect()),
            (_, EntityValue::Plain(Property::List(items))) if field.is_array => {
                items.iter().map(|it| self.plain_item(field, it)).collect()
            }
            (_, EntityValue::Plain(property)) => Ok(vec![self.plain_item(field, property)?]),
            (_, EntityValue::Dictionary(it)) => {
                Ok(vec![self.plain_item(field, &Property::Text(json!(it).to_string()))?])
            }
            _ => Err(format!("its type is {}", field.game_type)),
        }
    }

    fn plain_item(&self, field: &FieldDefinition, property: &Property) -> Result<Item, String> {
        let same = |id, value: Value| Ok((value.clone(), edited(id, value)));
        let text = property.to_string();
        match (type_of(field), property, property.as_number()) {
            ("F_Bool", Property::Flag(flag), _) => same("V_Bool", json!(flag)),
            ("F_Int", _, Some(number)) if f64::from(number as i32) == number => {
                same("V_Int", json!(in_range(field, number)? as i32))
            }
            ("F_Float", _, Some(number)) => {
                in_range(field, number).and_then(|_| same("V_Float", json!(property)))
            }
            ("F_String" | "F_Path", ..) => same("V_String", json!(text)),
            // The editor undoes these escapes as it reads a text of several lines.
            ("F_Text", ..) => Ok((
                json!(text),
                edited("V_String", json!(text.replace('\\', "\\\\").replace('\n', "\\n"))),
            )),
            ("F_Color", ..) => {
                let Colour([r, g, b]) =
                    text.parse().map_err(|_| "it takes a colour, such as #ff8800")?;
                Ok((json!(text), edited("V_Int", json!(u32::from_be_bytes([0, r, g, b])))))
            }
            ("F_Enum", ..) => {
                let values = self.definitions.enum_of(field).map_or(&[][..], |it| &it.values);
                let names = || values.iter().map(|it| it.id.as_str());
                let exact = names().find(|&name| name == text);
                let name = exact.or_else(|| names().find(|name| snake(name) == snake(&text)));
                same("V_String", json!(name.ok_or_else(|| unknown("value", &text, names()))?))
            }
            _ => Err(format!("its type is {}", field.game_type)),
        }
    }
}

fn in_range(field: &FieldDefinition, number: f64) -> Result<f64, String> {
    match (field.min, field.max) {
        (Some(least), _) if number < least => Err(format!("it takes at least {least}")),
        (_, Some(most)) if number > most => Err(format!("it takes at most {most}")),
        _ => Ok(number),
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
