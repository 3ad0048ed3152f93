//! Levels that begin as a graph: Flow and Cycles write a plan, and Layout builds it from prefabs. See
//! docs/flows.md.

mod building;
mod candidates;
mod chances;
pub(super) mod contents;
pub mod cycles;
mod demands;
mod editing;
pub mod flow;
mod flow_check;
mod from_level;
pub mod landscape;
pub mod layout;
mod layout_error;
pub mod pattern;
mod replay;
mod settling;
mod shafts;
mod upgrades;
pub mod vault_sites;
pub mod vaults;
mod verdict;
pub mod world;

pub use contents::PlanIcons;
pub use editing::{FlowLike, FlowPart};
pub use verdict::PlanVerdict;

#[cfg(test)]
mod tests;
