//! Passes that place entities.

pub mod start_and_exit;
