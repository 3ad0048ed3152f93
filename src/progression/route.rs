//! The solver's way from the start to the exit.
//!
//! It takes and opens as few things as will do, finds a secret only if it must, and flips as few switches as
//! it then can. Among more than 64 counted keys and doors it takes nothing needless, but perhaps not the
//! fewest. In a side view with only keys and levers, it takes the nearest until the exit is within reach.
//! Between one key and the next it takes the least damage, and it is not the shortest in moves.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{
    Action, Fact, FactKind, Model, Move, Omissions, Reach, Rules, State,
    counting::Counter,
    guide,
    reach::{Explored, ReachMethod},
    state_sets::{Combination::Intersection, Set},
    trail::Trail,
    walker::{Pickups, Walker},
};
use crate::{
    grid::Cell,
    level::{EntityId, Map},
};
use std::sync::Arc;

/// A way through a level that fetches what it needs, the nearest first.
#[derive(Debug)]
pub struct Route {
    pub actions: Vec<Action>,
    /// What is taken, flipped and passed through on the way, in order, each with the index of its action.
    pub events: Vec<(usize, EntityId)>,
}

impl Route {
    /// A route, unless the exit cannot be reached or the search meets its bound.
    pub fn of(reach: &Reach) -> Option<Self> {
        let model = &reach.model;
        let (start, exit) = (model.start.as_ref()?, model.exit.filter(|_| reach.has_exit())?);
        let actions = match &reach.method {
            ReachMethod::Flooded(_) => fetch_keys_and_leave(model, start, exit)?,
            ReachMethod::Counted => spend_small_keys(model, start)?,
            ReachMethod::Searched(explored) => follow_search(explored, start)?,
            ReachMethod::GaveUp => return None,
        };
        Some(Self { events: events(&model.rules, start, &actions), actions })
    }

    /// A route from the middle of a game.
    pub fn onward(rules: &Rules, state: &State) -> Option<Self> {
        let model = Model::between(rules.clone(), state.clone(), rules.map().exit());
        Self::of(&Reach::in_model(&model, Omissions::default()))
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.actions.iter().filter_map(|action| action.as_move())
    }

    /// Each cell whose tile hurts the player, in order, with the damage of the route up to there.
    pub fn wounds(&self, map: &Map) -> impl Iterator<Item = (Cell, u64)> {
        let footfalls = self.moves().map(|step| step.footfall(map));
        footfalls.filter(|&cell| map.tile(cell).harm() > 0).scan(0, |damage, cell| {
            *damage += u64::from(map.tile(cell).harm());
            Some((cell, *damage))
        })
    }
}

/// The route through a level in which the order of play does not matter.
fn fetch_keys_and_leave(model: &Model, start: &State, exit: Cell) -> Option<Vec<Action>> {
    let mut needed = needed_facts(&model.rules, start, exit);
    let mut walker = Walker::new(model, start.clone());
    while !needed.is_empty() {
        let cells = BTreeSet::from_iter(needed.values());
        walker.go_to(Pickups::Take, |cell, _| cells.contains(&cell)).ok()?;
        needed.retain(|&fact, _| !walker.state.inventory.has(fact));
    }
    walker.go_to(Pickups::Take, |cell, _| cell == exit).ok()?;
    Some(walker.actions)
}

