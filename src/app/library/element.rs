//! A Map Element's roles and their contents, laid out side by side.

use egui::{Align, Color32, Frame, Layout, Ui};

use super::{
    page::{EditorContext, without},
    unused::unused_name,
};
use crate::{
    app::{
        form::ItemEdit,
        look::{
            Symbol, theme,
            widgets::{self, Button},
        },
    },
    params::{Slot, Step, Value, visit},
    passes::{Content, Definition, RoomRole},
};

/// In less than this, a role's contents go above its constraints and not beside them.
const LEAST_WIDTH_FOR_COLUMNS: f32 = 640.0;
/// The fields of a content that are always in view. The others are folded.
const COMMON_FIELDS: [&str; 3] = ["what", "count", "place"];

pub fn ui(ui: &mut Ui, definition: &mut Definition, page: &EditorContext) {
    page.form().fields(ui, without(definition.fields(), &["name", "roles"]));
    let (mut removed, mut renamed) = (None, None);
    for (index, role) in definition.roles.iter_mut().enumerate() {
        let path = [Step::Field("roles"), Step::Item(index)];
        let old_name = role.name.clone();
        ui.push_id(index, |ui| {
            card(theme::panel(), &path, page).show(ui, |ui| {
                if role_ui(ui, role, &path, page) {
                    removed = Some(index);
                }
            });
        });
        if role.name != old_name {
            renamed = Some((old_name, role.name.clone()));
        }
    }
    if let Some((from, to)) = renamed {
        follow_rename(definition, &from, &to);
    }
    if let Some(index) = removed {
        definition.roles.remove(index);
    }
    let add = ui.add(Button::new("Add a role").with(Symbol::Plus));
    if add.on_hover_text("One more room that plays a part in this element").clicked() {
        let taken = Vec::from_iter(definition.roles.iter().map(|role| role.name.clone()));
        let role = RoomRole { contents: vec![new_content()], ..RoomRole::default() };
        definition.roles.push(RoomRole { name: unused_name(&role.name, &taken), ..role });
    }
}

/// Updates the constraints that name a role after the role has been renamed.
fn follow_rename(definition: &mut Definition, from: &str, to: &str) {
    visit(definition, &mut |path, _, slot| {
        if let (Some(Step::Field("role")), Slot::Text(name)) = (path.last(), slot)
            && **name == from
        {
            **name = to.into();
        }
    });
}

fn new_content() -> Content {
    Content { what: "any_enemy".into(), ..Content::default() }
}

/// The frame around one part of the element, with a red edge if that part has a problem.
fn card(fill: Color32, path: &[Step], page: &EditorContext) -> Frame {
    let has_problem = page.problems.iter().any(|problem| problem.path.starts_with(path));
    let edge = if has_problem { theme::error() } else { theme::rule() };
    Frame::new().fill(fill).stroke((1.0, edge)).corner_radius(theme::ROUNDING).inner_margin(10)
}

/// Shows a role, and returns whether the designer asked to remove it.
fn role_ui(ui: &mut Ui, role: &mut RoomRole, path: &[Step], page: &EditorContext) -> bool {
    let heading = |ui: &mut Ui| {
        widgets::section(ui, "Role");
        let (field, entered) = widgets::entered_name(ui, "Role name", &role.name, 160.0);
        field.on_hover_text("What other roles' constraints call it");
        if let Some(name) = entered {
            role.name = name;
        }
        remove_button(ui, &format!("Remove the role {}", role.name))
    };
    let is_removed = ui.horizontal(heading).inner;
    let constraints = |ui: &mut Ui, role: &mut RoomRole| {
        widgets::hint(ui, "Which room plays it");
        page.form().fields(ui, without(role.fields(), &["name", "contents"]));
    };
    if ui.available_width() < LEAST_WIDTH_FOR_COLUMNS {
        contents_ui(ui, &mut role.contents, path, page);
        constraints(ui, role);
    } else {
        ui.spacing_mut().item_spacing.x = 18.0;
        ui.columns_const(|[left, right]| {
            for column in [&mut *left, &mut *right] {
                column.spacing_mut().item_spacing.x = 6.0;
            }
            left.vertical(|ui| constraints(ui, role));
            right.vertical(|ui| contents_ui(ui, &mut role.contents, path, page));
        });
    }
    is_removed
}

fn contents_ui(ui: &mut Ui, contents: &mut Vec<Content>, role_path: &[Step], page: &EditorContext) {
    widgets::hint(ui, "What is put in it, in this order");
    let mut change = None;
    for (index, content) in contents.iter_mut().enumerate() {
        let path = [role_path, &[Step::Field("contents"), Step::Item(index)]].concat();
        ui.push_id(("content", index), |ui| {
            card(theme::card(), &path, page).show(ui, |ui| {
                ui.horizontal(|ui| {
                    if let Some(entity) = page.project.library().example(&content.what) {
                        widgets::entity_icon(ui, &entity);
                    }
                    widgets::section(ui, content.name());
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        let edit = ItemEdit::buttons(ui, content.name(), index);
                        change = edit.map(|edit| (edit, index)).or(change);
                    });
                });
                content_ui(ui, content, page);
            });
        });
    }
    if let Some((edit, index)) = change {
        edit.apply(contents, index);
    }
    let add = ui.add(Button::new("Add a content").with(Symbol::Plus));
    if add.on_hover_text("More to put in the room").clicked() {
        contents.push(new_content());
    }
}

/// Shows the common fields of a content and those that it makes use of, and folds the rest.
fn content_ui(ui: &mut Ui, content: &mut Content, page: &EditorContext) {
    let in_use = [("links", !content.links.is_empty()), ("stamp", !content.stamp.is_empty())];
    let is_shown = |name| COMMON_FIELDS.contains(&name) || in_use.contains(&(name, true));
    let (shown, folded) = content.fields().into_iter().partition(|field| is_shown(field.name));
    page.form().fields(ui, shown);
    page.form().folded(ui, "More", "Stamps, links, labels and growth with depth", folded);
}

fn remove_button(ui: &mut Ui, name: &str) -> bool {
    let button =
        |ui: &mut Ui| ui.add(Button::symbol(Symbol::Cross, name).flat()).on_hover_text(name);
    ui.with_layout(Layout::right_to_left(Align::Center), button).inner.clicked()
}
