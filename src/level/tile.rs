//! The kinds of cell that a level has.

use super::{Entity, EntityKind};
use crate::params::{Colour, Glyph, Names, Properties, Property, choice, params};

choice! {
    /// A texture over a tile's colour.
    #[derive(Copy)]
    pub enum Pattern {
        /// None.
        Plain,
        /// Low plants.
        Sprouts,
        /// Tall plants.
        Stalks,
        /// Dense plants.
        Thicket,
        /// Water.
        Waves,
        /// Masonry.
        Bricks,
        /// Sand or rubble.
        Specks,
    }
}

params! {
    /// A kind of cell.
    pub struct Tile {
        /// What passes and exports call it.
        [always] name: String = "tile".into() => identifier(),
        /// The character that stands for it in drawings and text maps.
        [always] glyph: Glyph = Glyph('?'),
        /// Its colour on the map.
        colour: Colour = Colour::hex(0x7a8699),
        /// A texture over that colour.
        pattern: Pattern = Pattern::Plain,
        /// Whether a player can be in it.
        walkable: bool = true,
        /// Whether it blocks sight.
        opaque: bool = false,
        /// Whether a platformer player can hold on to it, like a ladder.
        climbable: bool = false,
        /// An item that a player must have taken to be in it, such as flippers for deep water.
        needs: Option<String> = None => names(Names::Item),
        /// The damage that a step on to it does in the playtest. The solver's route avoids it if it can.
        step_damage: u32 = 0 => within(0, 1_000_000).usually(0, 10),
        /// How many turns a step on to it takes in the playtest.
        step_turns: u32 = 1 => within(1, 100).usually(1, 5),
        /// Whether the players' picture hides it. If unset, it does if the tile hurts and has no waves.
        trap: Option<bool> = None,
        /// Free values for the game.
        properties: Properties = Properties::new(),
    }
}

impl Tile {
    /// The ladder that a side view gets if its project has none.
    pub(crate) fn ladder() -> Self {
        let (glyph, colour) = (Glyph('H'), Colour::hex(0xd9a45b));
        Self { name: "ladder".into(), glyph, colour, climbable: true, ..Self::default() }
    }

    /// What passes and exports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The character that stands for it in drawings and text maps.
    pub fn glyph(&self) -> char {
        self.glyph.0
    }

    /// Whether a player can be in it.
    pub fn is_walkable(&self) -> bool {
        self.walkable
    }

    /// Whether it blocks sight.
    pub fn is_opaque(&self) -> bool {
        self.opaque
    }

    /// Whether a platformer player can hold on to it.
    pub fn is_climbable(&self) -> bool {
        self.climbable
    }

    /// The name of an item that a player must have taken to be in it.
    pub fn needs(&self) -> Option<&str> {
        self.needs.as_deref()
    }

    /// The damage that a step on to it does.
    pub fn step_damage(&self) -> u32 {
        self.step_damage
    }

    /// How many turns a step on to it takes, which is 1 unless it slows a player.
    pub fn step_turns(&self) -> u32 {
        self.step_turns
    }

    /// Its properties, with the damage and the turns of a step if those are unusual.
    pub(crate) fn exported_properties(&self) -> Properties {
        let steps = [("step_damage", self.step_damage, 0), ("step_turns", self.step_turns, 1)];
        let unusual = steps.into_iter().filter(|(_, value, usual)| value != usual);
        let mut properties = self.properties.clone();
        properties
            .extend(unusual.map(|(name, value, _)| (name.into(), Property::Whole(value.into()))));
        properties
    }

    /// Whether the players' picture shows plain ground in its place.
    pub(crate) fn is_trap(&self) -> bool {
        self.walkable && self.trap.unwrap_or(self.step_damage > 0 && self.pattern != Pattern::Waves)
    }

    /// Whether any player can be in it.
    pub(crate) fn is_open(&self) -> bool {
        self.walkable && self.needs.is_none()
    }

    /// Whether any player can be in it, and it neither hurts nor slows them.
    pub(crate) fn is_safe_and_quick(&self) -> bool {
        self.is_open() && self.step_damage == 0 && self.step_turns == 1
    }

    /// The free values that the project gives it.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

params! {
    /// The colours of the two tiles that every project has.
    pub struct Palette {
        /// Solid rock, away from any floor.
        rock: Colour = Colour::hex(0x101216),
        /// A wall that borders floor.
        wall: Colour = Colour::hex(0x1d2129),
        /// The face of a wall.
        outline: Colour = Colour::hex(0xa9b3c6),
        /// Plain floor.
        floor: Colour = Colour::hex(0x3c4250),
        /// How strongly the faces of walls shine on what is near.
        glow: f32 = 0.0 => share(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileId(pub u8);

impl TileId {
    pub const WALL: Self = Self(0);
    pub const FLOOR: Self = Self(1);
}

pub struct Look;

/// A level's tiles: wall, floor, then the project's own.
#[derive(Debug, PartialEq)]
pub struct TileSet {
    tiles: Vec<Tile>,
    walkable: [bool; Self::MOST],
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
        let tiles: Vec<Tile> =
            [wall, floor].into_iter().chain(custom.iter().cloned()).take(Self::MOST).collect();
        let walkable = std::array::from_fn(|id| tiles.get(id).is_some_and(|tile| tile.walkable));
        Self { tiles, walkable, palette: palette.clone() }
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

    /// The tile with this name. Panics if there is none, which the project's check rules out.
    pub fn named(&self, name: &str) -> TileId {
        self.with_name(name).expect("tile names are checked before a pass runs")
    }

    pub fn with_name(&self, name: &str) -> Option<TileId> {
        self.find(|tile| tile.name == name)
    }

    /// Whether an entity is an item that one of the tiles needs.
    pub fn is_needed(&self, entity: &Entity) -> bool {
        entity.kind() == EntityKind::Item
            && self.tiles.iter().any(|tile| tile.needs() == Some(&entity.name))
    }

    pub fn with_glyph(&self, glyph: char) -> Option<TileId> {
        self.find(|tile| tile.glyph.0 == glyph)
    }

    /// The first tile that any player can climb.
    pub fn ladder(&self) -> Option<TileId> {
        self.find(|tile| tile.walkable && tile.climbable && tile.needs.is_none())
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
