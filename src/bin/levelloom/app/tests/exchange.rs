//! Export and import.

use egui::{Key, Modifiers};
use levelloom::Project;

use super::Designer;

#[test]
fn export_writes_the_final_level_whichever_frame_is_in_view() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level");
    let mut designer = Designer::opens("crypt");
    designer.clicks("First frame").clicks("Export…").clicks("Text (.txt)").clicks("Choose a file…");
    designer.enters("File path", path.to_str().unwrap());
    while designer.waits().sees("Writing") {}
    let written = std::fs::read_to_string(path.with_extension("txt")).unwrap();
    assert_eq!(written, designer.project().generate().unwrap().to_string());
}

#[test]
fn a_range_of_seeds_is_exported_and_one_shortcut_exports_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let files = [7, 8, 9].map(|seed| folder.path().join(format!("level-{seed}.json")));
    let mut designer = Designer::opens("crypt");
    designer
        .clicks("Export…")
        .enters("Number of seeds", "3")
        .clicks("Save this target in the project, to export again");
    designer
        .clicks("Choose a file…")
        .enters("File path", folder.path().join("level").to_str().unwrap());
    while designer.waits().sees("Writing") {}
    for file in &files {
        std::fs::remove_file(file).unwrap();
    }
    designer.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    while designer.waits().sees("Writing") {}
    for file in &files {
        std::fs::remove_file(file).unwrap();
    }

    let path = folder.path().join("saved.ron");
    designer.presses(Modifiers::COMMAND, Key::S).enters("File path", path.to_str().unwrap());
    let mut stranger = Designer::opens(&path);
    assert!(
        stranger
            .presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E)
            .sees("level-{seed}.json ×3")
    );
    assert!(!files[0].exists());
}

#[test]
fn a_saved_target_with_one_name_for_several_seeds_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.ron");
    std::fs::write(&path, r#"(passes: [(pass: Fill)], exports: [(path: "a.txt", seeds: 2)])"#)
        .unwrap();
    let mut designer = Designer::opens(&path);
    designer.clicks("Export…").clicks("Export these now");
    while designer.waits().sees("Writing") {}
    assert!(designer.sees("put {seed} in its name") && !folder.path().join("a.txt").exists());
}

#[test]
fn a_map_is_imported_and_its_cells_are_remapped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hand.txt");
    std::fs::write(&path, "@.o.>").unwrap();
    let mut designer = Designer::opens("crypt");
    designer.presses(Modifiers::COMMAND, Key::I).enters("File path", path.to_str().unwrap());
    assert!(designer.project().size == (5, 1) && designer.sees("Never stuck"));
    assert!(designer.clicks("Tile for o").clicks("wall").sees("Not solvable"));
}
