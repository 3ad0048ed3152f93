use std::collections::BTreeSet;

use super::*;
use crate::{
    grid::{Cell, GridKind, Stretches},
    level::{
        Moves, PerRegion, Physics, RegionId,
        sketch::{sketch, sketch_on},
    },
    progression::{Model, Omissions, Rules},
    random::Stream,
};

fn verdict(map: Map) -> String {
    let analysis = Analysis::new(map);
    analysis.fault.map_or("solvable".into(), |fault| fault.describe(&analysis.map))
}

fn side_view(text: &str) -> Map {
    sketch_on(GridKind::Square, Moves::Platformer(Physics::default()), text)
}

#[test]
fn a_key_before_its_lock_solves_the_level() {
    assert_eq!(verdict(sketch("a.@.A.b.B.>")), "solvable");
}

#[test]
fn a_key_behind_its_own_lock_is_refused() {
    assert_eq!(verdict(sketch("@.A.a.>")), "the a and 2 other things cannot be reached");
}

#[test]
fn a_walled_in_key_is_refused_even_if_the_exit_is_open() {
    assert_eq!(verdict(sketch("a#@.>")), "the a cannot be reached");
}

#[test]
fn two_keys_each_behind_the_others_lock_are_refused() {
    assert_eq!(verdict(sketch("aB.@.Ab ###>###")), "the a and 3 other things cannot be reached");
}

#[test]
fn a_diagonal_is_a_way_only_with_eight_moves() {
    assert_eq!(verdict(sketch("@# #>")), "the > cannot be reached");
    assert_eq!(verdict(sketch_on(GridKind::Square, Moves::SQUEEZING, "@# #>")), "solvable");
}

#[test]
fn the_route_fetches_needed_keys_and_leaves_the_others() {
    let analysis = Analysis::new(sketch("b.a.@.A.> B######## $########"));
    let route = analysis.route().unwrap();
    let names = route.events.iter().map(|&(_, id)| analysis.map.entities()[id].name.as_str());
    assert_eq!((route.moves().count(), names.collect::<String>()), (8, "aA".into()));
}

#[test]
fn a_jump_clears_two_cells_but_not_three_unless_there_is_a_ladder() {
    assert_eq!(verdict(side_view(".. .> .# @# ##")), "solvable");
    assert_ne!(verdict(side_view(".. .> .# .# @# ##")), "solvable");
    assert_eq!(verdict(side_view(".. .> .# H# @# ##")), "solvable");
}

#[test]
fn a_pit_too_deep_to_leave_is_a_trap() {
    let analysis = Analysis::new(side_view("..... @...> ##.## ##.## ##.## #####"));
    let traps = analysis.traps().unwrap();
    let trapped: Vec<Cell> = analysis.map.grid.cells().filter(|&cell| traps.has(cell)).collect();
    assert_eq!(trapped, [Cell::new(2, 4)]);
}

#[test]
fn unclaimed_floor_splits_into_chambers_and_passages() {
    let rooms = RoomGraph::of(&sketch(
        "@..###.....#.....
         ...........#.....
         ...###...........
         #.####...........
         ######...........
         ######.....#.....
         ######.....#....>",
    ));
    let sizes: Vec<_> = rooms.regions.iter().map(|r| (r.kind.name(), r.size)).collect();
    assert_eq!(sizes, [("room", 10), ("room", 38), ("room", 35), ("corridor", 3)]);
    assert_eq!(rooms.mandatory_path, [0, 3, 1, 2].map(RegionId::new));
}

/// Random floor with a start, an exit and up to three locks, for every kind of grid and of moves.
fn random_maps() -> impl Iterator<Item = Map> {
    let platformer = Moves::Platformer(Physics::default());
    let squares =
        [Moves::Four, Moves::SQUEEZING, platformer].map(|moves| (GridKind::Square, moves));
    let hexes = [GridKind::HexPointy, GridKind::HexFlat].map(|kind| (kind, Moves::Four));
    squares.into_iter().chain(hexes).flat_map(|(kind, moves)| {
        (0..200).map(move |seed| {
            let mut stream = Stream::new(seed);
            let walls = 0.1 + 0.3 * stream.unit();
            let mut tile = |_| {
                if stream.chance(walls) {
                    '#'
                } else {
                    *stream.pick(&['.', '.', '.', '.', 'H']).unwrap()
                }
            };
            let mut glyphs: Vec<char> =
                "@>aAAbBBcC".chars().chain((0..110).map(&mut tile)).collect();
            stream.shuffle(&mut glyphs);
            let rows: Vec<String> = glyphs.chunks(12).map(String::from_iter).collect();
            sketch_on(kind, moves.clone(), &rows.join(" "))
        })
    })
}

#[test]
fn regions_are_connected_and_cover_the_floor() {
    for map in random_maps() {
        let rooms = RoomGraph::of(&map);
        assert!(map.grid.cells().all(|c| map.is_walkable(c) == rooms.region_at(c).is_some()));
        let classes = rooms.layer(0, |id| id.index() as u32 + 1);
        let pieces = Stretches::of(map.grid, map.touch(), classes.scan(|class| class));
        assert_eq!(pieces.sizes.len(), rooms.regions.len());
    }
}

