//! Puts ladders into the corridors of a side view.

use std::collections::BTreeSet;

use crate::{grid::Cell, level::Recorder, passes::prefabs::ladder_of};

/// Lays a ladder up to each floor of a corridor that lies above another, and up to each door in a
/// room's floor. A corridor that is level gets none.
pub fn add_ladders(map: &mut Recorder, doors: &[Cell], corridor: &[Cell]) {
    let (dug, ladder) = (BTreeSet::from_iter(corridor.iter().copied()), ladder_of(map));
    let is_open = |cell: Cell| dug.contains(&cell) || doors.contains(&cell);
    let is_floor = |cell: Cell| is_open(cell) && !is_open(cell.shifted(0, 1));
    // A body holds a ladder by its middle, which a wide one cannot bring up to the wall.
    let breadth = map.body.span().0;
    let mut tops = Vec::new();
    for &cell in corridor {
        let above = cell.shifted(0, -1);
        if doors.contains(&above) {
            tops.push(cell);
        }
        for side in [-1, 1] {
            if dug.contains(&above) && is_floor(above.shifted(side, 0)) {
                tops.extend((0..breadth).map(|steps| cell.shifted(-side * steps, 0)));
            }
        }
    }
    for top in tops {
        let rungs = (0..).map(|steps| top.shifted(0, steps)).take_while(|it| dug.contains(it));
        rungs.for_each(|cell| map.set_tile(cell, ladder));
    }
}
