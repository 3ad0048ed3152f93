//! Interned sets of patterns: each distinct set, or domain, is stored once and known by its index.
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
/// Cached intersections are spread over this many hash maps, so that none takes long to grow.
const SHARDS: usize = 16;

struct DomainInfo {
    /// The previous domain with the same hash.
    same_hash: Option<Domain>,
    count: u32,
    /// A domain that this was narrowed from and whose `beside` is known, or else `UNKNOWN`.
    wider: Domain,
    /// The patterns that may lie on each side of this domain, or `UNKNOWN` until they are needed.
    beside: [Domain; 4],
}

/// The store of domains. Its hash maps are never iterated, so their order cannot affect a level.
pub struct Domains<'a> {
    patterns: &'a Patterns,
    infos: Vec<DomainInfo>,
    /// The bit sets of all domains, end to end.
    words: Vec<u64>,
    words_per_set: usize,
    /// The latest domain with each hash.
    known: FxHashMap<u32, Domain>,
    intersections: [FxHashMap<(Domain, Domain), Domain>; SHARDS],
    intersection_count: usize,
    scratch: Vec<u64>,
}

fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(index, &word)| {
        let rest = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rest.take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

fn word_of(pattern: u16) -> usize {
    usize::from(pattern / 64)
}

fn bit_of(pattern: u16) -> u64 {
    1 << (pattern % 64)
}

impl<'a> Domains<'a> {
    pub fn new(patterns: &'a Patterns) -> Self {
        let (infos, words, known, intersections, intersection_count, scratch) = Default::default();
        let empty = bits(patterns.count(), []);
        let words_per_set = empty.len();
        let mut domains = Self {
            patterns,
            infos,
            words,
            words_per_set,
            known,
            intersections,
            intersection_count,
            scratch,
        };
        domains.of(&empty);
        domains
    }

    /// The domain with these bits, which is added if it is new.
    pub fn of(&mut self, bits: &[u64]) -> Domain {
        let hash = FxBuildHasher.hash_one(bits) as u32;
        let same_hash = self.known.get(&hash).copied();
        let mut alike =
            std::iter::successors(same_hash, |&other| self.infos[other as usize].same_hash);
        alike.find(|&other| self.bits(other) == bits).unwrap_or_else(|| {
            let (domain, count) =
                (self.infos.len() as Domain, bits.iter().map(|word| word.count_ones()).sum());
            self.infos.push(DomainInfo { same_hash, count, wider: UNKNOWN, beside: [UNKNOWN; 4] });
            self.words.extend(bits);
            self.known.insert(hash, domain);
            domain
        })
    }

    pub fn bits(&self, domain: Domain) -> &[u64] {
        &self.words[domain as usize * self.words_per_set..][..self.words_per_set]
    }

    #[inline]
    pub fn count(&self, domain: Domain) -> u32 {
        self.infos[domain as usize].count
    }

    pub fn first(&self, domain: Domain) -> Option<usize> {
        members(self.bits(domain)).next()
    }

    /// An estimate of the memory in use. Generated levels depend on when this passes the limit, so
    /// the formula must not change.
    pub fn bytes(&self) -> usize {
        self.infos.len() * (96 + 8 * self.words_per_set) + self.intersection_count * 24
    }

    /// The domain that results from applying `change` to a copy of another domain's bits.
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
    pub fn intersect(&mut self, a: Domain, b: Domain) -> Domain {
        let shard = (a ^ b) as usize % SHARDS;
        if let Some(&result) = self.intersections[shard].get(&(a, b)) {
            return result;
        }
        let result = self.changed(a, |all, words| {
            words.iter_mut().zip(all.bits(b)).for_each(|(word, other)| *word &= other)
        });
        if result != a {
            let is_known = self.infos[a as usize].beside[0] != UNKNOWN;
            self.infos[result as usize].wider =
                if is_known { a } else { self.infos[a as usize].wider };
        }
        self.intersections[shard].insert((a, b), result);
        self.intersection_count += 1;
        result
    }

    /// For each side, the patterns that may lie there next to some pattern of `domain`.
    #[inline]
    pub fn beside(&mut self, domain: Domain) -> [Domain; 4] {
        if self.infos[domain as usize].beside[0] == UNKNOWN {
            self.infos[domain as usize].beside = self.compute_beside(domain);
        }
        self.infos[domain as usize].beside
    }

    /// Most steps of propagation take a few patterns from many, so it is those few that are looked at.
    fn compute_beside(&mut self, domain: Domain) -> [Domain; 4] {
        let DomainInfo { count, wider, .. } = self.infos[domain as usize];
        if wider == UNKNOWN || self.count(wider) > 2 * count {
            let patterns = Vec::from_iter(members(self.bits(domain)));
            return std::array::from_fn(|side| self.beside_any(&patterns, side));
        }
        let words = self.bits(wider).iter().zip(self.bits(domain)).map(|(all, kept)| all & !kept);
        let lost = Vec::from_iter(members(&Vec::from_iter(words)));
        std::array::from_fn(|side| {
            self.changed(self.infos[wider as usize].beside[side], |all, allowed| {
                let (seams, kept) = (&all.patterns.seams[side], all.bits(domain));
                for strip in lost.iter().map(|&pattern| usize::from(seams.of[pattern])) {
                    if !seams.members[strip].iter().any(|&it| kept[word_of(it)] & bit_of(it) != 0) {
                        seams.partners[strip]
                            .iter()
                            .for_each(|&it| allowed[word_of(it)] &= !bit_of(it));
                    }
                }
            })
        })
    }

    fn beside_any(&mut self, patterns: &[usize], side: usize) -> Domain {
        let seams = &self.patterns.seams[side];
        let strips = patterns.iter().map(|&pattern| usize::from(seams.of[pattern]));
        let strips = bits(seams.partners.len(), strips);
        self.changed(EMPTY, |_, allowed| {
            for &partner in members(&strips).flat_map(|strip| &seams.partners[strip]) {
                allowed[word_of(partner)] |= bit_of(partner);
            }
        })
    }

    /// A random pattern of a domain, weighted by how often each occurs in the sample.
    pub fn draw(&self, domain: Domain, rng: &mut Stream) -> usize {
        let (bits, weights) = (self.bits(domain), &self.patterns.weights);
        let mut left = rng.below(members(bits).map(|pattern| weights[pattern]).sum());
        let is_drawn =
            |&pattern: &usize| left.checked_sub(weights[pattern]).map(|rest| left = rest).is_none();
        members(bits).find(is_drawn).unwrap_or_default()
    }
}
