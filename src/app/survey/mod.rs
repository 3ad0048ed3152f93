//! The Survey tab: many seeds of the open project at once.

mod best;
mod by_depth;
mod contact_sheet;
mod density;
mod filter;
mod histograms;
mod pacing;
mod run;
mod tables;
mod totals;

use crate::{
    Error,
    engine::{Numbers, Series},
    params::Span,
    project::Project,
    survey::{Survey, Tally},
};
use egui::{DragValue, Frame, ProgressBar, ScrollArea, Ui, vec2};

use self::{filter::RowFilter, run::SurveyRun};
use super::{
    command::Commands,
    look::{
        Symbol, theme,
        widgets::{self, Button},
    },
    state::ProjectChecks,
};

/// The number of levels is limited, because each one's miniature takes a few kilobytes.
const MOST_LEVELS: u64 = 50_000;

#[derive(Clone, Copy, PartialEq)]
enum SurveyPage {
    Levels,
    Best,
    Totals,
    Density,
    ByDepth,
    Pacing,
    Heat,
    Faults,
}

/// The parts of the state that the Survey tab uses.
pub struct SurveyParts<'a> {
    pub project: &'a mut Project,
    pub checks: &'a ProjectChecks,
    pub commands: Commands<'a>,
}

pub struct SurveyTab {
    first: u64,
    count: u64,
    /// How many floors are left out at the top of a dungeon, and how many at its bottom.
    skipped: [u32; 2],
    has_bot: bool,
    run: Option<SurveyRun>,
    baseline: Option<Tally>,
    filter: RowFilter,
    page: SurveyPage,
    contact_sheet: contact_sheet::ContactSheet,
    best: best::BestSeeds,
    tables: tables::Tables,
    density: density::Density,
    by_depth: by_depth::ByDepth,
    heat: totals::HeatMaps,
}

impl Default for SurveyTab {
    fn default() -> Self {
        let (run, baseline, filter, contact_sheet, best, tables, density, by_depth, heat) =
            Default::default();
        Self {
            first: 0,
            count: 1000,
            skipped: [0; 2],
            has_bot: false,
            page: SurveyPage::Levels,
            run,
            baseline,
            filter,
            contact_sheet,
            best,
            tables,
            density,
            by_depth,
            heat,
        }
    }
}

impl SurveyTab {
    /// Collects the rows that have been measured. It is called whichever tab is open.
    pub fn receive(&mut self) {
        if let Some(run) = &mut self.run {
            run.receive();
        }
    }

    pub fn show_best(&mut self) {
        self.page = SurveyPage::Best;
    }

