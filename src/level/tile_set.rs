//! The tiles that a level has, and the ids by which its cells name them.

use super::{Entity, EntityKind, Palette, Tile};
use crate::params::Glyph;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId(pub u8);

impl TileId {
    pub const WALL: Self = Self(0);
    pub const FLOOR: Self = Self(1);
}

/// A level's tiles: wall, floor, then the project's own.
#[derive(Debug, PartialEq)]
pub struct TileSet {
    tiles: Vec<Tile>,
    walkable: [bool; Self::MOST],
    passable: [bool; Self::MOST],
    pub palette: Palette,
}

impl TileSet {
    pub const MOST: usize = 256;

    pub fn new(palette: &Palette, custom: &[Tile]) -> Self {
        let built_in = |name: &str, glyph, colour, walkable: bool| Tile {
            name: name.into(),
            glyph: Glyph(glyph),
            colour,
            walkable,
            opaque: !walkable,
            ..Tile::default()
        };
        let wall = built_in("wall", '#', palette.wall, false);
        let floor = built_in("floor", '.', palette.floor, true);
        let mut tiles: Vec<Tile> =
            [wall, floor].into_iter().chain(custom.iter().cloned()).take(Self::MOST).collect();
        for tile in &mut tiles {
            tile.walkable &= tile.slope.is_none() && tile.spring().is_none();
        }
        let table = |is: fn(&Tile) -> bool| std::array::from_fn(|id| tiles.get(id).is_some_and(is));
        let walkable = table(|tile| tile.walkable);
        let passable = table(|tile| tile.walkable && !tile.kills_anyone());
        Self { tiles, walkable, passable, palette: palette.clone() }
    }

    /// Marks each tile as deadly on which one step takes all of a player's health.
    pub fn for_health(mut self, health: u32) -> Self {
        for (tile, is_passable) in self.tiles.iter_mut().zip(&mut self.passable) {
            tile.deadly |= tile.walkable && tile.step_damage >= health.max(1);
            *is_passable &= !tile.kills_anyone();
        }
        self
    }

    /// A copy with each of the `needed` tiles whose name it lacks, with another glyph if theirs is
    /// taken.
    pub fn with_needed(&self, needed: impl IntoIterator<Item = Tile>) -> Self {
        let mut tiles = self.tiles.clone();
        for tile in needed {
            if tiles.iter().all(|other| other.name != tile.name) {
                let is_unused = |&glyph: &Glyph| tiles.iter().all(|other| other.glyph != glyph);
                let mut glyphs =
                    [tile.glyph.0].into_iter().chain('H'..='Z').chain('À'..).map(Glyph);
                tiles.extend(glyphs.find(is_unused).map(|glyph| Tile { glyph, ..tile }));
            }
        }
        Self::new(&self.palette, &tiles[2..])
    }

    pub fn all(&self) -> &[Tile] {
        &self.tiles
    }

    #[inline]
    pub fn is_walkable(&self, tile: TileId) -> bool {
        self.walkable[usize::from(tile.0)]
    }

    /// Whether a tile is walkable, and some player can be in it and live.
    #[inline]
    pub fn is_passable(&self, tile: TileId) -> bool {
        self.passable[usize::from(tile.0)]
    }

    pub fn has_deadly(&self) -> bool {
        self.tiles.iter().any(Tile::kills_anyone)
    }

    /// The tile with this name. Panics if there is none, which the project's check rules out.
    pub fn named(&self, name: &str) -> TileId {
        self.with_name(name).expect("tile names are checked before a pass runs")
    }

    pub fn with_name(&self, name: &str) -> Option<TileId> {
        self.find(|tile| tile.name == name)
    }

    /// Whether an entity is an item that opens a way: one of the tiles needs it, or it grants an
    /// ability.
    pub fn is_needed(&self, entity: &Entity) -> bool {
        entity.kind() == EntityKind::Item
            && (!entity.grants.is_empty()
                || self.tiles.iter().any(|tile| tile.needs() == Some(&entity.name)))
    }

    pub fn with_glyph(&self, glyph: char) -> Option<TileId> {
        self.find(|tile| tile.glyph.0 == glyph)
    }

    /// The first tile that any player can climb.
    pub fn ladder(&self) -> Option<TileId> {
        self.find(|tile| tile.climbable && tile.is_open())
    }

    /// The tile that a flip from left to right turns a tile into. The first slope that rises one way
    /// becomes the first that rises the other, and so on. Returns `None` for a slope with no such twin.
    pub fn flipped(&self, tile: TileId) -> Option<TileId> {
        let Some(own) = self[tile].slope else { return Some(tile) };
        let earlier = self.tiles[..usize::from(tile.0)].iter().filter(|it| it.slope == Some(own));
        let mut opposite =
            (0..=u8::MAX).zip(&self.tiles).filter(|(_, it)| it.slope.is_some_and(|it| it != own));
        opposite.nth(earlier.count()).map(|(id, _)| TileId(id))
    }

    pub fn find(&self, wanted: impl Fn(&Tile) -> bool) -> Option<TileId> {
        self.tiles.iter().position(wanted).map(|id| TileId(id as u8))
    }
}

impl std::ops::Index<TileId> for TileSet {
    type Output = Tile;

    #[inline]
    fn index(&self, tile: TileId) -> &Tile {
        &self.tiles[usize::from(tile.0)]
    }
}
