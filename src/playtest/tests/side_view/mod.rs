//! Side views, played tick by tick.

mod enemies;
mod moving;
mod proof;
mod slow_search;

use super::*;
use crate::{
    grid::Point,
    level::{Ability, Physics, sketch::side_sketch},
};

fn side_map(physics: Physics, text: &str) -> Map {
    side_sketch(physics, (0.75, 0.9), text)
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
