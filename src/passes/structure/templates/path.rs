//! The critical path through the grid of rooms.

use super::side::Side::{self, Bottom, Left, Right, Top};
use crate::{
    grid::{Cell, Grid},
    random::Stream,
};

/// A room on the path.
#[derive(Clone, Copy, Debug)]
pub struct PathRoom {
    /// The room's column and row in the grid of rooms.
    pub position: Cell,
    /// The side that the path enters by, or `None` in the first room.
    pub way_in: Option<Side>,
    /// The side that the path leaves by, or `None` in the last room.
    pub way_out: Option<Side>,
}

/// A random path that starts in the top row and steps left, right or down. It ends when it would
/// step down from the bottom row.
pub fn walk(rooms: Grid, descent: f32, rng: &mut Stream) -> Vec<PathRoom> {
    let (mut position, mut way_in) = (Cell::new(rng.between(0, rooms.width - 1), 0), None);
    let mut path = Vec::new();
    // The path never turns back, so it visits no room twice.
    while rooms.contains(position) {
        let is_onward =
            |&side: &Side| Some(side) != way_in && rooms.contains(side.beyond(position));
        let sideways: Vec<Side> = [Left, Right].into_iter().filter(is_onward).collect();
        let step = rng.pick(&sideways).copied().filter(|_| !rng.chance(descent)).unwrap_or(Bottom);
        let next = step.beyond(position);
        path.push(PathRoom { position, way_in, way_out: rooms.contains(next).then_some(step) });
        (position, way_in) = (next, Some(step.opposite()));
    }
    path
}

/// Every set of openings that some path through these rooms needs in one template.
pub fn needed_openings(rooms: Grid) -> impl Iterator<Item = &'static [Side]> {
    /// The openings, and the fewest columns and rows of rooms that call for them.
    const NEEDS: [(&[Side], i32, i32); 10] = [
        (&[Left], 2, 1),
        (&[Right], 2, 1),
        (&[Top], 1, 2),
        (&[Bottom], 1, 2),
        (&[Left, Right], 3, 1),
        (&[Left, Bottom], 2, 2),
        (&[Right, Bottom], 2, 2),
        (&[Top, Left], 2, 2),
        (&[Top, Right], 2, 2),
        (&[Top, Bottom], 1, 3),
    ];
    let arises = move |&(_, columns, rows): &_| rooms.width >= columns && rooms.height >= rows;
    NEEDS.into_iter().filter(arises).map(|(sides, ..)| sides)
}
