//! Groups, variables and formulas.

use egui::{Key, Modifiers, accesskit::Role};
use egui_kittest::kittest::Queryable;

use super::designer::Designer;
use crate::{EntityKind, params::Property};

impl Designer {
    fn cards(&self) -> usize {
        self.0.query_all_by_role(Role::ListBoxOption).count()
    }
}

#[test]
fn the_stack_of_descent_fits_the_window() {
    let designer = Designer::opens("descent");
    let bottoms = designer.0.query_all_by_role(Role::ListBoxOption).map(|it| it.rect().bottom());
    assert!(bottoms.fold(0.0, f32::max) < 900.0 && designer.cards() >= 3);
}

#[test]
fn folding_filtering_and_going_to_a_floor_leave_nothing_to_save() {
    let mut designer = Designer::opens("descent");
    let folded = designer.cards();
    assert_eq!(designer.clicks("Unfold Rooms").cards(), folded + 7);
    assert_eq!(designer.clicks("Forges pass").project().depth, 8);
    assert!(!designer.clicks("This floor").sees("Halls pass"));
    assert_eq!(designer.clicks("This floor").enters("Filter the passes", "caverns").cards(), 3);
    assert!(!designer.session().document.is_unsaved());
}

#[test]
fn a_group_switches_off_as_one() {
    let mut designer = Designer::opens("descent");
    designer.0.state_mut().session.document.project.depth = 3;
    assert!(designer.waits().map().of_kind(EntityKind::Lock).count() > 0);
    assert_eq!(designer.clicks("Run Locks and guards").map().of_kind(EntityKind::Lock).count(), 0);
}

#[test]
fn a_new_variable_drives_a_parameter_through_a_formula() {
    let mut designer = Designer::opens("crypt");
    designer.clicks("Add a variable").enters("Name of the new variable", "halls");
    designer.clicks("Rooms pass").clicks("More for Count").clicks("Use a formula");
    designer.enters("Formula for count", "2 + halls").enters("Halls", "3");
    assert_eq!(designer.project().variables["halls"], Property::Whole(3));
    assert_eq!(designer.rooms_in_view(), 5);
    designer.enters("Formula for count", "2 + hals").reads("the nearest is “halls”");
    assert_eq!(designer.presses(Modifiers::COMMAND, Key::Z).rooms_in_view(), 5);
}
