//! The map as plain colours: cached texture chunks from afar, and thumbnails.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Rect, TextureHandle, TextureOptions, pos2};
use levelloom::internal::{
    grid::{Grid, Point},
    render::{Overlays, Scene},
};

use crate::app::look::{ScreenTransform, sample_image, theme};

/// Texels along the side of a chunk.
const CHUNK: usize = 128;
const MOST_CHUNKS: usize = 1024;
/// How many chunks are sampled in one frame. The others show what they showed before until their turn.
const CHUNKS_A_FRAME: usize = 6;

/// The power of two of a texel's size, the column and the row.
type ChunkKey = (i32, i32, i32);

#[derive(Default)]
pub struct FarView {
    shows: Option<(u64, Overlays, Option<String>)>,
    grid: Option<Grid>,
    /// Rises whenever `shows` changes.
    version: u64,
    /// Each with the version that it shows.
    chunks: BTreeMap<ChunkKey, (u64, TextureHandle)>,
}

fn corners((power, column, row): ChunkKey) -> [Point; 2] {
    [0, 1].map(|more| {
        Point::new((column + more) as f32, (row + more) as f32) * (2_f32.powi(power) * CHUNK as f32)
    })
}

impl FarView {
    pub fn draw(&mut self, painter: &Painter, view: ScreenTransform, scene: &Scene, revision: u64) {
        let shows =
            Some((revision, scene.overlays.clone(), scene.heat.map(|(name, _)| name.into())));
        self.version += u64::from(std::mem::replace(&mut self.shows, shows) != self.shows);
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
        if stale.len() > CHUNKS_A_FRAME {
            painter.ctx().request_repaint();
        }
        for key in stale.into_iter().take(CHUNKS_A_FRAME) {
            let image = sample_image([CHUNK; 2], texel, |point| {
                scene.sample(corners(key)[0] + point).map(theme::of)
            });
            self.chunks.insert(
                key,
                (self.version, painter.ctx().load_texture("chunk", image, TextureOptions::NEAREST)),
            );
        }
        let has_gaps = wanted.iter().any(|key| !self.chunks.contains_key(key));
        let stand_ins = self.chunks.keys().rev().filter(|key| has_gaps && key.0 != power);
        for (&key, (_, texture)) in
            stand_ins.chain(&wanted).filter_map(|key| self.chunks.get_key_value(key))
        {
            let (place, whole) = (
                corners(key).map(|point| view.screen_from(point)),
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            );
            painter.image(texture.id(), Rect::from_points(&place), whole, Color32::WHITE);
        }
    }
}
