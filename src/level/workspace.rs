//! The part of a level that the running pass works on.

use std::sync::Arc;

use crate::grid::{Bounds, Cell, Grid, Layer, Touch, distances};

/// The cells of a pass's mask, or the whole level if it has none.
///
/// The [`Recorder`](super::Recorder) refuses every change outside it, so a pass need not look at
/// it. A pass that plans ahead asks for it in place of the grid, and then works the same way with
/// a mask and without.
#[derive(Clone, Debug, PartialEq)]
pub struct Workspace {
    grid: Grid,
    bounds: Bounds,
    mask: Option<Arc<Layer<bool>>>,
    /// The workspace with the cells that the designer has kept, if it has lost any to that.
    with_kept: Option<Arc<Self>>,
}

impl Workspace {
    pub(super) fn whole(grid: Grid) -> Self {
        Self { grid, bounds: grid.bounds(), mask: None, with_kept: None }
    }

    pub(super) fn masked(mask: Arc<Layer<bool>>) -> Self {
        let grid = mask.grid();
        let bounds = Bounds::around(grid.cells().filter(|&cell| mask[cell]));
        Self { grid, bounds: bounds.unwrap_or(grid.bounds()), mask: Some(mask), with_kept: None }
    }

    /// The workspace without some kept cells. They make no rim, since the level goes on there.
    pub(super) fn without(&self, kept: &Layer<bool>) -> Self {
        let mask = Layer::from_fn(self.grid, |cell| self.contains(cell) && !kept[cell]);
        Self { with_kept: Some(Arc::new(self.clone())), ..Self::masked(Arc::new(mask)) }
    }

    /// The workspace as the pass's own mask gives it.
    pub fn with_kept(&self) -> &Self {
        self.with_kept.as_deref().unwrap_or(self)
    }

    /// Whether there is no mask.
    pub fn is_whole_level(&self) -> bool {
        self.mask.is_none()
    }

    /// Whether a cell is in the workspace. This is false beyond the level's edge.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.grid.contains(cell) && self.mask.as_ref().is_none_or(|mask| mask[cell])
    }

    /// The smallest rectangle that contains the workspace.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The workspace's cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.bounds.cells().filter(|&cell| self.contains(cell))
    }

    /// The workspace's cells that lie within `width` steps of a cell outside it, in reading order.
    pub fn rim(&self, width: u32) -> impl Iterator<Item = Cell> {
        let (grid, inside) = (self.grid, self.with_kept().bounds.grown(-(width as i32)));
        let steps_in = self.with_kept().mask.as_ref().map(|mask| {
            let outside = grid.cells().filter(|&cell| !mask[cell]);
            distances(grid, Touch::Corners, outside, grid.scan(|_| true))
        });
        self.cells().filter(move |&cell| {
            !inside.contains(cell) || steps_in.as_ref().is_some_and(|steps| steps[cell] <= width)
        })
    }
}
