//! A Tiled map's tilesets: the designer's, by name or as a copy, or one that is made from a sheet.

use std::path::Path;

use serde_json::{Value, json};

use super::{TiledMapWriter, objects::TypedProperties};
use crate::{
    art::{ExternalTileset, Sheet, TiledTileset, TilesetOrigin},
    export::OutputTarget,
    import::beside,
};

/// The Tiled tileset that a sheet comes from, if it does.
pub fn source_of(tileset: &ExternalTileset, sheet: usize) -> Option<&TiledTileset> {
    let TilesetOrigin::Tiled(all) = &tileset.origin else { return None };
    all.get(sheet)
}

impl TiledTileset {
    /// The file by which a map names it, unless the map must hold a copy.
    fn file_to_name(&self, target: OutputTarget) -> Option<&Path> {
        if self.is_embedded || target.options.embeds_tileset { None } else { self.file.as_deref() }
    }

    /// Whether each of its tiles has an image of its own.
    fn is_collection(&self) -> bool {
        self.document.get("image").is_none()
    }
}

pub fn needs_copy(target: OutputTarget, index: usize, sheet: &Sheet) -> bool {
    match target.art.tileset.as_ref().and_then(|tileset| source_of(tileset, index)) {
        Some(own) if own.file_to_name(target).is_some() || own.is_collection() => false,
        _ => sheet.path.is_none() || !sheet.has_whole_sprites() || !sheet.is_spaced_evenly(),
    }
}

impl TiledMapWriter<'_> {
    /// The pixels by which Tiled moves a sheet's sprites. It puts their bottom left on that of their
    /// cell, where a sheet counts from the top left.
    pub(super) fn tile_offset(&self, index: usize) -> (i32, i32) {
        let Some(sheet) = self.tiles.tile_sheets().get(index) else { return (0, 0) };
        let taller = sheet.sprite_size.1 as i32 - self.tiles.cell_size.1 as i32;
        (sheet.offset.0, sheet.offset.1 + taller)
    }

    pub(super) fn tileset(&self, index: usize) -> Value {
        let (sheet, first_gid, target) =
            (&self.tiles.sheets[index], self.first_gids[index], self.job.target);
        let own = self.tileset.and_then(|tileset| source_of(tileset, index));
        if let Some(file) = own.and_then(|own| own.file_to_name(target)) {
            return json!({"firstgid": first_gid, "source": target.path_to(file)});
        }
        let mut tileset = own.map_or(json!({}), |own| copy_of(own, target));
        tileset["firstgid"] = json!(first_gid);
        if !own.is_some_and(TiledTileset::is_collection) {
            let of_sheet = json!({
                "name": sheet.name, "image": target.image_name(&self.tiles.sheets, index),
                "imagewidth": sheet.picture.size.0, "imageheight": sheet.picture.size.1,
                "tilewidth": sheet.sprite_size.0, "tileheight": sheet.sprite_size.1,
                "tilecount": sheet.count(), "columns": sheet.columns,
                "margin": sheet.margin.0, "spacing": sheet.spacing.0,
            });
            for (key, value) in of_sheet.as_object().into_iter().flatten() {
                tileset[key] = value.clone();
            }
        }
        let (x, y) = self.tile_offset(index);
        if (x, y) != (0, 0) {
            tileset["tileoffset"] = json!({"x": x, "y": y});
        }
        if self.tiles.has_diagram && index == 0 {
            let tiles = self.map.tiles.all().iter().enumerate();
            tileset["tiles"] = tiles
                .map(|(id, tile)| {
                    TypedProperties::of_tile(tile).added_to(json!({"id": id, "type": tile.name}))
                })
                .collect();
        }
        tileset
    }
}

/// A tileset as Tiled embeds it in a map of JSON. The image that the export writes for one with a
/// transparent colour has that colour taken out already.
fn copy_of(own: &TiledTileset, target: OutputTarget) -> Value {
    const LEFT_OUT: [&str; 5] =
        ["type", "version", "tiledversion", "transparentcolor", "editorsettings"];
    let mut tileset = own.document.clone();
    if let Some(keys) = tileset.as_object_mut() {
        keys.retain(|key, _| !LEFT_OUT.contains(&key.as_str()));
    }
    let rebased = |name: &str| match &own.file {
        Some(file) if !name.is_empty() && !name.contains("://") => {
            target.path_to(&beside(file, name))
        }
        _ => name.into(),
    };
    complete("tileset", &mut tileset, &rebased);
    tileset
}

/// Gives a part of a tileset what Tiled's XML leaves out and its JSON has, and makes its paths start
/// from the map. `role` is the key under which it stands.
fn complete(role: &str, part: &mut Value, rebased: &dyn Fn(&str) -> String) {
    if let Value::Array(items) = part {
        return items.iter_mut().for_each(|item| complete(role, item, rebased));
    }
    let Value::Object(keys) = part else { return };
    if let Some(class) =
        ["tiles", "objects"].contains(&role).then(|| keys.remove("class")).flatten()
    {
        keys.entry("type").or_insert(class);
    }
    let defaults = match role {
        "tileset" => json!({"margin": 0, "spacing": 0}),
        "objectgroup" => json!({
            "draworder": "topdown", "name": "", "objects": [], "opacity": 1, "type": "objectgroup",
            "visible": true, "x": 0, "y": 0,
        }),
        "objects" => json!({
            "height": 0, "name": "", "opacity": 1, "rotation": 0, "type": "", "visible": true, "width": 0,
            "x": 0, "y": 0,
        }),
        "properties" | "value" => json!({"type": "string"}),
        "transformations" => json!({
            "hflip": false, "vflip": false, "rotate": false, "preferuntransformed": false,
        }),
        "wangsets" => json!({"colors": [], "wangtiles": []}),
        _ => json!({}),
    };
    for (key, value) in defaults.as_object().into_iter().flatten() {
        keys.entry(key).or_insert(value.clone());
    }
    let is_file = keys.get("type").is_some_and(|kind| kind == "file");
    for (key, value) in keys {
        match (key.as_str(), &mut *value) {
            ("image", Value::String(name)) => *name = rebased(name),
            ("value", Value::String(name)) if is_file => *name = rebased(name),
            // The members of a class have names that the designer chose.
            ("value", Value::Object(_)) => {}
            ("visible" | "wrap" | "bold" | "italic", Value::Number(flag)) => {
                *value = json!(flag.as_u64() != Some(0))
            }
            _ => complete(key, value, rebased),
        }
    }
}
