//! The things that stand in a level.

use bytemuck::TransparentWrapper;

use super::{ElementId, EntityId, EntityKind, Icon, pairs};
use crate::{
    grid::{Cell, Grid, Point},
    params::{Colour, Properties, words::spaced},
};

/// The pool of small keys and locks for which none is named.
pub const DEFAULT_POOL: &str = "dungeon";
/// The channel of switches and blocks for which none is named.
pub const DEFAULT_CHANNEL: &str = "orange";

/// The name of a one-way door that stays open.
pub const SHORTCUT: &str = "shortcut";

/// Something that stands on a walkable cell of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub(crate) kind: EntityKind,
    pub(crate) name: String,
    pub(crate) cell: Cell,
    pub(crate) element: Option<ElementId>,
    /// The entities that the player must reach before this one stops blocking its cell.
    pub(crate) opened_by: Vec<EntityId>,
    /// The entities that this one opens or sets off.
    pub(crate) links: Vec<EntityId>,
    pub(crate) properties: Properties,
    pub(crate) icon: Icon,
    pub(crate) colour: Colour,
    /// A number shared by a key and its locks. It is drawn as a symbol, so that pairs can be told
    /// apart without colour.
    pub(crate) key_pair: Option<u32>,
    pub(crate) pool: String,
    pub(crate) channel: String,
    /// The first cell's entity, for a kind that [has a door](EntityKind::has_door). When an entity
    /// is added to a map, `None` becomes its own id.
    pub(crate) door: Option<EntityId>,
    /// The cells from which a one-way door can be entered.
    pub(crate) from: Vec<Cell>,
    pub(crate) stays_open: bool,
    pub(crate) open_when: bool,
}

impl Entity {
    /// An entity with the usual name and look of its kind.
    pub(crate) fn new(kind: EntityKind, cell: Cell) -> Self {
        let (icon, colour) = match kind {
            EntityKind::Start => (Icon::Flag, 0x5fd68b),
            EntityKind::Exit => (Icon::Stairs, 0x5fd68b),
            EntityKind::Key => (Icon::Key, 0xf2655c),
            EntityKind::Lock => (Icon::Lock, 0xf2655c),
            EntityKind::Enemy => (Icon::Skull, 0xb990ff),
            EntityKind::Item => (Icon::Gem, 0xb990ff),
            EntityKind::Prop => (Icon::Dot, 0xc9d1e0),
            EntityKind::Door => (Icon::Door, 0xd9a66b),
            EntityKind::SmallKey => (Icon::SmallKey, 0xdfe8f5),
            EntityKind::SmallLock => (Icon::Keyhole, 0xdfe8f5),
            EntityKind::OneWay => (Icon::Arrow, 0xffc46b),
            EntityKind::SecretDoor => (Icon::Secret, 0xe4a6ff),
            EntityKind::Switch => (Icon::Crystal, 0xff9a3d),
            EntityKind::SwitchBlock => (Icon::Block, 0xff9a3d),
        };
        let text_for = |kinds: [EntityKind; 2], text: &str| {
            if kinds.contains(&kind) { text.into() } else { String::new() }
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
            pool: text_for([EntityKind::SmallKey, EntityKind::SmallLock], DEFAULT_POOL),
            channel: text_for([EntityKind::Switch, EntityKind::SwitchBlock], DEFAULT_CHANNEL),
            door: None,
            from: Vec::new(),
            stays_open: false,
            open_when: true,
        }
    }

    /// Takes each of a mechanism's settings that applies to this kind, and the look that goes with
    /// them. An empty pool or channel is left as it is.
    pub(crate) fn configure(&mut self, settings: Settings) {
        let Settings { pool, channel, stays_open, open_when } = settings;
        for (own, given) in [(&mut self.pool, pool), (&mut self.channel, channel)] {
            if !own.is_empty() && !given.is_empty() {
                *own = given.into();
            }
        }
        if self.kind == EntityKind::OneWay {
            self.stays_open = stays_open;
            self.icon = if stays_open { Icon::BoltedArrow } else { Icon::Arrow };
            if stays_open && self.name == self.kind.name() {
                self.name = SHORTCUT.into();
            }
        }
        if self.kind == EntityKind::SwitchBlock {
            self.open_when = open_when;
            self.icon = if open_when { Icon::Block } else { Icon::SunkenBlock };
        }
        if let Some(number) = self.group_number() {
            self.colour = pairs::colour(number);
        }
    }

