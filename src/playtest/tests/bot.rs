use rayon::prelude::*;

use super::*;
use crate::project::samples;

fn score(project: Project, map: &Map) -> Score {
    Bot::score(Arc::new(project), map)
}

#[test]
fn it_fetches_the_key_fights_what_is_in_the_way_and_leaves() {
    for mode in ["Health", "Deck"] {
        let game = game(&format!("play: (mode: {mode}),"), "a@As>");
        let score = score(Project::clone(&game.project), &game.world.map);
        assert!(score.has_won && score.turns > 5 && score.damage == 0, "{mode}: {score:?}");
    }
    let game = game("", "@#>");
    assert_eq!(score(Project::clone(&game.project), &game.world.map), Score::default());
}

#[test]
fn it_lets_an_enemy_that_rams_from_behind_a_door_come_out() {
    for moves in ["Four", "Eight"] {
        for map in ["....@Dr.>", "@Dr.>", "...#### .@.Dr.> ...####"] {
            let game = game(&format!("moves: {moves}, play: (mode: Health(hp: 1000000)),"), map);
            let score = score(Project::clone(&game.project), &game.world.map);
            assert!(score.has_won && score.turns < 60, "{moves}, {map}: {score:?}");
        }
    }
}

/// `BOT_SEEDS=200 cargo test no_enemies` tries more.
#[test]
fn with_no_enemies_it_finishes_every_solvable_level() {
    let seeds: u64 = std::env::var("BOT_SEEDS").map_or(25, |count| count.parse().unwrap());
    for sample in samples::LEVELS {
        let project = Project::sample(sample.name).unwrap();
        (0..seeds).into_par_iter().for_each(|seed| {
            let level = Project { seed, ..project.clone() }.generate().unwrap();
            let mut game =
                Game::new(Arc::new(project.clone()), level.map(), level.map().start().unwrap());
            game.world.foes.clear();
            let mut bot = Bot::default();
            while let Some(input) = bot.choose(&game) {
                game.play([input]);
            }
            assert_eq!(
                game.status == Status::Escaped,
                level.is_solvable(),
                "{} seed {seed}",
                sample.name
            );
        });
    }
}

#[test]
fn it_wins_nine_in_ten_of_every_sample_at_depth_1() {
    for sample in samples::LEVELS {
        let project = Project { depth: 1, ..Project::sample(sample.name).unwrap() };
        let wins = (0..20).into_par_iter().filter(|&seed| {
            let project = Project { seed, ..project.clone() };
            score(project.clone(), project.generate().unwrap().map()).has_won
        });
        assert!(wins.count() >= 18, "{}", sample.name);
    }
}

#[test]
fn on_burrow_its_damage_rises_with_depth() {
    let damage = [1, 4, 8, 16].map(|depth| {
        let project = |seed| Project { seed, depth, ..Project::sample("burrow").unwrap() };
        (0..60)
            .map(|seed| score(project(seed), project(seed).generate().unwrap().map()).damage)
            .sum::<u32>()
    });
    assert!(damage.is_sorted_by(|a, b| a < b), "{damage:?}");
}

#[test]
fn a_recorded_run_replays_to_the_same_end_and_leaves_the_project_alone() {
    for name in ["burrow", "mainframe", "cornfield", "mines"] {
        let project = Project::sample(name).unwrap();
        let (mut game, mut bot) = (start(project.clone()), Bot::default());
        let idle = if game.live.is_some() { Input::Tick(Controls::default()) } else { Input::Wait };
        while game.turn < 600 {
            if game.status != Status::Playing {
                game.go_on();
                bot = Bot::default();
            }
            game.play([bot.choose(&game).unwrap_or(idle)]);
        }
        let mut again = start(project.clone());
        for &input in &game.inputs {
            if again.status != Status::Playing {
                again.go_on();
            }
            again.play([input]);
        }
        assert!(
            game.log.iter().filter(|(.., line)| line.starts_with("Depth")).count() > 1,
            "{name}"
        );
        assert!(
            again.hero == game.hero && again.log == game.log && again.drawn() == game.drawn(),
            "{name}"
        );
        assert_eq!(*game.project, project);
    }
}
