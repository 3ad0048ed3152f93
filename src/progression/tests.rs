use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{
    random_maps::{random_lock_map, random_map},
    reference::truth,
    *,
};
use crate::{
    grid::Cell,
    level::{
        Entity, Map, Moves, Recorder, Role,
        sketch::{drawn, sketch},
    },
};

/// Whether a level is solvable, and whether it is never stuck.
pub(super) fn verdict(map: &Map) -> (bool, Option<bool>) {
    let reach = Reach::of(map);
    (reach.fault().is_none(), Safety::of(&reach).never_stuck())
}

pub(super) const SAFE: (bool, Option<bool>) = (true, Some(true));
pub(super) const RISKY: (bool, Option<bool>) = (true, Some(false));
pub(super) const HOPELESS: (bool, Option<bool>) = (false, Some(false));

#[test]
fn each_mechanic_in_a_corridor() {
    let cases = [
        ("@D>", SAFE),
        ("@sL>", SAFE),
        ("@sLL>", HOPELESS),
        ("$Ls@L>", RISKY),
        ("sLs@L>", SAFE),
        ("@→>", SAFE),
        ("@←>", HOPELESS),
        ("a@→.A>", RISKY),
        ("a@⇒.A>", SAFE),
        ("$S@>", SAFE),
        ("@S>", RISKY),
        (".←S@>", RISKY),
        ("@!1!0>", SAFE),
        ("@!10>", HOPELESS),
        ("!@→.1>", RISKY),
        ("f@~>", SAFE),
        ("@~f>", HOPELESS),
        ("@>$", (false, Some(true))),
    ];
    for (text, expected) in cases {
        assert_eq!(verdict(&sketch(text)), expected, "{text}");
    }
}

/// Holds a level to the slow search, and returns whether it has a way out and whether it has no traps.
pub(super) fn compare(seed: u64, map: &Map) -> Option<(bool, bool)> {
    let (truth, reach) = (truth(map, 20_000)?, Reach::of(map));
    let (safety, about) = (Safety::of(&reach), format!("map {seed}: {}", drawn(map)));
    let cells =
        |has: &dyn Fn(Cell) -> bool| BTreeSet::from_iter(map.grid.cells().filter(|&it| has(it)));
    assert_eq!(cells(&|cell| reach.has(cell)), truth.reached, "{about}");
    assert_eq!(verdict(map), (truth.is_solvable, Some(truth.traps.is_empty())), "{about}");
    assert!(
        truth
            .reached
            .iter()
            .all(|&cell| Reach::at_most(&reach.model, Omissions::default()).has(cell))
    );
    assert_eq!(Route::of(&reach).is_some(), reach.has_exit(), "{about}");
    assert_eq!(safety.traps().is_some(), reach.has_exit() && !truth.traps.is_empty(), "{about}");
    if let Some(traps) = safety.traps() {
        assert_eq!(cells(&|cell| traps.has(cell)), truth.traps, "{about}");
        let witness = Witness::find(&reach, traps).unwrap();
        let (length, soonest) = (witness.actions.len(), truth.soonest_stuck.unwrap());
        // The slow search moves a wide body by straight steps only.
        let cuts_corners = !map.player_block().is_cell() && map.moves != Moves::Four;
        assert!(length == soonest || cuts_corners && length < soonest, "{about}");
    }
    Some((reach.has_exit(), truth.traps.is_empty()))
}

/// `RANDOM_MAPS=200000 cargo test --lib slow_search` tries more.
#[test]
fn the_verdict_the_traps_and_the_witness_are_those_of_a_slow_search() {
    let maps: u64 = std::env::var("RANDOM_MAPS").map_or(6000, |count| count.parse().unwrap());
    let kinds = (0..maps).into_par_iter().filter_map(|seed| {
        let (has_exit, is_safe) = compare(seed, &random_map(seed))?;
        Some((seed % 4, has_exit, is_safe))
    });
    let kinds = kinds.collect::<Vec<_>>();
    for kind in
        (0..4).flat_map(|moves| [(moves, true, true), (moves, true, false), (moves, false, false)])
    {
        let count = kinds.iter().filter(|&&other| other == kind).count() as u64;
        assert!(count > maps / 200, "only {count} maps of the kind {kind:?}");
    }
}

