//! Totals over a survey's rows. Their size does not grow with the number of seeds.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    LevelRow, Sample, Survey, Totals, miniature,
    pace::{PaceSpread, PerCurve},
};
use crate::{
    analysis::{Paced, PerStretch},
    art::Picture,
    engine::{FaultReport, Series},
    grid::Layer,
    level::EntityKind,
    params::words::{counted, joined, listed},
    render::inks,
};

/// The most seeds that are listed for one group of faults.
const MOST_SEEDS: usize = 200;
/// The most depths that a headline lists.
const MOST_DEPTHS: usize = 6;

/// The heat maps, each with its name and the kind of entity that it counts, or `None` for floor.
pub const HEAT_MAPS: [(&str, Option<EntityKind>); 5] = [
    ("Floor", None),
    ("Starts", Some(EntityKind::Start)),
    ("Exits", Some(EntityKind::Exit)),
    ("Keys", Some(EntityKind::Key)),
    ("Enemies", Some(EntityKind::Enemy)),
];

/// The seeds that had one kind of fault.
pub struct FaultGroup {
    /// The first seed's report, with its metric's range widened to cover the whole group.
    pub example: FaultReport,
    /// How many seeds had it, at any depth.
    pub count: u64,
    /// The first few seeds, each with the first depth at which it had the fault.
    pub levels: Vec<(u64, u32)>,
    pub depths: BTreeSet<u32>,
    last_seed: Option<u64>,
}

impl FaultGroup {
    /// What a list calls one of the group's levels: its seed, and its depth unless all have the same.
    pub fn label(&self, (seed, depth): (u64, u32)) -> String {
        if self.depths.len() > 1 { format!("{seed} (depth {depth})") } else { seed.to_string() }
    }

    /// Lists at most `most` of the group's seeds, with an ellipsis if there are more.
    pub fn first_seeds(&self, most: usize) -> String {
        let listed = &self.levels[..most.min(self.levels.len())];
        let more = if self.count > listed.len() as u64 { ", …" } else { "" };
        joined(listed.iter().map(|&level| self.label(level)), ", ") + more
    }
}

pub struct Tally {
    pub series: Series,
    pub levels: Totals,
    pub by_depth: BTreeMap<u32, Totals>,
    /// A sample for each seed of which every level has been measured.
    pub runs: Totals,
    /// The shares that each of the project's curves gives the stretches, if it has that curve, and those that the levels have.
    pub pace: PerCurve<Option<(PerStretch, PaceSpread)>>,
    unfinished_run: Option<Sample>,
    /// The heat maps leave out the levels that failed.
    heat: Option<[Layer<u64>; HEAT_MAPS.len()]>,
    groups: BTreeMap<(Option<String>, Option<String>, String), FaultGroup>,
}

impl Tally {
    pub fn new(survey: &Survey) -> Self {
        Self {
            series: survey.series.clone(),
            levels: Totals::new(survey.measures()),
            by_depth: BTreeMap::new(),
            runs: Totals::new(survey.measures()),
            unfinished_run: None,
            pace: Paced::ALL
                .map(|paced| Some((survey.project.pacing.shares(paced)?, PaceSpread::default()))),
            heat: None,
            groups: BTreeMap::new(),
        }
    }

    /// Whether a run has more than one level.
    pub fn has_depths(&self) -> bool {
        self.series.depths.count() > 1
    }

    /// Adds a row. The rows must come in the order of the series.
    pub fn add(&mut self, row: &LevelRow) {
        let (sample, depths) = (&row.sample, self.series.depths.count());
        self.levels.add(sample);
        let measures = self.levels.spreads.iter().map(|it| it.measure);
        self.by_depth.entry(row.depth).or_insert_with(|| Totals::new(measures)).add(sample);
        let earlier = sample.index % depths;
        match &mut self.unfinished_run {
            Some(run) => run.extend(sample, earlier, &self.runs.spreads),
            None => self.unfinished_run = Some(sample.clone()),
        }
        if let Some(run) = self.unfinished_run.take_if(|_| earlier + 1 == depths) {
            self.runs.add(&run);
        }
        self.group_faults(row);
        if sample.is_ok {
            self.add_heat(row);
            for (curve, met) in self.pace.iter_mut().zip(&row.met) {
                curve.iter_mut().for_each(|(_, spread)| spread.add(met));
            }
        }
    }

    fn group_faults(&mut self, row: &LevelRow) {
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
                levels: Vec::new(),
                depths: BTreeSet::new(),
                last_seed: None,
            });
            group.depths.insert(row.depth);
            if group.last_seed.replace(row.seed) != Some(row.seed) {
                group.count += 1;
                if group.levels.len() < MOST_SEEDS {
                    group.levels.push((row.seed, row.depth));
                }
            }
            group.example.seen = group.example.seen.zip(fault.seen).map(|(a, b)| a.joined(b));
        }
    }

    fn add_heat(&mut self, row: &LevelRow) {
        let cells = &row.miniature.cells;
        let heat =
            self.heat.get_or_insert_with(|| std::array::from_fn(|_| Layer::zeroed(cells.grid())));
        for (count, &tile) in heat[0].values_mut().iter_mut().zip(cells.values()) {
            *count += u64::from(row.miniature.tiles.is_walkable(tile));
        }
        for &(kind, cell, _) in &row.miniature.marks {
            if let Some(index) = HEAT_MAPS.iter().position(|&(_, shown)| shown == Some(kind)) {
                heat[index][cell] += 1;
            }
        }
    }

    /// What was surveyed and how it went, as in "100 seeds, 98 ok, 2 failed".
    pub fn overview(&self) -> String {
        let (seeds, counts) = (counted(self.runs.count, "seed"), self.runs.counts());
        if !self.has_depths() {
            return format!("{seeds}, {counts}");
        }
        let (depths, levels) = (self.series.depths.count(), counted(self.levels.count, "level"));
        format!("{seeds} at {depths} depths, {counts} (of {levels}, {})", self.levels.counts())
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
        let what = match &group.example.fails {
            Some(requirement) if group.count == self.runs.count => {
                format!("No seed meets {requirement}")
            }
            Some(requirement) => format!("{seeds} failed {requirement}"),
            None if group.example.is_verdict => format!("{seeds} had a bad verdict"),
            None => format!("{seeds} had a warning"),
        };
        match group.depths.len() {
            _ if !self.has_depths() => what,
            1 => format!("{what} at depth {}", listed(&group.depths)),
            ..=MOST_DEPTHS => format!("{what} at depths {}", listed(&group.depths)),
            count => format!("{what} at some of {count} depths"),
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
        Some((picture, most as f32 / (self.levels.count - self.levels.failed) as f32))
    }
}
