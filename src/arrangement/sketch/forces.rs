//! Evens out the sketch with springs and collisions, and never lets a room cross a link.

use super::{Sketch, nearest_share};
use crate::{grid::Point, progress::checkpoint};

/// A room that is near a link, with the direction and the distance from the link to it.
struct Contact {
    room: usize,
    link: [usize; 2],
    normal: Point,
    distance: f32,
}

impl Sketch<'_> {
    /// Moves the rooms for some rounds. `squaring` is how hard links turn towards the grid's axes.
    pub(super) fn relax(&mut self, rounds: usize, squaring: f32) {
        let mut contacts = Vec::new();
        for _ in 0..rounds {
            checkpoint();
            self.rooms.sort_by(|&a, &b| self.points[a].x.total_cmp(&self.points[b].x));
            self.pull_links(squaring);
            self.part_rooms();
            self.clear_links(&mut contacts);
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

    /// A link yields easily while a corridor can span it, and hardly at all beyond that.
    fn pull_links(&mut self, squaring: f32) {
        let longest_gap = self.gap.max(0.6 * self.task.corridors.1 as f32);
        for index in 0..self.links.len() {
            let [a, b] = self.links[index];
            let line = self.points[b] - self.points[a];
            let gap = line.length() - self.radii[a] - self.radii[b];
            let slack = (0.1 * (gap - self.gap)).min(0.03 * self.spacing);
            let strain = (0.15 * (gap - longest_gap)).clamp(0.0, 0.15 * self.spacing);
            let direction = line.unit();
            let mut force = direction * (slack + strain);
            if !self.task.grid.is_hex() {
                let Point { x, y } = direction;
                force = force
                    + direction.perpendicular()
                        * (squaring * self.spacing * x * y * (x * x - y * y));
            }
            self.push(a, force);
            self.push(b, force * -1.0);
        }
    }

    fn part_rooms(&mut self) {
        let largest = self.largest_radius();
        let margin = self.gap.min(self.spacing / 2.0);
        let growth = 1.1;
        for index in 0..self.rooms.len() {
            let a = self.rooms[index];
            for later in index + 1..self.rooms.len() {
                let b = self.rooms[later];
                let line = self.points[b] - self.points[a];
                if line.x > (self.radii[a] + largest) * growth + margin {
                    break;
                }
                let wanted = (self.radii[a] + self.radii[b]) * growth + margin;
                if line.dot(line) < wanted * wanted {
                    let force = line.unit() * (0.25 * (wanted - line.length()));
                    self.push(a, force * -1.0);
                    self.push(b, force);
                }
            }
        }
    }

    /// Pushes rooms away from the links that pass them.
    fn clear_links(&mut self, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let margin =
            self.task.corridor_width as f32 / 2.0 + 1.0 + 0.3 * self.gap.min(self.spacing / 2.0);
        let range = (self.largest_radius() + margin).max(self.spacing / 2.0);
        for index in 0..self.links.len() {
            let link = self.links[index];
            let [a, b] = link.map(|end| self.points[end]);
            let first =
                self.rooms.partition_point(|&room| self.points[room].x < a.x.min(b.x) - range);
            for position in first..self.rooms.len() {
                let room = self.rooms[position];
                let point = self.points[room];
                if point.x > a.x.max(b.x) + range {
                    break;
                }
                if point.y < a.y.min(b.y) - range
                    || point.y > a.y.max(b.y) + range
                    || link.contains(&room)
                {
                    continue;
                }
                let share = nearest_share(point, a, b);
                let away = point - a.towards(b, share);
                if away.dot(away) > range * range {
                    continue;
                }
                let (normal, distance) = (away.unit(), away.length());
                contacts.push(Contact { room, link, normal, distance });
                let force = normal * (0.4 * (self.radii[room] + margin - distance).max(0.0));
                self.push(room, force);
                self.push(link[0], force * (share - 1.0));
                self.push(link[1], force * -share);
            }
        }
    }

    /// Pulls rooms gently towards the middle, and firmly into the bounds and off blocked cells.
    fn confine(&mut self) {
        let gravity = 0.02 * self.spacing / (self.radii.len() as f32).sqrt();
        for index in 0..self.rooms.len() {
            let room = self.rooms[index];
            let (point, radius) = (self.points[room], self.radii[room]);
            let inward = self.within_frame(point, radius + 1.0) - point;
            self.push(room, inward.unit() * (0.3 * inward.length()).min(0.1 * self.spacing));
            if self.task.blocked.is_none() {
                self.push(room, (self.middle() - point).unit() * gravity);
                continue;
            }
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                for reach in [0.5, 1.1] {
                    if self.is_blocked(point + Point::new(x, y) * (reach * radius)) {
                        self.push(room, Point::new(x, y) * (-0.1 * radius));
                    }
                }
            }
        }
    }

    /// Moves each room. A room and a link each close less than half of the distance between them.
    fn advance(&mut self, contacts: &[Contact]) {
        let top_speed = 0.2 * self.spacing;
        for &room in &self.rooms {
            let velocity = &mut self.velocities[room];
            *velocity = *velocity * (top_speed / velocity.length().max(top_speed));
        }
        for &Contact { room, link: [a, b], normal, distance } in contacts {
            for (room, sign) in [(room, -1.0), (a, 1.0), (b, 1.0)] {
                let velocity = &mut self.velocities[room];
                let (approach, most) = (sign * velocity.dot(normal), 0.4 * distance);
                if approach > most {
                    *velocity = *velocity * (most / approach);
                }
            }
        }
        for &room in &self.rooms {
            self.points[room] = self.points[room] + self.velocities[room];
            self.velocities[room] = self.velocities[room] * 0.7;
        }
    }
}
