//! The `levelloom` program, run as a user would run it.

#[cfg(unix)]
mod faults;
mod floors;
mod import;
#[cfg(target_os = "linux")]
mod oversized;
mod programs;
mod replacing;
mod survey;
mod worlds;

use std::{collections::BTreeMap, fs, io, process::Command};

use serde_json::{Value, json};
use tempfile::TempDir;

const CRYPT: &str = include_str!("../../../projects/crypt.ron");
/// Some seeds have this many locks and some do not.
const HIT_OR_MISS: &str = "(attempts: 1, require: [Complete], passes: [
    (pass: Rooms), (pass: Corridors), (pass: StartAndExit), (pass: LockAndKey(count: 5))])";
const SHORT_OF_ROOMS: &str = "(size: (14, 14), passes: [(pass: Rooms(count: 50))])";

/// An empty folder to run the program in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    status: i32,
    output: String,
    errors: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let finished = command.output().unwrap();
        Self {
            status: finished.status.code().expect("no signal ends the program"),
            output: String::from_utf8(finished.stdout).unwrap(),
            errors: String::from_utf8(finished.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn assert_tells(&self, status: i32, message: &str) {
        assert!(self.status == status && self.errors.contains(message), "{message}\n{self:#?}");
    }
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With one project, `my.ron`.
    fn with_project(contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        fs::write(folder.0.path().join("my.ron"), contents).unwrap();
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_levelloom"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// The output of a run that must succeed without a warning.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert!(run.status == 0 && !run.errors.contains("warning:"), "{arguments}\n{run:#?}");
        run.output
    }

    #[track_caller]
    fn level_json(&self, recipe: &str) -> Value {
        self.output(&format!("generate {recipe} -o level.json"));
        serde_json::from_slice(&self.written()["level.json"]).unwrap()
    }

    fn edit(&self, name: &str, edit: impl FnOnce(String) -> String) {
        let path = self.0.path().join(name);
        fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    }

    /// Every file but the project, by name.
    fn written(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        entries
            .filter(|entry| entry.path().is_file() && entry.file_name() != "my.ron")
            .map(|entry| {
                (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
            })
            .collect()
    }
}

fn entities<'a>(level: &'a Value, kind: &str) -> Vec<&'a Value> {
    level["entities"].as_array().unwrap().iter().filter(|entity| entity["kind"] == kind).collect()
}

#[test]
fn a_map_is_printed_unless_a_file_takes_it() {
    let folder =
        Folder::with_project(r#"(size: (5, 2), passes: [(pass: Drawing(rows: ["@..>"]))])"#);
    assert_eq!(folder.output("generate my.ron"), "@..>#\n#####\n");
    assert_eq!(folder.output("generate my.ron -o map.txt -o map.PNG --cell-size 7"), "");
    let files = folder.written();
    assert_eq!(files["map.txt"], b"@..>#\n#####\n");
    let picture = png::Decoder::new(io::Cursor::new(&files["map.PNG"])).read_info().unwrap();
    assert_eq!(picture.info().size(), (35, 14));
}

#[test]
fn overlays_change_a_picture_and_are_a_warning_without_one() {
    let folder = Folder::new();
    folder.output("generate crypt -o plain.png");
    folder.output("generate crypt -o marked.png --overlay mandatory,path");
    assert!(folder.written()["plain.png"] != folder.written()["marked.png"]);
    folder.run("generate crypt --overlay path").assert_tells(0, "apply only to a picture");
}

#[test]
fn flags_replace_what_the_project_says() {
    let level = Folder::new().level_json(&format!(
        "crypt --seed {} --size 90x70 --set locks.count=3 --set guards.reward=gem",
        u64::MAX
    ));
    assert_eq!(level["seed"], "18446744073709551615");
    assert_eq!([&level["width"], &level["height"]], [90, 70]);
    assert_eq!(entities(&level, "key").len(), 3);
    assert_eq!(entities(&level, "item")[0]["name"], "gem");
}

#[test]
fn a_project_reads_the_same_however_an_editor_saved_it() {
    let expected = Folder::new().output("generate crypt");
    let windows = format!("\u{feff}{}", CRYPT.replace("\r\n", "\n").replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [CRYPT.as_bytes(), windows.as_bytes(), &utf16] {
        assert_eq!(Folder::with_project(contents).output("generate my.ron"), expected);
    }
}

#[test]
fn a_bad_project_gets_its_cause_and_place_from_every_command() {
    let cases = [
        ("(passes: [\n(pass: Romos())])", "2:8: unknown pass `Romos`; the nearest is `Rooms`"),
        ("\u{feff}(passes: [\r\n(pass: Rooms(cuont: 3))])", "2:14: unknown parameter `cuont`"),
        ("(passes: [\n(pass: Corridors(loops: 7))])", "2:25: Corridors.loops: 7 is out of range"),
        ("(passes: [\n(pass: Rooms(size: (9, 4)))])", "2:20: Rooms.size: the range (9, 4) is rev"),
        ("(passes: [(id: \"a\"),\n(id: \"a\")])", "2:6: passes[1].id: duplicate id `a`"),
        ("(passes: [\nRooms()])", "2:1: passes: an entry is written `(pass: Rooms(…))`"),
        (
            "(passes: [\n(pass: LockAndKey())])",
            "2:8: lock_and_key: there is no start yet: put a StartAndExit",
        ),
        ("(format: 99)", "1:10: format 99 is newer"),
        ("", "1:1: the file is empty"),
        ("(passes: [\n(pass: Roo", "2:1: the file ends before this bracket is closed"),
        ("(size: (0, 9))", "1:8: size: 0 is out of range: it must be from 1 to 4096"),
        ("(size: (9, 100000))", "1:8: size: 100000 is out of range"),
    ];
    for (project, message) in cases {
        let folder = Folder::with_project(project);
        for command in ["check my.ron", "frames my.ron", "generate my.ron -o level.json"] {
            folder.run(command).assert_tells(2, &format!("error: my.ron:{message}"));
        }
        assert!(folder.written().is_empty());
    }
}

#[test]
fn bad_usage_gets_its_cause_and_writes_nothing() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("folder.json")).unwrap();
    let cases = [
        ("--size 0x5", "each side from 1 to 4096"),
        ("--size 100000x5", "each side from 1 to 4096"),
        ("--seed -1", "expected a whole number from 0 to"),
        ("--depth 0", "depth: 0 is out of range"),
        ("--seeds 5..2", "empty or reversed"),
        ("--seeds -1..2", "expected a range of seeds"),
        ("--seeds 0..2", "put {seed} in its name"),
        ("--until room", "unknown pass id `room`; the nearest is `rooms`"),
        ("--frame 99999", "--frame 99999: seed 7 has"),
        ("--set rooms", "expected a setting such as"),
        ("--set rooms.cont=1", "unknown parameter `cont`; the nearest is `count`"),
        ("--set rooms.count=(9,4)", "the range (9, 4) is reversed"),
        ("--set rooms.count=4,9", "--set rooms.count: cannot read `4,9`"),
        ("--set ends.enabled=false", "put a StartAndExit pass above this one"),
        ("-o missing/level.json", "the folder missing does not exist"),
        ("-o folder.json", "cannot write folder.json: it is a folder"),
        ("-o level", "it has no extension; the formats are .json"),
        ("-o level.jsn", "`.jsn` is not a format"),
        ("-o level.png --cell-size 1000", "choose a smaller cell size"),
    ];
    for (flags, message) in cases {
        folder.run(&format!("generate crypt -o first.txt {flags}")).assert_tells(2, message);
        assert!(folder.written().is_empty(), "{flags}");
    }
}

#[test]
fn a_misspelt_name_gets_the_nearest() {
    for (arguments, message) in [
        ("genrate crypt", "unknown command `genrate`; the nearest is `generate`"),
        ("pases", "unknown command `pases`; the nearest is `passes`"),
        ("passes Romos", "unknown pass `Romos`; the nearest is `Rooms`"),
        ("generate crpyt", "no file crpyt, and unknown sample `crpyt`; the nearest is `crypt`"),
    ] {
        Folder::new().run(arguments).assert_tells(2, message);
    }
}

#[test]
fn a_read_only_file_stops_the_run_before_any_is_written() {
    let folder = Folder::new();
    let path = folder.0.path().join("kept.txt");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    folder
        .run("generate crypt -o new.txt -o kept.txt")
        .assert_tells(2, "kept.txt: it is read-only");
    assert_eq!(folder.written(), [("kept.txt".into(), b"old".into())].into());
}

#[test]
fn an_unmet_requirement_is_status_1_and_writes_nothing() {
    let folder = Folder::new();
    let run = folder.run("generate crypt --set locks.count=99 -o level.json");
    run.assert_tells(1, "Complete was not met in 20 attempts: pass `locks` (LockAndKey)");
    assert!(folder.written().is_empty());
}

#[test]
fn what_no_requirement_forbids_is_a_warning() {
    let folder = Folder::with_project(SHORT_OF_ROOMS);
    for command in ["generate", "generate --until rooms", "generate --frame 0", "frames"] {
        let run = folder.run(&format!("{command} my.ron"));
        run.assert_tells(0, "warning: pass `rooms` (Rooms): placed");
        run.assert_tells(0, "warning: not solvable: there is no start");
    }
}

#[test]
fn a_batch_is_the_same_for_any_number_of_jobs() {
    let [one, many] = [1, 5].map(|jobs| {
        let folder = Folder::new();
        folder.output(&format!("generate crypt --seeds 3..15 --jobs {jobs} -o {{seed}}.json"));
        folder.written()
    });
    assert!(one == many);
    assert_eq!(one.len(), 12);
    let alone = Folder::new().level_json("crypt --seed 14");
    assert!(serde_json::from_slice::<Value>(&one["14.json"]).unwrap() == alone);
}

#[test]
fn a_batch_carries_on_past_a_seed_that_fails() {
    let folder = Folder::with_project(HIT_OR_MISS);
    let run = folder.run("generate my.ron --seeds 0..150 --jobs 1 -o {seed}.txt");
    let files = folder.written();
    assert!((1..150).contains(&files.len()), "{} seeds succeeded", files.len());
    run.assert_tells(1, &format!("{} of 150 seeds failed", 150 - files.len()));
    for seed in 0..150 {
        let failed = run.errors.contains(&format!("error: seed {seed}: Complete was not met"));
        assert_ne!(failed, files.contains_key(&format!("{seed}.txt")), "seed {seed}");
    }
}

#[test]
fn a_batch_carries_on_past_a_seed_that_lacks_the_frame() {
    let folder = Folder::with_project("(passes: [(pass: Rooms(count: (1, 20)))])");
    let run = folder.run("generate my.ron --seeds 0..150 --jobs 1 --frame 10 -o {seed}.txt");
    let written = folder.written().len();
    assert!(written > 0);
    run.assert_tells(2, &format!("{} of 150 seeds failed", 150 - written));
}

#[test]
fn frames_are_numbered_from_0_and_end_where_their_passes_do() {
    let folder = Folder::new();
    let mut last_frames = BTreeMap::new();
    let listing = folder.output("frames crypt");
    for (index, line) in listing.lines().enumerate() {
        let [number, id, caption] = line.split('\t').collect::<Vec<_>>().try_into().unwrap();
        assert!(number == index.to_string() && !caption.is_empty(), "{line}");
        last_frames.insert(id, index);
    }
    let at_frame = |frame: usize| folder.level_json(&format!("crypt --frame {frame}"));
    assert!(at_frame(listing.lines().count() - 1) == folder.level_json("crypt"));
    for (id, frame) in last_frames {
        assert!(at_frame(frame) == folder.level_json(&format!("crypt --until {id}")), "{id}");
    }
    let before_locks = folder.level_json("crypt --until ends");
    assert_eq!(["start", "lock"].map(|kind| entities(&before_locks, kind).len()), [1, 0]);
}

#[test]
fn check_reports_on_every_project() {
    let run = Folder::with_project(SHORT_OF_ROOMS).run("check crypt missing.ron . my.ron");
    run.assert_tells(2, "cannot read missing.ron");
    run.assert_tells(2, "cannot read .: it is a folder");
    assert_eq!(run.output, "crypt: ok\nmy.ron: ok\n");
}

#[test]
fn check_reports_every_mistake_that_it_can() {
    let folder = Folder::with_project(
        "(passes: [
            (pass: Rooms(cuont: 3, size: (9, 4))),
            (pass: Corridors(lops: 0.5)),
            (pass: LockAndKey()),
        ])",
    );
    let run = folder.run("check my.ron");
    let lines = Vec::from_iter(run.errors.lines().filter_map(|line| line.split(':').nth(2)));
    assert_eq!((run.status, lines), (2, vec!["2", "2", "3", "4"]), "{run:#?}");
}

