//! A plot of one measure, or of the count of one thing, against the depth.

use egui::{Align2, ComboBox, Pos2, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use super::run::SurveyRun;
use crate::{
    app::look::{theme, widgets},
    engine::Numbers,
    params::{
        Span,
        words::{counted, title},
    },
    render::inks,
    survey::{Survey, Tally},
};

/// A project with one floor is surveyed again for the plot, on this many seeds and to this depth.
const MOST_SEEDS: u64 = 100;
const USUAL_DEPTHS: u32 = 10;

pub struct ByDepth {
    /// The name of the plotted measure or thing.
    plotted: String,
    /// The survey at several depths of a project that has one floor.
    deeper: Option<SurveyRun>,
}

impl Default for ByDepth {
    fn default() -> Self {
        Self { plotted: "enemies".into(), deeper: None }
    }
}

impl ByDepth {
    pub fn ui(&mut self, ui: &mut Ui, run: &SurveyRun) {
        self.deeper.take_if(|deeper| deeper.number != run.number);
        if run.survey.project.floors == 1 && self.deeper.is_none() {
            let Survey { project, has_bot, series } = &run.survey;
            let seeds =
                Numbers::counting(series.seeds.get(0), series.seeds.count().min(MOST_SEEDS));
            match Survey::of(project, seeds, Some(Span(1, USUAL_DEPTHS).into()), *has_bot) {
                Ok(survey) => self.deeper = Some(SurveyRun::start(ui.ctx(), survey, run.number)),
                Err(error) => return widgets::callout(ui, theme::error(), &error.to_string()),
            }
        }
        self.deeper.iter_mut().for_each(SurveyRun::receive);
        let tally = &self.deeper.as_ref().unwrap_or(run).tally;
        let measures = tally.levels.spreads.iter().map(|it| it.measure.name);
        let names = measures.chain(tally.levels.things.keys().map(String::as_str));
        let shown = |name: &str| if name.contains(':') { name.into() } else { title(name) };
        let menu = ComboBox::from_id_salt("by depth").selected_text(shown(&self.plotted));
        let menu = menu.show_ui(ui, |ui| {
            for name in names {
                ui.selectable_value(&mut self.plotted, name.into(), shown(name));
            }
        });
        let help = tally.levels.named(&self.plotted).measure.help;
        menu.response.accessible_name("Measure by depth").on_hover_text(help);
        let seeds = counted(tally.runs.count, "seed");
        widgets::hint(
            ui,
            &format!("The mean of {seeds} at each depth, with the least and the most."),
        );
        self.plot(ui, tally);
    }

    fn plot(&self, ui: &mut Ui, tally: &Tally) {
        let (first, depths) = (tally.series.get(0).1, tally.series.depths.count() as u32);
        let size = ui.available_size().max(vec2(120.0, 120.0));
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let name = format!("Plot of {} by depth", counted(tally.by_depth.len(), "floor"));
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, &name));
        let (painter, plot) =
            (ui.painter(), rect.with_min_x(rect.left() + 44.0).with_max_y(rect.bottom() - 18.0));
        painter.rect_filled(plot, 0, theme::CANVAS);
        let ranges = tally.by_depth.values().filter_map(|it| it.named(&self.plotted).range());
        let step = round_step(ranges.map(|range| range.1).fold(0.0, f32::max) / 4.0);
        let at = |depth: u32, value: f32| {
            let share =
                vec2(((depth - first) as f32 + 0.5) / depths as f32, 1.0 - value / (4.0 * step));
            plot.shrink2(vec2(0.0, 10.0)).lerp_inside(share)
        };
        let label = |at: Pos2, align, text: String| {
            painter.text(at, align, text, theme::small(), theme::weak_text());
        };
        for value in (0..=4).map(|line| (line as f32 * step * 1e4).round() / 1e4) {
            let y = at(first, value).y;
            painter.hline(plot.x_range(), y, (1.0, theme::of(inks::BACKING.mix(inks::LINK, 0.2))));
            label(pos2(plot.left() - 5.0, y), Align2::RIGHT_CENTER, value.to_string());
        }
        for depth in (first..first + depths)
            .step_by(depths.div_ceil((plot.width() / 30.0) as u32 + 1) as usize)
        {
            label(
                pos2(at(depth, 0.0).x, plot.bottom() + 3.0),
                Align2::CENTER_TOP,
                depth.to_string(),
            );
        }
        let (ink, width) = (theme::of(inks::PATH), plot.width() / depths as f32);
        let (mut means, mut hovered) = (Vec::new(), None);
        for (&depth, totals) in &tally.by_depth {
            let values = totals.named(&self.plotted);
            let Some(range) = values.range() else { continue };
            let (mean, bar) =
                (values.mean() as f32, Rect::from_two_pos(at(depth, range.0), at(depth, range.1)));
            painter.rect_filled(bar.expand2(vec2(0.2 * width, 1.0)), 2, ink.gamma_multiply(0.25));
            means.push(at(depth, mean));
            if response.hover_pos().is_some_and(|it| 2.0 * (it.x - bar.left()).abs() < width) {
                let failed = counted(totals.failed, "seed");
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
