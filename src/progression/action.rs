//! What a player can do.

use crate::{
    grid::{Block, Cell},
    level::{Diagonals, Map, Moves},
};

/// One move: a step, a fall of one cell, or a jump that rises and then goes sideways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
    pub is_jump: bool,
}

impl Move {
    pub fn step(from: Cell, to: Cell) -> Self {
        Self { from, to, is_jump: false }
    }

    /// Whether the move is a diagonal step that relies on the open cell beside it.
    pub fn cuts_corner(self, map: &Map) -> bool {
        map.moves == Moves::Eight(Diagonals { squeeze: false })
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

    /// The cells that it passes through, ending with `to`.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { from, to, is_jump } = self;
        std::iter::successors(Some(from), move |&at| match at {
            at if at == to => None,
            _ if !is_jump => Some(to),
            at if at.y > to.y => Some(at.shifted(0, -1)),
            at => Some(at.shifted((to.x - at.x).signum(), 0)),
        })
        .skip(1)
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
