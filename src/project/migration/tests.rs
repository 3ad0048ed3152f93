use std::{fs, path::Path};

use crate::{Project, params::Tree, project::Address, project::ProjectText};

fn open(text: &str) -> Project {
    ProjectText::new("p", text).open().unwrap()
}

/// Loads `a.ron` from among files in memory.
fn load(project: &str, others: &[(&str, &str)]) -> Project {
    let files = [("a.ron", project)].into_iter().chain(others.iter().copied());
    Project::from_files(files.map(|(name, text)| (name, text.into()))).unwrap()
}

#[test]
fn every_frozen_project_gives_the_same_level_after_a_save() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format1");
    let mut paths =
        Vec::from_iter(fs::read_dir(frozen.join("samples")).unwrap().map(|it| it.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == "ron" || it == "loom"));
    paths.push(frozen.join("project.ron"));
    assert!(paths.len() > 25);
    for path in paths {
        let old = ProjectText::file(&path).unwrap();
        let project = old.load().unwrap();
        let mut saved = ProjectText::new("saved", &project.text_with_comments_of(old.text()));
        saved.folder = old.folder.clone();
        assert!(old.has_older_format() && !saved.has_older_format(), "{}", path.display());
        let reopened = saved.load().unwrap();
        assert!(reopened == project, "{}", path.display());
        let [before, after] = [project, reopened].map(|it| {
            it.generate().unwrap().export_to_memory("level.json").unwrap().remove(0).bytes
        });
        assert!(before == after, "{}", path.display());
    }
}

