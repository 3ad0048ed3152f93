//! Strips a Tiled map, tileset or template. It becomes JSON, which has no comments.

use serde_json::Value;

use super::{Named, Needs, Rename, rename_in};

pub fn stripped(mut document: Value, needs: &Needs, rename: Rename) -> Value {
    if let Value::Object(keys) = &mut document {
        keys.remove("editorsettings");
        let is_map_for_its_tilesets = keys.contains_key("tilesets") && needs.levels.is_empty();
        if is_map_for_its_tilesets {
            keys.retain(|key, _| ["tilewidth", "tileheight", "tilesets"].contains(&key.as_str()));
        }
    }
    rename_all(&mut document, rename);
    document
}

fn rename_all(part: &mut Value, rename: Rename) {
    match part {
        Value::Array(items) => items.iter_mut().for_each(|item| rename_all(item, rename)),
        Value::Object(keys) => {
            let is_file = keys.get("type").is_some_and(|kind| kind == "file");
            for (key, value) in keys {
                match key.as_str() {
                    "image" => rename_in(value, Named::Image, rename),
                    "source" | "template" => rename_in(value, Named::Other, rename),
                    "value" if is_file => rename_in(value, Named::Other, rename),
                    // The members of a class have names that the designer chose.
                    "value" if value.is_object() => {}
                    _ => rename_all(value, rename),
                }
            }
        }
        _ => {}
    }
}

/// A `.world` file with only the maps that are imported.
pub fn stripped_world(text: &str, needs: &Needs, rename: Rename) -> Result<String, String> {
    let world: Value = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
    let all = world["maps"].as_array().into_iter().flatten().enumerate();
    let mut maps =
        Vec::from_iter(all.filter(|it| needs.levels.contains(&it.0)).map(|it| it.1.clone()));
    for file in maps.iter_mut().filter_map(|map| map.get_mut("fileName")) {
        rename_in(file, Named::Map, rename);
    }
    Ok(serde_json::json!({"maps": maps}).to_string())
}
