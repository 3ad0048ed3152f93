use super::*;

/// A floor, 8 cells under the top, with the start at its left end.
fn hall() -> String {
    format!("{} @........... ############", "............ ".repeat(7))
}

#[test]
fn a_jump_is_as_high_and_as_long_as_the_physics_say() {
    for physics in [Physics::default(), Physics::with_jump(5.0, 9.0), Physics::with_jump(1.3, 2.0)]
    {
        let mut game = side_game(physics.clone(), &hall());
        let mut highest = game.hold("J>", 1);
        while game.stance() != Stance::Standing {
            highest = highest.min(game.hold("j>", 1));
        }
        assert_near(8.0 - highest, physics.jump_height());
        assert!((game.feet().x - 0.5 - physics.jump_length()).abs() <= physics.speed * TICK + 0.01);
    }
}

#[test]
fn letting_go_ends_the_rise_only_with_short_hops() {
    let height = |short_hops| {
        let mut game = side_game(Physics { short_hops, ..Physics::default() }, &hall());
        game.hold("J", 3);
        8.0 - game.hold("", 60)
    };
    assert_near(height(true), 0.6875);
    assert_near(height(false), 2.25);
}

#[test]
fn walls_ceilings_and_edges_stop_the_body_at_its_own_size() {
    let mut game = game_on(&side_sketch(Physics::default(), (0.5, 1.8), "...# @... ####"));
    assert_near(game.hold("J>", 60), 1.8);
    assert_eq!(game.feet(), Point::new(2.75, 2.0));
    game.hold("<", 60);
    assert_eq!(game.feet().x, 0.25);
}

#[test]
fn the_fastest_body_skips_nothing() {
    let physics = Physics { speed: 100.0, dash: 16.0, ..able(&[Ability::Dash]) };
    let mut game = side_game(physics, "@..a..A..#.> ############");
    game.hold("D>", 30);
    assert!(game.said("You take the a") && game.feet().x == 8.625);
}

#[test]
fn a_platform_holds_only_from_above_and_may_be_dropped_through() {
    for (drop_through, end) in [(false, 2.0), (true, 4.0)] {
        let mut game = side_game(Physics { drop_through, ..Physics::default() }, ". . - @ #");
        game.hold("J", 60);
        assert_eq!(game.feet().y, 2.0);
        game.hold("v", 60);
        assert_eq!(game.feet().y, end);
    }
}

#[test]
fn a_ladder_is_climbed_held_stood_on_and_jumped_from() {
    let mut game = side_game(Physics::default(), ".. H# H. H. H. @. ##");
    game.hold("J", 15);
    game.hold("^", 2);
    let held = game.feet();
    game.hold("", 30);
    assert_eq!((game.stance(), game.feet()), (Stance::Climbing, held));
    assert_near(held.y - game.hold("J^", 18), 2.25);
    game.hold("^", 30);
    assert_eq!((game.stance(), game.feet().y), (Stance::Standing, 1.0));
    game.hold("v", 16);
    game.hold("vJ", 5);
    assert!(matches!(game.stance(), Stance::Airborne { speed, .. } if speed > 0.0));
    game.hold("v", 90);
    assert_eq!((game.stance(), game.feet().y), (Stance::Standing, 6.0));
}

#[test]
fn a_climber_who_pushes_at_a_wall_gets_into_an_opening_of_their_own_height() {
    let physics = Physics { speed: 7.0, ..Physics::default() };
    let mut game = game_on(&side_sketch(physics, (0.75, 1.0), "H# H> H# H# @# ##"));
    game.hold("J", 10);
    game.hold("^>", 60);
    assert_eq!(game.status, Status::Escaped);
}

#[test]
fn each_air_jump_is_a_full_jump_once_and_an_item_may_grant_one() {
    let height = |abilities: &[Ability], text: &str| {
        let mut game = side_game(able(abilities), text);
        game.hold(">", 8);
        8.0 - (0..4).map(|_| game.hold("J", 18)).fold(8.0, f32::min)
    };
    assert_near(height(&[], &hall()), 2.25);
    assert_near(height(&[Ability::AirJump], &hall()), 4.5);
    assert_near(height(&[Ability::AirJump], &hall().replace("@.", "@j")), 6.75);
}

#[test]
fn the_log_says_what_an_item_grants() {
    let mut game = side_game(Physics::default(), "@j ##");
    game.hold(">", 8);
    assert!(game.said("You take the wings (second jump)."));
}

#[test]
fn a_dash_is_level_ends_on_release_and_comes_back_on_landing() {
    let mut game = side_game(able(&[Ability::Dash]), &hall());
    let top = game.hold("J", 18);
    game.hold("D", 11);
    assert_eq!(game.feet(), Point::new(4.5, top));
    game.hold("D", 60);
    assert_eq!(game.feet(), Point::new(4.5, 8.0));
    game.hold("D<", 4);
    game.hold("", 10);
    assert_eq!(game.feet().x, 3.0);
}

