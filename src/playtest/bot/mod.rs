//! A careful player: it fetches the keys, picks its fights, takes the loot, and leaves.
//!
//! It leaves the route only by moves that it can take back. In a dangerous fight it rehearses five tactics
//! against the enemies that it knows of, and keeps the one that ends best. After 120 turns without progress
//! it only pushes on, and after 400 it gives up. In a side view it presses a player's keys along the arcs of
//! the route, and has one life.

mod fight;
mod footing;
mod leg;
mod pilot;

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

use self::{
    fight::{Tactic, attackers, best_attack, blocker, is_futile, is_wanted},
    pilot::Pilot,
};
use super::{Game, Input, Status, Vitality};
use crate::{
    level::Map,
    progress::checkpoint,
    progression::{Action, FactKind, Route},
    project::Project,
};

/// After this many turns without getting nearer to the end than ever, the bot gives up.
const PATIENCE: u32 = 400;
/// After this many, it stops dodging and looting, and pushes on.
const CAUTION: u32 = 120;
/// How far ahead on its route it looks for a place to get back on to it, in moves.
const REJOIN_WITHIN: usize = 6;
/// How many turns it rehearses each tactic for, and how many it then keeps the best for.
const REHEARSED_TURNS: u32 = 30;
const KEPT_TURNS: u32 = 6;

#[derive(Clone, Default)]
pub struct Bot {
    /// What is left of the solver's route.
    plan: VecDeque<Action>,
    /// The bot's best progress so far, as facts gained and actions left, and the turn in which it got
    /// there.
    best: Option<((usize, Reverse<usize>), u32)>,
    /// Its way of fighting, and the turn until which it keeps to that.
    tactic: Option<(Tactic, u32)>,
    /// What plays in its place in a side view.
    pilot: Pilot,
}

#[derive(Debug, Default, PartialEq)]
pub struct Score {
    pub has_won: bool,
    pub turns: u32,
    pub damage: u32,
}

impl Bot {
    /// Plays one level with a fresh player.
    pub fn score(project: Arc<Project>, map: &Map) -> Score {
        let Some(start) = map.start() else { return Score::default() };
        let mut game = Game::new(project, map, start);
        Self::default().play(&mut game, u32::MAX);
        Score {
            has_won: game.status == Status::Escaped,
            turns: game.turn,
            damage: game.hero.damage_taken,
        }
    }

    fn play(&mut self, game: &mut Game, last_turn: u32) {
        while game.turn < last_turn && self.choose(game).is_some_and(|it| game.act(it).is_ok()) {
            checkpoint();
        }
    }

    /// The bot's next input, or `None` if the level is over, it sees no way to finish, or it has
    /// given up.
    pub fn choose(&mut self, game: &Game) -> Option<Input> {
        if game.status != Status::Playing {
            return None;
        } else if let Some(live) = &game.live {
            return self.pilot.choose(game, live);
        }
        let (world, action) = (&game.world, self.next_action(game)?);
        let gained =
            world.inventory.facts().filter(|&fact| world.rules.kind(fact) != FactKind::ChannelOn);
        let progress = (gained.count(), Reverse(self.plan.len()));
        self.best.take_if(|(best, _)| progress > *best);
        let delay = game.turn - self.best.get_or_insert((progress, game.turn)).1;
        if delay > PATIENCE {
            return None;
        }
        let is_careful = delay < CAUTION && matches!(game.hero.life, Vitality::Body(_));
        let careful = match attackers(game).next() {
            _ if !is_careful => None,
            Some(_) => self.tactic(game).choose(game, action),
            None => footing::toward_loot(game).map(|step| Input::Move(step.to)),
        };
        let input = careful.unwrap_or_else(|| push_on(game, action));
        self.plan.pop_front_if(|it| matches!(it, Action::Use { .. }) && input == action.into());
        Some(input)
    }

