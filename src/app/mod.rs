//! The workbench. Nothing outside this module knows egui.

// Each module may use only those before it; see docs/architecture.md.
mod look;

mod platform;

mod background;

pub mod state;

pub mod command;

mod room_labels;

mod fitness;

mod form;

mod paint;

mod canvas;

mod flow;

mod world;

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

use crate::{Error, project::samples};

use self::{
    dialogs::Dialogs,
    state::{Document, Settings},
    workbench::Workbench,
};

const ICON: &[u8] = include_bytes!("../../packaging/levelloom.png");

/// Opens the window on a project file or a sample, and returns when it is closed. With no console
/// to print it on, an error is shown in a dialog.
pub fn run(project: Option<&Path>) -> Result<(), Error> {
    let has_no_console = platform::close_own_console();
    open_window(project).inspect_err(|error| {
        if has_no_console {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
            dialog.set_title("Levelloom").set_description(error.to_string()).show();
        }
    })
}

fn open_window(project: Option<&Path>) -> Result<(), Error> {
    let document = Document::open(project.unwrap_or(Path::new(samples::LEVELS[0].name)))?;
    let settings = dirs::data_local_dir()
        .map(|data| Settings::load(&data.join("levelloom")))
        .unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("levelloom")
        .with_icon(eframe::icon_data::from_png_bytes(ICON).expect("the icon is a PNG"))
        .with_inner_size(settings.window.unwrap_or((1440.0, 900.0)))
        .with_maximized(settings.is_maximised)
        .with_min_inner_size([1024.0, 640.0]);
    let event_loop_builder = platform::event_loop_hook();
    let options = eframe::NativeOptions { viewport, event_loop_builder, ..Default::default() };
    let create = |context: &eframe::CreationContext| {
        Ok(Box::new(Workbench::new(
            &context.egui_ctx,
            document,
            settings,
            Dialogs::asking(dialogs::ask_desktop(context)),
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