#[test]
fn passes_lists_parameters_with_their_defaults_and_ranges() {
    let folder = Folder::new();
    let (all, rooms) = (folder.output("passes"), folder.output("passes rooms"));
    assert!(rooms.starts_with("Rooms (Structure): "), "{rooms}");
    assert!(rooms.contains("\n  spacing: 3  [1 to 32]\n"), "{rooms}");
    assert!(
        all.contains(&rooms) && all.contains("LockAndKey (") && !rooms.contains("LockAndKey (")
    );
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let into_closed_pipe = |arguments| {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        Run::of(Folder::new().command(arguments).stdout(writer))
    };
    for arguments in ["generate crypt", "generate crypt --seeds 0..9", "frames crypt", "passes"] {
        let run = into_closed_pipe(arguments);
        assert_eq!((run.status, run.errors.as_str()), (0, ""), "{arguments}");
    }
    into_closed_pipe("check crypt missing.ron").assert_tells(2, "cannot read missing.ron");
    let batch = "generate crypt --seeds 1..40 --set locks.count=12";
    assert!(Folder::new().run(batch).errors.starts_with("error: seed 1: "));
    into_closed_pipe(batch).assert_tells(1, "seeds failed");
    into_closed_pipe("frames crypt --set locks.count=99").assert_tells(1, "Complete was not met");
}

