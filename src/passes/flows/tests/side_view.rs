//! Layouts in which it matters which way a room can be crossed, and by whom.

use std::collections::BTreeMap;

use super::*;
use crate::{
    grid::Bounds,
    progression::{Model, Omissions, Reach},
};

const CELL: &str = r#######"(name: "cell", rows: ["######", "#....#", "+....+", "######"])"#######;
const DROP: &str =
    r#######"rows: ["######", "+....#", "##...#", "##...#", "##...#", "##...+", "######"]"#######;
const PROVED: &str = "require: [Solvable, NeverStuck, Complete], attempts: 1";

/// The project with each of some seeds.
fn seeds(body: &str, count: u64) -> impl Iterator<Item = Project> {
    let project = project(&format!("format: 2, {body}"));
    (0..count).map(move |seed| Project { seed, ..project.clone() })
}

/// A flow from one `cell` to another through the prefab `middle`, with a door in both links.
fn through(middle: &str, door: &str) -> String {
    format!(
        r#"size: (50, 30), moves: Platformer(), prefabs: [{CELL}, (name: "middle", {middle})], {PROVED},
        passes: [(pass: Flow(
            nodes: [(name: "a", prefab: "cell", holds: ["start"]), (name: "b", prefab: "middle"), (name: "c", prefab: "cell", holds: ["exit"])],
            links: [(from: "a", to: "b", door: {door}), (from: "b", to: "c", door: {door})],
        )), (pass: Layout)]"#
    )
}

fn shortfall(body: &str) -> String {
    let project = seeds(body, 1).next().unwrap();
    warning(&Generator::plain().run(&project).to_level(&project)).into()
}

#[test]
fn a_room_with_a_drop_serves_a_one_way_link_in_place_of_its_door() {
    for project in seeds(&through(DROP, "OneWay"), 8) {
        let (plan, map) = plan_and_map(&project);
        assert_built_as_planned(&plan, &map);
        assert_eq!(count(&map, EntityKind::OneWay), 1);
    }
    let refusal = shortfall(&through(DROP, "Open"));
    assert!(refusal.contains("for `middle` can be crossed with the project's moves"), "{refusal}");
}

#[test]
fn a_rooms_own_one_way_doors_are_platforms_to_climb_by() {
    let platforms = r#"[(what: "one_way", at: (2, 4), heading: Up), (what: "one_way", at: (3, 4), heading: Up)]"#;
    for project in seeds(&through(&format!("{DROP}, entities: {platforms}"), "Open"), 8) {
        let (plan, map) = plan_and_map(&project);
        assert_built_as_planned(&plan, &map);
    }
}

#[test]
fn a_corridor_between_level_doors_is_flat() {
    for (door, width, length) in [(2, 2, 2), (2, 2, 4), (1, 2, 4), (3, 1, 3), (4, 2, 5), (2, 3, 4)]
    {
        let rows = [vec!["######", "#....#"], vec!["D....D"; door], vec!["######"]].concat();
        let body = format!(
            r#"size: (24, 12), moves: Platformer(), {PROVED},
            prefabs: [(spawn_points: [(glyph: 'D', spawns: DoorSite(width: {door}))], rows: {rows:?})],
            passes: [{}, (pass: Layout(corridors: {length}, width: {width}, prefab: "room"))]"#,
            flow("a(start) b(exit)", "a-b")
        );
        for project in seeds(&body, 3) {
            let map = plan_and_map(&project).1;
            let ground = map.walkable_cells().filter(|it| !map.is_walkable(it.shifted(0, 1)));
            assert_eq!(Bounds::around(ground).unwrap().size().1, 1, "{door}, {width}, {length}");
            assert!(map.walkable_cells().all(|cell| !map.tile(cell).climbable));
        }
    }
}

