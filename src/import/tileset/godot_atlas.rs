//! One atlas of a Godot TileSet: its image, and its tiles with their terrains and their shapes.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use super::godot_text::{GodotFile, Section, arguments, numbers};
use crate::{
    art::{
        ExternalTileset, NO_TERRAIN, Sprite, SpriteOrientation, TerrainId, TerrainPiece,
        godot::{AtlasTile, CollisionShape, origin_or_offset},
    },
    files::extension_of,
    grid::Point,
};

/// Godot's names for a tile's neighbours, clockwise from the right.
const PEERING_BITS: [&str; 8] = [
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
    "top_side",
    "top_right_corner",
];
pub const USUAL_TILE: [u16; 2] = [16, 16];

/// The values of one tile, by what follows `column:row/alternative/` in their keys.
type TileData<'a> = BTreeMap<&'a str, &'a str>;

/// The pieces of each terrain set, by the set's number.
pub type PiecesBySet = BTreeMap<usize, Vec<TerrainPiece>>;
/// The tiles that can be placed, by their sprite's number and their alternative.
type PlaceableTiles = BTreeMap<(u32, u8), AtlasTile>;

pub fn pair(section: &Section, key: &str, usual: [u16; 2]) -> Result<(u32, u32), String> {
    let read = section.property(key).map_or(Some(usual), arguments);
    read.map(|[x, y]| (x.into(), y.into())).ok_or(format!("its `{key}` is not two whole numbers"))
}

/// Adds an atlas as a sheet, and its tiles to the pieces of their terrain sets. What Godot loads but
/// Levelloom cannot place is left out with a warning, so that the rest can be used.
pub fn read_atlas(
    tileset: &mut ExternalTileset,
    document: &GodotFile,
    source: &Section,
    tile_size: (u32, u32),
    pieces: &mut PiecesBySet,
) -> Result<Option<PlaceableTiles>, String> {
    let (size, all) = (pair(source, "texture_region_size", USUAL_TILE)?, tiles_of(source));
    let (Some(path), (1.., 1..)) = (image_of(document, source), size) else {
        tileset.warnings.push("it is left out, since it is no atlas with an image file".into());
        return Ok(None);
    };
    let (margin, spacing) = (pair(source, "margins", [0, 0])?, pair(source, "separation", [0, 0])?);
    let extent = |last: Option<u32>, margin: u32, pitch: u32| {
        last.unwrap_or(0).saturating_add(1).saturating_mul(pitch).saturating_add(margin)
    };
    let declared = (
        extent(all.keys().map(|it| it.0).max(), margin.0, size.0 + spacing.0),
        extent(all.keys().map(|it| it.1).max(), margin.1, size.1 + spacing.1),
    );
    let mut sheet = tileset.read_image(document.files, path, declared)?.cut(size, margin, spacing);
    let large = BTreeSet::from_iter(source.properties.iter().filter_map(|&(key, value)| {
        let tile = key.strip_suffix("/size_in_atlas")?;
        (arguments(value) != Some([1, 1])).then_some(tile)
    }));
    let (mut tiles, mut origins, mut warnings) =
        (PlaceableTiles::new(), BTreeSet::new(), BTreeMap::new());
    for ((column, row, alternative), data) in all {
        let sprite = Sprite {
            sheet: tileset.sheets.len() as u8,
            number: row.saturating_mul(sheet.columns).saturating_add(column),
            orientation: SpriteOrientation::from_flags(
                ["transpose", "flip_h", "flip_v"].map(|key| data.get(key) == Some(&"true")),
            ),
            alternative: alternative as u8,
        };
        let piece = piece(sprite, &data);
        let obstacle = if column >= sheet.columns || row >= sheet.rows {
            Some("it lies beyond the image")
        } else if large.contains(&*format!("{column}:{row}")) {
            Some("it covers several cells")
        } else if alternative > u8::MAX.into() {
            Some("its alternative is past 255")
        } else {
            None
        };
        if let Some(obstacle) = obstacle {
            if piece.is_some() {
                let warning = || format!("terrain tile {column}:{row} is left out: {obstacle}");
                warnings.entry(obstacle).or_insert_with(warning);
            }
            continue;
        }
        let tile = AtlasTile { orientation: sprite.orientation, shapes: shapes(&data) };
        tiles.insert((sprite.number, sprite.alternative), tile);
        let Some((set, piece)) = piece else { continue };
        pieces.entry(set).or_default().push(piece);
        origins.insert(data.get("texture_origin").and_then(|it| arguments::<i16, 2>(it)));
        for key in ["modulate", "material"].into_iter().filter(|key| data.contains_key(key)) {
            warnings.insert(key, format!("the `{key}` of its tiles is left out of our pictures"));
        }
    }
    if origins.len() > 1 {
        let warning = "its tiles differ in `texture_origin`, which is left out of our pictures";
        warnings.insert("texture_origin", warning.into());
        origins.clear();
    }
    let [x, y] = origins.pop_first().flatten().unwrap_or_default().map(i32::from);
    sheet.offset = origin_or_offset(tile_size, size, (x, y));
    tileset.add_sheet(sheet)?;
    tileset.warnings.extend(warnings.into_values());
    Ok(Some(tiles))
}

