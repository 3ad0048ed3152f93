//! What each glyph looks like, and a small grid to paint glyphs on.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Ui, Vec2, WidgetInfo, vec2};
use levelloom::internal::{
    grid::{Cell, Grid, GridKind},
    level::{TileId, TileSet},
    params::{Colour, Rows, words::spaced, words::title},
    passes::AnyPass,
    render::{Surface, inks},
};

use crate::app::look::{
    ScreenSurface, ScreenTransform, cells::outline_cell, theme, widgets::Button,
};

/// Larger rows are edited as text.
pub const LONGEST_SIDE: i32 = 64;
/// The glyphs that may stand for no cell in particular.
const BLANKS: [char; 2] = [' ', '?'];
const SPAWN_COLOURS: [u32; 8] =
    [0x4f8fe6, 0x3fb6a8, 0xb27be8, 0xe070b0, 0xc9a227, 0xe0654f, 0x7fb844, 0x8a93e8];

#[derive(Clone)]
struct GlyphStyle {
    glyph: char,
    name: String,
    colour: Colour,
    /// Whether the glyph is written on the cell, since the colour is not a tile's.
    is_lettered: bool,
}

/// The glyphs that can be painted, and the kind of grid that they are painted on.
#[derive(Clone)]
pub struct GlyphPalette {
    kind: GridKind,
    all: Vec<GlyphStyle>,
}

impl GlyphPalette {
    pub fn new(kind: GridKind, tiles: &TileSet, pass: Option<&AnyPass>) -> Self {
        let glyphs = pass.map(|pass| pass.glyphs()).unwrap_or_default().into_iter();
        let lettered = |((glyph, name), colour)| GlyphStyle {
            glyph,
            name,
            colour: Colour::hex(colour),
            is_lettered: true,
        };
        let all = Vec::from_iter(glyphs.zip(SPAWN_COLOURS.into_iter().cycle()).map(lettered));
        let tile_styles = (0..=u8::MAX).map(TileId).zip(tiles.all()).map(|(id, tile)| GlyphStyle {
            glyph: tile.glyph.0,
            name: tile.name.clone(),
            colour: plain_colour(tiles, id),
            is_lettered: id > TileId::FLOOR,
        });
        let tile_styles: Vec<GlyphStyle> =
            tile_styles.filter(|tile| all.iter().all(|point| point.glyph != tile.glyph)).collect();
        Self { kind, all: [tile_styles, all].concat() }
    }

    pub fn of_damage() -> Self {
        let style = |(damage, glyph): (u8, char)| GlyphStyle {
            glyph,
            name: String::new(),
            colour: inks::heat(0.3 + 0.05 * f32::from(damage)),
            is_lettered: true,
        };
        Self { kind: GridKind::Square, all: (1..).zip('1'..='9').map(style).collect() }
            .with_glyphs(&[(' ', "none")])
    }

    /// A copy of the palette with more glyphs. They replace any entries for the same glyphs.
    pub fn with_glyphs(&self, glyphs: &[(char, &str)]) -> Self {
        let mut all = self.all.clone();
        all.retain(|style| glyphs.iter().all(|&(glyph, _)| glyph != style.glyph));
        let is_unused =
            |&colour: &u32| self.all.iter().all(|style| style.colour != Colour::hex(colour));
        let colours =
            SPAWN_COLOURS.into_iter().filter(is_unused).chain(SPAWN_COLOURS.into_iter().cycle());
        for (&(glyph, name), colour) in glyphs.iter().zip(colours) {
            let colour = if BLANKS.contains(&glyph) { inks::BACKING } else { Colour::hex(colour) };
            all.push(GlyphStyle { glyph, name: name.into(), colour, is_lettered: true });
        }
        Self { all, ..*self }
    }

    fn get(&self, glyph: char) -> Option<&GlyphStyle> {
        self.all.iter().find(|style| style.glyph == glyph)
    }

    /// The glyph that is selected for painting. All grids share it.
    fn chosen(&self, ui: &Ui) -> char {
        let kept = ui.data(|data| data.get_temp(egui::Id::unique("glyph in hand")));
        kept.filter(|&glyph| self.get(glyph).is_some()).unwrap_or(self.all[0].glyph)
    }

