//! Spawn points and chunks, which make one drawn room turn out in many ways. Templates and prefabs
//! share them.

mod data;
mod legend;
mod roll;

pub use data::{Chunk, DoorSite, Spawn, SpawnPoint};
pub use legend::{CellSpec, CellSpecs, Legend, locate_problem};
pub use roll::{Occupant, Rolled, map_like, mirrored};
