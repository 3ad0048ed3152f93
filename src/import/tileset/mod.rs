//! Reads the tilesets of Tiled, Godot and LDtk.

mod gdscript;
mod godot;
mod godot_atlas;
mod godot_project;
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

use super::{picture::refuse_large, read_text, side_files::beside};
use crate::{
    Files,
    art::{DUNGEON_TILESET, ExternalTileset, Picture, SIDE_TILESET, Sheet, TerrainSet},
    files::extension_of,
    params::FileContents,
};

pub const TILESET_EXTENSIONS: [&str; 7] = ["tsx", "tsj", "tmx", "tmj", "tres", "tscn", "ldtk"];
/// The most pixels that the images of one tileset may have together.
const MOST_PIXELS: u64 = 1 << 26;
const MOST_SETS: usize = 1024;

static DUNGEON: LazyLock<Arc<ExternalTileset>> = LazyLock::new(|| {
    compiled_in(
        include_str!("../../../projects/tilesets/dungeon.tsx"),
        include_bytes!("../../../projects/tilesets/dungeon.png"),
    )
});

static SIDE: LazyLock<Arc<ExternalTileset>> = LazyLock::new(|| {
    compiled_in(
        include_str!("../../../projects/tilesets/side.tsx"),
        include_bytes!("../../../projects/tilesets/side.png"),
    )
});

fn compiled_in(text: &str, png: &'static [u8]) -> Arc<ExternalTileset> {
    let mut tileset = ExternalTileset::default();
    tiled::read(&mut tileset, text, &Files::given(move |_| Some(png.into())), None)
        .expect("a test reads each built-in tileset");
    tileset.sheets[0].path = None;
    tileset.companions.clear();
    Arc::new(tileset)
}

impl FileContents for ExternalTileset {
    const EXTENSIONS: &[&str] = &TILESET_EXTENSIONS;

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let mut tileset = Self { path: Some(path.into()), ..Self::default() };
        let extension = extension_of(path);
        let text = || read_text(files, path);
        let result = match extension.as_str() {
            "tsx" | "tsj" | "tmx" | "tmj" | "json" | "xml" => {
                tiled::read(&mut tileset, &text()?, files, Some(path))
            }
            "tres" | "tscn" => godot::read(&mut tileset, &text()?, files, path),
            "ldtk" => ldtk::read(&mut tileset, &text()?, files, path),
            other if Picture::EXTENSIONS.contains(&other) => {
                Err("it is a plain sheet, so name it as `image`".into())
            }
            "res" | "scn" => Err("it is binary; in Godot, save it as .tres or .tscn".into()),
            _ => Err(format!("the formats are .{}", TILESET_EXTENSIONS.join(", ."))),
        };
        tileset.problem =
            result.err().map(|cause| format!("cannot use {}: {cause}", path.display()));
        for warning in &mut tileset.warnings {
            *warning = format!("{}: {warning}", path.display());
        }
        Ok(tileset)
    }

    fn built_in(name: &str) -> Option<Arc<Self>> {
        match name {
            DUNGEON_TILESET => Some(DUNGEON.clone()),
            SIDE_TILESET => Some(SIDE.clone()),
            _ => None,
        }
    }

    fn companions(&self) -> &[PathBuf] {
        &self.companions
    }
}

fn refuse_many_pixels(count: u64) -> Result<(), String> {
    if count > MOST_PIXELS {
        let millions = MOST_PIXELS / 1_000_000;
        return Err(format!("its images are past the limit of {millions} million pixels"));
    }
    Ok(())
}

/// An image of a tileset.
struct TilesetImage {
    path: PathBuf,
    picture: Picture,
    is_readable: bool,
}

impl TilesetImage {
    fn cut(self, sprite_size: (u32, u32), margin: (u32, u32), spacing: (u32, u32)) -> Sheet {
        let sheet = Sheet::cut(Arc::new(self.picture), sprite_size, margin, spacing).at(self.path);
        Sheet { is_readable: self.is_readable, ..sheet }
    }
}

impl ExternalTileset {
    /// Reads an image. The tileset's own program may read formats that Levelloom does not, and an
    /// export for that program needs no pixels. So such an image is transparent, at the size that the
    /// tileset has `declared`.
    fn read_image(
        &mut self,
        files: &Files,
        path: PathBuf,
        declared: (u32, u32),
    ) -> Result<TilesetImage, String> {
        self.companions.push(path.clone());
        if !files.has(&path) {
            return Err(format!("its image {} is missing; has it been moved?", path.display()));
        }
        match Picture::read(files, &path) {
            Ok(picture) => Ok(TilesetImage { path, picture, is_readable: true }),
            Err(cause) if extension_of(&path) == "png" || declared.0.min(declared.1) == 0 => {
                Err(cause)
            }
            Err(cause) => {
                refuse_large(declared)?;
                self.warnings
                    .push(format!("{cause}; its tiles are placed, but cannot be drawn here"));
                Ok(TilesetImage {
                    path,
                    picture: Picture::transparent(declared),
                    is_readable: false,
                })
            }
        }
    }

    /// The text of another file that the tileset needs.
    fn read_companion(&mut self, files: &Files, path: &Path) -> Result<String, String> {
        self.companions.push(path.into());
        if !files.has(path) {
            return Err(format!("it needs {}, which is missing", path.display()));
        }
        read_text(files, path)
    }

    /// Adds a sheet, and returns its index.
    fn add_sheet(&mut self, sheet: Sheet) -> Result<u8, String> {
        // A copy in which the sprites that are cut short are whole may be far larger than the image.
        let pixels = |sheet: &Sheet| {
            let of_sprite = u64::from(sheet.sprite_size.0) * u64::from(sheet.sprite_size.1);
            (of_sprite * u64::from(sheet.count())).max(sheet.picture.pixels.len() as u64)
        };
        refuse_many_pixels(self.sheets.iter().chain([&sheet]).map(pixels).sum())?;
        if self.sheets.len() == Self::MOST_SHEETS {
            return Err(format!("it is past the limit of {} images", Self::MOST_SHEETS));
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
