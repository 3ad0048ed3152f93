//! Follows the pointer over the map while a tool is in hand.

use egui::{CursorIcon, PointerButton, Response};
use levelloom::internal::{
    grid::{Bounds, Cell},
    level::Map,
    passes::Placed,
    render::{Surface, draw_entity, inks},
};

use super::{Ink, Tool, Touch, touch::MOST_PLACED};
use crate::app::{
    canvas::{is_close, light, outline_cell},
    command::Command,
    look::View,
    state::Session,
};

#[derive(Default)]
pub struct Pad {
    /// The cells that the pointer has been on since the button went down.
    path: Vec<Cell>,
    /// The last stroke, which stays in view until the level has it.
    wet: Option<Touch>,
}

impl Pad {
    pub fn follow(&mut self, canvas: &Response, view: View, session: &mut Session) {
        let map = session.preview.playhead().map(|at| at.map().clone());
        let Some(map) = map.filter(|_| session.brush.is_in_hand()) else {
            return *self = Self::default();
        };
        self.wet.take_if(|_| session.preview.awaited().is_none());
        let nearest = |position| {
            let (Cell { x, y }, last) =
                (map.grid.cell_at(view.point_from(position)), map.grid.bounds().max);
            Cell::new(x.clamp(0, last.x), y.clamp(0, last.y))
        };
        let is_done = canvas.clicked() || canvas.drag_stopped_by(PointerButton::Primary);
        let (is_down, origin) =
            canvas.ctx.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
        let is_drawing = is_down && canvas.is_pointer_button_down_on();
        if !is_done && !is_drawing {
            return self.path.clear();
        }
        let origin = origin.filter(|_| self.path.is_empty());
        self.path.extend(origin.into_iter().chain(canvas.interact_pointer_pos()).map(nearest));
        self.path.dedup();
        let Some(&last) = self.path.last().filter(|_| is_done) else { return };
        let path = std::mem::take(&mut self.path);
        if session.brush.tool == Tool::Picker {
            let entity = map.entity_at(last).map(|id| &map.entities()[id]);
            let placed =
                entity.and_then(|entity| Placed::like(entity, session.document.project.library()));
            session.brush.pair = placed.as_ref().map_or(session.brush.pair, |placed| placed.pair);
            session.brush.ink =
                placed.map_or_else(|| Ink::Tile(map.tile(last).name.clone()), Ink::Entity);
            session.ask(Command::UseTool(Tool::Brush));
        } else if let Some(touch) = session.brush.touch(&map, &path) {
            self.wet = Some(touch.clone());
            session.ask(Command::Touch(touch));
        }
    }

    /// Shows the stroke so far, or what a click would do.
    pub fn draw(
        &self,
        surface: &mut dyn Surface,
        session: &Session,
        map: &Map,
        hovered: Option<Cell>,
        view: Bounds,
    ) {
        let path = if self.path.is_empty() { hovered.as_slice() } else { &self.path };
        // A fill may cover the whole level, which is too much to work out at every move.
        let coming = (session.brush.tool != Tool::Fill && is_close(view))
            .then(|| session.brush.touch(map, path));
        let (grid, library) = (map.grid, session.document.project.library());
        let size = (20.0 * surface.pixel()).max(1.0);
        for touch in self.wet.iter().chain(&coming.flatten()) {
            match touch {
                Touch::Tiles(glyphs) => {
                    for &(cell, glyph) in
                        glyphs.iter().filter(|(cell, _)| is_close(view) && view.contains(*cell))
                    {
                        let Some(tile) = map.tiles.with_glyph(glyph) else { continue };
                        light(
                            surface,
                            grid,
                            cell,
                            map.tiles[tile].colour.mix(inks::LINK, 0.22).faded(0.9),
                        );
                    }
                }
                Touch::Put(placed, cells) => {
                    let entity = placed.entity(library);
                    // A stroke with more will be refused, and a fill can have millions.
                    for &cell in cells.iter().take(MOST_PLACED) {
                        draw_entity(surface, &entity, grid.centre(cell), size);
                    }
                }
                Touch::Erase(cells) => {
                    cells
                        .iter()
                        .for_each(|&cell| light(surface, grid, cell, inks::TROUBLE.faded(0.4)));
                }
                Touch::Move(from, to) => {
                    let Some(id) = map.entity_at(*from) else { continue };
                    surface.dashes(
                        [*from, *to].map(|cell| grid.centre(cell)),
                        1.5 * surface.pixel(),
                        inks::LINK.into(),
                    );
                    outline_cell(surface, grid, *to, 1.0);
                    draw_entity(surface, &map.entities()[id], grid.centre(*to), size);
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
