//! A Tiled map as its JSON notation lays it out.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::Deserialize;
use serde_json::Value;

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
    pub objectalignment: String,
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
    pub rotation: f64,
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
