//! Shares out the levels of a world, or the rooms of a level, among the files of an export.

use std::path::{Path, PathBuf};

use super::{FORMATS, Format, Options, formats::Writer};
use crate::{
    analysis::Analysis,
    engine::{Level, WorldPart},
    files::{folder_of, relative_by_name},
    level::Recorder,
    params::Property,
};

/// In a file's name, this stands for the id of a world's level, or of a room that is cut out.
const LEVEL_MARK: &str = "{level}";

/// One file, apart from any images that go with it.
pub struct Document {
    pub format: &'static Format,
    pub path: PathBuf,
    /// Only an LDtk project and a Tiled world have several.
    pub levels: Vec<WorldPart>,
}

pub fn has_level_mark(path: &Path) -> bool {
    path.to_str().is_some_and(|text| text.contains(LEVEL_MARK))
}

/// The file of one of several levels. Its id goes before the extension, unless the path has a place for it.
pub fn file_of_level(path: &Path, id: &str) -> PathBuf {
    let [stem, extension] =
        [path.file_stem(), path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
    match path.to_str() {
        Some(text) if has_level_mark(path) => text.replace(LEVEL_MARK, id).into(),
        _ if id.is_empty() => path.into(),
        _ => path.with_file_name(format!("{stem}-{id}.{extension}")),
    }
}

/// The Tiled map that a `.world` file has for a level.
pub fn map_of_world(world: &Path, id: &str) -> PathBuf {
    file_of_level(world, id).with_extension("tmx")
}

impl Format {
    /// Whether an export of one level, or else of a whole world, gives each of its parts a level or a file.
    pub fn divides(&self, is_world: bool, path: &Path, options: &Options) -> bool {
        let has_mark = has_level_mark(path);
        is_world && (has_mark || !self.holds_a_world_as_one())
            || options.by_room && (has_mark || self.has_tiles())
    }

    /// The documents that an export makes, beginning with any at `path` itself.
    pub(super) fn documents(
        &'static self,
        level: &Level,
        path: &Path,
        options: &Options,
    ) -> Vec<Document> {
        let is_divided = self.divides(!level.parts.is_empty(), path, options);
        let mut levels = match is_divided {
            true if options.by_room => level.cut_into_rooms(),
            true => level.parts.to_vec(),
            false => Vec::new(),
        };
        if levels.is_empty() {
            levels.push(WorldPart { level: level.clone(), bounds: level.map().grid.bounds() });
        }
        levels.iter_mut().for_each(|it| it.level.project_file.clone_from(&level.project_file));
        if has_level_mark(path) || is_divided && matches!(self.writer, Writer::Files(_)) {
            let own = |part: WorldPart| {
                let file_of = |id: &str| file_of_level(path, id);
                self.holding(
                    vec![self.naming_files(part.clone(), file_of)],
                    &file_of(&part.level.id),
                )
            };
            return levels.into_iter().flat_map(own).collect();
        }
        self.holding(levels, path)
    }

    /// The document with some levels, and then those that it refers to.
    fn holding(&'static self, levels: Vec<WorldPart>, path: &Path) -> Vec<Document> {
        let is_tiled_world = matches!(self.writer, Writer::TiledWorld);
        let tiled = FORMATS.iter().find(|it| it.extension == "tmx").filter(|_| is_tiled_world);
        let map = |format: &'static Self, part: &WorldPart| Document {
            format,
            path: map_of_world(path, &part.level.id),
            levels: vec![format.naming_files(part.clone(), |id| map_of_world(path, id))],
        };
        let maps = Vec::from_iter(
            tiled.into_iter().flat_map(|it| levels.iter().map(move |part| map(it, part))),
        );
        [Document { format: self, path: path.into(), levels }].into_iter().chain(maps).collect()
    }

    /// A level whose portals have the file that they lead to as `to_file`, if this format is a Tiled map or a Godot scene.
    fn naming_files(&self, mut part: WorldPart, file_of: impl Fn(&str) -> PathBuf) -> WorldPart {
        let (own, level) = (file_of(&part.level.id), &mut part.level);
        if self.is_tile_map() && level.entities().iter().any(|it| it.leads_to().is_some()) {
            let mut entities = level.map().entities().clone();
            for entity in &mut entities {
                let file = entity.leads_to().map(|(id, _)| file_of(id));
                let path = |file: PathBuf| match folder_of(&file) == folder_of(&own) {
                    true => file.file_name().unwrap_or_default().to_string_lossy().into(),
                    false => relative_by_name(&file, folder_of(&own)),
                };
                entity
                    .properties
                    .extend(file.map(|it| ("to_file".into(), Property::Text(path(it)))));
            }
            let mut map = Recorder::scratch(level.map());
            map.set_entities(entities);
            level.analysis = Analysis::new(map.finish().0).into();
        }
        part
    }
}
