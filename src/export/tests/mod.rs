mod bundles;
mod tilesets;

use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::Project;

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
fn a_tile_map_whose_last_byte_does_not_fit_is_a_failure() {
    let level = Project::sample("crypt").unwrap().generate().unwrap();
    let options = Options::default();
    for format in FORMATS {
        let Writer::TileMap { write, can_turn_hexes, .. } = format.writer else { continue };
        let job = format.job(&level, "level".as_ref(), &options, Destination::Memory);
        let (atlas, mut whole) = (tile_map(level.map(), can_turn_hexes), Vec::<u8>::new());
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
