use super::*;

/// A side view whose `x` is an enemy that walks, with 4 hit points, and bites for 2.
fn with_walker(map: &str) -> Game {
    game(r#"moves: Platformer(), enemies: [(name: "x", hp: 4, damage: 2)],"#, map)
}

#[test]
fn an_enemy_that_has_not_seen_the_player_patrols_between_a_wall_and_a_ledge() {
    let (mut game, mut columns) = (with_walker("@#..x.... ######..#"), Vec::new());
    for _ in 0..400 {
        game.hold("", 1);
        columns.push(game.world.foes[0].cell.x);
    }
    columns.dedup();
    assert_eq!(columns[..8], [3, 2, 3, 4, 5, 4, 3, 2]);
}

#[test]
fn an_enemy_drops_off_a_ledge_to_get_at_the_player_and_bites_once_a_second() {
    let mut game = with_walker("...x.. @..### ######");
    while game.body().hp == 30 {
        game.hold("", 1);
        assert!(game.ticks < 120);
    }
    game.hold("", 59);
    assert_eq!(game.body().hp, 28);
    game.hold("", 1);
    assert_eq!(game.body().hp, 26);
    game.hold("", 900);
    assert_eq!(game.status, Status::Dead);
    assert_eq!(game.play([Input::StepBack]).body().hp, 30);
}

#[test]
fn an_enemy_that_chases_the_player_into_a_pit_dies() {
    let mut game = with_walker("...x @..# #..#");
    game.hold("", 120);
    assert!(game.world.foes.is_empty() && game.said("The x falls to its death."));
}

#[test]
fn a_weapon_cools_by_the_clock_and_hits_an_enemy_on_the_players_own_cell() {
    let mut game = with_walker("@..x ####");
    assert!(game.play([FIRE]).act(FIRE).is_err());
    game.hold("", 90);
    assert_eq!(game.world.foes[0].cell, game.world.player);
    assert!(game.play([FIRE]).world.foes.is_empty());
}

#[test]
fn a_pest_flies_over_a_pit_and_a_kamikaze_explodes() {
    let mut game = game("moves: Platformer(),", "k.@..p ###..#");
    game.hold("", 100);
    assert!(game.said("The kamikaze explodes") && game.said("The pest bites"));
}
