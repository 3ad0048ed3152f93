//! A body that covers several cells, seen from above.
//!
//! Its cell is its top left one. It may step where it can enter every cell that it comes on to, and
//! it touches all that it covers.

mod moves;
mod places;
#[cfg(test)]
mod tests;

pub use places::Ending;
