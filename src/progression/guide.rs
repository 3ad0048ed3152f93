//! Leads a player to a goal through states that the search has proved can get there.

use super::{
    Action, State,
    fact::{ActionRule, Effect},
    search::{StateSearch, States},
    walker::{Pickups, Walker},
};

/// The actions from `start` to one of the `goal` states, which must be among those `within`. The
/// player flips as few switches as can be, and otherwise does the nearest thing that keeps the goal
/// within reach. It is `None` if the search meets its bound.
pub fn lead(
    mut search: StateSearch,
    start: &State,
    goal: &States,
    within: &States,
) -> Option<Vec<Action>> {
    // Layer `n` holds the states that get to the goal with `n` flips or fewer.
    let mut layers: Vec<States> = Vec::new();
    while layers.last().is_none_or(|states| !search.contains(states, start)) {
        let mut states = layers.last().unwrap_or(goal).clone();
        if !layers.is_empty() {
            search.one_flip_back(&mut states);
        }
        let is_no_flip = |rule: &ActionRule| !matches!(rule.effect, Effect::Flip(_));
        if !search.backward(&mut states, within, is_no_flip) || layers.last() == Some(&states) {
            return None;
        }
        layers.push(states);
    }

    let (model, flips_left) =
        (&search.model, |state: &State| layers.iter().position(|it| search.contains(it, state)));
    let mut walker = Walker::new(model, start.clone());
    while let Err(options) =
        walker.go_to(Pickups::Avoid, |cell, inventory| search.contains_at(goal, cell, inventory))
    {
        let flips = flips_left(&walker.state)?;
        // Each choice gains a fact or spends a flip, so the walk ends.
        let is_progress = |&action: &Action| {
            let mut next = State { at: action.origin(), ..walker.state.clone() };
            model.rules.step(&mut next, action);
            let is_flip =
                matches!(action, Action::Use { target, .. } if model.rules.is_switch(target));
            flips_left(&next).is_some_and(|left| left + usize::from(is_flip) <= flips)
        };
        let action = options.into_iter().find(is_progress)?;
        walker.go_and_take(action);
    }
    Some(walker.actions)
}
