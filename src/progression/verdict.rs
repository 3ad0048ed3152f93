//! What has been proved of a level.

use super::state_sets::MOST_EXAMINED;
use crate::{
    grid::Cell,
    level::{EntityId, Map},
    params::words::{counted, spaced},
};

/// What has been proved of a level. A value is `None` where the search met its bound, or where an
/// import left out something that may bar the way, or a moving platform that may open one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the exit, and each key, lock, gate and item, is reached in some play.
    pub solvable: Option<bool>,
    /// Whether a player can always still get to the exit, whatever they have done, without finding
    /// another secret.
    pub never_stuck: Option<bool>,
}

/// Why a level is not solvable, or is not known to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NoStart,
    NoExit,
    /// The body overlaps something solid or deadly when it is put on the start.
    NoRoomAt(Cell),
    /// Something that a player must reach cannot be reached.
    OutOfReach {
        /// The entity that is most likely the cause.
        first: EntityId,
        /// How many others cannot be reached.
        others: usize,
        /// Whether the first could be reached if the exit did not end the level.
        is_past_exit: bool,
    },
    /// The search met its bound before it had reached everything, or the map lacks a barrier or a
    /// moving platform.
    Unknown,
}

impl Fault {
    pub fn describe(self, map: &Map) -> String {
        match self {
            Self::NoStart => "there is no start".into(),
            Self::NoExit => "there is no exit".into(),
            Self::NoRoomAt(start) => {
                let (width, height) = (map.body.width, map.body.height);
                format!("a body {width} wide and {height} tall does not fit the start at {start}")
            }
            Self::Unknown => match (map.left_out(), map.moving_platform()) {
                (Some(barriers), _) => format!(
                    "it is unknown whether the level can be finished: the import left out {barriers}, \
                     which may bar the way; say what that is in its `reading` or `mapping`"
                ),
                (None, Some(name)) => format!(
                    "it is unknown whether the level can always be finished: not without the moving \
                     platform {name}, which the proof leaves out; paint platforms along its path to \
                     stand for it"
                ),
                (None, None) => unknown_because("everything can be reached"),
            },
            Self::OutOfReach { first, others, is_past_exit } => {
                let mut things = format!("the {}", spaced(&map.entities()[first].name));
                if others > 0 {
                    things += &format!(" and {}", counted(others, "other thing"));
                }
                let cause = if is_past_exit { ", since the exit ends the level first" } else { "" };
                format!("{things} cannot be reached{cause}")
            }
        }
    }
}

/// Says that a question is undecided, why, and what would help.
pub fn unknown_because(question: &str) -> String {
    format!(
        "it is unknown whether {question}: the search stopped at its bound of {} million sets of \
         states; it would help to split the small keys into separate pools, to keep each switch \
         near its blocks, or to have fewer keys",
        MOST_EXAMINED / 1_000_000
    )
}
