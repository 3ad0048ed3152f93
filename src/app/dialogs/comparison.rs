//! Two levels side by side, with their differences lit.

use egui::{
    Color32, ColorImage, DragValue, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, vec2,
};

use super::reply::{Reply, buttons};
use crate::{
    Project,
    analysis::METRICS,
    app::{
        background::Worker,
        command::Command,
        look::{sample_image, theme, thumbnail, widgets},
        state::Document,
    },
    engine::{Generator, Outcome},
    grid::{Cell, Layer},
    level::Map,
    params::words::{counted, title},
    render::{Overlays, Raster, Scene},
};

/// The longer side of a level's picture, in texels.
const SIDE: u32 = 1280;

/// One level, as it is shown.
struct Side {
    picture: TextureHandle,
    /// What is laid over the picture to dim all that the other level shares.
    veil: TextureHandle,
    metrics: Vec<String>,
    failure: Option<String>,
}

struct Compared {
    sides: [Side; 2],
    differing_cells: usize,
}

pub struct Comparison {
    now: Project,
    saved: Project,
    is_with_seed: bool,
    seed: u64,
    is_lit: bool,
    worker: Worker<[Project; 2], Result<Compared, String>>,
    compared: Option<Result<Compared, String>>,
}

impl Comparison {
    /// Compares the level with that of a seed. Without one, it is with the last save, or else with a
    /// starred seed or the next.
    pub fn start(ctx: &egui::Context, document: &Document, seed: Option<u64>) -> Self {
        let (now, saved, textures) =
            (document.project.clone(), document.saved().clone(), ctx.clone());
        let starred = now.starred.iter().copied().find(|&it| it != now.seed);
        let mut comparison = Self {
            is_with_seed: seed.is_some() || now == saved,
            seed: seed.or(starred).unwrap_or(now.seed.wrapping_add(1)),
            is_lit: true,
            worker: Worker::new(ctx, move |projects| compare(&textures, &projects)),
            compared: None,
            now,
            saved,
        };
        comparison.request();
        comparison
    }

    fn request(&mut self) {
        let other = match self.is_with_seed {
            true => Project { seed: self.seed, ..self.now.clone() },
            false => self.saved.clone(),
        };
        self.worker.request([other, self.now.clone()]);
    }

    pub(super) fn ui(&mut self, ui: &mut Ui) -> Reply {
        if let Some(answer) = self.worker.receive() {
            self.compared = Some(answer.flatten());
        }
        let room = ui.ctx().content_rect().size() - vec2(90.0, 330.0);
        ui.set_width(room.x.min(1500.0));
        ui.horizontal(|ui| self.controls(ui));
        let (across, down) = self.now.size;
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let size =
            vec2(width, (width * down as f32 / across as f32).clamp(120.0, room.y.max(120.0)));
        let other =
            if self.is_with_seed { format!("Seed {}", self.seed) } else { "As last saved".into() };
        let names = [other, format!("Now, with seed {}", self.now.seed)];
        match &self.compared {
            None => _ = ui.add_sized(vec2(2.0 * width, size.y), egui::Spinner::new().size(24.0)),
            Some(Err(reason)) => widgets::callout(ui, theme::error(), reason),
            Some(Ok(compared)) => {
                ui.columns(2, |columns| {
                    for ((ui, side), name) in columns.iter_mut().zip(&compared.sides).zip(&names) {
                        side.ui(ui, name, size, self.is_lit);
                    }
                });
                compared.differences(ui);
            }
        }
        let open = format!("Open seed {}", self.seed);
        match buttons(ui, &["Close", &open][..1 + usize::from(self.is_with_seed)]) {
            Some(0) => Reply::Cancelled,
            Some(_) => Reply::Done(Command::OpenSeed(self.seed, self.now.depth)),
            None => Reply::Waiting,
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let before = (self.is_with_seed, self.seed);
        ui.heading("Compare with");
        let others = [
            (false, "The last save", "The project as it was last opened or saved"),
            (true, "Another seed", "The same project with another seed"),
        ];
        widgets::segments(ui, &mut self.is_with_seed, others);
        if self.is_with_seed {
            let seed = DragValue::new(&mut self.seed).speed(0.05).update_while_editing(false);
            ui.add(seed).accessible_name("Seed to compare with");
            let starred = self.now.starred.iter().filter(|&&it| it != self.now.seed).take(8);
            widgets::segments(
                ui,
                &mut self.seed,
                starred.map(|&it| (it, it.to_string(), "A starred seed")),
            );
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.checkbox(&mut self.is_lit, "Light the differences");
        });
        if before != (self.is_with_seed, self.seed) {
            self.request();
        }
    }
}

