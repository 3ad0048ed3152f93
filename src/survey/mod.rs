//! Measures a project over many seeds: a row for each level, and totals by depth and by run.

mod axis;
#[cfg(feature = "app")]
mod best;
mod csv;
mod html;
mod json;
mod miniature;
mod pace;
mod report;
mod table;
mod tally;
mod totals;
mod verdict_fault;

pub use axis::Axis;
#[cfg(feature = "app")]
pub use best::{Pick, best_seeds};
pub use miniature::Miniature;
use pace::PerCurve;
pub use report::{Report, summary};
pub use table::Table;
pub use tally::{HEAT_MAPS, Tally};
pub use totals::{Sample, Totals};
pub use verdict_fault::VerdictFault;

use std::collections::BTreeMap;

use crate::{
    Error,
    analysis::{Analysis, METRICS, Measure, Paced, PerStretch, Unit},
    engine::{FaultReport, Generator, Numbers, Series},
    level::EntityKind,
    params::Span,
    playtest::{Bot, Score},
    progression::Verdict,
    project::Project,
};

const BOT_MEASURES: [Measure; 3] = [
    Measure {
        name: "bot_won",
        unit: Unit::Flag,
        help: "Whether the bot reached the exit: 1 if it did.",
    },
    Measure {
        name: "bot_turns",
        unit: Unit::Count,
        help: "The turns until the bot left, died or gave up. A side view has three a second.",
    },
    Measure {
        name: "bot_damage",
        unit: Unit::Count,
        help: "The hit points or cards that the bot lost.",
    },
];

/// A project, and what is to be measured of its levels.
#[derive(Clone, PartialEq)]
pub struct Survey {
    pub project: Project,
    /// Whether the bot plays each level.
    pub has_bot: bool,
    /// The levels to measure. Those of one seed are a *run*.
    pub series: Series,
}

/// The results for one level. If it failed, the values and the miniature are those of its first
/// attempt.
pub struct LevelRow {
    pub seed: u64,
    pub depth: u32,
    pub sample: Sample,
    pub verdict: Verdict,
    pub faults: Vec<FaultReport>,
    pub miniature: Miniature,
    /// What the route meets of each thing for which the project has a curve.
    pub met: PerCurve<PerStretch>,
}

impl Survey {
    /// A survey of some seeds at these `depths`, or else on every floor. It leaves out what has no
    /// effect on the levels, so that two surveys of one design are equal.
    pub fn of(
        project: &Project,
        seeds: Numbers,
        depths: Option<Numbers>,
        has_bot: bool,
    ) -> Result<Self, Error> {
        let floors = Series::floors_of(project);
        let every_floor = (floors > 1).then(|| Span(1, floors).into());
        let series = Series::new(project, seeds, depths.or(every_floor))?;
        let ((seed, depth), (starred, exports, weights)) = (series.get(0), Default::default());
        let project = Project { seed, depth, starred, exports, weights, ..project.without_art() };
        Ok(Self { project, has_bot, series })
    }

    pub fn measures(&self) -> Vec<Measure> {
        let of_bot = if self.has_bot { &BOT_MEASURES[..] } else { &[] };
        METRICS.iter().map(|metric| metric.measure).chain(of_bot.iter().copied()).collect()
    }

    /// Measures the level with this index in the series.
    pub fn row(&self, index: u64) -> LevelRow {
        let (seed, depth) = self.series.get(index);
        let project = Project { seed, depth, ..self.project.clone() };
        let outcome = Generator::plain().run(&project);
        let level = &outcome.analysis;
        let mut values: Vec<f32> = METRICS.iter().map(|metric| (metric.of)(level)).collect();
        if self.has_bot {
            let Score { has_won, turns, damage } = Bot::score(project.into(), &level.map);
            values.extend([f32::from(has_won), turns as f32, damage as f32]);
        }
        let (deciding_fault, verdict) = (outcome.deciding_fault(), level.verdict());
        let is_ok = deciding_fault.is_none();
        let attempts =
            if outcome.unmet.is_some() { outcome.attempts_made } else { outcome.attempt + 1 };
        let verdict_fault = if is_ok { VerdictFault::of(verdict) } else { None };
        LevelRow {
            seed,
            depth,
            sample: Sample { index, is_ok, verdict_fault, attempts, values, things: things(level) },
            verdict,
            faults: deciding_fault.map_or_else(|| outcome.warnings(), |it| vec![it]),
            miniature: Miniature::of(&level.map),
            met: Paced::ALL.map(|paced| {
                let order = self.project.pacing.shares(paced).and_then(|_| level.play_order());
                order.map(|order| order.pace(&level.map, paced).met).unwrap_or_default()
            }),
        }
    }
}

/// Counts a level's entities, Map Elements and prefab rooms, by names such as `item:ration`.
fn things(level: &Analysis) -> BTreeMap<String, u64> {
    let entities = level.map.distinct_entities().map(|(_, entity)| entity);
    let entities = entities.filter(|it| !matches!(it.kind(), EntityKind::Start | EntityKind::Exit));
    let entities = entities.map(|it| (it.kind().name(), it.name.as_str()));
    let elements = level.map.elements().iter().map(|it| ("element", it.name.as_str()));
    // A prefab's floor may be several regions, which share one record.
    let mut prefabs = Vec::from_iter(level.rooms().regions.iter().filter_map(|it| it.prefab()));
    prefabs.sort_by_key(|&it| (&it.name, it.origin));
    prefabs.dedup();
    let prefabs = prefabs.into_iter().map(|it| ("prefab", it.name.as_str()));
    let mut counts = BTreeMap::new();
    for thing in entities.chain(elements).chain(prefabs) {
        *counts.entry(thing).or_default() += 1;
    }
    counts.into_iter().map(|((kind, name), count)| (format!("{kind}:{name}"), count)).collect()
}

#[test]
fn a_survey_judges_by_the_players_health_with_or_without_the_bot() {
    for (hp, is_ok) in [(3, false), (4, true)] {
        let text = format!(
            r#"Project(format: 2, size: (5, 1), play: (mode: Health(hp: {hp})),
            tiles: [(name: "thorns", glyph: 't', step_damage: 3)],
            passes: [(pass: Drawing(rows: ["@.t.>"]))])"#
        );
        let project = Project::from_ron(&text).unwrap();
        for has_bot in [true, false] {
            let survey = Survey::of(&project, Numbers::counting(0, 1), None, has_bot).unwrap();
            assert_eq!(survey.row(0).sample.is_ok, is_ok, "hp {hp}, bot {has_bot}");
        }
    }
}
