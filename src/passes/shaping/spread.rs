//! What Grow and Shrink share: turning the cells along a boundary, a ring at a time.

use crate::{
    grid::{Cell, Touch},
    level::{Map, TileId},
    passes::{Cx, Stop},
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
    ) -> Result<(), Stop> {
        let (grid, touch) =
            (cx.map.grid, if self.diagonals { Touch::Corners } else { Touch::Edges });
        let pressed_by = |map: &Map, cell: Cell| {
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
            for &(cell, from) in &turning {
                cx.map.set_tile(cell, self.tile);
                // A room that grows stays one room.
                cx.map.claim(from).into_iter().for_each(|area| cx.map.set_claim(cell, area));
            }
            ring.extend(turning.iter().flat_map(|&(cell, _)| grid.neighbours(cell, touch)));
            ring.retain(|&cell| pressed_by(&cx.map, cell).is_some());
            ring.sort_unstable_by_key(|cell| (cell.y, cell.x));
            ring.dedup();
            cx.map.frame(|_| format!("{verb} by a ring of cells ({step} of {})", self.steps));
        }
        Ok(())
    }
}