impl Side {
    fn ui(&self, ui: &mut Ui, name: &str, size: egui::Vec2, is_lit: bool) {
        widgets::section(ui, name);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Level: {name}")));
        ui.painter().rect_filled(rect, theme::ROUNDING, theme::CANVAS);
        widgets::paint_picture(ui.painter(), rect, &self.picture);
        if is_lit {
            widgets::paint_picture(ui.painter(), rect, &self.veil);
        }
        self.failure.iter().for_each(|it| widgets::callout(ui, theme::error(), it));
    }
}

impl Compared {
    fn differences(&self, ui: &mut Ui) {
        ui.label(match self.differing_cells {
            0 => "The two levels are the same.".into(),
            count => format!("They differ on {}.", counted(count, "cell")),
        });
        let [left, right] = self.sides.each_ref().map(|it| &it.metrics);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(18.0, 0.0);
            for (metric, (left, right)) in
                METRICS.iter().zip(left.iter().zip(right)).filter(|(_, it)| it.0 != it.1)
            {
                let text =
                    egui::RichText::new(format!("{} {left} → {right}", title(metric.measure.name)));
                ui.add(egui::Label::new(text.weak()).extend()).on_hover_text(metric.measure.help);
            }
        });
    }
}

fn compare(ctx: &egui::Context, projects: &[Project; 2]) -> Result<Compared, String> {
    projects.iter().try_for_each(Project::validate).map_err(|it| it.to_string())?;
    let levels = projects.each_ref().map(|project| Generator::plain().run(project));
    let masks = [0, 1].map(|it| differing(&levels[it].analysis.map, &levels[1 - it].analysis.map));
    let count = |mask: &Layer<bool>| mask.values().iter().filter(|&&differs| differs).count();
    Ok(Compared {
        sides: [0, 1].map(|it| side(ctx, &projects[it], &levels[it], &masks[it])),
        differing_cells: masks.iter().map(count).max().unwrap_or(0),
    })
}

/// The cells of a map that have another tile or another entity in the other map, or that it lacks.
fn differing(map: &Map, other: &Map) -> Layer<bool> {
    fn contents(map: &Map, cell: Cell) -> Option<(&str, Option<&str>)> {
        let tile = &map.tiles[map.cells().get(cell)?].name;
        Some((tile, map.entity_at(cell).map(|id| map.entities()[id].name())))
    }
    Layer::from_fn(map.grid, |cell| contents(map, cell) != contents(other, cell))
}

fn side(ctx: &egui::Context, project: &Project, level: &Outcome, differs: &Layer<bool>) -> Side {
    let (map, art, overlays) = (&level.analysis.map, project.level_art(), Overlays::default());
    let picture = match (SIDE / map.grid.width.max(map.grid.height) as u32).min(32) {
        0 => thumbnail(map, None, SIDE as f32),
        cell_size => {
            let (width, height) = Raster::picture_size(map.grid, cell_size);
            let raster = Raster::band(
                &Scene::new(map, None, &overlays).with_art(&art),
                cell_size,
                0..height as u32,
            );
            ColorImage::from_rgb([width as usize, height as usize], &raster.rgb())
        }
    };
    let veil = sample_image(
        picture.resolution(),
        map.grid.extent().x / picture.resolution()[0] as f32,
        |point| {
            Some(match differs.get(map.grid.cell_at(point))? {
                true => Color32::from_rgba_unmultiplied(255, 216, 77, 40),
                false => Color32::from_black_alpha(150),
            })
        },
    );
    let load = |image| ctx.load_texture("compared level", image, TextureOptions::LINEAR);
    Side {
        picture: load(picture),
        veil: load(veil),
        metrics: METRICS.iter().map(|it| it.measure.show((it.of)(&level.analysis))).collect(),
        failure: level.deciding_fault().map(|it| it.to_string()),
    }
}
