//! The project's curves of danger and reward, which are drawn over what the level has along its route.

use egui::{Align, Layout, Sense, Ui};

use crate::{
    analysis::{Analysis, Pace, Paced, Pacing, STRETCHES},
    app::look::{
        Symbol,
        pace_chart::{PaceChart, area_under},
        theme,
        widgets::{self, Button},
    },
    params::words::title,
    render::inks,
};

const CHART_HEIGHT: f32 = 84.0;
/// A new curve rises toward the exit, with a rest before the end.
const NEW_CURVE: [f32; 6] = [0.2, 0.4, 0.65, 0.45, 0.8, 1.0];

/// Shows each curve that the project has. If `offers_more`, there is a button for each that it lacks.
pub fn ui(ui: &mut Ui, pacing: &mut Pacing, level: Option<&Analysis>, offers_more: bool) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for paced in Paced::ALL {
        let curve = pacing.curve_mut(paced);
        if !curve.is_empty() {
            let pace = level.and_then(|level| Some(level.play_order()?.pace(&level.map, paced)));
            heading(ui, paced, pace.as_ref(), curve);
            chart(ui, paced, pace.unwrap_or_default(), curve);
        } else if offers_more {
            let name = format!("Draw a curve of {}", paced.name());
            let help = "Spawner and Sprinkle then spend their budgets along it, from the start to the exit";
            if ui.add(Button::new(&name).with(Symbol::Plus)).on_hover_text(help).clicked() {
                *curve = NEW_CURVE.into();
            }
        }
    }
}

fn heading(ui: &mut Ui, paced: Paced, pace: Option<&Pace>, curve: &mut Vec<f32>) {
    ui.horizontal(|ui| {
        ui.strong(title(paced.name()));
        let sums =
            pace.map(|pace| [pace.met, pace.aside].map(|amounts| amounts.iter().sum::<f32>()));
        ui.weak(sums.map_or("no route yet".into(), |[met, aside]| {
            format!("{met} on the route, {aside} off it")
        }));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let name = format!("Remove the curve of {}", paced.name());
            if ui.add(Button::symbol(Symbol::Cross, &name).flat()).on_hover_text(&name).clicked() {
                curve.clear();
            }
        });
    });
}

fn chart(ui: &mut Ui, paced: Paced, pace: Pace, curve: &mut [f32]) {
    let chart = PaceChart::new(ui, paced, CHART_HEIGHT, Sense::click_and_drag());
    if let Some(pointer) = chart.response.interact_pointer_pos()
        && !curve.is_empty()
    {
        let (place, height) = chart.under(pointer);
        curve[(place * (curve.len() - 1) as f32).round() as usize] = (height * 20.0).round() / 20.0;
    }
    // The bars have the curve's area, so that a level which follows the curve fills it.
    let area = area_under(curve);
    let tallest =
        pace.met.into_iter().zip(pace.aside).map(|(met, aside)| met + aside).fold(1.0, f32::max);
    let scale = (area / pace.met.iter().sum::<f32>().max(1.0))
        .min(1.0 / pace.met.into_iter().fold(1.0, f32::max));
    let scale = if pace.met == [0.0; STRETCHES] { 1.0 / tallest } else { scale };
    for (stretch, (met, aside)) in pace.met.into_iter().zip(pace.aside).enumerate() {
        chart.bar(
            ui,
            stretch,
            [met * scale, (met + aside) * scale],
            0.8,
            chart.ink.gamma_multiply(0.25),
        );
        chart.bar(ui, stretch, [0.0, met * scale], 0.8, chart.ink.gamma_multiply(0.85));
    }
    for point in chart.curve(ui, curve) {
        ui.painter().circle(point, 3.5, theme::CANVAS, (1.5, theme::of(inks::LINK)));
    }
    let unit = match paced {
        Paced::Danger => "the cost of the enemies",
        Paced::Reward => "the items",
    };
    chart.response.on_hover_text(widgets::with_quotes(&format!("Drag to draw the curve. The bars are {unit} in each tenth of the order of play: bright if the route meets them, and faint if they lie off it.")));
}
