//! Drives the real workbench through its accessibility tree, as a designer would by hand.

mod designer;
mod hand;
mod keeping;
mod play;
mod survey;

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use self::designer::Designer;
use super::{state::Pick, *};
use crate::{Project, params::words, passes::AnyPass};

#[test]
fn add_a_pass_change_a_value_step_undo_save_and_reopen() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let mut designer = Designer::opens("crypt");
    assert!(designer.sees("Solvable ·"));

    designer.clicks("Rooms pass").clicks("Add").enters("Search passes", "draw");
    assert_eq!(designer.ids()[..3], ["rooms", "drawing", "corridors"]);

    designer.clicks("Rooms pass").enters("Least Count", "20");
    assert_eq!(designer.rooms_in_view(), 20);
    assert!(designer.0.state().title.starts_with('•'));

    designer.clicks("First frame").clicks("Next frame").presses(Modifiers::NONE, Key::ArrowRight);
    assert_eq!((designer.frame(), designer.rooms_in_view()), (2, 3));
    assert!(designer.sees("(3 of 20)"));
    designer.presses(Modifiers::SHIFT, Key::ArrowRight).clicks("Previous frame");
    assert_eq!(designer.rooms_in_view(), 19);

    designer.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.project().passes[0], Project::sample("crypt").unwrap().passes[0]);
    assert_eq!(designer.ids().len(), 6);

    designer.presses(Modifiers::COMMAND, Key::S).enters("File path", path.to_str().unwrap());
    let saved = designer.project().clone();
    assert_eq!(designer.0.state().title, "mine.ron – Levelloom");

    designer.presses(Modifiers::COMMAND, Key::N);
    assert!(designer.ids().is_empty());
    designer.presses(Modifiers::COMMAND, Key::O).enters("File path", path.to_str().unwrap());
    assert_eq!(*designer.project(), saved);
    assert!(designer.session().preview.analysis().unwrap().map == *saved.generate().unwrap().map());
}

#[test]
fn passes_are_dragged_duplicated_renamed_switched_off_and_removed() {
    let mut designer = Designer::opens("crypt");
    let [locks, ends] = ["Lock and key pass", "Start and exit pass"]
        .map(|name| designer.0.get_by_label(name).rect());
    designer.drags(locks.center(), ends.center_top());
    assert_eq!(designer.ids(), ["rooms", "corridors", "locks", "ends", "guards"]);
    assert!(
        designer.sees("Lock and key cannot run") && designer.sees("put a StartAndExit pass above")
    );

    designer.presses(Modifiers::ALT, Key::ArrowDown).presses(Modifiers::COMMAND, Key::D);
    assert_eq!(designer.ids(), ["rooms", "corridors", "ends", "locks", "lock_and_key", "guards"]);
    designer.enters("Pass name", "Vault").clicks("Run Vault");
    assert!(!designer.project().passes[4].enabled);
    designer.enters("Pass id", "rooms");
    assert!(designer.sees("duplicate id") && designer.ids()[4] == "lock_and_key");
    designer.presses(Modifiers::NONE, Key::Delete);
    assert_eq!(*designer.project(), Project::sample("crypt").unwrap());
}

#[test]
fn pinning_keeps_the_rooms_through_a_reroll() {
    let mut designer = Designer::opens("crypt");
    let rooms =
        |designer: &Designer| designer.session().preview.outcome().unwrap().stages[0].map.clone();
    let before = rooms(&designer);
    designer.clicks("Rooms pass").clicks("Pin").clicks("Next seed");
    assert!(rooms(&designer) == before);
    designer.clicks("Pinned");
    assert!(rooms(&designer) != before);
}

#[test]
fn a_whole_drag_is_one_step_of_undo() {
    let mut designer = Designer::opens("crypt");
    let slider = designer.clicks("Corridors pass").0.get_by_label("Loops slider").rect();
    designer.drags(slider.center(), slider.right_center());
    let dragged = designer.project().clone();
    assert_eq!(dragged.passes[1].pass.summary(), "100% loops");
    designer.presses(Modifiers::COMMAND, Key::Z);
    assert!(!designer.session().document.is_unsaved());
    designer.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(*designer.project(), dragged);
}

