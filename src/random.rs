//! Random streams that give the same numbers on every platform and in every release.
//!
//! `rand` changes its distributions and shuffles between versions, so only the raw output of a
//! named generator is used.

use rand::Rng;
use rand_pcg::Pcg64Mcg;

use crate::{params::Span, progress::paced};

/// The seed of one pass's stream in one attempt.
pub fn stream_seed(seed: u64, attempt: u32, pass_id: &str) -> u64 {
    scramble_text(scramble(scramble(seed) ^ u64::from(attempt)), pass_id)
}

/// A hash of some text that is the same on every platform.
pub fn scramble_text(start: u64, text: &str) -> u64 {
    text.bytes().fold(start, |state, byte| scramble(state ^ u64::from(byte)))
}

/// The SplitMix64 step: nearby inputs give unrelated outputs.
pub fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

#[derive(Clone)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    pub fn new(seed: u64) -> Self {
        let high = scramble(seed);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(scramble(high))))
    }

    /// The stream that goes on from a [bookmark](Self::bookmark).
    pub fn resumed(bookmark: u128) -> Self {
        Self(Pcg64Mcg::new(bookmark))
    }

    pub fn bookmark(&self) -> u128 {
        self.0.state()
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to but excluding `limit`. The bias is under one part in 2³².
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(limit)) >> 64) as u32
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u32) as usize
    }

    /// A number from `least` to `most`, both included.
    pub fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1).max(1) as u32) as i32
    }

    pub fn count(&mut self, span: Span) -> u32 {
        span.0 + self.below(span.1 - span.0 + 1)
    }

    /// A number from 0 up to but excluding 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn real(&mut self, span: Span<f32>) -> f32 {
        span.0 + (span.1 - span.0) * self.unit()
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.unit() < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }

    /// Picks an item with a chance proportional to its weight. Returns `None` if no weight is above
    /// zero.
    pub fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> f32) -> Option<&'a T> {
        let mut left = self.unit() * items.iter().map(&weight).sum::<f32>();
        let mut last = None;
        for item in items.iter().filter(|item| weight(item) > 0.0) {
            last = Some(item);
            left -= weight(item);
            if left < 0.0 {
                break;
            }
        }
        last
    }

    /// Like [`Self::weighted`], but with equal weights it is [`Self::pick`]. A change to one weight then
    /// alters as few draws as it can, and never the numbers that follow.
    pub fn weighted_stably<'a, T>(
        &mut self,
        items: &'a [T],
        weight: impl Fn(&T) -> f32,
    ) -> Option<&'a T> {
        let (picked, mut aside) = (self.pick(items)?, Self::new(self.clone().bits()));
        let heaviest = items.iter().map(&weight).fold(0.0, f32::max);
        let is_kept = aside.unit() * heaviest < weight(picked);
        if is_kept { Some(picked) } else { aside.weighted(items, weight) }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in paced((1..items.len()).rev()) {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_include_both_ends_and_nothing_else() {
        let mut stream = Stream::new(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| stream.between(-1, 2)).collect();
        assert_eq!(Vec::from_iter(seen), [-1, 0, 1, 2]);
    }

    #[test]
    fn weights_set_the_odds_and_zero_is_never_drawn() {
        let (mut stream, mut drawn) = (Stream::new(2), [0; 3]);
        for _ in 0..4000 {
            drawn[*stream.weighted(&[0, 1, 2], |&i| [1.0, 0.0, 3.0][i]).unwrap()] += 1;
        }
        assert!(drawn[1] == 0 && (900..1100).contains(&drawn[0]), "{drawn:?}");
        assert_eq!(stream.weighted(&[1], |_| 0.0), None);
    }
}
