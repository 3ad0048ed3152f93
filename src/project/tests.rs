use super::*;
use crate::params::{Rows, Slot, Tree, visit};

#[track_caller]
fn refusal(text: &str) -> String {
    Project::from_ron(text).expect_err("a refusal").to_string().replace("project:", "")
}

fn with_passes(passes: &str) -> String {
    format!("Project(passes: [\n{passes}\n])")
}

#[test]
fn art_stays_valid_without_the_passes_that_brought_its_tiles() {
    for (sample, removed, tile) in [
        ("descent", &["Lakes", "Bridges"][..], "water"),
        (
            "sanctum",
            &["Cycles", "Layout", "Furnish", "Quota", "Spawner", "Sprinkle", "Containers"],
            "pool",
        ),
    ] {
        let mut project = Project::sample(sample).unwrap();
        assert!(project.tile_set().with_name(tile).is_some());
        let is_kept = |node: &Node| !removed.contains(&node.pass.name());
        project.passes.retain(is_kept);
        Node::for_each(&mut project.passes, &mut |node| {
            if let AnyPass::Group(group) = &mut node.pass {
                group.passes.retain(is_kept);
            }
        });
        let reopened = Project::from_ron(&project.text()).unwrap();
        assert!(reopened.tile_set().with_name(tile).is_none());
        assert_eq!(reopened.art, project.art);
    }
}

#[test]
fn problems_are_named_with_their_place() {
    let cases = [
        ("(pass: Romos())", "2:8: unknown pass `Romos`; the nearest is `Rooms`"),
        ("(pass: Rooms(cuont: 3))", "2:14: unknown parameter `cuont`; the nearest is `count`"),
        (
            "(pass: Fill), (pass: Fill(tiel: 1))",
            "2:27: unknown parameter `tiel`; the nearest is `tile`",
        ),
        (
            "(pass: Rooms(count: (9, 4)))",
            "2:21: Rooms.count: the range (9, 4) is reversed; write (4, 9)",
        ),
        (
            "(pass: Rooms),\n(pass: Corridors(loops: 1.5))",
            "3:25: Corridors.loops: 1.5 is out of range: it must be from 0 to 1",
        ),
        (
            "(pass: Rooms),\n(pass: Corridors(loops: NaN))",
            "3:25: Corridors.loops: NaN is out of range: it must be from 0 to 1",
        ),
        (
            "(pass: Life(rule: \"B9/S2\"))",
            "2:19: life.rule: \"B9/S2\" is not a rule such as \"B3/S23\": '9' is not a count from 0 to 8",
        ),
        (
            "(pass: Noise), (pass: Blur(field: \"feld\"))",
            "2:35: blur.field: unknown field `feld`; the nearest is `field`",
        ),
        (
            "(pass: Blur)",
            "2:8: blur.field: there is no field `field` yet: put a pass such as Noise or FieldFromTiles above this one",
        ),
        (
            "(pass: Noise), (pass: Threshold(bands: [(0.5, \"wall\"),\n(0.2, \"floor\")]))",
            "3:1: threshold.bands[1]: the bands are not sorted from low to high: 0.2 follows 0.5",
        ),
        ("(pass: Rooms(count: 1.5))", "2:21: count: expected a whole number of 0 or more"),
        ("(pass: Rooms(count: (1, 2, 3)))", "2:21: count: a range is two numbers, such as (4, 9)"),
        ("(pass: Rooms(tag: \"a\", tag: \"b\"))", "2:24: pass: `tag` is given twice"),
        ("(pass: Rooms(spacing: -1))", "2:23: spacing: this number is negative or too large"),
        (
            "(id: \"a\"),\n(id: \"a\")",
            "3:6: passes[1].id: duplicate id `a`: each pass needs its own",
        ),
        (
            "(pass: Fill(tile: \"flor\"))",
            "2:19: fill.tile: unknown tile `flor`; the nearest is `floor`",
        ),
        (
            "(pass: Drawing(rows: [\"..\",\n\".x\"]))",
            "3:1: drawing.rows[1]: unknown glyph 'x': no tile has it (row 2, column 2)",
        ),
        (
            "(pass: Rooms),\n(id: \"locks\", pass: LockAndKey())",
            "3:21: locks: there is no start yet: put a StartAndExit pass above this one",
        ),
    ];
    for (passes, expected) in cases {
        assert_eq!(refusal(&with_passes(passes)), expected);
    }
}

