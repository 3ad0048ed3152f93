//! Rooms and their links, before they have any cells.

use std::collections::VecDeque;

use super::{DEFAULT_CHANNEL, DEFAULT_POOL};
use crate::params::{choice, words::unused};

choice! {
    /// What stands in a link between two rooms.
    #[derive(Copy, Eq)]
    pub enum DoorKind {
        /// Nothing.
        Open,
        /// A plain door, which blocks only sight.
        Door,
        /// A lock, which a room's `key` opens.
        Lock,
        /// The lock that the `boss_key` opens.
        BossDoor,
        /// A lock that uses up a `small_key`.
        SmallLock,
        /// Passable from the first room to the second, and never back.
        OneWay,
        /// Opens from the first room, and then stays open both ways.
        Shortcut,
        /// Looks like wall from the first room, until it is found.
        Secret,
        /// A block that is open while its `switch` is on.
        SwitchBlock,
        /// A block that is open while its `switch` is off.
        SunkenBlock,
        /// A gate that opens once each `lever` of its name has been reached.
        Gate,
        /// A tile that needs an item, such as deep water.
        Obstacle,
    }
}

impl DoorKind {
    /// Whether it is there to keep a player from a prize until they have found something.
    pub fn is_guard(self) -> bool {
        use DoorKind::{BossDoor, Gate, Lock, Obstacle, SmallLock, SwitchBlock};
        matches!(self, Lock | BossDoor | SmallLock | SwitchBlock | Gate | Obstacle)
    }

    /// Whether a player can first pass it only from the link's first room.
    pub fn is_directed(self) -> bool {
        matches!(self, Self::OneWay | Self::Shortcut)
    }

    /// What a room must hold to open a door of this kind that `needs` some name. An obstacle has no
    /// such holding, since its tile names the item.
    pub fn opener(self, needs: &str) -> Option<Holding<'_>> {
        match self {
            Self::Lock => Some(Holding::Key(needs)),
            Self::BossDoor => Some(Holding::BossKey),
            Self::SmallLock => Some(Holding::SmallKey(needs)),
            Self::SwitchBlock | Self::SunkenBlock => Some(Holding::Switch(needs)),
            Self::Gate => Some(Holding::Lever(needs)),
            _ => None,
        }
    }
}

