//! Spawn points, which make one drawn room turn out in many ways.

use super::data::SITE_GLYPH;
use crate::{
    level::Heading,
    params::{Glyph, Names, PlacedBy, Properties, choice, params},
    passes::Instance,
};

params! {
    /// What a glyph stands for in a prefab.
    pub struct SpawnPoint {
        /// The character. It goes before a tile with the same glyph.
        [always] glyph: Glyph = Glyph('?'),
        /// What comes of it. "Nothing" is plain floor.
        [always] spawns: Spawn = Spawn::default(),
    }
}

choice! {
    /// What comes of a spawn point.
    pub enum Spawn {
        Fixed(Fixed),
        Maybe(Maybe),
        TileOrChunk(TileOrChunk),
        Item(ItemSpot),
        Enemy(EnemySpot),
        Named(NamedSpot),
        Held(HeldSpot),
        DoorSite(DoorSite),
    }
}

params! {
    /// Always the same tile.
    pub struct Fixed {
        /// The tile.
        [always] tile: String = "wall".into() => names(Names::Tile),
    }
}

params! {
    /// A tile, or nothing.
    pub struct Maybe {
        /// The tile.
        tile: String = "wall".into() => names(Names::Tile),
        /// How likely the tile is.
        chance: f32 = 0.5 => share(),
    }
}

params! {
    /// A tile, a chunk, or nothing.
    pub struct TileOrChunk {
        /// The chunks to draw from, by name. A chunk's bottom left corner goes on the spawn point.
        chunks: Vec<String> = Vec::new() => names(Names::Chunk),
        /// How likely a chunk is.
        chunk_chance: f32 = 0.75 => share(),
        /// The tile.
        tile: String = "wall".into() => names(Names::Tile),
        /// How likely the tile is, when there is no chunk.
        chance: f32 = 0.3 => share(),
    }
}

params! {
    /// Floor, which may hold one of the project's items if a player can get to it.
    pub struct ItemSpot {
        /// How likely an item is.
        chance: f32 = 0.5 => share(),
    }
}

params! {
    /// Floor, which may hold one of the project's enemies, though not in the first room.
    pub struct EnemySpot {
        /// How likely an enemy is.
        chance: f32 = 0.5 => share(),
    }
}

params! {
    /// Floor, which may hold a certain thing.
    pub struct NamedSpot {
        /// An enemy, an item, a prop, a table, a draw such as `hardest_enemy`, or a mechanism.
        [always] what: String = "any_item".into() => placed_by(PlacedBy::Pattern),
        /// How likely it is.
        chance: f32 = 1.0 => share(),
        /// The way that a prop or an enemy faces, if not as its definition says.
        facing: Option<Heading> = None,
        /// The prop that a key or an item lies in, such as `chest`.
        container: String = String::new() => names(Names::Container),
        /// Values of its own for the game, over those of its definition.
        properties: Properties = Properties::new(),
    }
}

params! {
    /// Floor, for what the room holds in the flow, or for the entity of a Map Element's stamp.
    pub struct HeldSpot {
        /// The one thing that may go here, such as `exit`. If this is empty, anything may.
        what: String = String::new(),
        /// The tile under it, such as a doorway.
        tile: String = "floor".into() => names(Names::Tile),
    }
}

params! {
    /// A cell of a prefab's outer wall where a door may go. Without a door it is wall.
    pub struct DoorSite {
        /// How many such cells in a row make one door. At 1 it is as many as the body needs.
        width: u32 = 1 => within(1, 16).usually(1, 4),
        /// A door fits only doors of the same kind and width.
        kind: String = String::new(),
        /// Where there are too few such cells for the body, the door takes the wall beside them.
        widens: bool = false,
    }
}

impl NamedSpot {
    pub fn instance(&self) -> Instance<'_> {
        Instance {
            what: &self.what,
            facing: self.facing,
            container: &self.container,
            properties: &self.properties,
        }
    }
}

impl SpawnPoint {
    /// The plain door site's glyph, for a door that takes as much wall as the body needs.
    pub fn widening_site() -> Self {
        let spawns = Spawn::DoorSite(DoorSite { widens: true, ..DoorSite::default() });
        Self { glyph: Glyph(SITE_GLYPH), spawns }
    }
}

impl Spawn {
    /// What the spawn point produces, in a few words.
    pub fn label(&self) -> String {
        match self {
            Self::Fixed(fixed) => fixed.tile.clone(),
            Self::Maybe(maybe) => format!("{:.0}% {}", 100.0 * maybe.chance, maybe.tile),
            Self::TileOrChunk(either) => format!("chunk or {}", either.tile),
            Self::Item(_) => "item".into(),
            Self::Enemy(_) => "enemy".into(),
            Self::Named(spot) => spot.what.clone(),
            Self::Held(spot) if spot.what.is_empty() => "what the room holds".into(),
            Self::Held(spot) => format!("{}, if held", spot.what),
            Self::DoorSite(DoorSite { width: 1, kind, .. }) => {
                format!("{kind} door site").trim().into()
            }
            Self::DoorSite(DoorSite { width, kind, .. }) => {
                format!("{kind} door site, {width} wide").trim().into()
            }
        }
    }

    /// Whether the spawn point is floor that an entity may be put on.
    pub fn is_spot(&self) -> bool {
        matches!(self, Self::Item(_) | Self::Enemy(_) | Self::Named(_) | Self::Held(_))
    }

    pub fn tile(&self) -> &str {
        match self {
            Self::Fixed(Fixed { tile })
            | Self::Maybe(Maybe { tile, .. })
            | Self::Held(HeldSpot { tile, .. })
            | Self::TileOrChunk(TileOrChunk { tile, .. }) => tile,
            Self::Item(_) | Self::Enemy(_) | Self::Named(_) => "floor",
            Self::DoorSite(_) => "wall",
        }
    }
}
