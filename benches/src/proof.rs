//! The time to prove a level solvable and never stuck, from its bare map.

use levelloom::internal::{
    analysis::{Analysis, RoomGraph},
    grid::Cell,
    level::{Entity, EntityKind, Jump, Map, Moves, Recorder, RegionId},
    project::Requirement,
    random::Stream,
};

use crate::{
    meter::{Meter, Target, median, milliseconds, once},
    project,
    scale::FRAME,
    subjects::LastPass,
};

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
    let designed = levels((150, 100), &format!("{dungeon} | {}", elements.join(" | ")));
    report(meter, "60 rooms, mechanics by elements, frames", designed, 1.0);
    let scattered =
        levels((150, 100), dungeon).zip(0..).map(|(map, seed)| scatter_mechanics(&map, seed));
    let can_be_finished = |map: &Map| Analysis::new(map.clone()).reach.has_exit();
    report(meter, "60 rooms, mechanics anywhere, frames", scattered.filter(can_be_finished), 1.0);

    let locks = r#"Element(name: "locked_treasure", count: 25) | LockAndKey(count: 25)"#;
    let stack = format!(
        r#"Rooms(count: 200) | Corridors(loops: 0) | StartAndExit | {locks} | Element(name: "drop", count: 8)"#
    );
    report(meter, "50 keys among one-way doors, frames", levels((260, 180), &stack), 10.0);
    let mut mine = project((210, 132), "TemplateGrid(rooms: (13, 13)) | LockAndKey(count: 50)");
    mine.moves = Moves::Platformer(Jump::default());
    report(meter, "50 keys in a platformer, frames", complete_levels(mine), 10.0);

    let [one, ten] = [1, 10].map(|count| {
        let mut levers = project(
            (210, 132),
            &format!(
                r#"TemplateGrid(rooms: (13, 13)) | Element(name: "lever_puzzle", count: {count})"#
            ),
        );
        levers.moves = Moves::Platformer(Jump::default());
        LastPass::of(&levers)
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

fn levels(size: (u32, u32), passes: &str) -> impl Iterator<Item = Map> + use<> {
    complete_levels(project(size, passes))
}

/// The levels of a project on which every pass did all that it was asked.
fn complete_levels(mut project: levelloom::Project) -> impl Iterator<Item = Map> {
    project.require = vec![Requirement::Complete];
    (0..200).filter_map(move |seed| {
        project.set_seed(seed);
        Some(project.generate().ok()?.map().clone())
    })
}

/// Adds 8 small keys, 8 small locks, 6 one-way doors and 2 channels with no thought for the player.
/// Such levels have far more states than designed ones.
fn scatter_mechanics(level: &Map, seed: u64) -> Map {
    use EntityKind::{OneWay, SmallKey, SmallLock, Switch, SwitchBlock};
    let (graph, mut map, mut stream) =
        (RoomGraph::of(level), Recorder::scratch(level), Stream::new(seed));
    let centres = |is_wanted: &dyn Fn(RegionId) -> bool| {
        let centres = graph.ids().filter(|&id| is_wanted(id)).map(|id| graph.regions[id].centre);
        Vec::from_iter(centres.filter(|&cell| level.is_free(cell)))
    };
    let mut rooms = centres(&|id| graph.regions[id].is_room());
    let mut corridors = centres(&|id| graph.is_connector(id));
    stream.shuffle(&mut rooms);
    stream.shuffle(&mut corridors);
    for (kind, count) in [(SmallKey, 8), (Switch, 4), (SmallLock, 8), (OneWay, 6), (SwitchBlock, 6)]
    {
        for number in 0..count {
            let cells: &mut Vec<Cell> =
                if matches!(kind, SmallKey | Switch) { &mut rooms } else { &mut corridors };
            let mut entity = Entity::new(kind, cells.pop().unwrap());
            match kind {
                Switch | SwitchBlock => entity.channel = ["red", "blue"][number % 2].into(),
                OneWay => {
                    let sides = level.grid.neighbours(entity.cell, level.touch());
                    entity.from.extend(
                        stream.pick(&Vec::from_iter(sides.filter(|&it| level.is_walkable(it)))),
                    );
                }
                _ => {}
            }
            entity.open_when = number < 4;
            map.add_entity(entity);
        }
    }
    map.finish().0
}

/// Reports the slowest proof of several levels, each the median of five runs.
fn report(meter: &mut Meter, name: &str, levels: impl Iterator<Item = Map>, frames: f64) {
    let prove = |map: &Map| {
        let (verdict, seconds) = once(|| Analysis::new(map.afresh()).verdict());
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
