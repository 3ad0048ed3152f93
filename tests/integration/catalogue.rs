//! A saved project and a seed give the same level in every release and on every platform.
//!
//! For each format, `samples/` in its folder holds projects and bundles as they were released, which are never edited, and
//! `catalogue.txt`, with a line for each of their levels. A line changes only where a wrong result
//! is corrected, and then ends in `#` and the reason. The levels are made through the command line
//! and the public API, so that the test does not depend on the code that it guards.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use levelloom::{Project, Sprite};
use serde_json::{Value, json};

use crate::hash::stable_hash;

/// Some released fields of level JSON.
struct Fields {
    values: &'static str,
    /// The lists of records, each with its fields. `jump` and `verdict` are single records.
    records: &'static [(&'static str, &'static str)],
}

const BASIC_FIELDS: Fields = Fields {
    values: "format name seed grid moves width height cells region_of links dead_ends fields",
    records: &[
        ("jump", "height width"),
        ("tiles", "name glyph walkable opaque climbable colour properties"),
        ("regions", "id kind mandatory tags"),
        ("entities", "id kind name x y element key opened_by links properties"),
        ("elements", "id name regions"),
    ],
};
/// The rest, but for `route`, which is one of many ways through the same level.
const FURTHER_FIELDS: Fields = Fields {
    values: "depth",
    records: &[
        ("verdict", "solvable never_stuck"),
        ("tiles", "needs step_damage step_turns"),
        ("regions", "bounds centre"),
        ("entities", "pool channel door from stays_open open_when"),
    ],
};

/// The fields that came with format 2.
const SECOND_FIELDS: Fields = Fields {
    values: "id squeeze",
    records: &[
        ("body", "width height"),
        (
            "physics",
            "speed gravity jump_speed max_fall short_hops drop_through abilities dash margin",
        ),
        ("tiles", "deadly platform slope spring liquid"),
        ("regions", "required prefab"),
        ("entities", "to forced gives needs cells container leader solid grants facing"),
    ],
};

fn frozen_samples(format: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format{format}/samples"))
}

/// The file of a project or a bundle. The catalogue leaves out a project's extension.
fn frozen_file(format: u32, name: &str) -> PathBuf {
    frozen_samples(format).join(if name.ends_with(".loom") {
        name.into()
    } else {
        format!("{name}.ron")
    })
}

fn frozen_names(format: u32) -> BTreeSet<String> {
    let names =
        fs::read_dir(frozen_samples(format)).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.into_string().unwrap());
    let projects = names.filter(|name| name.ends_with(".ron") || name.ends_with(".loom"));
    projects.map(|name| name.trim_end_matches(".ron").to_owned()).collect()
}

/// A hash of some fields of a level's JSON, or of each level's in a world's. Fields that are added later do not count.
fn fingerprint(level: &Value, fields: &Fields) -> u64 {
    if let Some(levels) = level["levels"].as_array() {
        let of_levels = levels.iter().map(|level| fingerprint(level, fields).into());
        return stable_hash(
            Value::from_iter(of_levels.chain([level["verdict"].clone()])).to_string().as_bytes(),
        );
    }
    let pick = |record: &Value, keys: &str| {
        Value::from_iter(keys.split(' ').map(|key| record[key].clone()))
    };
    let mut released = vec![pick(level, fields.values)];
    for (list, keys) in fields.records {
        released.push(match &level[list] {
            Value::Array(records) => records.iter().map(|record| pick(record, keys)).collect(),
            record => pick(record, keys),
        });
    }
    stable_hash(Value::Array(released).to_string().as_bytes())
}

/// A hash of the layers and the sprites that a project's art gives a level.
fn sprites_fingerprint(file: &Path, seed: u64, depth: u32) -> u64 {
    let mut project = Project::load(file).unwrap();
    project.set_seed(seed);
    project.set_depth(depth);
    let level = project.generate().unwrap();
    let tiles = level.tile_map();
    let facts = |it: Sprite| {
        (it.sheet(), it.number(), it.is_transposed(), it.is_flipped_x(), it.is_flipped_y())
    };
    let mut released = vec![json!(tiles.cell_size())];
    for layer in tiles.layers() {
        released.push(json!([layer.name(), layer.offset(), layer.opacity()]));
        released.extend(layer.sprites().map(|(x, y, sprite)| json!([x, y, facts(sprite)])));
    }
    released
        .extend((0..level.entities().len()).map(|id| json!(tiles.entity_sprite(id).map(facts))));
    stable_hash(Value::Array(released).to_string().as_bytes())
}

