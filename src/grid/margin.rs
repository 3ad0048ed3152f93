//! Finds the cells within a few steps of some others.

use super::{Axial, Bounds, Cell, Grid, Touch};
use crate::progress::{checkpoint, paced};

/// How many cells are merged between two checkpoints.
const BATCH: usize = 1 << 16;

impl Grid {
    /// Calls `each` with `cells`, and with every other cell within `margin` steps of one, where a
    /// step may cross a corner. For a narrow margin this is much faster than a flood.
    pub fn for_each_within(self, cells: &[Cell], margin: u32, mut each: impl FnMut(Cell)) {
        let Some(bounds) = Bounds::around(paced(cells).copied()) else { return };
        // In axial coordinates all cells have their neighbours at the same offsets, so a step in
        // one direction is one pass of vector instructions. No step leads out of the window.
        let Bounds { min, max } = bounds.grown(margin as i32);
        let [left, top] =
            [Cell::new(min.x, max.y), Cell::new(max.x, min.y)].map(|it| self.axial(it));
        let (origin, stride) = (Axial::new(left.q, top.r), top.q - left.q + 1);
        let shift = |Axial { q, r }| (r * stride + q) as isize;
        let index = |cell| shift(self.axial(cell) - origin) as usize;
        let mut near = vec![false; (stride * (left.r - top.r + 1)) as usize];
        paced(cells).for_each(|&cell| near[index(cell)] = true);

        let mut wider = near.clone();
        for _ in 0..margin {
            for step in self.around(Cell::default(), Touch::Corners).map(|it| shift(self.axial(it)))
            {
                let (to, from) =
                    (&mut wider[step.max(0) as usize..], &near[-step.min(0) as usize..]);
                for (to, from) in to.chunks_mut(BATCH).zip(from.chunks(BATCH)) {
                    checkpoint();
                    to.iter_mut().zip(from).for_each(|(to, from)| *to |= from);
                }
            }
            near.copy_from_slice(&wider);
        }
        let Bounds { min, max } = Bounds { min, max }.clipped(self.bounds());
        for y in min.y..max.y + 1 {
            checkpoint();
            let row = (min.x..max.x + 1).map(|x| Cell::new(x, y));
            row.filter(|&cell| near[index(cell)]).for_each(&mut each);
        }
    }
}
