//! The space that a finished arrangement takes up, and its position in the bounds.

use super::{Arrangement, ArrangementTask, RoomPlacement, SearchReport, SearchStep};
use crate::{
    grid::{Axial, Bounds, Cell, Grid, Touch},
    progress::paced,
};

/// The rectangle around the rooms, the corridors and their walls.
pub fn of(arrangement: &Arrangement, task: &ArrangementTask) -> Option<Bounds> {
    let outlines = paced(&arrangement.rooms).flat_map(|&RoomPlacement { shape, origin }| {
        task.shapes[shape].outline.iter().map(move |&offset| task.grid.offset(origin, offset))
    });
    let corridors = arrangement.joins.iter().flat_map(|join| &join.corridor);
    let walls = corridors.flat_map(|cell| [cell.shifted(-1, -1), cell.shifted(1, 1)]);
    Bounds::around(outlines.chain(walls))
}

/// Whether [`centre`] is sure to bring an arrangement of this size within the bounds.
pub fn can_be_centred((width, height): (i32, i32), task: &ArrangementTask) -> bool {
    let (most_width, most_height) = task.bounds.grown(2 - 2 * unit(task)).size();
    task.blocked.is_none() && width <= most_width && height <= most_height
}

/// The least shift. Only an even one keeps the stagger of hexes.
fn unit(task: &ArrangementTask) -> i32 {
    if task.grid.is_hex() { 2 } else { 1 }
}

/// Moves an arrangement and its steps to the middle of the bounds, unless cells may be blocked.
pub fn centre(outcome: &mut SearchReport, task: &ArrangementTask) {
    let (Ok(arrangement), None) = (&outcome.result, task.blocked) else { return };
    let Some(Bounds { min, max }) = of(arrangement, task) else { return };
    let unit = unit(task);
    let shift = |before: i32, after: i32| (after - before) / (2 * unit) * unit;
    let dx = shift(min.x - task.bounds.min.x, task.bounds.max.x - max.x);
    let dy = shift(min.y - task.bounds.min.y, task.bounds.max.y - max.y);
    move_by(outcome, task.grid, task.grid.axial(Cell::new(dx, dy)));
}

/// Moves an arrangement and its steps so that the pin's room covers its cell, and returns whether there
/// was space for that.
pub fn move_to_pin(outcome: &mut SearchReport, task: &ArrangementTask) -> bool {
    let (Ok(arrangement), Some(pin), grid) = (&outcome.result, task.pin, task.grid) else {
        return false;
    };
    let rooms = paced(&arrangement.rooms).flat_map(|&RoomPlacement { shape, origin }| {
        let shape = &task.shapes[shape];
        shape.outline.iter().chain(&shape.inside).map(move |&offset| grid.offset(origin, offset))
    });
    let corridors = arrangement.joins.iter().flat_map(|join| &join.corridor);
    let walls = corridors.flat_map(|&cell| grid.around(cell, Touch::Corners));
    let cells = Vec::from_iter(walls.chain(rooms));
    let has_space = |&shift: &Axial| {
        let mut moved = paced(&cells).map(|&cell| grid.offset(cell, shift));
        moved.all(|cell| task.bounds.contains(cell) && !task.is_blocked(cell))
    };
    let room = arrangement.rooms[pin.room];
    let to_pin = grid.axial(pin.cell) - grid.axial(room.origin);
    let shift = pin.spots[room.shape].iter().map(|&spot| to_pin - spot).find(has_space);
    shift.inspect(|&shift| move_by(outcome, grid, shift)).is_some()
}

fn move_by(outcome: &mut SearchReport, grid: Grid, shift: Axial) {
    let Ok(arrangement) = &mut outcome.result else { return };
    let mut cells: Vec<&mut Cell> = arrangement.rooms.iter_mut().map(|at| &mut at.origin).collect();
    cells.extend(arrangement.joins.iter_mut().flat_map(|join| &mut join.corridor));
    for step in &mut outcome.steps {
        match step {
            SearchStep::Put { at, .. } => cells.push(&mut at.origin),
            SearchStep::Dig { corridor, .. } => cells.extend(corridor),
            SearchStep::TakeBack { .. } | SearchStep::Fill { .. } => {}
        }
    }
    for cell in cells {
        *cell = grid.offset(*cell, shift);
    }
}
