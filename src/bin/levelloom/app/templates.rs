//! The Templates tab: paints a TemplateGrid's templates and chunks, beside sample results.

use egui::{Frame, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use levelloom::internal::{
    grid::Point,
    level::Map,
    params::{List, Rows, Step},
    passes::{AnyPass, Chunk, Template, TemplateGrid, TemplatePreview},
    project::Project,
    render::{Surface, draw_entity, inks},
};

use crate::app::{
    form::{Form, GlyphPalette, plain_colour, size_boxes},
    look::{
        ScreenSurface, ScreenTransform, Symbol, theme,
        widgets::{self, Button},
    },
    state::{Preview, ProjectChecks, Selection},
};

const LIST_WIDTH: f32 = 104.0;
const OUTCOMES: u64 = 4;

#[derive(Clone, Copy, Default, PartialEq)]
struct TemplateRef {
    is_chunk: bool,
    index: usize,
}

impl TemplateRef {
    fn noun(self) -> &'static str {
        if self.is_chunk { "chunk" } else { "template" }
    }

    fn list(self, pass: &mut TemplateGrid) -> &mut dyn List {
        if self.is_chunk { &mut pass.chunks } else { &mut pass.templates }
    }

    fn parts(self, pass: &mut TemplateGrid) -> Option<(&mut String, &mut Rows)> {
        match self.is_chunk {
            true => pass.chunks.get_mut(self.index).map(|chunk| (&mut chunk.name, &mut chunk.rows)),
            false => {
                pass.templates.get_mut(self.index).map(|room| (&mut room.name, &mut room.rows))
            }
        }
    }

    fn palette(self, palette: &GlyphPalette) -> GlyphPalette {
        palette.with_glyphs(if self.is_chunk { &[(' ', "leave alone")] } else { &[] })
    }

    /// Adds an entry to the same list, with these rows or blank ones, and returns the new entry.
    fn add(self, pass: &mut TemplateGrid, rows: Option<Rows>) -> Self {
        let index = self.list(pass).items().len();
        let (name, mut blank) = (format!("{}_{}", self.noun(), index + 1), Rows::default());
        if self.is_chunk {
            blank.resize((4, 3), ' ');
            pass.chunks.push(Chunk { name, rows: rows.unwrap_or(blank), ..Chunk::default() });
        } else {
            blank.resize(pass.templates.first().map_or((16, 10), |first| first.rows.size()), '.');
            pass.templates.push(Template {
                name,
                rows: rows.unwrap_or(blank),
                ..Template::default()
            });
        }
        Self { index, ..self }
    }
}

/// The parts of the state that the Templates tab uses.
pub struct TemplatesParts<'a> {
    pub project: &'a mut Project,
    pub checks: &'a ProjectChecks,
    pub preview: &'a Preview,
    pub selection: &'a Selection,
}

#[derive(Default)]
pub struct TemplatesTab {
    template: TemplateRef,
    first_seed: u64,
}

