//! Tells a map that is seen from the side from one that is seen from above.

use super::layers::{Evidence, OVERHEAD, Purpose, sources_of};
use crate::{
    grid::Layer,
    import::{
        model::{MapLayer, SourceMap},
        vocabulary::Words,
    },
};

const SIDE: Words = Words("ladder sky parallax cloud");
const FLOOR: Words = Words("floor");

pub fn is_side_view(map: &SourceMap, evidence: &Evidence) -> bool {
    let layers = || evidence.layers().filter(|it| it.1 != Purpose::Draft).map(|it| it.0);
    let named = |words: Words| layers().any(|layer| words.occurs_in(&layer.name));
    let has_ladder_value =
        |layer: &MapLayer| layer.holds_values && sources_of(layer, map).any(|it| it.is_ladder);
    if !map.projection.is_orthogonal() {
        return false;
    }
    named(Words("platform"))
        || !named(OVERHEAD)
            && !named(FLOOR)
            && (named(SIDE) || layers().any(has_ladder_value) || has_ground_in_air(map, evidence))
}

/// Whether what seems solid lies along the bottom with open sky along the top, or has little but
/// emptiness round it where a map from above would have a floor.
fn has_ground_in_air(map: &SourceMap, evidence: &Evidence) -> bool {
    let (grid, is_explicit) = (map.grid(), evidence.is_explicit());
    let (mut is_solid, mut is_drawn) = (Layer::filled(grid, false), Layer::filled(grid, false));
    for (layer, purpose) in evidence.layers() {
        let counts = |source: u16| match purpose {
            Purpose::Collision | Purpose::Solid => true,
            Purpose::Unknown | Purpose::Decoration if layer.is_visible => {
                !is_explicit || map.sources[usize::from(source)].has_collision()
            }
            _ => false,
        };
        for (cell, source) in layer.drawn() {
            is_solid[cell] |= counts(source);
            is_drawn[cell] |= layer.is_visible || is_solid[cell];
        }
    }
    let count = |row: &[bool]| row.iter().filter(|&&it| it).count();
    let (rows, width) = (Vec::from_iter(is_solid.rows().map(count)), grid.width as usize);
    let (upper, lower) = rows.split_at(rows.len() / 2);
    let [upper, lower] = [upper, lower].map(|half| half.iter().sum::<usize>());
    let has_sky = rows.len() >= 3
        && 2 * rows[rows.len() - 1] > width
        && 4 * rows[0] < width
        && 2 * upper < lower;
    let (solid, drawn) = (upper + lower, count(is_drawn.values()));
    let has_no_floor = drawn - solid < solid.min((grid.area() - drawn) / 2);
    has_sky || has_no_floor && is_explicit && evidence.purposes.contains(&Purpose::Background)
}
