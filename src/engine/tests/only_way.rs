//! No pass blocks or poisons the only way.

use super::*;
use crate::level::{Entity, Role};

fn route_damage(level: &Level) -> u64 {
    level.analysis.route().unwrap().wounds(level.map()).last().map_or(0, |it| it.1)
}

#[track_caller]
fn assert_no_prop_is_in_the_way(level: &Level) {
    let map = level.map();
    let steps = steps_over(map, |cell| !map.entity_on(cell).is_some_and(Entity::is_scenery));
    let mut wanted = map.entities().iter().filter(|it| it.must_be_reached());
    assert!(wanted.all(|it| steps[it.cell] != UNREACHED), "seed {}\n{level}", level.seed);
}

#[test]
fn sprinkled_props_keep_their_number_and_spacing_and_leave_the_corridors_free() {
    let text = r#"size: (50, 36), props: [(name: "barrel")], passes: [(pass: Rooms), (pass: Corridors), (pass: StartAndExit),
        (pass: Sprinkle(things: [("barrel", 1.0)], count: 12))], require: [Complete]"#;
    for level in levels(text, 20) {
        assert_no_prop_is_in_the_way(&level);
        let cells =
            Vec::from_iter(level.entities().iter().filter(|it| it.is_scenery()).map(|it| it.cell));
        let is_apart =
            |a: &Cell| cells.iter().all(|b| a == b || level.map().grid.distance(*a, *b) >= 3.0);
        assert!(cells.len() == 12 && cells.iter().all(is_apart), "{level}");
    }
}

#[test]
fn props_make_way_whichever_pass_placed_them_and_whenever_the_exit_comes() {
    for passes in [
        r#"(pass: Sprinkle(things: [("crate", 1.0)], count: 30, spacing: 0)), (pass: StartAndExit)"#,
        r#"(pass: StartAndExit), (pass: WalkSpawn(things: [("statue", 30)])), (pass: Sprinkle)"#,
        r#"(pass: StartAndExit), (pass: Element(name: "library", count: 3)), (pass: LockAndKey)"#,
    ] {
        let text = format!(
            "size: (50, 36), attempts: 1, passes: [(pass: Rooms), (pass: Corridors), {passes}]"
        );
        for level in levels(&text, 12) {
            assert_no_prop_is_in_the_way(&level);
            assert!(
                level.is_solvable()
                    && level.entities().iter().filter(|it| it.is_scenery()).count() >= 5
            );
        }
    }
    let mut sanctum = Project::sample("sanctum").unwrap();
    sanctum.set_seed(38);
    assert_no_prop_is_in_the_way(&sanctum.generate().unwrap());
}

#[test]
fn a_prefabs_spawn_points_leave_its_doors_clear() {
    let text = r#"format: 2, passes: [(pass: Cycles(patterns: ["two_ways"])), (pass: Layout(prefab: "store_room"))]"#;
    for level in levels(text, 6) {
        let (map, rooms) = (level.map(), level.analysis.rooms());
        for prop in map.entities().iter().filter(|it| it.name == "crate") {
            let mut beside =
                map.grid.neighbours(prop.cell, map.touch()).filter_map(|it| rooms.region_at(it));
            assert!(beside.all(|region| Some(region) == rooms.region_at(prop.cell)), "{level}");
        }
    }
}

