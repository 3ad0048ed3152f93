//! The kinds of entity that exports and the public API know.

use std::collections::BTreeSet;

use super::Role;

/// What kind of thing an entity is, as exports say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EntityKind {
    /// Where the player begins.
    Start,
    /// Where the level ends.
    Exit,
    /// Opens locks, and is not used up.
    Key,
    /// Blocks its cell until its key is held.
    Lock,
    /// Something to fight.
    Enemy,
    /// Something to collect.
    Item,
    /// Anything else.
    Prop,
    /// Blocks sight, and bars nothing.
    Door,
    /// Opens any one small lock of its pool, and is used up.
    SmallKey,
    /// Blocks its cell until a player beside it spends a small key of its pool.
    SmallLock,
    /// Can be entered only from certain cells. A shortcut is one that then stays open.
    OneWay,
    /// Blocks its cell until a player beside it finds it.
    SecretDoor,
    /// Lets a player on it flip its channel, as often as they like.
    Switch,
    /// Blocks its cell unless its channel is in a certain state.
    SwitchBlock,
    /// Leads to another level of a world, or is where a player arrives from one.
    Portal,
}

impl EntityKind {
    /// The kinds that work within one level.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        BTreeSet::from_iter(Role::local().map(|role| role.kind())).into_iter()
    }

    /// Whether an entity of this kind works without any link. Map files give such kinds fields of
    /// their own.
    pub(crate) fn is_mechanism(self) -> bool {
        use EntityKind::{Enemy, Exit, Item, Key, Lock, Prop, Start};
        !matches!(self, Start | Exit | Key | Lock | Enemy | Item | Prop)
    }

    /// The kind's name in exports, such as `key`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Key => "key",
            Self::Lock => "lock",
            Self::Enemy => "enemy",
            Self::Item => "item",
            Self::Prop => "prop",
            Self::Door => "door",
            Self::SmallKey => "small_key",
            Self::SmallLock => "small_lock",
            Self::OneWay => "one_way",
            Self::SecretDoor => "secret_door",
            Self::Switch => "switch",
            Self::SwitchBlock => "switch_block",
            Self::Portal => "portal",
        }
    }

    /// Whether every entity of this kind affects the way through a level.
    pub(crate) fn is_progression(self) -> bool {
        !matches!(self, Self::Enemy | Self::Item | Self::Prop | Self::Door)
    }

    /// The kind's priority. Where only one of several entities can be shown or named, the lowest
    /// rank goes first.
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Start => 0,
            Self::Exit | Self::Portal => 1,
            Self::Key => 2,
            Self::Lock => 3,
            Self::SmallKey => 4,
            Self::SmallLock => 5,
            Self::Switch => 6,
            Self::SwitchBlock => 7,
            Self::OneWay => 8,
            Self::SecretDoor => 9,
            Self::Enemy => 10,
            Self::Item => 11,
            Self::Prop => 12,
            Self::Door => 13,
        }
    }

    /// The kind with this name, ignoring case.
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// The same in a file that Levelloom wrote, which may be a level of a world.
    pub(crate) fn exported_as(name: &str) -> Option<Self> {
        Self::named(name).or((name == Self::Portal.name()).then_some(Self::Portal))
    }

    pub(crate) fn glyph(self) -> char {
        match self {
            Self::Start => '@',
            Self::Exit => '>',
            Self::Key => 'k',
            Self::Lock => '+',
            Self::Enemy => 'e',
            Self::Item => '$',
            Self::Prop => '&',
            Self::Door => 'D',
            Self::SmallKey => 's',
            Self::SmallLock => 'L',
            Self::OneWay => 'O',
            Self::SecretDoor => 'S',
            Self::Switch => '!',
            Self::SwitchBlock => 'B',
            Self::Portal => 'P',
        }
    }
}
