//! Finds the chambers in floor that no pass has claimed.
//!
//! A cell's *clearance* is its distance from anything that is not such floor. Chambers grow
//! downhill from the peaks of clearance, and two that meet stay apart only where the floor
//! narrows between them. What no chamber covers is passage.
//!
//! A chamber needs a cell with open floor on all sides. Two stay apart where their neck is at most two thirds
//! as wide as the smaller. A passage of up to 8 cells that leads into a single chamber is a nook of it.

use std::{collections::VecDeque, hint::select_unpredictable};

use petgraph::unionfind::UnionFind;

use crate::{
    grid::{Grid, Layer, Padded, PaddedGrid, PaddedIndex, Touch, UNREACHED},
    level::Map,
    progress::{checkpoint, paced},
};

/// A cell's clearance. It is signed because every x86 processor has vector instructions for the
/// minimum and maximum of `i16`.
type Clearance = i16;

/// The label of a cell in no chamber.
pub const PASSAGE: u32 = 0;
/// The least clearance of a chamber's core: open floor on all sides.
const CORE: Clearance = 2;

/// Labels each cell with its chamber, or with [`PASSAGE`]. Returns `None` if all floor is claimed.
pub fn find(map: &Map) -> Option<Layer<u32>> {
    let padded = PaddedGrid::new(map.grid, Touch::Corners);
    let farthest = |claim| Clearance::from(claim == Some(0)) * (Clearance::MAX - 1);
    let mut clearance = padded.layer(0, map.claimed_floor().map(|row| row.map(farthest)));
    if clearance.iter().fold(0, |any, value| any | value) == 0 {
        return None;
    }
    measure_clearance(&padded, &mut clearance, map.grid.width as usize);
    let mut labels = label_cores(&padded, &clearance);
    add_rims(&mut labels, &clearance, map.grid);
    Some(padded.unpadded(labels))
}

/// Computes clearance in two sweeps, in reading order and then in reverse. Each lowers a cell to at
/// most one more than its lowest neighbour.
fn measure_clearance(padded: &PaddedGrid, clearance: &mut Padded<Clearance>, width: usize) {
    let mut least = vec![0; width];
    let relax = |behind: Clearance, (value, &least): (&mut Clearance, &Clearance)| {
        *value = (*value).min(least + 1).min(behind + 1);
        *value
    };
    for row in padded.rows() {
        padded.merge_around(clearance, row.clone(), &mut least, Clearance::min);
        clearance.span_mut(row).iter_mut().zip(&least).fold(0, relax);
    }
    for row in padded.rows().rev() {
        padded.merge_around(clearance, row.clone(), &mut least, Clearance::min);
        clearance.span_mut(row).iter_mut().zip(&least).rev().fold(0, relax);
    }
}

fn label_cores(padded: &PaddedGrid, clearance: &Padded<Clearance>) -> Padded<u32> {
    let mut by_level: Vec<Vec<PaddedIndex>> = Vec::new();
    for index in paced(padded.select(clearance, |value| value >= CORE)) {
        let level = clearance[index] as usize;
        by_level.resize_with(by_level.len().max(level + 1), Vec::new);
        by_level[level].push(index);
    }
    let mut basins = Basins {
        padded,
        clearance,
        labels: padded.zeroed(),
        merged: UnionFind::new(1),
        peaks: vec![0],
        queue: VecDeque::new(),
    };
    for (level, cells) in by_level.iter().enumerate().rev() {
        let (level, labels) = (level as Clearance, &basins.labels);
        let shore = |&index: &PaddedIndex| {
            let around = padded.eight(index).map(|near| labels[near]).into_iter();
            (
                index,
                around.rfold(PASSAGE, |later, label| {
                    select_unpredictable(label == PASSAGE, later, label)
                }),
            )
        };
        basins.queue.extend(paced(cells).map(shore).filter(|&(_, label)| label != PASSAGE));
        basins.spread(level);
        for &index in paced(cells) {
            if basins.labels[index] == PASSAGE {
                basins.peaks.push(level);
                basins.queue.push_back((index, basins.merged.new_set()));
                basins.spread(level);
            }
        }
    }
    let Basins { mut labels, merged, .. } = basins;
    let chambers = merged.into_labeling();
    paced(by_level.into_iter().flatten())
        .for_each(|index| labels[index] = chambers[labels[index] as usize]);
    labels
}

struct Basins<'a> {
    padded: &'a PaddedGrid,
    clearance: &'a Padded<Clearance>,
    labels: Padded<u32>,
    merged: UnionFind<u32>,
    /// The greatest clearance in each basin, kept at its representative.
    peaks: Vec<Clearance>,
    queue: VecDeque<(PaddedIndex, u32)>,
}

impl Basins<'_> {
    /// Labels the cells of one clearance outward from those in the queue.
    fn spread(&mut self, level: Clearance) {
        for &(index, label) in paced(&self.queue) {
            self.labels[index] = label;
        }
        while let Some((index, label)) = self.queue.pop_front() {
            checkpoint();
            for near in self.padded.around(index) {
                match self.labels[near] {
                    PASSAGE if self.clearance[near] == level => {
                        self.labels[near] = label;
                        self.queue.push_back((near, label));
                    }
                    other if other != PASSAGE && other != label => self.meet(label, other, level),
                    _ => {}
                }
            }
        }
    }

    /// Merges two basins unless the neck between them is at most two thirds as wide as both.
    fn meet(&mut self, a: u32, b: u32, neck: Clearance) {
        let peaks = [a, b].map(|label| self.peaks[self.merged.find_mut(label) as usize]);
        if 3 * neck > 2 * peaks[0].min(peaks[1]) {
            self.merged.union(a, b);
            self.peaks[self.merged.find_mut(a) as usize] = peaks[0].max(peaks[1]);
        }
    }
}

/// Extends each core to the floor that touches it. It spreads across edges only, so that a chamber
/// stays in one piece.
fn add_rims(labels: &mut Padded<u32>, clearance: &Padded<Clearance>, grid: Grid) {
    let [corners, edges] = [Touch::Corners, Touch::Edges].map(|touch| PaddedGrid::new(grid, touch));
    let mut most = vec![0; grid.width as usize];
    for row in corners.rows() {
        corners.merge_around(clearance, row.clone(), &mut most, Clearance::max);
        let cells = clearance.span(row.clone()).iter().zip(&most);
        for (label, (&value, &most)) in labels.span_mut(row).iter_mut().zip(cells) {
            *label |= UNREACHED * u32::from((value == CORE - 1) & (most >= CORE));
        }
    }
    // Only cells of clearance `CORE` need to spread: a cell with more has only core cells around
    // it.
    edges.flood(labels, edges.select(clearance, |value| value == CORE), |label| label);
}
