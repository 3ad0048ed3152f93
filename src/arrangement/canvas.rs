//! What lies on each cell of the part of the level that the search works in.

use super::{Shape, lattice::AxialGrid, problem::PreparedTask};
use crate::grid::{Axial, Bounds, Cell, Grid, Layer, Touch};

#[derive(Clone, Copy, Default)]
struct CellUse {
    is_inside: bool,
    /// Whether the cell is dug, blocked or beyond the window.
    is_barred: bool,
    /// The number of rooms whose outline covers the cell.
    walls: u8,
    /// The number of barred cells among this cell and those that it touches.
    barred_nearby: u8,
}

const BEYOND: CellUse = CellUse { is_inside: false, is_barred: true, walls: 0, barred_nearby: 1 };

pub struct CellUses<'a> {
    lattice: &'a AxialGrid,
    /// The layer's first cell. Its coordinates are even, so hex rows are staggered as the level's.
    corner: Cell,
    contents: Layer<CellUse>,
}

impl<'a> CellUses<'a> {
    /// Nothing can be put outside `window`, which lies within the task's bounds.
    pub fn new(problem: &'a PreparedTask, window: Bounds) -> Self {
        let corner = Cell::new((window.min.x - 1) & !1, (window.min.y - 1) & !1);
        let (width, height) = Bounds { min: corner, max: window.max.shifted(1, 1) }.size();
        let grid = Grid { width: width.max(1), height: height.max(1), ..problem.task.grid };
        let mut contents = Layer::<CellUse>::zeroed(grid);
        for cell in grid.cells() {
            let in_level = cell.shifted(corner.x, corner.y);
            if !window.contains(in_level) || problem.task.is_blocked(in_level) {
                contents[cell].is_barred = true;
                for near in grid.neighbours(cell, Touch::Corners).chain([cell]) {
                    contents[near].barred_nearby += 1;
                }
            }
        }
        Self { lattice: &problem.lattice, corner, contents }
    }

    /// The grid of the cells that [`Self::local`] gives.
    pub fn grid(&self) -> Grid {
        self.contents.grid()
    }

    #[inline]
    pub fn local(&self, cell: Axial) -> Cell {
        self.grid().cell_of(cell).shifted(-self.corner.x, -self.corner.y)
    }

    pub fn global(&self, cell: Cell) -> Axial {
        self.grid().axial(cell.shifted(self.corner.x, self.corner.y))
    }

    #[inline]
    fn get(&self, cell: Axial) -> CellUse {
        self.contents.get(self.local(cell)).unwrap_or(BEYOND)
    }

    fn at(&mut self, cell: Axial) -> &mut CellUse {
        let cell = self.local(cell);
        &mut self.contents[cell]
    }

    pub fn suits_outline(&self, offsets: &[Axial], origin: Axial) -> bool {
        let mut cells = offsets.iter().map(|&offset| self.get(origin + offset));
        cells.all(|here| !here.is_inside && !here.is_barred)
    }

    pub fn has_space_for(&self, shape: &Shape, origin: Axial) -> bool {
        let mut inside = shape.inside.iter().map(|&offset| self.get(origin + offset));
        self.suits_outline(&shape.outline, origin)
            && inside.all(|here| !here.is_inside && !here.is_barred && here.walls == 0)
    }

    pub fn is_inside(&self, cell: Axial) -> bool {
        self.get(cell).is_inside
    }

    pub fn is_room(&self, cell: Axial) -> bool {
        let here = self.get(cell);
        here.is_inside || here.walls > 0
    }

    /// Whether a cell touches nothing barred, and lies on the outlines of exactly `walls` rooms.
    #[inline]
    pub fn suits_door(&self, cell: Axial, walls: u8) -> bool {
        let here = self.get(cell);
        here.walls == walls && here.barred_nearby == 0
    }

    /// Whether a cell is in no room, and touches nothing barred.
    #[inline]
    pub fn suits_corridor(&self, cell: Axial) -> bool {
        let here = self.get(cell);
        !here.is_inside && here.walls == 0 && here.barred_nearby == 0
    }

    pub fn set_room(&mut self, shape: &Shape, origin: Axial, is_there: bool) {
        for &offset in &shape.inside {
            self.at(origin + offset).is_inside = is_there;
        }
        for &offset in &shape.outline {
            count(&mut self.at(origin + offset).walls, is_there);
        }
    }

    pub fn set_dug(&mut self, cells: impl Iterator<Item = Axial>, is_dug: bool) {
        for cell in cells {
            self.at(cell).is_barred = is_dug;
            for &step in self.lattice.around.iter().chain(&[Axial::default()]) {
                count(&mut self.at(cell + step).barred_nearby, is_dug);
            }
        }
    }
}

fn count(counter: &mut u8, is_added: bool) {
    *counter = if is_added { *counter + 1 } else { *counter - 1 };
}
