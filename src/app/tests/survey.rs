//! The Survey tab.

use egui::vec2;
use egui_kittest::kittest::Queryable;

use super::Designer;
use crate::{app::state::Tab, project::Requirement};

fn surveys(name: &str) -> Designer {
    let mut designer = Designer::opens(name);
    designer
        .clicks("Survey tab")
        .enters("Seeds to survey", "40")
        .waits_until(|designer| designer.sees(" ok, "));
    designer
}

#[test]
fn a_dragged_range_filters_the_sheet_and_becomes_a_requirement() {
    let mut designer = surveys("crypt");
    assert!(designer.sees("40 ok, 0 failed") && designer.sees("40 levels"));
    let rooms = designer.clicks("Keep as baseline").0.get_by_label("Rooms histogram").rect();
    designer.drags(rooms.center(), rooms.right_center() - vec2(2.0, 0.0));
    assert!(!designer.sees("40 levels"));
    designer.clicks("Require 15–17").waits_until(|designer| designer.sees(" ok, "));
    assert!(
        matches!(&designer.project().requirements()[2], Requirement::Metric(range) if range.least == 15.0)
    );
    assert!(designer.sees("40 levels") && designer.sees("baseline"));
    assert!(!designer.clicks("Problems (0)").sees("40 needed one attempt"));
}

#[test]
fn the_sheet_sorts_stars_and_opens_a_seed() {
    let mut designer = surveys("crypt");
    assert!(designer.sees("Seed 1") && !designer.sees("Seed 39"));
    designer.clicks("Reverse the order").clicks("Star seed 39").clicks("Seed 38");
    assert_eq!((designer.project().seed, designer.session().options.tab), (38, Tab::Map));
    assert!(designer.project().text().contains("starred: [39]"));
    assert!(designer.clicks("Survey tab").sees("40 ok"));
}

#[test]
fn failures_are_grouped_by_their_pass_and_lead_to_their_seeds() {
    let mut designer = surveys("burrow");
    designer.clicks("Density").clicks("Heat maps");
    assert!(designer.sees("Exits: brightest"));
    designer.clicks("Run Connect").waits_until(|designer| designer.sees(" ok, "));
    designer.0.get_by_label_contains("Problems (").click();
    assert!(
        designer.waits().sees("seeds failed Solvable")
            && designer.sees("pass “life” (Life) broke the way")
    );
}

#[test]
fn a_survey_can_be_stopped_and_resumed() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Survey tab").enters("Seeds to survey", "50000").clicks("Stop");
    assert!(designer.clicks("Resume").sees("Stop"));
}

#[test]
fn unsolvable_levels_are_counted_and_come_first_though_nothing_is_required() {
    let mut designer = Designer::opens("burrow");
    designer.0.state_mut().session.document.project.require = Some(Vec::new());
    designer.clicks("Run Connect").clicks("Survey tab").enters("Seeds to survey", "40");
    designer.waits_until(|designer| designer.sees(" ok, "));
    assert!(designer.sees("not solvable, ") && !designer.sees("40 ok"));
}

#[test]
fn every_floor_is_surveyed_and_a_failure_leads_to_its_floor() {
    let text = r#"(floors: 3, size: (40, 30), attempts: 1, require: [Complete], passes: [
        (pass: Accrete), (pass: StartAndExit), (pass: Sprinkle(count: 2, things: [("gem", 1)])),
        (pass: LockAndKey(count: 60), depths: 3)])"#;
    let mut designer = Designer::opens("crypt");
    designer.0.state_mut().session.document.project = crate::Project::from_ron(text).unwrap();
    designer.waits().clicks("Survey tab").enters("Seeds to survey", "4");
    designer.waits_until(|designer| designer.sees("0 ok, 4 failed"));
    assert!(designer.sees("12 levels") && designer.sees("Seed 0, depth 3"));

    designer.enters("Last floor to survey", "2").waits_until(|it| it.sees("4 ok, 0 failed"));
    designer.clicks("Totals").enters("Find a thing or a metric", "gem");
    assert!(designer.sees("item:gem") && designer.sees("4.000") && designer.sees("2.00"));
    assert!(!designer.sees("dead_ends"));

    designer.enters("Last floor to survey", "3").waits_until(|it| it.sees("0 ok, 4 failed"));
    designer.0.get_by_label_contains("Problems (").click();
    assert!(designer.waits().sees("No seed meets Complete at depth 3"));
    designer.0.get_by_role_and_label(egui::accesskit::Role::Link, "2").click();
    assert_eq!((designer.waits().project().seed, designer.project().depth), (2, 3));
}

#[test]
fn a_project_with_one_floor_is_plotted_at_ten_depths() {
    let mut designer = Designer::opens("burrow");
    designer.clicks("Survey tab").enters("Seeds to survey", "2").clicks("By depth");
    designer.waits_until(|designer| designer.sees("The mean of 2 seeds at each depth"));
    assert!(designer.sees("Plot of 10 floors by depth"));
}
