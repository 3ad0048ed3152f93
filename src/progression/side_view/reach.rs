//! Which cells of a side view a body touches, at rest or in flight.

use super::SideView;
use crate::{
    grid::{Cell, Layer},
    progress::paced,
    progression::{
        Reach,
        fact::Literal,
        places::PlaceId,
        reach::{Arrival, ReachMethod},
        state_sets::Set,
    },
};

impl Reach {
    /// When a body first touches a cell. Empty ground counts only if a player gets to stand on it, so
    /// that whatever a pass puts there can be fetched.
    pub(in crate::progression) fn touch_of(&self, view: SideView, cell: Cell) -> Arrival {
        let (model, map) = (&self.model, view.rules.map());
        let arrival_on =
            |at| model.places.at(at).map_or(Arrival::Never, |it| self.arrivals[it as usize]);
        if Some(cell) == model.exit || !map.is_walkable(cell) {
            return arrival_on(cell);
        }
        // A player is on the exit's cell however they touch it, which says nothing of their body.
        let over = view.rules.cells_over(cell).cells().filter(|&at| Some(at) != model.exit);
        let is_empty_ground = || map.is_free(cell) || view.is_resting(cell) && map.is_empty(cell);
        match over.map(arrival_on).max().unwrap_or(Arrival::Never) {
            at_rest if at_rest == Arrival::InPlay || is_empty_ground() => at_rest,
            at_rest => at_rest.max(self.touched.get_or_init(|| self.touched_in_flight(view))[cell]),
        }
    }

    fn touched_in_flight(&self, view: SideView) -> Layer<Arrival> {
        let grid = view.rules.map().grid;
        let mut touched = Layer::filled(grid, Arrival::Never);
        for (from, place) in
            paced(grid.cells()).filter_map(|it| Some((it, self.model.places.at(it)?)))
        {
            if self.arrivals[place as usize] != Arrival::Never {
                view.touches(from, |needs, blocks| {
                    let arrival = self.arrival_with(place, needs);
                    let cells = blocks
                        .take_while(|_| arrival != Arrival::Never)
                        .flat_map(|it| view.body(it).cells());
                    cells.for_each(|cell| touched[cell] = touched[cell].max(arrival));
                });
            }
        }
        touched
    }

    /// When a player of whom some literals hold can go on from a place.
    fn arrival_with(&self, place: PlaceId, needs: &[Literal]) -> Arrival {
        let arrival = match self.model.exit_place() {
            Some(exit) if exit == place => Arrival::PastExit,
            _ => self.arrivals[place as usize],
        };
        match &self.method {
            _ if needs.is_empty() => arrival,
            ReachMethod::Flooded(Some(gained))
                if needs.iter().all(|it| !it.1 || gained.has(it.0)) =>
            {
                arrival
            }
            ReachMethod::Searched(explored) => {
                let allows = |states: &[Set]| explored.search.allows(states[place as usize], needs);
                match allows(&explored.in_play) {
                    true => arrival,
                    false if allows(&explored.past_exit) => Arrival::PastExit,
                    false => Arrival::Never,
                }
            }
            _ => Arrival::Never,
        }
    }
}
