//! The pacing chart, the Library's sheets, and the values of one placed thing.

use egui::vec2;
use egui_kittest::kittest::Queryable;

use super::Designer;
use crate::level::Heading;

#[test]
fn a_curve_is_drawn_by_dragging_and_the_survey_shows_its_spread() {
    let mut designer = Designer::opens("sanctum");
    assert!(designer.sees("on the route"));
    let (before, chart) =
        (designer.map().clone(), designer.0.get_by_label("Chart of danger").rect());
    designer.drags(chart.left_top() + vec2(2.0, 2.0), chart.left_top() + vec2(12.0, 2.0));
    assert_eq!(designer.project().pacing.danger[0], 1.0);
    assert!(*designer.waits().map() != before);
    designer.clicks("Remove the curve of reward");
    assert!(designer.project().pacing.reward.is_empty());

    designer.clicks("Survey tab").enters("Seeds to survey", "8").waits_until(|it| it.sees(" ok, "));
    assert!(designer.clicks("Pacing").sees("Chart of danger"));
}

#[test]
fn all_enemies_are_edited_in_one_sheet() {
    let mut designer = Designer::opens("descent");
    designer
        .clicks("Library tab")
        .clicks("Enemies")
        .clicks("All as one sheet")
        .enters("Hp of slime", "9");
    assert_eq!(designer.project().enemies[1].hp, 9);
}

#[test]
fn one_piece_of_furniture_is_turned_in_the_inspector() {
    let mut designer = Designer::opens("manor");
    let chair = designer
        .map()
        .entities()
        .iter()
        .find(|it| it.name == "chair" && it.facing == Some(Heading::Up))
        .unwrap()
        .cell;
    designer.taps(chair.x, chair.y).clicks("Change this one").clicks("Left");
    assert_eq!(designer.waits().map().entity_on(chair).unwrap().facing, Some(Heading::Left));
}
