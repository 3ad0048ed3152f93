use super::*;
use crate::{
    arrangement::crossing_links,
    level::{LinkDoor, Role},
    passes::PlanVerdict,
};

#[test]
fn every_pattern_makes_a_sound_planar_plan_with_no_idle_lock() {
    let plain = Project::default();
    let patterns = plain.library().all_patterns();
    assert_eq!(patterns.iter().filter(|pattern| pattern.weight > 0.0).count(), 8);
    for (seed, pattern) in (0..48).zip(patterns.iter().cycle()) {
        assert_eq!(pattern.problems(&plain.scope_before(0)), []);
        let pass = format!("Cycles(rooms: (24, 30), loops: 4, always: [{:?}])", pattern.name);
        let project = project(&format!("seed: {seed}, passes: [(pass: {pass})]"));
        let outcome = Generator::recording().run(&project);
        let (stage, tag) = (&outcome.stages[0], format!("pattern:{}", pattern.name));
        let plan = stage.map.plan().unwrap();
        assert_eq!(stage.shortfall, None);
        assert!((24..=30).contains(&plan.rooms.len()) && plan.loops() >= 4);
        assert!(stage.track.frame_count() > plan.loops(), "each loop has a frame");
        assert!(plan.rooms.iter().any(|room| room.tags.contains(&tag)));
        assert!((0..plan.rooms.len()).all(|room| plan.degree(room) <= 4));
        assert_eq!(crossing_links(plan.rooms.len(), &plan.pairs()), None);
        let verdict = PlanVerdict::of(plan, project.library(), &stage.map);
        assert_eq!((verdict.idle_doors(plan), verdict.fault), (0, None));
    }
}

#[test]
fn a_designers_pattern_enriches_a_drawn_flow() {
    let pattern = r#"(name: "levers", flow: (
        nodes: [(name: "entry"), (name: "goal"), (name: "winch", holds: ["lever"])],
        links: [(from: "entry", to: "goal", door: Gate), (from: "entry", to: "winch")],
    ))"#;
    let drawn = flow("a(start) b(key) c(exit)", "a-b;a-c(door: Lock)");
    let cycles = r#"(pass: Cycles(rooms: 7, loops: 0, patterns: ["levers"], side_loops: 0.0))"#;
    let body = format!("patterns: [{pattern}], passes: [{drawn}, {cycles}, (pass: Layout)]");
    let (plan, map) =
        plan_and_map(&project(&format!("{body}, require: [Solvable, NeverStuck, Complete]")));
    assert_built_as_planned(&plan, &map);
    let doors = |kind| plan.links.iter().filter(|link| link.door == kind).count();
    assert!(doors(LinkDoor::Entity(Role::Lock)) == 1 && doors(LinkDoor::Entity(Role::Gate)) >= 2);
    let gates = map.entities().iter().filter(|entity| entity.name == "gate");
    assert!(
        gates.map(|gate| gate.opened_by.len()).eq(vec![1; doors(LinkDoor::Entity(Role::Gate))])
    );
}

#[test]
fn what_cycles_cannot_do_is_said() {
    let said = |passes: &str| {
        warning(&project(&format!("passes: [{passes}]")).generate().unwrap()).to_owned()
    };
    assert!(said("(pass: Cycles(rooms: 5, loops: 4))").contains("of 4 loops: allow more rooms"));
    assert!(
        said("(pass: Cycles(rooms: 3, always: [\"two_keys\"]))")
            .contains("`two_keys` fits nowhere: the plan would have more than 3 rooms")
    );
    assert!(
        said("(pass: Cycles(always: [\"boss_key\", \"boss_key\"]))")
            .contains("`boss_key` fits nowhere: the plan has its `boss_key` already")
    );
    let no_lever = r#"patterns: [(name: "shut", flow: (
        nodes: [(name: "entry"), (name: "goal"), (name: "side")],
        links: [(from: "entry", to: "goal", door: Gate), (from: "entry", to: "side"), (from: "side", to: "goal")],
    ))], passes: [(pass: Cycles(always: ["shut"]))]"#;
    let level = project(no_lever).generate().unwrap();
    assert!(warning(&level).contains("`shut` fits nowhere: no room holds the `lever"));
    let trap = flow("a(start) b c(exit)", "a-b(door: OneWay);a-c");
    assert!(
        said(&format!("{trap}, (pass: Cycles)"))
            .ends_with("only a sound plan can be grown, and a player can get stuck in `b`")
    );
    let error =
        Project::from_ron(r#"(patterns: [(name: "odd", flow: (nodes: [(name: "entry")]))])"#)
            .unwrap_err();
    assert!(error.to_string().contains("pattern `odd`: it needs the rooms `entry` and `goal`"));
}

#[test]
fn even_loops_leave_no_link_between_rooms_equally_far_from_the_start() {
    let has_odd_loop = |even_loops: bool, seed| {
        let pass = format!("Cycles(rooms: (20, 24), loops: 3, even_loops: {even_loops})");
        let outcome = Generator::plain()
            .run_once(&project(&format!("seed: {seed}, passes: [(pass: {pass})]")));
        let plan = outcome.stages[0].map.plan().unwrap();
        assert!((20..=24).contains(&plan.rooms.len()));
        let steps = plan.steps_from(0, |_, _| true);
        plan.pairs().into_iter().any(|[a, b]| steps[a] == steps[b])
    };
    assert!((0..20).any(|seed| has_odd_loop(false, seed)));
    assert!(!(0..20).any(|seed| has_odd_loop(true, seed)));
}
