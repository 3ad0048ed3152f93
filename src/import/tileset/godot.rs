//! The TileSets of a Godot resource or scene: their atlases and their terrains.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use super::godot_text::{Document, Section, arguments, unquoted};
use crate::{
    Files,
    art::{
        ExternalTileset, NO_TERRAIN, Orientation, Origin, Piece, Sheet, Sprite, Terrain, TerrainId,
        TerrainMode, TerrainSet,
        godot::{AtlasSource, ExternalResource, ResourceCopy, TileSetResource, TileSets},
    },
    grid::reached,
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
const USUAL_TILE: [u16; 2] = [16, 16];

/// The values of one tile, by what follows `column:row/alternative/` in their keys.
type TileData<'a> = BTreeMap<&'a str, &'a str>;

struct Reader<'a> {
    document: &'a Document<'a>,
    tileset: &'a mut ExternalTileset,
    godot: TileSets,
}

pub fn read(
    tileset: &mut ExternalTileset,
    text: &str,
    files: &Files,
    path: &Path,
) -> Result<(), String> {
    let document = Document::parse(text, files, path)?;
    let is_tile_set = |section: &Section| match section.tag {
        "resource" => document.sections[0].attribute("type") == "TileSet",
        tag => tag == "sub_resource" && section.attribute("type") == "TileSet",
    };
    let mut reader = Reader { document: &document, tileset, godot: TileSets::default() };
    for (index, _) in document.sections.iter().enumerate().filter(|(_, it)| is_tile_set(it)) {
        reader.tile_set(index)?;
    }
    if reader.godot.resources.is_empty() {
        let linked = document.sections.iter().find(|it| it.attribute("type") == "TileSet");
        return Err(linked.map_or("it holds no TileSet".into(), |it| {
            format!("its TileSet has a file of its own, so name {}", document.file_of(it).display())
        }));
    }
    reader.tileset.origin = Origin::Godot(reader.godot);
    Ok(())
}

fn pair(section: &Section, key: &str, usual: [u16; 2]) -> Result<(u32, u32), String> {
    let read = section.property(key).map_or(Some(usual), arguments);
    read.map(|[x, y]| (x.into(), y.into())).ok_or(format!("its `{key}` is not two whole numbers"))
}

