//! A doorway of a room that has a position, and how far it is from another.

use super::{
    footprint::{Fitting, SiteExit},
    problem::PreparedTask,
};
use crate::grid::Axial;

/// A shape and its position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pose {
    pub shape: usize,
    pub origin: Axial,
}

#[derive(Clone, Copy)]
pub struct PosedDoor {
    pub pose: Pose,
    pub site: usize,
    pub fitting: Fitting,
    /// The middle cell, and the cell just outside it.
    pub cell: Axial,
    pub porch: Axial,
}

/// The way between two doors if nothing stands in it.
#[derive(Clone, Copy)]
pub struct DoorSpan {
    pub length: u32,
    pub bends: u32,
}

impl Pose {
    pub fn door(self, doorway: &SiteExit) -> PosedDoor {
        let SiteExit { site, fitting, cell, porch, .. } = *doorway;
        PosedDoor {
            pose: self,
            site,
            fitting,
            cell: self.origin + cell,
            porch: self.origin + porch,
        }
    }
}

impl PosedDoor {
    pub fn cells<'a>(&self, problem: &PreparedTask<'a>) -> impl Iterator<Item = Axial> + use<'a> {
        let origin = self.pose.origin;
        let site = &problem.task.shapes[self.pose.shape].sites[self.site];
        site.cells.iter().map(move |&offset| origin + offset)
    }

    pub fn outward(&self) -> Axial {
        self.porch - self.cell
    }

    /// The way to another door, unless they do not fit or its length is out of range.
    pub fn span_to(&self, other: &Self, problem: &PreparedTask) -> Option<DoorSpan> {
        let (lattice, (shortest, longest)) = (&problem.lattice, problem.task.corridors);
        let offset = other.cell - self.cell;
        let direct = lattice.steps(offset);
        if direct > longest || direct < shortest || !self.fitting.suits(other.fitting) {
            return None;
        }
        let is_opposite = self.fitting.mirrors(other.fitting, lattice);
        let cell_pairs =
            || self.cells(problem).flat_map(|a| other.cells(problem).map(move |b| b - a));
        let is_too_near = || {
            self.fitting.width > 1 && cell_pairs().any(|offset| lattice.steps(offset) < shortest)
        };
        if is_opposite && offset == lattice.stride(self.fitting.facing, direct as i32) {
            // Rows of hexes with the same ends may zigzag differently.
            let is_congruent =
                || self.cells(problem).all(|a| other.cells(problem).any(|b| b - a == offset));
            let is_sound = (direct > 1 || is_congruent()) && !is_too_near();
            return is_sound.then_some(DoorSpan { length: direct, bends: 0 });
        }
        let between = other.porch - self.porch;
        let length = lattice.steps(between) + 2;
        if direct < 2 || length > longest || is_too_near() {
            return None;
        }
        let faces_away = |outward, onward| {
            u32::from(lattice.steps(onward - outward) > lattice.steps(onward + outward))
        };
        let turns_back = faces_away(self.outward(), between)
            + faces_away(other.outward(), self.porch - other.porch);
        Some(DoorSpan { length, bends: 1 + u32::from(is_opposite) + 2 * turns_back })
    }
}
