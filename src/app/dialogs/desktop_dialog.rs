//! The desktop's own file dialog.

use std::{path::PathBuf, sync::Arc};

use crate::app::background::Task;

/// The settings of one file dialog.
pub struct Question {
    pub heading: &'static str,
    pub folder: PathBuf,
    /// The kind of file, and its extensions.
    pub filter: (&'static str, Vec<&'static str>),
    /// The name to offer for a file that is to be written.
    pub new_name: Option<String>,
}

/// Shows a dialog, and blocks until it has closed or has failed.
pub type Ask = Arc<dyn Fn(Question) -> Option<PathBuf> + Send + Sync>;

/// Asks with dialogs that belong to our window, so that the desktop keeps them in front of it.
pub fn ask_desktop(window: &eframe::CreationContext) -> Ask {
    let dialog = rfd::FileDialog::new().set_parent(window);
    Arc::new(move |Question { heading, folder, filter, new_name }| {
        let dialog = dialog.clone().set_title(heading).set_directory(folder);
        let dialog = dialog.add_filter(filter.0, &filter.1);
        match new_name {
            Some(name) => dialog.set_file_name(name).save_file(),
            None => dialog.pick_file(),
        }
    })
}

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
    /// No dialog has appeared.
    Failed,
}

pub struct DesktopDialog {
    task: Option<Task<Option<PathBuf>>>,
    /// `rfd` reports a failure as a cancel. Only a dialog that appears takes the focus from our window.
    has_appeared: bool,
}

impl DesktopDialog {
    pub fn open(ctx: &egui::Context, ask: Ask, question: Question) -> Self {
        Self { task: Some(Task::spawn(ctx, move || ask(question))), has_appeared: false }
    }

    pub fn answer(&mut self, ctx: &egui::Context) -> Option<Answer> {
        self.has_appeared |= ctx.input(|it| it.events.contains(&egui::Event::WindowFocused(false)));
        match Task::finish(&mut self.task) {
            Some(Some(path)) => Some(Answer::Chosen(path)),
            Some(None) if self.has_appeared => Some(Answer::Cancelled),
            _ => self.task.is_none().then_some(Answer::Failed),
        }
    }
}
