//! What chance may hand out.

use super::*;

const HOOKSHOT: &str = r#"items: [(name: "rupee"), (name: "hookshot")], tiles: [(name: "gap", glyph: '~', needs: "hookshot")]"#;

#[test]
fn no_draw_gives_an_item_that_a_tile_needs() {
    let text = format!(
        r####"{HOOKSHOT}, prefabs: [(name: "a", rows: ["###+###", "#$....#", "+.....+", "#.....#", "###+###"])],
        passes: [(pass: Flow(nodes: [(name: "in", holds: ["start", "any_item"]), (name: "shrine", holds: ["hookshot"]), (name: "goal", holds: ["exit"])],
            links: [(from: "in", to: "shrine"), (from: "in", to: "goal", door: Obstacle, needs: "gap")])),
        (pass: Layout), (pass: Sprinkle(count: 3, spacing: 0))]"####
    );
    for level in levels(&text, 20) {
        assert_eq!(count_named(&level, "hookshot"), 1, "{level}");
        assert!(count_named(&level, "rupee") >= 4, "{level}");
    }
}

#[test]
fn an_item_is_loot_until_a_pass_brings_the_tile_that_needs_it() {
    let flippers = |lakes: &str| {
        let text = format!(
            r#"items: [(name: "gem"), (name: "flippers")], passes: [(pass: Fill), {lakes} (pass: Sprinkle(count: 20))]"#
        );
        count_named(&levels(&text, 1)[0], "flippers")
    };
    assert!(flippers("") > 0);
    assert_eq!(flippers(r#"(pass: Lakes(tile: "deep_water")),"#), 0);
}

#[test]
fn items_enemies_and_props_are_drawn_by_weight_and_only_at_their_depths() {
    let things = r#"[(name: "KIND_common", weight: 3.0), (name: "KIND_rare"), (name: "KIND_named", weight: 0.0),
        (name: "KIND_deep", depths: (5, 9))]"#;
    let [items, enemies, props] = ["item", "enemy", "prop"].map(|it| things.replace("KIND", it));
    for (depth, deep_share) in [(1, 0.0), (5, 0.2)] {
        let text = format!(
            r#"size: (120, 120), depth: {depth}, items: {items}, enemies: {enemies}, props: {props}, passes: [(pass: Fill),
            (pass: Sprinkle(count: 6000, spacing: 0, things: [("any_item", 1), ("any_enemy", 1), ("any_prop", 1)]))]"#
        );
        let level = &levels(&text, 1)[0];
        for kind in ["item", "enemy", "prop"] {
            let shares = ["common", "rare", "named", "deep"]
                .map(|name| count_named(level, &format!("{kind}_{name}")) as f32 / 2000.0);
            let expected = [0.75 * (1.0 - deep_share), 0.25 * (1.0 - deep_share), 0.0, deep_share];
            let is_near =
                |(share, expected): (&f32, f32)| (share - expected).abs() <= 0.2 * expected;
            assert!(shares.iter().zip(expected).all(is_near), "{kind} at {depth}: {shares:?}");
        }
    }
}

#[test]
fn lists_heed_depths_and_a_single_name_does_not() {
    let text = r#"enemies: [(name: "rat"), (name: "lich", cost: 2, depths: (8, 9))], tables: [(name: "foes", entries: [(name: "rat"), (name: "lich")])],
        passes: [(pass: Fill), (pass: StartAndExit), (pass: Spawner(strength: 9)), (pass: Spawner(strength: 9, enemies: ["lich", "foes"])),
        (pass: Sprinkle(things: [("lich", 1)])), (pass: WalkSpawn(things: [("foes", 9), ("hardest_enemy", 1), ("lich", 1)]))]"#;
    let level = &levels(text, 1)[0];
    assert_eq!((count_named(level, "lich"), level.warnings()), (1, &[][..]));
}

#[test]
fn only_a_plain_prop_can_be_solid() {
    for list in
        [r#"items: [(name: "gem", solid: true)]"#, r#"props: [(name: "lever", solid: true)]"#]
    {
        let error = Project::from_ron(&format!("({list})")).unwrap_err().to_string();
        assert!(error.contains("[0].solid: `") && error.ends_with("must step on it"), "{error}");
    }
}
