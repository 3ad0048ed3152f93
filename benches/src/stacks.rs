//! Random stacks with up to ten times the counts and the cells of the samples, none of which may run for long.

use levelloom::probes::subjects::{self, Stream};

use crate::{
    meter::{Meter, Target, median, milliseconds, once},
    project_with,
};

const STACKS: u64 = 500;
/// In these passes, `{N}` is a count that is N in a sample.
const STRUCTURES: &[&str] = &[
    "Rooms(count: {30}) | Corridors(loops: 0.06) | StartAndExit",
    "Partition(leaf: (8, 13)) | Corridors(loops: 0) | StartAndExit",
    "Accrete(count: {20}, caves: 0.3, prefabs: 0.15) | StartAndExit",
    "Rooms(count: {16}) | Maze(prune: 0.5) | Connect | StartAndExit",
    r#"Scatter | Life(rule: "B5678/S45678", epochs: {4}) | Connect | StartAndExit"#,
    "BranchingTree(stop: WhenFull) | Connect | StartAndExit",
    "Walkers | StartAndExit",
    r######"Wfc(sample: ["#####..#", "#......#", "#..##...", "#..##..#", "##.#####"], wrap: true) | Connect | StartAndExit"######,
    "Cycles(rooms: {20}, loops: {3}) | Layout(corridors: (0, 10))",
    r#"Cycles(rooms: {20}, loops: 0, patterns: ["small_key", "lock_and_key"]) | Layout"#,
];
const SIDE_VIEWS: &[&str] =
    &["TemplateGrid(rooms: ({1}, {1}))", "Run", "Cycles(rooms: {12}) | Layout"];
const ADDITIONS: &[&str] = &[
    "LockAndKey(count: {2})",
    "ChallengeReward(count: {1})",
    r#"Element(name: "small_keys", count: {1})"#,
    r#"Element(name: "small_key_vault", count: {1})"#,
    r#"Element(name: "switch_maze", count: {1})"#,
    r#"Element(name: "lever_puzzle", count: {1})"#,
    r#"Element(name: "flooded_way", count: {1})"#,
    r#"Element(name: "secret_room", count: {1})"#,
    r#"Element(name: "drop", count: {1})"#,
    r#"Element(name: "shortcut", count: {1})"#,
    r#"Vaults(prefab: "treasury", count: {1}, place: InRock)"#,
    "Spread",
    "Spawner(strength: {4})",
    "Sprinkle(count: {7})",
];
const ONLY_FROM_ABOVE: &[&str] =
    &["Loops", "Doors", "Lakes(count: {3}) | Bridges(count: (0, {4}))"];

pub fn measure(meter: &mut Meter) {
    let runs = subjects::in_parallel(STACKS, |seed| {
        let (size, passes, settings) = random_stack(seed);
        let project = project_with(size, &passes, &settings);
        let (level, seconds) = once(|| project.generate());
        let is_at_bound = level.as_ref().is_err_and(|it| it.to_string().contains("met its bound"));
        if seconds > 5.0 {
            eprintln!(
                "{seconds:.1} s, at the bound: {is_at_bound}, {size:?}, {settings}: {passes}"
            );
        }
        (seconds, level.is_ok(), is_at_bound)
    });
    let (bounded, others): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.2);
    let slowest = |runs: &[&(f64, _, _)]| runs.iter().map(|run| run.0).fold(0.0, f64::max);
    let typical = milliseconds(median(runs.iter().map(|run| run.0).collect()));
    let detail = format!(
        "{} of {STACKS} give a level; the median is {typical}",
        runs.iter().filter(|run| run.1).count()
    );
    meter.note(
        "the slowest within the bound, seconds",
        slowest(&others),
        Target::AtMost(10.0),
        &detail,
    );
    let detail = format!("{} end there", bounded.len());
    meter.note("the slowest at the bound, seconds", slowest(&bounded), Target::None, &detail);
}

fn random_stack(seed: u64) -> ((u32, u32), String, String) {
    let rng = &mut Stream::new(seed);
    let (is_side_view, scale) = (rng.chance(0.15), (1.0 + 9.0 * rng.unit()).sqrt());
    let size = ((88.0 * scale) as u32, (66.0 * scale) as u32);
    let mut passes = vec![*rng.pick(if is_side_view { SIDE_VIEWS } else { STRUCTURES }).unwrap()];
    let additions = [ADDITIONS, if is_side_view { &[] } else { ONLY_FROM_ABOVE }].concat();
    passes.extend((0..rng.below(8)).map(|_| *rng.pick(&additions).unwrap()));
    let passes = passes.join(" | ");
    let multiplied = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned(),
        _ => (part.parse::<u32>().unwrap() * (1 + rng.below(10))).to_string(),
    };
    let passes = passes.split(['{', '}']).enumerate().map(multiplied).collect();
    let moves = if is_side_view { "Platformer" } else { "Four" };
    let complete = if rng.chance(0.5) { "Complete" } else { "" };
    (
        size,
        passes,
        format!("seed: {seed}, moves: {moves}, require: [Solvable, NeverStuck, {complete}]"),
    )
}
