//! The colours of wall and floor.

use crate::params::{Colour, params};

params! {
    /// The colours of the two tiles that every project has.
    pub struct Palette {
        /// Solid rock, away from any floor.
        rock: Colour = Colour::hex(0x101216),
        /// A wall that borders floor.
        wall: Colour = Colour::hex(0x1d2129),
        /// The face of a wall.
        outline: Colour = Colour::hex(0xa9b3c6),
        /// Plain floor.
        floor: Colour = Colour::hex(0x3c4250),
        /// How strongly the faces of walls shine on what is near.
        glow: f32 = 0.0 => share(),
    }
}
