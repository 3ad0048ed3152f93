//! Reads the `cells` layer of our own exports: rectangles that say which tile lies where, whatever
//! the designer's tileset makes of it.

use std::collections::BTreeMap;

use super::{
    model::{ObjectFile, TiledMapFile},
    tilesets::described_source,
};
use crate::{
    grid::{Cell, GridKind, Layer},
    import::{
        limits::{Budget, grid},
        model::{Maker, SourceMap},
        projection::Projection,
    },
};

pub fn read(map: &TiledMapFile, rectangles: &[ObjectFile]) -> Result<SourceMap, String> {
    let size = [map.tilewidth, map.tileheight].map(|side| side.max(1.0));
    let edges = |it: &ObjectFile| {
        let [left, right] = [it.x, it.x + it.size()[0]].map(|x| (x / size[0]).round() as i32);
        let [top, bottom] = [it.y, it.y + it.size()[1]].map(|y| (y / size[1]).round() as i32);
        [left, top, right, bottom].map(|edge| edge.max(0))
    };
    let far = |edge: usize| rectangles.iter().map(|it| edges(it)[edge]).max().unwrap_or(0).into();
    let grid = grid(GridKind::Square, far(2), far(3))?;
    let (mut kinds, mut firsts) = (Layer::filled(grid, None), BTreeMap::new());
    let mut budget = Budget::of_cells("the rectangles of layer `cells`");
    for rectangle in rectangles {
        let [left, top, right, bottom] = edges(rectangle);
        budget.spend((right - left).max(1) as usize * (bottom - top).max(0) as usize)?;
        for cell in (top..bottom).flat_map(|y| (left..right).map(move |x| Cell::new(x, y))) {
            kinds[cell] = Some(rectangle.type_or_class());
        }
        firsts.entry(rectangle.type_or_class()).or_insert(rectangle);
    }
    let source = |kind| described_source(firsts[kind], "unnamed".into());
    let projection = Projection::of_rectangles(grid, size);
    Ok(SourceMap { projection, ..SourceMap::from_keys(Maker::Us, &kinds, source)? })
}
