//! Verdicts, blame and warnings on whole projects.

use super::*;
use crate::{analysis::Metric, grid::Cell, level::EntityKind, progression::Verdict};

/// A project of one drawing. Each of `things` is the text of a `Placed`.
fn drawn(settings: &str, rows: &str, things: &str, later_passes: &str) -> Project {
    let rows = Vec::from_iter(rows.split_whitespace());
    let size = (rows[0].len(), rows.len());
    let drawing = format!(r#"(id: "drawn", pass: Drawing(rows: {rows:?}, {things}))"#);
    project(&format!("size: {size:?}, {settings} passes: [{drawing}, {later_passes}]"))
}

fn warnings(project: &Project) -> Vec<String> {
    project.generate().unwrap().warnings().to_vec()
}

fn refusal(project: &Project) -> String {
    project.generate().unwrap_err().to_string()
}

#[test]
fn a_prize_beyond_the_exit_cannot_be_reached() {
    let level = drawn("", "@..>...", r#"entities: [(what: "gem", at: (6, 0))]"#, "");
    assert_eq!(
        warnings(&level),
        ["not solvable: the gem cannot be reached, since the exit ends the level first; \
          pass `drawn` (Drawing) placed what cannot be reached"]
    );
}

#[test]
fn passes_place_no_item_beyond_the_exit() {
    for pass in
        ["Sprinkle(count: 2, spacing: 0)", r#"WalkSpawn(things: [("gem", 2)], min_distance: 0)"#]
    {
        let mut project = drawn("", "@...>.........", "", &format!("(pass: {pass})"));
        for seed in 0..20 {
            project.seed = seed;
            assert_eq!(warnings(&project), [""; 0], "{pass}");
        }
    }
}

#[test]
fn a_drop_past_a_key_is_a_trap_for_those_without_it() {
    let rows = "...@... ######. ######. ######. >...... #######";
    let things = r#"entities: [(what: "key", at: (0, 0)), (what: "lock", at: (2, 4))]"#;
    let level = drawn("moves: Platformer(),", rows, things, "").generate().unwrap();
    assert_eq!(level.verdict(), Verdict { solvable: Some(true), never_stuck: Some(false) });
    assert_eq!((Metric::named("traps").unwrap().of)(&level.analysis), 4.0);
    let cause = "a player can get stuck who drops from (5, 0) to (6, 4), and cannot fetch the red key \
                 for the red door at (2, 4); pass `drawn` (Drawing) made the trap";
    assert_eq!(level.warnings(), [cause]);
    let required = drawn("moves: Platformer(), require: [NeverStuck],", rows, things, "");
    assert_eq!(
        refusal(&required),
        format!("seed 0: NeverStuck cannot be met by any attempt: {cause}")
    );
}

#[test]
fn the_sentence_names_the_rooms_that_the_keys_went_on() {
    let rows = "#####...##### #####...##### #####...##### ######.###### \
                ...##...##... ......@....>. ...##...##...";
    let things = r#"entities: [(what: "small_key", at: (5, 4)), (what: "small_key", at: (7, 4)),
        (what: "small_lock", at: (6, 3)), (what: "small_lock", at: (4, 5)), (what: "small_lock", at: (8, 5))]"#;
    assert_eq!(
        drawn("", rows, things, "").generate().unwrap().analysis.how_to_get_stuck(),
        "a player can get stuck who spends both small keys on the doors to room 0 and room 1, and \
         has none for the door to room 3 at (8, 5)"
    );
}

#[test]
fn the_bound_gives_unknown_which_meets_no_requirement() {
    // Every other cell of a long corridor has a niche with a small key, or a small lock.
    let niche = |x: usize| {
        format!("(what: {:?}, at: ({}, 0)),", ["small_key", "small_lock"][x % 2], 2 * x + 1)
    };
    // Keys cannot be counted where a move cannot be undone.
    let one_way = r#"(what: "one_way", at: (3000, 1), heading: Right),"#;
    let things = format!("entities: [{one_way}{}]", String::from_iter((0..1500).map(niche)));
    let rows = format!("{} @{}>", "#".repeat(3002), ".".repeat(3000));
    let level = drawn("", &rows, &things, "").generate().unwrap();
    assert_eq!(level.verdict(), Verdict { solvable: None, never_stuck: None });
    assert!(!level.is_solvable());
    for requirement in ["Solvable", "NeverStuck", r#"Metric("traps", 0, 0)"#] {
        let error =
            refusal(&drawn(&format!("require: [{requirement}], attempts: 1,"), &rows, &things, ""));
        assert!(
            error.contains("stopped at its bound of 4 million sets of states; it would help"),
            "{error}"
        );
    }
}

#[test]
fn a_barrier_that_nothing_opens_is_named_with_its_pass_and_place() {
    let warned = |what: &str| {
        warnings(&drawn("", "@...>", &format!("entities: [(what: {what:?}, at: (2, 0))]"), ""))[0]
            .clone()
    };
    let pass = "pass `drawn` (Drawing): ";
    assert_eq!(
        warned("gate"),
        format!("{pass}nothing opens the gate at (2, 0), so it bars nothing")
    );
    assert_eq!(
        warned("lock"),
        format!("{pass}the red door at (2, 0) has no key, so it stays shut")
    );
    let things = r#"entities: [(what: "small_lock", at: (2, 0), pool: "crypt")]"#;
    let error = refusal(&drawn("require: [Solvable],", "@...>", things, ""));
    assert!(
        error.contains("; the pool `crypt` of the small lock at (2, 0) has no key;"),
        "{error}"
    );
    let error =
        Project::from_ron(r#"(tiles: [(name: "sea", glyph: '~', needs: "flipper")])"#).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("1:43: tiles[0].needs: unknown item `flipper`; the nearest is `flippers`"),
        "{error}"
    );
}

#[test]
fn an_element_hides_what_each_drawn_barrier_lacks() {
    let rows = "...#...#... .....@...>. ...#...#...";
    for barrier in ["lock", "gate", "small_lock", "switch_block"] {
        let things = format!("entities: [(what: {barrier:?}, at: (7, 1))]");
        let hide = r#"(pass: Element(name: "hidden_key"))"#;
        let level = drawn("require: [Solvable, NeverStuck, Complete],", rows, &things, hide)
            .generate()
            .unwrap();
        let (barrier, key) =
            (level.map().entity_on(Cell::new(7, 1)).unwrap(), level.entities().last().unwrap());
        assert!(
            barrier.is_barrier() && key.cell.x < 3 && level.warnings().is_empty(),
            "{barrier:?}"
        );
        assert_eq!(level.analysis.route().unwrap().events.len(), 2);
    }
}

#[test]
fn a_drawn_link_joins_a_lever_or_key_to_a_whole_gate_or_lock() {
    for (source, target, kind) in [
        ("lever", "gate", EntityKind::Prop),
        ("key", "lock", EntityKind::Lock),
        ("lever", "lock", EntityKind::Prop),
    ] {
        let things = format!(
            "links: [((0, 0), (2, 1))], entities: [(what: {source:?}, at: (0, 0)),
             (what: {target:?}, at: (2, 0), pair: 3), (what: {target:?}, at: (2, 1), pair: 3)]"
        );
        let level = drawn("", ".@.> ....", &things, "").generate().unwrap();
        let [_, _, opener, upper, lower] = level.entities() else {
            panic!("there are five entities")
        };
        assert!(level.warnings().is_empty() && opener.links() == [3, 4], "{source}");
        assert!([upper, lower].iter().all(|part| part.kind() == kind && part.opened_by() == [2]));
    }
    let stray = warnings(&drawn("", "@.>", "links: [((1, 0), (2, 0))]", ""));
    assert_eq!(stray, ["pass `drawn` (Drawing): a link ends on (1, 0), where nothing stands"]);
}

#[test]
fn a_way_round_a_lock_is_a_shortfall_that_names_both_passes() {
    let things = r#"entities: [(what: "key", at: (1, 0)), (what: "lock", at: (2, 0))]"#;
    let dig = |rows| format!(r#"(id: "dig", pass: Drawing(at: (1, 1), rows: [{rows:?}]))"#);
    assert_eq!(warnings(&drawn("", "@...> #####", things, &dig(".."))), [""; 0]);
    assert_eq!(
        refusal(&drawn("require: [Complete],", "@...> #####", things, &dig("..."))),
        "seed 0: Complete cannot be met by any attempt: pass `dig` (Drawing): it opened a way round \
         the red door at (2, 0), which pass `drawn` (Drawing) placed"
    );
}

#[test]
fn blame_falls_on_the_pass_that_a_designer_would_mend() {
    let vault = r######"(id: "vault", pass: Drawing(protect: true, entities: [(what: "gem", at: (2, 2))],
        rows: ["#####", "#...#", "#...#", "#...#", "#####"]))"######;
    let hall = r#"(id: "hall", pass: Drawing(at: (8, 1), rows: ["@..", "...", "..>"]))"#;
    for (more, blame) in [
        ("", "pass `vault` (Drawing) placed what cannot be reached"),
        (
            r#"(id: "ways", pass: Corridors)"#,
            "pass `ways` (Corridors) left floor apart; pass `vault` (Drawing) seals the floor at \
             (1, 1) in protected walls: draw a gap in them, or turn `protect` off",
        ),
    ] {
        let error = refusal(&project(&format!(
            "size: (12, 5), require: [Solvable], passes: [{vault}, {hall}, {more}]"
        )));
        assert!(error.ends_with(&format!("the gem cannot be reached; {blame}")), "{error}");
    }
}

