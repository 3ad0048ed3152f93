//! The editor of prefabs: rooms, templates, chunks and furniture.

mod clip;
mod marks;
mod materials;
mod selecting;
mod size;
mod sketch;
mod stretch;
mod view;

use egui::{Align, Layout, Ui, UiBuilder, vec2};
pub use selecting::ClipRequest;
pub use stretch::stretch_template;

use self::{
    materials::Materials,
    selecting::Selecting,
    sketch::{EditedDrawing, Hand},
    view::DrawingView,
};
use super::page::EditorContext;
use crate::{
    app::{
        form::{GlyphCanvas, GlyphPalette, LONGEST_SIDE},
        look::{ScreenSurface, theme},
        paint::tool_button,
        state::Tool,
    },
    grid::{Bounds, Cell},
    params::words::title,
    passes::{Prefab, PrefabKind},
};

const CELL_TOOLS: [Tool; 7] = [
    Tool::Select,
    Tool::Brush,
    Tool::Line,
    Tool::Rectangle,
    Tool::Fill,
    Tool::Eraser,
    Tool::Picker,
];
const ENTITY_TOOLS: [Tool; 2] = [Tool::Move, Tool::Link];

pub fn can_paint(prefab: &Prefab) -> bool {
    let (width, height) = prefab.rows.size();
    prefab.file.path.is_empty() && width.max(height) <= LONGEST_SIDE
}

pub struct DrawingEditor {
    tool: Tool,
    materials: Materials,
    pub selecting: Selecting,
    view: DrawingView,
    /// Why the last stroke was not made.
    refusal: Option<String>,
}

impl Default for DrawingEditor {
    fn default() -> Self {
        let (materials, selecting, view, refusal) = Default::default();
        Self { tool: Tool::Brush, materials, selecting, view, refusal }
    }
}

impl DrawingEditor {
    pub fn use_tool(&mut self, tool: Tool) {
        (self.tool, self.refusal) = (tool, None);
        self.deselect();
    }

    pub fn deselect(&mut self) {
        (self.selecting.selected, self.selecting.in_hand) = (None, None);
    }

    pub fn forget_entry(&mut self) {
        self.use_tool(self.tool);
        self.view.fit();
    }

