//! What the players and the GM get to see.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::{
    Level, Project,
    export::{ExportSubject, Format, Options},
    grid::{Cell, Touch, reached},
    level::{
        EntityKind, Map,
        sketch::{drawn, sketch},
    },
    project::Edition,
    render::players_map,
};

fn tomb(seed: u64) -> Level {
    let text = r#"(size: (50, 36), attempts: 100, require: [Solvable, Complete],
        enemies: [(name: "wight", properties: {"wants": "a crown"})],
        passes: [(pass: Rooms(count: (10, 12), size: (4, 7))), (pass: Corridors(loops: 0.2)), (pass: StartAndExit),
        (pass: LockAndKey), (pass: Element(name: "secret_room")), (pass: Doors(secret: 0.4)),
        (pass: Spread(table: [(tile: "spikes", patches: 8.0, size: 1)])), (pass: Spawner(strength: 3))])"#;
    Project { seed, ..Project::from_ron(text).unwrap() }.generate().unwrap()
}

fn exported(level: &Level, name: &str, edition: Edition) -> Vec<String> {
    let options = Options { edition, cell_size: Some(8), ..Options::default() };
    let format = Format::for_name(name.as_ref(), ExportSubject::of_level(level), &options).unwrap();
    let (files, _) = format.in_memory(level, name.as_ref(), &options).unwrap();
    files.into_iter().map(|file| String::from_utf8(file.bytes).unwrap()).collect()
}

/// The cells that are walked to from the start without finding a secret door.
fn in_the_open(map: &Map) -> BTreeSet<Cell> {
    let is_secret =
        |cell| map.entity_on(cell).is_some_and(|it| it.kind() == EntityKind::SecretDoor);
    reached(map.start().unwrap(), |cell| {
        map.grid.neighbours(cell, Touch::Edges).filter(|&it| map.is_walkable(it) && !is_secret(it))
    })
}

#[test]
fn players_see_no_monsters_or_keys_and_nothing_that_points_at_a_secret() {
    assert_eq!(drawn(&players_map(&sketch("@a$A.sL→!1>"))), "@..D..DD!B>");
    let hidden = players_map(&sketch("...##### @.>..S.$ ...#####"));
    assert_eq!(drawn(&hidden), drawn(&sketch("...##### @.>##### ...#####")));
}

#[test]
fn a_wide_corridor_that_only_closes_a_loop_by_a_secret_door_is_hidden() {
    let text = r#"(size: (70, 50), passes: [(pass: Flow(nodes: [(name: "a", holds: ["start"]), (name: "b", holds: ["exit"]), (name: "c")],
        links: [(from: "a", to: "b"), (from: "b", to: "c"), (from: "c", to: "a", door: Secret)])),
        (pass: Layout(corridors: (6, 12), width: 2))])"#;
    for seed in 0..60 {
        let level = Project { seed, ..Project::from_ron(text).unwrap() }.generate().unwrap();
        let (map, shown) = (level.map(), players_map(level.map()));
        assert_eq!(BTreeSet::from_iter(shown.walkable_cells()), in_the_open(&shown), "seed {seed}");
        let door = map.of_kind(EntityKind::SecretDoor).next().unwrap().cell;
        let rooms = level.analysis.rooms();
        let is_in_room =
            |&cell: &Cell| rooms.region_at(cell).is_some_and(|id| rooms.regions[id].is_room());
        assert!(
            map.walkable_cells().filter(is_in_room).filter(|&it| !shown.is_walkable(it)).count()
                <= 2
        );
        let beside = map.grid.neighbours(door, Touch::Edges).filter(|&it| map.is_walkable(it));
        let corridor =
            beside.chain([door]).filter(|it| !is_in_room(it)).filter_map(|it| rooms.region_at(it));
        let corridor = Vec::from_iter(corridor.map(Some));
        assert!(!corridor.is_empty());
        assert!(
            shown.walkable_cells().all(|it| !corridor.contains(&rooms.region_at(it))),
            "seed {seed}"
        );
    }
}

