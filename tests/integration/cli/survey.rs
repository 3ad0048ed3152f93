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

fn column(table: &str, name: &str) -> Vec<String> {
    let mut table = csv::Reader::from_reader(table.as_bytes());
    let index = table.headers().unwrap().iter().position(|own| own == name).unwrap();
    table.records().map(|row| row.unwrap()[index].to_owned()).collect()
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
    let columns = ",bot_won,bot_turns,bot_damage,solvable,never_stuck,depth,";
    assert!(report.lines().next().unwrap().contains(columns));
    assert_eq!(column(&report, "bot_won"), ["true"; 3]);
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
    assert!(
        read(folder.path(), "r.csv").lines().skip(1).all(|row| row.ends_with(",false,false,1"))
    );
    let report: Value = serde_json::from_str(&read(folder.path(), "r.json")).unwrap();
    assert!(report["summary"]["unsolvable"] == 5 && report["rows"][0]["solvable"] == false);
    for (project, status) in [("p.ron", 1), ("crypt", 0)] {
        let strict = levelloom(folder.path(), &format!("survey {project} --seeds 0..5 --strict"));
        assert_eq!(strict.status.code(), Some(status));
    }
}

#[test]
fn a_seed_fails_if_any_of_its_floors_does() {
    let folder = tempfile::tempdir().unwrap();
    let project = "(floors: 3, require: [Solvable, Complete], attempts: 2, passes: [
        (pass: Accrete), (pass: StartAndExit), (pass: LockAndKey(count: 60), depths: 3)])";
    fs::write(folder.path().join("p.ron"), project).unwrap();
    let run = |flags: &str| {
        let output = levelloom(folder.path(), &format!("survey p.ron --seeds 0..4 {flags}"));
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    };
    let (status, text) = run("--strict -o r.json -o r.csv");
    assert!(status == 1 && text.contains("4 seeds at 3 depths, 0 ok, 4 failed"), "{text}");
    assert!(text.contains("4 of 4 seeds failed. No seed meets Complete at depth 3"), "{text}");
    let report: Value = serde_json::from_str(&read(folder.path(), "r.json")).unwrap();
    let floors = report["summary"]["floors"].as_array().unwrap();
    assert_eq!(Vec::from_iter(floors.iter().map(|floor| floor["failed"].clone())), [0, 0, 4]);
    assert!(report["summary"]["failed"] == 4 && report["summary"]["troubles"][0]["depths"][0] == 3);
    assert_eq!(column(&read(folder.path(), "r.csv"), "depth").concat(), "123123123123");

    for (flags, status, expected) in [
        ("--depths 1..3", 0, "4 seeds at 2 depths, 4 ok"),
        ("--depth 2", 0, "4 seeds, 4 ok"),
        ("--depths 3,1", 1, "at depth 3"),
        ("--depths 2..5", 2, "--depths: there is no floor 4"),
        ("--depths 0", 2, "depths count from 1"),
        ("--depths 1 --depth 1", 2, "cannot be used with"),
    ] {
        let (actual, text) = run(flags);
        assert!(actual == status && text.contains(expected), "{flags}: {text}");
    }
}

#[test]
fn things_are_counted_by_name_on_each_floor_and_over_each_run() {
    let folder = tempfile::tempdir().unwrap();
    let levels = "descent --seeds 0..3 --depths 2,9,5";
    assert!(
        levelloom(folder.path(), &format!("survey {levels} -o r.json -o r.csv")).status.success()
    );
    levelloom(folder.path(), &format!("generate {levels} -o {{seed}}-{{depth}}.json"));
    let json = |name: &str| serde_json::from_str::<Value>(&read(folder.path(), name)).unwrap();
    let (report, table) = (json("r.json"), read(folder.path(), "r.csv"));
    let summary = &report["summary"];
    let names = summary["things"].as_object().unwrap().keys();
    let names =
        Vec::from_iter(names.filter(|it| it.starts_with("item:") || it.starts_with("enemy:")));
    assert!(names.len() > 3);
    for name in names {
        let count = |seed, depth| {
            let level = json(&format!("{seed}-{depth}.json"));
            let qualified = |it: &Value| format!("{}:{}", it["kind"], it["name"]).replace('"', "");
            level["entities"].as_array().unwrap().iter().filter(|it| qualified(it) == *name).count()
        };
        let counts = [0, 1, 2].map(|seed| [2, 9, 5].map(|depth| count(seed, depth)));
        assert!(column(&table, name).into_iter().eq(counts.concat().iter().map(usize::to_string)));
        let mut runs = counts.map(|floors| floors.iter().sum::<usize>());
        runs.sort_unstable();
        let spread = &summary["run"]["things"][name];
        assert_eq!([&spread["least"], &spread["median"], &spread["most"]], runs, "{name}");
        let deepest = &summary["floors"][2];
        let mean = deepest["things"][name]["mean"].as_f64().unwrap_or(0.0);
        assert_eq!(deepest["depth"], 9);
        assert_eq!((3.0 * mean).round() as usize, counts.iter().map(|it| it[1]).sum::<usize>());
    }
    let mean = |part: &Value, name: &str| part["metrics"][name]["mean"].as_f64().unwrap();
    assert!((mean(&summary["run"], "rooms") - 3.0 * mean(summary, "rooms")).abs() < 1e-6);
    assert!((mean(&summary["run"], "floor_share") - mean(summary, "floor_share")).abs() < 1e-6);
}

#[test]
fn a_things_name_stays_text_in_every_report() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "=<b>,\"&");
    let project = format!(
        r#"(size: (4, 1), items: [(name: {name:?})], passes: [(pass: Drawing(rows: ["@..>"],
            entities: [(what: {name:?}, at: (1, 0))]))])"#
    );
    fs::write(folder.path().join("p.ron"), project).unwrap();
    let output = levelloom(folder.path(), "survey p.ron --seeds 0..2 -o r.csv -o r.json -o r.html");
    let thing = format!("item:{name}");
    assert!(String::from_utf8_lossy(&output.stdout).contains(&thing), "{output:?}");
    assert_eq!(column(&read(folder.path(), "r.csv"), &thing), ["1", "1"]);
    let report: Value = serde_json::from_str(&read(folder.path(), "r.json")).unwrap();
    assert_eq!(report["rows"][1]["things"][&thing], 1);
    assert!(read(folder.path(), "r.html").contains("<td>item:=&lt;b&gt;,&quot;&amp;<td>1"));
}
