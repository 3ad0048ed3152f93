//! The formats, and what each can hold.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    ExportJob, Options, dot, gif, godot, image_path, json, png, records, ron, svg, tiled, vtt,
};
use crate::{
    Error, Project,
    files::{self, extension_of},
    grid::Grid,
    level::Map,
    params::words::joined,
    project::Edition,
    render::Raster,
    tiling::{TileMap, Tiler},
};

/// As much of a level as decides whether a format can hold it, and which files it takes.
#[derive(Clone, Copy)]
pub struct Subject {
    pub grid: Grid,
    /// The size of a cell in the designer's tileset, unless an atlas is drawn.
    pub art_cell: Option<(u32, u32)>,
    /// Whether a tile map of it needs an image that is not on disk yet.
    needs_image: bool,
}

impl Subject {
    pub fn of_map(map: &Map) -> Self {
        let tiler = Tiler::of(map);
        let needs_image =
            tiler.as_ref().is_none_or(|it| it.tileset.sheets.iter().any(|it| it.path.is_none()));
        Self { grid: map.grid, art_cell: tiler.map(|it| it.cell_size), needs_image }
    }

    pub fn of_project(project: &Project) -> Self {
        Self {
            grid: Grid::new(project.grid, project.size),
            ..Self::of_map(&project.blank_map_of((1, 1)))
        }
    }
}

pub(super) enum Writer {
    Data(fn(&ExportJob, &mut dyn Write) -> io::Result<()>),
    /// A format that draws the level, so the cell size and the overlays apply.
    Picture(fn(&ExportJob, &mut dyn Write) -> io::Result<()>),
    /// A format that refers to a tileset.
    TileMap {
        write: fn(&ExportJob, &TileMap, &mut dyn Write) -> io::Result<()>,
        can_turn_hexes: bool,
    },
    /// LDtk, which holds any number of levels in one file.
    World,
}

pub struct Format {
    pub extension: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    /// Says why the format cannot hold a level, or returns `None` if it can. The cell size is given.
    refusal: fn(Subject, u32) -> Option<String>,
    /// The pixels for each cell of a picture, if none are asked for.
    usual_cell: fn(Subject) -> u32,
    pub(super) writer: Writer,
}

const fn format([extension, name, about]: [&'static str; 3], writer: Writer) -> Format {
    let usual_cell = |subject| png::usual_cell(Subject { art_cell: None, ..subject });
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
        Writer::Data(json::write),
    ),
    Format {
        refusal: png::refusal,
        usual_cell: png::usual_cell,
        ..format(
            ["png", "Picture", "The whole map, at any cell size."],
            Writer::Picture(png::write),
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
        [
            "tscn",
            "Godot",
            "A scene for Godot 4.3 or later, with tile layers, collision, rooms and entities.",
        ],
        Writer::TileMap { write: godot::write, can_turn_hexes: false },
    ),
    Format {
        refusal: |it, _| {
            square_only(it.grid, "LDtk").or(at_most(512 * 512, it.grid)).or_else(|| {
                let (width, height) = it.art_cell.filter(|(width, height)| width != height)?;
                Some(format!("LDtk's tiles are square, and these are {width}×{height}"))
            })
        },
        ..format(
            [
                "ldtk",
                "LDtk",
                "Levels with an IntGrid, tiles and linked entities, in your project or a new one.",
            ],
            Writer::World,
        )
    },
    Format {
        refusal: |it, cell| square_only(it.grid, "Universal VTT").or(png::refusal(it, cell)),
        usual_cell: vtt::usual_cell,
        ..format(
            [
                "dd2vtt",
                "Universal VTT",
                "The players' picture with walls and doors, for virtual tabletops.",
            ],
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
        refusal: |it, _| at_most(1024 * 1024, it.grid),
        ..format(
            ["svg", "Printable map", "Dark walls on white, sharp at any size."],
            Writer::Picture(svg::write),
        )
    },
    Format {
        refusal: gif::refusal,
        usual_cell: gif::usual_cell,
        ..format(
            ["gif", "Animation", "The generation, frame by frame."],
            Writer::Picture(gif::write),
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
        subject: Subject,
        options: &Options,
    ) -> Result<&'static Self, Error> {
        let extension = extension_of(path);
        let Some(format) = FORMATS.iter().find(|format| format.extension == extension) else {
            let known: Vec<&str> = FORMATS.iter().map(|format| format.extension).collect();
            let fault = match extension.as_str() {
                "" => "it has no extension".into(),
                other => format!("`.{other}` is not a format"),
            };
            return Err(refused(path, format!("{fault}; the formats are .{}", known.join(", ."))));
        };
        format.refusal(subject, options).map_or(Ok(format), |cause| Err(refused(path, cause)))
    }

    /// The same, if its files can also be written there.
    pub fn for_target(
        path: &Path,
        subject: Subject,
        options: &Options,
    ) -> Result<&'static Self, Error> {
        let format = Self::for_name(path, subject, options)?;
        for file in format.files(path, subject) {
            files::writable_folder_for(&file)?;
        }
        Ok(format)
    }

    /// The files that an export to this path writes.
    pub fn files(&self, path: &Path, subject: Subject) -> Vec<PathBuf> {
        let image = (self.has_tiles() && subject.needs_image).then(|| image_path(path, 0));
        [path.into()].into_iter().chain(image).collect()
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.writer, Writer::Picture(_))
    }

    /// Whether it refers to a tileset.
    pub fn has_tiles(&self) -> bool {
        matches!(self.writer, Writer::TileMap { .. } | Writer::World)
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
        matches!(self.extension, "tmx" | "tmj")
    }

    /// Whether one file holds several levels.
    pub fn is_world(&self) -> bool {
        matches!(self.writer, Writer::World)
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

    pub fn cell_size(&self, subject: Subject, options: &Options) -> u32 {
        options.cell_size.unwrap_or_else(|| (self.usual_cell)(subject))
    }

    pub fn picture_size(&self, subject: Subject, options: &Options) -> (u64, u64) {
        Raster::picture_size(subject.grid, self.cell_size(subject, options))
    }

    pub fn refusal(&self, subject: Subject, options: &Options) -> Option<String> {
        let is_lacking = self.is_picture() && !self.editions().contains(&options.edition);
        match options.edition {
            Edition::Keyed if is_lacking => Some("only an .svg can be a keyed map".into()),
            Edition::Players if is_lacking => {
                Some("an animation has no edition for players".into())
            }
            _ => (self.refusal)(subject, self.cell_size(subject, options)),
        }
    }
}
