//! The formats, and what each can hold.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    Destination, LevelExport, Options, OutputTarget, dot, gif, godot, image_path, json, ldtk, png,
    records, ron, svg, tiled, vtt,
};
use crate::{
    Error, Level, Project,
    art::{LevelArt, Sheet},
    files::{OutputKind, extension_of},
    grid::Grid,
    level::Map,
    params::words::joined,
    project::Edition,
    render::{Raster, WallPictures, tile_map},
    tiling::{TileMap, Tiler},
};

/// The facts about a level that decide whether a format can hold it.
#[derive(Clone, Copy)]
pub struct ExportSubject {
    pub grid: Grid,
    /// If it is a whole world, the grid of its largest level.
    pub largest_level: Option<Grid>,
    /// The size of a cell in the designer's tileset or sheet, if there is one.
    pub art_cell: Option<(u32, u32)>,
}

impl ExportSubject {
    fn new(grid: Grid, levels: impl Iterator<Item = Grid>, map: &Map, art: &LevelArt) -> Self {
        let art_cell = Tiler::of(map, art).map(|it| it.cell_size);
        Self { grid, largest_level: levels.max_by_key(|it| it.area()), art_cell }
    }

    pub fn of_level(level: &Level) -> Self {
        let levels = level.levels().map(|(it, _)| it.map().grid);
        Self::new(level.map().grid, levels, level.map(), &level.art)
    }

    pub fn of_project(project: &Project) -> Self {
        let grid = |size| Grid::new(project.grid, size);
        let levels =
            project.level_sizes().into_iter().map(grid).filter(|_| project.is_whole_world());
        Self::new(
            grid(project.generated_size()),
            levels,
            &project.blank_map_of((1, 1)),
            &project.level_art(),
        )
    }
}

pub(super) enum Writer {
    Files(FileWriter),
    /// LDtk, which holds any number of levels in one file. That file is added to, and not replaced.
    Ldtk,
    /// A list of Tiled maps, which lie beside it.
    TiledWorld,
}

/// Writes one level into files of its own.
pub(super) enum FileWriter {
    Data(fn(&LevelExport, &mut dyn Write) -> io::Result<()>),
    /// A format that draws the level, so the cell size and the overlays apply.
    Picture(fn(&LevelExport, &mut dyn Write) -> io::Result<()>),
    /// A picture with walls and doors. What is secret goes into a second file.
    Tabletop,
    /// A format that refers to a tileset.
    TileMap {
        write: fn(&LevelExport, &TileMap, &mut dyn Write) -> io::Result<()>,
        /// Whether the sheet with an index needs a copy of its image beside the map.
        needs_copy: fn(OutputTarget, usize, &Sheet) -> bool,
        walls: WallPictures,
    },
}

pub struct Format {
    pub extension: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    /// Says why the format cannot hold a level, or returns `None` if it can. The cell size is given.
    refusal: fn(ExportSubject, u32) -> Option<String>,
    /// The pixels for each cell of a picture, if none are asked for.
    usual_cell: fn(ExportSubject) -> u32,
    pub(super) writer: Writer,
}