#[test]
fn unsaved_work_is_asked_about_and_a_bad_file_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.ron");
    std::fs::write(&path, "Project(\n  passes: [(pass: Romos())])").unwrap();
    let mut designer = Designer::opens("crypt");
    let edited = designer.clicks("Next seed").project().clone();
    designer.presses(Modifiers::COMMAND, Key::N).clicks("Cancel");
    designer
        .presses(Modifiers::COMMAND, Key::O)
        .enters("File path", path.to_str().unwrap())
        .clicks("Don't save");
    assert!(designer.sees("bad.ron:2:19: unknown pass `Romos`"));
    assert_eq!(*designer.clicks("Close").project(), edited);
}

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
fn a_room_picked_in_the_table_or_on_the_map_is_inspected() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Map canvas");
    assert!(matches!(designer.session().picked, Some(Pick::Cell(_))) && designer.sees("Cell ("));
    designer.clicks("Red door");
    assert!(designer.sees("What it guards") && designer.session().picked_element() == Some(0));
    designer.clicks("Red key");
    assert!(designer.sees("Lock and key, frame") && designer.session().picked_region().is_some());
    designer.clicks("5");
    assert!(designer.sees("Room 5") && designer.session().picked_region() == Some(5));
}

#[test]
fn every_pass_of_every_sample_can_be_shown_without_changing_the_project() {
    for sample in samples::ALL {
        let mut designer = Designer::opens(sample.name);
        for index in 0..designer.ids().len() {
            designer.0.state_mut().session.select_pass(Some(index));
            designer.waits().presses(Modifiers::NONE, Key::ArrowLeft);
        }
        designer.clicks("Graph tab").0.run();
        assert!(!designer.session().document.is_unsaved(), "{}", sample.name);
    }
}

#[test]
fn a_value_beyond_its_slider_stays_as_the_file_has_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.ron");
    let passes = "(pass: Rooms(count: (50, 900), spacing: 20)), (pass: Corridors(loops: 0.123456))";
    std::fs::write(&path, format!("Project(passes: [{passes}])")).unwrap();
    let mut designer = Designer::opens(&path);
    designer.clicks("Rooms pass").clicks("Corridors pass");
    assert_eq!(*designer.project(), Project::load(&path).unwrap());
}

#[test]
fn every_pass_can_be_added_and_has_an_inspector() {
    let mut designer = Designer::opens("crypt");
    for pass in AnyPass::all() {
        designer.clicks("Add").enters("Search passes", pass.name());
        assert_eq!(designer.project().passes[5].pass, pass.clone().starter());
        assert!(
            designer
                .0
                .query_all_by_role_and_label(Role::Label, &words::title(pass.name()))
                .next()
                .is_some()
        );
        designer.presses(Modifiers::COMMAND, Key::Z);
    }
}

#[test]
fn a_field_pass_shows_its_field_and_a_band_is_dragged_over_the_histogram() {
    let mut designer = Designer::opens("cornfield");
    let heat = |designer: &Designer| {
        designer.session().scene().unwrap().heat.map(|(name, _)| name.to_owned())
    };
    assert_eq!(heat(&designer), None);
    assert_eq!(heat(designer.clicks("Blur pass")).as_deref(), Some("fertility"));

    let [green, blue] = ["green", "blue"].map(|corn| format!("Bound of {corn}_corn"));
    let [green, blue] = [green, blue]
        .map(|name| designer.clicks("Threshold pass").0.get_by_label(&name).rect().center());
    designer.drags(blue, green - egui::vec2(15.0, 0.0));
    let AnyPass::Threshold(threshold) = &designer.project().passes[6].pass else {
        panic!("no Threshold")
    };
    assert_eq!(threshold.bands[2].from, threshold.bands[1].from);
}

#[test]
fn without_connect_the_verdict_blames_life() {
    let mut designer = Designer::opens("burrow");
    designer.clicks("Run Connect").clicks("Life pass").enters("Epochs", "5");
    assert!(designer.sees("Not solvable · Life broke the way"));
    for _ in 0..10 {
        let verdict = designer.clicks("Next seed").session().preview.verdict().unwrap();
        assert!(
            verdict.pass == Some(1) && verdict.headline.contains("Life"),
            "{}",
            verdict.headline
        );
    }
}

