//! The space that a finished arrangement takes up, and its position in the bounds.

use super::{Arrangement, ArrangementTask, RoomPlacement, SearchReport, SearchStep};
use crate::{
    grid::{Bounds, Cell},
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
    let (Ok(arrangement), None) = (&mut outcome.result, task.blocked) else { return };
    let Some(Bounds { min, max }) = of(arrangement, task) else { return };
    let unit = unit(task);
    let shift = |before: i32, after: i32| (after - before) / (2 * unit) * unit;
    let dx = shift(min.x - task.bounds.min.x, task.bounds.max.x - max.x);
    let dy = shift(min.y - task.bounds.min.y, task.bounds.max.y - max.y);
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
        *cell = cell.shifted(dx, dy);
    }
}
