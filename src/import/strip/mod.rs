//! Strips a linked file down to what generating and exporting need, since a bundle goes to players.
//!
//! The result is read by the same reader as the original, and gives the same levels and exports.

mod godot;
mod ldtk;
mod tiled;

use std::{collections::BTreeSet, path::Path, sync::Arc};

use serde_json::Value;

use super::{JsonKind, plain, read_text, tiled::notation};
use crate::{
    Files,
    art::{Picture, godot::GodotScene},
    files::extension_of,
    params::FileContents,
};

/// What a project uses a file for. Its tilesets are always kept.
#[derive(Clone, Default)]
pub struct Needs {
    pub is_image: bool,
    /// The indices of its levels that are imported.
    pub levels: BTreeSet<usize>,
    /// What was read from it, if it is an entity's scene.
    pub scene: Option<Arc<GodotScene>>,
}

/// What a file names by a path.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Image,
    /// A map of a Tiled world.
    Map,
    Other,
}

/// Gives the path that takes the place of one in a file.
type Rename<'a> = &'a mut dyn FnMut(&str, Named) -> String;

/// The stripped contents of the file at an absolute path.
pub fn stripped(path: &Path, needs: &Needs, rename: Rename) -> Result<Vec<u8>, String> {
    let (extension, text) = (extension_of(path), || read_text(&Files::Disk, path));
    let text = match extension.as_str() {
        _ if needs.is_image || extension == "png" => return pixels_only(path),
        "txt" => plain::with_only(&text()?, &needs.levels),
        "csv" => text()?,
        "world" => tiled::stripped_world(&text()?, needs, rename)?,
        "tres" | "tscn" => godot::stripped(&text()?, path, needs, rename)?,
        _ if needs.scene.is_some() => godot::stripped(&text()?, path, needs, rename)?,
        _ => {
            let text = text()?;
            match JsonKind::of(&text) {
                Ok(JsonKind::Ldtk) => ldtk::stripped(&text, path, &needs.levels, rename)?,
                Ok(JsonKind::Level) => text,
                // Any other JSON, such as an attack file, has none of the keys that this changes.
                _ => tiled::stripped(notation::parse(&text)?, needs, rename).to_string(),
            }
        }
    };
    Ok(text.into_bytes())
}

/// A PNG with no notes, layers or further frames. Of an image that we cannot read, only the path is used.
fn pixels_only(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    if let Ok(picture) = Picture::read(&Files::Disk, path) {
        picture.encode(&mut bytes).map_err(|cause| cause.to_string())?;
    }
    Ok(bytes)
}

fn rename_in(path: &mut Value, named: Named, rename: Rename) {
    if let Value::String(path) = path
        && !path.is_empty()
    {
        *path = rename(path, named);
    }
}
