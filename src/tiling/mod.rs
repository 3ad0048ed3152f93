//! Chooses a level's sprites from its art, in layers. Each choice depends only on the seed and on the
//! cells nearby, so any part of a level can be tiled alone, and an edit changes only what it touches.

mod decoration;
mod entities;
mod faces;
mod features;
mod missing;
mod noise;
mod patchwork;
mod rules;
mod strata;
mod terrains;
#[cfg(test)]
pub mod tests;
mod tile_map;
mod walls;

pub use entities::{EntityPicture, orientation_of};
pub use missing::{MissingArt, MissingPiece, missing_art};
pub use rules::layer_seed;
pub use tile_map::{TileLayer, TileMap};
pub use walls::{hex_wall_mask, is_exposed_wall};

use self::{features::PlainSprites, rules::RuleLayer, strata::strata, terrains::TerrainLayer};
use crate::{
    art::{
        Art, ExternalTileset, LevelArt, NO_TERRAIN, Sheet, Sprite, TerrainId, TerrainMode,
        TilesetOrigin,
    },
    grid::{Bounds, Cell},
    level::{Map, TileId},
    params::Colour,
    random::scramble,
};

/// A sprite on a layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedSprite {
    pub cell: Cell,
    pub sprite: Sprite,
    /// The pixels by which it lies off its cell. Only LDtk's rules shift a sprite, or fade it.
    pub shift: (i32, i32),
    pub opacity: f32,
    /// The index of the LDtk rule that placed the sprite, or 0 if no rule did.
    pub rule: usize,
}

pub struct SpriteLayer {
    pub name: String,
    /// The pixels by which the whole layer lies off the grid.
    pub offset: (i32, i32),
    pub opacity: f32,
    source: LayerSource,
}

enum LayerSource {
    Backdrop,
    /// The plain sprites of wall and floor.
    Ground,
    Terrain(TerrainLayer),
    Rules(RuleLayer),
    Faces,
    /// The plain sprites of the other tiles.
    Features,
    Decoration,
}

impl SpriteLayer {
    fn new(name: &str, source: LayerSource) -> Self {
        Self { name: name.into(), offset: (0, 0), opacity: 1.0, source }
    }

    /// Whether its cells lie on the corners of the level's, and so number one more each way.
    pub fn is_dual(&self) -> bool {
        matches!(&self.source, LayerSource::Terrain(terrain) if terrain.is_dual)
    }
}

/// A map with the art that tiles it. Making one takes no time that depends on the map's size.
pub struct Tiler<'a> {
    pub map: &'a Map,
    pub art: &'a Art,
    level_art: &'a LevelArt,
    /// The cells of the level, which in the map of a whole world are not all.
    frame: Bounds,
    pub tileset: &'a ExternalTileset,
    /// Whether the layers lie over the diagram. They then leave out each tile that has no picture, and
    /// like the diagram they give no piece to a wall that borders nothing else.
    pub is_over_diagram: bool,
    /// The width and height of a cell, in the tileset's pixels.
    pub cell_size: (u32, u32),
    /// The layers, from bottom to top.
    pub layers: Vec<SpriteLayer>,
    /// For each terrain set, the terrain of each tile.
    terrains: Vec<Vec<TerrainId>>,
    plain: PlainSprites,
    has_slopes: bool,
    /// Cells that are drawn as wall whatever they are, such as secret doors that are not yet found.
    pub walled: Vec<Cell>,
}

impl<'a> Tiler<'a> {
    /// The tiler of a map, unless its art names no pictures, or names an LDtk project that has no tiles
    /// to give another program.
    pub fn of(map: &'a Map, art: &'a LevelArt) -> Option<Self> {
        Self::even_if_blank(map, art).filter(|tiler| {
            let has_image = |sheet: &Sheet| sheet.is_readable || sheet.path.is_some();
            !matches!(tiler.tileset.origin, TilesetOrigin::Ldtk(_))
                || !tiler.layers.is_empty() && tiler.tileset.sheets.iter().any(has_image)
        })
    }

