//! What lies on each cell of the part of the level that the search works in.

use super::{Shape, lattice::Lattice, problem::Problem};
use crate::grid::{Axial, Bounds, Cell, Grid, Layer, Touch};

#[derive(Clone, Copy, Default)]
struct Contents {
    is_inside: bool,
    is_dug: bool,
    /// The number of rooms whose outline this is.
    walls: u8,
    /// The number of dug cells that this is or touches.
    dug_nearby: u8,
}

pub struct Canvas<'a> {
    lattice: &'a Lattice,
    blocked: Option<&'a Layer<bool>>,
    window: Bounds,
    /// The layer's first cell. Its coordinates are even, so hex rows are staggered as the level's.
    corner: Cell,
    contents: Layer<Contents>,
}

impl<'a> Canvas<'a> {
    /// Nothing can be put outside `window`, which lies within the task's bounds.
    pub fn new(problem: &'a Problem, window: Bounds) -> Self {
        let corner = Cell::new((window.min.x - 1) & !1, (window.min.y - 1) & !1);
        let (width, height) = Bounds { min: corner, max: window.max.shifted(1, 1) }.size();
        let grid = Grid { width: width.max(1), height: height.max(1), ..problem.task.grid };
        let (lattice, blocked) = (&problem.lattice, problem.task.blocked);
        Self { lattice, blocked, window, corner, contents: Layer::zeroed(grid) }
    }

    /// The grid of the cells that [`Self::local`] gives.
    pub fn grid(&self) -> Grid {
        self.contents.grid()
    }

    pub fn local(&self, cell: Axial) -> Cell {
        self.grid().cell_of(cell).shifted(-self.corner.x, -self.corner.y)
    }

    pub fn global(&self, cell: Cell) -> Axial {
        self.grid().axial(cell.shifted(self.corner.x, self.corner.y))
    }

    fn is_usable(&self, cell: Cell) -> bool {
        self.window.contains(cell)
            && self.blocked.is_none_or(|layer| layer.get(cell) == Some(false))
    }

    /// What is on a cell, or `None` if nothing may be.
    fn get(&self, cell: Axial) -> Option<Contents> {
        self.is_usable(self.grid().cell_of(cell)).then(|| self.contents[self.local(cell)])
    }

    fn at(&mut self, cell: Axial) -> &mut Contents {
        let cell = self.local(cell);
        &mut self.contents[cell]
    }

    pub fn has_space_for(&self, shape: &Shape, origin: Axial) -> bool {
        let is_clear = |cells: &[Axial], most_walls| {
            cells.iter().all(|&offset| {
                self.get(origin + offset)
                    .is_some_and(|here| !here.is_inside && !here.is_dug && here.walls <= most_walls)
            })
        };
        is_clear(&shape.outline, u8::MAX) && is_clear(&shape.inside, 0)
    }

    pub fn is_room(&self, cell: Axial) -> bool {
        self.get(cell).is_some_and(|here| here.is_inside || here.walls > 0)
    }

    /// Whether a cell touches nothing dug, and is on the outlines of just so many rooms.
    pub fn suits_door(&self, cell: Axial, walls: u8) -> bool {
        self.get(cell).is_some_and(|here| here.walls == walls && here.dug_nearby == 0)
    }

    /// Whether a cell is in no room, touches nothing dug, and can have walls all round.
    pub fn suits_corridor(&self, cell: Axial) -> bool {
        let here = self.grid().cell_of(cell);
        let has_space_for_walls = || match self.blocked {
            Some(_) => self.grid().around(here, Touch::Corners).all(|wall| self.is_usable(wall)),
            None => self.window.grown(-1).contains(here),
        };
        self.get(cell)
            .is_some_and(|here| !here.is_inside && here.walls == 0 && here.dug_nearby == 0)
            && has_space_for_walls()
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
            self.at(cell).is_dug = is_dug;
            for &step in self.lattice.around.iter().chain(&[Axial::default()]) {
                count(&mut self.at(cell + step).dug_nearby, is_dug);
            }
        }
    }
}

fn count(counter: &mut u8, is_added: bool) {
    *counter = if is_added { *counter + 1 } else { *counter - 1 };
}
