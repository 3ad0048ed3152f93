//! A project and a seed give the same level in every release and on every platform.
//!
//! After adding a sample, or changing levels on purpose, rewrite `catalogue.txt` with
//! `UPDATE_CATALOGUE=1 cargo test --test catalogue` and review the diff.

mod support;

use std::{env, fs, path::Path};

use levelloom::{Project, RegionKind};
use support::stable_hash;

const SEEDS: [u64; 5] = [0, 1, 7, 1000, u64::MAX];

fn summary(project: &Project) -> String {
    let level = project.generate().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let export = folder.path().join("level.json");
    level.export(&export).unwrap();
    let rooms = level.regions().iter().filter(|region| region.kind() == RegionKind::Room).count();
    let hash = stable_hash(&fs::read(export).unwrap());
    format!("{rooms} rooms, {} entities, JSON {hash:016x}", level.entities().len())
}

fn catalogue(projects: &Path) -> String {
    let mut paths: Vec<_> = (fs::read_dir(projects).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "ron"))
        .collect();
    paths.sort();
    let mut lines = String::new();
    for path in paths {
        let name = path.file_stem().unwrap().display();
        let mut project = Project::load(&path).unwrap();
        for seed in SEEDS {
            project.set_seed(seed);
            lines += &format!("{name} seed {seed}: {}\n", summary(&project));
        }
    }
    lines
}

#[test]
fn every_sample_gives_the_levels_in_the_catalogue() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (path, actual) = (root.join("tests/catalogue.txt"), catalogue(&root.join("projects")));
    if env::var_os("UPDATE_CATALOGUE").is_some() {
        fs::write(&path, &actual).unwrap();
    }
    let recorded = fs::read_to_string(path).unwrap();
    let only_in = |one: &str, other: &str| {
        let lacking = one.lines().filter(|&line| other.lines().all(|known| known != line));
        lacking.collect::<Vec<_>>().join("\n")
    };
    assert!(
        actual.lines().eq(recorded.lines()),
        "Levels have changed.\nRecorded:\n{}\nNow:\n{}\n\
         If that is meant, run `UPDATE_CATALOGUE=1 cargo test --test catalogue`.",
        only_in(&recorded, &actual),
        only_in(&actual, &recorded),
    );
}
