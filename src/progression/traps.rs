//! Where, and with what, a player can be stuck.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::{
    Action, Fact, FactKind, Inventory, Model, Omissions, Reach, State,
    counting::{Counter, Stranding},
    fact::ActionRule,
    guide,
    reach::{Explored, ReachMethod},
    search::{StateSearch, States},
    state_sets::{Combination::Difference, Set},
};
use crate::{
    grid::Cell,
    progress::{locked, paced},
};

pub enum Traps {
    Searched(SearchedStates),
    Counted(CountedTraps),
}

impl Traps {
    /// Whether some play gets a player stuck on this cell.
    pub fn has(&self, cell: Cell) -> bool {
        match self {
            Self::Searched(states) => states.is_anyone_on(&states.stuck, cell),
            Self::Counted(traps) => match traps.places() {
                Stranding { is_complete: false, .. } if let Some(states) = self.states() => {
                    states.is_anyone_on(&states.stuck, cell)
                }
                found => traps.model.places.at(cell).is_some_and(|it| found.traps[it as usize]),
            },
        }
    }

    /// Whether [`Self::has`] knows of every trap. It may miss some where the search met its bound.
    pub fn are_all_known(&self) -> bool {
        matches!(self, Self::Counted(traps) if traps.places().is_complete)
            || self.states().is_some()
    }

    /// Whether a state that some play gets into is a stuck one.
    pub fn is_stuck(&self, cell: Cell, inventory: &Inventory) -> bool {
        match self {
            Self::Searched(states) => states.search.contains_at(&states.stuck, cell, inventory),
            Self::Counted(traps) => !traps.model.ends_on(cell) && traps.is_stuck(cell, inventory),
        }
    }

    /// The model that they were found in. A side view's has the moves that need luck.
    pub(super) fn model(&self) -> &Arc<Model> {
        match self {
            Self::Searched(states) => &states.search.model,
            Self::Counted(traps) => &traps.model,
        }
    }

    /// The actions of some play that gets stuck.
    pub(super) fn way_in(&self, start: &State) -> Option<Vec<Action>> {
        match self {
            Self::Searched(it) => guide::lead(it.search.fork(), start, &it.stuck, &it.in_play),
            Self::Counted(traps) => Counter::actions(&traps.model, start, &traps.doors, false),
        }
    }

    pub(super) fn states(&self) -> Option<&SearchedStates> {
        match self {
            Self::Searched(states) => Some(states),
            Self::Counted(it) => it.states.get_or_init(|| SearchedStates::of(&it.model)).as_ref(),
        }
    }
}

/// The traps of a level in which one play is known to run out of keys. The rest is found when it is asked for.
pub struct CountedTraps {
    model: Arc<Model>,
    /// The doors of that play.
    doors: Vec<usize>,
    places: OnceLock<Stranding>,
    states: OnceLock<Option<SearchedStates>>,
    /// Whether a player is stuck who has opened these doors.
    known: Mutex<FxHashMap<Vec<Fact>, bool>>,
}

impl CountedTraps {
    pub(super) fn new(model: &Arc<Model>, doors: Vec<usize>) -> Self {
        let (places, states, known) = Default::default();
        Self { model: model.clone(), doors, places, states, known }
    }

    fn places(&self) -> &Stranding {
        self.places.get_or_init(|| {
            let (model, all) = (&self.model, Omissions::default());
            let counter =
                model.start.as_ref().and_then(|start| Counter::new(model, start, all, false));
            counter.expect("it was counted before").stranding(Some(&Reach::in_model(model, all)))
        })
    }

    fn is_stuck(&self, at: Cell, inventory: &Inventory) -> bool {
        let rules = &self.model.rules;
        let is_door = |&fact: &Fact| {
            matches!(rules.kind(fact), FactKind::SmallLockOpened | FactKind::SecretFound)
        };
        let mut known = locked(&self.known);
        *known.entry(inventory.facts().filter(is_door).collect()).or_insert_with(|| {
            let (state, secrets) = (State { at, inventory: inventory.clone() }, rules.secrets());
            let counter = Counter::new(&self.model, &state, Omissions::of(&secrets), false);
            counter.and_then(|it| it.doors_to_exit()) == Some(None)
        })
    }
}

/// Every state of a level, by whether the exit can be reached from it.
pub struct SearchedStates {
    search: StateSearch,
    /// The states that some play gets into.
    in_play: States,
    /// The states that some play gets into, and from which the exit cannot be reached.
    stuck: States,
    /// The states from which the exit can be reached without finding another secret.
    finishing: States,
}

impl SearchedStates {
    /// It is `None` if the search meets its bound.
    pub(super) fn of(model: &Arc<Model>) -> Option<Self> {
        match Reach::search(model, model.start.as_ref()?, Omissions::default()).method {
            ReachMethod::Searched(explored) => Self::among(&explored),
            _ => None,
        }
    }

    /// Finds the explored states from which no sure moves lead to the exit.
    pub(super) fn among(explored: &Explored) -> Option<Self> {
        let model = &explored.search.model;
        let (mut search, mut finishing) =
            (explored.search.fork(), vec![Set::EMPTY; model.places.count()]);
        if let Some(exit) = model.exit_place() {
            finishing[exit as usize] = explored.past_exit[exit as usize];
        }
        let is_sure = |rule: &ActionRule| {
            let is_secret = |&fact: &Fact| model.rules.kind(fact) == FactKind::SecretFound;
            !rule.condition.needs_luck && !rule.effect.facts().iter().any(is_secret)
        };
        search.backward(&mut finishing, &explored.past_exit, is_sure);
        let places = paced((0..).zip(explored.in_play.iter().zip(&finishing)));
        let stuck =
            States::from_iter(places.map(|(place, (&all, &safe))| match model.is_resting(place) {
                true => search.sets.combine(Difference, all, safe),
                false => Set::EMPTY,
            }));
        let in_play = explored.in_play.clone();
        (!search.sets.is_exhausted()).then_some(Self { search, in_play, stuck, finishing })
    }

    pub(super) fn has_trap(&self) -> bool {
        self.stuck.iter().any(|&set| set != Set::EMPTY)
    }

    pub(super) fn leads_out(&self, cell: Cell) -> bool {
        self.is_anyone_on(&self.finishing, cell)
    }

    fn is_anyone_on(&self, states: &States, cell: Cell) -> bool {
        let (model, is_anyone) = (&self.search.model, |place| states[place as usize] != Set::EMPTY);
        match model.rules.body.is_cell() {
            true => model.places.at(cell).is_some_and(is_anyone),
            false => model.places_over(cell).any(is_anyone),
        }
    }
}
