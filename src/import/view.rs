//! From where a map is seen.

use crate::level::{Moves, Physics};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Above,
    Side,
}

impl View {
    pub fn of(moves: &Moves) -> Self {
        if moves.is_side_view() { Self::Side } else { Self::Above }
    }

    /// Replaces the moves with this view's usual ones, unless they already belong to it.
    pub fn apply_to(self, moves: &mut Moves) {
        match self {
            _ if self == Self::of(moves) => {}
            Self::Above => *moves = Moves::default(),
            Self::Side => *moves = Moves::Platformer(Physics::default()),
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Above => Self::Side,
            Self::Side => Self::Above,
        }
    }

    /// The view's name on the command line.
    pub fn word(self) -> &'static str {
        match self {
            Self::Above => "above",
            Self::Side => "side",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Above => "A player walks in every direction",
            Self::Side => "A player falls, jumps and climbs",
        }
    }

    pub fn phrase(self) -> &'static str {
        match self {
            Self::Above => "from above",
            Self::Side => "from the side",
        }
    }
}
