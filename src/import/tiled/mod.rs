//! Tiled maps. Each cell takes the topmost tile of all tile layers.

mod model;

use std::{collections::BTreeMap, path::Path};

use serde::de::DeserializeOwned;

use self::model::{LayerFile, MapFile, ObjectFile, TemplateFile, TilesetFile};
use super::{Imported, Source, grid, level_json::moves_named, read_text};
use crate::{
    grid::{Cell, Grid, GridKind, Layer, Point},
    level::{Entity, EntityId, EntityKind, PerEntity, Tile},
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
    let mut map: MapFile = model::parse(text)?;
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
    let is_ours = map.tilesets.iter().any(|tileset| tileset.name == "levelloom");
    let (mut blocks, mut objects) = (Vec::new(), Vec::new());
    let layers = std::mem::take(&mut map.layers).into_iter();
    gather(
        layers.filter(|layer| !(is_ours && ["walls", "rooms"].contains(&layer.name.as_str()))),
        (0.0, 0.0),
        &mut blocks,
        &mut objects,
    );

    let (origin, grid) = origin_and_grid(&map, kind, &blocks)?;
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
    let moves = map
        .properties
        .iter()
        .find(|property| property.name == "moves")
        .and_then(|moves| moves_named(moves.value.as_str()?));
    let entities = entities(&map, objects, folder, grid, origin)?;
    Ok(Imported {
        entities,
        moves,
        ..Imported::from_keys(&gids, |gid| source(&map.tilesets, gid))?
    })
}

fn side_file<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<T, String> {
    let path = Some(folder.join(name))
        .filter(|path| path.is_file())
        .ok_or(format!("it needs the file {name}, which is missing"))?;
    model::parse(&read_text(&path)?).map_err(|cause| format!("{name}: {cause}"))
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
    let mut properties = described.plain_properties();
    let mut flag = |name: &str| properties.remove(name).map(|value| value == Property::Flag(true));
    let (walkable, opaque, climbable) = (flag("walkable"), flag("opaque"), flag("climbable"));
    let source = match described.type_or_class() {
        "" => Source { name: format!("{} {gid}", tileset.name), ..Source::default() },
        name => Source::named(name),
    };
    let mut text = |name: &str| serde_json::to_value(properties.remove(name)).ok();
    let (glyph, colour) = (text("glyph"), text("colour"));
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
            properties,
            ..Tile::default()
        })
    };
    let is_solid =
        walkable.map_or(source.is_solid || described.objectgroup.is_some(), |walkable| !walkable);
    Source { is_solid, tile: tile(), ..source }
}

/// The objects whose type is a kind of entity.
fn entities(
    map: &MapFile,
    objects: Vec<ObjectFile>,
    folder: &Path,
    grid: Grid,
    origin: Cell,
) -> Result<PerEntity<Entity>, String> {
    let (mut templates, mut kept) = (BTreeMap::<String, TemplateFile>::new(), Vec::new());
    for mut object in objects {
        if !object.template.is_empty()
            && !templates.contains_key(&object.template)
            && templates.len() < MOST_SIDE_FILES
        {
            templates.insert(object.template.clone(), side_file(folder, &object.template)?);
        }
        if let Some(TemplateFile { object: template }) = templates.get(&object.template) {
            let or_inherited = |value: &str, inherited: &str| {
                if value.is_empty() { inherited.to_owned() } else { value.to_owned() }
            };
            (object.kind, object.name) = (
                or_inherited(object.type_or_class(), template.type_or_class()),
                or_inherited(&object.name, &template.name),
            );
            (object.width, object.height) =
                (object.width.max(template.width), object.height.max(template.height));
            object.gid = object.gid.or(template.gid);
            object.properties.splice(0..0, template.properties.iter().cloned());
        }
        if EntityKind::ALL
            .iter()
            .any(|kind| kind.name().eq_ignore_ascii_case(object.type_or_class()))
        {
            kept.push(object);
        }
    }
    let entity_ids: BTreeMap<u64, EntityId> = kept
        .iter()
        .enumerate()
        .map(|(index, object)| (object.id.into(), EntityId::new(index)))
        .collect();
    let entity = |object: &ObjectFile| {
        let (mut opened_by, mut links) = (Vec::new(), Vec::new());
        for property in object.properties.iter().filter(|property| property.kind == "object") {
            let list = if property.name == "key" || property.name.starts_with("opened_by") {
                &mut opened_by
            } else {
                &mut links
            };
            list.extend(property.value.as_u64().and_then(|id| entity_ids.get(&id)));
        }
        let mut properties = object.plain_properties();
        properties.remove("element");
        let plain = Entity::new(
            EntityKind::named(object.type_or_class()),
            cell_of(map, object, grid, origin),
        );
        let name = if object.name.is_empty() { plain.name.clone() } else { object.name.clone() };
        Entity { name, opened_by, links, properties, ..plain }
    };
    Ok(kept.iter().map(entity).collect())
}

fn cell_of(map: &MapFile, object: &ObjectFile, grid: Grid, origin: Cell) -> Cell {
    // A tile object's position is its bottom-left corner, and any other object's is its top-left.
    let middle = [
        object.x + object.width / 2.0,
        object.y + object.height / if object.gid.is_some() { -2.0 } else { 2.0 },
    ];
    let along = |pixels: f64, size: f64, pitch: f32, first: i32| {
        let step = if pitch < 1.0 { (size + map.hexsidelength) / 2.0 } else { size };
        ((pixels - size / 2.0) / step - f64::from(first)) as f32 * pitch
    };
    let from_first = Point::new(
        along(middle[0], map.tilewidth, grid.pitch().x, origin.x),
        along(middle[1], map.tileheight, grid.pitch().y, origin.y),
    );
    grid.cell_at(grid.centre(Cell::default()) + from_first)
}
