//! A player who walks the cells, and writes down what they do.

use std::collections::BTreeMap;

use super::{
    Action, Inventory, Model, Move, State,
    trail::{Agenda, Trail},
};
use crate::grid::Cell;

pub struct Walker<'a> {
    model: &'a Model,
    trail: Trail,
    pub state: State,
    pub actions: Vec<Action>,
}

/// What a walker does about a move that would change their inventory.
#[derive(Clone, Copy, PartialEq)]
pub enum Pickups {
    Take,
    Avoid,
}

enum Turn {
    From(Cell),
    /// A jump comes down, with whether it changes the inventory.
    Landing(Move, bool),
}

impl<'a> Walker<'a> {
    pub fn new(model: &'a Model, state: State) -> Self {
        Self { model, trail: Trail::new(model.rules.map()), state, actions: Vec::new() }
    }

    /// Takes the way to a goal that does the least damage, and the shortest if none need do any. If there
    /// is no way, the walker stays, and gives the actions that were avoided, nearest first.
    pub fn go_to(
        &mut self,
        pickups: Pickups,
        is_goal: impl Fn(Cell, &Inventory) -> bool,
    ) -> Result<(), Vec<Action>> {
        let (rules, inventory) = (&self.model.rules, &self.state.inventory);
        let (mut queue, mut avoided) = (Agenda::of(Turn::From(self.state.at)), Vec::new());
        // The moves that hurt wait their turn, by the damage of the whole way up to their ends.
        let (map, mut painful, mut damage) = (rules.map(), BTreeMap::<u64, Vec<_>>::new(), 0);
        let can_hurt = map.tiles.all().iter().any(|tile| tile.step_damage > 0);
        self.trail.begin([self.state.at]);
        loop {
            let Some(turn) = queue.pop() else {
                let Some((least, steps)) = painful.pop_first() else { return Err(avoided) };
                damage = least;
                let ends = steps.into_iter().filter_map(|step| self.trail.extend(step));
                ends.for_each(|cell| queue.push(Turn::From(cell)));
                continue;
            };
            let mut make = |step: Move, gains, queue: &mut Agenda<Turn>| match pickups {
                Pickups::Avoid if gains => avoided.push(Action::Move(step)),
                _ if can_hurt && map.tile(step.footfall(map)).harm() > 0 => {
                    let harm = u64::from(map.tile(step.footfall(map)).harm());
                    painful.entry(damage + harm).or_default().push(step);
                }
                _ => self.trail.extend(step).into_iter().for_each(|it| queue.push(Turn::From(it))),
            };
            let cell = match turn {
                Turn::From(cell) => cell,
                Turn::Landing(jump, gains) => {
                    make(jump, gains, &mut queue);
                    continue;
                }
            };
            if is_goal(cell, inventory) {
                self.walk_to(cell);
                return Ok(());
            }
            if self.model.ends_on(cell) {
                continue;
            }
            rules.moves(cell, inventory, |step, gains| match step.is_jump() {
                true => queue.push_after(step, Turn::Landing(step, gains)),
                false => make(step, gains, &mut queue),
            });
            if pickups == Pickups::Avoid {
                avoided.extend(rules.uses(cell, inventory));
            }
        }
    }

    /// Walks to one of the actions that the last [`Self::go_to`] avoided, and takes it.
    pub fn go_and_take(&mut self, action: Action) {
        self.walk_to(action.origin());
        self.take(action);
    }

    fn walk_to(&mut self, cell: Cell) {
        self.trail.moves_to(cell).into_iter().for_each(|step| self.take(Action::Move(step)));
    }

    pub fn take(&mut self, action: Action) {
        self.model.rules.step(&mut self.state, action);
        self.actions.push(action);
    }
}