#[test]
fn mandatory_regions_are_those_on_every_path() {
    fn list_paths(rooms: &RoomGraph, path: &mut Vec<RegionId>, all: &mut Vec<Vec<RegionId>>) {
        let last = *path.last().unwrap();
        if Some(last) == rooms.exit {
            return all.push(path.clone());
        }
        for next in rooms.linked(last) {
            if !path.contains(&next) {
                path.push(next);
                list_paths(rooms, path, all);
                path.pop();
            }
        }
    }

    let mut with_a_choice = 0;
    for map in random_maps() {
        let (rooms, mut paths) = (RoomGraph::of(&map), Vec::new());
        list_paths(&rooms, &mut vec![rooms.start.unwrap()], &mut paths);
        with_a_choice += usize::from(paths.len() > 1);
        for (id, region) in rooms.regions.iter_enumerated() {
            let on_all = !paths.is_empty() && paths.iter().all(|path| path.contains(&id));
            assert_eq!(region.mandatory, on_all);
        }
    }
    assert!(with_a_choice > 50, "only {with_a_choice} maps had more than one path");
}

#[test]
fn regions_are_linked_where_their_cells_touch() {
    for map in random_maps() {
        let rooms = RoomGraph::of(&map);
        let pairs = map
            .walkable_cells()
            .flat_map(|cell| map.grid.neighbours(cell, map.touch()).map(move |near| [cell, near]));
        let links = pairs.filter_map(|[a, b]| Some([rooms.region_at(a)?, rooms.region_at(b)?]));
        assert!(rooms.links().eq(BTreeSet::from_iter(links.filter(|[a, b]| a < b))));
    }
}

#[test]
fn dominators_are_those_that_petgraph_finds() {
    for map in random_maps() {
        let (rooms, layout) = (RoomGraph::of(&map), regions::RegionLayout::of(&map));
        let start = petgraph::graph::NodeIndex::new(rooms.start.unwrap().index());
        let tree = petgraph::algo::dominators::simple_fast(&layout.graph, start);
        for node in layout.graph.node_indices() {
            let expected =
                tree.immediate_dominator(node).map(|dominator| RegionId::new(dominator.index()));
            assert_eq!(rooms.dominators(RegionId::new(node.index())).next(), expected);
        }
    }
}

#[test]
fn keeping_out_of_a_region_is_the_same_as_walling_it_up() {
    for map in random_maps().step_by(3) {
        let (rooms, reachability) = (RoomGraph::of(&map), Reachability::of(Rules::of(&map)));
        for region in rooms.ids() {
            let mut rules = Rules::of(&map);
            rooms.cells(region).for_each(|cell| rules.block(cell));
            let expected = Reach::in_model(&Model::new(rules, None), Omissions::default());
            let is_entered = |id| rooms.cells(id).any(|cell| expected.has_ignoring_exit(cell));
            assert_eq!(
                reachability.regions(&reachability.without(region)),
                PerRegion::from_iter(rooms.ids().map(is_entered))
            );
        }
    }
}

/// A side view that is drawn in text, in which `w` is a pair of wings.
fn winged(text: &str) -> Analysis {
    use crate::level::{Ability, Entity, Moves, Physics, Recorder, Role, sketch::sketch_on};
    let moves = Moves::Platformer(Physics::default());
    let mut map = Recorder::scratch(&sketch_on(crate::GridKind::Square, moves, text));
    for (y, row) in (0..).zip(text.split_whitespace()) {
        if let Some(x) = row.find('w') {
            let item = Entity::new(Role::Item, crate::grid::Cell::new(x as i32, y));
            map.add_entity(Entity { name: "wings".into(), grants: vec![Ability::AirJump], ..item });
        }
    }
    Analysis::new(map.finish().0)
}

#[test]
fn a_ledge_that_needs_an_item_begins_a_zone_and_a_long_drop_is_one_way() {
    let level = winged(
        "........###.......###........
         ........###.......###........
         .............................
         .............................
         ........#############........
         ........#############........
         .@..w...#############........
         #####################........
         #####################........
         #####################.....>..
         #############################",
    );
    let (rooms, crossings) = (level.rooms(), level.crossings().unwrap());
    let region = |x, y| rooms.region_at(crate::grid::Cell::new(x, y)).unwrap();
    let [low, high, deep] = [region(2, 5), region(14, 2), region(25, 8)];
    let link = |ends: [_; 2]| {
        let is_meant = |found: &[_; 2]| ends.iter().all(|end| found.contains(end));
        let (_, connector) = rooms.folded_links().find(|it| is_meant(&it.0)).unwrap();
        crossings.of_link(&level, ends, connector)
    };
    let [up, down] = link([low, high]);
    let Crossing::Needs(feats) = up else { panic!("{up:?}") };
    assert!(feats[0].describe(&level.map).ends_with("to (8, 3) needs the wings"), "{feats:?}");
    assert_eq!(down, Crossing::Free);
    assert_eq!(link([high, deep]), [Crossing::Free, Crossing::Impossible]);

    let zones = level.zones();
    assert_eq!([low, high, deep].map(|id| zones.of_region[id]), [0, 1, 1].map(Some));
    assert_eq!(zones.entrances, [None, Some(Entrance::Feat(feats[0].clone()))]);
    let on_route = crossings.feats_on_route(&level);
    assert!(on_route.len() == 1 && on_route[0].0 > level.route().unwrap().events[0].0);
}

#[test]
fn the_tightest_jump_grows_with_the_gap() {
    let tightest = |gap: usize| {
        let (air, sky) = (".".repeat(gap), format!("{} ", ".".repeat(gap + 6)).repeat(4));
        let level = winged(&format!("{sky} @..{air}..> ###{air}###"));
        let is_tight = level.jumps().iter().any(|jump| jump.is_tight);
        ((Metric::named("tightest_jump").unwrap().of)(&level), is_tight)
    };
    let [none, easy, hard] = [0, 2, 4].map(tightest);
    assert_eq!(none, (0.0, false));
    assert!((0.25..0.5).contains(&easy.0) && !easy.1, "{easy:?}");
    assert!((0.75..=0.9).contains(&hard.0), "{hard:?}");
}
