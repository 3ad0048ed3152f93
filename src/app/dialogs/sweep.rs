//! "What does this do?": a row of levels across the range of a number, and how the measures move.

use egui::{Align2, Rect, ScrollArea, Sense, TextureHandle, Ui, vec2};

use super::reply::{Reply, close_button};
use crate::{
    Project,
    app::{
        background::Worker,
        command::Command,
        look::{load_picture, theme, widgets},
        state::Knob,
    },
    engine::Numbers,
    params::{
        Answer,
        words::{counted, title},
    },
    survey::{LevelRow, Survey, Tally, Totals},
};

/// How many seeds are measured at each value.
const SEEDS: u64 = 40;
const LABEL_WIDTH: f32 = 130.0;
const WIDEST_COLUMN: f32 = 190.0;
const LINE_HEIGHT: f32 = 20.0;

/// What one value gives.
struct Column {
    value: Answer,
    /// The totals so far, or why the project cannot have this value.
    tally: Result<Tally, String>,
    /// The level of the project's own seed.
    picture: Option<TextureHandle>,
}

pub struct Sweep {
    knob: Knob,
    heading: String,
    columns: Vec<Column>,
    /// The index of the column of the knob's present value.
    present: usize,
    /// The height of a level, as a share of its width.
    shape: f32,
    /// Given the index of a seed, it measures that seed at each value that is allowed.
    worker: Worker<u64, Vec<LevelRow>>,
    seeds_done: u64,
}

impl Sweep {
    pub fn start(ctx: &egui::Context, project: &Project, knob: Knob) -> Option<Self> {
        let (values, present) = knob.values(project)?;
        let mut surveys = Vec::new();
        let column = |value: Answer| {
            let mut turned = project.clone();
            knob.turn(&mut turned, &value);
            let floor = Numbers::counting(project.depth.into(), 1);
            let survey = turned.validate().and_then(|()| {
                Survey::of(&turned, Numbers::counting(project.seed, SEEDS), Some(floor), false)
            });
            let tally = survey.map(|it| Tally::new(surveys.push_mut(it)));
            Column { value, tally: tally.map_err(|it| it.to_string()), picture: None }
        };
        let columns = values.into_iter().map(column).collect();
        let mut worker =
            Worker::new(ctx, move |seed| surveys.iter().map(|it| it.row(seed)).collect());
        worker.request(0);
        let shape = (project.size.1 as f32 / project.size.0 as f32).clamp(0.3, 1.2);
        Some(Self {
            heading: knob.title(project),
            knob,
            columns,
            present,
            shape,
            worker,
            seeds_done: 0,
        })
    }

