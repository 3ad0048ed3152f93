use super::{loot::Boost, *};

const FRAIL: &str = r#"enemies: [(name: "x", hp: 1, speed: 0, damage: 0)],"#;
const DECK: &str = r#"play: (mode: Deck(cards: [("jab", 4)])),"#;

#[test]
fn a_weapon_has_a_range_and_a_cooldown() {
    let mut game = game(FRAIL, "@....x");
    assert_eq!(game.play([FIRE]).world.foes.len(), 1);
    assert!(game.act(FIRE).is_err());
    assert!(game.steps(">").play([FIRE]).world.foes.is_empty());
}

#[test]
fn a_slain_enemy_drops_a_box_that_is_drawn_in_from_nearby() {
    let mut game = game(FRAIL, "@...x");
    assert_eq!(game.play([FIRE]).steps("..").world.drops[0].cell, Cell::new(4, 0));
    assert_eq!(game.steps(">..").body().boosts.iter().sum::<u32>(), 1);
}

#[test]
fn each_box_raises_its_own_stat() {
    let stats = |boost: Option<Boost>| {
        let mut game = game("", "@.");
        game.world
            .drops
            .extend(boost.map(|boost| LootDrop { cell: Cell::new(1, 0), loot: Loot::Box(boost) }));
        let body = game.steps(">").body();
        let weapon = body.weapon();
        [
            body.most_hp as f32,
            1.0 / weapon.cooldown,
            weapon.damage as f32,
            body.speed(),
            weapon.range as f32,
        ]
    };
    for boost in Boost::ALL {
        let raised = (0..5).filter(|&stat| stats(Some(boost))[stat] > stats(None)[stat]);
        assert_eq!(Vec::from_iter(raised), [boost as usize]);
    }
}

#[test]
fn a_faster_player_outruns_a_chaser_and_an_item_heals() {
    let mut game = game(r#"enemies: [(name: "x")],"#, "x.@.....+");
    (game.body().boosts[Boost::MoveSpeed as usize], game.body().hp) = (5, 20);
    assert_eq!((game.steps(">>>>>>").drawn().as_str(), game.body().hp), ("...x....@", 26));
}

#[test]
fn dropped_weapons_go_against_the_players_habits_and_the_log_says_why() {
    let dropped = |misses: usize, why: &str| {
        let mut game = game(&format!("{FRAIL} play: (mode: Health(drops: (chance: 1))),"), ".@x");
        game.play([Input::Attack { card: 0, side: 2 }, Input::Wait].repeat(misses))
            .play([FIRE])
            .steps(">");
        assert!(game.said(why), "{:?}", game.log);
        game.body().base.clone()
    };
    assert!(dropped(4, "you fire often, and only 20% of your shots hit").cooldown >= 4.0);
    assert!(dropped(0, "you rarely miss").spread > 0);
}

#[test]
fn moving_costs_no_card_and_a_played_card_is_discarded() {
    let mut game = game(DECK, "@...");
    assert_eq!(game.steps(">>").piles(), [4, 0, 0]);
    assert_eq!(game.play([FIRE; 4]).piles(), [0, 4, 0]);
    assert!(game.act(FIRE).is_err());
}

#[test]
fn a_rest_takes_no_turn_and_loses_one_card_for_good() {
    let mut game = game(DECK, "@......p");
    assert!(game.act(Input::Rest).is_err());
    let before = (game.play([FIRE; 3]).drawn(), game.turn);
    assert_eq!(game.play([Input::Rest]).piles(), [3, 0, 1]);
    assert_eq!((game.drawn(), game.turn), before);
}

#[test]
fn damage_takes_cards_and_with_none_left_the_run_ends() {
    let mut game = game(DECK, "@p");
    assert_eq!(game.steps("...").piles(), [1, 0, 3]);
    assert_eq!(game.steps(".").status, Status::Dead);
}
