//! Says what each colour and icon in view means.

use std::sync::Arc;

use crate::{
    analysis::RegionRole,
    art::Sheet,
    grid::Point,
    level::{EntityKind, Icon},
    params::{Colour, words::title},
    render::{Scene, Surface, draw_icon, draw_ring, inks},
};
use egui::{Align2, Frame, Galley, Label, Painter, Pos2, Rect, RichText, Sense, Ui, pos2, vec2};

use super::{ScreenSurface, theme};

const ROW_HEIGHT: f32 = 22.0;
const MOST_ROWS: usize = 2;
/// The legend's height is fixed, so that the map does not jump as entries come and go.
pub const HEIGHT: f32 = MOST_ROWS as f32 * ROW_HEIGHT + 12.0;
/// The room that is kept for the count of the entries that do not fit.
const MORE_WIDTH: f32 = 56.0;
const SIDE_MARGIN: f32 = 14.0;
/// Only this many entities are read, because later ones rarely add a new kind.
const ENTITIES_READ: usize = 2000;

#[derive(Clone)]
pub enum Swatch {
    Ring(RegionRole),
    Icon(Icon, Colour),
    /// The first sprite of a picture, and how many that has across and down.
    Sprite(Sheet, u32, (u32, u32)),
    Cell(Colour),
    Line(Colour),
    Heat,
}

#[derive(Default)]
pub struct Legend(Vec<(Swatch, String)>);

impl Legend {
    pub fn add(&mut self, swatch: Swatch, name: &str) {
        let name = title(name);
        if self.0.iter().all(|(_, other)| *other != name) {
            self.0.push((swatch, name));
        }
    }

    pub fn add_entities(&mut self, scene: &Scene) {
        let mut entities: Vec<_> = scene.map.entities().iter().take(ENTITIES_READ).collect();
        entities.sort_by_key(|entity| entity.kind().rank());
        entities.dedup_by_key(|entity| &entity.name);
        for entity in entities {
            let is_pair = matches!(entity.kind(), EntityKind::Key | EntityKind::Lock);
            let name = entity.container().filter(|_| scene.tiler.is_some()).unwrap_or(if is_pair {
                entity.kind().name()
            } else {
                &entity.name
            });
            let sprite = scene
                .entity_picture(entity)
                .map(|(sheet, it)| Swatch::Sprite(sheet.clone(), it.sprite.number, it.block));
            self.add(sprite.unwrap_or(Swatch::Icon(entity.icon, entity.colour)), name);
        }
    }

    /// The entries, arranged in the rows that fit under the canvas.
    pub fn lay_out(self, ui: &Ui) -> LegendLayout {
        let width = ui.available_width() - 2.0 * SIDE_MARGIN - 12.0;
        let (mut at, mut entries) = (Pos2::ZERO, Vec::new());
        for (swatch, name) in self.0 {
            let text = ui.painter().layout_no_wrap(name, theme::small(), theme::of(inks::OPTIONAL));
            let needed = swatch.width() + text.size().x + 14.0;
            if at.x + needed > width {
                at = pos2(0.0, at.y + ROW_HEIGHT);
            }
            entries.push((at, swatch, text));
            at.x += needed;
        }
        let last_row = (MOST_ROWS - 1) as f32 * ROW_HEIGHT;
        let fitting = match at.y > last_row {
            true => entries.iter().rposition(|(at, ..)| {
                at.y < last_row || (at.y == last_row && at.x + MORE_WIDTH <= width)
            }),
            false => None,
        };
        let more = fitting.map(|fitting| entries.split_off(fitting)).unwrap_or_default();
        LegendLayout { entries, more }
    }
}

impl Swatch {
    fn width(&self) -> f32 {
        if matches!(self, Self::Heat) { 150.0 } else { 20.0 }
    }

