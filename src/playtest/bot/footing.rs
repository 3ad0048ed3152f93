//! Where the bot may go when it leaves the solver's route.

use std::collections::VecDeque;

use crate::{
    grid::Cell,
    level::EntityKind,
    playtest::{Game, Loot, Vitality},
    progression::Move,
    rules::Weapon,
};

/// How many cells the bot searches for loot, or for a way back to its route.
const DETOUR_CELLS: usize = 400;

fn worth(weapon: &Weapon) -> f32 {
    weapon.damage as f32 / weapon.cooldown.max(1.0)
}

/// Whether a step on to a cell would neither hurt, set anything off nor pick up a worse weapon.
fn is_clear(game: &Game, cell: Cell) -> bool {
    let world = &game.world;
    let is_worse = |loot: &Loot| match (loot, &game.hero.life) {
        (Loot::Weapon(weapon), Vitality::Body(body)) => worth(weapon) < worth(&body.base),
        _ => false,
    };
    let is_idle = |kind, has_links: bool| kind == EntityKind::Item || !has_links;
    world.is_open(cell)
        && world.foe_at(cell).is_none()
        && world.hits_left(cell).is_none()
        && world.map.tile(cell).step_damage == 0
        && world.thing_at(cell).is_none_or(|(_, it)| is_idle(it.kind(), !it.links.is_empty()))
        && !world.drops.iter().any(|drop| drop.cell == cell && is_worse(&drop.loot))
}

/// Whether all that a player would cover on a cell is [clear](is_clear).
pub fn has_clear_ground(game: &Game, at: Cell) -> bool {
    game.world.map.player_block().all(at, |cell| is_clear(game, cell))
}

/// Whether a move can be taken back, so that it cannot strand the bot.
pub fn is_harmless(game: &Game, step: Move) -> bool {
    let (world, mut has_way_back) = (&game.world, false);
    world.rules.moves(step.to, &world.inventory, |back, _| has_way_back |= back.to == step.from);
    has_way_back && world.rules.cells(step).all(|cell| is_clear(game, cell))
}

/// The shortest way to a nearby goal, if all of its moves are harmless.
pub fn detour(game: &Game, is_goal: impl Fn(Cell) -> bool) -> Option<VecDeque<Move>> {
    let world = &game.world;
    let way =
        world.way(&world.rules, world.player, is_goal, |it| is_clear(game, it), DETOUR_CELLS)?;
    way.iter().all(|&step| is_harmless(game, step)).then_some(way)
}

/// A move toward a box, a better weapon, or a remedy that would not be wasted.
pub fn toward_loot(game: &Game) -> Option<Move> {
    let (world, Vitality::Body(body)) = (&game.world, &game.hero.life) else { return None };
    let drops = world.drops.iter().filter(|drop| match &drop.loot {
        Loot::Box(_) => true,
        Loot::Weapon(weapon) => worth(weapon) > worth(&body.base),
    });
    let needed = || body.rules.remedies.iter().filter(|it| body.most_hp - body.hp >= it.hp);
    let items = world.map.entities().iter().filter(|it| it.kind() == EntityKind::Item);
    let remedies = items.filter(|item| {
        needed().any(|it| it.item == item.name) && world.thing_at(item.cell).is_some()
    });
    let cells = drops.map(|it| it.cell).chain(remedies.map(|it| it.cell));
    let goals = Vec::from_iter(cells.filter(|&cell| world.is_known[cell]));
    goals.first()?;
    detour(game, |at| world.map.player_block().cells(at).any(|it| goals.contains(&it)))?.pop_front()
}
