//! Draws a zoomed-out map in plain colours, from cached chunks of texture.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Rect, TextureHandle, TextureOptions};

use crate::{
    app::look::{ScreenTransform, sample_image, theme, widgets::WHOLE_TEXTURE},
    grid::{Grid, Point},
    render::{Overlays, Scene},
};

/// Texels along the side of a chunk.
const CHUNK: usize = 128;
const MOST_CHUNKS: usize = 1024;
/// How many chunks are sampled in one frame. The others keep their old image for now.
const CHUNKS_PER_FRAME: usize = 6;

/// The base-two logarithm of a chunk's texel size, and the chunk's column and row.
type ChunkKey = (i32, i32, i32);

#[derive(Default)]
pub struct FarView {
    contents: Option<(u64, Overlays, Option<String>)>,
    grid: Option<Grid>,
    /// A number that rises whenever `contents` changes.
    version: u64,
    /// Each chunk's texture, with the version that it was sampled at.
    chunks: BTreeMap<ChunkKey, (u64, TextureHandle)>,
}

fn corners((power, column, row): ChunkKey) -> [Point; 2] {
    [0, 1].map(|more| {
        Point::new((column + more) as f32, (row + more) as f32) * (2_f32.powi(power) * CHUNK as f32)
    })
}

impl FarView {
    pub fn draw(&mut self, painter: &Painter, view: ScreenTransform, scene: &Scene, revision: u64) {
        let contents =
            Some((revision, scene.overlays.clone(), scene.heat.map(|(name, _)| name.into())));
        self.version += u64::from(std::mem::replace(&mut self.contents, contents) != self.contents);
        if self.grid.replace(scene.map.grid) != self.grid || self.chunks.len() > MOST_CHUNKS {
            self.chunks.clear();
        }
        // A texel covers at least a point of the screen. Hexes need two to show their stagger.
        let finest = -i32::from(scene.map.grid.is_hex());
        let power = ((1.0 / view.scale).log2().ceil() as i32).max(finest);
        let (texel, seen, extent) =
            (2_f32.powi(power), painter.clip_rect(), scene.map.grid.extent());
        let (min, max, side) =
            (view.point_from(seen.min), view.point_from(seen.max), texel * CHUNK as f32);
        let along = |from: f32, to: f32| (from.max(0.0) / side) as i32..(to / side).ceil() as i32;
        let rows = along(min.y, max.y.min(extent.y));
        let wanted = Vec::from_iter(rows.flat_map(|row| {
            along(min.x, max.x.min(extent.x)).map(move |column| (power, column, row))
        }));

        let version_of = |key: &ChunkKey| self.chunks.get(key).map(|&(version, _)| version);
        let mut stale = Vec::from_iter(
            wanted.iter().copied().filter(|key| version_of(key) != Some(self.version)),
        );
        stale.sort_by_key(version_of);
        if stale.len() > CHUNKS_PER_FRAME {
            painter.ctx().request_repaint();
        }
        for key in stale.into_iter().take(CHUNKS_PER_FRAME) {
            let image = sample_image([CHUNK; 2], texel, |point| {
                scene.sample(corners(key)[0] + point).map(theme::of)
            });
            self.chunks.insert(
                key,
                (self.version, painter.ctx().load_texture("chunk", image, TextureOptions::NEAREST)),
            );
        }
        let has_gaps = wanted.iter().any(|key| !self.chunks.contains_key(key));
        let fallbacks = self.chunks.keys().rev().filter(|key| has_gaps && key.0 != power);
        for (&key, (_, texture)) in
            fallbacks.chain(&wanted).filter_map(|key| self.chunks.get_key_value(key))
        {
            let place = corners(key).map(|point| view.screen_from(point));
            painter.image(texture.id(), Rect::from_points(&place), WHOLE_TEXTURE, Color32::WHITE);
        }
    }
}
