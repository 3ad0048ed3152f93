//! Reads a JSON file of attack patterns.

use std::path::Path;

use serde::{Deserialize, Deserializer};

use crate::{
    Files,
    params::{FileContents, Problem, Step, Tree, check_values, read_stored},
    rules::{Attack, attack_problems},
};

const LARGEST_FILE_MB: u64 = 4;

impl<'de> Deserialize<'de> for Attack {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_stored(&Tree::deserialize(input)?)
    }
}

impl FileContents for Vec<Attack> {
    const EXTENSIONS: &[&str] = &["json"];

    fn read(files: &Files, path: &Path) -> Result<Self, String> {
        let text = files.text(path, LARGEST_FILE_MB).map_err(|error| error.to_string())?;
        let mut attacks: Self = serde_json::from_str(&text).map_err(|error| {
            let example = r#"[{"name": "jab", "cells": [[1, 0, 3]]}]"#;
            format!("{}: {error}; an attack file looks like {example}", path.display())
        })?;
        let first = check_values(&mut attacks).into_iter().chain(attack_problems(&attacks)).next();
        let Some(Problem { path: steps, message, .. }) = first else { return Ok(attacks) };
        let attack = match steps.first() {
            Some(&Step::Item(index)) => {
                format!(" attack {}, `{}`:", index + 1, attacks[index].name)
            }
            _ => String::new(),
        };
        Err(format!("{}:{attack} {message}", path.display()))
    }
}

#[test]
fn a_file_of_far_too_many_attacks_is_refused_without_comparing_every_pair() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("attacks.json");
    let attacks = Vec::from_iter((0..200_000).map(|name| format!(r#"{{"name":"{name:06}"}}"#)));
    std::fs::write(&path, format!("[{}]", attacks.join(","))).unwrap();
    assert!(
        Vec::<Attack>::read(&Default::default(), &path)
            .unwrap_err()
            .ends_with("a list holds at most 4096 items")
    );
}
