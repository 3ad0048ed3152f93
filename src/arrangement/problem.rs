//! A task made ready for the search, and the errors that show without one.

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;

use super::{
    ArrangementError, ArrangementTask, crossing_links,
    door::Pose,
    effort::Effort,
    footprint::{Fitting, PreparedShape},
    graph::{Branches, Graph},
    lattice::AxialGrid,
};
use crate::{
    grid::{Cell, Point},
    progress::checkpoint,
};

pub struct PreparedTask<'a> {
    pub task: ArrangementTask<'a>,
    pub lattice: AxialGrid,
    pub graph: Graph,
    pub branches: Branches,
    /// The prepared form of each of the task's shapes.
    pub footprints: Vec<&'a PreparedShape>,
    /// For each room, those of its shapes that have the doors for its links.
    pub choices: Vec<Vec<usize>>,
    /// Whether a corridor between doors of its own width keeps that width right up to them.
    pub keeps_width: bool,
    /// What the search may still spend.
    pub effort: Effort,
}

impl ArrangementTask<'_> {
    /// Whether a room's door for a link may go on a site of one of its shapes.
    pub(super) fn allows(&self, shape: usize, site: usize, link: usize, room: usize) -> bool {
        self.door_uses.get(link).is_none_or(|uses| {
            let door = uses[usize::from(self.links[link][1] == room)];
            !self.shapes[shape].sites[site].refuses.contains(&door)
        })
    }

    pub(super) fn may_share_a_door(&self, link: usize) -> bool {
        self.settled.is_none_or(|settled| !settled.apart.contains(&link))
    }

    pub(super) fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked.is_some_and(|blocked| blocked.get(cell) != Some(false))
    }
}

impl<'a> PreparedTask<'a> {
    pub fn new(task: &ArrangementTask<'a>) -> Result<Self, ArrangementError> {
        if let Some(links) = crossing_links(task.rooms.len(), task.links) {
            return Err(ArrangementError::MustCross { links });
        }
        let (lattice, graph) =
            (AxialGrid::new(task.grid), Graph::new(task.rooms.len(), task.links));
        let mut problem = Self {
            task: *task,
            footprints: task.shapes.iter().map(|shape| shape.prepared(&lattice)).collect(),
            choices: task.rooms.to_vec(),
            branches: graph.branches(),
            keeps_width: false,
            effort: Effort::new(0),
            lattice,
            graph,
        };
        problem.drop_shapes_with_too_few_doors()?;
        problem.drop_shapes_whose_doors_do_not_fit()?;
        Ok(problem)
    }

    fn drop_shapes_with_too_few_doors(&mut self) -> Result<(), ArrangementError> {
        let degree = |room| self.graph.neighbours(room).len();
        let enough = (0..self.graph.rooms()).map(degree).max().unwrap_or(0);
        let shapes = self.footprints.iter().zip(self.task.shapes);
        let most_doors = Vec::from_iter(
            shapes.map(|(footprint, shape)| footprint.most_doors(shape, enough, &self.lattice)),
        );
        for (room, choices) in self.choices.iter_mut().enumerate() {
            let doors = choices.iter().map(|&shape| most_doors[shape]).max().unwrap_or(0);
            if doors < degree(room) {
                return Err(ArrangementError::TooManyLinks { room, doors });
            }
            choices.retain(|&shape| most_doors[shape] >= degree(room));
        }
        Ok(())
    }

    fn drop_shapes_whose_doors_do_not_fit(&mut self) -> Result<(), ArrangementError> {
        // A library has many shapes, but few different sets of fittings.
        let (mut sets, mut numbers, mut own) = (Vec::new(), BTreeMap::new(), Vec::new());
        let number_of = |footprint: &&PreparedShape| {
            own.clear();
            own.extend(footprint.doorways.iter().map(|doorway| doorway.fitting));
            own.dedup();
            numbers.get(&own).copied().unwrap_or_else(|| {
                sets.push(own.clone());
                *numbers.entry(own.clone()).or_insert(sets.len() - 1)
            })
        };
        let set_of = Vec::from_iter(self.footprints.iter().map(number_of));
        let sets_among = |shapes: &Vec<usize>| {
            let mut found = FixedBitSet::with_capacity(sets.len());
            shapes.iter().for_each(|&shape| found.insert(set_of[shape]));
            found
        };
        let mut left = Vec::from_iter(self.choices.iter().map(sets_among));
        let can_bend = self.task.corridors.1 >= 2;
        let fit = |a: Fitting, b: Fitting| {
            if can_bend { a.suits(b) } else { a.mirrors(b, &self.lattice) }
        };
        for (link, &[a, b]) in self.task.links.iter().enumerate() {
            checkpoint();
            for (room, other) in [(a, b), (b, a)] {
                let offered = BTreeSet::from_iter(left[other].ones().flat_map(|set| &sets[set]));
                let fits =
                    |&set: &usize| sets[set].iter().any(|&a| offered.iter().any(|&&b| fit(a, b)));
                left[room] = left[room].ones().filter(fits).collect();
                if left[room].is_clear() {
                    return Err(ArrangementError::NoFittingDoors { link });
                }
            }
        }
        for (choices, left) in self.choices.iter_mut().zip(left) {
            choices.retain(|&shape| left.contains(set_of[shape]));
        }
        Ok(())
    }

    /// The middle of a room in the plane.
    pub fn centre(&self, pose: Pose) -> Point {
        self.lattice.point(pose.origin) + self.footprints[pose.shape].centre
    }

    /// The cells that the rooms and corridors take up at the very least.
    pub fn least_area(&self) -> f32 {
        let least = |choices: &Vec<usize>| {
            choices.iter().map(|&shape| self.footprints[shape].area).fold(f32::MAX, f32::min)
        };
        let corridors =
            self.task.links.len() as f32 * self.task.corridors.0.saturating_sub(1) as f32;
        self.choices.iter().map(least).sum::<f32>() + corridors
    }

    /// The cells that are within the bounds and not blocked.
    pub fn open_area(&self) -> f32 {
        let (width, height) = self.task.bounds.size();
        if self.task.blocked.is_none() {
            return width.max(0) as f32 * height.max(0) as f32;
        }
        self.task.bounds.cells().filter(|&cell| !self.task.is_blocked(cell)).count() as f32
    }
}
