//! Reads other tools' maps and tilesets, and our own exports.
//!
//! A map is read in two steps. Each format's reader gives a [`SourceMap`], which holds all that the file
//! says and decides nothing. An [`Interpretation`] then makes ground and entities of it, as a project's
//! [`Reading`] and mapping say. [`Detected`] proposes those two, but only when a map is first imported,
//! so a better guess in a later release changes no saved project.

mod character;
mod detect;
mod entities;
mod feature;
mod fences;
mod ground;
mod interpretation;
mod ldtk;
mod ledge;
mod left_out;
mod level_json;
mod lifts;
mod limits;
mod locks;
mod mechanism;
mod model;
mod outline;
mod picture;
mod plain;
mod projection;
mod reading;
mod scenery;
mod side_files;
mod stance;
pub mod strip;
mod summary;
mod table_file;
#[cfg(test)]
mod tests;
mod tiled;
mod tileset;
mod view;
mod vocabulary;
mod warnings;
mod world;

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use serde::{Deserialize, de::IgnoredAny};

pub use self::{
    detect::{Detected, ViewChoice},
    feature::feature_tiles,
    interpretation::Interpretation,
    ldtk::OUR_IID_END,
    limits::LARGEST_FILE_MB,
    model::SourceMap,
    reading::{Header, LayerRole, LayerUse, Mapped, ObjectUse, Reading, Separator, Use},
    scenery::{Sheets, TileCutout},
    side_files::beside,
    summary::{quoted, some_of},
    tiled::{KIND_PROPERTY, object_anchor},
    tileset::{TILESET_EXTENSIONS, godot_text},
    view::View,
    world::WHOLE_WORLD,
};
use self::{side_files::SideFiles, table_file::TableFile};
use crate::{
    Files,
    art::Picture,
    files::extension_of,
    params::{FileContents, words},
};
pub use stance::SIZE_PROPERTIES;

pub const EXTENSIONS: [&str; 8] = ["tmx", "tmj", "world", "ldtk", "json", "txt", "csv", "png"];

/// A level's name, and the level or why it cannot be read.
type NamedLevel = (String, Result<SourceMap, String>);

/// A map file.
#[derive(Debug, PartialEq)]
pub struct Imported {
    /// Most kinds of file have only one, with no name. A CSV file has none, and has a `table`.
    levels: Vec<NamedLevel>,
    /// All the levels as one map, once that is asked for.
    world: Lazily<Result<SourceMap, String>>,
    pub table: Option<TableFile>,
    side_files: Vec<PathBuf>,
}

/// What follows from the other fields of its owner, and so is left out when two are compared.
#[derive(Debug)]
struct Lazily<T>(OnceLock<T>);

impl<T> PartialEq for Lazily<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl FileContents for Imported {
    const EXTENSIONS: &[&str] = &EXTENSIONS;

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let extension = extension_of(path);
        let (mut side_files, text) = (SideFiles::of(files, path), || read_text(files, path));
        let mut table = None;
        let levels = match extension.as_str() {
            "png" => plain::from_picture(&Picture::read(files, path)?, path).map(only_level),
            "txt" => plain::from_text(&text()?),
            "csv" => {
                table = Some(TableFile::new(text()?));
                Ok(Vec::new())
            }
            "tmx" | "tmj" => tiled::read(&text()?, &mut side_files).map(only_level),
            "world" => tiled::world::read(&text()?, &mut side_files),
            "ldtk" => ldtk::read(&text()?, &mut side_files),
            "json" => read_json(&text()?, &mut side_files),
            _ => Err(format!("the formats are .{}", EXTENSIONS.join(", ."))),
        };
        let levels =
            levels.map_err(|cause| format!("cannot import {}: {cause}", path.display()))?;
        Ok(Self {
            levels,
            world: Lazily(OnceLock::new()),
            table,
            side_files: side_files.into_paths(),
        })
    }

    fn companions(&self) -> &[PathBuf] {
        &self.side_files
    }
}

