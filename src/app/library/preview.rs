//! The live preview beside the open entry.

use std::sync::Arc;

use egui::{Align, Layout, Painter, Rect, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::{
    entry::LibraryEntry,
    passages,
    sample::{EntrySample, RolledMap, of_art},
};
use crate::{
    analysis::Analysis,
    app::{
        background::Worker,
        look::{
            Symbol, paint_scene, theme,
            widgets::{self, Button},
        },
        state::{EntryId, Preview, Shelf},
    },
    params::{Problem, words::capitalised},
    project::Project,
    render::{Overlays, Scene},
};

const GAP: f32 = 6.0;

struct SampleRequest {
    project: Project,
    id: EntryId,
    entry: LibraryEntry,
    roll: u64,
    level: Option<Arc<Analysis>>,
}

pub struct EntryPreview {
    worker: Worker<SampleRequest, EntrySample>,
    /// The entry that was last asked for.
    id: Option<EntryId>,
    /// The last result. It stays in view while the same entry is built again, so that an edit does
    /// not flicker.
    sample: EntrySample,
    /// How often the designer has asked for other outcomes.
    roll: u64,
    /// The project's level, if the entry is shown on that and not on a map of its own.
    level: Option<Arc<Analysis>>,
    is_stale: bool,
}

impl EntryPreview {
    pub fn new(ctx: &egui::Context) -> Self {
        let build = |SampleRequest { project, id, entry, roll, level }| {
            if let Some(level) = level {
                return of_art(&project, level.map.clone());
            }
            let count = outcome_count(id.shelf);
            EntrySample::of(&project, id, &entry, roll * count..(roll + 1) * count)
        };
        let worker = Worker::new(ctx, build);
        Self {
            worker,
            id: None,
            sample: EntrySample::default(),
            roll: 0,
            level: None,
            is_stale: true,
        }
    }

    pub fn sample(&self) -> &EntrySample {
        &self.sample
    }

    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Asks for new outcomes if those in view are out of date, and takes any that are ready.
    pub fn follow(
        &mut self,
        project: &Project,
        id: EntryId,
        entry: &LibraryEntry,
        preview: &Preview,
    ) {
        // The art is shown on the level that is already there, so that an edit to it runs no pass.
        let outcome = if id.shelf == Shelf::Art { preview.outcome() } else { None };
        let level = outcome.map(|it| it.analysis.clone());
        self.is_stale |= level.as_ref().map(Arc::as_ptr) != self.level.as_ref().map(Arc::as_ptr);
        self.level.clone_from(&level);
        if self.id.replace(id) != Some(id) {
            (self.sample, self.is_stale) = (EntrySample::default(), true);
        }
        if std::mem::take(&mut self.is_stale) {
            let (project, entry) = (project.clone(), entry.clone());
            self.worker.request(SampleRequest { project, id, entry, roll: self.roll, level });
        }
        if let Some(answer) = self.worker.receive() {
            self.sample = answer.unwrap_or_else(|bug| EntrySample::failed(&bug));
        }
    }

    /// Shows the outcomes, or the problems that prevent them. Both take the same height, so that no
    /// control below moves.
    pub fn ui(&mut self, ui: &mut Ui, shelf: Shelf, problems: &[Problem], height: f32) {
        ui.horizontal(|ui| {
            ui.heading("Preview");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if outcome_count(shelf) > 1 {
                    let roll = ui.add(Button::new("Roll again").with(Symbol::Dice));
                    if roll.on_hover_text("Show other outcomes").clicked() {
                        (self.roll, self.is_stale) = (self.roll + 1, true);
                        ui.ctx().request_repaint();
                    }
                }
            });
        });
        let area = ScrollArea::vertical().id_salt("preview").auto_shrink(false);
        area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for problem in problems {
                widgets::callout(ui, theme::error(), &capitalised(&problem.message));
            }
            let EntrySample { outcomes, passages, note, warning, .. } = &self.sample;
            if !problems.is_empty() {
                return;
            }
            if let Some(warning) = warning {
                widgets::callout(ui, theme::warning(), warning);
            } else if let Some(note) = note {
                widgets::hint(ui, note);
            }
            if let Some(passages) = passages {
                passages::table(ui, passages);
            }
            let left = (height - ui.min_rect().height() - GAP).max(90.0);
            outcome_grid(ui, outcomes, vec2(ui.available_width(), left));
        });
    }
}

fn outcome_count(shelf: Shelf) -> u64 {
    match shelf {
        Shelf::Prefabs => 4,
        Shelf::SpawnPoints | Shelf::Elements | Shelf::Tables => 3,
        Shelf::Patterns | Shelf::Biomes => 2,
        Shelf::Tiles
        | Shelf::Enemies
        | Shelf::Items
        | Shelf::Props
        | Shelf::Colours
        | Shelf::Art => 1,
    }
}

fn outcome_grid(ui: &mut Ui, outcomes: &[RolledMap], room: Vec2) {
    let columns = if outcomes.len() > 3 { 2 } else { 1 };
    let counts = vec2(columns as f32, outcomes.len().div_ceil(columns).max(1) as f32);
    let size = (room - (counts - Vec2::splat(1.0)) * GAP) / counts;
    let size = vec2(size.x, size.y.min(size.x * 0.85)).floor();
    for row in outcomes.chunks(columns) {
        ui.horizontal(|ui| {
            for outcome in row {
                let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, "Outcome"));
                paint_outcome(ui.painter(), rect, outcome);
                response.on_hover_ui(|ui| {
                    let (rect, _) = ui.allocate_exact_size(vec2(340.0, 280.0), Sense::hover());
                    paint_outcome(ui.painter(), rect, outcome);
                    ui.label("One way that it may turn out");
                });
            }
        });
    }
}

pub fn paint_outcome(painter: &Painter, rect: Rect, RolledMap { map, art, bounds }: &RolledMap) {
    paint_scene(painter, rect, &Scene::new(map, None, &Overlays::default()).with_art(art), *bounds);
}
