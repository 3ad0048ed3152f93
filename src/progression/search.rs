//! Finds, for every place, all the inventories with which a player can be there, or can finish
//! from there. It takes no key and opens no door on the player's behalf, so every order is covered.

use std::{ops::Range, sync::Arc};

use super::{
    Fact, Inventory, Model, Omissions, State,
    components::Components,
    fact::{ActionRule, Condition, Effect, Literal},
    places::{Edge, PlaceId, Places},
    state_sets::{
        Change,
        Combination::{Difference, Intersection, Union},
        FactVariable, Set, StateSets,
    },
};
use crate::{
    grid::Cell,
    progress::{checkpoint, paced},
    sort::by_small_key,
};

/// The operations on sets recurse once for each fact, so more than this could overflow the stack.
const MOST_FACTS: usize = 4000;

/// A set of inventories for each place.
pub type States = Vec<Set>;

/// What every search of one model from one place shares.
struct Schedule {
    /// The edges that the start leads to, in the order in which they are tried.
    edges: Vec<Edge>,
    /// The edges within one strongly connected component, then those that leave it, and so on. No
    /// edge leads back to an earlier group.
    groups: Vec<Range<usize>>,
    /// For each variable its fact, and for each fact its variable.
    facts: Vec<Fact>,
    variables: Vec<FactVariable>,
}

pub struct StateSearch {
    pub model: Arc<Model>,
    pub sets: StateSets,
    schedule: Arc<Schedule>,
    /// For each of the places' rules, the inventories that meet its condition.
    conditions: Vec<Set>,
}

impl StateSearch {
    pub fn new(model: &Arc<Model>, start: PlaceId) -> Self {
        let schedule = Arc::new(Schedule::new(model, start));
        let (sets, conditions) = (StateSets::new(), Vec::new());
        let mut search = Self { model: model.clone(), sets, schedule, conditions };
        if model.rules.facts().len() > MOST_FACTS {
            search.sets.exhaust();
        }
        let spare_keys = Vec::from_iter(model.rules.pools().iter().map(|pool| {
            let weighted = |weight| move |&fact: &Fact| (fact, weight);
            let weights =
                pool.keys.iter().map(weighted(1)).chain(pool.locks.iter().map(weighted(-1)));
            let weights = weights.map(|(fact, weight)| (search.variable(fact), weight)).collect();
            search.sets.positive_sum(weights)
        }));
        for ActionRule { condition: Condition { all, not_all, spare_key, .. }, .. } in
            &model.places.rules
        {
            let mut allowed = search.all_of(all.iter().copied());
            for literals in not_all {
                let ruled_out = search.all_of(literals.iter().copied());
                allowed = search.sets.combine(Difference, allowed, ruled_out);
            }
            let has_key = spare_key.map_or(Set::ALL, |pool| spare_keys[pool]);
            search.conditions.push(search.sets.combine(Intersection, allowed, has_key));
        }
        search
    }

    /// A copy that goes on from what this search found, with the whole bound to itself.
    pub fn fork(&self) -> Self {
        let Self { model, sets, schedule, conditions } = self;
        let (model, schedule, conditions) = (model.clone(), schedule.clone(), conditions.clone());
        Self { model, sets: sets.fork(), schedule, conditions }
    }

    fn variable(&self, fact: Fact) -> FactVariable {
        self.schedule.variables[fact.0]
    }

    pub fn all_of(&mut self, literals: impl Iterator<Item = Literal>) -> Set {
        self.sets.all_of(literals.map(|(fact, value)| (self.schedule.variables[fact.0], value)))
    }

    /// The set of one inventory.
    pub fn only(&mut self, inventory: &Inventory) -> Set {
        self.all_of(self.model.rules.facts().map(|fact| (fact, inventory.has(fact))))
    }

    pub fn contains(&self, states: &States, state: &State) -> bool {
        self.contains_at(states, state.at, &state.inventory)
    }

    pub fn contains_at(&self, states: &States, cell: Cell, inventory: &Inventory) -> bool {
        let set = self.model.places.at(cell).map_or(Set::EMPTY, |place| states[place as usize]);
        self.sets.contains(set, |variable| inventory.has(self.schedule.facts[variable as usize]))
    }

