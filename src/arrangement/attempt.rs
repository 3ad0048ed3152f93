//! Places the rooms one by one along one sketch. Where a room finds no place, some rooms near it
//! are taken back, and it goes first.

use super::{
    Arrangement,
    allotment::Allotment,
    blame::Obstructions,
    board::Board,
    effort::Work,
    leeway::Leeway,
    nesting::{LoopRole, Nesting},
    problem::PreparedTask,
    proposal::Proposer,
    settled::Round,
    steps::Log,
    straightening::straighten,
    surroundings::PlacedNeighbours,
};
use crate::{
    grid::{Bounds, LONGEST_SIDE, Point},
    random::Stream,
};

/// How many of the widest room fit between the sketch and the edge of the board.
const MARGIN_IN_ROOMS: f32 = 3.0;
/// How many failed placements to allow before restarting. The allowance grows with the rooms
/// already placed.
const PATIENCE: usize = 8;
const ROOMS_PER_PATIENCE: usize = 3;
/// The poses that are drawn for a room in its first try, and then in its second.
const DRAWS: [usize; 2] = [72, 160];
/// How many of the best proposals are built before the rest are given up.
const MOST_BUILDS: usize = 8;
/// The random share of a cost: at first, and what each setback or second try adds.
const NOISE: [f32; 2] = [5.0, 3.2];
const NOISE_PER_SETBACK: f32 = 1.25;
const NOISE_PER_TRY: f32 = 4.0;
/// The number of a room's setbacks beyond which no more noise is added and no more rooms are taken
/// back.
const MOST_SETBACKS: u32 = 9;
/// How strongly the sketch holds a room in place, where each placed neighbour pulls with a strength
/// of 1.
const SKETCH_PULL: f32 = 0.85;
/// A room that is linked to a stuck one is taken back as if it were at this share of its distance.
const LINKED_NEARNESS: f32 = 0.75;

pub struct Attempt<'a> {
    problem: &'a PreparedTask<'a>,
    allotment: Allotment<'a>,
    sketch: Vec<Point>,
    leeway: Leeway,
    board: Board<'a>,
    /// For each room, how often it has found no place.
    setbacks: Vec<u32>,
    settled: Option<Round<'a>>,
}

impl<'a> Attempt<'a> {
    /// Returns `None` if the effort that is left would not even clear a board.
    pub fn new(
        problem: &'a PreparedTask,
        allotment: Allotment<'a>,
        sketch: Vec<Point>,
        leeway: Leeway,
        log: &'a mut Log,
    ) -> Option<Self> {
        let PreparedTask { task, footprints, effort, .. } = problem;
        let sides = footprints.iter().map(|shape| shape.extent.x.max(shape.extent.y));
        let margin = (MARGIN_IN_ROOMS * sides.fold(0.0, f32::max)) as i32
            + (task.corridors.0.min(LONGEST_SIDE) + task.corridor_width) as i32;
        let window = Bounds::around(sketch.iter().map(|&point| task.grid.cell_at(point)))
            .map_or(task.bounds, |bounds| bounds.clipped(task.bounds).grown(margin))
            .clipped(task.bounds);
        let (width, height) = window.size();
        effort.spend(Work::Glance, width.max(0) as usize * height.max(0) as usize);
        (!effort.is_spent()).then(|| {
            let board = Board::new(problem, window, log);
            Self {
                problem,
                allotment,
                setbacks: vec![0; sketch.len()],
                sketch,
                leeway,
                board,
                settled: None,
            }
        })
    }

    /// As [`Round::install`].
    pub fn settle(&mut self, settled: Round<'a>) -> Result<(), Vec<usize>> {
        self.settled = Some(settled);
        settled.install(&mut self.board)
    }

    /// Whether a room is where it was before the search began.
    fn is_settled(&self, room: usize) -> bool {
        self.settled
            .and_then(|it| it.pose(room))
            .is_some_and(|it| Some(it) == self.board.poses[room])
    }

    /// Places the rooms. It gives up when it makes no more progress, or the effort is spent.
    pub fn run(
        mut self,
        nesting: &Nesting,
        blame: &mut Obstructions,
        rng: &mut Stream,
    ) -> Option<Arrangement> {
        let order = self.order(nesting, rng)?;
        let (mut most_placed, mut patience, mut urgent) = (0, PATIENCE, None);
        while let Some(room) =
            urgent.take().into_iter().chain(order.iter().copied()).find(|&room| self.is_ready(room))
        {
            if patience == 0 || self.problem.effort.is_spent() {
                self.board
                    .take_all_back(&order, |room| self.settled.is_some_and(|it| it.is_firm(room)));
                return None;
            }
            if !self.place(room, rng) {
                let open_loop = self.problem.graph.loop_through(room, |room| self.is_placed(room));
                blame.note(open_loop.unwrap_or(vec![room]));
                self.setbacks[room] = MOST_SETBACKS.min(self.setbacks[room] + 1);
                self.make_way(room, rng);
                (patience, urgent) = (patience - 1, Some(room));
            } else if self.board.placed > most_placed {
                most_placed = self.board.placed;
                patience = PATIENCE + most_placed / ROOMS_PER_PATIENCE;
            }
        }
        let free = Vec::from_iter((0..self.sketch.len()).filter(|&room| !self.is_settled(room)));
        straighten(self.problem, &mut self.board, &mut self.allotment, &free, rng);
        self.board.arrangement()
    }

