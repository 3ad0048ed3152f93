//! Draws a level. The canvas and the exports share this, and differ only in their [`Surface`].

mod atlas;
mod ground;
mod hex_walls;
mod icons;
pub mod inks;
mod marks;
mod overlays;
mod patterns;
mod plan;
mod raster;
mod sprites;
mod square_walls;
mod strokes;
mod surface;

pub use atlas::{Placed, TileAtlas};
pub use icons::{draw_entity, draw_icon};
pub use marks::{draw_node, draw_ring};
pub use overlays::{Overlay, Overlays};
pub use plan::{LINK_LENGTH, plan_positions};
pub use raster::Raster;
pub use sprites::wall_masks;
pub use strokes::{Stroke, draw_strokes};
pub use surface::{Paint, Surface};

use crate::{analysis::Analysis, grid::Layer, level::Map};

/// Below this many pixels a cell, cells are sampled as plain colours and not drawn as shapes.
pub const LEAST_DETAILED_CELL: f32 = 5.0;

/// A map, and what to show over it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub map: &'a Map,
    /// The map's analysis. Without one, the overlays that depend on it are left out.
    pub analysis: Option<&'a Analysis>,
    pub overlays: &'a Overlays,
    /// The field that is shown as a heat map in place of the tiles.
    pub heat: Option<(&'a str, &'a Layer<f32>)>,
}

impl<'a> Scene<'a> {
    pub fn new(map: &'a Map, analysis: Option<&'a Analysis>, overlays: &'a Overlays) -> Self {
        Self { map, analysis, overlays, heat: None }.with_field(overlays.field.as_deref())
    }

    /// Shows this field, if the map has it.
    pub fn with_field(self, name: Option<&str>) -> Self {
        Self {
            heat: self.map.fields().find(|(field, _)| Some(*field) == name).or(self.heat),
            ..self
        }
    }

    /// The analysis, if an overlay that needs it is on.
    fn showing(&self, overlay: Overlay) -> Option<&'a Analysis> {
        self.analysis.filter(|_| self.overlays.has(overlay))
    }
}
