//! The Map tab.

mod camera;
mod changes;
mod far_view;
mod highlights;
pub mod legend;
mod sight;
pub mod why;

pub use camera::Camera;
use egui::{Rect, Response, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
pub use far_view::thumbnail;
pub use highlights::{is_close, light, outline_cell};
use levelloom::internal::{
    grid::{Cell, Point},
    render::{LEAST_DETAILED_CELL, Scene},
};
pub use sight::SightOverlay;

use super::{
    look::{Screen, theme},
    paint::{self, Pad},
    state::{Pick, Session},
};

/// The cell size that the zoom calls 100%, in points.
const NATURAL_CELL: f32 = 16.0;
/// More cells than this in view are drawn from textures, however large they are.
const MOST_DETAILED_CELLS: f32 = 40_000.0;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    far_view: far_view::FarView,
    guarded: highlights::Guarded,
    pad: Pad,
}

impl Canvas {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let tools = ui.available_rect_before_wrap().shrink2(vec2(14.0, 0.0));
        paint::toolbar(&mut ui.new_child(UiBuilder::new().max_rect(tools)), session);
        let Some(scene) = session.scene() else { return };
        let legend = legend::Legend::of_map(&scene, session).lay_out(ui);
        let response =
            stage(ui, 48.0, "Map canvas").on_hover_cursor(Pad::cursor(session.brush.tool));
        let (rect, grid) = (response.rect, scene.map.grid);
        let view = self.camera.update(ui, &response, grid.extent(), !session.brush.is_in_hand());
        let cells = grid.covering(view.point_from(rect.min), view.point_from(rect.max));
        let painter = ui.painter_at(rect);

        let level = Rect::from_min_max(view.origin, view.screen_from(grid.extent()));
        let rock = theme::of(scene.map.tiles.palette.rock);
        painter.rect(
            level,
            0,
            rock,
            (1.0, egui::Color32::from_gray(44)),
            egui::StrokeKind::Outside,
        );
        let mut screen = Screen::new(&painter, view);
        let cells_in_view = level.intersect(rect).area() / (view.scale * view.scale);
        if view.scale >= LEAST_DETAILED_CELL && cells_in_view <= MOST_DETAILED_CELLS {
            scene.draw_ground(&mut screen, cells);
            highlights::draw_selected_region(&mut screen, &scene, session, cells);
        } else {
            self.far_view.draw(&painter, view, &scene, session.preview.revision);
        }
        self.guarded.draw(ui.ctx(), &mut screen, session, cells);
        highlights::draw_frame(&mut screen, &scene, session, cells);
        highlights::draw_mask(&mut screen, session, cells);
        changes::draw(&mut screen, session, cells);
        let is_explaining = !session.preview.is_stepping
            && session.picked_element().is_none()
            && !session.brush.is_in_hand();
        let explained =
            session.report().zip(scene.analysis.map(|a| a.rooms())).filter(|_| is_explaining);
        if let Some((report, rooms)) = explained {
            why::light_rooms(&mut screen, report, rooms, grid, cells);
        }
        scene.draw_route(&mut screen, &session.walked, highlights::WALKED, cells);
        scene.draw_marks(&mut screen, cells);
        highlights::draw_selection(&mut screen, &scene, session);

        let pointer = response.hover_pos().map(|position| view.point_from(position));
        let hovered = pointer.map(|point| grid.cell_at(point)).filter(|&cell| grid.contains(cell));
        if let Some(cell) = hovered {
            if session.sight.is_on && scene.map.is_walkable(cell) {
                session.sight.draw(&mut screen, scene.map, cell, cells);
            }
            highlights::outline_cell(&mut screen, grid, cell, 0.45);
        }
        self.pad.draw(&mut screen, session, scene.map, hovered, cells);
        drop(screen);
        if let Some((report, rooms)) = explained {
            why::label_rooms(&painter, view, report, rooms, grid);
            if let Some(id) = hovered
                .and_then(|cell| rooms.region_at(cell))
                .filter(|&id| rooms.regions[id].is_room())
            {
                response
                    .clone()
                    .on_hover_ui_at_pointer(|ui| why::room_lines(ui, session.reports(), rooms, id));
            }
        }
        legend.show(ui, &readout(&scene, hovered, view.scale));
        if response.clicked() && !session.brush.is_in_hand() {
            let entity = pointer.and_then(|point| entity_near(&scene, point, 11.0 / view.scale));
            session.picked = entity.or(hovered).map(Pick::Cell);
        }
        self.pad.follow(&response, view, session);
    }
}

/// The dark ground that a level or a graph is drawn on, `indent` from the left. It leaves room for
/// the legend.
pub fn stage(ui: &mut Ui, indent: f32, name: &str) -> Response {
    let size = (ui.available_size() - vec2(0.0, legend::HEIGHT)).max(Vec2::ZERO);
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let rect = whole.with_min_x(whole.left() + indent).with_max_x(whole.right() - 14.0);
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::STAGE);
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, name));
    response
}

/// From afar an icon is larger than its cell, and a click on it means the entity.
fn entity_near(scene: &Scene, point: Point, radius: f32) -> Option<Cell> {
    let away = |cell: &Cell| (scene.map.grid.centre(*cell) - point).length();
    let cells = scene.map.entities().iter().map(|entity| entity.cell);
    cells.filter(|cell| away(cell) <= radius).min_by(|a, b| away(a).total_cmp(&away(b)))
}

fn readout(scene: &Scene, hovered: Option<Cell>, scale: f32) -> String {
    let zoom = format!("{:.0}%", 100.0 * scale / NATURAL_CELL);
    let Some(cell) = hovered else { return zoom };
    let map = scene.map;
    let name = map.entity_at(cell).map_or(&map.tile(cell).name, |id| &map.entities()[id].name);
    let what = match (scene.heat, map.fields().last()) {
        (Some((field, values)), _) => format!("{field} {:.3}", values[cell]),
        (None, Some((field, values))) => format!("{name} · {field} {:.2}", values[cell]),
        (None, None) => name.clone(),
    };
    format!("{what} · x {}, y {} · {zoom}", cell.x, cell.y)
}
