//! The bot in a side view: it plays the solver's route with the same controls as a player.

use std::collections::VecDeque;

use super::{
    fight::{best_attack, is_wanted},
    leg::{Leg, Nudge},
};
use crate::{
    playtest::{
        Controls, Game, Input, Live, Stance, TICKS_PER_TURN, Vitality, World,
        side_view::{Character, Surroundings, place_of},
    },
    progression::{Action, Move, Route, State},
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
            if let Some(controls) = self.leg.as_mut().and_then(|it| it.controls(character, &around))
            {
                return Some(Input::Tick(controls));
            }
            if self.leg.take().is_some() {
                self.idle_ticks = 0;
            }
            // A blast or a cut may have changed the map, and with it the moves.
            let next_move = self.plan.front().and_then(|action| action.as_move());
            let is_on_route = self.expected.as_ref() == Some(&world.state())
                && next_move.is_none_or(|step| game.moves().contains(&step));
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
            let expected = self.expected.insert(world.state());
            world.rules.step(expected, action);
            match action {
                Action::Move(step) if step.is_through_portal => return Some(Input::Move(step.to)),
                Action::Move(step) => self.leg = Some(leg_for(step, *character, world, expected)),
                Action::Use { target, .. } => return Some(Input::Use(target)),
            }
        }
    }
}

/// The leg that keeps nearest to a move's flight and, when it is tried out, ends as it should.
fn leg_for(step: Move, character: Character, world: &World, expected: &State) -> Leg {
    let flight = world.rules.flight(step);
    let ends_well = |&nudge: &Nudge| {
        !step.is_jump()
            || rehearse(Leg::new(&flight, nudge), character, world).as_ref() == Some(expected)
    };
    Leg::new(&flight, Nudge::all().find(ends_well).unwrap_or(Nudge::NONE))
}

/// The state in which a leg would leave the player, unless it would kill them.
fn rehearse(mut leg: Leg, mut character: Character, world: &World) -> Option<State> {
    let (World { map, rules, .. }, mut inventory) = (world, world.inventory.clone());
    loop {
        let around = Surroundings::new(map, rules, &inventory)?;
        let Some(controls) = leg.controls(&character, &around) else {
            return Some(State { at: place_of(&character, &around, rules), inventory });
        };
        let touched = character.tick(controls, &around);
        if touched.iter().any(|&cell| around.kills(cell)) {
            return None;
        }
        for &cell in &touched {
            rules.touch(cell, &mut inventory);
        }
        if let Some(at) = touched.into_iter().find(|&cell| map.exit() == Some(cell)) {
            return Some(State { at, inventory });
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
