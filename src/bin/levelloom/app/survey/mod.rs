//! The Survey tab: many seeds of the open project at once.

mod contact_sheet;
mod density;
mod findings;
mod histograms;
mod run;
mod selection;

use egui::{DragValue, Frame, ProgressBar, ScrollArea, Ui, vec2};
use levelloom::internal::survey::{Survey, Tally};

use self::{run::Run, selection::Selection};
use super::{
    look::{
        Symbol, theme,
        widgets::{self, Button},
    },
    state::Session,
};

/// Each level's miniature is kept, at a few kilobytes.
const MOST_SEEDS: u64 = 50_000;

#[derive(Clone, Copy, PartialEq)]
enum View {
    Levels,
    Density,
    Heat,
    Troubles,
}

pub struct SurveyTab {
    first: u64,
    count: u64,
    has_bot: bool,
    run: Option<Run>,
    baseline: Option<Tally>,
    selection: Selection,
    view: View,
    contact_sheet: contact_sheet::ContactSheet,
    density: density::Density,
    heat: findings::HeatMaps,
}

impl Default for SurveyTab {
    fn default() -> Self {
        let (run, baseline, selection, contact_sheet, density, heat) = Default::default();
        Self {
            first: 0,
            count: 1000,
            has_bot: false,
            view: View::Levels,
            run,
            baseline,
            selection,
            contact_sheet,
            density,
            heat,
        }
    }
}

impl SurveyTab {
    /// Takes in what has been measured, whichever tab is open.
    pub fn receive(&mut self) {
        self.run.iter_mut().for_each(Run::receive);
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        Frame::new().inner_margin(vec2(14.0, 2.0)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.controls(ui));
            if let Some(problem) = session.problems.all().first() {
                self.run = None;
                return widgets::callout(
                    ui,
                    theme::error(),
                    &session.document.project.describe(problem),
                );
            }
            self.follow_project(ui, session);
            let Some(run) = &self.run else { return };
            self.selection.update(run);
            ui.horizontal_top(|ui| {
                let width = (0.3 * ui.available_width()).clamp(168.0, 300.0);
                ScrollArea::vertical().id_salt("histograms").auto_shrink([true, false]).show(
                    ui,
                    |ui| {
                        ui.vertical(|ui| {
                            ui.set_width(width);
                            histograms::ui(
                                ui,
                                run,
                                self.baseline.as_ref(),
                                &mut self.selection,
                                session,
                            );
                        })
                    },
                );
                ui.vertical(|ui| {
                    let troubles = format!(
                        "Problems ({})",
                        run.tally.groups().iter().map(|group| group.count).sum::<u64>()
                    );
                    let views = [
                        (View::Levels, "Levels", "A thumbnail of each seed"),
                        (View::Density, "Density", "Any two metrics against each other"),
                        (View::Heat, "Heat maps", "Where floor, exits, keys and enemies fall"),
                        (View::Troubles, troubles.as_str(), "Failures, shortfalls and attempts"),
                    ];
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing.x = 3.0;
                        ui.spacing_mut().button_padding.x = 6.0;
                        widgets::segments(ui, &mut self.view, views);
                    });
                    match self.view {
                        View::Levels => {
                            self.contact_sheet.ui(ui, run, &mut self.selection, session)
                        }
                        View::Density => self.density.ui(ui, run, &mut self.selection),
                        View::Heat => self.heat.ui(ui, run),
                        View::Troubles => findings::troubles(ui, &run.tally, session),
                    }
                });
            });
        });
    }

    /// Starts again when the design or the range has changed, though not in the middle of a drag.
    fn follow_project(&mut self, ui: &Ui, session: &Session) {
        let (survey, seeds) = (
            Survey::of(&session.document.project, self.has_bot),
            self.first..self.first + self.count,
        );
        let is_current =
            self.run.as_ref().is_some_and(|run| run.survey == survey && run.seeds == seeds);
        if !is_current && ui.ctx().dragged_id().is_none() {
            let number =
                self.run.as_ref().map_or(ui.ctx().cumulative_pass_nr(), |run| run.number + 1);
            self.run = Some(Run::start(ui.ctx(), survey, seeds, number));
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let count = DragValue::new(&mut self.count)
            .range(1..=MOST_SEEDS)
            .speed(10)
            .update_while_editing(false);
        ui.add(count)
            .accessible_name("Seeds to survey")
            .on_hover_text("How many seeds. The command line takes more");
        ui.weak("seeds from");
        let first =
            DragValue::new(&mut self.first).range(0..=1_u64 << 53).update_while_editing(false);
        ui.add(first).accessible_name("First seed").on_hover_text("The first seed");
        let bot = ui.add(Button::new("Bot").toggled(self.has_bot));
        self.has_bot ^=
            bot.on_hover_text("Have the bot play each level, which adds three measures").clicked();
        let Some(run) = &mut self.run else { return };
        let (done, total) = (run.tally.seeds, run.seeds.end - run.seeds.start);
        if done < total {
            let bar =
                ProgressBar::new(done as f32 / total as f32).text(format!("{done} of {total}"));
            ui.add(bar.desired_width(130.0).corner_radius(theme::ROUNDING));
            if run.is_running() {
                if ui.add(Button::new("Stop")).on_hover_text("Keep what there is so far").clicked()
                {
                    run.stop();
                }
            } else if ui.add(Button::new("Resume")).on_hover_text("Survey the rest").clicked() {
                run.resume(ui.ctx());
            }
        } else {
            let (colour, failed) = (
                if run.tally.failed > 0 { theme::error() } else { theme::good() },
                run.tally.failed,
            );
            ui.colored_label(colour, format!("{} ok, {failed} failed", total - failed));
        }
        let keep = ui.add(Button::new("Keep as baseline").with(Symbol::Pin));
        if keep
            .on_hover_text("Change the project after this, and the histograms show both")
            .clicked()
        {
            let mut tally = Tally::new(&run.survey);
            run.rows.iter().for_each(|row| tally.add(row));
            self.baseline = Some(tally);
        }
        if self.baseline.is_some() {
            ui.colored_label(theme::warning(), "Outline: baseline");
            let cross = ui.add(Button::symbol(Symbol::Cross, "Drop the baseline").flat());
            if cross.on_hover_text("Drop the baseline").clicked() {
                self.baseline = None;
            }
        }
    }
}
