//! Finds which groups of cells lie next to each other, and where they come nearest.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{Cell, Grid, Place, Places, Touch};
use crate::progress::checkpoint;

/// The shortest way between two groups.
pub struct Gap {
    pub groups: [usize; 2],
    /// The cell of each group at which it ends.
    pub ends: [Cell; 2],
}

/// The gaps between groups whose surroundings meet when all grow outward at once, shortest first.
/// They hold a shortest spanning tree of the groups, yet there are only about three to a group.
pub fn gaps(grid: Grid, group_of: impl Fn(Cell) -> Option<usize>) -> Vec<Gap> {
    const NOWHERE: Place = 0;
    const BEYOND: Place = 1;
    const NO_GROUP: u32 = u32::MAX;
    let places = Places::new(grid, Touch::Edges);
    let groups =
        places.layer(NO_GROUP, |cell| group_of(cell).map_or(NO_GROUP, |group| group as u32));
    let mut nearest = places.layer(BEYOND, |cell| {
        if groups[places.of(cell)] == NO_GROUP { NOWHERE } else { places.of(cell) }
    });
    let is_rim = |&place: &Place| {
        groups[place] != NO_GROUP
            && places
                .around(place)
                .any(|near| groups[near] != groups[place] && nearest[near] != BEYOND)
    };
    let mut queue: VecDeque<Place> = places.rows().flatten().filter(is_rim).collect();
    // Only ever looked up, and then sorted.
    let mut shortest = FxHashMap::default();
    while let Some(place) = queue.pop_front() {
        checkpoint();
        let own = nearest[place];
        for next in places.around(place) {
            match nearest[next] {
                NOWHERE => {
                    nearest[next] = own;
                    queue.push_back(next);
                }
                other if other != own && other != BEYOND && groups[own] < groups[other] => {
                    let ends = [own, other].map(|end| places.cell(end));
                    let found = (grid.steps_between(ends[0], ends[1]), ends);
                    let best = shortest
                        .entry([own, other].map(|end| groups[end] as usize))
                        .or_insert(found);
                    *best = found.min(*best);
                }
                _ => {}
            }
        }
    }
    let mut gaps = Vec::from_iter(shortest);
    gaps.sort_unstable_by_key(|&(groups, (steps, _))| (steps, groups));
    gaps.into_iter().map(|(groups, (_, ends))| Gap { groups, ends }).collect()
}
