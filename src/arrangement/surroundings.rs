//! The neighbours of a room that is being placed, and the doors by which it can be linked to them.

use super::{
    allotment::Allotment,
    board::{Board, Connection},
    cost,
    door::{DoorSpan, Pose, PosedDoor},
    effort::Work,
    footprint::SiteExit,
    graph::Neighbour,
    problem::PreparedTask,
};
use crate::{grid::Point, random::Stream};

/// The most doorways of a shape that are looked at to judge it.
const SAMPLED_DOORWAYS: usize = u16::BITS as usize;

/// A link, and the disc that its other room takes up or should take up.
struct Aim {
    link: usize,
    centre: Point,
    radius: f32,
    is_placed: bool,
}

/// A link to a placed room.
pub struct Anchor {
    link: usize,
    /// The doors by which that room could be left, nearest first.
    pub doors: Vec<PosedDoor>,
}

pub struct PlacedNeighbours<'a> {
    problem: &'a PreparedTask<'a>,
    board: &'a Board<'a>,
    room: usize,
    /// Where the room's middle should be.
    pub target: Point,
    pub anchors: Vec<Anchor>,
    aims: Vec<Aim>,
}

impl<'a> PlacedNeighbours<'a> {
    /// `planned` gives where the middle of a room should be.
    pub fn new(
        problem: &'a PreparedTask,
        board: &'a Board,
        allotment: &Allotment,
        room: usize,
        planned: impl Fn(usize) -> Point,
        rng: &mut Stream,
    ) -> Self {
        let target = planned(room);
        let (mut anchors, mut aims) = (Vec::new(), Vec::new());
        for &Neighbour { room: other, link } in problem.graph.neighbours(room) {
            let (pose, footprint) =
                (board.poses[other], &problem.footprints[allotment.shapes[other]]);
            let centre = pose.map_or(planned(other), |pose| problem.centre(pose));
            aims.push(Aim { link, centre, radius: footprint.radius, is_placed: pose.is_some() });
            let Some(pose) = pose else { continue };
            problem.effort.spend(Work::Trial, footprint.doorways.len());
            let doors = footprint.doorways.iter().map(|doorway| pose.door(doorway));
            let is_free = |door: &PosedDoor| {
                problem.task.allows(pose.shape, door.site, link, other) && board.is_open(door, 1)
            };
            let mut doors = Vec::from_iter(doors.filter(is_free));
            doors.sort_by_cached_key(|door| {
                (problem.lattice.point(door.porch) - target).length().to_bits()
            });
            anchors.push(Anchor { link, doors });
        }
        // Links choose their doors in turn, so none should always be first.
        rng.shuffle(&mut anchors);
        rng.shuffle(&mut aims);
        Self { problem, board, room, target, anchors, aims }
    }

    /// A quick test that rules out most poses for which there is no space.
    pub fn may_fit(&self, pose: Pose) -> bool {
        self.board.canvas.suits_outline(&self.problem.footprints[pose.shape].probes, pose.origin)
    }

    /// About what a shape's doors would cost, if it stood at the target.
    pub fn misfit(&self, shape: usize) -> f32 {
        let doorways = &self.problem.footprints[shape].doorways;
        let sample = doorways.iter().step_by(doorways.len().div_ceil(SAMPLED_DOORWAYS).max(1));
        self.problem.effort.spend(Work::Glance, self.aims.len() * sample.len());
        let (mut taken, mut total) = (0_u16, 0.0);
        for aim in &self.aims {
            let free = sample.clone().enumerate().filter(|(index, way)| {
                taken & 1 << index == 0
                    && self.problem.task.allows(shape, way.site, aim.link, self.room)
            });
            let costs = free.map(|(index, way)| (self.cost_of_aim(aim, self.target, way), index));
            if let Some((cost, index)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
                taken |= 1 << index;
                total += cost;
            }
        }
        total
    }

