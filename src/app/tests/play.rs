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
        Vec::from_iter(designer.session().preview.playtest_route.iter().map(|step| step.to)),
        [-1, -2].map(|x| start.shifted(x, 0))
    );
    assert!(!designer.session().document.is_unsaved());
    assert_eq!(designer.clicks("Next seed").session().preview.playtest_route, []);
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
