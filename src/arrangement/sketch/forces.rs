//! Evens out the sketch with springs and collisions, and never lets a room cross a link.
//!
//! A setting with two values has the first with no leeway, and the second with full leeway.

use super::{Sketch, buckets::Buckets, nearest_share};
use crate::{arrangement::effort::Work, grid::Point};

/// A force that grows with a distance in cells, up to a share of the sketch's spacing.
struct Spring {
    stiffness: f32,
    limit: f32,
}

/// A link yields easily while a corridor can span it, and hardly at all beyond that.
const SLACK_LINK: Spring = Spring { stiffness: 0.1, limit: 0.03 };
const TAUT_LINK: Spring = Spring { stiffness: 0.21, limit: 0.15 };
/// The share of the longest corridor at which a link is taut. Doors seldom face each other, so it
/// is low at first. It ends above 1, as rooms that are squeezed are worse than a link that is long.
const TAUT_SHARE: [f32; 2] = [0.3, 1.6];
const INTO_BOUNDS: Spring = Spring { stiffness: 0.3, limit: 0.1 };
/// The force for each cell by which a room overlaps another, and by which it overlaps a link.
const OFF_ROOMS: [f32; 2] = [0.23, 0.46];
const OFF_LINKS: [f32; 2] = [0.6, 1.75];
/// The force of each blocked point under a room, and those points' distances, in its radii.
const OFF_BLOCKED: f32 = 0.1;
const FEELERS: [f32; 2] = [0.5, 1.1];
/// The forces that turn a link towards an axis and draw the rooms together, in spacings.
const SQUARING: [f32; 2] = [0.08, 0.19];
const GRAVITY: f32 = 0.012;
/// A room's corners stand out from its disc, so rooms keep apart as if this many times as large.
const BULK: f32 = 1.27;
/// The share of the gap between rooms that is also kept beside a link.
const LINK_GAP_SHARE: f32 = 0.3;
/// The furthest that a room moves in a round, in spacings, and the share of speed that it keeps.
const TOP_SPEED: f32 = 0.2;
const INERTIA: f32 = 0.7;
/// The share of the distance between them that a room or a link may close. It is below a half, so
/// they never meet.
const MOST_APPROACH: f32 = 0.4;

/// Whether links turn towards the axes of a square grid.
#[derive(Clone, Copy, PartialEq)]
pub enum LinkDirections {
    Free,
    Squaring,
}

/// A room that is near a link, with the direction and the distance from the link to it.
struct Contact {
    room: usize,
    link: [usize; 2],
    normal: Point,
    distance: f32,
}

