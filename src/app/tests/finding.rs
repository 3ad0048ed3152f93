//! The best seeds, what a number does, and comparing two levels.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::designer::Designer;
use crate::app::command::Command;

#[test]
fn the_best_seeds_are_starred_and_exported() {
    let (folder, mut designer) = (tempfile::tempdir().unwrap(), Designer::opens("crypt"));
    designer
        .clicks("Survey tab")
        .enters("Seeds to survey", "40")
        .clicks("Best seeds")
        .reads("40 ok");
    designer.0.get_by_label("Weight of Path length").focus();
    designer.waits().types(Key::ArrowRight).reads("The best 10 of 40 seeds");
    let starred = designer.clicks("Star these").project().starred.clone();
    designer.clicks("Export the starred seeds…").clicks("Choose a file…");
    designer
        .enters("File path", folder.path().join("best.json").to_str().unwrap())
        .reads("Exported 10 levels");
    assert!(starred.iter().all(|seed| folder.path().join(format!("best-{seed}.json")).is_file()));
}

#[test]
fn a_number_is_tried_across_its_range_and_a_click_takes_a_value() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Rooms pass").clicks("More for Count").clicks("What does this do?");
    designer.reads("the means of 40 seeds");
    let labels = designer
        .0
        .query_all_by_label_contains("Rooms: ")
        .filter_map(|it| it.accesskit_node().value());
    let means =
        Vec::from_iter(labels.filter_map(|it| it.strip_prefix("Rooms: ")?.parse::<f32>().ok()));
    assert!(means.len() > 2 && means[0] < means[2] && designer.sees("Failures: "), "{means:?}");
    let before = designer.rooms_in_view();
    designer.0.query_all_by_label_contains("Take ").next().unwrap().click();
    assert!(designer.waits().rooms_in_view() < before);
    assert_eq!(designer.presses(Modifiers::COMMAND, Key::Z).rooms_in_view(), before);
}

#[test]
fn a_level_is_compared_with_its_last_save_and_with_another_seed() {
    let mut designer = Designer::opens("crypt");
    let floor = designer.map().walkable_cells().find(|&it| designer.map().is_free(it)).unwrap();
    designer.types(Key::B).clicks("Wall").taps(floor.x, floor.y).types(Key::S);
    designer.0.state_mut().session.queue.push(Command::Compare(None));
    designer.reads("They differ on 1 cell.");
    let next = designer.project().seed + 1;
    designer.clicks("Another seed").reads("Path length ").clicks(&format!("Open seed {next}"));
    assert_eq!(designer.project().seed, next);
}
