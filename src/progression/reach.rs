//! Where a player can get to, in any order of play.

use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;

use super::{
    Fact, Fault, Inventory, Model, Omissions, State,
    counting::Counter,
    flood::flood,
    places::PlaceId,
    search::{StateSearch, States},
    state_sets::Set,
};
use crate::{
    grid::{Cell, Layer},
    level::{Entity, EntityId, EntityKind, Map},
};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Arrival {
    Never,
    /// Only by walking on from the exit, which in play ends the level.
    PastExit,
    InPlay,
}

/// The result of a search that met no bound.
pub(super) struct Explored {
    pub search: StateSearch,
    pub in_play: States,
    /// The reached states, and those that would follow if the exit did not end the level.
    pub past_exit: States,
}

pub(super) enum ReachMethod {
    /// A flood found it, which gained these facts if it began at all.
    Flooded(Option<Inventory>),
    /// A count of the small keys found it.
    Counted,
    Searched(Box<Explored>),
    /// The search met its bound. What it reached can be reached, and the rest is unknown.
    GaveUp,
}

pub struct Reach {
    pub model: Arc<Model>,
    pub(super) arrivals: Vec<Arrival>,
    pub(super) method: ReachMethod,
    /// For each cell of a side view, when a body in flight touches it.
    pub(super) touched: OnceLock<Layer<Arrival>>,
}

impl Reach {
    pub fn of(map: &Map) -> Self {
        Self::in_model(&Model::of(map), Omissions::default())
    }

    pub fn in_model(model: &Arc<Model>, omissions: Omissions) -> Self {
        match &model.start {
            Some(start) if !model.is_reversible() => Self::onward(model, start, omissions),
            _ => Self::at_most(model, omissions),
        }
    }

    /// A quick upper bound, which is exact if the level is [reversible](Model::is_reversible).
    pub fn at_most(model: &Arc<Model>, omissions: Omissions) -> Self {
        let Some(start) = &model.start else { return Self::nowhere(model) };
        let (arrivals, gained) = flood(model, start, omissions);
        Self::new(model, arrivals, ReachMethod::Flooded(Some(gained)))
    }

    fn new(model: &Arc<Model>, arrivals: Vec<Arrival>, method: ReachMethod) -> Self {
        Self { model: model.clone(), arrivals, method, touched: OnceLock::new() }
    }

    fn nowhere(model: &Arc<Model>) -> Self {
        Self::new(model, vec![Arrival::Never; model.places.count()], ReachMethod::Flooded(None))
    }

    /// Where a player gets to from some state.
    pub(super) fn onward(model: &Arc<Model>, start: &State, omissions: Omissions) -> Self {
        Self::count(model, start, omissions)
            .unwrap_or_else(|| Self::search(model, start, omissions))
    }

    fn count(model: &Arc<Model>, start: &State, omissions: Omissions) -> Option<Self> {
        let in_play = Counter::new(model, start, omissions, false)?;
        let (mut arrivals, _) = flood(model, start, omissions);
        for (arrival, less) in
            [(Arrival::InPlay, Arrival::PastExit), (Arrival::PastExit, Arrival::Never)]
        {
            let mut wanted = FixedBitSet::with_capacity(arrivals.len());
            wanted.extend((0..arrivals.len()).filter(|&place| arrivals[place] == arrival));
            let has_exit =
                model.exit_place().is_some_and(|it| arrivals[it as usize] == Arrival::InPlay);
            let missed = match arrival {
                Arrival::InPlay => in_play.cover(wanted)?.missed,
                _ if wanted.is_clear() || !has_exit => wanted,
                _ => Counter::new(model, start, omissions, true)?.cover(wanted)?.missed,
            };
            missed.ones().for_each(|place| arrivals[place] = less);
        }
        Some(Self::new(model, arrivals, ReachMethod::Counted))
    }

    pub(super) fn search(model: &Arc<Model>, start: &State, omissions: Omissions) -> Self {
        let Some(first) = model.places.at(start.at).filter(|&it| !model.is_avoided(it, omissions))
        else {
            return Self::nowhere(model);
        };
        let (mut search, mut in_play) =
            (StateSearch::new(model, first), vec![Set::EMPTY; model.places.count()]);
        in_play[first as usize] = search.only(&start.inventory);
        search.forward(&mut in_play, omissions, false);
        let mut past_exit = in_play.clone();
        if search.step_past_exit(&mut past_exit, omissions) {
            search.forward(&mut past_exit, omissions, true);
        }
        let arrival = |sets| match sets {
            (&Set::EMPTY, &Set::EMPTY) => Arrival::Never,
            (&Set::EMPTY, _) => Arrival::PastExit,
            _ => Arrival::InPlay,
        };
        let arrivals = in_play.iter().zip(&past_exit).map(arrival).collect();
        let method = match search.sets.is_exhausted() {
            true => ReachMethod::GaveUp,
            false => ReachMethod::Searched(Box::new(Explored { search, in_play, past_exit })),
        };
        Self::new(model, arrivals, method)
    }

