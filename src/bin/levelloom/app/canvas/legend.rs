//! Says what each colour and icon in view means.

use std::sync::Arc;

use egui::{Align2, Galley, Pos2, Rect, Sense, Ui, pos2, vec2};
use levelloom::internal::{
    analysis::RegionRole,
    grid::Point,
    level::{EntityKind, Icon, TileId, Tone},
    params::{Colour, words::title},
    render::{Overlay, Scene, Surface, draw_icon, draw_ring, inks},
};

use super::{
    changes::{ALTERED, CLOSED, OPENED},
    highlights::{CHANGED, MASK, WALKED},
    sight::LIGHT,
};
use crate::app::{
    look::{Screen, theme},
    state::Session,
};

const ROW_HEIGHT: f32 = 22.0;
const MOST_ROWS: usize = 2;
/// Always the same, so that the map does not jump as entries come and go.
pub const HEIGHT: f32 = MOST_ROWS as f32 * ROW_HEIGHT + 12.0;
const SIDE_MARGIN: f32 = 14.0;
const ZONES_LISTED: usize = 4;
/// Entities beyond this many rarely bring a new kind.
const ENTITIES_READ: usize = 2000;

#[derive(Clone, Copy)]
enum Swatch {
    Ring(RegionRole),
    Icon(Icon, Colour),
    Cell(Colour),
    Line(Colour),
    Heat,
}

#[derive(Default)]
pub struct Legend(Vec<(Swatch, String)>);

impl Legend {
    fn add(&mut self, swatch: Swatch, name: &str) {
        let name = title(name);
        if self.0.iter().all(|(_, other)| *other != name) {
            self.0.push((swatch, name));
        }
    }

    pub fn of_map(scene: &Scene, session: &Session) -> Self {
        let (mut legend, has) = (Self::default(), |overlay| scene.overlays.has(overlay));
        if session.preview.is_stepping {
            legend.add(Swatch::Cell(CHANGED), "changed");
            for (tone, name) in
                [(Tone::Searched, "tried"), (Tone::Weighed, "candidate"), (Tone::Chosen, "chosen")]
            {
                legend.add(Swatch::Cell(inks::of_tone(tone)), name);
            }
        }
        let note = session.preview.playhead().and_then(|at| at.timeline.note(at.frame()));
        if note.is_some_and(|note| session.preview.is_stepping && !note.doubts.is_empty()) {
            legend.add(Swatch::Heat, "from wide open to nearly decided");
        }
        if !session.walked.is_empty() {
            legend.add(Swatch::Line(WALKED), "your playtest");
        }
        if session.mask().is_some() {
            legend.add(Swatch::Line(MASK), "mask");
        }
        if session.shows_changes {
            for (ink, name) in [
                (OPENED, "+ opened or added"),
                (CLOSED, "− closed or removed"),
                (ALTERED, "· altered"),
            ] {
                legend.add(Swatch::Cell(ink), name);
            }
        }
        if session.sight.is_on {
            legend.add(Swatch::Cell(LIGHT), "visible from the pointer");
            if scene.map.grid.is_hex() {
                legend.add(Swatch::Icon(Icon::Dot, LIGHT), "partly visible");
            }
        }
        if let Some((name, _)) = scene.heat {
            legend.add(Swatch::Heat, name);
            legend.add_entities(scene);
            return legend;
        }
        for (overlay, role) in
            [(Overlay::Mandatory, RegionRole::Mandatory), (Overlay::DeadEnds, RegionRole::DeadEnd)]
        {
            if has(overlay) {
                legend.add(Swatch::Ring(role), role.name());
            }
        }
        if let Some(analysis) = scene.analysis.filter(|_| has(Overlay::Problems)) {
            let rooms = analysis.rooms();
            let is_shut_out =
                matches!(analysis.fault, Some(levelloom::internal::analysis::Fault::OutOfReach(_)));
            if is_shut_out || rooms.cut_off > 0 {
                legend.add(Swatch::Cell(inks::TROUBLE), "cut off");
            }
            if analysis.traps().is_some() {
                legend.add(Swatch::Cell(inks::TRAP), "trap: no way on to the exit");
            }
        }
        if has(Overlay::Path) {
            legend.add(Swatch::Line(inks::PATH), "solution");
        }
        legend.add_entities(scene);
        for tile in scene.map.tiles.all().iter().skip(usize::from(TileId::FLOOR.0) + 1) {
            legend.add(Swatch::Cell(tile.colour), &tile.name);
        }
        legend
    }

