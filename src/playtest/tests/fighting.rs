use super::*;

const DUMMIES: &str = r#"enemies: [(name: "x", hp: 9, speed: 0, damage: 0), (name: "y", hp: 9, speed: 0, damage: 0, priority: 1)],"#;

fn with_card(attack: &str) -> String {
    format!(
        r#"{DUMMIES} play: (attacks: [(name: "own", {attack})], mode: Deck(cards: [("own", 9)])),"#
    )
}

fn hit_points(game: &Game) -> Vec<u32> {
    game.world.foes.iter().map(|foe| foe.hp).collect()
}

#[test]
fn an_enemy_chases_by_the_shortest_way_once_it_has_seen_the_player() {
    let settings = r#"enemies: [(name: "x", speed: 2)],"#;
    assert_eq!(game(settings, "@#x ...").steps("..").drawn(), "@#x ...");
    let mut game = game(settings, "@.....x");
    assert_eq!(game.steps(".").drawn(), "@...x..");
    assert_eq!((game.steps("...").drawn().as_str(), game.body().hp), ("@x.....", 29));
}

#[test]
fn a_kamikaze_explodes_on_contact() {
    let mut game = game("", "@..k");
    assert_eq!((game.steps(".").drawn().as_str(), game.body().hp), ("@...", 27));
    let mut game = super::game("", "@kkk");
    assert_eq!((game.play([FIRE]).drawn().as_str(), game.body().hp), ("@...", 30));
}

#[test]
fn a_pest_flies_over_walls_and_bites() {
    let mut game = game("", "@#.p");
    game.world.foes[0].is_awake = true;
    assert_eq!(game.steps("..").drawn(), "@p..");
    assert_eq!(game.steps(".").body().hp, 29);
}

#[test]
fn a_rammer_rams_and_its_eight_eggs_hatch_into_kamikazes() {
    let mut game = game("", ".@...r");
    assert_eq!((game.steps(".").drawn().as_str(), game.body().hp), ("@.r...", 27));
    let mut game =
        super::game("play: (mode: Health(weapon: (damage: 12))),", "...... @...r. ......");
    assert_eq!(game.play([FIRE]).drawn(), "...kkk @..k.k ...kkk");
}

#[test]
fn traits_combine() {
    let mut game = game(
        r#"enemies: [(name: "x", traits: [Flies, Explodes, Eggs(count: 1, hatch: "y")]), (name: "y")],"#,
        "@#x",
    );
    game.world.foes[0].is_awake = true;
    assert_eq!((game.steps(".").drawn().as_str(), game.body().hp), ("@#y", 29));
}

#[test]
fn a_server_stands_still_and_gives_back_lost_cards() {
    let mut game = game(r#"play: (mode: Deck(cards: [("jab", 6)])),"#, "@s");
    game.play([FIRE, Input::Rest]);
    assert_eq!((game.steps("..").drawn().as_str(), game.piles()), ("@s", [5, 0, 1]));
    assert_eq!(game.play([FIRE, FIRE]).piles(), [4, 2, 0]);
}

#[test]
fn a_pattern_turns_to_the_aim_with_a_damage_for_each_cell() {
    let card = with_card("cells: [(1, 0, 1), (1, 1, 2)]");
    let mut game = game(&card, "... .@. xx.");
    assert_eq!(hit_points(game.play([FIRE])), [9, 9]);
    assert_eq!(hit_points(game.play([Input::Attack { card: 0, side: 1 }])), [7, 8]);

    for grid in ["HexPointy", "HexFlat"] {
        let hex = super::game(
            &format!("grid: {grid}, {}", with_card("cells: [(1, -1, 1), (1, 1, 1)]")),
            "... .@. ...",
        );
        let (attack, grid) = (hex.hero.attack(0).unwrap(), hex.world.map.grid);
        for side in 0..6 {
            let mut flanks = [5, 1].map(|turn| (grid.across(hex.world.player, side + turn), 1));
            flanks.sort();
            assert_eq!(hex.strike(&attack, side).cells, flanks);
        }
    }
}

#[test]
fn targets_go_by_priority_then_distance_from_the_centre_then_id() {
    let card =
        with_card("targets: 1, cells: [(1, 0, 1), (2, 0, 1), (3, 0, 1), (4, 0, 1), (5, 0, 1)]");
    for (map, after) in [("@..x.y", [9, 8]), ("@x.x..", [9, 8]), ("@.x.x.", [8, 9])] {
        assert_eq!(hit_points(game(&card, map).play([FIRE])), after, "{map}");
    }
}

#[test]
fn an_attack_does_not_pass_a_wall() {
    assert_eq!(hit_points(game(DUMMIES, "@#x").play([FIRE])), [9]);
}

#[test]
fn bad_play_data_is_refused_with_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let load = |settings: &str, file: &str| {
        std::fs::write(folder.path().join("moves.json"), file).unwrap();
        std::fs::write(folder.path().join("p.ron"), format!("(\n{settings})")).unwrap();
        Project::load(folder.path().join("p.ron")).map_err(|error| error.to_string())
    };
    let with_file = r#"play: (attack_file: "moves.json", mode: Deck(cards: [("kick", 1)]))"#;
    let project =
        load(with_file, "\u{feff}[{\"name\": \"kick\", \"cells\": [[1, 0, 7]]}]").unwrap();
    assert_eq!(project.play.attack("kick").unwrap().cells[0].damage, 7);
    for (settings, file, expected) in [
        (with_file, "[{\"name\": \"kick\",\n\"cells\": [[1, 0]]}]", "at line 2 column"),
        (
            with_file,
            r#"[{"name": "kick", "cells": [[99, 0, 1]]}]"#,
            "moves.json: attack 1, `kick`: 99 is out of range",
        ),
        (with_file, "[]", "unknown attack `kick`"),
        ("play: (mode: Deck(cards: []))", "", "p.ron:2:26: play.mode.cards: the deck is empty"),
        (
            r#"enemies: [(name: "x", traits: [Flys])]"#,
            "",
            "p.ron:2:32: unknown trait `Flys`; the nearest is `Flies`",
        ),
        (
            r#"enemies: [(name: "x", traits: [Eggs])]"#,
            "",
            "enemies[0].traits[0].hatch: unknown enemy `kamikaze`",
        ),
    ] {
        let error = load(settings, file).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_enemy_comes_through_a_narrow_gap_and_is_fought_along_the_whole_side_of_a_wide_player() {
    let mut game = game("body: (width: 2, height: 2),", "@..##. .....p ######");
    assert_eq!(game.steps("....").world.foes[0].cell, Cell::new(2, 1));
    assert!(game.said("bites you"));
    let hp = game.world.foes[0].hp;
    assert!(game.play([FIRE]).world.foes.first().is_none_or(|foe| foe.hp < hp));
}

#[test]
fn a_gate_opens_when_its_guard_dies_and_not_when_the_player_stands_on_its_post() {
    let text = r#"(size: (9, 1), enemies: [(name: "x", hp: 1, damage: 0)], passes: [(pass: Drawing(rows: ["@.......>"],
        entities: [(what: "x", at: (3, 0)), (what: "gate", at: (6, 0))], links: [((3, 0), (6, 0))]))])"#;
    let mut game = start(Project::from_ron(text).unwrap());
    game.world.foes[0].cell = Cell::new(8, 0);
    game.steps(">>>>>");
    assert!(game.act(Input::Move(Cell::new(6, 0))).is_err());
    game.world.foes.clear();
    assert_eq!(game.steps(".>").world.player, Cell::new(6, 0));
}
