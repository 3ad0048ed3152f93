//! The map as plain colours: cached texture chunks from afar, and thumbnails.

use std::collections::HashMap;

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use crate::{
    app::look::{View, theme},
    grid::Point,
    level::{Map, TileId},
    render::{Overlays, Scene},
};

/// Texels along the side of a chunk.
const CHUNK: usize = 128;
const MOST_CHUNKS: usize = 1024;
#[derive(Default)]
pub struct FarView {
    shows: Option<(u64, Overlays, Option<String>)>,
    /// By the power of two of a texel's size, and place.
    chunks: HashMap<(i32, i32, i32), TextureHandle>,
}

impl FarView {
    pub fn draw(&mut self, painter: &Painter, view: View, scene: &Scene, revision: u64) {
        let shows =
            Some((revision, scene.overlays.clone(), scene.heat.map(|(name, _)| name.into())));
        if self.shows != shows || self.chunks.len() > MOST_CHUNKS {
            self.shows = shows;
            self.chunks.clear();
        }
        // A texel covers at least a point of the screen. Hexes need two to show their stagger.
        let finest = -i32::from(scene.map.grid.is_hex());
        let power = ((1.0 / view.scale).log2().ceil() as i32).max(finest);
        let texel = 2_f32.powi(power);
        let side = texel * CHUNK as f32;
        let (seen, extent) = (painter.clip_rect(), scene.map.grid.extent());
        let (min, max) = (view.point_from(seen.min), view.point_from(seen.max));
        let chunks = |from: f32, to: f32| (from.max(0.0) / side) as i32..(to / side).ceil() as i32;
        for row in chunks(min.y, max.y.min(extent.y)) {
            for column in chunks(min.x, max.x.min(extent.x)) {
                let corner = Point::new(column as f32, row as f32) * side;
                let texture = self.chunks.entry((power, column, row)).or_insert_with(|| {
                    let colour = |point| scene.sample(corner + point).map(theme::of);
                    painter.ctx().load_texture(
                        "chunk",
                        sampled([CHUNK; 2], texel, colour),
                        TextureOptions::NEAREST,
                    )
                });
                let place =
                    [corner, corner + Point::new(side, side)].map(|point| view.screen_from(point));
                let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                painter.image(texture.id(), Rect::from_points(&place), whole, Color32::WHITE);
            }
        }
    }
}

fn sampled(size: [usize; 2], texel: f32, colour: impl Fn(Point) -> Option<Color32>) -> ColorImage {
    let middle = |x: usize, y: usize| Point::new(x as f32 + 0.5, y as f32 + 0.5) * texel;
    let points = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| middle(x, y)));
    ColorImage::new(size, points.map(|point| colour(point).unwrap_or_default()).collect())
}

/// A level or a field, `side` texels long. Floor is brightened and entities enlarged, to read at
/// that size.
pub fn thumbnail(map: &Map, field: Option<&str>, side: f32) -> ColorImage {
    let overlays = Overlays::default();
    let scene = Scene::new(map, None, &overlays).with_field(field);
    let extent = map.grid.extent();
    let texel = extent.x.max(extent.y) / side;
    let size = [extent.x, extent.y].map(|side| ((side / texel) as usize).max(1));
    let mut image = sampled(size, texel, |point| {
        let colour = scene.sample(point)?;
        let is_floor =
            scene.heat.is_none() && map.cells()[map.grid.cell_at(point)] == TileId::FLOOR;
        Some(theme::of(if is_floor { colour.mix(map.tiles.palette.outline, 0.45) } else { colour }))
    });
    let reach = (side.sqrt() * if map.entities().len() > 40 { 0.15 } else { 0.3 }) as usize;
    for entity in map.entities() {
        let centre = map.grid.centre(entity.cell) * (1.0 / texel);
        let near = |at: f32, side: usize| {
            (at as usize).saturating_sub(reach)..(at as usize + reach).min(side)
        };
        for y in near(centre.y, size[1]) {
            near(centre.x, size[0]).for_each(|x| image[(x, y)] = theme::of(entity.colour));
        }
    }
    image
}
