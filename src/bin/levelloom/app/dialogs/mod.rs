//! The modal dialogs. At most one is open at a time.

mod command_palette;
mod export;
mod export_job;
mod gallery;
mod path_picker;
mod questions;
mod sprite_picker;

use std::path::PathBuf;

use egui::{Align, Frame, Id, Layout, Modal, Ui};
pub use gallery::Gallery;
use levelloom::{Error, internal::render::Overlays};
pub use path_picker::PathPurpose;
pub use sprite_picker::SpriteTarget;

use self::{export::ExportDialog, path_picker::PathPicker};
use super::{
    command::{CLIPBOARD, Command, Commands, SHORTCUTS},
    look::{
        theme,
        widgets::{self, Button},
    },
    state::{Document, Notices, Preview, UnsavedWork},
};

pub enum Dialog {
    Failure {
        heading: &'static str,
        message: String,
    },
    /// Asks what becomes of unsaved work before a command that would lose it.
    Unsaved(Command),
    ChangedOnDisk,
    /// Asks before a save over this file, which has comments.
    Comments(PathBuf),
    Recovery(Vec<UnsavedWork>),
    Gallery(Gallery),
    CommandPalette(command_palette::CommandPalette),
    Path(PathPicker),
    Export,
    /// The export job's progress.
    Exporting,
    Sprites(SpriteTarget),
    Shortcuts,
    About,
}

/// The result of showing a dialog for one frame.
enum Reply {
    Waiting,
    Cancelled,
    Done(Command),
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
    /// Whether the desktop's own file dialog is tried first.
    has_native_dialog: bool,
    pub export: ExportDialog,
    /// The command that waits until the project is saved.
    pub after_saving: Option<Command>,
}

impl Dialogs {
    pub fn with_native_file_dialog() -> Self {
        Self { has_native_dialog: true, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn show(&mut self, dialog: Dialog) {
        self.open = Some(dialog);
    }

    pub fn fail(&mut self, heading: &'static str, error: &Error) {
        self.after_saving = None;
        self.show(Dialog::Failure { heading, message: error.to_string() });
    }

    pub fn choose_path(&mut self, ctx: &egui::Context, purpose: PathPurpose, document: &Document) {
        self.show(Dialog::Path(PathPicker::new(ctx, purpose, document, self.has_native_dialog)));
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
                Dialog::Failure { heading, message } => failure(ui, heading, message),
                Dialog::Unsaved(command) => questions::unsaved(ui, command, &mut self.after_saving),
                Dialog::ChangedOnDisk => questions::changed_on_disk(ui, document),
                Dialog::Comments(path) => questions::comments(ui, path),
                Dialog::Recovery(unsaved) => questions::recovery(ui, unsaved),
                Dialog::Gallery(gallery) => gallery.ui(ui, recent_files),
                Dialog::CommandPalette(palette) => {
                    palette.ui(ui, &document.project, recent_files, &commands)
                }
                Dialog::Path(picker) => picker.ui(ui),
                Dialog::Export => self.export.ui(ui, &mut document.project, preview, overlays),
                Dialog::Exporting => {
                    self.export.job.as_ref().map_or(Reply::Cancelled, |job| exporting(ui, job))
                }
                Dialog::Sprites(subject) => sprite_picker::ui(ui, subject, &mut document.project),
                Dialog::Shortcuts => shortcuts(ui),
                Dialog::About => about(ui),
            }
        });
        let is_dismissed = modal.should_close();
        match modal.inner {
            Reply::Waiting if !is_dismissed => return,
            Reply::Done(command) => commands.push(command),
            Reply::Waiting | Reply::Cancelled => self.after_saving = None,
        }
        self.open = None;
    }
}

/// Shows a dialog's row of buttons, and returns the index of the one that is clicked. The first
/// name is the main button, at the right.
fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 16.0;
        let mut clicked = None;
        for (index, name) in names.iter().enumerate() {
            let button = if index == 0 { Button::new(name).primary() } else { Button::new(name) };
            if ui.add(button).clicked() {
                clicked.get_or_insert(index);
            }
        }
        clicked
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), row).inner).inner
}

fn close_button(ui: &mut Ui) -> Reply {
    buttons(ui, &["Close"]).map_or(Reply::Waiting, |_| Reply::Cancelled)
}

fn failure(ui: &mut Ui, heading: &str, message: &str) -> Reply {
    ui.heading(heading);
    egui::ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| widgets::callout(ui, theme::error(), message));
    widgets::hint(ui, "The open project is as it was.");
    close_button(ui)
}

fn exporting(ui: &mut Ui, job: &export_job::ExportJob) -> Reply {
    let (done, total) = job.progress();
    ui.heading("Writing the export");
    ui.add(egui::ProgressBar::new(done as f32 / total as f32).text(format!("{done} of {total}")));
    if buttons(ui, &["Stop"]).is_some() {
        job.cancel();
    }
    ui.ctx().request_repaint_after_secs(0.1);
    Reply::Waiting
}

fn shortcuts(ui: &mut Ui) -> Reply {
    ui.heading("Shortcuts");
    egui::ScrollArea::vertical().max_height(440.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::fact(ui, "Wheel", "Zoom at the pointer");
        widgets::fact(ui, "Drag", "Pan; right or middle button while painting");
        for (command, ..) in CLIPBOARD.iter().chain(SHORTCUTS) {
            widgets::fact(ui, &command.shortcut(ui.ctx()).unwrap_or_default(), command.label());
        }
    });
    close_button(ui)
}

fn about(ui: &mut Ui) -> Reply {
    ui.heading(concat!("Levelloom ", env!("CARGO_PKG_VERSION")));
    ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
    widgets::hint(
        ui,
        "MIT licence. Set in Inter, by The Inter Project Authors (SIL Open Font License 1.1).",
    );
    close_button(ui)
}
