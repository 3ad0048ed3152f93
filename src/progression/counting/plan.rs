//! Turns an order of doors into the actions of a player who fetches only what those need.

use super::Counter;
use crate::progression::{
    Action, Fact, Model, Omissions, State,
    walker::{Pickups, Walker},
};

impl Counter<'_> {
    /// The actions of a player who opens these doors in order. One who `leaves` opens only those that the exit
    /// needs, and goes there.
    pub fn actions(
        model: &Model,
        start: &State,
        doors: &[usize],
        leaves: bool,
    ) -> Option<Vec<Action>> {
        let (rules, tables) = (&model.rules, model.counting_tables()?);
        let play = |facts: &[Fact]| {
            let counter = Counter::new(model, start, Omissions::of(facts), false)?;
            let (mut at, mut opened) = (counter.first.clone(), Vec::new());
            for &door in doors {
                if counter.can_open(&at, door) {
                    counter.open(&mut at, door);
                    opened.push(tables.doors[door].fact);
                }
            }
            let is_done = if leaves { counter.has_exit(&at) } else { opened.len() == doors.len() };
            is_done.then_some((at.held, opened))
        };
        // Doors are given up first, since each that goes frees a key.
        let mut facts = Vec::from_iter(play(&[])?.0.facts());
        facts.sort_by_cached_key(|&fact| (tables.doors.iter().any(|door| door.fact == fact), fact));
        let mut omitted = Vec::new();
        for fact in facts.into_iter().rev() {
            let place = omitted.partition_point(|&other| other < fact);
            omitted.insert(place, fact);
            if play(&omitted).is_none() {
                omitted.remove(place);
            }
        }
        let (needed, opened) = play(&omitted)?;

        let (mut walker, mut opened) =
            (Walker::new(model, start.clone()), opened.into_iter().peekable());
        while !needed.0.is_subset(&walker.state.inventory.0) {
            let next = opened.peek().copied();
            let opening = |cell, held: &_| {
                let is_next = |it: &Action| matches!(*it, Action::Use { target, .. } if rules.facts_from(target).last() == next);
                rules.uses(cell, held).find(is_next)
            };
            let is_goal = |cell, held: &crate::progression::Inventory| {
                let mut gifts =
                    model.places.at(cell).into_iter().flat_map(|it| &tables.gifts[it as usize]);
                gifts.any(|&fact| needed.has(fact) && !held.has(fact))
                    || opening(cell, held).is_some()
            };
            walker.go_to(Pickups::Take, is_goal).ok()?;
            if let Some(action) = opening(walker.state.at, &walker.state.inventory) {
                walker.take(action);
                opened.next();
            }
        }
        if leaves {
            walker.go_to(Pickups::Take, |cell, _| model.ends_on(cell)).ok()?;
        }
        Some(walker.actions)
    }
}
