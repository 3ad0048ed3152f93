//! The questions that are asked before any work could be lost, or a map be misread.

use egui::Ui;

use super::reply::{Reply, buttons};
use crate::{
    app::{
        command::Command,
        look::widgets,
        state::{Document, UnsavedWork},
    },
    import::View,
    params::words::counted,
};

pub(super) fn unsaved(ui: &mut Ui, command: &Command, after_saving: &mut Option<Command>) -> Reply {
    ui.heading("Save your changes?");
    ui.label("The project has changes that are in no file yet.");
    match buttons(ui, &["Save", "Don't save", "Cancel"]) {
        Some(0) => {
            *after_saving = Some(command.clone());
            Reply::Done(Command::Save)
        }
        Some(1) => Reply::Done(Command::Discarding(Box::new(command.clone()))),
        Some(_) => Reply::Cancelled,
        None => Reply::Waiting,
    }
}

pub(super) fn changed_on_disk(ui: &mut Ui, document: &Document) -> Reply {
    ui.heading("The file has changed");
    ui.label(format!(
        "Another program changed {}, and you have unsaved edits here.",
        document.name()
    ));
    widgets::hint(
        ui,
        "If you reload, Undo brings your edits back. If you keep them, saving replaces the other program's.",
    );
    match buttons(ui, &["Keep my edits", "Reload"]) {
        Some(0) => Reply::Cancelled,
        Some(_) => Reply::Done(Command::Reload),
        None => Reply::Waiting,
    }
}

pub(super) fn replace(ui: &mut Ui, cause: &str) -> Reply {
    ui.heading("Replace your own work?");
    ui.label(format!("{}.", crate::app::look::widgets::with_quotes(cause)));
    widgets::hint(ui, "The export would replace it for good, and any others like it.");
    match buttons(ui, &["Keep it", "Replace it"]) {
        Some(0) => Reply::Cancelled,
        Some(_) => Reply::Done(Command::ExportReplacing),
        None => Reply::Waiting,
    }
}

pub(super) fn view(ui: &mut Ui, likelier: View) -> Reply {
    ui.heading("From where is this map seen?");
    ui.label("The map does not make it clear. From the side a player falls and jumps, and from above walks in every direction.");
    widgets::hint(ui, "You can change it later in the Import pass.");
    let answers = [likelier, likelier.other()].map(Command::SeeMapsFrom);
    let clicked = buttons(ui, &answers.each_ref().map(Command::label));
    clicked.map_or(Reply::Waiting, |index| Reply::Done(answers[index].clone()))
}

/// Offers to restore the newest unsaved work. If that is discarded, the next is offered.
pub(super) fn recovery(ui: &mut Ui, unsaved: &mut Vec<UnsavedWork>) -> Reply {
    let Some(work) = unsaved.first() else { return Reply::Cancelled };
    let age = match work.age.as_secs() / 60 {
        0 => "under a minute".into(),
        minutes @ ..120 => counted(minutes, "minute"),
        minutes @ ..2880 => counted(minutes / 60, "hour"),
        minutes => counted(minutes / 1440, "day"),
    };
    ui.heading("Bring back unsaved work?");
    ui.label(format!("Levelloom stopped with unsaved changes to {}, made {age} ago.", work.name));
    widgets::hint(ui, "Later keeps them, and asks again at the next start.");
    match buttons(ui, &["Restore", "Discard", "Later"]) {
        Some(0) => Reply::Done(Command::Restore(Box::new(work.clone()))),
        Some(1) => {
            unsaved.remove(0).discard();
            Reply::Waiting
        }
        Some(_) => Reply::Cancelled,
        None => Reply::Waiting,
    }
}
