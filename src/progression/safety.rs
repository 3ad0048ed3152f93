//! Where a player can get stuck.

use super::{
    Fact, FactKind, Inventory, Omissions, Reach,
    fact::ActionRule,
    reach::{Explored, ReachMethod},
    search::{StateSearch, States},
    state_sets::{Combination::Difference, Set},
};
use crate::{grid::Cell, progress::paced};

pub enum Safety {
    /// No play gets to the exit, so a player is stuck from the start.
    NoWayOut,
    /// Every move can be undone and the exit can be reached, so nobody gets stuck.
    Reversible,
    Searched(Box<Traps>),
    /// The search met its bound.
    Unknown,
}

pub struct Traps {
    pub(super) search: StateSearch,
    /// The states that some play gets into.
    pub(super) in_play: States,
    /// The states that some play gets into, and from which the exit cannot be reached.
    pub(super) stuck: States,
    /// The states from which the exit can be reached without finding another secret.
    finishing: States,
    has_any: bool,
}

impl Safety {
    pub fn of(reach: &Reach) -> Self {
        match &reach.method {
            ReachMethod::GaveUp
                if Reach::at_most(&reach.model, Omissions::default()).has_exit() =>
            {
                Self::Unknown
            }
            _ if !reach.has_exit() => Self::NoWayOut,
            ReachMethod::Flooded(_) | ReachMethod::GaveUp => Self::Reversible,
            ReachMethod::Searched(explored) => match reach.model.with_luck() {
                None => Self::among(explored),
                Some(model) => match Reach::in_model(&model, Omissions::default()).method {
                    ReachMethod::Searched(explored) => Self::among(&explored),
                    _ => Self::Unknown,
                },
            },
        }
    }

    /// Finds the explored states from which no sure moves lead to the exit.
    fn among(explored: &Explored) -> Self {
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
        if search.sets.is_exhausted() {
            return Self::Unknown;
        }
        let has_any = stuck.iter().any(|&set| set != Set::EMPTY);
        Self::Searched(Box::new(Traps {
            search,
            in_play: explored.in_play.clone(),
            stuck,
            finishing,
            has_any,
        }))
    }

    /// Whether no player can get stuck, or `None` if that is unknown.
    pub fn never_stuck(&self) -> Option<bool> {
        match self {
            Self::NoWayOut => Some(false),
            Self::Reversible => Some(true),
            Self::Searched(traps) => Some(!traps.has_any),
            Self::Unknown => None,
        }
    }

    /// The traps, if some play finishes the level and some other gets stuck.
    pub fn traps(&self) -> Option<&Traps> {
        match self {
            Self::Searched(traps) if traps.has_any => Some(traps),
            _ => None,
        }
    }

    /// Whether some player who gets to a cell can go on to the exit.
    pub fn leads_out(&self, cell: Cell) -> bool {
        match self {
            Self::NoWayOut | Self::Unknown => false,
            Self::Reversible => true,
            Self::Searched(traps) => traps.is_anyone_on(&traps.finishing, cell),
        }
    }
}

impl Traps {
    fn is_anyone_on(&self, states: &States, cell: Cell) -> bool {
        let (model, is_anyone) = (&self.search.model, |place| states[place as usize] != Set::EMPTY);
        match model.rules.body.is_cell() {
            true => model.places.at(cell).is_some_and(is_anyone),
            false => model.places_over(cell).any(is_anyone),
        }
    }

    /// Whether some play gets a player stuck on this cell.
    pub fn has(&self, cell: Cell) -> bool {
        self.is_anyone_on(&self.stuck, cell)
    }

    /// Whether a state that some play gets into is a stuck one.
    pub fn is_stuck(&self, cell: Cell, inventory: &Inventory) -> bool {
        self.search.contains_at(&self.stuck, cell, inventory)
    }
}
