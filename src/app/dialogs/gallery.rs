//! The samples with their pictures, and the recent files.

use std::path::PathBuf;

use egui::{ScrollArea, Sense, TextureHandle, TextureOptions, Ui, WidgetInfo, pos2, vec2};

use super::reply::{Reply, close_button};
use crate::{
    Project,
    app::{
        background::Task,
        command::Command,
        look::{theme, thumbnail, widgets},
    },
    params::words::title,
    project::samples::{self, Genre, SampleProject},
};

const CARD: egui::Vec2 = vec2(196.0, 196.0);

/// Each kind of game, with its heading and the sample to begin with.
const SHELVES: [(Genre, &str, &str); 4] = [
    (Genre::Adventure, "Adventures with locks and keys", "saga"),
    (Genre::Roguelike, "Roguelikes", "descent"),
    (Genre::Platformer, "Platformers", "ridge"),
    (Genre::Other, "Other ways to make a map", "ruins"),
];

type Thumbnail = Option<TextureHandle>;

/// For each sample, the task that draws its thumbnail, and the thumbnail once that is done.
pub struct Gallery(Vec<(Option<Task<Thumbnail>>, Thumbnail)>);

impl Gallery {
    pub fn new(ctx: &egui::Context) -> Self {
        let paint = |sample: &'static SampleProject| {
            let textures = ctx.clone();
            let work = move || {
                let level = Project::sample(sample.name).ok()?.generate().ok()?;
                Some(textures.load_texture(
                    "sample",
                    thumbnail(level.map(), None, 360.0),
                    TextureOptions::LINEAR,
                ))
            };
            (Some(Task::spawn(ctx, work)), None)
        };
        Self(samples::all().map(paint).collect())
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, recent: &[PathBuf]) -> Reply {
        let room = ui.ctx().content_rect().size() - vec2(100.0, 212.0);
        let columns = ((room.x / (CARD.x + 6.0)) as usize).clamp(1, 5);
        ui.set_width(columns as f32 * (CARD.x + 6.0) + 8.0);
        ui.heading("Samples");
        widgets::hint(ui, "Find your kind of game, and begin with its first sample.");
        let mut chosen = None;
        let height = room.y.min(640.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (genre, heading, first) in SHELVES {
                widgets::section(ui, heading);
                let mut shelf = Vec::from_iter(
                    samples::all().zip(&mut self.0).filter(|it| it.0.genre == genre),
                );
                shelf.sort_by_key(|(sample, _)| sample.name != first);
                ui.horizontal_wrapped(|ui| {
                    for (sample, (task, picture)) in shelf {
                        *picture = Task::finish(task).flatten().or(picture.take());
                        if card(ui, sample, picture.as_ref()) {
                            chosen = Some(sample.name.into());
                        }
                    }
                });
            }
            if !recent.is_empty() {
                ui.add_space(8.0);
                widgets::section(ui, "Recent files");
            }
            for path in recent {
                if ui.link(path.display().to_string()).clicked() {
                    chosen = Some(path.clone());
                }
            }
        });
        let reply = close_button(ui);
        chosen.map_or(reply, |path| Reply::Done(Command::OpenProject(path)))
    }
}

fn card(ui: &mut Ui, sample: &SampleProject, picture: Option<&TextureHandle>) -> bool {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    response.widget_info(|| {
        WidgetInfo::labeled(egui::Role::Button, true, format!("{} sample", title(sample.name)))
    });
    let (painter, inner) = (ui.painter(), rect.shrink(8.0));
    painter.rect_filled(
        rect,
        8,
        if response.hovered() || response.has_focus() { theme::selected() } else { theme::card() },
    );
    let picture_area = inner.with_max_y(inner.top() + 114.0);
    painter.rect_filled(picture_area, 4, theme::CANVAS);
    if let Some(picture) = picture {
        widgets::paint_picture(painter, picture_area, picture);
    }
    painter.text(
        pos2(inner.left(), picture_area.bottom() + 5.0),
        egui::Align2::LEFT_TOP,
        title(sample.name),
        theme::strong(13.0),
        theme::text(),
    );
    let about =
        painter.layout(sample.about.into(), theme::small(), theme::weak_text(), inner.width());
    painter.galley(pos2(inner.left(), picture_area.bottom() + 24.0), about, theme::weak_text());
    response.clicked()
}
