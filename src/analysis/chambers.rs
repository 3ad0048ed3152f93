//! Finds the chambers in floor that no pass has claimed.
//!
//! A cell's *clearance* is its distance from anything that is not such floor. Chambers grow
//! downhill from the peaks of clearance, and two that meet stay apart only where the floor
//! narrows between them. What no chamber covers is passage.

use std::{collections::VecDeque, hint::select_unpredictable};

use petgraph::unionfind::UnionFind;

use crate::{
    grid::{Grid, Layer, Padded, PaddedGrid, PaddedIndex, Touch, UNREACHED},
    level::Map,
    progress::{checkpoint, paced},
};

/// Signed, because every x86 processor has vector instructions for that.
type Clearance = i16;

/// The label of a cell in no chamber.
pub const PASSAGE: u32 = 0;
/// The least clearance of a chamber's core: open floor on all sides.
const CORE: Clearance = 2;

/// A label for each cell of a chamber; none if all floor is claimed.
pub fn find(map: &Map) -> Option<Layer<u32>> {
    let places = PaddedGrid::new(map.grid, Touch::Corners);
    let farthest = |claim| Clearance::from(claim == Some(0)) * (Clearance::MAX - 1);
    let mut clearance = places.layer(0, map.claimed_floor().map(|row| row.map(farthest)));
    if clearance.iter().fold(0, |any, own| any | own) == 0 {
        return None;
    }
    measure_clearance(&places, &mut clearance, map.grid.width as usize);
    let mut labels = label_cores(&places, &clearance);
    add_rims(&mut labels, &clearance, map.grid);
    Some(places.unpadded(labels))
}

/// One sweep in reading order and one against it, each lowering a cell to one above its neighbours.
fn measure_clearance(places: &PaddedGrid, clearance: &mut Padded<Clearance>, width: usize) {
    let mut least = vec![0; width];
    let relax = |behind: Clearance, (own, &least): (&mut Clearance, &Clearance)| {
        *own = (*own).min(least + 1).min(behind + 1);
        *own
    };
    for row in places.rows() {
        places.merge_around(clearance, row.clone(), &mut least, Clearance::min);
        clearance.span_mut(row).iter_mut().zip(&least).fold(0, relax);
    }
    for row in places.rows().rev() {
        places.merge_around(clearance, row.clone(), &mut least, Clearance::min);
        clearance.span_mut(row).iter_mut().zip(&least).rev().fold(0, relax);
    }
}

fn label_cores(places: &PaddedGrid, clearance: &Padded<Clearance>) -> Padded<u32> {
    let mut by_level: Vec<Vec<PaddedIndex>> = Vec::new();
    for index in paced(places.select(clearance, |own| own >= CORE)) {
        let level = clearance[index] as usize;
        by_level.resize_with(by_level.len().max(level + 1), Vec::new);
        by_level[level].push(index);
    }
    let mut basins = Basins {
        places,
        clearance,
        labels: places.zeroed(),
        merged: UnionFind::new(1),
        peaks: vec![0],
        queue: VecDeque::new(),
    };
    for (level, cells) in by_level.iter().enumerate().rev() {
        let (level, labels) = (level as Clearance, &basins.labels);
        let shore = |&index: &PaddedIndex| {
            let around = places.eight(index).map(|near| labels[near]).into_iter();
            (
                index,
                around
                    .rfold(PASSAGE, |later, own| select_unpredictable(own == PASSAGE, later, own)),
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
    places: &'a PaddedGrid,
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
            for near in self.places.around(index) {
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

/// Extends each core to the floor that touches it, by edges so that it stays in one piece.
fn add_rims(labels: &mut Padded<u32>, clearance: &Padded<Clearance>, grid: Grid) {
    let [corners, edges] = [Touch::Corners, Touch::Edges].map(|touch| PaddedGrid::new(grid, touch));
    let mut most = vec![0; grid.width as usize];
    for row in corners.rows() {
        corners.merge_around(clearance, row.clone(), &mut most, Clearance::max);
        let cells = clearance.span(row.clone()).iter().zip(&most);
        for (label, (&own, &most)) in labels.span_mut(row).iter_mut().zip(cells) {
            *label |= UNREACHED * u32::from((own == CORE - 1) & (most >= CORE));
        }
    }
    // A cell of more clearance has only cores around it.
    edges.flood(labels, edges.select(clearance, |own| own == CORE), |label| label);
}
