//! Passes that lay out walls and floor.

pub mod accrete;
pub mod branching_tree;
pub mod corridors;
mod doorways;
pub mod drawing;
pub mod fill;
mod footprint;
pub mod import;
pub mod maze;
pub mod partition;
pub mod rewrite;
pub mod rooms;
pub mod run;
pub mod scatter;
mod shared_walls;
pub mod templates;
pub mod walkers;
pub mod wfc;
mod wide_doorways;