impl Reader<'_> {
    fn tile_set(&mut self, index: usize) -> Result<(), String> {
        let document = self.document;
        let section = &document.sections[index];
        if section.property("tile_shape").is_some_and(|shape| shape != "0") {
            return Err("only square tiles are supported, and its `tile_shape` is another".into());
        }
        let (tile_size, mut pieces) = (pair(section, "tile_size", USUAL_TILE)?, BTreeMap::new());
        for &(key, value) in &section.properties {
            let Some(id) = key.strip_prefix("sources/").and_then(|id| id.parse().ok()) else {
                continue;
            };
            let source = document.resource(value).ok_or(format!("source {id} is missing"))?;
            let read = self.atlas(id, source, tile_size, &mut pieces);
            read.map_err(|cause| format!("source {id}: {cause}"))?;
        }
        let values = BTreeMap::from_iter(section.properties.iter().copied());
        for number in 0.. {
            let Some(mode) = values.get(&*format!("terrain_set_{number}/mode")) else { break };
            let set = self.terrain_set(index, &values, number, mode, pieces.remove(&number))?;
            self.tileset.add_set(set)?;
            self.godot.owners.push(self.godot.resources.len());
        }
        self.godot.resources.push(TileSetResource {
            copy: (section.tag == "sub_resource").then(|| self.copy_of(index)),
            collision_layer: values
                .get("physics_layer_0/collision_layer")
                .and_then(|it| it.parse().ok()),
        });
        Ok(())
    }

    fn terrain_set(
        &self,
        tile_set: usize,
        values: &TileData,
        number: usize,
        mode: &str,
        pieces: Option<Vec<Piece>>,
    ) -> Result<TerrainSet, String> {
        let mode = match mode {
            "1" => TerrainMode::Corners,
            "2" => TerrainMode::Sides,
            _ => TerrainMode::CornersAndSides,
        };
        let terrain = |index: usize| {
            let value = |key| values.get(&*format!("terrain_set_{number}/terrain_{index}/{key}"));
            Some(Terrain { name: unquoted(value("name")?) })
        };
        let (terrains, pieces) =
            (Vec::from_iter((0..).map_while(terrain)), pieces.unwrap_or_default());
        let used = pieces.iter().flat_map(|piece| piece.around.into_iter().chain(piece.centre));
        if let Some(last) = used.max().filter(|&last| usize::from(last) > terrains.len()) {
            return Err(format!(
                "a tile has terrain {}, which terrain set {number} lacks",
                last - 1
            ));
        }
        // A set is called after the first node that uses its TileSet.
        let uses_it = |node: &&Section| {
            node.property("tile_set").is_some_and(|it| self.document.references(it) == [tile_set])
        };
        let id = self.document.sections[tile_set].attribute("id");
        let owner = self.document.sections.iter().find(uses_it).map(|node| node.attribute("name"));
        let name = match (owner, number) {
            (Some(node), 0) => node,
            (Some(node), _) => format!("{node} {number}"),
            (None, _) => number.to_string(),
        };
        let mut set = TerrainSet::new(name, mode, terrains, pieces);
        set.aliases = vec![number.to_string(), mode.name().into()];
        set.aliases.extend((!id.is_empty()).then_some(id));
        Ok(set)
    }

    /// Adds an atlas as a sheet, and its tiles to the pieces of their terrain sets.
    fn atlas(
        &mut self,
        id: u16,
        source: &Section,
        tile_size: (u32, u32),
        pieces: &mut BTreeMap<usize, Vec<Piece>>,
    ) -> Result<(), String> {
        let has_terrains = source.properties.iter().any(|(key, _)| key.ends_with("/terrain_set"));
        let texture = source.property("texture").and_then(|it| self.document.resource(it));
        let size = pair(source, "texture_region_size", USUAL_TILE)?;
        let texture = match texture.filter(|it| it.tag == "ext_resource") {
            Some(texture) if size == tile_size && size.0.min(size.1) > 0 => texture,
            found => {
                let cause = match found {
                    Some(_) => "tiles of another size than the TileSet's are not supported",
                    None => {
                        "only an atlas in this file, with an image file as its texture, is supported"
                    }
                };
                if has_terrains {
                    return Err(cause.into());
                }
                self.tileset.remarks.push(format!("source {id} is left out: {cause}"));
                return Ok(());
            }
        };
        let path = self.document.file_of(texture);
        let picture = Arc::new(self.tileset.read_image(self.document.files, &path)?);
        let (margin, spacing) =
            (pair(source, "margins", [0, 0])?, pair(source, "separation", [0, 0])?);
        let sheet = Sheet::cut(picture, size, margin, spacing).at(path);
        let (columns, rows, index) = (sheet.columns, sheet.rows, self.tileset.add_sheet(sheet)?);

        let (mut tiles, mut left_out) = (BTreeSet::new(), BTreeSet::new());
        let large = BTreeSet::from_iter(
            source.properties.iter().filter_map(|(key, _)| key.strip_suffix("/size_in_atlas")),
        );
        for ((column, row, alternative), data) in tiles_of(source) {
            let place = |cause: &str| format!("tile {column}:{row}: {cause}");
            let set = data.get("terrain_set").and_then(|it| it.parse::<usize>().ok());
            if column >= columns || row >= rows {
                return Err(place("it lies beyond the image; has that been cropped?"));
            }
            let is_large = large.contains(&*format!("{column}:{row}"));
            if is_large && set.is_some() {
                return Err(place("a terrain tile that covers several cells is not supported"));
            }
            let number = row * columns + column;
            tiles.extend((!is_large).then_some(number));
            let Some(set) = set else { continue };
            let alternative = u8::try_from(alternative)
                .map_err(|_| place("alternatives past 255 are not supported"))?;
            left_out.extend(
                ["texture_origin", "modulate", "material"]
                    .into_iter()
                    .filter(|key| data.contains_key(key)),
            );
            let sprite = Sprite { sheet: index, alternative, ..Sprite::numbered(number) };
            pieces.entry(set).or_default().push(piece(sprite, &data));
        }
        let remark =
            |key| format!("the `{key}` of tiles in source {id} is left out of our pictures");
        self.tileset.remarks.extend(left_out.into_iter().map(remark));
        self.godot.sources.push(AtlasSource { owner: self.godot.resources.len(), id, tiles });
        Ok(())
    }

    fn copy_of(&self, tile_set: usize) -> ResourceCopy {
        let sections = &self.document.sections;
        let needed = reached(tile_set, |index| self.document.references(sections[index].text));
        let mut copy =
            ResourceCopy { id: sections[tile_set].attribute("id"), ..Default::default() };
        for section in needed.into_iter().map(|index| &sections[index]) {
            if section.tag == "sub_resource" {
                copy.sections += &format!("{}\n\n", section.text);
            } else {
                let (class, id) = (section.attribute("type"), section.attribute("id"));
                copy.files.push(ExternalResource {
                    class,
                    id,
                    path: self.document.file_of(section),
                });
            }
        }
        copy
    }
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

fn piece(sprite: Sprite, data: &TileData) -> Piece {
    let terrain = |key: &str| data.get(key)?.parse::<TerrainId>().ok()?.checked_add(1);
    let flags = ["transpose", "flip_h", "flip_v"].map(|key| data.get(key) == Some(&"true"));
    Piece {
        sprite: sprite.oriented(Orientation::from_flags(flags)),
        around: PEERING_BITS
            .map(|bit| terrain(&format!("terrains_peering_bit/{bit}")).unwrap_or(NO_TERRAIN)),
        centre: terrain("terrain"),
        weight: data.get("probability").and_then(|it| it.parse().ok()).unwrap_or(1.0),
    }
}
