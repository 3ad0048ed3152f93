//! A simple player: it fetches the keys, fights what is in the way, and leaves.

use std::{collections::VecDeque, sync::Arc};

use super::{Game, Input, Life, Status};
use crate::{
    grid::Cell,
    level::Map,
    progress::checkpoint,
    progression::{Action, FactKind, Move, Route},
    project::Project,
};

/// After this many turns without getting nearer to the end than ever, the bot gives up.
const PATIENCE: u32 = 400;

#[derive(Default)]
pub struct Bot {
    /// What is left of the solver's route.
    plan: VecDeque<Action>,
    /// The bot's best progress so far, as facts gained and actions left, and the turn in which it got
    /// there.
    best: Option<((usize, std::cmp::Reverse<usize>), u32)>,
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
        let (mut bot, mut game) = (Self::default(), Game::new(project, map, start));
        while bot.choose(&game).is_some_and(|input| game.act(input).is_ok()) {
            checkpoint();
        }
        Score {
            has_won: game.status == Status::Escaped,
            turns: game.turn,
            damage: game.hero.damage_taken,
        }
    }

    /// The bot's next input, or `None` if the level is over, it sees no way to finish, or it has
    /// given up.
    pub fn choose(&mut self, game: &Game) -> Option<Input> {
        let (world, action) =
            (&game.world, self.next_action(game).filter(|_| game.status == Status::Playing)?);
        let gained =
            world.inventory.facts().filter(|&fact| world.rules.kind(fact) != FactKind::ChannelOn);
        let progress = (gained.count(), std::cmp::Reverse(self.plan.len()));
        self.best.take_if(|(best, _)| progress > *best);
        if game.turn - self.best.get_or_insert((progress, game.turn)).1 > PATIENCE {
            return None;
        }
        let blocker = action
            .as_move()
            .into_iter()
            .flat_map(Move::cells)
            .find(|&cell| world.foe_at(cell).is_some());
        let is_wanted = |cell: Cell| {
            Some(cell) == blocker
                || world.foe_at(cell).is_some_and(|foe| world.foes[foe].is_threat())
        };
        if let Some(attack) = best_attack(game, is_wanted) {
            return Some(attack);
        }
        let beside =
            world.map.grid.around(world.player, world.map.touch()).find(|&cell| is_wanted(cell));
        Some(match (&game.hero.life, beside) {
            (Life::Body(body), Some(cell)) if body.rules.punch > 0 => Input::Move(cell),
            (Life::Cards(piles), _)
                if blocker.or(beside).is_some()
                    && piles.hand.len() < 3
                    && piles.discards.len() > 1 =>
            {
                Input::Rest
            }
            (Life::Cards(_), _) if blocker.is_some() => Input::Wait,
            _ => {
                self.plan.pop_front_if(|action| matches!(action, Action::Use { .. }));
                action.into()
            }
        })
    }

    fn next_action(&mut self, game: &Game) -> Option<Action> {
        let world = &game.world;
        self.plan
            .pop_front_if(|action| action.as_move().is_some_and(|step| step.to == world.player));
        let is_allowed = |action: &Action| match *action {
            Action::Move(step) => game.moves().contains(&step),
            Action::Use { target, .. } => game.use_of(target) == Some(*action),
        };
        if !self.plan.front().is_some_and(is_allowed) {
            self.plan = Route::onward(&world.rules, &world.state())?.actions.into();
        }
        self.plan.front().copied()
    }
}

/// The attack that takes the most hit points from enemies whose cells satisfy `is_wanted`.
fn best_attack(game: &Game, is_wanted: impl Fn(Cell) -> bool) -> Option<Input> {
    let world = &game.world;
    world.foes.iter().find(|foe| world.sees(foe.cell) && is_wanted(foe.cell))?;
    let mut best = (0, None);
    for card in game.hero.options() {
        let attack = game.hero.attack(card)?;
        for side in 0..world.map.grid.sides() {
            let targets =
                game.strike(&attack, side).targets.into_iter().filter(|&(cell, _)| is_wanted(cell));
            let harm: u64 = targets
                .filter_map(|(cell, damage)| {
                    Some(u64::from(damage.min(world.foes[world.foe_at(cell)?].hp)))
                })
                .sum();
            if harm > best.0 {
                best = (harm, Some(Input::Attack { card, side }));
            }
        }
    }
    best.1
}