#[test]
fn level_json_describes_a_drawn_level() {
    let folder = Folder::with_project(
        r#"(name: "A \"hall\"", seed: 5, size: (4, 2), passes: [(pass: Drawing(rows: ["@.>"]))])"#,
    );
    let level = folder.level_json("my.ron");
    let expected = json!({
        "format": 1, "name": "A \"hall\"", "seed": "5", "grid": "square", "moves": "four",
        "width": 4, "height": 2, "cells": [[1, 1, 1, 0], [0, 0, 0, 0]],
        "region_of": [[0, 0, 0, -1], [-1, -1, -1, -1]],
        "links": [], "dead_ends": [], "elements": [], "fields": {},
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&level[key], value, "{key}");
    }
    let pick = |record: &Value, keys: [&str; 3]| json!(keys.map(|key| record.get(key).unwrap()));
    assert_eq!(
        pick(&level["tiles"][0], ["name", "glyph", "walkable"]),
        json!(["wall", "#", false])
    );
    assert_eq!(
        pick(&level["tiles"][1], ["name", "glyph", "walkable"]),
        json!(["floor", ".", true])
    );
    assert_eq!(pick(&level["regions"][0], ["id", "mandatory", "tags"]), json!([0, true, []]));
    assert_eq!(pick(entities(&level, "exit")[0], ["x", "y", "element"]), json!([2, 0, null]));
}

