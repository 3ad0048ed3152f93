//! Finds the cells of a corridor between two doors.

use super::{canvas::CellUses, door::PosedDoor, effort::Work, problem::PreparedTask};
use crate::grid::{Axial, Cell, Search};

/// What a bend costs, in steps.
const BEND: u32 = 3;
/// How many steps longer than twice the direct way a corridor may be.
const DETOUR: u32 = 24;
/// How far a stub reaches from its door.
const STUB: i32 = 2;

pub struct CorridorRouter<'a> {
    problem: &'a PreparedTask<'a>,
    brush: Vec<Axial>,
    search: Search,
}

impl<'a> CorridorRouter<'a> {
    pub fn new(problem: &'a PreparedTask, canvas: &CellUses) -> Self {
        // Rooms that must touch have no corridor to be wide.
        let width = if problem.task.corridors.1 < 2 { 1 } else { problem.task.corridor_width };
        let brush = problem.lattice.brush(width);
        Self { problem, brush, search: Search::new(canvas.grid()) }
    }

    /// The start of a corridor from a door, as far as there is space for one.
    pub fn stub(&self, canvas: &CellUses, door: &PosedDoor) -> Vec<Axial> {
        let door = &self.levelled(*door);
        let ahead = |steps| door.cell + self.problem.lattice.stride(door.fitting.facing, steps);
        let line = (1..=STUB).map(ahead).take_while(|&cell| canvas.suits_corridor(cell));
        self.widened(canvas, line.collect(), &[*door])
    }

    /// A corridor with few steps and few bends, whose length is within the range.
    pub fn route(&mut self, canvas: &CellUses, doors: [PosedDoor; 2]) -> Option<Vec<Axial>> {
        let (lattice, width) = (&self.problem.lattice, self.problem.task.corridor_width as usize);
        let keeps_width = self.problem.keeps_width
            && !lattice.grid.is_hex()
            && (2..=doors[0].fitting.width).contains(&width);
        let doors = doors.map(|door| if keeps_width { self.under_brush(door) } else { door });
        let doors = doors.map(|door| self.levelled(door));
        let [from, to] = doors;
        let direct = lattice.steps(to.porch - from.porch) + 2;
        let longest = self.problem.task.corridors.1.min(2 * direct + DETOUR);
        // Beside a door, a wide corridor gives way to the walls of rooms.
        let door_range = self.problem.task.corridor_width / 2;
        let is_passable = |cell: Axial| {
            let [behind, ahead] = doors.map(|door| lattice.steps(cell - door.porch));
            let is_by_door = match self.problem.task.is_upright {
                // A body that is taller than a hatch is wide needs headroom before it turns.
                true => doors.iter().any(|door| {
                    let mut steps = 0..door_range as i32;
                    steps.any(|it| cell == door.porch + lattice.stride(door.fitting.facing, it))
                }),
                false => behind.min(ahead) <= door_range,
            };
            let is_way_in = |cell| {
                canvas.is_inside(cell)
                    || doors.iter().any(|door| door.cells(self.problem).any(|own| own == cell))
            };
            let suits = |cell| {
                canvas.suits_corridor(cell)
                    || if keeps_width {
                        is_way_in(cell)
                    } else {
                        is_by_door && canvas.is_room(cell)
                    }
            };
            behind + ahead + 2 <= longest
                && canvas.suits_corridor(cell)
                && (self.brush.len() == 1 || self.brush.iter().all(|&offset| suits(cell + offset)))
        };
        if !is_passable(from.porch) || !is_passable(to.porch) {
            return None;
        }
        let [start, first, last, goal] =
            [from.cell, from.porch, to.porch, to.cell].map(|cell| canvas.local(cell));
        let step = |here: Cell, next: Cell, turns: bool| {
            let is_allowed = match (here == start, next == goal) {
                (true, _) => next == first,
                (_, true) => here == last,
                _ => is_passable(canvas.global(next)),
            };
            is_allowed.then_some(1 + BEND * u32::from(turns))
        };
        let estimate = |cell| canvas.grid().steps_between(cell, goal);
        let path = self.search.run([(start, 0)], |cell| cell == goal, estimate, step);
        self.problem
            .effort
            .spend(Work::Trial, self.search.visited().count() * self.brush.len().isqrt());
        let path = path.filter(|path| path.len() - 1 <= longest as usize)?;
        let line = path[1..path.len() - 1].iter().map(|&cell| canvas.global(cell));
        Some(self.widened(canvas, line.collect(), &doors))
    }

    /// The door, with that of its cells as its middle from which the brush stays within it. Where a
    /// door's width is even, the brush reaches further to one side than to the other.
    fn under_brush(&self, door: PosedDoor) -> PosedDoor {
        let mut cells = Vec::from_iter(door.cells(self.problem));
        cells.sort_unstable();
        let cell = cells[(cells.len() - 1) / 2];
        PosedDoor { cell, porch: cell + door.outward(), ..door }
    }

    /// A door in an upright room's wall, with its middle where the bottom of the brush is level with
    /// its threshold. Any other door is left as it is.
    fn levelled(&self, door: PosedDoor) -> PosedDoor {
        if !self.problem.task.is_upright || door.outward().r != 0 {
            return door;
        }
        let threshold = door.cells(self.problem).max_by_key(|cell| cell.r).unwrap_or(door.cell);
        let below = self.brush.iter().map(|offset| offset.r).max().unwrap_or(0);
        let cell = threshold - Axial::new(0, below);
        PosedDoor { cell, porch: cell + door.outward(), ..door }
    }

    /// A line of cells, swept with the brush and spread across the doors' fronts.
    fn widened(&self, canvas: &CellUses, mut cells: Vec<Axial>, doors: &[PosedDoor]) -> Vec<Axial> {
        let swept =
            cells.iter().flat_map(|&cell| self.brush.iter().map(move |&offset| cell + offset));
        let fronts = doors
            .iter()
            .flat_map(|door| door.cells(self.problem).map(|cell| cell + door.outward()));
        let mut wanted = Vec::from_iter(swept.chain(fronts));
        wanted.sort_unstable();
        wanted.dedup();
        let mut is_taken = vec![false; wanted.len()];
        for index in cells.iter().filter_map(|cell| wanted.binary_search(cell).ok()) {
            is_taken[index] = true;
        }
        // A flood leaves out any cell that a room's corner cuts off.
        let mut visited = 0;
        while let Some(&cell) = cells.get(visited).filter(|_| cells.len() < wanted.len()) {
            visited += 1;
            for next in self.problem.lattice.sides.iter().map(|&step| cell + step) {
                if let Ok(index) = wanted.binary_search(&next)
                    && !std::mem::replace(&mut is_taken[index], true)
                    && canvas.suits_corridor(next)
                {
                    cells.push(next);
                }
            }
        }
        cells
    }
}
