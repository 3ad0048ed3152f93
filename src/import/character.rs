//! How a player moves and how large they are, as our exports say it in a map's properties.

use crate::{
    level::{Ability, Body, Diagonals, Moves, Physics},
    params::{Choice, Properties, Property, words::snake},
};

const LONGEST_JUMP: i64 = 16;

fn number(properties: &Properties, name: &str) -> Option<f32> {
    properties.get(name)?.as_number().map(|it| it as f32)
}

fn flag(properties: &Properties, name: &str) -> Option<bool> {
    properties.get(name).map(|value| *value == Property::Flag(true))
}

/// The moves that a map's properties name. Eight-way moves that do not mention `squeeze` have it.
pub fn moves_in(properties: &Properties) -> Option<Moves> {
    let name = properties.get("moves")?.to_string();
    Some(match Moves::all().find(|moves| snake(moves.variant().name) == name)? {
        Moves::Four => Moves::Four,
        Moves::Eight(_) => {
            Moves::Eight(Diagonals { squeeze: flag(properties, "squeeze").unwrap_or(true) })
        }
        Moves::Platformer(_) => Moves::Platformer(physics_in(properties)),
    })
}

/// A file from before there was physics has only the size of its jump.
fn physics_in(properties: &Properties) -> Physics {
    let cells = |name| match properties.get(name) {
        Some(&Property::Whole(given @ 0..=LONGEST_JUMP)) => Some(given as u32),
        _ => None,
    };
    let jump = cells("jump_height").zip(cells("jump_width"));
    let jump = jump.filter(|_| !properties.contains_key("jump_speed"));
    let usual = jump.map_or_else(Physics::default, |it| Physics::clearing(it.0, it.1));
    let number = |name, usual| number(properties, name).unwrap_or(usual);
    let abilities = properties.get("abilities").and_then(|it| Ability::all_in(&it.to_string()));
    Physics {
        speed: number("speed", usual.speed),
        gravity: number("gravity", usual.gravity),
        jump_speed: number("jump_speed", usual.jump_speed),
        max_fall: number("max_fall", usual.max_fall),
        short_hops: flag(properties, "short_hops").unwrap_or(usual.short_hops),
        drop_through: flag(properties, "drop_through").unwrap_or(usual.drop_through),
        abilities: abilities.unwrap_or_default(),
        dash: number("dash", usual.dash),
        margin: number("margin", usual.margin),
    }
}

/// The body that a map's properties give. In a map that names no `moves` they may be in any unit.
pub fn body_in(properties: &Properties) -> Option<Body> {
    let (width, height) = (number(properties, "body_width")?, number(properties, "body_height")?);
    properties.contains_key("moves").then_some(Body { width, height })
}
