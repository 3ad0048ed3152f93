//! A world in the window.

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::Designer;
use crate::{EntityKind, app::state::Tab, passes::World};

impl Designer {
    fn world(&self) -> &World {
        self.project().world.as_ref().unwrap()
    }

    fn chooses(&mut self, level: &str) -> &mut Self {
        self.0.get_by_label_contains(&format!("Level {level}: ")).click();
        self.waits()
    }
}

#[test]
fn a_click_chooses_a_level_and_its_stack_and_another_shows_it_with_its_portals() {
    let mut designer = Designer::opens("delve");
    designer.clicks("World tab").waits_until(|it| it.sees("Level depths.2: Never stuck"));
    designer.reads("The whole world: Never stuck").chooses("caves.1");
    assert_eq!((designer.ids()[0], designer.session().options.tab), ("noise", Tab::World));
    assert!(!designer.session().document.is_unsaved());
    designer.chooses("caves.1");
    assert_eq!(designer.session().options.tab, Tab::Map);
    assert_eq!(designer.map().of_kind(EntityKind::Portal).count(), 2);
}

#[test]
fn a_level_becomes_a_world_with_a_branch_a_lock_and_a_pit_by_the_mouse() {
    let mut designer = Designer::opens("crypt");
    designer.scrolls_to("Make this a world").clicks("Make this a world");
    let (canvas, handle) =
        (designer.0.get_by_label("Flow canvas").rect(), designer.middle_of("Link from main"));
    designer.drags(handle, canvas.left_top() + vec2(110.0, 110.0)).enters("Level name", "cellar");
    assert_eq!(Vec::from_iter(designer.world().ids()), ["main", "cellar"]);
    designer.waits_until(|it| it.sees("The whole world: Never stuck"));
    designer.clicks("Link main to cellar").clicks("Lock");
    designer.waits_until(|it| it.sees("no level holds the “key”"));
    designer.clicks("One way").clicks("A pit, which takes whoever steps on it");
    designer.waits_until(|it| it.sees("A player can get stuck who"));
    designer.types(Key::Delete).waits_until(|it| it.sees("the world is in pieces"));
    designer.presses(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.world().links.len(), 1);
}

#[test]
fn the_playtest_takes_a_portal_and_comes_back() {
    let stack =
        r#"(name: "room", size: (7, 5), passes: [(pass: Drawing(at: (1, 1), rows: ["@>"]))])"#;
    let levels = r#"[(name: "cave", stack: "room", floors: 2, holds: ["start", "exit"])]"#;
    let (folder, text) = (
        tempfile::tempdir().unwrap(),
        format!("(format: 2, stacks: [{stack}], world: (levels: {levels}))"),
    );
    std::fs::write(folder.path().join("a.ron"), text).unwrap();
    let mut designer = Designer::opens(folder.path().join("a.ron"));
    designer.types(Key::F5).reads("Enter, on a portal").types(Key::D).reads("This leads to cave.2");
    designer.types(Key::Enter).reads("cave.2 · turn 2").types(Key::Enter).reads("cave.1 · turn 3");
}

#[test]
fn a_stroke_on_the_whole_world_is_refused() {
    let mut designer = Designer::opens("tower");
    designer.types(Key::B).strokes((2, 2), (5, 2)).reads("choose a level first");
    assert!(!designer.session().document.is_unsaved());
}

#[test]
fn the_export_of_a_whole_world_shows_it() {
    let mut designer = Designer::opens("tower");
    designer.clicks("Export…").reads("Export the world");
    assert!(designer.sees("The level"));
}

#[test]
fn a_floor_of_a_run_is_surveyed_and_exported_as_one_level() {
    let mut designer = Designer::opens("delve");
    designer.clicks("World tab").waits_until(|it| it.sees("Level caves.2: Never stuck"));
    designer.chooses("caves.2").clicks("Survey tab").enters("Seeds to survey", "2");
    designer.waits_until(|it| it.sees("Best seeds"));
    assert!(!designer.sees("By depth"));
    designer.clicks("Export…").reads("This is one level");
    assert!(!designer.sees("A range"));
}

#[test]
fn the_art_shelf_edits_the_art_of_the_chosen_stack_and_runs_no_pass() {
    let mut designer = Designer::opens("saga");
    designer.clicks("World tab").waits_until(|it| it.sees("Level vale: Never stuck"));
    let shared = designer.chooses("vale").project().art.clone();
    let proof = designer.session().preview.outcome().unwrap().analysis.clone();
    designer.clicks("Library tab").clicks("Art").clicks("Tile floor").clicks("Terrain Boards");
    let preview = &designer.waits().session().preview;
    let terrains = &preview.art().settings.terrains;
    assert!(terrains.iter().any(|it| it.tile == "floor" && it.terrain == "Boards"));
    assert!(std::sync::Arc::ptr_eq(&preview.outcome().unwrap().analysis, &proof));
    assert!(designer.project().art == shared);
    assert!(
        designer.clicks("Remove").project().art_in_use() == shared.as_ref() && shared.is_some()
    );
}
