//! A Tiled map as its JSON notation lays it out.

use std::{collections::BTreeMap, fmt, io::Read, marker::PhantomData};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{
    Deserialize, Deserializer,
    de::{IgnoredAny, MapAccess, SeqAccess, Visitor, value::SeqAccessDeserializer},
};
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledMapFile {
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
    #[serde(deserialize_with = "list_or_map")]
    pub properties: Vec<PropertyFile>,
}

/// A layer of any kind, a group, or a chunk of an infinite layer.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LayerFile {
    pub name: String,
    pub class: String,
    /// `false` in JSON and 0 in XML, if it is hidden.
    pub visible: Value,
    pub opacity: Option<f32>,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<LayerFile>,
    pub layers: Vec<LayerFile>,
    pub objects: Vec<ObjectFile>,
    pub image: String,
    pub imagewidth: f64,
    pub imageheight: f64,
    #[serde(deserialize_with = "list_or_map")]
    pub properties: Vec<PropertyFile>,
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
    /// It is `grid` if each tile is drawn at the size of a cell.
    pub tilerendersize: String,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub margin: f64,
    pub spacing: f64,
    pub columns: f64,
    pub image: String,
    pub transparentcolor: Value,
    pub tileoffset: Position,
    #[serde(deserialize_with = "list_or_map")]
    pub tiles: Vec<ObjectFile>,
    /// Where Tiled kept the properties of tiles before 1.2.
    pub tileproperties: BTreeMap<u32, BTreeMap<String, Value>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Position {
    pub x: f64,
    pub y: f64,
}

/// An object, or a tile's description. What is `None` may come from a template.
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
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub template: String,
    pub ellipse: Option<bool>,
    pub polygon: Option<Vec<Position>>,
    pub polyline: Option<Vec<Position>>,
    pub text: Option<IgnoredAny>,
    /// A tile's collision shapes.
    pub objectgroup: Option<TileShapes>,
    /// A tile's own picture, in a collection of images.
    pub image: String,
    pub imagewidth: f64,
    pub imageheight: f64,
    #[serde(deserialize_with = "list_or_map")]
    pub properties: Vec<PropertyFile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TileShapes {
    pub objects: Vec<ObjectFile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TemplateFile {
    pub object: ObjectFile,
    /// The tileset that the object's `gid` counts in.
    pub tileset: TilesetFile,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct PropertyFile {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub value: Value,
}

impl ObjectFile {
    pub fn type_or_class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    pub fn size(&self) -> [f64; 2] {
        [self.width, self.height].map(Option::unwrap_or_default)
    }
}

/// An item of a list that Tiled wrote as a map before 1.2.
pub trait Keyed: Sized {
    type Value;
    fn from_entry(key: String, value: Self::Value) -> Result<Self, String>;
}

impl Keyed for PropertyFile {
    type Value = Value;

    fn from_entry(name: String, value: Value) -> Result<Self, String> {
        Ok(Self { name, kind: String::new(), value })
    }
}

impl Keyed for ObjectFile {
    type Value = Self;

    fn from_entry(key: String, tile: Self) -> Result<Self, String> {
        Ok(Self { id: key.parse().map_err(|_| format!("`{key:.20}` is no tile number"))?, ..tile })
    }
}

fn list_or_map<'de, D: Deserializer<'de>, T>(input: D) -> Result<Vec<T>, D::Error>
where
    T: Keyed<Value: Deserialize<'de>> + Deserialize<'de>,
{
    struct Items<T>(PhantomData<T>);

    impl<'de, T: Keyed<Value: Deserialize<'de>> + Deserialize<'de>> Visitor<'de> for Items<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list or a map")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<T>, A::Error> {
            let mut items = Vec::new();
            while let Some((key, value)) = map.next_entry()? {
                items.push(T::from_entry(key, value).map_err(serde::de::Error::custom)?);
            }
            Ok(items)
        }
    }

    input.deserialize_any(Items(PhantomData))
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
