//! A histogram's axis: bins of equal width, with round bounds.

use crate::{analysis::Unit, params::Span};

#[derive(Clone, Copy, PartialEq)]
pub struct Axis {
    /// The lower bound of the first bin, as a multiple of `step`.
    first: i64,
    step: f64,
    pub bins: usize,
    unit: Unit,
}

impl Axis {
    /// Covers a range in at most `most` bins.
    pub fn new(Span(least, greatest): Span<f32>, unit: Unit, most: usize) -> Self {
        let smallest = if unit == Unit::Share { 0.001 } else { 1.0 };
        let steps = (0..12)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * smallest * 10_f64.powi(power)));
        let fitted = steps.map(|step| {
            let [first, last] = [least, greatest].map(|value| steps_to(value, step));
            Self { first, step, bins: (last - first + 1) as usize, unit }
        });
        fitted.into_iter().find(|axis| axis.bins <= most.max(2)).unwrap_or(Self {
            first: 0,
            step: 1.0,
            bins: 1,
            unit,
        })
    }

    pub fn bin(&self, value: f32) -> usize {
        (steps_to(value, self.step) - self.first).clamp(0, self.bins as i64 - 1) as usize
    }

    /// The range of values that the bins from `first` to `last` cover, both included.
    pub fn range(&self, Span(first, last): Span<usize>) -> Span<f32> {
        let bound = |bin: usize| (self.first + bin as i64) as f64 * self.step;
        Span(bound(first) as f32, (bound(last + 1) - f64::from(self.unit != Unit::Share)) as f32)
    }

    pub fn bins_of(&self, Span(least, most): Span<f32>) -> Span<usize> {
        // A share's range ends where the next bin begins.
        Span(self.bin(least), self.bin(if self.unit == Unit::Share { most - 5e-4 } else { most }))
    }

    pub fn whole(&self) -> Span<f32> {
        self.range(Span(0, self.bins - 1))
    }
}

/// The number of whole steps from 0 to `value`. The slack keeps a value that an f32 stores slightly
/// too low, such as 0.7, in its own bin.
fn steps_to(value: f32, step: f64) -> i64 {
    (f64::from(value) / step + 1e-4).floor() as i64
}

#[test]
fn each_value_lies_within_the_range_of_its_bin() {
    for (unit, scale) in [(Unit::Count, 1.0), (Unit::Count, 37.0), (Unit::Share, 0.01)] {
        let axis = Axis::new(Span(3.0 * scale, 90.0 * scale), unit, 24);
        assert!((9..=24).contains(&axis.bins));
        for value in (3..=90_u8).map(|step| f32::from(step) * scale) {
            let Span(least, most) = axis.range(Span(axis.bin(value), axis.bin(value)));
            assert!(least - 1e-6 <= value && value <= most, "{value}");
        }
    }
}
