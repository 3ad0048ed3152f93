//! Lays out a graph of rooms: chooses a shape and a place for each, and joins them by doors and
//! corridors. It knows nothing of levels.
//!
//! The `search` goes in rounds. Each chooses a `nesting` of the loops and an `allotment` of shapes,
//! draws a `sketch` without crossings, and makes an `attempt` to place the rooms along it.
//!
//! Each round is looser than the last. The rooms of loops are placed first, and of up to a few hundred poses
//! for a room, shared walls and short, straight corridors are preferred. The caller's demands on a side
//! view's room reach this module only as the uses that each door site refuses.

mod allotment;
mod attempt;
mod blame;
mod board;
mod canvas;
mod corridor;
mod cost;
mod door;
mod drawing;
mod effort;
mod embedding;
mod extent;
mod footprint;
mod graph;
mod lattice;
mod leeway;
mod nesting;
mod planarity;
mod problem;
mod proposal;
mod search;
mod settled;
mod shape;
mod sketch;
mod steps;
mod straightening;
mod surroundings;
mod width;

pub use planarity::crossing_links;
pub use settled::{Hold, Settled, SettledRoom};
pub use shape::{Shape, ShapeSite};

use self::{problem::PreparedTask, steps::Log};
use crate::{
    grid::{Axial, Bounds, Cell, Grid, Layer, Point},
    random::Stream,
};

/// A graph of rooms, and the shapes and the space that they may use.
#[derive(Clone, Copy)]
pub struct ArrangementTask<'a> {
    pub grid: Grid,
    /// Every cell of a room, a corridor or a corridor's wall lies within this.
    pub bounds: Bounds,
    /// The cells that no room, corridor or corridor's wall may lie on.
    pub blocked: Option<&'a Layer<bool>>,
    pub shapes: &'a [Shape],
    /// For each prefab, the most rooms that may use it.
    pub limits: &'a [u32],
    /// For each room, the shapes that it may take. None of the lists is empty.
    pub rooms: &'a [Vec<usize>],
    /// The links of a connected graph, with no duplicates and none from a room to itself.
    pub links: &'a [[usize; 2]],
    /// For each end of each link, a number for what its door is used for. If no site refuses any,
    /// this may be empty.
    pub door_uses: &'a [[usize; 2]],
    /// Whether the rooms are seen from the side. The floor of a corridor is then level with that of its
    /// doors. Rooms also keep the prefabs that they drew, or those with doors on every side would
    /// crowd out the ones that cannot turn to face a neighbour.
    pub is_upright: bool,
    /// The range of a link's length, in steps from one door to the other. At 0 the two sites are
    /// the same cells of a shared wall.
    pub corridors: (u32, u32),
    /// The width of corridors, from 1 to 5. Doors stay as wide as their sites.
    pub corridor_width: u32,
    pub pin: Option<Pin<'a>>,
    /// The rooms that have their places already. With these there is no pin.
    pub settled: Option<&'a Settled>,
    /// Whether to record [`SearchReport::steps`]. It changes nothing else.
    pub wants_steps: bool,
}

/// A cell that one of the rooms should cover.
#[derive(Clone, Copy)]
pub struct Pin<'a> {
    pub room: usize,
    pub cell: Cell,
    /// For each shape, those of its cells that may lie there, the best first.
    pub spots: &'a [Vec<Axial>],
}

/// A room's shape and position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomPlacement {
    pub shape: usize,
    pub origin: Cell,
}

/// How a link is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Join {
    /// For each of the link's two rooms, an index into its shape's sites.
    pub sites: [usize; 2],
    /// The cells to dig between the doors. There are none if the doors coincide or adjoin.
    pub corridor: Vec<Cell>,
}

/// A placement for each room and a join for each link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    pub rooms: Vec<RoomPlacement>,
    pub joins: Vec<Join>,
}

/// One move of the search. Its cells may lie beyond the grid's edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SearchStep {
    /// Places a room, or moves it if it is placed already.
    Put {
        room: usize,
        at: RoomPlacement,
    },
    TakeBack {
        room: usize,
    },
    Dig {
        link: usize,
        corridor: Vec<Cell>,
    },
    Fill {
        link: usize,
    },
}

/// Why no arrangement was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArrangementError {
    /// These links cannot be drawn without a crossing.
    MustCross { links: Vec<usize> },
    /// No shape of this room can have a door for each link. `doors` is the most that one can.
    TooManyLinks { room: usize, doors: usize },
    /// The link's rooms have no two sites of one kind and width that can face each other.
    NoFittingDoors { link: usize },
    /// The limits leave no shape for this room.
    OverLimit { room: usize },
    /// The search kept failing on the loop of these rooms, which are in order.
    LoopWontClose { rooms: Vec<usize> },
    /// This room's neighbours hem it in.
    NoSpaceFor { room: usize },
    /// This room may not move, and has no space where it is, or no way to the other that may not.
    CannotStay { room: usize, other: Option<usize> },
    /// The effort ran out before any room had failed.
    TooManyRooms,
    /// The bounds are too small. `needs` is a size that would probably do.
    TooSmall { needs: (i32, i32) },
}

/// What the search found, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchReport {
    pub result: Result<Arrangement, ArrangementError>,
    /// A digest of the search. It replays to the arrangement, or else to the best partial one.
    pub steps: Vec<SearchStep>,
}

/// How many arrangements are tried for one that can be moved on to the pin.
const PIN_TRIES: u32 = 12;

/// Lays out the task's rooms on its pin, or if it has none or that fails, near the middle of its bounds.
pub fn arrange(task: &ArrangementTask, rng: &mut Stream) -> SearchReport {
    if task.rooms.is_empty() {
        let nothing = Arrangement { rooms: Vec::new(), joins: Vec::new() };
        return SearchReport { result: Ok(nothing), steps: Vec::new() };
    }
    let mut search = |keeps_width| {
        let mut log = Log::new(task.wants_steps);
        let result = PreparedTask::new(task).and_then(|problem| {
            search::solve(PreparedTask { keeps_width, ..problem }, &mut log, rng)
        });
        SearchReport { result, steps: log.into_steps(task) }
    };
    let mut outcome = search(task.pin.is_some() || task.is_upright);
    if task.pin.is_some() {
        for _ in 0..PIN_TRIES {
            if outcome.result.is_err() {
                break;
            } else if extent::move_to_pin(&mut outcome, task) {
                return outcome;
            }
            outcome = Some(search(true)).filter(|next| next.result.is_ok()).unwrap_or(outcome);
        }
    } else if !task.is_upright
        && outcome.result.as_ref().is_ok_and(|it| width::is_pinched(it, task))
    {
        // Corridors that may hug the walls beside their doors are shorter, so only a pinch rules
        // them out.
        outcome = search(true);
    }
    if task.settled.is_none() {
        extent::centre(&mut outcome, task);
    }
    outcome
}

/// A point for each of the task's rooms, such that no two straight links cross. No room or corridor is built.
pub fn sketch(task: &ArrangementTask, rng: &mut Stream) -> Result<Vec<Point>, ArrangementError> {
    Ok(search::sketch_only(PreparedTask::new(task)?, rng))
}

#[cfg(test)]
mod tests;