    /// The order of placing: the loops from the inside out, and then the trees. An enclosed tree
    /// comes as early as it can, before the loop around it is drawn tight.
    fn order(&self, nesting: &Nesting, rng: &mut Stream) -> Option<Vec<usize>> {
        let PreparedTask { graph, branches, .. } = self.problem;
        let is_enclosed = |room: &usize| nesting.roles[*room] == LoopRole::Enclosed;
        let inner = Vec::from_iter(branches.core.iter().copied().filter(is_enclosed));
        let first = *rng.pick(&inner).or_else(|| rng.pick(&branches.core))?;
        let (early, late): (Vec<_>, _) =
            branches.hanging.iter().map(|&(room, _)| room).partition(is_enclosed);
        Some([vec![first], early, graph.loop_by_loop(&branches.core, first), late].concat())
    }

    fn is_placed(&self, room: usize) -> bool {
        self.board.poses[room].is_some()
    }

    fn is_ready(&self, room: usize) -> bool {
        let mut neighbours = self.problem.graph.neighbours(room).iter();
        !self.is_placed(room)
            && (self.board.placed == 0 || neighbours.any(|next| self.is_placed(next.room)))
    }

    /// How far a room should stand from its place in the sketch, to keep up with its neighbours.
    fn drift(&self, room: usize) -> Point {
        let (mut sum, mut pull) = (Point::default(), SKETCH_PULL);
        for next in self.problem.graph.neighbours(room) {
            if let Some(pose) = self.board.poses[next.room] {
                sum = sum + self.problem.centre(pose) - self.sketch[next.room];
                pull += 1.0;
            }
        }
        sum * (1.0 / pull)
    }

    fn place(&mut self, room: usize, rng: &mut Stream) -> bool {
        let (problem, leeway, drift) = (self.problem, self.leeway, self.drift(room));
        let mut noise = leeway.blend(NOISE) + NOISE_PER_SETBACK * self.setbacks[room] as f32;
        for draws in DRAWS {
            let keeps_prefab = problem.task.is_upright && draws == DRAWS[0];
            let proposals = self.board.without_stubs(room, |board| {
                let allotment = &self.allotment;
                let planned = |room| self.sketch[room] + drift;
                let surroundings =
                    &PlacedNeighbours::new(problem, board, allotment, room, planned, rng);
                Proposer {
                    problem,
                    allotment,
                    surroundings,
                    room,
                    draws,
                    noise,
                    leeway,
                    keeps_prefab,
                }
                .proposals(rng)
            });
            for proposal in proposals.iter().take(MOST_BUILDS) {
                if self.board.try_put(room, proposal.pose, &proposal.connections) {
                    self.allotment.change(room, proposal.pose.shape);
                    return true;
                }
            }
            noise += NOISE_PER_TRY;
        }
        false
    }

    /// Takes back some rooms near one that found no place. The more often that room has failed, the
    /// more are taken back.
    fn make_way(&mut self, room: usize, rng: &mut Stream) {
        self.problem.effort.spend(Work::Trial, self.sketch.len());
        let neighbours = self.problem.graph.neighbours(room);
        let target = self.sketch[room] + self.drift(room);
        let mut nearest = Vec::new();
        for (other, pose) in self.board.poses.iter().enumerate() {
            let Some(pose) = *pose else { continue };
            if self.is_settled(other) && self.settled.is_some_and(|it| it.holds(other)) {
                continue;
            }
            let is_linked = neighbours.iter().any(|next| next.room == other);
            let share = if is_linked { LINKED_NEARNESS } else { 1.0 };
            let distance = (self.problem.centre(pose) - target).length();
            nearest.push((distance * share * (0.5 + rng.unit()), other));
        }
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, other) in nearest.iter().take(1 + rng.below(self.setbacks[room]) as usize) {
            self.board.take_back(other);
        }
        self.keep_largest_piece();
    }

    /// Takes back every room outside the largest connected piece, since two pieces that were laid
    /// out apart would seldom meet again. Pieces with settled rooms did meet, and they all stay.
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
        pieces.sort_by_cached_key(Vec::len);
        if pieces.iter().flatten().any(|&room| self.is_settled(room)) {
            pieces.retain(|piece| !piece.iter().any(|&room| self.is_settled(room)));
        } else {
            pieces.pop();
        }
        pieces.into_iter().flatten().for_each(|room| self.board.take_back(room));
    }
}
