use super::*;
use crate::{level::Physics, passes::trial, progression::Reach};

fn vault_count(level: &Level) -> usize {
    level
        .regions()
        .iter()
        .filter(|region| region.tags().iter().any(|tag| tag == "treasury"))
        .count()
}

#[test]
fn vaults_join_any_level_and_open_no_way_round_a_lock() {
    let cave = r#"(pass: Walkers(coverage: 0.2)), (pass: StartAndExit)"#;
    let dungeon = "(pass: Rooms(count: 8)), (pass: Corridors(loops: 0.0)), (pass: StartAndExit), (pass: LockAndKey)";
    let halls = "(pass: Partition(leaf: (22, 30))), (pass: Corridors), (pass: StartAndExit)";
    for (seed, (base, place)) in
        (0..12).zip([(cave, "InRock"), (dungeon, "Anywhere"), (halls, "InRoom")].iter().cycle())
    {
        let vaults =
            format!("(pass: Vaults(prefab: \"treasury\", count: 3, place: {place}, door: Secret))");
        let body = format!(
            "seed: {seed}, size: (90, 70), passes: [{base}, {vaults}], require: [Solvable, NeverStuck, Complete], attempts: 3"
        );
        for project in on_every_grid(&project(&body)) {
            let level = project.generate().unwrap();
            let (map, reach) = (level.map(), Reach::of(level.map()));
            assert_eq!((vault_count(&level), count(map, EntityKind::SecretDoor)), (3, 3));
            assert_eq!(map.floor_pieces().sizes.len(), 1);
            assert!(reach.model.rules.openers().all(|(fact, cell)| {
                map.entity_on(cell).unwrap().kind() != EntityKind::Key
                    || !reach.prizes_behind(&[fact]).is_empty()
            }));
        }
    }
}

#[test]
fn a_side_view_gets_vaults_that_a_player_can_leave() {
    let ground = r#"(pass: Drawing(at: (20, 18), rows: ["..........", "..........", "..........", ".@..>....."]))"#;
    let body = format!(
        "passes: [{ground}, (pass: Vaults(prefab: \"treasury\", count: 2))], require: [Solvable, NeverStuck, Complete]"
    );
    let level = Project { moves: Moves::Platformer(Physics::default()), ..project(&body) }
        .generate()
        .unwrap();
    assert_eq!(vault_count(&level), 2);
}

#[test]
fn a_prefab_without_walls_stands_open_in_a_room() {
    let prefabs = r##"prefabs: [(name: "dais", rows: ["...", ".$.", "..."])]"##;
    let room = "(pass: Fill(tile: \"floor\")), (pass: Border)";
    let level = project(&format!("size: (9, 9), {prefabs}, passes: [{room}, (pass: Vaults)]"))
        .generate()
        .unwrap();
    assert_eq!(
        (level.map().walkable_cells().count(), level.entities()[0].position()),
        (49, (4, 4))
    );
}

#[test]
fn no_space_is_a_shortfall() {
    let reason = trial::shortfall("Vaults(prefab: \"treasury\", count: 2)", "##### #@.># #####");
    assert_eq!(reason, "placed 0 of 2 vaults: neither the rock nor a room has space for another");
}
