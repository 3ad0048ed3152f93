//! What a stack is written with.

pub mod group;
pub mod node;