    /// A door for each link and their cost, if the pose has space and enough doors that are open.
    pub fn connect(&self, pose: Pose) -> Option<(Vec<Connection>, f32)> {
        let (mut connections, mut total) = (Vec::new(), 0.0);
        for anchor in &self.anchors {
            let (connection, cost) = self.join(pose, anchor, &connections)?;
            connections.push(connection);
            total += cost;
        }
        let shape = &self.problem.task.shapes[pose.shape];
        self.problem.effort.spend(Work::Glance, shape.outline.len() + shape.inside.len());
        if !self.board.canvas.has_space_for(shape, pose.origin) {
            return None;
        }
        for aim in self.aims.iter().filter(|aim| !aim.is_placed) {
            let (near, cost) = self.door_towards(pose, aim, &connections)?;
            connections.push(Connection { link: aim.link, near, far: None });
            total += cost;
        }
        Some((connections, total))
    }

    fn cost_of_aim(&self, aim: &Aim, centre: Point, doorway: &SiteExit) -> f32 {
        let onward = aim.centre - centre - doorway.arm;
        cost::of_aim(doorway.outward, onward, aim.radius, self.problem.task.corridors.1)
    }

    /// Whether a door of the room may serve a link, and touches none that is taken.
    fn can_serve(&self, door: &PosedDoor, link: usize, taken: &[Connection]) -> bool {
        let PreparedTask { task, lattice, .. } = self.problem;
        let shape = &task.shapes[door.pose.shape];
        task.allows(door.pose.shape, door.site, link, self.room)
            && taken.iter().all(|other| !shape.sites_touch(door.site, other.near.site, lattice))
    }

    /// The cheapest pair of doors between a pose and a placed room.
    fn join(&self, pose: Pose, anchor: &Anchor, taken: &[Connection]) -> Option<(Connection, f32)> {
        let PreparedTask { task, lattice, footprints, effort, .. } = self.problem;
        let footprint = &footprints[pose.shape];
        let (mut best, mut least, mut glances) = (None, f32::MAX, anchor.doors.len());
        for far in &anchor.doors {
            let could_win =
                |length, least| length <= task.corridors.1 && cost::at_least(length) < least;
            let length = footprint.least_steps_from(far.cell - pose.origin, lattice);
            if !could_win(length, least) {
                continue;
            }
            let is_covered = footprint.covers(far.porch - pose.origin);
            let could_bend = task.corridors.1 >= 2 && !is_covered;
            let doorways = if could_bend
                && cost::of_span(DoorSpan { length: length.max(2), bends: 1 }) < least
            {
                &footprint.doorways
            } else {
                footprint.mirroring(far.fitting, lattice)
            };
            glances += 2 + doorways.len();
            for doorway in doorways {
                if !could_win(lattice.steps(pose.origin + doorway.cell - far.cell), least) {
                    continue;
                }
                let near = pose.door(doorway);
                let Some(span) = near.span_to(far, self.problem) else { continue };
                let is_open = || match span.length {
                    0 => task.may_share_a_door(anchor.link),
                    1 => self.board.canvas.suits_door(near.cell, 0),
                    _ => !is_covered && self.board.is_open(&near, 0),
                };
                if cost::of_span(span) < least
                    && is_open()
                    && self.can_serve(&near, anchor.link, taken)
                {
                    best = Some(Connection { link: anchor.link, near, far: Some(*far) });
                    least = cost::of_span(span);
                }
            }
        }
        effort.spend(Work::Glance, glances);
        best.map(|connection| (connection, least))
    }

    /// The open door that leads most directly to where a room should be.
    fn door_towards(
        &self,
        pose: Pose,
        aim: &Aim,
        taken: &[Connection],
    ) -> Option<(PosedDoor, f32)> {
        let doorways = &self.problem.footprints[pose.shape].doorways;
        self.problem.effort.spend(Work::Glance, 2 * doorways.len());
        let centre = self.problem.centre(pose);
        let mut best: Option<(PosedDoor, f32)> = None;
        for doorway in doorways {
            let (door, cost) = (pose.door(doorway), self.cost_of_aim(aim, centre, doorway));
            if best.is_none_or(|(_, least)| cost < least)
                && self.board.is_open(&door, 0)
                && self.can_serve(&door, aim.link, taken)
            {
                best = Some((door, cost));
            }
        }
        best
    }
}
