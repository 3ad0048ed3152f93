//! A Tiled tileset: one image, its Wang sets, and the classes of its tiles.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use serde::Deserialize;
use serde_json::Value;

use crate::{
    art::{
        ClassedSprite, ExternalTileset, NO_TERRAIN, Orientation, Origin, Picture, Piece, Sheet,
        Sprite, Surroundings, Terrain, TerrainId, TerrainMode, TerrainSet,
    },
    import::tiled::notation,
    params::Colour,
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct TilesetFile {
    name: String,
    tilewidth: u16,
    tileheight: u16,
    margin: u16,
    spacing: u16,
    columns: u32,
    image: String,
    transparentcolor: Option<Colour>,
    tileoffset: BTreeMap<String, i32>,
    grid: Value,
    transformations: Transformations,
    tiles: Vec<TileFile>,
    wangsets: Vec<WangSet>,
    /// What Tiled had in place of corner sets before 1.5.
    terrains: Vec<WangColour>,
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
struct TileFile {
    id: u32,
    #[serde(rename = "type")]
    kind: String,
    class: String,
    probability: Option<f32>,
    image: String,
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

/// `image` reads the picture that the tileset names, and gives its file if it has one.
pub fn read(
    tileset: &mut ExternalTileset,
    text: &str,
    image: impl FnOnce(&mut ExternalTileset, &str) -> Result<(Picture, Option<PathBuf>), String>,
) -> Result<(), String> {
    let document: Value = notation::parse(text)?;
    let file = TilesetFile::deserialize(&document).map_err(|cause| cause.to_string())?;
    file.refuse_unsupported()?;
    let (picture, path) = image(tileset, &file.image)?;
    let sheet = file.sheet(picture, path)?;
    tileset.remarks.extend(sheet.unevenness());
    if file.tileoffset.values().any(|&pixels| pixels != 0) {
        tileset.remarks.push("its drawing offset is left out of our pictures".into());
    }
    let weights =
        BTreeMap::from_iter(file.tiles.iter().filter_map(|it| Some((it.id, it.probability?))));
    let weight = |tile: u32| weights.get(&tile).copied().unwrap_or(1.0);
    for set in file.wangsets.iter().chain(&file.old_terrains()) {
        let read = set.read(&sheet, &file.transformations, weight);
        tileset.add_set(read.map_err(|cause| format!("Wang set `{}`: {cause}", set.name))?)?;
    }
    for tile in file.tiles.iter().filter(|tile| tile.id < sheet.count()) {
        let class = if tile.kind.is_empty() { &tile.class } else { &tile.kind }.clone();
        let (sprite, weight) = (Sprite::numbered(tile.id), weight(tile.id));
        tileset.classes.extend((!class.is_empty()).then_some(ClassedSprite {
            class,
            sprite,
            weight,
        }));
    }
    tileset.origin = Origin::Tiled(document);
    tileset.add_sheet(sheet).map(drop)
}

impl TilesetFile {
    fn refuse_unsupported(&self) -> Result<(), String> {
        let cause = if self.tiles.iter().any(|tile| !tile.image.is_empty()) {
            "a collection of images is not supported; use a tileset that is based on one image"
        } else if self.image.is_empty() || self.tilewidth == 0 || self.tileheight == 0 {
            "it is not a Tiled tileset with an image file and a tile size"
        } else if self.grid["orientation"] == "isometric" {
            "isometric tiles are not supported"
        } else {
            return Ok(());
        };
        Err(cause.into())
    }

    fn sheet(&self, mut picture: Picture, mut path: Option<PathBuf>) -> Result<Sheet, String> {
        if let Some(colour) = self.transparentcolor {
            picture.make_transparent(colour);
            // Other programs would show that colour, so they get a copy of the image without it.
            path = None;
        }
        let (size, margin, spacing) = (
            (self.tilewidth.into(), self.tileheight.into()),
            self.margin.into(),
            self.spacing.into(),
        );
        let sheet = Sheet::cut(Arc::new(picture), size, (margin, margin), (spacing, spacing));
        if self.columns != 0 && self.columns != sheet.columns {
            return Err(format!(
                "it expects {} columns, and {} now holds {}; open it in Tiled to renumber the tiles",
                self.columns, self.image, sheet.columns
            ));
        }
        Ok(Sheet { name: self.name.clone(), path, ..sheet })
    }

    fn old_terrains(&self) -> Option<WangSet> {
        let tile = |tile: &TileFile| {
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
    fn allows(&self, orientation: Orientation) -> bool {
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
        sheet: &Sheet,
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
        for tile in &self.wangtiles {
            let around = self.surroundings(tile, sheet)?;
            let colours = around.iter().filter(|&&colour| colour != NO_TERRAIN);
            let shares = colours.filter_map(|&it| self.colors[usize::from(it) - 1].probability);
            let weight = weight(tile.tileid) * shares.product::<f32>();
            pieces.push(Piece {
                sprite: Sprite::numbered(tile.tileid),
                around,
                centre: None,
                weight,
            });
        }
        let is_square = sheet.sprite_size.0 == sheet.sprite_size.1;
        let drawn = std::collections::BTreeSet::from_iter(pieces.iter().map(|it| it.around));
        let orientations = Orientation::of_square().skip(1);
        let upright = pieces.len();
        for orientation in
            orientations.filter(|&it| transformations.allows(it) && (is_square || !it.flags()[0]))
        {
            for index in 0..upright {
                let (piece, mut around) = (pieces[index].clone(), [NO_TERRAIN; 8]);
                (0..8).for_each(|place| around[orientation.moved(place)] = piece.around[place]);
                if !(transformations.preferuntransformed && drawn.contains(&around)) {
                    pieces.push(Piece {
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
        let terrain = |(number, colour): (usize, &WangColour)| Terrain {
            name: if colour.name.is_empty() { number.to_string() } else { colour.name.clone() },
        };
        Ok(TerrainSet::new(
            self.name.clone(),
            mode,
            (1..).zip(&self.colors).map(terrain).collect(),
            pieces,
        ))
    }

    fn surroundings(&self, tile: &WangTile, sheet: &Sheet) -> Result<Surroundings, String> {
        if tile.tileid >= sheet.count() {
            return Err(format!(
                "tile {} is beyond the image, which holds {}",
                tile.tileid,
                sheet.count()
            ));
        }
        let colour = |&it: &i64| {
            TerrainId::try_from(it).ok().filter(|&it| usize::from(it) <= self.colors.len())
        };
        let colours: Option<Vec<_>> = tile.wangid.iter().map(colour).collect();
        let mut around =
            colours.and_then(|it| Surroundings::try_from(it).ok()).ok_or_else(|| {
                format!("the `wangid` of tile {} is not eight of the set's colours", tile.tileid)
            })?;
        around.rotate_left(2);
        Ok(around)
    }

    /// Tiled cannot mark the piece for a cell with no neighbour of its colour, so the colour's own
    /// picture serves, if that is no other piece.
    fn lone_piece(&self, id: TerrainId, colour: &WangColour, sheet: &Sheet) -> Option<Piece> {
        let tile = u32::try_from(colour.tile?).ok().filter(|&tile| tile < sheet.count())?;
        let is_free = self.kind != "corner" && self.wangtiles.iter().all(|it| it.tileid != tile);
        let sprite = Sprite::numbered(tile);
        is_free.then_some(Piece { sprite, around: [NO_TERRAIN; 8], centre: Some(id), weight: 1.0 })
    }
}
