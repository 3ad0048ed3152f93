//! Finds the chambers in floor that no pass has claimed.
//!
//! A cell's *clearance* is its distance from anything that is not such floor. Chambers grow
//! downhill from the peaks of clearance, and two that meet stay apart only where the floor
//! narrows between them. What no chamber covers is passage.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;

use crate::{
    grid::{Cell, Grid, Layer, Touch},
    level::Map,
};

/// The label of a cell in no chamber.
pub const PASSAGE: u32 = 0;
/// The least clearance of a chamber's core: open floor on all sides.
const CORE: u16 = 2;

/// A label for each cell of a chamber; none if all floor is claimed.
pub fn find(map: &Map) -> Option<Layer<u32>> {
    let grid = map.grid;
    let open = Layer::from_fn(grid, |cell| map.is_walkable(cell) && map.claim(cell).is_none());
    if !open.values().contains(&true) {
        return None;
    }
    let clearance = clearance(&open);
    let mut labels = label_cores(&clearance);
    add_rims(&mut labels, &clearance);
    Some(labels)
}

fn clearance(open: &Layer<bool>) -> Layer<u16> {
    let grid = open.grid();
    let mut clearance = open.map(|open| if open { u16::MAX - 1 } else { 0 });
    let mut relax = |cell: Cell| {
        if open[cell] {
            let around = grid.around(cell, Touch::Corners);
            let least = around.map(|near| clearance.get(near).unwrap_or(0)).min().unwrap_or(0);
            clearance[cell] = clearance[cell].min(least + 1);
        }
    };
    grid.cells().for_each(&mut relax);
    let last = grid.bounds().max;
    grid.cells().for_each(|cell| relax(Cell::new(last.x - cell.x, last.y - cell.y)));
    clearance
}

fn label_cores(clearance: &Layer<u16>) -> Layer<u32> {
    let grid = clearance.grid();
    let mut by_level: Vec<Vec<Cell>> = Vec::new();
    for cell in grid.cells().filter(|&cell| clearance[cell] >= CORE) {
        let level = usize::from(clearance[cell]);
        by_level.resize_with(by_level.len().max(level + 1), Vec::new);
        by_level[level].push(cell);
    }
    let mut basins = Basins::new(grid);
    for (level, cells) in by_level.iter().enumerate().rev() {
        let labelled_neighbour = |cell: Cell, labels: &Layer<u32>| {
            grid.neighbours(cell, Touch::Corners).map(|near| labels[near]).find(|&l| l != PASSAGE)
        };
        let shore: Vec<(Cell, u32)> = cells
            .iter()
            .filter_map(|&cell| Some((cell, labelled_neighbour(cell, &basins.labels)?)))
            .collect();
        basins.spread(shore, level as u16, clearance);
        for &cell in cells {
            if basins.labels[cell] == PASSAGE {
                let label = basins.add(level as u16);
                basins.spread(vec![(cell, label)], level as u16, clearance);
            }
        }
    }
    let Basins { labels, mut merged, .. } = basins;
    labels.map(|label| merged.find_mut(label))
}

struct Basins {
    labels: Layer<u32>,
    merged: UnionFind<u32>,
    /// The greatest clearance in each basin, kept at its representative.
    peaks: Vec<u16>,
}

impl Basins {
    fn new(grid: Grid) -> Self {
        Self { labels: Layer::filled(grid, PASSAGE), merged: UnionFind::new(1), peaks: vec![0] }
    }

    fn add(&mut self, peak: u16) -> u32 {
        self.peaks.push(peak);
        self.merged.new_set()
    }

    /// Labels the cells of one clearance outward from `seeds`.
    fn spread(&mut self, seeds: Vec<(Cell, u32)>, level: u16, clearance: &Layer<u16>) {
        for &(cell, label) in &seeds {
            self.labels[cell] = label;
        }
        let mut queue = VecDeque::from(seeds);
        while let Some((cell, label)) = queue.pop_front() {
            for near in clearance.grid().neighbours(cell, Touch::Corners) {
                match self.labels[near] {
                    PASSAGE if clearance[near] == level => {
                        self.labels[near] = label;
                        queue.push_back((near, label));
                    }
                    other if other != PASSAGE && other != label => self.meet(label, other, level),
                    _ => {}
                }
            }
        }
    }

    /// Merges two basins unless the neck between them is at most two thirds as wide as both.
    fn meet(&mut self, a: u32, b: u32, neck: u16) {
        let peaks = [a, b].map(|label| self.peaks[self.merged.find_mut(label) as usize]);
        if 3 * neck > 2 * peaks[0].min(peaks[1]) {
            self.merged.union(a, b);
            self.peaks[self.merged.find_mut(a) as usize] = peaks[0].max(peaks[1]);
        }
    }
}

/// Extends each core to the floor that touches it, by edges so that it stays in one piece.
fn add_rims(labels: &mut Layer<u32>, clearance: &Layer<u16>) {
    let grid = clearance.grid();
    let is_core = |cell: Cell| clearance[cell] >= CORE;
    let mut queue: VecDeque<Cell> = grid.cells().filter(|&cell| is_core(cell)).collect();
    while let Some(cell) = queue.pop_front() {
        for near in grid.neighbours(cell, Touch::Edges) {
            if labels[near] == PASSAGE && grid.neighbours(near, Touch::Corners).any(is_core) {
                labels[near] = labels[cell];
                queue.push_back(near);
            }
        }
    }
}
