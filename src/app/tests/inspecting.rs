//! What the map, the graph, the verdict and the inspector tell about a level.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Designer;
use crate::{app::state::Pick, passes::AnyPass, project::samples};

#[test]
fn a_room_picked_in_the_table_or_on_the_map_is_inspected() {
    let mut settings = crate::app::state::Settings::default();
    settings.tables_height = Some(500.0);
    let mut designer = Designer::opens_with("crypt", settings);
    designer.clicks("Map canvas");
    assert!(
        matches!(designer.session().selection.picked, Some(Pick::Cell(_)))
            && designer.sees("Cell (")
    );
    designer.clicks("Red door");
    assert!(designer.sees("What it guards") && designer.selected_element() == Some(0.into()));
    designer.clicks("Red key");
    assert!(designer.sees("Lock and key, frame") && designer.selected_region().is_some());
    designer.clicks("5");
    assert!(designer.sees("Room 5") && designer.selected_region() == Some(5.into()));
}

#[test]
fn every_pass_of_every_sample_can_be_shown_without_changing_the_project() {
    for sample in samples::LEVELS {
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
fn a_field_pass_shows_its_field_and_a_band_is_dragged_over_the_histogram() {
    let mut designer = Designer::opens("cornfield");
    let heat = |designer: &Designer| designer.scene().heat.map(|(name, _)| name.to_owned());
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
        let grid = designer.scene().map.grid;
        assert!(grid.kind == kind && designer.sees("Never stuck ·"));
        let Some(Pick::Cell(cell)) = designer.session().selection.picked else {
            panic!("nothing picked")
        };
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
    assert!(designer.sees("not reachable before “locked_room”"));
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
fn the_table_and_the_inspector_say_why_the_room_of_a_key_is_required() {
    let mut designer = Designer::opens("sanctum");
    let key = designer.map().entities().iter().find(|it| it.name == "boss_key").unwrap().cell;
    designer.clicks("Role").taps(key.x, key.y);
    assert!(designer.sees("required: holds the boss key"));
    assert!(designer.sees("Required: it holds the boss key."));
}

#[test]
fn the_map_and_the_graph_label_the_room_of_a_key() {
    let is_labelled = |designer: &Designer| {
        designer.0.output().shapes.iter().any(|it| {
            matches!(&it.shape, egui::Shape::Text(it) if it.galley.text() == "holds the red key")
        })
    };
    let mut designer = Designer::opens("crypt");
    assert!(is_labelled(&designer));
    assert!(!is_labelled(designer.clicks("More").clicks("Required")));
    assert!(is_labelled(designer.clicks("Graph tab")));
}
