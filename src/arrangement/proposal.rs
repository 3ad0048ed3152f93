//! Draws poses for a room at random, chooses the doors of each, and ranks them.
//!
//! Costs are in cells: one unit is as bad as standing one cell further from where the sketch says.

use super::{
    allotment::Allotment,
    board::{Board, Connection},
    door::{Door, Pose, Span},
    problem::Problem,
};
use crate::{
    grid::{LONGEST_SIDE, Point},
    random::Stream,
};

/// A way to place a room.
pub struct Proposal {
    pub pose: Pose,
    pub connections: Vec<Connection>,
    cost: f32,
}

/// What is asked of a room's pose.
pub struct Request<'a> {
    pub room: usize,
    /// Where each room should be, before `drift` is added.
    pub sketch: &'a [Point],
    /// How far from the sketch the rooms nearby have ended up.
    pub drift: Point,
    /// How many poses to draw.
    pub draws: usize,
    /// How much of a cost is left to chance.
    pub noise: f32,
}

/// A link to a placed room, and the doors by which that room could be left, nearest first.
struct Anchor {
    link: usize,
    doors: Vec<Door>,
}

pub struct Proposer<'a> {
    problem: &'a Problem<'a>,
    board: &'a Board<'a>,
    request: &'a Request<'a>,
    target: Point,
    anchors: Vec<Anchor>,
    /// Each link to a room that is not placed, and where that room should be.
    aims: Vec<(usize, Point)>,
}

impl<'a> Proposer<'a> {
    pub fn new(
        problem: &'a Problem,
        board: &'a Board,
        request: &'a Request,
        rng: &mut Stream,
    ) -> Self {
        let target = request.sketch[request.room] + request.drift;
        let (mut anchors, mut aims) = (Vec::new(), Vec::new());
        for next in problem.graph.neighbours(request.room) {
            let Some(pose) = board.poses[next.room] else {
                aims.push((next.link, request.sketch[next.room] + request.drift));
                continue;
            };
            let doors = problem.footprints[pose.shape].doorways.iter().map(|way| pose.door(way));
            let mut doors = Vec::from_iter(doors.filter(|door| board.is_open(door, 1)));
            doors.sort_by_cached_key(|door| {
                (problem.lattice.point(door.porch) - target).length().to_bits()
            });
            anchors.push(Anchor { link: next.link, doors });
        }
        // Links choose their doors in turn, so none should always be first.
        rng.shuffle(&mut anchors);
        rng.shuffle(&mut aims);
        Self { problem, board, request, target, anchors, aims }
    }

    /// The most promising ways to place the room, best first.
    pub fn proposals(&self, allotment: &Allotment, rng: &mut Stream) -> Vec<Proposal> {
        let shapes = self.shapes(allotment, rng);
        let mut poses = Vec::with_capacity(self.request.draws);
        for _ in 0..self.request.draws {
            let (shape, cost) = shapes[rng.index(shapes.len())];
            poses.extend(self.draw(shape, rng).map(|pose| (pose, cost)));
        }
        poses.sort_by_key(|&(pose, _)| pose);
        poses.dedup_by_key(|&mut (pose, _)| pose);
        for (pose, cost) in &mut poses {
            let centre = self.problem.centre(*pose);
            *cost += (centre - self.target).length() + self.request.noise * rng.unit();
        }
        poses.sort_by(|a, b| a.1.total_cmp(&b.1));
        let feasible = poses.into_iter().filter_map(|(pose, cost)| self.connect(pose, cost));
        let mut proposals = Vec::from_iter(feasible.take(12));
        proposals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        proposals
    }

    /// The shapes to draw from, with their costs: those of the room's prefab, and some others.
    fn shapes(&self, allotment: &Allotment, rng: &mut Stream) -> Vec<(usize, f32)> {
        let (shapes, room) = (self.problem.task.shapes, self.request.room);
        let (own, mut others): (Vec<usize>, _) = (self.problem.choices[room].iter())
            .partition(|&&shape| shapes[shape].prefab == allotment.prefab(room));
        others.retain(|&shape| allotment.is_spare(shapes[shape].prefab));
        let mut pool = Vec::from_iter(own.into_iter().map(|shape| (shape, 0.0)));
        for _ in 0..self.request.draws / 16 {
            if let Some(&shape) = rng.weighted(&others, |&shape| shapes[shape].weight) {
                let uses = allotment.uses(shapes[shape].prefab) as f32;
                pool.push((shape, 6.0 + 4.0 * uses / (uses + 2.0)));
            }
        }
        pool
    }

