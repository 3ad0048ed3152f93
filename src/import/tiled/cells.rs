//! Reads the `cells` layer of our own exports: rectangles that say which tile lies where, whatever
//! the designer's tileset makes of it.

use super::{
    MOST_CELLS, described_source,
    model::{MapFile, ObjectFile},
};
use crate::{
    grid::{Cell, GridKind, Layer},
    import::{Imported, Source, grid},
};

pub fn read(map: &MapFile, rectangles: &[ObjectFile]) -> Result<Imported, String> {
    let edges = |it: &ObjectFile| {
        let [left, right] = [it.x, it.x + it.width].map(|x| (x / map.tilewidth).round() as i32);
        let [top, bottom] = [it.y, it.y + it.height].map(|y| (y / map.tileheight).round() as i32);
        [left, top, right, bottom].map(|edge| edge.max(0))
    };
    let far = |edge: usize| rectangles.iter().map(|it| edges(it)[edge]).max().unwrap_or(0).into();
    let grid = grid(GridKind::Square, far(2), far(3))?;
    let (mut kinds, mut painted) = (Layer::filled(grid, None), 0);
    for rectangle in rectangles {
        let [left, top, right, bottom] = edges(rectangle);
        for cell in (top..bottom).flat_map(|y| (left..right).map(move |x| Cell::new(x, y))) {
            kinds[cell] = Some(rectangle.type_or_class());
            painted += 1;
        }
        if painted > MOST_CELLS {
            return Err(format!(
                "layer `cells`: its rectangles cover more than {MOST_CELLS} cells"
            ));
        }
    }
    Imported::from_keys(&kinds, |kind| {
        let first = rectangles.iter().find(|it| Some(it.type_or_class()) == kind);
        first.map_or_else(Source::empty, |it| described_source(it, "unnamed".into()))
    })
}
