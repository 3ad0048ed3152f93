//! Mazes in whatever rock is left.

mod finishing;
mod growth;
mod lattice;

use self::lattice::Junctions;
use crate::{
    level::RegionKind,
    params::{Choice, choice, params, words::percent},
    passes::{Cx, Pass, Prerequisite, Scope, Shortfall},
};

const SECTION_TAG: &str = "maze";

choice! {
    /// How a maze grows.
    pub enum Method {
        /// Long winding passages, with few dead ends.
        Backtracker,
        /// Spreads out from one point, with many short dead ends.
        Prim,
        /// Every possible maze is equally likely.
        Wilson,
    }
}

params! {
    /// Fills the solid space with a perfect maze, and opens doors into the floor that is there.
    pub struct Maze {
        /// How it grows.
        method: Method = Method::Backtracker,
        /// The share of dead ends that are opened into loops.
        braid: f32 = 0.0 => share(),
        /// The share of the cells in dead ends that are filled in again, from their tips. At 1 only
        /// loops and the ways between rooms are left.
        prune: f32 = 0.0 => share(),
        /// Joins each piece of earlier floor to the maze, with as few doors as will do.
        doors: bool = true,
        /// The room graph sees the maze in sections of at least this many cells.
        section: u32 = 60 => within(4, 100_000_000).usually(10, 200),
        /// Counts the sections as rooms and not corridors, so that they can hold locks and keys.
        lockable: bool = true,
    }
}

impl Pass for Maze {
    fn summary(&self) -> String {
        let shares = [(self.braid, "braid"), (self.prune, "pruned")]
            .into_iter()
            .filter(|&(share, _)| share > 0.0);
        let shares: String =
            shares.map(|(share, name)| format!(", {} {name}", percent(share))).collect();
        format!("{}{shares}", self.method.variant().name)
    }

    fn check(&self, scope: &mut Scope) {
        scope.gives(Prerequisite::Floor);
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (before, mut lattice) = (cx.map.clone(), Junctions::of(&cx.map));
        let parts = lattice.parts();
        if parts.is_empty() {
            return Err(Shortfall::new("there is too little solid space for a maze"));
        }
        for part in &parts {
            match self.method {
                Method::Backtracker => growth::backtrack(cx, &mut lattice, part),
                Method::Prim => growth::prim(cx, &mut lattice, part),
                Method::Wilson => growth::wilson(cx, &mut lattice, part),
            }
        }
        finishing::braid(cx, &lattice, &parts, self.braid);
        if self.doors && before.walkable_cells().next().is_some() {
            finishing::open_doors(cx, &before, &parts);
        }
        finishing::prune(cx, &before, self.prune);
        let kind = if self.lockable { RegionKind::Room } else { RegionKind::Corridor };
        finishing::claim_sections(cx, &before, self.section, kind);
        cx.map.milestone(|_| "The maze is finished".to_owned());
        Ok(())
    }

    fn fixed_tags(&self) -> &'static [&'static str] {
        &[SECTION_TAG]
    }
}

#[cfg(test)]
mod tests;
