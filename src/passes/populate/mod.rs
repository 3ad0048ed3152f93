//! Passes that place entities.

pub mod clearing;
pub mod containers;
pub mod furnish;
pub mod quota;
pub mod sight;
pub mod spawner;
mod spots;
pub mod sprinkle;
pub mod start_and_exit;
pub mod walk_spawn;