    pub fn ui(&mut self, ui: &mut Ui, parts: SurveyParts) {
        let SurveyParts { project, checks, mut commands } = parts;
        Frame::new().inner_margin(vec2(14.0, 2.0)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.controls(ui, Series::floors_of(project)));
            if let Some(problem) = checks.problems().all().first() {
                self.run = None;
                return widgets::callout(ui, theme::error(), &project.describe(problem));
            }
            if let Err(error) = self.follow_project(ui, project) {
                self.run = None;
                return widgets::callout(ui, theme::error(), &error.to_string());
            }
            let Some(run) = &self.run else { return };
            run.bug.iter().for_each(|bug| widgets::callout(ui, theme::error(), bug));
            self.filter.update(run);
            ui.horizontal_top(|ui| {
                let width = (0.3 * ui.available_width()).clamp(168.0, 300.0);
                ScrollArea::vertical().id_salt("histograms").auto_shrink([true, false]).show(
                    ui,
                    |ui| {
                        ui.vertical(|ui| {
                            ui.set_width(width);
                            if self.page == SurveyPage::Best {
                                return best::weights(ui, run, &mut project.weights);
                            }
                            histograms::ui(
                                ui,
                                run,
                                self.baseline.as_ref(),
                                &mut self.filter,
                                project,
                            );
                        })
                    },
                );
                ui.vertical(|ui| {
                    let faults = format!(
                        "Problems ({})",
                        run.tally.groups().iter().map(|group| group.count).sum::<u64>()
                    );
                    let pages = [
                        (SurveyPage::Levels, "Levels", "A thumbnail of each level"),
                        (
                            SurveyPage::Best,
                            "Best seeds",
                            "The ten that score best on the metrics that you weigh",
                        ),
                        (
                            SurveyPage::Totals,
                            "Totals",
                            "How many of each thing, by run and by floor",
                        ),
                        (SurveyPage::Density, "Density", "Any two metrics against each other"),
                        (
                            SurveyPage::ByDepth,
                            "By depth",
                            "How a metric or a count changes from floor to floor",
                        ),
                        (
                            SurveyPage::Pacing,
                            "Pacing",
                            "Danger and reward along the route, against the curves",
                        ),
                        (
                            SurveyPage::Heat,
                            "Heat maps",
                            "Where floor, exits, keys and enemies fall",
                        ),
                        (SurveyPage::Faults, faults.as_str(), "Failures, shortfalls and attempts"),
                    ];
                    let suits = |page| page != SurveyPage::ByDepth || project.world.is_none();
                    let pages = pages.into_iter().filter(|page| suits(page.0));
                    if !suits(self.page) {
                        self.page = SurveyPage::Levels;
                    }
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing.x = 3.0;
                        ui.spacing_mut().button_padding.x = 6.0;
                        widgets::segments(ui, &mut self.page, pages);
                    });
                    match self.page {
                        SurveyPage::Levels => {
                            self.contact_sheet.ui(ui, run, &mut self.filter, project, &mut commands)
                        }
                        SurveyPage::Best => self.best.ui(
                            ui,
                            (run, &self.filter),
                            &mut self.contact_sheet,
                            project,
                            &mut commands,
                        ),
                        SurveyPage::Totals => self.tables.ui(ui, run),
                        SurveyPage::Density => self.density.ui(ui, run, &mut self.filter),
                        SurveyPage::ByDepth => self.by_depth.ui(ui, run),
                        SurveyPage::Pacing => pacing::ui(ui, &run.tally, &run.survey.project),
                        SurveyPage::Heat => self.heat.ui(ui, run),
                        SurveyPage::Faults => totals::faults(ui, &run.tally, &mut commands),
                    }
                });
            });
        });
    }

    /// Starts again when the design or the range has changed, though not in the middle of a drag.
    fn follow_project(&mut self, ui: &Ui, project: &Project) -> Result<(), Error> {
        let seeds = Numbers::counting(self.first, self.count);
        let floors = Series::floors_of(project);
        let depths = (floors > 1).then(|| self.floors(floors).into());
        let survey = Survey::of(project, seeds, depths, self.has_bot)?;
        let is_current = self.run.as_ref().is_some_and(|run| run.survey == survey);
        if !is_current && ui.ctx().dragged_id().is_none() {
            let number =
                self.run.as_ref().map_or(ui.ctx().cumulative_pass_nr(), |run| run.number + 1);
            self.run = Some(SurveyRun::start(ui.ctx(), survey, number));
        }
        Ok(())
    }

    /// The floors to survey, of a dungeon that has this many. It is all if too few would be left.
    fn floors(&self, floors: u32) -> Span {
        let [above, below] =
            if self.skipped[0] + self.skipped[1] < floors { self.skipped } else { [0; 2] };
        Span(1 + above, floors.max(1) - below)
    }

    fn controls(&mut self, ui: &mut Ui, floors: u32) {
        let Span(mut top, mut bottom) = self.floors(floors);
        let count = DragValue::new(&mut self.count)
            .range(1..=(MOST_LEVELS / u64::from(bottom - top + 1)).max(1))
            .speed(10)
            .update_while_editing(false);
        ui.add(count)
            .accessible_name("Seeds to survey")
            .on_hover_text("How many seeds. The command line takes more");
        ui.weak("seeds from");
        let first =
            DragValue::new(&mut self.first).range(0..=1_u64 << 53).update_while_editing(false);
        ui.add(first).accessible_name("First seed").on_hover_text("The first seed");
        if floors > 1 {
            ui.weak("on floors");
            let first = DragValue::new(&mut top).range(1..=bottom).update_while_editing(false);
            ui.add(first).accessible_name("First floor to survey").on_hover_text("The first floor");
            ui.weak("to");
            let last = DragValue::new(&mut bottom).range(top..=floors).update_while_editing(false);
            ui.add(last).accessible_name("Last floor to survey").on_hover_text("The last floor");
            self.skipped = [top - 1, floors - bottom];
        }
        let bot = ui.add(Button::new("Bot").toggled(self.has_bot));
        self.has_bot ^=
            bot.on_hover_text("Have the bot play each level, which adds three measures").clicked();
        let Some(run) = &mut self.run else { return };
        let (done, total) = (run.tally.runs.count, run.survey.series.seeds.count());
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
            let colour =
                if run.tally.runs.sound() < total { theme::error() } else { theme::good() };
            ui.colored_label(colour, run.tally.runs.counts()).on_hover_text(run.tally.overview());
        }
        let keep = ui.add(Button::new("Keep as baseline").with(Symbol::Pin));
        if keep
            .on_hover_text("Change the project after this, and the histograms show both")
            .clicked()
        {
            let mut tally = Tally::new(&run.survey);
            for row in &run.rows {
                tally.add(row);
            }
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
