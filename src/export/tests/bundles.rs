//! A project in a bundle or in memory exports what it does on disk.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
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
    // A copy of an LDtk project is laid out as the file that it was made from.
    let contents =
        |bytes: &[u8]| serde_json::from_slice(bytes).unwrap_or(json!(str::from_utf8(bytes).ok()));
    assert_eq!(contents(&map.bytes), contents(&expected[0]));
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
    studio.edit_ldtk(|game| game["levels"] = json!([]));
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

/// The bundle of a project, which must hold no word of `private`, and the project that it gives.
fn discreet_bundle(studio: &Studio, path: &str, text: &str) -> Project {
    let bundle = Project::bundle(studio.write(path, text).path(path)).unwrap();
    let parsed: Value = serde_json::from_str(&bundle).unwrap();
    for (name, file) in parsed["files"].as_object().unwrap() {
        let bytes = file["base64"].as_str().map(|it| BASE64_STANDARD.decode(it).unwrap());
        let contents = format!(
            "{name} {} {}",
            file["text"],
            String::from_utf8_lossy(&bytes.unwrap_or_default())
        );
        let folder = studio.path("");
        let leak = ["private", folder.file_name().unwrap().to_str().unwrap()]
            .into_iter()
            .find(|it| contents.contains(it));
        assert_eq!(leak, None, "{contents}");
    }
    let (bundled, on_disk) =
        (Project::from_bundle(&bundle).unwrap(), Project::load(studio.path(path)).unwrap());
    for name in ["a.json", "a.png"] {
        let files =
            [&bundled, &on_disk].map(|it| it.generate().unwrap().export_to_memory(name).unwrap());
        assert!(files[0] == files[1], "{name}");
    }
    bundled
}

#[test]
fn a_bundle_holds_no_comment_note_or_name_of_a_user() {
    let studio = Studio::default();
    let tsx =
        studio.wang_set("mixed", &pieces(blob_masks(), 1, 2), "<!-- private -->").read("set.tsx");
    let image = studio.aseprite("set.aseprite", (64, 64)).path("private/far.aseprite");
    let settings = r#"<editorsettings><export target="/private/x.tsj"/></editorsettings><image"#;
    let tsx = tsx.replace("<image", settings).replace("set.png", image.to_str().unwrap());
    studio.write("home/private/art/set.tsx", tsx).write("private/keep", "");
    fs::rename(studio.path("set.aseprite"), image).unwrap();
    studio.write(
        "game/rooms.txt",
        "; private plans\n#####\n\n; Second room\n#...#\n#@.>#\n\n; private\n###",
    );
    studio.write("game/shared.ron", "// private\n(props: [(name: \"urn\")])");
    let text = format!(
        r#"// private
        (size: (5, 2), art: ({}), include: ["../private/../game/shared.ron"], exports: [(path: "/private/a.json")],
        passes: [(name: "private", pass: Import(file: "rooms.txt", reading: (level: "map 2")))])"#,
        LAND.replace("set.tsx", "../home/private/art/set.tsx")
    );
    let project = discreet_bundle(&studio, "game/my.ron", &text);
    assert_eq!(project.art.unwrap().tileset.path, "linked/1/set.tsx");
}

#[test]
fn a_bundle_holds_only_the_ldtk_levels_that_are_imported() {
    let studio = Studio::default();
    let art = r#"tileset: "game.ldtk", terrains: [("wall", "walls")]"#;
    studio.ldtk(&[json!({"tileRectsIds": [[3]]})]).edit_ldtk(|game| {
        (game["levels"][0]["identifier"], game["defs"]["entities"][0]["doc"]) =
            (json!("private"), json!("private"));
        (game["externalLevels"], game["customCommands"]) =
            (json!(true), json!([{"command": "private.sh"}]));
        game["defs"]["entities"][1]["fieldDefs"][1] = json!({
            "__type": "FilePath", "defaultOverride": {"id": "V_String", "params": ["/home/private/a.ogg"]},
        });
    });
    studio.drawn(art, "#.#.").export(studio.path("game.ldtk")).unwrap();
    let import = r#"Import(file: "game.ldtk", reading: (level: "Untitled_0", layers: [("Ground", Collision)]), mapping: [("walls", "wall"), ("empty", "floor")])"#;
    let project = discreet_bundle(
        &studio,
        "my.ron",
        &format!("(size: (4, 1), art: ({art}), passes: [(pass: {import})])"),
    );
    assert_eq!(project.generate().unwrap().to_string(), "#.#.\n");
}

#[test]
fn a_bundle_holds_what_a_script_exports_and_none_of_its_code_or_its_scene() {
    let script = "class_name Door # private\nenum Metal {TIN, IRON = 5}\n@export var metal: Metal\n\
        @export_enum(\"oak\", \"elm\") var wood: String\n@export var links: Array[NodePath]\nfunc private():\n\tpass";
    let (heading, rest) = TRES.split_once('\n').unwrap();
    let scene = format!(
        "{}\n[ext_resource type=\"Script\" path=\"res://private.gd\" id=\"2\"]\n{}\n\
         [node name=\"private\" type=\"Area2D\"]\nscript = ExtResource(\"2\")\n\
         [node name=\"Walls\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = SubResource(\"set\")\nprivate = 1",
        heading.replace("gd_resource type=\"TileSet\"", "gd_scene"),
        rest.replace("[resource]", "[sub_resource type=\"TileSet\" id=\"set\"]")
            .replace("An atlas", "private")
    );
    let studio = godot_game("");
    studio.write("game/private.gd", script).write("game/town.tscn", scene);
    let art = r#"tileset: "town.tscn", terrain_set: "Walls", terrains: [("wall", "Old \"wall\"")],
        scenes: [("lock", "town.tscn")], properties: [("lock", {"metal": "iron", "wood": "Elm"})]"#;
    let project = discreet_bundle(&studio, "game/my.ron", &format!("(art: ({art}), {STACK})"));
    let scene = project.generate().unwrap().export_to_memory("a.tscn").unwrap().remove(0).bytes;
    let scene = String::from_utf8(scene).unwrap();
    for part in
        ["\nmetal = 5\nwood = \"elm\"\nlinks = Array[NodePath]([])", "path=\"res://art/set.png\""]
    {
        assert!(scene.contains(part), "{part}");
    }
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
