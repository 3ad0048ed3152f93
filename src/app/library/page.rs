//! What the editor of any entry may read, and the forms that it builds on.

use std::rc::Rc;

use egui::{ScrollArea, Ui};

use super::{action::ListAction, sample::EntrySample};
use crate::{
    app::{
        form::{Form, GlyphPalette},
        state::{EntryId, KnownNames, ProjectChecks, Shelf},
    },
    level::Map,
    params::{Field, Problem},
    project::Project,
};

/// A wider form would put its controls too far from their labels.
pub const WIDEST_FORM: f32 = 560.0;

/// All that an entry's editor may read.
pub struct EditorContext<'a> {
    pub project: &'a Project,
    pub checks: &'a ProjectChecks,
    pub id: EntryId,
    pub palette: &'a GlyphPalette,
    /// A blank level with the project's grid, moves and tiles.
    pub level: &'a Map,
    pub art: &'a crate::art::LevelArt,
    /// The entry's problems, with paths relative to the entry.
    pub problems: &'a [Problem],
    pub sample: &'a EntrySample,
    pub action: &'a mut Option<ListAction>,
}

impl EditorContext<'_> {
    pub fn known_names(&self) -> Rc<KnownNames> {
        self.checks.names_before(self.project, self.project.stack().len())
    }

    pub fn form(&self) -> Form<'static> {
        let form = Form::new(self.project, self.project.stack().len(), self.known_names(), &[]);
        match self.id.shelf {
            Shelf::Prefabs if self.id.owner.is_editable() => {
                form.with_palette(self.palette.clone())
            }
            // The sections of a read-only entry cannot be clicked open.
            Shelf::Prefabs => form.with_palette(self.palette.clone()).open_to_depth(2),
            Shelf::Art | Shelf::Patterns => form,
            _ => form.open_to_depth(2),
        }
    }

    pub fn narrow_form(&self, ui: &mut Ui, fields: Vec<Field>) {
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width().min(WIDEST_FORM));
            self.form().fields(ui, fields);
        });
    }

    pub fn editable(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        ui.scope(|ui| {
            // A read-only entry is there to be read, so it is dimmed less than a disabled control.
            ui.visuals_mut().disabled_alpha = 0.7;
            ui.add_enabled_ui(self.id.owner.is_editable(), contents);
        });
    }

    pub fn scrolled(&self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.editable(ui, contents));
    }
}

pub fn without<'a>(mut fields: Vec<Field<'a>>, hidden: &[&str]) -> Vec<Field<'a>> {
    fields.retain(|field| !hidden.contains(&field.name));
    fields
}
