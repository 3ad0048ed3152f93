//! The time to prove a level solvable and never stuck, from its bare map.

use std::{path::Path, process::Command};

use levelloom::{
    Level, Project,
    probes::subjects::{BareMap, LastPass},
};

use crate::{
    floors::note,
    meter::{Meter, Target, median, milliseconds, once},
    project_with,
    scale::FRAME,
};

const COMPLETE: &str = "require: [Complete]";
const SIDE_VIEW: &str = "moves: Platformer";
/// How many levels of each kind are proved.
const LEVELS: usize = 20;

pub fn measure(meter: &mut Meter) {
    let dungeon = "Rooms(count: 60) | Corridors(loops: 0.1) | StartAndExit";
    let elements = [
        ("small_keys", 3),
        ("small_key_vault", 5),
        ("switch_maze", 2),
        ("drop", 2),
        ("shortcut", 4),
    ];
    let elements = elements.map(|(name, count)| format!("Element(name: {name:?}, count: {count})"));
    let designed = maps((150, 100), &format!("{dungeon} | {}", elements.join(" | ")));
    report(meter, "60 rooms, mechanics by elements, frames", designed, 1.0);
    let scatter = |(level, seed)| BareMap::with_scattered_mechanisms(&level, seed);
    let scattered =
        levels(project_with((150, 100), dungeon, COMPLETE)).zip(0..).filter_map(scatter);
    report(meter, "60 rooms, mechanics anywhere, frames", scattered, 1.0);

    let locks = r#"Element(name: "locked_treasure", count: 25) | LockAndKey(count: 25)"#;
    let stack = format!(
        r#"Rooms(count: 200) | Corridors(loops: 0) | StartAndExit | {locks} | Element(name: "drop", count: 8)"#
    );
    report(meter, "50 keys among one-way doors, frames", maps((260, 180), &stack), 10.0);
    let stack = "TemplateGrid(rooms: (13, 13)) | LockAndKey(count: 50)";
    let mines = levels(project_with((210, 132), stack, &format!("{COMPLETE}, {SIDE_VIEW}")));
    report(
        meter,
        "50 keys in a platformer, frames",
        mines.take(3).map(|it| BareMap::of(&it)),
        10.0,
    );

    mario(meter);

    let [one, ten] = [1, 10].map(|count| {
        let levers = format!(r#"Element(name: "lever_puzzle", count: {count})"#);
        let stack = format!("TemplateGrid(rooms: (13, 13)) | {levers}");
        LastPass::of(&project_with((210, 132), &stack, SIDE_VIEW))
    });
    let [one, ten] = meter.pair("lever puzzles", |_| one.run(), |_| ten.run());
    let detail = format!("{} against {}", milliseconds(ten), milliseconds(one));
    meter.note(
        "ten lever puzzles in a platformer, over one",
        ten / one,
        Target::AtMost(15.0),
        &detail,
    );
}

/// Reports the slowest proof of a level of Super Mario Bros., if the corpus lies beside the repository.
fn mario(meter: &mut Meter) {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let Ok(files) = repository.join("../shared/samples/vglc-mario").read_dir() else {
        return eprintln!("../shared/samples/vglc-mario is missing, so its levels are not timed");
    };
    let files =
        files.map(|file| file.unwrap().path()).filter(|it| it.extension() == Some("txt".as_ref()));
    let maps = files.map(|file| {
        let converter = repository.join(".ci/side-views/mario.py");
        let text = Command::new("python3").arg(converter).arg(file).output().unwrap().stdout;
        BareMap::of(&Project::from_ron(str::from_utf8(&text).unwrap()).unwrap().generate().unwrap())
    });
    let time = |map: &BareMap| median((0..9).map(|_| once(|| map.prove()).1).collect());
    let (_, slowest) =
        maps.map(|map| (time(&map), map)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let mut crypt = Project::sample("crypt").unwrap();
    let generate = |seed| {
        crypt.set_seed(seed);
        crypt.generate().unwrap()
    };
    let times = meter.pair("Mario", |_| slowest.prove(), generate);
    note(meter, "the slowest level of Mario, in crypts", times, 8.0);
}

/// The maps of a stack on which every pass did all that it was asked.
fn maps(size: (u32, u32), passes: &str) -> impl Iterator<Item = BareMap> + use<> {
    levels(project_with(size, passes, COMPLETE)).map(|level| BareMap::of(&level))
}

fn levels(mut project: Project) -> impl Iterator<Item = Level> {
    (0..200).filter_map(move |seed| {
        project.set_seed(seed);
        project.generate().ok()
    })
}

/// Reports the slowest proof of several levels, each the median of five runs.
fn report(meter: &mut Meter, name: &str, levels: impl Iterator<Item = BareMap>, frames: f64) {
    let prove = |map: &BareMap| {
        let (verdict, seconds) = once(|| map.prove());
        assert!(
            verdict.solvable.and(verdict.never_stuck).is_some(),
            "{name}: the verdict is unknown"
        );
        seconds
    };
    let times = Vec::from_iter(
        levels.take(LEVELS).map(|map| median((0..5).map(|_| prove(&map)).collect())),
    );
    let slowest = times.iter().copied().fold(0.0, f64::max);
    let detail =
        format!("slowest of {}; the median is {}", times.len(), milliseconds(median(times)));
    meter.note(name, slowest / FRAME, Target::AtMost(frames), &detail);
}
