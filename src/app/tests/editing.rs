//! The pass stack, its parameters, and undo.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;

use super::Designer;
use crate::{
    Project,
    app::command::Command,
    params::{Names, words},
    passes::AnyPass,
};

#[test]
fn add_a_pass_change_a_value_step_undo_save_and_reopen() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let mut designer = Designer::opens("crypt");
    assert!(designer.sees("Never stuck ·"));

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
    designer.enters("Pass label", "Vault").clicks("Run Vault");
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
    for pass in AnyPass::built_in() {
        designer.clicks("Add").enters("Search passes", pass.name());
        // A Landscape comes with a plan, which goes before it.
        let index = 5 + usize::from(matches!(pass, AnyPass::Landscape(_)));
        assert_eq!(designer.project().passes[index].pass, pass);
        // A pass that writes a plan comes with a Layout, which is then the selected one.
        designer.0.state_mut().session.select_pass(Some(index));
        designer.waits();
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
fn a_games_own_pass_is_added_set_and_stepped_like_any_other() {
    struct Trench;
    impl crate::CustomPass for Trench {
        fn info(&self) -> crate::PassInfo {
            crate::PassInfo::new("top_trench", "Digs along the top.").setting("length", 2)
        }

        fn run(&self, cx: &mut crate::PassContext) -> Result<(), String> {
            for x in 0..cx.number("length") as u32 {
                cx.set_tile(x, 0, "floor")?;
                cx.frame(format_args!("Trench cell {x}"));
            }
            Ok(())
        }
    }

    crate::register_pass(Trench);
    let mut designer = Designer::opens("crypt");
    designer.clicks("Add").enters("Search passes", "trench");
    assert!(designer.ids()[5] == "top_trench" && designer.sees("Digs along the top."));
    designer.enters("Length", "4");
    let dug = |designer: &Designer| designer.map().walkable_cells().filter(|it| it.y == 0).count();
    assert_eq!(dug(&designer), 4);
    assert_eq!(dug(designer.types(Key::ArrowLeft)), 3);
}

#[test]
fn a_command_in_the_same_frame_as_an_undo_finds_the_undone_pass_gone() {
    let mut designer = Designer::opens("crypt");
    let before = designer.project().clone();
    designer.clicks("Add").enters("Search passes", "border");
    designer.0.state_mut().session.queue.extend([Command::Undo, Command::DuplicatePass]);
    assert_eq!(*designer.waits().project(), before);
}

#[test]
fn the_names_on_offer_are_found_once_and_follow_an_edit() {
    let mut designer = Designer::opens("crypt");
    let names = |designer: &Designer| designer.session().checks.names_before(designer.project(), 5);
    let before = names(&designer);
    assert!(std::rc::Rc::ptr_eq(&before, &names(designer.waits())));
    designer.clicks("Library tab").clicks("Tiles").clicks("New tile");
    assert_eq!(names(&designer).of(Names::Tile).len(), before.of(Names::Tile).len() + 1);
}

#[test]
fn a_half_typed_value_is_kept_on_a_click_elsewhere() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Rooms pass").half_enters("Pass id", "halls").clicks("Corridors pass");
    assert_eq!((designer.ids()[0], designer.session().selection.pass()), ("halls", Some(1)));
}

#[test]
fn a_projects_own_requirements_begin_as_those_that_held_by_default() {
    let mut designer = Designer::opens("crypt");
    designer.presses(Modifiers::COMMAND, Key::N).clicks("Add").enters("Search passes", "rooms");
    designer.clicks("Add").enters("Search passes", "start and exit");
    assert!(!designer.project().text().contains("require"));
    designer.clicks("Project").clicks("Set Require");
    assert!(designer.project().text().contains("require: [Solvable, NeverStuck]"));
    assert!(designer.presses(Modifiers::COMMAND, Key::Z).project().require.is_none());
}

#[test]
fn backspace_deletes_on_a_mac_alone_and_the_keypads_plus_scales() {
    let mut designer = Designer::opens("crypt");
    assert_eq!(designer.clicks("Lock and key pass").types(Key::Backspace).ids().len(), 5);
    designer.0.ctx.set_os(egui::os::OperatingSystem::Mac);
    assert_eq!(designer.types(Key::Backspace).ids().len(), 4);
    assert!(designer.presses(Modifiers::COMMAND, Key::Plus).session().settings.scale() > 1.0);
}

#[test]
fn controls_are_named_and_found_by_a_designers_words() {
    let mut designer = Designer::opens("crypt");
    assert!(designer.clicks("Project").clicks("Require (2)").sees("Add a requirement"));
    designer.presses(Modifiers::COMMAND, Key::K).half_enters("Search commands", "sprites");
    assert!(designer.sees("Use a tileset") && designer.sees("Library: Art"));
    designer.types(Key::Escape).clicks("Add").enters("Search passes", "element");
    let count = |label| designer.0.query_all_by_label(label).count();
    assert_eq!(["Name", "Pass label"].map(count), [1, 1]);
}
