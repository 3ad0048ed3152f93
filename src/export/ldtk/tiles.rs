//! The tilesets and the tile layers of a project of our own.
//!
//! LDtk cannot turn a tile, so a tileset with turned tiles gets a copy of its image with those added below.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde_json::{Value, json};

use super::{
    Snapshot,
    definitions::{ATLAS_UIDS, Additions, FIRST_TILESET_UID},
    schema, templates,
};
use crate::{
    art::{
        LevelArt, Sheet, Sprite, SpriteOrientation,
        ldtk::{LayerType, TileRect},
    },
    export::{image_name_beside, image_path, names::identifier},
    files::fingerprint,
    grid::Cell,
    level::{Entity, EntityKind, Map, Role, Tile, TileSet},
    params::words::capitalised,
    render::{ATLAS_LAYERS, WallPictures, has_diagram, tile_layers, tile_map},
    tiling::{TileLayer, TileMap, Tiler},
};

/// A sheet as the project has it.
struct DefinedTileset {
    sheet: Sheet,
    uid: i32,
    rel_path: String,
    /// How many sprites the sheet had before any transposed copies were added.
    upright: u32,
}

/// What decides the sheets of a level.
#[derive(PartialEq)]
struct Look {
    /// The tiles that the diagram's atlas shows, if the first sheet is that.
    diagram: Option<Arc<TileSet>>,
    sheets: Vec<Sheet>,
}

impl Look {
    fn of(map: &Map, art: &LevelArt) -> Self {
        let sheets = art.tileset.iter().flat_map(|tileset| tileset.sheets.clone()).collect();
        Self { diagram: has_diagram(map, art).then(|| map.tiles.clone()), sheets }
    }
}

/// The levels that have one look.
struct LookUse<'a> {
    look: Look,
    first: &'a Snapshot,
    tiles: TileMap,
    /// Whether any sprite of each sheet is turned.
    is_transposed: Vec<bool>,
}

pub struct OwnTiles {
    /// The levels of a world may differ in their look. The first level's comes first.
    tilesets: Vec<(Look, Vec<DefinedTileset>)>,
    /// By the uid of a layer's definition, the name of our layer and the index of the sheet.
    layers: BTreeMap<i32, (String, usize)>,
}

impl OwnTiles {
    /// Adds the tilesets and the layers that some levels need, above the layer at index `beneath`.
    pub fn define(
        levels: &[Snapshot],
        path: &Path,
        additions: &mut Additions,
        mut beneath: usize,
    ) -> Result<Self, String> {
        let (uses, layers) = looks_and_layers(levels);
        let mut own = Self { tilesets: Vec::new(), layers: BTreeMap::new() };
        for LookUse { look, first, tiles, is_transposed } in uses {
            let mut defined = Vec::new();
            for (sheet, is_transposed) in tiles.tile_sheets().iter().zip(is_transposed) {
                let shown = look.diagram.as_ref().filter(|_| defined.is_empty());
                let shown = shown.map_or(&[][..], |tiles| tiles.all());
                defined.push(Self::define_tileset(
                    shown,
                    &first.art,
                    sheet,
                    is_transposed,
                    path,
                    additions,
                )?);
            }
            own.tilesets.push((look, defined));
        }
        for (name, sheet) in layers {
            let is_diagram = sheet == 0 && own.tilesets.iter().any(|it| it.0.diagram.is_some());
            let fixed =
                ATLAS_LAYERS.into_iter().zip(ATLAS_UIDS).find(|it| is_diagram && it.0 == name);
            let title = capitalised(&identifier(&name, "layer"));
            let tileset = own.tilesets.iter().find_map(|it| Some(it.1.get(sheet)?.uid));
            let new = templates::layer(&title, LayerType::Tiles, tileset);
            let role = format!("tiles of {name}, image {sheet}");
            beneath = additions.layer(&role, beneath, fixed.map(|it| it.1), new)?;
            let uid = additions.list("layers")[beneath]["uid"].as_i64().unwrap_or_default();
            own.layers.insert(uid as i32, (name, sheet));
        }
        Ok(own)
    }

