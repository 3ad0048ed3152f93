//! Tiled maps. Each cell takes the topmost tile of all tile layers.

mod cells;
mod model;
pub(super) mod notation;
mod objects;

use std::path::Path;

use serde::de::DeserializeOwned;

use self::model::{LayerFile, MapFile, ObjectFile, TilesetFile};
pub use self::objects::{KIND_PROPERTY, object_anchor};
use super::{Imported, Source, grid, level_json::moves_named, read_text};
use crate::{
    grid::{Cell, Grid, GridKind, Layer},
    level::Tile,
    params::{Properties, Property},
};

/// The bits of a tile's global id that are its number. The others say how it is flipped.
const GID_BITS: u32 = 0x0fff_ffff;
/// The most cells that all layers together may have.
const MOST_CELLS: u64 = 8 * 4096 * 4096;
const MOST_SIDE_FILES: usize = 256;

/// A rectangle of tile numbers, and how they are compressed.
type Block = (LayerFile, String);

pub fn read(text: &str, path: &Path) -> Result<Imported, String> {
    let mut map: MapFile = notation::parse(text)?;
    let kind = match (map.orientation.as_str(), map.staggeraxis.as_str()) {
        ("orthogonal", _) => GridKind::Square,
        ("hexagonal", "x") => GridKind::HexFlat,
        ("hexagonal", _) => GridKind::HexPointy,
        (other, _) => {
            return Err(format!(
                "its orientation is `{other}`, and only orthogonal and hexagonal maps are read"
            ));
        }
    };
    let folder = path.parent().unwrap_or(path);
    if map.tilesets.len() > MOST_SIDE_FILES {
        return Err(format!("it has more than {MOST_SIDE_FILES} tilesets"));
    }
    for tileset in map.tilesets.iter_mut().filter(|tileset| !tileset.source.is_empty()) {
        *tileset =
            TilesetFile { firstgid: tileset.firstgid, ..side_file(folder, &tileset.source)? };
    }
    let is_ours = map.is_ours();
    let (mut blocks, mut objects) = (Vec::new(), Vec::new());
    let mut layers = std::mem::take(&mut map.layers);
    let outlined = layers.extract_if(.., |layer| is_ours && layer.name == "cells").next();
    gather(
        layers
            .into_iter()
            .filter(|layer| !(is_ours && ["walls", "rooms"].contains(&layer.name.as_str()))),
        (0.0, 0.0),
        &mut blocks,
        &mut objects,
    );

    let (origin, ground) = match outlined {
        Some(layer) => (Cell::default(), cells::read(&map, &layer.objects)?),
        None => topmost_tiles(&map, kind, blocks)?,
    };
    let moves = map
        .properties
        .iter()
        .find(|property| property.name == "moves")
        .and_then(|moves| moves_named(moves.value.as_str()?));
    let entities = objects::entities(&map, objects, folder, ground.cells.grid(), origin)?;
    Ok(Imported { entities, moves, ..ground })
}

/// The map's cell that becomes (0, 0), and the topmost tile of each cell.
fn topmost_tiles(
    map: &MapFile,
    kind: GridKind,
    blocks: Vec<Block>,
) -> Result<(Cell, Imported), String> {
    let (origin, grid) = origin_and_grid(map, kind, &blocks)?;
    let mut gids = Layer::zeroed(grid);
    for (LayerFile { name, x, y, width, height, data, .. }, compression) in blocks {
        let Some(data) = data else { continue };
        let numbers = data
            .gids(&compression, width as usize * height as usize)
            .map_err(|cause| format!("layer `{name}`: {cause}"))?;
        for (index, gid) in (0..).zip(numbers).filter(|(_, gid)| gid & GID_BITS != 0) {
            gids[Cell::new(
                x - origin.x + index % width as i32,
                y - origin.y + index / width as i32,
            )] = gid & GID_BITS;
        }
    }
    Ok((origin, Imported::from_keys(&gids, |gid| source(&map.tilesets, gid))?))
}

fn side_file<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T, String> {
    let path = Some(folder.join(name))
        .filter(|path| path.is_file())
        .ok_or(format!("it needs the file {name}, which is missing"))?;
    notation::parse(&read_text(&path)?).map_err(|cause| format!("{name}: {cause}"))
}