#[test]
fn broken_files_are_refused_with_the_cause() {
    let cases = [
        (" // nothing\n", "1:1: the file is empty"),
        ("Project(\n  passes: [(pass: Rooms(", "2:24: the file ends before this bracket is closed"),
        ("Project(name: \"cut", "1:15: this quote is never closed"),
        ("Project(future: Thing, format: 3)", "1:32: format 3 is newer"),
        ("Project(size: 100000)", "1:15: size: expected values in round brackets"),
        ("Project(grid: \"Square\")", "1:15: grid: expected a name without quotes"),
        ("Project(size: (0, 5))", "1:15: size: 0 is out of range: it must be from 1 to 4096"),
        ("Project(size: (5, 100000))", "1:15: size: 100000 is out of range"),
        ("Project(grid: HexFlat, moves: Platformer)", "1:31: moves: Platformer works on square"),
        ("Project(tiles: [(name: \"a\", glyph: '#')])", "1:36: tiles[0].glyph: '#' is already"),
        ("Project(seed: 1 depth: 2)", "1:17: expected a comma before this"),
        ("Project(seed = 1)", "1:14: a name and its value have `:` between them"),
        ("Project(seed: , depth: 2)", "1:15: found `,` where a value should be"),
        ("Project() Project()", "1:11: this stands outside all brackets"),
        ("Project(format: 1, format: 1)", "1:17: `format` is given twice"),
        ("Project(format: 0)", "1:17: format: expected a whole number from 1 to 2"),
        (
            "Project(palette: (glow: 0,5))",
            "1:27: palette: expected a parameter's name, and found `5`",
        ),
        ("Project(grid: Square(1))", "1:15: grid: `Square` takes no parameters"),
        ("Project(require: [Metric(1)])", "1:19: require: expected 3 values without names"),
        ("Level(seed: 1)", "1:1: expected parameters in round brackets"),
        (&"(".repeat(100_000), "1:33: brackets nest deeper than the limit of 32"),
        (&with_passes(&"(),".repeat(257)), "2:769: passes[256]: the limit is 256 passes"),
    ];
    for (text, expected) in cases {
        assert!(refusal(text).starts_with(expected), "{}", refusal(text));
    }
}

#[test]
fn no_cut_or_damaged_sample_causes_a_panic() {
    let text = Project::sample("crypt").unwrap().text().replace("Crypt", "é/*\\\"");
    let text = text.replace("StartAndExit()", "StartAndExit");
    for (at, letter) in text.char_indices().filter(|&(at, _)| at + 2 < text.len()) {
        assert!(Project::from_ron(&text[..at]).is_err());
        for stray in ["", "é", "\"", "/", ":", "'", "r#", "\r"] {
            let damaged = [&text[..at], stray, &text[at + letter.len_utf8()..]].concat();
            if let Err(error) = Project::from_ron(&damaged) {
                assert!(error.to_string().starts_with("project:"), "{error}");
            }
        }
    }
}

#[test]
fn people_may_write_it_in_several_ways() {
    let clean = with_passes("(id: \"rooms\", pass: Rooms(count: (5, 5))),\n(pass: Corridors())");
    let expected = Project::from_ron(&clean).unwrap();
    for variant in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace("(5, 5)", "5").replace("Corridors()", "Corridors /* ) */"),
        clean.replace("id: \"rooms\", ", "").replace("Project", "// A note.\n"),
    ] {
        assert_eq!(Project::from_ron(&variant).unwrap(), expected);
    }
}

