//! Reads a map and never changes it: the room graph, the verdict and what follows from them.

mod chambers;
mod crossings;
mod dominators;
mod facing;
mod idle_locks;
mod jumps;
mod loose_ends;
mod metrics;
mod one_way_links;
mod pacing;
mod play_order;
mod reachability;
mod regions;
mod required;
mod roaming;
mod room_graph;
mod stuck;
mod zones;

use std::sync::OnceLock;

pub use crossings::{Crossing, Crossings};
pub use facing::Misfacing;
pub use idle_locks::Idleness;
pub use jumps::RouteJump;
pub use loose_ends::{Lack, LooseEnd};
pub use metrics::{METRICS, Measure, Metric, Unit};
pub use one_way_links::one_way_links;
#[cfg(feature = "app")]
pub use pacing::Pace;
pub use pacing::{Paced, Pacing, PerStretch, STRETCHES, height_of_curve};
pub use play_order::PlayOrder;
pub use reachability::Reachability;
pub use regions::{Rect, Region};
pub use required::{Reason, Required};
pub use roaming::{Feat, Roaming};
pub use room_graph::{RegionRole, RoomGraph};
pub use zones::{Entrance, Zones};

use crate::{
    level::{Map, RegionId, wiring::with_keyless_locks_shut},
    progression::{Fault, Reach, Route, Safety, Traps, Verdict, Witness},
};

/// A map with all that is derived from it. The costlier parts are worked out on first use.
pub struct Analysis {
    pub map: Map,
    pub reach: Reach,
    /// Why the level is not solvable, or is not known to be.
    pub fault: Option<Fault>,
    rooms: OnceLock<RoomGraph>,
    route: OnceLock<Option<Route>>,
    safety: OnceLock<Safety>,
    witness: OnceLock<Option<Witness>>,
    zones: OnceLock<Zones>,
    required: OnceLock<Required>,
    crossings: OnceLock<Crossings>,
    jumps: OnceLock<Vec<RouteJump>>,
    order: OnceLock<Option<PlayOrder>>,
}

impl Analysis {
    pub fn new(map: Map) -> Self {
        let map = with_keyless_locks_shut(map);
        let reach = Reach::of(&map);
        let (rooms, route, safety, witness, zones, required, crossings, jumps, order) =
            Default::default();
        let fault = match reach.fault() {
            Some(Fault::OutOfReach { .. }) if map.moving_platform().is_some() => {
                Some(Fault::Unknown)
            }
            proved => proved.or(map.left_out().map(|_| Fault::Unknown)),
        };
        Self {
            fault,
            map,
            reach,
            rooms,
            route,
            safety,
            witness,
            zones,
            required,
            crossings,
            jumps,
            order,
        }
    }

    pub fn rooms(&self) -> &RoomGraph {
        self.rooms.get_or_init(|| RoomGraph::of(&self.map))
    }

    pub fn zones(&self) -> &Zones {
        self.zones.get_or_init(|| {
            let zones = Zones::of(&self.map, self.rooms());
            let has_grants = self.map.entities().iter().any(|it| !it.grants.is_empty());
            match has_grants.then(|| self.crossings()).flatten() {
                Some(crossings) => zones.split_by_feats(self.rooms(), crossings),
                None => zones,
            }
        })
    }

    /// What it takes to get from room to room, if the level is a side view.
    pub fn crossings(&self) -> Option<&Crossings> {
        let view = self.reach.model.rules.side_view()?;
        Some(self.crossings.get_or_init(|| Crossings::of(self, view)))
    }

    /// The jumps of the route, and how hard each is.
    pub fn jumps(&self) -> &[RouteJump] {
        self.jumps.get_or_init(|| RouteJump::all(self))
    }

    pub fn required(&self) -> &Required {
        self.required.get_or_init(|| Required::of(self))
    }

    /// A region's role in the room graph, unless the proof shows that a player needs it.
    pub fn role(&self, id: RegionId) -> RegionRole {
        match self.rooms().role(id) {
            RegionRole::Mandatory => RegionRole::Mandatory,
            _ if self.required().answers[id] == Some(true) => RegionRole::Required,
            role => role,
        }
    }

    /// A region's role in words, with the reason if it is required, as in "required: holds the key".
    pub fn describe_role(&self, id: RegionId) -> String {
        let (role, required) = (self.role(id), self.required());
        match required.reasons.get(&id) {
            Some(reason) if role == RegionRole::Required => format!("{}: {reason}", role.name()),
            _ if role != RegionRole::Mandatory && required.answers[id].is_none() => {
                "perhaps required".into()
            }
            _ => role.name().into(),
        }
    }

    /// A way from the start to the exit, by way of what it needs.
    pub fn route(&self) -> Option<&Route> {
        self.route.get_or_init(|| Route::of(&self.reach)).as_ref()
    }

    /// Each cell's place in the order of play, if the level has a route.
    pub fn play_order(&self) -> Option<&PlayOrder> {
        self.order.get_or_init(|| Some(PlayOrder::of(&self.map, self.route()?))).as_ref()
    }

    pub fn safety(&self) -> &Safety {
        self.safety.get_or_init(|| Safety::of(&self.reach))
    }

    pub fn verdict(&self) -> Verdict {
        let solvable = (self.fault != Some(Fault::Unknown)).then_some(self.fault.is_none());
        let never_stuck = match self.safety().never_stuck() {
            Some(true) if self.map.left_out().is_some() => None,
            Some(false) if self.map.moving_platform().is_some() && solvable != Some(false) => None,
            proved => proved,
        };
        Verdict { solvable, never_stuck }
    }

    /// Where a player can get stuck, if some play finishes the level and some other cannot.
    pub fn traps(&self) -> Option<&Traps> {
        self.safety().traps()
    }

    /// The shortest way into one of the traps.
    pub fn witness(&self) -> Option<&Witness> {
        self.witness.get_or_init(|| Witness::find(&self.reach, self.traps()?)).as_ref()
    }

    /// A clause on the barrier, the tile or the jump that keeps a player from what cannot be reached.
    pub fn what_bars_the_way(&self) -> Option<String> {
        let Fault::OutOfReach { first, is_past_exit: false, .. } = self.fault? else { return None };
        let goal = self.reach.is_complete().then(|| self.map.entities()[first].cell)?;
        let obstacle = self.reach.obstacle_before(goal);
        // The size of a gap says more than the name of what lies at its bottom.
        let is_jumped = obstacle.is_none_or(|cell| self.map.tile(cell).kills_anyone());
        let miss = is_jumped.then(|| self.reach.nearest_miss(goal)).flatten();
        let barred = |cell| format!("{} bars the way", stuck::name_of_obstacle(&self.map, cell));
        miss.map(|miss| miss.to_string()).or(obstacle.map(barred))
    }

    /// A sentence, without its full stop, on how a player gets into one of the traps.
    pub fn how_to_get_stuck(&self) -> String {
        match self.witness() {
            Some(witness) => {
                format!("a player can get stuck who {}", stuck::describe(witness, self.rooms()))
            }
            None => "a player can get stuck, by a way too long for the search to retrace".into(),
        }
    }
}

#[cfg(test)]
mod tests;
