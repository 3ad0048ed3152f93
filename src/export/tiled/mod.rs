//! Tiled maps, as XML (`.tmx`) and as JSON (`.tmj`): finite and uncompressed, since that is what every
//! loader reads.

mod notation;
mod objects;
mod tilesets;
pub mod world;

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use self::objects::{TypedProperties, object_id};
pub(super) use self::tilesets::needs_copy;
use super::objects::{MIDDLE, Objects};
use super::{LevelExport, json::write_compact, records, rectangles::rectangles, xml::Xml};
use crate::{
    art::{ExternalTileset, Sprite, SpriteOrientation},
    grid::{Bounds, Cell, Grid, GridKind},
    level::{Map, TileId},
    params::words::joined,
    tiling::{TileLayer, TileMap},
};

const FLIP_ACROSS: u32 = 0x8000_0000;
const FLIP_DOWN: u32 = 0x4000_0000;
const SWAP: u32 = 0x2000_0000;
const HEX_TURNS: [u32; 3] = [0, 0x2000_0000, 0x1000_0000];

/// A map in the JSON notation, from which the XML one is written too. What grows with the level is
/// made as it is written, since as JSON values it would take many times the memory.
struct TiledMapWriter<'a> {
    job: &'a LevelExport<'a>,
    map: &'a Map,
    objects: Objects<'a>,
    tiles: &'a TileMap,
    /// The designer's tileset, unless the map has the diagram's layers.
    tileset: Option<&'a ExternalTileset>,
    /// A dual grid has one more column and row than the level.
    grid: Grid,
    first_gids: Vec<u32>,
    /// Which tile lies where. Only a drawn atlas says so by its sprites.
    cells: Vec<(Bounds, TileId)>,
}

#[derive(Clone, Copy)]
enum TiledLayer<'a> {
    Tiles(&'a TileLayer),
    Rooms,
    Entities,
    Cells,
}

impl<'a> TiledMapWriter<'a> {
    fn of(job: &'a LevelExport, tiles: &'a TileMap) -> Self {
        let map = job.level.map();
        let tileset = if tiles.has_diagram { None } else { job.target.art.tileset.as_deref() };
        let grids = tiles.layers.iter().map(|layer| layer.sprites.grid());
        let counts = tiles.sheets.iter().map(|sheet| sheet.count());
        Self {
            job,
            map,
            objects: Objects::of(map, |_| Some(MIDDLE)),
            tiles,
            grid: grids.max_by_key(|grid| grid.width).unwrap_or(map.grid),
            first_gids: counts
                .scan(1, |next, count| Some(std::mem::replace(next, *next + count)))
                .collect(),
            cells: match tileset {
                Some(_) => rectangles(map.grid.bounds(), |cell| Some(map.cells()[cell])),
                None => Vec::new(),
            },
            tileset,
        }
    }

    fn gid(&self, sprite: Sprite) -> u32 {
        let SpriteOrientation { is_flipped, turns } = sprite.orientation;
        let flags = if self.grid.is_hex() {
            // Tiled flips about the horizontal axis, which on flat hexes is half a side away from the
            // axis through side 0.
            let turns = (turns + u8::from(is_flipped && self.grid.kind == GridKind::HexFlat)) % 6;
            let half_turn = if turns >= 3 { FLIP_ACROSS | FLIP_DOWN } else { 0 };
            HEX_TURNS[usize::from(turns % 3)] | (half_turn ^ if is_flipped { FLIP_DOWN } else { 0 })
        } else {
            let bits = sprite.orientation.flags().into_iter().zip([SWAP, FLIP_ACROSS, FLIP_DOWN]);
            bits.map(|(is_set, bit)| u32::from(is_set) * bit).sum()
        };
        (self.first_gids[usize::from(sprite.sheet)] + sprite.number) | flags
    }

    fn row(&self, layer: &TileLayer, y: i32) -> impl Iterator<Item = u32> {
        let sprites =
            (0..self.grid.width).map(move |x| layer.sprites.get(Cell::new(x, y)).flatten());
        sprites.map(|sprite| sprite.map_or(0, |sprite| self.gid(sprite)))
    }

    /// All of the map but its layers.
    fn head(&self) -> Value {
        let (grid, level) = (self.grid, self.job.level);
        let tilesets: Value = (0..self.tiles.sheets.len()).map(|it| self.tileset(it)).collect();
        let mut head = json!({
            "type": "map", "version": "1.8", "tiledversion": "1.8.0",
            "renderorder": "right-down", "infinite": false,
            "orientation": if grid.is_hex() { "hexagonal" } else { "orthogonal" },
            "width": grid.width, "height": grid.height,
            "tilewidth": self.tiles.cell_size.0, "tileheight": self.tiles.cell_size.1,
            "backgroundcolor": self.tiles.background.to_string(), "tilesets": tilesets,
            "nextlayerid": self.layers().count() + 1,
            "nextobjectid": object_id(self.first_cells_object() + self.cells.len()),
        });
        if grid.is_hex() {
            let (width, height) = self.tiles.cell_size;
            let (axis, length) =
                if grid.kind == GridKind::HexPointy { ("y", height) } else { ("x", width) };
            (head["hexsidelength"], head["staggeraxis"]) = (json!(length / 2), json!(axis));
            head["staggerindex"] = json!("odd");
        }
        let mut facts = records::moves_as_properties(self.map);
        facts.extend(records::character_as_properties(self.map));
        facts.extend(records::verdict_as_properties(level.verdict()));
        let mut properties = TypedProperties::of(&facts);
        properties.text("name", &level.name);
        properties.text("seed", level.seed);
        // This tells an import that the art's layers are only a picture of `cells` or of `tiles`.
        if self.tileset.is_some() || self.tiles.first_large > 1 {
            properties.text("generator", "levelloom");
        }
        properties.added_to(head)
    }

