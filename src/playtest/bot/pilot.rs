//! The bot in a side view: it plays the solver's route with the same controls as a player.

use std::collections::VecDeque;

use super::{
    fight::{best_attack, is_wanted},
    leg::Leg,
};
use crate::{
    playtest::{Controls, Game, Input, Live, Stance, TICKS_PER_TURN, Vitality},
    progression::{Action, Route, State},
};

/// How often the pilot looks for a route before it gives up.
const MOST_ROUTES: u32 = 12;
/// The most ticks for which it stands and fights before it makes another move.
const LONGEST_STAND: u32 = 15 * TICKS_PER_TURN;

#[derive(Clone, Default)]
pub struct Pilot {
    /// What is left of the route, and the state in which that begins.
    plan: VecDeque<Action>,
    expected: Option<State>,
    /// The move that is being made.
    leg: Option<Leg>,
    routes: u32,
    /// The ticks for which it has waited since its last move.
    idle_ticks: u32,
}

impl Pilot {
    pub fn choose(&mut self, game: &Game, live: &Live) -> Option<Input> {
        if let Some(input) = fight(game) {
            return Some(input);
        }
        let (world, character) = (&game.world, &live.character);
        let around = world.surroundings()?;
        loop {
            if let Some(controls) = self.leg.as_mut().and_then(|it| it.controls(character, &around)) {
                return Some(Input::Tick(controls));
            }
            if self.leg.take().is_some() {
                self.idle_ticks = 0;
            }
            let is_on_route = self.expected.as_ref() == Some(&world.state());
            let has_landed = character.is_resting() || character.has_bounced(&around);
            // A route may begin in the air, as a level may.
            let must_land = !is_on_route && !has_landed && game.ticks > 0;
            let stands_its_ground = character.stance == Stance::Standing
                && self.idle_ticks < LONGEST_STAND
                && has_target(game);
            if must_land || stands_its_ground {
                self.idle_ticks += 1;
                return Some(Input::Tick(Controls::default()));
            }
            if !is_on_route {
                self.routes += 1;
                if self.routes > MOST_ROUTES {
                    return None;
                }
                self.plan = Route::onward(&world.rules, &world.state())?.actions.into();
            }
            let action = self.plan.pop_front()?;
            world.rules.step(self.expected.insert(world.state()), action);
            match action {
                Action::Move(step) => self.leg = Some(Leg::new(world.rules.flight(step))),
                Action::Use { target, .. } => return Some(Input::Use(target)),
            }
        }
    }
}

/// An attack on an enemy in reach, or the rest that gets a player their cards back.
fn fight(game: &Game) -> Option<Input> {
    if let Vitality::Cards(piles) = &game.hero.life
        && piles.hand.is_empty()
        && piles.discards.len() > 1
    {
        return Some(Input::Rest);
    }
    best_attack(game, |cell| is_wanted(game, None, cell))
}

/// Whether the weapon, once it is ready, would hit an enemy that is after the player.
fn has_target(game: &Game) -> bool {
    let hits = |attack, side| {
        game.strike(attack, side).targets.iter().any(|&(cell, _)| is_wanted(game, None, cell))
    };
    let attack = game.hero.attack(0);
    attack.as_ref().is_some_and(|it| (0..game.world.map.grid.sides()).any(|side| hits(it, side)))
}
