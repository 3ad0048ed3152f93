//! Chooses a format and ranges of seeds and floors, and lists the project's saved targets.

use std::path::{Path, PathBuf};

use egui::{DragValue, Sense, Ui, WidgetInfo, vec2};

use super::{
    export_job::{BackgroundExport, Order, options_of, series_of},
    reply::{Reply, buttons, close_button},
};
use crate::{
    app::{
        command::Command,
        look::{
            Symbol, paint_scene, theme,
            widgets::{self, Button},
        },
        state::{Document, Grade, Preview},
    },
    engine::Series,
    export::{self, ExportSubject, FORMATS, Format, Options, file_of_level, missing_marks},
    files::{Overwrite, relative},
    params::{
        Choice, Span,
        words::{counted, listed},
    },
    project::{Edition, ExportTarget, Project},
    render::{Overlays, Scene, players_map},
};

const PREVIEW: egui::Vec2 = vec2(340.0, 250.0);
const MOST_PREVIEWED_CELLS: usize = 160 * 160;

#[derive(Default)]
pub struct ExportDialog {
    format: usize,
    /// The target that is being set up. Its path is left empty, because that is chosen last.
    target: ExportTarget,
    frames: Option<u32>,
    has_overlays: bool,
    is_remembered: bool,
    /// The targets that the designer has seen. Those in a project file are shown before use.
    pub approved: Vec<ExportTarget>,
    pub job: Option<BackgroundExport>,
    last_order: Order,
}

