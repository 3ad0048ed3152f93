//! Totals over a survey's rows. Their size does not grow with the number of rows.

use std::{collections::BTreeMap, sync::Arc};

use super::{Axis, SeedRow, Survey, VerdictFault, miniature};
use crate::{
    analysis::{Measure, Unit},
    art::Picture,
    engine::FaultReport,
    grid::Layer,
    level::{EntityKind, TileSet},
    params::{
        Span,
        words::{counted, joined},
    },
    render::inks,
};

/// The most seeds that are listed for one group of faults.
const MOST_SEEDS: usize = 200;

/// The heat maps, each with its name and the kind of entity that it counts, or `None` for floor.
pub const HEAT_MAPS: [(&str, Option<EntityKind>); 5] = [
    ("Floor", None),
    ("Starts", Some(EntityKind::Start)),
    ("Exits", Some(EntityKind::Exit)),
    ("Keys", Some(EntityKind::Key)),
    ("Enemies", Some(EntityKind::Enemy)),
];

/// The values of one measure.
pub struct Distribution {
    pub measure: Measure,
    /// How many levels have each value. A share is keyed in thousandths.
    counts: BTreeMap<i64, u64>,
    sum: f64,
    /// The least and the greatest value, each with the first seed that had it.
    pub ends: Option<[(f32, u64); 2]>,
}

impl Distribution {
    fn new(measure: Measure) -> Self {
        Self { measure, counts: BTreeMap::new(), sum: 0.0, ends: None }
    }

    fn scale(&self) -> f64 {
        if self.measure.unit == Unit::Share { 1000.0 } else { 1.0 }
    }

