//! Explains the keys that are of use in the level that is played.

use crate::{
    grid::GridKind,
    level::{EntityKind, Moves, Tile},
    playtest::{Game, Vitality},
};

/// Each thing that the player can do, with its keys.
pub fn key_list(game: &Game) -> Vec<(&'static str, &'static str)> {
    let map = &game.world.map;
    let has = |kind| map.of_kind(kind).next().is_some();
    let has_tile = |is: fn(&Tile) -> bool| map.tiles.all().iter().any(is);
    let opens = has(EntityKind::SmallLock) || has(EntityKind::SecretDoor);
    let cards = (matches!(game.hero.life, Vitality::Cards(_)), "Cards", "1 to 9 choose; R rests");
    let lines = if let Some(around) = game.world.surroundings() {
        let (physics, abilities) = (around.physics, &around.abilities);
        vec![
            (true, "Run", "Left and Right, or A and D"),
            (true, "Jump", "Space or Z"),
            (physics.short_hops, "Hop", "Let go early"),
            (abilities.air_jumps > 0, "Air jump", "Jump in the air"),
            (abilities.wall_jump, "Wall jump", "Jump against a wall"),
            (abilities.dash, "Dash", "Hold X or Q"),
            (has_tile(Tile::is_climbable), "Climb", "Up and Down, or W and S"),
            (abilities.swim, "Swim", "Arrows; jump to get out"),
            (physics.drop_through, "Drop", "Down, on a platform"),
            (opens, "Open", "E, at a lock or a wall"),
            (has(EntityKind::Switch), "Flip", "E, on a switch"),
            (true, "Attack", "F"),
            cards,
        ]
    } else {
        let moving = match (map.grid.kind, &map.moves) {
            (GridKind::HexPointy, _) => "Q E A D Z C, or click",
            (GridKind::HexFlat, _) => "Q W E Z S C, or click",
            (_, Moves::Eight(_)) => "Arrows, Q E Z C, or click",
            _ => "Arrows, or click",
        };
        vec![
            (true, "Move", moving),
            (has_tile(|tile| tile.properties.contains_key("hp")), "Cut", "Walk into it"),
            (opens, "Open", "Walk into a lock or a wall"),
            (has(EntityKind::Switch), "Flip", "Space, on a switch"),
            (true, "Attack", "F, or right-click to aim"),
            cards,
            (true, "Wait", "Space"),
        ]
    };
    let portals = (has(EntityKind::Portal), "Travel", "Enter, on a portal");
    lines
        .into_iter()
        .chain([portals])
        .filter(|line| line.0)
        .map(|(_, deed, keys)| (deed, keys))
        .collect()
}
