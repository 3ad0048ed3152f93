//! The passes that dress open land. See docs/outdoors.md.
//!
//! None changes a level's verdict, or which of its regions are linked: each works only on the
//! [inland](ground::Ground::is_inland) cells of one region, and leaves that region in one piece.

pub mod biome;
mod ground;
pub mod heights;
pub mod ledges;
pub mod rivers;
pub mod roads;
#[cfg(test)]
mod tests;
pub mod town;
pub mod vegetation;