    /// A pose with a door straight ahead of a neighbour's, or sometimes any pose near the target.
    fn draw(&self, shape: usize, rng: &mut Stream) -> Option<Pose> {
        let (lattice, footprint) = (&self.problem.lattice, &self.problem.footprints[shape]);
        let (shortest, longest) = self.problem.task.corridors;
        let spread = 3.0 + self.request.noise;
        let mut jitter = || spread * (rng.unit() - rng.unit());
        let ideal = self.target - footprint.centre + Point::new(jitter(), jitter());
        let is_free = longest > 2 && rng.chance(0.25);
        let Some(anchor) = rng.pick(&self.anchors).filter(|_| !is_free) else {
            return Some(Pose { shape, origin: lattice.cell_at(ideal) });
        };
        let rank = rng.unit() * rng.unit();
        let far = anchor.doors.get((rank * anchor.doors.len() as f32) as usize)?;
        let touching = far.cell - rng.pick(footprint.mirroring(far.fitting, lattice))?.cell;
        let ahead = (ideal - lattice.point(touching)).dot(lattice.vector(far.outward()));
        let length = match ahead as u32 {
            // Two doors in a row look like a mistake.
            1 => 0,
            length => length,
        };
        let length = length.max(shortest).min(longest).min(LONGEST_SIDE);
        Some(Pose { shape, origin: touching + lattice.stride(far.fitting.facing, length as i32) })
    }

    /// Chooses a door for each link, if the pose has space and enough doors that are open.
    fn connect(&self, pose: Pose, mut cost: f32) -> Option<Proposal> {
        let shape = &self.problem.task.shapes[pose.shape];
        if !self.board.canvas.has_space_for(shape, pose.origin) {
            return None;
        }
        let mut connections = Vec::new();
        for anchor in &self.anchors {
            let (connection, price) = self.join(pose, anchor, &connections)?;
            connections.push(connection);
            cost += price;
        }
        for &(link, aim) in &self.aims {
            let (near, price) = self.door_towards(pose, aim, &connections)?;
            connections.push(Connection { link, near, far: None });
            cost += price;
        }
        Some(Proposal { pose, connections, cost })
    }

    fn is_apart(&self, door: &Door, taken: &[Connection]) -> bool {
        let shape = &self.problem.task.shapes[door.pose.shape];
        taken
            .iter()
            .all(|other| !shape.sites_touch(door.site, other.near.site, &self.problem.lattice))
    }

    /// The cheapest pair of doors between a pose and a placed room.
    fn join(&self, pose: Pose, anchor: &Anchor, taken: &[Connection]) -> Option<(Connection, f32)> {
        let footprint = &self.problem.footprints[pose.shape];
        let mut best: Option<(Connection, f32)> = None;
        for far in &anchor.doors {
            let is_covered = footprint.covers(far.porch - pose.origin);
            let doorways = if is_covered {
                footprint.mirroring(far.fitting, &self.problem.lattice)
            } else if self.problem.task.corridors.1 >= 2
                && !footprint.covers(far.cell - pose.origin)
            {
                &footprint.doorways
            } else {
                continue;
            };
            for near in doorways.iter().map(|doorway| pose.door(doorway)) {
                let Some(span) = near.span_to(far, self.problem) else { continue };
                let is_open = || match span.length {
                    0 => true,
                    1 => self.board.canvas.suits_door(near.cell, 0),
                    _ => !is_covered && self.board.is_open(&near, 0),
                };
                let cost = cost_of(span);
                if best.is_none_or(|(_, least)| cost < least)
                    && is_open()
                    && self.is_apart(&near, taken)
                {
                    best = Some((Connection { link: anchor.link, near, far: Some(*far) }, cost));
                }
            }
        }
        best
    }

    /// The open door that leads most directly to where a room should be.
    fn door_towards(&self, pose: Pose, aim: Point, taken: &[Connection]) -> Option<(Door, f32)> {
        let lattice = &self.problem.lattice;
        let mut best: Option<(Door, f32)> = None;
        for door in self.problem.footprints[pose.shape].doorways.iter().map(|way| pose.door(way)) {
            let onward = aim - lattice.point(door.porch);
            let cost = 1.0 * onward.length() - 0.4 * onward.dot(lattice.vector(door.outward()));
            if best.is_none_or(|(_, least)| cost < least)
                && self.board.is_open(&door, 0)
                && self.is_apart(&door, taken)
            {
                best = Some((door, cost));
            }
        }
        best
    }
}

fn cost_of(Span { length, bends }: Span) -> f32 {
    let double_door = if length == 1 { 4.0 } else { 0.0 };
    0.5 * length as f32 + 4.0 * bends as f32 + double_door
}
