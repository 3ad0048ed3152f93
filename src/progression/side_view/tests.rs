use std::collections::{BTreeSet, HashMap};

use super::*;
use crate::{
    analysis::Analysis,
    level::{
        Body, Map,
        sketch::{drawn, side_sketch},
    },
    progression::{
        Action, Reach, Route, Safety, State,
        random_maps::random_side_view,
        tests::{HOPELESS, RISKY, SAFE, verdict},
    },
};

fn usual(text: &str) -> Map {
    side_sketch(Physics::default(), (0.75, 0.9), text)
}

/// Some rows of air above a drawing.
fn under_sky(rows: usize, text: &str) -> String {
    let width = text.split_whitespace().next().unwrap().chars().count();
    format!("{} {text}", vec![".".repeat(width); rows].join(" "))
}

fn gap(width: usize, item: char) -> Map {
    let air = ".".repeat(width);
    usual(&under_sky(6, &format!("@{item}.{air}.> ###{air}##")))
}

fn ledge(height: usize, item: char) -> Map {
    usual(&under_sky(4, &format!("....> {} @{item}.## #####", "...## ".repeat(height - 1))))
}

#[test]
fn the_usual_jump_clears_a_ledge_of_two_and_a_gap_of_four() {
    let body = Body { width: 0.75, height: 1.8 };
    assert_eq!(clearance(&Physics::default(), &body), Clearance { ledge: 2, gap: 4 });
    let gaps = [3, 2, 0, -4].map(|rise| gap_cleared(&Physics::default(), &body, rise));
    assert_eq!(gaps, [None, Some(2), Some(4), Some(6)]);
    assert_eq!([4, 5].map(|width| verdict(&gap(width, '.'))), [SAFE, HOPELESS]);
    assert_eq!([2, 3].map(|height| verdict(&ledge(height, '.'))), [SAFE, HOPELESS]);
}

#[test]
fn each_ability_opens_the_ways_that_it_should_and_no_others() {
    assert_eq!([3, 5].map(|height| verdict(&ledge(height, 'j'))), [SAFE, HOPELESS]);
    assert_eq!([8, 10].map(|width| verdict(&gap(width, 'j'))), [SAFE, HOPELESS]);
    assert_eq!([7, 10].map(|width| verdict(&gap(width, 'd'))), [SAFE, HOPELESS]);
    assert_eq!(verdict(&ledge(3, 'd')), HOPELESS);
    assert_eq!(verdict(&ledge(12, 'k')), SAFE);
    assert!(!verdict(&gap(6, 'k')).0);
    let pool = |item| usual(&format!("....#.... @{item}..#...> ###w#w### ###www### #########"));
    assert_eq!([pool('g'), pool('j')].each_ref().map(verdict), [SAFE, HOPELESS]);
}

#[test]
fn each_kind_of_ground() {
    let cases = [
        ("...>. ...-. ..... ...-. @.... #####", SAFE),
        ("...>. ...#. ...#. ...#. @..#. #####", HOPELESS),
        ("..>. ..H# ..H# ..H# @.H# ####", SAFE),
        (".....> ....## ....## ....## @...## ##*###", SAFE),
        ("####...> ###../## ##../### @../#### ########", SAFE),
        ("@.... #---# #.>.# #####", HOPELESS),
        ("####### @..^..> #######", HOPELESS),
        ("....... ....... ....... @..^..> #######", SAFE),
        ("....... ....... ....... @.^^^.> #######", HOPELESS),
        ("....... ....... @.....> ##.#### ##.#### ##.#### #######", RISKY),
        ("....... ....... @.....> ##.#### ##.#### ##^#### #######", SAFE),
    ];
    for (text, expected) in cases {
        assert_eq!(verdict(&usual(text)), expected, "{text}");
    }
    let drops_through = Physics { drop_through: true, ..Physics::default() };
    assert_eq!(verdict(&side_sketch(drops_through, (0.75, 0.9), "@.... #---# #.>.# #####")), SAFE);
}

#[test]
fn a_shut_door_is_ground_until_it_opens() {
    let over = |hatch: &str| usual(&format!("..... {hatch} ##.## ##.## ##.## #####"));
    assert_eq!(verdict(&over("@...> ##←##")), SAFE);
    assert_eq!(verdict(&over("@...> ##↓##")), RISKY);
    assert_eq!(verdict(&over("a@..> ##A##")), RISKY);
}

