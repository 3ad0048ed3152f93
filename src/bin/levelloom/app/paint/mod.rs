//! Painting on the map. Every stroke ends up in a `Drawing` pass.

mod palette;
mod shapes;
mod tracker;

pub use palette::{palette, toolbar};
pub use tracker::StrokeTracker;
