//! A density plot of two metrics against each other.

use egui::{Align2, ComboBox, Rect, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::{
    filter::RowFilter,
    histograms::{bins_between, gesture},
    run::SurveyRun,
};
use crate::{
    app::look::{theme, widgets},
    params::{Span, words::title},
    render::inks,
    survey::Axis,
};

/// The indices of the two plotted measures, once they have been chosen.
#[derive(Default)]
pub struct Density(Option<[usize; 2]>);

impl Density {
    pub fn ui(&mut self, ui: &mut Ui, run: &SurveyRun, filter: &mut RowFilter) {
        let spreads = &run.tally.levels.spreads;
        let place = |name| {
            spreads.iter().position(|spread| spread.measure.name == name).unwrap_or_default()
        };
        self.0.take_if(|chosen| chosen.iter().any(|&index| index >= spreads.len()));
        let chosen = self.0.get_or_insert(["rooms", "path_length"].map(place));
        ui.horizontal_wrapped(|ui| {
            for (measure, name) in chosen.iter_mut().zip(["Across", "Up"]) {
                let menu = ComboBox::from_id_salt(name);
                let menu = menu.show_index(ui, measure, spreads.len(), |index| {
                    title(spreads[index].measure.name)
                });
                menu.accessible_name(name)
                    .on_hover_text(format!("The metric that runs {}", name.to_lowercase()));
                ui.weak(name.to_lowercase());
            }
        });
        widgets::hint(ui, "Brighter is more levels. Drag a box to pick some.");
        let axis = |index: usize| {
            Some(Axis::new(spreads[index].range()?, spreads[index].measure.unit, 36))
        };
        let [Some(across), Some(up)] = chosen.map(axis) else { return };
        let mut counts = vec![0_u32; across.bins * up.bins];
        for row in run.rows.iter().map(|row| &row.sample).filter(|row| row.is_ok) {
            counts[up.bin(row.values[chosen[1]]) * across.bins
                + across.bin(row.values[chosen[0]])] += 1;
        }

        let (rect, response) = ui.allocate_exact_size(
            ui.available_size().max(vec2(120.0, 120.0)),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Density plot"));
        let (painter, plot) =
            (ui.painter(), rect.with_min_x(rect.left() + 40.0).with_max_y(rect.bottom() - 18.0));
        let corner = |x: usize, y: usize| {
            plot.lerp_inside(vec2(x as f32 / across.bins as f32, 1.0 - y as f32 / up.bins as f32))
        };
        let area = |x: Span<usize>, y: Span<usize>| {
            Rect::from_two_pos(corner(x.0, y.0), corner(x.1 + 1, y.1 + 1))
        };
        let most = counts.iter().copied().max().unwrap_or(1) as f32;
        painter.rect_filled(plot, 0, theme::CANVAS);
        for (index, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let (x, y) = (index % across.bins, index / across.bins);
            let colour = inks::heat(0.15 + 0.85 * (count as f32 / most).sqrt());
            painter.rect_filled(area(Span(x, x), Span(y, y)).shrink(0.5), 0, theme::of(colour));
        }
        let label = |at, align, value: f32| {
            _ = painter.text(at, align, value, theme::small(), theme::weak_text())
        };
        for bin in
            (0..across.bins).step_by(across.bins.div_ceil((plot.width() / 60.0) as usize + 1))
        {
            label(
                pos2(area(Span(bin, bin), Span(0, 0)).center().x, plot.bottom() + 3.0),
                Align2::CENTER_TOP,
                across.range(Span(bin, bin)).0,
            );
        }
        for bin in (0..up.bins).step_by(up.bins.div_ceil(8)) {
            label(
                pos2(plot.left() - 5.0, area(Span(0, 0), Span(bin, bin)).center().y),
                Align2::RIGHT_CENTER,
                up.range(Span(bin, bin)).0,
            );
        }

        let ranges = &mut filter.query.ranges;
        if let Some(places) = gesture(&response) {
            let x = bins_between(&across, places.map(|at| (at.x - plot.left()) / plot.width()));
            let y = bins_between(&up, places.map(|at| (plot.bottom() - at.y) / plot.height()));
            ranges.extend([(chosen[0], across.range(x)), (chosen[1], up.range(y))]);
        }
        if let [Some(x), Some(y)] = chosen.map(|measure| ranges.get(&measure)) {
            painter.rect_stroke(
                area(across.bins_of(*x), up.bins_of(*y)),
                0,
                (2.0, theme::of(inks::PATH)),
                StrokeKind::Inside,
            );
        }
    }
}
