//! How the workbench looks: colours, symbols and shared widgets.

mod surface;
mod symbols;
pub mod theme;
pub mod widgets;

pub use surface::{Screen, View, texture_of};
pub use symbols::Symbol;