    pub fn of_graph(scene: &Scene) -> Self {
        let mut legend = Self::default();
        for role in [RegionRole::Mandatory, RegionRole::DeadEnd, RegionRole::Optional] {
            legend.add(Swatch::Ring(role), role.name());
        }
        legend.add(Swatch::Line(crate::app::graph::LOOP), "closes a loop");
        let barriers = scene
            .analysis
            .into_iter()
            .flat_map(|analysis| analysis.zones().barriers.iter().flatten());
        for barrier in barriers.take(ZONES_LISTED).map(|&id| &scene.map.entities()[id]) {
            legend.add(
                Swatch::Cell(inks::BACKING.mix(barrier.colour, 0.35)),
                &format!("behind the {}", barrier.name),
            );
        }
        legend.add_entities(scene);
        legend
    }

    fn add_entities(&mut self, scene: &Scene) {
        let mut entities: Vec<_> = scene.map.entities().iter().take(ENTITIES_READ).collect();
        entities.sort_by_key(|entity| entity.kind);
        entities.dedup_by_key(|entity| &entity.name);
        for entity in entities {
            let is_pair = matches!(entity.kind, EntityKind::Key | EntityKind::Lock);
            let name = if is_pair { entity.kind.name() } else { &entity.name };
            self.add(Swatch::Icon(entity.icon, entity.colour), name);
        }
    }

    /// Breaks it into the rows that fit under the canvas.
    pub fn lay_out(self, ui: &Ui) -> LaidOut {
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
        entries.retain(|(at, ..)| at.y < MOST_ROWS as f32 * ROW_HEIGHT);
        LaidOut(entries)
    }
}

impl Swatch {
    fn width(self) -> f32 {
        if matches!(self, Self::Heat) { 150.0 } else { 20.0 }
    }

    fn draw(self, surface: &mut dyn Surface) {
        let (at, centre) = (Point::new, Point::new(7.0, 0.0));
        let bar = |left, right| [at(left, -6.0), at(right, -6.0), at(right, 6.0), at(left, 6.0)];
        match self {
            Self::Ring(role) => draw_ring(surface, centre, 5.5, role),
            Self::Icon(icon, colour) => draw_icon(surface, icon, centre, 15.0, colour),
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

pub struct LaidOut(Vec<(Pos2, Swatch, Arc<Galley>)>);

impl LaidOut {
    /// Shows it with a line of status at the right.
    pub fn show(self, ui: &mut Ui, status: &str) {
        let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let rect = rect.shrink2(vec2(SIDE_MARGIN, 0.0));
        let painter = ui.painter();
        painter.rect_filled(
            rect,
            theme::ROUNDING,
            theme::STAGE.lerp_to_gamma(theme::of(inks::OPTIONAL), 0.07),
        );
        let first =
            pos2(rect.left() + 10.0, rect.center().y - (MOST_ROWS - 1) as f32 * ROW_HEIGHT / 2.0);
        let status = painter.layout_no_wrap(status.into(), theme::small(), theme::of(inks::LINK));
        let corner = pos2(rect.right() - 10.0, first.y + (MOST_ROWS - 1) as f32 * ROW_HEIGHT);
        let taken: Rect = Align2::RIGHT_CENTER.anchor_size(corner, status.size());
        painter.galley(taken.min, status, theme::of(inks::LINK));
        for (at, swatch, text) in self.0 {
            let at = first + at.to_vec2();
            let place =
                Align2::LEFT_CENTER.anchor_size(at + vec2(swatch.width(), 0.0), text.size());
            if place.right() + 8.0 < taken.left() || place.bottom() < taken.top() {
                swatch.draw(&mut Screen::at(painter, at));
                painter.galley(place.min, text, theme::of(inks::OPTIONAL));
            }
        }
    }
}