    pub(crate) fn settings(&self) -> Settings<'_> {
        let Self { pool, channel, stays_open, open_when, .. } = self;
        Settings { pool, channel, stays_open: *stays_open, open_when: *open_when }
    }

    /// The number that picks the colour and the symbol of its channel, or of a pool that was named.
    fn group_number(&self) -> Option<u32> {
        self.channel().or(self.pool().filter(|&pool| pool != DEFAULT_POOL)).map(pairs::number_of)
    }

    /// The number of the symbol that it shares with what it opens or is opened by.
    pub(crate) fn symbol(&self) -> Option<u32> {
        self.key_pair.or(self.group_number())
    }

    /// Moves it to another cell. A one-way door keeps its direction.
    pub(crate) fn move_to(&mut self, grid: Grid, cell: Cell) {
        let offset = grid.axial(cell) - grid.axial(self.cell);
        self.from.iter_mut().for_each(|from| *from = grid.offset(*from, offset));
        self.cell = cell;
    }

    /// The unit vector along which a player goes through a one-way door.
    pub(crate) fn way_through(&self, grid: Grid) -> Option<Point> {
        let steps = self.from.iter().map(|&from| grid.centre(self.cell) - grid.centre(from));
        steps.reduce(|sum, step| sum + step).filter(|sum| sum.length() > 0.1).map(Point::unit)
    }

    /// Whether it can keep a player out of its cell.
    pub(crate) fn is_barrier(&self) -> bool {
        !self.opened_by.is_empty() || self.kind.has_door() || self.kind == EntityKind::SwitchBlock
    }

    /// Whether it stands in a doorway: a barrier, or a plain door.
    pub(crate) fn is_in_doorway(&self) -> bool {
        self.is_barrier() || self.kind == EntityKind::Door
    }

    /// Whether it is a drawn lock whose pair has no key yet. Until there is one, it is only a prop.
    pub(crate) fn is_keyless_lock(&self) -> bool {
        self.key_pair.is_some() && self.kind != EntityKind::Key && !self.is_barrier()
    }

    /// Whether a level is solvable only if a player can reach it.
    pub(crate) fn must_be_reached(&self) -> bool {
        use EntityKind::{Exit, Item, Key, Lock, SmallKey, SmallLock};
        matches!(self.kind, Exit | Key | Lock | Item | SmallKey | SmallLock)
            || !self.opened_by.is_empty()
    }

    /// Whether the two look and open alike, as the cells of one wide door do.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (self.kind, &self.name, &self.opened_by, self.door, self.settings())
            == (other.kind, &other.name, &other.opened_by, other.door, other.settings())
    }

    /// The first entry for its name, or else the first for its kind.
    pub(crate) fn entry_in<'a, T>(
        &self,
        entries: &'a [T],
        name: fn(&T) -> &String,
    ) -> Option<&'a T> {
        let named = |wanted: &str| entries.iter().find(|entry| name(entry) == wanted);
        named(&self.name).or_else(|| named(self.kind.name()))
    }

    /// Its name and its cell, as messages give them.
    pub(crate) fn describe(&self) -> String {
        let name = if self.name == EntityKind::OneWay.name() { "one-way door" } else { &self.name };
        format!("the {} at {}", spaced(name), self.cell)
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
        self.cell.position()
    }

    /// The id of the [Map Element](crate::Level::elements) that placed it, if one did.
    pub fn element(&self) -> Option<usize> {
        self.element.map(ElementId::index)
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

    /// The pool of a small key or a small lock. Any key of a pool opens any lock of it.
    pub fn pool(&self) -> Option<&str> {
        Some(self.pool.as_str()).filter(|pool| !pool.is_empty())
    }

    /// The channel of a switch or a switch block. Every channel begins off.
    pub fn channel(&self) -> Option<&str> {
        Some(self.channel.as_str()).filter(|channel| !channel.is_empty())
    }

    /// For a small lock, a one-way door or a secret door, the index of its door's first entity.
    /// The cells of a wide door share it, and open together.
    pub fn door(&self) -> Option<usize> {
        self.door.map(EntityId::index)
    }

    /// The columns and rows from which a one-way door can be entered.
    pub fn entered_from(&self) -> impl Iterator<Item = (u32, u32)> {
        self.from.iter().filter_map(|cell| Some((cell.x.try_into().ok()?, cell.y.try_into().ok()?)))
    }

    /// For a one-way door, whether it is a shortcut: open both ways once it has been entered.
    pub fn stays_open(&self) -> Option<bool> {
        (self.kind == EntityKind::OneWay).then_some(self.stays_open)
    }

    /// For a switch block, the state of its channel in which a player can pass.
    pub fn open_when(&self) -> Option<bool> {
        (self.kind == EntityKind::SwitchBlock).then_some(self.open_when)
    }
}

/// What a designer can set on a mechanism. Each kind uses only some of it.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings<'a> {
    pub pool: &'a str,
    pub channel: &'a str,
    pub stays_open: bool,
    pub open_when: bool,
}

/// One placed Map Element. Its entities refer to it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapElement {
    pub name: String,
    /// A cell of each room that it was placed in.
    pub rooms: Vec<Cell>,
}
