//! Reads the tilesets of Tiled, Godot and LDtk.

mod godot;
mod godot_scene;
pub mod godot_text;
mod ldtk;
#[cfg(test)]
mod tests;
mod tiled;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use super::{read_text, side_files::beside};
use crate::{
    Files,
    art::{BUILT_IN_TILESET, ExternalTileset, Picture, Sheet, TerrainSet},
    files::extension_of,
    params::FileContents,
};

pub const TILESET_EXTENSIONS: [&str; 5] = ["tsx", "tsj", "tres", "tscn", "ldtk"];
/// The most pixels that the images of one tileset may have together.
const MOST_PIXELS: usize = 1 << 26;
const MOST_SETS: usize = 1024;

static BUILT_IN: LazyLock<Arc<ExternalTileset>> = LazyLock::new(|| {
    let (mut tileset, png) =
        (ExternalTileset::default(), include_bytes!("../../../projects/tilesets/dungeon.png"));
    let text = include_str!("../../../projects/tilesets/dungeon.tsx");
    tiled::read(&mut tileset, text, |_, _| Ok((Picture::decode(png)?, None)))
        .expect("a test reads the built-in tileset");
    Arc::new(tileset)
});

impl FileContents for ExternalTileset {
    const EXTENSIONS: &[&str] = &TILESET_EXTENSIONS;

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let mut tileset = Self { path: Some(path.into()), ..Self::default() };
        let extension = extension_of(path);
        let text = || read_text(files, path);
        let result = match extension.as_str() {
            "tsx" | "tsj" | "json" | "xml" => {
                tiled::read(&mut tileset, &text()?, |tileset, name| {
                    let image = beside(path, name);
                    Ok((tileset.read_image(files, &image)?, Some(image)))
                })
            }
            "tres" | "tscn" => godot::read(&mut tileset, &text()?, files, path),
            "ldtk" => ldtk::read(&mut tileset, &text()?, files, path),
            "png" => Err("it is a plain sheet, so name it as `image`".into()),
            "res" | "scn" => Err("it is binary; in Godot, save it as .tres or .tscn".into()),
            _ => Err(format!("the formats are .{}", TILESET_EXTENSIONS.join(", ."))),
        };
        tileset.fault = result.err().map(|cause| format!("cannot use {}: {cause}", path.display()));
        for remark in &mut tileset.remarks {
            *remark = format!("{}: {remark}", path.display());
        }
        Ok(tileset)
    }

    fn built_in(name: &str) -> Option<Arc<Self>> {
        (name == BUILT_IN_TILESET).then(|| BUILT_IN.clone())
    }

    fn companions(&self) -> &[PathBuf] {
        &self.images
    }
}

impl ExternalTileset {
    fn read_image(&mut self, files: &Files, path: &Path) -> Result<Picture, String> {
        self.images.push(path.into());
        if !files.has(path) {
            return Err(format!("its image {} is missing; has it been moved?", path.display()));
        }
        Picture::read(files, path)
    }

    /// Adds a sheet, and returns its index.
    fn add_sheet(&mut self, sheet: Sheet) -> Result<u8, String> {
        let pixels = self.sheets.iter().chain([&sheet]).map(|it| it.picture.pixels.len());
        if self.sheets.len() == Self::MOST_SHEETS || pixels.sum::<usize>() > MOST_PIXELS {
            return Err(format!(
                "it is past the limit of {} images and {} million pixels",
                Self::MOST_SHEETS,
                MOST_PIXELS / 1_000_000
            ));
        }
        self.sheets.push(sheet);
        Ok((self.sheets.len() - 1) as u8)
    }

    fn add_set(&mut self, set: TerrainSet) -> Result<(), String> {
        if set.terrains.len() > TerrainSet::MOST_TERRAINS || self.sets.len() == MOST_SETS {
            return Err(format!(
                "`{}` is past the limit of {MOST_SETS} sets of {} terrains",
                set.name,
                TerrainSet::MOST_TERRAINS
            ));
        }
        self.sets.push(set);
        Ok(())
    }
}
