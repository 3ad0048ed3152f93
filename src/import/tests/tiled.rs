use super::*;
use crate::{level::Moves, params::Property};

/// Tiles 1 and 2 are plain. The others say something about themselves.
const TILESET: &str = r#"<tileset firstgid="1" name="t" tilewidth="10" tileheight="10">
    <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>
    <tile id="3"><objectgroup><object width="4" height="4"/></objectgroup></tile>
    <tile id="4"><objectgroup/></tile>
    <tile id="5" type="water"/>
    <tile id="6" type="bridge"/>
    <tile id="7" type="enemy"><properties><property name="hp" type="int" value="7"/></properties></tile>
    </tileset><tileset firstgid="9" name="collision"/>"#;

/// A map of cells of ten pixels. A layer has a hexadecimal tile number for each cell, and spaces between
/// its rows. It is hidden if its name begins with a dot.
pub fn map(layers: &[(&str, &str)], rest: &str) -> String {
    let layer = |&(name, rows): &(&str, &str)| {
        let tiles = words::joined(rows.chars().filter_map(|it| it.to_digit(16)), ",");
        let (width, height) = (rows.split(' ').next().unwrap().len(), rows.split(' ').count());
        let (visible, name) = (u8::from(!name.starts_with('.')), name.trim_start_matches('.'));
        format!(
            r#"<layer name="{name}" visible="{visible}" width="{width}" height="{height}">
            <data encoding="csv">{tiles}</data></layer>"#
        )
    };
    let layers = String::from_iter(layers.iter().map(layer));
    format!(
        r#"<map orientation="orthogonal" tilewidth="10" tileheight="10">{TILESET}{layers}{rest}</map>"#
    )
}

pub fn level(layers: &[(&str, &str)], rest: &str) -> Level {
    imported(&[("a.tmx", &map(layers, rest))])
}

