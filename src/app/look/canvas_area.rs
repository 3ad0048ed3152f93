//! The area that a level or a graph is drawn on.

use egui::{Response, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::{legend, theme};

/// Allocates and fills the dark background of a level or a graph, starting `indent` from the left.
/// It leaves room below for the legend.
pub fn canvas_area(ui: &mut Ui, indent: f32, name: &str) -> Response {
    let size = (ui.available_size() - vec2(0.0, legend::HEIGHT)).max(Vec2::ZERO);
    let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
    let rect = whole.with_min_x(whole.left() + indent).with_max_x(whole.right() - 14.0);
    ui.painter().rect_filled(rect, theme::ROUNDING, theme::CANVAS);
    let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, name));
    response
}
