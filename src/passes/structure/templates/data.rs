//! Templates, as a project holds them.

use std::sync::LazyLock;

use crate::{
    params::{Rows, params, ron_text},
    passes::{Chunk, SpawnPoint},
};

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
