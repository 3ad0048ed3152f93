//! Chooses which loops lie within which, so that they enclose as few rooms as they can.
//!
//! A loop must stretch around all that it encloses, and its corridors are only so long. Think of
//! each enclosed room as a spring of water, which seeps across links to the outside: the pressure
//! is high where many rooms lie within few links. Parts of the graph are turned over, or moved to
//! another face, to lower it.

use super::{
    drawing::PlanarDrawing,
    effort::{Effort, Work},
    planarity::embed,
    problem::PreparedTask,
};
use crate::random::Stream;

/// The most changes that are tried for each loop.
const CHANGES_PER_LOOP: usize = 60;
/// A bound on the changes times the darts, so that a huge graph takes a bounded time.
const MOST_WEIGHINGS: usize = 500_000;
/// At first, a change may raise the strain by up to this many times what it was.
const TOLERANCE: f32 = 1.6;
/// How often the pressure is passed from face to face.
const SWEEPS: usize = 8;

/// How a room stands to the loops.
#[derive(Clone, Copy, PartialEq)]
pub enum LoopRole {
    Free,
    /// The room is on a loop that has rooms within it.
    Enclosing,
    Enclosed,
}

/// The links of the graph's core, and a way to draw them in which none cross.
pub struct Nesting {
    pub links: Vec<[usize; 2]>,
    /// The drawing of the core, or `None` if the graph is a tree.
    pub drawing: Option<PlanarDrawing>,
    /// The role of each room of the whole graph.
    pub roles: Vec<LoopRole>,
}

impl Nesting {
    pub fn choose(problem: &PreparedTask, rng: &mut Stream) -> Self {
        let (rooms, branches) = (problem.graph.rooms(), &problem.branches);
        let is_core = |room: &usize| branches.core.binary_search(room).is_ok();
        let mut links = problem.task.links.to_vec();
        links.retain(|link| link.iter().all(is_core));
        // Another order of the links, and other weights, give another result.
        rng.shuffle(&mut links);
        let Some(embedding) = embed(rooms, &links).filter(|_| !links.is_empty()) else {
            return Self { links, drawing: None, roles: vec![LoopRole::Free; rooms] };
        };
        let weights = branches.sizes.iter().map(|&size| size as f32 * (1.0 + rng.unit()));
        let mut degrees = vec![0.0; rooms];
        links.as_flattened().iter().for_each(|&room| degrees[room] += 1.0);
        let shares = Vec::from_iter(weights.zip(degrees).map(|(weight, degree)| weight / degree));
        let core = Core { room_of: links.as_flattened(), shares };
        let first = PlanarDrawing::new(embedding, rng.index(core.room_of.len()));
        let drawing = core.annealed(first, &problem.effort, rng);
        let mut roles = core.roles(&drawing);
        for &(room, parent) in &branches.hanging {
            if roles[parent] == LoopRole::Enclosed {
                roles[room] = LoopRole::Enclosed;
            }
        }
        Self { links, drawing: Some(drawing), roles }
    }
}

struct Core<'a> {
    /// For each dart, the room that it leaves.
    room_of: &'a [usize],
    /// For each room, about how many rooms are enclosed if it is, divided among its darts.
    shares: Vec<f32>,
}

impl Core<'_> {
    /// The drawing of least strain that a walk from this one comes by.
    fn annealed(
        &self,
        mut drawing: PlanarDrawing,
        effort: &Effort,
        rng: &mut Stream,
    ) -> PlanarDrawing {
        let darts = self.room_of.len();
        let changes = (CHANGES_PER_LOOP * (drawing.faces.count - 1)).min(MOST_WEIGHINGS / darts);
        let forks = Vec::from_iter((0..darts).filter(|&dart| drawing.embedding.is_fork(dart)));
        let mut strain = self.strain(&drawing);
        let (mut least, mut best) = (strain, drawing.clone());
        for left in (0..changes).rev() {
            let Some(&dart) = rng.pick(&forks).filter(|_| least > 0.0) else { break };
            let Some(changed) = drawing.changed(dart, self.room_of, rng) else { continue };
            effort.spend(Work::Weighing, darts);
            let tolerance = TOLERANCE * rng.unit() * rng.unit() * left as f32 / changes as f32;
            let new_strain = self.strain(&changed);
            if new_strain <= strain * (1.0 + tolerance) {
                (drawing, strain) = (changed, new_strain);
            }
            if strain < least {
                (least, best) = (strain, drawing.clone());
            }
        }
        best
    }

    /// For each face, the weight of the enclosed rooms that it must hold.
    fn loads(&self, PlanarDrawing { embedding, faces, outer_dart }: &PlanarDrawing) -> Vec<f32> {
        let mut shares = self.shares.clone();
        embedding.face(*outer_dart).for_each(|dart| shares[self.room_of[dart]] = 0.0);
        let mut loads = vec![0.0; faces.count];
        for (&face, &room) in faces.of_dart.iter().zip(self.room_of) {
            loads[face] += shares[room];
        }
        loads
    }

    /// The sum over the faces of load times pressure.
    fn strain(&self, drawing: &PlanarDrawing) -> f32 {
        let (loads, face_of) = (self.loads(drawing), &drawing.faces.of_dart);
        // Each inner face with its run in `beyond`, which has the face across each of its links.
        let (mut faces, mut beyond) = (Vec::new(), Vec::with_capacity(face_of.len()));
        let mut is_seen = vec![false; drawing.faces.count];
        is_seen[face_of[drawing.outer_dart]] = true;
        for (first, &face) in face_of.iter().enumerate() {
            if !std::mem::replace(&mut is_seen[face], true) {
                let (others, begin) =
                    (drawing.embedding.face(first).map(|dart| face_of[dart ^ 1]), beyond.len());
                beyond.extend(others.filter(|&other| other != face));
                faces.extend((beyond.len() > begin).then_some((face, begin..beyond.len())));
            }
        }
        let mut pressures = vec![0.0; drawing.faces.count];
        for _ in 0..SWEEPS {
            for (face, run) in &faces {
                let around: f32 = beyond[run.clone()].iter().map(|&other| pressures[other]).sum();
                pressures[*face] = (loads[*face] + around) / run.len() as f32;
            }
        }
        loads.iter().zip(pressures).map(|(load, pressure)| load * pressure).sum()
    }

    fn roles(&self, drawing: &PlanarDrawing) -> Vec<LoopRole> {
        let loads = self.loads(drawing);
        let mut roles = vec![LoopRole::Free; self.shares.len()];
        self.room_of.iter().for_each(|&room| roles[room] = LoopRole::Enclosed);
        for dart in drawing.embedding.face(drawing.outer_dart) {
            let is_loaded =
                drawing.embedding.around(dart).any(|d| loads[drawing.faces.of_dart[d]] > 0.0);
            roles[self.room_of[dart]] =
                if is_loaded { LoopRole::Enclosing } else { LoopRole::Free };
        }
        roles
    }
}
