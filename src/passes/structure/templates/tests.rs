use std::collections::BTreeSet;

use super::*;
use crate::{
    analysis::Analysis,
    engine::Generator,
    level::{EntityKind, Map, sketch::drawn},
    passes::PrefabKind,
    project::Project,
    random::Stream,
};

const JUMPS: &str = "moves: Platformer()";

fn project(settings: &str, pass: &str) -> Result<Project, crate::Error> {
    let passes = format!("passes: [(pass: TemplateGrid({pass}))]");
    Project::from_ron(&format!("Project(format: 2, require: [], {settings}, {passes})"))
}

/// The level after the last pass, and that pass's shortfall.
fn generate(project: &Project, seed: u64) -> (Map, Option<String>) {
    let outcome = Generator::plain().run(&Project { seed, attempts: 1, ..project.clone() });
    let stage = outcome.stages.last().unwrap();
    assert_eq!(stage.error, None);
    (stage.map.clone(), stage.shortfall.clone())
}

#[track_caller]
fn solvable(project: &Project, seeds: u64) -> Vec<Analysis> {
    let solved = |seed| {
        let (map, shortfall) = generate(project, seed);
        let level = Analysis::new(map);
        assert_eq!((shortfall, &level.fault), (None, &None), "seed {seed}");
        level
    };
    (0..seeds).map(solved).collect()
}

#[test]
fn the_path_goes_from_top_to_bottom_and_needs_just_the_openings_that_are_checked() {
    let sorted = |sides: &[Side]| BTreeSet::from_iter(sides.iter().map(|side| side.name()));
    for size in (1..5).flat_map(|across| (1..5).map(move |down| (across, down))) {
        let (rooms, mut used) = (Grid::new(GridKind::Square, size), BTreeSet::new());
        for seed in 0..200 {
            let path = path::walk(rooms, 0.3, &mut Stream::new(seed));
            assert_eq!(
                (path[0].position.y, path[path.len() - 1].position.y),
                (0, rooms.height - 1)
            );
            assert_eq!(
                BTreeSet::from_iter(path.iter().map(|visit| visit.position)).len(),
                path.len()
            );
            for pair in path.windows(2) {
                let step = pair[0].way_out.unwrap();
                assert!(step != Side::Top && rooms.contains(pair[1].position));
                assert_eq!(step.beyond(pair[0].position), pair[1].position);
                assert_eq!(pair[1].way_in, Some(step.opposite()));
            }
            let sides =
                |visit: &PathRoom| Vec::from_iter(visit.way_in.into_iter().chain(visit.way_out));
            used.extend(
                path.iter().map(|visit| sorted(&sides(visit))).filter(|names| !names.is_empty()),
            );
        }
        assert_eq!(used, path::needed_openings(rooms).map(sorted).collect(), "{size:?}");
    }
}

#[test]
fn mines_are_solvable_at_the_first_attempt_and_seldom_have_traps() {
    let levels = solvable(&Project::sample("mines").unwrap(), 100);
    let has_traps = |level: &&Analysis| level.traps().is_some();
    assert!(levels.iter().filter(has_traps).count() <= 5);
    for Analysis { map, .. } in &levels {
        let (start, exit) = (map.start().unwrap(), map.exit().unwrap());
        assert!(start.y <= 10 && exit.y > 30 && map.of_kind(EntityKind::Item).count() > 0);
        for end in [start, exit] {
            assert_eq!(map.area(map.claim(end).unwrap()).tags, ["critical_path"]);
        }
    }
}

#[test]
fn the_built_in_set_works_with_any_moves_and_any_number_of_rooms() {
    assert!(Library::default().prefabs_for(PrefabKind::Template, "").len() >= 20);
    let jumps = [8, 12, 15, 30].map(|speed| format!("Platformer(jump_speed: {speed})"));
    for moves in jumps.iter().map(String::as_str).chain(["Four", "Eight"]) {
        for rooms in ["", "rooms: (1, 1)", "rooms: (1, 4)", "rooms: (4, 1)"] {
            solvable(&project(&format!("moves: {moves}"), rooms).unwrap(), 5);
        }
    }
}

#[test]
fn chance_never_blocks_the_path_even_when_it_fills_every_room() {
    let drawn = r######"moves: Platformer(), spawn_points: [
            (glyph: '?', spawns: Maybe(chance: 1.0)),
            (glyph: '1', spawns: TileOrChunk(chunks: ["plug"], chunk_chance: 1.0)),
        ],
        prefabs: [(name: "plug", kind: Chunk, rows: ["##", "##"]),
            (name: "a", kind: Template, rows: ["#####", "?????", "??1??", "#####"]),
            (name: "b", kind: Template, rows: ["#?###", "?????", "1????", "###?#"])]"######;
    solvable(&project(drawn, "").unwrap(), 50);
}

