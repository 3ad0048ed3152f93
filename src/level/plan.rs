//! Rooms and their links, before they have any cells.

use std::collections::VecDeque;

use super::{Role, RoleName, Tie, role_choice};
use crate::params::{Variant, words::unused};

role_choice! {
    /// What stands in a link between two rooms.
    pub enum LinkDoor {
        /// No door.
        Open,
        /// A tile that needs an item, such as deep water.
        Obstacle,
        /// The room that it leads from, which takes an item's ability to cross, in a side view.
        Ability,
    }
    offered: LinkDoor::variant_of
}

impl LinkDoor {
    pub const SECRET: Self = Self::Entity(Role::SecretDoor);

    pub fn variant_of(role: Role) -> Option<Variant> {
        match role {
            Role::SecretDoor => Some(Variant { name: "Secret", ..role.into() }),
            _ => role.is_door().then(|| role.into()),
        }
    }

    /// Whether the door is there to keep a player from a prize until they have found something.
    pub fn is_guard(self) -> bool {
        let is_shut = |role: Role| role.opener().is_some() && role != Role::SunkenBlock;
        matches!(self, Self::Obstacle | Self::Ability) || self.role().is_some_and(is_shut)
    }

    /// Whether a player can at first pass the door only from the link's first room.
    pub fn is_directed(self) -> bool {
        self.role().is_some_and(Role::is_directed)
    }

    /// What a room must hold to open this door, given the name that the link `needs`. An obstacle
    /// or an ability gives `None`, since it needs an item.
    pub fn opener(self, needs: &str) -> Option<RoleName<'_>> {
        let role = self.role()?.opener()?;
        Some(RoleName { role, group: if role.tie() == Tie::Nothing { "" } else { needs } })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanRoom {
    pub name: String,
    /// The name or tag of the prefabs that the room may be built from. If it is empty, any will do.
    pub prefab: String,
    /// The names of what the room holds, such as `start`, `key:blue` or `treasure`.
    pub holds: Vec<String>,
    /// The name that the gates need which open once the enemies that it holds are slain.
    pub opens: String,
    pub tags: Vec<String>,
}

impl PlanRoom {
    /// The ends and mechanisms that the room holds.
    pub fn roles(&self) -> impl Iterator<Item = RoleName<'_>> {
        self.holds.iter().filter_map(|text| RoleName::parse(text))
    }

    /// The lever whose gates the room's enemies open, if they open any.
    pub fn guarded(&self) -> Option<RoleName<'_>> {
        (!self.opens.is_empty()).then(|| RoleName { role: Role::Lever, group: &self.opens })
    }

    pub fn has(&self, role: Role) -> bool {
        self.roles().any(|held| held.role == role)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlanLink {
    /// The indices of the room that the link leads from, and of the room that it leads to.
    pub rooms: [usize; 2],
    pub door: LinkDoor,
    /// The name of the key, pool, channel, lever, tile or item that goes with the link's door.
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
    /// Whether the highlight marks what kept the plan from being laid out.
    pub has_failed: bool,
    /// Whether it failed as the plan of any other attempt would.
    pub is_hopeless: bool,
    /// The passes that wrote it give no plan with fewer rooms than this.
    pub fewest_rooms: usize,
}

impl Plan {
    /// The start of the tag that a room's region gets. The room's name follows it.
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

    /// The first room that holds something of this role.
    pub fn room_with(&self, role: Role) -> Option<usize> {
        self.rooms.iter().position(|room| room.has(role))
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
