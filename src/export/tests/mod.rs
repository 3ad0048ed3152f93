//! `.ci/check-exports` loads files like these in the programs themselves.

mod bundles;
mod godot;
mod ldtk;
mod table;
mod things;
mod tiled;
mod wide_doors;
mod worlds;

use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::{
    Project,
    engine::{Numbers, Series},
    tiling::tests::studio::Studio,
};

/// Exports some seeds as one batch, and returns its warnings.
fn export(
    project: &Project,
    studio: &Studio,
    name: &str,
    seeds: std::ops::Range<u64>,
) -> Result<Vec<String>, String> {
    let attempt = || {
        let batch = Batch::new(
            &[studio.path(name)],
            Series::new(project, Numbers::counting(seeds.start, seeds.end - seeds.start), None)
                .unwrap(),
            Options::default(),
            project,
            None,
        )?;
        let mut warnings = Vec::new();
        for seed in seeds.clone() {
            warnings.extend(batch.add(&Project { seed, ..project.clone() }.generate()?)?);
        }
        warnings.extend(batch.finish()?);
        Ok::<_, Error>(warnings)
    };
    attempt().map_err(|error| error.to_string())
}

#[test]
fn exports_say_what_is_solid_and_deadly_and_import_back_as_the_same_level() {
    let studio = Studio::default();
    let fields = r#"size: (5, 3), moves: Eight, tiles: [(name: "acid", glyph: 'a', step_damage: 99)],
        props: [(name: "keg", solid: true)],
        passes: [(pass: Drawing(rows: ["@.a.>", "....", ".. ."], entities: [(what: "keg", at: (2, 1))]))]"#;
    let project = studio.project(fields).unwrap();
    for name in ["a.json", "a.tmx", "a.tscn"] {
        export(&project, &studio, name, 0..1).unwrap();
    }
    let level: Value = serde_json::from_str(&studio.read("a.json")).unwrap();
    assert_eq!(named(&level["tiles"], "name", "acid")["deadly"], true);
    assert_eq!(named(&level["entities"], "name", "keg")["solid"], true);
    assert_eq!([&level["squeeze"], &level["verdict"]["solvable"]], [false, false]);
    let scene = studio.read("a.tscn");
    assert!(
        scene.contains("2:0/0/custom_data_7 = true") && scene.contains("parent=\"SolidProps\"")
    );
    for name in ["a.json", "a.tmx"] {
        let text = format!(r#"size: (5, 3), passes: [(pass: Import(file: "{name}"))]"#);
        let back = studio.project(&text).unwrap().generate().unwrap();
        let map = back.map();
        let [acid, keg] = [0, 1].map(|y| crate::grid::Cell::new(2, y));
        assert!(map.tile(acid).is_deadly() && map.has_solid_on(keg), "{name}");
    }
}

fn named<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array()
        .unwrap()
        .iter()
        .find(|it| it[key] == name)
        .unwrap_or_else(|| panic!("no {name}"))
}

/// A wall, a start, two keys, a lock that needs both, and an exit.
fn two_keys(folder: &Path) -> Level {
    let text = r##"{"format": 1, "grid": "square", "moves": "four", "width": 6, "height": 1,
        "tiles": [{"name": "wall", "glyph": "#", "walkable": false}, {"name": "floor", "glyph": "."}],
        "cells": [[0, 1, 1, 1, 1, 1]], "entities": [
        {"kind": "start", "x": 1}, {"kind": "key", "x": 2}, {"kind": "key", "x": 3},
        {"kind": "lock", "x": 4, "opened_by": [1, 2]}, {"kind": "exit", "x": 5}]}"##;
    fs::write(folder.join("two-keys.json"), text).unwrap();
    Project::importing(&folder.join("two-keys.json")).unwrap().generate().unwrap()
}

#[test]
fn a_tile_map_whose_last_byte_does_not_fit_is_an_error() {
    let level = Project::sample("crypt").unwrap().generate().unwrap();
    let options = Options::default();
    for format in FORMATS {
        let Writer::Files(FileWriter::TileMap { write, walls, .. }) = format.writer else {
            continue;
        };
        let job = format.job(&level, "level".as_ref(), &options, Destination::Memory);
        let (atlas, mut whole) = (tile_map(level.map(), &level.art, walls), Vec::<u8>::new());
        write(&job, &atlas, &mut whole).unwrap();
        assert!(write(&job, &atlas, &mut &mut whole[1..]).is_err(), "{}", format.name);
    }
}

#[test]
fn in_tiled_a_lock_keeps_all_of_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    let level = two_keys(folder.path());
    for path in ["level.tmx", "level.tmj"].map(|name| folder.path().join(name)) {
        level.export(&path).unwrap();
        let again = Project::importing(&path).unwrap().generate().unwrap();
        assert_eq!(again.entities()[3].opened_by(), [1, 2]);
    }
}