#[test]
fn every_outcome_of_a_spawn_point_occurs_both_ways_round() {
    let settings = r#######"size: (8, 5), moves: Platformer(),
        spawn_points: [(glyph: '1', spawns: TileOrChunk(chunks: ["pair"], chunk_chance: 0.3)),
                       (glyph: 'H', spawns: Fixed(tile: "ladder"))],
        prefabs: [(name: "pair", kind: Chunk, rows: ["HH"]),
            (name: "a", kind: Template, rows: ["1.....", "......", "######"]),
            (name: "never", kind: Template, weight: 0.0, rows: ["HHHHHH", "......", "######"]),
            (name: "deep", kind: Template, depths: (2, 9), rows: ["HHHHHH", "......", "######"])]"#######;
    let levels = solvable(&project(settings, "rooms: (1, 1)").unwrap(), 80);
    let top_row = |level: &Analysis| drawn(&level.map)[10..16].replace(['@', '>'], ".");
    let rows = BTreeSet::from_iter(levels.iter().map(top_row));
    assert_eq!(Vec::from_iter(rows), ["#.....", ".....#", "......", "....HH", "HH...."]);
}

#[test]
fn what_earlier_passes_placed_moves_into_the_rooms() {
    let text = "Project(passes: [(pass: Rooms()), (pass: Corridors()), (pass: StartAndExit()),
        (pass: ChallengeReward()), (pass: TemplateGrid())])";
    for level in solvable(&Project::from_ron(text).unwrap(), 10) {
        let count = |kind| level.map.of_kind(kind).count();
        assert_eq!([EntityKind::Start, EntityKind::Exit].map(count), [1, 1]);
    }
}

#[test]
fn a_ladder_is_supplied_only_where_one_is_missing() {
    let extra_tiles = |tiles: &str| {
        let set = project(&format!("tiles: [{tiles}]"), "").unwrap().tile_set();
        Vec::from_iter(set.all()[2..].iter().map(|tile| format!("{} {}", tile.name, tile.glyph.0)))
    };
    assert_eq!(extra_tiles(""), ["ladder H"]);
    assert_eq!(extra_tiles(r#"(name: "hay", glyph: 'H')"#), ["hay H", "ladder I"]);
    assert_eq!(extra_tiles(r#"(name: "ladder", glyph: '|')"#), ["ladder |"]);
}

#[test]
fn adding_the_pass_to_an_open_project_brings_its_ladder() {
    let (mut generator, with_pass) = (Generator::plain(), project(JUMPS, "").unwrap());
    generator.run(&Project { passes: Vec::new(), ..with_pass.clone() });
    assert_eq!(generator.run(&with_pass).stages[0].map.tiles.all().len(), 3);
}

#[test]
fn what_cannot_be_built_is_a_shortfall() {
    let reason = |settings, pass| generate(&project(settings, pass).unwrap(), 0).1.unwrap();
    assert_eq!(
        reason("size: (1, 1)", ""),
        "4×4 rooms of 16×10 and their border need a level of 66×42, not 1×1"
    );
    let askew = r#####"moves: Platformer(),
        prefabs: [(kind: Template, flip: false, rows: ["#.##", "#..#", "##.#"])]"#####;
    let expected = "a bottom opening that lines up with the next room";
    assert!(reason(askew, "rooms: (1, 2)").contains(expected));
}

#[test]
fn problems_are_named() {
    let point = |spawns| format!("spawn_points: [(glyph: 'x', spawns: {spawns})]");
    let templates =
        |list: &str| format!("prefabs: [{}]", list.replace("rows:", "kind: Template, rows:"));
    let cases = [
        (templates(r#"(name: "a", rows: [".!"])"#), "template `a`: unknown glyph '!'"),
        (templates(r#"(name: "a", rows: ["..", "."])"#), "template `a`: row 2 is 1 wide"),
        (templates(r#"(name: "a", rows: [])"#), "template `a`: it is 0×0"),
        (
            templates(r#"(entities: [(what: "gem")], rows: ["."])"#),
            "only a room can have `entities`",
        ),
        (
            templates(r#"(name: "a", rows: [".."]), (name: "b", rows: ["."])"#),
            "template `b`: it is 1×1, but `a` is 2×1",
        ),
        (templates(r#"(weight: 0.0, rows: ["."])"#), "needs a weight above 0"),
        (
            templates(
                r####"(rows: ["#.#", "...", "###"]), (name: "b", rows: ["###", "...", "#.#"])"####,
            ),
            "no template is open at the top and the bottom",
        ),
        (point(r#"Fixed(tile: "wal")"#), "unknown tile `wal`"),
        (point(r#"TileOrChunk(chunks: ["heap"])"#), "unknown chunk `heap`"),
        (point("TileOrChunk()"), "at least one chunk with a weight above 0"),
    ];
    for (drawn, expected) in cases {
        let message = project(&format!("{JUMPS}, {drawn}"), "").unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert!(project("grid: HexFlat", "").unwrap_err().to_string().contains("square grids only"));
}
