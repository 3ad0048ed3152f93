//! Kinds of country, as data.

use std::collections::BTreeSet;

use crate::{
    level::{Tile, TileId, TileSet},
    params::{Names, Problem, Step, params},
    passes::{Library, Scope, SharedFile, Shortfall},
};

params! {
    /// A kind of country. A room of a flow that has its name as a tag becomes such a region.
    pub struct Biome {
        /// What flows and passes call it. Its regions get this tag.
        [always] name: String = "moor".into() => identifier(),
        /// The tile that a player walks on.
        ground: String = "grass".into() => names(Names::StockTile),
        /// The tile round it. Two regions are parted by that of the one whose `height` is further from 0.5.
        border: String = "thicket".into() => names(Names::StockTile),
        /// The tile of a way through that border, such as a ford or a bridge. If unset, it is the ground.
        crossing: Option<String> = None => names(Names::StockTile),
        /// How high it lies, from the sea at 0 to the peaks at 1.
        height: f32 = 0.5 => share(),
        /// How large its regions are, against others.
        size: f32 = 1.0 => within(0.25, 4),
        /// What a Vegetation pass strews over it. Earlier entries go first.
        cover: Vec<Cover> = Vec::new(),
    }
}

params! {
    /// A tile that grows or lies on a biome's ground.
    pub struct Cover {
        /// The tile.
        [always] tile: String = "tree".into() => names(Names::StockTile),
        /// About what share of the ground it takes.
        [always] share: f32 = 0.05 => share(),
        /// At 0 it is spread evenly, and at 1 it stands only in clumps.
        clumping: f32 = 0.8 => share(),
    }
}

/// A biome, with the level's ids of its tiles.
#[derive(Clone, Copy)]
pub struct Country<'a> {
    pub biome: &'a Biome,
    pub ground: TileId,
    pub border: TileId,
    pub crossing: Option<TileId>,
}

impl Biome {
    /// The names of the tiles that a Landscape lays for it.
    pub fn land_tiles(&self) -> impl Iterator<Item = &String> {
        [&self.ground, &self.border].into_iter().chain(&self.crossing)
    }

    /// The field of the first tile that would bar a region or leave its border open, and what is wrong with it.
    fn unfit_tile(&self, tiles: &TileSet) -> Option<(&'static str, String)> {
        let fails = |name: &str, suits: fn(&Tile) -> bool| {
            tiles.with_name(name).is_some_and(|tile| !suits(&tiles[tile]))
        };
        let ways = [("ground", Some(&self.ground)), ("crossing", self.crossing.as_ref())];
        let barred = ways.into_iter().find_map(|(field, name)| {
            let name = name.filter(|name| fails(name, Tile::is_open))?;
            Some((field, format!("`{name}` must be walkable, and need no item")))
        });
        let is_open = fails(&self.border, |tile| !tile.walkable);
        barred.or(is_open.then(|| ("border", format!("`{}` must not be walkable", self.border))))
    }

    pub fn problems(&self, scope: &Scope) -> Vec<Problem> {
        let tiles = scope.tiles.with_needed(scope.library.stock_tiles_named(self.land_tiles()));
        let unfit =
            self.unfit_tile(&tiles).map(|(field, it)| Problem::new([Step::Field(field)], it));
        scope.unknown_names(&mut self.clone()).into_iter().chain(unfit).collect()
    }

    /// The level's tile for one of the biome's names. The project's check has not seen a shared file's biomes.
    pub fn tile(&self, name: &str, tiles: &TileSet) -> Result<TileId, Shortfall> {
        tiles.with_name(name).ok_or_else(|| self.refused(format!("there is no tile `{name}`")))
    }

    fn refused(&self, cause: String) -> Shortfall {
        Shortfall(format!("biome `{}`: {cause}", self.name))
    }

    pub fn country(&self, tiles: &TileSet) -> Result<Country<'_>, Shortfall> {
        if let Some((_, cause)) = self.unfit_tile(tiles) {
            return Err(self.refused(cause));
        }
        Ok(Country {
            biome: self,
            ground: self.tile(&self.ground, tiles)?,
            border: self.tile(&self.border, tiles)?,
            crossing: self.crossing.as_ref().map(|name| self.tile(name, tiles)).transpose()?,
        })
    }
}

impl Country<'_> {
    /// The one of two neighbours whose border parts them.
    pub fn or_wilder(self, other: Self) -> Self {
        let wildness = |it: Self| ((it.biome.height - 0.5).abs(), it.border);
        if wildness(other) > wildness(self) { other } else { self }
    }
}

impl<'a> Library<'a> {
    /// The biomes of the project, of its shared files and the built-in ones, each name once.
    pub fn all_biomes(self) -> Vec<&'a Biome> {
        let shared = self.included().chain([SharedFile::outdoors()]).flat_map(|file| &file.biomes);
        let mut seen = BTreeSet::new();
        self.biomes.iter().chain(shared).filter(|it| seen.insert(&it.name)).collect()
    }
}

/// The biome that the first such of some tags names.
pub fn tagged<'a>(biomes: &[&'a Biome], tags: &[String]) -> Option<&'a Biome> {
    tags.iter().find_map(|tag| biomes.iter().copied().find(|biome| biome.name == *tag))
}
