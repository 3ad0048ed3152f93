//! What ten times the cells cost: every pass, the analysis, the solver and each exporter.

use levelloom::Project;

use crate::{
    heap::peak,
    meter::{Meter, Target, milliseconds},
    project, project_with,
    subjects::{self, LastPass},
};

const SIDES: [u32; 2] = [160, 506];
/// The parameters that grow with the level, each with the cells for one unit of it.
const DENSITIES: [(&str, u32); 3] =
    [("rooms.count", 320), ("sprinkle.count", 200), ("spawner.strength", 400)];
const DUNGEON: &str = "Partition | Corridors(loops: 0) | StartAndExit";

/// Each pass's name, and its example at some size. A pass with no example is an error.
pub fn examples(side: u32) -> impl Iterator<Item = (&'static str, Project)> {
    let (names, stacks) =
        (subjects::pass_names(), include_str!("../../tests/examples.txt").lines());
    assert_eq!(names.len(), stacks.clone().count());
    names.into_iter().zip(stacks).map(move |(name, stack)| {
        assert!(stack.rsplit(" | ").next().unwrap().starts_with(name));
        (name, scaled(side, stack))
    })
}

/// A flow in which each room but the first hangs on an earlier one, and every fourth is behind a small lock.
fn flow(rooms: u32) -> String {
    let holds = |room| match room {
        0 => r#""start""#,
        _ if room + 1 == rooms => r#""exit""#,
        _ if room % 4 == 1 => r#""small_key""#,
        _ => "",
    };
    let node = |room| format!(r#"(name: "{room}", holds: [{}]),"#, holds(room));
    let link = |room: u32| {
        let (from, door) = (
            room.saturating_sub([4, 1, 1, 3][room as usize % 4]),
            if room.is_multiple_of(4) { ", door: SmallLock" } else { "" },
        );
        format!(r#"(from: "{from}", to: "{room}"{door}),"#)
    };
    let (nodes, links) =
        (String::from_iter((0..rooms).map(node)), String::from_iter((1..rooms).map(link)));
    format!("Flow(nodes: [{nodes}], links: [{links}])")
}

fn scaled(side: u32, passes: &str) -> Project {
    let rooms = (side * side / 1280).min(200);
    let passes = &match passes.starts_with("Flow") {
        true => [flow(rooms).as_str()]
            .into_iter()
            .chain(passes.split(" | ").skip(1))
            .collect::<Vec<_>>()
            .join(" | "),
        false => passes.to_owned(),
    };
    let mut project = match passes.strip_prefix("Platformer | ") {
        Some(passes) => project_with((side, side), passes, "moves: Platformer"),
        None => project((side, side), passes),
    };
    let counts = DENSITIES.map(|(name, cells)| (name, (side * side / cells).to_string()));
    let others = [
        ("template_grid.rooms", format!("({}, {})", (side - 2) / 16, (side - 2) / 10)),
        ("cycles.rooms", rooms.to_string()),
        ("cycles.loops", (rooms / 10).to_string()),
        ("lakes.count", (side * side / 2560).to_string()),
        ("rivers.count", format!("(0, {})", side * side / 6400)),
        ("ledges.count", format!("(0, {})", side * side / 640)),
        ("town.lots", format!("[(prefab: \"house\", count: (0, {}))]", side * side / 1280)),
        ("bridges.count", "(0, 1000000)".into()),
        ("walk_spawn.things", format!("[(\"pest\", {})]", (side * side / 2560).min(1000))),
    ];
    // Each applies only to the stacks that have that pass.
    counts.into_iter().chain(others).for_each(|(name, value)| _ = project.set(name, &value));
    project
}

fn grow<I, T>(
    meter: &mut Meter,
    name: &str,
    inputs: &[I; 2],
    most: Option<f64>,
    work: impl Fn(&I) -> T,
) {
    let [small, large] = meter.pair(name, |_| work(&inputs[0]), |_| work(&inputs[1]));
    let [few, many] = inputs.each_ref().map(|input| peak(|| work(input)));
    let detail = format!("{} to {}", milliseconds(small), milliseconds(large));
    meter.note(
        &format!("{name}, time"),
        large / small,
        most.map_or(Target::None, Target::AtMost),
        &detail,
    );
    let target = most.map_or(Target::None, |_| Target::AtMost(12.0));
    meter.note(
        &format!("{name}, memory"),
        many / few,
        target,
        &format!("{:.0} to {:.0} kB", few / 1e3, many / 1e3),
    );
}

pub fn measure(meter: &mut Meter) {
    for ((name, small), (_, large)) in examples(SIDES[0]).zip(examples(SIDES[1])) {
        grow(
            meter,
            name,
            &[small, large].map(|project| LastPass::of(&project)),
            match name {
                "Wfc" => None,
                "Flow" | "Cycles" | "Layout" | "Landscape" => Some(30.0),
                _ => Some(15.0),
            },
            LastPass::run,
        );
    }
    let locks = |side, count| scaled(side, &format!("{DUNGEON} | LockAndKey(count: {count})"));
    let passes = [locks(SIDES[0], 2), locks(SIDES[1], 20)].map(|project| LastPass::of(&project));
    grow(meter, "LockAndKey, ten times the locks", &passes, Some(25.0), LastPass::run);

    let caves = SIDES.map(|side| {
        scaled(side, r#"Scatter | Life(rule: "B5678/S45678", epochs: 4) | Connect | StartAndExit"#)
            .generate()
            .unwrap()
    });
    grow(meter, "room graph", &caves, Some(15.0), subjects::room_graph);
    grow(meter, "solver", &caves, Some(15.0), subjects::solve);
    let keyed = [5, 50].map(|count| locks(SIDES[1], count).generate().unwrap());
    assert!(keyed.iter().all(|level| level.warnings().is_empty()));
    grow(meter, "solver, 5 and 50 locks at one size", &keyed, Some(10.0), subjects::solve);

    let (folder, stack) =
        (tempfile::tempdir().unwrap(), format!("{DUNGEON} | LockAndKey | Spawner"));
    let levels = SIDES.map(|side| subjects::record(&scaled(side, &stack)).0);
    let dressed =
        SIDES.map(|side| subjects::with_plain_art(scaled(side, &stack)).generate().unwrap());
    grow(meter, "autotiling", &dressed, Some(15.0), |level| level.tile_map().layers().len());
    for extension in subjects::extensions() {
        let path = folder.path().join("level").with_extension(extension);
        grow(meter, &format!("export to .{extension}"), &levels, Some(15.0), |level| {
            subjects::export(level, &path).unwrap()
        });
    }
}
