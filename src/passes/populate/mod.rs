//! Passes that place entities.

pub mod spawner;
pub mod sprinkle;
pub mod start_and_exit;
