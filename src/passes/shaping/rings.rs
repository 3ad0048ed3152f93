//! What Grow and Shrink share: changing the cells along a boundary, one ring at a time.

use crate::{
    grid::{Cell, Grid, Touch},
    level::{Map, TileId},
    passes::Cx,
    progress::{checkpoint, paced},
    sort::by_small_key,
};

pub struct Rings {
    pub tile: TileId,
    pub steps: u32,
    pub chance: f32,
    pub diagonals: bool,
}

impl Rings {
    /// Sets a cell to the tile if `can_replace` accepts its tile and `spreads_from` accepts a
    /// neighbour's. A neighbour beyond the edge is passed as `None`.
    pub fn run(
        &self,
        cx: &mut Cx,
        verb: &str,
        can_replace: impl Fn(TileId) -> bool,
        spreads_from: impl Fn(Option<TileId>) -> bool,
    ) {
        let (grid, touch) =
            (cx.map.grid, if self.diagonals { Touch::Corners } else { Touch::Edges });
        let source_of = |map: &Map, cell: Cell| {
            checkpoint();
            let is_replaceable = can_replace(map.cells()[cell]) && map.can_change(cell);
            grid.around(cell, touch)
                .take_while(|_| is_replaceable)
                .find(|&near| spreads_from(map.cells().get(near)))
        };
        let mut ring: Vec<Cell> =
            grid.cells().filter(|&cell| source_of(&cx.map, cell).is_some()).collect();
        for step in 1..=self.steps {
            let changing = ring.iter().filter(|_| cx.rng.chance(self.chance));
            let changing: Vec<_> =
                changing.filter_map(|&cell| Some((cell, source_of(&cx.map, cell)?))).collect();
            for &(cell, from) in paced(&changing) {
                cx.map.set_tile(cell, self.tile);
                // Copy the neighbour's claim, so that a room that grows stays one room.
                if let Some(area) = cx.map.claim(from) {
                    cx.map.set_claim(cell, area);
                }
            }
            let beyond = changing.iter().flat_map(|&(cell, _)| grid.neighbours(cell, touch));
            let next = ring.into_iter().chain(beyond);
            ring = in_reading_order(grid, next.filter(|&cell| source_of(&cx.map, cell).is_some()));
            cx.map.frame(|_| format!("{verb} by a ring of cells ({step} of {})", self.steps));
        }
    }
}

/// Sorts cells into reading order, and removes duplicates.
fn in_reading_order(grid: Grid, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let cells = by_small_key(&Vec::from_iter(cells), grid.width as usize, |cell| cell.x as usize);
    let cells = by_small_key(&cells, grid.height as usize, |cell| cell.y as usize);
    paced(cells.chunk_by(|a, b| a == b)).map(|same| same[0]).collect()
}
