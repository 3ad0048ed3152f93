//! A prefab, as a project holds it.

use super::substitution::Substitution;
use crate::{
    import::{Imported, Mapped, Reading},
    params::{Linked, Rows, Span, choice, params},
    passes::{Placed, SpawnPoint, Wire},
};

/// The glyph of a plain door site, one cell wide.
pub const SITE_GLYPH: char = '+';

choice! {
    /// What a prefab is for.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum PrefabKind {
        /// A room of any outline, which Layout, Vaults and Accrete join to others by doors.
        Room,
        /// One of the equal rooms of a TemplateGrid. Walkable cells on its edges are its openings.
        Template,
        /// A small part of a room, which a spawn point or a Map Element's `stamp` puts there.
        Chunk,
        /// A few things that belong together, which Furnish puts into the rooms that have one of its tags.
        Furniture,
    }
}

impl PrefabKind {
    /// Whether a field counts in a prefab of this kind.
    pub fn has_field(self, field: &str) -> bool {
        match field {
            "most" | "turn" | "entities" => self.has_entities(),
            "links" | "file" | "reading" | "mapping" | "sites" => self == PrefabKind::Room,
            "stands" | "main" => self == PrefabKind::Furniture,
            _ => true,
        }
    }

    pub fn is_part_of_a_room(self) -> bool {
        matches!(self, Self::Chunk | Self::Furniture)
    }

    pub fn has_entities(self) -> bool {
        matches!(self, Self::Room | Self::Furniture)
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Room => "prefab",
            Self::Template => "template",
            Self::Chunk => "chunk",
            Self::Furniture => "furniture",
        }
    }
}

choice! {
    /// Where in a room a group of furniture stands.
    #[derive(Copy)]
    pub enum Stand {
        /// With a wall behind all of its first row.
        ByWall,
        /// With a wall behind its first row, and one beside its first column.
        InCorner,
        /// In the middle.
        InMiddle,
        /// In rows across the room, with a way all round them.
        InRows,
        /// Wherever there is space.
        Anywhere,
    }
}

params! {
    /// A drawn room, or a drawn part of one.
    pub struct Prefab {
        /// What flows, passes and spawn points call it. A room is tagged `prefab:NAME`.
        [always] name: String = "room".into() => identifier(),
        /// What it is for.
        kind: PrefabKind = PrefabKind::Room,
        /// Flows and passes may ask for it by any of these, and a room gets them.
        tags: Vec<String> = Vec::new(),
        /// How often it is drawn, against the others that fit. At 0 a room is used only by name.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 4),
        /// The most that one level may have, or for furniture one room.
        most: Option<u32> = None => within(0, 1_000_000).usually(1, 8),
        /// The depths at which it may appear, if not at all of them.
        depths: Option<Span> = None => within(0, 1_000_000).usually(1, 20),
        /// Whether a room or furniture may be turned. In a side view it never is.
        turn: bool = true,
        /// Whether it may be flipped left to right.
        flip: bool = true,
        /// Where furniture stands in its room.
        stands: Stand = Stand::ByWall,
        /// Whether furniture shows what its room is for. A room gets one such group before any other.
        main: bool = false,
        /// Rows of tile glyphs and spawn points. `+` is wall where a door may go, and a space is
        /// outside the room. In a chunk or furniture, a space leaves a cell alone. Furniture keeps each `.` clear.
        rows: Rows = Rows::default(),
        /// The entities that it always has, with cells counted from its first glyph.
        entities: Vec<Placed> = Vec::new(),
        /// Links from its levers, keys and switches to what they work.
        links: Vec<Wire> = Vec::new(),
        /// Rules that change its glyphs each time that it is built, in this order.
        substitutions: Vec<Substitution> = Vec::new(),
        /// Spawn points of its own, which go before the project's.
        spawn_points: Vec<SpawnPoint> = Vec::new(),
        /// A map file to take the room from, in place of rows.
        file: Linked<Imported> = Linked::default(),
        /// Which level of that file is read, and what its layers and objects are for.
        reading: Reading = Reading::default(),
        /// What the file's kinds of cell become. Those not listed are guessed.
        mapping: Vec<Mapped> = Vec::new(),
        /// The file's kinds of cell, and names of objects, that are door sites. So is a gap in its
        /// outer wall.
        sites: Vec<String> = vec!["door".into(), "door_site".into()],
    }
}

impl Prefab {
    /// The start of the tag that a prefab's region gets. The prefab's name follows it.
    pub const ROOM_TAG: &'static str = "prefab:";

    pub fn is_at_depth(&self, depth: u32) -> bool {
        Span::allows(self.depths, depth)
    }

    /// Whether `wanted` is the prefab's name or one of its tags.
    pub fn answers_to(&self, wanted: &str) -> bool {
        self.name == wanted || (self.weight > 0.0 && self.tags.iter().any(|tag| tag == wanted))
    }

    /// The prefab's weight when a name or a tag asks for it. A weight of 0 only keeps it out of
    /// free draws.
    pub fn weight_when_wanted(&self) -> f32 {
        if self.weight > 0.0 { self.weight } else { 1.0 }
    }

    /// The tags that a room built from this prefab gets.
    pub fn room_tags(&self) -> impl Iterator<Item = String> {
        [format!("{}{}", Self::ROOM_TAG, self.name)].into_iter().chain(self.tags.iter().cloned())
    }
}