    fn add(&mut self, value: f32, seed: u64) {
        *self.counts.entry((f64::from(value) * self.scale() + 1e-4) as i64).or_default() += 1;
        self.sum += f64::from(value);
        let [least, most] = self.ends.get_or_insert([(value, seed); 2]);
        *least = if value < least.0 { (value, seed) } else { *least };
        *most = if value > most.0 { (value, seed) } else { *most };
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

/// The seeds that had one kind of fault.
pub struct FaultGroup {
    /// The first seed's report, with its metric's range widened to cover the whole group.
    pub example: FaultReport,
    pub count: u64,
    pub seeds: Vec<u64>,
}

impl FaultGroup {
    /// Lists at most `most` of the group's seeds, with an ellipsis if there are more.
    pub fn first_seeds(&self, most: usize) -> String {
        let listed = &self.seeds[..most.min(self.seeds.len())];
        joined(listed, ", ") + if self.count > listed.len() as u64 { ", …" } else { "" }
    }
}

pub struct Tally {
    pub tiles: Arc<TileSet>,
    pub seeds: u64,
    pub failed: u64,
    /// How many of the levels that were accepted have each fault in their verdict.
    pub unsound: BTreeMap<VerdictFault, u64>,
    /// The distribution of each measure. These and the heat maps leave out the seeds that failed.
    pub spreads: Vec<Distribution>,
    pub attempts: Distribution,
    heat: Option<[Layer<u64>; HEAT_MAPS.len()]>,
    groups: BTreeMap<(Option<String>, Option<String>, String), FaultGroup>,
}

impl Tally {
    pub fn new(survey: &Survey) -> Self {
        let help = "The attempts that a level needed to meet the requirements.";
        Self {
            tiles: Arc::new(survey.project.tile_set()),
            seeds: 0,
            failed: 0,
            unsound: BTreeMap::new(),
            spreads: survey.measures().into_iter().map(Distribution::new).collect(),
            attempts: Distribution::new(Measure { name: "attempts", unit: Unit::Count, help }),
            heat: None,
            groups: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, row: &SeedRow) {
        self.seeds += 1;
        for fault in &row.faults {
            // Ignore numbers and plurals, so that "placed 1 of 3" and "placed 2 of 3" fall into one
            // group.
            let cause = fault.cause.split(' ').filter(|word| {
                !word.contains(|letter: char| letter.is_ascii_digit()) || word.starts_with('`')
            });
            let key = (
                fault.fails.clone(),
                fault.pass.clone(),
                cause.map(|word| word.trim_end_matches('s')).collect(),
            );
            let group = self.groups.entry(key).or_insert_with(|| FaultGroup {
                example: fault.clone(),
                count: 0,
                seeds: Vec::new(),
            });
            group.count += 1;
            if group.seeds.len() < MOST_SEEDS {
                group.seeds.push(row.seed);
            }
            group.example.seen = group.example.seen.zip(fault.seen).map(|(a, b)| a.joined(b));
        }
        if !row.is_ok {
            return self.failed += 1;
        }
        if let Some(verdict_fault) = row.verdict_fault() {
            *self.unsound.entry(verdict_fault).or_default() += 1;
        }
        self.attempts.add(row.attempts as f32, row.seed);
        self.spreads
            .iter_mut()
            .zip(&row.values)
            .for_each(|(distribution, &value)| distribution.add(value, row.seed));
        let cells = &row.miniature.cells;
        let heat =
            self.heat.get_or_insert_with(|| std::array::from_fn(|_| Layer::zeroed(cells.grid())));
        for (count, &tile) in heat[0].values_mut().iter_mut().zip(cells.values()) {
            *count += u64::from(self.tiles.is_walkable(tile));
        }
        for &(kind, cell, _) in &row.miniature.marks {
            if let Some(index) = HEAT_MAPS.iter().position(|&(_, shown)| shown == Some(kind)) {
                heat[index][cell] += 1;
            }
        }
    }

    /// Counts the accepted levels whose verdict has a fault, as in "88 not solvable, 3 can get stuck".
    pub fn verdict_faults(&self) -> Option<String> {
        let counts = self
            .unsound
            .iter()
            .map(|(verdict_fault, count)| format!("{count} {}", verdict_fault.label()));
        (!self.unsound.is_empty()).then(|| joined(counts, ", "))
    }

    /// Counts the seeds, as in "88 not solvable, 912 ok, 0 failed".
    pub fn counts(&self) -> String {
        let verdict_faults =
            self.verdict_faults().map(|verdict_faults| verdict_faults + ", ").unwrap_or_default();
        format!("{verdict_faults}{} ok, {} failed", self.sound(), self.failed)
    }

    /// How many levels were accepted and have no fault in their verdict.
    pub fn sound(&self) -> u64 {
        self.seeds - self.failed - self.unsound.values().sum::<u64>()
    }

    /// The groups of faults. Those that break a requirement come first, then bad verdicts, then other
    /// warnings. Within each of the three, the commonest comes first.
    pub fn groups(&self) -> Vec<&FaultGroup> {
        let mut groups = Vec::from_iter(self.groups.values());
        groups.sort_by_key(|FaultGroup { example, count, .. }| {
            (example.fails.is_none(), !example.is_verdict, std::cmp::Reverse(*count))
        });
        groups
    }

    pub fn headline(&self, group: &FaultGroup) -> String {
        let seeds = counted(group.count, "seed");
        match &group.example.fails {
            Some(requirement) if group.count == self.seeds => {
                format!("No seed meets {requirement}")
            }
            Some(requirement) => format!("{seeds} failed {requirement}"),
            None if group.example.is_verdict => format!("{seeds} had a bad verdict"),
            None => format!("{seeds} had a warning"),
        }
    }

    /// One of [`HEAT_MAPS`], and the share of the levels that its brightest cell stands for.
    pub fn heat_map(&self, index: usize) -> Option<(Picture, f32)> {
        let counts = &self.heat.as_ref()?[index];
        let most = counts.values().iter().copied().max().filter(|&most| most > 0)?;
        // Entities crowd on a few cells, and the square root keeps the rarer cells visible.
        let level = |count| {
            if index == 0 {
                count as f32 / most as f32
            } else {
                (count as f32 / most as f32).sqrt()
            }
        };
        let picture =
            miniature::picture(&counts.map(|count| inks::heat(level(count))), inks::BACKING);
        Some((picture, most as f32 / (self.seeds - self.failed) as f32))
    }
}