#[test]
fn lakes_and_scattered_hazards_leave_a_way_that_does_not_hurt() {
    for (acid, pass) in [
        ("step_damage: 10", r#"Lakes(tile: "acid", rim: "ash", count: (3, 6))"#),
        ("deadly: true", r#"Lakes(tile: "acid", rim: "embers", count: (3, 6))"#),
        ("step_damage: 1", r#"Rewrite(rules: [(find: ["."], replace: ["a"], chance: 0.2)])"#),
    ] {
        let text = format!(
            r#"size: (60, 40), attempts: 1, tiles: [(name: "acid", glyph: 'a', {acid})],
            passes: [(pass: Accrete), (pass: StartAndExit), (pass: Loops), (pass: {pass})]"#
        );
        for level in levels(&text, 16) {
            assert!(
                level.is_solvable() && route_damage(&level) == 0 && level.to_string().contains('a'),
                "{pass}\n{level}"
            );
        }
    }
}

#[test]
fn the_hazards_that_a_prefab_or_a_template_rolls_leave_a_way() {
    let room =
        r####"(name: "a", rows: ["###+###", "#xxxxx#", "+xxxxx+", "#xxxxx#", "###+###"])"####;
    let template = r#"(name: "a", kind: Template, rows: ["xxxxx", "xxxxx", "xxxxx", "xxxxx"])"#;
    for (prefab, passes) in
        [(room, r#"(pass: Flow), (pass: Layout(prefab: "a"))"#), (template, "(pass: TemplateGrid)")]
    {
        let text = format!(
            r#"format: 2, tiles: [(name: "thorns", glyph: 't', step_damage: 1)], prefabs: [{prefab}],
            spawn_points: [(glyph: 'x', spawns: Maybe(tile: "thorns", chance: 0.6))], passes: [{passes}]"#
        );
        for level in levels(&text, 8) {
            assert!(route_damage(&level) == 0 && level.to_string().contains('t'), "{level}");
        }
    }
}

#[test]
fn spikes_in_a_side_view_can_be_jumped() {
    let text = r#"size: (66, 42), moves: Platformer(), passes: [(pass: TemplateGrid),
        (pass: Spread(table: [(tile: "spikes", patches: 20.0, size: (1, 6))]))]"#;
    for level in levels(text, 16) {
        assert!(route_damage(&level) == 0 && level.to_string().contains('v'), "{level}");
    }
}

#[test]
fn the_far_side_of_a_one_way_door_on_a_loop_has_a_way_on() {
    let map = crate::level::sketch::sketch("@→.v.> .###.# .....#");
    let spikes = Cell::new(3, 0);
    assert_eq!(crate::progression::obstructions(&map, &[spikes]), [spikes].into());
}

#[test]
fn a_tile_that_has_become_deadly_can_still_be_spread_and_be_a_rim() {
    for stack in [
        r#"moves: Platformer, passes: [(pass: TemplateGrid), (pass: Spread(table: [(tile: "acid", patches: 20.0, size: (1, 6))]))]"#,
        r#"passes: [(pass: Accrete), (pass: StartAndExit), (pass: Lakes(rim: "acid"))]"#,
    ] {
        let text = format!(
            r#"size: (66, 42), tiles: [(name: "acid", glyph: 'a', step_damage: 99)], {stack}"#
        );
        for level in levels(&text, 12) {
            assert!(level.is_solvable() && level.to_string().contains('a'), "{level}");
        }
    }
}

#[test]
fn what_the_designer_drew_stays_in_the_way() {
    let text = r#"size: (7, 1), tiles: [(name: "thorns", glyph: 't', step_damage: 1)], passes: [
        (pass: Drawing(rows: ["@.t...>"], entities: [(what: "candle", at: (4, 0))])), (pass: Sprinkle(count: 1))]"#;
    let level = &levels(text, 1)[0];
    assert_eq!(
        (route_damage(level), level.map().entity_on(Cell::new(4, 0)).unwrap().role),
        (1, Role::Prop)
    );
}

#[test]
fn a_pattern_may_hang_a_curtain_in_a_doorway_but_not_wall_it_up() {
    for (prop, count) in [("candle", 1), ("statue", 0)] {
        let text = format!(
            r####"size: (5, 3), passes: [(pass: Drawing(rows: ["", "@.>"])),
            (pass: Rewrite(things: [('x', "{prop}")], rules: [(find: ["#", ".", "#"], replace: ["#", "x", "#"])]))]"####
        );
        assert_eq!(count_named(&levels(&text, 1)[0], prop), count);
    }
}

#[test]
fn neither_end_is_put_in_deep_water_or_on_an_island() {
    let text = r#"size: (60, 40), passes: [(pass: Accrete), (pass: Loops),
        (pass: Lakes(tile: "deep_water", count: (3, 6))), (pass: StartAndExit)]"#;
    for level in levels(text, 30) {
        let map = level.map();
        assert!(map.tile(map.start().unwrap()).is_open() && level.is_solvable(), "{level}");
    }
    let island = r#"size: (12, 2), tiles: [(name: "sea", glyph: '~', needs: "flippers")],
        passes: [(pass: Drawing(rows: [".~~.........", "~~~........."])), (pass: StartAndExit(exit: ENDS))]"#;
    for ends in ["Farthest", "Corner"] {
        assert!(
            levels(&island.replace("ENDS", ends), 4)
                .iter()
                .all(|level| level.entities().iter().all(|it| it.cell.x > 2))
        );
    }
}
