//! Where a player can get stuck.

use super::{
    FactKind, Inventory, Omissions, Reach,
    fact::ActionRule,
    reach::ReachMethod,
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
    /// The states that some play gets into, and from which the exit cannot be reached.
    pub(super) stuck: States,
    /// The states from which the exit can be reached without finding another secret.
    finishing: States,
    has_any: bool,
}

impl Safety {
    pub fn of(reach: &Reach) -> Self {
        let model = &reach.model;
        let explored = match &reach.method {
            ReachMethod::GaveUp if Reach::at_most(model, Omissions::default()).has_exit() => {
                return Self::Unknown;
            }
            _ if !reach.has_exit() => return Self::NoWayOut,
            ReachMethod::Searched(explored) => explored,
            ReachMethod::Flooded | ReachMethod::GaveUp => return Self::Reversible,
        };
        let (mut search, mut finishing) =
            (explored.search.fork(), vec![Set::EMPTY; model.places.count()]);
        if let Some(exit) = model.exit_place() {
            finishing[exit as usize] = explored.past_exit[exit as usize];
        }
        let finds_no_secret = |rule: &ActionRule| {
            rule.effect.facts().iter().all(|&fact| model.rules.kind(fact) != FactKind::SecretFound)
        };
        search.backward(&mut finishing, &explored.past_exit, finds_no_secret);
        let places = paced(explored.in_play.iter().zip(&finishing));
        let stuck: States =
            places.map(|(&all, &safe)| search.sets.combine(Difference, all, safe)).collect();
        if search.sets.is_exhausted() {
            return Self::Unknown;
        }
        let has_any = stuck.iter().any(|&set| set != Set::EMPTY);
        Self::Searched(Box::new(Traps { search, stuck, finishing, has_any }))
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