#[test]
fn level_json_names_the_grid_and_the_moves() {
    for (settings, expected) in [
        ("moves: Eight", json!(["square", "eight", null])),
        ("grid: HexPointy", json!(["hex_pointy", "six", null])),
        ("grid: HexFlat, moves: Eight", json!(["hex_flat", "six", null])),
        ("moves: Platformer", json!(["square", "platformer", {"height": 2, "width": 3}])),
    ] {
        let project = format!(r#"({settings}, passes: [(pass: Drawing(rows: ["@.>"]))])"#);
        let level = Folder::with_project(project).level_json("my.ron");
        assert_eq!(json!([level["grid"], level["moves"], level["jump"]]), expected);
    }
}

#[test]
fn level_json_ties_locks_to_keys_and_gives_enemies_their_numbers() {
    let level = Folder::new().level_json("crypt");
    let find = |list: &str, id: &Value| {
        level[list].as_array().unwrap().iter().find(|record| record["id"] == *id).unwrap()
    };
    let locks = entities(&level, "lock");
    assert!(locks.len() >= 2);
    for lock in locks {
        let key = find("entities", &lock["key"]);
        assert_eq!((&key["kind"], &key["element"]), (&json!("key"), &lock["element"]));
        assert_eq!(find("elements", &lock["element"])["name"], "lock_and_key");
    }
    let guard = entities(&level, "enemy").into_iter().find(|enemy| enemy["name"] == "rammer");
    assert_eq!(guard.unwrap()["properties"], json!({"hp": 12, "damage": 3, "speed": 1, "cost": 4}));
}

#[cfg(all(feature = "app", target_os = "linux"))]
#[test]
fn without_a_display_the_workbench_points_to_the_command_line() {
    let run = Folder::new().run("");
    run.assert_tells(2, "no display");
    run.assert_tells(2, "levelloom generate");
}
