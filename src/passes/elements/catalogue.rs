//! Looks up definitions, tables and props: first in the project, then in its shared files, and then
//! among the built-in ones.

use std::sync::LazyLock;

use super::{
    definition::{Definition, Table},
    missing_key::MISSING_KEY,
};
use crate::{
    grid::Cell,
    level::{DoorKind, Entity, EntityKind, Tile, TileId, TileSet},
    params::{Colour, Linked, params, ron_text},
    passes::{Chunk, CyclePattern, Enemy, Library, MECHANISMS, Prefab, SpawnPoint, Thing},
    random::Stream,
};

/// The names that choose from the project's enemies and items.
const BUILT_IN_DRAWS: [&str; 4] = ["any_enemy", "hardest_enemy", "weakest_enemy", "any_item"];
/// The names of keys and locks that a content may use.
const DEVICES: [&str; 5] = ["key", "lock", "boss_key", "boss_door", MISSING_KEY];
const BOSS_COLOUR: Colour = Colour::hex(0xff5fb0);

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
        /// Drawn rooms.
        prefabs: Vec<Prefab> = Vec::new(),
        /// What glyphs stand for in its prefabs.
        spawn_points: Vec<SpawnPoint> = Vec::new(),
        /// Small pieces for those spawn points.
        chunks: Vec<Chunk> = Vec::new(),
        /// Patterns for the Cycles pass.
        patterns: Vec<CyclePattern> = Vec::new(),
    }
}

static BUILT_IN: LazyLock<SharedFile> = LazyLock::new(|| {
    ron_text::read(include_str!("built_in.ron")).expect("the built-in elements are valid")
});

pub type Include = Linked<SharedFile>;

/// The boss key or the boss door.
pub fn boss_device(kind: EntityKind) -> Entity {
    let name = if kind == EntityKind::Key { "boss_key" } else { "boss_door" };
    Entity { name: name.into(), colour: BOSS_COLOUR, ..Entity::new(kind, Cell::default()) }
}

impl<'a> Library<'a> {
    /// The project's shared files that could be read.
    pub fn included(self) -> impl Iterator<Item = &'a SharedFile> {
        self.includes.iter().filter_map(|include| include.file().ok().map(|file| &**file))
    }

    fn shared(self) -> impl Iterator<Item = &'a SharedFile> {
        self.included().chain([&*BUILT_IN])
    }

    pub fn definitions(self) -> impl Iterator<Item = &'a Definition> {
        self.elements.iter().chain(self.shared().flat_map(|file| &file.elements))
    }

    pub fn definition(self, name: &str) -> Option<&'a Definition> {
        self.definitions().find(|definition| definition.name == name)
    }

    pub fn all_props(self) -> impl Iterator<Item = &'a Thing> {
        self.props.iter().chain(self.shared().flat_map(|file| &file.props))
    }

    pub fn all_items(self) -> impl Iterator<Item = &'a Thing> {
        self.items.iter().chain(self.shared().flat_map(|file| &file.items))
    }

    /// The shared and built-in tiles that need an item.
    pub fn shared_obstacles(self) -> impl Iterator<Item = &'a Tile> {
        self.shared().flat_map(|file| &file.tiles).filter(|tile| tile.needs.is_some())
    }

    /// The shared or built-in tile that a door lays, if it lays one.
    pub fn obstacle_tile(self, door: DoorKind, needs: &str) -> Option<Tile> {
        self.shared_obstacles()
            .find(|tile| door == DoorKind::Obstacle && tile.name == needs)
            .cloned()
    }

    /// Whether the project has a table, an enemy, an item or a prop of this name. Those come before
    /// every built-in name apart from the `any_`, `hardest_` and `weakest_` ones, `key` and `lock`.
    fn defines(self, name: &str) -> bool {
        self.all_tables().any(|table| table.name == name)
            || self.find(name, Cell::default()).is_some()
    }

    /// The tile that a content stands for, if it stands for one.
    pub fn obstacle(self, what: &str, tiles: &TileSet) -> Option<TileId> {
        let is_entity =
            self.defines(what) || self.draws().chain(Self::devices()).any(|name| name == what);
        tiles.with_name(what).filter(|_| !is_entity)
    }

    pub fn is_missing_key(self, what: &str) -> bool {
        what == MISSING_KEY && !self.defines(what)
    }

    /// The key, lock or mechanism that a content stands for, if it stands for one.
    pub fn device(self, what: &str) -> Option<Entity> {
        let new = |kind| Entity::new(kind, Cell::default());
        match what {
            _ if self.all_tables().any(|table| table.name == what) => None,
            "key" => Some(new(EntityKind::Key)),
            "lock" => Some(new(EntityKind::Lock)),
            _ if self.defines(what) => None,
            "boss_key" => Some(boss_device(EntityKind::Key)),
            "boss_door" => Some(boss_device(EntityKind::Lock)),
            _ => self.mechanism(what, Cell::default()),
        }
    }

    pub fn all_tables(self) -> impl Iterator<Item = &'a Table> {
        self.tables.iter().chain(self.shared().flat_map(|file| &file.tables))
    }

    /// The names of all tables and built-in draws.
    pub fn draws(self) -> impl Iterator<Item = &'a str> {
        self.all_tables().map(|table| table.name.as_str()).chain(BUILT_IN_DRAWS)
    }

    /// The names of the keys, locks and mechanisms that a content may place.
    pub fn devices() -> impl Iterator<Item = &'a str> {
        DEVICES.into_iter().chain(MECHANISMS)
    }

    /// Creates an entity for a name that has been checked. The caller sets its cell. Returns `None`
    /// if there is nothing to draw from.
    pub fn draw(self, what: &str, rng: &mut Stream) -> Option<Entity> {
        let cell = Cell::default();
        if let Some(table) = self.all_tables().find(|table| table.name == what) {
            let entry = rng.weighted(&table.entries, |entry| entry.weight_at(self.depth))?;
            return self.find(&entry.name, cell);
        }
        // Enemies of weight 0 are placed only by name, unless every enemy has weight 0.
        let is_drawn = |enemy: &&Enemy| {
            enemy.weight > 0.0 || self.enemies.iter().all(|other| other.weight == 0.0)
        };
        let enemies: Vec<&Enemy> = self.enemies.iter().filter(is_drawn).collect();
        let cheapest = enemies.iter().min_by_key(|enemy| enemy.cost);
        match what {
            "any_item" => rng.pick(self.items).map(|item| item.at(EntityKind::Item, cell)),
            "hardest_enemy" => {
                enemies.iter().max_by_key(|enemy| enemy.cost).map(|enemy| enemy.at(cell))
            }
            "weakest_enemy" => cheapest.map(|enemy| enemy.at(cell)),
            "any_enemy" => {
                let max_cost = cheapest?.cost + self.depth;
                let odds = |enemy: &&Enemy| if enemy.cost <= max_cost { enemy.weight } else { 0.0 };
                rng.weighted(&enemies, odds).or(cheapest).map(|enemy| enemy.at(cell))
            }
            name => self.device(name).or_else(|| self.find(name, cell)),
        }
    }
}
