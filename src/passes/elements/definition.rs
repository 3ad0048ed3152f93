//! The language that Map Elements are written in.

use super::constraint::Constraint;
use crate::{
    level::DEFAULT_POOL,
    params::{Names, PlacedBy, Properties, Span, choice, params},
    passes::{Instance, Placeable},
};

params! {
    /// A Map Element: one or more roles, each matched to a room and filled with contents.
    pub struct Definition {
        /// What an Element pass and exports call it.
        [always] name: String = "my_element".into() => identifier(),
        /// What it is, in a sentence.
        about: String = String::new(),
        /// The parts that rooms play in it. No room plays two.
        [always] roles: Vec<RoomRole> = vec![RoomRole::default()],
    }
}

params! {
    /// The part that a room plays in a Map Element.
    pub struct RoomRole {
        /// What other roles' constraints call it.
        [always] name: String = "room".into() => identifier(),
        /// How many rooms play it.
        rooms: Span = Span(1, 1) => within(1, 16).usually(1, 6),
        /// What a room must meet.
        must: Vec<Constraint> = Vec::new(),
        /// What a room had better meet. Those listed first count most.
        prefer: Vec<Constraint> = Vec::new(),
        /// Tags that the room gets, for later elements and for the game.
        tags: Vec<String> = Vec::new(),
        /// What is put in the room, in this order.
        contents: Vec<Content> = Vec::new(),
    }
}

choice! {
    /// Where in a room something goes. Only `Entrance` and `Passage` use a doorway.
    #[derive(Copy)]
    pub enum Placement {
        /// Anywhere, and by preference in the open.
        Scattered,
        /// As near the middle as there is room.
        Centre,
        /// Against a wall.
        ByWall,
        /// In a corner.
        Corner,
        /// Just inside the way in.
        ByDoor,
        /// Evenly spaced around the middle.
        Ring,
        /// In mirrored pairs or fours.
        Mirrored,
        /// Across the whole way in, however wide. It bars the way until the player has been to
        /// everything that links to it.
        Entrance,
        /// Across the passage of the role's `WayBack` constraint, which is dug if need be.
        Passage,
    }
}

params! {
    /// Entities or stamps that a role puts in its room.
    pub struct Content {
        /// An enemy, item or prop, a table to draw from, `key`, `lock`, a mechanism such as
        /// `small_key`, or a tile that needs an item. A stamp needs none.
        what: String = String::new() => placed_by(PlacedBy::Element),
        /// How many. As many as fit are placed, but never fewer than the least.
        count: Span = Span(1, 1) => within(0, 256).usually(0, 12),
        /// How many more for each depth after the first.
        per_depth: f32 = 0.0 => within(0, 16).usually(0, 2),
        /// Where in the room.
        place: Placement = Placement::Scattered,
        /// A chunk to stamp around each place, whose `*` is for the entity. Nothing else is ever placed on
        /// a stamp.
        stamp: String = String::new() => names(Names::Chunk),
        /// What links call it, if not by its `what`.
        label: String = String::new(),
        /// The contents that it opens or sets off, as a lever does a gate. An enemy opens one by being slain.
        links: Vec<String> = Vec::new(),
        /// What bars a way keeps more than this many steps from every other barrier.
        spacing: u32 = 0 => within(0, 64).usually(0, 12),
        /// The pool of a small key or a small lock.
        pool: String = DEFAULT_POOL.into(),
        /// The channel of a switch or a block. Without one, each instance has a channel of its own.
        channel: String = String::new(),
        /// Whether a switch block is open while its channel is on, or while it is off.
        open_when: bool = true,
        /// The prop that a key or an item lies in, such as `chest`.
        container: String = String::new() => names(Names::Container),
        /// Values of its own for the game, over those of its definition.
        properties: Properties = Properties::new(),
    }
}

impl Definition {
    pub fn contents(&self) -> impl Iterator<Item = &Content> {
        self.roles.iter().flat_map(|role| &role.contents)
    }
}

impl RoomRole {
    /// The name of the role that this role's passage leads to, if it has a passage.
    pub fn way_back(&self) -> Option<&str> {
        self.must.iter().find(|constraint| matches!(constraint, Constraint::WayBack(_)))?.other()
    }
}

impl Placement {
    pub fn is_across_a_way(self) -> bool {
        matches!(self, Self::Entrance | Self::Passage)
    }
}

impl Content {
    pub fn new(what: &str, place: Placement) -> Self {
        Self { what: what.into(), place, ..Self::default() }
    }

    pub fn instance(&self) -> Instance<'_> {
        Instance {
            what: &self.what,
            facing: None,
            container: &self.container,
            properties: &self.properties,
        }
    }

    pub fn is_missing_key(&self) -> bool {
        self.what == Placeable::MISSING_KEY
    }

    pub fn name(&self) -> &str {
        match (&self.label, &self.what) {
            (label, _) if !label.is_empty() => label,
            (_, what) if !what.is_empty() => what,
            _ => "stamp",
        }
    }
}