    fn draw(&self, surface: &mut dyn Surface) {
        let (at, centre) = (Point::new, Point::new(7.0, 0.0));
        let bar = |left, right| [at(left, -6.0), at(right, -6.0), at(right, 6.0), at(left, 6.0)];
        match *self {
            Self::Ring(role) => draw_ring(surface, centre, 5.5, role),
            Self::Icon(icon, colour) => draw_icon(surface, icon, centre, 15.0, colour),
            Self::Sprite(ref sheet, first, (columns, rows)) => {
                let side =
                    if (columns, rows) == (1, 1) { 16.0 } else { 20.0 / columns.max(rows) as f32 };
                for ((column, row), number) in sheet.sprites_of_block(first, (columns, rows)) {
                    let corner = centre
                        + at(column as f32 - columns as f32 / 2.0, row as f32 - rows as f32 / 2.0)
                            * side;
                    let corners = [at(0.0, 0.0), at(side, 0.0), at(side, side), at(0.0, side)]
                        .map(|it| corner + it);
                    surface.sprite(sheet, number, corners, 1.0);
                }
            }
            Self::Cell(colour) => surface.patch(&bar(1.0, 13.0), colour.into()),
            Self::Line(colour) => surface.line(&[at(0.0, 0.0), at(14.0, 0.0)], 2.0, colour.into()),
            Self::Heat => {
                for step in (0..60_u8).map(f32::from) {
                    let left = 12.0 + 2.0 * step;
                    surface.patch(&bar(left, left + 2.0), inks::heat(step / 59.0).into());
                }
                surface.number(at(4.0, 0.0), 11.0, 0, inks::LINK.into());
                surface.number(at(139.0, 0.0), 11.0, 1, inks::LINK.into());
            }
        }
    }
}

type LegendItem = (Pos2, Swatch, Arc<Galley>);

pub struct LegendLayout {
    entries: Vec<LegendItem>,
    /// The entries that do not fit. Their count stands in the place of the first.
    more: Vec<LegendItem>,
}

impl LegendLayout {
    /// Shows the legend, with a line of status at the right.
    pub fn show(self, ui: &mut Ui, status: &str) {
        let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let rect = rect.shrink2(vec2(SIDE_MARGIN, 0.0));
        let painter = ui.painter();
        painter.rect_filled(
            rect,
            theme::ROUNDING,
            theme::CANVAS.lerp_to_gamma(theme::of(inks::OPTIONAL), 0.07),
        );
        let first =
            pos2(rect.left() + 10.0, rect.center().y - (MOST_ROWS - 1) as f32 * ROW_HEIGHT / 2.0);
        let status = painter.layout_no_wrap(status.into(), theme::small(), theme::of(inks::LINK));
        let corner = pos2(rect.right() - 10.0, first.y + (MOST_ROWS - 1) as f32 * ROW_HEIGHT);
        let taken: Rect = Align2::RIGHT_CENTER.anchor_size(corner, status.size());
        painter.galley(taken.min, status, theme::of(inks::LINK));
        let is_clear =
            |at: Pos2, width: f32| at.x + width + 8.0 < taken.left() || at.y < taken.top();
        for (at, swatch, text) in &self.entries {
            let at = first + at.to_vec2();
            if is_clear(at, swatch.width() + text.size().x) {
                draw_entry(painter, at, swatch, text);
            }
        }
        let at = self.more.first().map(|(at, ..)| first + at.to_vec2());
        if let Some(at) = at.filter(|&at| is_clear(at, MORE_WIDTH)) {
            let count = RichText::new(format!("{} more", self.more.len()));
            let count = count.font(theme::small()).color(theme::of(inks::LINK)).underline();
            let place = Align2::LEFT_CENTER.anchor_size(at, vec2(MORE_WIDTH, ROW_HEIGHT));
            ui.place(place, Label::new(count).extend()).on_hover_ui(|ui| self.list_the_rest(ui));
        }
    }

    fn list_the_rest(&self, ui: &mut Ui) {
        // The swatches are meant for the canvas's dark ground, in either theme.
        Frame::new().fill(theme::CANVAS).inner_margin(6.0).show(ui, |ui| {
            for (_, swatch, text) in &self.more {
                let (_, row) = ui.allocate_space(text.size() + vec2(swatch.width(), 0.0));
                draw_entry(ui.painter(), row.left_center(), swatch, text);
            }
        });
    }
}

fn draw_entry(painter: &Painter, left: Pos2, swatch: &Swatch, text: &Arc<Galley>) {
    swatch.draw(&mut ScreenSurface::at(painter, left));
    let corner = left + vec2(swatch.width(), -text.size().y / 2.0);
    painter.galley(corner, text.clone(), theme::of(inks::OPTIONAL));
}
