//! The sums over some levels, or over some runs.

use std::collections::BTreeMap;

use super::{Axis, VerdictFault};
use crate::{
    analysis::{Measure, Unit},
    params::{Span, words::joined},
};

const ATTEMPTS: Measure = Measure {
    name: "attempts",
    unit: Unit::Count,
    help: "The attempts that a level needed to meet the requirements.",
};
const THING: Measure = Measure { name: "thing", unit: Unit::Count, help: "How many there are." };

/// What was measured of one level, or of one run.
#[derive(Clone)]
pub struct Sample {
    /// The index in the survey's series of the level, or of the run's first level.
    pub index: u64,
    /// Whether the requirements were met.
    pub is_ok: bool,
    /// What is wrong even so.
    pub verdict_fault: Option<VerdictFault>,
    pub attempts: u32,
    /// One for each of the survey's measures.
    pub values: Vec<f32>,
    /// How many there are of each thing that there is, by a name such as `item:ration`.
    pub things: BTreeMap<String, u64>,
}

impl Sample {
    /// Adds a level to a run that has `earlier` levels. Counts add up, a share is the mean, and a
    /// flag must hold in every level.
    pub(super) fn extend(&mut self, level: &Self, earlier: u64, measures: &[Distribution]) {
        self.is_ok &= level.is_ok;
        self.verdict_fault = self.verdict_fault.into_iter().chain(level.verdict_fault).min();
        self.attempts = self.attempts.saturating_add(level.attempts);
        for ((own, &value), of) in self.values.iter_mut().zip(&level.values).zip(measures) {
            *own = match of.measure.unit {
                Unit::Count => *own + value,
                Unit::Share => *own + (value - *own) / (earlier + 1) as f32,
                Unit::Flag => own.min(value),
            };
        }
        for (name, count) in &level.things {
            *self.things.entry(name.clone()).or_default() += count;
        }
    }
}

/// The values of one measure.
#[derive(Clone)]
pub struct Distribution {
    pub measure: Measure,
    /// How many samples have each value. A share is keyed in thousandths.
    counts: BTreeMap<i64, u64>,
    sum: f64,
    /// The least and the greatest value, each with the index of the first sample that had it.
    pub ends: Option<[(f32, u64); 2]>,
}

impl Distribution {
    fn new(measure: Measure) -> Self {
        Self { measure, counts: BTreeMap::new(), sum: 0.0, ends: None }
    }

    fn scale(&self) -> f64 {
        if self.measure.unit == Unit::Share { 1000.0 } else { 1.0 }
    }

    fn add(&mut self, value: f32, index: u64) {
        *self.counts.entry((f64::from(value) * self.scale() + 1e-4) as i64).or_default() += 1;
        self.sum += f64::from(value);
        let [least, most] = self.ends.get_or_insert([(value, index); 2]);
        *least = if value < least.0 { (value, index) } else { *least };
        *most = if value > most.0 { (value, index) } else { *most };
    }

    pub fn values(&self) -> impl Iterator<Item = (f32, u64)> {
        self.counts.iter().map(|(&value, &count)| ((value as f64 / self.scale()) as f32, count))
    }

    pub fn count(&self) -> u64 {
        self.counts.values().sum()
    }

    pub fn range(&self) -> Option<Span<f32>> {
        self.ends.map(|[least, most]| Span(least.0, most.0))
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count().max(1) as f64
    }

    pub fn median(&self) -> f32 {
        let mut left = self.count().div_ceil(2);
        let reaches_middle = |&(_, count): &(f32, u64)| {
            left = left.saturating_sub(count);
            left == 0
        };
        self.values().find(reaches_middle).map_or(0.0, |(value, _)| value)
    }

    /// The share of the values in each bin.
    pub fn shares(&self, axis: &Axis) -> Vec<f32> {
        let (mut shares, all) = (vec![0.0; axis.bins], self.count() as f32);
        self.values().for_each(|(value, count)| shares[axis.bin(value)] += count as f32 / all);
        shares
    }
}

pub struct Totals {
    pub count: u64,
    pub failed: u64,
    /// How many of the samples that were accepted have each fault in their verdict.
    pub unsound: BTreeMap<VerdictFault, u64>,
    /// The distribution of each measure. Every distribution leaves out the samples that failed.
    pub spreads: Vec<Distribution>,
    pub attempts: Distribution,
    pub things: BTreeMap<String, Distribution>,
    /// The distribution of a thing that no sample has had yet.
    absent: Distribution,
}

impl Totals {
    pub(super) fn new(measures: impl IntoIterator<Item = Measure>) -> Self {
        Self {
            count: 0,
            failed: 0,
            unsound: BTreeMap::new(),
            spreads: measures.into_iter().map(Distribution::new).collect(),
            attempts: Distribution::new(ATTEMPTS),
            things: BTreeMap::new(),
            absent: Distribution::new(THING),
        }
    }

    pub(super) fn add(&mut self, sample: &Sample) {
        self.count += 1;
        if !sample.is_ok {
            return self.failed += 1;
        }
        if let Some(verdict_fault) = sample.verdict_fault {
            *self.unsound.entry(verdict_fault).or_default() += 1;
        }
        self.attempts.add(sample.attempts as f32, sample.index);
        for (distribution, &value) in self.spreads.iter_mut().zip(&sample.values) {
            distribution.add(value, sample.index);
        }
        for name in sample.things.keys() {
            if !self.things.contains_key(name) {
                self.things.insert(name.clone(), self.absent.clone());
            }
        }
        for (name, distribution) in &mut self.things {
            distribution.add(sample.things.get(name).map_or(0.0, |&it| it as f32), sample.index);
        }
        self.absent.add(0.0, sample.index);
    }

    /// The distributions of the attempts and of the measures.
    pub fn measured(&self) -> impl Iterator<Item = &Distribution> {
        [&self.attempts].into_iter().chain(&self.spreads)
    }

    /// The distribution of a measure or of a thing.
    pub fn named(&self, name: &str) -> &Distribution {
        let measured = self.measured().find(|it| it.measure.name == name);
        measured.or(self.things.get(name)).unwrap_or(&self.absent)
    }

    /// Counts the accepted samples whose verdict has a fault, as in "88 not solvable, 3 can get stuck".
    pub fn verdict_faults(&self) -> Option<String> {
        let counts = self.unsound.iter().map(|(fault, count)| format!("{count} {}", fault.label()));
        (!self.unsound.is_empty()).then(|| joined(counts, ", "))
    }

    /// Counts the samples, as in "88 not solvable, 912 ok, 0 failed".
    pub fn counts(&self) -> String {
        let verdict_faults = self.verdict_faults().map(|it| it + ", ").unwrap_or_default();
        format!("{verdict_faults}{} ok, {} failed", self.sound(), self.failed)
    }

    /// How many samples were accepted and have no fault in their verdict.
    pub fn sound(&self) -> u64 {
        self.count - self.failed - self.unsound.values().sum::<u64>()
    }
}
