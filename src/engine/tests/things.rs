//! Things that have a size, a facing or values of their own, and enemies that gates wait for.

use std::collections::BTreeSet;

use super::*;
use crate::{
    level::{Heading, Role},
    params::Property,
};

const ROOMS: &str = "(pass: Rooms(count: 9)), (pass: Corridors(loops: 0)), (pass: StartAndExit())";

#[test]
fn large_things_stand_whole_on_floor_and_share_no_cell_whatever_places_them() {
    let things = r#"props: [(name: "cart", size: (3, 2), solid: true), (name: "bookshelf", size: (2, 1))], enemies: [(name: "ogre", size: (2, 2))]"#;
    let placers = [
        r#"Sprinkle(things: [("cart", 1.0)], count: 12, spacing: 0)"#,
        "Spawner(strength: 8)",
        r#"WalkSpawn(things: [("ogre", 3), ("cart", 3)])"#,
        "ChallengeReward(enemy: \"ogre\")",
        r#"Element(name: "library")"#,
        r#"Element(name: "guard_post")"#,
        r#"Quota(what: "cart", count: 4)"#,
        r#"Vaults(prefab: "hall", count: 3)"#,
    ];
    for placer in placers {
        let levels =
            levels(&format!("{things}, require: [], passes: [{ROOMS}, (pass: {placer})]"), 8);
        assert!(
            levels.iter().flat_map(Level::entities).any(|it| it.covered().count() > 1),
            "{placer}"
        );
        for level in levels {
            let cells = Vec::from_iter(level.entities().iter().flat_map(|it| it.covered()));
            assert_eq!(BTreeSet::from_iter(&cells).len(), cells.len(), "{placer}");
            assert!(
                cells.iter().all(|&cell| level.map().is_walkable(cell)) && level.is_solvable(),
                "{placer}\n{level}"
            );
        }
    }
}

#[test]
fn a_thing_turns_with_its_prefab() {
    let prefab = r########"(name: "cell", rows: ["#######", "#.....#", "#.....+", "#.....#", "#######"], entities: [(what: "bed", at: (2, 1))])"########;
    let mut facings = Vec::new();
    for level in levels(
        &format!(
            r#"prefabs: [{prefab}], passes: [{ROOMS}, (pass: Vaults(prefab: "cell", place: InRock))]"#
        ),
        30,
    ) {
        let Some(bed) = level.entities().iter().find(|it| it.name == "bed") else { continue };
        let (map, facing) = (level.map(), bed.facing.unwrap());
        let cells = Vec::from_iter(bed.covered());
        let behind = cells.iter().flat_map(|&cell| facing.behind(map.grid, cell)).filter(|it| {
            !cells.contains(it)
                && cells.iter().any(|own| {
                    (own.x - it.x).abs() + (own.y - it.y).abs() == 1
                        && facing.behind(map.grid, *own).contains(it)
                })
        });
        assert_eq!(Vec::from_iter(behind.map(|cell| map.is_walkable(cell))), [false], "{level}");
        facings.push(facing);
    }
    assert!(Heading::all().all(|it| facings.contains(&it)));
}

#[test]
fn each_placed_thing_has_its_own_values_and_draws_from_its_choices() {
    let sign = r#"props: [(name: "sign", properties: {"text": "", "lines": ["a", "b"]}, choices: {"wood": ["oak", "ash"]})]"#;
    let drawing = |values: &str| {
        format!(
            r#"size: (4, 1), {sign}, passes: [(pass: Drawing(rows: ["@..>"], entities: [(what: "sign", at: (1, 0), properties: {values}), (what: "sign", at: (2, 0))]))]"#
        )
    };
    let mut woods = BTreeSet::new();
    for level in levels(&drawing(r#"{"text": "Keep out", "wood": "ash"}"#), 12) {
        let [own, plain] =
            [1, 2].map(|x| &level.map().entity_on(Cell::new(x, 0)).unwrap().properties);
        assert_eq!(
            [&own["text"], &own["wood"], &plain["text"]].map(Property::to_string),
            ["Keep out", "ash", ""]
        );
        assert_eq!(own["lines"].items().len(), 2);
        woods.insert(plain["wood"].to_string());
    }
    assert_eq!(Vec::from_iter(woods), ["ash", "oak"]);
    let error = Project::from_ron(&format!("({})", drawing(r#"{"wood": "elm"}"#))).unwrap_err();
    assert!(error.to_string().contains("elm"), "{error}");
}

#[test]
fn a_key_in_a_chest_is_one_entity_that_still_opens_its_lock() {
    for level in
        levels(&format!("passes: [{ROOMS}, (pass: LockAndKey()), (pass: Containers())]"), 6)
    {
        let key = level.entities().iter().find(|it| it.role == Role::Key).unwrap();
        assert_eq!(
            (key.container.as_ref().unwrap().name.as_str(), count_named(&level, "chest")),
            ("chest", 0)
        );
        assert!(level.is_solvable());
    }
}

#[test]
fn a_gate_waits_for_its_enemies_and_the_proof_knows_it() {
    let drawn = |x| {
        format!(
            r#"size: (7, 1), require: [], passes: [(pass: Drawing(rows: ["@.....>"], entities: [(what: "gate", at: (3, 0)), (what: "pest", at: (1, 0)), (what: "pest", at: ({x}, 0))], links: [((1, 0), (3, 0)), (({x}, 0), (3, 0))]))]"#
        )
    };
    assert_eq!([2, 5].map(|x| levels(&drawn(x), 1)[0].is_solvable()), [true, false]);

    let flow = r#"(pass: Flow(nodes: [(name: "a", holds: ["start"]), (name: "b", holds: ["pest", "pest"], opens: "ring"), (name: "c", holds: ["exit"])],
        links: [(from: "a", to: "b"), (from: "b", to: "c", door: Gate, needs: "ring")])), (pass: Layout(prefab: ""))"#;
    for passes in [flow.to_owned(), format!(r#"{ROOMS}, (pass: Element(name: "arena"))"#)] {
        for level in levels(
            &format!("attempts: 20, require: [Solvable, NeverStuck, Complete], passes: [{passes}]"),
            6,
        ) {
            let gate = level.entities().iter().find(|it| it.role == Role::Gate).unwrap();
            assert!(
                gate.opened_by.len() >= 2
                    && gate
                        .opened_by
                        .iter()
                        .all(|&id| level.map().entities()[id].role == Role::Enemy)
            );
        }
    }
}
