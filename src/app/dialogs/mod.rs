//! The modal dialogs. At most one is open at a time.

mod command_palette;
mod comparison;
mod desktop_dialog;
mod export;
mod export_job;
mod gallery;
mod messages;
mod path_picker;
mod questions;
mod reply;
mod sweep;

use std::path::PathBuf;

use crate::{Error, ErrorKind, import::View, render::Overlays};
pub use comparison::Comparison;
pub use desktop_dialog::ask_desktop;
use egui::{Frame, Id, Modal};
pub use gallery::Gallery;
pub use path_picker::PathPurpose;
pub use sweep::Sweep;

use self::{desktop_dialog::Ask, export::ExportDialog, path_picker::PathPicker, reply::Reply};
use super::{
    command::{Command, Commands},
    look::theme,
    state::{Document, Notices, Preview, UnsavedWork},
};

pub enum Dialog {
    Error {
        heading: &'static str,
        message: String,
    },
    /// Asks what becomes of unsaved work before a command that would lose it.
    Unsaved(Command),
    ChangedOnDisk,
    /// Asks before an export replaces somebody's work. The text describes that work.
    Replace(String),
    Recovery(Vec<UnsavedWork>),
    /// Asks from where an imported map is seen. It has been read in this view, which is the likelier.
    UnclearView(View),
    Gallery(Gallery),
    CommandPalette(command_palette::CommandPalette),
    Path(PathPicker),
    Sweep(Box<Sweep>),
    Compare(Box<Comparison>),
    Export,
    /// The export job's progress.
    Exporting,
    Shortcuts,
    About,
}

/// The parts of the state that the dialogs use.
pub struct DialogParts<'a> {
    pub document: &'a mut Document,
    pub preview: &'a Preview,
    pub overlays: &'a Overlays,
    pub recent_files: &'a [PathBuf],
    pub notices: &'a mut Notices,
    pub commands: Commands<'a>,
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    /// The file dialog that is tried before our own.
    ask: Option<Ask>,
    pub export: ExportDialog,
    /// The command that waits until the project is saved.
    pub after_saving: Option<Command>,
}

impl Dialogs {
    pub fn asking(ask: Ask) -> Self {
        Self { ask: Some(ask), ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn show(&mut self, dialog: Dialog) {
        self.open = Some(dialog);
    }

    pub fn fail(&mut self, heading: &'static str, error: &Error) {
        self.after_saving = None;
        self.show(Dialog::Error { heading, message: error.to_string() });
    }

    pub fn choose_path(&mut self, ctx: &egui::Context, purpose: PathPurpose, document: &Document) {
        self.show(Dialog::Path(PathPicker::new(ctx, purpose, document, self.ask.clone())));
    }

    pub fn ui(&mut self, ctx: &egui::Context, parts: DialogParts) {
        let DialogParts { document, preview, overlays, recent_files, notices, mut commands } =
            parts;
        if let Some(job) = &mut self.export.job {
            self.open = Some(Dialog::Exporting);
            if let Some(result) = job.finish() {
                (self.open, self.export.job) = (None, None);
                match result {
                    Ok(message) => notices.post(ctx, message),
                    Err(error) if error.kind() == ErrorKind::Protected => {
                        self.show(Dialog::Replace(error.to_string()));
                    }
                    Err(error) => self.fail("The export did not finish", &error),
                }
            }
        }
        let Some(dialog) = &mut self.open else { return };
        let frame = Frame::popup(&ctx.global_style())
            .fill(theme::panel())
            .inner_margin(20)
            .corner_radius(10);
        let id = Id::unique(("dialog", std::mem::discriminant(dialog)));
        let modal = Modal::new(id).frame(frame).show(ctx, |ui| {
            ui.set_width(460.0);
            match dialog {
                Dialog::Error { heading, message } => messages::error(ui, heading, message),
                Dialog::Unsaved(command) => questions::unsaved(ui, command, &mut self.after_saving),
                Dialog::ChangedOnDisk => questions::changed_on_disk(ui, document),
                Dialog::Replace(cause) => questions::replace(ui, cause),
                Dialog::Recovery(unsaved) => questions::recovery(ui, unsaved),
                Dialog::UnclearView(likelier) => questions::view(ui, *likelier),
                Dialog::Gallery(gallery) => gallery.ui(ui, recent_files),
                Dialog::CommandPalette(palette) => {
                    palette.ui(ui, &document.project, recent_files, &commands)
                }
                Dialog::Path(picker) => picker.ui(ui),
                Dialog::Sweep(sweep) => sweep.ui(ui),
                Dialog::Compare(comparison) => comparison.ui(ui),
                Dialog::Export => self.export.ui(ui, &mut document.project, preview, overlays),
                Dialog::Exporting => self
                    .export
                    .job
                    .as_ref()
                    .map_or(Reply::Cancelled, |job| messages::exporting(ui, job)),
                Dialog::Shortcuts => messages::shortcuts(ui),
                Dialog::About => messages::about(ui),
            }
        });
        let is_dismissed = modal.should_close();
        match modal.inner {
            Reply::Waiting if !is_dismissed => return,
            Reply::Done(command) => commands.push(command),
            Reply::Waiting | Reply::Cancelled => {
                self.after_saving = None;
                if matches!(dialog, Dialog::Path(picker) if picker.is_for_saving()) {
                    notices.post(ctx, "Not saved: no file was chosen".into());
                }
            }
        }
        self.open = None;
    }
}
