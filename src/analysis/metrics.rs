//! The numbers that describe a level, each defined once.

use std::collections::{BTreeSet, HashSet};

use super::Analysis;
use crate::{
    level::EntityKind,
    progression::{Move, Traps},
};

const TRAPS: &str = "traps";
const REQUIRED_ROOMS: &str = "required_rooms";

/// How a measure's values are written and binned.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Count,
    /// A fraction from 0 to 1.
    Share,
    /// 0 or 1, written false or true.
    Flag,
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub name: &'static str,
    pub unit: Unit,
    pub help: &'static str,
}

impl Measure {
    /// Formats a value for people to read, rounding a share to three decimals.
    pub fn show(&self, value: f32) -> String {
        if self.unit == Unit::Share { format!("{value:.3}") } else { self.exact(value) }
    }

    /// Formats a value for programs to read, without rounding.
    pub fn exact(&self, value: f32) -> String {
        if self.unit == Unit::Flag { (value != 0.0).to_string() } else { value.to_string() }
    }
}

pub struct Metric {
    pub measure: Measure,
    pub of: fn(&Analysis) -> f32,
}

const fn metric(
    name: &'static str,
    unit: Unit,
    help: &'static str,
    of: fn(&Analysis) -> f32,
) -> Metric {
    Metric { measure: Measure { name, unit, help }, of }
}

pub static METRICS: [Metric; 15] = [
    metric("rooms", Unit::Count, "Rooms, chambers of caves and sections of mazes.", |level| {
        level.rooms().room_ids().len() as f32
    }),
    metric(
        "mandatory_rooms",
        Unit::Count,
        "Rooms that every way from start to exit passes through.",
        |level| {
            level
                .rooms()
                .regions
                .iter()
                .filter(|region| region.is_room() && region.mandatory)
                .count() as f32
        },
    ),
    metric("dead_ends", Unit::Count, "Dead-end chains in the room graph.", |level| {
        level.rooms().dead_ends.len() as f32
    }),
    metric(
        "loops",
        Unit::Count,
        "Links of the room graph that could go without cutting anything off.",
        |level| level.rooms().loops() as f32,
    ),
    metric(
        "locks",
        Unit::Count,
        "Locked doors. The cells that one key opens count as one.",
        |level| {
            let locks = level.map.of_kind(EntityKind::Lock).map(|lock| &lock.opened_by);
            let small_locks = level.map.of_kind(EntityKind::SmallLock).map(|lock| lock.door);
            (BTreeSet::from_iter(locks).len() + BTreeSet::from_iter(small_locks).len()) as f32
        },
    ),
    metric("enemies", Unit::Count, "Enemies.", |level| {
        level.map.of_kind(EntityKind::Enemy).count() as f32
    }),
    metric("items", Unit::Count, "Items, keys apart.", |level| {
        level.map.of_kind(EntityKind::Item).count() as f32
    }),
    metric("floor_share", Unit::Share, "The share of the cells that is walkable.", |level| {
        share(floor(level, |_| true), level.map.grid.area())
    }),
    metric(
        "path_length",
        Unit::Count,
        "Steps in the solver's route, keys included, where a jump counts the cells that it crosses; 0 if there is none.",
        |level| level.route().map_or(0, |route| route.moves().map(Move::length).sum()) as f32,
    ),
    metric(
        "backtracking",
        Unit::Count,
        "Moves of that route that end on a cell where it has been before.",
        backtracking,
    ),
    metric(
        "optional_share",
        Unit::Share,
        "The share of the floor that lies in no mandatory room or corridor.",
        |level| share(floor(level, |is_mandatory| !is_mandatory), floor(level, |_| true)),
    ),
    metric(
        TRAPS,
        Unit::Count,
        "Cells on which a player can be stuck, given what they may have taken, spent or missed.",
        |level| {
            let cells =
                |traps: &Traps| level.map.grid.cells().filter(|&cell| traps.has(cell)).count();
            level.traps().map_or(0, cells) as f32
        },
    ),
    metric(
        REQUIRED_ROOMS,
        Unit::Count,
        "Rooms that a player must enter to finish: the mandatory ones, and those of needed keys.",
        |level| {
            let answers = &level.required().answers;
            level.rooms().room_ids().filter(|&id| answers[id] == Some(true)).count() as f32
        },
    ),
    metric(
        "route_damage",
        Unit::Count,
        "The damage that tiles do along the solver's route, which avoids what it can.",
        |level| {
            let last = level.route().and_then(|route| route.wounds(&level.map).last());
            last.map_or(0.0, |(_, damage)| damage as f32)
        },
    ),
    metric(
        "tightest_jump",
        Unit::Share,
        "The share of a full jump that the hardest jump of the solver's route takes; 0 if it has none.",
        |level| level.jumps().iter().map(|jump| jump.share).fold(0.0, f32::max),
    ),
];

impl Metric {
    pub fn named(name: &str) -> Option<&'static Self> {
        METRICS.iter().find(|metric| metric.measure.name == name)
    }

    /// Whether a level's value is proved. A search that meets its bound has counted too few, which
    /// must not pass for the whole count.
    pub fn is_known(&self, level: &Analysis) -> bool {
        match self.measure.name {
            TRAPS => {
                level.safety().never_stuck().is_some()
                    && level.traps().is_none_or(Traps::are_all_known)
            }
            REQUIRED_ROOMS => {
                level.rooms().room_ids().all(|id| level.required().answers[id].is_some())
            }
            _ => true,
        }
    }
}

fn floor(level: &Analysis, counts: fn(bool) -> bool) -> usize {
    level
        .rooms()
        .regions
        .iter()
        .filter(|region| counts(region.mandatory))
        .map(|region| region.size as usize)
        .sum()
}

fn share(part: usize, whole: usize) -> f32 {
    (part as f64 / whole.max(1) as f64) as f32
}

fn backtracking(level: &Analysis) -> f32 {
    let mut seen: HashSet<_> = level.map.start().into_iter().collect();
    let moves = level.route().into_iter().flat_map(|route| route.moves());
    moves.filter(|step| !seen.insert(step.to)).map(Move::length).sum::<u32>() as f32
}

#[test]
fn each_metric_of_a_level_that_can_be_counted_by_eye() {
    let level = Analysis::new(crate::level::sketch::sketch(
        "...#...#...
         a$..@..A..>
         ...#...#...",
    ));
    let values = METRICS.each_ref().map(|metric| (metric.of)(&level));
    assert_eq!(
        values,
        [
            3.0,
            2.0,
            1.0,
            0.0,
            1.0,
            0.0,
            1.0,
            29.0 / 33.0,
            14.0,
            4.0,
            10.0 / 29.0,
            0.0,
            3.0,
            0.0,
            0.0
        ]
    );
}
