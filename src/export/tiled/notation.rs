//! Writes what Tiled's JSON notation holds in its XML one.

use std::io;

use serde_json::Value;

use crate::{export::xml::Xml, params::words::joined};

/// The lists that an element may hold, in the order that Tiled reads them. Each has the element round
/// it, if any, and the tag of its items.
const LISTS: [(&str, Option<&str>, &str); 8] = [
    ("tilesets", None, "tileset"),
    ("terrains", Some("terraintypes"), "terrain"),
    ("tiles", None, "tile"),
    ("objects", None, "object"),
    ("animation", Some("animation"), "frame"),
    ("wangsets", Some("wangsets"), "wangset"),
    ("colors", None, "wangcolor"),
    ("wangtiles", None, "wangtile"),
];
const IMAGE: [(&str, &str); 4] = [
    ("image", "source"),
    ("transparentcolor", "trans"),
    ("imagewidth", "width"),
    ("imageheight", "height"),
];

/// The shapes of object that are a flag in JSON, and an empty element in XML.
const FLAG_SHAPES: [&str; 3] = ["point", "ellipse", "capsule"];

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

pub fn attributes<'a>(tag: &str, object: &'a Value) -> Vec<(&'a str, String)> {
    // In JSON these have their tag as their `type`.
    let is_typed_by_tag = ["map", "tileset", "layer", "objectgroup"].contains(&tag);
    let attribute = |(key, value): (&'a String, &'a Value)| {
        let is_child = IMAGE.iter().any(|it| it.0 == key)
            || FLAG_SHAPES.contains(&key.as_str())
            || key == "text";
        let is_name = key.chars().all(|letter| letter.is_ascii_lowercase()) && !key.is_empty();
        let text = match value {
            _ if is_child || !is_name || key == "type" && is_typed_by_tag => return None,
            Value::Bool(flag) => u8::from(*flag).to_string(),
            Value::Number(_) | Value::String(_) => text(value),
            Value::Array(items) if key == "wangid" || key == "terrain" => {
                joined(items.iter().map(|it| if it == -1 { String::new() } else { text(it) }), ",")
            }
            _ => return None,
        };
        Some((key.as_str(), text))
    };
    object.as_object().into_iter().flatten().filter_map(attribute).collect()
}

pub fn element(xml: &mut Xml, tag: &str, object: &Value) -> io::Result<()> {
    let is_child = |(key, value): (&String, &Value)| {
        value.is_object()
            || value.is_array() && key != "wangid"
            || key == "image"
            || value == true && FLAG_SHAPES.contains(&key.as_str())
    };
    match object.as_object().into_iter().flatten().any(is_child) {
        true => xml.element(tag, &attributes(tag, object), |xml| children(xml, object)),
        false => xml.empty(tag, &attributes(tag, object)),
    }
}

pub fn children(xml: &mut Xml, object: &Value) -> io::Result<()> {
    if let Some(all) = object["properties"].as_array() {
        xml.element("properties", &[], |xml| {
            all.iter().try_for_each(|it| property(xml, Some(&text(&it["name"])), it, &it["value"]))
        })?;
    }
    if object["image"].is_string() {
        let given = IMAGE.iter().filter_map(|&(key, name)| Some((name, text(object.get(key)?))));
        xml.empty("image", &Vec::from_iter(given))?;
    }
    for key in ["tileoffset", "grid", "transformations", "objectgroup"] {
        object.get(key).map_or(Ok(()), |child| element(xml, key, child))?;
    }
    if let Some(label) = object.get("text") {
        xml.element("text", &attributes("text", label), |xml| {
            xml.text(label["text"].as_str().unwrap_or(""))
        })?;
    }
    for shape in FLAG_SHAPES.into_iter().filter(|&shape| object[shape] == true) {
        xml.empty(shape, &[])?;
    }
    for (shape, points) in
        ["polygon", "polyline"].into_iter().filter_map(|it| Some((it, object[it].as_array()?)))
    {
        let points = points.iter().map(|point| format!("{},{}", point["x"], point["y"]));
        xml.empty(shape, &[("points", joined(points, " "))])?;
    }
    for (key, wrapper, tag) in LISTS {
        let Some(items) = object[key].as_array() else { continue };
        let write = |xml: &mut Xml| items.iter().try_for_each(|item| element(xml, tag, item));
        match wrapper {
            Some(wrapper) => xml.element(wrapper, &[], write)?,
            None => write(xml)?,
        }
    }
    Ok(())
}

/// `declared` holds the property's type. A member of a class has none, so its value gives one. An item of
/// a list has no name.
fn property(xml: &mut Xml, name: Option<&str>, declared: &Value, value: &Value) -> io::Result<()> {
    let kind = declared["type"].as_str().unwrap_or(match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        Value::Object(_) => "class",
        Value::Array(_) => "list",
        _ => "string",
    });
    let tag = if name.is_some() { "property" } else { "item" };
    let mut attributes = Vec::from_iter(name.map(|name| ("name", name.into())));
    attributes.push(("type", kind.into()));
    attributes.extend(declared.get("propertytype").map(|it| ("propertytype", text(it))));
    match value {
        Value::Object(members) => xml.element(tag, &attributes, |xml| {
            xml.element("properties", &[], |xml| {
                members.iter().try_for_each(|it| property(xml, Some(it.0), &Value::Null, it.1))
            })
        }),
        Value::Array(items) => xml.element(tag, &attributes, |xml| {
            items.iter().try_for_each(|item| property(xml, None, item, &item["value"]))
        }),
        _ => {
            if !value.is_null() {
                attributes.push(("value", text(value)));
            }
            xml.empty(tag, &attributes)
        }
    }
}
