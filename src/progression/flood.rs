//! A flood over the places that never loses a key and never has to choose.

use super::{
    Model, Omissions, State,
    fact::Inventory,
    places::PlaceId,
    reach::Arrival::{self, InPlay, Never, PastExit},
};
use crate::progress::checkpoint;

/// Where a player could get to who holds everything that lies anywhere within reach, and finds
/// every switch as they want it. No real player gets further, and in a
/// [reversible](Model::is_reversible) level one does get this far. It also gives all that they hold.
pub fn flood(model: &Model, start: &State, omissions: Omissions) -> (Vec<Arrival>, Inventory) {
    crate::work::spend(2 * model.places.edges.len() as u64);
    let mut flood = Flood {
        model,
        omissions,
        arrivals: vec![Never; model.places.count()],
        gained: start.inventory.clone(),
        open: Vec::new(),
        waiting: vec![Vec::new(); model.rules.facts().len()],
    };
    if let Some(place) = model.places.at(start.at) {
        flood.arrive(place, InPlay);
        flood.spread(InPlay);
    }
    if let Some(exit) = model.exit_place().filter(|&exit| flood.arrivals[exit as usize] == InPlay) {
        flood.leave(exit);
        flood.spread(PastExit);
    }
    (flood.arrivals, flood.gained)
}

struct Flood<'a> {
    model: &'a Model,
    omissions: Omissions<'a>,
    arrivals: Vec<Arrival>,
    gained: Inventory,
    /// The edges to try, each with how many of its literals are known to hold.
    open: Vec<(usize, usize)>,
    /// For each fact, the edges that wait for it.
    waiting: Vec<Vec<(usize, usize)>>,
}

impl Flood<'_> {
    fn leave(&mut self, place: PlaceId) {
        self.open.extend(self.model.places.leaving(place).map(|edge| (edge, 0)));
    }

    fn arrive(&mut self, place: PlaceId, arrival: Arrival) {
        if self.arrivals[place as usize] == Never && !self.model.is_avoided(place, self.omissions) {
            self.arrivals[place as usize] = arrival;
            if Some(place) != self.model.exit_place() {
                self.leave(place);
            }
        }
    }

    fn spread(&mut self, arrival: Arrival) {
        let places = &self.model.places;
        while let Some((index, known)) = self.open.pop() {
            checkpoint();
            let edge = places.edges[index];
            let rule = places.rule(edge);
            let mut literals = rule.condition.all.iter().enumerate().skip(known);
            if let Some((known, (fact, _))) =
                literals.find(|&(_, &(fact, value))| value && !self.gained.has(fact))
            {
                self.waiting[fact.0].push((index, known));
            } else if !self.model.is_avoided(edge.to, self.omissions) {
                for fact in rule.effect.facts().iter().filter(|&&fact| !self.omissions.has(fact)) {
                    self.gained.0.insert(fact.0);
                    self.open.append(&mut self.waiting[fact.0]);
                }
                self.arrive(edge.to, arrival);
            }
        }
    }
}
