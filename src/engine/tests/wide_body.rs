//! What the passes dig and place for a body of several cells.

use super::*;
use crate::{level::Role, playtest::Bot, progression::reference::truth};

const BODIES: [(u8, u8); 3] = [(2, 2), (3, 3), (1, 2)];

fn project_for((width, height): (u8, u8), seed: u64, rest: &str) -> Project {
    project(&format!("format: 2, seed: {seed}, body: (width: {width}, height: {height}), {rest}"))
}

fn stack(passes: &[&str]) -> String {
    format!("passes: [{}]", String::from_iter(passes.iter().map(|it| format!("(pass: {it}), "))))
}

#[test]
fn every_pass_that_digs_leaves_one_piece_that_the_body_gets_about_in() {
    let stacks: [&[&str]; 7] = [
        &["Rooms(count: 6)", "Corridors(loops: 0.4)"],
        &["Partition", "Corridors"],
        &["Scatter(chance: 0.45)", "Life", "Connect"],
        &["Rooms(count: 2)", "Maze(braid: 0.3, prune: 0.3)"],
        &["Maze(method: Wilson)"],
        &["BranchingTree"],
        &["Walkers(coverage: 0.2)"],
    ];
    let views = BODIES.map(|body| (body, "Four")).into_iter().chain([((1, 2), "Platformer")]);
    for ((body, moves), seed) in views.zip(0..) {
        for passes in stacks.map(stack) {
            let rest = format!("size: (52, 40), moves: {moves}, require: [], {passes}");
            let (map, about) =
                (final_map(&project_for(body, seed, &rest)), format!("{body:?} {rest}"));
            let places = map.body_pieces();
            assert_eq!(places.sizes.len(), 1, "{about}");
            // Only the nooks of rooms and caves may be out of its reach.
            let is_touched = |&cell: &Cell| {
                map.body_block().places_over(cell).cells().any(|at| map.has_room_at(at))
            };
            let missed = map.walkable_cells().filter(|cell| !is_touched(cell)).count();
            assert!(5 * missed < map.walkable_cells().count(), "{about}");
        }
    }
}

#[test]
fn doors_lakes_bridges_and_clutter_leave_every_room_within_reach() {
    let passes = stack(&[
        "Accrete(prefabs: 0.2)",
        "StartAndExit",
        "LockAndKey",
        "Loops(saving: 8)",
        "Lakes(count: (0, 3))",
        "Bridges(count: (0, 3), saving: 4)",
        "Doors(secret: 0.3)",
        r#"Spread(table: [(tile: "boulder", patches: 20)])"#,
        r#"Sprinkle(things: [("crate", 1)], count: 25, spacing: 2)"#,
    ]);
    for (body, seed) in BODIES.into_iter().zip(0..) {
        let rest =
            format!("size: (56, 40), floors: 2, depth: 2, attempts: 1, require: [], {passes}");
        let level = project_for(body, seed, &rest).generate().unwrap();
        let (map, reach, rooms) = (level.map(), &level.analysis.reach, level.analysis.rooms());
        assert!(level.is_solvable() && map.has_room_to_start(map.start().unwrap()), "{level}");
        // A lake may leave a scrap of a room as a region of its own.
        let mut large = rooms.room_ids().filter(|&id| rooms.regions[id].size > 15);
        assert!(large.all(|id| rooms.cells(id).any(|it| reach.has(it))), "{level}");
        let doors = map.distinct_entities().filter(|(_, it)| it.role == Role::Door);
        let widths = Vec::from_iter(doors.map(|(id, _)| map.footprint(id).0.len() as u8));
        assert!(widths.contains(&body.1) && widths.iter().all(|&it| it >= body.0), "{level}");
    }
}

#[test]
fn a_plan_is_laid_out_for_the_body_and_the_bot_finishes_it() {
    let passes = stack(&[r#"Cycles(rooms: (6, 7), always: ["lock_and_key"])"#, "Layout"]);
    for (body, seed) in BODIES.into_iter().zip(0..) {
        let rest = format!("size: (80, 64), attempts: 3, require: [Solvable, Complete], {passes}");
        let project = project_for(body, seed, &rest);
        let map = final_map(&project);
        assert!(truth(&map, 200_000).unwrap().is_solvable);
        let mut calm = crate::level::Recorder::scratch(&map);
        let peaceful =
            map.entities().iter().map(|it| Some(it.clone()).filter(|it| it.role != Role::Enemy));
        calm.set_entities(crate::level::wiring::compact(peaceful.collect(), 0));
        assert!(Bot::score(Arc::new(project), &calm).has_won);
    }
}

#[test]
fn check_names_a_door_site_that_is_too_small_and_a_body_on_hexes() {
    let refusal = |rest: &str| {
        let text = format!("(format: 2, body: (width: 0.75, height: 1.8), {rest})");
        Project::from_ron(&text).err().map(|error| error.to_string()).unwrap_or_default()
    };
    let room = |more: &str| {
        format!(
            r######"prefabs: [(name: "den", {more} rows: ["#####", "#...#", "#...#", "+...#", "#####"])]"######
        )
    };
    for moves in ["Four", "Platformer"] {
        let error = refusal(&format!("moves: {moves}, {}", room("")));
        assert!(error.contains("prefab `den`: a door site is too small for the body"), "{error}");
        assert!(error.contains("needs 2 cells in a row") && error.contains("row 4, column 1"));
        let widening = room("spawn_points: [(glyph: '+', spawns: DoorSite(widens: true))],");
        assert_eq!(refusal(&format!("moves: {moves}, {widening}")), "");
    }
    assert!(refusal("grid: HexFlat").contains("on a hex grid a body covers one cell"));
}