#[test]
fn switching_the_grid_keeps_picking_and_sight_working() {
    let mut designer = Designer::opens("crypt");
    for (name, kind) in
        [("Hex pointy", crate::GridKind::HexPointy), ("Hex flat", crate::GridKind::HexFlat)]
    {
        designer.clicks("Project").clicks("Grid").clicks(name).clicks("Map canvas");
        let grid = designer.session().scene().unwrap().map.grid;
        assert!(grid.kind == kind && designer.sees("Solvable ·"));
        let Some(Pick::Cell(cell)) = designer.session().picked else { panic!("nothing picked") };
        assert!(grid.distance(cell, grid.middle()) < 2.5, "{cell}");
    }
    // The middle of an open level is floor to look from.
    designer
        .presses(Modifiers::COMMAND, Key::N)
        .clicks("Don't save")
        .clicks("Grid")
        .clicks("Hex flat");
    designer.clicks("Add").enters("Search passes", "fill").clicks("Map canvas");
    let shapes = |designer: &Designer| designer.0.output().shapes.len();
    let without = shapes(&designer);
    assert!(shapes(designer.presses(Modifiers::NONE, Key::V)) > without);
    assert!(designer.clicks("Sight").sees("Generous"));
}

#[test]
fn selecting_an_elements_pass_says_why_each_room_does_or_does_not_qualify() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Lock and key pass");
    assert!(designer.sees("chosen: 1 room") && designer.sees("not mandatory: "));
    designer.clicks("Key room");
    assert!(designer.sees("not reachable before `locked_room`"));
}

#[test]
fn an_element_is_defined_in_the_inspector() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Add").enters("Search passes", "element").clicks("Define a new element");
    for label in ["room", "Contents (0)", "Add to contents"] {
        designer.0.get_by_label(label).click_accesskit();
        designer.waits();
    }
    let map = &designer.session().preview.outcome().unwrap().analysis.map;
    assert_eq!(map.elements().last().unwrap().name, "my_element");
    assert_eq!(map.entities().last().unwrap().element, Some(map.elements().len() - 1));
}

#[test]
fn the_graph_tab_gives_the_order_of_play_in_every_layout() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Graph tab").clicks("As on the map").clicks("Fold corridors");
    let links =
        designer.0.get_all_by_role(Role::Link).filter_map(|link| link.accesskit_node().label());
    let steps: Vec<String> = links.collect();
    assert_eq!((steps.len(), steps[0].as_str(), steps[5].as_str()), (6, "Start", "Exit"));
    let place = |name: String| steps.iter().position(|step| *step == name).unwrap();
    assert!(
        ["Red", "Blue"]
            .iter()
            .all(|colour| place(format!("{colour} key")) < place(format!("{colour} door")))
    );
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
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());
    designer.presses(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    while designer.waits().sees("Writing") {}
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());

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
fn a_map_is_imported_and_its_cells_are_remapped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hand.txt");
    std::fs::write(&path, "@.o.>").unwrap();
    let mut designer = Designer::opens("crypt");
    designer.presses(Modifiers::COMMAND, Key::I).enters("File path", path.to_str().unwrap());
    assert!(designer.project().size == (5, 1) && designer.sees("Solvable"));
    assert!(designer.clicks("Tile for o").clicks("wall").sees("Not solvable"));
}

#[test]
fn a_sprite_is_picked_by_clicking_and_shows_in_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let [image, path, picture] =
        ["art.png", "art.ron", "out.png"].map(|name| folder.path().join(name));
    let mut encoder = png::Encoder::new(std::fs::File::create(&image).unwrap(), 3, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[0, 0, 0, 9, 200, 9, 0, 0, 0]).unwrap();
    let text = r#"Project(size: (2, 2), art: (image: "art.png", sprite_size: (1, 1)), passes: [(pass: Fill)])"#;
    std::fs::write(&path, text.replace("(1, 1)", "(4, 1)")).unwrap();
    assert!(Project::load(&path).unwrap_err().to_string().contains("art.png is too small"));
    std::fs::write(&path, text).unwrap();
    let mut designer = Designer::opens(&path);
    designer.0.get_by_label("Pick sprites…").click_accesskit();
    designer.waits().waits().clicks("Tileset image").clicks("Close");
    let tiles = &designer.project().art.as_ref().unwrap().tiles;
    assert_eq!(Vec::from_iter(tiles.iter().map(|tile| tile.sprite)), [1]);
    designer.project().generate().unwrap().export(&picture).unwrap();
    let mut colours = crate::level::Picture::read(&picture).unwrap().pixels;
    colours.dedup();
    assert_eq!(colours, [[9, 200, 9, 255]]);
}
