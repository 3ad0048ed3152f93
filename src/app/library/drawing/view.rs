//! How a drawing is shown: how large, and as glyphs or in the project's art.

use egui::{Painter, Rect, ScrollArea, Ui, UiBuilder, Vec2};

use super::{marks, sketch::EditedDrawing};
use crate::{
    app::{
        library::page::EditorContext,
        look::{ScreenSurface, ScreenTransform, Symbol, widgets::Button},
    },
    grid::{Cell, Layer},
    level::TileId,
    passes::map_like,
    render::{Overlays, Scene, Surface, inks},
};

const LARGEST_FITTED_CELL: f32 = 56.0;
const LARGEST_CELL: f32 = 96.0;
/// The room around the grid, for the arrows of its door sites.
const MARGIN: f32 = 16.0;
const ZOOM_STEP: f32 = 1.5;

pub struct DrawingView {
    /// How many times larger than fits the drawing is shown.
    zoom: f32,
    /// What a button has asked for that to be multiplied by.
    zoom_by: f32,
    scrolled: Vec2,
    shows_art: bool,
}

impl Default for DrawingView {
    fn default() -> Self {
        Self { zoom: 1.0, zoom_by: 1.0, scrolled: Vec2::ZERO, shows_art: false }
    }
}

impl DrawingView {
    pub fn fit(&mut self) {
        self.zoom = 1.0;
    }

    pub fn buttons(&mut self, ui: &mut Ui, page: &EditorContext) {
        let zooms =
            [(Symbol::Minus, "Zoom out", 1.0 / ZOOM_STEP), (Symbol::Plus, "Zoom in", ZOOM_STEP)];
        for (symbol, name, factor) in zooms {
            let button =
                ui.add_enabled(factor > 1.0 || self.zoom > 1.0, Button::symbol(symbol, name));
            if button.on_hover_text(format!("{name} (or hold Ctrl and scroll)")).clicked() {
                self.zoom_by = factor;
            }
        }
        if page.project.art_in_use().is_some_and(|art| art.has_pictures()) {
            let art = ui.add(Button::new("In art").toggled(self.shows_art));
            self.shows_art ^=
                art.on_hover_text("Show the drawing in the project's tileset").clicked();
        }
    }

    /// Calls `contents` with the place of a drawing's grid, within an area that scrolls.
    pub fn show<R>(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        extent: Vec2,
        contents: impl FnOnce(&mut Ui, Rect) -> R,
    ) -> R {
        let fitted = ((area.size() - Vec2::splat(2.0 * MARGIN)) / extent)
            .min_elem()
            .clamp(2.0, LARGEST_FITTED_CELL);
        let size_at = |zoom: f32| extent * (fitted * zoom).floor();
        let whole_at = |zoom: f32| (size_at(zoom) + Vec2::splat(2.0 * MARGIN)).max(area.size());
        let pointer =
            ui.input(|input| input.pointer.hover_pos()).filter(|_| ui.rect_contains_pointer(area));
        let pinch = pointer.map_or(1.0, |_| ui.input(|input| input.zoom_delta()));
        let before = self.zoom;
        self.zoom = (before * pinch * std::mem::replace(&mut self.zoom_by, 1.0))
            .clamp(1.0, LARGEST_CELL / fitted);
        // What is under the pointer, or in the middle, stays there.
        let still = pointer.unwrap_or(area.center()) - area.min;
        let from_middle =
            (self.scrolled + still - whole_at(before) / 2.0) * size_at(self.zoom) / size_at(before);
        let offset = whole_at(self.zoom) / 2.0 + from_middle - still;
        let offset = offset.clamp(Vec2::ZERO, whole_at(self.zoom) - area.size());
        let scroll = ScrollArea::new([self.zoom > 1.0; 2])
            .id_salt("drawing")
            .auto_shrink(false)
            .scroll_offset(offset);
        let output = scroll.show(&mut ui.new_child(UiBuilder::new().max_rect(area)), |ui| {
            let (_, whole) = ui.allocate_space(whole_at(self.zoom));
            let size = size_at(self.zoom);
            contents(ui, Rect::from_min_size((whole.center() - size / 2.0).round(), size))
        });
        self.scrolled = output.state.clamped_offset();
        output.inner
    }

    /// Paints a drawing's cells and entities.
    pub fn paint(
        &self,
        painter: &Painter,
        view: ScreenTransform,
        page: &EditorContext,
        sketch: &EditedDrawing,
    ) {
        let (palette, library) = (page.palette, page.project.library());
        let grid = palette.grid_of(&sketch.rows);
        let style = |cell: Cell| palette.get(sketch.glyph_on(cell));
        let used =
            grid.cells().filter_map(|cell| style(cell)?.tile.clone()).filter(|_| self.shows_art);
        let level = page.level.blank_like(grid, page.level.tiles.with_needed(used));
        let tile = |cell| match style(cell) {
            Some(style)
                if let Some(tile) =
                    style.tile.as_ref().and_then(|it| level.tiles.with_name(&it.name)) =>
            {
                tile
            }
            Some(style) if style.is_walkable => TileId::FLOOR,
            _ => TileId::WALL,
        };
        let (map, overlays) = (map_like(&level, Layer::from_fn(grid, tile)), Overlays::default());
        let scene = Scene::new(&map, None, &overlays);
        let scene = if self.shows_art { scene.with_art(page.art) } else { scene };
        if scene.tiler.is_none() {
            palette.paint(painter, view, &sketch.rows);
        } else {
            let mut screen = ScreenSurface::new(painter, view);
            scene.draw_ground(&mut screen, grid.bounds());
            // The art has no picture for a spawn point, or for a cell that is no part of the room.
            let others = Vec::from_iter(
                grid.cells().filter(|&cell| style(cell).is_none_or(|it| it.tile.is_none())),
            );
            for &cell in &others {
                let colour = style(cell).map_or(inks::ALARM, |it| it.colour);
                screen.patch(
                    &Vec::from_iter(grid.corners(grid.centre(cell), 1.0)),
                    colour.faded(0.7),
                );
            }
            drop(screen);
            for (cell, style) in others.into_iter().filter_map(|cell| Some((cell, style(cell)?))) {
                style.paint_mark(painter, view.screen_from(grid.centre(cell)), view.scale);
            }
        }
        marks::entities(&mut ScreenSurface::new(painter, view), &scene, sketch, library);
    }
}
