//! How the workbench looks: colours, symbols and shared widgets. It knows no state or commands.

mod camera;
mod canvas_area;
pub mod cells;
pub mod legend;
pub mod pace_chart;
mod still;
mod surface;
mod symbols;
pub mod theme;
mod thumbnail;
mod typing;
pub mod widgets;

pub use camera::Camera;
pub use canvas_area::canvas_area;
pub use still::paint_scene;
pub use surface::{ScreenSurface, ScreenTransform, load_picture, texture_of};
pub use symbols::Symbol;
pub use thumbnail::{sample_image, thumbnail};
