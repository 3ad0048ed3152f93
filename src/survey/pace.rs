//! How the danger and the reward that the route meets are spread along it, over many levels.

use crate::analysis::{Paced, PerStretch, STRETCHES};

/// Shares are counted in steps of one part in this many.
const STEPS: usize = 200;

/// For each stretch of the order of play, its share of what a level's route meets, over all the levels that meet any.
#[derive(Clone)]
pub struct PaceSpread {
    pub count: u64,
    sums: [f64; STRETCHES],
    counts: Vec<[u64; STRETCHES]>,
}

impl Default for PaceSpread {
    fn default() -> Self {
        Self { count: 0, sums: [0.0; STRETCHES], counts: vec![[0; STRETCHES]; STEPS + 1] }
    }
}

impl PaceSpread {
    pub fn add(&mut self, met: &PerStretch) {
        let whole = met.iter().sum::<f32>();
        if whole > 0.0 {
            self.count += 1;
            for (stretch, amount) in met.iter().enumerate() {
                self.sums[stretch] += f64::from(amount / whole);
                self.counts[(amount / whole * STEPS as f32).round() as usize][stretch] += 1;
            }
        }
    }

    pub fn means(&self) -> PerStretch {
        self.sums.map(|sum| (sum / self.count.max(1) as f64) as f32)
    }

    /// For each stretch, the share that so many of the levels stay within, such as 0.9 for nine in ten.
    pub fn quantiles(&self, part: f32) -> PerStretch {
        std::array::from_fn(|stretch| {
            let mut left = (part * self.count as f32).ceil().max(1.0) as i64;
            let step = self.counts.iter().position(|counts| {
                left -= counts[stretch] as i64;
                left <= 0
            });
            step.unwrap_or(0) as f32 / STEPS as f32
        })
    }
}

/// A value for each of [`Paced::ALL`].
pub type PerCurve<T> = [T; Paced::ALL.len()];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_counts_by_its_shares_and_an_empty_one_not_at_all() {
        let mut spread = PaceSpread::default();
        for (first, last) in [(1.0, 3.0), (50.0, 50.0), (0.0, 0.0)] {
            let mut met = [0.0; STRETCHES];
            (met[0], met[STRETCHES - 1]) = (first, last);
            spread.add(&met);
        }
        assert_eq!((spread.count, spread.means()[0]), (2, 0.375));
        assert_eq!([0.1, 0.9].map(|part| spread.quantiles(part)[0]), [0.25, 0.5]);
    }
}
