//! Sets of patterns, each kept once and known by a number.
//!
//! The same few sets turn up all over a level. So a window costs four bytes, and nearly every step
//! of propagation is a look-up of an answer that was worked out before.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::patterns::{Patterns, bits};
use crate::random::Stream;

pub type Domain = u32;

pub const EMPTY: Domain = 0;
const UNKNOWN: Domain = Domain::MAX;
/// The answers are spread over this many maps, so that none takes long to grow.
const SHELVES: usize = 16;

struct Facts {
    /// An earlier set with the same hash.
    namesake: Option<Domain>,
    count: u32,
    /// What may lie on each side of it.
    beside: [Domain; 4],
}

/// The maps are only ever looked up, so their order cannot reach a level.
pub struct Domains<'a> {
    patterns: &'a Patterns,
    facts: Vec<Facts>,
    /// The bits of every set, end to end.
    words: Vec<u64>,
    words_a_set: usize,
    /// The latest set with each hash.
    known: FxHashMap<u32, Domain>,
    common: [FxHashMap<(Domain, Domain), Domain>; SHELVES],
    common_count: usize,
    scratch: Vec<u64>,
}

fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(index, &word)| {
        let rest = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rest.take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

impl<'a> Domains<'a> {
    pub fn new(patterns: &'a Patterns) -> Self {
        let (facts, words, known, common, common_count, scratch) = Default::default();
        let empty = bits(patterns.count(), []);
        let words_a_set = empty.len();
        let mut domains =
            Self { patterns, facts, words, words_a_set, known, common, common_count, scratch };
        domains.of(&empty);
        domains
    }

    pub fn of(&mut self, bits: &[u64]) -> Domain {
        let hash = FxBuildHasher.hash_one(bits) as u32;
        let namesake = self.known.get(&hash).copied();
        let mut alike = std::iter::successors(namesake, |&own| self.facts[own as usize].namesake);
        alike.find(|&own| self.bits(own) == bits).unwrap_or_else(|| {
            let (domain, count) =
                (self.facts.len() as Domain, bits.iter().map(|word| word.count_ones()).sum());
            self.facts.push(Facts { namesake, count, beside: [UNKNOWN; 4] });
            self.words.extend(bits);
            self.known.insert(hash, domain);
            domain
        })
    }

    pub fn bits(&self, domain: Domain) -> &[u64] {
        &self.words[domain as usize * self.words_a_set..][..self.words_a_set]
    }

    #[inline]
    pub fn count(&self, domain: Domain) -> u32 {
        self.facts[domain as usize].count
    }

    pub fn first(&self, domain: Domain) -> Option<usize> {
        members(self.bits(domain)).next()
    }

    /// Roughly the memory that it holds. A level depends on when this grows too large, so the
    /// formula must stay.
    pub fn bytes(&self) -> usize {
        self.facts.len() * (96 + 8 * self.words_a_set) + self.common_count * 24
    }

    /// The set that comes of changing the words of another.
    fn changed(&mut self, domain: Domain, change: impl FnOnce(&Self, &mut [u64])) -> Domain {
        let mut words = std::mem::take(&mut self.scratch);
        words.clear();
        words.extend(self.bits(domain));
        change(self, &mut words);
        let changed = self.of(&words);
        self.scratch = words;
        changed
    }

    pub fn only(&mut self, pattern: usize) -> Domain {
        self.changed(EMPTY, |_, words| words[pattern / 64] = 1 << (pattern % 64))
    }

    pub fn without(&mut self, domain: Domain, pattern: usize) -> Domain {
        self.changed(domain, |_, words| words[pattern / 64] &= !(1 << (pattern % 64)))
    }

    #[inline]
    pub fn both(&mut self, a: Domain, b: Domain) -> Domain {
        let shelf = (a ^ b) as usize % SHELVES;
        if let Some(&both) = self.common[shelf].get(&(a, b)) {
            return both;
        }
        let both = self.changed(a, |all, words| {
            words.iter_mut().zip(all.bits(b)).for_each(|(own, other)| *own &= other)
        });
        self.common[shelf].insert((a, b), both);
        self.common_count += 1;
        both
    }

    #[inline]
    pub fn beside(&mut self, domain: Domain) -> [Domain; 4] {
        if self.facts[domain as usize].beside[0] == UNKNOWN {
            self.facts[domain as usize].beside =
                std::array::from_fn(|side| self.work_out_beside(domain, side));
        }
        self.facts[domain as usize].beside
    }

    fn work_out_beside(&mut self, domain: Domain, side: usize) -> Domain {
        self.changed(EMPTY, |all, allowed| {
            let ((seam_of, seams), mut left) =
                (&all.patterns.seams[side], all.bits(domain).to_vec());
            while let Some(seam) = { members(&left).next() }.map(|pattern| &seams[seam_of[pattern]])
            {
                allowed.iter_mut().zip(&seam.partners).for_each(|(own, more)| *own |= more);
                left.iter_mut().zip(&seam.members).for_each(|(own, done)| *own &= !done);
            }
        })
    }

    /// One of its patterns, as often as the sample has it.
    pub fn draw(&self, domain: Domain, rng: &mut Stream) -> usize {
        let (bits, weights) = (self.bits(domain), &self.patterns.weights);
        let mut left = rng.below(members(bits).map(|pattern| weights[pattern]).sum());
        let is_drawn =
            |&pattern: &usize| left.checked_sub(weights[pattern]).map(|rest| left = rest).is_none();
        members(bits).find(is_drawn).unwrap_or_default()
    }
}
