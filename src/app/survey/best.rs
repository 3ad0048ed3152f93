//! The page that finds the best seeds of a survey, by the project's weights.

use egui::{ScrollArea, Slider, Ui};

use super::{contact_sheet::ContactSheet, filter::RowFilter, run::SurveyRun};
use crate::{
    app::{
        command::{Command, Commands},
        look::{
            Symbol,
            widgets::{self, Button},
        },
    },
    params::{
        Properties, Property,
        words::{counted, title},
    },
    project::Project,
    survey::{Pick, best_seeds},
};

const COUNT: usize = 10;

#[derive(Default)]
pub struct BestSeeds {
    picks: Vec<Pick>,
    /// The run's revision, the weights and the number of picked levels that gave those.
    computed_for: Option<((u64, usize), Properties, usize)>,
}

/// Shows a slider for the weight of each measure that differs between the seeds.
pub fn weights(ui: &mut Ui, run: &SurveyRun, weights: &mut Properties) {
    widgets::hint(
        ui,
        "What makes a level good? Drag to the right for more of it, and to the left for less.",
    );
    let slider_width = 0.38 * ui.available_width();
    for spread in &run.tally.levels.spreads {
        let name = spread.measure.name;
        if spread.range().is_none_or(|it| it.0 == it.1) && !weights.contains_key(name) {
            continue;
        }
        let mut weight = weights.get(name).and_then(Property::as_number).unwrap_or(0.0);
        ui.horizontal(|ui| {
            ui.label(title(name)).on_hover_text(spread.measure.help);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.add_space(8.0);
                ui.spacing_mut().slider_width = slider_width;
                ui.visuals_mut().slider_trailing_fill = false;
                ui.visuals_mut().widgets.inactive.bg_fill = super::theme::hovered();
                let slider = Slider::new(&mut weight, -3.0..=3.0).step_by(1.0).show_value(false);
                let slider = ui.add(slider.clamping(egui::SliderClamping::Edits));
                if slider.accessible_name(format!("Weight of {}", title(name))).changed() {
                    weights.insert(name.into(), Property::Whole(weight as i64));
                    weights.retain(|_, it| it.as_number() != Some(0.0));
                }
                if weight != 0.0 {
                    ui.colored_label(super::theme::accent(), format!("{weight:+}"));
                }
            });
        });
    }
}

impl BestSeeds {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        (run, filter): (&SurveyRun, &RowFilter),
        sheet: &mut ContactSheet,
        project: &mut Project,
        commands: &mut Commands,
    ) {
        let wanted = Some((run.revision(), project.weights.clone(), filter.rows.len()));
        if self.computed_for != wanted {
            let mut rows = filter.rows.clone();
            rows.sort_unstable();
            let rows = rows.into_iter().map(|index| &run.rows[index]);
            self.picks = best_seeds(rows, &run.survey.measures(), &project.weights, COUNT);
            self.computed_for = wanted;
        }
        if self.picks.is_empty() {
            return widgets::hint(ui, "No seed has passed yet.");
        }
        ui.horizontal_wrapped(|ui| self.buttons(ui, project, commands));
        let (of, count) = (counted(run.tally.runs.count, "seed"), self.picks.len());
        widgets::hint(
            ui,
            &match project.weights.is_empty() {
                true => format!(
                    "Weigh a metric at the left. Until then, these are {count} of {of} that do not look alike."
                ),
                false => format!(
                    "The best {count} of {of} that do not look alike. 100% would beat every seed on all that you weigh."
                ),
            },
        );
        let (columns, size) = ContactSheet::columns_and_size(ui, run);
        ScrollArea::vertical().id_salt("best").auto_shrink(false).show(ui, |ui| {
            for line in self.picks.chunks(columns) {
                ui.horizontal(|ui| {
                    for pick in line {
                        let floors = run.rows.iter().filter(|row| row.seed == pick.seed);
                        let Some(row) = floors.min_by_key(|row| row.depth.abs_diff(project.depth))
                        else {
                            continue;
                        };
                        let score = (!project.weights.is_empty())
                            .then(|| format!("{:.0}%", 100.0 * pick.score));
                        sheet
                            .card(ui, size, run, row, score, project)
                            .into_iter()
                            .for_each(|it| commands.push(it));
                    }
                });
            }
        });
    }

    fn buttons(&self, ui: &mut Ui, project: &mut Project, commands: &mut Commands) {
        let unstarred =
            self.picks.iter().map(|pick| pick.seed).filter(|seed| !project.starred.contains(seed));
        let unstarred = Vec::from_iter(unstarred);
        let star = ui.add_enabled(
            !unstarred.is_empty(),
            Button::new("Star these").with(Symbol::Star).primary(),
        );
        if star.on_hover_text("Stars are saved in the project").clicked() {
            project.starred.extend(unstarred);
        }
        let has_stars = commands.is_enabled(&Command::ExportStarred);
        if ui.add_enabled(has_stars, Button::new(Command::ExportStarred.label())).clicked() {
            commands.push(Command::ExportStarred);
        }
        if has_stars
            && ui
                .add(Button::new(&format!("Unstar all {}", project.starred.len())).flat())
                .clicked()
        {
            project.starred.clear();
        }
    }
}
