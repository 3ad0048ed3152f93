//! The things that stand in a level.

use bytemuck::TransparentWrapper;

use super::{ElementId, EntityId};
use crate::{
    grid::Cell,
    params::{Colour, Properties, choice},
};

/// The part that an entity plays.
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
}

impl EntityKind {
    #[doc(hidden)]
    pub const ALL: [Self; 7] =
        [Self::Start, Self::Exit, Self::Key, Self::Lock, Self::Enemy, Self::Item, Self::Prop];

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
        }
    }

    /// Whether this kind affects the way through a level. Enemies, items and props do not.
    #[doc(hidden)]
    pub fn is_progression(self) -> bool {
        match self {
            Self::Start | Self::Exit | Self::Key | Self::Lock => true,
            Self::Enemy | Self::Item | Self::Prop => false,
        }
    }

    /// The kind's priority. Where only one of several entities can be shown or named, the lowest
    /// rank goes first.
    #[doc(hidden)]
    pub fn rank(self) -> u8 {
        match self {
            Self::Start => 0,
            Self::Exit => 1,
            Self::Key => 2,
            Self::Lock => 3,
            Self::Enemy => 4,
            Self::Item => 5,
            Self::Prop => 6,
        }
    }

    /// The kind with this name, ignoring case. An unknown name gives `Prop`.
    #[doc(hidden)]
    pub fn named(name: &str) -> Self {
        Self::ALL
            .into_iter()
            .find(|kind| kind.name().eq_ignore_ascii_case(name))
            .unwrap_or(Self::Prop)
    }

    #[doc(hidden)]
    pub fn glyph(self) -> char {
        match self {
            Self::Start => '@',
            Self::Exit => '>',
            Self::Key => 'k',
            Self::Lock => '+',
            Self::Enemy => 'e',
            Self::Item => '$',
            Self::Prop => '&',
        }
    }
}

choice! {
    /// The picture of an entity on the map.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Icon {
        /// A plain disc.
        Dot,
        /// A flag, as on the start.
        Flag,
        /// Stairs, as on the exit.
        Stairs,
        /// A key.
        Key,
        /// A padlock.
        Lock,
        /// A skull.
        Skull,
        /// A skull with horns.
        Horns,
        /// A bat.
        Bat,
        /// A bomb.
        Bomb,
        /// A gem.
        Gem,
        /// A heart.
        Heart,
        /// A chest.
        Chest,
        /// A star.
        Star,
        /// A sprout.
        Plant,
        /// A figure with its arms out.
        Figure,
        /// A computer rack.
        Rack,
        /// A lever.
        Lever,
        /// A barred gate.
        Gate,
        /// A plate in the floor.
        Plate,
        /// An open book.
        Book,
        /// A flame.
        Flame,
    }
}

/// Something that stands on a walkable cell of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    #[doc(hidden)]
    pub kind: EntityKind,
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub cell: Cell,
    #[doc(hidden)]
    pub element: Option<ElementId>,
    /// The entities that the player must reach before this one stops blocking its cell.
    #[doc(hidden)]
    pub opened_by: Vec<EntityId>,
    /// The entities that this one opens or sets off.
    #[doc(hidden)]
    pub links: Vec<EntityId>,
    #[doc(hidden)]
    pub properties: Properties,
    #[doc(hidden)]
    pub icon: Icon,
    #[doc(hidden)]
    pub colour: Colour,
    /// A number shared by a key and its locks. It is drawn as a symbol, so that pairs can be told
    /// apart without colour.
    #[doc(hidden)]
    pub key_pair: Option<u32>,
}

impl Entity {
    /// An entity with the usual name and look of its kind.
    #[doc(hidden)]
    pub fn new(kind: EntityKind, cell: Cell) -> Self {
        let (icon, colour) = match kind {
            EntityKind::Start => (Icon::Flag, 0x5fd68b),
            EntityKind::Exit => (Icon::Stairs, 0x5fd68b),
            EntityKind::Key => (Icon::Key, 0xf2655c),
            EntityKind::Lock => (Icon::Lock, 0xf2655c),
            EntityKind::Enemy => (Icon::Skull, 0xb990ff),
            EntityKind::Item => (Icon::Gem, 0xb990ff),
            EntityKind::Prop => (Icon::Dot, 0xc9d1e0),
        };
        Self {
            kind,
            name: kind.name().into(),
            cell,
            element: None,
            opened_by: Vec::new(),
            links: Vec::new(),
            properties: Properties::new(),
            icon,
            colour: Colour::hex(colour),
            key_pair: None,
        }
    }

    /// Whether it blocks its cell until something opens it.
    #[doc(hidden)]
    pub fn is_barrier(&self) -> bool {
        !self.opened_by.is_empty()
    }

    /// The part that it plays.
    pub fn kind(&self) -> EntityKind {
        self.kind
    }

    /// Its name, such as `red_key` or `rammer`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its column and row.
    pub fn position(&self) -> (u32, u32) {
        (self.cell.x as u32, self.cell.y as u32)
    }

    /// The entities that a player must have reached to pass this one, as indices into the level's
    /// list of entities. For a lock this is its key.
    pub fn opened_by(&self) -> &[usize] {
        EntityId::peel_slice(&self.opened_by)
    }

    /// The entities that this one opens or sets off, such as a lever's gate, as indices into the
    /// level's list of entities.
    pub fn links(&self) -> &[usize] {
        EntityId::peel_slice(&self.links)
    }

    /// Its values for the game, such as an enemy's `hp`.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}

/// One placed Map Element. Its entities refer to it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapElement {
    pub name: String,
    /// A cell of each room that it was placed in.
    pub rooms: Vec<Cell>,
}
