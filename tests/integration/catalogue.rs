//! A saved project and a seed give the same level in every release and on every platform.
//!
//! `format1/samples/` holds copies of the samples as they were released, which are never edited,
//! and `catalogue.txt`, with a line for each of their levels. A line changes only where a wrong
//! result is corrected, and then ends in `#` and the reason. The levels are made through the
//! command line, so that the test does not depend on the code that it guards.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use levelloom::Project;
use serde_json::{Value, json};

use crate::hash::stable_hash;

/// The fields of level JSON that format 1 released, apart from the lists of records.
const RELEASED_VALUES: &str =
    "format name seed grid moves width height cells region_of links dead_ends fields";
/// The lists of records, each with its released fields. `jump` is a single record.
const RELEASED_RECORDS: [(&str, &str); 5] = [
    ("jump", "height width"),
    ("tiles", "name glyph walkable opaque climbable colour properties"),
    ("regions", "id kind mandatory tags"),
    ("entities", "id kind name x y element key opened_by links properties"),
    ("elements", "id name regions"),
];

fn frozen_samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format1/samples")
}

fn frozen_sample_names() -> BTreeSet<String> {
    let paths = fs::read_dir(frozen_samples()).unwrap().map(|entry| entry.unwrap().path());
    let projects = paths.filter(|path| path.extension().is_some_and(|kind| kind == "ron"));
    projects.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

/// A hash of every released field of a level's JSON. Fields that are added later do not count.
fn fingerprint(level: &Value) -> u64 {
    let pick = |record: &Value, keys: &str| {
        Value::from_iter(keys.split(' ').map(|key| record[key].clone()))
    };
    let mut released = vec![pick(level, RELEASED_VALUES)];
    for (list, keys) in RELEASED_RECORDS {
        released.push(match &level[list] {
            Value::Array(records) => records.iter().map(|record| pick(record, keys)).collect(),
            record => pick(record, keys),
        });
    }
    stable_hash(Value::Array(released).to_string().as_bytes())
}

/// The catalogue's line for one level, as this build makes it.
fn describe(sample: &str, seed: u64, depth: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| -> Value {
        let output = Command::new(env!("CARGO_BIN_EXE_levelloom"))
            .arg(command)
            .arg(frozen_samples().join(sample).with_extension("ron"))
            .args(["--seeds", &format!("{seed}..{}", seed + 1), "--depth", depth])
            .args(["--jobs", "1", "-o", "output.json"])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{sample}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&fs::read(folder.path().join("output.json")).unwrap()).unwrap()
    };
    let (level, survey) = (run("generate"), run("survey"));
    let [regions, entities] =
        ["regions", "entities"].map(|list| level[list].as_array().unwrap().len());
    format!(
        "{sample} seed {seed} depth {depth}: attempt {}, {regions} regions, {entities} entities, {:016x}",
        survey["rows"][0]["attempts"].as_u64().unwrap(),
        fingerprint(&level)
    )
}

#[test]
fn the_released_samples_give_the_levels_that_they_always_gave() {
    let catalogue = fs::read_to_string(frozen_samples().join("catalogue.txt")).unwrap();
    let (mut samples, mut changes) = (BTreeSet::new(), Vec::new());
    for line in catalogue.lines() {
        let recorded = line.split('#').next().unwrap().trim_end();
        let words = Vec::from_iter(recorded.split([' ', ':']));
        let [sample, "seed", seed, "depth", depth, ..] = words[..] else { panic!("{line}") };
        let actual = describe(sample, seed.parse().unwrap(), depth);
        if actual != recorded {
            changes.push(format!("was {recorded}\nnow {actual}"));
        }
        samples.insert(sample.to_owned());
    }
    assert!(changes.is_empty(), "Released levels have changed:\n{}", changes.join("\n"));
    assert_eq!(samples, frozen_sample_names());
}

#[test]
fn the_built_in_samples_keep_their_names_and_pass_ids() {
    for name in frozen_sample_names() {
        let released = Project::load(frozen_samples().join(&name).with_extension("ron")).unwrap();
        let mut current = Project::sample(&name).unwrap();
        for node in &released.passes {
            current.set(&format!("{}.enabled", node.id), "true").unwrap();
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
