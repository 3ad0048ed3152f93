//! Breadth-first floods, and distance maps.

use std::{collections::BTreeSet, hint::select_unpredictable};

use super::{Cell, Grid, Layer, Padded, PaddedGrid, PaddedIndex, Scan, Touch};
use crate::progress::{checkpoint, paced};

pub const UNREACHED: u32 = u32::MAX;
/// How many cells are visited between two checkpoints.
const BATCH: usize = 256;

/// `first`, and all that `onward` leads to from it. It needs no layer, so it suits small sets.
pub fn reached<T: Copy + Ord, I: IntoIterator<Item = T>>(
    first: T,
    onward: impl Fn(T) -> I,
) -> BTreeSet<T> {
    let (mut seen, mut open) = (BTreeSet::from([first]), vec![first]);
    while let Some(item) = open.pop() {
        checkpoint();
        open.extend(onward(item).into_iter().filter(|&next| seen.insert(next)));
    }
    seen
}

impl PaddedGrid {
    /// Spreads breadth-first from the sources, in order, through the cells whose value is
    /// [`UNREACHED`]. Each such cell gets `onward(value)`, where `value` is that of the neighbour
    /// that reached it first.
    pub fn flood(
        &self,
        values: &mut Padded<u32>,
        sources: Vec<PaddedIndex>,
        onward: impl Fn(u32) -> u32,
    ) {
        match self.neighbour_count() {
            4 => self.flood_by::<4>(values, sources, onward),
            6 => self.flood_by::<6>(values, sources, onward),
            _ => self.flood_by::<8>(values, sources, onward),
        }
    }

    fn flood_by<const NEIGHBOURS: usize>(
        self,
        values: &mut [u32],
        mut queue: Vec<PaddedIndex>,
        onward: impl Fn(u32) -> u32,
    ) {
        let (mut head, mut tail) = (0, queue.len());
        while head < tail {
            checkpoint();
            if 2 * head > tail {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
            }
            queue.resize(queue.len().max(tail + NEIGHBOURS * BATCH), 0);
            let (queue, stop) = (&mut queue[..], head + BATCH);
            while head < stop.min(tail) {
                let index = queue[head];
                let value = onward(values[index as usize]);
                // Writing each neighbour down, and keeping it only if it is new, spares a branch
                // that no processor can predict.
                for &near in &self.eight(index)[..NEIGHBOURS] {
                    let old = &mut values[near as usize];
                    queue[tail] = near;
                    tail += usize::from(*old == UNREACHED);
                    *old = select_unpredictable(*old == UNREACHED, value, *old);
                }
                head += 1;
            }
        }
    }
}

/// The number of steps from the nearest source to every cell, through open cells only.
pub fn distances(
    grid: Grid,
    touch: Touch,
    sources: impl IntoIterator<Item = Cell>,
    is_open: impl Scan<bool>,
) -> Layer<u32> {
    // During the flood, steps count from 1, since 0 marks a blocked cell.
    let padded = PaddedGrid::new(grid, touch);
    let mut steps = padded.layer(0, is_open.map(|row| row.map(|is| UNREACHED * u32::from(is))));
    let sources = Vec::from_iter(paced(sources).map(|cell| padded.of(cell)));
    paced(&sources).for_each(|&index| steps[index] = 1);
    padded.flood(&mut steps, sources, |steps| steps + 1);
    steps.iter_mut().for_each(|count| *count = count.wrapping_sub(u32::from(*count != UNREACHED)));
    padded.unpadded(steps)
}
