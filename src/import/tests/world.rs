//! Worlds that were made by hand.

use serde_json::{Value, json};

use super::*;
use crate::Verdict;

const SAFE: Verdict = Verdict { solvable: Some(true), never_stuck: Some(true) };

/// A Tiled map from rows in which `#` is wall, with objects such as `("door", (3, 1), json!({"map": "b.tmj"}))`.
fn map(rows: &str, objects: &[(&str, (u32, u32), Value)]) -> String {
    let rows = Vec::from_iter(rows.split(' '));
    let object = |(id, (class, (x, y), properties)): (u32, &(&str, (u32, u32), Value))| {
        let properties = properties
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| json!({"name": name, "value": value}));
        json!({"id": id, "type": class, "x": 16 * x, "y": 16 * y, "width": 16, "height": 16, "properties": Vec::from_iter(properties)})
    };
    let (width, height) = (rows[0].len(), rows.len());
    let tiles = |name, glyph| {
        let data = Vec::from_iter(
            rows.concat()
                .chars()
                .map(|it| u32::from(glyph == '*' || it == glyph) * (1 + u32::from(glyph == '#'))),
        );
        json!({"type": "tilelayer", "name": name, "width": width, "height": height, "data": data})
    };
    let objects = json!({"type": "objectgroup", "name": "things", "objects": Vec::from_iter((1..).zip(objects).map(object))});
    json!({
        "orientation": "orthogonal", "width": width, "height": height, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "tiles", "tilecount": 2, "columns": 2, "tilewidth": 16, "tileheight": 16}],
        "layers": [tiles("ground", '*'), tiles("collision", '#'), objects],
    })
    .to_string()
}

/// A `.world` file of `a.tmj` and `b.tmj`, with the second at some cell.
fn listing((x, y): (i32, i32)) -> String {
    json!({"maps": [{"fileName": "a.tmj", "x": 0, "y": 0}, {"fileName": "b.tmj", "x": 16 * x, "y": 16 * y}]}).to_string()
}

fn world(view: View, place: (i32, i32), a: &str, b: &str) -> Level {
    with_files(&[("w.world", &listing(place)), ("a.tmj", a), ("b.tmj", b)], |path| {
        let project = Project::importing_level(path, "", Some(view)).unwrap().project;
        Project::from_ron(&project.text()).unwrap().generate().unwrap()
    })
}

#[test]
fn a_player_crosses_where_two_maps_touch_and_nowhere_else() {
    let a = map("#### #... ####", &[("start", (1, 1), Value::Null)]);
    let b = map("#### ...# ####", &[("exit", (2, 1), Value::Null)]);
    let joined = world(View::Above, (4, 0), &a, &b);
    assert_eq!((rows(&joined), joined.verdict()), ("######## #@....># ########".into(), SAFE));
    for place in [(4, 1), (5, 0)] {
        let apart = world(View::Above, place, &a, &b);
        assert!(apart.warnings()[0].contains("nobody gets into `b`"), "{:?}", apart.warnings());
    }
}

#[test]
fn a_door_that_names_a_map_leads_there_and_one_to_a_missing_map_is_shut() {
    let a = |properties| {
        map("##### #...# #####", &[("start", (1, 1), Value::Null), ("door", (3, 0), properties)])
    };
    let b = map(
        "####### #..#..# #######",
        &[("door", (1, 1), json!({"map": "a"})), ("exit", (2, 1), Value::Null)],
    );
    let verdict = |properties| world(View::Above, (20, 0), &a(properties), &b).verdict().solvable;
    assert_eq!(verdict(json!({"map": "maps/b.tmj"})), Some(true));
    assert_eq!(verdict(json!({"level": "B", "target_x": 4, "target_y": 1})), Some(false));
    assert_eq!(verdict(json!({"to": "b", "x": 24, "y": 24})), Some(true));
    let lost = world(View::Above, (20, 0), &a(json!({"map": "cellar.tmx"})), &b);
    let report =
        "object 2 of `a` leads to `cellar.tmx`, which the world lacks, so it counts as shut";
    assert!(lost.warnings().iter().any(|it| it.contains(report)), "{:?}", lost.warnings());
    assert_eq!(lost.verdict().solvable, Some(false));
}

#[test]
fn a_fall_leads_into_the_map_below_and_kills_where_there_is_none() {
    let a = map("######## #......# #......# ###..###", &[("start", (1, 2), Value::Null)]);
    let b = map(
        "#......# #......# #......# #......# #......# ########",
        &[("exit", (1, 4), Value::Null)],
    );
    assert_eq!(world(View::Side, (0, 4), &a, &b).verdict(), SAFE);
    let beside = world(View::Side, (8, 0), &a, &b);
    assert!(beside.tile(3, 4).unwrap().is_deadly() && !beside.tile(1, 4).unwrap().walkable);
}

#[test]
fn one_map_of_a_world_says_so_and_a_bundle_holds_them_all() {
    let a = map("#### #... ####", &[("start", (1, 1), Value::Null)]);
    let b = map("#### ...# ####", &[("exit", (2, 1), Value::Null)]);
    with_files(&[("a.tmj", &a), ("w.world", &listing((4, 0))), ("b.tmj", &b)], |path| {
        let world = Project::importing_level(path, "", None).unwrap().world.unwrap();
        assert_eq!(world, path.with_file_name("w.world"));
        let (project, file) = (
            Project::importing_level(&world, "", Some(View::Above)).unwrap().project,
            path.with_file_name("p.ron"),
        );
        fs::write(&file, project.text()).unwrap();
        let bundle = Project::bundle(&file).unwrap().into_bytes();
        assert_eq!(
            rows(&Project::from_files([("p.loom", bundle)]).unwrap().generate().unwrap()),
            "######## #@....># ########"
        );
        fs::remove_file(path.with_file_name("b.tmj")).unwrap();
        let error = Project::importing(&world).unwrap_err().to_string();
        assert!(error.contains("it needs the file b.tmj, which is missing"), "{error}");
    });
}

#[test]
fn a_ladder_that_is_drawn_over_a_floor_leads_through_it() {
    let ladder = |y| ("ladder", (2, y), Value::Null);
    let a = map(
        "##### #...# ##### #...# #####",
        &[
            ("start", (1, 3), Value::Null),
            ("exit", (3, 1), Value::Null),
            ladder(2),
            ladder(3),
            ladder(4),
        ],
    );
    let level = world(View::Side, (9, 0), &a, &map("### #.# ###", &[]));
    assert_eq!(level.verdict(), SAFE);
    assert!(!level.tile(2, 4).unwrap().walkable);
}
