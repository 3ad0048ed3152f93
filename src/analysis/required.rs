//! The regions that no play finishes the level without entering, and why.
//!
//! They are worked out only on demand, and only the route's regions are candidates. Those are shut in groups,
//! and a group that bars the exit is halved. A shut region is avoided and not made solid, so it is no ground
//! in a side view. A play may find secrets, and a jump enters every cell that it passes through.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Analysis, RoomGraph};
use crate::{
    level::{Entity, EntityKind, PerRegion, RegionId},
    params::words::{listed, spaced},
    progress::paced,
    progression::{ExitSearch, FactKind, Model, Omissions, Reach, Rules},
};

/// The most things that one reason names.
const MOST_NAMED: usize = 3;

/// Why a region is required. A text names some things, such as "the boss key".
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Mandatory,
    Holds(String),
    LeadsTo(String),
    /// The room graph has another way, which a player cannot take.
    OnlyWay,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Mandatory => f.write_str("is on every way to the exit"),
            Self::Holds(things) => write!(f, "holds {things}"),
            Self::LeadsTo(things) => write!(f, "leads to {things}"),
            Self::OnlyWay => f.write_str("is on the only passable way"),
        }
    }
}

pub struct Required {
    /// Whether each region is required, or `None` where the search met its bound.
    pub answers: PerRegion<Option<bool>>,
    /// The reason for each region that is required.
    pub reasons: BTreeMap<RegionId, Reason>,
}

impl Required {
    pub fn of(level: &Analysis) -> Self {
        let (rooms, reach) = (level.rooms(), &level.reach);
        let (mut answers, mut reasons) = (rooms.per_region(Some(false)), BTreeMap::new());
        if !reach.has_exit() {
            if !reach.is_complete() && Reach::at_most(&reach.model, Omissions::default()).has_exit()
            {
                answers = rooms.per_region(None);
            }
            return Self { answers, reasons };
        }
        for &id in &rooms.mandatory_path {
            answers[id] = Some(true);
            reasons.insert(id, Reason::Mandatory);
        }
        let candidates = candidates(level);
        if candidates.is_empty() {
            return Self { answers, reasons };
        }
        let rules = &reach.model.rules;
        let mut prover = Prover {
            rooms,
            rules,
            search: ExitSearch::new(Model::new(rules.clone(), Some(&rooms.layout.stretches))),
            openers: openers(rules, rooms),
            required: Self { answers, reasons },
        };
        // A room with a key is likely to be required, which then settles the whole way to it.
        let (holders, others): (Vec<_>, _) =
            candidates.iter().partition(|&id| prover.openers.contains_key(id));
        holders.into_iter().for_each(|id| prover.decide(vec![id]));
        prover.decide(others);
        prover.explain(&candidates);
        prover.required
    }
}

/// The regions that may be required without being mandatory, the furthest from the start first.
/// The route is one play, so it enters every required region.
fn candidates(level: &Analysis) -> Vec<RegionId> {
    let rooms = level.rooms();
    let mut ids = match level.route() {
        Some(route) => {
            let cells = paced(route.moves()).flat_map(|step| level.reach.model.rules.cells(step));
            let first = level.map.start().map(|start| level.map.player_block().cells(start));
            let cells = first.into_iter().flatten().chain(cells);
            Vec::from_iter(cells.filter_map(|cell| rooms.region_at(cell)))
        }
        None => Vec::from_iter(rooms.ids()),
    };
    ids.dedup();
    ids.retain(|&id| !rooms.regions[id].mandatory);
    ids.sort_unstable_by_key(|&id| (Reverse(rooms.hops(id)), id));
    ids.dedup();
    ids
}

/// The keys, levers, switches and needed items of each region that has any.
fn openers<'a>(rules: &'a Rules, rooms: &RoomGraph) -> BTreeMap<RegionId, Vec<&'a Entity>> {
    use FactKind::{ChannelOn, Item, Opener, SmallKeyTaken};
    let opens = |fact| matches!(rules.kind(fact), Opener | Item | SmallKeyTaken | ChannelOn);
    let mut openers = BTreeMap::<_, Vec<_>>::new();
    for entity in paced(rules.map().entities()).filter(|it| rules.facts_from(it.cell).any(opens)) {
        openers.entry(rooms.layout.region(entity.cell)).or_default().push(entity);
    }
    openers
}

