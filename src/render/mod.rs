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
mod players;
mod raster;
mod route;
mod secrets;
mod silhouettes;
mod sprites;
mod strokes;
mod surface;
mod walls;

pub use atlas::{ATLAS_LAYERS, WallPictures, cell_size, has_diagram, tile_layers, tile_map};
pub use icons::{draw_entity, draw_icon};
pub use marks::{draw_node, draw_ring};
pub use overlays::{Overlay, Overlays};
pub use plan::{LINK_LENGTH, plan_positions};
pub use players::{players_map, revealed_map};
pub use raster::Raster;
pub use route::draw_arrowhead;
pub use secrets::hidden_cells;
pub use sprites::draw_sprite;
pub use strokes::{IconStroke, draw_strokes};
pub use surface::{Paint, Surface};

use crate::{
    analysis::Analysis,
    art::LevelArt,
    grid::{Bounds, Cell, Layer},
    level::Map,
    params::Colour,
    tiling::Tiler,
};

/// Below this many pixels a cell, cells are sampled as plain colours, unless their sprites are as small.
pub const LEAST_DETAILED_CELL: f32 = 5.0;

/// A map, and what to show over it.
pub struct Scene<'a> {
    pub map: &'a Map,
    /// The map's analysis. Without one, the overlays that depend on it are left out.
    pub analysis: Option<&'a Analysis>,
    pub overlays: &'a Overlays,
    /// The field that is shown as a heat map in place of the tiles.
    pub heat: Option<(&'a str, &'a Layer<f32>)>,
    /// What chooses the map's sprites, if its art is shown.
    pub tiler: Option<Tiler<'a>>,
    /// The rectangle and the scene of each level of a whole world, row by row, if each is shown in its own art.
    levels: Vec<(Bounds, Self)>,
}

impl<'a> Scene<'a> {
    /// A scene of the diagram.
    pub fn new(map: &'a Map, analysis: Option<&'a Analysis>, overlays: &'a Overlays) -> Self {
        Self { map, analysis, overlays, heat: None, tiler: None, levels: Vec::new() }
            .with_field(overlays.field.as_deref())
    }

    /// Shows the map in this art, unless the overlays ask for the diagram.
    pub fn with_art(self, art: &'a LevelArt) -> Self {
        if self.overlays.is_diagram {
            return self;
        }
        let tiler = |art| Tiler::of(self.map, art).filter(Tiler::can_be_drawn);
        let level = |(bounds, art)| {
            let tiler = tiler(art).map(|it| it.within(bounds));
            (bounds, Self { tiler, levels: Vec::new(), ..self })
        };
        Self { tiler: tiler(art), levels: art.of_levels(self.map).map(level).collect(), ..self }
    }

    /// Has the art show some cells as wall whatever they are, such as secret doors that are not yet found.
    pub fn wall_up(&mut self, cells: &[Cell]) {
        self.tiler.iter_mut().for_each(|tiler| tiler.walled.extend(cells));
        self.levels.iter_mut().for_each(|(_, level)| level.wall_up(cells));
    }

    /// The scene of the level that a cell is in, if that has one of its own.
    pub fn at(&self, cell: Cell) -> &Self {
        let last_up_to = |y, x| {
            self.levels[..self.levels.partition_point(|it| (it.0.min.y, it.0.min.x) <= (y, x))]
                .last()
        };
        let level = last_up_to(cell.y, i32::MAX).and_then(|(row, _)| last_up_to(row.min.y, cell.x));
        level.filter(|it| it.0.contains(cell)).map_or(self, |it| &it.1)
    }

    /// Whether the diagram is drawn, either alone or beneath the art.
    fn has_diagram(&self) -> bool {
        self.tiler.as_ref().is_none_or(|tiler| tiler.is_over_diagram)
    }

    /// The colour behind the level.
    pub fn background(&self) -> Colour {
        self.tiler.as_ref().map_or(self.map.tiles.palette.rock, Tiler::background)
    }

    /// Whether cells of this many pixels are drawn as shapes and sprites, and not as plain colours.
    pub fn is_detailed_at(&self, cell_size: f32) -> bool {
        let own = self.tiler.as_ref().map_or(f32::MAX, |tiler| tiler.cell_size.0 as f32);
        cell_size >= LEAST_DETAILED_CELL.min(own)
    }

    /// Shows the named field as a heat map, if the map has such a field.
    pub fn with_field(self, name: Option<&str>) -> Self {
        Self {
            heat: self.map.fields().find(|(field, _)| Some(*field) == name).or(self.heat),
            ..self
        }
    }

    /// The analysis, if an overlay that needs it is on.
    fn showing(&self, overlay: Overlay) -> Option<&'a Analysis> {
        if self.overlays.has(overlay) { self.analysis } else { None }
    }
}