fn gather(
    layers: impl Iterator<Item = LayerFile>,
    offset: (f64, f64),
    blocks: &mut Vec<Block>,
    objects: &mut Vec<ObjectFile>,
) {
    for mut layer in layers {
        let (dx, dy) = (offset.0 + layer.offsetx, offset.1 + layer.offsety);
        objects.extend(layer.objects.drain(..).map(|object| ObjectFile {
            x: object.x + dx,
            y: object.y + dy,
            ..object
        }));
        gather(Vec::from_iter(layer.layers.drain(..)).into_iter(), (dx, dy), blocks, objects);
        let (name, compression) = (layer.name.clone(), layer.compression.clone());
        let chunks = std::mem::take(&mut layer.chunks)
            .into_iter()
            .map(|chunk| LayerFile { name: name.clone(), ..chunk });
        blocks.extend(
            chunks
                .chain([layer])
                .filter(|block| block.data.is_some())
                .map(|block| (block, compression.clone())),
        );
    }
}

/// The map's cell that becomes (0, 0), and the grid that holds every block.
fn origin_and_grid(
    map: &MapFile,
    kind: GridKind,
    blocks: &[Block],
) -> Result<(Cell, Grid), String> {
    let span = |along: fn(&LayerFile) -> (i32, u32), whole: i64, is_staggered: bool| {
        let ends = || {
            blocks
                .iter()
                .map(|(block, _)| along(block))
                .map(|(at, size)| (i64::from(at), i64::from(at) + i64::from(size)))
        };
        let first = ends().map(|(first, _)| first).min().unwrap_or(0);
        // Our hex grids shift the odd lines. If this map would shift the even ones, add an empty
        // line before it.
        let first = first
            - if is_staggered { (first + i64::from(map.staggerindex == "even")) & 1 } else { 0 };
        (
            first.max(i32::MIN.into()) as i32,
            ends().map(|(_, end)| end).max().unwrap_or(whole) - first,
        )
    };
    let (x, width) = span(|block| (block.x, block.width), map.width, kind == GridKind::HexFlat);
    let (y, height) =
        span(|block| (block.y, block.height), map.height, kind == GridKind::HexPointy);
    let grid = grid(kind, width, height)?;
    if blocks.iter().map(|(block, _)| u64::from(block.width) * u64::from(block.height)).sum::<u64>()
        > MOST_CELLS
    {
        return Err(format!("its layers hold more than {MOST_CELLS} cells in all"));
    }
    Ok((Cell::new(x, y), grid))
}

impl MapFile {
    /// Whether Levelloom exported it.
    fn is_ours(&self) -> bool {
        let is_maker = |it: &model::PropertyFile| it.name == "generator" && it.value == "levelloom";
        self.tilesets.iter().any(|tileset| tileset.name == "levelloom")
            || self.properties.iter().any(is_maker)
    }
}

impl ObjectFile {
    fn type_or_class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    fn plain_properties(&self) -> Properties {
        let plain = self.properties.iter().filter(|property| property.kind != "object");
        plain
            .filter_map(|property| {
                Some((property.name.clone(), serde_json::from_value(property.value.clone()).ok()?))
            })
            .collect()
    }
}

fn source(tilesets: &[TilesetFile], gid: u32) -> Source {
    let Some(tileset) = tilesets
        .iter()
        .filter(|tileset| gid > 0 && tileset.firstgid <= gid)
        .max_by_key(|tileset| tileset.firstgid)
    else {
        return if gid == 0 { Source::empty() } else { Source::named(format!("tile {gid}")) };
    };
    let described = tileset
        .tiles
        .iter()
        .find(|tile| tile.id == gid - tileset.firstgid)
        .cloned()
        .unwrap_or_default();
    described_source(&described, format!("{} {gid}", tileset.name))
}

/// The kind of cell that a tile or an object describes. `unnamed` is its name if it has no class.
fn described_source(described: &ObjectFile, unnamed: String) -> Source {
    let mut properties = described.plain_properties();
    let mut flag = |name: &str| properties.remove(name).map(|value| value == Property::Flag(true));
    let (walkable, opaque, climbable) = (flag("walkable"), flag("opaque"), flag("climbable"));
    let source = match described.type_or_class() {
        "" => Source { name: unnamed, ..Source::default() },
        name => Source::named(name),
    };
    let mut text = |name: &str| serde_json::to_value(properties.remove(name)).ok();
    let (glyph, colour, needs) = (text("glyph"), text("colour"), text("needs"));
    let tile = || {
        let (glyph, colour) =
            (serde_json::from_value(glyph?).ok()?, serde_json::from_value(colour?).ok()?);
        let name = source.name.clone();
        Some(Tile {
            name,
            glyph,
            colour,
            walkable: walkable?,
            opaque: opaque?,
            climbable: climbable?,
            needs: needs.and_then(|item| serde_json::from_value(item).ok()),
            properties,
            ..Tile::default()
        })
    };
    let is_solid =
        walkable.map_or(source.is_solid || described.objectgroup.is_some(), |walkable| !walkable);
    Source { is_solid, tile: tile(), ..source }
}
