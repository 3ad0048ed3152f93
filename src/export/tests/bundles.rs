//! A project in a bundle or in memory exports what it does on disk.

use std::fs;

use serde_json::{Value, json};

use crate::{
    ErrorKind, Project,
    tiling::tests::studio::{LAND, Studio, TRES, blob_masks, godot_game, pieces},
};

const STACK: &str =
    "passes: [(pass: Rooms), (pass: Corridors), (pass: StartAndExit), (pass: LockAndKey)]";

/// Checks that the bundle of the project at `path` gives the same export once every file has gone,
/// and returns the names of the files in it.
fn check_bundle(studio: Studio, path: &str, art: &str, extension: &str) -> Vec<String> {
    let file = studio.write(path, format!("(art: ({art}), {STACK})")).path(path);
    let (bundle, target) = (Project::bundle(&file).unwrap(), file.with_extension(extension));
    let on_disk = Project::load(&file).unwrap().generate().unwrap();
    let expected = [target.as_path(), "level.png".as_ref()]
        .map(|name| on_disk.export_to_memory(name.to_str().unwrap()).unwrap().remove(0).bytes);
    assert!(!target.exists() && !bundle.contains(studio.path("").to_str().unwrap()));
    drop(studio);

    let level = Project::from_bundle(&bundle).unwrap().generate().unwrap();
    let [map, picture] =
        [extension, "png"].map(|it| level.export_to_memory(&format!("my.{it}")).unwrap().remove(0));
    assert_eq!(String::from_utf8_lossy(&map.bytes), String::from_utf8_lossy(&expected[0]));
    assert!(picture.bytes == expected[1]);
    let bundle: Value = serde_json::from_str(&bundle).unwrap();
    bundle["files"].as_object().unwrap().keys().cloned().collect()
}

#[test]
fn a_bundle_holds_a_tiled_tileset_and_its_image() {
    let studio = Studio::default();
    studio.wang_set("mixed", &pieces(blob_masks(), 1, 2), "");
    let art = LAND.replace("set.tsx", "../set.tsx");
    assert_eq!(
        check_bundle(studio, "levels/my.ron", &art, "tmj"),
        ["levels/my.ron", "set.png", "set.tsx"]
    );
}

#[test]
fn a_bundle_holds_an_ldtk_project() {
    let studio = Studio::default();
    studio.ldtk(&[json!({"tileRectsIds": [[3]]})]);
    let art = r#"tileset: "../game.ldtk", terrains: [("wall", "walls")]"#;
    assert_eq!(
        check_bundle(studio, "levels/my.ron", art, "ldtk"),
        ["game.ldtk", "levels/my.ron", "set.png"]
    );
}

#[test]
fn a_bundle_keeps_the_paths_of_a_godot_project() {
    let door = "[gd_scene format=3]\n[node name=\"Door\" type=\"Area2D\"]";
    let scene = r#"scenes: [("lock", "door.tscn")]"#;
    let tileset = format!(
        r#"tileset: "../../tiles/set.tres", terrains: [("wall", "Old \"wall\"")], {scene}"#
    );
    for (art, more) in [(scene, 0), (&tileset, 2)] {
        let studio = godot_game(TRES);
        studio.write("game/a/b/door.tscn", door);
        let files = check_bundle(studio, "game/a/b/my.ron", art, "tscn");
        assert!(files.contains(&"project.godot".into()) && files.len() == 3 + more, "{files:?}");
    }
}

#[test]
fn a_bundle_follows_absolute_paths_and_those_that_leave_its_folder_and_return() {
    let (studio, elsewhere) = (Studio::default(), Studio::default());
    let absolute = elsewhere.write("far.txt", "@.>").path("far.txt");
    studio.write("game/near.txt", "@>.");
    for (path, level) in [(absolute.to_str().unwrap(), "@.>\n"), ("../game/near.txt", "@>.\n")] {
        let text = format!("(size: (3, 1), passes: [(pass: Import(file: {path:?}))])");
        let bundle =
            Project::bundle(studio.write("game/my.ron", text).path("game/my.ron")).unwrap();
        fs::remove_file(studio.path("game").join(path)).unwrap();
        assert_eq!(Project::from_bundle(&bundle).unwrap().generate().unwrap().to_string(), level);
    }
}

#[test]
#[cfg(unix)]
fn a_bundle_follows_a_linked_folder() {
    let studio = Studio::default();
    studio.wang_set("mixed", &pieces(blob_masks(), 1, 2), "");
    studio.write("sets/set.tsx", studio.read("set.tsx").replace("set.png", "../set.png"));
    fs::create_dir(studio.path("game")).unwrap();
    std::os::unix::fs::symlink("../sets", studio.path("game/art")).unwrap();
    let text = format!("(art: ({}))", LAND.replace("set.tsx", "art/set.tsx"));
    let bundle = Project::bundle(studio.write("game/my.ron", text).path("game/my.ron")).unwrap();
    drop(studio);
    let level = Project::from_bundle(&bundle).unwrap().generate().unwrap();
    assert_eq!(level.tile_map().sheets()[0].size(), (64, 64));
}

#[test]
fn a_bundle_is_known_whatever_the_order_of_its_keys() {
    let text = r#"{"project": "a", "files": {"a": {"text": "(seed: 9)"}}, "bundle": 1}"#;
    assert_eq!(Project::load_with("my.json", move |_| Some(text.into())).unwrap().seed(), 9);
}

#[test]
fn a_broken_bundle_is_refused_with_its_cause() {
    let bundle =
        |files: Value| json!({"bundle": 1, "files": files, "project": "my.ron"}).to_string();
    let including = json!({"text": "(\n  include: [\"Cargo.toml\"])"});
    for (text, kind, cause) in [
        (r#"{"bundle": 2, "other": 1}"#.into(), ErrorKind::Invalid, "format 2 is newer"),
        (
            r#"{"bundle": 1, "files": {"my"#.into(),
            ErrorKind::Invalid,
            "EOF while parsing a string at line 1",
        ),
        ("(passes: [])".into(), ErrorKind::Invalid, "is not a whole bundle"),
        (bundle(json!({})), ErrorKind::File, "cannot read my.ron: there is no such file"),
        (bundle(json!({"my.ron": {"base64": "*"}})), ErrorKind::Invalid, "my.ron: Invalid"),
        (bundle(json!({"my.ron": {"text": bundle(json!({}))}})), ErrorKind::Invalid, "my.ron:1:"),
        // The file is on disk, where a bundle must not look.
        (
            bundle(json!({"my.ron": including})),
            ErrorKind::Invalid,
            "my.ron:2:13: include[0]: cannot read Cargo.toml: there is no such file",
        ),
    ] {
        let error = Project::from_bundle(&text).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{text}\n{error}");
    }
}
