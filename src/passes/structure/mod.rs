//! Passes that lay out walls and floor.

pub mod corridors;
mod doorways;
pub mod drawing;
pub mod fill;
mod footprint;
pub mod rooms;
