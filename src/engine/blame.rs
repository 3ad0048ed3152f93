//! Finds the pass that a designer would mend.
//!
//! For something out of reach, that is the pass after which it could no longer be reached, or else the one
//! that placed it. If `Corridors` or `Connect` ran later and left it apart, it is that pass.

use std::sync::Arc;

use super::Stage;
use crate::{
    grid::{Cell, Pieces, Touch},
    level::Map,
    progression::{Reach, Safety},
};

/// What a pass did that harmed the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Harm {
    BrokeTheWay,
    /// The pass is meant to join the floor, but left a piece of it apart.
    FailedToJoin,
    PlacedOutOfReach,
    CutOffFloor,
    MadeATrap,
}

impl Harm {
    /// Completes a sentence that begins with the pass's name.
    pub fn describe(self) -> &'static str {
        match self {
            Self::BrokeTheWay => "broke the way",
            Self::FailedToJoin => "left floor apart",
            Self::PlacedOutOfReach => "placed what cannot be reached",
            Self::CutOffFloor => "cut floor off",
            Self::MadeATrap => "made the trap",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Culprit {
    /// The pass's index in the stack.
    pub pass: usize,
    pub harm: Harm,
}

/// The pass that is to blame for an entity that cannot be reached in the final map.
pub fn for_missed_entity(stages: &[Arc<Stage>], cell: Cell) -> Option<Culprit> {
    let last = &stages.last()?.map;
    let start = last.start()?;
    let is_joined = |map: &Map| {
        let pieces = map.floor_pieces().of;
        map.is_walkable(cell) && pieces[cell] == pieces[start]
    };
    // Before there is a start, a cell is within reach if it is joined to where the start will be.
    let is_reached =
        |map: &Map| map.start().map_or_else(|| is_joined(map), |_| Reach::of(map).has(cell));
    let lost = first_of_last_run(stages, |map| !is_reached(map))?;
    let placer = placer_of(stages, cell)?;
    let was_floor_apart = placer.checked_sub(1).is_some_and(|earlier| {
        stages[earlier].map.is_walkable(cell) && !is_joined(&stages[earlier].map)
    });
    let blame = match lost {
        0 if was_floor_apart => {
            Culprit { pass: splitter_of(stages).unwrap_or(placer), harm: Harm::BrokeTheWay }
        }
        0 => Culprit { pass: placer, harm: Harm::PlacedOutOfReach },
        pass => Culprit { pass, harm: Harm::BrokeTheWay },
    };
    let apart_since = first_of_last_run(stages, |map| map.is_walkable(cell) && !is_joined(map));
    Some(apart_since.and_then(|pass| joiner_after(stages, pass)).unwrap_or(blame))
}

/// The pass that left floor cut off from the rest.
pub fn for_cut_off_floor(stages: &[Arc<Stage>]) -> Option<Culprit> {
    let pass = splitter_of(stages)?;
    Some(joiner_after(stages, pass).unwrap_or(Culprit { pass, harm: Harm::CutOffFloor }))
}

/// A clause that names the pass whose protected walls keep some floor from ever being joined to the
/// rest, if there is one. `map` is that of the last stage, or of the pass after it.
pub fn for_sealed_floor(stages: &[Arc<Stage>], map: &Map) -> Option<String> {
    let grid = map.grid;
    let parts = Pieces::of(grid, Touch::Edges, grid.scan(|cell| map.can_open(cell)));
    let main = parts.largest()?;
    let is_sealed = |cell: Cell| map.is_walkable(cell) && parts.of[cell] != main;
    let sealed = grid.cells().find(|&cell| is_sealed(cell))?;
    let is_its_wall = |&cell: &Cell| {
        let mut beside = grid.neighbours(cell, Touch::Edges);
        !map.can_open(cell) && beside.any(|near| parts.of[near] == parts.of[sealed])
    };
    let wall = grid.cells().find(is_its_wall)?;
    let drawing = &stages[first_of_last_run(stages, |map| !map.can_change(wall))?].node;
    Some(format!(
        "; {} seals the floor at {sealed} in protected walls: draw a gap in them, or turn `protect` off",
        drawing.in_message()
    ))
}

/// The pass since which a player could be stuck on a cell, as they can in the final map.
pub fn for_trap(stages: &[Arc<Stage>], cell: Cell) -> Option<Culprit> {
    let (_, earlier) = stages.split_last()?;
    let has_trap = |map: &Map| {
        map.exit().is_some() && Safety::of(&Reach::of(map)).traps().is_some_and(|it| it.has(cell))
    };
    let pass = first_of_last_run(earlier, has_trap).unwrap_or(earlier.len());
    Some(Culprit { pass, harm: Harm::MadeATrap })
}

/// The pass that put the entity on a cell of the final map, or else the cell's tile.
pub fn placer_of(stages: &[Arc<Stage>], cell: Cell) -> Option<usize> {
    first_of_last_run(stages, |map| map.entity_at(cell).is_some())
        .or_else(|| tile_placer_of(stages, cell))
}

/// The pass that laid the tile on a cell of the final map.
pub fn tile_placer_of(stages: &[Arc<Stage>], cell: Cell) -> Option<usize> {
    let tile = stages.last()?.map.cells()[cell];
    first_of_last_run(stages, |map| map.cells()[cell] == tile)
}

/// The pass that split the floor, if no later pass has joined it again.
fn splitter_of(stages: &[Arc<Stage>]) -> Option<usize> {
    first_of_last_run(stages, |map| map.floor_pieces().sizes.len() > 1)
}

/// The last pass after this one whose job is to join the floor.
fn joiner_after(stages: &[Arc<Stage>], pass: usize) -> Option<Culprit> {
    let joins = |&later: &usize| stages[later].has_run && stages[later].node.pass.joins_floor();
    let pass = (pass + 1..stages.len()).rfind(joins)?;
    Some(Culprit { pass, harm: Harm::FailedToJoin })
}

/// The index of the earliest stage from which something holds of every map to the end.
fn first_of_last_run(stages: &[Arc<Stage>], holds: impl Fn(&Map) -> bool) -> Option<usize> {
    (0..stages.len()).rev().take_while(|&index| holds(&stages[index].map)).last()
}
