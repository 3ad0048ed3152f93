//! Tells a project, map or scene that somebody made from an export of ours, which may be replaced.

use std::{
    fmt,
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use quick_xml::events::Event;
use serde::{Deserialize, de::IgnoredAny};

use super::{FORMATS, Format};
use crate::{files, project::Source};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A file whose loss would be the loss of work.
#[derive(Clone, Debug, PartialEq)]
pub struct ForeignFile {
    pub path: PathBuf,
    /// What it is, as in "a project".
    what: String,
}

impl ForeignFile {
    /// Whatever file is at this path, unless it is empty.
    pub fn any_at(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(|it| it.is_file() && it.len() > 0)?;
        let other = || Self { path: path.into(), what: "another file".into() };
        Some(Self::at(path).unwrap_or_else(other))
    }

    /// Whatever file is at this path, unless it is empty or a bundle.
    pub fn unless_bundle(path: &Path) -> Option<Self> {
        let other = Self::any_at(path)?;
        (!Source::file(path).is_ok_and(|source| source.is_in_memory())).then_some(other)
    }

    /// The file at this path, unless it is ours, is empty, or is of a kind that only programs write.
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(|it| it.is_file() && it.len() > 0)?;
        let real = files::link_target(path).ok()?;
        let mut file = BufReader::new(File::open(path).ok()?);
        if file.fill_buf().ok()?.starts_with(BYTE_ORDER_MARK) {
            file.consume(BYTE_ORDER_MARK.len());
        }
        let (what, is_foreign) = match real.extension()?.to_ascii_lowercase().to_str()? {
            "ron" => ("a project", !has_line(file, "    region_of: [")),
            "tscn" => ("a Godot scene", !has_line(file, "metadata/seed = \"")),
            "tmx" => ("a Tiled map", !xml_marks(file).are_ours()),
            "tmj" => ("a Tiled map", !JsonFile::read(file).tiled_marks().are_ours()),
            "tsx" | "tsj" | "tres" => ("a tileset", true),
            // The editor puts its own build number in any file that it saves.
            "ldtk" => ("an LDtk project", JsonFile::read(file).app_build_id != Some(0.0)),
            "json" if file.buffer().trim_ascii_start().starts_with(b"[") => ("a list", true),
            "json" => ("a map or a tileset", JsonFile::read(file).is_an_editors()),
            "png" => {
                let map = real.with_extension("");
                let has_tiles =
                    |it: &Format| it.has_tiles() && map.extension() == Some(it.extension.as_ref());
                let what = format!("the tileset of {}", map.display());
                return (map.is_file() && FORMATS.iter().any(has_tiles))
                    .then(|| Self { path: path.into(), what });
            }
            _ => return None,
        };
        let what = format!("{what} and not an export of Levelloom's");
        is_foreign.then(|| Self { path: path.into(), what })
    }
}

impl fmt::Display for ForeignFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is {}", self.path.display(), self.what)
    }
}

fn has_line(file: impl BufRead, beginning: &str) -> bool {
    file.split(b'\n').map_while(Result::ok).any(|line| line.starts_with(beginning.as_bytes()))
}

/// What every Tiled map of ours has. A designer's map may well have either alone.
#[derive(Default)]
struct TiledMarks {
    has_seed: bool,
    names_us: bool,
}

impl TiledMarks {
    /// Notes a property of the map, or a tileset.
    fn note(&mut self, name: &str, value: &str) {
        self.has_seed |= name == "seed";
        self.names_us |= matches!((name, value), ("generator", "levelloom") | ("levelloom", _));
    }

    fn are_ours(&self) -> bool {
        self.has_seed && self.names_us
    }
}

fn xml_marks(file: impl BufRead) -> TiledMarks {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(file), Vec::new());
    let mut marks = TiledMarks::default();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name().as_ref() != b"layer" => {
                let [name, value] = ["name", "value"].map(|key| {
                    let found = tag.try_get_attribute(key).ok().flatten();
                    found.map(|it| String::from_utf8_lossy(&it.value).into_owned())
                });
                marks.note(&name.unwrap_or_default(), &value.unwrap_or_default());
            }
            Ok(Event::Start(_) | Event::Empty(_) | Event::Eof) | Err(_) => return marks,
            Ok(_) => {}
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct JsonFile {
    app_build_id: Option<f64>,
    /// Tiled's maps and tilesets both have this.
    tilewidth: Option<IgnoredAny>,
    /// A list today, and an object in old Tiled files.
    properties: serde_json::Value,
    tilesets: Option<Vec<JsonTileset>>,
}

#[derive(Deserialize)]
struct JsonTileset {
    name: Option<String>,
}

impl JsonFile {
    fn read(file: impl BufRead) -> Self {
        serde_json::from_reader(file).unwrap_or_default()
    }

    fn tiled_marks(&self) -> TiledMarks {
        let mut marks = TiledMarks::default();
        for property in self.properties.as_array().into_iter().flatten() {
            let [name, value] = ["name", "value"].map(|key| property[key].as_str().unwrap_or(""));
            marks.note(name, value);
        }
        let names = self.tilesets.iter().flatten().filter_map(|it| it.name.as_deref());
        names.for_each(|name| marks.note(name, ""));
        marks
    }

    fn is_an_editors(&self) -> bool {
        let is_tiled = self.tilewidth.is_some() || self.tilesets.is_some();
        is_tiled && !self.tiled_marks().are_ours() || self.app_build_id.is_some_and(|it| it != 0.0)
    }
}
