//! Each feature on a small and a large input, through each interface that users call.

use std::{fs, path::Path, process::Command};

use levelloom::{
    Project,
    probes::subjects::{self, Stream},
};

use crate::{
    meter::{Meter, Target, median, milliseconds, once},
    project_with,
};

/// How many levels are generated from each project.
const LEVELS: u64 = 9;

/// A feature's name, and a project of some size that uses it.
type Feature = (&'static str, fn(u32) -> Project);

pub fn measure(meter: &mut Meter) {
    let folder = tempfile::tempdir().unwrap();
    let features: [Feature; 5] = [
        ("a run", run),
        ("a side view with locks", side_view),
        ("kept rooms", kept_rooms),
        ("formulas", formulas),
        ("a library of prefabs", library),
    ];
    for (name, project) in features {
        let [small, large] = [1, 10].map(|scale| times(&project(scale), folder.path()));
        for ((interface, small), (_, large)) in small.into_iter().zip(large) {
            note(meter, &format!("{name}, {interface}"), [small, large]);
        }
    }
    let survey = |seeds: u32| command(&["survey", "descent", "--seeds", &format!("0..{seeds}")]);
    note(meter, "a survey of 10 and 100 runs", [10, 100].map(survey));
    let [new, again] = [0, 1].map(|_| {
        [20, 200].map(|seeds| {
            let file = folder.path().join(format!("{seeds}.ldtk"));
            command(&[
                "generate",
                "sanctum",
                "--seeds",
                &format!("0..{seeds}"),
                "-o",
                file.to_str().unwrap(),
            ])
        })
    });
    note(meter, "a new LDtk project, 20 and 200 levels", new);
    note(meter, "the same levels again", again);
}

fn note(meter: &mut Meter, what: &str, [small, large]: [f64; 2]) {
    let detail = format!("{} to {}", milliseconds(small), milliseconds(large));
    meter.note(what, large / small, Target::None, &detail);
}

/// The seconds that each use of a project takes.
fn times(project: &Project, folder: &Path) -> Vec<(&'static str, f64)> {
    let file = folder.join("project.ron");
    fs::write(&file, subjects::text(project)).unwrap();
    let (bundle, bundling) = once(|| Project::bundle(&file).unwrap());
    // Every binding is a thin layer over these calls.
    let (mut game, loading) = once(|| Project::from_files([("game.loom", bundle.into())]).unwrap());
    let level = |seed| {
        game.set_seed(seed);
        once(|| game.generate().unwrap().export_to_memory("level.json").unwrap()).1
    };
    vec![
        ("bundling", bundling),
        ("a game's load", loading),
        ("a game's level", median((0..LEVELS).map(level).collect())),
        ("generate", command(&["generate", file.to_str().unwrap(), "--format", "json"])),
        #[cfg(feature = "window")]
        ("an edit", crate::window::time_to_show_a_change(project, LEVELS)),
    ]
}

/// The seconds that the program takes, from its start to its end.
fn command(arguments: &[&str]) -> f64 {
    let program = std::env::current_exe().unwrap().with_file_name("levelloom");
    let (output, seconds) = once(|| Command::new(program).args(arguments).output());
    let output = output.expect("`cargo build --release` has built the program");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    seconds
}

fn run(scale: u32) -> Project {
    project_with((200 * scale, 24), "Run", "moves: Platformer")
}

fn side_view(scale: u32) -> Project {
    let passes = format!("TemplateGrid(rooms: ({}, 5)) | LockAndKey(count: {scale})", 3 * scale);
    project_with((2 + 48 * scale, 52), &passes, "moves: Platformer")
}

/// A third of the rooms are kept.
fn kept_rooms(scale: u32) -> Project {
    let passes = format!("Rooms(count: {}) | Corridors | StartAndExit | Spawner", 18 * scale);
    let side = (4500.0 * scale as f32).sqrt() as u32;
    subjects::with_rooms_kept(project_with((side, side), &passes, ""), 6 * scale as usize)
}

/// Each variable depends on the one before, and each pass on a variable.
fn formulas(scale: u32) -> Project {
    let variables = (1..6 * scale).map(|it| format!(r#""v{it}": "(v{} + depth) % 5","#, it - 1));
    let sprinkle =
        |it| format!(r#" | Sprinkle, bind: {{"count": "1 + v{it} % 2"}}, when: "v{it} != depth""#);
    let passes =
        format!("Accrete | StartAndExit{}", String::from_iter((0..6 * scale).map(sprinkle)));
    let variables =
        format!(r#"floors: 10, variables: {{"v0": 3, {}}}"#, String::from_iter(variables));
    project_with((80, 50), &passes, &variables)
}

/// Twenty rooms from 400 or 4,000 prefabs.
fn library(scale: u32) -> Project {
    let prefab = |number: u32| {
        let rng = &mut Stream::new(number.into());
        let (width, height) = (7 + rng.below(9), 7 + rng.below(7));
        let (across, down) = (1 + rng.below(width - 2), 1 + rng.below(height - 2));
        let mut glyph =
            |x: u32, y: u32| match (x.is_multiple_of(width - 1), y.is_multiple_of(height - 1)) {
                (true, false) if y == down => '+',
                (false, true) if x == across => '+',
                (false, false)
                    if x % 2 + y % 2 > 0 || x == across || y == down || rng.chance(0.6) =>
                {
                    '.'
                }
                _ => '#',
            };
        let rows =
            Vec::from_iter((0..height).map(|y| String::from_iter((0..width).map(|x| glyph(x, y)))));
        format!(r#"(name: "room{number}", tags: ["hall"], rows: {rows:?}),"#)
    };
    let prefabs = format!("prefabs: [{}]", String::from_iter((0..400 * scale).map(prefab)));
    project_with((130, 130), r#"Cycles(rooms: 20) | Layout(prefab: "hall")"#, &prefabs)
}