    /// The same tiler for one level in the map of a whole world.
    pub fn within(self, frame: Bounds) -> Self {
        Self { frame, ..self }
    }

    /// Whether any of its images can be drawn.
    pub fn can_be_drawn(&self) -> bool {
        self.tileset.sheets.iter().any(|sheet| sheet.is_readable)
    }

    /// Like [`Self::of`], and also for an LDtk project with no tiles, whose IntGrids can still be filled.
    pub fn even_if_blank(map: &'a Map, level_art: &'a LevelArt) -> Option<Self> {
        let (art, tileset) = (&level_art.settings, level_art.tileset.as_deref()?);
        let (matched, plain) = (art.matched_terrains(tileset), PlainSprites::of(map, art, tileset));
        let mut sets = Vec::new();
        for &(_, set, _) in &matched {
            if !sets.contains(&set) {
                sets.push(set);
            }
        }
        let first_set = sets.first().copied().or(tileset.set_named(&art.terrain_set));
        let cell_size = first_set.and_then(|set| tileset.cell_size(set)).or(tileset.grid);
        let cell_size = cell_size.or(tileset.sheets.first().map(|sheet| sheet.sprite_size))?;
        let is_over_diagram = art.is_over_diagram(map.grid.is_hex());
        let terrains = terrains_of_tiles(map, tileset, &matched, &plain, is_over_diagram);

        let mut layers = Vec::new();
        if art.backdrop.is_some() {
            layers.push(SpriteLayer::new("backdrop", LayerSource::Backdrop));
        }
        if plain.has_ground() {
            layers.push(SpriteLayer::new("ground", LayerSource::Ground));
        }
        if let TilesetOrigin::Ldtk(ldtk) = &tileset.origin {
            let on_grid = ldtk.layers.iter().enumerate();
            for (index, layer) in
                on_grid.filter(|(_, it)| tileset.cell_size(it.source) == Some(cell_size))
            {
                let source =
                    LayerSource::Rules(RuleLayer::new(index, ldtk, art, &terrains[layer.source]));
                layers.push(SpriteLayer {
                    offset: layer.offset,
                    opacity: layer.opacity,
                    ..SpriteLayer::new(&layer.name, source)
                });
            }
        } else {
            // The floor lies under all else, wherever the project names it.
            sets.sort_by_cached_key(|&set| {
                !matched.iter().any(|it| (it.0, it.1) == ("floor", set))
            });
            for index in sets {
                let order =
                    Vec::from_iter(matched.iter().filter(|it| it.1 == index).map(|it| it.2));
                let (set, floor) =
                    (&tileset.sets[index], terrains[index][usize::from(TileId::FLOOR.0)]);
                let is_dual = art.dual_grid && set.mode == TerrainMode::Corners;
                let half = |pixels: u32| -i32::from(is_dual) * (pixels / 2) as i32;
                for stratum in strata(set, &order, floor, is_dual) {
                    let terrain =
                        TerrainLayer::new(set, index, &stratum, is_dual, layers.is_empty());
                    layers.push(SpriteLayer {
                        offset: (half(cell_size.0), half(cell_size.1)),
                        ..SpriteLayer::new(&stratum.name, LayerSource::Terrain(terrain))
                    });
                }
            }
        }
        if art.wall_face.is_some() {
            layers.push(SpriteLayer::new("faces", LayerSource::Faces));
        }
        if plain.has_features() {
            layers.push(SpriteLayer::new("features", LayerSource::Features));
        }
        if !art.decoration.is_empty() {
            layers.push(SpriteLayer::new("decoration", LayerSource::Decoration));
        }
        Some(Self {
            map,
            art,
            level_art,
            frame: map.grid.bounds(),
            tileset,
            is_over_diagram,
            cell_size,
            layers,
            terrains,
            plain,
            has_slopes: map.tiles.all().iter().any(|tile| tile.slope.is_some()),
            walled: Vec::new(),
        })
    }