#[test]
fn requiring_never_stuck_reruns_the_elements() {
    let stack = r#"passes: [(pass: Rooms(count: 14)), (pass: Corridors(loops: 0)), (pass: StartAndExit),
        (pass: LockAndKey(count: 2)), (pass: Element(name: "drop", count: 2))]"#;
    let (mut generator, mut stranding) = (Generator::plain(), 0);
    for seed in 0..40 {
        let [free, promised] = ["", "require: [NeverStuck],"].map(|require| {
            generator.run(&project(&format!("seed: {seed}, attempts: 1, {require} {stack}")))
        });
        assert_eq!(promised.analysis.verdict().never_stuck, Some(true), "seed {seed}");
        stranding += usize::from(free.analysis.traps().is_some());
    }
    assert!(stranding > 3, "only {stranding} levels had a trap without the requirement");
}

#[test]
fn the_example_in_the_manual_gives_the_warning_that_it_shows() {
    let page = include_str!("../../../docs/progression.md");
    let block = |fence| page.split(fence).nth(1).unwrap().split("```").next().unwrap().trim();
    let level = Project::from_ron(block("```ron")).unwrap().generate().unwrap();
    let warnings = level.warnings();
    assert!(warnings.len() == 1 && warnings[0].ends_with(block("```text")), "{warnings:?}");
}

