//! What an export may replace, and what it may not.

use std::fs;

use super::{CRYPT, Folder, HIT_OR_MISS};

const UNKNOWN: &str = "is a file that Levelloom has no record of writing; add --force";

#[test]
fn work_that_is_not_an_export_of_ours_is_replaced_only_when_forced() {
    let tiled = r#"{"layers": [], "tilesets": [], "properties": [{"name": "seed", "value": "1"}]}"#;
    for (name, theirs) in [
        ("other.ron", CRYPT),
        ("mine.ldtk", r#"{"appBuildId": 473703, "levels": [{}, {}, {}]}"#),
        ("mine.tmx", r#"<map><properties><property name="seed" value="1"/></properties></map>"#),
        ("mine.tmj", tiled),
        ("mine.json", tiled),
        ("marked.json", "\u{feff}{\"tilewidth\": 16}"),
        ("attacks.json", r#"[{"name": "kick", "cells": [[1, 0, 4]]}]"#),
        ("mine.tscn", "[gd_scene format=3]\n"),
        ("package.json", r#"{"name": "game"}"#),
        ("cave.txt", "#@.>#\n"),
        ("sketch.png", "pixels"),
    ] {
        let folder = Folder::new();
        fs::write(folder.0.path().join(name), theirs).unwrap();
        let run = folder.run(&format!("generate crypt -o first.txt -o {name}"));
        run.assert_tells(2, if name == "mine.ldtk" { "; add --force" } else { UNKNOWN });
        assert_eq!(folder.written(), [(name.into(), theirs.into())].into());

        folder.output(&format!("generate crypt -o {name} --force"));
        let forced = folder.written().remove(name);
        folder.output(&format!("generate crypt --seed 1 -o {name}"));
        assert!(folder.written().remove(name) != forced, "{name}");
    }
}

#[test]
fn an_import_replaces_only_the_project_that_it_would_write() {
    let folder = Folder::with_project(CRYPT);
    fs::write(folder.0.path().join("map.txt"), "#####\n#@.>#\n#####\n").unwrap();
    folder.run("import map.txt -o my.ron").assert_tells(2, UNKNOWN);
    assert_eq!(fs::read_to_string(folder.0.path().join("my.ron")).unwrap(), CRYPT);
    fs::write(folder.0.path().join("art.png"), "pixels").unwrap();
    folder.run("import map.txt -o art.png").assert_tells(2, UNKNOWN);
    folder.output("import map.txt -o my.ron --force");
    folder.output("import map.txt -o my.ron");
}

#[test]
fn two_exports_may_not_write_one_file() {
    let folder = Folder::new();
    for flags in ["-o b.tmx -o b.tmx.png", "-o ./b.tmx.png -o b.tmx"] {
        folder.run(&format!("generate crypt {flags}")).assert_tells(2, "b.tmx.png too");
    }
    let run = folder.run("generate descent --seeds 1..12 --depths 1..11 -o {seed}{depth}.txt");
    run.assert_tells(2, "two levels could get one name");
    assert!(folder.written().is_empty());
    folder.output("generate crypt -o b.tmx");
    folder.run("generate crypt -o b.tmx.png").assert_tells(2, "is the image of a map's tiles");
}

#[test]
fn a_batch_is_refused_before_any_of_it_is_written() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("2.ron"), CRYPT).unwrap();
    folder
        .run("generate crypt --seeds 0..4 -o {seed}.ron")
        .assert_tells(2, &format!("2.ron {UNKNOWN}"));
    assert_eq!(folder.written().len(), 1);
}

#[test]
#[cfg(unix)]
fn a_project_is_kept_whatever_a_link_to_it_is_called() {
    let folder = Folder::with_project(CRYPT);
    std::os::unix::fs::symlink("my.ron", folder.0.path().join("level.txt")).unwrap();
    folder.run("generate crypt -o level.txt").assert_tells(2, UNKNOWN);
}

#[test]
fn an_export_is_replaced_after_git_has_changed_its_line_ends_but_not_after_an_edit() {
    for name in ["a.tmx", "a.tmj", "a.tscn", "a.txt", "a.json", "a.svg", "a.dot", "a.ron"] {
        let folder = Folder::new();
        folder.output(&format!("generate crypt -o {name}"));
        for file in [name.into(), format!(".levelloom/{name}.receipt")] {
            folder.edit(&file, |text| text.replace('\n', "\r\n"));
        }
        folder.output(&format!("generate crypt --seed 1 -o {name}"));
        folder.edit(name, |text| text + " ");
        let edited = folder.written();
        let run = folder.run(&format!("generate crypt --seed 2 -o {name}"));
        run.assert_tells(2, &format!("{name} has changed since Levelloom wrote it"));
        assert!(folder.written() == edited);
    }
}

#[test]
fn the_rule_holds_for_side_files_bundles_and_reports() {
    let folder = Folder::new();
    folder.output("bundle crypt -o game.json");
    for name in ["y.tmx.png", "notes.csv", "notes.loom", "v.gm.dd2vtt"] {
        fs::write(folder.0.path().join(name), "mine").unwrap();
    }
    let before = folder.written();
    folder.run("generate crypt -o y.tmx").assert_tells(2, &format!("y.tmx.png {UNKNOWN}"));
    folder.run("generate crypt -o game.json").assert_tells(2, "game.json is a bundle");
    folder.run("survey crypt --seeds 0..2 -o notes.csv").assert_tells(2, UNKNOWN);
    folder.run("bundle crypt -o notes.loom").assert_tells(2, UNKNOWN);
    folder.run("generate cistern -o v.dd2vtt --cell-size 4").assert_tells(2, UNKNOWN);
    assert!(folder.written() == before);
    folder.output("generate crypt -o v.dd2vtt --cell-size 4 --force");
    assert_eq!(folder.written()["v.gm.dd2vtt"], b"mine");
    folder.output("bundle burrow -o game.json");
}

#[test]
fn a_seed_that_fails_says_that_its_old_file_is_stale() {
    let folder = Folder::with_project(HIT_OR_MISS);
    let flags = "--seeds 110..115 -o {seed}.txt -o all.ldtk";
    folder.output(&format!("generate my.ron --set lock_and_key.count=1 {flags}"));
    let run = folder.run(&format!("generate my.ron {flags}"));
    run.assert_tells(1, ".txt is stale");
    run.assert_tells(1, "its level in all.ldtk is stale");
}