/// Something that a room of a plan holds. It is written as a word, or as `word:name`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holding<'a> {
    Start,
    Exit,
    Key(&'a str),
    BossKey,
    /// A small key of this pool.
    SmallKey(&'a str),
    /// A switch of this channel.
    Switch(&'a str),
    Lever(&'a str),
    /// An enemy, an item or a prop, or something to draw one from.
    Thing(&'a str),
}

impl<'a> Holding<'a> {
    /// The words of every holding that is not a thing.
    pub const WORDS: [&'static str; 7] =
        ["start", "exit", "key", "boss_key", "small_key", "switch", "lever"];

    pub fn parse(text: &'a str) -> Self {
        match text.split_once(':').unwrap_or((text, "")) {
            ("start", "") => Self::Start,
            ("exit", "") => Self::Exit,
            ("boss_key", "") => Self::BossKey,
            ("key", name) => Self::Key(name),
            ("small_key", pool) => Self::SmallKey(pool),
            ("switch", channel) => Self::Switch(channel),
            ("lever", name) => Self::Lever(name),
            _ => Self::Thing(text),
        }
    }

    /// Its word, and the name that ties it to its doors, which may be empty.
    pub fn parts(self) -> (&'a str, &'a str) {
        match self {
            Self::Start => ("start", ""),
            Self::Exit => ("exit", ""),
            Self::BossKey => ("boss_key", ""),
            Self::Key(name) => ("key", name),
            Self::SmallKey(pool) => ("small_key", pool),
            Self::Switch(channel) => ("switch", channel),
            Self::Lever(name) => ("lever", name),
            Self::Thing(what) => (what, ""),
        }
    }

    /// Whether the two open the same doors. A pool or a channel that is not named is the default one.
    pub fn is_like(self, other: Self) -> bool {
        let in_full = |holding| match holding {
            Self::SmallKey("") => Self::SmallKey(DEFAULT_POOL),
            Self::Switch("") => Self::Switch(DEFAULT_CHANNEL),
            named => named,
        };
        in_full(self) == in_full(other)
    }

    /// Whether a level can have only one.
    pub fn is_unique(self) -> bool {
        matches!(self, Self::Start | Self::Exit | Self::Key(_) | Self::BossKey)
    }
}

impl std::fmt::Display for Holding<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.parts() {
            (word, "") => f.write_str(word),
            (word, name) => write!(f, "{word}:{name}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanRoom {
    pub name: String,
    /// The name or tag of the prefabs that it may be, or nothing if any will do.
    pub prefab: String,
    /// Each is a [`Holding`].
    pub holds: Vec<String>,
    pub tags: Vec<String>,
}

impl PlanRoom {
    pub fn holdings(&self) -> impl Iterator<Item = Holding<'_>> {
        self.holds.iter().map(|text| Holding::parse(text))
    }

    pub fn has(&self, holding: Holding) -> bool {
        self.holdings().any(|held| held == holding)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanLink {
    /// The indices of the room that it leads from, and of the one that it leads to.
    pub rooms: [usize; 2],
    pub door: DoorKind,
    /// The key, pool, channel, lever or tile of its door.
    pub needs: String,
}

impl PlanLink {
    pub fn open(from: usize, to: usize) -> Self {
        Self { rooms: [from, to], ..Self::default() }
    }
}

/// Some rooms and links of a graph, by index.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Highlight {
    pub rooms: Vec<usize>,
    pub links: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub rooms: Vec<PlanRoom>,
    pub links: Vec<PlanLink>,
    /// What the last step added, or what kept the plan from being laid out.
    pub highlight: Highlight,
    /// Whether the highlight marks a failure.
    pub has_failed: bool,
}

impl Plan {
    /// The tag of the region that a room becomes is this, and then the room's name.
    pub const ROOM_TAG: &'static str = "node:";

    /// The name of the room that a region with these tags was built from.
    pub fn room_name(tags: &[String]) -> Option<&str> {
        tags.iter().find_map(|tag| tag.strip_prefix(Self::ROOM_TAG))
    }

    /// Adds a room, numbering its name if that is taken, and returns its index.
    pub fn add_room(&mut self, mut room: PlanRoom) -> usize {
        room.name = unused(&room.name, |name| self.rooms.iter().any(|other| other.name == name));
        self.rooms.push(room);
        self.rooms.len() - 1
    }

    /// The first room that holds something.
    pub fn room_with(&self, holding: Holding) -> Option<usize> {
        self.rooms.iter().position(|room| room.has(holding))
    }

    pub fn degree(&self, room: usize) -> usize {
        self.links.iter().filter(|link| link.rooms.contains(&room)).count()
    }

    /// The number of independent loops, given that the plan is in one piece.
    pub fn loops(&self) -> usize {
        (self.links.len() + 1).saturating_sub(self.rooms.len())
    }

    pub fn pairs(&self) -> Vec<[usize; 2]> {
        self.links.iter().map(|link| link.rooms).collect()
    }

    /// For each room, the fewest links from `origin` to it. `passes` says whether a link can be
    /// followed from one of its rooms.
    pub fn steps_from(
        &self,
        origin: usize,
        passes: impl Fn(&PlanLink, usize) -> bool,
    ) -> Vec<Option<u32>> {
        let mut links_of = vec![Vec::new(); self.rooms.len()];
        for link in &self.links {
            link.rooms.iter().for_each(|&room| links_of[room].push(link));
        }
        let (mut steps, mut queue) = (vec![None; self.rooms.len()], VecDeque::from([(origin, 0)]));
        while let Some((room, count)) = queue.pop_front() {
            if steps[room].is_none() {
                steps[room] = Some(count);
                let onward = links_of[room].iter().filter(|link| passes(link, room));
                queue.extend(onward.flat_map(|link| link.rooms).map(|next| (next, count + 1)));
            }
        }
        steps
    }

    /// A link as messages give it.
    pub fn describe_link(&self, link: usize) -> String {
        let [from, to] = self.links[link].rooms.map(|room| &self.rooms[room].name);
        format!("`{from}`–`{to}`")
    }
}