impl TemplatesTab {
    pub fn ui(&mut self, ui: &mut Ui, parts: TemplatesParts) {
        let TemplatesParts { project, checks, preview, selection } = parts;
        let (Some(index), Some(outcome)) = (selection.template_pass(project), preview.outcome())
        else {
            return;
        };
        let blank = outcome.blank.clone();
        let known = checks.names_before(project, index);
        let palette = GlyphPalette::new(
            levelloom::GridKind::Square,
            &project.tile_set(),
            Some(&project.passes[index].pass),
        );
        let mut form = Form::new(project, index, known, &[]);
        let AnyPass::TemplateGrid(pass) = &mut project.passes[index].pass else { return };
        let problem = checks.problems().by_pass.get(index).and_then(|problems| problems.first());
        Frame::new().inner_margin(vec2(12.0, 2.0)).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let list = ScrollArea::vertical().id_salt("pieces").auto_shrink([true, false]);
                list.show(ui, |ui| ui.vertical(|ui| self.list(ui, pass, &palette)));
                let height = ui.available_height();
                ScrollArea::vertical().id_salt("piece").auto_shrink(false).show(ui, |ui| {
                    ui.vertical(|ui| {
                        self.heading(ui, pass, &mut form);
                        self.editor(ui, pass, &palette, &blank, height);
                        let is_here =
                            |step: &Step| matches!(step, Step::Field("templates" | "chunks"));
                        if let Some(problem) =
                            problem.filter(|problem| problem.path.first().is_some_and(is_here))
                        {
                            widgets::callout(ui, theme::error(), &problem.message);
                        }
                    })
                });
            });
        });
    }

    fn list(&mut self, ui: &mut Ui, pass: &mut TemplateGrid, palette: &GlyphPalette) {
        ui.set_width(LIST_WIDTH + 10.0);
        let mut is_chunk = self.template.is_chunk;
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            let kinds = [
                (false, "Rooms", "The templates of whole rooms"),
                (true, "Chunks", "Small pieces that spawn points put in"),
            ];
            widgets::segments(ui, &mut is_chunk, kinds);
        });
        if is_chunk != self.template.is_chunk {
            self.template = TemplateRef { is_chunk, index: 0 };
        }
        // Undo, or another project, may have removed the open template.
        let count = self.template.list(pass).items().len();
        self.template.index = self.template.index.min(count.saturating_sub(1));
        let palette = self.template.palette(palette);
        for template in (0..count).map(|index| TemplateRef { is_chunk, index }) {
            let Some((name, rows)) = template.parts(pass) else { continue };
            let (size, role) = (vec2(LIST_WIDTH, 84.0), egui::Role::ListBoxOption);
            let title = format!("{name} {}", template.noun());
            let response = widgets::choice_card(ui, size, role, &title, template == self.template);
            let rect = response.rect;
            let (picture, label) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - 20.0);
            if ui.is_rect_visible(rect) {
                palette.picture(ui.painter(), picture, rows);
                widgets::paint_line(ui, label, name, theme::small(), theme::text());
            }
            if response.on_hover_text(&*name).clicked() {
                self.template = template;
            }
        }
    }

    fn heading(&mut self, ui: &mut Ui, pass: &mut TemplateGrid, form: &mut Form) {
        let template = self.template;
        let rows = template.parts(pass).map(|(_, rows)| rows.clone());
        ui.horizontal(|ui| {
            let mut button = |symbol, verb: &str| {
                let name = format!("{verb} {}", template.noun());
                ui.add(Button::symbol(symbol, &name)).on_hover_text(&name).clicked()
            };
            if button(Symbol::Plus, "Add a blank") {
                self.template = template.add(pass, None);
            }
            let Some(rows) = rows else { return };
            if button(Symbol::Copy, "Duplicate this") {
                self.template = template.add(pass, Some(rows.clone()));
            }
            if button(Symbol::Cross, "Remove this") {
                template.list(pass).remove(template.index);
                self.template.index = template.index.saturating_sub(1);
            }
            ui.weak(if template.is_chunk { "Size" } else { "Size of all rooms" });
            match (size_boxes(ui, template.noun(), rows.size()), template.parts(pass)) {
                (Some(size), Some((_, rows))) if template.is_chunk => rows.resize(size, ' '),
                (Some(size), _) => {
                    for room in &mut pass.templates {
                        room.rows.resize(size, '#');
                    }
                }
                (None, _) => {}
            }
        });
        if let Some(item) = self.template.list(pass).items().into_iter().nth(self.template.index) {
            let mut fields = item.fields();
            fields.retain(|field| field.name != "rows");
            ui.push_id((template.is_chunk, template.index), |ui| {
                ui.set_max_width(ui.available_width().min(420.0));
                ui.spacing_mut().item_spacing.y = 2.0;
                form.fields(ui, fields);
            });
        }
    }

    fn editor(
        &mut self,
        ui: &mut Ui,
        pass: &mut TemplateGrid,
        palette: &GlyphPalette,
        blank: &Map,
        height: f32,
    ) {
        let (template, palette) = (self.template, self.template.palette(palette));
        let Some(rows) = template.parts(pass).map(|(_, rows)| rows.clone()) else {
            return widgets::hint(ui, "There is none yet. Add one with the plus.");
        };
        let preview = pass.preview(
            &rows,
            Default::default(),
            blank,
            self.first_seed..self.first_seed + OUTCOMES,
        );
        palette.swatches(ui);
        let width = ui.available_width() - 24.0;
        let most = vec2(0.74 * width, (height - ui.min_rect().height() - 64.0).max(150.0));
        ui.add_space(8.0);
        ui.horizontal_top(|ui| {
            ui.add_space(8.0);
            let Some((_, rows)) = template.parts(pass) else { return };
            let (width, height) = rows.size();
            let view = palette.canvas(
                ui,
                "Piece",
                rows,
                most.min(vec2(width as f32, height as f32) * 64.0),
            );
            let Some(preview) = &preview else { return };
            if !template.is_chunk {
                mark_openings(&mut ScreenSurface::new(ui.painter(), view), preview);
            }
            ui.add_space(10.0);
            ui.vertical(|ui| {
                let size = vec2(ui.available_width().min(260.0), (most.y - 24.0) / OUTCOMES as f32);
                for index in 0..preview.outcomes.len() {
                    outcome(ui, preview, index, blank, size);
                }
            });
        });
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            let roll = ui.add(Button::new("Roll again").with(Symbol::Dice));
            self.first_seed +=
                OUTCOMES * u64::from(roll.on_hover_text("Show other outcomes").clicked());
            ui.weak(
                match preview.filter(|_| !template.is_chunk).map(|preview| preview.open_sides) {
                    Some(sides) if sides.is_empty() => {
                        "Closed on all sides, so never on the path.".into()
                    }
                    Some(sides) => format!("Open at the arrows: {}.", sides.join(", ")),
                    None => "Drag to paint; right-click to pick.".into(),
                },
            );
        });
    }
}

fn mark_openings(screen: &mut ScreenSurface, preview: &TemplatePreview) {
    for (cell, beyond) in &preview.openings {
        let out = Point::new((beyond.x - cell.x) as f32, (beyond.y - cell.y) as f32);
        let edge = Point::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5) + out * 0.5;
        let (ahead, aside) =
            (out * (7.0 * screen.pixel()), out.perpendicular() * (5.0 * screen.pixel()));
        screen.polygon(
            &[edge - aside, edge + ahead, edge + aside],
            levelloom::internal::params::Colour::hex(0x2fb866).into(),
        );
    }
}

fn outcome(ui: &mut Ui, preview: &TemplatePreview, index: usize, level: &Map, most: Vec2) {
    let (room, tiles) = (&preview.outcomes[index], preview.outcomes[index].cells());
    let grid = tiles.grid();
    let view = ScreenTransform::fitting(Rect::from_min_size(ui.cursor().min, most), grid.extent());
    let (_, response) =
        ui.allocate_exact_size(vec2(grid.extent().x, grid.extent().y) * view.scale, Sense::hover());
    response.on_hover_text("One way that it may turn out");
    let mut screen = ScreenSurface::new(ui.painter(), view);
    for cell in grid.cells() {
        let colour = plain_colour(&level.tiles, tiles[cell]).mix(inks::BACKING, 0.1);
        screen.patch(&Vec::from_iter(grid.corners(grid.centre(cell), 1.0)), colour.into());
    }
    for entity in room.entities() {
        draw_entity(&mut screen, entity, None, grid.centre(entity.cell), 1.3);
    }
}
