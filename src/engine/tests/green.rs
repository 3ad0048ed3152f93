//! Mixes the passes, with floors and requirements, and holds each green level to the rules of generation.
//! Every check is a slow and obvious search, and none asks the code that it guards.

use super::*;
use crate::{
    level::{Entity, EntityKind, Recorder, Role},
    progression::reference::truth,
};

const DEFINITIONS: &str = r#"
    items: [(name: "gem"), (name: "hookshot"), (name: "flippers")],
    props: [(name: "barrel", solid: true), (name: "urn")],
    tiles: [(name: "gap", glyph: 'g', needs: "hookshot"), (name: "acid", glyph: 'A', step_damage: 10), (name: "pit", glyph: 'P', deadly: true)]"#;
const FLOW: &str = r#"(pass: Flow(nodes: [(name: "in", prefab: "entrance", holds: ["start"]), (name: "a", holds: ["any_item"]),
    (name: "shrine", prefab: "treasury", holds: ["hookshot"]), (name: "lair", prefab: "boss", holds: ["exit"])],
    links: [(from: "in", to: "a"), (from: "a", to: "shrine"), (from: "a", to: "lair", door: Obstacle, needs: "gap")])), (pass: Layout)"#;
const GROUNDS: [&str; 5] = [
    "(pass: Accrete(count: 14, prefabs: 0.2)), (pass: StartAndExit)",
    "(pass: Rooms(count: 8)), (pass: Corridors), (pass: StartAndExit)",
    r#"(pass: Rooms(count: 6)), (pass: Corridors), (pass: Vaults(door: Lock, holds: ["gem"])), (pass: StartAndExit),
        (pass: Loops(saving: 6)), (pass: Element(name: "hidden_key"))"#,
    r#"(pass: Cycles(rooms: (6, 8), always: ["boss_key"])), (pass: Layout)"#,
    FLOW,
];
const DRESSINGS: [&str; 13] = [
    "LockAndKey",
    "Loops(saving: 8)",
    "Doors(secret: 0.4)",
    "Sprinkle(count: 6)",
    r#"Sprinkle(things: [("barrel", 1), ("urn", 1)], count: 20, spacing: 2)"#,
    r#"WalkSpawn(things: [("any_prop", 12), ("any_item", 2)])"#,
    r#"Lakes(tile: "acid", count: (0, 5), width: (3, 8), spare_set_pieces: false)"#,
    r#"Lakes(tile: "pit", rim: "embers", count: (0, 3), width: (3, 6))"#,
    r#"Lakes(count: (0, 3), width: (3, 8))"#,
    r#"Spread(table: [(tile: "spikes", patches: 30, size: (1, 6))])"#,
    r#"Element(name: "library")"#,
    r#"Element(name: "treasure")"#,
    r#"Element(name: "small_keys")"#,
];

fn random_project(seed: u64) -> Project {
    let rng = &mut Stream::new(seed);
    let ground = GROUNDS[seed as usize % GROUNDS.len()];
    let dressings = (0..4).map(|_| format!("(pass: {}), ", rng.pick(&DRESSINGS).unwrap()));
    let dressings = String::from_iter(dressings);
    let moves = rng
        .pick(&["moves: Four", "moves: Eight", "moves: Eight(squeeze: true)", "grid: HexPointy"])
        .unwrap();
    let require = rng.pick(&["", "require: [Solvable, NeverStuck, Complete],"]).unwrap();
    let floors = 1 + 2 * rng.below(2);
    project(&format!(
        "format: 2, seed: {seed}, size: (76, 56), {moves}, floors: {floors}, attempts: 6, {require} {DEFINITIONS}, passes: [{ground}, {dressings}]"
    ))
}

fn in_room(map: &Map, cell: Option<Cell>, name: &str) -> bool {
    map.tags(cell.unwrap()).contains(&format!("node:{name}"))
}

