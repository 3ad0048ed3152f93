//! The glyphs that can be painted, and a grid to paint them on.

use egui::{Painter, Rect, Response, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::{
    glyph_style::GlyphStyle,
    strokes::{PointerTrail, strokes},
};
use crate::{
    app::look::{
        ScreenSurface, ScreenTransform,
        cells::{outline_cell, thick_line},
    },
    grid::{Cell, Grid, GridKind},
    level::{TileId, TileSet},
    params::{Colour, Rows},
    passes::AnyPass,
    render::{Surface, inks},
};

/// Larger rows are edited as text.
pub const LONGEST_SIDE: i32 = 64;
/// The glyphs that may stand for no cell in particular.
const BLANKS: [char; 2] = [' ', '?'];
const LETTER_COLOURS: [u32; 8] =
    [0x4f8fe6, 0x3fb6a8, 0xb27be8, 0xe070b0, 0xc9a227, 0xe0654f, 0x7fb844, 0x8a93e8];

/// The glyphs that can be painted, and the kind of grid that they are painted on.
#[derive(Clone)]
pub struct GlyphPalette {
    kind: GridKind,
    all: Vec<GlyphStyle>,
}

/// A grid on the screen, and what the pointer does on it.
pub struct GlyphCanvas {
    pub grid: Grid,
    pub view: ScreenTransform,
    pub response: Response,
    pub hovered: Option<Cell>,
    pub strokes: Vec<PointerTrail>,
}

impl GlyphCanvas {
    /// The cell that was clicked with the right button, to paint with what is there.
    pub fn picked(&self) -> Option<Cell> {
        self.hovered.filter(|_| self.response.secondary_clicked())
    }

    pub fn outline_hovered(&self, painter: &Painter) {
        if let Some(cell) = self.hovered {
            outline_cell(&mut ScreenSurface::new(painter, self.view), self.grid, cell, 0.9);
        }
    }
}

impl GlyphPalette {
    /// A palette of the tiles, and of the glyphs that a pass gives a meaning to.
    pub fn new(kind: GridKind, tiles: &TileSet, pass: Option<&AnyPass>) -> Self {
        let ids = (0..=u8::MAX).map(TileId).zip(tiles.all());
        let all = ids.map(|(id, tile)| GlyphStyle::of_tile(tile.glyph.0, tiles, id)).collect();
        let mut palette = Self { kind, all };
        for (glyph, meaning) in pass.map(|pass| pass.glyphs()).unwrap_or_default() {
            palette.add_letter(glyph, &meaning);
        }
        palette
    }

    pub fn of_damage() -> Self {
        let style = |(damage, glyph): (u8, char)| {
            GlyphStyle::lettered(
                glyph,
                &format!("{damage} damage"),
                inks::heat(0.3 + 0.05 * f32::from(damage)),
            )
        };
        Self { kind: GridKind::Square, all: (1..).zip('1'..='9').map(style).collect() }
            .with_glyphs(&[(' ', "none")])
    }

    /// Adds a glyph, in place of any other meaning that it had.
    pub fn add(&mut self, style: GlyphStyle) {
        self.all.retain(|other| other.glyph != style.glyph);
        self.all.push(style);
    }

    /// Adds a glyph that is written on its cells, in a colour of its own while there are any left.
    pub fn add_letter(&mut self, glyph: char, meaning: &str) {
        let uses = |&colour: &Colour| self.all.iter().filter(|it| it.colour == colour).count();
        let colour = LETTER_COLOURS.map(Colour::hex).into_iter().min_by_key(uses);
        self.add(GlyphStyle::lettered(glyph, meaning, colour.unwrap_or(inks::OPTIONAL)));
    }

    /// A copy of the palette with more glyphs.
    pub fn with_glyphs(&self, glyphs: &[(char, &str)]) -> Self {
        let mut palette = self.clone();
        for &(glyph, meaning) in glyphs {
            match BLANKS.contains(&glyph) {
                true => palette.add(GlyphStyle::blank(glyph, meaning)),
                false => palette.add_letter(glyph, meaning),
            }
        }
        palette
    }

    pub fn get(&self, glyph: char) -> Option<&GlyphStyle> {
        self.all.iter().find(|style| style.glyph == glyph)
    }

    /// The glyph that is selected for painting. All grids share it.
    pub fn chosen(&self, ui: &Ui) -> char {
        let kept = ui.data(|data| data.get_temp(egui::Id::unique("glyph in hand")));
        kept.filter(|&glyph| self.get(glyph).is_some()).unwrap_or(self.all[0].glyph)
    }

    pub fn choose(ui: &Ui, glyph: char) {
        ui.data_mut(|data| data.insert_temp(egui::Id::unique("glyph in hand"), glyph));
    }

    pub fn swatches(&self, ui: &mut Ui) {
        self.some_swatches(ui, true, |_| true);
    }

    /// Shows a button for each wanted glyph, and returns whether one was clicked. The chosen one is
    /// lit only if a glyph is what the designer has in hand.
    pub fn some_swatches(
        &self,
        ui: &mut Ui,
        is_in_hand: bool,
        is_wanted: impl Fn(&GlyphStyle) -> bool,
    ) -> bool {
        let (chosen, mut is_clicked) = (self.chosen(ui), false);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 6.0;
            let mut styles = Vec::from_iter(self.all.iter().filter(|style| is_wanted(style)));
            styles.sort_by_key(|style| style.order());
            for style in styles {
                let button = style.button().toggled(is_in_hand && style.glyph == chosen);
                if ui.add(button).on_hover_text(&style.help).clicked() {
                    Self::choose(ui, style.glyph);
                    is_clicked = true;
                }
            }
        });
        is_clicked
    }

    pub fn grid_of(&self, rows: &Rows) -> Grid {
        let (width, height) = rows.size();
        Grid {
            kind: self.kind,
            width: width.clamp(1, LONGEST_SIDE),
            height: height.clamp(1, LONGEST_SIDE),
        }
    }

    pub fn paint(&self, painter: &Painter, view: ScreenTransform, rows: &Rows) {
        let grid = self.grid_of(rows);
        let gap = if view.scale >= 8.0 { 1.0 - 1.0 / view.scale } else { 1.0 };
        let cells = || {
            rows.glyphs()
                .map(|(x, y, glyph)| (Cell::new(x, y), glyph))
                .filter(|&(cell, _)| grid.contains(cell))
        };
        let mut screen = ScreenSurface::new(painter, view);
        for cell in grid.cells() {
            screen
                .patch(&Vec::from_iter(grid.corners(grid.centre(cell), gap)), inks::BACKING.into());
        }
        for (cell, glyph) in cells() {
            let colour = self.get(glyph).map_or(inks::ALARM, |style| style.colour);
            screen.patch(&Vec::from_iter(grid.corners(grid.centre(cell), gap)), colour.into());
        }
        drop(screen);
        for (cell, glyph) in cells() {
            let centre = view.screen_from(grid.centre(cell));
            match self.get(glyph) {
                Some(style) => style.paint_mark(painter, centre, view.scale),
                None => GlyphStyle::lettered(glyph, "", inks::ALARM)
                    .paint_mark(painter, centre, view.scale),
            }
        }
    }

    /// The size of a canvas for these rows that fits in `most`, with whole points to a cell.
    fn canvas_size(&self, rows: &Rows, most: Vec2) -> Vec2 {
        let extent = self.grid_of(rows).extent();
        let extent = vec2(extent.x, extent.y);
        extent * (most / extent).min_elem().floor().max(2.0)
    }

    /// Follows the pointer over rows that the caller paints in `rect`.
    pub fn sense(&self, ui: &Ui, name: &str, rows: &Rows, rect: Rect) -> GlyphCanvas {
        let grid = self.grid_of(rows);
        let view = ScreenTransform::fitting(rect, grid.extent());
        let response = ui.interact(rect, ui.scope_id().with(name), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, format!("{name} grid")));
        let cell_at = |position| grid.cell_at(view.point_from(position));
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let hovered = pointer.map(cell_at).filter(|&cell| grid.contains(cell));
        GlyphCanvas { grid, view, hovered, strokes: strokes(ui, &response, cell_at), response }
    }

    /// Shows rows to paint on by dragging. A right click selects the glyph under the pointer.
    pub fn canvas(&self, ui: &mut Ui, name: &str, rows: &mut Rows, most: Vec2) {
        let (rect, _) = ui.allocate_exact_size(self.canvas_size(rows, most), Sense::hover());
        let canvas = self.sense(ui, name, rows, rect);
        let (mut shown, chosen) = (rows.clone(), self.chosen(ui));
        for stroke in &canvas.strokes {
            for Cell { x, y } in thick_line(canvas.grid, &stroke.path, 1) {
                shown.set(x, y, chosen, self.blank());
            }
            if stroke.is_finished {
                rows.clone_from(&shown);
            }
        }
        if let Some(cell) = canvas.picked() {
            Self::choose(ui, rows.get(cell.x, cell.y).unwrap_or(' '));
        }
        self.paint(ui.painter(), canvas.view, &shown);
        canvas.outline_hovered(ui.painter());
    }

    /// The glyph that new cells are filled with.
    pub fn blank(&self) -> char {
        BLANKS
            .into_iter()
            .find(|&glyph| self.get(glyph).is_some_and(|style| style.colour == inks::BACKING))
            .unwrap_or('.')
    }
}
