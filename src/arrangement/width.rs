//! Whether the wide corridors of an arrangement let a body of their width through.

use std::collections::BTreeSet;

use super::{Arrangement, ArrangementTask};
use crate::grid::{Bounds, Cell, Touch, reached};

/// Whether some corridor of a square grid is anywhere narrower than both the task's width and its doors.
pub fn is_pinched(arrangement: &Arrangement, task: &ArrangementTask) -> bool {
    let grid = task.grid;
    let mut joins = task.links.iter().zip(&arrangement.joins);
    joins.any(|(link, join)| {
        let rooms = link.map(|room| arrangement.rooms[room]);
        let cells = |end: usize, offsets: &[_]| {
            Vec::from_iter(offsets.iter().map(|&offset| grid.offset(rooms[end].origin, offset)))
        };
        let shapes = rooms.map(|at| &task.shapes[at.shape]);
        let side =
            shapes[0].sites[join.sites[0]].cells.len().min(task.corridor_width as usize) as i32;
        if side == 1 || grid.is_hex() || join.corridor.is_empty() {
            return false;
        }
        let doors = [0, 1].map(|end| cells(end, &shapes[end].sites[join.sites[end]].cells));
        let insides = [0, 1].map(|end| cells(end, &shapes[end].inside));
        let open = doors.iter().chain(&insides).flatten().chain(&join.corridor).copied();
        let open = BTreeSet::from_iter(open);
        let body = |min: Cell| Bounds { min, max: min.shifted(side - 1, side - 1) }.cells();
        let fits = |corner: &Cell| body(*corner).all(|cell| open.contains(&cell));
        let is_in = |corner: Cell, door: &[Cell]| body(corner).any(|cell| door.contains(&cell));
        let Some(&first) = open.iter().find(|&it| is_in(*it, &doors[0]) && fits(it)) else {
            return true;
        };
        let places = reached(first, |corner| grid.neighbours(corner, Touch::Edges).filter(fits));
        !places.into_iter().any(|corner| is_in(corner, &doors[1]))
    })
}
