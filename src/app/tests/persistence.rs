//! Saving, autosave, settings, and files that change on disk.

use std::{fs, path::Path};

use eframe::App;
use egui::{Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use super::Designer;
use crate::app::{
    command::Command,
    dialogs::Dialogs,
    state::{Document, Settings, UnsavedWork},
};

const NOTED: &str = "// Mine\nProject(seed: 1, passes: [(pass: Rooms)])";

fn starts_in(folder: &Path) -> Designer {
    Designer::opens_with("crypt", Settings::load(folder))
}

#[test]
fn unsaved_work_is_offered_back_only_once_its_window_is_gone() {
    let home = tempfile::tempdir().unwrap();
    let mut first = starts_in(home.path());
    let edited = first.clicks("Next seed").waits().waits().project().clone();
    assert!(!starts_in(home.path()).sees("Bring back"));
    drop(first);

    let mut second = starts_in(home.path());
    assert_eq!(*second.clicks("Restore").project(), edited);
    assert!(second.session().document.is_unsaved());
    second.presses(Modifiers::COMMAND, Key::Q).clicks("Don't save");
    drop(second);
    assert_eq!(UnsavedWork::find_abandoned(home.path()), []);
}

#[test]
fn the_theme_the_scale_and_recent_files_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("mine.ron");
    let mut designer = starts_in(home.path());
    designer.presses(Modifiers::COMMAND, Key::S).enters("File path", path.to_str().unwrap());
    designer.presses(Modifiers::COMMAND, Key::K).enters("Search commands", "light");
    designer.presses(Modifiers::COMMAND, Key::Minus).waits().waits();
    let settings = Settings::load(home.path());
    assert!(settings.is_light && settings.scale() == 0.9 && settings.recent == [path]);
    assert!(!starts_in(home.path()).0.ctx.global_style().visuals.dark_mode);
}

#[test]
fn a_change_on_disk_reloads_or_asks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, NOTED).unwrap();
    let mut designer = Designer::opens(&path);
    fs::write(&path, NOTED.replace('1', "22")).unwrap();
    designer.waits_until(|designer| designer.project().seed == 22);
    assert!(!designer.session().document.is_unsaved());

    designer.clicks("Next seed");
    fs::write(&path, NOTED.replace('1', "333")).unwrap();
    designer.waits_until(|designer| designer.sees("The file has changed"));
    assert_eq!(designer.clicks("Reload").project().seed, 333);
    assert_eq!(designer.presses(Modifiers::COMMAND, Key::Z).project().seed, 23);
}

/// Opens a project that imports a solvable map, and returns that map's file too.
fn opens_an_import(folder: &Path) -> (Designer, std::path::PathBuf) {
    let [map, path] = ["map.txt", "mine.ron"].map(|name| folder.join(name));
    fs::write(&map, "@.>").unwrap();
    fs::write(&path, r#"Project(size: (3, 1), passes: [(pass: Import(file: "map.txt"))])"#)
        .unwrap();
    (Designer::opens(&path), map)
}

#[test]
fn an_imported_map_is_read_again_when_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (mut designer, map) = opens_an_import(folder.path());
    fs::write(&map, "@#>\n").unwrap();
    assert!(
        !designer
            .waits_until(|designer| designer.sees("Not solvable"))
            .session()
            .document
            .is_unsaved()
    );
}

#[test]
fn the_first_save_of_an_older_file_keeps_a_copy_and_every_save_keeps_the_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, NOTED).unwrap();
    let mut designer = Designer::opens(&path);
    designer.clicks("Next seed").presses(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(folder.path().join("mine.ron.bak")).unwrap(), NOTED);
    designer.clicks("Next seed").presses(Modifiers::COMMAND, Key::S);
    assert_eq!(crate::Project::load(&path).unwrap().seed, 3);
    assert!(fs::read_to_string(&path).unwrap().starts_with("// Mine\nProject(\n    format: 2,"));
    assert!(!folder.path().join("mine.ron.2.bak").exists());
}

#[test]
fn a_failed_save_leaves_the_file_whole_and_the_work_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    fs::write(&path, "Project()").unwrap();
    let mut designer = Designer::opens(&path);
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(designer.clicks("Next seed").presses(Modifiers::COMMAND, Key::S).sees("read-only"));
    assert!(designer.session().document.is_unsaved());
    assert_eq!(fs::read_to_string(&path).unwrap(), "Project()");
}

#[test]
fn a_dropped_project_opens() {
    let mut designer = Designer::opens("crypt");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("projects/mines.ron");
    assert_eq!(designer.drops(&path).project().name, "Mines");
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
    assert!(designer.sees("bad.ron:2:19: unknown pass “Romos”"));
    assert_eq!(*designer.clicks("Close").project(), edited);
}

