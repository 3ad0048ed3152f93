//! Draws a player on the way to getting stuck.

use super::highlights::draw_ring;
use crate::{
    analysis::Analysis,
    app::{
        look::cells::{PLAYER, draw_body, draw_extent, draw_player},
        state::WitnessReplay,
    },
    grid::Bounds,
    level::{Entity, EntityKind},
    render::{Scene, Surface, inks},
};

/// Draws the way so far. It goes under the entities.
pub fn draw_trail(surface: &mut dyn Surface, scene: &Scene, replay: &WitnessReplay, view: Bounds) {
    scene.draw_route(surface, replay.moves(), inks::TRAP, view);
}

/// Dims what the player has taken or opened, and draws the player and what stops them in the end.
pub fn draw_state(
    surface: &mut dyn Surface,
    analysis: &Analysis,
    replay: &WitnessReplay,
    view: Bounds,
) {
    let (rules, grid, state) = (&analysis.reach.model.rules, analysis.map.grid, replay.state());
    let size = (22.0 * surface.pixel()).max(1.05);
    let is_gone = |entity: &&Entity| match entity.kind() {
        EntityKind::Switch => false,
        _ if entity.is_barrier() => rules.is_open(entity.cell, &state.inventory),
        _ => rules.facts_from(entity.cell).any(|fact| state.inventory.has(fact)),
    };
    for entity in analysis.map.entities().iter().filter(|it| view.contains(it.cell)).filter(is_gone)
    {
        surface.disc(grid.centre(entity.cell), size / 2.0, inks::BACKING.faded(0.78));
    }
    if let Some(cell) = replay.obstacle.filter(|_| replay.is_over()) {
        draw_ring(surface, grid.centre(cell), inks::ALARM);
    }
    if let Some(view) = rules.side_view() {
        let feet = replay.feet().unwrap_or(view.feet(state.at));
        let facing = if feet.x < view.feet(state.at).x { -1.0 } else { 1.0 };
        return draw_body(surface, &analysis.map.body, feet, facing, PLAYER.into());
    }
    let size = size.max(draw_extent(surface, &analysis.map, state.at));
    draw_player(surface, analysis.map.player_centre(state.at), size);
}
