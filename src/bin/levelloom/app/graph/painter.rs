//! Draws the laid-out graph: zones, links, nodes and what stands in them.

use levelloom::internal::{
    analysis::Analysis,
    grid::Point,
    level::{Entity, PerRegion, RegionId},
    params::Colour,
    render::{Surface, draw_entity, draw_node, draw_ring, inks},
};

use super::layout::{GraphLayout, Link};

pub const LOOP: Colour = Colour::hex(0x7f9cff);
/// The most icons that are drawn beside one node.
const MOST_ICONS: usize = 3;
/// A node with a smaller radius than this, in points, has no room for its number.
const LEAST_NUMBERED_RADIUS: f32 = 6.0;

pub struct GraphPainter<'a> {
    pub analysis: &'a Analysis,
    pub layout: &'a GraphLayout,
    /// Where each region is, if it is a node.
    pub points: PerRegion<Option<Point>>,
    pub is_straight: bool,
    pub radius: f32,
    /// The corners of the part in view.
    pub seen: [Point; 2],
}

impl GraphPainter<'_> {
    fn is_seen(&self, a: Point, b: Point) -> bool {
        let ([min, max], slack) = (self.seen, 4.0 * self.radius);
        let overlaps =
            |a: f32, b: f32, min: f32, max: f32| a.max(b) > min - slack && a.min(b) < max + slack;
        overlaps(a.x, b.x, min.x, max.x) && overlaps(a.y, b.y, min.y, max.y)
    }

    /// The points of a link's curve, if it is in view. A tree link is S-shaped, and a loop bows out
    /// so that it clears the nodes between its ends.
    fn curve(&self, link: &Link) -> Option<Vec<Point>> {
        let (a, b) = (self.points[link.ends[0]]?, self.points[link.ends[1]]?);
        let (bow, pull) =
            ((b - a).unit().perpendicular() * 0.5, Point::new(0.7 * (b.x - a.x), 0.0));
        let [c, d] = match link.closes_loop {
            _ if self.is_straight => [a, b],
            true => [a.towards(b, 0.2) + bow, a.towards(b, 0.8) + bow],
            false => [a + pull, b - pull],
        };
        let at = |t: f32| {
            let middle = c.towards(d, t);
            a.towards(c, t).towards(middle, t).towards(middle.towards(d.towards(b, t), t), t)
        };
        self.is_seen(a, b).then(|| (0..=16_u8).map(|step| at(f32::from(step) / 16.0)).collect())
    }

    fn nodes(&self) -> impl Iterator<Item = (RegionId, Point)> {
        let points = self.points.iter_enumerated().filter_map(|(id, point)| Some((id, (*point)?)));
        points.filter(|&(_, point)| self.is_seen(point, point))
    }

    /// The background colour of a region's zone, taken from the lock that leads into the zone.
    fn zone_colour(&self, id: RegionId) -> Option<Colour> {
        let zones = self.analysis.zones();
        let barrier = zones.barriers[zones.of_region[id]?]?;
        Some(inks::BACKING.mix(self.analysis.map.entities()[barrier].colour, 0.2))
    }

    /// For each region, one entity of each name that matters to the plan of the level.
    fn contents(&self) -> PerRegion<Vec<&Entity>> {
        let rooms = self.analysis.rooms();
        let mut contents: PerRegion<Vec<&Entity>> = rooms.per_region(Vec::new());
        let entities = self.analysis.map.entities().iter();
        for entity in
            entities.filter(|entity| entity.element.is_some() || entity.kind.is_progression())
        {
            let Some(id) = rooms.region_at(entity.cell) else { continue };
            if contents[id].iter().all(|other| other.name != entity.name) {
                contents[id].push(entity);
            }
        }
        let rank = |entity: &&Entity| {
            (
                entity.links.is_empty() && !entity.is_barrier() && !entity.kind.is_progression(),
                entity.kind.rank(),
            )
        };
        for entities in &mut contents {
            entities.sort_by_key(rank);
        }
        contents
    }

    pub fn draw(&self, surface: &mut dyn Surface, selected: Option<RegionId>) {
        let (rooms, pixel, contents) = (self.analysis.rooms(), surface.pixel(), self.contents());
        let curves: Vec<_> =
            self.layout.links.iter().filter_map(|link| Some((link, self.curve(link)?))).collect();
        for (link, curve) in &curves {
            let [a, b] = link.ends.map(|id| self.analysis.zones().of_region[id]);
            if let Some(colour) = self.zone_colour(link.ends[0]).filter(|_| a == b) {
                surface.line(curve, 1.6 * self.radius, colour.into());
            }
        }
        for (id, point) in self.nodes() {
            if let Some(colour) = self.zone_colour(id) {
                surface.disc(point, 1.55 * self.radius, colour.into());
            }
        }
        for (link, curve) in &curves {
            let regions = || link.ends.iter().chain(&link.corridor).map(|&id| &rooms.regions[id]);
            let (width, paint) = match link.closes_loop {
                _ if link.corridor.is_some() && link.corridor == selected => {
                    (4.0, inks::LINK.into())
                }
                true => (1.6, LOOP.into()),
                false if regions().all(|region| region.mandatory) => {
                    (3.0, inks::MANDATORY.faded(0.8))
                }
                false if regions().any(|region| region.chain.is_some()) => {
                    (1.6, inks::DEAD_END.faded(0.7))
                }
                false => (1.6, inks::OPTIONAL.faded(0.6)),
            };
            surface.line(curve, width * pixel, paint);
        }
        for (id, point) in self.nodes() {
            if Some(id) == selected {
                surface.disc(point, self.radius + 6.0 * pixel, inks::LINK.faded(0.45));
            }
            match rooms.regions[id].is_room() {
                true if self.radius >= LEAST_NUMBERED_RADIUS * pixel => {
                    draw_node(surface, point, self.radius, id, rooms.role(id))
                }
                true => draw_ring(surface, point, self.radius, rooms.role(id)),
                false => {
                    surface.disc(point, 0.35 * self.radius, inks::of_role(rooms.role(id)).into())
                }
            }
        }

        let icon = (1.35 * self.radius).max(14.0 * pixel);
        for (link, curve) in &curves {
            if let Some(entity) = link.corridor.and_then(|id| contents[id].first()) {
                draw_entity(surface, entity, curve[curve.len() / 2], icon);
            }
        }
        let fitting = ((3.2 * self.radius / icon) as usize).clamp(1, MOST_ICONS);
        for (id, point) in self.nodes() {
            let shown = &contents[id][..contents[id].len().min(fitting)];
            for (place, entity) in (0_u8..).zip(shown) {
                let along = f32::from(place) - (shown.len() - 1) as f32 / 2.0;
                draw_entity(
                    surface,
                    entity,
                    point + Point::new(0.85 * icon * along, -self.radius - 0.6 * icon),
                    icon,
                );
            }
        }
    }
}
