//! Files of definitions that projects share, and the built-in one.

use std::sync::LazyLock;

use super::{Table, Thing};
use crate::{
    level::Tile,
    params::{Linked, params, ron_text},
    passes::{Biome, CyclePattern, Definition, Prefab, SpawnPoint},
};

params! {
    /// A file of definitions that several projects share.
    pub struct SharedFile {
        /// Map Elements.
        elements: Vec<Definition> = Vec::new(),
        /// Tables that they draw from.
        tables: Vec<Table> = Vec::new(),
        /// Props that they place.
        props: Vec<Thing> = Vec::new(),
        /// Items that they place by name. `any_item` never draws these.
        items: Vec<Thing> = Vec::new(),
        /// The tiles of its prefabs, and those that its elements lay across a way. A level gets them
        /// when it needs them.
        tiles: Vec<Tile> = Vec::new(),
        /// Drawn rooms, templates, chunks and groups of furniture.
        prefabs: Vec<Prefab> = Vec::new(),
        /// What glyphs stand for in its prefabs.
        spawn_points: Vec<SpawnPoint> = Vec::new(),
        /// Patterns for the Cycles pass.
        patterns: Vec<CyclePattern> = Vec::new(),
        /// Kinds of country, for the Landscape pass.
        biomes: Vec<Biome> = Vec::new(),
        /// Groups of passes.
        groups: Vec<crate::passes::SharedGroup> = Vec::new(),
    }
}

impl SharedFile {
    /// The built-in Map Elements, with all that they place.
    pub fn built_in() -> &'static Self {
        static FILE: LazyLock<SharedFile> = LazyLock::new(|| {
            ron_text::read(include_str!("built_in.ron")).expect("the built-in elements are valid")
        });
        &FILE
    }

    /// The built-in groups of furniture, with their props and tiles.
    pub fn furniture() -> &'static Self {
        static FILE: LazyLock<SharedFile> = LazyLock::new(|| {
            ron_text::read(include_str!("furniture.ron")).expect("the built-in furniture is valid")
        });
        &FILE
    }

    /// The built-in biomes, buildings and landmarks.
    pub fn outdoors() -> &'static Self {
        static FILE: LazyLock<SharedFile> = LazyLock::new(|| {
            ron_text::read(include_str!("../outdoors/outdoors.ron"))
                .expect("the built-in biomes are valid")
        });
        &FILE
    }

    /// The props of [`Self::furniture`] and [`Self::outdoors`], which are read only once one is asked for.
    pub fn scenery<'a>() -> impl Iterator<Item = &'a Thing> {
        [Self::furniture, Self::outdoors].into_iter().flat_map(|file| &file().props)
    }
}

pub type Include = Linked<SharedFile>;
