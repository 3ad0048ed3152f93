//! Quotas, pacing, packs, safe rooms, and requirements of a whole run.

use super::*;
use crate::{analysis::Paced, level::Role};

const ROOMS: &str = "(pass: Rooms(count: 8)), (pass: Corridors()), (pass: StartAndExit())";

fn run_of(project: &Project, seed: u64) -> Vec<Level> {
    (1..=project.floors)
        .map(|depth| Project { seed, depth, ..project.clone() }.generate().unwrap())
        .collect()
}

fn counts(run: &[Level], name: &str) -> Vec<usize> {
    run.iter().map(|level| count_named(level, name)).collect()
}

fn refusal(body: &str) -> String {
    Project::from_ron(&format!("Project({body})"))
        .and_then(|it| it.generate())
        .unwrap_err()
        .to_string()
}

#[test]
fn a_quota_is_exact_over_a_run_and_chance_adds_none() {
    let project = project(&format!(
        r#"size: (48, 32), floors: 6, items: [(name: "crown", weight: 50.0), (name: "food"), (name: "coin")],
        passes: [{ROOMS}, (pass: Sprinkle(count: 6)), (pass: Quota(what: "crown"), depths: (2, 5)), (pass: Quota(what: "food", count: 3, every: 2))]"#
    ));
    let mut crowned = [0; 6];
    for seed in 0..24 {
        let run = run_of(&project, seed);
        let crowns = counts(&run, "crown");
        assert_eq!(crowns.iter().sum::<usize>(), 1, "seed {seed}");
        crowned.iter_mut().zip(crowns).for_each(|(sum, crowns)| *sum += crowns);
        assert!(counts(&run, "food").chunks(2).all(|pair| pair == [1, 2] || pair == [2, 1]));
        assert_eq!(counts(&run, "coin"), [6; 6]);
    }
    assert_eq!(crowned.map(|count| count > 0), [false, true, true, true, true, false]);
}

#[test]
fn a_quota_of_prefabs_or_elements_counts_rooms() {
    let project = project(&format!(
        r#"format: 2, size: (64, 48), floors: 4, attempts: 20, require: [Complete],
        passes: [{ROOMS}, (pass: Quota(what: "element:library", count: 2)), (pass: Quota(what: "prefab:treasury")), (pass: Vaults(prefab: "shop"))]"#
    ));
    for seed in 0..6 {
        let run = run_of(&project, seed);
        let tagged = |tag: &str| {
            let rooms = run.iter().flat_map(|level| level.analysis.rooms().regions.iter());
            rooms.filter(|room| room.tags.iter().any(|it| it == tag)).count()
        };
        let libraries =
            run.iter().flat_map(|level| level.map().elements()).filter(|it| it.name == "library");
        assert_eq!((libraries.count(), tagged("treasury")), (2, 1), "seed {seed}");
    }
}

#[test]
fn two_stacks_of_a_world_share_one_quota() {
    let stack = |name| {
        format!(
            r#"(name: "{name}", size: (40, 30), passes: [{ROOMS}, (pass: Quota(what: "gem", count: 2))])"#
        )
    };
    let body = format!(
        r#"format: 2, stacks: [{}, {}], world: (levels: [(name: "top", stack: "a", floors: 3, holds: ["start"]), (name: "deep", stack: "b", floors: 2, holds: ["exit"])], links: [(from: "top", to: "deep")])"#,
        stack("a"),
        stack("b")
    );
    assert!(levels(&body, 8).iter().all(|world| count_named(world, "gem") == 2));
}

