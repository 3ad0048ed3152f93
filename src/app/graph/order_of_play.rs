//! The line above the graph: what the solver takes, opens and needs an ability for, in order.

use egui::{Ui, vec2};

use crate::{
    analysis::{Analysis, Feat},
    app::{look::widgets, state::Pick},
    level::Entity,
    params::words::{capitalised, title},
};

/// The order of play is cut short after this many steps.
const MOST_STEPS: usize = 24;

enum PlayStep<'a> {
    Entity(&'a Entity),
    Feat(Feat),
}

fn steps(analysis: &Analysis) -> Option<Vec<PlayStep<'_>>> {
    let (map, route) = (&analysis.map, analysis.route()?);
    let [start, exit] = [map.start(), map.exit()].map(|cell| map.entity_on(cell?));
    let feats = analysis.crossings().map_or(Vec::new(), |it| it.feats_on_route(analysis));
    // A jump comes before whatever it takes on the way, and the sort keeps that order.
    let mut steps = Vec::from_iter(feats.into_iter().map(|(time, it)| (time, PlayStep::Feat(it))));
    steps.extend(
        route.events.iter().map(|&(time, id)| (time, PlayStep::Entity(&map.entities()[id]))),
    );
    steps.sort_by_key(|&(time, _)| time);
    let steps = start.map(PlayStep::Entity).into_iter().chain(steps.into_iter().map(|it| it.1));
    Some(steps.chain(exit.map(PlayStep::Entity)).collect())
}

/// Lists the steps, and returns the one that is clicked.
pub fn ui(ui: &mut Ui, analysis: &Analysis) -> Option<Pick> {
    let (map, steps, mut picked) = (&analysis.map, steps(analysis)?, None);
    egui::Frame::new().inner_margin(vec2(16.0, 2.0)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
            for (place, step) in steps.iter().enumerate().take(MOST_STEPS) {
                let (text, help, cell, width) = match step {
                    PlayStep::Entity(it) => (title(&it.name), "Select it".into(), it.cell, 110.0),
                    PlayStep::Feat(feat) => {
                        let text = format!("{} with {}", feat.noun(map), feat.item_names(map));
                        (
                            capitalised(&text),
                            capitalised(&feat.describe(map)),
                            feat.step.from,
                            170.0,
                        )
                    }
                };
                if ui.available_size_before_wrap().x < width {
                    ui.end_row();
                }
                ui.weak(if place == 0 { "Order of play: " } else { "→" });
                match step {
                    PlayStep::Entity(entity) => widgets::entity_icon(ui, entity),
                    PlayStep::Feat(_) => ui.add_space(2.0),
                }
                if ui.link(text).on_hover_text(help).clicked() {
                    picked = Some(Pick::Cell(cell));
                }
            }
            if steps.len() > MOST_STEPS {
                ui.weak(format!("and {} more", steps.len() - MOST_STEPS));
            }
        });
    });
    picked
}
