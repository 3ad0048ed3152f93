//! Turns a name into the entity to place. Nothing else in a pass does that.

use std::collections::BTreeSet;

use super::{Enemy, Library, Table, Thing};
use crate::{
    level::{Entity, Role, RoleName, Tie},
    random::Stream,
};

/// A built-in way to choose among the project's enemies or items.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Draw {
    AnyEnemy,
    HardestEnemy,
    WeakestEnemy,
    AnyItem,
}

impl Draw {
    pub const ALL: [Self; 4] =
        [Self::AnyEnemy, Self::HardestEnemy, Self::WeakestEnemy, Self::AnyItem];

    pub fn word(self) -> &'static str {
        match self {
            Self::AnyEnemy => "any_enemy",
            Self::HardestEnemy => "hardest_enemy",
            Self::WeakestEnemy => "weakest_enemy",
            Self::AnyItem => "any_item",
        }
    }
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placeable<'a> {
    Enemy(&'a Enemy),
    Item(&'a Thing),
    Prop(&'a Thing),
    /// The start, the exit, a mechanism, or an `enemy`, `item` or `prop` that has no definition.
    Role(RoleName<'a>),
    Table(&'a Table),
    Draw(Draw),
    /// Whatever opens a barrier that nothing opens yet.
    MissingKey,
}

impl<'a> Placeable<'a> {
    pub const MISSING_KEY: &'static str = "missing_key";

    /// What a built-in word stands for, in any project. `lever` and `gate` are not reserved: they
    /// are props, which a project may give its own look.
    pub fn reserved(name: &'a str) -> Option<Self> {
        let is_prop = |it: &RoleName| it.role.tie() == Tie::Link && it.group.is_empty();
        let role = RoleName::parse(name).filter(|it| !is_prop(it)).map(Self::Role);
        let draw = Draw::ALL.into_iter().find(|draw| draw.word() == name).map(Self::Draw);
        role.or(draw).or((name == Self::MISSING_KEY).then_some(Self::MissingKey))
    }

    /// The role of the entity, unless that is left to chance.
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Enemy(_) => Some(Role::Enemy),
            Self::Item(_) => Some(Role::Item),
            Self::Prop(prop) => Some(Role::Prop.narrowed_by(&prop.name)),
            Self::Role(name) => Some(name.role),
            Self::Table(_) | Self::Draw(_) | Self::MissingKey => None,
        }
    }

    /// The entity, unless that is left to chance. The caller gives it a cell.
    pub fn entity(self) -> Option<Entity> {
        match self {
            Self::Enemy(enemy) => Some(enemy.entity()),
            Self::Item(item) => Some(item.entity(Role::Item)),
            Self::Prop(prop) => Some(prop.entity(Role::Prop)),
            Self::Role(name) => Some(Entity::named(name)),
            Self::Table(_) | Self::Draw(_) | Self::MissingKey => None,
        }
    }

    /// Whether this is a definition whose name is a built-in word that stands for something else.
    pub fn is_hidden(self) -> bool {
        match self.qualified().and_then(|(_, name)| Self::reserved(name)) {
            Some(Self::Draw(_)) => !matches!(self, Self::Table(_)),
            word => word.is_some(),
        }
    }

    /// For a definition, the prefix that sets it apart from anything else of its name, and that
    /// name, as in `prop:door`.
    pub fn qualified(self) -> Option<(&'static str, &'a str)> {
        match self {
            Self::Enemy(enemy) => Some(("enemy", &enemy.name)),
            Self::Item(item) => Some(("item", &item.name)),
            Self::Prop(prop) => Some(("prop", &prop.name)),
            Self::Table(table) => Some(("table", &table.name)),
            Self::Role(_) | Self::Draw(_) | Self::MissingKey => None,
        }
    }
}

impl<'a> Library<'a> {
    /// Every enemy, item, prop and table. Of two with one name, that name stands for the first.
    pub fn defined(self) -> impl Iterator<Item = Placeable<'a>> {
        let own = (self.enemies.iter().map(Placeable::Enemy))
            .chain(self.items.iter().map(Placeable::Item))
            .chain(self.props.iter().map(Placeable::Prop))
            .chain(self.tables.iter().map(Placeable::Table));
        own.chain(self.shared().flat_map(|file| &file.props).map(Placeable::Prop))
            .chain(self.shared().flat_map(|file| &file.items).map(Placeable::Item))
            .chain(self.shared().flat_map(|file| &file.tables).map(Placeable::Table))
    }

    /// The enemy, item or prop that has this name, even if the name is also a built-in word.
    pub fn thing(self, name: &str) -> Option<Placeable<'a>> {
        self.defined()
            .find(|it| it.role().is_some() && it.qualified().is_some_and(|it| it.1 == name))
    }

    /// What a name stands for. A mechanism's word always has its own meaning, and only a table can take
    /// the place of a draw.
    pub fn resolve(self, name: &'a str) -> Option<Placeable<'a>> {
        let is_named = |it: &Placeable| {
            it.qualified().is_some_and(|own| own.1 == name || Some(own) == name.split_once(':'))
        };
        let plain = || Role::ALL.iter().find(|role| role.is_thing() && role.word() == name);
        match Placeable::reserved(name) {
            Some(draw @ Placeable::Draw(_)) => {
                Some(self.all_tables().find(|it| it.name == name).map_or(draw, Placeable::Table))
            }
            Some(word) => Some(word),
            None => (self.defined().find(is_named))
                .or_else(|| plain().map(|&role| Placeable::Role(role.into()))),
        }
    }

    /// Each definition that a name can stand for, with the shortest such name.
    pub fn named_definitions(self) -> impl Iterator<Item = (String, Placeable<'a>)> {
        let (mut names, mut qualified) = (BTreeSet::new(), BTreeSet::new());
        self.defined().filter_map(move |definition| {
            let (kind, name) = definition.qualified()?;
            let is_clear = !definition.is_hidden() && names.insert(name);
            let name_to_use = if is_clear { name.into() } else { format!("{kind}:{name}") };
            qualified.insert((kind, name)).then_some((name_to_use, definition))
        })
    }

    /// The entity for a name, which the caller gives a cell. Returns `None` if the name is unknown, or
    /// if there is nothing to draw from at this depth.
    pub fn draw(self, name: &str, rng: &mut Stream) -> Option<Entity> {
        match self.resolve(name)? {
            Placeable::Table(table) => {
                let entry = rng.weighted(&table.entries, |entry| entry.weight_at(self.depth))?;
                self.resolve(&entry.name)?.entity()
            }
            Placeable::Draw(Draw::AnyItem) => rng.pick(self.items).map(|it| it.entity(Role::Item)),
            Placeable::Draw(Draw::AnyEnemy) => {
                let cheapest = self.by_cost(Draw::WeakestEnemy)?;
                let odds = |enemy: &Enemy| self.odds_among_any(enemy, cheapest);
                Some(rng.weighted(self.enemies, odds).unwrap_or(cheapest).entity())
            }
            Placeable::Draw(draw) => self.by_cost(draw).map(Enemy::entity),
            fixed => fixed.entity(),
        }
    }

    /// The names of all the entities that [`Self::draw`] may give for a name, at any depth.
    pub fn possible_names(self, name: &str) -> Vec<String> {
        let of_entry = |name| Some(self.resolve(name)?.entity()?.name);
        match self.resolve(name) {
            Some(Placeable::Table(table)) => {
                table.entries.iter().filter_map(|entry| of_entry(&entry.name)).collect()
            }
            Some(Placeable::Draw(Draw::AnyItem)) => {
                self.items.iter().map(|it| it.name.clone()).collect()
            }
            Some(Placeable::Draw(Draw::AnyEnemy)) => {
                self.enemies.iter().map(|it| it.name.clone()).collect()
            }
            _ => Vec::from_iter(self.example(name).map(|entity| entity.name)),
        }
    }

    /// An entity that a name may stand for, to show in the workbench.
    pub fn example(self, name: &str) -> Option<Entity> {
        self.draw(name, &mut Stream::new(0))
    }

    /// The entity for a role. A lever and a gate look as the props of those names do.
    pub fn mechanism(self, name: RoleName) -> Entity {
        let prop = if name.role.tie() == Tie::Link { self.thing(name.role.word()) } else { None };
        prop.and_then(Placeable::entity).unwrap_or_else(|| Entity::named(name))
    }

    /// The weight with which a name yields `enemy`. The enemy's own name always gives a weight
    /// above 0.
    pub fn odds_of(self, name: &str, enemy: &Enemy) -> f32 {
        let is_it = |other: &Enemy| other.name == enemy.name;
        let names_it = |name| matches!(self.resolve(name), Some(Placeable::Enemy(it)) if is_it(it));
        match self.resolve(name) {
            Some(Placeable::Table(table)) => (table.entries.iter().filter(|it| names_it(&it.name)))
                .map(|entry| entry.weight_at(self.depth))
                .sum(),
            Some(Placeable::Draw(Draw::AnyEnemy)) => (self.by_cost(Draw::WeakestEnemy))
                .map_or(0.0, |cheapest| self.odds_among_any(enemy, cheapest)),
            Some(Placeable::Draw(draw)) if self.by_cost(draw).is_some_and(is_it) => 1.0,
            _ if !names_it(name) => 0.0,
            _ if enemy.weight > 0.0 => enemy.weight,
            _ => 1.0,
        }
    }

    /// `any_enemy` leaves out the enemies that are too hard for the depth.
    fn odds_among_any(self, enemy: &Enemy, cheapest: &Enemy) -> f32 {
        if enemy.cost <= cheapest.cost + self.depth { enemy.weight } else { 0.0 }
    }

    /// The hardest or the weakest enemy. Those of weight 0 count only if all have that weight.
    fn by_cost(self, draw: Draw) -> Option<&'a Enemy> {
        let has_weights = self.enemies.iter().any(|enemy| enemy.weight > 0.0);
        let enemies = self.enemies.iter().filter(|enemy| enemy.weight > 0.0 || !has_weights);
        match draw {
            Draw::HardestEnemy => enemies.max_by_key(|enemy| enemy.cost),
            Draw::WeakestEnemy => enemies.min_by_key(|enemy| enemy.cost),
            Draw::AnyEnemy | Draw::AnyItem => None,
        }
    }
}
