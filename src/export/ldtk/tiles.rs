//! The tilesets and the tile layers of a project of our own.
//!
//! LDtk cannot turn a tile, so a tileset with turned tiles gets a copy of its image with those added below.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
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
    level::{Entity, EntityKind, Map, Role, Tile},
    params::words::capitalised,
    render::{ATLAS_LAYERS, WallPictures, tile_layers, tile_map},
    tiling::{TileLayer, Tiler},
};

/// A sheet as the project has it.
struct DefinedTileset {
    sheet: Sheet,
    uid: i32,
    rel_path: String,
    /// How many sprites the sheet had before any transposed copies were added.
    upright: u32,
}

pub struct OwnTiles {
    /// Whether the first tileset is the diagram's atlas, which all the levels share.
    has_diagram: bool,
    tilesets: Vec<DefinedTileset>,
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
        let (first, art) = (levels[0].map(), &levels[0].art);
        let tiles = tile_map(&first, art, WallPictures::All);
        let (sheets, has_diagram) = (tiles.tile_sheets(), tiles.has_diagram);
        let mut own = Self { has_diagram, tilesets: Vec::new(), layers: BTreeMap::new() };
        // An LDtk layer has one tileset, so each of ours becomes one for each sheet that it uses.
        let (mut layers, mut is_transposed) = (Vec::new(), vec![false; sheets.len()]);
        for level in
            levels.iter().take(if has_diagram && sheets.len() == 1 { 1 } else { usize::MAX })
        {
            for layer in tile_layers(&level.map(), &level.art, WallPictures::All) {
                let mut is_used = vec![sheets.len() == 1; sheets.len()];
                for sprite in layer.sprites.values().iter().flatten() {
                    is_used[sprite.sheet()] = true;
                    is_transposed[sprite.sheet()] |= sprite.is_transposed();
                }
                for used in
                    (0..sheets.len()).filter(|&it| is_used[it]).map(|it| (layer.name.clone(), it))
                {
                    if !layers.contains(&used) {
                        layers.push(used);
                    }
                }
            }
        }
        for (sheet, is_transposed) in sheets.iter().zip(is_transposed) {
            let tileset = own.define_tileset(&first, art, sheet, is_transposed, path, additions)?;
            own.tilesets.push(tileset);
        }
        for (name, sheet) in layers {
            let fixed =
                ATLAS_LAYERS.into_iter().zip(ATLAS_UIDS).find(|it| has_diagram && it.0 == name);
            let title = capitalised(&identifier(&name, "layer"));
            let new = templates::layer(&title, LayerType::Tiles, Some(own.tilesets[sheet].uid));
            let role = format!("tiles of {name}, image {sheet}");
            beneath = additions.layer(&role, beneath, fixed.map(|it| it.1), new)?;
            let uid = additions.list("layers")[beneath]["uid"].as_i64().unwrap_or_default();
            own.layers.insert(uid as i32, (name, sheet));
        }
        Ok(own)
    }

    /// Finds or adds the definition of a sheet. Levels that stay in the project may use an earlier
    /// image, so one that differs gets a definition and a file of its own.
    ///
    /// LDtk can mirror a tile but not turn it, so a sheet whose sprites are turned gets transposed copies.
    /// LDtk also has one margin and one spacing for both ways, and counts a column that is cut short.
    fn define_tileset(
        &self,
        map: &Map,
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
        let is_atlas = self.has_diagram && self.tilesets.is_empty();
        let tiles = if is_atlas { map.tiles.all() } else { &[] };
        let data = Value::from_iter(tiles.iter().enumerate().map(custom_data));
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
        self.tilesets.iter().filter(|it| it.sheet.path.is_none()).filter_map(beside).collect()
    }

    /// The sprite that the art has for a kind of entity.
    pub fn picture(&self, map: &Map, art: &LevelArt, kind: EntityKind) -> Option<TileRect> {
        let sprite = Tiler::of(map, art)?
            .entity_picture(&Entity::new(Role::of_kind(kind), Cell::default()))?
            .sprite;
        let DefinedTileset { sheet, uid, .. } =
            &self.tilesets[sprite.sheet() + usize::from(self.has_diagram)];
        let ((x, y), (w, h)) = (sheet.corner(sprite.number), sheet.sprite_size);
        Some(TileRect { tileset_uid: *uid, x, y, w, h })
    }

    /// Paints a layer, if it is one of the level's tile layers.
    pub fn paint(&self, tile_layers: &[TileLayer], layer: &mut schema::LayerInstance) {
        let Some((name, number)) = self.layers.get(&layer.layer_def_uid) else { return };
        let Some(ours) = tile_layers.iter().find(|it| it.name == *name) else { return };
        let (DefinedTileset { sheet, uid, rel_path, upright }, side) =
            (&self.tilesets[*number], layer.grid_size as i32);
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

/// A tile's name and, on a second line, the item that it needs.
fn custom_data((tile_id, tile): (usize, &Tile)) -> Value {
    let data =
        tile.needs().map_or(tile.name.clone(), |item| format!("{}\nneeds: {item}", tile.name));
    json!({"tileId": tile_id, "data": data})
}
