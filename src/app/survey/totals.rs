//! A survey's heat maps, and its list of faults and shortfalls.

use egui::{RichText, ScrollArea, Sense, TextureHandle, Ui, vec2};

use super::{histograms::paint_bars, run::SurveyRun};
use crate::{
    app::{
        command::{Command, Commands},
        look::{load_picture, theme, widgets},
    },
    params::words::counted,
    survey::{Axis, HEAT_MAPS, Tally},
};

#[derive(Default)]
pub struct HeatMaps {
    made_for: Option<(u64, usize)>,
    maps: Vec<(&'static str, TextureHandle, f32)>,
}

impl HeatMaps {
    pub fn ui(&mut self, ui: &mut Ui, run: &SurveyRun) {
        if self.made_for.replace(run.revision()) != Some(run.revision()) {
            let map = |index: usize| {
                let (picture, most) = run.tally.heat_map(index)?;
                Some((HEAT_MAPS[index].0, load_picture(ui.ctx(), &picture), most))
            };
            self.maps = (0..HEAT_MAPS.len()).filter_map(map).collect();
        }
        let columns = (ui.available_width() / 270.0).clamp(1.0, 3.0).floor();
        let width = (ui.available_width() - 10.0) / columns - 6.0;
        ScrollArea::vertical().id_salt("heat").auto_shrink(false).show(ui, |ui| {
            for row in self.maps.chunks(columns as usize) {
                ui.horizontal_top(|ui| {
                    for (name, picture, most) in row {
                        ui.vertical(|ui| {
                            ui.set_width(width);
                            ui.label(format!(
                                "{name}: brightest is {:.1}% of levels",
                                100.0 * most
                            ));
                            widgets::picture(ui, picture, width, name);
                        });
                    }
                });
            }
        });
    }
}

pub fn faults(ui: &mut Ui, tally: &Tally, commands: &mut Commands) {
    ScrollArea::vertical().id_salt("faults").auto_shrink(false).show(ui, |ui| {
        attempts(ui, tally);
        groups(ui, tally, commands);
    });
}

fn attempts(ui: &mut Ui, tally: &Tally) {
    let spread = &tally.levels.attempts;
    let Some(range) = spread.range() else { return };
    widgets::section(ui, "Attempts");
    let first_time =
        spread.values().find(|&(attempts, _)| attempts == 1.0).map_or(0, |(_, count)| count);
    let (levels, mean, most) = (counted(spread.count(), "level"), spread.mean(), range.1);
    let summary = format!(
        "Of {levels}, {first_time} needed one attempt. The mean is {mean:.2}, and the most {most}."
    );
    widgets::hint(ui, &summary);
    let axis = Axis::new(range, spread.measure.unit, 30);
    let shares = spread.shares(&axis);
    let width = (32.0 * axis.bins as f32).min(ui.available_width() - 10.0);
    let (rect, _) = ui.allocate_exact_size(vec2(width, 56.0), Sense::hover());
    paint_bars(ui.painter(), rect, [&shares, &shares, &[]]);
}

fn groups(ui: &mut Ui, tally: &Tally, commands: &mut Commands) {
    if tally.groups().is_empty() {
        widgets::hint(ui, "No seed failed, and none fell short.");
    }
    for group in tally.groups() {
        ui.add_space(8.0);
        let is_serious = group.example.fails.is_some() || group.example.is_verdict;
        let colour = if is_serious { theme::error() } else { theme::warning() };
        ui.label(RichText::new(tally.headline(group)).font(theme::strong(13.5)).color(colour));
        ui.label(widgets::with_quotes(&group.example.to_string()));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.spacing_mut().item_spacing.y = 0.0;
            for &(seed, depth) in &group.levels {
                if ui.link(group.label((seed, depth))).on_hover_text("Open this level").clicked() {
                    commands.push(Command::OpenSeed(seed, depth));
                }
            }
            if group.count > group.levels.len() as u64 {
                ui.weak(format!("and {} more", group.count - group.levels.len() as u64));
            }
        });
    }
}
