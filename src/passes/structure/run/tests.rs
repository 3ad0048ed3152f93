use std::collections::BTreeSet;

use crate::{
    analysis::Analysis,
    engine::Generator,
    grid::Cell,
    level::{Map, TileId},
    project::Project,
};

fn project(settings: &str, pass: &str) -> Result<Project, crate::Error> {
    Project::from_ron(&format!("(format: 2, {settings}, passes: [(pass: Run({pass}))])"))
}

/// The level of the first attempt, and the first shortfall.
fn generate(project: &Project, seed: u64) -> (Map, Option<String>) {
    let outcome = Generator::plain().run(&Project { seed, attempts: 1, ..project.clone() });
    let shortfall = outcome.stages.iter().find_map(|stage| stage.shortfall.clone());
    (outcome.stages.last().unwrap().map.clone(), shortfall)
}

#[track_caller]
fn green(project: &Project, seed: u64) -> Map {
    let (map, shortfall) = generate(project, seed);
    let level = Analysis::new(map);
    let context = format!("seed {seed}, {:?}, {:?}", project.body, project.moves);
    assert_eq!((shortfall, &level.fault), (None, &None), "{context}");
    assert!(level.traps().is_none(), "{context}");
    level.map
}

/// The widths of the bottomless gaps, from left to right.
fn gaps(map: &Map) -> Vec<usize> {
    let bottom = map.cells().rows().last().unwrap();
    bottom.split(|&tile| tile == TileId::WALL).map(<[_]>::len).filter(|&it| it > 0).collect()
}

const SIDE_VIEW: &str = "size: (200, 24), moves: Platformer()";
const ONLY_GAPS: &str = "steps: 0, platforms: 0, hazards: 0, slopes: 0, springs: 0, relief: 0";

#[test]
fn runs_are_green_at_the_first_attempt_for_many_bodies_and_jumps() {
    let jumps = [
        "",
        "short_hops: false",
        "margin: 0.3",
        "jump_speed: 8",
        "speed: 3",
        "abilities: [AirJump, Dash]",
        "speed: 9, gravity: 40, jump_speed: 20, max_fall: 20",
        "speed: 11.25, gravity: 56, jump_speed: 19.2, max_fall: 20",
    ];
    let bodies = [(0.4, 0.4), (0.75, 0.9), (0.75, 1.8), (1.0, 1.0), (1.5, 2.5), (3.0, 1.0)];
    for (seed, jump) in (0..).step_by(2).zip(jumps) {
        for (width, height) in bodies {
            let body = format!("body: (width: {width:?}, height: {height:?})");
            let settings = format!("size: (120, 28), {body}, moves: Platformer({jump})");
            green(&project(&settings, "").unwrap(), seed);
            green(&project(&settings, "difficulty: [1.0]").unwrap(), seed + 1);
        }
    }
}

#[test]
fn every_obstacle_occurs_and_the_run_goes_from_left_to_right_under_open_sky() {
    let (project, mut tiles, mut tags) =
        (project(SIDE_VIEW, "").unwrap(), BTreeSet::new(), BTreeSet::new());
    for seed in 0..6 {
        let map = green(&project, seed);
        assert!(map.start().unwrap().x < 5 && map.exit().unwrap().x > 194);
        assert!((0..200).all(|x| map.cells()[Cell::new(x, 0)] == TileId::FLOOR));
        tiles.extend(map.grid.cells().map(|cell| map.tile(cell).name.clone()));
        tags.extend(map.grid.cells().flat_map(|cell| map.tags(cell).to_vec()));
    }
    let expected = ["floor", "plank", "slope_left", "slope_right", "spring", "thorns", "wall"];
    assert_eq!(Vec::from_iter(tiles), expected);
    assert_eq!(tags.len(), super::Motif::TAGS.len());
}

#[test]
fn gaps_widen_with_the_difficulty_up_to_what_the_jump_clears() {
    let map =
        green(&project(SIDE_VIEW, &format!("{ONLY_GAPS}, difficulty: [0, 1, 1]")).unwrap(), 1);
    let clearance =
        crate::progression::side_view::clearance(map.moves.physics().unwrap(), &map.body);
    let gaps = gaps(&map);
    assert!(gaps.is_sorted(), "{gaps:?}");
    assert_eq!((gaps[0], gaps[gaps.len() - 1]), (2, clearance.gap as usize));
    let field = map.field("difficulty").unwrap();
    assert_eq!([0, 199].map(|x| field[Cell::new(x, 0)]), [0.0, 1.0]);
}

#[test]
fn an_obstacle_with_no_weight_brings_no_tile() {
    assert_eq!(project(SIDE_VIEW, ONLY_GAPS).unwrap().tile_set().all().len(), 2);
}

#[test]
fn what_cannot_work_is_named() {
    let problem = |settings, pass| project(settings, pass).unwrap_err().to_string();
    assert!(problem("moves: Four", "").contains("works only in a side view"));
    assert!(problem(SIDE_VIEW, "difficulty: []").contains("at least one difficulty"));
    assert!(problem(SIDE_VIEW, r#"spring: "wall""#).contains("`wall` needs a `spring` above 0"));
    let (_, shortfall) = generate(&project("size: (40, 5), moves: Platformer()", "").unwrap(), 0);
    assert!(shortfall.unwrap().ends_with("needs a level of 12×8, not 40×5"));
}

#[test]
fn ridge_is_green_at_the_first_attempt() {
    let ridge = Project::sample("ridge").unwrap();
    for seed in 0..10 {
        green(&ridge, seed);
    }
}
