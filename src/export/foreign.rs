//! Tells a project, map or scene that somebody made from an export of ours, which may be replaced.

use std::{
    fmt,
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

use quick_xml::events::Event;
use serde::{Deserialize, de::IgnoredAny};

/// A file whose loss would be the loss of work.
#[derive(Clone, Debug, PartialEq)]
pub struct ForeignFile {
    pub path: PathBuf,
    what: &'static str,
}

impl ForeignFile {
    /// The file at this path, unless it is ours, is empty, or is of a kind that only programs write.
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().filter(|it| it.is_file() && it.len() > 0)?;
        let file = BufReader::new(File::open(path).ok()?);
        let (what, is_foreign) = match path.extension()?.to_ascii_lowercase().to_str()? {
            "ron" => ("a project", !has_line(file, "    region_of: [")),
            "tscn" => ("a Godot scene", !has_line(file, "metadata/seed = \"")),
            "tmx" => ("a Tiled map", !xml_marks(file).are_ours()),
            "tmj" => ("a Tiled map", !JsonFile::read(file).tiled_marks().are_ours()),
            // The editor puts its own build number in any file that it saves.
            "ldtk" => ("an LDtk project", JsonFile::read(file).app_build_id != Some(0.0)),
            "json" => ("a map", JsonFile::read(file).is_foreign_map()),
            _ => return None,
        };
        is_foreign.then(|| Self { path: path.into(), what })
    }
}

impl fmt::Display for ForeignFile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is {} and not an export of Levelloom's", self.path.display(), self.what)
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
    layers: Option<IgnoredAny>,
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

    fn is_foreign_map(&self) -> bool {
        let is_tiled = self.layers.is_some() && self.tilesets.is_some();
        is_tiled && !self.tiled_marks().are_ours() || self.app_build_id.is_some_and(|it| it != 0.0)
    }
}
