//! What Grow and Shrink share: turning the cells along a boundary, a ring at a time.

use crate::{
    grid::{Cell, Grid, Touch},
    level::{Map, TileId},
    passes::Cx,
    progress::{checkpoint, paced},
    sort::by_small_key,
};

pub struct Spread {
    pub tile: TileId,
    pub steps: u32,
    pub chance: f32,
    pub diagonals: bool,
}

impl Spread {
    /// Turns the cells that `yields` into the tile where they touch one that `presses`.
    pub fn run(
        &self,
        cx: &mut Cx,
        verb: &str,
        yields: impl Fn(TileId) -> bool,
        presses: impl Fn(Option<TileId>) -> bool,
    ) {
        let (grid, touch) =
            (cx.map.grid, if self.diagonals { Touch::Corners } else { Touch::Edges });
        let pressed_by = |map: &Map, cell: Cell| {
            checkpoint();
            let is_open = yields(map.cells()[cell]) && map.can_change(cell);
            grid.around(cell, touch)
                .take_while(|_| is_open)
                .find(|&near| presses(map.cells().get(near)))
        };
        let mut ring: Vec<Cell> =
            grid.cells().filter(|&cell| pressed_by(&cx.map, cell).is_some()).collect();
        for step in 1..=self.steps {
            let turning = ring.iter().filter(|_| cx.rng.chance(self.chance));
            let turning: Vec<_> =
                turning.filter_map(|&cell| Some((cell, pressed_by(&cx.map, cell)?))).collect();
            for &(cell, from) in paced(&turning) {
                cx.map.set_tile(cell, self.tile);
                // A room that grows stays one room.
                cx.map.claim(from).into_iter().for_each(|area| cx.map.set_claim(cell, area));
            }
            let beyond = turning.iter().flat_map(|&(cell, _)| grid.neighbours(cell, touch));
            let next = ring.into_iter().chain(beyond);
            ring = in_reading_order(grid, next.filter(|&cell| pressed_by(&cx.map, cell).is_some()));
            cx.map.frame(|_| format!("{verb} by a ring of cells ({step} of {})", self.steps));
        }
    }
}

/// Each cell once.
fn in_reading_order(grid: Grid, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let cells = by_small_key(&Vec::from_iter(cells), grid.width as usize, |cell| cell.x as usize);
    let cells = by_small_key(&cells, grid.height as usize, |cell| cell.y as usize);
    paced(cells.chunk_by(|a, b| a == b)).map(|same| same[0]).collect()
}