#[test]
fn each_ldtk_layer_fills_the_list_of_its_type() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.ldtk");
    two_keys(folder.path()).export(&path).unwrap();
    let project: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let layers = &project["levels"][0]["layerInstances"];
    let lengths = [0, 1, 2, 3].map(|layer: usize| {
        ["entityInstances", "gridTiles", "intGridCsv"]
            .map(|list| layers[layer][list].as_array().unwrap().len())
    });
    assert_eq!(lengths, [[5, 0, 0], [0, 1, 0], [0, 6, 0], [0, 0, 6]]);
    assert_eq!(
        layers[2]["gridTiles"][2],
        json!({"px": [64, 0], "src": [32, 0], "t": 1, "f": 0, "a": 1, "d": [2]})
    );
    assert_eq!(layers[3]["intGridCsv"], json!([1, 2, 2, 2, 2, 2]));
}

#[test]
fn a_property_that_a_parameter_replaces_is_reported() {
    let project =
        Project::from_ron(r#"(enemies: [(name: "ogre", properties: {"hp": 99, "cost": 1})])"#)
            .unwrap();
    assert!(project.warnings()[0].message.starts_with(
        "enemy `ogre`: its property `hp` is 99, but exports get its parameter `hp`, which is 3"
    ));
}

#[test]
fn each_tile_map_carries_the_verdict() {
    let studio = Studio::default();
    for (rows, is_solvable) in [("@..>", true), ("@#.>", false)] {
        let level = studio.drawn(r#"tileset: "levelloom:dungeon""#, rows);
        let text = |name| String::from_utf8(level.export_to_memory(name).unwrap().remove(0).bytes);
        let json = |name| serde_json::from_str::<Value>(&text(name).unwrap()).unwrap();
        let (tiled, ldtk) = (json("a.tmj"), json("a.ldtk"));
        assert_eq!(named(&tiled["properties"], "name", "solvable")["value"], is_solvable);
        let fields = &ldtk["levels"][0]["fieldInstances"];
        assert_eq!(named(fields, "__identifier", "solvable")["__value"], is_solvable);
        assert!(text("a.tscn").unwrap().contains(&format!("metadata/solvable = {is_solvable}")));
    }
}

#[test]
fn a_prefab_that_is_flipped_turned_and_moved_as_its_region_says_lies_on_its_room() {
    let rows = ["####+###", "#......#", "#.~~...+", "+.~....#", "#....~.#", "##+#####"];
    let project = Project::from_ron(&format!(
        r#"(tiles: [(name: "pool", glyph: '~', walkable: false)], prefabs: [(name: "bath", rows: {rows:?})],
        size: (120, 90), passes: [(pass: Cycles()), (pass: Layout()), (pass: Mirror())])"#
    ))
    .unwrap();
    let mut ways = std::collections::BTreeSet::new();
    for seed in 0..6 {
        let level = Project { seed, ..project.clone() }.generate().unwrap();
        let drawn = level.to_string();
        let glyph_at = |x: i32, y: i32| drawn.lines().nth(y as usize)?.chars().nth(x as usize);
        for prefab in level.regions().iter().filter_map(|region| region.prefab()) {
            ways.insert((prefab.flipped, prefab.turns));
            let cells =
                (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row.chars()).map(move |it| (it, y)));
            for ((x, glyph), y) in cells {
                let flipped: (i32, i32) = (if prefab.flipped { -x } else { x }, y);
                let (x, y) = (0..prefab.turns).fold(flipped, |(x, y), _| (-y, x));
                let found = glyph_at(prefab.origin.0 + x, prefab.origin.1 + y);
                assert_eq!(found == Some('~'), glyph == '~', "seed {seed}, {prefab:?}");
            }
        }
    }
    assert!(ways.len() >= 6, "{ways:?}");
}

#[test]
fn the_route_of_a_side_view_has_a_flight_for_each_step_and_each_begins_where_the_last_ended() {
    let json = |moves: &str| -> Value {
        let text = format!(
            r#"(size: (9, 6), moves: {moves}, passes: [(pass: Drawing(rows: [".........", ".........",
            ".........", ".........", "@.......>", "WWW..WWWW"]))])"#
        );
        let level = Project::from_ron(&text.replace('W', "#")).unwrap().generate().unwrap();
        serde_json::from_slice(&level.export_to_memory("a.json").unwrap()[0].bytes).unwrap()
    };
    let level = json("Platformer(speed: 7.5)");
    let flights = level["route"].as_array().unwrap()[1..].iter().map(|it| &it["flight"]);
    let flights = Vec::from_iter(flights.map(|it| it.as_array().unwrap()));
    let place = |point: &Value| [&point["x"], &point["y"]].map(|it| it.as_f64().unwrap());
    assert_eq!(place(&flights[0][0]), [0.5, 5.0]);
    assert!(flights.array_windows().all(|[a, b]| place(&a[a.len() - 1]) == place(&b[0])));
    assert_eq!(flights.iter().copied().flatten().filter(|it| it["input"] == "jump").count(), 1);
    assert_eq!(level["jump"], serde_json::json!({"height": 2, "width": 5}));

    let released = json("Platformer(jump_height: 3, jump_width: 4)");
    assert_eq!(released["jump"], serde_json::json!({"height": 3, "width": 4}));
    assert!(json("Four")["route"][1].get("flight").is_none());
}
