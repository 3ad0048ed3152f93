//! The Graph tab.

mod layout;

use egui::{Sense, Ui, WidgetInfo, vec2};

use self::layout::{Layout, Link};
use super::{
    canvas::{Camera, legend::Legend},
    look::Screen,
    state::{Pick, Session},
};
use crate::{
    analysis::{Analysis, RegionId},
    grid::Point,
    level::{Entity, EntityKind},
    params::Colour,
    render::{Surface, draw_entity, draw_node, draw_ring, inks},
};

pub const LOOP: Colour = Colour::hex(0x7f9cff);
/// The most icons that are drawn beside one node.
const MOST_ICONS: usize = 3;

#[derive(Default)]
pub struct GraphTab {
    pub camera: Camera,
    layout: Option<(u64, Layout)>,
}

impl GraphTab {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session) {
        let Some((scene, analysis)) = session.scene().zip(session.preview.analysis()) else {
            return;
        };
        let revision = session.preview.revision;
        self.layout.take_if(|(made_for, _)| *made_for != revision);
        let (_, layout) =
            self.layout.get_or_insert_with(|| (revision, Layout::of(analysis.rooms())));

        let legend = Legend::of_graph(&scene).lay_out(ui);
        let size = ui.available_size() - vec2(0.0, legend.height());
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Room graph"));
        // Rows spread to use the height that the columns leave.
        let (columns, rows) = (layout.columns as f32, layout.rows as f32);
        let row_pitch = (size.y / size.x * columns / rows).clamp(1.0, 1.8);
        let view = self.camera.update(ui, &response, Point::new(columns, rows * row_pitch));
        let radius = (0.3 * view.scale).min(17.0) / view.scale;
        let seen = [rect.min, rect.max].map(|corner| view.point_from(corner));
        let drawing = Drawing { analysis, layout, row_pitch, radius, seen };

        let pointer = response.hover_pos().map(|position| view.point_from(position));
        let is_under_pointer = |&id: &RegionId| {
            drawing
                .point(id)
                .zip(pointer)
                .is_some_and(|(node, at)| (node - at).length() <= 1.4 * radius)
        };
        let rooms = analysis.rooms();
        let hovered = (0..rooms.regions.len()).find(is_under_pointer);
        drawing.draw(&mut Screen::new(&ui.painter_at(rect), view), session.picked_region());
        let status =
            hovered.map_or("Each column is one link farther from the start".into(), |id| {
                format!(
                    "{} · {} · {} cells",
                    rooms.name(id),
                    rooms.role(id).name(),
                    rooms.regions[id].size
                )
            });
        legend.show(ui, &status);
        if response.clicked() {
            session.picked = hovered.map(|id| Pick::Room(rooms.regions[id].centre));
        }
    }
}

struct Drawing<'a> {
    analysis: &'a Analysis,
    layout: &'a Layout,
    row_pitch: f32,
    radius: f32,
    /// The corners of the part in view.
    seen: [Point; 2],
}

impl Drawing<'_> {
    fn point(&self, id: RegionId) -> Option<Point> {
        let (column, row) = self.layout.places[id]?;
        Some(Point::new(column as f32 + 0.5, (row as f32 + 0.5) * self.row_pitch))
    }

    fn is_seen(&self, a: Point, b: Point) -> bool {
        let [min, max] = self.seen;
        a.x.max(b.x) > min.x - 1.0
            && a.x.min(b.x) < max.x + 1.0
            && a.y.max(b.y) > min.y - 1.0
            && a.y.min(b.y) < max.y + 1.0
    }

    /// A tree link is an S, and a loop bows out so that it clears the nodes between its ends.
    fn curve(&self, link: &Link) -> Option<Vec<Point>> {
        let (a, b) = (self.point(link.ends[0])?, self.point(link.ends[1])?);
        let bow = (b - a).unit().perpendicular() * 0.45;
        let pull = Point::new(0.7 * (b.x - a.x), 0.0);
        let [c, d] = if link.closes_loop {
            [a.towards(b, 0.2) + bow, a.towards(b, 0.8) + bow]
        } else {
            [a + pull, b - pull]
        };
        let at = |t: f32| {
            let middle = c.towards(d, t);
            a.towards(c, t).towards(middle, t).towards(middle.towards(d.towards(b, t), t), t)
        };
        self.is_seen(a, b).then(|| (0..=16_u8).map(|step| at(f32::from(step) / 16.0)).collect())
    }

    fn draw(&self, surface: &mut dyn Surface, selected: Option<RegionId>) {
        let (rooms, pixel) = (self.analysis.rooms(), surface.pixel());
        let mut contents: Vec<Vec<&Entity>> = vec![Vec::new(); rooms.regions.len()];
        for entity in
            self.analysis.map.entities().iter().filter(|entity| entity.kind != EntityKind::Prop)
        {
            let Some(id) = rooms.region_at(entity.cell) else { continue };
            if contents[id].iter().all(|other| other.name != entity.name) {
                contents[id].push(entity);
            }
        }
        contents.iter_mut().for_each(|entities| entities.sort_by_key(|entity| entity.kind));
        let icon = (1.4 * self.radius).max(14.0 * pixel);
        let is_detailed = self.radius >= 5.0 * pixel;

        for link in &self.layout.links {
            let Some(curve) = self.curve(link) else { continue };
            let is_mandatory =
                link.ends.iter().chain(&link.corridor).all(|&id| rooms.regions[id].mandatory);
            let (width, paint) = match link.closes_loop {
                _ if link.corridor.is_some() && link.corridor == selected => {
                    (4.0, inks::LINK.into())
                }
                true => (1.6, LOOP.into()),
                false if is_mandatory => (3.0, inks::MANDATORY.faded(0.75)),
                false => (1.6, inks::OPTIONAL.faded(0.6)),
            };
            surface.line(&curve, width * pixel, paint);
            if let Some(entity) =
                link.corridor.and_then(|id| contents[id].first()).filter(|_| is_detailed)
            {
                draw_entity(surface, entity, curve[curve.len() / 2], icon);
            }
        }
        for (id, region) in rooms.regions.iter().enumerate() {
            let Some(point) = self.point(id).filter(|&point| self.is_seen(point, point)) else {
                continue;
            };
            if Some(id) == selected {
                surface.disc(point, self.radius + 6.0 * pixel, inks::LINK.faded(0.45));
            }
            if !is_detailed {
                surface.disc(point, self.radius, inks::of_role(rooms.role(id)).into());
                continue;
            }
            if region.is_room() {
                draw_node(surface, point, self.radius, id, rooms.role(id));
            } else {
                draw_ring(surface, point, 0.35 * self.radius, rooms.role(id));
            }
            let shown = &contents[id][..contents[id].len().min(MOST_ICONS)];
            for (place, entity) in (0_u8..).zip(shown) {
                let along = f32::from(place) - (shown.len() - 1) as f32 / 2.0;
                draw_entity(
                    surface,
                    entity,
                    point + Point::new(0.85 * icon * along, -self.radius - 0.65 * icon),
                    icon,
                );
            }
        }
    }
}