#[test]
fn a_quota_with_no_floor_or_no_space_is_named() {
    let homeless = format!(
        r#"floors: 3, items: [(name: "crown", depths: (5, 9))], passes: [{ROOMS}, (pass: Quota(what: "crown"))]"#
    );
    assert!(refusal(&homeless).contains("the quota of `crown` has no floor to go on"));
    assert!(
        refusal(r#"passes: [(pass: Fill()), (pass: Quota(what: "crwn"))]"#)
            .contains("unknown thing, element or prefab `crwn`")
    );
    let full = r#"size: (5, 5), require: [Complete], passes: [(pass: Fill()), (id: "gems", pass: Quota(count: 40))]"#;
    assert!(refusal(full).contains("gems"));
}

#[test]
fn the_order_of_play_counts_the_way_back_from_a_key() {
    let level = &levels(
        r#"size: (21, 1), passes: [(pass: Drawing(rows: ["........@...........>"], entities: [(what: "key", at: (0, 0)), (what: "lock", at: (12, 0))])), (pass: OrderOfPlay())]"#,
        1,
    )[0];
    let order = level.map().field("order").unwrap();
    let [start, key, beyond, exit] = [8, 0, 14, 20].map(|x| order[Cell::new(x, 0)]);
    assert_eq!((start, exit), (0.0, 1.0));
    assert!(
        (key - 8.0 / 28.0).abs() < 0.04 && (beyond - 22.0 / 28.0).abs() < 0.04,
        "{key} {beyond}"
    );
}

#[test]
fn danger_and_reward_follow_their_curves() {
    let body = format!(
        r#"pacing: (danger: [0.0, 1.0], reward: [1.0, 0.0, 0.0]), passes: [{ROOMS}, (pass: Spawner(strength: 14)), (pass: Sprinkle(count: 8))]"#
    );
    let levels = levels(&body, 30);
    let first_half = |paced| {
        let paces = Vec::from_iter(
            levels.iter().map(|it| it.analysis.play_order().unwrap().pace(it.map(), paced).met),
        );
        paces.iter().flat_map(|met| &met[..5]).sum::<f32>() / paces.iter().flatten().sum::<f32>()
    };
    assert!((0.19..0.31).contains(&first_half(Paced::Danger)), "{}", first_half(Paced::Danger));
    assert_eq!(first_half(Paced::Reward), 1.0);
}

#[test]
fn a_pack_stands_round_its_leader_and_is_paid_for() {
    let body = format!(
        r#"enemies: [(name: "wolf", weight: 0.0), (name: "alpha", cost: 2, followers: [("wolf", 3)])], passes: [{ROOMS}, (pass: Spawner(strength: 5))]"#
    );
    for level in levels(&body, 12) {
        assert_eq!((count_named(&level, "alpha"), count_named(&level, "wolf")), (3, 9));
        for wolf in level.entities().iter().filter(|it| it.name == "wolf") {
            let leader = &level.map().entities()[wolf.leader.unwrap()];
            assert!(
                leader.name == "alpha"
                    && level.map().grid.steps_between(leader.cell, wolf.cell) <= 6
            );
        }
    }
}

#[test]
fn a_shop_has_no_monster_unless_the_project_allows_it() {
    let in_shops = |setting: &str| {
        let passes = r#"(pass: Cycles(rooms: 8, always: ["shop"])), (pass: Layout()), (pass: Spawner(strength: 20)), (pass: Sprinkle(things: [("pest", 1.0)], count: 20))"#;
        let is_in_shop =
            |level: &Level, cell| level.map().tags(cell).iter().any(|tag| tag == "shop");
        let levels = levels(&format!("format: 2, {setting} passes: [{passes}]"), 8);
        levels
            .iter()
            .map(|level| {
                level
                    .entities()
                    .iter()
                    .filter(|it| it.role == Role::Enemy && is_in_shop(level, it.cell))
                    .count()
            })
            .sum::<usize>()
    };
    assert_eq!(in_shops(""), 0);
    assert!(in_shops("safe_rooms: [],") > 0);
}

#[test]
fn a_requirement_holds_on_some_floors_or_over_the_whole_run() {
    let body = |required: &str| {
        format!(
            "size: (48, 32), floors: 3, attempts: 60, require: [{required}], passes: [{ROOMS}, (pass: Sprinkle(count: (1, 6)))]"
        )
    };
    let items = |required, seed| {
        Vec::from_iter(
            run_of(&project(&body(required)), seed)
                .iter()
                .map(|level| level.entities().iter().filter(|it| it.role == Role::Item).count()),
        )
    };
    let on_floors = Vec::from_iter(
        (0..8).map(|seed| items(r#"OnFloors((2, 3), [Metric("items", 5, 6)])"#, seed)),
    );
    assert!(
        on_floors.iter().all(|run| run[1] >= 5 && run[2] >= 5)
            && on_floors.iter().any(|run| run[0] < 5)
    );
    assert!((0..8).all(|seed| {
        (6..=8).contains(&items(r#"Total("items", 6, 8)"#, seed).iter().sum::<usize>())
    }));
    assert!(refusal(&body(r#"Total("items", 40, 50)"#)).contains("items"));
}
