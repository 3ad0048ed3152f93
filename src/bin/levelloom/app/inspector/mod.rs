//! The inspector of whatever is selected.

mod bands;
mod element;
mod import;
mod level;
mod pass;
mod provenance;
mod tables;

use egui::{Frame, Margin, ScrollArea, Ui};
use levelloom::internal::{params::Value, project::Project};
pub use tables::Tables;

use super::{
    command::{Command, Commands},
    form::Form,
    look::widgets,
    paint,
    state::{Brush, DrawingTarget, Preview, ProjectChecks, Selection},
};

/// The project's fields that the top bar or the stack shows, or that are not for editing.
const SHOWN_ELSEWHERE: [&str; 7] =
    ["starred", "exports", "format", "size", "seed", "depth", "passes"];

/// The parts of the state that the inspector uses.
pub struct InspectorParts<'a> {
    pub project: &'a mut Project,
    pub checks: &'a ProjectChecks,
    pub preview: &'a mut Preview,
    pub selection: &'a mut Selection,
    pub brush: &'a mut Brush,
    pub commands: Commands<'a>,
}

pub fn ui(ui: &mut Ui, mut parts: InspectorParts) {
    let is_painting = parts.brush.is_painting();
    let subject = (parts.selection.picked.is_some(), parts.selection.pass(), is_painting);
    ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(14, 12)).show(ui, |ui| {
            let target = parts.selection.drawing_target(parts.project);
            if is_painting {
                paint::palette(ui, parts.brush, parts.project, target);
                ui.separator();
            }
            ui.push_id(subject, |ui| match (parts.selection.picked, parts.selection.pass()) {
                _ if is_painting => {
                    if let DrawingTarget::Existing(index) = target {
                        pass::ui(ui, &mut parts, index);
                    }
                }
                (Some(pick), _) => level::ui(
                    ui,
                    pick,
                    parts.project,
                    parts.preview,
                    parts.selection,
                    &mut parts.commands,
                ),
                (None, Some(index)) => pass::ui(ui, &mut parts, index),
                (None, None) => {
                    project_settings(ui, parts.project, parts.checks, &mut parts.commands)
                }
            });
        });
    });
}

fn project_settings(
    ui: &mut Ui,
    project: &mut Project,
    checks: &ProjectChecks,
    commands: &mut Commands,
) {
    ui.heading("Project");
    widgets::hint(ui, "Select a pass to change it, or click the map to inspect it.");
    let end = project.passes.len();
    let known = checks.names_before(project, end);
    let mut form = Form::new(project, end, known, &checks.problems().general);
    let mut fields = project.fields();
    fields.retain(|field| !SHOWN_ELSEWHERE.contains(&field.name));
    fields.sort_by_cached_key(|field| {
        (
            field.name == "art",
            !matches!(field.name, "name" | "grid" | "moves" | "attempts" | "require"),
        )
    });
    form.fields(ui, fields);
    if project.art.is_some() {
        commands.button(
            ui,
            widgets::Button::new(Command::PickSprites.label()),
            Command::PickSprites,
        );
    }
}