    /// Whether some inventory of a set meets some literals.
    pub fn allows(&self, set: Set, literals: &[Literal]) -> bool {
        let wanted = |variable: FactVariable| {
            literals.iter().find(|it| it.0 == self.schedule.facts[variable as usize]).map(|it| it.1)
        };
        self.sets.has_member(set, wanted)
    }

    /// The true facts of a member of the least total cost. The set must not be empty.
    pub fn cheapest(&self, set: Set, cost: impl Fn(Fact) -> u64) -> Vec<Fact> {
        let fact = |variable: FactVariable| self.schedule.facts[variable as usize];
        self.sets.cheapest(set, |variable| cost(fact(variable))).into_iter().map(fact).collect()
    }

    /// The inventories after an edge, given those before it.
    fn after(&mut self, edge: Edge, set: Set, omissions: Omissions) -> Set {
        let mut set = self.sets.combine(Intersection, set, self.conditions[edge.rule as usize]);
        let effect = &self.model.places.rule(edge).effect;
        let change = if matches!(effect, Effect::Flip(_)) { Change::Flip } else { Change::Gain };
        for fact in effect.facts().iter().filter(|&&fact| !omissions.has(fact)) {
            set = self.sets.change(change, set, self.schedule.variables[fact.0]);
        }
        set
    }

    /// The inventories before an edge that lead to one of those after it.
    fn before(&mut self, edge: Edge, mut set: Set) -> Set {
        let effect = &self.model.places.rule(edge).effect;
        let change =
            if matches!(effect, Effect::Flip(_)) { Change::Flip } else { Change::BeforeGain };
        for fact in effect.facts() {
            set = self.sets.change(change, set, self.schedule.variables[fact.0]);
        }
        self.sets.combine(Intersection, set, self.conditions[edge.rule as usize])
    }

    /// Adds every state that `states` lead to. If the bound is met, those that it added are true.
    pub fn forward(&mut self, states: &mut States, omissions: Omissions, passes_exit: bool) {
        let (model, schedule) = (self.model.clone(), self.schedule.clone());
        let end = model.exit_place().filter(|_| !passes_exit);
        for group in &schedule.groups {
            let edges = schedule.edges[group.clone()].iter().copied();
            let edges = edges
                .filter(|edge| Some(edge.from) != end && !model.is_avoided(edge.to, omissions));
            let steps = edges.map(|edge| (edge.from, edge, edge.to));
            self.settle(states, steps, |search, edge, set| search.after(edge, set, omissions));
        }
    }

    /// Adds the states that are one edge on from the exit, and returns whether any of them is new.
    pub fn step_past_exit(&mut self, states: &mut States, omissions: Omissions) -> bool {
        let (model, before) = (self.model.clone(), states.clone());
        let edges = model
            .exit_place()
            .map_or(&[][..], |exit| &model.places.edges[model.places.leaving(exit)]);
        let steps = edges
            .iter()
            .filter(|edge| !model.is_avoided(edge.to, omissions))
            .map(|&it| (it.from, it, it.to));
        self.settle(states, steps, |search, edge, set| search.after(edge, set, omissions));
        *states != before
    }

    /// Adds every state that leads to one of `states` by edges whose rules are allowed, and returns
    /// whether that was done within the bound. It considers only states `within` others.
    pub fn backward(
        &mut self,
        states: &mut States,
        within: &States,
        is_allowed: impl Fn(&ActionRule) -> bool,
    ) -> bool {
        let (model, schedule) = (self.model.clone(), self.schedule.clone());
        let is_allowed = Vec::from_iter(model.places.rules.iter().map(is_allowed));
        let exit = model.exit_place();
        schedule.groups.iter().rev().all(|group| {
            let edges = schedule.edges[group.clone()].iter().rev().copied();
            let edges =
                edges.filter(|edge| Some(edge.from) != exit && is_allowed[edge.rule as usize]);
            self.settle(
                states,
                edges.map(|edge| (edge.to, edge, edge.from)),
                |search, edge, set| {
                    let before = search.before(edge, set);
                    search.sets.combine(Intersection, before, within[edge.from as usize])
                },
            )
        })
    }

