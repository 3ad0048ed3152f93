//! Asks one level many times whether a player who does without something can still finish it.

use std::sync::Arc;

use super::{Model, Omissions, Reach, counting::Counter, search::StateSearch, state_sets::Set};

/// All the questions together may examine this many times as many sets as one search may.
const BOUNDS: u32 = 4;

pub struct ExitSearch {
    pub model: Arc<Model>,
    /// The questions share a search, since each repeats much of the work of the one before.
    search: Option<StateSearch>,
    bounds_left: u32,
}

impl ExitSearch {
    pub fn new(model: Arc<Model>) -> Self {
        Self { model, search: None, bounds_left: BOUNDS }
    }

    /// Whether some play with these omissions reaches the exit, or `None` if the bound was met.
    pub fn reaches_exit(&mut self, omissions: Omissions) -> Option<bool> {
        let model = &self.model;
        let may_reach = Reach::at_most(model, omissions).has_exit();
        if !may_reach || model.is_reversible() {
            return Some(may_reach);
        }
        let (start, exit) = (model.start.as_ref()?, model.exit_place()?);
        if let Some(doors) =
            Counter::new(model, start, omissions, false).and_then(|it| it.doors_to_exit())
        {
            return Some(doors.is_some());
        }
        let first = model.places.at(start.at)?;
        while self.bounds_left > 0 {
            let search = self.search.get_or_insert_with(|| StateSearch::new(model, first));
            let mut states = vec![Set::EMPTY; model.places.count()];
            states[first as usize] = search.only(&start.inventory);
            search.forward(&mut states, omissions, false);
            let (is_reached, gave_up) =
                (states[exit as usize] != Set::EMPTY, search.sets.is_exhausted());
            if gave_up {
                (self.search, self.bounds_left) = (None, self.bounds_left - 1);
            }
            if is_reached || !gave_up {
                return Some(is_reached);
            }
        }
        None
    }
}
