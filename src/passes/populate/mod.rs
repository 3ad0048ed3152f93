//! Passes that place entities.

pub mod clearing;
pub mod sight;
pub mod spawner;
pub mod sprinkle;
pub mod start_and_exit;
pub mod walk_spawn;
