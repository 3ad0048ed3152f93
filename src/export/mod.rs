//! Writes a level for other programs: one file or folder here for each format.
//!
//! A tile map gets a copy of an image that its program could not use: an Aseprite file, one whose last
//! sprites are cut short, or one outside the Godot project. A sheet over the diagram is resized if a sprite
//! is over 256 pixels a side, or if a hex's size is not a multiple of 4 from point to point and of 2 from
//! side to side.

mod batch;
mod documents;
mod dot;
mod entity_values;
mod formats;
mod gif;
mod godot;
mod json;
mod keyed;
mod ldtk;
mod names;
mod objects;
mod png;
mod records;
mod rectangles;
mod ron;
mod room_key;
mod svg;
mod tiled;
mod vtt;
mod xml;

use std::{
    cell::RefCell,
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use self::{
    batch::{Batch, filled_in, missing_marks, missing_pieces},
    documents::{file_of_level, has_level_mark},
    formats::{ExportSubject, FORMATS, Format},
    gif::USUAL_FRAMES,
};
use self::{
    documents::Document,
    formats::{FileWriter, Writer},
    ldtk::Snapshot,
};
use crate::{
    Error,
    art::{LevelArt, Sheet},
    engine::Level,
    files::{Output, OutputKind, Overwrite},
    grid::Grid,
    level::Map,
    project::Edition,
    render::{Overlays, tile_map},
};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Pixels for each cell of a picture. Each format has its own default.
    pub cell_size: Option<u32>,
    pub overlays: Overlays,
    /// The most frames of an animation.
    pub frames: Option<u32>,
    pub edition: Edition,
    /// Whether a Tiled map holds a copy of the designer's tileset, in place of its path.
    pub embeds_tileset: bool,
    /// Whether each room becomes a level of its own, in the formats that have tiles.
    pub by_room: bool,
    pub overwrite: Overwrite,
}

/// Where a map is exported to, and how.
#[derive(Clone, Copy)]
struct OutputTarget<'a> {
    map: &'a Map,
    art: &'a LevelArt,
    path: &'a Path,
    options: &'a Options,
    destination: Destination,
}

/// One level on its way to a target.
struct LevelExport<'a> {
    level: &'a Level,
    target: OutputTarget<'a>,
    /// Pixels for each cell of a picture.
    cell_size: u32,
    /// The warnings that the export has gathered so far.
    warnings: RefCell<Vec<String>>,
}

/// Where a sheet that has no file goes. It lies beside the map and adds to the map's full name, so that
/// maps in two formats do not share one.
fn image_path(map: &Path, sheet: usize) -> PathBuf {
    map.with_added_extension(if sheet == 0 { "png".into() } else { format!("{sheet}.png") })
}

/// The name by which a map refers to the image at [`image_path`].
fn image_name_beside(map: &Path, sheet: usize) -> String {
    image_path(map, sheet).file_name().unwrap_or_default().to_string_lossy().into()
}

impl OutputTarget<'_> {
    fn path_to(&self, file: &Path) -> String {
        self.art.folder().path_from_export(self.path, file)
    }

    /// The path by which the export names one of its sheets.
    fn image_name(&self, sheets: &[Sheet], index: usize) -> String {
        match &sheets[index].path {
            Some(image) => self.path_to(image),
            None => image_name_beside(self.path, index),
        }
    }
}

impl LevelExport<'_> {
    fn warn(&self, warning: String) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

/// One file of an export to memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportedFile {
    /// Its name, by which the other files of the export refer to it.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl ExportedFile {
    fn written(path: &Path, contents: WriteContents) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        contents(&mut bytes).map_err(|cause| formats::refused(path, cause))?;
        Ok(Self { name: path.to_string_lossy().into(), bytes })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Disk,
    Memory,
}

/// Writes the contents of one file.
type WriteContents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

impl FileWriter {
    /// Hands `add` each file of a level, beginning with the one at the target's path, and returns the
    /// warnings.
    fn make_files(
        &self,
        job: LevelExport,
        mut add: impl FnMut(&Path, OutputKind, WriteContents) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let target = job.target;
        match *self {
            Self::Data(write) | Self::Picture(write) => {
                add(target.path, OutputKind::Export, &|output| write(&job, output))?;
            }
            Self::Tabletop => {
                for (path, map) in vtt::files(target) {
                    add(&path, OutputKind::Export, &|output| vtt::write(&job, &map, output))?;
                }
            }
            Self::TileMap { write, needs_copy, walls } => {
                let (mut tiles, mut copies) = (tile_map(target.map, target.art, walls), Vec::new());
                for (index, sheet) in tiles.sheets.iter_mut().enumerate() {
                    if needs_copy(target, index, sheet) {
                        *sheet = sheet.copy_for_any_engine();
                        copies.push(index);
                    }
                }
                add(target.path, OutputKind::Export, &|output| write(&job, &tiles, output))?;
                for index in copies {
                    let (path, picture) =
                        (image_path(target.path, index), &tiles.sheets[index].picture);
                    add(&path, OutputKind::TileImage, &|output| picture.encode(output))?;
                }
            }
        }
        Ok(job.warnings.into_inner())
    }
}

