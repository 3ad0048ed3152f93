use crate::{
    Project,
    analysis::Analysis,
    engine::Generator,
    grid::{Cell, GridKind, Touch},
    level::{
        EntityKind, Map, Moves,
        sketch::{drawn, sketch},
    },
    passes::{
        land::is_wall,
        trial::{check, run},
    },
    progression::Reach,
};

/// A project with these passes after a dungeon that is full of locks and mechanisms.
fn locked_dungeons(passes: &str) -> impl Iterator<Item = Project> {
    let text = format!(
        r#"(size: (64, 44), attempts: 1, passes: [
            (pass: Accrete(size: (3, 8), cave_size: (5, 8))), (pass: StartAndExit),
            (pass: LockAndKey(count: 2)), (pass: Element(name: "small_keys")), (pass: Element(name: "drop")),
            (pass: Element(name: "cracked_wall")), (pass: Element(name: "switch_maze")), {passes}])"#
    );
    let project = Project::from_ron(&text).unwrap();
    let ways = GridKind::all()
        .map(|grid| (grid, Moves::Four))
        .chain([(GridKind::Square, Moves::SQUEEZING)]);
    let ways = Vec::from_iter(ways).into_iter().cycle();
    (0..48).zip(ways).map(move |(seed, (grid, moves))| Project {
        seed,
        grid,
        moves,
        ..project.clone()
    })
}

const EVERYTHING: &str = r#"(pass: Loops(saving: 6, spare_set_pieces: false)),
    (pass: Lakes(count: 4, width: (3, 8), spare_set_pieces: false)),
    (pass: Lakes(tile: "deep_water", rim: None, width: (2, 4))),
    (pass: Bridges(saving: 4, spare_set_pieces: false)), (pass: Doors(chance: 1.0, secret: 0.5)),
    (pass: Spread(table: [(tile: "boulder", patches: 30, size: (1, 9)), (tile: "spikes", patches: 30, size: (1, 9)),
        (tile: "cracked_wall", patches: 9), (tile: "torch", patches: 40, place: InWall)]))"#;

fn final_map(project: &Project) -> Map {
    Generator::plain().run(project).analysis.map.clone()
}

fn cells_of<'a>(map: &'a Map, tile: &'a str) -> impl Iterator<Item = Cell> {
    map.grid.cells().filter(move |&cell| map.tile(cell).name == tile)
}

#[test]
fn no_pass_changes_the_verdict_or_what_a_barrier_guards() {
    let mut changes = [0; 6];
    for project in locked_dungeons(EVERYTHING) {
        let outcome = Generator::plain().run(&project);
        assert!(!outcome.has_error());
        for (stages, changes) in outcome.stages[6..].windows(2).zip(&mut changes) {
            let [before, after] = [0, 1].map(|it| Analysis::new(stages[it].map.clone()));
            let place = format!("{} with seed {}", stages[1].node.id, project.seed);
            assert_eq!(before.verdict(), after.verdict(), "{place}");
            for (_, opener) in before.reach.model.rules.openers() {
                let behind = |reach: &Reach| {
                    let facts = reach.model.rules.facts_from(opener);
                    reach.prizes_behind(&Vec::from_iter(facts))
                };
                assert_eq!(behind(&before.reach), behind(&after.reach), "{place}");
            }
            let is_kept = |cell| after.reach.has(cell) || !after.map.tile(cell).is_open();
            assert!(
                before
                    .map
                    .grid
                    .cells()
                    .filter(|&it| before.reach.has(it) && before.map.tile(it).is_open())
                    .all(is_kept),
                "{place}"
            );
            *changes += usize::from(before.map != after.map);
        }
    }
    assert!(changes.iter().all(|&levels| levels >= 20), "{changes:?}");
}

