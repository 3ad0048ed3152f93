//! Writes a level for other programs: one file or folder here for each format.

mod batch;
mod dot;
pub mod escape;
mod foreign;
mod formats;
mod gif;
mod godot;
mod json;
mod ldtk;
mod names;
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
    io::{self, Write},
    path::{Path, PathBuf},
};

use self::formats::Writer;
pub use self::{
    batch::{Batch, filled_in, missing_marks, missing_pieces},
    foreign::ForeignFile,
    formats::{FORMATS, Format, Subject},
    gif::USUAL_FRAMES,
    godot::IMAGE_ID as GODOT_IMAGE_ID,
    png::write_picture,
};
use crate::{
    Error, Folder,
    art::Sheet,
    engine::Level,
    files::Draft,
    level::Map,
    params::Link,
    project::Edition,
    render::{Overlays, tile_maps},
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
}

/// A level to export, with the options and the path to write to.
struct ExportJob<'a> {
    level: &'a Level,
    options: &'a Options,
    path: &'a Path,
    /// Pixels for each cell of a picture.
    cell_size: u32,
}

/// Where a sheet that has no file goes. It lies beside the map and adds to the map's full name, so that
/// maps in two formats do not share one.
fn image_path(map: &Path, sheet: usize) -> PathBuf {
    map.with_added_extension(if sheet == 0 { "png".into() } else { format!("{sheet}.png") })
}

/// The folder that the files of a map's art were read from.
fn art_folder(map: &Map) -> Folder {
    map.tiles.art().map(|art| art.tileset.folder().clone()).unwrap_or_default()
}

/// The path by which the export of a map names one of its sheets.
fn image_name(map: &Map, export: &Path, sheets: &[Sheet], index: usize) -> String {
    match &sheets[index].path {
        Some(image) => art_folder(map).path_from_export(export, image),
        None => image_path(export, index).file_name().unwrap_or_default().to_string_lossy().into(),
    }
}

impl ExportJob<'_> {
    fn path_to(&self, file: &Path) -> String {
        art_folder(self.level.map()).path_from_export(self.path, file)
    }

    fn image_name(&self, sheets: &[Sheet], index: usize) -> String {
        image_name(self.level.map(), self.path, sheets, index)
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

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Disk,
    Memory,
}

/// Writes the contents of one file.
type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

impl Format {
    /// Hands `add` each file of one level, or of several in a world, beginning with the one at `path`.
    /// Returns what the designer should know of the result.
    fn make_files(
        &self,
        levels: &[&Level],
        path: &Path,
        options: &Options,
        destination: Destination,
        mut add: impl FnMut(&Path, Contents) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let level = levels[0];
        let cell_size = self.cell_size(Subject::of_map(level.map()), options);
        let job = &ExportJob { level, options, path, cell_size };
        let (sheets, warnings) = match self.writer {
            Writer::Data(write) | Writer::Picture(write) => {
                add(path, &|output| write(job, output))?;
                Default::default()
            }
            Writer::TileMap { write, can_turn_hexes } => {
                let tiles = tile_maps(&[level.map()], can_turn_hexes).remove(0);
                add(path, &|output| write(job, &tiles, output))?;
                (tiles.sheets, Vec::new())
            }
            Writer::World => {
                let world = ldtk::world(levels, path, destination)?;
                for (path, text) in &world.files {
                    add(path, &|output| output.write_all(text.as_bytes()))?;
                }
                (world.sheets, world.warnings)
            }
        };
        for (index, sheet) in sheets.iter().enumerate().filter(|(_, it)| it.path.is_none()) {
            add(&image_path(path, index), &|output| {
                write_picture(sheet.size(), sheet.rgba(), output)
            })?;
        }
        Ok(warnings)
    }

    /// Writes to disk, and returns the warnings. `guard` may refuse a file. None is replaced until all
    /// are written out in full.
    fn write(
        &self,
        levels: &[&Level],
        path: &Path,
        options: &Options,
        guard: &dyn Fn(&Path) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let mut drafts = Vec::new();
        let warnings =
            self.make_files(levels, path, options, Destination::Disk, |path, write| {
                guard(path)?;
                let draft = drafts.push_mut(Draft::new(path)?);
                draft.write(|output| write(output).and_then(|()| output.flush()))
            })?;
        drafts.into_iter().rev().try_for_each(Draft::finish)?;
        Ok(warnings)
    }

    /// The files of a level, the one at `path` first, and the warnings.
    pub fn in_memory(
        &self,
        level: &Level,
        path: &Path,
        options: &Options,
    ) -> Result<(Vec<ExportedFile>, Vec<String>), Error> {
        let mut files = Vec::new();
        let warnings =
            self.make_files(&[level], path, options, Destination::Memory, |path, write| {
                let mut bytes = Vec::new();
                write(&mut bytes).map_err(|cause| formats::refused(path, cause))?;
                files.push(ExportedFile { name: path.to_string_lossy().into(), bytes });
                Ok(())
            })?;
        Ok((files, warnings))
    }
}

impl Level {
    /// Writes the level in the format that the path's extension names, such as `.json` or `.tmx`.
    /// Tiled, Godot and LDtk maps refer to the project's tileset, or else get an image beside them.
    /// A failure leaves any file that was there as it was.
    ///
    /// # Errors
    /// If the extension is unknown, the format cannot hold the level, or the file cannot be written.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.export_with(path.as_ref(), &Options::default())
    }

    /// Like [`Self::export`], but nothing is written. The first file has the given name, such as
    /// `level.json`, and any others are images that were built in or drawn for it. A Tiled map holds a
    /// copy of its tileset, and names an image of yours by its path.
    ///
    /// # Errors
    /// If the extension is unknown, or the format cannot hold the level.
    pub fn export_to_memory(&self, name: &str) -> Result<Vec<ExportedFile>, Error> {
        let (path, options) =
            (Path::new(name), Options { embeds_tileset: true, ..Options::default() });
        let format = Format::for_name(path, Subject::of_map(self.map()), &options)?;
        Ok(format.in_memory(self, path, &options)?.0)
    }

    #[doc(hidden)]
    pub fn export_with(&self, path: &Path, options: &Options) -> Result<(), Error> {
        let format = Format::for_target(path, Subject::of_map(self.map()), options)?;
        format.write(&[self], path, options, &|_| Ok(())).map(drop)
    }
}

#[cfg(test)]
mod tests;
