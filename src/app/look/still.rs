//! A picture of a map that cannot be panned or zoomed.

use crate::{
    grid::{Bounds, Point},
    render::{Scene, Surface},
};
use egui::{Painter, Rect, vec2};

use super::{ScreenSurface, ScreenTransform, theme};

/// Draws part of a map as the Map tab would, as large as fits a rectangle.
pub fn paint_scene(painter: &Painter, rect: Rect, scene: &Scene, bounds: Bounds) {
    let map = scene.map;
    painter.rect_filled(rect, theme::ROUNDING, theme::of(scene.background()));
    let (grid, painter) = (map.grid, painter.with_clip_rect(rect));
    let [first, last] = [bounds.min, bounds.max].map(|cell| grid.centre(cell));
    let border = if grid.is_hex() { 2.0 } else { 1.2 };
    let fitted =
        ScreenTransform::fitting(rect.shrink(2.0), last - first + Point::new(border, border));
    let scale = if fitted.scale > 5.0 { fitted.scale.floor() } else { fitted.scale };
    let middle = first.towards(last, 0.5);
    let origin = (rect.center() - vec2(middle.x, middle.y) * scale).round();
    let mut screen = ScreenSurface::new(&painter, ScreenTransform { origin, scale });
    scene.draw_ground(&mut screen, bounds);
    let entities = || map.entities().iter().filter(|entity| bounds.contains(entity.cell));
    for entity in entities().filter(|_| scene.tiler.is_none()) {
        for &target in &entity.links {
            let ends = [entity.cell, map.entities()[target].cell].map(|cell| grid.centre(cell));
            screen.line(&ends, 1.0 / scale, entity.colour.faded(0.7));
        }
    }
    for entity in entities() {
        let centre = grid.centre(entity.cell);
        // Icons that are large enough to read would hide the art of a small picture.
        if !scene.draw_picture(&mut screen, entity, entity.centre(grid)) {
            scene.draw_entity(&mut screen, entity, centre, (11.0 / scale).clamp(1.1, 3.0));
        }
    }
}
