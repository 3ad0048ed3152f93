//! Map Elements: content placed after the structure, where the room graph allows it.
//!
//! A [`Definition`] is data. The matcher finds rooms for its roles, `furnish` plans their
//! contents, and `placing` commits a plan only if the solver accepts it.

mod catalogue;
pub mod challenge_reward;
mod check;
mod constraint;
mod definition;
pub mod element;
mod furnish;
pub mod lock_and_key;
mod matcher;
pub mod pairs;
mod placing;
mod site;
#[cfg(test)]
mod tests;

pub use catalogue::{Include, SharedFile};
pub use definition::{Definition, Table};
