//! An LDtk project is added to, and the rule for replacing holds for each of its levels.

use std::{fs, process::Stdio};

use serde_json::{Value, json};

use super::{CRYPT, Folder};

impl Folder {
    fn levels(&self) -> Vec<Value> {
        let mut world: Value = serde_json::from_slice(&self.written()["w.ldtk"]).unwrap();
        serde_json::from_value(world["levels"].take()).unwrap()
    }

    /// Saves the world in another layout, as its editor does.
    fn edit_world(&self, edit: impl FnOnce(&mut Value)) {
        self.edit("w.ldtk", |text| {
            let mut world = serde_json::from_str(&text).unwrap();
            edit(&mut world);
            format!("{world:#}")
        });
    }
}

#[test]
fn a_second_batch_adds_to_the_first_and_says_to_reopen_the_project() {
    let folder = Folder::new();
    assert!(!folder.run("generate crypt --seeds 0..2 -o w.ldtk").errors.contains("reopen"));
    let first = folder.levels();
    folder.run("generate burrow --seeds 0..3 -o w.ldtk").assert_tells(0, "reopen it");
    assert!(folder.levels().len() == 5 && folder.levels()[..2] == first);
}

#[test]
fn two_projects_of_one_name_each_keep_their_level() {
    let folder = Folder::with_project(CRYPT);
    fs::write(folder.0.path().join("other.ron"), CRYPT).unwrap();
    for project in ["my", "other", "my", "other"] {
        folder.output(&format!("generate {project}.ron -o w.ldtk"));
    }
    assert_eq!(folder.levels().len(), 2);
}

#[test]
fn exports_at_the_same_time_each_leave_their_level() {
    let folder = Folder::new();
    let start = |seed| {
        let mut command = folder.command(&format!("generate crypt --seed {seed} -o w.ldtk"));
        command.stderr(Stdio::null()).spawn().unwrap()
    };
    for mut export in [1, 2, 3, 4].map(start) {
        assert!(export.wait().unwrap().success());
    }
    assert_eq!(folder.levels().len(), 4);
}

#[test]
fn an_edited_level_is_kept_and_its_neighbour_is_still_replaced() {
    let folder = Folder::new();
    folder.output("generate crypt --seeds 0..2 -o w.ldtk");
    folder.edit_world(|world| world["levels"][0]["layerInstances"][3]["intGridCsv"][0] = json!(2));
    let edited = folder.levels();
    let run = folder.run("generate crypt --seeds 0..2 -o w.ldtk");
    run.assert_tells(2, "the level Crypt_0 of w.ldtk has changed since Levelloom wrote it");
    folder.output("generate crypt --seed 1 --set locks.count=1 -o w.ldtk");
    assert!(folder.levels()[0] == edited[0] && folder.levels()[1] != edited[1]);
    folder.output("generate crypt --seed 0 -o w.ldtk --force");
    assert!(folder.levels().len() == 2 && folder.levels()[0] != edited[0]);
}

#[test]
fn a_world_too_large_to_read_again_is_refused_at_its_first_level() {
    let folder = Folder::new();
    let run = folder.run("generate sanctum --seeds 0..700 -o w.ldtk");
    run.assert_tells(2, "MB can be read; about ");
    assert!(folder.written().is_empty() && run.errors.matches("error:").count() == 1);
}
