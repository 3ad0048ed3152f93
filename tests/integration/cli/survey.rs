//! `levelloom survey`, as a game's CI would run it.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

fn levelloom(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_levelloom"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn every_report_is_the_same_for_any_number_of_jobs() {
    let folder = tempfile::tempdir().unwrap();
    let [one, many] = [1, 5].map(|jobs| {
        let output = levelloom(
            folder.path(),
            &format!("survey crypt --seeds 3..60 --jobs {jobs} -o r.csv -o r.json -o r.html"),
        );
        assert!(output.status.success());
        (output.stdout, ["r.csv", "r.json", "r.html"].map(|name| read(folder.path(), name)))
    });
    assert!(one == many);
    assert!(
        one.1[0].starts_with("seed,ok,attempts,rooms,mandatory_rooms,")
            && one.1[0].lines().count() == 58
    );
}

#[test]
fn a_row_agrees_with_the_exported_level() {
    let folder = tempfile::tempdir().unwrap();
    for sample in ["temple", "burrow", "hexkeep"] {
        levelloom(folder.path(), &format!("survey {sample} --seeds 0..6 --depth 3 -o r.json"));
        levelloom(
            folder.path(),
            &format!("generate {sample} --seeds 0..6 --depth 3 -o {{seed}}.json"),
        );
        let report: Value = serde_json::from_str(&read(folder.path(), "r.json")).unwrap();
        assert_eq!(report["rows"].as_array().unwrap().len(), 6);
        for row in report["rows"].as_array().unwrap() {
            let level: Value = serde_json::from_str(&read(
                folder.path(),
                &format!("{}.json", row["seed"].as_str().unwrap()),
            ))
            .unwrap();
            let list = |name: &str| level[name].as_array().unwrap().iter();
            let count =
                |name: &str, kind: &str| list(name).filter(|own| own["kind"] == kind).count();
            assert_eq!(row["rooms"], count("regions", "room"));
            assert_eq!(row["dead_ends"], list("dead_ends").count());
            assert_eq!(row["loops"], list("links").count() + 1 - list("regions").count());
            assert_eq!(
                [&row["locks"], &row["enemies"], &row["items"]],
                ["key", "enemy", "item"].map(|kind| count("entities", kind))
            );
            let cells =
                Vec::from_iter(list("region_of").flat_map(|cells| cells.as_array().unwrap()));
            let floor = cells.iter().filter(|&&id| id != -1).count() as f64 / cells.len() as f64;
            assert!((row["floor_share"].as_f64().unwrap() - floor).abs() < 1e-6);
        }
    }
}

#[test]
fn a_metric_is_required_and_one_that_no_seed_meets_gives_the_range_seen() {
    let folder = tempfile::tempdir().unwrap();
    let run = |require: &str, command: &str| {
        let text = format!(
            r#"Project(name: "<b>&\"", passes: [(pass: Rooms(count: (3, 6)))], require: [{require}])"#
        );
        fs::write(folder.path().join("p.ron"), text).unwrap();
        let output = levelloom(folder.path(), command);
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(run(r#"Metric("rooms", 5, 6)"#, "survey p.ron --seeds 0..20 -o r.csv").0, 0);
    assert!(
        read(folder.path(), "r.csv")
            .lines()
            .skip(1)
            .all(|row| ["5", "6"].contains(&row.split(',').nth(3).unwrap()))
    );

    let (status, message) =
        run(r#"Metric("rooms", 8, 12)"#, "survey p.ron --seeds 0..20 -o r.csv -o r.html");
    assert!(
        status == 1 && message.contains(r#"No seed meets Metric("rooms", 8, 12): rooms was 3–6"#),
        "{message}"
    );
    assert!(read(folder.path(), "r.csv").contains("\n19,false,20,"));
    assert!(read(folder.path(), "r.html").contains("<h1>&lt;b&gt;&amp;&quot;</h1>"));
    assert!(
        run(r#"Metric("rooms", 8, 12)"#, "generate p.ron")
            .1
            .contains("not met in 20 attempts: rooms was 3–6")
    );

    for (require, command, expected) in [
        (r#"Metric("roms", 1, 2)"#, "check p.ron", "unknown metric `roms`; the nearest is `rooms`"),
        (r#"Metric("rooms", 3, 2)"#, "check p.ron", "the range is reversed"),
        ("", "survey p.ron --seeds 5..5", "empty or reversed"),
        ("", "survey p.ron --seeds 0..5 -o r.xls", "the formats are .csv, .json and .html"),
    ] {
        let (status, message) = run(require, command);
        assert!(status == 2 && message.contains(expected), "{message}");
    }
}

#[test]
fn the_bot_adds_three_columns() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        levelloom(folder.path(), "survey burrow --seeds 0..3 --depth 1 --bot -o r.csv")
            .status
            .success()
    );
    let report = read(folder.path(), "r.csv");
    let last_columns = ",traps,required_rooms,bot_won,bot_turns,bot_damage,solvable,never_stuck";
    assert!(report.lines().next().unwrap().ends_with(last_columns));
    assert!(report.lines().skip(1).all(|row| row.rsplit(',').nth(4) == Some("true")));
}

#[test]
fn unsolvable_levels_are_counted_though_nothing_is_required_and_fail_a_strict_survey() {
    let folder = tempfile::tempdir().unwrap();
    let passes = "(pass: Drawing(rows: [\"@#>\"]))";
    fs::write(folder.path().join("p.ron"), format!("(size: (3, 1), passes: [{passes}])")).unwrap();
    let lax = levelloom(folder.path(), "survey p.ron --seeds 0..5 -o r.csv -o r.json");
    assert!(
        lax.status.success()
            && String::from_utf8_lossy(&lax.stdout).contains("5 seeds, 5 not solvable, 0 ok")
    );
    assert!(read(folder.path(), "r.csv").lines().skip(1).all(|row| row.ends_with(",false,false")));
    let report: Value = serde_json::from_str(&read(folder.path(), "r.json")).unwrap();
    assert!(report["summary"]["unsolvable"] == 5 && report["rows"][0]["solvable"] == false);
    for (project, status) in [("p.ron", 1), ("crypt", 0)] {
        let strict = levelloom(folder.path(), &format!("survey {project} --seeds 0..5 --strict"));
        assert_eq!(strict.status.code(), Some(status));
    }
}
