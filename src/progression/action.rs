//! What a player can do.

use super::side_view::LeapId;
use crate::{
    grid::{Block, Cell},
    level::{Diagonals, Map, Moves},
};

/// One move: a step to the next cell, a passage through a portal, or in a side view a whole flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
    pub(super) leap: Option<LeapId>,
    pub is_through_portal: bool,
}

impl Move {
    pub fn step(from: Cell, to: Cell) -> Self {
        Self { from, to, leap: None, is_through_portal: false }
    }

    /// Whether it goes through the air: a jump, a drop, a bounce or a dash.
    pub fn is_jump(self) -> bool {
        self.leap.is_some()
    }

    /// How many steps it counts as. A jump counts the columns and the rows that it crosses.
    pub fn length(self) -> u32 {
        let cells = self.from.x.abs_diff(self.to.x) + self.from.y.abs_diff(self.to.y);
        if self.is_jump() { cells.max(1) } else { 1 }
    }

    /// Whether the move is a diagonal step that relies on the open cell beside it.
    pub fn cuts_corner(self, map: &Map) -> bool {
        map.moves == Moves::Eight(Diagonals { squeeze: false })
            && !self.is_through_portal
            && self.from.x != self.to.x
            && self.from.y != self.to.y
    }

    /// Of the cells that the player lands on, the one whose tile hurts most, or else slows most.
    pub fn footfall(self, map: &Map) -> Cell {
        let cost = |&cell: &Cell| (map.tile(cell).harm(), map.tile(cell).step_turns);
        match map.player_block() {
            Block::CELL => self.to,
            body => body.entered(self.from, self.to).max_by_key(cost).unwrap_or(self.to),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Move),
    /// Flips the switch that the player stands on, or opens a small lock or a secret door beside
    /// them.
    Use {
        from: Cell,
        target: Cell,
    },
}

impl Action {
    /// The cell that the player is on before the action.
    pub fn origin(self) -> Cell {
        match self {
            Self::Move(Move { from, .. }) | Self::Use { from, .. } => from,
        }
    }

    pub fn as_move(self) -> Option<Move> {
        if let Self::Move(step) = self { Some(step) } else { None }
    }
}
