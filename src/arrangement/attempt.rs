//! Places the rooms one by one along one sketch. Where a room finds no place, some rooms near it are
//! taken back, and it goes first.

use super::{
    Arrangement,
    allotment::Allotment,
    board::Board,
    problem::Problem,
    proposal::{Proposer, Request},
    steps::Log,
};
use crate::{
    grid::{Bounds, LONGEST_SIDE, Point},
    progress::checkpoint,
    random::Stream,
};

pub struct Attempt<'a> {
    problem: &'a Problem<'a>,
    allotment: Allotment<'a>,
    sketch: Vec<Point>,
    board: Board<'a>,
    /// For each room, how often it has found no place.
    pub setbacks: Vec<u32>,
    draws: usize,
}

impl<'a> Attempt<'a> {
    pub fn new(
        problem: &'a Problem,
        allotment: Allotment<'a>,
        sketch: Vec<Point>,
        log: &'a mut Log,
    ) -> Self {
        let Problem { task, footprints, .. } = problem;
        let widest = footprints.iter().map(|shape| shape.extent.length()).fold(0.0, f32::max);
        let margin = 2 * widest as i32 + 8 + task.corridors.0.min(LONGEST_SIDE) as i32;
        let window = Bounds::around(sketch.iter().map(|&point| task.grid.cell_at(point)))
            .map_or(task.bounds, |bounds| bounds.grown(margin).clipped(task.bounds));
        let board = Board::new(problem, window, log);
        Self { problem, allotment, setbacks: vec![0; sketch.len()], sketch, board, draws: 0 }
    }

    /// The work done so far, in poses drawn or their like.
    pub fn effort(&self) -> usize {
        self.draws + self.board.effort() / 2
    }

    /// Gives up when it stops getting further, or has spent its budget of effort.
    pub fn run(&mut self, budget: usize, rng: &mut Stream) -> Option<Arrangement> {
        let Problem { graph, branches, .. } = self.problem;
        let order = graph.placing_order(branches, *rng.pick(&branches.core)?);
        let (mut most_placed, mut patience, mut urgent) = (0, 0, None);
        while let Some(room) =
            urgent.take().into_iter().chain(order.iter().copied()).find(|&room| self.is_ready(room))
        {
            checkpoint();
            if self.place(room, rng) {
                if self.board.placed > most_placed {
                    (most_placed, patience) =
                        (self.board.placed, 20 + (0.5 * self.board.placed as f32) as usize);
                }
                continue;
            }
            self.setbacks[room] += 1;
            if patience == 0 || self.effort() > budget {
                order.iter().for_each(|&room| self.board.take_back(room));
                return None;
            }
            patience -= 1;
            self.make_way(room, rng);
            urgent = Some(room);
        }
        self.board.arrangement()
    }

    fn is_placed(&self, room: usize) -> bool {
        self.board.poses[room].is_some()
    }

    fn placed_neighbours(&self, room: usize) -> usize {
        self.problem.graph.neighbours(room).iter().filter(|next| self.is_placed(next.room)).count()
    }

    fn is_ready(&self, room: usize) -> bool {
        !self.is_placed(room) && (self.board.placed == 0 || self.placed_neighbours(room) > 0)
    }

    /// How far a room should stand from its place in the sketch, to keep up with its neighbours.
    fn drift(&self, room: usize) -> Point {
        let (mut sum, mut count) = (Point::default(), 0.7);
        for next in self.problem.graph.neighbours(room) {
            if let Some(pose) = self.board.poses[next.room] {
                sum = sum + self.problem.centre(pose) - self.sketch[next.room];
                count += 1.0;
            }
        }
        sum * (1.0 / count)
    }

    fn place(&mut self, room: usize, rng: &mut Stream) -> bool {
        let usual = if self.placed_neighbours(room) > 1 { 160.0 } else { 48.0 } as usize;
        let noise = 2.0 + 2.0 * self.setbacks[room].min(10) as f32;
        for (draws, noise) in [(usual, noise), (3 * usual, noise + 4.0)] {
            self.draws += draws;
            let request =
                Request { room, sketch: &self.sketch, drift: self.drift(room), draws, noise };
            let proposals = self.board.without_stubs(room, |board| {
                Proposer::new(self.problem, board, &request, rng).proposals(&self.allotment, rng)
            });
            for proposal in proposals.iter().take(5) {
                if self.board.try_put(room, proposal.pose, &proposal.connections) {
                    self.allotment.change(room, proposal.pose.shape);
                    return true;
                }
            }
        }
        false
    }

    /// Takes back some rooms near one that found no place: the more often it has failed, the more.
    fn make_way(&mut self, room: usize, rng: &mut Stream) {
        let graph = &self.problem.graph;
        let target = self.sketch[room] + self.drift(room);
        let mut nearest = Vec::new();
        for (other, pose) in self.board.poses.iter().enumerate() {
            let Some(pose) = *pose else { continue };
            let is_linked = graph.neighbours(room).iter().any(|next| next.room == other);
            let distance = (self.problem.centre(pose) - target).length();
            nearest
                .push((distance * (0.5 + rng.unit()) * if is_linked { 0.5 } else { 1.0 }, other));
        }
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        let count = 1 + rng.below(self.setbacks[room].min(6)) as usize;
        for &(_, other) in nearest.iter().take(count) {
            self.board.take_back(other);
        }
        self.keep_largest_piece();
    }

    /// Two pieces that were laid out apart would seldom meet again.
    fn keep_largest_piece(&mut self) {
        let mut is_seen = vec![false; self.sketch.len()];
        let mut pieces = Vec::new();
        for room in 0..self.sketch.len() {
            if self.is_placed(room) && !is_seen[room] {
                let piece = self.problem.graph.reached(room, |room| self.is_placed(room));
                piece.iter().for_each(|&room| is_seen[room] = true);
                pieces.push(piece);
            }
        }
        pieces.sort_by_key(Vec::len);
        pieces.pop();
        pieces.into_iter().flatten().for_each(|room| self.board.take_back(room));
    }
}
