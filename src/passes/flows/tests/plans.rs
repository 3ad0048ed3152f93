//! Flows: their checks, their chances and their verdict.

use super::*;
use crate::{
    level::{LinkDoor, Role},
    passes::PlanVerdict,
    random::Stream,
};

#[test]
fn check_finds_what_is_wrong_with_a_flow() {
    let five = "a-b;a-c;a-d;a-e;b-c;b-d;b-e;c-d;c-e;d-e";
    let cases = [
        (flow("a b c", "a-b"), "the flow is in pieces: no link joins `c` to the rest"),
        (
            flow("hall b", "hall-b;b-hal"),
            "a link leads nowhere: unknown room `hal`; the nearest is `hall`",
        ),
        (flow("a b", "a-b;b-a"), "`b` and `a` are linked twice"),
        (flow("a", "a-a"), "a link from `a` back to itself needs a run of 2 rooms or more"),
        (flow("a a", ""), "there is already a room `a`"),
        (flow("a(start) b(start)", "a-b"), "`a` already holds the `start`"),
        (flow("a(smal_key)", ""), "unknown thing to place `smal_key`; the nearest is `small_key`"),
        (
            flow("a b", "a-b(rooms: 1, prefab: \"shopp\")"),
            "unknown prefab or tag `shopp`; the nearest is `shop`",
        ),
        (
            flow("a b", "a-b(door: Obstacle, needs: \"floor\")"),
            "unknown tile that needs an item `floor`",
        ),
        (
            flow("a b c d e", five),
            "links must cross, however the rooms are placed; remove one of `a`–`b`,",
        ),
        (
            flow("a(start) b c(exit)", "a-b;b-c")
                .replace("\"b\", holds", "\"b\", chance: 0.5, holds"),
            "chance may leave out `c`",
        ),
        ("(pass: Layout)".into(), "there is no plan to lay out"),
        (format!("{0}, {0}", flow("a", "")), "the plan above would be lost"),
    ];
    for (passes, message) in cases {
        let error = Project::from_ron(&format!("(passes: [{passes}])")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_flow_varies_by_chance_by_alternatives_and_by_runs() {
    let mut project = project(
        r#"passes: [(pass: Flow(
            nodes: [(name: "a", holds: ["start"]), (name: "maybe", chance: 0.5), (name: "beyond"),
                (name: "x", one_of: "end", holds: ["exit"]), (name: "y", one_of: "end", holds: ["exit"])],
            links: [(from: "a", to: "maybe"), (from: "maybe", to: "beyond"), (from: "a", to: "x", rooms: (1, 2)), (from: "a", to: "y")],
        ))]"#,
    );
    let names = |seed| {
        project.seed = seed;
        Vec::from_iter(plan_and_map(&project).0.rooms.into_iter().map(|room| room.name)).join(" ")
    };
    let expected = [
        "a maybe beyond x a-x",
        "a maybe beyond x a-x a-x_2",
        "a maybe beyond y",
        "a x a-x",
        "a x a-x a-x_2",
        "a y",
    ];
    assert!(BTreeSet::from_iter((0..100).map(names)).iter().eq(expected));
    assert!(warning(&project.generate().unwrap()).ends_with("put a Layout pass below it"));
}

fn verdict(project: &Project) -> PlanVerdict {
    PlanVerdict::of(&plan_and_map(project).0, project.library(), &project.blank_map_of((1, 1)))
}

