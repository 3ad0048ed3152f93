//! What other programs read from the command line, and what they load.

use std::fs;

use serde_json::{Value, json};

use super::Folder;

#[test]
fn every_format_is_printed_as_its_file_is_written() {
    let folder = Folder::new();
    for format in "json png txt tmx tmj tscn ldtk dd2vtt csv ron dot svg gif".split(' ') {
        let recipe = "generate crypt --cell-size 2 --gif-frames 2";
        let printed = folder.command(&format!("{recipe} --format {format}")).output().unwrap();
        assert_eq!(folder.run(&format!("{recipe} -o level.{format}")).status, 0);
        let written = folder.written();
        assert!(
            printed.status.success() && printed.stdout == written[&format!("level.{format}")],
            "{format}"
        );
        let warns = String::from_utf8_lossy(&printed.stderr).contains("needs the image");
        assert_eq!(warns, written.contains_key(&format!("level.{format}.png")), "{format}");
    }
}

#[test]
fn a_list_of_seeds_and_depths_prints_a_line_of_json_for_each_level() {
    let folder = Folder::new();
    let output = folder
        .output("generate descent --seeds 18446744073709551615,3 --depths 9,1..3 --format json");
    let levels =
        Vec::from_iter(output.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    let names = Vec::from_iter(
        levels.iter().map(|it| format!("{}/{}", it["seed"].as_str().unwrap(), it["depth"])),
    );
    let last = u64::MAX;
    assert_eq!(names.join(" "), format!("{last}/9 {last}/1 {last}/2 3/9 3/1 3/2"));
    assert_eq!(levels[3], folder.level_json("descent --seed 3 --depth 9"));
    folder.output("survey crypt --seeds 7,3 -o rows.csv");
    let rows = String::from_utf8(folder.written().remove("rows.csv").unwrap()).unwrap();
    assert_eq!(Vec::from_iter(rows.lines().map(|it| &it[..2])), ["se", "7,", "3,"]);
}

#[test]
fn what_cannot_be_printed_is_refused_and_nothing_is_printed() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("crypt --seeds 3,7 --format png", "only txt and json can print several levels"),
        ("crypt --format json -o a.json", "cannot be used with"),
        ("crypt --format jsno", "a similar value exists: 'json'"),
        ("hexkeep --format ldtk", "LDtk has no hex grids"),
        ("crypt --seeds 3,0..5", "3 is given twice"),
        ("descent --depths 3,11", "there is no floor 11"),
    ] {
        let run = folder.run(&format!("generate {flags}"));
        run.assert_tells(2, cause);
        assert_eq!(run.output, "");
    }
}

#[test]
fn check_gives_editors_each_finding_with_its_place() {
    let folder = Folder::with_project("(passes: [\n  (pass: Rooms(cuont: 3)),\n  (pass: Fil)])");
    fs::write(folder.0.path().join("idle.ron"), "(passes: [\n (pass: Fill, depths: 4)])").unwrap();
    let run = folder.run("check my.ron idle.ron gone.ron crypt --format json");
    assert_eq!((run.status, &*run.errors), (2, ""));
    let found: Vec<Value> = serde_json::from_str(&run.output).unwrap();
    let brief = |it: &Value| {
        let findings = it["diagnostics"].as_array().unwrap().iter();
        json!([
            it["project"],
            it["ok"],
            Vec::from_iter(findings.map(|it| [&it["severity"], &it["line"], &it["column"]]))
        ])
    };
    let expected = json!([
        ["my.ron", false, [["error", 2, 16], ["error", 3, 10]]],
        ["idle.ron", true, [["warning", 2, 2]]],
        ["gone.ron", false, [["error", null, null]]],
        ["crypt", true, []],
    ]);
    assert_eq!(Value::from_iter(found.iter().map(brief)), expected);
    let message = found[0]["diagnostics"][0]["message"].as_str().unwrap();
    folder.run("check my.ron").assert_tells(2, &format!("my.ron:2:16: {message}"));
}

#[test]
fn a_bundle_stands_in_for_its_project_and_replaces_only_another_bundle() {
    let folder =
        Folder::with_project(r#"(size: (4, 1), passes: [(pass: Import(file: "map.txt"))])"#);
    let path = |name: &str| folder.0.path().join(name);
    folder
        .run("bundle my.ron -o my.loom")
        .assert_tells(2, "my.ron:1:45: import.file: cannot read map.txt");
    fs::write(path("map.txt"), "@.>#").unwrap();
    fs::write(path("notes.md"), "mine").unwrap();
    folder.run("bundle my.ron -o notes.md").assert_tells(2, "add --force");
    folder.run("bundle my.ron -o my.ron --force").assert_tells(2, "it is the project");
    folder.run("bundle my.ron -o map.txt --force").assert_tells(2, "the project reads it");
    folder.output("bundle crypt -o my.json");
    assert_eq!(folder.output("generate my.json"), folder.output("generate crypt"));
    folder.output("bundle my.ron -o my.json");
    assert_eq!(folder.output("bundle my.ron").as_bytes(), folder.written()["my.json"]);

    fs::remove_file(path("map.txt")).unwrap();
    assert_eq!(folder.output("generate my.json"), "@.>#\n");
    folder.run("bundle my.json").assert_tells(2, "it comes from a bundle already");
    #[cfg(feature = "app")]
    folder.run("my.json").assert_tells(2, "open the project that it was made from");
}
