//! Map Elements: content placed after the structure, where the room graph allows it.
//!
//! A [`Definition`] is data. `placing` drives the steps that make an instance of it: `matcher`
//! finds rooms for its roles, `furnish` and `doors` plan their contents, `linking` links those,
//! `verify` tries the plan on a copy of the level, `commit` writes it, and `explain` tells the
//! designer why.
//!
//! Before the first tag or stamp, every region is claimed as it is, so that a pillar cannot split a cave's
//! chamber. A pass chooses among the cells that would be reached if the exit did not end the level, and then
//! refuses an item beyond it; leaving those cells out would change released levels. Seen from above, the
//! constraint `Before` supposes that small keys suffice and that switches are as wanted, and the instance is
//! then proved without supposing.

pub mod challenge_reward;
mod check;
mod commit;
mod constraint;
mod definition;
mod doors;
pub mod element;
mod explain;
mod furnish;
mod linking;
pub mod lock_and_key;
mod matcher;
mod missing_key;
mod passage;
mod placing;
mod room_facts;
mod stamp;
#[cfg(test)]
mod tests;
mod verify;

pub use commit::claim_regions;
pub use definition::{Content, Definition, RoomRole};
pub use passage::tile_for as tunnel_tile;