#[test]
fn a_short_hop_keeps_the_head_out_of_a_deadly_ceiling() {
    let climbs = |short_hops| {
        let physics = Physics { speed: 11.0, short_hops, ..Physics::default() };
        verdict(&side_sketch(physics, (0.5, 2.5), "^^^^ .... .... ...> @### ####")).0
    };
    assert_eq!([true, false].map(climbs), [true, false]);
}

#[test]
fn a_short_hop_slips_into_a_slot_of_nearly_the_bodys_height() {
    let enters = |short_hops, body, text| {
        let physics = Physics { short_hops, ..Physics::default() };
        verdict(&side_sketch(physics, body, text)).0
    };
    let low = "..### ..### ..### ....> @.### #####";
    assert_eq!([true, false].map(|hops| enters(hops, (0.75, 0.9), low)), [true, false]);
    assert!(enters(true, (0.75, 1.8), "..### ..### ..### ..... ....> @.### #####"));
}

#[test]
fn a_body_needs_room() {
    let crosses = |body, text| verdict(&side_sketch(Physics::default(), body, text)).0;
    let (low_door, narrow_hole) = ("..#.. @...> #####", ".@... ##.## ...>. #####");
    assert_eq!([(0.75, 0.9), (0.75, 1.8)].map(|it| crosses(it, low_door)), [true, false]);
    assert_eq!([(1.0, 0.9), (1.25, 0.9)].map(|it| crosses(it, narrow_hole)), [true, false]);
    assert_eq!(
        verdict(&side_sketch(Physics::default(), (1.5, 0.9), "$..@>.. #######")),
        (false, Some(true))
    );
    let cramped = Analysis::new(side_sketch(Physics::default(), (0.75, 1.8), "#.. @.> ###"));
    let message = cramped.fault.unwrap().describe(&cramped.map);
    assert_eq!(message, "a body 0.75 wide and 1.8 tall does not fit the start at (0, 1)");
}

#[test]
fn a_trap_that_only_a_longer_jump_gets_into_still_counts() {
    let island = |gap: usize| {
        let air = ".".repeat(gap);
        usual(&under_sky(4, &format!(">.@.{air}.. ####{air}##")))
    };
    assert_eq!([4, 5, 8].map(|gap| verdict(&island(gap))), [SAFE, RISKY, SAFE]);
    let level = Analysis::new(island(5));
    assert!(!level.reach.has(Cell::new(9, 4)));
    assert_eq!(
        level.how_to_get_stuck(),
        "a player can get stuck who jumps from (3, 4) to (9, 4), and has no way on: the gap at (8, 5) \
         is 5 wide, and the jump clears 4"
    );
}

#[test]
fn the_nearest_miss_is_named() {
    let miss = |map| Analysis::new(map).what_bars_the_way().unwrap();
    assert_eq!(miss(gap(5, '.')), "the gap at (3, 7) is 5 wide, and the jump clears 4");
    assert_eq!(miss(ledge(3, '.')), "the ledge at (3, 4) is 3 high, and the jump clears 2");
    let wings_on_top = usual(&under_sky(4, "...j> ...## ...## @..## #####"));
    assert_eq!(miss(wings_on_top), "the jump from (2, 7) to (4, 4) needs the wings");
}

#[test]
fn a_thing_in_the_air_is_reached_if_a_jump_touches_it() {
    let with_prize_at =
        |height: usize| usual(&format!("$... {}@..> ####", ".... ".repeat(height - 1)));
    assert_eq!([2, 4].map(|height| verdict(&with_prize_at(height)).0), [true, false]);
    assert_eq!(verdict(&usual("a.#. ..#. @.A> ####")), SAFE);
}

#[test]
fn the_route_jumps_only_where_it_must_and_says_how_tight_that_is() {
    let (air, ground) = (".".repeat(40), "#".repeat(40));
    let sky = format!("..{air}#........... ").repeat(3);
    let map = usual(&format!("{sky} @a{air}A..........> ##{ground}##..##....##"));
    let reach = Reach::of(&map);
    let route = Route::of(&reach).unwrap();
    let spares =
        route.moves().filter(|it| it.is_jump()).map(|it| reach.model.rules.spare(it).unwrap());
    let [short, long] = Vec::from_iter(spares)[..] else { panic!("{route:?}") };
    assert!(short > 0.5 && (0.1..0.3).contains(&long), "{short}, {long}");
}

