//! A play that gets stuck, as evidence that a player can.
//!
//! It has the fewest actions, where a jump counts the cells that it crosses. If finding that takes more than
//! 300,000 states of cell and inventory, or 50,000 where keys are counted, a longer way is given.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Action, Inventory, Model, Omissions, Reach, State, Traps, trail::Agenda};
use crate::grid::Cell;

/// How many states are tried for the very shortest way. Past that, a way with no needless flip of a
/// switch will do.
const MOST_STATES: usize = 300_000;
/// The same for a level whose keys were counted. It has so many states that the search ends soon or never.
const MOST_COUNTED_STATES: usize = 50_000;

pub struct Witness {
    /// The actions from the start. Only the last leaves the player stuck.
    pub actions: Vec<Action>,
    /// The stuck state.
    pub end: State,
    /// The barrier or tile that keeps the stuck player from the exit. It is `None` if there is no
    /// way even with every door open.
    pub obstacle: Option<Cell>,
    /// Where the stuck player can still get to.
    pub reach: Reach,
}

impl Witness {
    /// The shortest way to get stuck, or `None` if the search meets its bound.
    pub fn find(reach: &Reach, traps: &Traps) -> Option<Self> {
        let (model, start) = (&reach.model, reach.model.start.as_ref()?);
        // A way by sure moves is the better evidence, since anyone can take it.
        let with_luck = Some(traps.model()).filter(|&it| !Arc::ptr_eq(it, model));
        let mut actions = shortest_way(model, start, traps)
            .or_else(|| shortest_way(with_luck?, start, traps))
            .or_else(|| traps.way_in(start))?;
        let mut end = start.clone();
        let taken = actions.iter().take_while(|&&action| {
            let is_free = !traps.is_stuck(end.at, &end.inventory);
            is_free.then(|| model.rules.step(&mut end, action)).is_some()
        });
        actions.truncate(taken.count());

        let secrets = model.rules.secrets();
        let onward =
            with_luck.map(|_| Model::between(model.rules.clone(), end.clone(), model.exit));
        let reach = Reach::onward(onward.as_ref().unwrap_or(model), &end, Omissions::of(&secrets));
        let obstacle = reach.obstacle_before(model.exit?);
        Some(Self { actions, end, obstacle, reach })
    }
}

/// A breadth-first search over cells and inventories, until it finds a stuck state.
fn shortest_way(model: &Model, start: &State, traps: &Traps) -> Option<Vec<Action>> {
    let rules = &model.rules;
    // Few inventories occur, so a state holds only the index of one.
    let mut inventories = vec![start.inventory.clone()];
    let mut indices = FxHashMap::<Inventory, usize>::from_iter([(start.inventory.clone(), 0)]);
    let mut seen = FxHashSet::from_iter([(start.at, 0)]);
    // Each state, with the index of the one before it and the action between them.
    let mut states = vec![((start.at, 0), None::<(usize, Action)>)];
    // The index of a state to go on from, and a jump from it if that now comes down.
    let (mut options, mut agenda) = (Vec::new(), Agenda::of((0, None)));
    let most = if matches!(traps, Traps::Counted(_)) { MOST_COUNTED_STATES } else { MOST_STATES };
    loop {
        let (current, landing) = agenda.pop().filter(|_| states.len() <= most)?;
        let ((at, held), _) = states[current];
        if landing.is_some() {
            options.extend(landing);
        } else if traps.is_stuck(at, &inventories[held]) {
            let back = std::iter::successors(states[current].1, |&(earlier, _)| states[earlier].1);
            return Some(
                Vec::from_iter(back).into_iter().rev().map(|(_, action)| action).collect(),
            );
        } else if !model.ends_on(at) {
            rules.moves(at, &inventories[held], |step, gains| match (Action::Move(step), gains) {
                option if step.is_jump() => agenda.push_after(step, (current, Some(option))),
                option => options.push(option),
            });
            options.extend(rules.uses(at, &inventories[held]).map(|action| (action, true)));
        }
        for (action, changes_inventory) in options.drain(..) {
            let mut next = (action.as_move().map_or(at, |step| step.to), held);
            if changes_inventory {
                let mut state = State { at, inventory: inventories[held].clone() };
                rules.step(&mut state, action);
                next.1 = *indices.entry(state.inventory).or_insert_with_key(|inventory| {
                    inventories.push(inventory.clone());
                    inventories.len() - 1
                });
            }
            if seen.insert(next) {
                agenda.push((states.len(), None));
                states.push((next, Some((current, action))));
            }
        }
    }
}
