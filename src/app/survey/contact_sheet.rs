//! The contact sheet: a thumbnail of each surveyed level.

use std::collections::HashMap;

use egui::{
    Align2, ComboBox, Rect, ScrollArea, Sense, StrokeKind, TextureHandle, Ui, Vec2, WidgetInfo,
    vec2,
};

use super::{filter::RowFilter, run::SurveyRun};
use crate::{
    app::{
        command::{Command, Commands},
        look::{
            Symbol, load_picture, theme,
            widgets::{self, Button},
        },
    },
    params::words::{capitalised, counted, title},
    project::Project,
    survey::LevelRow,
};

const LEAST_WIDTH: f32 = 128.0;
/// How much wider a card is if its label also gives a floor.
const FLOOR_WIDTH: f32 = 42.0;
const LABEL_HEIGHT: f32 = 22.0;
const MOST_TEXTURES: usize = 800;

/// The thumbnails that have been in view, by run and index.
#[derive(Default)]
pub struct ContactSheet(HashMap<(u64, u64), TextureHandle>);

impl ContactSheet {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        run: &SurveyRun,
        filter: &mut RowFilter,
        project: &Project,
        commands: &mut Commands,
    ) {
        let (query, spreads) = (&mut filter.query, &run.tally.levels.spreads);
        ui.horizontal_wrapped(|ui| {
            let name = |measure: Option<usize>| {
                measure.map_or("Seed".into(), |index| title(spreads[index].measure.name))
            };
            let menu = ComboBox::from_id_salt("order")
                .selected_text(name(query.sorted_by))
                .show_ui(ui, |ui| {
                    for measure in [None].into_iter().chain((0..spreads.len()).map(Some)) {
                        ui.selectable_value(&mut query.sorted_by, measure, name(measure));
                    }
                });
            menu.response.accessible_name("Sort by").on_hover_text("What the levels are sorted by");
            let arrow = ui.add(Button::symbol(
                if query.is_reversed { Symbol::Down } else { Symbol::Up },
                "Reverse the order",
            ));
            query.is_reversed ^= arrow.on_hover_text("Reverse the order").clicked();
            ui.weak(counted(filter.rows.len(), "level"));
            for seed in project.starred.iter().copied().take(24) {
                if ui
                    .add(Button::new(&seed.to_string()).with(Symbol::Star))
                    .on_hover_text("Open this starred seed")
                    .clicked()
                {
                    commands.push(Command::OpenSeed(seed, project.depth));
                }
            }
        });
        let (columns, size) = Self::columns_and_size(ui, run);
        let area = ScrollArea::vertical().id_salt("sheet").auto_shrink(false);
        area.show_rows(ui, size.y, filter.rows.len().div_ceil(columns), |ui, lines| {
            for line in filter.rows.chunks(columns).skip(lines.start).take(lines.len()) {
                ui.horizontal(|ui| {
                    for row in line.iter().map(|&row| &run.rows[row]) {
                        let value =
                            |index: usize| spreads[index].measure.show(row.sample.values[index]);
                        let note = filter.query.sorted_by.map(value);
                        if let Some(command) = self.card(ui, size, run, row, note, project) {
                            commands.push(command);
                        }
                    }
                });
            }
        });
    }

    /// How many cards fit side by side, and the size of each.
    pub fn columns_and_size(ui: &Ui, run: &SurveyRun) -> (usize, Vec2) {
        let (room, gap) = (ui.available_width() - 4.0, ui.spacing().item_spacing.x);
        let least = LEAST_WIDTH + if run.tally.has_depths() { FLOOR_WIDTH } else { 0.0 };
        let columns = ((room / (least + gap)) as usize).max(1);
        let (width, (across, down)) = (room / columns as f32 - gap, run.survey.project.size);
        (columns, vec2(width, width * (down as f32 / across as f32).clamp(0.4, 1.2) + LABEL_HEIGHT))
    }

    /// Shows the card of one level, and returns the command that a click on it gives.
    pub fn card(
        &mut self,
        ui: &mut Ui,
        size: Vec2,
        run: &SurveyRun,
        row: &LevelRow,
        note: Option<String>,
        project: &Project,
    ) -> Option<Command> {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let name = capitalised(&run.survey.series.label(row.sample.index));
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &name));
        let painter = ui.painter();
        let edge = match row.sample.is_ok {
            _ if response.hovered() || (row.seed, row.depth) == (project.seed, project.depth) => {
                theme::accent()
            }
            true => theme::panel(),
            false => theme::error(),
        };
        painter.rect(rect, theme::ROUNDING, theme::panel(), (1.2, edge), StrokeKind::Inside);
        let (picture_area, label) =
            rect.shrink(2.0).split_top_bottom_at_y(rect.bottom() - LABEL_HEIGHT);
        if self.0.len() > MOST_TEXTURES {
            self.0.clear();
        }
        let picture = self
            .0
            .entry((run.number, row.sample.index))
            .or_insert_with(|| load_picture(ui.ctx(), &row.miniature.picture()));
        widgets::paint_picture(painter, picture_area, picture);

        let value =
            |index: usize| run.tally.levels.spreads[index].measure.show(row.sample.values[index]);
        let level = match run.tally.has_depths() {
            true => format!("{} · floor {}", row.seed, row.depth),
            false => row.seed.to_string(),
        };
        let (text, ink) = match note {
            _ if !row.sample.is_ok => (format!("{level}: failed"), theme::error()),
            None if let Some(verdict_fault) = row.sample.verdict_fault => {
                (format!("{level}: {}", verdict_fault.label()), theme::error())
            }
            Some(note) => (format!("{level}:  {note}"), theme::text()),
            None => (level, theme::text()),
        };
        let star: Rect =
            Align2::RIGHT_CENTER.align_size_within_rect(Vec2::splat(LABEL_HEIGHT), label);
        widgets::paint_line(
            ui,
            label.with_min_x(label.left() + 5.0).with_max_x(star.left()),
            &text,
            theme::small(),
            ink,
        );
        let (is_starred, starring) = (
            project.starred.contains(&row.seed),
            ui.interact(star, response.id.with("star"), Sense::click()),
        );
        starring.widget_info(|| {
            WidgetInfo::selected(
                egui::Role::Button,
                true,
                is_starred,
                format!("Star seed {}", row.seed),
            )
        });
        let ink =
            if is_starred || starring.hovered() { theme::warning() } else { theme::hovered() };
        Symbol::Star.paint(painter, star.center(), 14.0, ink);

        let command =
            if starring.on_hover_text("Star this seed, which is saved in the project").clicked() {
                Some(Command::ToggleStar(row.seed))
            } else if response.secondary_clicked() {
                Some(Command::Compare(Some(row.seed)))
            } else {
                response.clicked().then_some(Command::OpenSeed(row.seed, row.depth))
            };
        response.on_hover_ui(|ui| {
            ui.strong(&name);
            for fault in &row.faults {
                ui.colored_label(theme::warning(), widgets::with_quotes(&fault.to_string()));
            }
            let lines = run.tally.levels.spreads.iter().enumerate().map(|(index, spread)| {
                format!("{}: {}\n", title(spread.measure.name), value(index))
            });
            ui.label(
                String::from_iter(lines)
                    + "Click to open this level, or right-click to compare it with yours.",
            );
        });
        command
    }
}
