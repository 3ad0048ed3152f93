//! "Why not here?": highlights the rooms that qualify for a role, and says what is wrong with the
//! rest.

use egui::{Align2, Painter, Ui};

use super::room_labels::RoomLabels;
use crate::{
    analysis::RoomGraph,
    app::look::{
        ScreenSurface, ScreenTransform,
        cells::{can_highlight, highlight_region},
        theme,
    },
    grid::{Bounds, Grid},
    level::{Fitness, Map, RegionId, RoleReport, Tone},
    params::{Colour, words::title},
    render::inks,
};

pub fn ink(fitness: &Fitness) -> Option<Colour> {
    match fitness {
        Fitness::Chosen => Some(inks::of_tone(Tone::Chosen)),
        Fitness::Fit => Some(inks::PATH),
        Fitness::Unfit(_) => None,
    }
}

pub fn phrase(fitness: &Fitness) -> &str {
    match fitness {
        Fitness::Chosen => "chosen",
        Fitness::Fit => "qualifies",
        Fitness::Unfit(objection) => objection,
    }
}

fn by_room<'a>(
    report: &'a RoleReport,
    rooms: &'a RoomGraph,
) -> impl Iterator<Item = (RegionId, &'a Fitness)> {
    report.rooms.iter().filter_map(|(cell, fitness)| Some((rooms.region_at(*cell)?, fitness)))
}

pub fn highlight_rooms(
    screen: &mut ScreenSurface,
    report: &RoleReport,
    rooms: &RoomGraph,
    grid: Grid,
    view: Bounds,
) {
    for (id, fitness) in by_room(report, rooms).filter(|_| can_highlight(view)) {
        let paint = ink(fitness).map_or(inks::BACKING.faded(0.5), |ink| ink.faded(0.4));
        highlight_region(screen, grid, rooms, id, view, paint);
    }
}

pub fn label_rooms(
    painter: &Painter,
    view: ScreenTransform,
    report: &RoleReport,
    rooms: &RoomGraph,
    map: &Map,
) {
    let Some(labels) = RoomLabels::on_map(painter, view, map) else { return };
    for (id, fitness) in by_room(report, rooms) {
        let at = view.screen_from(map.grid.centre(rooms.regions[id].centre));
        labels.paint(
            at,
            Align2::CENTER_CENTER,
            phrase(fitness),
            ink(fitness).unwrap_or(inks::OPTIONAL),
        );
    }
}

/// Shows a line for each role that says whether one room qualifies for it.
pub fn room_lines(ui: &mut Ui, reports: &[RoleReport], rooms: &RoomGraph, room: RegionId) {
    for report in reports {
        if let Some((_, fitness)) = by_room(report, rooms).find(|&(id, _)| id == room) {
            let colour = ink(fitness).map_or(theme::text(), theme::readable);
            ui.colored_label(colour, format!("{}: {}", title(&report.role), phrase(fitness)));
        }
    }
}