    #[inline]
    fn arrival(&self, cell: Cell) -> Arrival {
        if let Some(view) = self.model.rules.side_view() {
            return self.touch_of(view, cell);
        }
        let arrival = |place: PlaceId| self.arrivals[place as usize];
        let best = match self.model.rules.body.is_cell() {
            true => self.model.places.at(cell).map(arrival),
            false => self.model.places_over(cell).map(arrival).max(),
        };
        best.unwrap_or(Arrival::Never)
    }

    /// Whether some play has the player on a cell. A body of several cells is on only one of them.
    pub fn has_player_on(&self, cell: Cell) -> bool {
        self.model.places.at(cell).is_some_and(|it| self.arrivals[it as usize] == Arrival::InPlay)
    }

    /// Whether some play touches a cell.
    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.arrival(cell) == Arrival::InPlay
    }

    /// Whether some play gets to the key, lever, switch or needed item on a cell. A flood knows what it
    /// never gained, which saves looking through every flight of a side view for a touch.
    pub fn has_opener(&self, cell: Cell) -> bool {
        let mut facts = self.model.rules.facts_from(cell);
        match &self.method {
            ReachMethod::Flooded(Some(gained)) if !facts.any(|fact| gained.has(fact)) => false,
            _ => self.has(cell),
        }
    }

    /// Whether some play would reach a cell if the exit did not end the level. Passes choose among
    /// these cells, so that a cell beyond the exit changes only a level that would have used it.
    #[inline]
    pub fn has_ignoring_exit(&self, cell: Cell) -> bool {
        self.arrival(cell) != Arrival::Never
    }

    /// Whether the search met no bound.
    pub fn is_complete(&self) -> bool {
        !matches!(self.method, ReachMethod::GaveUp)
    }

    pub fn has_exit(&self) -> bool {
        self.model.exit.is_some_and(|exit| self.has(exit))
    }

    /// The cells of the prizes that a player gets to only by changing one of these facts, which
    /// must be in order. A prize is the exit, a key or an item.
    ///
    /// The quick upper bound answers if it finds any, so there may be more than these.
    pub fn prizes_behind(&self, facts: &[Fact]) -> Vec<Cell> {
        use EntityKind::{Exit, Item, Key, SmallKey};
        let lost = |without: Self| {
            let entities = self.model.rules.map().entities().iter();
            let prizes = entities.filter(|it| matches!(it.kind(), Exit | Key | SmallKey | Item));
            let is_lost =
                |&cell: &Cell| self.has_ignoring_exit(cell) && !without.has_ignoring_exit(cell);
            Vec::from_iter(prizes.map(|prize| prize.cell).filter(is_lost))
        };
        match lost(Self::at_most(&self.model, Omissions::of(facts))) {
            prizes if prizes.is_empty() && !self.model.is_reversible() => {
                lost(Self::in_model(&self.model, Omissions::of(facts)))
            }
            prizes => prizes,
        }
    }

    /// Whether a prize that needed the [opener](super::Rules::openers) on a cell in an `earlier`
    /// state of the level can now be had without it.
    pub fn has_way_round(&self, earlier: &Self, opener: Cell) -> bool {
        let facts_in = |reach: &Self| Vec::from_iter(reach.model.rules.facts_from(opener).last());
        let (prizes, facts) = (earlier.prizes_behind(&facts_in(earlier)), facts_in(self));
        let has_a_prize =
            |without: Self| prizes.iter().any(|&prize| without.has_ignoring_exit(prize));
        !facts.is_empty()
            && has_a_prize(Self::at_most(&self.model, Omissions::of(&facts)))
            && has_a_prize(Self::in_model(&self.model, Omissions::of(&facts)))
    }

    /// Why the level is not solvable, or is not known to be.
    pub fn fault(&self) -> Option<Fault> {
        let entities = self.model.rules.map().entities();
        if self.model.start.is_none() {
            return Some(Fault::NoStart);
        }
        if self.model.exit.is_none() {
            return Some(Fault::NoExit);
        }
        let rules = &self.model.rules;
        let is_cramped = |start: &Cell| match rules.side_view() {
            Some(view) => !view.fits(view.centred_on(*start)),
            None => !rules.body.is_cell() && !rules.is_off_the_walls(*start),
        };
        if let Some(start) = rules.map().start().filter(is_cramped) {
            return Some(Fault::NoRoomAt(start));
        }
        let missed_by = |reach: &Self| {
            let is_missed =
                |(_, it): &(EntityId, &Entity)| it.must_be_reached() && !reach.has(it.cell);
            Vec::from_iter(entities.iter_enumerated().filter(is_missed).map(|(id, _)| id))
        };
        let mut missed = missed_by(self);
        if missed.is_empty() {
            return None;
        }
        if !self.is_complete() {
            missed = missed_by(&Self::at_most(&self.model, Omissions::default()));
        }
        // A missing key is the cause, and what lies behind its lock only follows.
        let precedence = |&&id: &&EntityId| {
            let kind = entities[id].kind();
            (kind != EntityKind::Key, kind != EntityKind::SmallKey, kind.rank())
        };
        let Some(&first) = missed.iter().min_by_key(precedence) else {
            return Some(Fault::Unknown);
        };
        let is_past_exit = self.has_ignoring_exit(entities[first].cell);
        Some(Fault::OutOfReach { first, others: missed.len() - 1, is_past_exit })
    }
}
