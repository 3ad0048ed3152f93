//! Covers cells with few rectangles.

use std::collections::BTreeMap;

use crate::grid::{Bounds, Cell};

/// Rectangles that cover each cell that has a value once, and hold one value each. A run along a row
/// joins the run above it if the two are alike.
pub fn rectangles<T: Copy + Ord>(
    within: Bounds,
    value: impl Fn(Cell) -> Option<T>,
) -> Vec<(Bounds, T)> {
    let (mut found, mut above) = (Vec::<(Bounds, T)>::new(), BTreeMap::<_, usize>::new());
    for y in within.min.y..=within.max.y {
        let row =
            Vec::from_iter((within.min.x..=within.max.x).map(|x| (x, value(Cell::new(x, y)))));
        let mut runs = BTreeMap::new();
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let ((left, Some(value)), (right, _)) = (run[0], run[run.len() - 1]) else { continue };
            let index = above.get(&(left, right, value)).copied().unwrap_or_else(|| {
                found.push((Bounds::of(Cell::new(left, y)), value));
                found.len() - 1
            });
            found[index].0.max = Cell::new(right, y);
            runs.insert((left, right, value), index);
        }
        above = runs;
    }
    found
}

#[test]
fn rectangles_cover_each_cell_once() {
    let map = crate::level::sketch::sketch("#..# #..# ##.# ~~.#");
    let found =
        rectangles(map.grid.bounds(), |cell| map.is_walkable(cell).then(|| map.glyph(cell)));
    let corners = found.iter().map(|(it, glyph)| (it.min.x, it.min.y, it.max.x, it.max.y, *glyph));
    assert_eq!(Vec::from_iter(corners), [(1, 0, 2, 1, '.'), (2, 2, 2, 3, '.'), (0, 3, 1, 3, '~')]);
}
