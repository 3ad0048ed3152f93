use crate::{
    Project,
    grid::Touch,
    level::sketch::{drawn, sketch},
    passes::trial::{blank_maps, check, run, shortfall},
};

/// The RON of a Rewrite pass, from rules written as `find/rows => replace/rows, other: parameters`.
fn pass(rules: &[&str]) -> String {
    let rule = |rule: &&str| {
        let (sides, rest) = rule.split_once(',').unwrap_or((rule, ""));
        let [find, replace] =
            [0, 1].map(|side| Vec::from_iter(sides.split(" => ").nth(side).unwrap().split('/')));
        format!("(find: {find:?}, replace: {replace:?}, {rest})")
    };
    format!(
        "Rewrite(things: [('$', \"gem\")], rules: [{}])",
        Vec::from_iter(rules.iter().map(rule)).join(", ")
    )
}

#[test]
fn everywhere_takes_only_the_matches_that_were_there() {
    check(&pass(&[".# => .."]), "##### ##.## #####", "##.## #...# ##.##");
    check(&pass(&[".# => .., turn: false"]), "##### ##.## #####", "##### #...# #####");
    check(&pass(&[".# => .., turn: false, flip: false"]), "##.##", "##..#");
}

#[test]
fn until_done_follows_its_own_changes() {
    check(&pass(&[".#? => ..?, apply: UntilDone"]), ".#####", ".....#");
}

#[test]
fn a_rule_sees_what_earlier_rules_wrote_and_places_entities() {
    check(&pass(&["@## => ?.., apply: Once", "..# => ?$?", "$# => ?>"]), "@###", "@.$>");
}

#[test]
fn a_wildcard_matches_anything_and_an_entity_is_never_buried() {
    check(&pass(&[".?. => ?#?, turn: false"]), ".H. .$. .H#", ".#. .$. .H#");
}

#[test]
fn a_hex_rule_turns_six_ways() {
    for blank in blank_maps((9, 9)).filter(|blank| blank.grid.is_hex()) {
        let (map, _) = run(&format!("Clearing(radius: 0), {}", pass(&["@# => ?."])), &blank, 0);
        assert_eq!(map.walkable_cells().count(), 7);
        assert!(
            map.grid
                .neighbours(map.start().unwrap(), Touch::Edges)
                .all(|cell| map.is_walkable(cell))
        );
    }
}

#[test]
fn chance_is_for_each_match_whatever_the_symmetry() {
    let (map, _) = run(&pass(&["# => ., chance: 0.3"]), &blank_maps((100, 100)).next().unwrap(), 0);
    assert!((2850..3150).contains(&map.walkable_cells().count()));
}

#[test]
fn matches_that_are_kept_up_to_date_leave_nothing_for_a_fresh_search() {
    let rules = [
        ".##/??# => ..#/???, apply: UntilDone",
        "#.# => ###, apply: UntilDone, turn: false, chance: 0",
    ];
    for (seed, blank) in (0..).zip(blank_maps((24, 24))) {
        let (map, shortfall) =
            run(&format!("Scatter(chance: 0.05), {}", pass(&rules)), &blank, seed);
        assert!(shortfall.is_none() && map.walkable_cells().count() > 200);
        assert_eq!(drawn(&run(&pass(&[".##/??# => ..#/???"]), &map, 0).0), drawn(&map));
    }
}

#[test]
fn rules_that_undo_each_other_end_in_a_shortfall() {
    let reason =
        shortfall(&pass(&["# => ., apply: UntilDone", ". => #, apply: UntilDone"]), "## ##");
    assert_eq!(
        reason,
        "rule 1 and rule 2 still matched after 16 steps: rules that undo each other never end"
    );
    let (_, reason) = run(&pass(&["# => ., apply: Once, count: 3"]), &sketch("##"), 0);
    assert_eq!(reason.unwrap(), "applied rule 1 2 of 3 times: nothing else matches");
}

#[test]
fn a_malformed_rule_is_refused_with_its_place() {
    let error = |rule| {
        Project::from_ron(&format!("Project(passes: [(pass: {})])", pass(&[rule])))
            .unwrap_err()
            .to_string()
    };
    assert!(
        error("## => .").ends_with(
            "rules[0].replace: `find` is 2×1, but `replace` is 1×1; they must be one size"
        )
    );
    assert!(error("##/# => ../..").ends_with("rules[0].find[1]: row 2 is 1 wide, but row 1 is 2"));
    assert!(error("x => .").contains("unknown glyph 'x'"));
}