    pub fn ui(&mut self, ui: &mut Ui, page: &EditorContext, prefab: &mut Prefab) {
        let (mut sketch, kind) = (EditedDrawing::of_prefab(prefab), prefab.kind);
        if !kind.has_entities() {
            self.materials.entity = None;
            self.tool = if CELL_TOOLS.contains(&self.tool) { self.tool } else { Tool::Brush };
        }
        let is_editable = page.id.owner.is_editable();
        if is_editable {
            let mut size_row = |ui: &mut Ui| {
                let layout = Layout::right_to_left(Align::Center);
                ui.with_layout(layout, |ui| size::ui(ui, page, &mut sketch));
            };
            let tools = ui.horizontal(|ui| {
                self.tools(ui, kind);
                (ui.available_width() >= size::WIDTH).then(|| size_row(ui))
            });
            if tools.inner.is_none() {
                ui.horizontal(size_row);
            }
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.selecting.buttons(ui, is_editable);
            ui.add_space(12.0);
            self.view.buttons(ui, page);
        });
        let mut area = ui.available_rect_before_wrap();
        if is_editable {
            let share = if kind.has_entities() { 0.34 } else { 0.22 };
            let top = area.bottom() - (share * area.height()).clamp(90.0, 220.0);
            let palette = UiBuilder::new().max_rect(area.with_min_y(top));
            if self.materials.ui(&mut ui.new_child(palette), page, kind) {
                self.ready_to_paint();
            }
            area.max.y = top - 4.0;
        }
        let (area, status) = area.split_top_bottom_at_y(area.bottom() - 22.0);
        let ground = theme::CANVAS.lerp_to_gamma(egui::Color32::WHITE, 0.04);
        ui.painter().rect_filled(area, theme::ROUNDING, ground);
        let (extent, mut view) =
            (page.palette.grid_of(&sketch.rows).extent(), std::mem::take(&mut self.view));
        let shown = view.show(ui, area, vec2(extent.x, extent.y), |ui, rect| {
            let canvas = page.palette.sense(ui, &title(kind.noun()), &sketch.rows, rect);
            (self.follow(ui, &canvas, page, &mut sketch), canvas)
        });
        self.view = view;
        let ((shown, selected), canvas) = shown;
        self.paint(&ui.painter_at(area), &canvas, page, &shown, selected);
        let hovered = canvas.hovered;
        self.status(&mut ui.new_child(UiBuilder::new().max_rect(status)), page, &sketch, hovered);
        sketch.store_in(prefab);
    }

    fn tools(&mut self, ui: &mut Ui, kind: PrefabKind) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let of_entities = ENTITY_TOOLS
            .into_iter()
            .filter(|&tool| kind == PrefabKind::Room || kind.has_entities() && tool == Tool::Move);
        for tool in CELL_TOOLS.into_iter().chain(of_entities) {
            if tool_button(ui, tool, self.tool) {
                self.use_tool(tool);
            }
        }
    }

    /// Switches to a tool that can use the material that was just chosen.
    fn ready_to_paint(&mut self) {
        let paints = matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Fill);
        self.use_tool(if paints && self.materials.entity.is_none() {
            self.tool
        } else {
            Tool::Brush
        });
    }

    fn paint(
        &self,
        painter: &egui::Painter,
        canvas: &GlyphCanvas,
        page: &EditorContext,
        shown: &EditedDrawing,
        selected: Option<Bounds>,
    ) {
        self.view.paint(painter, canvas.view, page, shown);
        let (mut screen, grid) = (ScreenSurface::new(painter, canvas.view), canvas.grid);
        marks::problems(&mut screen, grid, shown, page.problems);
        marks::ways_in(&mut screen, grid, &page.sample.ways_in);
        if let Some(passages) = &page.sample.passages {
            marks::site_numbers(&mut screen, grid, &passages.sites);
        }
        if let Some(stroke) = canvas.strokes.last().filter(|_| self.tool == Tool::Link)
            && let [first, .., last] = stroke.path[..]
            && !stroke.is_finished
        {
            marks::link(&mut screen, grid, [first, last]);
        }
        selected.into_iter().for_each(|bounds| marks::selection(&mut screen, grid, bounds));
        drop(screen);
        canvas.outline_hovered(painter);
    }

    /// Makes the finished strokes, and returns the drawing and its selection with the unfinished one too.
    /// The project changes only when a stroke ends, so each is one step of undo.
    fn follow(
        &mut self,
        ui: &Ui,
        canvas: &GlyphCanvas,
        page: &EditorContext,
        sketch: &mut EditedDrawing,
    ) -> (EditedDrawing, Option<Bounds>) {
        let hand = Hand {
            tool: self.tool,
            glyph: page.palette.chosen(ui),
            entity: self.materials.entity.as_ref(),
            erased: if sketch.kind.is_part_of_a_room() { ' ' } else { '.' },
            palette: page.palette,
            library: page.project.library(),
        };
        if !page.id.owner.is_editable() {
            self.selecting.request.take_if(|it| !matches!(it, ClipRequest::Copy));
        }
        self.selecting.answer(ui, sketch, &hand, &page.level.tiles);
        let (mut shown, mut selected) = (sketch.clone(), self.selecting.selected);
        if !page.id.owner.is_editable() {
            return (shown, None);
        }
        if let Some(clip) = &self.selecting.in_hand {
            self.tool = Tool::Select;
            if let Some(cell) = canvas.hovered.filter(|_| canvas.strokes.is_empty()) {
                selected = clip.put(&mut shown, &hand, cell);
            }
        }
        for stroke in &canvas.strokes {
            let mut result = Ok(());
            match stroke.path.first().zip(stroke.path.last()) {
                Some((&first, &last)) if self.tool == Tool::Select => {
                    selected = self.selecting.stroke(&mut shown, &hand, [first, last]);
                }
                _ => result = shown.apply(&hand, &stroke.path),
            }
            if stroke.is_finished {
                (self.selecting.selected, self.selecting.in_hand) = (selected, None);
                self.refusal = result.err();
                sketch.clone_from(&shown);
            }
        }
        let is_picking =
            self.tool == Tool::Picker && canvas.strokes.iter().any(|it| it.is_finished);
        if let Some(cell) = canvas.picked().or(canvas.hovered.filter(|_| is_picking)) {
            let entity =
                sketch.entity_on(sketch.anchor_of(cell, canvas.grid, hand.library)).cloned();
            match &entity {
                Some(placed) => self.materials.settings = placed.clone(),
                None => GlyphPalette::choose(ui, sketch.glyph_on(cell)),
            }
            self.materials.entity = entity;
            self.ready_to_paint();
        }
        (shown, selected)
    }

    /// Shows how to use the tool or why a stroke was refused, and what is under the pointer.
    fn status(
        &self,
        ui: &mut Ui,
        page: &EditorContext,
        sketch: &EditedDrawing,
        hovered: Option<Cell>,
    ) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if let Some(cell) = hovered {
                let style = page.palette.get(sketch.glyph_on(cell));
                let what = match sketch.entity_on(sketch.anchor_of(
                    cell,
                    page.palette.grid_of(&sketch.rows),
                    page.project.library(),
                )) {
                    Some(placed) => title(&placed.what),
                    None => style.map_or("Unknown glyph".into(), |style| style.label.clone()),
                };
                let text = format!("{what} · row {}, column {}", cell.y + 1, cell.x + 1);
                ui.label(egui::RichText::new(text).font(theme::small()).weak());
            }
            let advice = match (self.tool, &self.materials.entity) {
                (Tool::Brush, Some(placed)) => {
                    format!("{}: click a cell to place it.", title(&placed.what))
                }
                (Tool::Brush, None) => {
                    "Drag to paint. Right-click to pick what is on a cell.".into()
                }
                (Tool::Select, _) if self.selecting.in_hand.is_some() => {
                    "Click to put the copy down. Escape drops it.".into()
                }
                (Tool::Select, _) => "Drag to select. Drag what is selected to move it.".into(),
                (Tool::Eraser, _) => "Removes an entity, or else clears the cell.".into(),
                (tool, _) => tool.help().into(),
            };
            let (text, ink) = match &self.refusal {
                _ if !page.id.owner.is_editable() => {
                    ("Copy it into the project to paint on it.", theme::weak_text())
                }
                Some(refusal) => (refusal.as_str(), theme::warning()),
                None => (advice.as_str(), theme::weak_text()),
            };
            let label = egui::RichText::new(text).font(theme::small()).color(ink);
            let label = egui::Label::new(label).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
        });
    }
}
