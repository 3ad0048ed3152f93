use super::*;
use crate::grid::Visibility;

#[test]
fn a_move_is_one_turn_and_a_refused_one_is_none() {
    let mut game = game("", "@.# ...");
    assert!(game.act(Input::Move(Cell::new(1, 1))).is_err());
    assert!(game.steps(">").act(Input::Move(Cell::new(2, 0))).is_err());
    assert_eq!((game.drawn().as_str(), game.turn), (".@# ...", 1));
}

#[test]
fn the_moves_are_those_of_the_level() {
    let count = |settings| game(settings, "... .@. ...").moves().len();
    assert_eq!(
        ["", "moves: Eight,", "grid: HexPointy,", "grid: HexFlat,"].map(count),
        [4, 8, 6, 6]
    );
}

#[test]
fn cells_are_visible_partial_remembered_or_unknown() {
    let mut game = game("play: (sight: 2),", "@......");
    let state =
        |game: &Game, x| (game.world.sees(Cell::new(x, 0)), game.world.is_known[Cell::new(x, 0)]);
    game.steps(">>>");
    assert_eq!([0, 2, 6].map(|x| state(&game, x)), [(false, true), (true, true), (false, false)]);
    let hex = super::game("grid: HexPointy,", "..... ..... @#... ..... .....");
    assert!(hex.world.visible.values().any(|&state| state == Visibility::Partial));
}

#[test]
fn a_house_is_seen_whole_and_a_wall_only_from_its_front() {
    let sees_back = |rows| game("", rows).world.sees(Cell::new(4, 2));
    assert!(sees_back("...... ..hhh. @.hhh. ..hhh. ......"));
    assert!(!sees_back("..hhh. ..hhh. @.hhh. ..hhh. ......"));
    assert!(!sees_back("...... ..###. @.###. ..###. ......"));
}

#[test]
fn the_doorway_behind_a_house_is_drawn_but_not_seen_into() {
    let world = game("", "...@... ....... ..hhh.. ..h.h.. ....... .......").world;
    let state = |y| (world.is_known[Cell::new(3, y)], world.sees(Cell::new(3, y)));
    assert_eq!([3, 4].map(state), [(true, false), (false, false)]);
}

#[test]
fn a_key_opens_its_lock() {
    let mut game = game("", "a@A>");
    assert_eq!(
        game.act(Input::Move(Cell::new(2, 0))),
        Err("The red door needs the red key.".into())
    );
    game.play([Input::Move(Cell::new(0, 0))]).steps(">>>");
    assert!(
        game.status == Status::Escaped
            && game.said("You take the red key, which opens the red door.")
    );
}

#[test]
fn a_lever_opens_its_gate() {
    let lever = "(pass: Partition), (pass: Corridors(loops: 0)), (pass: StartAndExit), (pass: Element(name: \"lever_puzzle\"))";
    let mut game =
        start(Project::from_ron(&format!("(passes: [{lever}], require: [Complete])")).unwrap());
    let gate = game.world.map.entities().iter().find(|entity| entity.is_barrier()).unwrap().clone();
    for &lever in &gate.opened_by {
        assert!(!game.world.is_open(gate.cell));
        let goal = game.world.map.entities()[lever].cell;
        let way = game
            .world
            .way(&game.world.rules, game.world.player, |cell| cell == goal, |_| true, usize::MAX)
            .unwrap();
        game.play(way.iter().map(|step| Input::Move(step.to)));
    }
    assert!(
        game.world.is_open(gate.cell) && game.said("You work the lever, which opens the gate.")
    );
}

#[test]
fn the_exit_keeps_the_stats_and_death_resets_them_at_depth_1() {
    let mut game = game(r#"depth: 4, enemies: [(name: "x", damage: 20, speed: 0)],"#, "@.> .x.");
    game.steps(">>").go_on();
    assert_eq!((game.depth, game.body().hp, game.drawn().as_str()), (5, 10, "@.. .x."));
    assert_eq!(game.steps(">").status, Status::Dead);
    game.go_on();
    assert_eq!((game.depth, game.body().hp), (1, 30));
}

#[test]
fn corn_takes_its_hit_points_in_hits_and_a_pumpkin_harvests_it() {
    let mut game = game("", "@12..");
    assert_eq!(game.steps(">>>").drawn(), ".@2..");
    assert_eq!(game.steps(">>").drawn(), "..@..");
    let mut game = super::game("", "@o2222 222222");
    assert_eq!(game.steps(">").drawn(), ".@..22 ....22");
}

#[test]
fn a_tile_can_hurt_and_slow() {
    let mut game = game(r#"enemies: [(name: "x", damage: 1)],"#, "@vm.....x>");
    assert_eq!((game.steps(">").body().hp, game.drawn().as_str()), (26, ".@m....x.."));
    assert!(game.said("Stepping on the spikes hurts you for 4."));
    assert_eq!(game.steps(">").drawn(), ".v@.x.....");
}

#[test]
fn a_run_goes_through_the_floors_that_the_editor_shows() {
    let project = Project { depth: 9, ..Project::sample("descent").unwrap() };
    let [ninth, tenth] = [9, 10].map(|depth| generate(&Project { depth, ..project.clone() }));
    let mut game = Game::new(project.into(), &ninth, ninth.start().unwrap());
    game.status = Status::Escaped;
    assert!(!game.is_over());
    game.go_on();
    assert!(*game.world.map == tenth && Some(game.world.player) == ninth.exit());
    game.status = Status::Escaped;
    assert!(game.is_over() && game.next_level().depth == 1);
}

#[test]
fn a_player_is_kept_from_a_solid_prop_and_a_deadly_tile_and_may_blow_the_prop_up() {
    let text = r#"(size: (3, 2), tiles: [(name: "lava", glyph: '^', deadly: true)],
        props: [(name: "keg", solid: true, properties: {"explodes": true})],
        passes: [(pass: Drawing(rows: ["@.>", "^"], entities: [(what: "keg", at: (1, 0))]))])"#;
    let mut game = start(Project::from_ron(text).unwrap());
    assert_eq!(game.act(Input::Move(Cell::new(0, 1))).unwrap_err(), "The lava would kill you.");
    assert_eq!(game.act(Input::Move(Cell::new(1, 0))).unwrap_err(), "The keg is in the way.");
    assert_eq!(game.play([FIRE]).steps(">>").status, Status::Escaped);
}
