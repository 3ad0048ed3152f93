use rayon::prelude::*;

use super::*;
use crate::{
    analysis::Analysis,
    level::{
        EntityKind,
        sketch::{drawn, sketch, sketch_for},
    },
    progression::random_maps::{random_map, random_wide_map},
};

fn refusal(game: &mut Game, x: i32) -> String {
    game.act(Input::Move(Cell::new(x, 0))).unwrap_err()
}

#[test]
fn a_small_key_is_spent_by_walking_into_a_lock() {
    let mut game = game_on(&sketch("@sLL>"));
    assert_eq!(game.steps(">>").world.player.x, 1);
    assert!(
        game.said("You take the small key.")
            && game.said("You spend a small key on the small lock.")
    );
    assert_eq!(refusal(game.steps(">"), 3), "The small lock needs a small key.");
    assert!((1..3).all(|x| game.world.thing_at(Cell::new(x, 0)).is_none()));
}

#[test]
fn a_one_way_door_shuts_behind_the_player_and_a_shortcut_does_not() {
    let mut game = game_on(&sketch("@→.⇒.>"));
    game.steps(">>>>").play([3, 2].map(|x| Input::Move(Cell::new(x, 0))));
    assert_eq!(refusal(&mut game, 1), "This door opens only from its other side.");
}

#[test]
fn a_switch_flips_its_blocks_only_when_it_is_used() {
    let mut game = game_on(&sketch("0@!1>"));
    assert_eq!(
        refusal(game.steps(">"), 3),
        "The switch block sinks while the orange switch is on."
    );
    game.play([Input::Use(Cell::new(2, 0)), Input::Move(Cell::new(1, 0))]);
    assert_eq!(refusal(&mut game, 0), "The switch block sinks while the orange switch is off.");
    assert_eq!(game.steps(">>>").status, Status::Escaped);
}

#[test]
fn water_needs_flippers() {
    let mut game = game_on(&sketch("f@~>"));
    assert_eq!(refusal(&mut game, 2), "The water needs the flippers.");
    assert_eq!(game.play([Input::Move(Cell::new(0, 0))]).steps(">>>").status, Status::Escaped);
}

#[test]
fn a_door_and_an_unfound_secret_block_sight() {
    for text in ["@D.>", "@S.>"] {
        let mut game = game_on(&sketch(text));
        assert!(!game.world.sees(Cell::new(2, 0)), "{text}");
        assert!(game.steps(">").world.sees(Cell::new(2, 0)), "{text}");
    }
}

#[test]
fn an_ambush_waits_for_its_plate() {
    let room = r#"Drawing(rows: ["@.....>", "......."], links: [((2, 0), (5, 1))],
        entities: [(what: "pressure_plate", at: (2, 0)), (what: "pest", at: (5, 1))])"#;
    let mut game =
        start(Project::from_ron(&format!("(size: (7, 2), passes: [(pass: {room})])")).unwrap());
    assert!(game.steps(">...").world.sees(Cell::new(5, 1)));
    assert_eq!(game.drawn(), ".@..... .....p.");
    assert!(game.steps(">").said("The pressure plate springs an ambush."));
    assert_ne!(game.world.foes[0].cell, Cell::new(5, 1));
}

#[test]
fn a_wide_player_takes_what_it_covers_and_opens_the_door_that_it_walks_into() {
    let mut game = game_on(&sketch_for((2, 2), "@..... ..sL.>"));
    assert!(game.steps(">").said("You take the small key."));
    assert!(game.steps(">").said("You spend a small key"));
    assert_eq!(game.world.player, Cell::new(1, 0));
    assert_eq!(game.steps(">>>").status, Status::Escaped);

    let mut game = game_on(&sketch_for((2, 2), "@...a ..A.>"));
    assert_eq!(game.act(Input::Move(Cell::new(1, 0))), Err("The A needs the a.".into()));
}

/// Whether any inputs, apart from finding a secret, take the player of a game to the exit. It tries
/// them all by the playtest's own rules.
fn can_escape(game: &mut Game) -> bool {
    let (mut open, mut seen) = (vec![game.world.state()], std::collections::HashSet::new());
    let is_secret =
        |map: &Map, cell| map.entity_on(cell).is_some_and(|it| it.kind() == EntityKind::SecretDoor);
    while let Some(state) = open.pop() {
        let near = game.world.map.player_block().at(state.at).grown(1).cells();
        let uses =
            Vec::from_iter(near.filter(|&cell| !is_secret(&game.world.map, cell)).map(Input::Use));
        (game.world.player, game.world.inventory) = (state.at, state.inventory.clone());
        for input in game.moves().into_iter().map(|step| Input::Move(step.to)).chain(uses) {
            (game.world.player, game.world.inventory) = (state.at, state.inventory.clone());
            if game.act(input).is_ok() && seen.insert(game.world.state()) {
                open.push(game.world.state());
            }
            if game.status == Status::Escaped {
                return true;
            }
        }
    }
    false
}

#[test]
fn each_witness_ends_stuck_and_the_bot_finishes_wherever_that_can_be_done() {
    let has_witness = |&seed: &u64| {
        let map = if seed < 5000 { random_map(seed) } else { random_wide_map(seed) };
        let analysis = Analysis::new(map);
        let (map, about) = (&analysis.map, format!("map {seed}: {}", drawn(&analysis.map)));
        assert_eq!(Bot::score(Arc::default(), map).has_won, analysis.reach.has_exit(), "{about}");
        let Some(witness) = analysis.witness() else { return false };
        let play = |actions: &[Action]| {
            let mut game = game_on(map);
            game.play(actions.iter().map(|&action| action.into()));
            game
        };
        let mut game = play(&witness.actions);
        assert_eq!(
            (game.status, game.world.state()),
            (Status::Playing, witness.end.clone()),
            "{about}"
        );
        assert!(!can_escape(&mut game), "{about}");
        if let Some((_, all_but_the_last)) = witness.actions.split_last() {
            assert!(can_escape(&mut play(all_but_the_last)), "{about}");
        }
        assert!(analysis.how_to_get_stuck().starts_with("a player can get stuck who "));
        true
    };
    let witnesses = (0..5300).into_par_iter().filter(has_witness).count();
    assert!(witnesses > 200, "only {witnesses} maps had a witness");
}
