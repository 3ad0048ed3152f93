//! Playtest in the window.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Designer;

#[test]
fn a_walk_leaves_the_project_alone_and_its_route_on_the_map() {
    let mut designer = Designer::opens("crypt");
    let start = designer.map().start().unwrap();
    designer
        .types(Key::F5)
        .types(Key::ArrowLeft)
        .types(Key::ArrowLeft)
        .types(Key::R)
        .types(Key::Delete);
    assert!(designer.sees("Depth 1 · turn 2") && designer.sees("30 of 30"));
    designer.types(Key::Escape);
    assert_eq!(
        Vec::from_iter(designer.session().preview.playtest_route.moves.iter().map(|step| step.to)),
        [-1, -2].map(|x| start.shifted(x, 0))
    );
    assert!(!designer.session().document.is_unsaved());
    assert!(designer.clicks("Next seed").session().preview.playtest_route.is_empty());
}

#[test]
fn play_can_begin_on_a_chosen_cell() {
    let mut designer = Designer::opens("crypt");
    let beside = designer.map().exit().unwrap().shifted(-1, 0);
    designer.taps(beside.x, beside.y).presses(Modifiers::SHIFT, Key::F5).types(Key::D);
    designer.waits_until(|designer| designer.sees("Depth 2 ·"));
}

#[test]
fn a_card_is_chosen_played_and_got_back_and_the_run_replays() {
    let mut designer = Designer::opens("mainframe");
    designer.clicks("Playtest").clicks("Seek card").types(Key::F).types(Key::F);
    assert!(!designer.sees("Seek card") && designer.sees("2 discarded · 0 lost"));
    assert!(designer.types(Key::R).sees("0 discarded · 1 lost"));
    designer
        .clicks("Replay")
        .waits_until(|designer| designer.sees("turn 2") && designer.sees("0 discarded · 1 lost"));
}

#[test]
fn the_bot_can_be_watched() {
    let mut designer = Designer::opens("hexkeep");
    designer.types(Key::F5).types(Key::B).waits_until(|designer| designer.sees("Depth 2 ·"));
}

#[test]
fn an_attack_is_painted_in_the_inspector() {
    let mut designer = Designer::opens("mainframe");
    for label in ["Play", "Attacks (9)", "jab"] {
        designer.0.get_all_by_label(label).last().unwrap().click_accesskit();
        designer.waits().waits();
    }
    designer.scrolls_to("Attack grid").clicks("Attack grid");
    assert_eq!(
        Vec::from_iter(designer.project().play.attacks[0].cells.iter().map(|hit| hit.ahead)),
        [1, 2]
    );
}

#[test]
fn the_bots_button_does_not_look_disabled_while_it_is_off() {
    let mut designer = Designer::opens("crypt");
    let ink = designer.types(Key::F5).0.output().shapes.iter().find_map(|it| match &it.shape {
        egui::Shape::Text(text) if text.galley.text() == "Watch the bot" => {
            Some(text.galley.job.sections[0].format.color)
        }
        _ => None,
    });
    assert_eq!(ink, Some(crate::app::look::theme::text()));
}

/// A designer who plays a side view with these rows.
fn plays_a_side_view(rows: &[&str], physics: &str) -> Designer {
    let folder = tempfile::tempdir().unwrap();
    let (path, size) = (folder.path().join("side.ron"), (rows[0].len(), rows.len()));
    let passes = format!("passes: [(pass: Drawing(rows: {rows:?}))]");
    std::fs::write(
        &path,
        format!("(format: 2, size: {size:?}, moves: Platformer({physics}), {passes})"),
    )
    .unwrap();
    let mut designer = Designer::opens(path);
    designer.types(Key::F5);
    designer
}

impl Designer {
    /// Holds keys for some frames, each of which takes a tenth of a second.
    fn holds(&mut self, keys: &[Key], frames: usize) -> &mut Self {
        for pressed in [true, false] {
            let (physical_key, repeat, modifiers) = (None, false, Modifiers::NONE);
            let event = |&key| egui::Event::Key { key, physical_key, pressed, repeat, modifiers };
            self.0.input_mut().events.extend(keys.iter().map(event));
            self.0.run_steps(if pressed { frames } else { 8 });
        }
        self
    }
}

#[test]
fn a_side_view_runs_while_keys_are_held_and_leaves_the_bodys_arc_on_the_map() {
    let air = "................";
    let mut designer =
        plays_a_side_view(&[air, air, air, "@..............>", "###..###########"], "");
    assert!(designer.sees("Space or Z") && !designer.sees("Dash"));
    designer.holds(&[Key::ArrowRight], 2).holds(&[Key::D, Key::Space], 7).types(Key::Escape);
    let [line] = &designer.session().preview.playtest_route.lines[..] else { panic!("one life") };
    let (top, end) = (line.iter().map(|at| at.y).fold(4.0, f32::min), line[line.len() - 1]);
    assert!((top - 1.75).abs() < 0.05 && (end.x - 7.25).abs() < 0.4 && end.y == 4.0, "{line:?}");
}

#[test]
fn a_player_dies_starts_again_dashes_over_the_pit_and_sees_the_replay() {
    let mut designer = plays_a_side_view(&["@....>", "#...##"], "abilities: [Dash]");
    assert!(designer.holds(&[Key::ArrowRight], 5).sees("You have died"));
    assert!(!designer.types(Key::Enter).sees("You have died"));
    designer.holds(&[Key::ArrowRight, Key::X], 4).waits_until(|it| it.sees("Depth 2 ·"));
    assert!(designer.clicks("Replay").sees("Depth 1 ·"));
    designer.waits_until(|it| it.sees("Depth 2 ·") && it.sees("You fall out of the level."));
}

#[test]
fn a_player_in_a_pit_is_told_that_they_are_stuck() {
    let mut designer = plays_a_side_view(&["....", "@..>", "#.##", "#.##", "#.##", "####"], "");
    assert!(!designer.holds(&[], 5).sees("You are stuck"));
    designer.holds(&[Key::ArrowRight], 4).waits_until(|it| it.sees("You are stuck"));
    assert!(!designer.types(Key::Enter).sees("You are stuck"));
}

#[test]
fn the_bot_can_be_watched_in_a_side_view() {
    let mut designer = plays_a_side_view(&["......", "......", "@....>", "##..##"], "");
    designer.types(Key::B).waits_until(|designer| designer.sees("Depth 2 ·"));
}
