//! The workbench. Nothing outside this module knows egui.

// Each module may use only those before it; see docs/architecture.md.
mod look;

mod background;

pub mod state;

pub mod command;

mod fitness;

mod form;

mod paint;

mod canvas;

mod flow;

mod graph;

mod survey;

mod library;

mod inspector;

mod panels;

mod play;

pub mod dialogs;

pub mod workbench;

#[cfg(test)]
mod tests;

use std::path::Path;

use levelloom::{Error, internal::project::samples};

use self::{
    dialogs::Dialogs,
    state::{Document, Settings},
    workbench::Workbench,
};

/// Opens the window on a project file or a sample, and returns when it is closed.
pub fn run(project: Option<&Path>) -> Result<(), Error> {
    let document = Document::open(project.unwrap_or(Path::new(samples::ALL[0].name)))?;
    let settings = dirs::data_local_dir()
        .map(|data| Settings::load(&data.join("levelloom")))
        .unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("levelloom")
        .with_icon(look::icon())
        .with_inner_size(settings.window.unwrap_or((1440.0, 900.0)))
        .with_maximized(settings.is_maximised)
        .with_min_inner_size([1024.0, 640.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |context: &eframe::CreationContext| {
        Ok(Box::new(Workbench::new(
            &context.egui_ctx,
            document,
            settings,
            Dialogs::with_native_file_dialog(),
        )) as _)
    };
    eframe::run_native("Levelloom", options, Box::new(create)).map_err(|failure| {
        let cause = match failure {
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
                "there is no display".into()
            }
            other => format!("OpenGL did not start ({other})"),
        };
        Error::invalid(format!(
            "cannot open the workbench: {cause}. The command line needs none: try \
             `levelloom generate crypt`, or see `levelloom --help`"
        ))
    })
}
