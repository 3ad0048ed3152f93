//! What the bot does with enemies about.

use super::footing::{has_clear_ground, is_harmless};
use crate::{
    grid::Cell,
    playtest::{Foe, Game, Input, Vitality},
    progression::{Action, Move},
};

/// An enemy that is within this many steps is part of a fight.
const NEAR: u32 = 6;

/// How much the bot likes each kind of deed, in hit points that it would give for it.
#[derive(Clone, Copy)]
pub struct Tactic {
    shot: f32,
    punch: f32,
    onward: f32,
    standing: f32,
    /// For each open cell beside the one that it steps to.
    space: f32,
}

impl Tactic {
    pub const ALL: [Self; 5] = [
        // Shoots, and dodges while the weapon cools.
        Self { shot: 5.0, punch: 0.5, onward: 0.6, standing: 0.3, space: 0.05 },
        // Runs on.
        Self { shot: 0.5, punch: 0.0, onward: 2.0, standing: 0.0, space: 0.05 },
        // Runs on, whatever it costs.
        Self { shot: 0.5, punch: 0.0, onward: 4.0, standing: 0.0, space: 0.0 },
        // Falls back into the open.
        Self { shot: 3.4, punch: 0.0, onward: -0.5, standing: 0.0, space: 0.3 },
        // Stands its ground.
        Self { shot: 9.0, punch: 4.0, onward: 0.0, standing: 0.5, space: 0.0 },
    ];

    /// The input that it likes best, less the damage that the enemies could then do.
    pub fn choose(self, game: &Game, onward: Action) -> Option<Input> {
        let (world, here) = (&game.world, game.world.player);
        let harm = |cell: Cell| world.foes.iter().map(|it| world.harm_at(it, cell)).sum::<u32>();
        let (grid, touch, blocker) = (world.map.grid, world.map.touch(), blocker(game, onward));
        let is_wanted = |cell| is_wanted(game, blocker, cell);
        let shot = best_attack(game, is_wanted);
        let Vitality::Body(body) = &game.hero.life else { return shot };
        let mut options = Vec::from_iter(shot.map(|it| (it, here, self.shot)));
        for cell in world.beside().filter(|&it| body.rules.punch > 0 && is_wanted(it)) {
            let foe = &world.foes[world.foe_at(cell)?];
            let spared = if foe.hp <= body.rules.punch { 1 + world.harm_at(foe, here) } else { 0 };
            options.push((Input::Move(cell), here, self.punch + spared as f32));
        }
        if blocker.is_none() && !is_futile(game, onward) {
            let to = onward.as_move().map_or(here, |step| step.to);
            options.push((onward.into(), to, self.onward - f32::from(!has_clear_ground(game, to))));
        }
        options.push((Input::Wait, here, self.standing));
        for Move { to, .. } in game.moves().into_iter().filter(|&it| is_harmless(game, it)) {
            let space = grid.neighbours(to, touch).filter(|&it| world.is_open(it)).count();
            options.push((Input::Move(to), to, self.space * space as f32));
        }
        let values = options.into_iter().map(|(input, at, like)| (input, like - harm(at) as f32));
        values.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(input, _)| input)
    }
}

/// The enemies that are coming for the player, and are near.
pub fn attackers(game: &Game) -> impl Iterator<Item = &Foe> {
    let world = &game.world;
    let is_near = |foe: &Foe| {
        world.map.grid.steps_between(foe.cell, world.nearest_own(foe.cell)) <= NEAR
            && (foe.kind.speed > 0 && world.sees(foe.cell) || world.harm_at(foe, world.player) > 0)
    };
    world.foes.iter().filter(move |foe| foe.is_threat() && is_near(foe))
}

/// The cell of an enemy that stands in the way of an action.
pub fn blocker(game: &Game, action: Action) -> Option<Cell> {
    let mut cells = action.as_move().into_iter().flat_map(|step| game.world.rules.cells(step));
    cells.find(|&cell| game.world.foe_at(cell).is_some())
}

/// Whether an action would be undone before the bot could act again. An enemy that rams from behind
/// a door cannot be shot, so the bot must let it come out.
pub fn is_futile(game: &Game, action: Action) -> bool {
    action.as_move().is_some_and(|step| game.world.is_rammed_back(step))
}

pub fn is_wanted(game: &Game, blocker: Option<Cell>, cell: Cell) -> bool {
    let world = &game.world;
    let is_wanted = |foe: &Foe| {
        foe.is_threat()
            || world.is_guard(foe)
            || blocker.is_some_and(|it| foe.bounds().contains(it))
    };
    world.foe_at(cell).is_some_and(|foe| is_wanted(&world.foes[foe]))
}

/// The attack that takes the most hit points from enemies whose cells satisfy `is_wanted`.
pub fn best_attack(game: &Game, is_wanted: impl Fn(Cell) -> bool) -> Option<Input> {
    let world = &game.world;
    world
        .foes
        .iter()
        .find(|foe| foe.covered().any(|cell| world.sees(cell)) && is_wanted(foe.cell))?;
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
