//! Adds the rooms that hang from the core, each towards the most open space.

use std::f32::consts::TAU;

use super::{Sketch, nearest_share};
use crate::{arrangement::effort::Work, grid::Point, random::Stream};

const DIRECTIONS: usize = 12;
/// The weights of a free way ahead and of chance, where keeping clear of links weighs 1.
const FREE_WAY: f32 = 2.0;
const CHANCE: f32 = 0.3;

impl Sketch<'_> {
    /// Draws `room` beside its parent, without a crossing. `size` rooms will hang from it.
    pub(super) fn sprout(&mut self, room: usize, parent: usize, size: usize, rng: &mut Stream) {
        self.effort.spend(Work::Glance, self.links.len());
        let start = self.points[parent];
        let length = self.radii[room] + self.radii[parent] + self.gap;
        let wanted = length * (1.0 + (size as f32).sqrt());
        let lines = self
            .links
            .iter()
            .map(|link| (link.contains(&parent), link.map(|end| self.points[end])));
        let nearby = Vec::from_iter(lines.filter(|&(_, line)| distance(start, line) < wanted));
        let phase = rng.unit();
        let mut best = (f32::MIN, start);
        for index in 0..DIRECTIONS {
            let direction = Point::at_angle(TAU * (phase + index as f32 / DIRECTIONS as f32));
            let crossable = nearby.iter().filter(|(is_parents, _)| !is_parents);
            let free = crossable
                .filter_map(|&(_, line)| hit(start, direction, line))
                .fold(wanted, f32::min);
            let tip = start + direction * length.min(free / 2.0);
            let clearance =
                nearby.iter().map(|&(_, line)| distance(tip, line)).fold(length, f32::min);
            let ahead = start + direction * free;
            let overshoot = (ahead - self.within_frame(ahead, 0.0)).length();
            let score = (free - overshoot) / wanted * FREE_WAY + clearance / length
                - f32::from(self.is_blocked(tip))
                + CHANCE * rng.unit();
            if score > best.0 {
                best = (score, tip);
            }
        }
        self.points[room] = best.1;
        self.rooms.push(room);
        self.links.push([parent, room]);
    }
}

fn distance(point: Point, [a, b]: [Point; 2]) -> f32 {
    (point - a.towards(b, nearest_share(point, a, b))).length()
}

/// How far a ray goes before it meets a line, if it does.
fn hit(start: Point, direction: Point, [a, b]: [Point; 2]) -> Option<f32> {
    let [side_a, side_b] = [a, b].map(|end| (end - start).dot(direction.perpendicular()));
    let along = || (a.towards(b, side_a / (side_a - side_b)) - start).dot(direction);
    ((side_a < 0.0) != (side_b < 0.0)).then(along).filter(|&along| along >= 0.0)
}
