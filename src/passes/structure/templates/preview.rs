//! What an editor shows beside one template or chunk.

use super::{TemplateGrid, data::Template, roll::Room, side::Side, template_set::TemplateSet};
use crate::{
    grid::{Cell, Layer},
    level::{EntityKind, Map, Recorder, TileId},
    params::Rows,
    passes::{Cx, Library},
    random::Stream,
};

pub struct TemplatePreview {
    /// Each cell through which the path can enter or leave, paired with the cell just outside it.
    pub openings: Vec<(Cell, Cell)>,
    pub open_sides: Vec<&'static str>,
    pub outcomes: Vec<(Layer<TileId>, Layer<Option<EntityKind>>)>,
}

impl TemplateGrid {
    /// Builds a room from `rows` once for each seed, with the tiles and moves of `level`. Returns
    /// `None` if the rows, the chunks or the spawn points have a mistake.
    pub fn preview(
        &self,
        rows: &Rows,
        level: &Map,
        seeds: std::ops::Range<u64>,
    ) -> Option<TemplatePreview> {
        let rows = Rows(rows.0.iter().map(|row| row.replace(' ', ".")).collect());
        let templates = vec![Template { rows, mirror: false, ..Template::default() }];
        let alone = Self { templates, ..self.clone() };
        let template_set = TemplateSet::read(&alone, &level.tiles).ok()?;
        let oriented = &template_set.orientations[0];
        let mut preview =
            TemplatePreview { openings: Vec::new(), open_sides: Vec::new(), outcomes: Vec::new() };
        for side in [Side::Left, Side::Right, Side::Top, Side::Bottom] {
            let cells = Vec::from_iter(oriented.openings(side, &level.tiles));
            preview.open_sides.extend(cells.first().map(|_| side.name()));
            preview.openings.extend(cells.into_iter().map(|cell| (cell, side.beyond(cell))));
        }
        for seed in seeds {
            let (map, rng) = (Recorder::scratch(level), Stream::new(seed));
            let room = Room::unchecked(
                &mut Cx { map, rng, library: Library::default() },
                &template_set,
                oriented,
            );
            preview.outcomes.push((room.tiles, room.entity_spawns));
        }
        Some(preview)
    }
}