#[test]
fn halls_of_equal_weight_are_used_about_evenly_though_one_has_more_doors() {
    let body = format!(
        r##########"size: (110, 60), moves: Platformer(), {PROVED}, prefabs: [
            (name: "long", tags: ["hall"], rows: ["#########", "#.......#", "+.......+", "#########"]),
            (name: "short", tags: ["hall"], rows: ["######", "#....#", "+....+", "######"]),
            (name: "shaft", tags: ["hall"], rows: ["###+###", "+..H..+", "###H###", "#..H..#", "+..H..+", "###+###"]),
        ], tiles: [(name: "ladder", glyph: 'H', climbable: true)],
        passes: [{}, (pass: Layout)]"##########,
        flow("a(start) b(exit)", "a-b(rooms: 4)")
    );
    let mut uses = BTreeMap::<String, u32>::new();
    for project in seeds(&body, 15) {
        for name in layout::prefab_names(&plan_and_map(&project).1) {
            *uses.entry(name.into()).or_default() += 1;
        }
    }
    assert!(uses.len() == 3 && uses.values().all(|count| (22..=38).contains(count)), "{uses:?}");
}

#[test]
fn generated_rooms_and_their_corridors_fit_any_body() {
    let passes = flow("a(start) b c d(key) e(exit)", "a-b;b-c;c-d;d-a;c-e(door: Lock, rooms: 1)");
    for (width, height) in [(0.75, 0.9), (0.75, 1.8), (1.5, 1.5), (0.9, 2.6)] {
        let body = format!(
            "size: (110, 80), body: (width: {width}, height: {height}), moves: Platformer(), {PROVED},
            passes: [{passes}, (pass: Layout(corridors: (3, 16)))]"
        );
        for project in seeds(&body, 4) {
            let (plan, map) = plan_and_map(&project);
            assert_built_as_planned(&plan, &map);
        }
    }
}

const ITEMS: &str = r#"tiles: [(name: "water", glyph: '~', liquid: true)], items: [
    (name: "wings", grants: [AirJump]), (name: "cloak", grants: [Dash]), (name: "fins", grants: [Swim]),
    (name: "claws", grants: [WallJump]), (name: "coin"),
]"#;

