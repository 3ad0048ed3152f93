//! Passes that lay out walls and floor.

pub mod branching_tree;
pub mod corridors;
mod doorways;
pub mod drawing;
pub mod fill;
mod footprint;
pub mod import;
pub mod rooms;
pub mod scatter;
pub mod templates;
