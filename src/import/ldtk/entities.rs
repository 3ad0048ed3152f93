//! An LDtk level's entities and fields.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::model::{EntityFile, FieldFile, LdtkLayer};
use crate::{
    import::{
        ledge::Ledge,
        model::Object,
        outline::Outline,
        projection::Projection,
        vocabulary::{properties_collide, refined_label},
    },
    level::{EntityKind, Facing},
    params::{Properties, Property, words::snake},
};

impl FieldFile {
    /// Its value, or each of them if it is a list.
    fn items(&self) -> &[Value] {
        self.value.as_array().map_or(std::slice::from_ref(&self.value), Vec::as_slice)
    }
}

/// All but the references to entities. A list's item is named like `loot.0`, and a cell is `[x, y]`.
pub fn values(fields: &[FieldFile]) -> Properties {
    let mut values = Properties::new();
    for field in fields {
        for (index, item) in field.items().iter().enumerate() {
            let value = match item {
                Value::Number(it) if field.kind.contains("Float") => {
                    it.as_f64().map(Property::Real)
                }
                _ if item.get("cx").is_some() => Some(Property::Text(cell(item).to_string())),
                _ => serde_json::from_value(item.clone()).ok(),
            };
            let name = match field.value.is_array() {
                true => format!("{:.200}.{index}", field.name),
                false => field.name.clone(),
            };
            values.extend(value.map(|value| (name, value)));
        }
    }
    values
}

fn cell(point: &Value) -> Value {
    json!([point["cx"], point["cy"]])
}

/// `indices` gives the index that each entity of the level has as an object, by its `iid`.
pub fn object(
    entity: &EntityFile,
    layer: &LdtkLayer,
    projection: &Projection,
    indices: &BTreeMap<&str, usize>,
    is_ours: bool,
) -> Object {
    let (size, offset) = ([entity.width, entity.height], [layer.offset_x, layer.offset_y]);
    let corner = [0, 1].map(|it| offset[it] + entity.px[it] - entity.pivot[it] * size[it]);
    let side = f64::from(layer.cell_size.get());
    let cell = projection.cell_at([0, 1].map(|it| offset[it] + (entity.cell[it] + 0.5) * side));
    let (mut references, mut outside_references) = (Vec::new(), Vec::new());
    for field in &entity.field_instances {
        for iid in field.items().iter().filter_map(|it| it["entityIid"].as_str()) {
            let name = snake(&format!("{:.200}", field.name));
            match indices.get(iid) {
                Some(&index) => references.push((name, index)),
                None => outside_references.push((name, iid.into())),
            }
        }
    }
    let (name, properties) = (snake(&entity.identifier), values(&entity.field_instances));
    let object = Object {
        title: format!("the {} at {cell}", entity.identifier),
        kind: if is_ours { EntityKind::exported_as(&name) } else { EntityKind::named(&name) },
        cell,
        outline: Outline::rectangle(corner, size),
        id: entity.iid.clone(),
        references,
        outside_references,
        ..Object::default()
    };
    if is_ours {
        return with_our_fields(Object { label: name, ..object }, entity, properties);
    }
    Object {
        label: refined_label(&entity.identifier, &properties),
        // Many games have a `Switch` or a `OneWay` of their own, which works in some other way.
        kind: object.kind.filter(|kind| match kind {
            EntityKind::Switch => properties.contains_key("channel"),
            EntityKind::OneWay => properties.contains_key("heading"),
            _ => true,
        }),
        collides: properties_collide(&properties),
        ledge: Ledge::of(&name, &properties),
        name: Some(name),
        properties,
        ..object
    }
}

/// Our exports keep the properties exactly in one field, and again in a field each, under names and
/// types that LDtk allows. Where the two differ, the designer has edited the second.
fn with_our_fields(object: Object, entity: &EntityFile, mut fields: Properties) -> Object {
    let mut text = |name| fields.remove(name).map(|it| it.to_string());
    let (name, all) = (text("name"), text("properties"));
    let mut properties: Properties =
        all.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
    let own = ["pool", "channel", "stays_open", "open_when"];
    let is_mechanism = object.kind.is_some_and(EntityKind::is_mechanism);
    let is_door = is_mechanism
        || object.kind == Some(EntityKind::Lock)
        || object.references.iter().any(|it| it.0 == "opened_by");
    for field in entity.field_instances.iter().filter(|it| it.value.is_array()) {
        if let Some(old @ Property::List(_)) = properties.get_mut(&field.name)
            && let Ok(new) = serde_json::from_value::<Property>(field.value.clone())
        {
            let texts =
                |list: &Property| {
                    Vec::from_iter(list.items().iter().map(|it| {
                        it.as_number().map_or_else(|| it.to_string(), |it| it.to_string())
                    }))
                };
            if texts(old) != texts(&new) {
                *old = new;
            }
        }
    }
    for (name, value) in fields {
        let number = |value: &Property| value.to_string().parse::<f64>().ok();
        let differs = |old: &Property| match (number(old), number(&value)) {
            (Some(old), Some(new)) => old != new,
            _ => old.to_string() != value.to_string(),
        };
        let is_stance = name == "container" || name == Facing::FIELD && !is_door;
        if properties.get(&name).map_or(is_stance || is_mechanism && own.contains(&&*name), differs)
        {
            properties.insert(name, value);
        }
    }
    let from = entity.field_instances.iter().filter(|it| is_mechanism && it.name == "from");
    for field in from.filter(|it| it.value.is_array()) {
        let cells = Value::from_iter(field.items().iter().map(cell));
        properties.insert("from".into(), Property::Text(cells.to_string()));
    }
    Object { name, properties, ..object }
}