#[test]
fn every_flight_keeps_out_of_the_walls_and_within_the_speed() {
    let mut jumps = 0;
    for map in (0..300).map(random_side_view) {
        let rules = Rules::of(&map);
        let view = rules.side_view().unwrap();
        for from in map.grid.cells() {
            rules.possible_moves(from, |step, _| {
                let (points, about) =
                    (rules.flight(step).points, format!("{step:?} in {}", drawn(&map)));
                for [before, point] in points.array_windows() {
                    let speed = (point.at.x - before.at.x).abs() / (point.time - before.time);
                    assert!(speed < 1.02 * view.physics().speed, "{speed}: {about}");
                    for (dx, dy) in [(-0.37, -0.01), (0.37, -0.01), (-0.37, -0.89), (0.37, -0.89)] {
                        let corner = Cell::new(
                            (point.at.x + dx).floor() as i32,
                            (point.at.y + dy).floor() as i32,
                        );
                        assert!(
                            map.is_walkable(corner) && !map.tile(corner).deadly,
                            "{point:?}: {about}"
                        );
                    }
                }
                jumps += usize::from(step.is_jump());
            });
        }
    }
    assert!(jumps > 3000, "{jumps}");
}

/// The cells on which a player is stuck, by a search of every state, or `None` if none finishes.
fn traps_state_by_state(map: &Map) -> Option<BTreeSet<Cell>> {
    let (sure, lucky) = (Rules::of(map), Rules::of(map).with_luck());
    let following = |rules: &Rules, state: &State, finds_secrets: bool| {
        let is_secret =
            |it: &Action| matches!(it, Action::Use { target, .. } if map.glyph(*target) == 'S');
        let uses =
            rules.uses(state.at, &state.inventory).filter(|it| finds_secrets || !is_secret(it));
        let mut actions = Vec::from_iter(uses);
        rules.moves(state.at, &state.inventory, |step, _| actions.push(Action::Move(step)));
        actions.retain(|_| Some(state.at) != map.exit());
        Vec::from_iter(actions.into_iter().map(|action| {
            let mut next = state.clone();
            rules.step(&mut next, action);
            next
        }))
    };
    let explore = |rules: &Rules| {
        let (mut open, mut onward) = (vec![rules.new_player(map.start().unwrap())], HashMap::new());
        while let Some(state) = open.pop() {
            onward.entry(state).or_insert_with_key(|state| {
                open.extend(following(rules, state, true));
                following(&sure, state, false)
            });
        }
        onward
    };
    explore(&sure).keys().find(|state| Some(state.at) == map.exit())?;
    let mut stuck = explore(&lucky);
    stuck.retain(|state, _| Some(state.at) != map.exit());
    loop {
        let before = stuck.clone();
        stuck.retain(|_, onward| onward.iter().all(|next| before.contains_key(next)));
        if stuck.len() == before.len() {
            let cells = stuck.keys().map(|state| state.at);
            return Some(cells.filter(|&at| sure.side_view().unwrap().is_resting(at)).collect());
        }
    }
}

#[test]
fn the_traps_are_those_of_a_search_of_every_state() {
    let mut kinds = [0; 3];
    for map in (0..600).map(random_side_view) {
        let (level, about) = (Analysis::new(map.clone()), drawn(&map));
        let expected = traps_state_by_state(&level.map);
        let is_trap = |&cell: &Cell| {
            level.reach.model.rules.side_view().unwrap().is_resting(cell)
                && level.traps().is_some_and(|it| it.has(cell))
        };
        let has_exit = !matches!(level.safety(), Safety::NoWayOut);
        assert_eq!(
            has_exit.then(|| map.grid.cells().filter(is_trap).collect()),
            expected,
            "{about}"
        );
        assert_eq!(level.route().is_some(), has_exit, "{about}");
        assert_eq!(level.witness().is_some(), level.traps().is_some(), "{about}");
        kinds[usize::from(has_exit) + usize::from(level.traps().is_some())] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 20), "{kinds:?}");
}

#[test]
fn a_body_that_would_begin_inside_a_shut_door_has_no_room() {
    let fault = |text| Reach::of(&side_sketch(Physics::default(), (1.5, 0.9), text)).fault();
    assert!(matches!(fault(">..A@..a. #########"), Some(crate::progression::Fault::NoRoomAt(_))));
    assert_eq!(fault(">.A.@..a. #########"), None);
}
