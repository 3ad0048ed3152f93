use std::collections::BTreeSet;

use crate::{
    Error, Level, Project,
    level::{Entity, Role},
};

const DEFINITIONS: &str = r#"format: 2, size: (60, 40), require: [],
    tables: [(name: "foes", entries: [(name: "pest"), (name: "rammer", from_depth: 3)]),
             (name: "loot", entries: [(name: "gem"), (name: "small_key")])]"#;
const DUNGEON: &str = "(pass: Rooms(count: 12)), (pass: Corridors()), (pass: StartAndExit())";

fn project(passes: &str) -> Result<Project, Error> {
    Project::from_ron(&format!("({DEFINITIONS}, passes: [{passes}])"))
}

/// The names of all that some passes place over many seeds, apart from the start and the exit.
fn placed(passes: &str, depth: u32) -> String {
    let mut project = Project { depth, ..project(passes).unwrap() };
    let mut names = BTreeSet::new();
    for seed in 0..12 {
        project.seed = seed;
        let level = project.generate().unwrap();
        let things = level.entities().iter().filter(|entity| !entity.role.is_end());
        names.extend(things.map(|entity| entity.name.clone()));
    }
    Vec::from_iter(names).join(" ")
}

/// Each way of placing `what`, as the passes that do it.
fn placers(what: &str) -> [String; 7] {
    let hall = r#"(pass: Drawing(rows: ["@...>", "....."]))"#;
    [
        format!("{DUNGEON}, (pass: Sprinkle(things: [({what:?}, 1.0)]))"),
        format!("{DUNGEON}, (pass: WalkSpawn(things: [({what:?}, 3)]))"),
        format!("{DUNGEON}, (pass: Vaults(prefab: \"landing\", holds: [{what:?}]))"),
        format!(
            r#"{hall}, (pass: Rewrite(things: [('x', {what:?})],
                rules: [(find: ["@."], replace: ["@x"])]))"#
        ),
        format!("{hall}, (pass: Drawing(entities: [(what: {what:?}, at: (2, 0))]))"),
        format!(
            r#"(pass: Flow(nodes: [(name: "a", holds: ["start", "exit", {what:?}])], links: [])),
                (pass: Layout(prefab: ""))"#
        ),
        format!(
            "{DUNGEON}, (pass: ChallengeReward(enemy: \"pest\", minions: 0, reward: {what:?}))"
        ),
    ]
}

#[test]
fn every_pass_takes_a_thing_a_mechanism_a_table_and_a_draw() {
    let cases = [
        ("statue", "statue"),
        ("small_key", "small_key"),
        ("loot", "gem small_key"),
        ("hardest_enemy", "rammer"),
    ];
    for (what, expected) in cases {
        for passes in placers(what) {
            // The vault has candles of its own, and the reward has its guard.
            let names = placed(&passes, 1).replace("candle ", "").replace("pest ", "");
            assert_eq!(names, expected, "{passes}");
        }
    }
}

#[test]
fn a_spawner_spends_its_budget_on_a_table_as_that_is_at_each_depth() {
    let passes = format!(r#"{DUNGEON}, (pass: Spawner(enemies: ["foes"]))"#);
    assert_eq!([2, 3].map(|depth| placed(&passes, depth)), ["pest", "pest rammer"]);
}

#[test]
fn a_name_that_cannot_work_is_refused_with_the_reason() {
    let cases = [
        (r#"Sprinkle(things: [("key", 1.0)])"#, "a key belongs with its lock"),
        (r#"Sprinkle(things: [("small_lock", 1.0)])"#, "it belongs in a doorway"),
        (r#"WalkSpawn(things: [("exit", 1)])"#, "a level has only one"),
        (r#"Rewrite(things: [('x', "one_way")])"#, "it needs a direction"),
        (r#"Rewrite(things: [('x', "missing_key")])"#, "only a Map Element"),
        (r#"Spawner(enemies: ["loot"])"#, "in that table, `gem` cannot be placed here: it is not"),
        (
            r#"Flow(nodes: [(name: "a", holds: ["secret_door"])], links: [])"#,
            "give a link that `door`",
        ),
        (r#"Sprinkle(things: [("small_kee", 1.0)])"#, "the nearest is `small_key`"),
    ];
    for (pass, reason) in cases {
        let message = project(&format!("{DUNGEON}, (pass: {pass})")).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    let circle = r#"(format: 2, tables: [(name: "a", entries: [(name: "a")])])"#;
    assert!(Project::from_ron(circle).unwrap_err().to_string().contains("another list"));
}

fn drawn(settings: &str, things: &[&str]) -> Level {
    let entity = |(x, what)| format!("(what: {what:?}, at: ({x}, 0)),");
    let entities = String::from_iter((1..).zip(things).map(entity));
    let drawing = format!(r#"Drawing(rows: ["@.......>"], entities: [{entities}])"#);
    let text = format!("({settings}, size: (9, 1), require: [], passes: [(pass: {drawing})])");
    Project::from_ron(&text).unwrap().generate().unwrap()
}

#[test]
fn drawn_doors_find_their_keys_by_name() {
    let names = ["key:blue", "boss_key", "key:crypt", "lock:crypt", "boss_door", "lock:blue"];
    let level = drawn("format: 2", &names);
    let name_of = |&id: &usize| level.entities()[id].name();
    let opened =
        |door: &Entity| Some(format!("{} {}", name_of(door.opened_by().first()?), door.name));
    assert_eq!(
        Vec::from_iter(level.entities().iter().filter_map(opened)),
        ["crypt_key crypt_door", "boss_key boss_door", "blue_key blue_door"]
    );
    assert!(level.is_solvable());
}

#[test]
fn a_built_in_word_keeps_its_meaning_beside_a_prop_of_that_name() {
    let roles = |settings: &str, things: &[&str]| {
        let level =
            drawn(&format!(r#"{settings}, props: [(name: "door"), (name: "gate")]"#), things);
        Vec::from_iter(level.entities()[2..].iter().map(|it| (it.role, it.name.clone())))
    };
    let [door, prop, gate] = [(Role::Door, "door"), (Role::Prop, "door"), (Role::Gate, "gate")]
        .map(|(role, name)| (role, name.to_owned()));
    assert_eq!(roles("format: 2", &["door", "prop:door", "gate"]), [door, prop.clone(), gate]);
    assert_eq!(roles("format: 1", &["door"]), [prop]);
}

#[test]
fn a_definition_that_a_built_in_word_hides_gets_a_warning() {
    let text = r#"(format: 2, props: [(name: "door")], passes: [(pass: Drawing(entities: [(what: "door")]))])"#;
    let warnings = Project::from_ron(text).unwrap().warnings();
    assert!(matches!(&warnings[..], [one] if one.message.ends_with("write `prop:door`")));
}

#[test]
fn a_table_that_is_named_as_a_draw_takes_its_place_in_built_in_elements_too() {
    let table = r#"tables: [(name: "any_enemy", entries: [(name: "server")])]"#;
    let passes = format!(r#"{DUNGEON}, (pass: Element(name: "ambush"))"#);
    let project = Project::from_ron(&format!("(format: 2, {table}, passes: [{passes}])")).unwrap();
    let level = project.generate().unwrap();
    let enemies = level.entities().iter().filter(|entity| entity.role == Role::Enemy);
    assert_eq!(BTreeSet::from_iter(enemies.map(Entity::name)), BTreeSet::from(["server"]));
    assert!(project.warnings().is_empty());
}
