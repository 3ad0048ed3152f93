//! Draws the laid-out graph: zones, links, nodes and what stands in them.

use std::collections::BTreeSet;

use crate::{
    analysis::Analysis,
    grid::Point,
    level::{Entity, EntityKind, Icon, PerRegion, RegionId, Tile},
    params::Colour,
    render::{Surface, draw_entity, draw_icon, draw_node, draw_ring, inks},
};

use super::{
    captions,
    layout::{GraphLayout, RoomEdge},
};

pub const LOOP: Colour = Colour::hex(0x7f9cff);
pub const UNCROSSED: Colour = Colour::hex(0x7a4448);
/// The most icons in one row over a node. Only what affects the way through begins another row.
const ICONS_PER_ROW: usize = 3;
/// The most icons that are drawn for one node or link.
const MOST_ICONS: usize = 9;
/// A node with a smaller radius than this, in points, has no room for its number.
const LEAST_NUMBERED_RADIUS: f32 = 6.0;
/// How far a loop's link may bow out to either side, in columns, the least first.
const BOWS: [f32; 6] = [0.5, -0.5, 1.1, -1.1, 1.8, -1.8];
/// A link that passes a node at this distance, in columns, is clearly not joined to it.
const CLEARANCE: f32 = 0.6;
/// In a graph with more regions, it would take too much of a frame to steer each loop round them.
const MOST_REGIONS_AVOIDED: usize = 200;

