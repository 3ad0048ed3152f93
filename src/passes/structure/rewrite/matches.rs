//! Where one rule matches. The map is searched once, and after that only where it changes.

use super::{Apply, Rule, pattern::Variant};
use crate::{
    grid::{Axial, Cell, Layer},
    level::{Map, Note, Tone},
    progress::{checkpoint, paced},
    random::Stream,
};

pub struct Matches<'a> {
    pub rule: &'a Rule,
    pub title: String,
    pub variants: Vec<Variant<'a>>,
    /// The anchors that have any. A match that was broken since is dropped when it is drawn.
    anchors: Vec<Cell>,
    /// For each anchor, a bit for each variant that matched.
    listed: Layer<u16>,
}

impl<'a> Matches<'a> {
    pub fn find(map: &Map, rule: &'a Rule, title: String, variants: Vec<Variant<'a>>) -> Self {
        let mut matches =
            Self { rule, title, variants, anchors: Vec::new(), listed: Layer::zeroed(map.grid) };
        for anchor in map.grid.cells() {
            matches.reconsider(map, anchor);
        }
        matches
    }

    #[inline]
    fn consider(&mut self, map: &Map, anchor: Cell, variant: usize) {
        let Some(bits) = self.listed.get(anchor) else { return };
        if bits >> variant & 1 == 0 && self.variants[variant].fits(map, anchor) {
            self.anchors.extend((bits == 0).then_some(anchor));
            self.listed[anchor] |= 1 << variant;
        }
    }

    pub fn reconsider(&mut self, map: &Map, anchor: Cell) {
        (0..self.variants.len()).for_each(|variant| self.consider(map, anchor, variant));
    }

    /// Finds the matches that these changes have made.
    pub fn follow(&mut self, map: &Map, changed: &[Cell]) {
        for variant in 0..self.variants.len() {
            for offset in Vec::from_iter(self.variants[variant].offsets()) {
                for &cell in changed {
                    self.consider(map, map.grid.offset(cell, Axial::default() - offset), variant);
                }
            }
        }
    }

    fn listed_at(&self, anchor: Cell) -> impl Iterator<Item = usize> + use<> {
        let bits = self.listed[anchor];
        (0..self.variants.len()).filter(move |variant| bits >> variant & 1 == 1)
    }

    /// A random match. One that loses its chance is dropped until its cells change.
    pub fn take_one(&mut self, map: &Map, rng: &mut Stream) -> Option<(Cell, usize)> {
        while !self.anchors.is_empty() {
            checkpoint();
            let index = rng.index(self.anchors.len());
            let anchor = self.anchors[index];
            let variant =
                self.listed_at(anchor).nth(rng.index(self.listed[anchor].count_ones() as usize))?;
            self.listed[anchor] &= !(1 << variant);
            if self.listed[anchor] == 0 {
                self.anchors.swap_remove(index);
            }
            if self.variants[variant].fits(map, anchor)
                && (self.rule.apply == Apply::Once || rng.chance(self.rule.chance))
            {
                return Some((anchor, variant));
            }
        }
        None
    }

    /// Every match, the anchors in a random order.
    pub fn take_all(&mut self, rng: &mut Stream) -> impl Iterator<Item = (Cell, usize)> + use<> {
        rng.shuffle(&mut self.anchors);
        let count = self.variants.len();
        let turns =
            self.anchors.drain(..).map(|anchor| (anchor, self.listed[anchor], rng.index(count)));
        Vec::from_iter(paced(turns)).into_iter().flat_map(move |(anchor, bits, first)| {
            let variants = (first..first + count).map(move |variant| variant % count);
            variants
                .filter(move |variant| bits >> variant & 1 == 1)
                .map(move |variant| (anchor, variant))
        })
    }

    pub fn note(&self, map: &Map, caption: String, changed: &[Cell]) -> Note {
        let targets = self.anchors.iter().flat_map(|&anchor| {
            let variants = self.listed_at(anchor).map(|variant| &self.variants[variant]);
            variants
                .filter(move |variant| variant.fits(map, anchor))
                .flat_map(move |variant| variant.targets(map.grid, anchor))
        });
        Note::new(caption).mark(Tone::Weighed, targets).mark(Tone::Chosen, changed.iter().copied())
    }
}