    /// Finds or adds the definition of a sheet, which as an atlas begins with the `shown` tiles. Levels that
    /// stay in the project may use an earlier image, so one that differs gets a definition and a file of its own.
    ///
    /// LDtk can mirror a tile but not turn it, so a sheet whose sprites are turned gets transposed copies.
    /// LDtk also has one margin and one spacing for both ways, and counts a column that is cut short.
    fn define_tileset(
        shown: &[Tile],
        art: &LevelArt,
        sheet: &Sheet,
        is_transposed: bool,
        path: &Path,
        additions: &mut Additions,
    ) -> Result<DefinedTileset, String> {
        let ((width, height), upright) = (sheet.sprite_size, sheet.count());
        if width != height {
            return Err(format!(
                "LDtk's tiles are square, and those of `{}` are {width}×{height}",
                sheet.name
            ));
        }
        let columns = sheet
            .picture
            .size
            .0
            .saturating_sub(2 * sheet.margin.0)
            .div_ceil(width + sheet.spacing.0);
        let is_usable = !is_transposed && sheet.is_spaced_evenly() && columns == sheet.columns;
        let sheet =
            if is_usable { sheet.clone() } else { sheet.packed((width, height), is_transposed) };
        let data = Value::from_iter(shown.iter().enumerate().map(custom_data));
        let mut new =
            templates::tileset(&capitalised(&identifier(&sheet.name, "tileset")), &sheet, &data);
        let present = additions.list("tilesets");
        // An image that has a file is known by its path, and any other by a fingerprint in its tags.
        let (rel_path, known_by) = match &sheet.path {
            Some(image) => (art.folder().path_from_export(path, image), "relPath"),
            None => {
                let contents = fingerprint(sheet.rgba()) ^ fingerprint(data.to_string().as_bytes());
                new["tags"] = json!([format!("levelloom_{contents:016x}")]);
                let is_free = |name: &String| present.iter().all(|it| it["relPath"] != **name);
                let name = (0..).map(|it| image_name_beside(path, it)).find(is_free);
                (name.unwrap_or_default(), "tags")
            }
        };
        new["relPath"] = json!(rel_path);
        let same = [known_by, "pxWid", "tileGridSize", "spacing", "padding"];
        if let Some(found) = present.iter().find(|it| same.iter().all(|&key| it[key] == new[key])) {
            let uid = found["uid"].as_i64().unwrap_or_default() as i32;
            let rel_path = found["relPath"].as_str().unwrap_or_default().into();
            return Ok(DefinedTileset { sheet, uid, rel_path, upright });
        }
        let (count, uid) = (present.len(), additions.uids.take(Some(FIRST_TILESET_UID)));
        new["uid"] = json!(uid);
        additions.insert("tilesets", count, new);
        Ok(DefinedTileset { sheet, uid, rel_path, upright })
    }

    /// The images that have no file yet, each with its path. One that the designer has moved in the
    /// editor is theirs.
    pub fn images(&self, path: &Path, tileset_count: usize) -> Vec<(PathBuf, Sheet)> {
        let beside = |tileset: &DefinedTileset| {
            let index =
                (0..tileset_count).find(|&it| image_name_beside(path, it) == tileset.rel_path)?;
            Some((image_path(path, index), tileset.sheet.clone()))
        };
        let all = self.tilesets.iter().flat_map(|it| &it.1);
        let mut images = Vec::<(PathBuf, Sheet)>::new();
        for image in all.filter(|it| it.sheet.path.is_none()).filter_map(beside) {
            if images.iter().all(|known| known.0 != image.0) {
                images.push(image);
            }
        }
        images
    }

    /// The sprite that the art has for a kind of entity.
    pub fn picture(&self, map: &Map, art: &LevelArt, kind: EntityKind) -> Option<TileRect> {
        let sprite = Tiler::of(map, art)?
            .entity_picture(&Entity::new(Role::of_kind(kind), Cell::default()))?
            .sprite;
        let (look, tilesets) = self.tilesets_of(map, art)?;
        let DefinedTileset { sheet, uid, .. } =
            &tilesets[sprite.sheet() + usize::from(look.diagram.is_some())];
        let ((x, y), (w, h)) = (sheet.corner(sprite.number), sheet.sprite_size);
        Some(TileRect { tileset_uid: *uid, x, y, w, h })
    }

    fn tilesets_of(&self, map: &Map, art: &LevelArt) -> Option<&(Look, Vec<DefinedTileset>)> {
        let look = Look::of(map, art);
        self.tilesets.iter().find(|it| it.0 == look)
    }

