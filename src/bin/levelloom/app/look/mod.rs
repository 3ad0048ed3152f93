//! How the workbench looks: colours, symbols and shared widgets.

mod icon;
mod surface;
mod symbols;
pub mod theme;
pub mod widgets;

pub use icon::icon;
pub use surface::{Screen, View, load_picture, texture_of};
pub use symbols::Symbol;
