//! Turns the jump of format 1, which rose some cells and then went sideways, into a controller's numbers.

use crate::{level::Physics, params::Tree};

pub fn update_project(project: &mut Tree) {
    let Some(moves) = project.field_mut("moves").filter(|it| it.name() == "Platformer") else {
        return;
    };
    let cells = |name, default| moves.field(name).map_or(Some(default), Tree::literal::<u32>);
    let (Some(height @ ..=16), Some(width @ ..=16)) =
        (cells("jump_height", 2), cells("jump_width", 3))
    else {
        return;
    };
    let Physics { speed, gravity, jump_speed, max_fall, .. } = Physics::clearing(height, width);
    let has_jump = ["jump_height", "jump_width"].map(|name| moves.remove(name).is_some());
    // A file that does not say its format may well be a new one, with a controller of its own.
    if has_jump == [false; 2] && !moves.inner.is_empty() {
        return;
    }
    let numbers = [
        ("speed", speed),
        ("gravity", gravity),
        ("jump_speed", jump_speed),
        ("max_fall", max_fall),
    ];
    for (name, value) in numbers {
        moves.set_if_absent(name, &format!("{value:?}"));
    }
}