#[test]
fn a_plans_proof_knows_which_item_a_link_needs() {
    let said = |rooms: &str| {
        let drawn = flow(rooms, r#"a-b;a-c(door: Ability, needs: "wings")"#);
        let body = format!("moves: Platformer(), {ITEMS}, passes: [{drawn}, (pass: Layout)]");
        String::from_iter(seeds(&body, 1).flat_map(|it| it.warnings()).map(|it| it.message))
    };
    assert_eq!(said("a(start) b(wings) c(exit)"), "");
    assert!(said("a(start) b c(exit,wings)").contains("`c` cannot be reached"));
    assert!(said("a(start) b(cloak) c(exit)").contains("no room holds the `wings` for `a`–`c`"));
}

#[test]
fn a_link_that_needs_an_ability_is_checked() {
    let problem = |moves: &str, pass: &str| {
        let text =
            format!("(format: 2, moves: {moves}, {ITEMS}, passes: [{pass}, (pass: Layout)])");
        Project::from_ron(&text).unwrap_err().to_string()
    };
    let needing = |item| flow("a(start) b(exit)", &format!("a-b(door: Ability, needs: {item:?})"));
    let cases = [
        ("Platformer()", needing("coin"), "unknown item that grants an ability `coin`"),
        ("Four", needing("wings"), "only a side view has abilities"),
        ("Platformer()", r#"(pass: Cycles(abilities: ["fins", "fins"]))"#.into(), "listed twice"),
    ];
    for (moves, pass, message) in cases {
        assert!(problem(moves, &pass).contains(message), "{}", problem(moves, &pass));
    }
}

/// Asserts that a player gets each item only with the one before it, and the exit only with the last.
#[track_caller]
fn assert_found_in_order(map: &Map, items: &[&str]) {
    let cell_of = |name: &&str| map.entities().iter().find(|it| it.name == *name).unwrap().cell;
    let cells = Vec::from_iter(items.iter().map(cell_of).chain(map.exit()));
    let model = Model::of(map);
    for (item, pair) in items.iter().zip(cells.windows(2)) {
        let facts = Vec::from_iter(model.rules.facts_from(pair[0]));
        let without = Reach::in_model(&model, Omissions::of(&facts));
        assert!(!without.has_ignoring_exit(pair[1]), "`{item}` is not needed");
    }
}

#[test]
fn a_generated_room_bars_a_link_that_needs_any_ability() {
    for (item, height) in
        ["wings", "cloak", "fins", "claws"].into_iter().zip([0.9, 1.8].into_iter().cycle())
    {
        let links = format!("a-b;a-c(door: Ability, needs: {item:?}, rooms: 1)");
        let body = format!(
            "size: (90, 60), body: (width: 0.75, height: {height}), moves: Platformer(), {ITEMS}, {PROVED},
            passes: [{}, (pass: Layout)]",
            flow(&format!("a(start) b({item}) c(exit)"), &links)
        );
        for project in seeds(&body, 3) {
            let (plan, map) = plan_and_map(&project);
            assert_built_as_planned(&plan, &map);
            assert_found_in_order(&map, &[item]);
        }
    }
}

#[test]
fn a_high_ledge_bars_a_link_unless_a_player_may_have_another_way_up() {
    let body = |holds: &str| {
        format!(
            r#"size: (50, 30), moves: Platformer(), {ITEMS}, {PROVED},
            prefabs: [{CELL}, (name: "ledge", {})],
            passes: [(pass: Flow(
                nodes: [(name: "a", prefab: "cell", holds: ["start", {holds}]), (name: "b", prefab: "ledge", holds: ["coin"]),
                    (name: "c", prefab: "cell", holds: ["exit"])],
                links: [(from: "a", to: "b"), (from: "b", to: "c", door: Ability, needs: "wings")],
            )), (pass: Layout)]"#,
            r########"rows: ["#######", "#.....#", "#....*+", "#...###", "#...###", "+...###", "#######"]"########
        )
    };
    for project in seeds(&body(r#""wings""#), 4) {
        let map = plan_and_map(&project).1;
        assert_found_in_order(&map, &["wings"]);
        let row_of = |name: &str| map.entities().iter().find(|it| it.name == name).unwrap().cell.y;
        let hall = map.walkable_cells().filter(|&it| map.tags(it).contains(&"node:b".into()));
        assert_eq!(row_of("coin"), Bounds::around(hall).unwrap().max.y);
    }
    let refusal = shortfall(&body(r#""wings", "claws""#));
    assert!(
        refusal.contains("lacks the second jump from one door, even with wall jump"),
        "{refusal}"
    );
}

#[test]
fn cycles_hides_each_ability_behind_the_one_before() {
    let body = format!(
        r#"size: (150, 100), moves: Platformer(), {ITEMS}, require: [Solvable, NeverStuck, Complete], attempts: 3,
        passes: [(pass: Cycles(rooms: (22, 24), abilities: ["cloak", "fins", "wings"])), (pass: Layout(corridors: (0, 20)))]"#
    );
    for project in seeds(&body, 3) {
        assert_found_in_order(project.generate().unwrap().map(), &["cloak", "fins", "wings"]);
    }
}

#[test]
fn the_grotto_takes_each_of_its_abilities() {
    for seed in 0..2 {
        let (plan, map) = plan_and_map(&Project { seed, ..Project::sample("grotto").unwrap() });
        assert!(plan.rooms.len() >= 30);
        assert_built_as_planned(&plan, &map);
        assert_found_in_order(&map, &["boots", "flippers", "wings"]);
    }
}

#[test]
fn the_example_of_a_barrier_in_the_manual_works() {
    let page = include_str!("../../../../docs/flows.md").replace("\r\n", "\n");
    let example = page.split("```ron\n").nth(3).and_then(|rest| rest.split("```").next()).unwrap();
    for project in seeds(&format!("moves: Platformer(), {PROVED}, {example}"), 1) {
        assert_found_in_order(&plan_and_map(&project).1, &["wings"]);
    }
}

#[test]
fn a_flipped_room_has_its_slopes_the_other_way_round() {
    let right = r#"(name: "up", glyph: '/', slope: Right)"#;
    let left = r#"(name: "down", glyph: '`', slope: Left)"#;
    let ramp = r#########"rows: ["#######", "#.....#", "#.....+", "+../###", "#######"]"#########;
    for (tiles, expected) in
        [(format!("{right}, {left}"), &["#`.", "./#"][..]), (right.into(), &["./#"])]
    {
        let mut seen = BTreeSet::new();
        for project in seeds(&format!("tiles: [{tiles}], {}", through(ramp, "Open")), 10) {
            let map = plan_and_map(&project).1;
            let slope = map.grid.cells().find(|&cell| map.tile(cell).slope.is_some()).unwrap();
            seen.insert(String::from_iter([-1, 0, 1].map(|dx| map.glyph(slope.shifted(dx, 0)))));
        }
        assert_eq!(Vec::from_iter(seen), expected);
    }
}
