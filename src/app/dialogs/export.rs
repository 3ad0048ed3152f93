//! Chooses a format, and writes the level in the background.

use std::path::PathBuf;

use egui::{DragValue, Ui};

use super::{Reply, buttons};
use crate::{
    Error,
    app::{
        command::Command,
        look::{
            theme,
            widgets::{self, Button},
        },
        state::{Grade, Session, Task},
    },
    export::{self, FORMATS, Format, Options},
    grid::Grid,
};

#[derive(Default)]
pub struct Export {
    format: usize,
    cell_size: Option<u32>,
    frames: Option<u32>,
    has_overlays: bool,
    task: Option<Task<Result<PathBuf, Error>>>,
}

impl Export {
    pub fn format(&self) -> &'static Format {
        &FORMATS[self.format]
    }

    fn options(&self, session: &Session) -> Options {
        let overlays =
            if self.has_overlays { session.overlays.clone() } else { Default::default() };
        Options { cell_size: self.cell_size, overlays, frames: self.frames }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, session: &Session) -> Reply {
        ui.heading("Export the level");
        ui.horizontal_wrapped(|ui| {
            for (index, format) in FORMATS.iter().enumerate() {
                let name = format!("{} (.{})", format.name, format.extension);
                if ui
                    .add(Button::new(&name).toggled(index == self.format))
                    .on_hover_text(format.about)
                    .clicked()
                {
                    self.format = index;
                }
            }
        });
        widgets::hint(ui, self.format().about);
        let project = &session.document.project;
        let grid = Grid::new(project.grid, project.size);
        if self.format().is_animation() {
            widgets::row(ui, "Frames", "The most frames; the rest are left out evenly", |ui| {
                let frames = self.frames.get_or_insert(export::USUAL_FRAMES);
                ui.add(DragValue::new(frames).range(1..=10_000)).accessible_name("Most frames");
            });
        }
        let example = PathBuf::from("level").with_extension(self.format().extension);
        let files: Vec<String> =
            self.format().files(&example).iter().map(|file| file.display().to_string()).collect();
        widgets::fact(ui, "Writes", files.join(" and "));
        if self.format().is_picture() && !self.format().is_animation() {
            self.picture_options(ui, grid, &self.options(session));
        }
        if let Some(verdict) =
            session.preview.verdict().filter(|verdict| verdict.grade != Grade::Good)
        {
            widgets::callout(ui, theme::WARNING, &verdict.detail);
        }
        let obstacle = match session.preview.current_outcome() {
            None => Some("The level has not been generated yet.".into()),
            Some(_) if self.is_writing() => Some("The last export is still being written.".into()),
            Some(_) => self.format().refusal(grid, &self.options(session)),
        };
        if let Some(obstacle) = obstacle {
            widgets::callout(ui, theme::ERROR, &obstacle);
            return super::close_button(ui);
        }
        match buttons(ui, &["Choose a file…", "Cancel"]) {
            Some(0) => Reply::Done(Command::ChooseExportPath),
            Some(_) => Reply::Cancelled,
            None => Reply::Waiting,
        }
    }

    fn picture_options(&mut self, ui: &mut Ui, grid: Grid, options: &Options) {
        widgets::row(ui, "Cell size", "Pixels for each cell", |ui| {
            let mut size = export::cell_size(grid, options);
            let drag = DragValue::new(&mut size).range(1..=1024).speed(0.2).suffix(" px");
            if ui.add(drag).accessible_name("Cell size").changed() {
                self.cell_size = Some(size);
            }
            let (width, height) = export::picture_size(grid, options);
            ui.weak(format!("{width} × {height} pixels"));
        });
        ui.checkbox(&mut self.has_overlays, "Draw the overlays that are on in the Map tab");
    }

    /// Writes the final level, whichever frame is in view.
    pub fn start(&mut self, ctx: &egui::Context, session: &Session, path: PathBuf) {
        let Some(outcome) = session.preview.current_outcome().cloned() else { return };
        let options = self.options(session);
        let allowed =
            session.document.project.refuse_to_overwrite(session.document.path.as_deref(), &path);
        self.task = Some(Task::spawn(ctx, move || {
            allowed?;
            outcome.level().export_with(&path, &options).map(|()| path)
        }));
    }

    pub fn is_writing(&self) -> bool {
        self.task.is_some()
    }

    pub fn finish(&mut self) -> Option<Result<PathBuf, Error>> {
        Task::finish(&mut self.task)
    }
}
