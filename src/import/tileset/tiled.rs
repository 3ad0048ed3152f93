//! A Tiled tileset, or those of a map: its images, its Wang sets, and the classes of its tiles.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use super::{beside, refuse_many_pixels};
use crate::{
    Files,
    art::{
        ClassedSprite, ExternalTileset, NO_TERRAIN, Picture, Sheet, Sprite, SpriteOrientation,
        TerrainId, TerrainMode, TerrainPiece, TerrainSet, TerrainsAround, TiledTileset,
        TilesetOrigin,
    },
    import::tiled::notation,
    params::Colour,
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct TiledTilesetFile {
    name: String,
    tilewidth: u16,
    tileheight: u16,
    margin: u16,
    spacing: u16,
    columns: u32,
    image: String,
    imagewidth: u32,
    imageheight: u32,
    transparentcolor: Option<Colour>,
    tileoffset: Offset,
    grid: Value,
    transformations: Transformations,
    tiles: Vec<TiledTile>,
    wangsets: Vec<WangSet>,
    /// What Tiled had in place of corner sets before 1.5.
    terrains: Vec<WangColour>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Offset {
    x: i16,
    y: i16,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Transformations {
    hflip: bool,
    vflip: bool,
    rotate: bool,
    preferuntransformed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TiledTile {
    id: u32,
    #[serde(rename = "type")]
    kind: String,
    class: String,
    probability: Option<f32>,
    properties: Vec<Value>,
    /// In a collection of images, the tile's own image. The next fields give the part of it that shows.
    image: String,
    imagewidth: u32,
    imageheight: u32,
    x: u16,
    y: u16,
    width: Option<u16>,
    height: Option<u16>,
    /// The index in `terrains` for each corner in reading order, or -1.
    terrain: Option<[i32; 4]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangSet {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    colors: Vec<WangColour>,
    wangtiles: Vec<WangTile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct WangColour {
    name: String,
    probability: Option<f32>,
    tile: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangTile {
    tileid: u32,
    /// Eight colours, clockwise from the top.
    wangid: Vec<i64>,
}

/// How many sprites lie side by side in the sheet that a collection's images are put into.
const COLLECTION_COLUMNS: u32 = 16;

/// Reads a tileset, or all those of a map. The built-in one has no `path`.
pub fn read(
    tileset: &mut ExternalTileset,
    text: &str,
    files: &Files,
    path: Option<&Path>,
) -> Result<(), String> {
    let (mut document, file): (Value, _) = (notation::parse(text)?, path.map(Path::to_owned));
    let Some(Value::Array(entries)) = document.get_mut("tilesets").map(Value::take) else {
        let own = TiledTileset { document, file, is_embedded: false };
        add(tileset, &own, files)?;
        tileset.origin = TilesetOrigin::Tiled(vec![own]);
        return Ok(());
    };
    let side =
        |key| document[key].as_u64().filter(|it| (1..=1024).contains(it)).map(|it| it as u32);
    tileset.grid = side("tilewidth").zip(side("tileheight"));
    let mut added = Vec::new();
    for entry in entries {
        let own = match entry["source"].as_str() {
            Some(name) => {
                let file = beside(path.unwrap_or(Path::new("")), name);
                let text = tileset.read_companion(files, &file)?;
                let document = notation::parse(&text).map_err(|it| format!("{name}: {it}"))?;
                TiledTileset { document, file: Some(file), is_embedded: false }
            }
            None => TiledTileset { document: entry, file: file.clone(), is_embedded: true },
        };
        let name = own.document["name"].as_str().unwrap_or_default();
        add(tileset, &own, files).map_err(|cause| format!("tileset `{name}`: {cause}"))?;
        added.push(own);
    }
    if added.is_empty() {
        return Err("it is a map with no tileset".into());
    }
    tileset.origin = TilesetOrigin::Tiled(added);
    Ok(())
}

/// Adds one Tiled tileset as a sheet, with its sets and its classes.
fn add(tileset: &mut ExternalTileset, own: &TiledTileset, files: &Files) -> Result<(), String> {
    let file = TiledTilesetFile::deserialize(&own.document).map_err(|cause| cause.to_string())?;
    if file.grid["orientation"] == "isometric" {
        return Err("isometric tiles are not supported".into());
    }
    let home = own.file.as_deref().unwrap_or(Path::new(""));
    let mut sheet = match file.tiles.iter().any(|tile| !tile.image.is_empty()) {
        true => file.collection_sheet(tileset, files, home)?,
        false => file.sheet(tileset, files, home)?,
    };
    // Tiled puts the bottom left of a sprite on that of its cell.
    let taller = tileset.grid.map_or(0, |grid| sheet.sprite_size.1 as i32 - grid.1 as i32);
    sheet.offset = (file.tileoffset.x.into(), i32::from(file.tileoffset.y) - taller);
    sheet.name.clone_from(&file.name);
    let index = tileset.add_sheet(sheet.clone())?;
    let weights =
        BTreeMap::from_iter(file.tiles.iter().filter_map(|it| Some((it.id, it.probability?))));
    let weight = |tile: u32| weights.get(&tile).copied().unwrap_or(1.0);
    for set in file.wangsets.iter().chain(&file.old_terrains()) {
        let read = set.read((index, &sheet), &file.transformations, weight);
        tileset.add_set(read.map_err(|cause| format!("Wang set `{}`: {cause}", set.name))?)?;
        let beyond = set.wangtiles.iter().find(|tile| tile.tileid >= sheet.count());
        tileset.warnings.extend(beyond.map(|tile| {
            format!("tile {} of `{}` is left out: it lies beyond the image", tile.tileid, set.name)
        }));
    }
    for tile in file.tiles.iter().filter(|tile| tile.id < sheet.count()) {
        let class = if tile.kind.is_empty() { &tile.class } else { &tile.kind }.clone();
        if !class.is_empty() {
            let sprite = Sprite { sheet: index, ..Sprite::numbered(tile.id) };
            let side = |name| {
                tile.properties
                    .iter()
                    .find(|it| it["name"] == name)
                    .and_then(|it| it["value"].as_u64())
                    .map_or(1, |it| it.clamp(1, 32) as u32)
            };
            let block = (side("sprite_columns"), side("sprite_rows"));
            if sheet.number_in_block(tile.id, (block.0 - 1, block.1 - 1)).is_none() {
                return Err(format!(
                    "the `sprite_columns` and `sprite_rows` of tile {} reach beyond the image",
                    tile.id
                ));
            }
            tileset.classes.push(ClassedSprite { class, sprite, block, weight: weight(tile.id) });
        }
    }
    Ok(())
}

impl TiledTilesetFile {
    fn sheet(
        &self,
        tileset: &mut ExternalTileset,
        files: &Files,
        home: &Path,
    ) -> Result<Sheet, String> {
        if self.image.is_empty() || self.tilewidth == 0 || self.tileheight == 0 {
            return Err("it is not a Tiled tileset with an image file and a tile size".into());
        }
        let declared = (self.imagewidth, self.imageheight);
        let mut image = tileset.read_image(files, beside(home, &self.image), declared)?;
        if let Some(colour) = self.transparentcolor {
            image.picture.make_transparent(colour);
        }
        let [width, height, margin, spacing] =
            [self.tilewidth, self.tileheight, self.margin, self.spacing].map(u32::from);
        let mut sheet = image.cut((width, height), (margin, margin), (spacing, spacing));
        if self.columns != 0 && self.columns != sheet.columns {
            return Err(format!(
                "it expects {} columns, and {} now holds {}; open it in Tiled to renumber the tiles",
                self.columns, self.image, sheet.columns
            ));
        }
        tileset.warnings.extend(sheet.unevenness());
        if self.transparentcolor.is_some() && sheet.is_readable {
            // Other programs would show that colour, so they get a copy of the image without it.
            sheet.path = None;
        }
        Ok(sheet)
    }

    /// One sheet with each tile of a collection at its id. Its sprites have the size that most of the
    /// images have, and any other image is stretched to that.
    fn collection_sheet(
        &self,
        tileset: &mut ExternalTileset,
        files: &Files,
        home: &Path,
    ) -> Result<Sheet, String> {
        let (mut parts, mut counts) = (Vec::new(), BTreeMap::<(u32, u32), usize>::new());
        let mut pixels_read = 0;
        for tile in self.tiles.iter().filter(|tile| !tile.image.is_empty()) {
            let declared = (tile.imagewidth, tile.imageheight);
            let picture = tileset.read_image(files, beside(home, &tile.image), declared)?.picture;
            pixels_read += picture.pixels.len();
            refuse_many_pixels(pixels_read as u64)?;
            let side = |own: Option<u16>, whole: u32| own.map_or(whole, u32::from).max(1);
            let size = (side(tile.width, picture.size.0), side(tile.height, picture.size.1));
            *counts.entry(size).or_default() += 1;
            parts.push((tile, size, Sheet::cut(Arc::new(picture), size, (0, 0), (0, 0))));
        }
        let most_common = counts.iter().rev().max_by_key(|&(_, count)| count);
        let (width, height) = most_common.map_or((1, 1), |(&size, _)| size);
        let rows = parts.iter().map(|it| it.0.id / COLLECTION_COLUMNS + 1).max().unwrap_or(1);
        let across = COLLECTION_COLUMNS * width;
        refuse_many_pixels(
            u64::from(across) * u64::from(height).saturating_mul(rows.into()).min(1 << 32),
        )?;
        let mut picture = Picture::transparent((across, rows * height));
        for (tile, size, image) in parts {
            let (left, top) =
                (tile.id % COLLECTION_COLUMNS * width, tile.id / COLLECTION_COLUMNS * height);
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                picture.pixels[((top + y) * across + left + x) as usize] = image.pixel(
                    u32::from(tile.x) + x * size.0 / width,
                    u32::from(tile.y) + y * size.1 / height,
                );
            }
        }
        if counts.len() > 1 {
            let warning = format!(
                "its images that are not {width}×{height} are stretched to that, except in Tiled"
            );
            tileset.warnings.push(warning);
        }
        Ok(Sheet::cut(Arc::new(picture), (width, height), (0, 0), (0, 0)))
    }

    fn old_terrains(&self) -> Option<WangSet> {
        let tile = |tile: &TiledTile| {
            let [a, b, c, d] = tile.terrain?.map(|index| i64::from(index) + 1);
            Some(WangTile { tileid: tile.id, wangid: vec![0, b, 0, d, 0, c, 0, a] })
        };
        (!self.terrains.is_empty()).then(|| WangSet {
            name: "Terrains".into(),
            kind: "corner".into(),
            colors: self.terrains.clone(),
            wangtiles: self.tiles.iter().filter_map(tile).collect(),
        })
    }
}

impl Transformations {
    fn allows(&self, orientation: SpriteOrientation) -> bool {
        let [is_swapped, across, down] = orientation.flags();
        match self.rotate {
            true => !orientation.is_flipped || self.hflip || self.vflip,
            false => !is_swapped && (self.hflip || !across) && (self.vflip || !down),
        }
    }
}

impl WangSet {
    fn read(
        &self,
        (index, sheet): (u8, &Sheet),
        transformations: &Transformations,
        weight: impl Fn(u32) -> f32,
    ) -> Result<TerrainSet, String> {
        let mode = match self.kind.as_str() {
            "corner" => TerrainMode::Corners,
            "edge" => TerrainMode::Sides,
            "mixed" => TerrainMode::CornersAndSides,
            _ => return Err("it is from before Tiled 1.5; save it in a later Tiled".into()),
        };
        let mut pieces = Vec::new();
        for tile in self.wangtiles.iter().filter(|tile| tile.tileid < sheet.count()) {
            let around = self.surroundings(tile)?;
            let colours = around.iter().filter(|&&colour| colour != NO_TERRAIN);
            let shares = colours.filter_map(|&it| self.colors[usize::from(it) - 1].probability);
            let weight = weight(tile.tileid) * shares.product::<f32>();
            pieces.push(TerrainPiece {
                sprite: Sprite::numbered(tile.tileid),
                around,
                centre: None,
                weight,
            });
        }
        let is_square = sheet.sprite_size.0 == sheet.sprite_size.1;
        let drawn = std::collections::BTreeSet::from_iter(pieces.iter().map(|it| it.around));
        let orientations = SpriteOrientation::of_square().skip(1);
        let upright = pieces.len();
        for orientation in
            orientations.filter(|&it| transformations.allows(it) && (is_square || !it.flags()[0]))
        {
            for index in 0..upright {
                let (piece, mut around) = (pieces[index].clone(), [NO_TERRAIN; 8]);
                (0..8).for_each(|place| around[orientation.moved(place)] = piece.around[place]);
                if !(transformations.preferuntransformed && drawn.contains(&around)) {
                    pieces.push(TerrainPiece {
                        sprite: piece.sprite.oriented(orientation),
                        around,
                        ..piece
                    });
                }
            }
        }
        pieces.extend(
            (1..=TerrainId::MAX)
                .zip(&self.colors)
                .filter_map(|(id, it)| self.lone_piece(id, it, sheet)),
        );
        pieces.iter_mut().for_each(|piece| piece.sprite.sheet = index);
        let name = |(number, colour): (usize, &WangColour)| {
            if colour.name.is_empty() { number.to_string() } else { colour.name.clone() }
        };
        let terrains = (1..).zip(&self.colors).map(name).collect();
        Ok(TerrainSet::new(self.name.clone(), mode, terrains, pieces))
    }

    fn surroundings(&self, tile: &WangTile) -> Result<TerrainsAround, String> {
        let colour = |&it: &i64| {
            TerrainId::try_from(it).ok().filter(|&it| usize::from(it) <= self.colors.len())
        };
        let colours: Option<Vec<_>> = tile.wangid.iter().map(colour).collect();
        let mut around =
            colours.and_then(|it| TerrainsAround::try_from(it).ok()).ok_or_else(|| {
                format!("the `wangid` of tile {} is not eight of the set's colours", tile.tileid)
            })?;
        around.rotate_left(2);
        Ok(around)
    }

    /// Tiled cannot mark the piece for a cell with no neighbour of its colour, so the colour's own
    /// picture serves, if that is no other piece.
    fn lone_piece(
        &self,
        id: TerrainId,
        colour: &WangColour,
        sheet: &Sheet,
    ) -> Option<TerrainPiece> {
        let tile = u32::try_from(colour.tile?).ok().filter(|&tile| tile < sheet.count())?;
        let is_free = self.kind != "corner" && self.wangtiles.iter().all(|it| it.tileid != tile);
        let sprite = Sprite::numbered(tile);
        is_free.then_some(TerrainPiece {
            sprite,
            around: [NO_TERRAIN; 8],
            centre: Some(id),
            weight: 1.0,
        })
    }
}