    fn choose(ui: &Ui, glyph: char) {
        ui.data_mut(|data| data.insert_temp(egui::Id::unique("glyph in hand"), glyph));
    }

    pub fn swatches(&self, ui: &mut Ui) {
        let chosen = self.chosen(ui);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            ui.spacing_mut().button_padding.x = 6.0;
            for style in &self.all {
                let name = match style.is_lettered && style.glyph != ' ' {
                    true => format!("{} {}", style.glyph, spaced(&style.name)),
                    false => title(&style.name),
                };
                let button = Button::new(&name)
                    .swatch(theme::of(style.colour))
                    .toggled(style.glyph == chosen);
                if ui.add(button).on_hover_text("Paint with this").clicked() {
                    Self::choose(ui, style.glyph);
                }
            }
        });
    }

    fn grid_of(&self, rows: &Rows) -> Grid {
        let (width, height) = rows.size();
        Grid {
            kind: self.kind,
            width: width.clamp(1, LONGEST_SIDE),
            height: height.clamp(1, LONGEST_SIDE),
        }
    }

    /// Draws rows as large as fits a rectangle, from its top left.
    pub fn picture(&self, painter: &Painter, rect: Rect, rows: &Rows) -> ScreenTransform {
        let grid = self.grid_of(rows);
        let view = ScreenTransform::fitting(rect, grid.extent());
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
            let colour = self.get(glyph).map_or(inks::TROUBLE, |style| style.colour);
            screen.patch(&Vec::from_iter(grid.corners(grid.centre(cell), gap)), colour.into());
        }
        drop(screen);
        let is_lettered =
            |glyph| view.scale >= 12.0 && self.get(glyph).is_none_or(|style| style.is_lettered);
        for (cell, glyph) in cells().filter(|&(_, glyph)| is_lettered(glyph)) {
            let font = FontId::monospace((0.62 * view.scale).round());
            painter.text(
                view.screen_from(grid.centre(cell)),
                Align2::CENTER_CENTER,
                glyph,
                font,
                Color32::WHITE,
            );
        }
        view
    }

    /// Shows rows to paint on by dragging. A right click selects the glyph under the pointer.
    pub fn canvas(&self, ui: &mut Ui, name: &str, rows: &mut Rows, most: Vec2) -> ScreenTransform {
        let grid = self.grid_of(rows);
        let extent = vec2(grid.extent().x, grid.extent().y);
        let (rect, response) = ui.allocate_exact_size(
            extent * (most / extent).min_elem().floor().max(2.0),
            Sense::click_and_drag(),
        );
        response
            .widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, format!("{name} grid")));
        let view = self.picture(ui.painter(), rect, rows);
        let cell_at = |position| {
            Some(grid.cell_at(view.point_from(position))).filter(|&cell| grid.contains(cell))
        };
        let Some(cell) = response.interact_pointer_pos().or(response.hover_pos()).and_then(cell_at)
        else {
            return view;
        };
        outline_cell(&mut ScreenSurface::new(ui.painter(), view), grid, cell, 0.9);
        let (is_down, moved) =
            ui.input(|input| (input.pointer.primary_down(), input.pointer.delta()));
        if response.secondary_clicked() {
            Self::choose(ui, rows.get(cell.x, cell.y).unwrap_or(' '));
        } else if response.clicked() || (is_down && response.dragged()) {
            let before = response
                .interact_pointer_pos()
                .filter(|_| is_down)
                .and_then(|now| cell_at(now - moved));
            let pressed =
                ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started());
            for Cell { x, y } in
                grid.line(pressed.and_then(cell_at).or(before).unwrap_or(cell), cell)
            {
                rows.set(x, y, self.chosen(ui), self.blank());
            }
        }
        view
    }

    /// The glyph that new cells are filled with.
    pub fn blank(&self) -> char {
        BLANKS
            .into_iter()
            .find(|&glyph| self.get(glyph).is_some_and(|style| style.colour == inks::BACKING))
            .unwrap_or('.')
    }
}

/// A tile's colour for flat drawings. Wall is mixed with its outline, because wall and floor are
/// often two similar dark colours.
pub fn plain_colour(tiles: &TileSet, id: TileId) -> Colour {
    if id == TileId::WALL {
        tiles.palette.wall.mix(tiles.palette.outline, 0.75)
    } else {
        tiles[id].colour
    }
}
