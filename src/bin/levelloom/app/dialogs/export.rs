//! Chooses a format and a range of seeds, and lists the project's saved targets.

use std::path::{Path, PathBuf};

use egui::{DragValue, Ui};
use levelloom::internal::{
    export::{self, FORMATS, Format, Options, SEED_MARK},
    grid::Grid,
    project::{Project, Target, relative},
    render::Overlays,
};

use super::{
    export_job::ExportJob,
    reply::{Reply, buttons, close_button},
};
use crate::app::{
    command::Command,
    look::{
        Symbol, theme,
        widgets::{self, Button},
    },
    state::{Document, Grade, Preview},
};

#[derive(Default)]
pub struct ExportDialog {
    format: usize,
    /// The target that is being set up. Its path is left empty, because that is chosen last.
    target: Target,
    frames: Option<u32>,
    has_overlays: bool,
    is_remembered: bool,
    /// The targets that the designer has seen. Those in a project file are shown before use.
    pub approved: Vec<Target>,
    pub job: Option<ExportJob>,
}

impl ExportDialog {
    pub fn format(&self) -> &'static Format {
        &FORMATS[self.format]
    }

    fn options(&self, overlays: &Overlays) -> Options {
        let overlays = if self.has_overlays { overlays.clone() } else { Default::default() };
        Options { cell_size: self.target.cell_size, overlays, frames: self.frames }
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        project: &mut Project,
        preview: &Preview,
        overlays: &Overlays,
    ) -> Reply {
        ui.set_width(620.0);
        ui.heading("Export the level");
        let name = |format: &Format| format!("{} (.{})", format.name, format.extension);
        let formats =
            FORMATS.iter().enumerate().map(|(index, format)| (index, name(format), format.about));
        ui.horizontal_wrapped(|ui| widgets::segments(ui, &mut self.format, formats));
        ui.separator();

        let grid = Grid::new(project.grid, project.size);
        ui.horizontal_top(|ui| {
            if let Some((_, picture)) =
                project.passes.last().and_then(|node| preview.stage(&node.id))
            {
                widgets::picture(ui, picture, 170.0, "The level");
            }
            ui.vertical(|ui| self.settings(ui, grid, project.seed, overlays));
        });
        if let Some(verdict) = preview.verdict().filter(|verdict| verdict.grade != Grade::Good) {
            widgets::callout(ui, theme::warning(), &verdict.detail);
        }
        if self.saved_targets(ui, &mut project.exports) {
            return Reply::Done(Command::ExportAgain);
        }
        if let Some(refusal) = self.format().refusal(grid, &self.options(overlays)) {
            widgets::callout(ui, theme::error(), &refusal);
            return close_button(ui);
        }
        match buttons(ui, &["Choose a file…", "Cancel"]) {
            Some(0) => Reply::Done(Command::ChooseExportPath),
            Some(_) => Reply::Cancelled,
            None => Reply::Waiting,
        }
    }

    fn settings(&mut self, ui: &mut Ui, grid: Grid, seed: u64, overlays: &Overlays) {
        let (format, options) = (self.format(), self.options(overlays));
        widgets::hint(ui, format.about);
        widgets::row(ui, "Seeds", "How many levels, counting up from this seed", |ui| {
            ui.add(DragValue::new(&mut self.target.seeds).range(1..=1_000_000).speed(0.2))
                .accessible_name("Number of seeds");
            ui.weak(format!("from {seed}"));
        });
        if format.is_animation() {
            widgets::row(ui, "Frames", "The most frames; the rest are left out evenly", |ui| {
                let frames = self.frames.get_or_insert(export::USUAL_FRAMES);
                ui.add(DragValue::new(frames).range(1..=10_000)).accessible_name("Most frames");
            });
        } else if format.is_picture() {
            widgets::row(ui, "Cell size", "Pixels for each cell", |ui| {
                let mut size = export::cell_size(grid, &options);
                if ui
                    .add(DragValue::new(&mut size).range(1..=1024).speed(0.2).suffix(" px"))
                    .accessible_name("Cell size")
                    .changed()
                {
                    self.target.cell_size = Some(size);
                }
                let (width, height) = export::picture_size(grid, &options);
                ui.weak(format!("{width} × {height} pixels"));
            });
        }
        let example = self.numbered(Path::new("name").with_extension(format.extension));
        let files: Vec<String> =
            format.files(&example).iter().map(|file| file.display().to_string()).collect();
        widgets::fact(ui, "Writes", files.join(" and "));
        if format.is_picture() {
            ui.checkbox(&mut self.has_overlays, "Draw the overlays that are on in the Map tab");
        }
        ui.checkbox(&mut self.is_remembered, "Save this target in the project, to export again");
    }

    /// Lists the project's saved targets, and returns whether to write them now.
    fn saved_targets(&mut self, ui: &mut Ui, targets: &mut Vec<Target>) -> bool {
        if targets.is_empty() {
            return false;
        }
        ui.separator();
        widgets::section(ui, "Saved targets");
        egui::ScrollArea::vertical().max_height(110.0).show(ui, |ui| {
            targets.retain(|target| {
                let row = ui.horizontal(|ui| {
                    let forget = ui.add(
                        Button::symbol(Symbol::Cross, &format!("Forget {}", target.path)).flat(),
                    );
                    ui.add(egui::Label::new(format!("{} ×{}", target.path, target.seeds)).wrap());
                    forget.on_hover_text("Forget this target").clicked()
                });
                !row.inner
            });
        });
        let again = ui
            .add(Button::new("Export these now"))
            .on_hover_text(Command::ExportAgain.tooltip(ui.ctx()));
        if again.clicked() {
            self.approved.clone_from(targets);
        }
        again.clicked()
    }

    /// The path, with a seed placeholder added if several seeds would otherwise share one file.
    fn numbered(&self, path: PathBuf) -> PathBuf {
        let [stem, extension] = [path.file_stem(), path.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        if self.target.seeds == 1 || stem.contains(SEED_MARK) {
            return path;
        }
        path.with_file_name(format!("{stem}-{SEED_MARK}.{extension}"))
    }

    /// Writes the final level, whichever frame is in view.
    pub fn start(
        &mut self,
        ctx: &egui::Context,
        document: &mut Document,
        overlays: &Overlays,
        path: PathBuf,
    ) {
        let path = relative(&self.numbered(path), &document.folder()).to_string_lossy().into();
        let target = Target { path, ..self.target.clone() };
        if self.is_remembered {
            let saved = &mut document.project.exports;
            saved.retain(|other| other.path != target.path);
            saved.push(target.clone());
            self.approved.clone_from(saved);
        }
        self.write(ctx, document, overlays, vec![target]);
    }

    pub fn write(
        &mut self,
        ctx: &egui::Context,
        document: &Document,
        overlays: &Overlays,
        targets: Vec<Target>,
    ) {
        self.job = Some(ExportJob::start(ctx, document, targets, self.options(overlays)));
    }
}
