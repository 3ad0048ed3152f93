//! Writes a level for other programs: one file here for each format.

mod dot;
pub mod escape;
mod gif;
mod godot;
mod json;
mod ldtk;
mod png;
mod records;
mod ron;
mod svg;
mod tiled;
mod vtt;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

pub use self::{
    gif::USUAL_FRAMES,
    png::{cell_size, picture_size, write_picture},
};
use crate::{
    Error, Project,
    engine::Level,
    files,
    grid::Grid,
    params::words::joined,
    render::{Overlays, TileAtlas},
};

/// In a file's name, this stands for the seed.
pub const SEED_MARK: &str = "{seed}";

pub fn with_seed(path: &Path, seed: u64) -> PathBuf {
    path.to_str().map_or(path.into(), |text| text.replace(SEED_MARK, &seed.to_string()).into())
}

/// An error if several seeds would be written to one file.
pub fn refuse_shared_name(path: &Path, seeds: u64) -> Result<(), Error> {
    if seeds > 1 && with_seed(path, 0) == path {
        let advice = format!("put {SEED_MARK} in its name, or each seed would overwrite it");
        return Err(Error::invalid(format!("cannot export {}: {advice}", path.display())));
    }
    Ok(())
}

/// The choices that apply to pictures.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Pixels for each cell. The default is 16, or fewer if the picture would be very large.
    pub cell_size: Option<u32>,
    pub overlays: Overlays,
    /// The most frames of an animation.
    pub frames: Option<u32>,
}

/// A level to export, with the options and the path to write to.
struct ExportJob<'a> {
    level: &'a Level,
    options: &'a Options,
    path: &'a Path,
}

/// The path of a map's tileset image. It goes beside the map and adds `.png` to the map's full
/// name, so that maps in two formats do not share one.
fn tileset_path(map: &Path) -> PathBuf {
    map.with_added_extension("png")
}

impl ExportJob<'_> {
    fn tileset_name(&self) -> String {
        tileset_path(self.path).file_name().unwrap_or_default().to_string_lossy().into()
    }
}

enum Writer {
    Data(fn(&ExportJob, &mut dyn Write) -> io::Result<()>),
    /// A format that draws the level, so the cell size and the overlays apply.
    Picture(fn(&ExportJob, &mut dyn Write) -> io::Result<()>),
    /// A format that refers to a tileset image.
    TileMap {
        write: fn(&ExportJob, &TileAtlas, &mut dyn Write) -> io::Result<()>,
        can_turn_hexes: bool,
    },
}

pub struct Format {
    pub extension: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    /// Says why the format cannot hold a level on this grid, or returns `None` if it can.
    refusal: fn(Grid, &Options) -> Option<String>,
    writer: Writer,
}

