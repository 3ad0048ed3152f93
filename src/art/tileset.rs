//! A tileset, whichever program it was made in.

use std::path::PathBuf;

use super::{Sheet, Sprite, TerrainId, TerrainSet, godot, ldtk};

/// What a project writes in place of a file's name to get a built-in tileset: the one for levels that
/// are seen from above, and the one for side views.
pub const DUNGEON_TILESET: &str = "levelloom:dungeon";
pub const SIDE_TILESET: &str = "levelloom:side";

/// The built-in tileset that suits a level's point of view.
pub fn built_in_tileset(is_side_view: bool) -> &'static str {
    if is_side_view { SIDE_TILESET } else { DUNGEON_TILESET }
}

/// The program that a tileset was made in, with the details that an export for that program needs.
#[derive(Debug, Default, PartialEq)]
pub enum TilesetOrigin {
    #[default]
    PlainSheet,
    /// The Tiled tileset that each sheet comes from.
    Tiled(Vec<TiledTileset>),
    Godot(godot::TileSets),
    Ldtk(ldtk::AutoLayers),
}

#[derive(Debug, PartialEq)]
pub struct TiledTileset {
    /// The whole tileset, in Tiled's JSON notation.
    pub document: serde_json::Value,
    /// The file that its paths start from. A built-in tileset has none.
    pub file: Option<PathBuf>,
    /// Whether that file is a map, to whose tilesets no other map can refer.
    pub is_embedded: bool,
}

/// A sprite that its tileset names: a Tiled tile with a class, or the tile of an LDtk entity.
#[derive(Debug, PartialEq)]
pub struct ClassedSprite {
    pub class: String,
    pub sprite: Sprite,
    /// How many sprites its picture has, across and down. `sprite` is the top left one.
    pub block: (u32, u32),
    pub weight: f32,
}

#[derive(Debug, Default, PartialEq)]
pub struct ExternalTileset {
    /// Its own file. A built-in tileset and a plain sheet have none.
    pub path: Option<PathBuf>,
    pub origin: TilesetOrigin,
    pub sheets: Vec<Sheet>,
    pub sets: Vec<TerrainSet>,
    pub classes: Vec<ClassedSprite>,
    /// The size of a cell in pixels, if the file gives one apart from the size of its sprites.
    pub grid: Option<(u32, u32)>,
    /// The images and other files that it needs, whether or not they could be read.
    pub companions: Vec<PathBuf>,
    /// Why the tileset cannot be used. Such a tileset still lists its `companions`, so that it is read
    /// again when a missing image comes back.
    pub problem: Option<String>,
    /// A warning for each part of the tileset that Levelloom leaves out.
    pub warnings: Vec<String>,
}

impl ExternalTileset {
    /// The most sheets that a tileset may have, since a sprite names its sheet in one byte.
    pub const MOST_SHEETS: usize = 256;

    pub fn sprite_count(&self) -> u32 {
        self.sheets.iter().map(Sheet::count).fold(0, u32::saturating_add)
    }

    /// The sprite that a project's number stands for. The numbers run on from one sheet to the next.
    pub fn sprite(&self, mut number: u32) -> Option<Sprite> {
        for (index, sheet) in self.sheets.iter().enumerate() {
            if number < sheet.count() {
                return Some(Sprite { sheet: index as u8, ..Sprite::numbered(number) });
            }
            number -= sheet.count();
        }
        None
    }

    /// The sprite that lies some columns and rows on from a numbered one, if its sheet is that large.
    pub fn sprite_in_block(&self, first: u32, within: (u32, u32)) -> Option<Sprite> {
        let first = self.sprite(first)?;
        Some(Sprite {
            number: self.sheet_of(first).number_in_block(first.number, within)?,
            ..first
        })
    }

    pub fn sheet_of(&self, sprite: Sprite) -> &Sheet {
        &self.sheets[usize::from(sprite.sheet)]
    }

    /// The size of a cell in pixels, where a level is drawn with this terrain set.
    pub fn cell_size(&self, set: usize) -> Option<(u32, u32)> {
        let set = &self.sets[set];
        let of_sprites = || Some(self.sheet_of(set.pieces.first()?.sprite).sprite_size);
        set.grid.or(self.grid).or_else(of_sprites)
    }

    pub fn with_class<'a>(&'a self, class: &'a str) -> impl Iterator<Item = &'a ClassedSprite> {
        self.classes.iter().filter(move |it| it.class.eq_ignore_ascii_case(class))
    }

    pub fn set_named(&self, name: &str) -> Option<usize> {
        let exact = self.sets.iter().position(|set| set.name == name);
        exact.or_else(|| self.sets.iter().position(|set| set.is_named(name)))
    }

    /// The set and the id of a terrain. The `preferred` set is searched first, and `Set/Terrain`
    /// names a terrain of another set.
    pub fn terrain(&self, name: &str, preferred: Option<usize>) -> Option<(usize, TerrainId)> {
        let in_set = |set: usize, name| Some((set, self.sets[set].terrain_named(name)?));
        let qualified = || {
            let (set, name) = name.rsplit_once('/')?;
            in_set(self.set_named(set)?, name)
        };
        match preferred {
            Some(set) => in_set(set, name).or_else(qualified),
            None => (0..self.sets.len()).find_map(|set| in_set(set, name)).or_else(qualified),
        }
    }
}
