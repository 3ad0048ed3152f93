//! Dungeons of several floors.

use std::collections::BTreeSet;

use super::*;
use crate::level::EntityKind;

fn floors_of(project: &Project, seed: u64) -> Vec<Level> {
    let floor = |depth| Project { seed, depth, ..project.clone() }.generate().unwrap();
    (1..=project.floors).map(floor).collect()
}

#[track_caller]
fn assert_stairs_line_up(floors: &[Level]) {
    for pair in floors.windows(2) {
        let (exit, start) = (pair[0].map().exit(), pair[1].map().start());
        assert!(exit.is_some() && exit == start, "seed {}\n{}\n{}", pair[0].seed, pair[0], pair[1]);
        assert_ne!(pair[0].to_string(), pair[1].to_string());
    }
}

#[test]
fn descent_is_as_full_as_a_roguelike_and_has_its_boss_at_the_bottom() {
    let project = Project::sample("descent").unwrap();
    let dungeons: Vec<_> = (0..10).into_par_iter().map(|seed| floors_of(&project, seed)).collect();
    let mut sums = [0.0; 4];
    for floors in &dungeons {
        assert_stairs_line_up(floors);
        for level in floors {
            let map = level.map();
            let doors =
                [EntityKind::Door, EntityKind::SecretDoor].map(|it| map.of_kind(it).count());
            let figures = [
                100 * map.walkable_cells().count() / map.grid.area(),
                doors[0] + doors[1],
                BTreeSet::from_iter(map.cells().values()).len(),
                level.analysis.rooms().loops(),
            ];
            sums.iter_mut().zip(figures).for_each(|(sum, it)| *sum += it as f32 / 100.0);
            assert_eq!(level.entities().iter().any(|it| it.name == "lich"), level.depth == 10);
            assert_eq!(level.verdict().never_stuck, Some(true));
        }
    }
    assert!(
        sums.iter().zip([35.0, 6.0, 10.0, 1.4]).all(|(mean, least)| *mean >= least),
        "{sums:?}"
    );
}

#[test]
fn the_stairs_of_any_sample_line_up_once_it_has_floors() {
    for name in ["crypt", "burrow", "cornfield", "hexkeep", "mainframe", "labyrinth", "ruins"] {
        let project = Project { floors: 3, ..Project::sample(name).unwrap() };
        (0..6).into_par_iter().for_each(|seed| assert_stairs_line_up(&floors_of(&project, seed)));
    }
}

#[test]
fn the_stairs_line_up_outdoors() {
    let passes = "[(pass: Cycles(rooms: 8)), (pass: Landscape()), (pass: Rivers()), (pass: Roads()), (pass: Vegetation())]";
    let land = project(&format!("size: (90, 70), floors: 3, passes: {passes}"));
    (0..6).into_par_iter().for_each(|seed| assert_stairs_line_up(&floors_of(&land, seed)));
}