#[test]
fn the_players_map_is_what_can_be_walked_to_without_a_secret_and_has_no_new_dead_end() {
    let mut hidden_rooms = 0;
    for seed in 0..40 {
        let level = tomb(seed);
        let (map, shown) = (level.map(), players_map(level.map()));
        let (open, seen) = (in_the_open(map), BTreeSet::from_iter(shown.walkable_cells()));
        assert!(seen.is_subset(&open) && seen == in_the_open(&shown), "seed {seed}");
        let ways = |map: &Map, cell| {
            map.grid.neighbours(cell, Touch::Edges).filter(|&it| map.is_walkable(it)).count()
        };
        let is_stub =
            |&&cell: &&Cell| ways(&shown, cell) == 1 && ways(map, cell) > 1 && map.is_empty(cell);
        assert_eq!(seen.iter().find(is_stub), None, "seed {seed}");
        assert!(seen.iter().all(|&cell| shown.tile(cell).name != "spikes"));
        let rooms = level.analysis.rooms();
        for centre in rooms.room_ids().map(|id| rooms.regions[id].centre) {
            assert_eq!(seen.contains(&centre), open.contains(&centre), "seed {seed}, {centre}");
            hidden_rooms += usize::from(!open.contains(&centre));
        }
    }
    assert!(hidden_rooms >= 40);
}

#[test]
fn the_keyed_map_has_traps_secrets_properties_a_legend_and_a_scale() {
    let keyed = exported(&tomb(1), "a.svg", Edition::Keyed).remove(0);
    for part in [
        "Trap of spikes",
        "Secret door",
        ". Secret<",
        "wants: a crown",
        ">Trap<",
        "one square is 5 feet",
    ] {
        assert!(keyed.contains(part), "{part}");
    }
}

#[test]
fn the_keyed_map_says_what_opens_each_way() {
    let level = Project::sample("cistern").unwrap().generate().unwrap();
    let keyed = exported(&level, "a.svg", Edition::Keyed).remove(0);
    for part in ["(needs flippers)", "(flips the orange blocks)", "(orange, open at first)"] {
        assert!(keyed.contains(part), "{part}");
    }
}

#[test]
fn a_tabletop_has_wall_where_a_secret_door_is_and_the_gm_has_the_door() {
    let level = tomb(1);
    let doors_in = |text: &String| {
        let portals = serde_json::from_str::<Value>(text).unwrap()["portals"].take();
        let portals = portals.as_array().unwrap().iter();
        assert!(portals.clone().all(|it| it["closed"] == true));
        let along = |portal: &Value, axis: &str| portal["position"][axis].as_f64().unwrap() as i32;
        BTreeSet::from_iter(portals.map(|it| Cell::new(along(it, "x"), along(it, "y"))))
    };
    let [players, gm] = &exported(&level, "a.dd2vtt", Edition::Designer)[..] else { panic!() };
    let secrets =
        BTreeSet::from_iter(level.map().of_kind(EntityKind::SecretDoor).map(|it| it.cell));
    assert!(
        !secrets.is_empty()
            && secrets.is_subset(&doors_in(gm))
            && secrets.is_disjoint(&doors_in(players))
    );
}

#[test]
fn an_open_block_is_a_closed_door_on_the_table() {
    let level = Project::sample("labyrinth").unwrap().generate().unwrap();
    let map = sketch("@!0.1>");
    let format =
        Format::for_name("a.dd2vtt".as_ref(), ExportSubject::of_level(&level), &Options::default())
            .unwrap();
    let (options, mut text) = (Options { cell_size: Some(4), ..Options::default() }, Vec::new());
    let job = format.job(&level, "a.dd2vtt".as_ref(), &options, crate::export::Destination::Memory);
    crate::export::vtt::write(&job, &players_map(&map), &mut text).unwrap();
    // Foundry's importer makes a wall that never opens of a portal that is not closed.
    let portals = serde_json::from_slice::<Value>(&text).unwrap()["portals"].take();
    assert_eq!([&portals[0]["closed"], &portals[1]["closed"]], [true; 2]);
}
