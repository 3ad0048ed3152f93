//! A Tiled map as its JSON notation lays it out. The XML notation is converted to the same.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

const DEEPEST_NESTING: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct MapFile {
    pub orientation: String,
    pub width: i64,
    pub height: i64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub hexsidelength: f64,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub layers: Vec<LayerFile>,
    pub tilesets: Vec<TilesetFile>,
    pub properties: Vec<PropertyFile>,
}

/// A layer of any kind, a group, or a chunk of an infinite layer.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LayerFile {
    pub name: String,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub offsetx: f64,
    pub offsety: f64,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<LayerFile>,
    pub layers: Vec<LayerFile>,
    pub objects: Vec<ObjectFile>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Data {
    Base64(String),
    Numbers(Vec<u32>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TilesetFile {
    pub firstgid: u32,
    pub name: String,
    pub source: String,
    pub tiles: Vec<ObjectFile>,
}

/// An object, or a tile's description.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ObjectFile {
    pub id: u32,
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub gid: Option<u32>,
    pub template: String,
    /// A tile's collision shapes.
    pub objectgroup: Option<Value>,
    pub properties: Vec<PropertyFile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TemplateFile {
    pub object: ObjectFile,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct PropertyFile {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Value,
}

impl Data {
    /// Decodes exactly `count` tile numbers, or fails. Decompression stops just past that many.
    pub fn gids(self, compression: &str, count: usize) -> Result<Vec<u32>, String> {
        let gids = match self {
            Self::Numbers(gids) => gids,
            Self::Base64(text) => {
                let packed = BASE64_STANDARD
                    .decode(text.split_whitespace().collect::<String>())
                    .map_err(|cause| cause.to_string())?;
                let reader: Box<dyn Read> = match compression {
                    "" => Box::new(&packed[..]),
                    "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                    "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                    "zstd" => Box::new(
                        ruzstd::decoding::StreamingDecoder::new(&packed[..])
                            .map_err(|cause| cause.to_string())?,
                    ),
                    other => return Err(format!("`{other}` is no known compression")),
                };
                let mut bytes = Vec::new();
                reader
                    .take(4 * (count as u64 + 1))
                    .read_to_end(&mut bytes)
                    .map_err(|cause| cause.to_string())?;
                bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect()
            }
        };
        if gids.len() == count {
            Ok(gids)
        } else {
            Err(format!("it does not hold the {count} cells of its size"))
        }
    }
}

/// Reads a map, a tileset or a template, in either notation.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    if !text.trim_start().starts_with('<') {
        return serde_json::from_str(text).map_err(|cause| cause.to_string());
    }
    // The XML parser recurses, so depth is checked first.
    if deepest_nesting(text) > DEEPEST_NESTING {
        return Err(format!("its elements nest deeper than the limit of {DEEPEST_NESTING}"));
    }
    let document = roxmltree::Document::parse(text).map_err(|cause| cause.to_string())?;
    serde_json::from_value(converted(document.root_element())?).map_err(|cause| cause.to_string())
}

/// How deeply the XML elements nest. It skips comments, character data and quoted values, which may
/// contain what looks like the end of an element.
fn deepest_nesting(mut xml: &str) -> usize {
    fn after<'a>(end: &str, text: &'a str) -> &'a str {
        text.split_once(end).map_or("", |(_, rest)| rest)
    }

    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some((_, tag)) = xml.split_once('<') {
        let mut non_elements = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter();
        if let Some(rest) =
            non_elements.find_map(|(start, end)| Some(after(end, tag.strip_prefix(start)?)))
        {
            xml = rest;
            continue;
        }
        xml = tag;
        while let Some(at) = xml.find(['"', '\'', '>']).filter(|&at| !xml[at..].starts_with('>')) {
            xml = after(&xml[at..=at], &xml[at + 1..]);
        }
        let (last_part, rest) = xml.split_once('>').unwrap_or_default();
        depth = match tag.starts_with('/') {
            true => depth.saturating_sub(1),
            false => depth + usize::from(!last_part.ends_with('/')),
        };
        (deepest, xml) = (deepest.max(depth), rest);
    }
    deepest
}

fn converted(node: roxmltree::Node) -> Result<Value, String> {
    const TEXTS: [&str; 7] =
        ["name", "type", "class", "source", "template", "compression", "value"];
    let mut object = json!({});
    let is_plain_text = matches!(node.attribute("type"), None | Some("string" | "color" | "file"));
    for attribute in node.attributes() {
        let (name, text) = (attribute.name(), attribute.value());
        let is_text = TEXTS.contains(&name) && (name != "value" || is_plain_text);
        object[name] = serde_json::from_str(text).ok().filter(|_| !is_text).unwrap_or(json!(text));
    }
    if node.has_tag_name("property") && !node.has_attribute("value") {
        object["value"] = json!(node.text());
    }
    for child in node.children().filter(roxmltree::Node::is_element) {
        let list = match (node.tag_name().name(), child.tag_name().name()) {
            ("tile", key @ "objectgroup") | ("template", key @ "object") => {
                object[key] = converted(child)?;
                continue;
            }
            (_, "properties") => {
                object["properties"] = converted(child)?["properties"]
                    .take()
                    .as_array()
                    .cloned()
                    .unwrap_or_default()
                    .into();
                continue;
            }
            (_, "data") => {
                add_data(&mut object, child)?;
                continue;
            }
            (_, "layer" | "group" | "objectgroup") => "layers",
            (_, "property") => "properties",
            (_, "tileset") => "tilesets",
            (_, "tile") => "tiles",
            (_, "object") => "objects",
            _ => continue,
        };
        match &mut object[list] {
            Value::Array(items) => items.push(converted(child)?),
            other => *other = Value::Array(vec![converted(child)?]),
        }
    }
    Ok(object)
}

fn add_data(layer: &mut Value, data: roxmltree::Node) -> Result<(), String> {
    let cells = |node: roxmltree::Node| -> Result<Value, String> {
        let text = node.text().unwrap_or_default();
        let number = |text: &str| {
            text.trim()
                .parse::<u32>()
                .map_err(|_| format!("`{:.20}` is no tile number", text.trim()))
        };
        match data.attribute("encoding") {
            Some("base64") => Ok(json!(text)),
            Some("csv") => {
                text.split(',').filter(|value| !value.trim().is_empty()).map(number).collect()
            }
            Some(other) => Err(format!("`{other}` is no known encoding")),
            None => node
                .children()
                .filter(|tile| tile.is_element())
                .map(|tile| number(tile.attribute("gid").unwrap_or("0")))
                .collect(),
        }
    };
    layer["compression"] = json!(data.attribute("compression").unwrap_or_default());
    let mut chunks = Vec::new();
    for chunk in data.children().filter(|child| child.has_tag_name("chunk")) {
        let mut object = converted(chunk)?;
        object["data"] = cells(chunk)?;
        chunks.push(object);
    }
    let is_infinite = data.document().root_element().attribute("infinite") == Some("1");
    if is_infinite {
        layer["chunks"] = chunks.into()
    } else {
        layer["data"] = cells(data)?
    }
    Ok(())
}
