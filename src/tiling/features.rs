//! The tiles that are shown by plain sprites, and the bridges among them.

use super::{Tiler, weighted};
use crate::{
    art::{Art, ExternalTileset, Sprite, SpriteOrientation},
    grid::Cell,
    level::{Map, Tile, TileId},
};

/// How far a bridge is followed to find its ends, in cells.
const LONGEST_LOOK: i32 = 24;

/// For each tile, its sprites with their weights, and whether it is a bridge.
pub struct PlainSprites(Vec<(Vec<(Sprite, f32)>, bool)>);

impl PlainSprites {
    /// A tile has the sprites that the project picks, or else those whose class is its name. A slope
    /// with neither takes the one that goes with the wall's terrain.
    pub fn of(map: &Map, art: &Art, tileset: &ExternalTileset) -> Self {
        let of_tile = |tile: &Tile| {
            let picked = art.tiles.iter().filter(|entry| entry.name == tile.name);
            let mut sprites = Vec::from_iter(
                picked.filter_map(|it| Some((tileset.sprite(it.sprite)?, it.weight))),
            );
            if sprites.is_empty() && art.terrains.iter().all(|entry| entry.tile != tile.name) {
                sprites.extend(
                    tileset
                        .with_class(&tile.name)
                        .filter(|it| it.block == (1, 1))
                        .map(|it| (it.sprite, it.weight)),
                );
            }
            if sprites.is_empty() {
                sprites = art.slope_sprites(tileset, tile);
            }
            (sprites, art.bridges.contains(&tile.name))
        };
        Self(map.tiles.all().iter().map(of_tile).collect())
    }

    fn of_tile(&self, tile: TileId) -> &[(Sprite, f32)] {
        &self.0[usize::from(tile.0)].0
    }

    pub fn has(&self, tile: TileId) -> bool {
        !self.of_tile(tile).is_empty()
    }

    #[inline]
    pub fn is_bridge(&self, tile: TileId) -> bool {
        self.0[usize::from(tile.0)].1
    }

    pub fn has_ground(&self) -> bool {
        self.has(TileId::WALL) || self.has(TileId::FLOOR)
    }

    pub fn has_features(&self) -> bool {
        self.0[2..].iter().any(|(sprites, _)| !sprites.is_empty())
    }
}

pub struct BridgeCrossing {
    /// Whether the way over the bridge runs left and right.
    is_sideways: bool,
    pub beneath: Option<TileId>,
}

impl Tiler<'_> {
    fn variant(&self, tile: TileId, cell: Cell) -> Option<Sprite> {
        weighted(self.plain.of_tile(tile).iter().copied(), self.roll(cell, usize::from(tile.0 > 1)))
    }

    /// The floor lies under every tile but a wall that has a sprite of its own, or no picture at all.
    /// Over the diagram it lies under no other tile, since each has its own colour there.
    pub(super) fn ground_sprite(&self, cell: Cell) -> Option<Sprite> {
        let tile = self.tile_under_face(cell);
        if self.is_over_diagram {
            return if tile > TileId::FLOOR { None } else { self.variant(tile, cell) };
        }
        let is_wall =
            tile == TileId::WALL || !self.map.tiles.is_walkable(tile) && !self.has_picture(tile);
        match is_wall && (self.plain.has(TileId::WALL) || !self.has_picture(TileId::WALL)) {
            true => self.variant(TileId::WALL, cell),
            false => self.variant(TileId::FLOOR, cell),
        }
    }

    pub(super) fn feature_sprite(&self, cell: Cell) -> Option<Sprite> {
        let tile = Some(self.tile_at(cell)).filter(|&tile| tile > TileId::FLOOR)?;
        let sprite = self.variant(tile, cell)?;
        let is_turned =
            self.plain.is_bridge(tile) && self.can_turn(sprite) && self.crossing(cell).is_sideways;
        Some(sprite.oriented(SpriteOrientation::turned(is_turned.into())))
    }

    /// Whether a sprite still fills its cell after a quarter turn. Nothing turns in a side view.
    pub(super) fn can_turn(&self, sprite: Sprite) -> bool {
        let (width, height) = self.tileset.sheet_of(sprite).sprite_size;
        width == height && !self.map.grid.is_hex() && self.map.allows_turns()
    }

    /// A bridge runs the way that has ground at more of its ends, or else the way that is longer.
    pub(super) fn crossing(&self, cell: Cell) -> BridgeCrossing {
        let (bridge, tiles) = (self.tile_at(cell), &self.map.tiles);
        let ends = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(dx, dy)| {
            let mut along = (1..=LONGEST_LOOK)
                .map(|step| (step, self.tile_at(cell.shifted(step * dx, step * dy))));
            along.find(|&(_, tile)| tile != bridge).unwrap_or((LONGEST_LOOK, bridge))
        });
        let merit = |ends: &[(i32, TileId)]| {
            (ends.iter().filter(|end| tiles.is_walkable(end.1)).count(), ends[0].0 + ends[1].0)
        };
        let is_gap = |tile| {
            tile != bridge
                && !tiles[tile].opaque
                && (!tiles.is_walkable(tile) || tiles[tile].needs.is_some())
        };
        let beneath = ends.iter().filter(|end| is_gap(end.1)).min().map(|end| end.1);
        BridgeCrossing { is_sideways: merit(&ends[..2]) > merit(&ends[2..]), beneath }
    }
}
