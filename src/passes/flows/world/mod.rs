//! A world: a flow whose rooms are levels. See docs/worlds.md.

mod brief;
mod check;
mod editing;
mod fitting;
mod plan;
mod spots;
mod visit;

use std::borrow::Cow;

pub use brief::Brief;
pub use plan::{PlannedLevel, PlannedLink, RolledWorld, WorldPlan};

use super::{
    cycles::Cycles,
    flow::{Flow, FlowLink, FlowNode},
};
use crate::{
    level::{LinkDoor, Role, RoleName, role_choice},
    params::{PlacedBy, Properties, Shown, params},
};

/// The most levels of a world, counting each floor of a run.
pub const MOST_LEVELS: u32 = 1000;

role_choice! {
    /// What stands in a link between two levels.
    pub enum WorldDoor {
        /// A portal at each end, and no door.
        Open,
        /// A tile that needs an item, such as deep water.
        Obstacle,
        /// A hole that takes whoever steps on it, with no way back.
        Pit,
    }
    offered: LinkDoor::variant_of
}

params! {
    /// One level of a world, or a run of floors.
    pub struct WorldLevel {
        /// What links call it. The floors of a run are `NAME.1`, `NAME.2` and so on.
        [always] name: String = "level".into(),
        /// The name of the stack that makes it.
        [always] stack: String = String::new(),
        /// How many floors it has, with stairs both ways between them.
        floors: u32 = 1 => within(1, MOST_LEVELS).usually(1, 20),
        /// What lies where its exit would be, as in a flow: `exit`, `key:blue`, an item and so on. `start` is
        /// where its start would be.
        holds: Vec<String> = Vec::new() => placed_by(PlacedBy::Flow),
        /// Values for its stack's variables.
        variables: Properties = Properties::new(),
        /// How likely it is to be there. Levels that only it leads to come and go with it.
        chance: f32 = 1.0 => share(),
        /// Of the levels that have the same word here, just one is there. `chance` is then its weight.
        one_of: String = String::new(),
        /// Where the editor shows each of its floors. This has no effect on the world.
        at: Vec<(i32, i32)> = Vec::new() => within(-1_000_000, 1_000_000).shown(Shown::Never),
    }
}

params! {
    /// A way between two levels.
    pub struct WorldLink {
        /// The level that it leads from, in which its door stands. The name of a run means its last floor.
        [always] from: String = String::new(),
        /// The level that it leads to. The name of a run means its first floor.
        [always] to: String = String::new(),
        /// What stands in it.
        door: WorldDoor = WorldDoor::Open,
        /// The name of the door's key, pool, channel or lever, or the tile of its obstacle.
        needs: String = String::new(),
    }
}

params! {
    /// Levels, and the portals that join them.
    pub struct World {
        /// The levels.
        [always] levels: Vec<WorldLevel> = Vec::new(),
        /// The ways between them.
        [always] links: Vec<WorldLink> = Vec::new(),
        /// Grows the world by nested loops, each with a pattern of doors and keys. Its `rooms` counts levels.
        cycles: Option<Cycles> = None,
        /// The stacks that make the levels which `cycles` adds. Their ids are `STACK+1`, `STACK+2` and so on.
        grown: Vec<String> = Vec::new(),
    }
}

impl WorldDoor {
    /// The door that works the same way between two rooms.
    pub fn in_flow(self) -> LinkDoor {
        match self {
            Self::Open => LinkDoor::Open,
            Self::Obstacle => LinkDoor::Obstacle,
            Self::Pit => LinkDoor::Entity(Role::OneWay),
            Self::Entity(role) => LinkDoor::Entity(role),
        }
    }

    /// The door that works as one between two rooms does, if a world has such a door.
    pub fn of_flow(door: LinkDoor) -> Option<Self> {
        match door {
            LinkDoor::Open => Some(Self::Open),
            LinkDoor::Obstacle => Some(Self::Obstacle),
            LinkDoor::Ability => None,
            LinkDoor::Entity(role) => Some(Self::Entity(role)),
        }
    }

