//! Looks up definitions, tables and props: first in the project, then in its shared files, and then
//! among the built-in ones.

use std::sync::LazyLock;

use super::definition::{Definition, Table};
use crate::{
    grid::Cell,
    level::{Entity, EntityKind},
    params::{Linked, params, ron_text},
    passes::{Enemy, Library, Thing},
    random::Stream,
};

/// The names that a content may use besides those of things and tables. The `any_`, `hardest_` and
/// `weakest_` ones choose from the project's enemies and items.
const BUILT_IN_DRAWS: [&str; 6] =
    ["any_enemy", "hardest_enemy", "weakest_enemy", "any_item", "key", "lock"];

params! {
    /// A file of definitions that several projects share.
    pub struct SharedFile {
        /// Map Elements.
        elements: Vec<Definition> = Vec::new(),
        /// Tables that they draw from.
        tables: Vec<Table> = Vec::new(),
        /// Props that they place.
        props: Vec<Thing> = Vec::new(),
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

    pub fn all_tables(self) -> impl Iterator<Item = &'a Table> {
        self.tables.iter().chain(self.shared().flat_map(|file| &file.tables))
    }

    /// The names of all tables and built-in draws, which [`Self::draw`] resolves to an entity.
    pub fn draws(self) -> impl Iterator<Item = &'a str> {
        self.all_tables().map(|table| table.name.as_str()).chain(BUILT_IN_DRAWS)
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
            "key" => Some(Entity::new(EntityKind::Key, cell)),
            "lock" => Some(Entity::new(EntityKind::Lock, cell)),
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
            name => Some(self.entity(name, cell)),
        }
    }
}
