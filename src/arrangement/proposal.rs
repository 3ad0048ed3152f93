//! Draws poses for a room at random, and ranks them.

use super::{
    allotment::Allotment, board::Connection, cost, door::Pose, effort::Work, leeway::Leeway,
    problem::PreparedTask, surroundings::PlacedNeighbours,
};
use crate::{
    grid::{LONGEST_SIDE, Point},
    random::Stream,
};

/// The most poses whose doors are chosen and compared.
const MOST_PROPOSALS: usize = 12;
/// One shape of another prefab is looked at for this many poses that are drawn.
const DRAWS_PER_OTHER_SHAPE: usize = 3;
/// Another shape is always a candidate if its weight is at least this share of the allotted one's.
const AMPLE_WEIGHT: f32 = 0.6;
/// How many cells a pose strays from its target, beyond the noise.
const SPREAD: f32 = 3.5;
/// The share of poses that are not in line with a neighbour's door, where corridors can bend.
const UNALIGNED: [f32; 2] = [0.25, 0.58];

/// A way to place a room.
pub struct Proposal {
    pub pose: Pose,
    pub connections: Vec<Connection>,
    /// The part of the cost that is due to the connections.
    pub doors_cost: f32,
    cost: f32,
}

/// A shape that the room may take.
#[derive(Clone, Copy)]
struct Candidate {
    shape: usize,
    cost: f32,
    /// What the shape's doors are likely to cost.
    misfit: f32,
}

pub struct Proposer<'a> {
    pub problem: &'a PreparedTask<'a>,
    pub allotment: &'a Allotment<'a>,
    pub surroundings: &'a PlacedNeighbours<'a>,
    pub room: usize,
    /// How many poses to draw.
    pub draws: usize,
    /// How much of a cost is left to chance.
    pub noise: f32,
    pub leeway: Leeway,
    /// Whether only the shapes of the prefab that the room drew are tried.
    pub keeps_prefab: bool,
}

impl Proposer<'_> {
    /// The most promising ways to place the room, best first.
    pub fn proposals(&self, rng: &mut Stream) -> Vec<Proposal> {
        self.problem.effort.spend(Work::Trial, self.draws);
        let candidates = self.candidates(rng);
        let mut poses = Vec::with_capacity(self.draws);
        for _ in 0..self.draws {
            if let Some(candidate) = pick_early(&candidates, rng)
                && let Some(pose) = self.draw(candidate.shape, rng)
                && self.surroundings.may_fit(pose)
            {
                let distance = (self.problem.centre(pose) - self.surroundings.target).length();
                let cost = candidate.cost + distance + self.noise * rng.unit();
                poses.push((cost + candidate.misfit, pose, cost));
            }
        }
        poses.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut proposals, mut tried) = (Vec::new(), Vec::new());
        for (_, pose, cost) in poses {
            if proposals.len() < MOST_PROPOSALS && !tried.contains(&pose) {
                tried.push(pose);
                if let Some((connections, doors_cost)) = self.surroundings.connect(pose) {
                    proposals.push(Proposal {
                        pose,
                        connections,
                        doors_cost,
                        cost: cost + doors_cost,
                    });
                }
            }
        }
        proposals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        proposals
    }

    /// The shapes of the room's prefab and some others, with the likelier first.
    fn candidates(&self, rng: &mut Stream) -> Vec<Candidate> {
        let Self { problem, allotment, room, .. } = *self;
        let (choices, prefab) =
            (&problem.choices[room], |shape: usize| problem.task.shapes[shape].prefab);
        let candidate =
            |shape, cost| Candidate { shape, cost, misfit: self.surroundings.misfit(shape) };
        let own = choices.iter().filter(|&&shape| prefab(shape) == allotment.prefab(room));
        let mut candidates = Vec::from_iter(own.map(|&shape| candidate(shape, 0.0)));
        let ample = AMPLE_WEIGHT * allotment.weight(room, allotment.shapes[room]);
        let others = if self.keeps_prefab { 0 } else { self.draws / DRAWS_PER_OTHER_SHAPE };
        for _ in 0..others {
            let shape = choices[rng.index(choices.len())];
            if allotment.is_spare(prefab(shape))
                && candidates.iter().all(|other| other.shape != shape)
                && rng.chance(allotment.weight(room, shape) / ample)
            {
                candidates
                    .push(candidate(shape, cost::of_other_prefab(allotment.uses(prefab(shape)))));
            }
        }
        candidates
            .sort_by_cached_key(|it| (it.cost + it.misfit + self.noise * rng.unit()).to_bits());
        candidates
    }

    /// A pose with a door straight ahead of a neighbour's, or sometimes any pose near the target.
    fn draw(&self, shape: usize, rng: &mut Stream) -> Option<Pose> {
        let (lattice, footprint) = (&self.problem.lattice, &self.problem.footprints[shape]);
        let (shortest, longest) = self.problem.task.corridors;
        let mut jitter = || (SPREAD + self.noise) * (rng.unit() - rng.unit());
        let ideal = self.surroundings.target - footprint.centre + Point::new(jitter(), jitter());
        let is_unaligned = longest > 2 && rng.chance(self.leeway.blend(UNALIGNED));
        let Some(anchor) = rng.pick(&self.surroundings.anchors).filter(|_| !is_unaligned) else {
            return Some(self.within_bounds(Pose { shape, origin: lattice.cell_at(ideal) }));
        };
        let far = pick_early(&anchor.doors, rng)?;
        let touching = far.cell - rng.pick(footprint.mirroring(far.fitting, lattice))?.cell;
        let ahead = (ideal - lattice.point(touching)).dot(lattice.vector(far.outward())) as u32;
        // Two doors in a row look like an error.
        let length = if ahead == 1 { 0 } else { ahead };
        let length = length.max(shortest).min(longest).min(LONGEST_SIDE);
        Some(Pose { shape, origin: touching + lattice.stride(far.fitting.facing, length as i32) })
    }

    /// The nearest pose within the bounds. Without it, a room that barely fits would seldom do so.
    fn within_bounds(&self, Pose { shape, origin }: Pose) -> Pose {
        let (grid, bounds) = (self.problem.task.grid, self.problem.task.bounds);
        let mut cell = grid.cell_of(origin);
        for &probe in &self.problem.footprints[shape].probes {
            let at = grid.offset(cell, probe);
            let inward = |at: i32, min: i32, max: i32| at.max(min).min(max) - at;
            cell = cell.shifted(
                inward(at.x, bounds.min.x, bounds.max.x),
                inward(at.y, bounds.min.y, bounds.max.y),
            );
        }
        Pose { shape, origin: grid.axial(cell) }
    }
}

/// Picks any item, but an early one more often.
fn pick_early<'a, T>(items: &'a [T], rng: &mut Stream) -> Option<&'a T> {
    items.get((rng.unit() * rng.unit() * items.len() as f32) as usize)
}
