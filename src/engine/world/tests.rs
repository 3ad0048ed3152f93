use std::sync::Arc;

use rayon::prelude::*;
use serde_json::Value;

use crate::{
    EntityKind, Level, Project, Verdict, engine::Generator, playtest::Bot,
    progression::reference::truth, random::Stream,
};

const SAFE: Verdict = Verdict { solvable: Some(true), never_stuck: Some(true) };
const ROOM: &str = r#"(name: "room", size: (13, 9), passes: [(pass: Drawing(at: (3, 3), rows: ["@......", ".......", "......>"]))])"#;

fn text_of(levels: &str, links: &str) -> String {
    format!(
        "(format: 2, require: [], stacks: [{ROOM}], world: (levels: [{levels}], links: [{links}]))"
    )
}

/// A world of small rooms from words such as `a(start) b(key:blue) c(exit)`.
fn world(levels: &str, links: &str) -> Result<Project, crate::Error> {
    let level = |word: &str| {
        let (name, holds) = word.trim_end_matches(')').split_once('(').unwrap_or((word, ""));
        let holds = Vec::from_iter(holds.split_terminator(','));
        format!(r#"(name: {name:?}, stack: "room", holds: {holds:?}),"#)
    };
    Project::from_ron(&text_of(&String::from_iter(levels.split(' ').map(level)), links))
}

fn json(level: &Level) -> Value {
    serde_json::from_slice(&level.export_to_memory("a.json").unwrap()[0].bytes).unwrap()
}

#[test]
fn a_key_opens_a_door_in_another_level_and_a_pit_can_leave_it_behind() {
    let lock = r#"(from: "a", to: "b"), (from: "c", to: "d", door: Lock, needs: "blue"),"#;
    let generate = |door: &str| {
        let links = format!(r#"{lock} (from: "a", to: "c", door: {door})"#);
        world("a(start) b(key:blue) c d(exit)", &links).unwrap().generate().unwrap()
    };
    assert_eq!(generate("Open").verdict(), SAFE);
    let with_pit = generate("Pit");
    assert_eq!(with_pit.verdict(), Verdict { never_stuck: Some(false), ..SAFE });
    let warning = &with_pit.warnings()[0];
    assert!(
        warning.contains("in `a`, and cannot fetch the blue key for the blue door at (")
            && warning.ends_with("in `c`"),
        "{warning}"
    );
}

#[test]
fn each_level_alone_is_that_level_of_the_whole_and_its_portals_meet() {
    for (name, seed) in [("tower", 1), ("delve", 2)] {
        let mut project = Project { seed, ..Project::sample(name).unwrap() };
        let whole = json(&project.generate().unwrap());
        let levels = whole["levels"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(levels.iter().map(|it| it["id"].as_str().unwrap())),
            Vec::from_iter(project.plan().unwrap().levels.into_iter().map(|it| it.id))
        );
        for level in levels {
            project.set_level(level["id"].as_str().unwrap()).unwrap();
            assert!(json(&project.generate().unwrap()) == *level, "{}", level["id"]);
            for to in level["entities"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| &it["to"])
                .filter(|it| it.is_object())
            {
                let there = levels.iter().find(|it| it["id"] == to["level"]).unwrap();
                let portal = &there["entities"][to["entity"].as_u64().unwrap() as usize];
                assert!(portal["kind"] == "portal" && portal["forced"] == false);
                assert!(portal["to"].is_null() || portal["to"]["level"] == level["id"]);
            }
        }
        // Whichever level is chosen, the same file is saved.
        assert_eq!(project.text(), Project { seed, ..Project::sample(name).unwrap() }.text());
    }
}

#[test]
fn a_pool_counts_in_every_level_only_if_the_world_names_it() {
    let pools = |links: &str| {
        let text = text_of(
            r#"(name: "a", stack: "room", holds: ["start"]), (name: "b", stack: "room", holds: ["exit"])"#,
            links,
        );
        let text = text.replace("rows:", r#"entities: [(what: "small_key", at: (1, 1))], rows:"#);
        let level = Project::from_ron(&text).unwrap().generate().unwrap();
        let keys = level.entities().iter().filter(|it| it.kind() == EntityKind::SmallKey);
        Vec::from_iter(keys.map(|it| it.pool().unwrap().to_owned()))
    };
    assert_eq!(pools(r#"(from: "a", to: "b")"#), ["a:dungeon", "b:dungeon"]);
    assert_eq!(pools(r#"(from: "a", to: "b", door: SmallLock)"#), ["dungeon", "dungeon"]);
}

#[test]
fn a_drawing_says_where_a_portal_goes() {
    let text = text_of(
        r#"(name: "a", stack: "room", holds: ["start"]), (name: "b", stack: "room", holds: ["exit"])"#,
        r#"(from: "a", to: "b")"#,
    );
    let text = text.replace("rows:", r#"entities: [(what: "portal:b", at: (2, 1))], rows:"#);
    let world = Project::from_ron(&text).unwrap().generate().unwrap();
    let portals = world.levels().map(|(level, _)| {
        Vec::from_iter(
            level
                .entities()
                .iter()
                .filter(|it| it.kind() == EntityKind::Portal)
                .map(|it| it.position()),
        )
    });
    assert_eq!(Vec::from_iter(portals), [[(5, 4)], [(3, 3)]]);
}

#[test]
fn a_world_that_cannot_be_made_is_named_with_its_place() {
    let refusal =
        |levels, links| world(levels, links).and_then(|it| it.generate()).unwrap_err().to_string();
    let link = r#"(from: "a", to: "b")"#;
    let cases = [
        (
            refusal("a(start) b(exit) c", link),
            "world.levels[2].name: the world is in pieces: no link joins `c`",
        ),
        (
            refusal("a(start) b(exit)", r#"(from: "a", to: "bb")"#),
            "world.links[0].to: a link leads nowhere: ",
        ),
        (
            refusal("a(start) b(exit)", r#"(from: "a", to: "b", door: Lock, needs: "red")"#),
            "no level holds the `key:red`",
        ),
        (refusal("a(start) b", link), "no level holds the `exit`"),
        (refusal("a(start) a/b(exit)", ""), "a level needs a name of letters"),
    ];
    for (error, expected) in cases {
        assert!(error.starts_with("project:1:") && error.contains(expected), "{error}");
    }
    let with = |from: &str, to: &str| {
        let text = text_of(
            r#"(name: "a", stack: "room", holds: ["start"]), (name: "b", stack: "room", holds: ["exit"])"#,
            r#"(from: "a", to: "b", door: Door)"#,
        );
        Project::from_ron(&text.replacen(from, to, 1))
            .and_then(|it| it.generate())
            .unwrap_err()
            .to_string()
    };
    let cases = [
        (with(r#"stack: "room""#, r#"stack: "rom""#), "world.levels[0].stack: "),
        (
            with(r#"stack: "room""#, r#"stack: "room", floors: 1000"#),
            "a world has at most 1000 levels, and this has 1001",
        ),
        (with("(13, 9)", "(4000, 4000)"), "do not fit into 4096×4096 cells together"),
        (
            with("(pass: Drawing", r#"(pass: Fill(tile: "flor")), (pass: Drawing"#),
            "in the stack `room`, fill.tile: ",
        ),
        (
            with("(pass: Drawing", "(pass: Fill), (pass: Drawing"),
            "seed 0, level `a`: it has no room for the portal to `b`",
        ),
    ];
    for (error, expected) in cases {
        assert!(error.contains(expected), "{error}");
    }
}

/// A small world in which any door may stand in any link.
fn random_world(seed: u64) -> Project {
    const DOORS: [(&str, &str); 11] = [
        ("Open", ""),
        ("Pit", ""),
        ("OneWay", ""),
        ("Shortcut", ""),
        ("Secret", ""),
        ("Lock", "key"),
        ("SmallLock", "small_key"),
        ("SwitchBlock", "switch"),
        ("SunkenBlock", "switch"),
        ("Gate", "lever"),
        (r#"Obstacle, needs: "deep_water""#, "flippers"),
    ];
    let rng = &mut Stream::new(seed);
    let count = 2 + rng.index(4);
    let (mut holds, mut links) = (vec![Vec::new(); count], String::new());
    holds[0].push("start");
    holds[count - 1].push("exit");
    for link in 1..count + rng.index(3) {
        let to = if link < count { link } else { rng.index(count) };
        let from =
            if link < count { rng.index(link) } else { (to + 1 + rng.index(count - 1)) % count };
        let (door, opener) = *rng.pick(&DOORS).unwrap();
        if !opener.is_empty() && (opener != "key" || !holds.concat().contains(&opener)) {
            let holder = if rng.chance(0.6) { rng.index(from + 1) } else { rng.index(count) };
            holds[holder].push(opener);
        }
        links += &format!(r#"(from: "l{from}", to: "l{to}", door: {door}),"#);
    }
    let levels = Vec::from_iter(
        holds.iter().enumerate().map(|(index, it)| format!("l{index}({})", it.join(","))),
    );
    world(&levels.join(" "), &links).unwrap()
}

#[test]
fn the_verdict_on_a_world_is_that_of_a_slow_search() {
    let verdict = |seed| {
        let world = random_world(seed).generate().ok()?;
        let truth = truth(world.map(), 200_000)?;
        let expected = Verdict {
            solvable: Some(truth.is_solvable),
            never_stuck: Some(truth.traps.is_empty()),
        };
        assert_eq!(world.verdict(), expected, "world {seed}:\n{world}");
        assert!(!truth.is_solvable || world.route().is_some(), "world {seed}");
        let strands = truth.is_solvable && !truth.traps.is_empty();
        assert!(!strands || world.analysis.witness().is_some(), "world {seed}");
        Some((truth.is_solvable, truth.traps.is_empty()))
    };
    let verdicts: Vec<_> = (0..400).into_par_iter().filter_map(verdict).collect();
    for kind in [(true, true), (true, false), (false, false)] {
        let count = verdicts.iter().filter(|&&it| it == kind).count();
        assert!(count > 20, "only {count} of {} worlds are {kind:?}", verdicts.len());
    }
}

#[test]
fn an_edit_to_one_stack_changes_only_its_levels() {
    let (mut project, mut generator) = (Project::sample("tower").unwrap(), Generator::plain());
    let before = generator.run(&project);
    project.set_level("gallery").unwrap();
    project.set("cycles.rooms", "(9, 9)").unwrap();
    let after = generator.run(&project.at_level(""));
    let is_same =
        before.parts.iter().zip(after.parts.iter()).map(|(a, b)| a.level.map() == b.level.map());
    assert_eq!(Vec::from_iter(is_same), [true, false, true]);
    assert!(after.analysis.map == *project.at_level("").generate().unwrap().map());
}

#[test]
fn the_bot_plays_through_portals() {
    let links = r#"(from: "a", to: "b", door: Pit), (from: "b", to: "c"), (from: "b", to: "d", door: Lock)"#;
    let project = world("a(start) b c(key) d(exit)", links).unwrap();
    assert!(Bot::score(Arc::new(project.clone()), project.generate().unwrap().map()).has_won);
}

/// A world in which `a` holds something that a player needs within `b`, which is drawn.
fn with_drawn_level(settings: &str, holds: &str, drawing: &str) -> Result<Level, crate::Error> {
    let stack = |name, drawing| {
        format!(
            r#"(name: "{name}", size: (16, 10), passes: [(pass: Drawing(at: (1, 2), {drawing}))])"#
        )
    };
    let stacks =
        [stack("a", r#"rows: ["..........", "..........", "@........>"]"#), stack("b", drawing)];
    let levels = format!(
        r#"(name: "a", stack: "a", holds: ["start", "{holds}"]), (name: "b", stack: "b", holds: ["exit"])"#
    );
    let world = format!(r#"world: (levels: [{levels}], links: [(from: "a", to: "b")])"#);
    Project::from_ron(&format!("(format: 2, {settings} stacks: [{}], {world})", stacks.join(",")))?
        .generate()
}

#[test]
fn a_levels_own_door_is_opened_by_what_another_level_holds() {
    let locked = r#"rows: ["@...>"], entities: [(what: "lock:blue", at: (2, 0))]"#;
    let world = with_drawn_level("", "key:blue", locked).unwrap();
    let (b, _) = world.levels().nth(1).unwrap();
    assert_eq!(b.entities().iter().flat_map(|it| it.needs()).collect::<Vec<_>>(), ["key:blue"]);
    assert_eq!(world.verdict(), SAFE);
    assert!(with_drawn_level("", "key:green", locked).is_err());

    let small = r#"rows: ["@...>"], entities: [(what: "small_lock", at: (2, 0))]"#;
    assert_eq!(with_drawn_level("", "small_key", small).unwrap().verdict(), SAFE);
    assert!(with_drawn_level("", "gem", small).is_err());
}

#[test]
fn an_ability_from_one_level_of_a_side_view_gets_a_player_up_a_ledge_in_the_next() {
    let settings = r#"moves: Platformer(), items: [(name: "wings", grants: [AirJump])],"#;
    let ledge = r#"rows: ["..........", "..........", "........>.", ".......###", ".......###", "@......###"]"#;
    let world = with_drawn_level(settings, "wings", ledge).unwrap();
    assert_eq!(world.verdict().solvable, Some(true));
    let project = Project::from_ron(&format!("(format: 2, {settings} passes: [])")).unwrap();
    assert!(Bot::score(Arc::new(project), world.map()).has_won);
    assert!(with_drawn_level(settings, "gem", ledge).is_err());
}

#[test]
fn a_door_before_a_portal_fits_a_larger_body_and_a_side_view() {
    for settings in
        ["body: (width: 2, height: 2),", "moves: Platformer(), body: (width: 0.8, height: 1.8),"]
    {
        let generate = |levels: &str| {
            let text = text_of(levels, r#"(from: "a", to: "b", door: Lock)"#)
                .replace("(13, 9)", "(19, 13)")
                .replace(
                    r#"(3, 3), rows: ["@......", ".......", "......>"]"#,
                    r#"(5, 4), rows: [".........", ".........", ".@....>..", "........."]"#,
                );
            Project::from_ron(&text.replace("require: [],", &format!("require: [], {settings}")))
                .unwrap()
                .generate()
                .unwrap()
        };
        let levels = |[a, b]: [&str; 2]| {
            format!(
                r#"(name: "a", stack: "room", holds: ["start", {a}]), (name: "b", stack: "room", holds: ["exit", {b}])"#
            )
        };
        let world = generate(&levels([r#""key""#, ""]));
        assert_eq!(world.verdict(), SAFE, "{settings}\n{world}");
        assert_eq!(world.entities().iter().filter(|it| it.kind() == EntityKind::Lock).count(), 2);
        assert_eq!(
            generate(&levels(["", r#""key""#])).verdict().solvable,
            Some(false),
            "{settings}"
        );
    }
}

#[test]
fn a_levels_own_keys_never_have_the_colour_of_the_worlds() {
    let own = r#"rows: ["@....>"], entities: [(what: "key:blue", at: (1, 0)), (what: "lock:blue", at: (3, 0))]"#;
    let world = with_drawn_level("", "key:blue", own).unwrap();
    let keys = world.entities().iter().filter(|it| it.kind() == EntityKind::Key);
    assert_eq!(Vec::from_iter(keys.map(|it| it.name())), ["blue_key", "red_key"]);
}

#[test]
fn cycles_grows_a_world_whose_levels_can_each_be_generated_alone() {
    let text = text_of(
        r#"(name: "a", stack: "room", holds: ["start"]), (name: "b", stack: "room", holds: ["exit"])"#,
        r#"(from: "a", to: "b")"#,
    );
    let text = text.replace("require: [],", "").replace(
        "links:",
        r#"cycles: (rooms: (8, 10), always: ["lock_and_key"]), grown: ["room"], links:"#,
    );
    // Each level has a lock of its own, with the key on the side of its entrance.
    let locked = r##"rows: ["@......#.", ".........", ".......#.", ".......#>"], entities: [(what: "key", at: (0, 3)), (what: "lock", at: (7, 1))]"##;
    let text = text
        .replace(r#"rows: ["@......", ".......", "......>"]"#, locked)
        .replace("(13, 9)", "(17, 11)");
    for seed in 0..60 {
        let mut project = Project { seed, ..Project::from_ron(&text).unwrap() };
        let (plan, world) = (project.plan().unwrap(), project.generate().unwrap());
        assert!(plan.levels.len() >= 8 && plan.links.len() >= plan.levels.len());
        assert!(plan.links.iter().any(|link| link.door == "lock") && plan.start == "a");
        assert_eq!(world.verdict(), SAFE);
        let (last, _) = world.levels().last().unwrap();
        project.set_level(&plan.levels.last().unwrap().id).unwrap();
        assert!(json(&project.generate().unwrap()) == json(last));
    }
}

#[test]
fn the_route_the_room_graph_and_the_frames_go_from_level_to_level() {
    let project = world("a(start) b(exit)", r#"(from: "a", to: "b")"#).unwrap();
    let outcome = Generator::recording().run(&project);
    let whole = outcome.to_level(&project);
    assert_eq!(whole.analysis.rooms().cut_off, 0);
    let through = Vec::from_iter(
        json(&whole)["route"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["action"] == "portal")
            .cloned(),
    );
    assert_eq!(through, [serde_json::json!({"action": "portal", "level": "b", "x": 3, "y": 3})]);
    let captions = Vec::from_iter(whole.timeline.as_ref().unwrap().captions().map(|it| it.1));
    assert_eq!(captions[..3], ["Plan a world of 2 levels", "Generate `a`", "Generate `b`"]);
}

#[test]
fn a_game_sets_a_variable_of_the_chosen_levels_stack() {
    let mut project = Project::sample("delve").unwrap();
    for id in ["dungeon.1", "depths.1"] {
        project.set_level(id).unwrap();
        let enemies = |project: &Project| {
            project.generate().unwrap().map().of_kind(EntityKind::Enemy).count()
        };
        let before = enemies(&project);
        project.set_variable("danger", "12").unwrap();
        assert!(enemies(&project) > before, "{id}");
    }
}