    pub fn is_one_way(self) -> bool {
        self == Self::Pit || self.role() == Some(Role::OneWay)
    }
}

impl WorldLevel {
    /// The id of one of its floors, which count from 1.
    pub fn id(&self, floor: u32) -> String {
        if self.floors > 1 { format!("{}.{floor}", self.name) } else { self.name.clone() }
    }
}

impl World {
    /// Each floor of each level, in order.
    pub fn floors(&self) -> impl Iterator<Item = (&WorldLevel, u32)> {
        self.levels.iter().flat_map(|level| (1..=level.floors).map(move |floor| (level, floor)))
    }

    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.floors().map(|(level, floor)| level.id(floor))
    }

    /// The most levels that a seed can have.
    pub fn most_levels(&self) -> u64 {
        let drawn = self.levels.iter().map(|level| u64::from(level.floors)).sum::<u64>();
        drawn.max(self.cycles.as_ref().map_or(0, |cycles| cycles.rooms.1.into()))
    }

    /// The level with an id, and the floor. It may be one that `cycles` adds for some seeds.
    pub fn find(&self, id: &str) -> Option<(Cow<'_, WorldLevel>, u32)> {
        if let Some((stack, number)) = id.rsplit_once('+') {
            let is_grown = self.cycles.is_some() && self.grown.iter().any(|it| it == stack);
            let level =
                WorldLevel { name: id.into(), stack: stack.into(), ..WorldLevel::default() };
            return (is_grown && number.parse::<u32>().is_ok()).then_some((Cow::Owned(level), 1));
        }
        let floor_of = |level: &WorldLevel| match level.floors {
            1 => (level.name == id).then_some(1),
            floors => {
                let floor = id.strip_prefix(&level.name)?.strip_prefix('.')?.parse().ok();
                floor.filter(|&floor| (1..=floors).contains(&floor) && level.id(floor) == id)
            }
        };
        self.levels.iter().find_map(|level| Some((Cow::Borrowed(level), floor_of(level)?)))
    }

    /// The world's own links between the ids of two floors, and then the stairs of its runs.
    fn all_links(&self) -> Vec<WorldLink> {
        let end =
            |name: &String, is_left: bool| match self.levels.iter().find(|it| it.name == *name) {
                Some(level) => level.id(if is_left { level.floors } else { 1 }),
                None => name.clone(),
            };
        let own = self.links.iter().map(|it| WorldLink {
            from: end(&it.from, true),
            to: end(&it.to, false),
            ..it.clone()
        });
        let stairs = self.floors().filter(|&(level, floor)| floor < level.floors);
        own.chain(stairs.map(|(level, floor)| WorldLink {
            from: level.id(floor),
            to: level.id(floor + 1),
            ..WorldLink::default()
        }))
        .collect()
    }

    /// The flow that has a room for each floor, and a link for each of [`Self::all_links`].
    fn flow(&self) -> Flow {
        let node = |(level, floor): (&WorldLevel, u32)| {
            let is_start = |held: &str| RoleName::parse(held) == Some(Role::Start.into());
            let is_here = |held: &&String| floor == if is_start(held) { 1 } else { level.floors };
            let holds = level.holds.iter().filter(is_here).cloned().collect();
            let at = level.at.get(floor as usize - 1).copied();
            let node = FlowNode { name: level.id(floor), holds, at, ..FlowNode::default() };
            if floor == 1 {
                FlowNode { chance: level.chance, one_of: level.one_of.clone(), ..node }
            } else {
                node
            }
        };
        let link = |WorldLink { from, to, door, needs }| FlowLink {
            from,
            to,
            door: door.in_flow(),
            needs,
            ..FlowLink::default()
        };
        Flow {
            nodes: self.floors().map(node).collect(),
            links: self.all_links().into_iter().map(link).collect(),
        }
    }
}