const fn format(words: [&'static str; 3], writer: FileWriter) -> Format {
    format_of_any_writer(words, Writer::Files(writer))
}

const fn format_of_any_writer(
    [extension, name, about]: [&'static str; 3],
    writer: Writer,
) -> Format {
    let usual_cell = |subject| png::usual_cell(ExportSubject { art_cell: None, ..subject });
    Format { extension, name, about, refusal: |_, _| None, usual_cell, writer }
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
        FileWriter::Data(json::write),
    ),
    Format {
        refusal: png::refusal,
        usual_cell: png::usual_cell,
        ..format(
            ["png", "Picture", "The whole map, at any cell size."],
            FileWriter::Picture(png::write),
        )
    },
    format(
        ["txt", "Text", "A line of glyphs for each row."],
        FileWriter::Data(|job, output| write!(output, "{}", job.level)),
    ),
    format(
        ["tmx", "Tiled", "A map for Tiled and the engines that load its XML."],
        FileWriter::TileMap {
            write: tiled::write_xml,
            needs_copy: tiled::needs_copy,
            walls: WallPictures::UsedAndTurned,
        },
    ),
    format(
        ["tmj", "Tiled JSON", "A map for Tiled and Phaser."],
        FileWriter::TileMap {
            write: tiled::write_json,
            needs_copy: tiled::needs_copy,
            walls: WallPictures::UsedAndTurned,
        },
    ),
    format_of_any_writer(
        [
            "world",
            "Tiled world",
            "A Tiled map for each level of a world, and the file that lays them out.",
        ],
        Writer::TiledWorld,
    ),
    format(
        [
            "tscn",
            "Godot",
            "A scene for Godot 4.3 or later, with tile layers, collision, rooms and entities.",
        ],
        FileWriter::TileMap {
            write: godot::write,
            needs_copy: godot::needs_copy,
            walls: WallPictures::Used,
        },
    ),
    Format {
        refusal: |it, _| {
            square_only(it.grid, "LDtk").or(at_most(512 * 512, it.grid)).or_else(|| {
                let (width, height) = it.art_cell.filter(|(width, height)| width != height)?;
                Some(format!("LDtk's tiles are square, and these are {width}×{height}"))
            })
        },
        ..format_of_any_writer(
            [
                "ldtk",
                "LDtk",
                "Levels with an IntGrid, tiles and linked entities, in your project or a new one.",
            ],
            Writer::Ldtk,
        )
    },
    Format {
        refusal: |it, cell| square_only(it.grid, "Universal VTT").or(png::refusal(it, cell)),
        usual_cell: vtt::usual_cell,
        ..format(
            [
                "dd2vtt",
                "Universal VTT",
                "The players' picture with walls and doors, for virtual tabletops. \
                 Any secret rooms go into a second file, for the GM.",
            ],
            FileWriter::Tabletop,
        )
    },
    format(
        ["csv", "CSV", "The number of each cell's tile: 0 is wall and 1 floor."],
        FileWriter::Data(|job, output| {
            records::cells(job.level.map())
                .try_for_each(|row| writeln!(output, "{}", joined(row, ",")))
        }),
    ),
    format(
        ["ron", "Level RON", "What level JSON holds, for a game in Rust."],
        FileWriter::Data(ron::write),
    ),
    format(["dot", "Graphviz", "The room graph."], FileWriter::Data(dot::write)),
    Format {
        refusal: |it, _| at_most(1024 * 1024, it.grid),
        ..format(
            ["svg", "Printable map", "Dark walls on white, sharp at any size."],
            FileWriter::Picture(svg::write),
        )
    },
    Format {
        refusal: gif::refusal,
        usual_cell: gif::usual_cell,
        ..format(
            ["gif", "Animation", "The generation, frame by frame."],
            FileWriter::Picture(gif::write),
        )
    },
];

pub(super) fn refused(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("cannot export {}: {cause}", path.display()))
}

