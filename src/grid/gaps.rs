//! Finds which groups of cells lie next to each other, and where they come nearest.

use rustc_hash::FxHashMap;

use super::{Cell, Grid, NO_PIECE, PaddedGrid, PaddedIndex, Scan, Touch, UNREACHED};
use crate::{progress::paced, sort::by_small_key};

/// The shortest way between two groups.
pub struct Gap {
    pub groups: [usize; 2],
    /// The gap's end cell in each of the two groups.
    pub ends: [Cell; 2],
}

/// The gaps between groups whose surroundings meet when all grow outward at once, shortest first.
/// They include a minimum spanning tree of the groups, yet there are only about three for each
/// group. A cell in no group has [`NO_PIECE`].
pub fn gaps(grid: Grid, groups: impl Scan<u32>) -> Vec<Gap> {
    const BEYOND: PaddedIndex = 0;
    let padded = PaddedGrid::new(grid, Touch::Edges);
    let mut groups = padded.layer(NO_PIECE, groups);
    let members = padded.select(&groups, |group| group != NO_PIECE);
    let Some(group_count) = paced(&members).map(|&index| groups[index] as usize + 1).max() else {
        return Vec::new();
    };
    let mut nearest = padded.layer(BEYOND, grid.scan(|_| UNREACHED));
    paced(&members).for_each(|&index| nearest[index] = index);
    padded.flood(&mut nearest, members, |member| member);
    padded.rows().for_each(|row| row.for_each(|index| groups[index] = groups[nearest[index]]));

    // The entries are sorted below, so the hash map's order cannot affect the result.
    let mut shortest = FxHashMap::default();
    let mut highest = vec![0; grid.width as usize];
    for row in padded.rows() {
        // Compare as signed numbers, so that the border's `NO_PIECE` is the lowest group and not
        // the highest.
        let higher = |a: u32, b: u32| (a as i32).max(b as i32) as u32;
        padded.merge_around(&groups, row.clone(), &mut highest, higher);
        for (index, _) in row.zip(&highest).filter(|&(index, &group)| group != groups[index]) {
            let group = groups[index];
            for other in padded.around(index).filter(|&other| higher(groups[other], group) != group)
            {
                let ends = [index, other].map(|end| padded.cell(nearest[end]));
                let found = (grid.steps_between(ends[0], ends[1]), ends);
                let best = shortest.entry([group, groups[other]]).or_insert(found);
                *best = found.min(*best);
            }
        }
    }
    let mut gaps = Vec::from_iter(paced(shortest));
    for side in [1, 0] {
        gaps = by_small_key(&gaps, group_count, |(groups, _)| groups[side] as usize);
    }
    gaps =
        by_small_key(&gaps, (grid.width + grid.height) as usize, |(_, (steps, _))| steps as usize);
    let gap = |(groups, (_, ends)): ([u32; 2], _)| Gap {
        groups: groups.map(|group| group as usize),
        ends,
    };
    paced(gaps).map(gap).collect()
}
