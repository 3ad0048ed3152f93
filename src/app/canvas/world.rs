//! Names the levels of a world on its map, and where each portal leads.

use egui::{Align2, Painter, Rect, StrokeKind, vec2};

use crate::{
    app::{look::ScreenTransform, room_labels::RoomLabels},
    level::Map,
    render::inks,
};

/// A level that is narrower on the screen, in points, has no room for its name.
const LEAST_NAMED_WIDTH: f32 = 48.0;

pub fn label(painter: &Painter, view: ScreenTransform, map: &Map) {
    for (name, bounds) in map.levels() {
        let corners = [bounds.min, bounds.max].map(|cell| view.screen_from(map.grid.centre(cell)));
        let place = Rect::from_points(&corners).expand(view.scale / 2.0);
        painter.rect_stroke(place, 0, (1.0, egui::Color32::from_gray(84)), StrokeKind::Inside);
        if place.width() >= LEAST_NAMED_WIDTH && painter.clip_rect().intersects(place) {
            let names = RoomLabels::new(painter);
            names.paint(place.left_top() + vec2(6.0, 3.0), Align2::LEFT_TOP, name, inks::LINK);
        }
    }
    let mut portals =
        map.entities().iter().filter_map(|it| Some((it, it.leads_to()?.0))).peekable();
    let Some(labels) = portals.peek().and_then(|_| RoomLabels::on_map(painter, view, map)) else {
        return;
    };
    for (portal, level) in portals {
        let under = view.screen_from(map.grid.centre(portal.cell))
            + vec2(0.0, view.scale.max(22.0) / 2.0 + 2.0);
        labels.paint(under, Align2::CENTER_TOP, &format!("to {level}"), portal.colour);
    }
}