impl Format {
    /// The format that a path's extension names, if it can hold the level.
    pub fn for_name(
        path: &Path,
        subject: ExportSubject,
        options: &Options,
    ) -> Result<&'static Self, Error> {
        let extension = extension_of(path);
        let Some(format) = FORMATS.iter().find(|format| format.extension == extension) else {
            let known: Vec<&str> = FORMATS.iter().map(|format| format.extension).collect();
            let cause = match extension.as_str() {
                "" => "it has no extension".into(),
                other => format!("`.{other}` is not a format"),
            };
            return Err(refused(path, format!("{cause}; the formats are .{}", known.join(", ."))));
        };
        format.refusal(subject, options).map_or(Ok(format), |cause| Err(refused(path, cause)))
    }

    /// The files that an export to this path may write, each with what it is. `blank` is a small map of
    /// the project.
    pub fn files(
        &self,
        path: &Path,
        blank: &Map,
        art: &LevelArt,
        options: &Options,
    ) -> Vec<(PathBuf, OutputKind)> {
        let target =
            OutputTarget { map: blank, art, path, options, destination: Destination::Disk };
        let kind = if self.is_ldtk() { OutputKind::World } else { OutputKind::Export };
        let mut files = vec![(path.to_owned(), kind)];
        let needs_copy = match self.writer {
            Writer::Files(FileWriter::TileMap { needs_copy, .. }) => needs_copy,
            Writer::Ldtk if ldtk::their_file(blank, art).is_none() => {
                |_: OutputTarget, _, sheet: &Sheet| sheet.path.is_none()
            }
            Writer::Files(FileWriter::Tabletop) if vtt::has_gm_file(path) => {
                files.push((vtt::gm_path(path), OutputKind::Export));
                return files;
            }
            _ => return files,
        };
        for (index, sheet) in tile_map(blank, art, WallPictures::Used).sheets.iter().enumerate() {
            if needs_copy(target, index, sheet) {
                files.push((image_path(path, index), OutputKind::TileImage));
            }
        }
        files
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.writer, Writer::Files(FileWriter::Picture(_) | FileWriter::Tabletop))
    }

    /// Whether it refers to a tileset.
    pub fn has_tiles(&self) -> bool {
        self.is_tile_map() || !matches!(self.writer, Writer::Files(_))
    }

    /// Whether it is a Tiled map or a Godot scene.
    pub(super) fn is_tile_map(&self) -> bool {
        matches!(self.writer, Writer::Files(FileWriter::TileMap { .. }))
    }

    /// Whether a whole world is one picture or one document of this format, and needs no level for each of its own.
    pub fn holds_a_world_as_one(&self) -> bool {
        matches!(self.extension, "json" | "png" | "txt" | "dot" | "svg" | "gif")
    }

    /// Whether it shows the project's art. A printable map is always a diagram.
    pub fn shows_art(&self) -> bool {
        self.has_tiles() || self.is_picture() && self.extension != "svg"
    }

    /// Whether it shows the project's art with these options.
    pub fn draws_art(&self, options: &Options) -> bool {
        self.shows_art() && !(self.is_picture() && options.overlays.is_diagram)
    }

    pub fn is_binary(&self) -> bool {
        matches!(self.extension, "png" | "gif")
    }

    pub fn can_embed_tileset(&self) -> bool {
        matches!(self.extension, "tmx" | "tmj" | "world")
    }

    /// Whether its file is an LDtk project, which levels are added to.
    pub fn is_ldtk(&self) -> bool {
        matches!(self.writer, Writer::Ldtk)
    }

    /// Whether it needs a level that was generated with its frames.
    pub fn is_animation(&self) -> bool {
        self.extension == "gif"
    }

    /// The editions that a designer can choose among. A tabletop always gets the players'.
    pub fn editions(&self) -> &'static [Edition] {
        match self.extension {
            "svg" => &[Edition::Designer, Edition::Players, Edition::Keyed],
            "png" => &[Edition::Designer, Edition::Players],
            "dd2vtt" => &[Edition::Players],
            _ => &[Edition::Designer],
        }
    }

    pub fn cell_size(&self, subject: ExportSubject, options: &Options) -> u32 {
        options.cell_size.unwrap_or_else(|| (self.usual_cell)(subject))
    }

    pub fn picture_size(&self, subject: ExportSubject, options: &Options) -> (u64, u64) {
        Raster::picture_size(subject.grid, self.cell_size(subject, options))
    }

    pub fn refusal(&self, subject: ExportSubject, options: &Options) -> Option<String> {
        let is_lacking = self.is_picture() && !self.editions().contains(&options.edition);
        match options.edition {
            Edition::Keyed if is_lacking => Some("only an .svg can be a keyed map".into()),
            Edition::Players if is_lacking => {
                Some("an animation has no edition for players".into())
            }
            _ if options.by_room && subject.grid.is_hex() => {
                Some("only a square grid can be cut into rooms".into())
            }
            _ => {
                let level = subject.largest_level.filter(|_| !self.holds_a_world_as_one());
                let subject = ExportSubject { grid: level.unwrap_or(subject.grid), ..subject };
                (self.refusal)(subject, self.cell_size(subject, options))
            }
        }
    }
}
