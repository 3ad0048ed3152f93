//! Passes that rework the floor that is there.

mod automaton;
pub mod border;
pub mod connect;
pub mod grow;
pub mod keep_largest;
pub mod life;
pub mod mirror;
pub mod remove_specks;
mod rings;
pub mod shrink;