    /// Adds the states that are one flip of a switch before one of `states`.
    pub fn one_flip_back(&mut self, states: &mut States) {
        let (model, after) = (self.model.clone(), states.clone());
        let is_flip = |edge: &&Edge| matches!(model.places.rule(**edge).effect, Effect::Flip(_));
        for &edge in paced(&model.places.edges).filter(is_flip) {
            let before = self.before(edge, after[edge.to as usize]);
            states[edge.from as usize] =
                self.sets.combine(Union, states[edge.from as usize], before);
        }
    }

    /// Carries states along each step, from its first place to its last, until no set grows.
    fn settle(
        &mut self,
        states: &mut States,
        steps: impl Iterator<Item = (PlaceId, Edge, PlaceId)> + Clone,
        mut carry: impl FnMut(&mut Self, Edge, Set) -> Set,
    ) -> bool {
        // For each step, the set that it last carried from, which it need not carry again.
        let (mut has_grown, mut carried_from) = (true, Vec::new());
        while std::mem::take(&mut has_grown) {
            checkpoint();
            for (index, (source, edge, target)) in paced(steps.clone()).enumerate() {
                if index == carried_from.len() {
                    carried_from.push(Set::EMPTY);
                }
                if std::mem::replace(&mut carried_from[index], states[source as usize])
                    == states[source as usize]
                {
                    continue;
                }
                let (carried, old) =
                    (carry(self, edge, states[source as usize]), states[target as usize]);
                let new = self.sets.combine(Union, old, carried);
                if self.sets.is_exhausted() {
                    return false;
                }
                has_grown |= new != old;
                states[target as usize] = new;
            }
        }
        true
    }
}

impl Schedule {
    fn new(model: &Model, start: PlaceId) -> Self {
        let places = &model.places;
        let tour = tour(places, start);
        // Facts that are gained near each other depend on each other most, and a diagram stays
        // small when those are tested one after another.
        let gained = paced(&tour).flat_map(|&edge| places.rule(edge).effect.facts()).copied();
        let (mut facts, mut variables) =
            (Vec::new(), vec![FactVariable::MAX; model.rules.facts().len()]);
        for fact in gained.chain(model.rules.facts()) {
            if variables[fact.0] == FactVariable::MAX {
                variables[fact.0] = facts.len() as FactVariable;
                facts.push(fact);
            }
        }

        let mut components = Components::new(places.count());
        components.explore(start, |place, successors| {
            successors.extend(places.edges[places.leaving(place)].iter().map(|edge| edge.to));
        });
        let group = |edge: Edge| {
            let [from, to] =
                [edge.from, edge.to].map(|place| components.of(place).unwrap_or_default());
            2 * (components.count - 1 - from) as usize + usize::from(from != to)
        };
        let edges = by_small_key(&tour, 2 * components.count as usize, group);
        let lengths = paced(edges.chunk_by(|&a, &b| group(a) == group(b))).map(<[_]>::len);
        let range = |end: &mut usize, length| Some(std::mem::replace(end, *end + length)..*end);
        Self { groups: lengths.scan(0, range).collect(), edges, facts, variables }
    }
}

/// The edges that the start leads to, as a player would take them who walks into every side room
/// and back out of it. One such round carries all that can be picked up on the way.
fn tour(places: &Places, start: PlaceId) -> Vec<Edge> {
    let (mut is_visited, mut is_taken) =
        (vec![false; places.count()], vec![false; places.edges.len()]);
    is_visited[start as usize] = true;
    let (mut tour, mut stack) = (Vec::new(), vec![(start, places.leaving(start))]);
    while let Some((place, onward)) = stack.last_mut() {
        checkpoint();
        let Some(index) = onward.next() else {
            let ways_back = places.leaving(*place).filter(|&index| !is_taken[index]);
            tour.extend(ways_back.map(|index| places.edges[index]));
            stack.pop();
            continue;
        };
        let edge = places.edges[index];
        let is_new = !std::mem::replace(&mut is_visited[edge.to as usize], true);
        is_taken[index] = is_new || edge.from == edge.to;
        tour.extend(is_taken[index].then_some(edge));
        stack.extend(is_new.then(|| (edge.to, places.leaving(edge.to))));
    }
    tour
}