    /// Tries each tactic on a copy of the game now and then, and keeps to the one that ends best.
    fn tactic(&mut self, game: &Game) -> Tactic {
        if let Some((tactic, _)) = self.tactic.filter(|&(_, until)| game.turn < until) {
            return tactic;
        }
        let Vitality::Body(body) = &game.hero.life else { return Tactic::ALL[0] };
        let at_stake = attackers(game).map(|it| u64::from(it.hp) * u64::from(it.kind.damage));
        if 4 * at_stake.sum::<u64>() < body.hp.into() {
            return Tactic::ALL[0];
        }
        let rehearse = |tactic: &Tactic| {
            let mut bot = Self { tactic: Some((*tactic, u32::MAX)), ..self.clone() };
            let mut rehearsal = game.rehearsal();
            bot.play(&mut rehearsal, game.turn + REHEARSED_TURNS);
            prospects(&rehearsal)
        };
        let best = Tactic::ALL.into_iter().rev().max_by_key(rehearse).unwrap_or(Tactic::ALL[0]);
        self.tactic.insert((best, game.turn + KEPT_TURNS)).0
    }

    fn next_action(&mut self, game: &Game) -> Option<Action> {
        let world = &game.world;
        self.plan
            .pop_front_if(|action| action.as_move().is_some_and(|step| step.to == world.player));
        let is_allowed = |action: &Action| match *action {
            Action::Move(step) => game.moves().contains(&step),
            Action::Use { target, .. } => game.use_of(target) == Some(*action),
        };
        let is_on_route = self.plan.front().is_some_and(is_allowed);
        let meets_loot = |action: &Action| {
            let covered = action.as_move().map(|step| world.map.player_block().at(step.to));
            covered.is_some_and(|covered| world.drops.iter().any(|it| covered.contains(it.cell)))
        };
        let has_rejoined =
            (!is_on_route || self.plan.front().is_some_and(meets_loot)) && self.rejoin(game);
        if !is_on_route && !has_rejoined {
            self.plan = Route::onward(&world.rules, &world.state())?.actions.into();
        }
        self.plan.front().copied()
    }

    /// Replaces the next few moves of the route with a detour, and returns whether there is one. That
    /// costs much less than a new route. It skips no cell that has anything on it.
    fn rejoin(&mut self, game: &Game) -> bool {
        let moves = self.plan.iter().take(REJOIN_WITHIN).map_while(|it| it.as_move());
        let is_bare = |cell| game.world.thing_at(cell).is_none();
        let ends = moves.take_while(|&it| game.world.rules.cells(it).all(is_bare)).map(|it| it.to);
        let goal = Vec::from_iter(ends.enumerate())
            .into_iter()
            .rfind(|&(_, cell)| cell != game.world.player && footing::has_clear_ground(game, cell));
        let Some((last, goal)) = goal else { return false };
        let Some(way) = footing::detour(game, |cell| cell == goal) else { return false };
        self.plan.drain(..=last);
        way.into_iter().rev().for_each(|step| self.plan.push_front(Action::Move(step)));
        true
    }
}

/// Attacks what it can, and else follows the route.
fn push_on(game: &Game, action: Action) -> Input {
    let (world, blocker) = (&game.world, blocker(game, action));
    let is_wanted = |cell| is_wanted(game, blocker, cell);
    if let Some(attack) = best_attack(game, is_wanted) {
        return attack;
    }
    let beside = world.beside().find(|&it| is_wanted(it));
    match (&game.hero.life, beside) {
        (Vitality::Body(body), Some(cell)) if body.rules.punch > 0 => Input::Move(cell),
        (Vitality::Cards(piles), _)
            if blocker.or(beside).is_some() && piles.hand.len() < 3 && piles.discards.len() > 1 =>
        {
            Input::Rest
        }
        (Vitality::Cards(_), _) if blocker.is_some() => Input::Wait,
        _ if is_futile(game, action) => Input::Wait,
        _ => action.into(),
    }
}

/// How well a rehearsal has ended: about the hit points that will be left once the fight is over.
fn prospects(game: &Game) -> (bool, bool, i64) {
    let Vitality::Body(body) = &game.hero.life else { return Default::default() };
    let awake = game.world.foes.iter().filter(|it| it.is_threat());
    let to_come = awake.map(|it| i64::from(it.hp) * i64::from(it.kind.damage) / 3).sum::<i64>();
    let boosts = i64::from(body.boosts.iter().sum::<u32>()) + game.world.drops.len() as i64;
    (game.status == Status::Escaped, body.hp > 0, i64::from(body.hp) + boosts - to_come)
}