/// The map with wall in place of each prop and each tile that hurts, unless an item lies on that.
fn with_clutter_as_wall(map: &Map) -> Map {
    let mut walled = Recorder::scratch(map);
    let is_clutter = |cell| {
        map.entity_on(cell).map_or(map.tile(cell).is_hazard(), |it| {
            it.is_scenery() || it.role != Role::Exit && map.tile(cell).is_hazard()
        })
    };
    let stays = |it: &Entity| (!is_clutter(it.cell)).then(|| it.clone());
    walled
        .set_entities(crate::level::wiring::compact(map.entities().iter().map(stays).collect(), 0));
    map.grid
        .cells()
        .filter(|&cell| is_clutter(cell))
        .for_each(|cell| walled.set_tile(cell, crate::level::TileId::WALL));
    walled.finish().0
}

fn check_level(project: &Project, level: &Level) {
    let (map, place) = (
        level.map(),
        format!("stack {}, depth {}\n{}\n{level}", project.seed, level.depth, project.text()),
    );
    let has_room = |name| map.grid.cells().any(|cell| in_room(map, Some(cell), name));

    assert_eq!(count_named(level, "hookshot"), usize::from(has_room("shrine")), "{place}");

    if has_room("lair") {
        let first = if has_room("in") { "in" } else { "entrance" };
        assert!(in_room(map, map.start(), first) && in_room(map, map.exit(), "lair"), "{place}");
    }

    let walled = with_clutter_as_wall(map);
    let clear = steps_over(&walled, |_| true);
    let mut wanted = walled.entities().iter().filter(|it| it.must_be_reached());
    assert!(wanted.all(|it| clear[it.cell] != UNREACHED), "{place}");
    assert!(
        truth(&walled, 30_000).is_none_or(|truth| truth.is_solvable && truth.traps.is_empty()),
        "{place}"
    );

    for lock in map.of_kind(EntityKind::Lock) {
        let steps = steps_over(map, |cell| {
            map.entity_on(cell).is_none_or(|it| it.opened_by != lock.opened_by)
        });
        let is_behind =
            |it: &Entity| !it.is_barrier() && it.must_be_reached() && steps[it.cell] == UNREACHED;
        let has_one_ways = map.of_kind(EntityKind::OneWay).next().is_some();
        assert!(
            has_one_ways || map.entities().iter().any(is_behind),
            "{} in {place}",
            lock.describe()
        );
    }
    assert!(map.entities().iter().all(|it| it.pool() != Some("missing")), "{place}");
    for step in level.analysis.route().unwrap().moves().filter(|_| !map.grid.is_hex()) {
        let sides = [Cell::new(step.from.x, step.to.y), Cell::new(step.to.x, step.from.y)];
        assert!(
            map.moves == Moves::SQUEEZING || sides.iter().any(|&it| map.is_walkable(it)),
            "{place}"
        );
    }
}

/// Returns how many of the stack's levels are green, and how many of those begin under the exit above.
fn check_stack(seed: u64) -> [u64; 2] {
    let project = random_project(seed);
    let (mut exit_above, mut counts) = (None, [0, 0]);
    for depth in 1..=project.floors {
        let level = Project { depth, ..project.clone() }.generate().ok();
        let level = level.filter(|level| !level.warnings().iter().any(|it| it.contains("stairs")));
        if let Some(level) = &level {
            check_level(&project, level);
            assert!(
                exit_above.is_none() || exit_above == level.map().start(),
                "stack {seed}, depth {depth}"
            );
            counts = [counts[0] + 1, counts[1] + u64::from(exit_above.is_some())];
        }
        exit_above = level.and_then(|level| level.map().exit());
    }
    counts
}

#[test]
fn every_green_level_keeps_the_rules_of_generation() {
    let stacks: u64 = std::env::var("GREEN_STACKS").map_or(100, |count| count.parse().unwrap());
    let add = |a: [u64; 2], b: [u64; 2]| [a[0] + b[0], a[1] + b[1]];
    let [green, lined_up] = (0..stacks).into_par_iter().map(check_stack).reduce(|| [0, 0], add);
    assert!(
        green > stacks && lined_up > stacks / 2,
        "only {green} levels were green, and {lined_up} lined up"
    );
}