#[test]
fn a_plan_has_a_verdict_before_it_has_tiles() {
    let fault =
        |rooms, links| verdict(&project(&format!("passes: [{}]", flow(rooms, links)))).fault;
    let cases = [
        ("a(start) b(key) c(exit)", "a-b;a-c(door: Lock)", None),
        ("a(start) b", "a-b", Some("no room holds the exit")),
        (
            "a(start) c(exit)",
            "a-c(door: Lock, needs: \"blue\")",
            Some("no room holds the `key:blue` for `a`–`c`"),
        ),
        (
            "a(start) c(exit,key)",
            "a-c(door: Lock)",
            Some("`c` cannot be reached: `a`–`c` needs the `key`, which is in `c`"),
        ),
        (
            "a(start) c(exit)",
            r#"a-c(door: Obstacle, needs: "deep_water")"#,
            Some("`c` cannot be reached: `a`–`c` needs the `flippers`, which no room holds"),
        ),
        ("a(start) b c(exit)", "a-b(door: OneWay);a-c", Some("a player can get stuck in `b`")),
        // A player need not pick up what lies in their room.
        (
            "a(start,small_key) b c(exit)",
            "a-b(door: OneWay);b-c(door: SmallLock)",
            Some("a player can get stuck in `b`"),
        ),
        (
            "a(start,small_key) b c(exit)",
            "a-b(door: SmallLock);a-c(door: SmallLock)",
            Some("a player can get stuck in `a` and `b`"),
        ),
    ];
    for (rooms, links, expected) in cases {
        assert_eq!(fault(rooms, links).as_deref(), expected, "{links}");
    }
}

