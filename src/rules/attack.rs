//! Attack patterns.

use std::{collections::BTreeSet, path::Path};

use crate::{
    files,
    grid::{Axial, Cell, Grid},
    params::{
        Problem, Rows,
        Step::{Field, Item},
        check_values, params,
    },
};

const LARGEST_FILE_MB: u64 = 4;

params! {
    /// One cell of a pattern.
    pub tuple Hit {
        /// How many cells along the aim.
        ahead: i32 = 1 => within(-32, 32),
        /// How many cells to its right.
        aside: i32 = 0 => within(-32, 32),
        /// The damage there.
        damage: u32 = 1 => within(1, 1_000_000),
    }
}

params! {
    /// A pattern of cells, which is turned toward the aim.
    pub struct Attack {
        /// What cards call it.
        [always] name: String = "attack".into() => identifier(),
        /// The most targets that it hits; 0 is all that it touches.
        targets: u32 = 0 => within(0, 1000).usually(0, 6),
        /// Its cells, and the damage on each.
        [always] cells: Vec<Hit> = vec![Hit::default()],
    }
}

impl Hit {
    /// On hex, a step aside leans back, so that a pattern stays symmetric about its aim.
    pub fn cell(&self, grid: Grid, from: Cell, side: usize) -> Cell {
        let lean = if grid.is_hex() { self.aside.max(0) } else { 0 };
        grid.offset(from, grid.turned(Axial::new(self.ahead - lean, self.aside), side))
    }
}

impl Attack {
    pub fn built_in() -> Vec<Self> {
        // Each is drawn aiming right, with the damage on each cell.
        let drawn: [(_, _, &[&str]); 9] = [
            ("jab", 0, &["@5"]),
            ("spear", 0, &["@432"]),
            ("sweep", 0, &[" 3", "@3", " 3"]),
            ("spin", 0, &["222", "2@2", "222"]),
            ("bolt", 1, &["@333333"]),
            ("cone", 0, &["   1", "  21", "@321", "  21", "   1"]),
            ("bomb", 0, &["  232", "@ 363", "  232"]),
            ("fork", 2, &["  33", " 3", "@", " 3", "  33"]),
            ("seek", 1, &[" 33333", " 33333", "@33333", " 33333", " 33333"]),
        ];
        let attack = |(name, targets, rows): (&str, u32, &[&str])| {
            let rows = Rows(rows.iter().map(|&row| row.into()).collect());
            let (left, top, _) =
                rows.glyphs().find(|&(.., glyph)| glyph == '@').unwrap_or_default();
            let hit = |(x, y, glyph): (i32, i32, char)| {
                Some(Hit { ahead: x - left, aside: y - top, damage: glyph.to_digit(10)? })
            };
            Self { name: name.into(), targets, cells: rows.glyphs().filter_map(hit).collect() }
        };
        drawn.map(attack).into()
    }

    pub fn read_file(path: &Path) -> Result<Vec<Self>, String> {
        let text = files::read_text(path, LARGEST_FILE_MB).map_err(|error| error.to_string())?;
        let mut attacks: Vec<Self> = serde_json::from_str(&text).map_err(|fault| {
            let example = r#"[{"name": "jab", "cells": [[1, 0, 3]]}]"#;
            format!("{}: {fault}; an attack file looks like {example}", path.display())
        })?;
        let first = check_values(&mut attacks).into_iter().chain(problems(&attacks)).next();
        match first {
            Some(Problem { path: steps, message }) => {
                let attack = if let Some(&Item(index)) = steps.first() {
                    format!(" attack {}, `{}`:", index + 1, attacks[index].name)
                } else {
                    String::new()
                };
                Err(format!("{}:{attack} {message}", path.display()))
            }
            None => Ok(attacks),
        }
    }
}

pub(super) fn problems(attacks: &[Attack]) -> impl Iterator<Item = Problem> {
    let mut names = BTreeSet::new();
    attacks.iter().enumerate().filter_map(move |(index, attack)| {
        let (field, message) = if !names.insert(&attack.name) {
            ("name", format!("there is already an attack `{}`", attack.name))
        } else if attack.cells.is_empty() {
            ("cells", "an attack needs at least one cell".into())
        } else {
            return None;
        };
        Some(Problem::new([Item(index), Field(field)], message))
    })
}

#[test]
fn a_file_of_far_too_many_attacks_is_refused_without_comparing_every_pair() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("attacks.json");
    let attacks = Vec::from_iter((0..200_000).map(|name| format!(r#"{{"name":"{name:06}"}}"#)));
    std::fs::write(&path, format!("[{}]", attacks.join(","))).unwrap();
    assert!(Attack::read_file(&path).unwrap_err().ends_with("a list holds at most 4096 items"));
}
