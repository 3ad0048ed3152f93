//! "Why not here?": highlights the rooms that qualify for a role, and says what is wrong with the
//! rest.

use egui::{Painter, Pos2, Rect, Ui, Vec2, vec2};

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

/// With fewer points than this to a cell, labels would cover each other.
const LEAST_LABELLED_CELL: f32 = 7.0;
const LABEL_WIDTH: f32 = 92.0;
/// About how many points wide an entity is drawn, however small its cell.
const LEAST_ICON: f32 = 22.0;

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
    if view.scale < LEAST_LABELLED_CELL {
        return;
    }
    let (grid, icon) = (map.grid, Vec2::splat(view.scale.max(LEAST_ICON)));
    let centres = map.entities().iter().map(|it| view.screen_from(grid.centre(it.cell)));
    let in_view = centres.filter(|&centre| painter.clip_rect().contains(centre));
    let icons = Vec::from_iter(in_view.map(|centre| Rect::from_center_size(centre, icon)));
    for (id, fitness) in by_room(report, rooms) {
        let at = view.screen_from(grid.centre(rooms.regions[id].centre));
        if painter.clip_rect().contains(at) {
            let colour = theme::of(ink(fitness).unwrap_or(inks::OPTIONAL));
            let text = painter.layout(
                phrase(fitness).into(),
                egui::FontId::proportional(10.5),
                colour,
                LABEL_WIDTH,
            );
            let Some(place) = free_place(at, text.size(), &icons) else { continue };
            painter.rect_filled(
                place.expand2(vec2(3.0, 1.0)),
                3,
                theme::CANVAS.gamma_multiply(0.88),
            );
            painter.galley(place.min, text, colour);
        }
    }
}

/// A place near a point where a label hides no icon. If there is none, the room's tooltip gives the
/// reason instead.
fn free_place(near: Pos2, size: Vec2, icons: &[Rect]) -> Option<Rect> {
    let rows = [0.0, 1.0, -1.0, 1.5, -1.5, 2.0, -2.0].into_iter();
    let mut places = rows.map(|row| Rect::from_center_size(near + vec2(0.0, row * size.y), size));
    places.find(|place| icons.iter().all(|icon| !icon.intersects(*place)))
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

#[test]
fn a_label_moves_off_an_icon_or_is_left_out() {
    let icon = |y, height| Rect::from_center_size(egui::pos2(0.0, y), vec2(22.0, height));
    let place = |icon| free_place(Pos2::ZERO, vec2(50.0, 13.0), &[icon]).map(|it| it.center().y);
    assert_eq!(
        [icon(90.0, 22.0), icon(13.0, 22.0), icon(0.0, 90.0)].map(place),
        [Some(0.0), Some(-13.0), None]
    );
}
