//! A barrier is what it says.

use super::*;
use crate::level::EntityKind;

fn drawn_level(settings: &str, drawing: &str) -> Level {
    levels(
        &format!("size: (9, 4), require: [], {settings} passes: [(pass: Drawing({drawing}))]"),
        1,
    )
    .remove(0)
}

#[test]
fn a_lock_with_no_key_stays_shut() {
    let level = drawn_level(
        "",
        r#"rows: ["@...>", "....."], entities: [(what: "lock", at: (2, 0)), (what: "lock", at: (2, 1))]"#,
    );
    let locks = level.entities().iter().filter(|it| it.name == "red_door");
    let described = Vec::from_iter(locks.map(|it| (it.kind(), it.pool(), it.door())));
    assert_eq!(
        described,
        [(
            EntityKind::SmallLock,
            Some("missing"),
            level.entities().iter().position(|it| it.name == "red_door")
        ); 2]
    );
    assert!(!level.is_solvable());
    assert!(
        level.warnings()[0].ends_with("the red door at (2, 0) has no key, so it stays shut"),
        "{:?}",
        level.warnings()
    );
}

#[test]
fn a_lock_that_guards_nothing_is_a_shortfall() {
    let shortfalls = |rows: &str, [key, lock]: [&str; 2]| {
        let entities = format!(r#"[(what: "{key}", at: (1, 0)), (what: "{lock}", at: (3, 0))]"#);
        let text =
            format!("size: (6, 2), passes: [(pass: Drawing(rows: {rows}, entities: {entities}))]");
        let outcome = Generator::plain().run(&project(&text));
        Vec::from_iter(outcome.shortfalls().map(|(_, reason)| reason.to_owned()))
    };
    let (open, shut, aside) = (r#"["@....>", "  ..."]"#, r#"["@....>"]"#, r#"["@.....", ">"]"#);
    assert_eq!(
        shortfalls(open, ["key", "lock"]),
        ["the red door at (3, 0) guards nothing: a player can walk round it"]
    );
    assert_eq!(
        shortfalls(open, ["small_key", "small_lock"]),
        ["the small lock at (3, 0) guards nothing: a player can walk round it"]
    );
    assert_eq!(
        shortfalls(aside, ["key", "lock"]),
        ["the red door at (3, 0) guards nothing: no exit, key or item lies only behind it"]
    );
    assert!(
        shortfalls(shut, ["key", "lock"]).is_empty()
            && shortfalls(shut, ["small_key", "small_lock"]).is_empty()
    );
}

#[test]
fn only_a_project_that_says_so_squeezes_between_two_corners() {
    let is_solvable = |settings| drawn_level(settings, r#"rows: ["@..", "   ..>"]"#).is_solvable();
    assert!(
        !is_solvable("format: 2, moves: Eight,")
            && is_solvable("format: 2, moves: Eight(squeeze: true),")
    );
    assert!(
        is_solvable("moves: Eight,")
            && project("moves: Eight").text().contains("Eight(squeeze: true)")
    );
}

#[test]
fn a_diagonal_step_cuts_one_corner_but_not_that_of_a_lock() {
    let length = |drawing| {
        let level = drawn_level("format: 2, moves: Eight,", drawing);
        level.analysis.route().map(|route| route.moves().count())
    };
    assert_eq!(length(r#"rows: ["@.", " ..", "  >"]"#), Some(2));
    assert_eq!(length(r#"rows: ["@.", " >"], entities: [(what: "small_lock", at: (1, 0))]"#), None);
}

#[test]
fn a_solid_prop_and_a_deadly_tile_bar_the_way_and_are_named() {
    let acid = |damage| format!(r#"tiles: [(name: "acid", glyph: 'a', {damage})],"#);
    let prop = |name| format!(r#"rows: ["@...>"], entities: [(what: "{name}", at: (2, 0))]"#);
    let barrel = r#"props: [(name: "barrel", properties: {"solid": true})],"#;
    for (level, cause) in [
        (drawn_level("", &prop("crate")), "the crate at (2, 0) bars the way"),
        (drawn_level("", &prop("statue")), "the statue at (2, 0) bars the way"),
        (drawn_level(barrel, &prop("barrel")), "the barrel at (2, 0) bars the way"),
        (
            drawn_level(&acid("deadly: true"), r#"rows: ["@.a.>"]"#),
            "the deadly acid at (2, 0) bars the way",
        ),
        (
            drawn_level(&acid("step_damage: 30"), r#"rows: ["@.a.>"]"#),
            "the deadly acid at (2, 0) bars the way",
        ),
    ] {
        assert!(
            !level.is_solvable() && level.warnings()[0].contains(cause),
            "{:?}",
            level.warnings()
        );
    }
    assert!(drawn_level("", &prop("candle")).is_solvable());
    assert!(drawn_level(&acid("step_damage: 29"), r#"rows: ["@.a.>"]"#).is_solvable());
}

#[test]
fn nobody_stands_on_a_deadly_tile_in_a_side_view() {
    let settings = r#"moves: Platformer(gravity: 40.0, jump_speed: 11.0), tiles: [(name: "lava", glyph: '^', deadly: true)],"#;
    let crosses = |pit| {
        drawn_level(settings, &format!(r#"rows: ["........", "@......>", " {pit}"]"#)).is_solvable()
    };
    assert!(crosses("^^") && !crosses("^^^^^"));
}

#[test]
fn the_route_takes_the_least_damage_and_too_much_is_a_shortfall() {
    let tiles = r#"tiles: [(name: "acid", glyph: 'a', step_damage: 16), (name: "thorns", glyph: 't', step_damage: 1)],"#;
    let damage = |level: &Level| level.metrics().find(|it| it.0 == "route_damage").unwrap().1;
    let gentle = drawn_level(tiles, r#"rows: ["@.aa.>", ".    .", "ttt..."]"#);
    assert_eq!((damage(&gentle), gentle.warnings()), (3.0, &[][..]));
    let fatal = drawn_level(tiles, r#"rows: ["@.aa.>"]"#);
    assert_eq!(damage(&fatal), 32.0);
    let reason =
        "the route does 32 damage, and a player has 30 health: the acid at (3, 0) would kill";
    assert!(fatal.warnings()[0].ends_with(reason), "{:?}", fatal.warnings());
}

#[test]
fn the_boss_door_of_a_pattern_guards_the_exit() {
    for always in [r#""boss_key""#, r#""two_ways", "boss_key""#, r#""lock_and_key", "boss_key""#] {
        let text = format!(
            r####"prefabs: [(name: "a", rows: ["###+###", "#.....#", "+.....+", "#.....#", "###+###"])],
            passes: [(pass: Cycles(always: [{always}])), (pass: Layout)], require: [Solvable, NeverStuck, Complete]"####
        );
        for level in levels(&text, 12) {
            let map = level.map();
            let steps =
                steps_over(map, |cell| map.entity_on(cell).is_none_or(|it| it.name != "boss_door"));
            assert_eq!(steps[map.exit().unwrap()], UNREACHED, "{always}\n{level}");
        }
    }
}

#[test]
fn no_loop_leads_round_a_lock_that_gets_its_key_later() {
    let text = r#"size: (9, 9), passes: [(pass: Drawing(rows: ["", " @.. ..>", " ... ...", " ... ...", " ... ...", " ... ...", " ... ...", " ......."],
        entities: [(what: "lock", at: (4, 7))])), (pass: Loops(saving: 4)), (pass: Element(name: "hidden_key"))]"#;
    for level in levels(text, 4) {
        assert!(level.is_solvable() && level.warnings().is_empty(), "{level}");
        assert!((1..7).all(|y| !level.map().is_walkable(Cell::new(4, y))), "{level}");
    }
}

#[test]
fn the_passes_that_join_floor_leave_a_locked_vault_whole() {
    for joiner in ["Corridors(loops: 1.0)", "Connect(roughness: 0.5)"] {
        let text = format!(
            r#"size: (50, 36), passes: [(pass: Rooms(count: 7)), (pass: Vaults(prefab: "treasury", door: Lock)), (pass: {joiner})]"#
        );
        for level in levels(&text, 20) {
            let (map, rooms) = (level.map(), level.analysis.rooms());
            let vault = rooms.room_ids().find(|&id| rooms.regions[id].prefab().is_some()).unwrap();
            assert_eq!(
                (rooms.linked(vault).count(), map.floor_pieces().sizes.len()),
                (1, 1),
                "{joiner}\n{level}"
            );
        }
    }
}

#[test]
fn a_sealed_drawing_is_named_with_the_pass_that_cannot_join_it() {
    for joiner in ["Connect", "Corridors"] {
        let text = format!(
            r######"size: (40, 30), require: [Solvable], passes: [(pass: Rooms(count: 3)),
            (id: "tomb", pass: Drawing(protect: true, at: (1, 1), rows: ["#####", "#...#", "#.>.#", "#...#", "#####"])),
            (id: "join", pass: {joiner}), (pass: Drawing(at: (20, 20), rows: ["@"]))]"######
        );
        let outcome = Generator::plain().run(&project(&text));
        let refusal = outcome.accept().unwrap_err().to_string();
        let shortfall = outcome.warnings()[0].to_string();
        for message in [refusal, shortfall] {
            assert!(
                message.contains("pass `join`")
                    && message.contains("pass `tomb` (Drawing) seals the floor at (2, 2)"),
                "{message}"
            );
        }
    }
}
