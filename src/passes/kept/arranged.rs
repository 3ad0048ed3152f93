//! Where a level's rooms lay, so that an edit moves as few of them as it can.

use crate::{
    grid::Cell,
    level::{LaidOutRoom, Map},
    params::{Names, params},
};

params! {
    /// The seed of the random numbers that a pass drew on.
    pub tuple PassStream {
        /// The pass's id.
        pass: String = String::new(),
        /// The seed.
        seed: u64 = 0,
    }
}

params! {
    /// How the rooms of a plan lay for one seed and floor. The workbench writes this.
    pub struct Arranged {
        /// The seed that it holds for.
        [always] seed: u64 = 0,
        /// The floor that it holds for.
        depth: u32 = 1 => within(1, 1_000_000),
        /// The random numbers of the attempt that made the level.
        streams: Vec<PassStream> = Vec::new(),
        /// The rooms.
        rooms: Vec<ArrangedRoom> = Vec::new(),
    }
}

params! {
    /// Where one room lay, and as which prefab.
    pub struct ArrangedRoom {
        /// Its name in the plan.
        [always] name: String = String::new(),
        /// The id of the pass that laid it out.
        [always] by: String = String::new(),
        /// Its prefab.
        [always] prefab: String = String::new() => names(Names::Prefab),
        /// A hash of that prefab's rows.
        drawing: u64 = 0,
        /// Whether it was flipped, before it was turned.
        flipped: bool = false,
        /// How often it was turned clockwise.
        turns: u32 = 0 => within(0, 5),
        /// The cell of its drawing's first glyph. Without one, it is placed anew near its middle.
        origin: Option<(i32, i32)> = None => within(-8192, 8192),
        /// The cell in its middle.
        [always] middle: (i32, i32) = (0, 0) => within(-8192, 8192),
        /// Its doors.
        doors: Vec<ArrangedDoor> = Vec::new(),
        /// The random numbers for its tiles and for its spawn points, in hexadecimal.
        rolls: Vec<String> = Vec::new(),
        /// Whether the designer put it there, so that it never makes way.
        moved: bool = false,
        /// Whether the designer chose its prefab, whatever the plan asks for.
        chosen: bool = false,
    }
}

params! {
    /// A door of an arranged room.
    pub tuple ArrangedDoor {
        /// The room that it leads to.
        to: String = String::new(),
        /// One of its cells.
        at: (i32, i32) = (0, 0) => within(-8192, 8192),
    }
}

impl PassStream {
    pub fn of(streams: &[Self], pass: &str) -> Option<u64> {
        streams.iter().find(|stream| stream.pass == pass).map(|stream| stream.seed)
    }
}

impl ArrangedRoom {
    pub fn of(room: &LaidOutRoom) -> Self {
        let door = |(to, cells): &(String, Vec<Cell>)| {
            Some(ArrangedDoor { to: to.clone(), at: cells.first().copied()?.into() })
        };
        Self {
            name: room.name.clone(),
            by: room.by.clone(),
            prefab: room.prefab.name.clone(),
            drawing: room.drawing,
            flipped: room.prefab.flipped,
            turns: room.prefab.turns.into(),
            origin: Some(room.prefab.origin),
            middle: room.prefab.bounds.middle().into(),
            doors: room.doors.iter().filter_map(door).collect(),
            rolls: room.rolls.map(|bookmark| format!("{bookmark:x}")).into(),
            moved: false,
            chosen: false,
        }
    }

    /// The bookmark for its tiles (0) or for its spawn points (1).
    pub fn roll(&self, index: usize) -> Option<u128> {
        u128::from_str_radix(self.rolls.get(index)?, 16).ok()
    }
}

impl Arranged {
    pub fn room(&self, by: &str, name: &str) -> Option<&ArrangedRoom> {
        self.rooms.iter().find(|room| room.by == by && room.name == name)
    }

    /// The rooms of a level, of which those that the designer moved or chose `before` stay so.
    pub fn rooms_of(map: &Map, before: Option<&Self>) -> Vec<ArrangedRoom> {
        let arranged = |room: &LaidOutRoom| {
            let old = before.and_then(|before| before.room(&room.by, &room.name));
            let (moved, chosen) = old.map_or((false, false), |old| (old.moved, old.chosen));
            ArrangedRoom { moved, chosen, ..ArrangedRoom::of(room) }
        };
        map.laid_out().map(arranged).collect()
    }
}