    fn first_cells_object(&self) -> usize {
        self.map.entities().len() + self.job.level.analysis.rooms().room_ids().len()
    }

    /// Each layer, with all that it has but its cells or its objects.
    fn layers(&self) -> impl Iterator<Item = (TiledLayer<'a>, Value)> {
        let objects = [TiledLayer::Rooms, TiledLayer::Entities].into_iter();
        let objects = objects.chain(self.tileset.as_ref().map(|_| TiledLayer::Cells));
        (1..).zip(self.tiles.layers.iter().map(TiledLayer::Tiles).chain(objects)).map(
            |(id, layer)| {
                let (name, is_visible) = match layer {
                    TiledLayer::Tiles(tiles) => (tiles.name.as_str(), true),
                    TiledLayer::Rooms => ("rooms", self.tileset.is_none()),
                    TiledLayer::Entities => ("entities", true),
                    TiledLayer::Cells => ("cells", false),
                };
                let mut head = json!({
                    "id": id, "name": name, "type": "objectgroup", "x": 0, "y": 0, "opacity": 1,
                    "visible": is_visible,
                });
                if let TiledLayer::Tiles(tiles) = layer {
                    (head["width"], head["height"]) =
                        (json!(self.grid.width), json!(self.grid.height));
                    head["type"] = json!("tilelayer");
                    if (tiles.offset, tiles.opacity) != ((0, 0), 1.0) {
                        (head["offsetx"], head["offsety"]) =
                            (json!(tiles.offset.0), json!(tiles.offset.1));
                        head["opacity"] = json!(tiles.opacity);
                    }
                } else {
                    head["draworder"] = json!("topdown");
                }
                (layer, head)
            },
        )
    }

    fn objects(&self, layer: TiledLayer) -> Box<dyn Iterator<Item = Value> + '_> {
        match layer {
            TiledLayer::Tiles(_) => Box::new(std::iter::empty()),
            TiledLayer::Rooms => {
                Box::new(self.job.level.analysis.rooms().room_ids().map(|id| self.room(id)))
            }
            TiledLayer::Entities => Box::new(self.objects.ids().map(|id| self.entity(id))),
            TiledLayer::Cells => Box::new(
                (self.first_cells_object()..)
                    .zip(&self.cells)
                    .map(|(index, &it)| self.cells(index, it)),
            ),
        }
    }
}

pub fn write_xml(job: &LevelExport, tiles: &TileMap, output: &mut dyn Write) -> io::Result<()> {
    let document = TiledMapWriter::of(job, tiles);
    let head = document.head();
    let write_layer = |xml: &mut Xml, (layer, head): (TiledLayer, Value)| {
        let TiledLayer::Tiles(tiles) = layer else {
            return xml.element(
                "objectgroup",
                &notation::attributes("objectgroup", &head),
                |xml| {
                    document.objects(layer).try_for_each(|it| notation::element(xml, "object", &it))
                },
            );
        };
        xml.element("layer", &notation::attributes("layer", &head), |xml| {
            xml.element("data", &[("encoding", "csv".into())], |xml| {
                for y in 0..document.grid.height {
                    let comma = if y > 0 { "," } else { "" };
                    xml.text(&format!("{comma}\n{}", joined(document.row(tiles, y), ",")))?;
                }
                xml.text("\n")
            })
        })
    };
    Xml::document(output, |xml| {
        xml.element("map", &notation::attributes("map", &head), |xml| {
            notation::children(xml, &head)?;
            document.layers().try_for_each(|layer| write_layer(xml, layer))
        })
    })
}

/// A list whose items are made as they are written.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum LayerBody<D, O> {
    Data(D),
    Objects(O),
}

#[derive(Serialize)]
struct Joined<T> {
    #[serde(flatten)]
    head: Value,
    #[serde(flatten)]
    rest: T,
}

pub fn write_json(job: &LevelExport, tiles: &TileMap, output: &mut dyn Write) -> io::Result<()> {
    let document = &TiledMapWriter::of(job, tiles);
    let layers = document.layers().map(|(layer, head)| {
        let rest = match layer {
            TiledLayer::Tiles(tiles) => LayerBody::Data(Streamed(move || {
                (0..document.grid.height).flat_map(move |y| document.row(tiles, y))
            })),
            _ => LayerBody::Objects(Streamed(move || document.objects(layer))),
        };
        Joined { head, rest }
    });
    let rest = std::collections::BTreeMap::from([("layers", Vec::from_iter(layers))]);
    write_compact(&Joined { head: document.head(), rest }, output)
}