pub fn group(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub const FLOOR: (&str, &str) = ("Ground", "1111 1111 1111");

#[test]
fn the_ground_comes_from_the_maps_own_collision_data() {
    for (layers, ground) in [
        (&[("Ground", "111"), (".Collision", "020")][..], ".#."),
        (&[("Ground", "661"), ("Collisions", "9a0")], ".#."),
        (&[("Ground", "111 111 111"), ("Collision", "222 212 222")], "### #.# ###"),
        (&[("Below", "111"), ("World", "132"), ("Above Player", "300")], ".#."),
        (&[("Ground", "1456"), ("Details", "0200")], ".#.."),
        (&[("Floor", "1110"), ("Walls", "0200"), ("Roof", "2222")], ".#.#"),
        (&[("Ground", "131"), (".old", "300"), (".collision backup", "002")], ".#."),
        (&[("Lake", "666"), ("Things", "072")], "#.#"),
        (&[("Ground", "1111"), ("Walls", "0220"), ("Collision", "0200")], ".#.."),
        (&[("Ground", "1111"), ("Walls", "0220"), ("Collision", "2000")], "###."),
        (&[("Ground", "111"), ("Walls", "020"), ("EnemyColliders", "200")], ".#."),
        (&[("Ground", "111"), (".Meta", "030")], ".#."),
        (&[("Ground", "111"), (".Old Town/Collision", "020")], ".#."),
        (&[("Ground", "111"), ("Water", "020")], ".#."),
        (&[("Water", "222"), ("Ground", "101")], ".#."),
        (&[("Ground", "000 000 110"), ("Platforms", "000 002 000")], "... ..# ##."),
        (&[("Art", "111"), ("Walkable", "202")], ".#."),
    ] {
        assert_eq!(rows(&level(layers, "")), ground, "{layers:?}");
    }
}

#[test]
fn shapes_are_wall_where_they_cover_the_middle_of_a_cell() {
    for (object, ground) in [
        (r#"<object x="7" y="0" width="20" height="16"/>"#, ".##. .##. ...."),
        (r#"<object x="20" y="0" width="30" height="10" rotation="90"/>"#, ".#.. .#.. .#.."),
        (r#"<object><polygon points="0,0 32,0 0,32"/></object>"#, "###. ##.. #..."),
        (r#"<object width="40" height="30"><ellipse/></object>"#, ".##. #### .##."),
        (r#"<object><polyline points="5,15 35,15"/></object>"#, ".... #### ...."),
    ] {
        assert_eq!(rows(&level(&[FLOOR], &group("Collisions", object))), ground, "{object}");
    }
    let post = r#"<object id="4" x="9" y="9" width="2" height="2"/>"#;
    assert_warns(
        &level(&[FLOOR], &group("Collisions", post)),
        "no wall is made of object 4 of `Collisions`",
    );
}

#[test]
fn a_side_view_has_air_ladders_and_a_platformers_moves() {
    let named =
        [("Background", "111 111 111"), ("Platforms", "000 002 222"), ("Ladders", "000 010 000")];
    let unnamed = [("Tile Layer 1", "000 000 222")];
    for (layers, ground) in [(&named[..], "... .H# ###"), (&unnamed, "... ... ###")] {
        let level = level(layers, "");
        assert_eq!(rows(&level), ground);
        assert!(matches!(level.map().moves, Moves::Platformer(_)));
    }
}

#[test]
fn a_floor_under_everything_is_seen_from_above_and_ends_where_it_is_drawn() {
    let meadow = [("Grass", "111 111 111"), ("Collision", "000 000 222")];
    assert_eq!(level(&meadow, "").map().moves, Moves::Four);
    let chunk = |name: &str, tiles: &str| {
        format!(
            r#"<layer name="{name}"><data encoding="csv"><chunk width="4" height="2">{tiles}</chunk></data></layer>"#
        )
    };
    let map =
        map(&[], &(chunk("Ground", "1,1,1,0,0,0,0,0") + &chunk("Collision", "0,2,0,0,0,0,0,0")));
    assert_eq!(
        rows(&imported(&[("a.tmx", &map.replace("<map", "<map infinite=\"1\""))])),
        ".#.# ####"
    );
}

#[test]
fn objects_are_told_apart_by_their_names_and_properties() {
    let solid = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;
    let things = format!(
        r#"<object name="spawn" x="5" y="5"/><object name="Player" x="5" y="20"/><object type="BossDoor" x="15" y="5"/>
        <object type="Decoration" x="25" y="5"/><object type="Decoration" x="35" y="5">{solid}</object>"#
    );
    let walls = r#"<object y="20" width="20" height="10"/><object name="Exit" x="30" y="20" width="10" height="10"/>"#;
    let level = level(&[FLOOR], &(group("Things", &things) + &group("Collision", walls)));
    assert_eq!(rows(&level), ".D.# @... ##.>");
    assert_warns(&level, "objects are left out: 1 `spawn`");
}

#[test]
fn a_saved_project_with_no_roles_keeps_the_topmost_tile_and_its_old_names() {
    let map = map(&[("Ground", "1115"), (".Collision", "0200")], "");
    let level = |settings: &str| {
        let project =
            format!(r#"(size: (4, 1), passes: [(pass: Import(file: "a.tmx", {settings}))])"#);
        generated(&[("a.ron", &project), ("a.tmx", &map)])
    };
    assert_eq!(rows(&level("")), "...#");
    assert_warns(&level(""), "the collision data in `Collision` is not used");
    for name in ["t 2", "t:1"] {
        assert_eq!(rows(&level(&format!(r#"mapping: [("{name}", "wall")]"#))), ".#.#");
    }
    let renamed = level(r#"reading: (layers: [("Ground", Ground), ("Solid", Collision)])"#);
    assert_warns(&renamed, "`reading.layers` gives no role to `Collision`");
    assert_warns(&renamed, "`reading.layers` names `Solid`");
}

#[test]
fn a_suspect_result_is_said_to_be() {
    assert_warns(&level(&[FLOOR], ""), "the map is all floor");
    assert_warns(&level(&[("Ground", "33")], ""), "the map is all wall");
    assert_warns(&level(&[("Ground", "101")], ""), "nothing in the map says what blocks the way");
    let warps = group("Things", r#"<object type="warp"/><object type="warp"/>"#);
    assert_warns(&level(&[FLOOR], &warps), "objects are left out: 2 `warp`");
    let buried = level(&[("Ground", "31")], &group("Things", r#"<object type="lock"/>"#));
    assert_warns(&buried, "or as a second start or exit: the lock at (0, 0)");
}

#[test]
fn an_object_is_in_the_cell_where_tiled_draws_it() {
    let template =
        ("big.tx", r#"<template><object type="enemy" width="80" height="80"/></template>"#);
    for (head, object, cell) in [
        ("", r#"gid="8" x="10" y="20" width="10" height="10""#, (1, 1)),
        ("", r#"gid="8" x="10" y="20" width="10" height="10" rotation="90""#, (1, 2)),
        ("", r#"template="big.tx" x="10" y="10" width="10" height="10""#, (1, 1)),
        (r#""isometric" tilewidth="20" tileheight="10""#, r#"type="enemy" x="35" y="15""#, (3, 1)),
        (
            r#""isometric" tilewidth="20" tileheight="10""#,
            r#"gid="8" x="30" y="20" width="20" height="40""#,
            (2, 1),
        ),
        (
            r#""hexagonal" tilewidth="5" tileheight="8" hexsidelength="3""#,
            r#"type="enemy" x="13" y="13""#,
            (3, 2),
        ),
    ] {
        let mut map = map(&[FLOOR], &group("Things", &format!("<object {object}/>")));
        if !head.is_empty() {
            map = map.replacen(r#""orthogonal" tilewidth="10" tileheight="10""#, head, 1);
        }
        assert_eq!(
            imported(&[("a.tmx", &map), template]).entities()[0].position(),
            cell,
            "{object}"
        );
    }
}

#[test]
fn a_staggered_map_becomes_a_square_grid_with_the_same_neighbours() {
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        // The middle of each diamond, in half tiles.
        let middle = |(x, y): (i32, i32)| {
            let shift = |line: i32| i32::from((line % 2 == 1) == (index == "odd"));
            if axis == "y" { (2 * x + 1 + shift(y), y + 1) } else { (x + 1, 2 * y + 1 + shift(x)) }
        };
        let middles = Vec::from_iter((0..12).map(|at| middle((at % 4, at / 4))));
        let enemy =
            |(x, y): &(i32, i32)| format!(r#"<object type="enemy" x="{}" y="{}"/>"#, 5 * x, 5 * y);
        let map = map(&[FLOOR], &group("Things", &String::from_iter(middles.iter().map(enemy))));
        let head = format!(r#""staggered" staggeraxis="{axis}" staggerindex="{index}""#);
        let level = imported(&[("a.tmx", &map.replacen(r#""orthogonal""#, &head, 1))]);
        assert_eq!((level.map().walkable_cells().count(), level.entities().len()), (12, 12));
        for (a, b) in (0..144).map(|pair| (pair / 12, pair % 12)) {
            let touch = (middles[a].0.abs_diff(middles[b].0), middles[a].1.abs_diff(middles[b].1))
                == (1, 1);
            let [a, b] = [a, b].map(|it| level.entities()[it].cell);
            assert_eq!(a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1, touch, "{head}");
        }
    }
}

#[test]
fn objects_keep_nested_and_inherited_properties() {
    let objects = r#"<object id="1" type="key" x="5" y="5"/><object id="4" type="key" x="35" y="5"/>
        <object id="2" type="lock" x="15" y="5"><properties>
            <property name="opened_by" type="list"><item type="object" value="1"/></property>
            <property name="stats" type="class"><properties><property name="hp" type="int" value="5"/></properties></property>
            <property name="speed" type="float" value="2"/></properties></object>
        <object id="3" gid="8" x="20" y="10" width="10" height="10"/>"#;
    let level = level(&[FLOOR], &group("Things", objects));
    let [_, _, lock, enemy] = level.entities() else { panic!("{level}") };
    assert_eq!(lock.opened_by(), [0]);
    let wanted = [("speed".into(), Property::Real(2.0)), ("stats.hp".into(), Property::Whole(5))];
    assert_eq!(lock.properties, wanted.into());
    assert_eq!((enemy.name(), &enemy.properties["hp"]), ("enemy", &Property::Whole(7)));
}

#[test]
fn locks_are_as_wide_as_they_are_drawn_and_find_their_keys_by_name() {
    let level = |first: &str, second: &str| {
        let objects = format!(
            r#"<object name="Player" x="5" y="5"/><object name="Goal" x="35" y="5"/>
            <object name="{first}" x="5" y="15"/><object name="{second}" x="35" y="15"/>
            <object name="red_door" x="20" width="2" height="30"><properties>
            <property name="locked" type="bool" value="true"/></properties></object>"#
        );
        level(&[FLOOR], &group("Things", &objects))
    };
    let open = level("red_key", "blue_key");
    assert_eq!((rows(&open), open.is_solvable()), ("@.+> k.+k ..+.".into(), true));
    assert!(!level("blue_key", "red_key").is_solvable());
}

#[test]
fn json_from_before_tiled_1_2_and_a_plain_doctype_are_read() {
    let old = r#"{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "properties": {"music": "cave"},
        "layers": [{"name": "g", "width": 3, "height": 1, "data": [1, 2, 3]}],
        "tilesets": [{"firstgid": 1, "name": "t", "tileproperties": {"1": {"collides": "true"}},
            "tiles": {"2": {"objectgroup": {"objects": [{"width": 8, "height": 8}]}}}}]}"#;
    assert_eq!(rows(&imported(&[("a.json", old)])), ".##");
    let declared = format!(
        "<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">{}",
        map(&[("g", "13")], "")
    );
    assert_eq!(rows(&imported(&[("a.tmx", &declared)])), ".#");
}

#[test]
fn the_original_picture_lies_under_the_ground() {
    let map = r#"<map orientation="orthogonal" tilewidth="2" tileheight="2">
        <tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>
        <layer name="g" width="2" height="1"><data encoding="csv">1,2147483649</data></layer></map>"#;
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    let picture = |tinted: i32| {
        with_files(&[("a.tmx", map)], |path| {
            let mut file = fs::File::create(path.with_file_name("t.png")).unwrap();
            crate::art::Picture { size: (2, 2), pixels: vec![red, green, red, green] }
                .encode(&mut file)
                .unwrap();
            let imported = Imported::read(&Default::default(), path).unwrap();
            let map = imported.map(&Default::default()).unwrap();
            map.picture(&map.scenery.load(), 4, |cell| if cell.x == tinted { blue } else { [0; 4] })
        })
    };
    assert_eq!(picture(-1).pixels[..4], [red, green, green, red]);
    assert_eq!(picture(1).pixels[..4], [red, green, blue, blue]);
}

#[test]
fn an_object_that_is_absurdly_far_away_is_left_out() {
    let far = group("Things", r#"<object type="enemy" x="1e300" y="-1e300"/>"#);
    assert_warns(&level(&[FLOOR], &far), "left out 1 object with no free floor");
}
