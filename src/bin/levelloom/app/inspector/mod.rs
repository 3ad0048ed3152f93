//! The inspector of whatever is selected.

mod bands;
mod element;
mod form;
mod import;
mod leaves;
mod level;
mod paints;
mod pass;
mod pattern;
mod provenance;
mod rows;
mod templates;

use egui::{Frame, Margin, ScrollArea, Ui};
pub use level::describe_element;
use levelloom::internal::params::Value;
pub use templates::TemplatesTab;

use self::form::Form;
use super::{command::Command, look::widgets, paint, state::Session};

/// The project's fields that the top bar or the stack shows, or that are not for editing.
const SHOWN_ELSEWHERE: [&str; 7] =
    ["starred", "exports", "format", "size", "seed", "depth", "passes"];

pub fn ui(ui: &mut Ui, session: &mut Session) {
    let is_painting = session.brush.is_in_hand();
    let subject = (session.picked.is_some(), session.pass, is_painting);
    ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(14, 12)).show(ui, |ui| {
            if is_painting {
                paint::palette(ui, session);
                ui.separator();
            }
            let (drawing, is_there) = session.drawing_place();
            ui.push_id(subject, |ui| match (session.picked, session.pass) {
                _ if is_painting && is_there => pass::ui(ui, session, drawing),
                _ if is_painting => {}
                (Some(pick), _) => level::ui(ui, session, pick),
                (None, Some(index)) => pass::ui(ui, session, index),
                (None, None) => project(ui, session),
            });
        });
    });
}

fn project(ui: &mut Ui, session: &mut Session) {
    ui.heading("Project");
    widgets::hint(ui, "Select a pass to change it, or click the map to inspect it.");
    let end = session.document.project.passes.len();
    let (known, project) = (session.names_before(end), &mut session.document.project);
    let mut form = Form::new(project, end, known, &session.problems.general);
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
        widgets::command_button(
            ui,
            session,
            widgets::Button::new(Command::PickSprites.label()),
            Command::PickSprites,
        );
    }
}
