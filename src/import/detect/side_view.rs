//! Tells a map that is seen from the side from one that is seen from above.

use super::layers::{Evidence, LAND, OVERHEAD, Purpose, sources_of};
use crate::{
    grid::{Bounds, Layer},
    import::{
        model::{MapLayer, SourceMap},
        vocabulary::Words,
    },
};

pub fn is_side_view(map: &SourceMap, evidence: &Evidence) -> bool {
    let layers = || evidence.layers().filter(|it| it.1 != Purpose::Draft);
    let named = |words: Words| layers().any(|it| words.occurs_in(&it.0.name));
    let drawn = map.layers.iter().flat_map(|layer| layer.drawn().map(|it| it.0));
    // An unbounded map is padded to whole chunks.
    let bounds =
        map.is_unbounded.then(|| Bounds::around(drawn)).flatten().unwrap_or(map.grid().bounds());
    let is_carpet = |(layer, purpose): (&MapLayer, _)| {
        let ((width, height), cells) =
            (bounds.size(), layer.counts.iter().map(|it| it.1).sum::<usize>());
        let is_full = height > 2 && 10 * cells > 9 * (width * height) as usize;
        purpose == Purpose::Unknown && !layer.holds_values && LAND.occurs_in(&layer.name) && is_full
    };
    let has_platforms =
        layers().any(|it| it.1 == Purpose::Solid && Words("platform").occurs_in(&it.0.name));
    let has_ladder_value = |(layer, _): (&MapLayer, _)| {
        layer.holds_values && sources_of(layer, map).any(|it| it.is_ladder)
    };
    if !map.projection.is_orthogonal() || layers().any(is_carpet) {
        return false;
    }
    has_platforms
        || !named(OVERHEAD)
            && !named(Words("floor"))
            && (named(Words("ladder sky parallax"))
                || layers().any(has_ladder_value)
                || has_ground_in_air(map, evidence, bounds))
}

/// Whether the solid cells lie along the bottom under an open sky, or have mostly empty cells round them.
/// A map that is seen from above would have floor there.
fn has_ground_in_air(map: &SourceMap, evidence: &Evidence, bounds: Bounds) -> bool {
    let (grid, is_explicit) = (map.grid(), evidence.is_explicit);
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
    let rows = Vec::from_iter(is_solid.rows().take(bounds.max.y as usize + 1).map(count));
    let width = bounds.size().0 as usize;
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