    /// Whether a tile has a sprite or a terrain.
    pub fn has_picture(&self, tile: TileId) -> bool {
        self.plain.has(tile) || self.terrains.iter().any(|of| of[usize::from(tile.0)] != NO_TERRAIN)
    }

    /// The colour behind all the layers.
    pub fn background(&self) -> Colour {
        match &self.tileset.origin {
            TilesetOrigin::Ldtk(ldtk) => ldtk.background,
            _ => None,
        }
        .unwrap_or(self.map.tiles.palette.rock)
    }

    /// The terrain of a cell in one set.
    #[inline]
    fn terrain_at(&self, set: usize, cell: Cell) -> TerrainId {
        self.terrains[set][usize::from(self.ground_at(cell).0)]
    }

    /// The tile of a cell. Beyond the edge, the nearest cell goes on.
    #[inline]
    fn tile_at(&self, cell: Cell) -> TileId {
        let cell = self.frame.nearest(cell);
        if self.walled.contains(&cell) { TileId::WALL } else { self.map.cells()[cell] }
    }

    /// Whether a cell is drawn as wall. Cells beyond the edge are.
    fn is_wall(&self, cell: Cell) -> bool {
        self.map.is_wall(cell) || self.walled.contains(&cell)
    }

    /// Whether a cell is a slope that a sprite shows.
    fn is_slope(&self, cell: Cell) -> bool {
        let tile = self.tile_at(cell);
        self.map.tiles[tile].slope.is_some() && self.plain.has(tile)
    }

    /// The tile whose terrain a cell has, which for a bridge is the tile that it crosses.
    #[inline]
    fn ground_at(&self, cell: Cell) -> TileId {
        let tile = self.tile_under_face(cell);
        if self.plain.is_bridge(tile) { self.crossing(cell).beneath.unwrap_or(tile) } else { tile }
    }

    /// A cell as its own level counts it, so that a level looks the same alone and in its world.
    fn in_level(&self, cell: Cell) -> Cell {
        cell.shifted(-self.frame.min.x, -self.frame.min.y)
    }

    /// A number from 0 up to 1 that is the same each time for one cell and one `purpose`.
    fn roll(&self, cell: Cell, purpose: usize) -> f32 {
        let cell = self.in_level(cell);
        let place = (cell.y as u64) << 40 ^ (cell.x as u64) << 20 ^ purpose as u64;
        (scramble(scramble(self.level_art.seed) ^ place) >> 40) as f32 / (1 << 24) as f32
    }

    /// Every cell of a layer.
    pub fn bounds(&self, layer: &SpriteLayer) -> Bounds {
        let (whole, more) = (self.frame, i32::from(layer.is_dual()));
        whole.including(whole.max.shifted(more, more))
    }

    /// Calls `each` with the sprites of a layer that may show within `view`, from bottom to top.
    pub fn place(&self, layer: &SpriteLayer, view: Bounds, mut each: impl FnMut(PlacedSprite)) {
        let off = |pixels: i32, size: u32| pixels.unsigned_abs().div_ceil(size) as i32;
        let cells_off = |(x, y)| off(x, self.cell_size.0).max(off(y, self.cell_size.1));
        let overhang = |sheet: &Sheet| {
            let wider = |sprite: u32, cell: u32| sprite.saturating_sub(cell) as i32;
            let (sprite, cell) = (sheet.sprite_size, self.cell_size);
            cells_off(sheet.offset) + cells_off((wider(sprite.0, cell.0), wider(sprite.1, cell.1)))
        };
        let offset =
            cells_off(layer.offset) + self.tileset.sheets.iter().map(overhang).max().unwrap_or(0);
        if let LayerSource::Rules(rules) = &layer.source {
            let cells = view.grown(offset + rules.reach(self)).clipped(self.bounds(layer));
            let mut placed = Vec::new();
            cells.cells().for_each(|cell| rules.run(self, cell, &mut placed));
            placed.sort_by_key(|placement| std::cmp::Reverse(placement.rule));
            return placed.into_iter().for_each(each);
        }
        for cell in view.grown(offset).clipped(self.bounds(layer)).cells() {
            if let Some(sprite) = self.single_sprite(layer, cell) {
                each(PlacedSprite { cell, sprite, shift: (0, 0), opacity: 1.0, rule: 0 });
            }
        }
    }