#[test]
fn each_bridge_joins_two_shores() {
    let mut cells = 0;
    for map in locked_dungeons(EVERYTHING).map(|project| final_map(&project)) {
        let (grid, half) = (map.grid, map.grid.sides() / 2);
        for cell in cells_of(&map, "bridge") {
            let lands = |side| {
                let mut line = std::iter::successors(Some(cell), |&it| Some(grid.across(it, side)));
                let end = line.find(|&it| !grid.contains(it) || map.tile(it).name != "bridge");
                end.is_some_and(|end| map.is_walkable(end))
            };
            assert!(
                (0..half).any(|side| lands(side) && lands(side + half)),
                "{cell}\n{}",
                drawn(&map)
            );
            cells += 1;
        }
    }
    assert!(cells > 100, "{cells}");
}

#[test]
fn each_door_has_wall_on_both_sides_and_no_door_next_to_it() {
    let mut doors = [0, 0];
    for map in locked_dungeons(EVERYTHING).map(|project| final_map(&project)) {
        let (grid, half) = (map.grid, map.grid.sides() / 2);
        for (kind, count) in [EntityKind::Door, EntityKind::SecretDoor].into_iter().zip(&mut doors)
        {
            for cell in map.of_kind(kind).map(|door| door.cell) {
                let has_pair = |is_so: &dyn Fn(Cell) -> bool| {
                    (0..half).any(|side| {
                        [side, side + half].into_iter().all(|it| is_so(grid.across(cell, it)))
                    })
                };
                assert!(
                    has_pair(&|it| is_wall(&map, it)) && has_pair(&|it| map.is_walkable(it)),
                    "{cell}"
                );
                let mut near = grid.around(cell, Touch::Edges).filter_map(|it| map.entity_on(it));
                assert!(!near.any(|entity| entity.is_in_doorway()), "{cell}");
                *count += 1;
            }
        }
    }
    assert!(doors[0] > 300 && doors[1] > 30, "{doors:?}");
}

#[test]
fn a_wall_is_opened_only_where_the_way_round_is_long_and_has_no_lock() {
    let level = "#.#.# #.#.# #.#.# #...#";
    let opened = |passes, level| drawn(&run(passes, &sketch(level), 0).0);
    assert_eq!(
        opened("Loops(saving: 4, thickness: 1)", "##### #.#.# #.#.# #.#.# #...#")
            .matches('.')
            .count(),
        10
    );
    check("Loops(saving: 7)", level, level);
    check("Loops(saving: 1)", "#@#.# #a#.# #.#.# #.A.#", "#@#.# #k#.# #.#.# #.+.#");
}

#[test]
fn a_door_is_secret_only_where_there_is_another_way() {
    let doors = "Doors(chance: 1.0, secret: 1.0)";
    check(doors, "..#.. ..... ..#..", "..#.. ..D.. ..#..");
    let ring = sketch(&format!("..#.. ..... {} ..... ..#..", "..#.. ".repeat(5)));
    let glyphs = drawn(&run(doors, &ring, 0).0);
    assert_eq!(['D', 'S'].map(|glyph| glyphs.matches(glyph).count()), [1, 1]);
    check(doors, "##### ..... ##### ", "##### ..... #####");
}

#[test]
fn no_door_hangs_where_a_few_steps_lead_round_it() {
    let hall = "...... ...... .#.... ...... ......";
    check("Doors(chance: 1.0)", hall, hall);
}

#[test]
fn no_place_for_a_lake_or_a_bridge_is_a_shortfall() {
    let text = r#"(size: (30, 3), passes: [(pass: Drawing(at: (0, 1), rows: ["@............................>"])),
        (pass: Lakes), (pass: Bridges)])"#;
    let level = Project::from_ron(text).unwrap().generate().unwrap();
    let [lakes, bridges] = level.warnings() else { panic!("{:?}", level.warnings()) };
    assert!(lakes.ends_with("made 0 of 1 lake: no place for another leaves the dry land joined"));
    assert!(bridges.contains("laid 0 of 1 bridge") && level.is_solvable());
}

