//! The window at its least size.

use egui::{Rect, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Designer;

const CONTROLS: [Role; 6] =
    [Role::Button, Role::CheckBox, Role::ComboBox, Role::Slider, Role::SpinButton, Role::TextInput];

fn in_small_window(sample: &str) -> Designer {
    let mut designer = Designer::opens(sample);
    designer.0.set_size(egui::vec2(1024.0, 640.0));
    designer.waits();
    designer
}

/// The pairs of controls that cover each other, and the controls that leave the window.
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
    let shown: Vec<(String, Rect, Rect)> = shown.collect();
    assert!(shown.len() > 15);
    let mut clashes = Vec::new();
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