#[test]
fn stairs_that_would_lead_round_a_lock_are_a_shortfall() {
    let rows = r#"["..........", "....#.....", "....#....."]"#;
    let drawing = format!(r#"Drawing(rows: {rows}, entities: [(what: "small_lock", at: (4, 0))])"#);
    let start = r##"Rewrite(rules: [(find: [".#", ".#"], replace: ["@?", "??"], turn: false, flip: false)])"##;
    let text =
        format!("size: (10, 3), floors: 2, depth: 2, passes: [(pass: {drawing}), (pass: {start})]");
    let (project, mut refused) = (project(&text), 0);
    for seed in 0..20 {
        let above = Project { seed, depth: 1, ..project.clone() }.stairs(|_, _| None).exit.unwrap();
        let level = Project { seed, ..project.clone() }.generate().unwrap();
        let is_refused = level.warnings().iter().any(|it| it.contains("no place for the stairs"));
        assert!(is_refused != (level.map().start() == Some(above)) && (is_refused || above.x < 4));
        refused += usize::from(is_refused);
    }
    assert!((1..20).contains(&refused), "{refused}");
}

#[test]
fn a_pass_runs_only_at_its_depths_and_a_pinned_one_differs_by_floor() {
    let text =
        "size: (9, 9), floors: 5, passes: [(pass: Scatter, seed: 1), (pass: Fill, depths: (2, 3))]";
    let [first, second] = [1, 2].map(|seed| floors_of(&project(text), seed));
    let is_filled = Vec::from_iter(first.iter().map(|it| !it.to_string().contains('#')));
    assert_eq!(is_filled, [false, true, true, false, false]);
    assert!(first[3].to_string() == second[3].to_string() && first[3].map() != first[4].map());
}

#[test]
fn problems_about_floors_are_found_without_generating() {
    for (body, message) in [
        (
            "floors: 3, passes: [(pass: Fill, depths: (1, 4))]",
            "fill.depths: there is no floor 4: the project has 3",
        ),
        ("floors: 3, depth: 4, passes: [(pass: Fill)]", "depth: there is no floor 4"),
        (
            "floors: 3, passes: [(pass: Fill)], exports: [(depths: (2, 9))]",
            "exports[0].depths: there is no floor 9",
        ),
        (
            "floors: 9, passes: [(pass: Fill, depths: (1, 3)), (pass: Rooms, depths: (5, 9))]",
            "no pass makes ground on floor 4 of 9",
        ),
        (
            "floors: 9, passes: [(pass: Fill), (pass: StartAndExit, depths: (1, 6)), (pass: Spawner)]",
            "on floor 7, there is no start yet",
        ),
    ] {
        let error = Project::from_ron(&format!("({body})")).unwrap_err().to_string();
        assert!(error.starts_with("project:1:") && error.contains(message), "{error}");
    }
    let idle = project("passes: [(pass: Fill, depths: (4, 7))]").warnings();
    assert!(
        idle[0].message.ends_with("leave out depth 1, and the project has 1 floor"),
        "{idle:?}"
    );
}

#[test]
fn a_theme_changes_the_terrains_of_its_floors_only() {
    let descent = Project::sample("descent").unwrap();
    let wall = |depth| {
        let art = Project { depth, ..descent.clone() }.level_art();
        art.settings.terrains.iter().find(|it| it.tile == "wall").unwrap().terrain.clone()
    };
    assert_eq!([3, 4, 8].map(wall), ["Stone wall", "Earth wall", "Brick wall"]);
    let error = Project::from_ron(&descent.text().replace("Basalt", "Basal")).unwrap_err();
    assert!(error.to_string().contains("art.themes[1].terrains[0]"), "{error}");
}

const FLOW: &str = r#"(pass: Flow(nodes: [(name: "in", holds: ["start"]), (name: "a"), (name: "b"), (name: "lair", prefab: "boss", holds: ["exit"])],
    links: [(from: "in", to: "a"), (from: "a", to: "b"), (from: "b", to: "lair")])), (pass: Layout())"#;

#[test]
fn a_flows_ends_stay_in_their_rooms_and_still_line_up() {
    for settings in ["", "grid: HexFlat,", "moves: Platformer,"] {
        let project = project(&format!("format: 2, {settings} floors: 4, passes: [{FLOW}]"));
        (0..6).into_par_iter().for_each(|seed| {
            let floors = floors_of(&project, seed);
            assert_stairs_line_up(&floors);
            for map in floors.iter().map(Level::map) {
                let [first, last] =
                    [map.start(), map.exit()].map(|end| map.tags(end.unwrap())[0].clone());
                assert_eq!([first, last], ["node:in", "node:lair"], "{settings} seed {seed}");
            }
        });
    }
}

#[test]
fn a_floor_is_the_same_whichever_floors_were_generated_before_it() {
    let project = project(&format!("format: 2, floors: 4, passes: [{FLOW}]"));
    let last = Project { depth: 4, ..project.clone() };
    let alone = std::thread::spawn(move || final_map(&last)).join().unwrap();
    floors_of(&project, 1);
    assert!(alone == *floors_of(&project, 0)[3].map());
}

#[test]
fn the_floor_below_a_vault_that_holds_the_exit_starts_there() {
    let text = r#"floors: 3, passes: [(pass: Accrete(count: 8)), (pass: Vaults(prefab: "boss", holds: ["exit"]), depths: 2),
        (pass: StartAndExit)], require: [Solvable, Complete]"#;
    for floors in (0..6).map(|seed| floors_of(&project(text), seed)) {
        assert_stairs_line_up(&floors);
        assert!(floors[1].map().tags(floors[1].map().exit().unwrap()).contains(&"boss".into()));
    }
}

#[test]
fn the_stairs_cut_no_vault_open_that_gets_its_key_later() {
    let text = r########"size: (30, 22), floors: 3, depth: 2, prefabs: [(name: "safe", rows: ["###+###", "#.....#", "#.....#", "#.....#", "#######"])],
        passes: [(pass: Rooms(count: 3)), (pass: Corridors), (pass: Vaults(prefab: "safe", door: Lock)),
        (pass: StartAndExit), (pass: Element(name: "hidden_key"))]"########;
    for level in levels(text, 60) {
        let map = level.map();
        let steps = steps_over(map, |cell| map.barrier_on(cell).is_none());
        let mut vault =
            map.walkable_cells().filter(|&cell| map.tags(cell).contains(&"prefab:safe".into()));
        assert!(vault.all(|cell| steps[cell] == UNREACHED), "seed {}\n{level}", level.seed);
        assert!(!level.warnings().iter().any(|it| it.contains("stairs")), "{:?}", level.warnings());
    }
}

