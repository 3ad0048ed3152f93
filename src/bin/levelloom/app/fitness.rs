//! "Why not here?": highlights the rooms that qualify for a role, and says what is wrong with the
//! rest.

use egui::{Align2, Painter, Ui, vec2};
use levelloom::internal::{
    analysis::RoomGraph,
    grid::{Bounds, Grid},
    level::{Fitness, RegionId, RoleReport, Tone},
    params::{Colour, words::title},
    render::inks,
};

use crate::app::look::{
    ScreenSurface, ScreenTransform,
    cells::{can_highlight, highlight_region},
    theme,
};

/// With fewer points than this to a cell, labels would cover each other.
const LEAST_LABELLED_CELL: f32 = 7.0;
const LABEL_WIDTH: f32 = 92.0;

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
    grid: Grid,
) {
    for (id, fitness) in by_room(report, rooms).filter(|_| view.scale >= LEAST_LABELLED_CELL) {
        let at = view.screen_from(grid.centre(rooms.regions[id].centre)) + vec2(0.0, 13.0);
        if painter.clip_rect().contains(at) {
            let colour = theme::of(ink(fitness).unwrap_or(inks::OPTIONAL));
            let text = painter.layout(
                phrase(fitness).into(),
                egui::FontId::proportional(10.5),
                colour,
                LABEL_WIDTH,
            );
            let place = Align2::CENTER_TOP.anchor_size(at, text.size());
            painter.rect_filled(
                place.expand2(vec2(3.0, 1.0)),
                3,
                theme::CANVAS.gamma_multiply(0.88),
            );
            painter.galley(place.min, text, colour);
        }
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
