//! Export and import.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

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
            .sees("level-{seed}.json: 3 seeds")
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

/// A corridor whose hidden `Collision` layer cuts it in two, with an object of an unknown class.
const CUT_CORRIDOR: &str = r#"<map orientation="orthogonal" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>
    <layer name="Ground" width="5" height="1"><data encoding="csv">1,1,1,1,1</data></layer>
    <layer name="Collision" width="5" height="1" visible="0"><data encoding="csv">0,0,2,0,0</data></layer>
    <objectgroup name="Things"><object id="1" type="start" x="4" y="4"/><object id="2" type="exit" x="36" y="4"/>
    <object id="3" type="boulder" x="12" y="4"/></objectgroup></map>"#;

#[test]
fn the_roles_of_layers_and_objects_are_shown_and_can_be_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.tmx");
    std::fs::write(&path, CUT_CORRIDOR).unwrap();
    let mut designer = Designer::opens("crypt");
    designer.drops(&path).waits_until(|it| it.sees("The original"));
    assert!(designer.sees("Imported: walls from “Collision”") && designer.sees("Not solvable"));
    assert!(designer.sees("objects are left out: 1 “boulder”"));
    assert!(designer.clicks("Role of Collision").clicks("Ignored").sees("Never stuck"));
    designer.scrolls_to("Use of boulder");
    assert!(designer.clicks("Use of boulder").clicks("Wall").sees("Not solvable"));
    designer.scrolls_to("Work it out again").clicks("Work it out again");
    assert_eq!(designer.project().generate().unwrap().to_string(), "@.#.>\n");
}

#[test]
fn an_unclear_view_is_asked_for_and_one_click_changes_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tower.txt");
    std::fs::write(&path, "#>#\n#.#\n#.#\n#.#\n#.#\n#@#\n###").unwrap();
    let mut designer = Designer::opens("crypt");
    assert!(designer.drops(&path).sees("From where is this map seen?"));
    assert!(designer.clicks("From the side").sees("Not solvable"));
    assert!(designer.clicks("Above").sees("Never stuck"));
    assert!(designer.clicks("Side").sees("Not solvable"));
}

#[test]
fn naming_a_side_view_in_the_first_pass_gives_the_project_its_moves() {
    let folder = tempfile::tempdir().unwrap();
    let [path, map] = ["my.ron", "hill.txt"].map(|name| folder.path().join(name));
    std::fs::write(&map, "........\n........\n.@....>.\n########").unwrap();
    std::fs::write(&path, "(size: (8, 4), passes: [(pass: Import())])").unwrap();
    let mut designer = Designer::opens(&path);
    designer.clicks("Import pass").clicks("Browse").enters("File path", map.to_str().unwrap());
    assert!(designer.project().generate().unwrap().map().is_side_view());
}

#[test]
fn naming_a_map_in_a_pass_works_out_how_it_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.ron");
    std::fs::write(folder.path().join("cut.tmx"), CUT_CORRIDOR).unwrap();
    std::fs::write(&path, "(size: (5, 1), passes: [(pass: Import())])").unwrap();
    let mut designer = Designer::opens(&path);
    // The menu of the same name comes first.
    designer.clicks("Import pass").0.get_all_by_label("File").last().unwrap().focus();
    designer.waits().0.event(egui::Event::Text("cut.tmx".into()));
    designer.waits().presses(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.project().generate().unwrap().to_string(), "@.#.>\n");
}

#[test]
fn an_export_asks_before_it_replaces_a_map_that_is_not_ours() {
    let folder = tempfile::tempdir().unwrap();
    let [path, map] = ["my.ron", "mine.tmx"].map(|name| folder.path().join(name));
    std::fs::write(&path, r#"(passes: [(pass: Fill)], exports: [(path: "mine.tmx")])"#).unwrap();
    std::fs::write(&map, CUT_CORRIDOR).unwrap();
    let mut designer = Designer::opens(&path);
    for (answer, is_kept) in [("Keep it", true), ("Replace it", false)] {
        designer.clicks("Export…").clicks("Export these now");
        designer
            .waits_until(|it| it.sees("mine.tmx is a file that Levelloom has no record"))
            .clicks(answer);
        while designer.waits().sees("Writing") {}
        assert_eq!(std::fs::read_to_string(&map).unwrap() == CUT_CORRIDOR, is_kept);
    }
}

#[test]
fn a_path_is_browsed_for_and_kept_relative_to_the_project() {
    let folder = tempfile::tempdir().unwrap();
    let [path, map] = ["my.ron", "cut.tmx"].map(|name| folder.path().join(name));
    std::fs::write(&map, CUT_CORRIDOR).unwrap();
    std::fs::write(&path, "(size: (5, 1), passes: [(pass: Import())])").unwrap();
    let mut designer = Designer::opens(&path);
    designer.clicks("Import pass").clicks("Browse").enters("File path", map.to_str().unwrap());
    assert!(designer.project().text().contains(r#"file: "cut.tmx""#));
}
