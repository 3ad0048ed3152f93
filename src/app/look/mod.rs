//! How the workbench looks: colours, symbols and shared widgets.

mod surface;
mod symbols;
pub mod theme;
pub mod widgets;

pub use surface::{Screen, View, load_picture, texture_of};
pub use symbols::Symbol;
