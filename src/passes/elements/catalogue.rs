//! Looks up definitions, tables and props: first in the project, then in its shared files, and then
//! among the built-in ones.

use std::sync::LazyLock;

use super::{
    definition::{Definition, Table},
    missing_key::MISSING_KEY,
};
use crate::{
    grid::Cell,
    level::{Entity, EntityKind, Tile, TileId, TileSet},
    params::{Colour, Linked, params, ron_text},
    passes::{Enemy, Library, MECHANISMS, Thing},
    random::Stream,
};

/// The names that a content may use besides those of things, tables and mechanisms. The `any_`,
/// `hardest_` and `weakest_` ones choose from the project's enemies and items.
const BUILT_IN_DRAWS: [&str; 9] = [
    "any_enemy",
    "hardest_enemy",
    "weakest_enemy",
    "any_item",
    "key",
    "lock",
    "boss_key",
    "boss_door",
    MISSING_KEY,
];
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
        /// Tiles that need an item, which they lay across a way. A level gets those that it uses.
        tiles: Vec<Tile> = Vec::new(),
    }
}

static BUILT_IN: LazyLock<SharedFile> = LazyLock::new(|| {
    ron_text::read(include_str!("built_in.ron")).expect("the built-in elements are valid")
});

pub type Include = Linked<SharedFile>;

impl<'a> Library<'a> {
    fn shared(self) -> impl Iterator<Item = &'a SharedFile> {
        let files =
            self.includes.iter().filter_map(|include| include.file().ok().map(|file| &**file));
        files.chain([&*BUILT_IN])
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

    pub fn shared_tiles(self) -> impl Iterator<Item = &'a Tile> {
        self.shared().flat_map(|file| &file.tiles)
    }

    /// Whether the project has a table, an enemy, an item or a prop of this name. Those come before
    /// every built-in name apart from the `any_`, `hardest_` and `weakest_` ones, `key` and `lock`.
    fn defines(self, name: &str) -> bool {
        self.all_tables().any(|table| table.name == name)
            || self.find(name, Cell::default()).is_some()
    }

    /// The tile that a content stands for, if it stands for one.
    pub fn obstacle(self, what: &str, tiles: &TileSet) -> Option<TileId> {
        let is_entity = self.defines(what) || self.draws().any(|name| name == what);
        let index = tiles.all().iter().position(|tile| tile.name == what && !is_entity)?;
        Some(TileId(index as u8))
    }

    pub fn is_missing_key(self, what: &str) -> bool {
        what == MISSING_KEY && !self.defines(what)
    }

    /// The key, lock or mechanism that a content stands for, if it stands for one.
    pub fn device(self, what: &str) -> Option<Entity> {
        let new = |kind| Entity::new(kind, Cell::default());
        let of_boss = |kind| Entity { name: what.into(), colour: BOSS_COLOUR, ..new(kind) };
        match what {
            _ if self.all_tables().any(|table| table.name == what) => None,
            "key" => Some(new(EntityKind::Key)),
            "lock" => Some(new(EntityKind::Lock)),
            _ if self.defines(what) => None,
            "boss_key" => Some(of_boss(EntityKind::Key)),
            "boss_door" => Some(of_boss(EntityKind::Lock)),
            _ => self.mechanism(what, Cell::default()),
        }
    }

    pub fn all_tables(self) -> impl Iterator<Item = &'a Table> {
        self.tables.iter().chain(self.shared().flat_map(|file| &file.tables))
    }

    /// The names of all tables, built-in draws and mechanisms.
    pub fn draws(self) -> impl Iterator<Item = &'a str> {
        self.all_tables().map(|table| table.name.as_str()).chain(BUILT_IN_DRAWS).chain(MECHANISMS)
    }

    /// Creates an entity for a name that has been checked. The caller sets its cell. Returns `None`
    /// if there is nothing to draw from.
    pub fn draw(self, what: &str, rng: &mut Stream) -> Option<Entity> {
        let cell = Cell::default();
        if let Some(table) = self.all_tables().find(|table| table.name == what) {
            let entry = rng.weighted(&table.entries, |entry| entry.weight_at(self.depth))?;
            return Some(self.entity(&entry.name, cell));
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
