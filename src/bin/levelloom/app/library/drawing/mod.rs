//! The editor of whatever is drawn in glyphs: prefabs, templates and chunks.

mod marks;
mod size;
mod sketch;
mod stretch;

use egui::{Align, Layout, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2};
use levelloom::internal::{
    grid::Cell,
    params::{Names, words::title},
    passes::{Placed, Prefab},
};
pub use stretch::stretch_template;

use self::sketch::{Hand, Sketch};
use super::{entry::Entry, page::Page};
use crate::app::{
    command::Command,
    form::{GlyphCanvas, GlyphPalette, GlyphStyle, LONGEST_SIDE},
    look::{
        ScreenSurface, theme,
        widgets::{self, Button},
    },
    paint,
    state::{Shelf, Tool},
};

const LARGEST_CELL: f32 = 56.0;
/// The room around the grid, for the arrows of its door sites.
const MARGIN: f32 = 16.0;
const CELL_TOOLS: [Tool; 6] =
    [Tool::Brush, Tool::Line, Tool::Rectangle, Tool::Fill, Tool::Eraser, Tool::Picker];
const ENTITY_TOOLS: [Tool; 2] = [Tool::Move, Tool::Link];

pub fn can_paint(prefab: &Prefab) -> bool {
    let (width, height) = prefab.rows.size();
    prefab.file.path.is_empty() && width.max(height) <= LONGEST_SIDE
}

pub struct DrawingEditor {
    tool: Tool,
    /// The entity to place. Without one, the palette's chosen glyph is painted.
    entity: Option<Placed>,
    /// The pair, pool, channel and heading that new entities get.
    settings: Placed,
    /// Why the last stroke was not made.
    refusal: Option<String>,
}

impl Default for DrawingEditor {
    fn default() -> Self {
        Self { tool: Tool::Brush, entity: None, settings: Placed::default(), refusal: None }
    }
}

impl DrawingEditor {
    pub fn use_tool(&mut self, tool: Tool) {
        if tool != Tool::Select {
            (self.tool, self.refusal) = (tool, None);
        }
    }

