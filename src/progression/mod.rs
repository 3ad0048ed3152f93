//! What bars a player's way, and the proof that nobody gets stuck. See docs/progression.md.
//!
//! [`Rules`] says what a player may do on a cell, and is all that the playtest needs. A [`Model`]
//! merges the cells that play alike into the places of a small graph, whose edges take their
//! conditions and effects from those rules. [`Reach`] searches that graph forward, and [`Safety`]
//! backward. A [`Route`] and a [`Witness`] turn what they found back into actions. Both
//! search over sets of inventories, unless a flood or a count of small keys can answer.

mod action;
mod components;
mod contact;
mod counting;
mod exit_search;
mod fact;
mod fixtures;
mod flood;
mod guide;
mod model;
mod obstacle;
mod obstructions;
mod places;
mod portals;
mod reach;
mod route;
mod rules;
mod safety;
mod search;
pub mod side_view;
mod state_sets;
mod trail;
mod traps;
mod verdict;
mod walker;
mod wide;
mod witness;

pub use action::{Action, Move};
pub use exit_search::ExitSearch;
pub use fact::{Fact, FactKind, Inventory, State};
pub use model::{Model, Omissions};
pub use obstructions::obstructions;
pub use reach::Reach;
pub use route::Route;
pub use rules::Rules;
pub use safety::Safety;
pub use side_view::{Flight, FlightPoint, Input};
pub use traps::Traps;
pub use verdict::{Fault, Verdict, unknown_because};
pub use witness::Witness;

#[cfg(test)]
pub mod random_maps;
#[cfg(test)]
pub mod reference;
#[cfg(test)]
mod tests;
