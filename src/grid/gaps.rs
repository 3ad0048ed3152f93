//! Finds which groups of cells lie next to each other, and where they come nearest.

use std::collections::{BTreeMap, VecDeque};

use super::{Cell, Grid, Layer, Touch};

/// The shortest way between two groups.
pub struct Gap {
    pub groups: [usize; 2],
    /// The cell of each group at which it ends.
    pub ends: [Cell; 2],
}

/// The gaps between groups whose surroundings meet when all grow outward at once, shortest first.
/// They hold a shortest spanning tree of the groups, yet there are only about three to a group.
pub fn gaps(grid: Grid, group_of: impl Fn(Cell) -> Option<usize>) -> Vec<Gap> {
    const NOWHERE: [u16; 2] = [u16::MAX; 2];
    let origin = |[x, y]: [u16; 2]| Cell::new(x.into(), y.into());
    let mut nearest = Layer::filled(grid, NOWHERE);
    let mut queue = VecDeque::new();
    for cell in grid.cells().filter(|&cell| group_of(cell).is_some()) {
        nearest[cell] = [cell.x as u16, cell.y as u16];
        if grid.neighbours(cell, Touch::Edges).any(|near| group_of(near) != group_of(cell)) {
            queue.push_back(cell);
        }
    }
    let mut shortest = BTreeMap::new();
    while let Some(cell) = queue.pop_front() {
        let own = origin(nearest[cell]);
        for next in grid.neighbours(cell, Touch::Edges) {
            if nearest[next] == NOWHERE {
                nearest[next] = nearest[cell];
                queue.push_back(next);
                continue;
            }
            let other = origin(nearest[next]);
            if let Some((a, b)) = group_of(own).zip(group_of(other)).filter(|(a, b)| a < b) {
                let found = (grid.steps_between(own, other), [own, other]);
                shortest.entry([a, b]).and_modify(|best| *best = found.min(*best)).or_insert(found);
            }
        }
    }
    let mut gaps = Vec::from_iter(shortest);
    gaps.sort_by_key(|&(_, (steps, _))| steps);
    gaps.into_iter().map(|(groups, (_, ends))| Gap { groups, ends }).collect()
}
