//! Painting and linking mechanisms, and watching a player get stuck.

use crate::{EntityKind, grid::Cell};
use egui::Key;

use super::designer::Designer;

/// A designer with a corridor that runs from (1, 1) to (9, 1).
fn at_a_corridor(entities: &str) -> Designer {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corridor.ron");
    let drawing = format!(r#"Drawing(rows: ["", " ...@....>"], entities: [{entities}])"#);
    std::fs::write(&path, format!("Project(size: (11, 3), passes: [(pass: {drawing})])")).unwrap();
    Designer::opens(path)
}

#[test]
fn painted_mechanisms_change_the_verdict() {
    let mut designer = at_a_corridor("");
    assert!(designer.sees("Never stuck"));
    designer.types(Key::B).clicks("Small lock").taps(6, 1);
    assert!(
        designer.sees("Not solvable")
            && designer.sees("the pool “dungeon” of the small lock at (6, 1) has no key")
    );
    designer.clicks("Small key").taps(1, 1);
    assert!(designer.sees("Never stuck · 1 lock"));
    designer.clicks("One way").taps(3, 1);
    assert!(designer.sees("Not solvable"));
    designer.clicks("Left").clicks("Shortcut").taps(3, 1);
    assert!(designer.sees("Never stuck · 1 lock"));
}

#[test]
fn a_drag_links_a_lever_to_a_gate_and_the_link_follows_the_lever() {
    let mut designer = at_a_corridor(r#"(what: "lever", at: (1, 1)), (what: "gate", at: (7, 1))"#);
    let is_barred =
        |designer: &Designer| designer.map().entity_on(Cell::new(7, 1)).unwrap().is_barrier();
    assert!(designer.sees("nothing opens the gate at (7, 1)"));
    assert!(
        designer
            .types(Key::K)
            .strokes((4, 1), (7, 1))
            .sees("begin at a lever, a key, a switch or an enemy")
    );
    assert!(is_barred(designer.strokes((1, 1), (7, 1))));
    assert!(is_barred(designer.types(Key::M).strokes((1, 1), (2, 1))));
    assert!(!is_barred(designer.types(Key::K).strokes((2, 1), (7, 1))));
}

#[test]
fn one_click_plays_the_shortest_way_to_get_stuck() {
    let mut designer = at_a_corridor(
        r#"(what: "small_lock", at: (2, 1)), (what: "small_key", at: (3, 1)), (what: "small_lock", at: (7, 1))"#,
    );
    designer.clicks("Solvable · a player can get stuck");
    assert!(designer.sees("A player can get stuck who spends a small key on the lock at (2, 1), and has none for the small lock at (7, 1)."));
    designer.waits_until(|designer| {
        designer.sees("Step 2 of 2 · last: spend a small key on the small lock · stuck")
    });
    assert!(designer.types(Key::ArrowLeft).sees("Step 1 of 2 · last: take the small key"));
    assert!(designer.types(Key::Escape).session().preview.replay.is_none());
}

#[test]
fn the_graph_lists_each_mechanism_of_cistern_in_the_order_of_play() {
    let mut designer = Designer::opens("cistern");
    for kind in EntityKind::all().filter(|kind| kind.is_mechanism()) {
        assert!(designer.map().of_kind(kind).next().is_some(), "{kind:?}");
    }
    designer.types(Key::Num2);
    assert!(
        ["Small key", "Small lock", "Boss key", "Flippers", "Switch", "One way"]
            .iter()
            .all(|it| designer.sees(it))
    );
}

#[test]
fn the_playtest_says_when_the_player_is_stuck() {
    let mut designer = at_a_corridor(r#"(what: "small_lock", at: (7, 1))"#);
    designer.types(Key::F5).waits_until(|designer| designer.sees("You are stuck"));
}
