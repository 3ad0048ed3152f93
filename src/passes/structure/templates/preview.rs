//! What an editor shows beside one template or chunk.

use super::{TemplateGrid, data::Template, kit::Kit, roll::Room, side::Side};
use crate::{
    grid::{Cell, Layer},
    level::{EntityKind, Map, Recorder, TileId},
    params::Rows,
    passes::{Cx, Library},
    random::Stream,
};

pub struct TemplatePreview {
    /// The cells through which the path can enter or leave, and the step out through each.
    pub openings: Vec<(Cell, Cell)>,
    pub open_sides: Vec<&'static str>,
    pub outcomes: Vec<(Layer<TileId>, Layer<Option<EntityKind>>)>,
}

impl TemplateGrid {
    /// Rolls some rows once for each seed, with the tiles and moves of `level`.
    pub fn preview(
        &self,
        rows: &Rows,
        level: &Map,
        seeds: std::ops::Range<u64>,
    ) -> Option<TemplatePreview> {
        let rows = Rows(rows.0.iter().map(|row| row.replace(' ', ".")).collect());
        let templates = vec![Template { rows, mirror: false, ..Template::default() }];
        let alone = Self { templates, ..self.clone() };
        let kit = Kit::read(&alone, &level.tiles).ok()?;
        let variant = &kit.variants[0];
        let mut preview =
            TemplatePreview { openings: Vec::new(), open_sides: Vec::new(), outcomes: Vec::new() };
        for side in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
            let cells = Vec::from_iter(variant.openings(side, &level.tiles));
            preview.open_sides.extend(cells.first().map(|_| side.name()));
            preview.openings.extend(cells.into_iter().map(|cell| (cell, side.beyond(cell))));
        }
        for seed in seeds {
            let (map, rng) = (Recorder::scratch(level), Stream::new(seed));
            let room =
                Room::anyhow(&mut Cx { map, rng, library: Library::default() }, &kit, variant);
            preview.outcomes.push((room.tiles, room.spots));
        }
        Some(preview)
    }
}