    pub fn forget_refusal(&mut self) {
        self.refusal = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &Page, entry: &mut Entry) {
        let mut sketch = match entry {
            Entry::Prefab(prefab) => Sketch::of_prefab(prefab),
            Entry::Template(template) => Sketch::of_rows(&template.rows),
            Entry::Chunk(chunk) => Sketch::of_rows(&chunk.rows),
            _ => return,
        };
        if page.id.shelf != Shelf::Prefabs {
            self.entity = None;
            self.tool = if CELL_TOOLS.contains(&self.tool) { self.tool } else { Tool::Brush };
        }
        let mut area = ui.available_rect_before_wrap();
        if page.id.owner.is_editable() {
            ui.horizontal(|ui| {
                self.tools(ui, page.id.shelf);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    size::ui(ui, page, &mut sketch)
                });
            });
            area = ui.available_rect_before_wrap();
            let share = if page.id.shelf == Shelf::Prefabs { 0.34 } else { 0.22 };
            let top = area.bottom() - (share * area.height()).clamp(90.0, 220.0);
            let palette = UiBuilder::new().max_rect(area.with_min_y(top));
            self.materials(&mut ui.new_child(palette), page);
            area.max.y = top - 4.0;
        }
        let (area, status) = area.split_top_bottom_at_y(area.bottom() - 22.0);
        let hovered = self.canvas(ui, area, page, &mut sketch);
        self.status(&mut ui.new_child(UiBuilder::new().max_rect(status)), page, &sketch, hovered);
        match entry {
            Entry::Prefab(prefab) => sketch.store_in(prefab),
            Entry::Template(template) => template.rows = sketch.rows,
            Entry::Chunk(chunk) => chunk.rows = sketch.rows,
            _ => {}
        }
    }

    fn tools(&mut self, ui: &mut Ui, shelf: Shelf) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let of_entities = ENTITY_TOOLS.into_iter().filter(|_| shelf == Shelf::Prefabs);
        for tool in CELL_TOOLS.into_iter().chain(of_entities) {
            let name = format!("{} tool", tool.name());
            let button = ui.add(Button::symbol(tool.symbol(), &name).toggled(tool == self.tool));
            let help = format!("{}\n{}", Command::UseTool(tool).tooltip(ui.ctx()), tool.help());
            if button.on_hover_text(help).clicked() {
                self.use_tool(tool);
            }
        }
    }

    /// Takes up a glyph or an entity, and with it a tool that paints.
    fn take(&mut self, entity: Option<Placed>) {
        let paints = matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill);
        self.use_tool(if paints && entity.is_none() { self.tool } else { Tool::Brush });
        self.entity = entity;
    }

    fn materials(&mut self, ui: &mut Ui, page: &Page) {
        let is_cell = |style: &GlyphStyle| style.tile.is_some() || style.glyph == ' ';
        ScrollArea::vertical().id_salt("materials").auto_shrink(false).show(ui, |ui| {
            let groups = [
                ("Tiles", "What a cell always is", true),
                ("Spawns", "Door sites, and cells that chance or the flow fills", false),
            ];
            for (label, help, wants_cells) in groups {
                labelled(ui, label, help, |ui| {
                    let is_in_hand = self.entity.is_none();
                    if page.palette.some_swatches(ui, is_in_hand, |it| is_cell(it) == wants_cells) {
                        self.take(None);
                    }
                });
            }
            if page.id.shelf == Shelf::Prefabs {
                labelled(ui, "Entities", "What the room always has", |ui| self.entities(ui, page));
            }
        });
    }

    fn entities(&mut self, ui: &mut Ui, page: &Page) {
        let known = page.known_names();
        let library = page.project.library();
        let things = known.of(Names::Thing).iter().map(String::as_str);
        // A room gets its start and its exit from the flow, on the spawn points for them.
        let names = things.chain(["key", "lock"]).chain(paint::mechanisms(library));
        let chosen = self.entity.as_ref();
        if let Some(placed) = paint::entity_buttons(ui, names, chosen, &self.settings, library) {
            self.take(Some(placed));
        }
        if let Some(placed) = &mut self.entity {
            ui.set_max_width(ui.available_width().min(380.0));
            paint::entity_settings(ui, placed, &mut self.settings, library);
        }
    }

    /// Shows the drawing, makes the strokes on it, and returns the cell under the pointer.
    fn canvas(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        page: &Page,
        sketch: &mut Sketch,
    ) -> Option<Cell> {
        let (palette, library) = (page.palette, page.project.library());
        let painter = ui.painter_at(area);
        painter.rect_filled(
            area,
            theme::ROUNDING,
            theme::CANVAS.lerp_to_gamma(egui::Color32::WHITE, 0.04),
        );
        let extent = palette.grid_of(&sketch.rows).extent();
        let most =
            (area.size() - Vec2::splat(2.0 * MARGIN)).min(vec2(extent.x, extent.y) * LARGEST_CELL);
        let size = palette.canvas_size(&sketch.rows, most);
        let rect = Rect::from_min_size((area.center() - size / 2.0).round(), size);
        let canvas = palette.sense(ui, &title(page.id.shelf.noun()), &sketch.rows, rect);
        let shown = match page.id.owner.is_editable() {
            true => self.follow(ui, &canvas, page, sketch),
            false => sketch.clone(),
        };
        palette.paint(&painter, canvas.view, &shown.rows);
        let (mut screen, grid) = (ScreenSurface::new(&painter, canvas.view), canvas.grid);
        marks::mistakes(&mut screen, grid, &shown, page.problems);
        marks::ways_in(&mut screen, grid, &page.sample.ways_in);
        if let Some(stroke) = canvas.strokes.last().filter(|_| self.tool == Tool::Link)
            && let [first, .., last] = stroke.path[..]
            && !stroke.is_finished
        {
            marks::link(&mut screen, grid, [first, last]);
        }
        marks::entities(&mut screen, grid, &shown, library);
        drop(screen);
        canvas.outline_hovered(&painter);
        canvas.hovered
    }

    /// Makes the finished strokes, and returns the drawing as it looks with the unfinished one too.
    /// The project changes only when a stroke ends, so each is one step of undo.
    fn follow(
        &mut self,
        ui: &Ui,
        canvas: &GlyphCanvas,
        page: &Page,
        sketch: &mut Sketch,
    ) -> Sketch {
        let hand = Hand {
            tool: self.tool,
            glyph: page.palette.chosen(ui),
            entity: self.entity.as_ref(),
            erased: if page.id.shelf == Shelf::Chunks { ' ' } else { '.' },
            palette: page.palette,
            library: page.project.library(),
        };
        let mut shown = sketch.clone();
        for stroke in &canvas.strokes {
            let result = shown.apply(&hand, &stroke.path);
            if stroke.is_finished {
                self.refusal = result.err();
                sketch.clone_from(&shown);
            }
        }
        let is_picking =
            self.tool == Tool::Picker && canvas.strokes.iter().any(|it| it.is_finished);
        if let Some(cell) = canvas.picked().or(canvas.hovered.filter(|_| is_picking)) {
            let entity = sketch.entity_on(cell).cloned();
            match &entity {
                Some(placed) => self.settings = placed.clone(),
                None => GlyphPalette::choose(ui, sketch.glyph_on(cell)),
            }
            self.take(entity);
        }
        shown
    }

    /// Shows how to use the tool or why a stroke was refused, and what is under the pointer.
    fn status(&self, ui: &mut Ui, page: &Page, sketch: &Sketch, hovered: Option<Cell>) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(cell) = hovered {
                let style = page.palette.get(sketch.glyph_on(cell));
                let what = match sketch.entity_on(cell) {
                    Some(placed) => title(&placed.what),
                    None => style.map_or("Unknown glyph".into(), |style| style.label.clone()),
                };
                let text = format!("{what} · row {}, column {}", cell.y + 1, cell.x + 1);
                ui.label(egui::RichText::new(text).font(theme::small()).weak());
            }
            let (text, ink) = match &self.refusal {
                _ if !page.id.owner.is_editable() => {
                    ("Copy it into the project to paint on it.", theme::weak_text())
                }
                Some(refusal) => (refusal.as_str(), theme::warning()),
                None => (self.tool.help(), theme::weak_text()),
            };
            let label = egui::RichText::new(text).font(theme::small()).color(ink);
            let label = egui::Label::new(label).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
        });
    }
}

/// Shows a group of the palette, with a label at its left.
fn labelled(ui: &mut Ui, label: &str, help: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let (rect, response) =
            ui.allocate_exact_size(vec2(48.0, theme::CONTROL_HEIGHT), Sense::hover());
        widgets::paint_line(ui, rect, label, theme::body(), theme::weak_text());
        response.on_hover_text(help);
        ui.vertical(contents);
    });
}
