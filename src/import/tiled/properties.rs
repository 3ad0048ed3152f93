//! Tiled's custom properties.

use serde_json::Value;

use super::model::PropertyFile;
use crate::params::{Properties, Property};

/// Calls `each` with the name, type and value of every single value. A class's member is named like
/// `stats.hp`, and a list's item like `loot.0`.
fn visit(name: &str, kind: &str, value: &Value, each: &mut impl FnMut(&str, &str, &Value)) {
    match value {
        Value::Object(members) => {
            members
                .iter()
                .for_each(|(member, it)| visit(&format!("{name:.200}.{member}"), "", it, each));
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                let kind = item["type"].as_str().unwrap_or_default();
                visit(
                    &format!("{name:.200}.{index}"),
                    kind,
                    item.get("value").unwrap_or(item),
                    each,
                );
            }
        }
        _ => each(name, kind, value),
    }
}

/// All but the references to objects.
pub fn values(properties: &[PropertyFile]) -> Properties {
    let mut values = Properties::new();
    for property in properties {
        visit(&property.name, &property.kind, &property.value, &mut |name, kind, value| {
            let value = match kind {
                "object" => None,
                "float" => value.as_f64().map(Property::Real),
                _ => serde_json::from_value(value.clone()).ok(),
            };
            values.extend(value.map(|value| (name.into(), value)));
        });
    }
    values
}

/// The references to objects, each with the name of its property and the object's id.
pub fn references(properties: &[PropertyFile]) -> Vec<(String, usize)> {
    let mut references = Vec::new();
    for property in properties {
        visit(&property.name, &property.kind, &property.value, &mut |_, kind, value| {
            let id = value.as_u64().filter(|&id| kind == "object" && id > 0);
            references.extend(id.map(|id| (format!("{:.200}", property.name), id as usize)));
        });
    }
    references
}

/// About how much memory they take once they are read.
pub fn bytes(properties: &[PropertyFile]) -> usize {
    let mut bytes = 64 * properties.len();
    for property in properties {
        visit(&property.name, &property.kind, &property.value, &mut |name, _, value| {
            bytes += 64 + name.len() + value.as_str().map_or(0, str::len);
        });
    }
    bytes
}
