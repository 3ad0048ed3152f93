//! Reads a map and never changes it: the room graph and the solver.

mod chambers;
mod dominators;
mod metrics;
mod move_rules;
mod reachability;
mod regions;
mod room_graph;
mod route;
mod sectors;
mod solver;
mod zones;

use std::sync::OnceLock;

pub use metrics::{METRICS, Measure, Metric, Unit};
pub use move_rules::{Move, MoveRules};
pub use reachability::{ReachSet, Reachability};
pub use regions::Region;
pub use room_graph::{RegionRole, RoomGraph};
pub use route::Route;
pub use solver::{Fault, Reach};
pub use zones::Zones;

use crate::{grid::Layer, level::Map};

/// A map with all that is derived from it. The costlier parts are worked out on first use.
pub struct Analysis {
    pub map: Map,
    pub reach: Reach,
    /// Why the level cannot be finished, if it cannot.
    pub fault: Option<Fault>,
    rooms: OnceLock<RoomGraph>,
    route: OnceLock<Option<Route>>,
    traps: OnceLock<Option<Layer<bool>>>,
    zones: OnceLock<Zones>,
}

impl Analysis {
    pub fn new(map: Map) -> Self {
        let reach = Reach::of(&map, &[]);
        let fault = reach.fault(&map);
        let (rooms, route, traps, zones) = Default::default();
        Self { map, reach, fault, rooms, route, traps, zones }
    }

    pub fn rooms(&self) -> &RoomGraph {
        self.rooms.get_or_init(|| RoomGraph::of(&self.map))
    }

    pub fn zones(&self) -> &Zones {
        self.zones.get_or_init(|| Zones::of(&self.map, self.rooms()))
    }

    /// A way from the start to the exit, by way of the keys that it needs.
    pub fn route(&self) -> Option<&Route> {
        self.route
            .get_or_init(|| {
                Route::over(&MoveRules::new(&self.map, &[]), self.map.start()?, &self.reach)
            })
            .as_ref()
    }

    /// The cells that a player can reach but not finish from, or `None` if there are no such cells.
    pub fn traps(&self) -> Option<&Layer<bool>> {
        self.traps.get_or_init(|| self.reach.traps(&self.map)).as_ref()
    }
}

#[cfg(test)]
mod tests;