/// An icon on a node or a link.
enum Badge<'a> {
    Entity(&'a Entity),
    /// A tile that needs an item.
    Obstacle(&'a Tile),
    /// An item whose ability a jump needs.
    Need(&'a Entity),
}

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
    fn curve(&self, link: &RoomEdge) -> Option<Vec<Point>> {
        let (a, b) = (self.points[link.ends[0]]?, self.points[link.ends[1]]?);
        let pull = Point::new(0.7 * (b.x - a.x), 0.0);
        self.is_seen(a, b).then(|| match link.closes_loop {
            _ if self.is_straight => bezier([a, a, b, b]),
            true => self.bowed(a, b),
            false => bezier([a, a + pull, b - pull, b]),
        })
    }

    /// The least bowed curve between two nodes that clears the others, or else the one that comes nearest
    /// to it.
    fn bowed(&self, a: Point, b: Point) -> Vec<Point> {
        let curve = |bow: f32| {
            let aside = (b - a).unit().perpendicular() * bow;
            bezier([a, a.towards(b, 0.2) + aside, a.towards(b, 0.8) + aside, b])
        };
        if self.points.len() > MOST_REGIONS_AVOIDED {
            return curve(BOWS[0]);
        }
        let clearance = |curve: &Vec<Point>| {
            let others = self.points.iter().flatten().filter(|&&node| node != a && node != b);
            let gaps = others.flat_map(|&node| curve.iter().map(move |&it| (it - node).length()));
            gaps.fold(CLEARANCE, f32::min)
        };
        let scored = BOWS.into_iter().map(curve).map(|curve| (clearance(&curve), curve));
        scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, curve)| curve).unwrap_or_default()
    }

    /// The middle of a link's curve, if it is in view.
    pub fn middle_of(&self, link: &RoomEdge) -> Option<Point> {
        self.curve(link).map(|curve| curve[curve.len() / 2])
    }

    /// The link that passes nearest to a point, if any comes close.
    pub fn link_at(&self, point: Point) -> Option<&RoomEdge> {
        let distances = self.layout.links.iter().filter_map(|link| {
            let gaps = self.curve(link)?.into_iter().map(|it| (it - point).length());
            Some((gaps.fold(f32::MAX, f32::min), link))
        });
        let near = distances.filter(|&(distance, _)| distance <= self.radius);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, link)| link)
    }

    fn nodes(&self) -> impl Iterator<Item = (RegionId, Point)> {
        let points = self.points.iter_enumerated().filter_map(|(id, point)| Some((id, (*point)?)));
        points.filter(|&(_, point)| self.is_seen(point, point))
    }

    /// The background colour of a region's zone, taken from the barrier or the item that leads into the zone.
    fn zone_colour(&self, id: RegionId) -> Option<Colour> {
        let zones = self.analysis.zones();
        let entrance = zones.entrances[zones.of_region[id]?].as_ref()?;
        Some(inks::BACKING.mix(captions::colour_of(&self.analysis.map, entrance), 0.2))
    }

    /// Whether an entity affects the way through the level.
    fn is_vital(&self, entity: &Entity) -> bool {
        let is_needed = self.analysis.map.tiles.is_needed(entity);
        entity.kind().is_progression()
            || entity.is_barrier()
            || !entity.links.is_empty()
            || is_needed
    }

    /// For each region, the entities that affect the way through, and then one of each other thing
    /// that an element placed.
    fn contents(&self) -> PerRegion<Vec<&Entity>> {
        let rooms = self.analysis.rooms();
        let mut contents: PerRegion<Vec<&Entity>> = rooms.per_region(Vec::new());
        for (_, entity) in self.analysis.map.distinct_entities() {
            let Some(id) = rooms.region_at(entity.cell) else { continue };
            let is_shown = entity.element.is_some() || entity.kind() == EntityKind::Door;
            if self.is_vital(entity)
                || (is_shown && contents[id].iter().all(|it| it.name != entity.name))
            {
                contents[id].push(entity);
            }
        }
        for entities in &mut contents {
            entities.sort_by_key(|entity| (!self.is_vital(entity), entity.kind().rank()));
        }
        contents
    }

    /// The icons of a region: every entity that affects the way through, and others until there are
    /// `usual`.
    fn badges<'e>(&'e self, id: RegionId, contents: &[&'e Entity], usual: usize) -> Vec<Badge<'e>> {
        let obstacle =
            self.layout.obstacles[id].map(|tile| Badge::Obstacle(&self.analysis.map.tiles[tile]));
        let vital =
            obstacle.iter().count() + contents.iter().filter(|it| self.is_vital(it)).count();
        let all = obstacle.into_iter().chain(contents.iter().map(|entity| Badge::Entity(entity)));
        all.take(vital.max(usual).min(MOST_ICONS)).collect()
    }

    /// Draws an arrowhead where a curve meets its last node.
    fn draw_arrowhead(&self, surface: &mut dyn Surface, curve: &[Point]) {
        let (end, length) =
            (curve[curve.len() - 1], (0.6 * self.radius).max(7.0 * surface.pixel()));
        let clear = curve.iter().rfind(|&&point| (point - end).length() > self.radius + length);
        let back = (*clear.unwrap_or(&curve[0]) - end).unit();
        let (tip, aside) = (end + back * self.radius, back.perpendicular() * (0.55 * length));
        let base = tip + back * length;
        surface.polygon(&[tip, base - aside, base + aside], inks::LINK.into());
    }

    /// Draws a row of icons. The arrow of a one-way door points along `way`.
    fn draw_icons(
        &self,
        surface: &mut dyn Surface,
        row: &[Badge],
        middle: Point,
        way: Option<Point>,
    ) {
        let size = self.icon_size(surface);
        for (place, badge) in (0_u8..).zip(row) {
            let along = f32::from(place) - (row.len() - 1) as f32 / 2.0;
            let centre = middle + Point::new(0.85 * size * along, 0.0);
            match *badge {
                Badge::Entity(entity) => draw_entity(surface, entity, way, centre, size),
                Badge::Need(item) => {
                    surface.disc(centre, size / 2.0, item.colour.into());
                    draw_icon(surface, item.icon, centre, 0.6 * size, inks::BACKING);
                }
                Badge::Obstacle(tile) => {
                    let map = &self.analysis.map;
                    let item = map.entities().iter().find(|it| tile.needs() == Some(&it.name));
                    surface.disc(centre, size / 2.0, tile.colour.into());
                    draw_icon(
                        surface,
                        item.map_or(Icon::Secret, |it| it.icon),
                        centre,
                        0.6 * size,
                        inks::BACKING,
                    );
                }
            }
        }
    }

    fn icon_size(&self, surface: &dyn Surface) -> f32 {
        (1.35 * self.radius).max(14.0 * surface.pixel())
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
            let ids = || link.ends.iter().chain(&link.corridor).copied();
            let regions = || ids().map(|id| &rooms.regions[id]);
            let (width, paint) = match link.closes_loop {
                _ if link.corridor.is_some() && link.corridor == selected => {
                    (4.0, inks::LINK.into())
                }
                _ if link.is_uncrossed() => (1.2, UNCROSSED.into()),
                true => (1.6, LOOP.into()),
                false if regions().all(|region| region.mandatory) => {
                    (3.0, inks::MANDATORY.faded(0.8))
                }
                false if ids().all(|id| self.analysis.required().answers[id] == Some(true)) => {
                    (2.2, inks::REQUIRED.faded(0.8))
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
                    draw_node(surface, point, self.radius, id, self.analysis.role(id))
                }
                true => draw_ring(surface, point, self.radius, self.analysis.role(id)),
                false => surface.disc(
                    point,
                    0.35 * self.radius,
                    inks::of_role(self.analysis.role(id)).into(),
                ),
            }
        }

        for (link, curve) in &curves {
            if link.is_one_way {
                self.draw_arrowhead(surface, curve);
            }
            let middle = curve.len() / 2;
            let way = (curve[middle + 1] - curve[middle - 1]).unit();
            let doors = link.corridor.map_or(Vec::new(), |id| self.badges(id, &contents[id], 1));
            let items = BTreeSet::from_iter(link.feats().flat_map(|feat| &feat.items));
            let needs =
                items.into_iter().map(|&id| vec![Badge::Need(&self.analysis.map.entities()[id])]);
            // A link has little room between its nodes, so the items go one above the other.
            let rows = [doors].into_iter().chain(needs).filter(|row| !row.is_empty());
            for (number, row) in (0_u8..).zip(rows.take(MOST_ICONS)) {
                let rise = Point::new(0.0, f32::from(number) * self.icon_size(surface));
                self.draw_icons(surface, &row, curve[middle] - rise, Some(way));
            }
        }
        let size = self.icon_size(surface);
        let fitting = ((3.2 * self.radius / size) as usize).clamp(1, ICONS_PER_ROW);
        for (id, point) in self.nodes() {
            let badges = self.badges(id, &contents[id], fitting);
            for (number, row) in (0_u8..).zip(badges.chunks(ICONS_PER_ROW)) {
                let rise = self.radius + (0.6 + 0.85 * f32::from(number)) * size;
                self.draw_icons(surface, row, point - Point::new(0.0, rise), None);
            }
        }
    }
}

