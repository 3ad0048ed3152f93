//! How closely the levels of a survey follow the project's curves.

use egui::{Sense, Ui};

use crate::{
    analysis::{Paced, STRETCHES},
    app::look::{
        pace_chart::{PaceChart, area_under},
        widgets,
    },
    params::words::{counted, percent, title},
    project::Project,
    survey::Tally,
};

pub fn ui(ui: &mut Ui, tally: &Tally, project: &Project) {
    let curves = Vec::from_iter(
        Paced::ALL
            .into_iter()
            .zip(&tally.pace)
            .filter_map(|(paced, pace)| Some((paced, pace.as_ref()?))),
    );
    if curves.is_empty() {
        return widgets::hint(
            ui,
            "The project has no curve. Select a Spawner or a Sprinkle, and draw one above its settings.",
        );
    }
    widgets::hint(
        ui,
        "What the route meets in each tenth of the order of play, against the curve. A bar is the mean, and its line spans four levels in five.",
    );
    let height = (ui.available_height() / curves.len() as f32 - 34.0).clamp(90.0, 300.0);
    for (paced, (shares, spread)) in curves {
        let (means, low, high) = (spread.means(), spread.quantiles(0.1), spread.quantiles(0.9));
        let fifths = |shares: &[f32]| {
            Vec::from_iter(shares.chunks(STRETCHES / 5).map(|it| it.iter().sum::<f32>()))
        };
        let misses = fifths(&means)
            .into_iter()
            .zip(fifths(shares))
            .filter(|it| it.1 > 0.0)
            .map(|(mean, share)| (mean / share - 1.0).abs());
        ui.horizontal(|ui| {
            ui.strong(title(paced.name()));
            if spread.count > 0 {
                ui.weak(format!(
                    "in {}; the worst fifth is {} off the curve",
                    counted(spread.count, "level"),
                    percent(misses.fold(0.0, f32::max))
                ));
            }
        });
        let chart = PaceChart::new(ui, paced, height, Sense::hover());
        let top = high.iter().chain(shares).chain(&means).fold(0.0_f32, |top, &it| top.max(it));
        for stretch in 0..STRETCHES {
            chart.bar(ui, stretch, [0.0, means[stretch] / top], 0.8, chart.ink.gamma_multiply(0.5));
            chart.bar(ui, stretch, [low[stretch] / top, high[stretch] / top], 0.05, chart.ink);
        }
        let heights = project.pacing.curve(paced);
        let area = area_under(heights);
        chart.curve(
            ui,
            &Vec::from_iter(heights.iter().map(|height| height / area.max(f32::EPSILON) / top)),
        );
    }
}
