//! The dialogs that only show something: an error, progress, or help.

use egui::Ui;

use super::{
    export_job::BackgroundExport,
    reply::{Reply, buttons, close_button},
};
use crate::app::{
    command::{CLIPBOARD, SHORTCUTS},
    look::{theme, widgets},
};

pub(super) fn error(ui: &mut Ui, heading: &str, message: &str) -> Reply {
    ui.heading(heading);
    egui::ScrollArea::vertical()
        .max_height(300.0)
        .show(ui, |ui| widgets::callout(ui, theme::error(), message));
    widgets::hint(ui, "The open project is as it was.");
    close_button(ui)
}

pub(super) fn exporting(ui: &mut Ui, job: &BackgroundExport) -> Reply {
    let (done, total) = job.progress();
    ui.heading("Writing the export");
    ui.add(egui::ProgressBar::new(done as f32 / total as f32).text(format!("{done} of {total}")));
    if buttons(ui, &["Stop"]).is_some() {
        job.cancel();
    }
    ui.ctx().request_repaint_after_secs(0.1);
    Reply::Waiting
}

pub(super) fn shortcuts(ui: &mut Ui) -> Reply {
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

pub(super) fn about(ui: &mut Ui) -> Reply {
    ui.heading(concat!("Levelloom ", env!("CARGO_PKG_VERSION")));
    ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
    widgets::hint(
        ui,
        "MIT licence. Set in Inter, by The Inter Project Authors (SIL Open Font License 1.1).",
    );
    close_button(ui)
}
