//! Sets of patterns, each kept once and known by a number.
//!
//! The same few sets turn up all over a level. So a window costs four bytes, and nearly every step
//! of propagation is a look-up of an answer that was worked out before.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::patterns::{Patterns, bits};
use crate::random::Stream;

pub type Domain = u32;

pub const EMPTY: Domain = 0;
const UNKNOWN: Domain = Domain::MAX;

struct Facts {
    bits: Rc<[u64]>,
    count: u32,
    /// What may lie on each side of it.
    beside: [Domain; 4],
}

/// The maps are only ever looked up, so their order cannot reach a level.
pub struct Domains<'a> {
    patterns: &'a Patterns,
    facts: Vec<Facts>,
    known: FxHashMap<Rc<[u64]>, Domain>,
    common: FxHashMap<(Domain, Domain), Domain>,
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
        let (facts, known, common, scratch) = Default::default();
        let mut domains = Self { patterns, facts, known, common, scratch };
        domains.of(&bits(patterns.count(), []));
        domains
    }

    pub fn of(&mut self, bits: &[u64]) -> Domain {
        if let Some(&domain) = self.known.get(bits) {
            return domain;
        }
        let (bits, domain): (Rc<[u64]>, _) = (bits.into(), self.facts.len() as Domain);
        let count = bits.iter().map(|word| word.count_ones()).sum();
        self.facts.push(Facts { bits: bits.clone(), count, beside: [UNKNOWN; 4] });
        self.known.insert(bits, domain);
        domain
    }

    pub fn bits(&self, domain: Domain) -> &[u64] {
        &self.facts[domain as usize].bits
    }

    #[inline]
    pub fn count(&self, domain: Domain) -> u32 {
        self.facts[domain as usize].count
    }

    pub fn first(&self, domain: Domain) -> Option<usize> {
        members(self.bits(domain)).next()
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.facts.len() * (96 + 8 * self.bits(EMPTY).len()) + self.common.len() * 24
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
        if let Some(&both) = self.common.get(&(a, b)) {
            return both;
        }
        let both = self.changed(a, |all, words| {
            words.iter_mut().zip(all.bits(b)).for_each(|(own, other)| *own &= other)
        });
        self.common.insert((a, b), both);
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
