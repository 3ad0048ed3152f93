//! The cells that a pass has yet to try, which it draws evenly or along a curve of the project's pacing.

use crate::{
    analysis::{Paced, PerStretch, PlayOrder, STRETCHES},
    grid::Cell,
    passes::Cx,
    progression::{Reach, Route},
    random::Stream,
};

/// Some cells that are alike to the curve.
#[derive(Default)]
struct Pool {
    cells: Vec<Cell>,
    /// The curve's share for these cells.
    share: f32,
    /// How much they lack of that share.
    lack: f32,
}

/// Without a curve there is one pool. With one there are two for each stretch of the order of play: the cells
/// that the route meets, and the others. Each of those two kinds follows the curve by itself.
pub struct Spots {
    pools: Vec<Pool>,
    order: Option<(PlayOrder, Paced)>,
    /// The pools' lacks lie end to end round a circle, and this is how far round the spending has got. It begins at a
    /// random point, so that each pool gets its lack on average even if one enemy costs more than that.
    spent: Option<f32>,
}

impl Spots {
    pub fn even(cells: Vec<Cell>) -> Self {
        Self { pools: vec![Pool { cells, ..Pool::default() }], order: None, spent: None }
    }

    /// Spots over which a `budget` is spent so that it follows a curve, together with what the level has already. They
    /// are even if the project has no such curve, or the level no route.
    pub fn paced(cells: Vec<Cell>, cx: &Cx, reach: &Reach, paced: Paced, budget: f32) -> Self {
        let shares = cx.library.pacing.and_then(|pacing| pacing.shares(paced));
        let Some((shares, route)) = shares.and_then(|shares| Some((shares, Route::of(reach)?)))
        else {
            return Self::even(cells);
        };
        let (order, count) = (PlayOrder::of(&cx.map, &route), cells.len().max(1) as f32);
        let mut pools = Vec::from_iter((0..2 * STRETCHES).map(|_| Pool::default()));
        for cell in cells {
            pools[pool_of(cell, &order)].cells.push(cell);
        }
        let pace = order.pace(&cx.map, paced);
        for (pools, present) in pools.chunks_mut(STRETCHES).zip([pace.met, pace.aside]) {
            let own_cells = pools.iter().map(|pool| pool.cells.len()).sum::<usize>();
            share_out(pools, shares, present, budget * own_cells as f32 / count);
        }
        Self { pools, order: Some((order, paced)), spent: None }
    }

    /// The curve that the spots follow.
    pub fn curve(&self) -> Option<Paced> {
        self.order.as_ref().map(|&(_, paced)| paced)
    }

    /// Draws a cell, which is not drawn again. A stretch in which the curve is on the ground is never drawn.
    pub fn take(&mut self, rng: &mut Stream) -> Option<Cell> {
        let mut index = 0;
        if self.order.is_some() {
            let whole = self.pools.iter().map(|pool| pool.lack).sum::<f32>();
            let mut left = *self.spent.get_or_insert_with(|| whole * rng.unit()) % whole;
            let due = self.pools.iter().position(|pool| {
                left -= pool.lack;
                left < 0.0
            });
            let open = Vec::from_iter(
                (0..self.pools.len()).filter(|&it| !self.pools[it].cells.is_empty()),
            );
            index = due
                .filter(|due| open.contains(due))
                .or_else(|| rng.weighted(&open, |&it| self.pools[it].share).copied())?;
        }
        let cells = &mut self.pools[index].cells;
        (!cells.is_empty()).then(|| cells.swap_remove(rng.index(cells.len())))
    }

    /// Notes that some of the budget has been spent.
    pub fn spend(&mut self, amount: f32) {
        self.spent = self.spent.map(|spent| spent + amount);
    }
}

fn pool_of(cell: Cell, order: &PlayOrder) -> usize {
    order.stretch(cell).unwrap_or(STRETCHES - 1) + if order.meets(cell) { 0 } else { STRETCHES }
}

/// Sets what each stretch lacks, so that together they lack just the `budget`. The share of a stretch that has no cell,
/// since the route only goes back over old ground there, goes to the next that has, or else to the last.
fn share_out(pools: &mut [Pool], shares: PerStretch, present: PerStretch, budget: f32) {
    for (stretch, (share, present)) in shares.into_iter().zip(present).enumerate() {
        let open = (0..STRETCHES).filter(|&it| !pools[it].cells.is_empty());
        if let Some(next) = open.min_by_key(|&it| (it < stretch, it.abs_diff(stretch))) {
            pools[next].share += share;
            pools[next].lack -= present;
        }
    }
    // A stretch that has too much already leaves less for the others, so the curve is raised only as far as the budget goes.
    let needed = |scale: f32| {
        pools.iter().map(|pool| (scale * pool.share + pool.lack).max(0.0)).sum::<f32>()
    };
    let (mut low, mut high) = (0.0, budget + present.iter().sum::<f32>());
    for _ in 0..24 {
        let middle = f32::midpoint(low, high);
        if needed(middle) < budget { low = middle } else { high = middle }
    }
    pools.iter_mut().for_each(|pool| pool.lack = (pool.lack + high * pool.share).max(0.0));
}