#[test]
fn the_barrier_in_the_way_is_named_with_its_place() {
    let lock = |x| format!(r#"(what: "small_lock", at: ({x}, 0))"#);
    let key = |x| format!(r#"(what: "small_key", at: ({x}, 0))"#);
    let against = r#"(what: "one_way", at: (4, 0), heading: Left)"#.to_owned();
    for (things, barrier) in [
        (vec![key(1), lock(2), lock(4)], "the small lock at (4, 0)"),
        (vec![lock(2), key(4)], "the small lock at (2, 0)"),
        (vec![against], "the one-way door at (4, 0)"),
    ] {
        let level = drawn("", "@.....>", &format!("entities: [{}]", things.join(",")), "");
        let said = warnings(&level).concat();
        assert!(said.contains(&format!("cannot be reached; {barrier} bars the way;")), "{said}");
    }
}

#[test]
fn the_one_way_door_that_strands_a_player_is_named() {
    let level =
        drawn("", "...@.>", r#"entities: [(what: "one_way", at: (2, 0), heading: Left)]"#, "");
    assert!(
        warnings(&level)[0].contains("who goes through the one-way door at (2, 0), and has no way")
    );
}

#[test]
fn a_one_way_door_across_its_doorway_is_a_warning() {
    let said = |settings, heading| {
        let door = format!(r#"entities: [(what: "one_way", at: (2, 1), heading: {heading})]"#);
        warnings(&drawn(settings, "@.... ##.## ....>", &door, "")).concat()
    };
    assert!(said("", "Right").contains("the one-way door at (2, 1) can be entered from nowhere"));
    for settings in ["moves: Eight,", "grid: HexPointy,"] {
        assert!(said(settings, "Right").contains("(2, 1) can be entered from both sides"));
        assert_eq!(said(settings, "Down"), "");
    }
    assert_eq!(said("", "Down"), "");
}

#[test]
fn what_a_drawing_ignores_is_a_warning_before_and_after_generating() {
    for (things, reason) in [
        (
            r#"(what: "door", at: (0, 0))"#,
            "the `door` at (0, 0) is left out, since the `start` stands there",
        ),
        (
            r#"(what: "small_key", at: (1, 0), pair: 3)"#,
            "`pair` has no effect on the `small_key` at (1, 0)",
        ),
        (
            r#"(what: "gem", at: (1, 0), pool: "red")"#,
            "`pool` has no effect on the `gem` at (1, 0)",
        ),
    ] {
        let level = drawn("require: [Complete],", "@..>", &format!("entities: [{things}]"), "");
        let expected = vec![format!("pass `drawn` (Drawing): {reason}")];
        let foreseen = Vec::from_iter(level.warnings().into_iter().map(|it| it.message));
        assert_eq!((foreseen, warnings(&level)), (expected.clone(), expected));
    }
}
