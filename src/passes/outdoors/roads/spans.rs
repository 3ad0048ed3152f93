//! Finds where a road may bridge water.

use crate::{
    grid::{Cell, CostFlood, Layer, Touch},
    level::Map,
    passes::outdoors::ground::Ground,
};

/// The water that can be bridged without opening a new link or a way round a barrier, with the claim of its
/// shores plus one. Each cell of water belongs to its nearest shore, and no bridge may touch another's.
pub fn spans(map: &Map, ground: &Ground) -> Layer<u32> {
    let grid = map.grid;
    let is_water = |cell| {
        !map.is_walkable(cell)
            && map.tile(cell).flows()
            && map.can_change(cell)
            && !ground.is_built(cell)
    };
    let is_water = Layer::from_fn(grid, is_water);
    let is_shore = |&cell: &Cell| {
        ground.land.is_plain(cell) && grid.neighbours(cell, Touch::Edges).any(|it| is_water[it])
    };
    let shores = Vec::from_iter(grid.cells().filter(is_shore));
    let mut flood = CostFlood::new(grid, Touch::Edges);
    flood.spread(shores.iter().copied().zip(0..), |_, to, _| is_water[to].then_some(1));
    let shore_of = |cell| flood.mark(cell).map(|mark| shores[mark as usize]);
    Layer::from_fn(grid, |cell| {
        let Some(shore) = shore_of(cell).filter(|_| is_water[cell] && !grid.is_edge(cell)) else {
            return 0;
        };
        let is_own = |near| match is_water[near] {
            true => shore_of(near).is_none_or(|other| ground.is_beside(map, shore, other)),
            false => !map.is_walkable(near) || ground.is_beside(map, shore, near),
        };
        if grid.neighbours(cell, Touch::Corners).all(is_own) {
            map.claim_under(shore) + 1
        } else {
            0
        }
    })
}