#[test]
fn a_check_tries_each_room_that_chance_decides_in_and_out_however_rare() {
    let cases = [
        (
            r#"(name: "pit", chance: 0.001)"#,
            r#"(from: "a", to: "pit", door: OneWay), (from: "a", to: "z")"#,
            "a player can get stuck in `pit`",
        ),
        (
            r#"(name: "vault", chance: 0.999, holds: ["key:red"])"#,
            r#"(from: "a", to: "vault"), (from: "a", to: "z", door: Lock, needs: "red")"#,
            "no room holds the `key:red` for `a`–`z`, if chance leaves out `vault`",
        ),
        (
            r#"(name: "b", one_of: "x"), (name: "c", one_of: "x", chance: 0.001), (name: "d", one_of: "x"),
               (name: "e", one_of: "y"), (name: "pit", one_of: "y", chance: 0.001), (name: "f", one_of: "y")"#,
            r#"(from: "a", to: "b"), (from: "a", to: "c"), (from: "a", to: "d"), (from: "c", to: "e"),
               (from: "c", to: "f"), (from: "c", to: "pit", door: OneWay), (from: "a", to: "z")"#,
            "a player can get stuck in `pit`, if chance leaves out `b`",
        ),
        (
            r#"(name: "pit", chance: 0.0)"#,
            r#"(from: "a", to: "pit", door: OneWay), (from: "a", to: "z")"#,
            "",
        ),
    ];
    // Ten closets make too many combinations for all to be judged.
    for ((nodes, links, expected), closets) in cases.into_iter().flat_map(|it| [(it, 0), (it, 10)])
    {
        let closet = |n| format!(r#"(name: "closet{n}", chance: 0.5),"#);
        let way = |n| format!(r#"(from: "a", to: "closet{n}"),"#);
        let (closets, ways): (String, String) = (0..closets).map(|n| (closet(n), way(n))).unzip();
        let ends = r#"(name: "a", holds: ["start"]), (name: "z", holds: ["exit"]),"#;
        let flow = format!("Flow(nodes: [{ends} {closets} {nodes}], links: [{ways} {links}])");
        let warnings = project(&format!("passes: [(pass: {flow}), (pass: Layout)]")).warnings();
        let warned = String::from_iter(warnings.into_iter().map(|it| it.message));
        assert_eq!(warned.trim_start_matches("pass `flow` (Flow): "), expected, "{flow}");
    }
}

#[test]
fn a_plan_and_its_level_have_the_same_verdict() {
    use crate::params::Choice;
    let doors = Vec::from_iter(
        LinkDoor::all().filter(|&it| it != LinkDoor::Ability).chain([LinkDoor::Open; 6]),
    );
    let (mut rng, mut verdicts) = (Stream::new(1), BTreeSet::new());
    for seed in 0..120 {
        let mut rooms = ["a", "b", "c", "d", "e"].map(|name| (name, Vec::new()));
        for word in ["start", "exit", "key", "boss_key", "small_key", "switch", "lever", "flippers"]
        {
            rooms[if word == "start" || rng.chance(0.4) { 0 } else { rng.index(5) }].1.push(word);
        }
        let rooms = rooms.map(|(name, holds)| format!("{name}({})", holds.join(","))).join(" ");
        let links = ["a-b", "b-c", "c-d", "d-a", "c-e"].map(|ends| {
            let door = *rng.pick(&doors).unwrap();
            let needs = if door == LinkDoor::Obstacle { "deep_water" } else { "" };
            format!("{ends}(door: {}, needs: {needs:?})", door.variant().name)
        });
        let passes = flow(&rooms, &links.join(";"));
        let project = project(&format!(
            "seed: {seed}, passes: [{passes}, (pass: Layout(room_size: (7, 9)))]"
        ));
        let project = on_every_grid(&project).nth(seed % 4).unwrap();
        // A random lock may well guard nothing, so only the passes' own shortfalls refuse an attempt.
        let mut attempts = (0..20).map(|number| Generator::plain().run_attempt(&project, number));
        let whole = attempts.find(|it| it.stages.iter().all(|stage| stage.shortfall.is_none()));
        let (planned, built) = (verdict(&project).verdict, whole.unwrap().analysis.verdict());
        assert_eq!(planned.never_stuck, built.never_stuck, "{passes}");
        // A plan is solvable only if its empty rooms can be reached too.
        assert!(planned.solvable <= built.solvable, "{passes}");
        verdicts.insert((planned.solvable, planned.never_stuck));
    }
    assert_eq!(verdicts.len(), 4);
}

#[test]
fn a_flow_that_is_made_from_a_level_has_its_loops_doors_and_verdict() {
    use crate::passes::Flow;
    let names = ["crypt", "cistern", "temple", "hexkeep", "sanctum", "burrow"];
    for (name, seed) in names.into_iter().flat_map(|name| (0..3).map(move |seed| (name, seed))) {
        let project = Project { seed, ..Project::sample(name).unwrap() };
        let level = project.generate().unwrap();
        let (flow, rooms) =
            (Flow::of_level(&level.analysis, project.library()).unwrap(), level.analysis.rooms());
        assert!(flow.problems(&project.scope_before(0)).is_empty(), "{name} {seed}");
        assert!(flow.nodes.len() >= rooms.room_ids().len());
        let with_prefab = flow.nodes.iter().filter(|node| !node.prefab.is_empty()).count();
        assert_eq!(with_prefab, if name == "sanctum" { rooms.room_ids().len() } else { 0 });
        assert_eq!(
            flow.verdict(project.library(), &project.blank_map_of((1, 1))).fault,
            None,
            "{name} {seed}"
        );
        if matches!(name, "cistern" | "sanctum") {
            let doors = level
                .map()
                .distinct_entities()
                .filter(|(_, it)| it.is_barrier() && it.name != "gate")
                .count();
            let barring = flow.links.iter().filter(|it| {
                !matches!(
                    it.door,
                    LinkDoor::Open | LinkDoor::Entity(Role::Door) | LinkDoor::Obstacle
                )
            });
            assert_eq!(
                (flow.outline().loops(), barring.count()),
                (rooms.loops(), doors),
                "{name} {seed}"
            );
        }
    }
}

#[test]
fn a_flows_own_verdict_is_a_warning_of_its_project() {
    let said = |holds: &str| {
        let drawn = flow(&format!("a(start) b({holds}) c(exit)"), "a-b;a-c(door: Lock)");
        let warnings = project(&format!("passes: [{drawn}, (pass: Layout)]")).warnings();
        String::from_iter(warnings.into_iter().map(|it| it.message))
    };
    assert_eq!(said("key"), "");
    assert!(said("gem").contains("(Flow): no room holds the `key` for"));
}

#[test]
fn a_plan_that_is_not_laid_out_is_the_reason_and_not_its_missing_start() {
    let drawn = flow("a(start) b c(exit)", "a-b;b-c");
    let tiny =
        project(&format!("size: (8, 8), passes: [{drawn}, (pass: Layout)], require: [Solvable]"));
    let error = tiny.generate().unwrap_err().to_string();
    assert!(error.contains("attempt: pass `layout` (Layout): the level is too small"), "{error}");
}