#[test]
fn every_notation_of_ron_means_the_same() {
    let plain = r#"(name: "a\\b", seed: 16, tiles: [(name: "t", glyph: '"', needs: "gem")], passes: [
        (pass: Rooms(count: (4, 9)), seed: 1000, depths: (2, 3), only_in: Rect(at: (1, 2)))])"#;
    let ornate = r##"#![enable(implicit_some)] #![enable(unwrap_variant_newtypes)]
        Project (r#name: r#"a\b"#, seed: 0x10,
            tiles: [Tile(name: "\u{74}", glyph: "\"", needs: Some("gem",), properties: {},)],
            passes: [Node(pass: r#Rooms /* ( */ (count: [4, 9]), seed: Some(1_000), depths: Some(2, 3),
                only_in: Some(Rect(at: (+1, 2))))], art: None) // The end."##;
    let [plain, ornate] = [plain, ornate].map(|text| ProjectText::new("p", text).open().unwrap());
    assert_eq!(plain, ornate);
}

#[test]
fn each_misspelt_key_in_a_sample_is_one_problem_at_that_key() {
    for sample in samples::LEVELS {
        let source = samples::source(sample.name).unwrap();
        let mut keys = Vec::new();
        Tree::parse(source.text()).unwrap().visit(&mut |value| {
            // The keys of `properties` are in quotes, and may be anything.
            if value.key.as_ref().is_some_and(|key| !key.starts_with('"')) {
                keys.push(value.key_at);
            }
        });
        assert!(keys.len() > 10);
        for at in keys.into_iter().step_by(3) {
            let (before, after) = source.text().split_at(at);
            let error = refusal(&format!("{before}x{after}"));
            let (line, column) =
                (before.split('\n').count(), before.rsplit('\n').next().unwrap().len() + 1);
            assert!(
                error.starts_with(&format!("{line}:{column}: unknown parameter `x")),
                "{error}"
            );
            assert_eq!(error.lines().count(), 1, "{error}");
        }
    }
}

