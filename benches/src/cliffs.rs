//! Projects that are ordinary but for their size: many small locks, many rooms, or a plan that cannot fit.

use levelloom::Project;

use crate::{
    floors::note,
    meter::{Meter, Target, median, milliseconds, once},
    project_with,
};

const PROVED: &str = "require: [Solvable, NeverStuck, Complete]";
const SEEDS: u64 = 5;

pub fn measure(meter: &mut Meter) {
    let crypt = Project::sample("crypt").unwrap();
    let crypt = median(Vec::from_iter((0..201).map(|seed| generate(&crypt, seed).1)));
    let elements = |name: &str, count: u32| {
        let passes = format!("Accrete | StartAndExit | Element(name: {name:?}, count: {count})");
        project_with((300, 300), &passes, PROVED)
    };
    let small_keys = r#"Cycles(rooms: 80, loops: 0, patterns: ["small_key"]) | Layout"#;
    let rows = [
        ("60 small-key vaults", elements("small_key_vault", 60), Target::AtMost(1500.0)),
        ("100 small locks", elements("small_keys", 100), Target::AtMost(1500.0)),
        (
            "80 rooms of small keys",
            project_with((300, 300), small_keys, PROVED),
            Target::AtMost(1500.0),
        ),
        ("16 rooms with 24 small locks", lock_grid(), Target::AtMost(150.0)),
        (
            "200 rooms in 80x50",
            project_with((80, 50), "Cycles(rooms: 200) | Layout", PROVED),
            Target::None,
        ),
    ];
    for (name, project, target) in rows {
        let (made, times): (Vec<_>, Vec<_>) =
            (0..SEEDS).map(|seed| generate(&project, seed)).unzip();
        let (slowest, levels) =
            (times.iter().copied().fold(0.0, f64::max), made.iter().filter(|&&it| it).count());
        let detail = format!(
            "the median is {}; {levels} of {SEEDS} give a level",
            milliseconds(median(times))
        );
        meter.note(&format!("{name}, in crypts"), slowest / crypt, target, &detail);
    }

    let [small, large] = [(107, 20), (339, 200)].map(|(side, rooms)| {
        let passes =
            format!(r#"Cycles(rooms: {rooms}, loops: {}) | Layout(prefab: "hall")"#, rooms / 10);
        project_with((side, side), &passes, PROVED)
    });
    let all = |project| (0..SEEDS).for_each(|seed| assert!(generate(project, seed).0));
    let times = meter.pair("Cycles and Layout", |_| all(&large), |_| all(&small));
    note(meter, "Cycles and Layout, 200 rooms over 20", times.map(|it| it / SEEDS as f64), 30.0);
}

/// Whether a seed gives a level, and the seconds that it takes to find out.
fn generate(project: &Project, seed: u64) -> (bool, f64) {
    let mut project = project.clone();
    project.set_seed(seed);
    once(|| project.generate().is_ok())
}

/// Four rooms by four, with a small lock in every doorway, and a key for each lock.
fn lock_grid() -> Project {
    let glyph = |x: u32, y: u32| match (x % 4, y % 4) {
        _ if x.is_multiple_of(16) || y.is_multiple_of(16) => "wall",
        (0, 2) | (2, 0) => "small_lock",
        (0, _) | (_, 0) => "wall",
        _ if (x, y) == (2, 2) => "start",
        _ if (x, y) == (15, 15) => "exit",
        (1, 1) => "small_key",
        (3, 1) if (x / 4 + y / 4).is_multiple_of(2) => "small_key",
        _ => "",
    };
    let row = |y| String::from_iter((0..17).map(|x| if glyph(x, y) == "wall" { '#' } else { '.' }));
    let cells = (0..17).flat_map(|y| (0..17).map(move |x| (x, y)));
    let things = cells.filter(|&(x, y)| !["", "wall"].contains(&glyph(x, y)));
    let entities = String::from_iter(
        things.map(|(x, y)| format!("(what: {:?}, at: ({x}, {y})),", glyph(x, y))),
    );
    let rows = Vec::from_iter((0..17).map(row));
    project_with((17, 17), &format!("Drawing(rows: {rows:?}, entities: [{entities}])"), PROVED)
}
