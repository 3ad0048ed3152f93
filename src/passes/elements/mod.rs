//! Map Elements: content placed after the structure, where the room graph allows it.

pub mod challenge_reward;
pub mod lock_and_key;
mod site;