impl ExportDialog {
    pub fn format(&self) -> &'static Format {
        &FORMATS[self.format]
    }

    /// Chooses every floor of the starred seeds.
    pub fn choose_starred(&mut self, floors: u32) {
        (self.target.starred, self.target.depths) = (true, Some(Span(1, floors)));
    }

    fn options(&self, overlays: &Overlays) -> Options {
        let overlays = if self.has_overlays { overlays.clone() } else { Default::default() };
        options_of(&self.target, Options { overlays, frames: self.frames, ..Options::default() })
    }

    /// Shows the level as the chosen format would. A large one is too slow to draw on every frame.
    fn preview(&self, ui: &mut Ui, preview: &Preview, overlays: &Overlays) {
        let Some((map, thumbnail)) = preview.finished() else { return };
        if map.grid.area() > MOST_PREVIEWED_CELLS {
            return widgets::picture(ui, thumbnail, PREVIEW.x, "The level");
        }
        let (format, options) = (self.format(), self.options(overlays));
        let for_players = (options.edition == Edition::Players).then(|| players_map(map));
        let overlays = Overlays::default();
        let mut scene = Scene::new(for_players.as_ref().unwrap_or(map), None, &overlays);
        if !format.is_picture() || format.draws_art(&options) {
            scene = scene.with_art(preview.art());
        }
        let (rect, response) = ui.allocate_exact_size(PREVIEW, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "The level"));
        paint_scene(ui.painter(), rect, &scene, map.grid.bounds());
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        project: &mut Project,
        preview: &Preview,
        overlays: &Overlays,
    ) -> Reply {
        ui.set_width(800.0);
        ui.heading(if project.is_whole_world() { "Export the world" } else { "Export the level" });
        let name = |format: &Format| format!("{} (.{})", format.name, format.extension);
        let formats =
            FORMATS.iter().enumerate().map(|(index, format)| (index, name(format), format.about));
        ui.horizontal_wrapped(|ui| widgets::segments(ui, &mut self.format, formats));
        ui.separator();

        let (subject, editions) = (ExportSubject::of_project(project), self.format().editions());
        if !editions.contains(&self.target.edition) {
            self.target.edition = editions[0];
        }
        ui.horizontal_top(|ui| {
            self.preview(ui, preview, overlays);
            ui.vertical(|ui| self.settings(ui, subject, project, overlays));
        });
        if let Some(verdict) = preview.verdict().filter(|verdict| verdict.grade != Grade::Good) {
            widgets::callout(ui, theme::warning(), &verdict.detail);
        }
        if self.saved_targets(ui, &mut project.exports) {
            return Reply::Done(Command::ExportAgain);
        }
        if let Some(refusal) = self.format().refusal(subject, &self.options(overlays)) {
            widgets::callout(ui, theme::error(), &refusal);
            return close_button(ui);
        }
        match buttons(ui, &["Choose a file…", "Cancel"]) {
            Some(0) => Reply::Done(Command::ChooseExportPath),
            Some(_) => Reply::Cancelled,
            None => Reply::Waiting,
        }
    }

    fn settings(
        &mut self,
        ui: &mut Ui,
        subject: ExportSubject,
        project: &Project,
        overlays: &Overlays,
    ) {
        let (format, options) = (self.format(), self.options(overlays));
        widgets::hint(ui, format.about);
        self.seeds(ui, project);
        self.floors(ui, project);
        if project.world.is_some() && !project.is_whole_world() {
            widgets::hint(ui, "This is one level. For all, choose Whole world in the top bar.");
        }
        if format.is_animation() {
            widgets::row(ui, "Frames", "The most frames; the rest are left out evenly", |ui| {
                let frames = self.frames.get_or_insert(export::USUAL_FRAMES);
                ui.add(DragValue::new(frames).range(1..=10_000)).accessible_name("Most frames");
            });
        } else if format.is_picture() {
            widgets::row(ui, "Cell size", "Pixels for each cell", |ui| {
                let mut size = format.cell_size(subject, &options);
                if ui
                    .add(DragValue::new(&mut size).range(1..=1024).speed(0.2).suffix(" px"))
                    .accessible_name("Cell size")
                    .changed()
                {
                    self.target.cell_size = Some(size);
                }
                let (width, height) = format.picture_size(subject, &options);
                ui.weak(format!("{width} × {height} pixels"));
            });
        }
        if format.editions().len() > 1 {
            widgets::row(ui, "Edition", "Whom the picture is for", |ui| {
                let editions =
                    format.editions().iter().map(|it| (*it, it.variant().name, it.variant().help));
                widgets::segments(ui, &mut self.target.edition, editions);
            });
        }
        let example = self.numbered(project, Path::new("name").with_extension(format.extension));
        let is_divided = format.divides(project.is_whole_world(), &example, &options);
        let example = match is_divided && !format.is_ldtk() && format.extension != "world" {
            true => file_of_level(&example, if options.by_room { "ROOM" } else { "LEVEL" }),
            false => example,
        };
        let files =
            format.files(&example, &project.blank_map_of((1, 1)), &project.level_art(), &options);
        widgets::fact(ui, "Writes", listed(files.iter().map(|(file, _)| file.display())));
        if format.is_picture() {
            ui.checkbox(&mut self.has_overlays, "Draw it as the Map tab does, overlays and all");
        }
        if format.can_embed_tileset() && subject.art_cell.is_some() {
            ui.checkbox(&mut self.target.embed_tileset, "Embed the tileset, as Phaser needs");
        }
        self.target.by_room &= format.has_tiles();
        if format.has_tiles() && !subject.grid.is_hex() {
            ui.checkbox(&mut self.target.by_room, "Cut it into a level for each room");
        }
        ui.checkbox(&mut self.is_remembered, "Save this target in the project, to export again");
    }

    fn seeds(&mut self, ui: &mut Ui, project: &Project) {
        self.target.starred &= !project.starred.is_empty();
        widgets::row(ui, "Seeds", "How many levels, counting up from this seed", |ui| {
            if !self.target.starred {
                ui.add(DragValue::new(&mut self.target.seeds).range(1..=1_000_000).speed(0.2))
                    .accessible_name("Number of seeds");
                ui.weak(format!("from {}", project.seed));
            }
            if !project.starred.is_empty() {
                let name = format!("The {} starred", project.starred.len());
                let starred =
                    ui.add(Button::new(&name).with(Symbol::Star).toggled(self.target.starred));
                self.target.starred ^= starred.on_hover_text(listed(&project.starred)).clicked();
            }
        });
    }

    fn floors(&mut self, ui: &mut Ui, project: &Project) {
        let (depth, floors) = (project.depth, Series::floors_of(project));
        self.target.depths.take_if(|_| floors == 1);
        if floors == 1 {
            return;
        }
        widgets::row(ui, "Floors", "Which floors of each seed", |ui| {
            let mut is_range = self.target.depths.is_some();
            let choices = [
                (false, format!("Floor {depth}"), "The one in view"),
                (true, "A range".into(), "Several floors"),
            ];
            widgets::segments(ui, &mut is_range, choices);
            self.target.depths = is_range.then(|| self.target.depths.unwrap_or(Span(1, floors)));
            if let Some(Span(first, last)) = &mut self.target.depths {
                ui.add(DragValue::new(first).range(1..=floors).speed(0.1))
                    .accessible_name("First floor");
                ui.weak("to");
                ui.add(DragValue::new(last).range(*first..=floors).speed(0.1))
                    .accessible_name("Last floor");
            }
        });
    }

    /// Lists the project's saved targets, and returns whether to write them now.
    fn saved_targets(&mut self, ui: &mut Ui, targets: &mut Vec<ExportTarget>) -> bool {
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
                    let floors = target.depths.map_or(String::new(), |it| format!(", floors {it}"));
                    let seeds = if target.starred {
                        "the starred seeds".into()
                    } else {
                        counted(target.seeds, "seed")
                    };
                    ui.add(egui::Label::new(format!("{}: {seeds}{floors}", target.path)).wrap());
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

    /// The path, with marks for the seed and the depth if several levels would otherwise share one file.
    fn numbered(&self, project: &Project, path: PathBuf) -> PathBuf {
        let [stem, extension] = [path.file_stem(), path.extension()]
            .map(|part| part.unwrap_or_default().to_string_lossy());
        let marks =
            series_of(project, &self.target).map_or(Vec::new(), |it| missing_marks(&path, &it));
        let is_alone = project.world.is_some() || self.target.by_room;
        if marks.is_empty() || self.format().is_ldtk() && !is_alone {
            return path;
        }
        path.with_file_name(format!("{stem}-{}.{extension}", marks.join("-")))
    }

    /// Writes the final level, whichever frame is in view.
    pub fn start(
        &mut self,
        ctx: &egui::Context,
        document: &mut Document,
        overlays: &Overlays,
        path: PathBuf,
    ) {
        let path = relative(&self.numbered(&document.project, path), &document.folder());
        let target = ExportTarget { path, ..self.target.clone() };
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
        targets: Vec<ExportTarget>,
    ) {
        self.last_order = Order { targets, options: self.options(overlays) };
        self.job = Some(BackgroundExport::start(ctx, document, self.last_order.clone()));
    }

    pub fn replace_files(&mut self, ctx: &egui::Context, document: &Document) {
        let mut order = self.last_order.clone();
        order.options.overwrite = Overwrite::Anything;
        self.job = Some(BackgroundExport::start(ctx, document, order));
    }
}