    fn receive(&mut self, ctx: &egui::Context) {
        let Some(Ok(rows)) = self.worker.receive() else { return };
        let allowed = self
            .columns
            .iter_mut()
            .filter_map(|it| Some((it.tally.as_mut().ok()?, &mut it.picture)));
        for ((tally, picture), row) in allowed.zip(rows) {
            picture.get_or_insert_with(|| load_picture(ctx, &row.miniature.picture()));
            tally.add(&row);
        }
        self.seeds_done += 1;
        if self.seeds_done < SEEDS {
            self.worker.request(self.seeds_done);
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui) -> Reply {
        self.receive(ui.ctx());
        let (room, count) =
            (ui.ctx().content_rect().size() - vec2(90.0, 230.0), self.columns.len() as f32);
        let gap = ui.spacing().item_spacing.x;
        let width = ((room.x - LABEL_WIDTH) / count - gap).min(WIDEST_COLUMN);
        ui.set_width((LABEL_WIDTH + count * (width + gap) + 8.0).max(460.0));
        ui.heading(format!("{}: what does this do?", self.heading));
        let seeds = match self.seeds_done {
            SEEDS => counted(SEEDS, "seed"),
            done => format!("{done} of {SEEDS} seeds so far"),
        };
        widgets::hint(
            ui,
            &format!(
                "Your seed at each value, and below it the means of {seeds}. Click a level to take its value."
            ),
        );
        let size = vec2(width, width * self.shape + LINE_HEIGHT + 4.0);
        let mut chosen = None;
        ui.horizontal(|ui| {
            ui.add_space(LABEL_WIDTH + gap);
            for (index, column) in self.columns.iter().enumerate() {
                if column.card(ui, size, index == self.present) {
                    chosen = Some(Command::Turn(self.knob.clone(), column.value.clone()));
                }
            }
        });
        let height = (room.y - size.y).clamp(80.0, 290.0);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.auto_shrink(false).show(ui, |ui| self.measures(ui, width));
        let reply = close_button(ui);
        chosen.map_or(reply, Reply::Done)
    }

    /// A line for the failures, then for each metric and each thing that moves, the most moved first.
    fn measures(&self, ui: &mut Ui, width: f32) {
        let totals = Vec::from_iter(
            self.columns.iter().map(|it| it.tally.as_ref().ok().map(|it| &it.levels)),
        );
        let each =
            |of: &dyn Fn(&Totals) -> Option<f64>| Vec::from_iter(totals.iter().map(|&it| of(it?)));
        ui.spacing_mut().item_spacing.y = 2.0;
        let failures =
            each(&|it| (it.count > 0).then(|| 1.0 - it.sound() as f64 / it.count as f64));
        line(ui, "Failures", width, &failures, 1.0, theme::error(), |it| {
            format!("{:.0}%", 100.0 * it)
        });
        let names = totals.iter().flatten().flat_map(|it| {
            it.measured().map(|it| it.measure.name).chain(it.things.keys().map(String::as_str))
        });
        let mut lines = Vec::new();
        for name in std::collections::BTreeSet::from_iter(names) {
            let means = each(&|it| (it.count > it.failed).then(|| it.named(name).mean()));
            let known = || means.iter().flatten().copied();
            let (least, most) = (known().fold(f64::MAX, f64::min), known().fold(0.0, f64::max));
            if most > least {
                // A rare thing moves a lot by chance alone, so the floor under `most` ranks it lower.
                lines.push((name.contains(':'), (most - least) / most.max(1.0), name, means, most));
            }
        }
        lines.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        for (_, _, name, means, most) in &lines {
            let decimals = if *most < 2.0 { 2 } else { usize::from(*most < 100.0) };
            let name = title(&name.replace(':', ": "));
            line(ui, &name, width, means, *most, theme::accent(), |it| format!("{it:.decimals$}"));
        }
        if self.seeds_done > 0 {
            let rest = if lines.is_empty() { "No metric moves" } else { "Nothing else moves" };
            widgets::hint(ui, &format!("{rest} with this number."));
        }
    }
}

impl Column {
    /// Shows the value and its level, and returns whether they are clicked.
    fn card(&self, ui: &mut Ui, size: egui::Vec2, is_present: bool) -> bool {
        let name = format!("Take {}", self.value);
        let card = widgets::choice_card(ui, size, egui::Role::Button, &name, is_present);
        let (label, picture_area) = card.rect.split_top_bottom_at_y(card.rect.top() + LINE_HEIGHT);
        let text = format!("{}{}", self.value, if is_present { " (now)" } else { "" });
        let ink = if card.hovered() { theme::accent() } else { theme::text() };
        ui.painter().text(
            label.center_bottom(),
            Align2::CENTER_BOTTOM,
            text,
            theme::strong(13.0),
            ink,
        );
        if let Some(picture) = &self.picture {
            widgets::paint_picture(ui.painter(), picture_area, picture);
        }
        match &self.tally {
            Ok(tally) => {
                let faults =
                    tally.groups().into_iter().take(3).map(|it| format!("\n{}", it.example));
                let help = format!("{name}\n{}{}", tally.overview(), String::from_iter(faults));
                card.on_hover_text(widgets::with_quotes(&help)).clicked()
            }
            Err(reason) => {
                let centre = picture_area.center();
                ui.painter().text(
                    centre,
                    Align2::CENTER_CENTER,
                    "Not allowed",
                    theme::small(),
                    theme::error(),
                );
                card.on_hover_text(widgets::with_quotes(reason));
                false
            }
        }
    }
}

/// Shows a name, and under each level a bar that is full at `most`.
fn line(
    ui: &mut Ui,
    name: &str,
    width: f32,
    values: &[Option<f64>],
    most: f64,
    colour: egui::Color32,
    show: impl Fn(f64) -> String,
) {
    let cell = |ui: &mut Ui, width: f32, name: String| {
        let (rect, response) = ui.allocate_exact_size(vec2(width, LINE_HEIGHT), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &name));
        rect
    };
    ui.spacing_mut().interact_size.y = LINE_HEIGHT;
    ui.horizontal(|ui| {
        let label = cell(ui, LABEL_WIDTH, name.into());
        widgets::paint_line(ui, label, name, theme::body(), theme::weak_text());
        for value in values {
            let text = value.map_or("–".into(), &show);
            let rect = cell(ui, width, format!("{name}: {text}"));
            let bar = vec2(width * (value.unwrap_or(0.0) / most) as f32, LINE_HEIGHT);
            ui.painter().rect_filled(rect, 3, theme::card());
            ui.painter().rect_filled(
                Rect::from_min_size(rect.min, bar),
                3,
                colour.gamma_multiply(0.35),
            );
            widgets::paint_line(
                ui,
                rect.shrink2(vec2(6.0, 0.0)),
                &text,
                theme::small(),
                theme::text(),
            );
        }
    });
}
