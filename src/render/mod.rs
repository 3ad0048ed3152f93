//! Draws a level. The canvas and the exports share this, and differ only in their [`Surface`].

mod ground;
mod hex_walls;
mod icons;
pub mod inks;
mod marks;
mod overlays;
mod raster;
mod square_walls;
mod strokes;
mod surface;

pub use icons::{draw_entity, draw_icon};
pub use marks::{draw_node, draw_ring};
pub use overlays::{Overlay, Overlays};
pub use raster::Raster;
pub use strokes::{Stroke, draw_strokes};
pub use surface::{Paint, Surface};

use crate::{analysis::Analysis, level::Map};

/// Below this many pixels a cell, cells are sampled as plain colours and not drawn as shapes.
pub const LEAST_DETAILED_CELL: f32 = 5.0;

/// A map, and what to show over it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub map: &'a Map,
    /// Without it, the overlays that depend on it are left out.
    pub analysis: Option<&'a Analysis>,
    pub overlays: &'a Overlays,
}

impl<'a> Scene<'a> {
    /// The analysis, if an overlay that needs it is on.
    fn showing(&self, overlay: Overlay) -> Option<&'a Analysis> {
        self.analysis.filter(|_| self.overlays.has(overlay))
    }
}