#[test]
fn all_problems_are_listed_except_those_that_another_may_cause() {
    let text = "(require: [Solvible,
        Complet], passes: [(pass: Blur),
        (pass: Rooms(spacing: 0, cuont: 3)), (pass: Fill(tile: \"flor\")),
        (pass: Noise(inot: \"height\" /* a, b */, octaves: 2)),
        (pass: Blur(field: \"height\")),
        Rooms(),
    ])";
    let error = refusal(text);
    let lines = Vec::from_iter(error.lines().map(|line| line.split(':').next().unwrap()));
    assert_eq!(lines, ["1", "2", "2", "3", "3", "3", "4", "6"], "{error}");
}

#[test]
fn a_save_keeps_each_comment_with_its_value() {
    let written = r#"// The cellar.
Project(
    format: 2,
    seed: 1, // A good one.
    floors: 1, // At its default.
    passes: [
        /* First
           the rooms. */
        (pass: Rooms(count: 5 /* few */)),
        // Soon gone.
        (id: "edge", pass: Border),
        (id: "ways", pass: Corridors), // Last.
        // No more.
    ],
)
// The end.
"#;
    let mut project = Project::from_ron(written).unwrap();
    project.passes.remove(1);
    project.passes.swap(0, 1);
    project.seed = 2;
    let saved = project.text_with_comments_of(written);
    for part in [
        "// The cellar.\n// At its default.\nProject(\n",
        "    seed: 2, // A good one.\n",
        "    // Soon gone.\n    passes: [\n        (id: \"ways\", pass: Corridors()), // Last.\n        // No more.\n",
        "        /* First\n           the rooms. */\n        (\n            id: \"rooms\",",
        "                count: 5, /* few */\n",
        ")\n// The end.\n",
    ] {
        assert!(saved.contains(part), "{part} is not in {saved}");
    }
    assert_eq!(ProjectText::new("saved", &saved).open().unwrap(), project);
    assert_eq!(
        project.text_with_comments_of(&project.text_with_comments_of(&saved)).len(),
        saved.len()
    );
}

#[test]
fn no_comment_is_lost_wherever_it_stands() {
    let plain = r#"Project ( seed : 1 , tiles : [ ] , art : None , items : [ ( name : "a" , properties : { "b" : 1 } ) ] ,
        passes : [ ( pass : Rooms ( count : ( 5 , 5 ) ) , depths : Some ( 1 , 2 ) , seed : Some ( 3 ) ) , ( pass : Fill ) ] ) "#;
    for comment in ["// note\n", "\n// note\n", "/* note\n// */"] {
        let written = plain.replace(' ', comment);
        let project = Project::from_ron(&written).unwrap();
        let saved = project.text_with_comments_of(&written);
        assert_eq!(saved.matches("note").count(), plain.matches(' ').count(), "{saved}");
        assert_eq!(Project::from_ron(&saved).unwrap(), project);
    }
}

#[test]
fn a_project_goes_through_json_and_ron_by_serde() {
    let mut projects = examples::all();
    projects.extend(samples::all().map(|sample| Project::sample(sample.name).unwrap()));
    let odd = r#"(seed: 18446744073709551615, passes: [(pass: Rooms(shapes: ()))],
        props: [(name: "a", properties: {"Loot": 0.1}), (name: "b", properties: {"Loot": "None"})])"#;
    projects.push(ProjectText::new("odd", odd).open().unwrap());
    for project in projects {
        let (json, ron) =
            (serde_json::to_string(&project).unwrap(), ron::to_string(&project).unwrap());
        assert_eq!(serde_json::from_str::<Project>(&json).unwrap(), project);
        assert_eq!(ron::from_str::<Project>(&ron).unwrap(), project);
    }
    let error =
        serde_json::from_str::<Project>(r#"{"passes": [{"pass": {"Romos": {}}}]}"#).unwrap_err();
    assert!(error.to_string().starts_with("unknown pass `Romos`"), "{error}");
}

#[test]
fn any_name_may_go_without_its_empty_brackets() {
    let [bare, whole] = ["", "()"].map(|brackets| {
        let passes = format!("(pass: Noise{brackets}), (pass: Cutout(shape: Spiral{brackets}))");
        Project::from_ron(&with_passes(&passes)).unwrap()
    });
    assert_eq!(bare, whole);
}

#[test]
fn save_then_load_changes_nothing() {
    let mut every_pass =
        Project { name: "a&<\"é\\\n".into(), seed: u64::MAX, ..Project::default() };
    for mut pass in AnyPass::all() {
        visit(&mut pass, &mut |_, hint, slot| match slot {
            Slot::Number(number) => number.set(hint.hard.unwrap().1),
            Slot::Range(ends) | Slot::Pair(ends) => {
                ends.iter_mut().for_each(|end| end.set(hint.hard.unwrap().1))
            }
            Slot::Flag(flag) => **flag = !**flag,
            Slot::Rows(rows) => **rows = Rows(vec!["# .".into(), "\"\\".into()]),
            Slot::Optional(optional) => optional.set_present(true),
            Slot::List(list) => _ = list.push_default(),
            _ => {}
        });
        let id = every_pass.unused_id(&pass);
        every_pass.passes.push(Node { id, pass, seed: Some(5), ..Node::default() });
    }
    Node::give_ids(&mut every_pass.passes, Default::default());
    let samples = samples::all().map(|sample| Project::sample(sample.name).unwrap());
    for project in samples.chain([every_pass, Project::default()]) {
        assert_eq!(ProjectText::new("saved", &project.text()).open().unwrap(), project);
    }
}

#[test]
fn a_saved_pass_takes_one_line_and_a_drawing_one_for_each_row() {
    let passes = r#"(pass: Rooms(count: 5, size: (4, 9))), (pass: Drawing(rows: ["@.", ".>"]))"#;
    let saved = Project::from_ron(&with_passes(passes)).unwrap().text();
    assert!(saved.contains("\n        (id: \"rooms\", pass: Rooms(count: 5)),\n"), "{saved}");
    assert!(saved.contains("\"@.\",\n                    \".>\",\n"), "{saved}");
}

#[test]
fn every_number_has_a_hard_range() {
    let passes = AnyPass::all().map(|pass| Node { pass, ..Node::default() }).collect();
    let moves = Moves::all().last().unwrap();
    visit(
        &mut Project { passes, moves, ..Project::default() },
        &mut |path, hint, slot| match slot {
            Slot::Number(_) | Slot::Range(_) | Slot::Pair(_) => {
                assert!(hint.hard.is_some(), "{path:?}")
            }
            // A kept part holds an earlier one, and so on without end.
            Slot::List(list) if path.len() < 12 => _ = list.push_default(),
            Slot::Optional(optional) => optional.set_present(true),
            _ => {}
        },
    );
}

#[test]
fn set_changes_one_parameter_or_nothing() {
    let mut project = Project::from_ron(&with_passes("(pass: Fill), (pass: Rooms)")).unwrap();
    for (name, value) in [("fill.tile", "wall"), ("rooms.shapes.round", "0"), ("rooms.seed", "3")] {
        project.set(name, value).unwrap();
    }
    let passes = r#"(pass: Fill(tile: "wall")), (pass: Rooms(shapes: (round: 0)), seed: 3)"#;
    let expected = Project::from_ron(&with_passes(passes)).unwrap();
    for (name, value, message) in [
        ("room.count", "1", "room.count: unknown pass id `room`; the nearest is `rooms`"),
        ("rooms.cont", "1", "rooms.cont: unknown parameter `cont`; the nearest is `count`"),
        ("rooms.spacing", "0", "rooms.spacing: 0 is out of range: it must be from 1 to 32"),
    ] {
        assert_eq!(project.set(name, value).unwrap_err().to_string(), message);
    }
    assert_eq!(project, expected);
}

#[test]
fn in_another_folder_a_target_stays_where_it_was_and_an_unnamed_file_unnamed() {
    let text = r#"(art: (image: ""), exports: [(path: "not-made-yet/level.json")])"#;
    let mut project = ProjectText::new("project", text).open().unwrap();
    let folder = tempfile::tempdir().unwrap();
    project.rebase_links(Path::new("."), folder.path());
    assert_eq!(
        files::simplified(&folder.path().join(&project.exports[0].path)),
        files::simplified(&std::env::current_dir().unwrap().join("not-made-yet/level.json"))
    );
    assert_eq!(project.art.unwrap().image.path, "");
}

#[test]
fn a_comment_ends_at_a_bare_carriage_return() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my.ron"), "// Mine\r(seed: 5,\r)").unwrap();
    assert_eq!(Project::load(folder.path().join("my.ron")).unwrap().seed, 5);
}

#[test]
fn every_file_that_a_pass_declares_is_read_listed_and_moved_with_the_project() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    let mut passes_with_files = 0;
    for mut pass in AnyPass::all() {
        let mut has_file = false;
        visit(&mut pass, &mut |_, _, slot| {
            if let Slot::File(file) = slot {
                (*file.path_mut(), has_file) = ("absent.txt".into(), true);
            }
        });
        if !has_file {
            continue;
        }
        passes_with_files += 1;
        let mut project =
            Project { passes: vec![Node { pass, ..Node::default() }], ..Project::default() };
        project.read_links(folder.path());
        let refusal = project.validate().unwrap_err().to_string();
        assert!(refusal.ends_with("absent.txt: there is no such file"), "{refusal}");
        project.rebase_links(folder.path(), &inner);
        assert_eq!(project.inputs(), [inner.join("../absent.txt")]);
    }
    assert!(passes_with_files >= 2);
}

#[test]
fn a_record_that_is_given_in_part_takes_the_rest_from_its_own_defaults() {
    let text = with_passes(
        "(pass: Rooms(shapes: (round: 9, cross: 9))), (pass: Noise), (pass: Threshold)",
    );
    let mut project = Project::from_ron(&text).unwrap();
    project.set("rooms.shapes", "(cross: 5)").unwrap();
    project.set("threshold.bands", r#"[(0.2, "floor")]"#).unwrap();
    let expected = r#"(pass: Rooms(shapes: (cross: 5))), (pass: Noise), (pass: Threshold(bands: [(0.2, "floor")]))"#;
    assert_eq!(project, Project::from_ron(&with_passes(expected)).unwrap());
    assert!(project.text().contains("Rooms(shapes: (cross: 5.0))"));
}