#[test]
fn an_edit_in_the_same_frame_as_a_save_is_generated_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut designer = Designer::opens("crypt");
    let seed = designer.project().seed;
    let session = &mut designer.0.state_mut().session;
    session.document.project.seed += 1;
    session.queue.push(Command::SaveTo(folder.path().join("mine.ron")));
    assert_eq!(designer.waits().session().preview.outcome().unwrap().seed, seed + 1);
    assert_eq!(designer.presses(Modifiers::COMMAND, Key::Z).project().seed, seed);
}

#[test]
fn a_failed_autosave_is_told_without_waiting_for_input_and_is_tried_again() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("unsaved"), "a file where the folder should be").unwrap();
    let mut designer = starts_in(home.path());
    designer.waits().waits().0.state_mut().session.queue.push(Command::NextSeed);
    let notice = (0..30).find_map(|_| {
        designer.0.step();
        designer.session().notices.current().map(String::from)
    });
    assert!(notice.unwrap().starts_with("Autosave failed"));
    assert!(designer.0.output().viewport_output[&ViewportId::ROOT].repaint_delay.is_zero());
    fs::remove_file(home.path().join("unsaved")).unwrap();
    designer.0.run_steps(40);
    drop(designer);
    assert_eq!(UnsavedWork::find_abandoned(home.path()).len(), 1);
}

#[test]
fn undo_does_not_bring_back_what_an_imported_map_held_before() {
    let folder = tempfile::tempdir().unwrap();
    let (mut designer, map) = opens_an_import(folder.path());
    designer.clicks("Next seed");
    fs::write(&map, "@#>\n").unwrap();
    designer.waits_until(|designer| designer.sees("Not solvable"));
    assert!(designer.presses(Modifiers::COMMAND, Key::Z).sees("Not solvable"));
    assert!(!designer.session().document.is_unsaved());
}

#[test]
fn closing_a_minimised_window_brings_it_back_to_ask() {
    let mut designer = Designer::opens("crypt");
    let (ctx, mut input) = (designer.clicks("Next seed").0.ctx.clone(), egui::RawInput::default());
    input.viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    // No panel is drawn while the window is minimised.
    let mut frame = eframe::Frame::_new_kittest();
    let output = ctx.run_logic(&input, |ctx| designer.0.state_mut().logic(ctx, &mut frame));
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    assert!(designer.waits().sees("Don't save"));
}

#[test]
fn an_exit_that_asks_nothing_keeps_the_last_edit() {
    let home = tempfile::tempdir().unwrap();
    let mut designer = starts_in(home.path());
    designer.0.state_mut().session.document.project.seed = 1234;
    designer.0.state_mut().on_exit(None);
    drop(designer);
    assert_eq!(starts_in(home.path()).clicks("Restore").project().seed, 1234);
}

#[test]
fn a_project_that_is_deleted_on_disk_is_unsaved() {
    let folder = tempfile::tempdir().unwrap();
    let (mut designer, path) = (opens_an_import(folder.path()).0, folder.path().join("mine.ron"));
    fs::remove_file(&path).unwrap();
    designer.waits_until(|it| it.session().document.is_unsaved());
    assert!(!designer.presses(Modifiers::COMMAND, Key::S).session().document.is_unsaved());
    assert!(path.exists());
}

#[test]
fn two_windows_keep_each_others_recent_files() {
    let home = tempfile::tempdir().unwrap();
    let paths = ["first.ron", "second.ron"].map(|name| home.path().join(name));
    let windows = [starts_in(home.path()), starts_in(home.path())];
    for (mut designer, path) in windows.into_iter().zip(&paths) {
        designer.presses(Modifiers::COMMAND, Key::S).enters("File path", path.to_str().unwrap());
        designer.waits().waits();
    }
    assert!(Settings::load(home.path()).recent.iter().eq(paths.iter().rev()));
}

#[test]
fn a_file_dialog_that_fails_slowly_gives_way_to_our_own_and_a_cancel_is_told() {
    let saves = || {
        let dialogs = Dialogs::asking(std::sync::Arc::new(|_| {
            std::thread::sleep(std::time::Duration::from_millis(500));
            None
        }));
        let document = Document::open(Path::new("crypt")).unwrap();
        let mut designer = Designer::works_on(document, Settings::default(), dialogs);
        designer.0.state_mut().session.queue.push(Command::SaveAs);
        designer.0.step();
        designer
    };
    saves().waits_until(|it| it.sees("File path"));
    let mut designer = saves();
    designer.0.event(egui::Event::WindowFocused(false));
    designer.waits_until(|it| it.sees("Not saved: no file was chosen"));
    assert!(!designer.sees("File path"));
}