fn bezier([a, c, d, b]: [Point; 4]) -> Vec<Point> {
    let at = |t: f32| {
        let middle = c.towards(d, t);
        a.towards(c, t).towards(middle, t).towards(middle.towards(d.towards(b, t), t), t)
    };
    (0..=16_u8).map(|step| at(f32::from(step) / 16.0)).collect()
}

#[test]
fn a_room_shows_each_of_its_keys_and_a_wide_door_once() {
    let things =
        [("key", 1, 0), ("small_key", 0, 1), ("small_key", 1, 1), ("lock", 3, 0), ("lock", 3, 1)];
    let things: String =
        things.map(|(what, x, y)| format!("(what: {what:?}, at: ({x}, {y})),")).concat();
    let drawing = format!(r#"Drawing(rows: ["@....", "....>"], entities: [{things}])"#);
    let project = crate::Project::from_ron(&format!("(size: (5, 2), passes: [(pass: {drawing})])"));
    let analysis = project.unwrap().generate().unwrap().analysis;
    let (layout, id) = (GraphLayout::of(&analysis, true), RegionId::new(0));
    let (points, seen) = (PerRegion::new(), [Point::default(); 2]);
    let painter = GraphPainter {
        analysis: &analysis,
        layout: &layout,
        points,
        is_straight: false,
        radius: 1.0,
        seen,
    };
    let contents = painter.contents();
    let names = painter.badges(id, &contents[id], 1).into_iter().map(|badge| match badge {
        Badge::Entity(entity) | Badge::Need(entity) => entity.name.as_str(),
        Badge::Obstacle(tile) => &tile.name,
    });
    assert_eq!(
        Vec::from_iter(names),
        ["start", "exit", "red_key", "red_door", "small_key", "small_key"]
    );
}
