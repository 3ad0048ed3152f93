//! The levels and links that one seed gives a world.

use serde::Serialize;

use super::{World, WorldDoor};
use crate::{
    level::{Map, Plan, PlanLink, Recorder},
    params::{Choice, words::snake},
    passes::{Cx, Library, Pass, Shortfall},
    random::{Stream, stream_seed},
};

/// A world after its chances have been rolled, and `cycles` has grown it.
#[derive(Clone)]
pub struct RolledWorld {
    /// It has a room for each level, whose name is the level's id.
    pub plan: Plan,
    /// For each link of the plan, its door, and whether it is the stairs of a run.
    pub(super) ways: Vec<(WorldDoor, bool)>,
    pub(super) seed: u64,
}

/// The levels that a world has for one seed, and the ways between them.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WorldPlan {
    /// The id of the level with the start.
    pub start: String,
    /// Every level, and every floor of a run.
    pub levels: Vec<PlannedLevel>,
    /// Every way between two levels, with the stairs of the runs.
    pub links: Vec<PlannedLink>,
}

/// One level in the plan of a world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlannedLevel {
    /// What [`Project::set_level`](crate::Project::set_level) calls it.
    pub id: String,
    /// The name of the stack that makes it.
    pub stack: String,
    /// What the world puts into it, such as `exit` or `key:blue`.
    pub holds: Vec<String>,
}

/// A way between two levels in the plan of a world.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlannedLink {
    /// The id of the level in which its door stands.
    pub from: String,
    /// The id of the level that it leads to.
    pub to: String,
    /// What stands in it, such as `open`, `lock` or `pit`.
    pub door: String,
    /// The name of the door's key, pool, channel or lever, or the tile of its obstacle.
    pub needs: String,
}

impl WorldPlan {
    /// The plan as JSON, with the names that its fields have here.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are all text")
    }
}

impl World {
    /// Rolls a world that has no problems. `blank` is any map of its project, and `cycles` gets some `attempts`.
    pub fn roll(
        &self,
        seed: u64,
        attempts: u32,
        library: Library,
        blank: &Map,
    ) -> Result<RolledWorld, String> {
        let mut reason = String::new();
        for attempt in 0..attempts.max(1) {
            match self.grow(Stream::new(stream_seed(seed, attempt, "world")), library, blank) {
                Ok(plan) => return Ok(RolledWorld { ways: self.ways_of(&plan)?, plan, seed }),
                Err(Shortfall(shortfall)) => reason = shortfall,
            }
        }
        Err(format!("`cycles` cannot grow the world: {reason}"))
    }

    fn grow(&self, mut rng: Stream, library: Library, blank: &Map) -> Result<Plan, Shortfall> {
        let plan = self.flow().roll(&mut rng);
        let Some(cycles) = &self.cycles else { return Ok(plan) };
        let (drawn, mut cx) =
            (plan.rooms.len(), Cx { map: Recorder::scratch(blank), rng, library });
        cx.map.set_plan(Some(plan));
        cycles.run(&mut cx)?;
        let mut plan = cx.map.plan().cloned().unwrap_or_default();
        for (number, room) in (1..).zip(&mut plan.rooms[drawn..]) {
            let stack = cx.rng.pick(&self.grown).map_or("", String::as_str);
            (room.name, room.prefab) = (format!("{stack}+{number}"), String::new());
        }
        Ok(plan)
    }

    fn ways_of(&self, plan: &Plan) -> Result<Vec<(WorldDoor, bool)>, String> {
        let mut drawn = Vec::from_iter(self.all_links().into_iter().enumerate());
        let way = |link: &PlanLink| {
            let [from, to] = link.rooms.map(|room| &plan.rooms[room].name);
            let own = drawn
                .iter()
                .position(|(_, it)| (&it.from, &it.to, it.door.in_flow()) == (from, to, link.door));
            match own.map(|at| drawn.remove(at)) {
                Some((index, own)) => Ok((own.door, index >= self.links.len())),
                None => Ok((
                    WorldDoor::of_flow(link.door)
                        .ok_or("a pattern with an `Ability` door cannot grow a world")?,
                    false,
                )),
            }
        };
        plan.links.iter().map(way).collect()
    }
}

impl RolledWorld {
    /// The plan as a game reads it.
    pub fn published(&self, world: &World) -> WorldPlan {
        let (plan, id) = (&self.plan, |room: usize| self.plan.rooms[room].name.clone());
        let levels = plan.rooms.iter().map(|room| PlannedLevel {
            id: room.name.clone(),
            stack: world.find(&room.name).map(|(level, _)| level.stack.clone()).unwrap_or_default(),
            holds: room.holds.clone(),
        });
        let links = plan.links.iter().zip(&self.ways).map(|(link, (door, _))| PlannedLink {
            from: id(link.rooms[0]),
            to: id(link.rooms[1]),
            door: snake(door.variant().name),
            needs: link.needs.clone(),
        });
        WorldPlan { start: id(self.start()), levels: levels.collect(), links: links.collect() }
    }
}
