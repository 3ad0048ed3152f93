//! The window at its least size.

use egui::{Rect, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Designer;
use crate::{
    Project,
    app::{
        command::Command,
        state::{EntryId, Shelf},
    },
    params::{Property, Slot, Value},
    passes::AnyPass,
    project::Node,
};

const CONTROLS: [Role; 6] =
    [Role::Button, Role::CheckBox, Role::ComboBox, Role::Slider, Role::SpinButton, Role::TextInput];

fn in_small_window(sample: &str) -> Designer {
    let mut designer = Designer::opens(sample);
    designer.0.set_size(egui::vec2(1024.0, 640.0));
    designer.waits();
    designer
}

/// The pairs of controls that cover each other, the controls that leave the window, and raw backticks.
fn clashes(designer: &Designer) -> Vec<String> {
    let ctx = &designer.0.ctx;
    // Only egui knows how much of a control its scroll area lets show.
    let widgets = ctx.viewport(|it| {
        let all = it.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        Vec::from_iter(all.map(|it| (it.id.accesskit_id(), it.interact_rect)))
    });
    let nodes = designer.0.query_all_by(|it| CONTROLS.contains(&it.role()));
    let shown = nodes.filter_map(|node| {
        let (node, whole) = (node.accesskit_node(), node.rect());
        let &(_, rect) = widgets.iter().find(|(id, _)| *id == node.locate().0)?;
        rect.is_positive().then(|| (node.label().unwrap_or_default(), rect, whole))
    });
    // A range's two ends lie on its slider, and a room's handle on its card.
    let is_part = |name: &str| ["low", "high"].contains(&name) || name.starts_with("Link from ");
    let shown: Vec<(String, Rect, Rect)> = shown.filter(|it| !is_part(&it.0)).collect();
    assert!(shown.len() > 15);
    let raw = designer.texts().into_iter().filter(|text| text.matches('`').count() > 1);
    let mut clashes = Vec::from_iter(raw.map(|text| format!("there are backticks in {text}")));
    for (index, (name, rect, whole)) in shown.iter().enumerate() {
        if rect.width() + 1.0 < whole.width() {
            clashes.push(format!("{name} is cut off"));
        }
        // A card may hold a button of its own.
        let covers = |other: &Rect| {
            rect.shrink(0.6).intersects(other.shrink(0.6))
                && !(rect.contains_rect(*other) && rect.height() > 40.0)
                && !(other.contains_rect(*rect) && other.height() > 40.0)
        };
        let covered = shown[..index].iter().filter(|(_, other, _)| covers(other));
        clashes.extend(covered.map(|(other, ..)| format!("{name} covers {other}")));
    }
    clashes
}

#[test]
fn no_two_controls_overlap_in_any_tab() {
    let mut found = Vec::new();
    for sample in ["sanctum", "burrow", "descent", "mines"] {
        let mut designer = in_small_window(sample);
        for view in ["Project", "Map tab", "Graph tab", "Library tab", "Flow tab", "Survey tab"] {
            designer.clicks(view);
            found.extend(clashes(&designer).iter().map(|it| format!("{sample}, {view}: {it}")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

/// Gives every optional value a value, and every empty list two items.
fn fill(value: &mut dyn Value) {
    match value.slot() {
        Slot::List(list) => {
            if list.items().is_empty() {
                (0..2).for_each(|_| _ = list.push_default());
            }
            list.items().into_iter().for_each(fill);
        }
        Slot::Optional(optional) => {
            if optional.inner().is_none() {
                optional.set_present(true);
            }
            optional.inner().into_iter().for_each(fill);
        }
        Slot::Record(record) => record.declared_fields().into_iter().for_each(|it| fill(it.value)),
        Slot::Choice(choice) => choice.payload().into_iter().for_each(|it| fill(it)),
        Slot::Properties(all) => all.extend(["a", "b"].map(|it| (it.into(), Property::Whole(1)))),
        _ => {}
    }
}

/// Opens every section of what a command shows, and lists its clashes and the fields from which Tab,
/// after some typing, leads nowhere.
fn faults_of_form(designer: &mut Designer, project: Project, command: Command) -> Vec<String> {
    let session = &mut designer.0.state_mut().session;
    session.document.project = project;
    session.queue.push(command);
    designer.waits();
    for heading in ["Entities in your game", "All settings"] {
        designer.0.query_by_label(heading).into_iter().for_each(|it| it.click_accesskit());
    }
    for _ in 0..5 {
        let closed = designer
            .0
            .query_all_by(|it| it.data().is_expanded() == Some(false) && it.role() == Role::Button);
        closed.for_each(|it| it.click_accesskit());
        designer.0.run_steps(3);
    }
    let mut faults = clashes(designer);
    for index in 0.. {
        let Some(field) = designer.0.query_all_by_role(Role::TextInput).nth(index) else { break };
        let name = field.accesskit_node().label().unwrap_or_default();
        if !field.accesskit_node().is_disabled() && field.rect().left() > 240.0 {
            field.focus();
            designer.0.step();
            designer.0.event(egui::Event::Text("z".into()));
            designer.0.key_press(egui::Key::Tab);
            designer.0.run_steps(3);
            if designer.0.ctx.memory(|it| it.focused().is_none()) {
                faults.push(format!("Tab from {name} loses the focus"));
            }
        }
    }
    faults
}

fn in_tall_window() -> Designer {
    let mut designer = Designer::opens("crypt");
    designer.0.set_size(egui::vec2(1024.0, 4000.0));
    designer
}

#[test]
fn the_form_of_each_pass_is_in_order_with_its_lists_filled() {
    let (mut designer, mut found) = (in_tall_window(), Vec::new());
    for mut pass in AnyPass::offered() {
        pass.fields().into_iter().for_each(|field| fill(field.value));
        let (title, mut project) =
            (pass.title(), Project { size: (24, 24), attempts: 1, ..Project::default() });
        project.passes = vec![Node { id: "only".into(), pass, ..Node::default() }];
        let faults = faults_of_form(&mut designer, project, Command::SelectPass(0));
        found.extend(faults.iter().map(|it| format!("{title}: {it}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_project_and_each_shelf_are_in_order_with_their_lists_filled() {
    let (mut designer, mut found) = (in_tall_window(), Vec::new());
    let mut project = Project { size: (24, 24), attempts: 1, ..Project::default() };
    let is_filled =
        |name: &str| Shelf::holds_field(name) || ["require", "play", "body"].contains(&name);
    project.fields().into_iter().filter(|it| is_filled(it.name)).for_each(|it| fill(it.value));
    let shelves =
        Shelf::ALL.map(|shelf| Command::OpenEntry(EntryId { shelf, ..EntryId::default() }));
    for command in [Command::Deselect].into_iter().chain(shelves) {
        let faults = faults_of_form(&mut designer, project.clone(), command.clone());
        found.extend(faults.iter().map(|it| format!("{command:?}: {it}")));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn an_empty_shelf_leaves_the_inspector_as_wide_as_it_was() {
    let mut designer = Designer::opens("crypt");
    let width = designer.session().settings.inspector_width;
    let shelf = EntryId { shelf: Shelf::Art, ..EntryId::default() };
    designer.0.state_mut().session.queue.push(Command::OpenEntry(shelf));
    assert!(designer.waits().sees("Browse for a tileset"));
    assert_eq!(designer.clicks("Map tab").session().settings.inspector_width, width);
}

#[test]
fn a_form_that_scrolls_shows_its_bar_without_the_pointer() {
    let mut designer = in_small_window("crypt");
    designer.clicks("Project").0.remove_cursor();
    let is_handle = |shape: &egui::Shape| {
        matches!(shape, egui::Shape::Rect(it) if it.fill.a() > 0
            && it.rect.left() > 1000.0
            && it.rect.width() < 12.0
            && it.rect.height() > 40.0)
    };
    assert!(designer.waits().0.output().shapes.iter().any(|it| is_handle(&it.shape)));
}
