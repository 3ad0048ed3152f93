//! A project's art, as it applies to one level.

use std::{collections::BTreeMap, sync::Arc};

use super::{Art, ExternalTileset};
use crate::{
    Folder,
    grid::Bounds,
    level::{Entity, Heading, Map},
    params::FileLink,
};

/// What one level is drawn and exported with. It travels beside the level's map and never in it, so
/// no pass can depend on it. The default is no art at all, which gives the diagram.
#[derive(Clone, Debug, Default)]
pub struct LevelArt {
    /// The project's `art`, with the themes of the level's depth applied.
    pub settings: Art,
    /// The tileset or the sheet that `settings` names, if it names one.
    pub tileset: Option<Arc<ExternalTileset>>,
    /// The level's seed, from which variants and decoration are chosen.
    pub seed: u64,
    /// For a whole world whose stacks have art of their own, the art of each level by its id.
    pub levels: BTreeMap<String, Arc<Self>>,
    /// For one room of a level, that level's map and the room's rectangle. Its tiles are chosen there, so they
    /// join those of the next room.
    pub cut_from: Option<(Map, Bounds)>,
}

impl LevelArt {
    pub fn new(settings: Art, is_hex: bool, seed: u64) -> Self {
        Self { tileset: settings.source(is_hex).ok(), settings, seed, ..Self::default() }
    }

    /// The rectangle and the art of each level of a whole world, if they do not all have this art.
    pub fn of_levels<'a>(&'a self, map: &'a Map) -> impl Iterator<Item = (Bounds, &'a Self)> {
        let levels = map.levels().iter().filter(|_| !self.levels.is_empty());
        levels.map(move |(id, bounds)| (*bounds, self.levels.get(id).map_or(self, |own| own)))
    }

    /// A message if the picture that the art has for the name of a prop or an enemy is too small for it.
    pub fn mismatch(&self, thing: &Entity, is_side_view: bool) -> Option<String> {
        let tileset = self.tileset.as_ref()?;
        let first_of = |name: &str| self.settings.pictures_of(name, tileset).into_iter().next();
        let faced = thing.faced_name().and_then(|name| first_of(&name));
        let (sprite, block, _) = faced.or_else(|| first_of(&thing.name))?;
        let (across, down) = tileset.sheet_of(sprite).sprite_size;
        let cell = tileset.grid.or(tileset.sheets.first().map(|sheet| sheet.sprite_size))?;
        let (columns, rows) =
            ((block.0 * across).div_ceil(cell.0), (block.1 * down).div_ceil(cell.1));
        let is_turned =
            faced.is_none() && !is_side_view && thing.facing.is_some_and(Heading::is_sideways);
        let (width, height) = if is_turned { thing.block.transposed() } else { thing.block }.size();
        (columns < width || rows < height).then(|| format!("the sprite of `{}` does not match its size: it shows {columns}×{rows} cells of {width}×{height}, and is stretched; give it a size in `entities`", thing.name))
    }

    /// The folder that the art's files were read from.
    pub fn folder(&self) -> &Folder {
        self.settings.tileset.folder()
    }
}
