//! Rooms that a designer draws, of any outline. See docs/flows.md.
//!
//! A [`Prefab`] is the data. A [`Blueprint`] is a prefab read into cells, with its outer wall and
//! its door sites found. A [`Stock`] holds blueprints in all their orientations, and builds one where
//! a pass has found a place for it.

mod blueprint;
mod build;
mod catalogue;
mod crossing;
mod data;
mod generated;
mod preview;
mod source;
mod stock;
mod substitution;
#[cfg(test)]
mod tests;

pub use blueprint::{Blueprint, Part};
pub use build::BuiltRoom;
pub use catalogue::{Entry, Home};
pub use crossing::ladder_of;
pub use data::Prefab;
pub use generated::generated_prefabs;
pub use stock::Stock;
