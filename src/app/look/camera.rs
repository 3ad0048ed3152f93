//! Panning and zooming.

use crate::{grid::Point, render::LEAST_DETAILED_CELL};
use egui::{Response, Ui, emath::GuiRounding, vec2};

use super::ScreenTransform;

const MARGIN: f32 = 10.0;
const LARGEST_FITTED_SCALE: f32 = 96.0;
const LARGEST_SCALE: f32 = 200.0;
/// How much one point of scrolling zooms.
const ZOOM_RATE: f32 = 0.004;

#[derive(Default)]
pub struct Camera {
    /// The centre, the scale, and the extent that they were chosen for. It is `None` until the
    /// designer pans or zooms, and the whole plane is then fitted to the canvas.
    moved: Option<(Point, f32, Point)>,
    /// A scale that fitting may go up to, if that is more than usual.
    pub largest_fitted: f32,
}

impl Camera {
    pub fn fit(&mut self) {
        self.moved = None;
    }

    /// Keeps the designer's view as it is, when the part of the plane that is shown changes.
    pub fn reframe(&mut self, old_corner: Point, (corner, extent): (Point, Point)) {
        self.moved =
            self.moved.map(|(middle, scale, _)| (middle + old_corner - corner, scale, extent));
    }

    /// The size of the part of a plane that fills a canvas at a scale.
    pub fn extent_at(canvas: egui::Rect, scale: f32) -> egui::Vec2 {
        (canvas.size() - vec2(MARGIN, MARGIN) * 2.0) / scale
    }

    /// Like [`Self::update`], for the part of a plane with this corner and size. Any button pans.
    pub fn update_within(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        (corner, extent): (Point, Point),
    ) -> ScreenTransform {
        let mut view = self.update(ui, canvas, extent, true);
        view.origin -= egui::vec2(corner.x, corner.y) * view.scale;
        view
    }

    /// Follows the wheel and drags on a canvas that shows a plane of this extent.
    pub fn update(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        extent: Point,
        any_button_pans: bool,
    ) -> ScreenTransform {
        let available = (canvas.rect.size() - vec2(MARGIN, MARGIN) * 2.0).max(vec2(1.0, 1.0));
        let fitting = (available / vec2(extent.x, extent.y))
            .min_elem()
            .min(LARGEST_FITTED_SCALE.max(self.largest_fitted));
        self.moved.take_if(|(.., old_extent)| *old_extent != extent);
        let (mut middle, mut scale, _) = self.moved.unwrap_or((extent * 0.5, fitting, extent));
        let view = |middle: Point, scale: f32| {
            // Whole pixels to a cell keep all walls equally thick.
            let pixels = ui.pixels_per_point();
            let scale =
                if scale > LEAST_DETAILED_CELL { (scale * pixels).floor() / pixels } else { scale };
            let origin = canvas.rect.center() - vec2(middle.x, middle.y) * scale;
            ScreenTransform { origin: origin.round_to_pixels(pixels), scale }
        };

        let zoom =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * ZOOM_RATE).exp());
        let pointer = canvas.hover_pos().filter(|_| zoom != 1.0);
        if let Some(pointer) = pointer {
            let before = view(middle, scale).scale;
            scale = (scale * zoom).clamp(fitting / 4.0, LARGEST_SCALE);
            let from_middle = pointer - canvas.rect.center();
            let shift = from_middle / before - from_middle / view(middle, scale).scale;
            middle = middle + Point::new(shift.x, shift.y);
        }
        let is_panning = canvas.dragged()
            && (any_button_pans || !canvas.dragged_by(egui::PointerButton::Primary));
        let pan = canvas.drag_delta() * f32::from(is_panning) / view(middle, scale).scale;
        if pointer.is_some() || is_panning {
            middle = Point::new(
                (middle.x - pan.x).clamp(0.0, extent.x),
                (middle.y - pan.y).clamp(0.0, extent.y),
            );
            self.moved = Some((middle, scale, extent));
        }
        view(middle, scale)
    }
}