impl Imported {
    pub fn level_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.levels.iter().map(|(name, _)| name.as_str())
    }

    /// The names of the levels, without the one that is the whole of a text with titles.
    pub fn maps(&self) -> impl Iterator<Item = &str> {
        let has_parts = self.levels.iter().flat_map(|it| &it.1).any(|map| map.lines.is_some());
        self.level_names().skip(has_parts.into())
    }

    /// Whether the file has several levels, which an editor lays out as a world.
    pub fn has_world(&self) -> bool {
        let is_of_editor = |map: &SourceMap| !map.is_plain();
        self.levels.len() > 1 && self.levels.iter().flat_map(|it| &it.1).any(is_of_editor)
    }

    pub(super) fn means_whole_world(&self, name: &str) -> bool {
        name == WHOLE_WORLD && self.index_of(name).is_none()
    }

    /// The index of the level of this name, or of the first if the name is empty.
    fn index_of(&self, name: &str) -> Option<usize> {
        self.level_names().position(|own| name.is_empty() || own == name)
    }

    /// The indices of the levels that a name stands for.
    pub fn indices_of(&self, name: &str) -> Vec<usize> {
        match self.means_whole_world(name) {
            true => (0..self.levels.len()).collect(),
            false => Vec::from_iter(self.index_of(name)),
        }
    }

    fn whole_world(&self) -> Result<SourceMap, String> {
        let level = |index: usize| Ok((&*self.levels[index].0, self.level(index)?));
        let levels = (0..self.levels.len()).map(level).collect::<Result<Vec<_>, String>>()?;
        if levels.iter().all(|(name, map)| name.is_empty() || map.is_plain()) {
            return Err("it is no world; an LDtk project and a Tiled .world file are".into());
        }
        world::merged(&levels)
    }

    fn level(&self, index: usize) -> Result<&SourceMap, String> {
        let (name, map) = &self.levels[index];
        map.as_ref().map_err(|cause| format!("level `{name}`: {cause}"))
    }

    /// The map that a reading chooses from the file.
    pub fn map(&self, reading: &Reading) -> Result<&SourceMap, String> {
        let name = &reading.level;
        if let (Some(table), "") = (&self.table, name.as_str()) {
            return table.map(reading);
        }
        match self.index_of(name) {
            Some(index) => self.level(index),
            None if name == WHOLE_WORLD => {
                self.world.0.get_or_init(|| self.whole_world()).as_ref().map_err(Clone::clone)
            }
            None => {
                let known = self.level_names().filter(|name| !name.is_empty());
                Err(words::unknown("level", name, known))
            }
        }
    }
}

/// The name of a `.world` file beside a Tiled map that lists it, if there is one.
pub fn world_beside(map: &Path) -> Option<String> {
    let lists_it = |world: &PathBuf| {
        let listed = read_text(&Files::Disk, world).map(|text| tiled::world::map_files(&text));
        listed.is_ok_and(|all| all.iter().any(|it| Path::new(it).file_name() == map.file_name()))
    };
    let folder = std::fs::read_dir(std::path::absolute(map).ok()?.parent()?).ok()?;
    let worlds = folder.flatten().map(|it| it.path()).filter(|it| extension_of(it) == "world");
    Some(worlds.filter(lists_it).min()?.file_name()?.to_string_lossy().into())
}

fn only_level(map: SourceMap) -> Vec<NamedLevel> {
    vec![(String::new(), Ok(map))]
}

/// Tiled, LDtk and we all save JSON, and each has a key at the top that the others lack.
enum JsonKind {
    Level,
    Tiled,
    Ldtk,
}

impl JsonKind {
    fn of(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Keys {
            orientation: Option<IgnoredAny>,
            defs: Option<IgnoredAny>,
            cells: Option<IgnoredAny>,
        }

        const NO_MAP: &str = "it is not a Tiled map, an LDtk project or level JSON";
        match serde_json::from_str(text).map_err(|cause| format!("{NO_MAP}: {cause}"))? {
            Keys { cells: Some(_), .. } => Ok(Self::Level),
            Keys { orientation: Some(_), .. } => Ok(Self::Tiled),
            Keys { defs: Some(_), .. } => Ok(Self::Ldtk),
            _ => Err(format!("{NO_MAP}: it has no `orientation`, `defs` or `cells`")),
        }
    }
}

fn read_json(text: &str, files: &mut SideFiles) -> Result<Vec<NamedLevel>, String> {
    match JsonKind::of(text)? {
        JsonKind::Level => level_json::read(text).map(only_level),
        JsonKind::Tiled => tiled::read(text, files).map(only_level),
        JsonKind::Ldtk => ldtk::read(text, files),
    }
}

fn read_text(files: &Files, path: &Path) -> Result<String, String> {
    let text = files.text(path, LARGEST_FILE_MB).map_err(|error| error.to_string())?;
    // UTF-16 without its byte-order mark is valid UTF-8, in which every other cell would be a zero.
    if text.contains('\0') {
        return Err(format!("{} is not UTF-8 text; save the file as UTF-8", path.display()));
    }
    if text.is_empty() { Err(format!("{} is empty", path.display())) } else { Ok(text) }
}
