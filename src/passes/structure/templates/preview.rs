//! What an editor shows beside one template or chunk.

use super::{TemplateGrid, data::Template, side::Side, template_set::TemplateSet};
use crate::{
    grid::Cell,
    level::{Map, Recorder},
    params::Rows,
    passes::{Cx, Library, spawn::map_like},
    random::Stream,
};

pub struct TemplatePreview {
    /// Each cell through which the path can enter or leave, paired with the cell just outside it.
    pub openings: Vec<(Cell, Cell)>,
    pub open_sides: Vec<&'static str>,
    /// The room as it turns out with each seed.
    pub outcomes: Vec<Map>,
}

impl TemplateGrid {
    /// Builds a room from `rows` once for each seed, with the tiles and moves of `level`. Returns
    /// `None` if the rows, the chunks or the spawn points have a mistake.
    pub fn preview(
        &self,
        rows: &Rows,
        library: Library,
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
            let mut cx = Cx { map: Recorder::scratch(level), rng: Stream::new(seed), library };
            let room = template_set.roll_unchecked(&mut cx, oriented);
            let mut map = Recorder::scratch(&map_like(level, room.tiles));
            for cell in map.grid.cells() {
                let occupant = room.occupants[cell].filter(|_| map.is_walkable(cell));
                if let Some(entity) = occupant.and_then(|it| it.entity(cell, library, &mut cx.rng))
                {
                    map.add_entity(entity);
                }
            }
            preview.outcomes.push(map.finish().0);
        }
        Some(preview)
    }
}