#[test]
fn the_stairs_of_small_floors_are_as_far_apart_as_any_floors_ends() {
    let stack = "size: (11, 11), passes: [(pass: Maze), (pass: StartAndExit)]";
    let length = |level: &Level| level.analysis.route().unwrap().moves().count();
    let usual = levels(stack, 20).iter().map(length).min().unwrap();
    for floors in (0..10).map(|seed| floors_of(&project(&format!("floors: 8, {stack}")), seed)) {
        assert_stairs_line_up(&floors);
        assert!(
            floors.iter().all(|level| 2 * length(level) >= usual),
            "{usual}: {:?}",
            Vec::from_iter(floors.iter().map(length))
        );
    }
}

#[test]
fn stairs_need_not_line_up() {
    let text = "floors: 3, line_up_stairs: false, passes: [(pass: Rooms), (pass: Corridors), (pass: StartAndExit)]";
    let floors = floors_of(&project(text), 0);
    assert!(floors.windows(2).all(|pair| pair[0].map().exit() != pair[1].map().start()));
    assert!(floors.iter().flat_map(Level::regions).all(|region| region.tags.is_empty()));
}

#[test]
fn a_drawn_floor_keeps_its_ends_and_the_floors_round_it_meet_them() {
    let text = r#"(format: 2, size: (60, 40), floors: 3, require: [Solvable, Complete], passes: [
        (pass: Accrete, depths: (1, 1)), (pass: StartAndExit, depths: (1, 1)),
        (pass: Drawing(at: (50, 33), rows: ["@....>"]), depths: (2, 2)),
        (pass: Accrete, depths: (3, 3)), (pass: StartAndExit, depths: (3, 3))])"#;
    let project = Project::from_ron(text).unwrap();
    let [above, drawn, below] =
        [1, 2, 3].map(|depth| Project { depth, ..project.clone() }.generate().unwrap());
    let (start, exit) = (Some((50, 33).into()), Some((55, 33).into()));
    assert_eq!(
        [above.map().exit(), drawn.map().start(), drawn.map().exit(), below.map().start()],
        [start, start, exit, exit]
    );
    assert_eq!(drawn.map().walkable_cells().count(), 6);
}

#[test]
fn drawn_and_imported_floors_in_a_row_are_each_as_they_are_alone() {
    let drawing = r#"Drawing(at: (3, 4), rows: ["@..................>"])"#;
    for pass in [drawing, r#"Import(file: "tests/example-map.txt")"#] {
        let stack = format!("format: 2, size: (30, 12), passes: [(pass: {pass})]");
        let alone = project(&stack).generate().unwrap();
        for level in floors_of(&project(&format!("floors: 3, {stack}")), 0) {
            assert_eq!(level.to_string(), alone.to_string());
        }
    }
}

#[test]
fn the_floors_round_an_imported_one_meet_its_ends() {
    let text = r#"format: 2, size: (30, 12), floors: 3, require: [Solvable, Complete], passes: [(pass: Maze),
        (pass: Import(file: "tests/example-map.txt"), depths: 2), (pass: StartAndExit, depths: 1), (pass: StartAndExit, depths: 3)]"#;
    let floors = floors_of(&project(text), 0);
    assert_stairs_line_up(&floors);
    let ends = [floors[1].map().start(), floors[1].map().exit()];
    assert_eq!(ends, [Some((2, 2).into()), Some((27, 9).into())]);
}

#[test]
fn no_stairs_take_the_start_from_the_top_of_a_template_grid_or_from_its_vault() {
    let grid = project("format: 2, floors: 3, moves: Platformer, passes: [(pass: TemplateGrid)]");
    let vault = project(
        r#"format: 2, floors: 3, require: [Solvable, Complete], passes: [(pass: Accrete(count: 8)),
        (pass: Vaults(prefab: "boss", holds: ["start"])), (pass: StartAndExit)]"#,
    );
    for seed in 0..6 {
        for map in floors_of(&grid, seed).iter().map(Level::map) {
            assert!(map.start().unwrap().y < map.exit().unwrap().y, "seed {seed}");
        }
        for map in floors_of(&vault, seed).iter().map(Level::map) {
            assert!(map.tags(map.start().unwrap()).contains(&"boss".into()), "seed {seed}");
        }
    }
}

#[test]
fn each_floor_of_a_run_goes_from_the_left_to_the_right() {
    let project = Project::from_ron(
        "(format: 2, size: (100, 20), floors: 3, moves: Platformer, passes: [(pass: Run)])",
    )
    .unwrap();
    for depth in 1..=3 {
        let level = Project { depth, ..project.clone() }.generate().unwrap();
        assert!(
            level.map().start().unwrap().x < 8 && level.map().exit().unwrap().x > 92,
            "{depth}"
        );
    }
}
