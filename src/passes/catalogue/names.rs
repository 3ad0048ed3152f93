//! Turns a name into the entity to place. Nothing else in a pass does that.

use std::collections::BTreeSet;

use super::{Draw, Enemy, Library, SharedFile, Table, Thing};
use crate::{
    level::{Entity, Role, RoleName, Tie},
    params::Properties,
    random::Stream,
};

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

    pub fn choices(self) -> Option<&'a Properties> {
        match self {
            Self::Enemy(Enemy { choices, .. })
            | Self::Item(Thing { choices, .. })
            | Self::Prop(Thing { choices, .. }) => Some(choices),
            _ => None,
        }
    }

    /// Whether this is a built-in piece of furniture.
    pub fn is_furniture(self) -> bool {
        matches!(self, Self::Prop(prop) if SharedFile::furniture().props.element_offset(prop).is_some())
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
            .chain(SharedFile::scenery().map(Placeable::Prop))
    }

    /// The first definition with a name such as `door`, or the one with a name such as `prop:door`.
    pub(super) fn defined_as(self, name: &str) -> Option<Placeable<'a>> {
        self.defined().find(|it| {
            it.qualified().is_some_and(|own| own.1 == name || Some(own) == name.split_once(':'))
        })
    }

    /// The enemy, item or prop that has this name, even if the name is also a built-in word.
    pub fn thing(self, name: &str) -> Option<Placeable<'a>> {
        self.defined()
            .find(|it| it.role().is_some() && it.qualified().is_some_and(|it| it.1 == name))
    }

    /// What a name stands for. A mechanism's word always has its own meaning, and only a table can take
    /// the place of a draw.
    pub fn resolve(self, name: &'a str) -> Option<Placeable<'a>> {
        let plain = || Role::ALL.iter().find(|role| role.is_thing() && role.word() == name);
        match Placeable::reserved(name) {
            Some(draw @ Placeable::Draw(_)) => {
                Some(self.all_tables().find(|it| it.name == name).map_or(draw, Placeable::Table))
            }
            Some(word) => Some(word),
            None => {
                self.defined_as(name).or_else(|| plain().map(|&role| Placeable::Role(role.into())))
            }
        }
    }

    /// The item that a name stands for, if it grants an ability.
    pub fn granting_item(self, name: &str) -> Option<&'a Thing> {
        let name = name.strip_prefix("item:").unwrap_or(name);
        self.all_items().find(|item| item.name == name).filter(|item| !item.grants.is_empty())
    }

    /// The names of the items that grant abilities.
    pub fn granting_items(self) -> impl Iterator<Item = &'a str> {
        self.all_items().filter(|item| !item.grants.is_empty()).map(|item| item.name.as_str())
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
            Some(Placeable::Draw(Draw::AnyProp)) => {
                self.props.iter().map(|it| it.name.clone()).collect()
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
}