/// The catalogue's line for one level, as this build makes it. It has the fingerprints that the
/// `recorded` line has.
fn describe(format: u32, recorded: &str) -> String {
    let words = Vec::from_iter(recorded.split([' ', ':']));
    let [name, "seed", seed, "depth", depth, ..] = words[..] else { panic!("{recorded}") };
    let (file, folder) = (frozen_file(format, name), tempfile::tempdir().unwrap());
    let run = |command: &str| -> Value {
        let output = Command::new(env!("CARGO_BIN_EXE_levelloom"))
            .arg(command)
            .arg(&file)
            // A world has no one depth.
            .args(if depth == "any" { Vec::new() } else { vec!["--depth", depth] })
            .args(["--seeds", seed, "--jobs", "1", "-o", "output.json"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&fs::read(folder.path().join("output.json")).unwrap()).unwrap()
    };
    let (level, survey) = (run("generate"), run("survey"));
    let levels = level["levels"].as_array().map_or(std::slice::from_ref(&level), Vec::as_slice);
    let [regions, entities] = ["regions", "entities"]
        .map(|list| levels.iter().map(|it| it[list].as_array().unwrap().len()).sum::<usize>());
    let mut line = format!(
        "{name} seed {seed} depth {depth}: attempt {}, {regions} regions, {entities} entities, {:016x}",
        survey["rows"][0]["attempts"].as_u64().unwrap(),
        fingerprint(&level, &BASIC_FIELDS)
    );
    for (word, fields) in [("further", &FURTHER_FIELDS), ("second", &SECOND_FIELDS)] {
        if words.contains(&word) {
            line += &format!(", {word} {:016x}", fingerprint(&level, fields));
        }
    }
    if words.contains(&"sprites") {
        let sprites = sprites_fingerprint(&file, seed.parse().unwrap(), depth.parse().unwrap());
        line += &format!(", sprites {sprites:016x}");
    }
    line
}

#[test]
fn the_released_samples_give_the_levels_that_they_always_gave() {
    expect_catalogue(1);
}

#[test]
fn the_samples_of_format_2_give_the_levels_that_they_always_gave() {
    expect_catalogue(2);
}

fn expect_catalogue(format: u32) {
    let catalogue = fs::read_to_string(frozen_samples(format).join("catalogue.txt")).unwrap();
    let (mut samples, mut changes) = (BTreeSet::new(), Vec::new());
    for line in catalogue.lines() {
        let recorded = line.split('#').next().unwrap().trim_end();
        let actual = describe(format, recorded);
        if actual != recorded {
            changes.push(format!("was {recorded}\nnow {actual}"));
        }
        samples.extend(line.split(' ').next().map(String::from));
    }
    assert!(changes.is_empty(), "Released levels have changed:\n{}", changes.join("\n"));
    assert_eq!(samples, frozen_names(format));
}

#[test]
fn the_built_in_samples_keep_their_names_and_pass_ids() {
    // The other frozen projects show a tileset, an import, a pass or a bundle, and are not built in.
    let is_sample = |name: &String| !name.contains(['_', '.']);
    for format in [1, 2] {
        for name in frozen_names(format).into_iter().filter(is_sample) {
            let released =
                serde_json::to_value(Project::load(frozen_file(format, &name)).unwrap()).unwrap();
            let mut current = Project::sample(&name).unwrap();
            for node in released["passes"].as_array().unwrap() {
                current.set(&format!("{}.enabled", node["id"].as_str().unwrap()), "true").unwrap();
            }
        }
    }
}

#[test]
fn a_fingerprint_follows_every_exported_field_and_ignores_new_ones() {
    let level = json!({
        "format": 1, "name": "a", "seed": "0", "grid": "square", "moves": "platformer",
        "jump": {"height": 2, "width": 3}, "width": 1, "height": 1, "cells": [[0]],
        "tiles": [{"name": "floor", "glyph": ".", "walkable": true, "opaque": false,
                   "climbable": false, "colour": "#000000", "properties": {}}],
        "regions": [{"id": 0, "kind": "room", "mandatory": true, "tags": []}],
        "region_of": [[0]], "links": [], "dead_ends": [], "fields": {},
        "entities": [{"id": 0, "kind": "lock", "name": "door", "x": 0, "y": 0, "element": 0,
                      "key": 1, "opened_by": [1], "links": [], "properties": {}}],
        "elements": [{"id": 0, "name": "vault", "regions": [0]}],
    });
    let fingerprint = |level: &Value| fingerprint(level, &BASIC_FIELDS);
    for record in ["", "/jump", "/tiles/0", "/regions/0", "/entities/0", "/elements/0"] {
        let with = |key: &str| {
            let mut changed = level.clone();
            changed.pointer_mut(record).unwrap()[key] = json!("changed");
            fingerprint(&changed)
        };
        for key in level.pointer(record).unwrap().as_object().unwrap().keys() {
            assert_ne!(with(key), fingerprint(&level), "{record}/{key}");
        }
        assert_eq!(with("added_later"), fingerprint(&level), "{record}");
    }
}