const fn format([extension, name, about]: [&'static str; 3], writer: Writer) -> Format {
    Format { extension, name, about, refusal: |_, _| None, writer }
}

fn square_only(grid: Grid, name: &str) -> Option<String> {
    grid.is_hex().then(|| format!("{name} has no hex grids; Tiled and Godot do"))
}

/// Refuses a grid of more than `cells` cells, for formats that write a record for each cell.
fn at_most(cells: usize, grid: Grid) -> Option<String> {
    (grid.area() > cells).then(|| {
        format!("this format is limited to {cells} cells, and the level has {}", grid.area())
    })
}

pub const FORMATS: &[Format] = &[
    format(
        ["json", "Level JSON", "Tiles, entities, rooms and links, for a game to load."],
        Writer::Data(json::write),
    ),
    Format {
        refusal: png::refusal,
        ..format(
            ["png", "Picture", "The whole map, at any cell size."],
            Writer::Picture(|job, output| png::write(job.level, job.options, output)),
        )
    },
    format(
        ["txt", "Text", "A line of glyphs for each row."],
        Writer::Data(|job, output| write!(output, "{}", job.level)),
    ),
    format(
        ["tmx", "Tiled", "A map for Tiled and the engines that load its XML."],
        Writer::TileMap { write: tiled::write_xml, can_turn_hexes: true },
    ),
    format(
        ["tmj", "Tiled JSON", "A map for Tiled and Phaser."],
        Writer::TileMap { write: tiled::write_json, can_turn_hexes: true },
    ),
    format(
        ["tscn", "Godot 4", "A scene with tile layers, collision and entity markers."],
        Writer::TileMap { write: godot::write, can_turn_hexes: false },
    ),
    Format {
        refusal: |grid, _| square_only(grid, "LDtk").or(at_most(512 * 512, grid)),
        ..format(
            ["ldtk", "LDtk", "A project with an IntGrid, tiles and linked entities."],
            Writer::TileMap { write: ldtk::write, can_turn_hexes: false },
        )
    },
    Format {
        refusal: |grid, options| square_only(grid, "Universal VTT").or(png::refusal(grid, options)),
        ..format(
            ["dd2vtt", "Universal VTT", "A picture with walls and doors, for virtual tabletops."],
            Writer::Picture(vtt::write),
        )
    },
    format(
        ["csv", "CSV", "The number of each cell's tile: 0 is wall and 1 floor."],
        Writer::Data(|job, output| {
            records::cells(job.level.map())
                .try_for_each(|row| writeln!(output, "{}", joined(row, ",")))
        }),
    ),
    format(
        ["ron", "Level RON", "What level JSON holds, for a game in Rust."],
        Writer::Data(ron::write),
    ),
    format(["dot", "Graphviz", "The room graph."], Writer::Data(dot::write)),
    Format {
        refusal: |grid, _| at_most(1024 * 1024, grid),
        ..format(
            ["svg", "Printable map", "Dark walls on white, sharp at any size."],
            Writer::Picture(svg::write),
        )
    },
    Format {
        refusal: gif::refusal,
        ..format(
            ["gif", "Animation", "The generation, frame by frame."],
            Writer::Picture(gif::write),
        )
    },
];

impl Format {
    /// The format that a path's extension names, if it can be written there.
    pub fn for_target(path: &Path, grid: Grid, options: &Options) -> Result<&'static Self, Error> {
        let refuse = |cause| Error::invalid(format!("cannot export {}: {cause}", path.display()));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let Some(format) = FORMATS.iter().find(|format| format.extension == extension) else {
            let known: Vec<&str> = FORMATS.iter().map(|format| format.extension).collect();
            let fault = match extension.as_str() {
                "" => "it has no extension".into(),
                other => format!("`.{other}` is not a format"),
            };
            return Err(refuse(format!("{fault}; the formats are .{}", known.join(", ."))));
        };
        format
            .files(path)
            .iter()
            .try_for_each(|file| files::writable_folder_for(file).map(drop))?;
        format.refusal(grid, options).map_or(Ok(format), |cause| Err(refuse(cause)))
    }

    /// Every file that an export to this path writes.
    pub fn files(&self, path: &Path) -> Vec<PathBuf> {
        let tileset = matches!(self.writer, Writer::TileMap { .. }).then(|| tileset_path(path));
        [path.into()].into_iter().chain(tileset).collect()
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.writer, Writer::Picture(_))
    }

    /// Whether it needs a level that was generated with its frames.
    pub fn is_animation(&self) -> bool {
        self.extension == "gif"
    }

    pub fn refusal(&self, grid: Grid, options: &Options) -> Option<String> {
        (self.refusal)(grid, options)
    }

    fn write(&self, job: &ExportJob) -> Result<(), Error> {
        match self.writer {
            Writer::Data(write) | Writer::Picture(write) => {
                files::write_atomically(job.path, |output| write(job, output))
            }
            Writer::TileMap { write, can_turn_hexes } => {
                let atlas = TileAtlas::of(job.level.map(), can_turn_hexes);
                // The image is replaced only once the map has been written out in full.
                let mut map = files::Draft::new(job.path)?;
                map.write(|output| write(job, &atlas, output).and_then(|()| output.flush()))?;
                files::write_atomically(&tileset_path(job.path), |image| {
                    write_picture(atlas.image_size(), &atlas.rgba(), image)
                })?;
                map.finish()
            }
        }
    }
}

impl Level {
    /// Writes the level in the format that the path's extension names, such as `.json` or `.tmx`.
    /// Tiled, Godot and LDtk maps get a tileset image beside them.
    /// A failure leaves any file that was there as it was.
    ///
    /// # Errors
    /// If the extension is unknown, the format cannot hold the level, or the file cannot be written.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.export_with(path.as_ref(), &Options::default())
    }

    /// Writes files whose names may hold [`SEED_MARK`], unless one would overwrite the project that
    /// is at `project_path` or a file that it reads.
    #[doc(hidden)]
    pub fn export_all(
        &self,
        paths: &[PathBuf],
        options: &Options,
        project: &Project,
        project_path: Option<&Path>,
    ) -> Result<(), Error> {
        let plan = |path: &PathBuf| {
            let path = with_seed(path, self.seed);
            let format = Format::for_target(&path, self.map().grid, options)?;
            let files = format.files(&path);
            files.iter().try_for_each(|file| project.refuse_to_overwrite(project_path, file))?;
            Ok((format, path))
        };
        let plans = paths.iter().map(plan).collect::<Result<Vec<_>, Error>>()?;
        plans
            .iter()
            .try_for_each(|(format, path)| format.write(&ExportJob { level: self, options, path }))
    }

    #[doc(hidden)]
    pub fn export_with(&self, path: &Path, options: &Options) -> Result<(), Error> {
        let format = Format::for_target(path, self.map().grid, options)?;
        format.write(&ExportJob { level: self, options, path })
    }
}

#[cfg(test)]
mod tests;