    fn single_sprite(&self, layer: &SpriteLayer, cell: Cell) -> Option<Sprite> {
        match &layer.source {
            LayerSource::Backdrop => self.backdrop_sprite(cell),
            LayerSource::Ground => self.ground_sprite(cell),
            LayerSource::Terrain(terrain) => terrain.sprite(self, cell),
            LayerSource::Faces => self.face_sprite(cell),
            LayerSource::Features => self.feature_sprite(cell),
            LayerSource::Decoration => self.decoration_sprite(cell),
            LayerSource::Rules(_) => None,
        }
    }

    /// About the colour that a cell has from afar, if its sprites lie on the colour `beneath`.
    pub fn colour(&self, cell: Cell, beneath: Colour) -> Colour {
        let (mut colour, mut placed) = (beneath, Vec::new());
        for layer in &self.layers {
            if let LayerSource::Rules(rules) = &layer.source {
                rules.run(self, cell, &mut placed);
            }
            let of_rules = placed.drain(..).rev().map(|it| (it.sprite, it.opacity));
            for (sprite, opacity) in of_rules.chain(self.single_sprite(layer, cell).zip(Some(1.0)))
            {
                let [r, g, b, a] = self.tileset.sheet_of(sprite).average(sprite.number);
                colour =
                    colour.mix(Colour([r, g, b]), f32::from(a) / 255.0 * opacity * layer.opacity);
            }
        }
        colour
    }
}

/// For each terrain set, the terrain of each tile.
///
/// A tile that the art does not mention is taken for wall or floor. One that it shows in another set
/// or by a sprite lies on the floor, unless rules read the set, which must see a solid tile as wall.
/// Over the diagram, a tile has no terrain but its own.
fn terrains_of_tiles(
    map: &Map,
    tileset: &ExternalTileset,
    matched: &[(&str, usize, TerrainId)],
    plain: &PlainSprites,
    is_over_diagram: bool,
) -> Vec<Vec<TerrainId>> {
    let in_set = |set: usize| {
        let own = |tile: TileId| {
            let name = &map.tiles[tile].name;
            matched.iter().find(|it| it.0 == name && it.1 == set).map(|it| it.2)
        };
        let terrain = |tile: TileId| {
            if is_over_diagram {
                return own(tile);
            }
            let is_shown = plain.has(tile) || matched.iter().any(|it| it.0 == map.tiles[tile].name);
            let lies_on_floor = is_shown && tileset.sets[set].mode != TerrainMode::Rules;
            let is_floor = lies_on_floor || map.tiles.is_walkable(tile);
            own(tile).or(own(if is_floor { TileId::FLOOR } else { TileId::WALL }))
        };
        let tiles = (0..map.tiles.all().len()).map(|tile| TileId(tile as u8));
        tiles.map(|tile| terrain(tile).unwrap_or(NO_TERRAIN)).collect()
    };
    (0..tileset.sets.len()).map(in_set).collect()
}

/// Picks by weight, given a roll from 0 up to 1. What has no weight is picked only as a last resort.
fn weighted<T>(options: impl Iterator<Item = (T, f32)> + Clone, roll: f32) -> Option<T> {
    let mut left = roll * options.clone().map(|(_, weight)| weight.max(0.0)).sum::<f32>();
    let mut last = None;
    for (option, weight) in options {
        if weight > 0.0 || last.is_none() {
            (last, left) = (Some(option), left - weight.max(0.0));
        }
        if left < 0.0 {
            break;
        }
    }
    last
}