#[test]
fn wall_jumps_climb_a_wall_but_not_the_edge_of_the_map() {
    let shaft = format!("{} @# ##", ".# ".repeat(9));
    let height = |abilities: &[Ability], keys| {
        let mut game = side_game(able(abilities), &shaft);
        10.0 - (0..3).map(|_| game.hold(keys, 18)).fold(10.0, f32::min)
    };
    assert_near(height(&[Ability::WallJump], "J>"), 6.75);
    assert_near(height(&[Ability::WallJump], "J<"), 2.25);
    assert_near(height(&[], "J>"), 2.25);
}

#[test]
fn slopes_are_walked_up_and_down_without_leaving_the_ground() {
    let mut game = side_game(Physics::default(), r"........ ../#\... @/###\.. ########");
    let mut highest = 3.0_f32;
    for keys in [">", "<"] {
        for _ in 0..60 {
            highest = highest.min(game.hold(keys, 1));
            assert_eq!(game.stance(), Stance::Standing);
        }
        assert_eq!(game.feet(), Point::new(if keys == ">" { 7.625 } else { 0.375 }, 3.0));
    }
    assert_eq!(highest, 1.0);
    let mut game = side_game(Physics::default(), r"... @\. ###");
    game.hold(">", 30);
    assert_eq!(game.feet().x, 0.625);
}

#[test]
fn a_spring_throws_the_body_its_own_height_whatever_is_held() {
    let mut game = side_game(Physics::default(), &hall().replace(" ##", " #*"));
    game.hold(">", 2);
    assert_near(8.0 - game.hold("", 200), 5.0);
}

#[test]
fn a_liquid_drowns_a_player_who_cannot_swim() {
    let pool = "...... .....> @....# #www## #www## ######";
    let mut game = side_game(Physics::default(), pool);
    game.hold(">", 60);
    assert!(game.status == Status::Dead && game.said("You drown in the pool."));

    let mut game = side_game(able(&[Ability::Swim]), pool);
    game.hold(">", 12);
    game.hold("v", 8);
    let afloat = game.feet();
    game.hold("", 30);
    assert!(game.stance() == Stance::Swimming && game.feet() == afloat && afloat.y > 4.0);
    assert_eq!(game.hold("^", 30), 3.0);
    game.hold("J>", 60);
    assert_eq!(game.status, Status::Escaped);
}

#[test]
fn a_door_is_solid_until_it_opens_and_a_one_way_door_from_all_but_one_side() {
    let mut game = side_game(Physics::default(), "a@A→.> ######");
    game.hold(">", 30);
    assert_eq!(game.feet().x, 1.625);
    game.hold("<", 30);
    game.hold(">", 33);
    game.hold("<", 30);
    assert_eq!(game.feet().x, 4.375);
    game.hold(">", 30);
    assert_eq!(game.status, Status::Escaped);
}

#[test]
fn a_small_lock_is_opened_only_at_rest() {
    let (mut game, lock) = (side_game(Physics::default(), "..#. @sL> ####"), Cell::new(2, 1));
    game.hold(">", 30);
    game.hold("J", 1);
    assert!(game.act(Input::Use(lock)).is_err());
    game.hold("", 30);
    game.play([Input::Use(lock)]).hold(">", 30);
    assert_eq!(game.status, Status::Escaped);
}

#[test]
fn a_switch_is_not_flipped_from_astride_its_block() {
    let (mut game, flip) =
        (side_game(Physics::default(), "@!0> ####"), Input::Use(Cell::new(1, 0)));
    game.hold(">", 10);
    assert!(game.act(flip).is_err());
    game.hold("<", 2);
    game.play([flip]).hold(">", 30);
    assert_eq!(game.feet().x, 1.625);
}

#[test]
fn a_player_who_has_died_starts_again_or_steps_back() {
    for (floor, death) in
        [("###^#", "You die on the lava."), ("###.#", "You fall out of the level.")]
    {
        let mut game = side_game(Physics::default(), &format!("@$..# {floor}"));
        assert!(game.act(Input::StepBack).is_err());
        game.hold(">", 90);
        assert!(game.status == Status::Dead && game.said(death));
        game.play([Input::StepBack]).hold("", 30);
        assert_eq!((game.world.player.x, game.hero.treasures), (2, 1));
        assert!(game.status == Status::Playing && game.said("back where you last stood"));
        game.play([Input::Restart]);
        assert_eq!((game.feet(), game.hero.treasures), (Point::new(0.5, 1.0), 0));
    }
}
