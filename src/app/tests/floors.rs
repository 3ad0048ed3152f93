//! A dungeon of several floors in the window.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Designer;

#[test]
fn the_world_tab_shows_each_floors_verdict_and_goes_to_it() {
    let mut designer = Designer::opens("descent");
    designer.clicks("World tab").waits_until(|designer| designer.sees("Floor 10: Never stuck"));
    let exit = designer.map().exit();
    designer.0.get_by_label_contains("Floor 2: Never stuck").click();
    assert_eq!((designer.waits().project().depth, designer.map().start()), (2, exit));
    designer.clicks("Unfold Rooms").clicks("Run Halls").clicks("Run Outskirts");
    designer.waits_until(|it| it.sees("Floor 9: The project has a problem"));
    assert!(!Designer::opens("crypt").sees("World tab"));
}

#[test]
fn the_playtest_goes_down_to_the_next_floor_and_ends_at_the_last() {
    let mut designer = Designer::opens("descent");
    for depth in ["9", "10"] {
        let exit = designer.enters("Floor number", depth).map().exit().unwrap();
        let steps = [
            (-1, 0, [Key::A, Key::D]),
            (1, 0, [Key::D, Key::A]),
            (0, -1, [Key::W, Key::S]),
            (0, 1, [Key::S, Key::W]),
        ];
        let is_free = |&(x, y, _): &_| designer.map().is_free(exit.shifted(x, y));
        let (.., [off, back]) = steps.into_iter().find(is_free).unwrap();
        designer.taps(exit.x, exit.y).presses(Modifiers::SHIFT, Key::F5).types(off).types(back);
        designer.waits_until(|designer| designer.sees("Depth 10 of 10"));
        if depth == "10" {
            designer.types(Key::Enter).waits_until(|designer| designer.sees("Depth 1 of 10"));
        }
        designer.types(Key::Escape);
    }
}

#[test]
fn survey_plots_a_metric_by_depth() {
    let mut designer = Designer::opens("descent");
    designer.clicks("Survey tab").enters("Seeds to survey", "2").clicks("By depth");
    designer.waits_until(|designer| designer.sees("Plot of 10 floors by depth"));
}

#[test]
fn export_writes_a_range_of_floors() {
    let (folder, mut designer) = (tempfile::tempdir().unwrap(), Designer::opens("descent"));
    designer
        .clicks("Export…")
        .clicks("A range")
        .enters("First floor", "9")
        .clicks("Choose a file…");
    designer.enters("File path", folder.path().join("floor").to_str().unwrap());
    while designer.waits().sees("Writing") {}
    let exists = |depth| folder.path().join(format!("floor-{depth}.json")).exists();
    assert_eq!([8, 9, 10].map(exists), [false, true, true]);
}

#[test]
fn the_add_menu_knows_a_designers_words() {
    for (word, found) in [
        ("door", "Doors"),
        ("lake", "Lakes"),
        ("river", "Lakes"),
        ("stairs", "Start and exit"),
        ("boss", "Boss"),
        ("prefab", "Vaults"),
        ("secret", "Secret room"),
        ("traps", "Spread"),
    ] {
        let mut designer = Designer::opens("crypt");
        designer.clicks("Add").0.get_by_label("Search passes").type_text(word);
        designer.waits().clicks(&format!("Add {found}"));
        assert!(designer.project().passes.iter().any(|node| node.title() == found), "{word}");
        assert!(designer.project().validate().is_ok(), "{word}");
    }
    let mut designer = Designer::opens("crypt");
    designer.clicks("Add").clicks("shop").clicks("Add Shop, as a vault");
    let map = designer.map();
    assert!(map.walkable_cells().any(|cell| map.tags(cell).contains(&"shop".into())));
}