/// The facts that the way to the exit needs, and that the ways to those need, each with a cell that
/// gives it. The flood takes a key only when it has nowhere else to go, so a key that would merely
/// shorten the way is left.
fn needed_facts(rules: &Rules, start: &State, exit: Cell) -> BTreeMap<Fact, Cell> {
    let (map, mut needed) = (rules.map(), BTreeMap::new());
    if rules.facts().len() == 0 {
        return needed;
    }
    let (mut trail, mut inventory) = (Trail::new(map), start.inventory.clone());
    let (mut queue, mut found) = (VecDeque::from([start.at]), VecDeque::new());
    let (mut sources, mut shut) = (BTreeMap::new(), BTreeMap::<Fact, BTreeSet<_>>::new());
    trail.begin([start.at]);
    while !trail.has(exit) {
        if let Some(cell) = queue.pop_front() {
            rules.possible_moves(cell, |step, is_plain| {
                if !is_plain && !rules.is_open(step.to, &inventory) {
                    for fact in rules.facts_barring(step.to) {
                        shut.entry(fact).or_default().insert((map.entity_at(step.to), step.to));
                    }
                } else if let Some(to) = trail.extend(step) {
                    queue.push_back(to);
                    let facts = (!is_plain).then(|| rules.facts_from(to)).into_iter().flatten();
                    for fact in facts.filter(|&fact| !inventory.has(fact)) {
                        sources.entry(fact).or_insert(to);
                        found.push_back(fact);
                    }
                }
            });
        } else if let Some(fact) = found.pop_front() {
            inventory.0.insert(fact.0);
            let barred = shut.remove(&fact).into_iter().flatten().map(|(_, cell)| cell);
            for opened in barred.filter(|&cell| rules.is_open(cell, &inventory)) {
                queue.extend(map.grid.neighbours(opened, map.touch()).filter(|&it| trail.has(it)));
            }
        } else {
            break;
        }
    }
    let mut goals = vec![exit];
    while let Some(goal) = goals.pop() {
        for fact in trail.moves_to(goal).iter().flat_map(|step| rules.facts_barring(step.to)) {
            if let Some(cell) = sources.remove(&fact) {
                needed.insert(fact, cell);
                goals.push(cell);
            }
        }
    }
    needed
}

/// The route through a level whose small keys were counted. A search of all inventories finds the one that
/// takes the fewest things, where there are few enough for that to be quick.
fn spend_small_keys(model: &Arc<Model>, start: &State) -> Option<Vec<Action>> {
    const MOST_SEARCHED_FACTS: usize = 64;
    if model.rules.facts().len() <= MOST_SEARCHED_FACTS
        && let ReachMethod::Searched(explored) =
            Reach::search(model, start, Omissions::default()).method
        && let Some(actions) = follow_search(&explored, start)
    {
        return Some(actions);
    }
    let doors = |facts| Counter::new(model, start, Omissions::of(facts), false)?.doors_to_exit()?;
    let secrets = model.rules.secrets();
    Counter::actions(model, start, &doors(&secrets).or_else(|| doors(&[]))?, true)
}

/// The route through a level that had to be searched.
fn follow_search(explored: &Explored, start: &State) -> Option<Vec<Action>> {
    let (mut search, model) = (explored.search.fork(), &explored.search.model);
    let (rules, exit) = (&model.rules, model.exit_place()? as usize);
    let mut goal = vec![Set::EMPTY; model.places.count()];
    goal[exit] = explored.in_play[exit];
    // With nothing but keys and levers, the route takes any that it passes. A project may require a
    // `path_length`, so shortening that route would change released levels.
    if rules.facts().any(|fact| rules.kind(fact) != FactKind::Opener) {
        let cost = |fact| match rules.kind(fact) {
            FactKind::ChannelOn => 0,
            FactKind::SecretFound => rules.facts().len() as u64,
            _ => 1,
        };
        let needed = BTreeSet::from_iter(search.cheapest(goal[exit], cost));
        let needless = rules.facts().filter(|fact| cost(*fact) > 0 && !needed.contains(fact));
        let frugal = search.all_of(needless.map(|fact| (fact, false)));
        goal[exit] = search.sets.combine(Intersection, goal[exit], frugal);
    }
    guide::lead(search, start, &goal, &explored.in_play)
}

/// The entities that a player takes, flips or passes through, each barrier only the first time.
fn events(rules: &Rules, start: &State, actions: &[Action]) -> Vec<(usize, EntityId)> {
    let (map, mut state) = (rules.map(), start.clone());
    let (mut events, mut passed) = (Vec::new(), BTreeSet::new());
    for (index, &action) in actions.iter().enumerate() {
        let mut changed = rules.step(&mut state, action);
        let step = match action {
            Action::Move(step) => step,
            Action::Use { target, .. } => {
                let switch = map.entity_at(target).filter(|_| rules.is_switch(target));
                events.extend(switch.map(|id| (index, id)));
                continue;
            }
        };
        for (cell, id) in rules.cells(step).filter_map(|cell| Some((cell, map.entity_at(cell)?))) {
            let known = changed.len();
            changed.retain(|&fact| rules.facts_from(cell).all(|given| given != fact));
            if map.entities()[id].is_barrier() && !passed.contains(&id) {
                passed.extend(map.footprint(id).0);
                events.push((index, id));
            } else if changed.len() < known {
                events.push((index, id));
            }
        }
    }
    events
}
