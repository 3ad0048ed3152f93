//! A histogram for each metric. A drag across one picks a range.

use egui::{Align2, Pos2, Rect, Response, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{filter::RowFilter, run::SurveyRun};
use crate::{
    analysis::Metric,
    app::look::{
        Symbol, theme,
        widgets::{self, Button},
    },
    params::{Span, words::title},
    project::{MetricRange, Project, Requirement},
    survey::{Axis, Tally},
};

const HEIGHT: f32 = 84.0;

/// The start and the current position of a drag, or the position of a click twice.
pub fn gesture(response: &Response) -> Option<[Pos2; 2]> {
    let now =
        response.interact_pointer_pos().filter(|_| response.dragged() || response.clicked())?;
    Some([response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(now), now])
}

/// The bins between two positions, each given as a fraction of the axis.
pub fn bins_between(axis: &Axis, shares: [f32; 2]) -> Span<usize> {
    let [a, b] = shares.map(|share| ((share * axis.bins as f32) as usize).min(axis.bins - 1));
    Span(a.min(b), a.max(b))
}

pub fn ui(
    ui: &mut Ui,
    run: &SurveyRun,
    baseline: Option<&Tally>,
    filter: &mut RowFilter,
    project: &mut Project,
) {
    widgets::hint(ui, "Drag across a histogram to pick levels.");
    for (index, spread) in run.tally.levels.spreads.iter().enumerate() {
        let (measure, old) =
            (spread.measure, baseline.and_then(|tally| tally.levels.spreads.get(index)));
        let (rect, response) = ui
            .allocate_exact_size(vec2(ui.available_width() - 8.0, HEIGHT), Sense::click_and_drag());
        response.widget_info(|| {
            WidgetInfo::labeled(
                egui::Role::Canvas,
                true,
                format!("{} histogram", title(measure.name)),
            )
        });
        let (painter, inner) = (ui.painter(), rect.shrink2(vec2(8.0, 5.0)));
        painter.rect_filled(rect, theme::ROUNDING, theme::panel());
        painter.text(
            inner.left_top(),
            Align2::LEFT_TOP,
            title(measure.name),
            theme::strong(12.0),
            theme::text(),
        );
        let ranges = spread.range().into_iter().chain(old.and_then(|old| old.range()));
        let Some(range) = ranges.reduce(Span::joined) else { continue };
        let axis = Axis::new(range, measure.unit, (inner.width() / 6.0) as usize);
        let plot = inner.with_min_y(inner.top() + 18.0).with_max_y(inner.bottom() - 14.0);
        let bins_under = |places: [Pos2; 2]| {
            bins_between(&axis, places.map(|at| (at.x - plot.left()) / plot.width()))
        };

        if ui.is_rect_visible(rect) {
            let (all, before) =
                (spread.shares(&axis), old.map(|old| old.shares(&axis)).unwrap_or_default());
            let mut picked = vec![0.0; axis.bins];
            for row in filter.rows.iter().map(|&row| &run.rows[row].sample).filter(|row| row.is_ok)
            {
                picked[axis.bin(row.values[index])] += 1.0 / spread.count() as f32;
            }
            paint_bars(painter, plot, [&all, &picked, &before]);
            let (Span(least, most), small) = (axis.whole(), egui::FontId::proportional(10.5));
            let means = old.map(|old| format!("{:.2} → ", old.mean())).unwrap_or("mean ".into())
                + &format!("{:.2}", spread.mean());
            for (align, text) in [
                (Align2::LEFT_BOTTOM, least.to_string()),
                (Align2::CENTER_BOTTOM, means),
                (Align2::RIGHT_BOTTOM, most.to_string()),
            ] {
                painter.text(
                    align.pos_in_rect(&inner),
                    align,
                    text,
                    small.clone(),
                    theme::weak_text(),
                );
            }
        }
        if let Some(places) = gesture(&response) {
            filter.query.ranges.insert(index, axis.range(bins_under(places)));
        }
        if let Some(pointer) = response.hover_pos() {
            let bins = bins_under([pointer; 2]);
            let (values, share) = (axis.range(bins), 100.0 * spread.shares(&axis)[bins.0]);
            response
                .on_hover_text(format!("{}\n{values}: {share:.1}% of the levels", measure.help));
        }
        if let Some(&range) = filter.query.ranges.get(&index)
            && ui.horizontal(|ui| range_buttons(ui, measure.name, range, project)).inner
        {
            filter.query.ranges.remove(&index);
        }
    }
}

/// Paints a histogram from each bin's share of all levels, the picked levels and the baseline.
pub fn paint_bars(painter: &egui::Painter, plot: Rect, [all, picked, before]: [&[f32]; 3]) {
    let (tallest, width) =
        (all.iter().chain(before).copied().fold(1e-9, f32::max), plot.width() / all.len() as f32);
    // A rare value still gets a bar that can be seen.
    let top = |share: f32| {
        plot.bottom() - if share > 0.0 { (plot.height() * share / tallest).max(2.0) } else { 0.0 }
    };
    let left = |bin: usize| plot.left() + bin as f32 * width;
    let gap = ((width - 30.0) / 2.0).max(0.5);
    for (shares, colour) in [(all, theme::hovered()), (picked, theme::accent())] {
        for (bin, &share) in shares.iter().enumerate() {
            let bar = Rect::from_x_y_ranges(
                left(bin) + gap..=left(bin + 1) - gap,
                top(share)..=plot.bottom(),
            );
            painter.rect_filled(bar, 0, colour);
        }
    }
    let steps = before
        .iter()
        .enumerate()
        .flat_map(|(bin, &share)| [bin, bin + 1].map(|edge| pos2(left(edge), top(share))));
    painter.line(steps.collect(), (1.5, theme::warning()));
}

/// Shows the buttons under a picked range, and returns whether the range should be cleared.
fn range_buttons(ui: &mut Ui, name: &str, range: Span<f32>, project: &mut Project) -> bool {
    let clear = ui.add(Button::symbol(Symbol::Cross, &format!("Clear the range of {name}")).flat());
    let is_cleared = clear.on_hover_text("Show all levels again").clicked();
    if Metric::named(name).is_none() {
        ui.label(range.to_string());
        return is_cleared;
    }
    let require = ui.add(Button::new(&format!("Require {range}")).primary());
    let is_required =
        require.on_hover_text("Make this range a requirement of the project").clicked();
    if is_required {
        let requirements = project.own_requirements();
        requirements.retain(|old| !matches!(old, Requirement::Metric(old) if old.name == name));
        requirements.push(Requirement::Metric(MetricRange {
            name: name.into(),
            least: range.0,
            most: range.1,
        }));
    }
    is_cleared || is_required
}
