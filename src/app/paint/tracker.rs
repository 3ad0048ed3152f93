//! Follows the pointer over the map while a painting tool is active.

use egui::{CursorIcon, PointerButton, Response};

use super::shapes::edit_along;
use crate::{
    app::{
        command::Command,
        look::{
            ScreenTransform,
            cells::{can_highlight, entity_near, highlight, outline_cell},
        },
        state::{Brush, MOST_PLACED, Material, PaintEdit, Preview, Tool},
    },
    grid::{Bounds, Cell},
    level::{Map, Tone, wiring::EntityLink},
    passes::{Library, Placed},
    render::{Surface, draw_entity, inks},
};

#[derive(Default)]
pub struct StrokeTracker {
    /// The cells that the pointer has been on since the button went down.
    path: Vec<Cell>,
    /// The last stroke, which stays in view until the level has been generated with it.
    pending: Option<PaintEdit>,
}

impl StrokeTracker {
    /// Extends the stroke with the pointer's movement. Returns its command once it is finished.
    pub fn follow(
        &mut self,
        canvas: &Response,
        view: ScreenTransform,
        brush: &mut Brush,
        preview: &Preview,
        library: Library,
    ) -> Option<Command> {
        let map = preview.playhead().map(|at| at.map().clone());
        let Some(map) = map.filter(|_| brush.is_painting()) else {
            *self = Self::default();
            return None;
        };
        self.pending.take_if(|_| preview.pending().is_none());
        let nearest = |position| {
            let point = view.point_from(position);
            let icon =
                (brush.tool == Tool::Link).then(|| entity_near(&map, point, view.scale)).flatten();
            map.grid.bounds().nearest(icon.unwrap_or(map.grid.cell_at(point)))
        };
        let is_done = canvas.clicked() || canvas.drag_stopped_by(PointerButton::Primary);
        let (is_down, origin) =
            canvas.ctx.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
        let is_drawing = is_down && canvas.is_pointer_button_down_on();
        if !is_done && !is_drawing {
            self.path.clear();
            return None;
        }
        let origin = origin.filter(|_| self.path.is_empty());
        self.path.extend(origin.into_iter().chain(canvas.interact_pointer_pos()).map(nearest));
        self.path.dedup();
        let &last = self.path.last().filter(|_| is_done)?;
        let path = std::mem::take(&mut self.path);
        if brush.tool == Tool::Picker {
            let placed =
                map.entity_on(last).and_then(|entity| Placed::like(entity, map.grid, library));
            brush.settings = placed.clone().unwrap_or(brush.settings.clone());
            brush.material = placed
                .map_or_else(|| Material::Tile(map.tile(last).name.clone()), Material::Entity);
            return Some(Command::UseTool(Tool::Brush));
        }
        let edit = edit_along(brush, &map, &path)?;
        self.pending = Some(edit.clone());
        Some(Command::Paint(edit))
    }

    /// Shows the stroke so far, or what a click would do.
    pub fn draw(
        &self,
        surface: &mut dyn Surface,
        brush: &Brush,
        library: Library,
        map: &Map,
        hovered: Option<Cell>,
        view: Bounds,
    ) {
        let path = if self.path.is_empty() { hovered.as_slice() } else { &self.path };
        // A fill may cover the whole level, which is too much to work out at every move.
        let unfinished =
            (brush.tool != Tool::Fill && can_highlight(view)).then(|| edit_along(brush, map, path));
        let grid = map.grid;
        let size = (20.0 * surface.pixel()).max(1.0);
        for edit in self.pending.iter().chain(&unfinished.flatten()) {
            match edit {
                PaintEdit::Tiles(glyphs) => {
                    for &(cell, glyph) in glyphs
                        .iter()
                        .filter(|(cell, _)| can_highlight(view) && view.contains(*cell))
                    {
                        let Some(tile) = map.tiles.with_glyph(glyph) else { continue };
                        highlight(
                            surface,
                            grid,
                            cell,
                            map.tiles[tile].colour.mix(inks::LINK, 0.22).faded(0.9),
                        );
                    }
                }
                PaintEdit::Put(placed, cells) => {
                    let entity = placed.clone().on(grid.middle()).entity(grid, library);
                    // A fill can have millions of cells, and one over the limit is refused anyway.
                    for &cell in cells.iter().take(MOST_PLACED) {
                        draw_entity(
                            surface,
                            &entity,
                            entity.way_through(grid),
                            grid.centre(cell),
                            size,
                        );
                    }
                }
                PaintEdit::Customise(..) => {}
                PaintEdit::Erase(cells) => {
                    for &cell in cells {
                        highlight(surface, grid, cell, inks::ALARM.faded(0.4));
                    }
                }
                PaintEdit::Move(from, to) => {
                    let Some(entity) = map.entity_on(*from) else { continue };
                    surface.dashes(
                        [*from, *to].map(|cell| grid.centre(cell)),
                        1.5 * surface.pixel(),
                        inks::LINK.into(),
                    );
                    outline_cell(surface, grid, *to, 1.0);
                    draw_entity(surface, entity, entity.way_through(grid), grid.centre(*to), size);
                }
                PaintEdit::Link(from, to) => {
                    let ends = map.entity_on(*from).zip(map.entity_on(*to));
                    let link =
                        ends.and_then(|(source, target)| EntityLink::between(source, target).ok());
                    let ink = if link.is_some() { inks::of_tone(Tone::Chosen) } else { inks::LINK };
                    surface.line(
                        &[*from, *to].map(|cell| grid.centre(cell)),
                        2.0 * surface.pixel(),
                        ink.into(),
                    );
                    outline_cell(surface, grid, *to, 1.0);
                }
            }
        }
    }

    pub fn cursor(tool: Tool) -> CursorIcon {
        match tool {
            Tool::Select => CursorIcon::Default,
            Tool::Move => CursorIcon::Grab,
            _ => CursorIcon::Crosshair,
        }
    }
}
