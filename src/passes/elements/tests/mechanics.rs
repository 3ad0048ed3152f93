//! The built-in elements that add small keys, doors, switches and obstacles.

use rayon::prelude::*;

use super::*;
use crate::progression::reference::truth;

/// Each element, with the name of an entity that it places.
const ELEMENTS: [(&str, &str); 10] = [
    ("small_keys", "small_lock"),
    ("small_key_vault", "small_key"),
    ("boss_key", "boss_door"),
    ("shortcut", "shortcut"),
    ("drop", "one_way"),
    ("secret_room", "secret_door"),
    ("switch_maze", "switch_block"),
    ("flooded_way", "flippers"),
    ("cracked_wall", "bombs"),
    ("doorway", "door"),
];

#[test]
fn each_is_placed_on_every_kind_of_floor_and_keeps_the_promise() {
    let floors = [
        ("moves: Four", DUNGEON),
        ("moves: Eight", DUNGEON),
        ("grid: HexPointy", DUNGEON),
        ("moves: Four", CAVE),
        ("grid: HexFlat", CAVE),
        ("moves: Platformer()", "(pass: TemplateGrid)"),
    ];
    let cases =
        Vec::from_iter(floors.iter().flat_map(|floor| ELEMENTS.map(|element| (floor, element))));
    cases.into_par_iter().for_each(|((setting, structure), (element, entity))| {
        let is_placed = |&seed: &u64| {
            let text = format!(
                "Project(seed: {seed}, size: (66, 42), {setting}, require: [NeverStuck], attempts: 1,
                 passes: [{structure}, (pass: Element(name: {element:?}))])"
            );
            let outcome = Generator::plain().run(&Project::from_ron(&text).unwrap());
            let [.., before, after] = &outcome.stages[..] else { panic!("there are two passes") };
            assert_eq!(after.error, None);
            if after.shortfall.is_some() {
                assert!(after.map == before.map);
                return false;
            }
            let [old, new] = [before, after].map(|stage| truth(&stage.map, usize::MAX).unwrap());
            assert!(new.is_solvable >= old.is_solvable && new.traps.is_subset(&old.traps), "{text}");
            assert!(after.map.entities().iter().any(|placed| placed.name == entity), "{text}");
            true
        };
        assert!((0..12).filter(is_placed).take(2).count() == 2, "{element} with {setting} on {structure}");
    });
}

#[test]
fn a_shortcut_is_dug_where_need_be_and_opens_only_from_the_far_room() {
    // Five rooms lie in a ring, whose last link is there or is not.
    for (last_link, dug) in [("##.#######.##", 0), ("##########.##", 1)] {
        let rows = format!(
            "############# #...#...#...# #.@.........# #...#...#...# {last_link} \
             #...#...#...# #.........>.# #...#...#...# #############"
        );
        let before = crate::level::sketch::sketch(&rows);
        let (after, shortfall) =
            crate::passes::trial::run(r#"Element(name: "shortcut")"#, &before, 0);
        let door = after.of_kind(EntityKind::OneWay).next().expect(&rows);
        assert_eq!((shortfall, door.stays_open()), (None, Some(true)));
        assert_eq!(after.walkable_cells().count(), before.walkable_cells().count() + dug);
        let steps = distances(before.grid, Touch::Edges, before.start(), before.walkable());
        let beyond =
            after.grid.neighbours(door.cell, Touch::Edges).filter(|it| !door.from.contains(it));
        assert!(
            beyond.map(|cell| steps[cell]).min() < door.from.iter().map(|&cell| steps[cell]).min()
        );
    }
}

#[test]
fn a_project_keeps_a_prop_that_has_the_name_of_a_mechanism() {
    let role = one_role(r#"contents: [(what: "switch")]"#);
    let drawing = r#"(pass: Drawing(entities: [(what: "switch", at: (0, 0))]))"#;
    let project = project_with(&format!(r#"props: [(name: "switch")], {role}"#), drawing).unwrap();
    assert_eq!(project.generate().unwrap().map().of_kind(EntityKind::Prop).count(), 2);
}
