//! Exports in a designer's own art. `.ci/check-exports` loads such files in the programs themselves.

use serde_json::{Value, json};

use crate::{
    Level, Project,
    art::Picture,
    engine::{Numbers, Series},
    export::{Batch, Options},
    import::Imported,
    params::FileContents,
    tiling::tests::studio::{LAND, Studio, TRES, blob_masks, godot_game, pieces},
};

fn export(
    project: &Project,
    studio: &Studio,
    name: &str,
    seeds: std::ops::Range<u64>,
) -> Result<Vec<String>, String> {
    let attempt = || {
        let batch = Batch::new(
            &[studio.path(name)],
            Series::new(project, Numbers::counting(seeds.start, seeds.end - seeds.start), None)
                .unwrap(),
            Options::default(),
            project,
            None,
        )?;
        seeds.clone().try_for_each(|seed| {
            batch.add(&Project { seed, ..project.clone() }.generate()?).map(drop)
        })?;
        batch.finish()
    };
    attempt().map_err(|error| error.to_string())
}

fn named<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array()
        .unwrap()
        .iter()
        .find(|it| it[key] == name)
        .unwrap_or_else(|| panic!("no {name}"))
}

#[test]
fn a_tiled_map_refers_to_the_tileset_or_holds_all_of_it() {
    let more = r#"<tile id="200" type="Chest"><properties><property name="says" value="a&#10;b"/></properties>
        <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 4,0 2.5,3"/></object></objectgroup></tile>"#;
    let studio = Studio::default();
    let art = format!(r#"{LAND}, entities: [("key", 200)], classes: [("start", "Hero")]"#);
    let level = studio
        .wang_set("mixed", &pieces(blob_masks(), 2, 1), more)
        .write("maps/keep", "")
        .crypt(&art)
        .generate()
        .unwrap();
    level.export(studio.path("maps/a.tmj")).unwrap();
    let map = studio.json("maps/a.tmj");
    assert_eq!(
        (&map["tilesets"], &map["tilewidth"]),
        (&json!([{"firstgid": 1, "source": "../set.tsx"}]), &json!(4))
    );
    let objects = &named(&map["layers"], "name", "entities")["objects"];
    assert_eq!(
        (&named(objects, "type", "Chest")["gid"], &named(objects, "type", "Hero")["point"]),
        (&json!(201), &json!(true))
    );
    assert!(!studio.path("maps/a.tmj.png").exists());

    let options = Options { embeds_tileset: true, ..Options::default() };
    ["maps/b.tmj", "maps/b.tmx"]
        .iter()
        .for_each(|name| level.export_with(&studio.path(name), &options).unwrap());
    let tileset = &studio.json("maps/b.tmj")["tilesets"][0];
    assert_eq!(
        (&tileset["image"], &tileset["tiles"][0]["properties"][0]["value"]),
        (&json!("../set.png"), &json!("a\nb"))
    );
    let xml = studio.read("maps/b.tmx");
    for part in [
        r#"value="a&#10;b""#,
        r#"<polygon points="0,0 4,0 2.5,3"/>"#,
        r#"<wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>"#,
    ] {
        assert!(xml.contains(part), "{part}");
    }
}

#[test]
fn a_tiled_map_in_any_tileset_comes_back_as_the_same_level() {
    let (studio, corners) =
        (Studio::default(), pieces((0..=255).filter(|it| it & 0x55 == 0), 2, 1));
    let dual = studio
        .wang_set("corner", &corners, "")
        .crypt(&format!(r#"{LAND}, classes: [("lock", "Gate")]"#));
    for project in [dual, Project::sample("sanctum").unwrap()] {
        let level = project.generate().unwrap();
        for path in ["a.tmx", "a.tmj"].map(|name| studio.path(name)) {
            level.export(&path).unwrap();
            let again = Project::importing(&path).unwrap().generate().unwrap();
            let facts = |level: &Level| {
                Vec::from_iter(
                    level
                        .entities()
                        .iter()
                        .map(|it| (it.kind, it.cell, it.opened_by.clone(), it.properties.clone())),
                )
            };
            assert_eq!(
                (again.to_string(), again.verdict(), facts(&again)),
                (level.to_string(), level.verdict(), facts(&level))
            );
            assert_eq!(
                Imported::read(&Default::default(), &path).unwrap().level("").unwrap().grid(),
                level.map().grid
            );
        }
    }
}

#[test]
fn a_godot_scene_uses_their_tile_set_and_sets_only_what_their_scripts_export() {
    let script = "extends \"base.gd\"\n@export var key: Area2D\n@export_group(\"x\")\nvar kind\n@export\nvar opened_by: Array[NodePath] = []\n";
    let door = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://door.gd\" id=\"1\"]\n[node name=\"Door\" type=\"Area2D\"]\nscript = ExtResource(\"1\")";
    let studio = godot_game(TRES);
    studio
        .write("game/door.gd", script)
        .write("game/base.gd", "@export_range(0, 9) var weight := 1")
        .write("game/door.tscn", door);
    let art = r#"tileset: "game/tiles/set.tres", terrains: [("wall", "Old \"wall\"")], scenes: [("lock", "game/door.tscn")],
        properties: [("lock", {"weight": 7, "scale": 2.0})]"#;
    export(&studio.crypt(art), &studio, "game/level.tscn", 1..2).unwrap();
    let scene = studio.read("game/level.tscn");
    let node = scene.split("\n\n").find(|it| it.contains("name=\"red_door\"")).unwrap();
    for part in [
        "node_paths=PackedStringArray(\"key\") instance=",
        "\nweight = 7",
        "\nkey = NodePath(\"../red_key\")",
        "\nopened_by = Array[NodePath]([NodePath(\"../red_key\")])",
    ] {
        assert!(node.contains(part), "{node}");
    }
    assert!(!node.contains("\nscale") && !node.contains("\nkind"), "{node}");
    for part in [
        "type=\"TileSet\" path=\"res://tiles/set.tres\"",
        "path=\"res://door.tscn\"",
        "[node name=\"start\"",
        "name=\"Edge\" type=\"StaticBody2D\" parent=\".\"]\ncollision_layer = 4",
    ] {
        assert!(scene.contains(part), "{part}");
    }
    assert!(
        export(&studio.crypt(art), &studio, "game/door.tscn", 1..2)
            .unwrap_err()
            .ends_with("the project reads it")
    );
}

const GAME: &str = r#"tileset: "game.ldtk", terrains: [("wall", "walls")], classes: [("lock", "Gate")], properties: [("lock", {"weight": 7})]"#;

#[test]
fn levels_are_added_to_an_ldtk_project_and_all_else_stays_as_it_was() {
    let studio = Studio::default();
    let (project, before) =
        (studio.ldtk(&[json!({"tileRectsIds": [[3]]})]).crypt(GAME), studio.read("game.ldtk"));
    let warnings = export(&project, &studio, "game.ldtk", 1..3).unwrap();
    assert!(warnings[0].contains("has no entity for `exit`"), "{warnings:?}");
    let after = studio.read("game.ldtk");
    let kept = Vec::from_iter(after.lines().filter(|line| !line.starts_with("\t\t{"))).join("\n");
    assert_eq!(
        kept.replace("},\n  ]", "}\n  ]"),
        before.replace("\"nextUid\": 500", "\"nextUid\": 502")
    );

    export(&project, &studio, "game.ldtk", 2..3).unwrap();
    assert_eq!(studio.read("game.ldtk"), after);
    export(&Project { size: (70, 50), ..project.clone() }, &studio, "game.ldtk", 2..4).unwrap();
    let levels = &studio.json("game.ldtk")["levels"];
    let facts = [0, 1, 2, 3].map(|it: usize| {
        (
            levels[it]["identifier"].as_str().unwrap(),
            levels[it]["uid"].as_i64().unwrap(),
            levels[it]["pxWid"] == 280,
        )
    });
    assert_eq!(
        facts,
        [
            ("Theirs", 10, false),
            ("Crypt_1", 500, false),
            ("Crypt_2", 501, true),
            ("Crypt_3", 502, true)
        ]
    );
    assert_ne!(levels[1]["iid"], levels[2]["iid"]);
}

#[test]
fn an_added_level_has_their_values_their_tiles_and_their_entities() {
    let studio = Studio::default();
    let project = studio.ldtk(&[json!({"tileRectsIds": [[3]]})]).write("copy/keep", "").crypt(GAME);
    export(&project, &studio, "copy/world.ldtk", 1..2).unwrap();
    let (file, level) = (
        studio.json("copy/world.ldtk"),
        Project { seed: 1, ..project.clone() }.generate().unwrap(),
    );
    let [things, ground] = [0, 1].map(|it: usize| &file["levels"][1]["layerInstances"][it]);
    let walls =
        Vec::from_iter(level.map().grid.cells().map(|it| u8::from(!level.map().is_walkable(it))));
    assert_eq!(ground["intGridCsv"], json!(walls));
    assert_eq!(
        ground["autoLayerTiles"][1],
        json!({"px": [4, 0], "src": [12, 0], "f": 0, "t": 3, "d": [100, 1], "a": 1})
    );
    assert_eq!([&ground["__tilesetRelPath"], &file["levels"][0]["bgRelPath"]], ["../set.png"; 2]);
    let instances = things["entityInstances"].as_array().unwrap();
    let key = instances.iter().find(|it| it["fieldInstances"][0]["__value"] == "RedKey").unwrap();
    let gate = instances
        .iter()
        .find(|it| it["fieldInstances"][0]["__value"]["entityIid"] == key["iid"])
        .unwrap();
    let cell = level.entities().iter().find(|it| it.name == "red_key").unwrap().cell;
    assert_eq!(
        (&key["__grid"], &key["px"]),
        (&json!([cell.x, cell.y]), &json!([4 * cell.x + 2, 4 * cell.y + 4]))
    );
    assert_eq!(gate["fieldInstances"][1]["__value"], 7);

    studio.write("other.ldtk", studio.read("game.ldtk").replace("\"game\"", "\"other\""));
    assert!(
        export(&project, &studio, "other.ldtk", 1..2)
            .unwrap_err()
            .contains("it is another project")
    );
}

#[test]
fn a_project_with_a_file_for_each_level_gets_one_more() {
    let studio = Studio::default();
    let text = studio
        .ldtk(&[])
        .read("game.ldtk")
        .replace("\"nextUid\"", "\"externalLevels\": true, \"nextUid\"");
    export(
        &studio.write("game.ldtk", text).write("game/keep", "").crypt(GAME),
        &studio,
        "game.ldtk",
        4..5,
    )
    .unwrap();
    let stub = &studio.json("game.ldtk")["levels"][1];
    assert_eq!(
        (&stub["externalRelPath"], &stub["layerInstances"]),
        (&json!("game/Crypt_4.ldtkl"), &Value::Null)
    );
    assert_eq!(studio.json("game/Crypt_4.ldtkl")["layerInstances"][1]["__identifier"], "Ground");
}

#[test]
fn our_own_ldtk_world_has_distinct_ids_valid_names_and_typed_fields() {
    let fields = r#"size: (30, 20), tiles: [(name: "水", glyph: '~'), (name: "草", glyph: ','), (name: "2nd floor", glyph: '2')],
        enemies: [(name: "ogre", properties: {"say": "a\\b\nc", "big": 9223372036854775807, "drag": 0.5, "name": true})],
        passes: [(pass: Rooms(count: 3)), (pass: Corridors), (pass: StartAndExit), (pass: Spawner)]"#;
    let studio = Studio::default();
    export(&studio.project(fields).unwrap(), &studio, "own.ldtk", 0..3).unwrap();
    let (text, file) = (studio.read("own.ldtk"), studio.json("own.ldtk"));
    for key in ["\"iid\":", "\"uid\":"] {
        let ids =
            Vec::from_iter(text.split(key).skip(1).map(|rest| rest.split(',').next().unwrap()));
        assert_eq!(std::collections::BTreeSet::from_iter(&ids).len(), ids.len());
        assert!(
            ids.iter()
                .filter_map(|it| it.parse().ok())
                .all(|uid: i64| uid < file["nextUid"].as_i64().unwrap())
        );
    }
    let values = named(&file["defs"]["layers"], "identifier", "Terrain")["intGridValues"]
        .as_array()
        .unwrap();
    assert_eq!(
        Vec::from_iter(values.iter().map(|it| &it["identifier"])),
        ["wall", "floor", "tile", "tile_2", "tile_2nd_floor"]
    );
    let ogre =
        &named(&file["levels"][2]["layerInstances"][0]["entityInstances"], "__identifier", "Enemy")
            ["fieldInstances"];
    let found = ["say", "big", "drag", "hp", "name_2"]
        .map(|it| named(ogre, "__identifier", it)["__value"].clone());
    assert_eq!(json!(found), json!(["a\\b\nc", "9223372036854775807", 0.5, 3, true]));
    assert_eq!(
        named(ogre, "__identifier", "say")["realEditorValues"][0]["params"][0],
        "a\\\\b\\nc"
    );
}

#[test]
fn ldtk_gets_a_swapped_copy_of_a_tile_that_it_cannot_turn() {
    let art = r#"image: "set.png", sprite_size: (4, 4), repack: false, tiles: [("bridge", 1, 1.0)], bridges: ["bridge"]"#;
    let studio = Studio::default();
    studio
        .image("set.png", (8, 4))
        .drawn(art, "~~~ .=. ~~~")
        .export(studio.path("own.ldtk"))
        .unwrap();
    let tile =
        &named(&studio.json("own.ldtk")["levels"][0]["layerInstances"], "__identifier", "Features")
            ["gridTiles"][0]
            .clone();
    assert_eq!((&tile["src"], &tile["f"]), (&json!([4, 4]), &json!(1)));
    assert_eq!(
        Picture::read(&Default::default(), &studio.path("own.ldtk.png")).unwrap().pixels[4 * 8 + 7],
        [4, 3, 9, 255]
    );
}

#[test]
fn a_property_that_a_parameter_replaces_is_reported() {
    let project =
        Project::from_ron(r#"(enemies: [(name: "ogre", properties: {"hp": 99, "cost": 1})])"#)
            .unwrap();
    assert!(project.warnings()[0].message.starts_with(
        "enemy `ogre`: its property `hp` is 99, but exports get its parameter `hp`, which is 3"
    ));
}
