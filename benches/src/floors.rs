//! What a floor of a dungeon costs.

use levelloom::Project;

use crate::meter::{Meter, Target, milliseconds};

pub fn measure(meter: &mut Meter) {
    let [crypt, descent] = ["crypt", "descent"].map(|name| Project::sample(name).unwrap());
    let generate = |project: &mut Project, seed, depth| {
        project.set_seed(seed);
        project.set_depth(depth);
        project.generate().unwrap()
    };
    let (mut first, mut second) = (descent.clone(), crypt);
    // The requirements of `descent` include the proof that no player gets stuck.
    let any_floor = |turn: u64| generate(&mut first, turn, 1 + (turn % 10) as u32);
    let times = meter.pair("a floor", any_floor, |seed| generate(&mut second, seed, 1));
    note(meter, "a floor of descent, in crypts", times, 4.0);

    let mut second = descent;
    let last_floor = |seed| generate(&mut first, seed, 10);
    let times = meter.pair("floor 10", last_floor, |seed| generate(&mut second, seed, 1));
    note(meter, "floor 10 alone, over floor 1", times, 3.0);
}

/// Reports the first of two times over the second.
pub fn note(meter: &mut Meter, what: &str, [first, second]: [f64; 2], most: f64) {
    let detail = format!("{} against {}", milliseconds(first), milliseconds(second));
    meter.note(what, first / second, Target::AtMost(most), &detail);
}
