//! Painting on the map. Every stroke ends up in a `Drawing` pass.

mod own_values;
mod palette;
mod shapes;
mod tracker;

pub use own_values::own_values;
pub use palette::{
    entity_buttons, entity_settings, mechanisms, palette, things, tool_button, toolbar,
};
pub use tracker::StrokeTracker;
