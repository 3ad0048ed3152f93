//! What makes one way to place a room worse than another.
//!
//! Costs are in cells: one unit is as bad as standing one cell further from where the sketch says.

use super::door::DoorSpan;
use crate::grid::Point;

const STEP: f32 = 0.9;
/// The cost of a corridor's first bend and of later ones. A straight or L-shaped corridor looks
/// designed, and one with more bends does not.
const FIRST_BEND: f32 = 7.0;
const FURTHER_BEND: f32 = 11.0;
/// The cost of two doors in a row, which look like an error.
const DOUBLE_DOOR: f32 = 5.0;

/// The cost of each cell by which the way from a door to a room leads aside or back.
const ASIDE: f32 = 1.0;
/// The cost of each cell of the gap between a door and a room, and of each by which they overlap.
const GAP: f32 = 0.4;
const OVERLAP: f32 = 0.6;
/// The cost of each cell of a gap beyond a share of the longest corridor, which puts the link at
/// risk.
const OVERREACH: f32 = 1.2;
const SAFE_REACH: f32 = 0.5;

/// The cost of leaving the prefab that a room was allotted, and the most that taking a common one
/// adds.
const OTHER_PREFAB: f32 = 6.0;
const COMMON_PREFAB: f32 = 6.0;

/// The cost of a link between two doors. It grows with the length, except that a double door costs
/// more than a short corridor.
pub fn of_span(DoorSpan { length, bends }: DoorSpan) -> f32 {
    let double_door = if length == 1 { DOUBLE_DOOR } else { 0.0 };
    let bends = FIRST_BEND * bends.min(1) as f32 + FURTHER_BEND * bends.saturating_sub(1) as f32;
    at_least(length) + bends + double_door
}

/// A lower bound on the cost of any link of this length or more.
pub fn at_least(length: u32) -> f32 {
    STEP * length as f32
}

/// The cost of a door that faces `outward`, if its link is to a room of this radius whose middle
/// lies at `onward` from it.
pub fn of_aim(outward: Point, onward: Point, radius: f32, longest_corridor: u32) -> f32 {
    let distance = onward.length();
    let gap = distance - radius;
    ASIDE * (distance - onward.dot(outward)).max(0.0)
        + (GAP * gap).max(-OVERLAP * gap)
        + OVERREACH * (gap - SAFE_REACH * longest_corridor as f32).max(0.0)
}

/// The cost of changing to a prefab that `uses` rooms have already.
pub fn of_other_prefab(uses: u32) -> f32 {
    OTHER_PREFAB + COMMON_PREFAB * uses as f32 / (uses + 2) as f32
}
