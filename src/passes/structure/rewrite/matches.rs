//! Tracks where one rule matches. The map is searched once, and after that only where it changes.

use super::{Apply, Rule, pattern::OrientedRule};
use crate::{
    grid::{Axial, Cell, Layer},
    level::{Map, Note, Tone},
    progress::{checkpoint, paced},
    random::Stream,
};

pub struct Matches<'a> {
    pub rule: &'a Rule,
    pub title: String,
    pub orientations: Vec<OrientedRule<'a>>,
    /// The anchor cells that have a listed match. A match that a later change broke stays listed
    /// until it is drawn.
    anchors: Vec<Cell>,
    /// For each anchor, a bit for each orientation that matched.
    listed: Layer<u16>,
}

impl<'a> Matches<'a> {
    pub fn find(
        map: &Map,
        rule: &'a Rule,
        title: String,
        orientations: Vec<OrientedRule<'a>>,
    ) -> Self {
        let mut matches = Self {
            rule,
            title,
            orientations,
            anchors: Vec::new(),
            listed: Layer::zeroed(map.grid),
        };
        for anchor in map.grid.cells() {
            matches.reconsider(map, anchor);
        }
        matches
    }

    #[inline]
    fn consider(&mut self, map: &Map, anchor: Cell, orientation: usize) {
        let Some(bits) = self.listed.get(anchor) else { return };
        if bits >> orientation & 1 == 0 && self.orientations[orientation].fits(map, anchor) {
            self.anchors.extend((bits == 0).then_some(anchor));
            self.listed[anchor] |= 1 << orientation;
        }
    }

    pub fn reconsider(&mut self, map: &Map, anchor: Cell) {
        (0..self.orientations.len())
            .for_each(|orientation| self.consider(map, anchor, orientation));
    }

    /// Adds the matches that changes to the given cells have created.
    pub fn update_around(&mut self, map: &Map, changed: &[Cell]) {
        for orientation in 0..self.orientations.len() {
            for offset in Vec::from_iter(self.orientations[orientation].offsets()) {
                for &cell in changed {
                    self.consider(
                        map,
                        map.grid.offset(cell, Axial::default() - offset),
                        orientation,
                    );
                }
            }
        }
    }

    fn listed_at(&self, anchor: Cell) -> impl Iterator<Item = usize> + use<> {
        let bits = self.listed[anchor];
        (0..self.orientations.len()).filter(move |orientation| bits >> orientation & 1 == 1)
    }

    /// Removes and returns a random match, as an anchor and an orientation's index. A match that
    /// fails the rule's chance is dropped until its cells change.
    pub fn take_one(&mut self, map: &Map, rng: &mut Stream) -> Option<(Cell, usize)> {
        while !self.anchors.is_empty() {
            checkpoint();
            let index = rng.index(self.anchors.len());
            let anchor = self.anchors[index];
            let orientation =
                self.listed_at(anchor).nth(rng.index(self.listed[anchor].count_ones() as usize))?;
            self.listed[anchor] &= !(1 << orientation);
            if self.listed[anchor] == 0 {
                self.anchors.swap_remove(index);
            }
            if self.orientations[orientation].fits(map, anchor)
                && (self.rule.apply == Apply::Once || rng.chance(self.rule.chance))
            {
                return Some((anchor, orientation));
            }
        }
        None
    }

    /// Removes and returns every match, with the anchors in a random order.
    pub fn take_all(&mut self, rng: &mut Stream) -> impl Iterator<Item = (Cell, usize)> + use<> {
        rng.shuffle(&mut self.anchors);
        let count = self.orientations.len();
        let turns =
            self.anchors.drain(..).map(|anchor| (anchor, self.listed[anchor], rng.index(count)));
        Vec::from_iter(paced(turns)).into_iter().flat_map(move |(anchor, bits, first)| {
            let orientations = (first..first + count).map(move |orientation| orientation % count);
            orientations
                .filter(move |orientation| bits >> orientation & 1 == 1)
                .map(move |orientation| (anchor, orientation))
        })
    }

    pub fn note(&self, map: &Map, caption: String, changed: &[Cell]) -> Note {
        let targets = self.anchors.iter().flat_map(|&anchor| {
            let orientations =
                self.listed_at(anchor).map(|orientation| &self.orientations[orientation]);
            orientations
                .filter(move |orientation| orientation.fits(map, anchor))
                .flat_map(move |orientation| orientation.targets(map.grid, anchor))
        });
        Note::new(caption).mark(Tone::Weighed, targets).mark(Tone::Chosen, changed.iter().copied())
    }
}
