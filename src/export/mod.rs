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

use std::path::{Path, PathBuf};

use self::formats::Writer;
pub use self::{
    batch::{Batch, filled_in, missing_marks},
    foreign::ForeignFile,
    formats::{FORMATS, Format, Subject},
    gif::USUAL_FRAMES,
    png::write_picture,
};
use crate::{
    Error,
    art::Sheet,
    engine::Level,
    files::{self, Draft},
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

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// Where a sheet that has no file goes. It lies beside the map and adds to the map's full name, so that
/// maps in two formats do not share one.
fn image_path(map: &Path, sheet: usize) -> PathBuf {
    map.with_added_extension(if sheet == 0 { "png".into() } else { format!("{sheet}.png") })
}

/// The path by which a map names one of its sheets.
fn image_name(map: &Path, sheets: &[Sheet], index: usize) -> String {
    let image = sheets[index].path.clone().unwrap_or_else(|| image_path(map, index));
    files::relative(&image, folder_of(map))
}

impl ExportJob<'_> {
    fn path_to(&self, file: &Path) -> String {
        files::relative(file, folder_of(self.path))
    }

    fn image_name(&self, sheets: &[Sheet], index: usize) -> String {
        image_name(self.path, sheets, index)
    }
}

impl Format {
    /// Writes one level, or several to a world, and returns what the designer should know of the
    /// result. `guard` may refuse a file. None is replaced until all are written out in full.
    fn write(
        &self,
        levels: &[&Level],
        path: &Path,
        options: &Options,
        guard: &dyn Fn(&Path) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let level = levels[0];
        let cell_size = self.cell_size(Subject::of_map(level.map()), options);
        let (job, mut drafts) = (&ExportJob { level, options, path, cell_size }, Vec::new());
        let mut add =
            |path: &Path, write: &dyn Fn(&mut dyn std::io::Write) -> std::io::Result<()>| {
                guard(path)?;
                drafts
                    .push_mut(Draft::new(path)?)
                    .write(|output| write(output).and_then(|()| output.flush()))
            };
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
                let world = ldtk::world(levels, path)?;
                for (path, text) in &world.files {
                    add(path, &|output| output.write_all(text.as_bytes()))?;
                }
                (world.sheets, world.warnings)
            }
        };
        for (index, Sheet { picture, .. }) in
            sheets.iter().enumerate().filter(|(_, it)| it.path.is_none())
        {
            add(&image_path(path, index), &|output| {
                write_picture(picture.size, picture.pixels.as_flattened(), output)
            })?;
        }
        drafts.into_iter().rev().try_for_each(Draft::finish)?;
        Ok(warnings)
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

    #[doc(hidden)]
    pub fn export_with(&self, path: &Path, options: &Options) -> Result<(), Error> {
        let format = Format::for_target(path, Subject::of_map(self.map()), options)?;
        format.write(&[self], path, options, &|_| Ok(())).map(drop)
    }
}

#[cfg(test)]
mod tests;
