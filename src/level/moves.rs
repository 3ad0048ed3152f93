//! How a player gets about.

use crate::params::{choice, params};

choice! {
    /// How a player moves on a square grid. On a hex grid a player moves six ways.
    pub enum Moves {
        /// Up, down, left and right.
        Four,
        /// Diagonals too, even between two walls.
        Eight,
        Platformer(Jump),
    }
}

params! {
    /// Seen from the side: walk, fall, climb and jump.
    pub struct Jump {
        /// How many cells a jump rises.
        [always] jump_height: u32 = 2 => within(0, 16).usually(0, 6),
        /// How many cells a jump carries sideways at its top.
        [always] jump_width: u32 = 3 => within(0, 16).usually(0, 6),
    }
}
