//! Dungeons of several floors.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::*;
use crate::level::EntityKind;

fn floors_of(project: &Project, seed: u64) -> Vec<Level> {
    let floor = |depth| Project { seed, depth, ..project.clone() }.generate().unwrap();
    (1..=project.floors).map(floor).collect()
}

#[track_caller]
fn assert_stairs_line_up(floors: &[Level]) {
    for pair in floors.windows(2) {
        let (exit, start) = (pair[0].map().exit(), pair[1].map().start());
        assert!(exit.is_some() && exit == start, "seed {}\n{}\n{}", pair[0].seed, pair[0], pair[1]);
        assert_ne!(pair[0].to_string(), pair[1].to_string());
    }
}

#[test]
fn descent_is_as_full_as_a_roguelike_and_has_its_boss_at_the_bottom() {
    let project = Project::sample("descent").unwrap();
    let dungeons: Vec<_> = (0..10).into_par_iter().map(|seed| floors_of(&project, seed)).collect();
    let mut sums = [0.0; 4];
    for floors in &dungeons {
        assert_stairs_line_up(floors);
        for level in floors {
            let map = level.map();
            let doors =
                [EntityKind::Door, EntityKind::SecretDoor].map(|it| map.of_kind(it).count());
            let figures = [
                100 * map.walkable_cells().count() / map.grid.area(),
                doors[0] + doors[1],
                BTreeSet::from_iter(map.cells().values()).len(),
                level.analysis.rooms().loops(),
            ];
            sums.iter_mut().zip(figures).for_each(|(sum, it)| *sum += it as f32 / 100.0);
            assert_eq!(level.entities().iter().any(|it| it.name == "lich"), level.depth == 10);
            assert_eq!(level.verdict().never_stuck, Some(true));
        }
    }
    assert!(
        sums.iter().zip([35.0, 6.0, 10.0, 1.4]).all(|(mean, least)| *mean >= least),
        "{sums:?}"
    );
}

#[test]
fn the_stairs_of_any_sample_line_up_once_it_has_floors() {
    for name in ["crypt", "burrow", "cornfield", "hexkeep", "mainframe", "labyrinth", "ruins"] {
        let project = Project { floors: 3, ..Project::sample(name).unwrap() };
        (0..6).into_par_iter().for_each(|seed| assert_stairs_line_up(&floors_of(&project, seed)));
    }
}

#[test]
fn stairs_that_would_lead_round_a_lock_are_a_shortfall() {
    let rows = r#"["@.........", "....#.....", "....#....>"]"#;
    let drawing = format!(r#"Drawing(rows: {rows}, entities: [(what: "small_lock", at: (4, 0))])"#);
    let text = format!("size: (10, 3), floors: 2, depth: 2, passes: [(pass: {drawing})]");
    let (project, mut refused) = (project(&text), 0);
    for seed in 0..20 {
        let above = Project { seed, depth: 1, ..project.clone() }.library().stairs.exit.unwrap();
        let level = Project { seed, ..project.clone() }.generate().unwrap();
        let is_refused = level.warnings().iter().any(|it| it.contains("no place for the stairs"));
        assert!(is_refused != (level.map().start() == Some(above)) && (is_refused || above.x < 4));
        refused += usize::from(is_refused);
    }
    assert!((1..20).contains(&refused), "{refused}");
}

#[test]
fn a_pass_runs_only_at_its_depths_and_a_pinned_one_differs_by_floor() {
    let text =
        "size: (9, 9), floors: 5, passes: [(pass: Scatter, seed: 1), (pass: Fill, depths: (2, 3))]";
    let [first, second] = [1, 2].map(|seed| floors_of(&project(text), seed));
    let is_filled = Vec::from_iter(first.iter().map(|it| !it.to_string().contains('#')));
    assert_eq!(is_filled, [false, true, true, false, false]);
    assert!(first[3].to_string() == second[3].to_string() && first[3].map() != first[4].map());
}

#[test]
fn problems_about_floors_are_found_without_generating() {
    for (body, message) in [
        (
            "floors: 3, passes: [(pass: Fill, depths: (1, 4))]",
            "passes[0].depths: there is no floor 4: the project has 3",
        ),
        ("floors: 3, depth: 4, passes: [(pass: Fill)]", "depth: there is no floor 4"),
        (
            "floors: 3, passes: [(pass: Fill)], exports: [(depths: (2, 9))]",
            "exports[0].depths: there is no floor 9",
        ),
        (
            "floors: 9, passes: [(pass: Fill, depths: (1, 3)), (pass: Rooms, depths: (5, 9))]",
            "no pass makes ground on floor 4 of 9",
        ),
        (
            "floors: 9, passes: [(pass: Fill), (pass: StartAndExit, depths: (1, 6)), (pass: Spawner)]",
            "on floor 7, there is no start yet",
        ),
    ] {
        let error = Project::from_ron(&format!("({body})")).unwrap_err().to_string();
        assert!(error.starts_with("project:1:") && error.contains(message), "{error}");
    }
    let idle = project("passes: [(pass: Fill, depths: (4, 7))]").warnings();
    assert!(
        idle[0].message.ends_with("leave out depth 1, and the project has 1 floor"),
        "{idle:?}"
    );
}

#[test]
fn a_theme_changes_the_terrains_of_its_floors_only() {
    let descent = Project::sample("descent").unwrap();
    let wall = |depth| {
        let art = Project { depth, ..descent.clone() }.level_art();
        art.settings.terrains.iter().find(|it| it.tile == "wall").unwrap().terrain.clone()
    };
    assert_eq!([3, 4, 8].map(wall), ["Stone wall", "Earth wall", "Brick wall"]);
    let error = Project::from_ron(&descent.text().replace("Basalt", "Basal")).unwrap_err();
    assert!(error.to_string().contains("art.themes[1].terrains[0]"), "{error}");
}
