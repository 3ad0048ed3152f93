//! Templates, chunks and spawn points, as a project holds them.

use std::sync::LazyLock;

use crate::params::{Glyph, Names, Rows, choice, params, ron_text};

params! {
    /// The plan of one room.
    pub struct Template {
        /// What captions and messages call it.
        [always] name: String = "template".into(),
        /// How often it is drawn, against the others that fit. At 0 it is never used.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 4),
        /// Whether it may be flipped left to right.
        mirror: bool = true,
        /// Rows of spawn points and tile glyphs. Walkable cells on an edge are its openings.
        [always] rows: Rows = Rows::default(),
    }
}

params! {
    /// A small piece that a spawn point may put into a room.
    pub struct Chunk {
        /// What spawn points call it.
        [always] name: String = "chunk".into(),
        /// How often it is drawn, against the others of a spawn point.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 4),
        /// Whether it may be flipped left to right.
        mirror: bool = true,
        /// Rows of spawn points and tile glyphs. A space leaves a cell alone.
        [always] rows: Rows = Rows::default(),
    }
}

params! {
    /// What a glyph stands for in templates and chunks.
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
        chunks: Vec<String> = Vec::new(),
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

impl Spawn {
    /// What the spawn point produces, in a few words.
    pub fn label(&self) -> String {
        match self {
            Self::Fixed(fixed) => fixed.tile.clone(),
            Self::Maybe(maybe) => format!("{:.0}% {}", 100.0 * maybe.chance, maybe.tile),
            Self::TileOrChunk(either) => format!("chunk or {}", either.tile),
            Self::Item(_) => "item".into(),
            Self::Enemy(_) => "enemy".into(),
        }
    }

    pub fn tile(&self) -> &str {
        match self {
            Self::Fixed(Fixed { tile })
            | Self::Maybe(Maybe { tile, .. })
            | Self::TileOrChunk(TileOrChunk { tile, .. }) => tile,
            Self::Item(_) | Self::Enemy(_) => "floor",
        }
    }
}

params! {
    /// The templates that a new pass begins with.
    pub tuple BuiltIn {
        /// What their glyphs stand for.
        spawn_points: Vec<SpawnPoint> = Vec::new(),
        /// The pieces that the spawn points put in.
        chunks: Vec<Chunk> = Vec::new(),
        /// The rooms.
        templates: Vec<Template> = Vec::new(),
    }
}

pub static BUILT_IN: LazyLock<BuiltIn> = LazyLock::new(|| {
    ron_text::read(include_str!("built_in.ron")).expect("the built-in templates are valid RON")
});
