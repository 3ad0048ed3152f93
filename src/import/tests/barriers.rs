//! What bars a way in a map bars it in the level, and nothing else does.

use super::{
    tiled::{FLOOR, group, level, map},
    *,
};

/// A start and an exit at the two ends of the middle row of [`FLOOR`].
const ENDS: &str = r#"<objectgroup name="Ends"><object type="start" x="5" y="15"/>
    <object type="exit" x="35" y="15"/></objectgroup>"#;

fn with_ends(layer: &str, objects: &str) -> Level {
    level(&[FLOOR], &(group(layer, objects) + ENDS))
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let all =
        pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", String::from_iter(all))
}

#[test]
fn a_picture_of_a_back_wall_adds_nothing_to_the_collision_layer() {
    let things = group("Things", r#"<object type="start" x="5" y="15"/>"#);
    for (wall, collision, rest, ground) in [
        ("2222 2222 0000", "0000 0000 1111", "", ".... .... ####"),
        ("0000 0220 0000", "0000 0000 1111", "", ".... .... ####"),
        ("0222 2222 2222", "1000 0000 0000", "", "#... .... ...."),
        ("0000 2200 0000", "1111 0000 0000", &things, "#### @... ...."),
    ] {
        assert_eq!(
            rows(&level(&[("Wall", wall), ("Collision", collision)], rest)),
            ground,
            "{wall}"
        );
    }
}

#[test]
fn enemies_and_pickups_among_obstacles_are_entities() {
    let names = ["wall", "zombie", "health", "table", "", "player", "enemy wall", "exit"];
    let object = |(index, name)| {
        format!(
            r#"<object name="{name}" x="{}" y="{}" width="10" height="10"/>"#,
            index % 4 * 10,
            index / 4 * 10
        )
    };
    let objects = String::from_iter(names.iter().enumerate().map(object));
    for layer in ["Obstacles", "Collisions"] {
        assert_eq!(rows(&level(&[FLOOR], &group(layer, &objects))), "#e$# #@#> ....", "{layer}");
    }
}

#[test]
fn the_path_of_a_moving_platform_is_open() {
    for (layer, name) in [
        ("movement", "platform"),
        ("Things", "platform"),
        ("Platform paths", ""),
        ("Platforms", "path"),
    ] {
        let path = format!(
            r#"<object name="{name}" x="15" y="25"><polyline points="0,0 0,-25"/></object>"#
        );
        let level = level(&[("Collision", "0000 0000 0000 1111")], &(group(layer, &path) + ENDS));
        assert_eq!(rows(&level), ".... @..> .... ####", "{layer}");
        assert_ne!(level.verdict().solvable, None, "{layer}");
    }
}

#[test]
fn a_large_tile_blocks_the_cells_that_it_is_drawn_on() {
    let shape = |attributes| format!("<objectgroup><object {attributes}/></objectgroup>");
    let (whole, corner) =
        (shape(r#"width="20" height="20""#), shape(r#"x="10" width="10" height="10""#));
    let mirrored = 20 | 1_u32 << 31;
    for (size, tile, layer, gid, ground) in [
        ((20, 20), whole, "Boulders", 20, ".... .##. .##."),
        ((20, 20), corner.clone(), "Boulders", 20, ".... ..#. ...."),
        ((20, 20), corner, "Boulders", mirrored, ".... .#.. ...."),
        ((40, 30), properties(&[("collides", "true")]), "Boulders", 20, ".### .### .###"),
        ((20, 20), String::new(), "Collision", 20, ".... .##. .##."),
        ((10, 20), String::new(), "Walls", 20, ".... .... .#.."),
    ] {
        let rest = format!(
            r#"<tileset firstgid="20" name="big" tilewidth="{}" tileheight="{}"><image source="big.png"/>
            <tile id="0">{tile}</tile></tileset><layer name="{layer}" width="4" height="3">
            <data encoding="csv">0,0,0,0,0,0,0,0,0,{gid},0,0</data></layer>"#,
            size.0, size.1
        );
        assert_eq!(rows(&level(&[FLOOR], &rest)), ground, "{size:?} {tile}");
    }
}

#[test]
fn a_layer_is_moved_by_the_nearest_number_of_cells() {
    for (offset, ground) in
        [(12, "..#."), (7, "..#."), (4, ".#.."), (-5, ".#.."), (-8, "#..."), (19, "...#")]
    {
        let moved = format!(r#"name="Collision" offsetx="{offset}""#);
        let map = map(&[("Ground", "1111"), ("Collision", "0200")], "");
        assert_eq!(
            rows(&imported(&[("a.tmx", &map.replace(r#"name="Collision""#, &moved))])),
            ground,
            "{offset}"
        );
    }
}

#[test]
fn a_fence_between_cells_bars_the_steps_across_it_and_no_others() {
    for (fence, is_solvable) in [
        (r#"<object x="20"><polyline points="0,0 0,30"/></object>"#, false),
        (r#"<object x="19" width="2" height="30"/>"#, false),
        (r#"<object x="20"><polyline points="0,0 0,20 0,30 20,30"/></object>"#, false),
        (r#"<object x="20"><polyline points="0,0 0,20"/></object>"#, true),
    ] {
        let level = with_ends("Collisions", fence);
        assert_eq!(level.verdict().solvable, Some(is_solvable), "{fence}\n{level}");
        assert_eq!(level.map().walkable_cells().count(), 12);
    }
}

#[test]
fn a_diagonal_step_does_not_slip_through_a_fence() {
    let corner = r#"<object x="30"><polyline points="0,0 0,20 -30,20"/></object>"#;
    let ends = r#"<object type="start" x="5" y="5"/><object type="exit" x="45" y="35"/>"#;
    let rest = group("Collisions", corner) + &group("Things", ends);
    let project = r#"(size: (5, 4), moves: Eight, require: [], passes: [(pass: Import(file: "a.tmx",
        reading: (layers: [("Ground", Ground), ("Collisions", Collision)])))])"#;
    let level = generated(&[
        ("a.ron", project),
        ("a.tmx", &map(&[("Ground", "11111 11111 11111 11111")], &rest)),
    ]);
    assert_eq!(level.verdict().solvable, Some(false), "{level}");
}

#[test]
fn seen_from_the_side_a_line_is_ground_to_stand_on() {
    let line = group("Collisions", r#"<object y="20"><polyline points="0,0 40,0"/></object>"#);
    let level = level(&[("Sky", "1111 1111 1111")], &(line + ENDS));
    assert_eq!((rows(&level), level.is_solvable()), (".... @..> ####".into(), true));
}

#[test]
fn a_ledge_is_crossed_one_way() {
    for (layer, class, pairs, is_solvable) in [
        ("Collisions", "", &[("enter_from", "left"), ("exit_from", "right")][..], true),
        ("Collisions", "", &[("enter_from", "right"), ("exit_from", "left")], false),
        ("Collisions", "", &[("exit_from", "right")], true),
        ("Things", "ledge", &[("direction", "east")], true),
        ("Things", "ledge", &[("direction", "west")], false),
        ("Collisions", "", &[("direction", "east")], false),
    ] {
        let ledge = format!(
            r#"<object type="{class}" x="20" width="10" height="30">{}</object>"#,
            properties(pairs)
        );
        assert_eq!(with_ends(layer, &ledge).verdict().solvable, Some(is_solvable), "{pairs:?}");
    }
}

#[test]
fn a_tile_can_be_a_ledge() {
    for (side, ground, is_solvable) in
        [("left", "@.O.>", true), ("right", "@.O.>", false), ("", "@.#.>", false)]
    {
        let ends = group(
            "Things",
            r#"<object type="start" x="5" y="5"/><object type="exit" x="45" y="5"/>"#,
        );
        let tile = format!(
            r#"<tileset firstgid="12" name="l"><tile id="0">{}</tile></tileset>"#,
            properties(&[("enter_from", side)])
        );
        let level = level(&[("Ground", "11c11")], &(tile + &ends));
        assert_eq!((rows(&level), level.is_solvable()), (ground.into(), is_solvable));
    }
}

#[test]
fn no_start_or_exit_is_invented() {
    for (text, missing) in [("#...#", "there is no start"), ("#@..#", "there is no exit")] {
        let level = imported(&[("a.txt", text)]);
        assert_eq!((rows(&level), level.is_solvable()), (text.into(), false));
        assert_warns(&level, missing);
    }
}

#[test]
fn the_verdict_is_unknown_where_a_barrier_is_left_out() {
    let solid_door = format!(
        r#"<object type="door" x="15" y="15">{}</object>"#,
        properties(&[("solid", "true")])
    );
    let buried_lock = r#"<object type="enemy" x="15" y="15"/><object type="lock" x="15" y="15"/>"#;
    for (level, barrier) in [
        (with_ends("Things", r#"<object type="spikes" x="15" y="15"/>"#), "`spikes`"),
        (with_ends("Things", r#"<object name="tree" x="10" width="10" height="30"/>"#), "`tree`"),
        (with_ends("Hazards", r#"<object name="a" x="15" y="15"/>"#), "`a`"),
        (with_ends("Things", &solid_door), "`door (solid)`"),
        (
            with_ends(
                "Collisions",
                r#"<object x="30"><polyline points="0,0 0,20 10,20"/></object>"#,
            ),
            "the fence at (3, 1)",
        ),
        (with_ends("Things", buried_lock), "the lock at (1, 1)"),
        (
            level(&[FLOOR, ("Collision", "2000 0000 0000"), ("Lava", "0200 0200 0200")], ENDS),
            "`Lava`",
        ),
        (imported(&[("a.txt", "#@B>#")]), "`B`"),
    ] {
        let verdict = level.verdict();
        assert_eq!(
            (verdict.solvable, verdict.never_stuck, level.is_solvable()),
            (None, None, false),
            "{barrier}"
        );
        assert_warns(&level, &format!("the import left out {barrier}, which may bar the way"));
    }
}

#[test]
fn what_is_harmless_or_left_out_on_purpose_leaves_the_verdict_known() {
    assert!(with_ends("Things", r#"<object type="warp" x="15" y="15"/>"#).is_solvable());
    let covered = [FLOOR, ("Collision", "0220 0000 0000"), ("Lava", "0220 0000 0000")];
    assert!(level(&covered, ENDS).is_solvable());
    let map = map(&[FLOOR], &(group("Things", r#"<object type="spikes" x="15" y="15"/>"#) + ENDS));
    let generate = |objects: &str| {
        let project = format!(
            r#"(format: 2, size: (4, 3), passes: [(pass: Import(file: "a.tmx", reading: (objects: [{objects}])))])"#
        );
        with_files(&[("a.ron", &project), ("a.tmx", &map)], |path| {
            Project::load(path).unwrap().generate()
        })
    };
    assert!(generate(r#"("spikes", Nothing)"#).unwrap().is_solvable());
    assert!(generate("").unwrap_err().to_string().contains("the import left out `spikes`"));
}

#[test]
fn a_cell_that_is_fenced_in_is_no_way_through_and_gets_no_warning() {
    let pen = r#"<object x="20"><polyline points="0,0 0,30"/></object><object x="30"><polyline points="0,0 0,30"/></object>"#;
    let ends = r#"<object type="start" x="5" y="5"/><object type="exit" x="45" y="5"/>"#;
    let level = level(&[("Ground", "11111")], &(group("Collisions", pen) + &group("Things", ends)));
    assert_eq!((level.verdict().solvable, level.map().walkable_cells().count()), (Some(false), 5));
    assert!(level.warnings.iter().all(|it| !it.contains("entered from")), "{:?}", level.warnings);
}
