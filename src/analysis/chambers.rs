//! Finds the chambers in floor that no pass has claimed.
//!
//! A cell's *clearance* is its distance from anything that is not such floor. Chambers grow
//! downhill from the peaks of clearance, and two that meet stay apart only where the floor
//! narrows between them. What no chamber covers is passage.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;

use crate::{
    grid::{Layer, Padded, Place, Places, Touch},
    level::Map,
    progress::checkpoint,
};

/// The label of a cell in no chamber.
pub const PASSAGE: u32 = 0;
/// The least clearance of a chamber's core: open floor on all sides.
const CORE: u16 = 2;

/// A label for each cell of a chamber; none if all floor is claimed.
pub fn find(map: &Map) -> Option<Layer<u32>> {
    let (places, mut has_any) = (Places::new(map.grid, Touch::Corners), false);
    let mut clearance = places.layer(0, |cell| {
        let is_open = map.is_walkable(cell) & map.claim(cell).is_none();
        has_any |= is_open;
        u16::from(is_open) * (u16::MAX - 1)
    });
    if !has_any {
        return None;
    }
    let mut relax = |place: Place| {
        let least = places
            .eight(place)
            .into_iter()
            .fold(u16::MAX - 1, |least, near| least.min(clearance[near]));
        clearance[place] = clearance[place].min(least + 1);
    };
    places.rows().for_each(|row| row.for_each(&mut relax));
    places.rows().rev().for_each(|row| row.rev().for_each(&mut relax));
    let mut labels = label_cores(&places, &clearance);
    add_rims(&mut labels, &clearance, [places, Places::new(map.grid, Touch::Edges)]);
    Some(places.unpadded(labels))
}

fn label_cores(places: &Places, clearance: &Padded<u16>) -> Padded<u32> {
    let mut by_level: Vec<Vec<Place>> = Vec::new();
    places.rows().flatten().filter(|&place| clearance[place] >= CORE).for_each(|place| {
        let level = usize::from(clearance[place]);
        by_level.resize_with(by_level.len().max(level + 1), Vec::new);
        by_level[level].push(place);
    });
    let mut basins = Basins {
        places,
        clearance,
        labels: places.filled(PASSAGE),
        merged: UnionFind::new(1),
        peaks: vec![0],
        queue: VecDeque::new(),
    };
    for (level, cells) in by_level.iter().enumerate().rev() {
        let labels = &basins.labels;
        let shore = |&place: &Place| {
            checkpoint();
            Some((
                place,
                places.around(place).map(|near| labels[near]).find(|&label| label != PASSAGE)?,
            ))
        };
        basins.queue.extend(cells.iter().filter_map(shore));
        basins.spread(level as u16);
        for &place in cells {
            if basins.labels[place] == PASSAGE {
                basins.peaks.push(level as u16);
                basins.queue.push_back((place, basins.merged.new_set()));
                basins.spread(level as u16);
            }
        }
    }
    let Basins { mut labels, merged, .. } = basins;
    let chambers = merged.into_labeling();
    by_level
        .into_iter()
        .flatten()
        .for_each(|place| labels[place] = chambers[labels[place] as usize]);
    labels
}

struct Basins<'a> {
    places: &'a Places,
    clearance: &'a Padded<u16>,
    labels: Padded<u32>,
    merged: UnionFind<u32>,
    /// The greatest clearance in each basin, kept at its representative.
    peaks: Vec<u16>,
    queue: VecDeque<(Place, u32)>,
}

impl Basins<'_> {
    /// Labels the cells of one clearance outward from those in the queue.
    fn spread(&mut self, level: u16) {
        for &(place, label) in &self.queue {
            self.labels[place] = label;
        }
        while let Some((place, label)) = self.queue.pop_front() {
            checkpoint();
            for near in self.places.around(place) {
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
    fn meet(&mut self, a: u32, b: u32, neck: u16) {
        let peaks = [a, b].map(|label| self.peaks[self.merged.find_mut(label) as usize]);
        if 3 * neck > 2 * peaks[0].min(peaks[1]) {
            self.merged.union(a, b);
            self.peaks[self.merged.find_mut(a) as usize] = peaks[0].max(peaks[1]);
        }
    }
}

/// Extends each core to the floor that touches it, by edges so that it stays in one piece.
fn add_rims(labels: &mut Padded<u32>, clearance: &Padded<u16>, [corners, edges]: [Places; 2]) {
    let is_core = |place: Place| clearance[place] >= CORE;
    // A cell of more clearance has only cores around it.
    let mut queue: VecDeque<Place> =
        edges.rows().flatten().filter(|&place| clearance[place] == CORE).collect();
    while let Some(place) = queue.pop_front() {
        checkpoint();
        for near in edges.around(place) {
            if labels[near] == PASSAGE
                && clearance[near] > 0
                && (is_core(place) || corners.around(near).any(is_core))
            {
                labels[near] = labels[place];
                queue.push_back(near);
            }
        }
    }
}