#[test]
fn the_old_defaults_are_written_out_however_a_project_was_stored() {
    let expected = open(
        r#"(format: 2, require: [], safe_rooms: [], patterns: [(flow: (nodes: [], links: []))], passes: [
            (pass: Flow(nodes: [], links: [])), (pass: Layout(prefab: "")), (pass: LockAndKey(spacing: 0)),
            (pass: Rewrite(rules: [])), (pass: Spread(table: [(size: (12, 40))])), (pass: Vaults(prefab: "")),
            (pass: Wfc(sample: [], wrap: false))])"#,
    );
    let kinds = ["Flow", "Layout", "LockAndKey", "Rewrite", "Spread", "Vaults", "Wfc"];
    let ron = kinds.map(|kind| format!("(pass: {kind})")).join(",");
    assert_eq!(open(&format!("(patterns: [(flow: ())], passes: [{ron}])")), expected);

    let json = kinds.map(|kind| format!(r#"{{"pass": {{"{kind}": {{}}}}}}"#)).join(",");
    let json = format!(r#"{{"format": 1, "patterns": [{{"flow": {{}}}}], "passes": [{json}]}}"#);
    assert_eq!(serde_json::from_str::<Project>(&json).unwrap(), expected);

    let mut pasted = Project::default();
    pasted.paste(&Address::in_stack(0), &format!("[{ron}]")).unwrap();
    assert_eq!(pasted.passes, expected.passes);

    let shared = ProjectText::new("shared", "(patterns: [(flow: ())])").shared().unwrap();
    assert_eq!(shared.patterns, expected.patterns);

    let newest = open(&format!("(format: 2, passes: [{ron}])"));
    assert!(newest.passes.iter().zip(&expected.passes).all(|(new, old)| new.pass != old.pass));
    for index in 0..kinds.len() {
        pasted.paste(&Address::in_stack(0), &newest.excerpt(index)).unwrap();
        assert_eq!(pasted.passes[0].pass, newest.passes[index].pass);
    }
}

#[test]
fn only_format_2_refuses_a_level_with_a_start_that_cannot_be_finished() {
    let generate = |head: &str, rows: &str| {
        open(&format!("({head} size: (3, 1), passes: [(pass: Drawing(rows: [{rows:?}]))])"))
            .generate()
    };
    assert!(generate("format: 2,", "@#>").unwrap_err().to_string().contains("Solvable"));
    assert!(generate("format: 2, require: [Solvable],", "...").is_err());
    let too_small = open("(format: 2, size: (4, 4), passes: [(pass: Flow), (pass: Layout)])");
    assert!(too_small.generate().unwrap_err().to_string().contains("Solvable"));
    for (head, rows) in [("", "@#>"), ("format: 2, require: [],", "@#>"), ("format: 2,", "...")] {
        assert!(!generate(head, rows).unwrap().is_solvable());
    }
}

#[test]
fn a_table_keeps_the_separator_and_the_header_that_were_guessed() {
    for (table, level, settings) in [
        ("0,1\n1,0", "", ""),
        ("0,0;1,0\n1,0;0,0", "", "separator: Semicolon"),
        ("A\tB\n0\t1", "every line", "separator: Tab"),
        ("A;B\n0;1\n1;0", "map 1", "separator: Semicolon, header: Row"),
        (",0,1\n0,0,1\n1,1,0\n2,0,0", "map 1", "header: RowAndColumn"),
    ] {
        let import = |format: u32, reading: &str| {
            let pass = format!(r#"Import(file: "a.csv", reading: ({reading}))"#);
            let text = format!(
                "(format: {format}, require: [], safe_rooms: [], size: (4, 4), passes: [(pass: {pass})])"
            );
            load(&text, &[("a.csv", table)])
        };
        assert_eq!(import(1, &format!("level: {level:?}")), import(2, settings), "{table}");
        let mut set = import(1, "");
        set.set("import.reading.level", &format!("{level:?}")).unwrap();
        assert_eq!(set, import(2, settings), "{table}");
    }
    let shared = r#"(prefabs: [(name: "room", file: "a.csv")])"#;
    let project = load(
        r#"(format: 2, include: ["b.ron"])"#,
        &[("b.ron", shared), ("a.csv", "0;0;0\n0;1;0\n0;0;0")],
    );
    let prefab = &project.include[0].file().unwrap().prefabs[0];
    assert_eq!(prefab.reading.separator, crate::import::Separator::Semicolon);
}

#[test]
fn a_tile_that_was_named_by_its_number_in_the_map_gets_its_number_in_the_tileset() {
    let map = r#"{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "name": "t"}, {"firstgid": 11, "name": "t"}],
        "layers": [{"type": "tilelayer", "name": "a", "width": 3, "height": 1, "data": [1, 2, 13]}]}"#;
    let import = |format: u32, mapping: &str| {
        let pass = format!(r#"Import(file: "a.tmj", mapping: [{mapping}])"#);
        load(
            &format!("(format: {format}, require: [], safe_rooms: [], passes: [(pass: {pass})])"),
            &[("a.tmj", map)],
        )
    };
    assert_eq!(
        import(1, r#"("t 1", "wall"), ("t:0", "floor"), ("u 2", "wall"), ("t 13", "wall")"#),
        import(2, r#"("t:0", "floor"), ("u 2", "wall"), ("t (2):2", "wall")"#)
    );
}

#[test]
fn a_file_without_a_format_is_of_the_first_and_a_newer_one_is_refused() {
    for (text, is_older) in [("()", true), ("(format: 1)", true), ("(format: 2)", false)] {
        assert_eq!(ProjectText::new("p", text).has_older_format(), is_older);
        assert!(ProjectText::new("shared", text).shared().is_ok());
        let saved = Tree::parse(&Project::from_ron(text).unwrap().text()).unwrap();
        assert_eq!(saved.field("format").unwrap().word, "2");
    }
    let newer = ProjectText::new("p", "(format: 3)");
    for error in [
        newer.shared().unwrap_err().to_string(),
        Project::default()
            .paste(&Address::in_stack(0), "(format: 3, passes: [])")
            .unwrap_err()
            .to_string(),
        serde_json::from_str::<Project>(r#"{"format": 3}"#).unwrap_err().to_string(),
    ] {
        assert!(error.contains("format 3 is newer"), "{error}");
    }
}

#[test]
fn a_name_that_is_also_a_piece_of_built_in_furniture_keeps_its_meaning() {
    for format in [1, 2] {
        let project = open(&format!(
            r#"(format: {format}, items: [(name: "chest")], tables: [(name: "table", entries: [(name: "chest")])],
            passes: [(pass: Rooms), (pass: Sprinkle(things: [("table", 1.0)], count: 5)), (pass: Furnish(others: ["hall", "barracks"], chance: 1.0))])"#
        ));
        let level = project.generate().unwrap();
        let items = level.entities().iter().filter(|it| it.kind() == crate::EntityKind::Item);
        assert_eq!(Vec::from_iter(items.map(|it| it.name.as_str())), ["chest"; 5]);
        assert!(level.entities().iter().any(|it| it.name == "cot"));
    }
}
