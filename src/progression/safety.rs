//! Whether a player can get stuck.

use super::{
    Omissions, Reach,
    counting::Counter,
    reach::{Explored, ReachMethod},
    traps::{CountedTraps, SearchedStates, Traps},
};
use crate::grid::Cell;

pub enum Safety {
    /// No play gets to the exit, so a player is stuck from the start.
    NoWayOut,
    /// Every move can be undone, and no player can run out of keys before the exit.
    Reversible,
    /// A search of every state found no trap.
    Searched(Box<SearchedStates>),
    Trapped(Box<Traps>),
    /// The search met its bound.
    Unknown,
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
            ReachMethod::Counted => {
                Self::count(reach).unwrap_or_else(|| Self::among(SearchedStates::of(&reach.model)))
            }
            ReachMethod::Searched(explored) => Self::search(reach, explored),
        }
    }

    fn count(reach: &Reach) -> Option<Self> {
        let model = &reach.model;
        let found = Counter::new(model, model.start.as_ref()?, Omissions::default(), false)?
            .stranding(None);
        match found.doors {
            Some(doors) => {
                Some(Self::Trapped(Box::new(Traps::Counted(CountedTraps::new(model, doors)))))
            }
            None => found.is_complete.then_some(Self::Reversible),
        }
    }

    fn search(reach: &Reach, explored: &Explored) -> Self {
        Self::among(match reach.model.with_luck() {
            None => SearchedStates::among(explored),
            Some(model) => SearchedStates::of(&model),
        })
    }

    fn among(states: Option<SearchedStates>) -> Self {
        match states {
            None => Self::Unknown,
            Some(states) if states.has_trap() => Self::Trapped(Box::new(Traps::Searched(states))),
            Some(states) => Self::Searched(states.into()),
        }
    }

    /// Whether no player can get stuck, or `None` if that is unknown.
    pub fn never_stuck(&self) -> Option<bool> {
        match self {
            Self::NoWayOut | Self::Trapped(_) => Some(false),
            Self::Reversible | Self::Searched(_) => Some(true),
            Self::Unknown => None,
        }
    }

    /// The traps, if some play finishes the level and some other gets stuck.
    pub fn traps(&self) -> Option<&Traps> {
        if let Self::Trapped(traps) = self { Some(traps) } else { None }
    }

    /// Whether some player who gets to a cell can go on to the exit.
    pub fn leads_out(&self, cell: Cell) -> bool {
        match self {
            Self::NoWayOut | Self::Unknown => false,
            Self::Reversible => true,
            Self::Searched(states) => states.leads_out(cell),
            Self::Trapped(traps) => traps.states().is_some_and(|states| states.leads_out(cell)),
        }
    }
}
