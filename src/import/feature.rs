//! The kinds of ground that only a side view has, the words by which maps name them, and the tiles that
//! they are read as.

use super::{
    model::Source,
    reading::{LayerUse, Mapped, Reading},
    vocabulary::{DOOR, HAZARD, NEGATION, Words, truth, words_of},
};
use crate::{
    level::{Pattern, Slope, Tile},
    params::{Colour, Glyph, Properties},
};

/// These are looked for with their words run together, since maps join them in every way.
const ONE_WAY: [&str; 6] =
    ["oneway", "jumpthrough", "jumpthru", "semisolid", "passthrough", "dropthrough"];
const WATER: Words = Words("water liquid");
pub const SLOPE: Words = Words("slope ramp");

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    Platform,
    Slope(Slope),
    /// It throws a player this many cells high.
    Spring(u8),
    Deadly,
    /// It kills, and the map says that it blocks the way too.
    DeadlyWall,
    Liquid,
}

impl Feature {
    /// The feature that the name of a class, a layer or a property stands for.
    pub fn named(name: &str) -> Option<Self> {
        let joined = words_of(name).concat();
        match () {
            _ if NEGATION.occurs_in(name) || DOOR.occurs_in(name) => None,
            _ if ONE_WAY.iter().any(|it| joined.contains(it)) => Some(Self::Platform),
            _ if HAZARD.occurs_in(name) => Some(Self::Deadly),
            _ => WATER.occurs_in(name).then_some(Self::Liquid),
        }
    }

    /// The feature that a tile or an object is by its properties, or else by its class. A spring must say
    /// how high it throws, since a wrong guess would make a wrong verdict.
    pub fn of(class: &str, properties: &Properties) -> Option<Self> {
        let said = properties.iter().find_map(|(name, value)| match name.to_lowercase().as_str() {
            "slope" => Slope::named(&value.to_string().to_lowercase()).map(Self::Slope),
            "spring" => Self::spring(value.as_number()?),
            _ if value.as_number().is_some() || truth(value) != Some(true) => None,
            "platform" => Some(Self::Platform),
            _ => Self::named(name),
        });
        said.or_else(|| Self::named(class))
    }

    /// The feature as it is on a kind of cell, which may say outright that it blocks the way.
    pub fn on(self, source: &Source) -> Self {
        if self == Self::Deadly && source.collides == Some(true) { Self::DeadlyWall } else { self }
    }

    fn spring(height: f64) -> Option<Self> {
        (1.0..=Tile::HIGHEST_SPRING.into()).contains(&height).then_some(Self::Spring(height as u8))
    }

    /// The tile that a project gets for it, unless it has one of that name. Saved projects depend on
    /// these, so they never change.
    pub fn tile(self) -> Tile {
        let tile = |name: String, glyph, colour| Tile {
            name,
            glyph: Glyph(glyph),
            colour: Colour::hex(colour),
            ..Tile::default()
        };
        match self {
            Self::Platform => Tile { platform: true, ..tile("platform".into(), '-', 0xb98a54) },
            Self::Slope(slope) => {
                let glyph = if slope == Slope::Right { '/' } else { '\\' };
                let name = format!("slope_{}", slope.name());
                Tile { slope: Some(slope), walkable: false, ..tile(name, glyph, 0x7a8699) }
            }
            Self::Spring(height) => {
                let spring = tile(format!("spring_{height}"), 'T', 0x6fcf6f);
                Tile { spring: height.into(), walkable: false, ..spring }
            }
            Self::Deadly => Tile { deadly: true, ..tile("deadly".into(), '^', 0xd9534f) },
            Self::DeadlyWall => {
                Tile { deadly: true, walkable: false, ..tile("deadly_wall".into(), 'X', 0xa83a36) }
            }
            Self::Liquid => Tile {
                liquid: true,
                pattern: Pattern::Waves,
                ..tile("liquid".into(), '~', 0x3d7cc9)
            },
        }
    }

    /// The feature whose tile has this name.
    pub fn with_tile(name: &str) -> Option<Self> {
        let spring = name.strip_prefix("spring_").and_then(|it| Self::spring(it.parse().ok()?));
        let slopes = [Slope::Right, Slope::Left].map(Self::Slope);
        let mut all = [Self::Platform, Self::Deadly, Self::DeadlyWall, Self::Liquid]
            .into_iter()
            .chain(slopes);
        all.find(|it| it.tile().name == name).or(spring)
    }
}

/// The tiles of the features that a map's settings name. A slope brings its mirror image, for the cells in
/// which the map flips it.
pub fn feature_tiles(reading: &Reading, mapping: &[Mapped]) -> Vec<Tile> {
    let mapped = mapping.iter().filter_map(|it| Feature::with_tile(&it.tile));
    let mapped = mapped.flat_map(|feature| match feature {
        Feature::Slope(_) => [Slope::Right, Slope::Left].map(Feature::Slope).into(),
        other => vec![other],
    });
    let of_layers = reading.layers.iter().filter_map(|it| it.role.lays());
    let uses = of_layers.chain(reading.objects.iter().map(|it| it.becomes));
    let has_deadly_layer = reading.layers.iter().any(|it| it.role == LayerUse::Deadly);
    let laid =
        uses.filter_map(|it| it.feature()).chain(has_deadly_layer.then_some(Feature::DeadlyWall));
    mapped.chain(laid).map(Feature::tile).collect()
}
