//! Reads other tools' maps and tilesets, and our own exports.

mod level_json;
mod mechanism;
mod picture;
mod plain;
#[cfg(test)]
mod tests;
mod tiled;
mod tileset;

use std::{collections::BTreeMap, path::Path};

pub use self::{
    tiled::{KIND_PROPERTY, object_anchor},
    tileset::TILESET_EXTENSIONS,
};
use crate::{
    art::Picture,
    files,
    grid::{Grid, GridKind, LONGEST_SIDE, Layer},
    level::{Entity, Moves, PerEntity, Tile, TileId, TileSet},
    params::Colour,
    params::FileContents,
};

pub const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "txt", "csv", "png"];
const LARGEST_FILE_MB: u64 = 256;
const MOST_SOURCES: usize = 4096;

/// A kind of cell in an imported map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub name: String,
    /// Whether it looks like something that blocks the way.
    pub is_solid: bool,
    pub colour: Option<Colour>,
    /// The original tile, if the file is one of our own exports.
    pub tile: Option<Tile>,
}

impl Source {
    fn named(name: impl Into<String>) -> Self {
        let name = name.into();
        let words = ["empty", "wall", "rock", "solid", "block", "water", "void", "-1"];
        let is_solid = words.iter().any(|word| name.to_lowercase().contains(word))
            || ["X", "x", "█"].contains(&name.as_str());
        Self { name, is_solid, ..Self::default() }
    }

    /// A cell that the file leaves blank.
    pub fn empty() -> Self {
        Self::named("empty")
    }

    /// The tile that matches this source by name, glyph, number or colour. Failing that, wall if
    /// the source looks solid, or else floor.
    pub fn guess(&self, tiles: &TileSet) -> TileId {
        let index_of = |matches: &dyn Fn(&Tile) -> bool| tiles.all().iter().position(matches);
        let found = (index_of(&|tile| tile.name.eq_ignore_ascii_case(&self.name)))
            .or_else(|| index_of(&|tile| self.name.parse() == Ok(tile.glyph.0)))
            .or_else(|| self.name.parse().ok().filter(|&number| number < tiles.all().len()))
            .or_else(|| index_of(&|tile| Some(tile.colour) == self.colour));
        found
            .map_or(if self.is_solid { TileId::WALL } else { TileId::FLOOR }, |id| TileId(id as u8))
    }
}

#[derive(Debug, PartialEq)]
pub struct Imported {
    /// For each cell, an index into `sources`.
    pub cells: Layer<u16>,
    pub sources: Vec<Source>,
    /// The entities, whose links are indices into this list. Their cells are unchecked, and may
    /// even be beyond the edge.
    pub entities: PerEntity<Entity>,
    pub moves: Option<Moves>,
}

impl FileContents for Imported {
    fn read(path: &Path) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let text = || read_text(path);
        let imported = match extension.as_str() {
            "png" => plain::from_picture(&Picture::read(path)?),
            "txt" => plain::from_text(&text()?),
            "csv" => plain::from_csv(&text()?),
            "tmx" | "tmj" => tiled::read(&text()?, path),
            "json" => text().map(|text| {
                if text.contains("\"orientation\"") {
                    tiled::read(&text, path)
                } else {
                    level_json::read(&text)
                }
            })?,
            _ => Err(format!("the formats are .{}", EXTENSIONS.join(", ."))),
        };
        imported.map_err(|cause| format!("cannot import {}: {cause}", path.display()))
    }
}

impl Imported {
    /// Builds a map from a key for each cell. Each distinct key becomes one source, made by
    /// `describe`.
    fn from_keys<K: Ord + Copy>(
        keys: &Layer<K>,
        describe: impl Fn(K) -> Source,
    ) -> Result<Self, String> {
        let mut numbers = BTreeMap::new();
        for &key in keys.values() {
            if numbers.insert(key, 0).is_none() && numbers.len() > MOST_SOURCES {
                return Err(format!("it has more than {MOST_SOURCES} kinds of cell"));
            }
        }
        for (index, number) in (0..).zip(numbers.values_mut()) {
            *number = index;
        }
        let sources = numbers.keys().map(|&key| describe(key)).collect();
        Ok(Self {
            cells: keys.map(|key| numbers[&key]),
            sources,
            entities: PerEntity::new(),
            moves: None,
        })
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    let text = files::read_text(path, LARGEST_FILE_MB).map_err(|error| error.to_string())?;
    if text.is_empty() { Err(format!("{} is empty", path.display())) } else { Ok(text) }
}

/// A grid of this size, or an error if it is past the limits. Call this before allocating anything
/// of that size.
fn grid(kind: GridKind, width: i64, height: i64) -> Result<Grid, String> {
    if [width, height].iter().any(|side| !(1..=LONGEST_SIDE.into()).contains(side)) {
        return Err(format!(
            "it is {width}×{height}, and a level has 1 to {LONGEST_SIDE} cells a side"
        ));
    }
    Ok(Grid::new(kind, (width as u32, height as u32)))
}