#[test]
fn levels_with_up_to_ten_small_locks_have_the_verdict_of_a_slow_search() {
    let maps = std::env::var("RANDOM_MAPS").map_or(6000_u64, |count| count.parse().unwrap()) / 4;
    let kinds = (0..maps).into_par_iter().filter_map(|seed| {
        let map = random_lock_map(seed);
        let locks = map.entities().iter().filter(|it| it.role == Role::SmallLock).count();
        Some((locks > 7, compare(seed, &map)?))
    });
    let kinds = kinds.collect::<Vec<_>>();
    assert!(kinds.len() as u64 > maps * 3 / 4, "the slow search finished only {}", kinds.len());
    for verdict in [(true, true), (true, false), (false, false)] {
        let count = kinds.iter().filter(|&&kind| kind == (true, verdict)).count() as u64;
        assert!(count > maps / 200, "only {count} maps with many locks are {verdict:?}");
    }
}

/// A corridor with `count` small locks. Before each are its key, and a locked side room that may hold another.
fn corridor_of_vaults(count: usize, empty_vault: Option<usize>) -> Map {
    let vault = |index| if Some(index) == empty_vault { "#$#" } else { "#s#" };
    let vaults = String::from_iter((0..count).map(vault));
    let [doors, corridor] = ["#L#", "s.L"].map(|section| section.repeat(count));
    sketch(&format!("#{vaults}# #{doors}# @{corridor}>"))
}

#[test]
fn a_hundred_small_locks_are_decided_with_a_route_and_a_way_to_get_stuck() {
    let sound = corridor_of_vaults(50, None);
    assert_eq!(verdict(&sound), SAFE);
    let route = Route::of(&Reach::of(&sound)).unwrap();
    assert_eq!((route.moves().count(), route.events.len()), (151, 100));

    let risky = corridor_of_vaults(50, Some(40));
    let reach = Reach::of(&risky);
    let safety = Safety::of(&reach);
    assert_eq!((reach.has_exit(), safety.never_stuck()), (true, Some(false)));
    let witness = Witness::find(&reach, safety.traps().unwrap()).unwrap();
    assert_eq!(witness.end.at, Cell::new(122, 2));
    assert!(!witness.reach.has_exit());
}

#[test]
fn the_route_leaves_what_it_does_not_need_and_avoids_secrets() {
    let events = |text| {
        let map = sketch(text);
        let route = Route::of(&Reach::of(&map)).unwrap();
        String::from_iter(route.events.iter().map(|&(_, id)| map.glyph(map.entities()[id].cell)))
    };
    assert_eq!(events("$Ls@L>"), "sL");
    assert_eq!(events("@S> .#. sL."), "sL");
    assert_eq!(events("f.!@1!0~>"), "!$B!B");
}

/// A corridor in which each of `count` sections has a niche with a key, and then a one-way door.
/// Each key opens a side room in the last section, so a player may skip any of them.
fn keys_among_drops(count: i32) -> Map {
    let row = |section: &str, end| {
        format!("#{}{}{end}", section.repeat(count as usize), ".#".repeat(count as usize))
    };
    let corridor = format!("@{}{}>", ".→".repeat(count as usize), "..".repeat(count as usize));
    let mut map = Recorder::scratch(&sketch(&format!("{} {corridor}", row(".#", '#'))));
    for section in 0..count {
        let opened_by = vec![map.entities().next_key()];
        map.add_entity(Entity::new(Role::Key, Cell::new(1 + 2 * section, 0)));
        let cell = Cell::new(1 + 2 * (count + section), 0);
        map.add_entity(Entity { opened_by, ..Entity::new(Role::Lock, cell) });
    }
    map.finish().0
}

#[test]
fn keys_that_can_each_be_skipped_do_not_multiply_the_work() {
    assert_eq!(verdict(&keys_among_drops(200)), SAFE);
}

#[test]
fn where_the_very_shortest_witness_is_out_of_reach_another_is_found() {
    let sound = keys_among_drops(40);
    let mut map = Recorder::scratch(&sound);
    let opened_by = vec![map.entity_at(Cell::new(79, 0)).unwrap()];
    map.add_entity(Entity { opened_by, ..Entity::new(Role::Lock, Cell::new(100, 1)) });
    let reach = Reach::of(&map);
    let safety = Safety::of(&reach);
    let witness = Witness::find(&reach, safety.traps().unwrap()).unwrap();
    assert_eq!((witness.end.at, witness.obstacle), (Cell::new(81, 1), Some(Cell::new(100, 1))));
    assert!(!witness.reach.has_exit());
}