/// The image that an atlas shows: its texture, or the plain part of a `CanvasTexture` for 2D lights.
fn image_of(document: &GodotFile, source: &Section) -> Option<PathBuf> {
    let mut texture = document.resource(source.property("texture")?)?;
    if let Some(diffuse) = texture.property("diffuse_texture") {
        texture = document.resource(diffuse)?;
    }
    let file = (texture.tag == "ext_resource").then(|| document.file_of(texture))?;
    Some(file).filter(|file| !["tres", "res"].contains(&&*extension_of(file)))
}

/// An atlas's tiles, by their column, row and alternative.
fn tiles_of<'a>(source: &Section<'a>) -> BTreeMap<(u32, u32, u32), TileData<'a>> {
    let split = |key: &'a str| {
        let (column, rest) = key.split_once(':')?;
        let (row, rest) = rest.split_once('/')?;
        let (alternative, name) = rest.split_once('/').unwrap_or((rest, ""));
        Some(((column.parse().ok()?, row.parse().ok()?, alternative.parse().ok()?), name))
    };
    let mut tiles = BTreeMap::<_, TileData>::new();
    for &(key, value) in &source.properties {
        if let Some((tile, name)) = split(key) {
            tiles.entry(tile).or_default().insert(name, value);
        }
    }
    tiles
}

/// A tile's terrain set and its piece there. Godot never places a tile on which nothing is painted.
fn piece(sprite: Sprite, data: &TileData) -> Option<(usize, TerrainPiece)> {
    let terrain = |key: &str| data.get(key)?.parse::<TerrainId>().ok()?.checked_add(1);
    let piece = TerrainPiece {
        sprite,
        around: PEERING_BITS
            .map(|bit| terrain(&format!("terrains_peering_bit/{bit}")).unwrap_or(NO_TERRAIN)),
        centre: terrain("terrain"),
        weight: data.get("probability").and_then(|it| it.parse().ok()).unwrap_or(1.0),
    };
    let is_painted = piece.centre.is_some() || piece.around != [NO_TERRAIN; 8];
    if is_painted { Some((data.get("terrain_set")?.parse().ok()?, piece)) } else { None }
}

fn shapes(data: &TileData) -> Vec<CollisionShape> {
    let shape = |(key, value): (&&str, &&str)| {
        let polygon = key.strip_suffix("/points")?;
        let (layer, _) = polygon.strip_prefix("physics_layer_")?.split_once('/')?;
        let numbers: Vec<f32> = numbers(value)?;
        Some(CollisionShape {
            physics_layer: layer.parse().ok()?,
            corners: numbers.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect(),
            is_one_way: data.get(&*format!("{polygon}/one_way")) == Some(&"true"),
        })
    };
    data.iter().filter_map(shape).collect()
}