struct Prover<'a> {
    rooms: &'a RoomGraph,
    rules: &'a Rules,
    search: ExitSearch,
    openers: BTreeMap<RegionId, Vec<&'a Entity>>,
    required: Required,
}

impl Prover<'_> {
    /// Decides which of some regions are required. One play that avoids them all answers for all.
    fn decide(&mut self, mut group: Vec<RegionId>) {
        let (rooms, answers) = (self.rooms, &mut self.required.answers);
        group.retain(|&id| answers[id] != Some(true));
        let Some(&first) = group.first() else { return };
        let mut is_avoided = rooms.per_region(false);
        group.iter().for_each(|&id| is_avoided[id] = true);
        let avoids = |cell| is_avoided[rooms.layout.region(cell)];
        match self.search.reaches_exit(Omissions { facts: &[], avoids: Some(&avoids) }) {
            Some(true) => group.iter().for_each(|&id| answers[id] = Some(false)),
            None => group.iter().for_each(|&id| answers[id] = None),
            Some(false) if group.len() == 1 => {
                rooms.dominators(first).chain([first]).for_each(|id| answers[id] = Some(true));
            }
            // Regions that are far apart can often be avoided together, where neighbours cannot.
            Some(false) => {
                for half in 0..2 {
                    self.decide(group.iter().copied().skip(half).step_by(2).collect());
                }
            }
        }
    }

    /// Gives the required regions among the `candidates` their reasons.
    fn explain(&mut self, candidates: &[RegionId]) {
        let is_required = |&id: &RegionId| self.required.answers[id] == Some(true);
        let ids = Vec::from_iter(candidates.iter().copied().filter(is_required));
        for &id in &ids {
            let held = self.openers.get(&id).cloned().unwrap_or_default();
            if let Some(things) = self.name_needed(&held) {
                self.give(id, Reason::Holds(things));
            }
        }
        for id in ids {
            if !self.required.reasons.contains_key(&id) {
                let reason = self.needed_beyond(id).map_or(Reason::OnlyWay, Reason::LeadsTo);
                self.give(id, reason);
            }
        }
    }

    /// Gives a region its reason. If that names things, the regions on every way to it lead to them.
    fn give(&mut self, id: RegionId, reason: Reason) {
        let (rooms, reasons) = (self.rooms, &mut self.required.reasons);
        if let Reason::Holds(things) | Reason::LeadsTo(things) = &reason {
            for before in rooms.dominators(id).take_while(|&it| !rooms.regions[it].mandatory) {
                reasons.entry(before).or_insert_with(|| Reason::LeadsTo(things.clone()));
            }
        }
        reasons.insert(id, reason);
    }

    /// Names things off the mandatory way that the exit needs, and that a player who keeps out of a
    /// region cannot get to.
    fn needed_beyond(&mut self, id: RegionId) -> Option<String> {
        let rooms = self.rooms;
        let avoids = |cell| rooms.layout.region(cell) == id;
        let omissions = Omissions { facts: &[], avoids: Some(&avoids) };
        let without = Reach::at_most(&self.search.model, omissions);
        let lost = self.openers.iter().filter(|&(&other, things)| {
            other != id
                && !rooms.regions[other].mandatory
                && !things.iter().any(|thing| without.has_opener(thing.cell))
        });
        let named =
            lost.clone().filter_map(|(&other, _)| match self.required.reasons.get(&other) {
                Some(Reason::Holds(things)) => Some((rooms.hops(other), things.clone())),
                _ => None,
            });
        if let Some((_, nearest)) = named.min() {
            return Some(nearest);
        }
        self.name_needed(&Vec::from_iter(lost.flat_map(|(_, things)| things).copied()))
    }

    /// Names those of some things that the exit needs. If it needs no one of them, but cannot do
    /// without them all, it names them all.
    fn name_needed(&mut self, things: &[&Entity]) -> Option<String> {
        if things.is_empty() || !self.needs_any(things) {
            return None;
        }
        let mut things = things.to_vec();
        things.sort_by_cached_key(|thing| thing.kind().rank());
        let needed = things.iter().filter(|&&thing| things.len() > 1 && self.needs_any(&[thing]));
        let needed = Vec::from_iter(needed.copied().take(MOST_NAMED));
        let mut names = Vec::new();
        for thing in if needed.is_empty() { things } else { needed } {
            let is_one_of_many = matches!(thing.kind(), EntityKind::SmallKey | EntityKind::Switch);
            let name = match is_one_of_many {
                true => format!("a {}", spaced(thing.kind().name())),
                false => format!("the {}", spaced(&thing.name)),
            };
            if names.len() < MOST_NAMED && !names.contains(&name) {
                names.push(name);
            }
        }
        Some(listed(names))
    }

    /// Whether it is proved that a player who takes or uses none of these things cannot finish.
    fn needs_any(&mut self, things: &[&Entity]) -> bool {
        let mut facts = Vec::from_iter(things.iter().flat_map(|it| self.rules.facts_from(it.cell)));
        facts.sort_unstable();
        self.search.reaches_exit(Omissions::of(&facts)) == Some(false)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rayon::prelude::*;

    use super::*;
    use crate::{
        Project,
        grid::{Cell, GridKind},
        level::{
            Area, Map, Moves, Physics, Recorder, RegionKind,
            sketch::{drawn, sketch, sketch_on},
        },
        progression::{
            random_maps::{random_map, random_wide_map},
            reference::finishes_without,
        },
        random::Stream,
    };

    /// The map, with each cell claimed for the room that `room_of` numbers.
    fn in_rooms(map: &Map, mut room_of: impl FnMut(Cell) -> u32) -> Analysis {
        let mut rooms = BTreeMap::<_, Vec<_>>::new();
        map.walkable_cells().for_each(|cell| rooms.entry(room_of(cell)).or_default().push(cell));
        let mut map = Recorder::scratch(map);
        for cells in rooms.into_values() {
            let area = map.add_area(Area::tagged(RegionKind::Room, ""));
            cells.into_iter().for_each(|cell| map.set_claim(cell, area));
        }
        Analysis::new(map.finish().0)
    }

    /// The reason for one cell of a sketch in which every cell is a room.
    fn reason(map: &Map, (x, y): (i32, i32)) -> Option<String> {
        let level = in_rooms(map, |cell| (cell.y * 100 + cell.x) as u32);
        let id = level.rooms().region_at(Cell::new(x, y)).unwrap();
        level.required().reasons.get(&id).map(Reason::to_string)
    }

    #[test]
    fn each_required_room_says_why() {
        let cases = [
            ("a.@A>", (0, 0), Some("holds the a")),
            ("a.@A>", (1, 0), Some("leads to the a")),
            ("a.@A>", (3, 0), Some("is on every way to the exit")),
            ("ab@A>", (1, 0), Some("leads to the a")),
            ("a.@.>", (0, 0), None),
            ("f.@~>", (0, 0), Some("holds the flippers")),
            ("!.@1>", (0, 0), Some("holds a switch")),
            ("s.@L>", (0, 0), Some("holds a small key")),
            // Either key will do, but both lie beyond one room.
            ("s### .@L> s###", (0, 0), None),
            ("s### .@L> s###", (0, 1), Some("leads to a small key")),
            // The shortcut makes a loop of the way to the key, but opens only from the far side.
            ("..a .#⇓ ..@ ##A ##>", (0, 1), Some("leads to the a")),
            ("@←> .#. ...", (1, 2), Some("is on the only passable way")),
            ("@S> .#. ...", (1, 2), None),
            ("a.@←A>", (2, 0), None),
        ];
        for (text, cell, expected) in cases {
            assert_eq!(reason(&sketch(text), cell).as_deref(), expected, "{text} at {cell:?}");
        }
    }

    #[test]
    fn a_jump_enters_the_rooms_that_it_passes_through_and_cannot_land_on_those_it_avoids() {
        let jump = Moves::Platformer(Physics::clearing(1, 3));
        let map = sketch_on(GridKind::Square, jump, ".... @..> #..# #..#");
        assert_eq!(reason(&map, (1, 0)).as_deref(), Some("is on the only passable way"));
        assert_eq!(reason(&map, (1, 2)), None);
    }

    /// Holds a level to the slow search, and counts the regions that are required but not mandatory.
    fn compare(level: &Analysis) -> Option<usize> {
        let (map, rooms, required) = (&level.map, level.rooms(), level.required());
        let finishes = finishes_without(map, &BTreeSet::new(), 20_000)?;
        for id in rooms.ids() {
            let expected = finishes && !finishes_without(map, &rooms.cells(id).collect(), 20_000)?;
            let about = || format!("{:?} of {}", rooms.regions[id].centre, drawn(map));
            assert_eq!(required.answers[id], Some(expected), "{}", about());
            assert_eq!(required.reasons.contains_key(&id), expected, "{}", about());
        }
        Some(required.reasons.values().filter(|&it| *it != Reason::Mandatory).count())
    }

    /// `RANDOM_MAPS=200000 cargo test --lib slow_search` tries more.
    #[test]
    fn the_required_regions_are_those_of_a_slow_search_that_shuts_each_in_turn() {
        let maps: u64 = std::env::var("RANDOM_MAPS").map_or(6000, |count| count.parse().unwrap());
        let telling = (0..maps).into_par_iter().filter(|&seed| {
            let stream = &mut Stream::new(!seed);
            let [width, height] = [3, 2].map(|most| 1 + stream.below(most) as i32);
            let level =
                in_rooms(&random_map(seed), |it| (it.x / width * 10 + it.y / height) as u32);
            compare(&level).is_some_and(|beyond_mandatory| beyond_mandatory > 0)
        });
        let telling = telling.collect::<Vec<_>>();
        for kind in 0..6 {
            let count = telling.iter().filter(|&seed| seed % 6 == kind).count() as u64;
            assert!(count > maps / 200, "only {count} telling maps of kind {kind}");
        }
    }

    #[test]
    fn a_wide_body_requires_the_regions_that_a_slow_search_finds() {
        // A diagonal step may miss a region that straight ones touch, and the slow search has none.
        let maps =
            (0..160).into_par_iter().map(random_wide_map).filter(|it| it.moves == Moves::Four);
        let telling = maps.filter(|map| {
            let level = in_rooms(map, |it| (it.x / 5 * 10 + it.y / 3) as u32);
            compare(&level).is_some_and(|beyond_mandatory| beyond_mandatory > 0)
        });
        assert!(telling.count() > 10);
    }

    #[test]
    fn at_the_bound_it_is_unknown_and_so_is_the_metric() {
        let (niches, corridor) = ("#s#L".repeat(150), ".".repeat(598));
        let level =
            in_rooms(&sketch(&format!("{niches}## @{corridor}→L>")), |cell| cell.y as u32);
        assert_eq!(
            level.describe_role(level.rooms().layout.region(Cell::new(1, 0))),
            "perhaps required"
        );
        assert!(level.required().answers.iter().all(Option::is_none));
        assert!(!crate::analysis::Metric::named("required_rooms").unwrap().is_known(&level));
    }

    #[test]
    fn in_sanctum_the_room_of_the_boss_key_is_required() {
        let mut side_rooms = 0;
        for seed in 0..10 {
            let level = Project { seed, ..Project::sample("sanctum").unwrap() }.generate().unwrap();
            let key = level.entities().iter().find(|it| it.name == "boss_key").unwrap();
            let id = level.analysis.rooms().layout.region(key.cell).index();
            assert_eq!(level.is_required(id), Some(true), "seed {seed}");
            let reason = level.required_because(id).unwrap();
            assert!(reason.contains("the boss key") || level.regions()[id].mandatory, "{reason}");
            side_rooms += usize::from(reason == "holds the boss key");
        }
        assert!(side_rooms > 0);
    }
}
