//! Side views, played tick by tick.

mod enemies;
mod moving;
mod proof;
mod slow_search;

use super::*;
use crate::{
    grid::{GridKind, Point},
    level::{
        Ability, Body, Entity, Moves, Physics, Recorder, Role, Slope, Tile, sketch::sketch_on,
    },
    params::{Glyph, Rows},
};

/// A [sketch](sketch_on) with more glyphs: `-` is a platform, `/` and `\` are slopes, `*` is a spring
/// of 4 cells, `w` is a liquid, and `j` is a pair of wings.
fn side_map(physics: Physics, text: &str) -> Map {
    let tile = |name: &str, glyph| Tile { name: name.into(), glyph: Glyph(glyph), ..Tile::default() };
    let mut map = sketch_on(GridKind::Square, Moves::Platformer(physics), text);
    map.tiles = Arc::new(map.tiles.with_needed([
        Tile { platform: true, ..tile("plank", '-') },
        Tile { slope: Some(Slope::Right), ..tile("ramp_right", '/') },
        Tile { slope: Some(Slope::Left), ..tile("ramp_left", '\\') },
        Tile { spring: 4.0, ..tile("spring", '*') },
        Tile { liquid: true, ..tile("pool", 'w') },
    ]));
    let mut map = Recorder::scratch(&map);
    for (x, y, glyph) in Rows(text.split_whitespace().map(String::from).collect()).glyphs() {
        let cell = Cell::new(x, y);
        if let Some(tile) = map.tiles.with_glyph(glyph) {
            map.set_tile(cell, tile);
        } else if glyph == 'j' {
            let grants = vec![Ability::AirJump];
            map.add_entity(Entity { name: "wings".into(), grants, ..Entity::new(Role::Item, cell) });
        }
    }
    map.finish().0
}

fn able(abilities: &[Ability]) -> Physics {
    Physics { abilities: abilities.into(), ..Physics::default() }
}

fn side_game(physics: Physics, text: &str) -> Game {
    game_on(&side_map(physics, text))
}

impl Game {
    /// Holds keys for some ticks, or until the level is over: `<`, `>`, `^` and `v` are the stick, `J`
    /// and `D` press jump and dash, and `j` and `d` keep them held. Returns the highest that the feet
    /// have been, as a `y`.
    fn hold(&mut self, keys: &str, ticks: u32) -> f32 {
        let mut highest = self.feet().y;
        for tick in 0..ticks {
            let axis = |less, more| f32::from(keys.contains(more)) - f32::from(keys.contains(less));
            let button = |key: char| match tick {
                0 if keys.contains(key) => Button::Pressed,
                _ if keys.to_uppercase().contains(key) => Button::Held,
                _ => Button::Up,
            };
            let stick = Point::new(axis('<', '>'), axis('^', 'v'));
            let controls = Controls { stick, jump: button('J'), dash: button('D') };
            if self.act(Input::Tick(controls)).is_err() {
                break;
            }
            highest = highest.min(self.feet().y);
        }
        highest
    }

    fn feet(&self) -> Point {
        self.live.as_ref().unwrap().character.hull.position()
    }

    fn stance(&self) -> Stance {
        self.live.as_ref().unwrap().character.stance
    }
}

#[track_caller]
fn assert_near(value: f32, expected: f32) {
    assert!((value - expected).abs() < 0.01, "{value} is not {expected}");
}
