//! Chooses the biomes and the optional rules of an LDtk project.

use std::collections::BTreeSet;

use egui::Ui;

use crate::{
    app::look::widgets::{self, Button},
    art::{Art, ExternalTileset, ldtk::RuleChoices},
};

pub fn choices(ui: &mut Ui, art: &mut Art, tileset: &ExternalTileset) {
    let RuleChoices { biomes, has_several_biomes, groups } = RuleChoices::of(tileset);
    toggles(ui, "Biome", &biomes, &mut art.biomes, has_several_biomes);
    toggles(ui, "Optional rules", &groups, &mut art.optional_rules, true);
}

fn toggles(
    ui: &mut Ui,
    title: &str,
    names: &BTreeSet<&str>,
    chosen: &mut Vec<String>,
    takes_several: bool,
) {
    if names.is_empty() {
        return;
    }
    widgets::section(ui, title);
    ui.horizontal_wrapped(|ui| {
        for &name in names {
            let is_on = chosen.iter().any(|it| it == name);
            if ui.add(Button::new(name).toggled(is_on)).clicked() {
                chosen.retain(|it| takes_several && it != name);
                if !is_on {
                    chosen.push(name.into());
                }
            }
        }
    });
}