#[test]
fn lakes_keep_clear_of_the_stairs_and_stop_when_the_level_is_full() {
    let text = r#"(size: (50, 32), floors: 3, depth: 2, passes: [
        (pass: Fill), (pass: Lakes(tile: "deep_water", count: (0, 10000), width: (2, 128), stretch: (1, 16)))])"#;
    for seed in 0..4 {
        let project = Project { seed, ..Project::from_ron(text).unwrap() };
        let map = final_map(&project);
        assert!(project.stairs(|_, _| None).ends().all(|(_, cell)| map.tile(cell).is_open()));
    }
}

#[test]
fn the_table_changes_with_depth_and_the_route_keeps_off_what_hurts() {
    let text = r#"(size: (40, 25), passes: [(pass: Fill), (pass: StartAndExit), (pass: Spread(table: [
        (tile: "grass", spacing: 0), (tile: "spikes", patches: 40, depths: (3, 4), size: 6)]),
        bind: {"table[0].patches": "max(12 - 4 * depth, 0)"})])"#;
    let at = |depth| final_map(&Project { depth, ..Project::from_ron(text).unwrap() });
    let counts = |depth| ["grass", "spikes"].map(|tile| cells_of(&at(depth), tile).count());
    assert!(matches!([1, 2, 3, 5].map(counts), [[7..=8, 0], [3..=4, 0], [0, 100..=240], [0, 0]]));
    let level = Analysis::new(at(3));
    assert!(level.route().unwrap().moves().all(|step| level.map.tile(step.to).step_damage == 0));
}

#[test]
fn what_could_change_the_verdict_is_refused_by_the_check() {
    for (settings, pass, cause) in [
        ("moves: Platformer,", "Lakes", "only in a level that is seen from above"),
        ("moves: Platformer,", r#"Spread(table: [(tile: "boulder")])"#, "where a player can stand"),
        ("", r#"Spread(table: [(tile: "grass", place: InWall)])"#, "cannot be part of a wall"),
        ("", r#"Lakes(rim: "lava")"#, "`lava` must be walkable"),
        ("", r#"Bridges(tile: "deep_water")"#, "and need no item"),
        ("floors: 3,", r#"Spread(table: [(tile: "grass", depths: (5, 9))])"#, "no floor 9"),
        ("", r#"Lakes(tile: "larva")"#, "nearest is `lava`"),
    ] {
        let text = format!("({settings} passes: [(pass: Fill), (pass: {pass})])");
        let error = Project::from_ron(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn in_a_side_view_hazards_lie_on_the_ground_and_platforms_float_above_it() {
    let text = r#"(format: 2, size: (60, 30), moves: Platformer(), require: [], attempts: 1,
        body: (width: 0.75, height: 1.8),
        passes: [(pass: Scatter(chance: 0.6)), (pass: Life(rule: "B5678/S45678", epochs: 3)),
            (pass: Border()), (pass: Spread(table: [(tile: "plank", patches: 25, size: (3, 5)),
            (tile: "thorns", patches: 10, size: (1, 2)), (tile: "grass", patches: 10, size: 9)]))])"#;
    for seed in 0..4 {
        let level = Project { seed, ..Project::from_ron(text).unwrap() }.generate().unwrap();
        let map = level.map();
        for (name, is_on_ground) in [("plank", false), ("thorns", true), ("grass", true)] {
            let cells = Vec::from_iter(map.grid.cells().filter(|&it| map.tile(it).name == name));
            assert!(cells.len() > 3, "seed {seed} has no {name}");
            for cell in cells {
                assert_eq!(!map.is_walkable(cell.shifted(0, 1)), is_on_ground, "{name} at {cell}");
                let has_headroom = [1, 2].iter().all(|up| map.is_walkable(cell.shifted(0, -up)));
                assert!(has_headroom || name == "grass", "{name} at {cell}");
            }
        }
    }
}