impl Format {
    fn job<'a>(
        &self,
        level: &'a Level,
        path: &'a Path,
        options: &'a Options,
        destination: Destination,
    ) -> LevelExport<'a> {
        let target = OutputTarget { map: level.map(), art: &level.art, path, options, destination };
        let cell_size = self.cell_size(ExportSubject::of_level(level), options);
        LevelExport { level, target, cell_size, warnings: RefCell::default() }
    }

    /// Writes a level to disk, and returns the warnings. `guard` may refuse a file. Nothing is written if any file
    /// would replace somebody's work.
    fn write(
        &'static self,
        level: &Level,
        path: &Path,
        options: &Options,
        guard: &dyn Fn(&Path) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let documents = self.documents(level, path, options);
        for Document { format, path, levels } in documents.iter().filter(|_| documents.len() > 1) {
            let Level { analysis, art, .. } = &levels[0].level;
            let blank = analysis
                .map
                .blank_like(Grid::new(analysis.map.grid.kind, (1, 1)), analysis.map.tiles.clone());
            for (file, kind) in format.files(path, &blank, art, options) {
                guard(&file)?;
                // An LDtk project is added to, and has a rule for each of its levels.
                if kind != OutputKind::World {
                    kind.check(&file, options.overwrite)?;
                }
            }
        }
        let mut warnings = Vec::new();
        for document in documents.iter().rev() {
            let new = document.write(options, guard)?;
            warnings.extend(Vec::from_iter(new.into_iter().filter(|it| !warnings.contains(it))));
        }
        Ok(warnings)
    }

    /// The files of a level, any at `path` first, and the warnings.
    pub fn in_memory(
        &'static self,
        level: &Level,
        path: &Path,
        options: &Options,
    ) -> Result<(Vec<ExportedFile>, Vec<String>), Error> {
        let (mut files, mut warnings) = (Vec::new(), Vec::new());
        for document in self.documents(level, path, options) {
            if document.format.is_ldtk() {
                let (own, said) = ldtk::in_memory(&document.snapshots(), &document.path)?;
                files.extend(own);
                warnings.extend(said);
                continue;
            }
            warnings.extend(document.make_files(
                options,
                Destination::Memory,
                |path, _, contents| {
                    files.push(ExportedFile::written(path, contents)?);
                    Ok(())
                },
            )?);
        }
        Ok((files, warnings))
    }
}

impl Document {
    fn snapshots(&self) -> Vec<Snapshot> {
        self.levels.iter().map(|part| Snapshot::of(&part.level)).collect()
    }

    /// As [`FileWriter::make_files`], for any document but an LDtk project.
    fn make_files(
        &self,
        options: &Options,
        destination: Destination,
        mut add: impl FnMut(&Path, OutputKind, WriteContents) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let Writer::Files(writer) = &self.format.writer else {
            add(&self.path, OutputKind::Export, &|output| tiled::world::write(self, output))?;
            return Ok(Vec::new());
        };
        writer.make_files(
            self.format.job(&self.levels[0].level, &self.path, options, destination),
            add,
        )
    }

    /// No file is replaced until the document and its images are written out in full.
    fn write(
        &self,
        options: &Options,
        guard: &dyn Fn(&Path) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        if self.format.is_ldtk() {
            return ldtk::write(&self.snapshots(), &self.path, options.overwrite, guard);
        }
        let mut outputs = Vec::new();
        let warnings = self.make_files(options, Destination::Disk, |path, kind, contents| {
            guard(path)?;
            outputs.push_mut(Output::begin(path, kind, options.overwrite)?).write(contents)
        })?;
        outputs.into_iter().rev().try_for_each(Output::finish)?;
        Ok(warnings)
    }
}

impl Level {
    /// Writes the level in the format that the path's extension names, such as `.json` or `.tmx`.
    /// Tiled, Godot and LDtk maps refer to the project's tileset, or else get an image beside them.
    /// An error leaves any file that was there as it was. In a format that holds one level, a whole world
    /// gets a file for each, with the id in place of `{level}` or else before the extension.
    ///
    /// It replaces only a file that Levelloom wrote and that has not changed since. To know those, it
    /// keeps a receipt in the folder `.levelloom` beside the file.
    ///
    /// # Errors
    /// If the extension is unknown, the format cannot hold the level, or the file cannot be written.
    /// [`ErrorKind::Protected`](crate::ErrorKind::Protected) if the file is somebody's work.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.export_with(path.as_ref(), &Options::default())
    }

    /// Like [`Self::export`], but it replaces whatever is there, as `--force` does.
    ///
    /// # Errors
    /// If the extension is unknown, the format cannot hold the level, or the file cannot be written.
    pub fn export_replacing(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let options = Options { overwrite: Overwrite::Anything, ..Options::default() };
        self.export_with(path.as_ref(), &options)
    }

    /// Like [`Self::export`], but nothing is written. The first file has the given name, such as
    /// `level.json`, and any others go beside it, such as images that were built in or drawn for it. A
    /// Tiled map holds a copy of its tileset, and names an image of yours by its path.
    ///
    /// # Errors
    /// If the extension is unknown, or the format cannot hold the level.
    pub fn export_to_memory(&self, name: &str) -> Result<Vec<ExportedFile>, Error> {
        let (path, options) =
            (Path::new(name), Options { embeds_tileset: true, ..Options::default() });
        let format = Format::for_name(path, ExportSubject::of_level(self), &options)?;
        Ok(format.in_memory(self, path, &options)?.0)
    }

    pub(crate) fn export_with(&self, path: &Path, options: &Options) -> Result<(), Error> {
        let format = Format::for_name(path, ExportSubject::of_level(self), options)?;
        format.write(self, path, options, &|_| Ok(())).map(drop)
    }
}

#[cfg(test)]
mod tests;