impl Sketch<'_> {
    pub(super) fn relax(&mut self, rounds: usize, links: LinkDirections) {
        let mut contacts = Vec::new();
        for _ in 0..rounds {
            if self.effort.is_spent() {
                return;
            }
            self.effort.spend(Work::Nudge, self.rooms.len());
            let buckets = Buckets::new(&self.rooms, &self.points);
            self.pull_links(links);
            self.part_rooms(&buckets);
            self.clear_links(&buckets, &mut contacts);
            self.confine();
            self.advance(&contacts);
        }
    }

    /// The nearest point that is at least `margin` inside the bounds.
    pub(super) fn within_frame(&self, point: Point, margin: f32) -> Point {
        let [min, max] = self.frame;
        Point::new(
            point.x.max(min.x + margin).min(max.x - margin),
            point.y.max(min.y + margin).min(max.y - margin),
        )
    }

    fn push(&mut self, room: usize, force: Point) {
        self.velocities[room] = self.velocities[room] + force;
    }

    fn largest_radius(&self) -> f32 {
        self.radii.iter().copied().fold(0.0, f32::max)
    }

    fn force(&self, spring: Spring, distance: f32) -> f32 {
        (spring.stiffness * distance).min(spring.limit * self.spacing)
    }

    fn pull_links(&mut self, links: LinkDirections) {
        let longest_gap =
            self.gap.max(self.leeway.blend(TAUT_SHARE) * self.task.corridors.1 as f32);
        for index in 0..self.links.len() {
            let [a, b] = self.links[index];
            let line = self.points[b] - self.points[a];
            let gap = line.length() - self.radii[a] - self.radii[b];
            let slack = self.force(SLACK_LINK, gap - self.gap);
            let strain = self.force(TAUT_LINK, gap - longest_gap).max(0.0);
            let direction = line.unit();
            let mut force = direction * (slack + strain);
            if links == LinkDirections::Squaring && !self.task.grid.is_hex() {
                let Point { x, y } = direction;
                force = force
                    + direction.perpendicular()
                        * (self.leeway.blend(SQUARING) * self.spacing * x * y * (x * x - y * y));
            }
            self.push(a, force);
            self.push(b, force * -1.0);
        }
    }

    fn part_rooms(&mut self, buckets: &Buckets) {
        let (largest, margin) = (self.largest_radius(), self.gap.min(self.spacing / 2.0));
        for index in 0..self.rooms.len() {
            let a = self.rooms[index];
            for run in buckets.near([self.points[a]; 2], (self.radii[a] + largest) * BULK + margin)
            {
                for &b in run {
                    let line = self.points[b] - self.points[a];
                    let wanted = (self.radii[a] + self.radii[b]) * BULK + margin;
                    if line.dot(line) < wanted * wanted && a < b {
                        let force =
                            line.unit() * (self.leeway.blend(OFF_ROOMS) * (wanted - line.length()));
                        self.push(a, force * -1.0);
                        self.push(b, force);
                    }
                }
            }
        }
    }

    /// Pushes rooms away from the links that pass them.
    fn clear_links(&mut self, buckets: &Buckets, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let half_corridor = self.task.corridor_width as f32 / 2.0 + 1.0;
        let margin = half_corridor + LINK_GAP_SHARE * self.gap.min(self.spacing / 2.0);
        let range = (self.largest_radius() + margin).max(self.spacing / 2.0);
        let mut glances = 0;
        for index in 0..self.links.len() {
            let link = self.links[index];
            let [a, b] = link.map(|end| self.points[end]);
            for run in buckets.near([a, b], range) {
                glances += run.len();
                for &room in run.iter().filter(|room| !link.contains(room)) {
                    let share = nearest_share(self.points[room], a, b);
                    let away = self.points[room] - a.towards(b, share);
                    if away.dot(away) > range * range {
                        continue;
                    }
                    let (normal, distance) = (away.unit(), away.length());
                    contacts.push(Contact { room, link, normal, distance });
                    let overlap = (self.radii[room] + margin - distance).max(0.0);
                    let force = normal * (self.leeway.blend(OFF_LINKS) * overlap);
                    self.push(room, force);
                    self.push(link[0], force * (share - 1.0));
                    self.push(link[1], force * -share);
                }
            }
        }
        self.effort.spend(Work::Glance, glances + 2 * contacts.len());
    }

    /// Pulls rooms gently towards the middle, and firmly into the bounds and off blocked cells.
    fn confine(&mut self) {
        let gravity = GRAVITY * self.spacing / (self.radii.len() as f32).sqrt();
        for index in 0..self.rooms.len() {
            let room = self.rooms[index];
            let (point, radius) = (self.points[room], self.radii[room]);
            let inward = self.within_frame(point, radius + 1.0) - point;
            self.push(room, inward.unit() * self.force(INTO_BOUNDS, inward.length()));
            if self.task.blocked.is_none() {
                self.push(room, (self.middle() - point).unit() * gravity);
                continue;
            }
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                for reach in FEELERS {
                    if self.is_blocked(point + Point::new(x, y) * (reach * radius)) {
                        self.push(room, Point::new(x, y) * (-OFF_BLOCKED * radius));
                    }
                }
            }
        }
    }

    /// Moves each room, but never across a link.
    fn advance(&mut self, contacts: &[Contact]) {
        let top_speed = TOP_SPEED * self.spacing;
        for &room in &self.rooms {
            let velocity = &mut self.velocities[room];
            *velocity = *velocity * (top_speed / velocity.length().max(top_speed));
        }
        for &Contact { room, link: [a, b], normal, distance } in contacts {
            for (room, sign) in [(room, -1.0), (a, 1.0), (b, 1.0)] {
                let velocity = &mut self.velocities[room];
                let (approach, most) = (sign * velocity.dot(normal), MOST_APPROACH * distance);
                if approach > most {
                    *velocity = *velocity * (most / approach);
                }
            }
        }
        for &room in &self.rooms {
            self.points[room] = self.points[room] + self.velocities[room];
            self.velocities[room] = self.velocities[room] * INERTIA;
        }
    }
}
