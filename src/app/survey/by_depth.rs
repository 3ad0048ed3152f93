//! A plot of one measure against the depth.

use std::ops::Range;

use egui::{Align2, ComboBox, Pos2, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use super::run::SurveyRun;
use crate::{
    app::{
        background::Worker,
        look::{theme, widgets},
    },
    params::words::{counted, title},
    render::inks,
    survey::{Survey, Tally},
};

/// A depth is measured on this many of the survey's seeds.
const MOST_SEEDS: u64 = 100;
/// The depth to which a project with one floor is plotted, and the greatest depth plotted for any
/// project.
const USUAL_DEPTHS: u32 = 10;
const MOST_DEPTHS: u32 = 100;

#[derive(Default)]
pub struct ByDepth {
    /// The index of the plotted measure, once it has been chosen.
    measure: Option<usize>,
    /// The number of the survey's run that the tallies are of.
    run_number: u64,
    /// A tally for each depth from the first, as far as they have been measured.
    tallies: Vec<Tally>,
    worker: Option<Worker<(Survey, Range<u64>), Tally>>,
}

impl ByDepth {
    pub fn ui(&mut self, ui: &mut Ui, run: &SurveyRun) {
        let floors = run.survey.project.floors;
        let depths = if floors > 1 { floors.min(MOST_DEPTHS) } else { USUAL_DEPTHS };
        let seeds = run.seeds.start..run.seeds.end.min(run.seeds.start + MOST_SEEDS);
        self.measure_next(ui.ctx(), run, seeds.clone(), depths);
        let spreads = &run.tally.spreads;
        let enemies = spreads.iter().position(|it| it.measure.name == "enemies");
        let mut chosen = self.measure.filter(|&it| it < spreads.len()).or(enemies).unwrap_or(0);
        let name = |index: usize| title(spreads[index].measure.name);
        let menu =
            ComboBox::from_id_salt("by depth").show_index(ui, &mut chosen, spreads.len(), name);
        menu.accessible_name("Measure by depth").on_hover_text(spreads[chosen].measure.help);
        self.measure = Some(chosen);
        let seeds = counted(seeds.end - seeds.start, "seed");
        widgets::hint(
            ui,
            &format!("The mean of {seeds} at each depth, with the least and the most."),
        );
        self.plot(ui, chosen, depths);
    }

    fn measure_next(
        &mut self,
        ctx: &egui::Context,
        run: &SurveyRun,
        seeds: Range<u64>,
        depths: u32,
    ) {
        let measure = |(survey, seeds): (Survey, Range<u64>)| {
            let mut tally = Tally::new(&survey);
            seeds.for_each(|seed| tally.add(&survey.row(seed)));
            tally
        };
        let worker = self.worker.get_or_insert_with(|| Worker::new(ctx, measure));
        if std::mem::replace(&mut self.run_number, run.number) != run.number {
            worker.cancel();
            self.tallies.clear();
        }
        let answer = worker.receive();
        self.tallies.extend(answer.map(|it| it.unwrap_or_else(|_| Tally::new(&run.survey))));
        if worker.pending().is_none() && self.tallies.len() < depths as usize {
            let mut survey = run.survey.clone();
            survey.project.depth = self.tallies.len() as u32 + 1;
            worker.request((survey, seeds));
        }
    }

    fn plot(&self, ui: &mut Ui, measure: usize, depths: u32) {
        let size = ui.available_size().max(vec2(120.0, 120.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let name = format!("Plot of {} by depth", counted(self.tallies.len(), "floor"));
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, &name));
        let (painter, plot) =
            (ui.painter(), rect.with_min_x(rect.left() + 44.0).with_max_y(rect.bottom() - 18.0));
        painter.rect_filled(plot, 0, theme::CANVAS);
        let ranges = self.tallies.iter().filter_map(|tally| tally.spreads[measure].range());
        let step = round_step(ranges.map(|range| range.1).fold(0.0, f32::max) / 4.0);
        let at = |depth: u32, value: f32| {
            let share = vec2((depth as f32 - 0.5) / depths as f32, 1.0 - value / (4.0 * step));
            plot.shrink2(vec2(0.0, 10.0)).lerp_inside(share)
        };
        let label = |at: Pos2, align, text: String| {
            painter.text(at, align, text, theme::small(), theme::weak_text());
        };
        for value in (0..=4).map(|line| (line as f32 * step * 1e4).round() / 1e4) {
            let y = at(1, value).y;
            painter.hline(plot.x_range(), y, (1.0, theme::of(inks::BACKING.mix(inks::LINK, 0.2))));
            label(pos2(plot.left() - 5.0, y), Align2::RIGHT_CENTER, value.to_string());
        }
        for depth in
            (1..=depths).step_by(depths.div_ceil((plot.width() / 30.0) as u32 + 1) as usize)
        {
            label(
                pos2(at(depth, 0.0).x, plot.bottom() + 3.0),
                Align2::CENTER_TOP,
                depth.to_string(),
            );
        }
        let (ink, width) = (theme::of(inks::PATH), plot.width() / depths as f32);
        let (mut means, mut hovered) = (Vec::new(), None);
        for (depth, tally) in (1..).zip(&self.tallies) {
            let values = &tally.spreads[measure];
            let Some(range) = values.range() else { continue };
            let (mean, bar) =
                (values.mean() as f32, Rect::from_two_pos(at(depth, range.0), at(depth, range.1)));
            painter.rect_filled(bar.expand2(vec2(0.2 * width, 1.0)), 2, ink.gamma_multiply(0.25));
            means.push(at(depth, mean));
            if response.hover_pos().is_some_and(|it| 2.0 * (it.x - bar.left()).abs() < width) {
                let failed = counted(tally.failed, "seed");
                hovered =
                    Some(format!("Depth {depth}: mean {mean:.2}, range {range}; {failed} failed"));
            }
        }
        means.iter().for_each(|&mean| _ = painter.circle_filled(mean, 3.5, ink));
        painter.line(means, (2.0, ink));
        if let Some(text) = hovered {
            response.on_hover_text_at_pointer(text);
        }
    }
}

/// The least round number that is no less than `least`.
fn round_step(least: f32) -> f32 {
    let rounds = (-2..10).flat_map(|power| [1.0, 2.0, 5.0].map(|it| it * 10.0_f32.powi(power)));
    rounds.into_iter().find(|&step| step >= least).unwrap_or(least)
}