    pub fn painter(&self, map: &Map, art: &LevelArt) -> Painter<'_> {
        let tilesets = self.tilesets_of(map, art).map_or(&[][..], |it| &it.1);
        Painter { roles: &self.layers, tilesets, layers: tile_layers(map, art, WallPictures::All) }
    }
}

/// Paints the tile layers of one level.
pub struct Painter<'a> {
    roles: &'a BTreeMap<i32, (String, usize)>,
    tilesets: &'a [DefinedTileset],
    layers: Vec<TileLayer>,
}

impl Painter<'_> {
    /// Paints a layer, if it is one of the level's tile layers.
    pub fn paint(&self, layer: &mut schema::LayerInstance) {
        let Some((name, number)) = self.roles.get(&layer.layer_def_uid) else { return };
        let Some(ours) = self.layers.iter().find(|it| it.name == *name) else { return };
        let Some(DefinedTileset { sheet, uid, rel_path, upright }) = self.tilesets.get(*number)
        else {
            return;
        };
        let side = layer.grid_size as i32;
        if layer.tileset_uid != Some(*uid) {
            (layer.tileset_uid, layer.override_tileset_uid) = (Some(*uid), Some(*uid));
            layer.tileset_path = Some(rel_path.clone());
        }
        let (grid, offset) =
            (ours.sprites.grid(), (ours.offset.0 + sheet.offset.0, ours.offset.1 + sheet.offset.1));
        (layer.columns, layer.rows) = (grid.width as u32, grid.height as u32);
        (layer.px_offset_x, layer.px_offset_y) = offset;
        (layer.total_offset_x, layer.total_offset_y) = offset;
        layer.grid_tiles.extend(grid.cells().filter_map(|cell| {
            let sprite = ours.sprites[cell].filter(|it| it.sheet() == *number)?;
            let [is_transposed, across, down] = sprite.orientation.flags();
            let sprite = Sprite::numbered(sprite.number + upright * u32::from(is_transposed))
                .oriented(SpriteOrientation::from_flags([false, across, down]));
            let (px, index) = ([cell.x * side, cell.y * side], cell.y * grid.width + cell.x);
            Some(schema::TileInstance::of(sheet, sprite, px, [index], 1.0))
        }));
    }
}

/// The looks of some levels, and from the bottom up the name and the sheet of each layer that they need. An LDtk
/// layer has one tileset, so each of ours becomes one for each sheet that it uses.
fn looks_and_layers(levels: &[Snapshot]) -> (Vec<LookUse<'_>>, Vec<(String, usize)>) {
    let (mut uses, mut layers) = (Vec::<LookUse>::new(), Vec::new());
    for level in levels {
        let map = level.map();
        let look = Look::of(&map, &level.art);
        let known = uses.iter().position(|it| it.look == look);
        // The diagram alone has the same layers in every level.
        if known.is_some() && look.sheets.is_empty() {
            continue;
        }
        let index = known.unwrap_or(uses.len());
        if known.is_none() {
            let tiles = tile_map(&map, &level.art, WallPictures::All);
            let is_transposed = vec![false; tiles.tile_sheets().len()];
            uses.push(LookUse { look, first: level, tiles, is_transposed });
        }
        let (is_transposed, mut above) = (&mut uses[index].is_transposed, layers.len());
        // A layer that only this level has goes beneath those that it has above that one.
        for layer in tile_layers(&map, &level.art, WallPictures::All).iter().rev() {
            let mut is_used = vec![is_transposed.len() == 1; is_transposed.len()];
            for sprite in layer.sprites.values().iter().flatten() {
                is_used[sprite.sheet()] = true;
                is_transposed[sprite.sheet()] |= sprite.is_transposed();
            }
            for sheet in (0..is_used.len()).rev().filter(|&it| is_used[it]) {
                let used = (layer.name.clone(), sheet);
                match layers.iter().position(|it| *it == used) {
                    Some(position) => above = above.min(position),
                    None => layers.insert(above, used),
                }
            }
        }
    }
    (uses, layers)
}

/// A tile's name and, on a second line, the item that it needs.
fn custom_data((tile_id, tile): (usize, &Tile)) -> Value {
    let data =
        tile.needs().map_or(tile.name.clone(), |item| format!("{}\nneeds: {item}", tile.name));
    json!({"tileId": tile_id, "data": data})
}
