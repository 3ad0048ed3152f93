use serde_json::{Value, json};

use super::{export, named};
use crate::{Project, art::Picture, params::FileContents, tiling::tests::studio::Studio};

const GAME: &str = r#"tileset: "game.ldtk", terrains: [("wall", "walls")], classes: [("lock", "Gate")], properties: [("lock", {"weight": 7})]"#;

#[test]
fn levels_are_added_to_an_ldtk_project_and_all_else_stays_as_it_was() {
    let studio = Studio::default();
    let (project, before) =
        (studio.ldtk(&[json!({"tileRectsIds": [[3]]})]).crypt(GAME), studio.read("game.ldtk"));
    export(&project, &studio, "game.ldtk", 1..3).unwrap();
    let after = studio.read("game.ldtk");
    let mut lines = after.lines().map(|line| line.trim_end_matches(','));
    for line in before.lines().filter(|line| !line.contains("nextUid")) {
        assert!(lines.any(|it| it == line.trim_end_matches(',')), "{line}");
    }

    export(&project, &studio, "game.ldtk", 2..3).unwrap();
    assert_eq!(studio.read("game.ldtk"), after);
    export(&Project { size: (70, 50), ..project.clone() }, &studio, "game.ldtk", 2..4).unwrap();
    let levels = &studio.json("game.ldtk")["levels"];
    let facts = [0, 1, 2, 3]
        .map(|it: usize| (levels[it]["identifier"].as_str().unwrap(), levels[it]["pxWid"] == 280));
    assert_eq!(
        facts,
        [("Theirs", false), ("Crypt_1", false), ("Crypt_2", true), ("Crypt_3", true)]
    );
    let old: Value = serde_json::from_str(&after).unwrap();
    assert_eq!(levels[2]["uid"], old["levels"][2]["uid"]);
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
        export(&project, &studio, "other.ldtk", 1..2).unwrap_err().contains("is another project")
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
    let art = r#"image: "set.png", sprite_size: (4, 4), tiles: [("bridge", 1, 1.0)], bridges: ["bridge"]"#;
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

/// A studio whose `game.ldtk` tiles its walls.
fn game() -> Studio {
    let studio = Studio::default();
    studio.ldtk(&[json!({"tileRectsIds": [[3]]})]);
    studio
}

fn entities(level: &Value) -> &Value {
    &level["layerInstances"][0]["entityInstances"]
}

#[test]
fn what_the_proof_relies_on_gets_a_definition_if_the_project_has_none() {
    let studio = game();
    studio.edit_ldtk(|game| _ = game["defs"]["entities"].as_array_mut().unwrap().remove(0));
    let project = studio.crypt(GAME);
    let warnings = export(&project, &studio, "game.ldtk", 1..2).unwrap();
    assert!(
        warnings[0].contains("no entity for `enemy`, `exit`, `item`, `key` and `start`"),
        "{warnings:?}"
    );
    let (file, level) =
        (studio.json("game.ldtk"), Project { seed: 1, ..project }.generate().unwrap());
    let all = entities(&file["levels"][1]);
    assert_eq!(all.as_array().unwrap().len(), level.entities().len());
    let opener = &named(all, "__identifier", "Gate")["fieldInstances"][0]["__value"]["entityIid"];
    let key = named(all, "iid", opener.as_str().unwrap());
    assert_eq!(named(&file["defs"]["entities"], "identifier", "Key")["uid"], key["defUid"]);
}

#[test]
fn a_value_that_does_not_fit_its_field_is_an_error_and_a_count_a_warning() {
    let studio = game();
    studio.edit_ldtk(|game| {
        let gate = &mut game["defs"]["entities"][1];
        (gate["maxCount"], gate["limitScope"]) = (json!(1), json!("PerLevel"));
        gate["fieldDefs"][1]["max"] = json!(9);
    });
    let before = studio.read("game.ldtk");
    for (values, cause) in [
        (r#""lock", {"weight": 10}"#, "Gate.Weight: it takes at most 9"),
        (r#""key", {"sort": "KeyZ"}"#, "`KeyZ` of red_key does not fit the field Key.sort"),
    ] {
        let project = studio.crypt(&GAME.replace(r#""lock", {"weight": 7}"#, values));
        let error = export(&project, &studio, "game.ldtk", 1..2).unwrap_err();
        assert!(error.contains(cause) && studio.read("game.ldtk") == before, "{error}");
    }
    let warnings = export(&studio.crypt(GAME), &studio, "game.ldtk", 1..2).unwrap();
    assert!(
        warnings.iter().any(|it| it.starts_with("Gate allows at most 1 in a level")),
        "{warnings:?}"
    );
}

#[test]
fn an_entity_shows_the_tile_of_its_enum_value() {
    let (studio, tile) = (game(), json!({"tilesetUid": 1, "x": 8, "y": 0, "w": 4, "h": 4}));
    studio.edit_ldtk(|game| {
        game["defs"]["enums"][0]["values"][1]["tileRect"] = tile.clone();
        game["defs"]["entities"][0]["fieldDefs"][0]["editorDisplayMode"] = json!("EntityTile");
    });
    export(&studio.crypt(GAME), &studio, "game.ldtk", 1..2).unwrap();
    let file = studio.json("game.ldtk");
    let all = entities(&file["levels"][1]).as_array().unwrap();
    let key = all.iter().find(|it| it["fieldInstances"][0]["__value"] == "RedKey").unwrap();
    assert_eq!(key["__tile"], tile);
}

#[test]
fn a_level_keeps_its_neighbours_until_it_outgrows_its_place() {
    let studio = game();
    let project = studio.crypt(GAME);
    export(&project, &studio, "game.ldtk", 1..2).unwrap();
    studio.edit_ldtk(|game| {
        let (left, top) = (-game["levels"][1]["pxWid"].as_i64().unwrap(), 0);
        (game["levels"][1]["worldX"], game["levels"][1]["worldY"]) = (json!(left), json!(top));
        (game["levels"][0]["pxHei"], game["levels"][0]["__neighbours"]) = (json!(50), json!([]));
    });
    export(&project, &studio, "game.ldtk", 1..2).unwrap();
    let levels = &studio.json("game.ldtk")["levels"];
    assert_eq!(levels[1]["__neighbours"], json!([{"levelIid": "theirs", "dir": "e"}]));
    assert_eq!(levels[0]["__neighbours"], json!([{"levelIid": levels[1]["iid"], "dir": "w"}]));

    let warnings =
        export(&Project { size: (90, 50), ..project }, &studio, "game.ldtk", 1..2).unwrap();
    let levels = &studio.json("game.ldtk")["levels"];
    assert!(
        warnings.iter().any(|it| it.contains("outgrown"))
            && levels[1]["worldX"].as_i64() > Some(100)
    );
    assert_eq!([&levels[0]["__neighbours"], &levels[1]["__neighbours"]], [&json!([]); 2]);
}

#[test]
fn a_level_of_a_gridvania_lies_on_its_grid() {
    let studio = game();
    studio.edit_ldtk(|game| {
        game["worldLayout"] = json!("GridVania");
        (game["worldGridWidth"], game["worldGridHeight"]) = (json!(48), json!(32));
    });
    studio.drawn(GAME, "#@>").export(studio.path("game.ldtk")).unwrap();
    let level = &studio.json("game.ldtk")["levels"][1];
    assert_eq!([&level["pxWid"], &level["pxHei"], &level["worldX"]], [48, 32, 192]);
    let cells =
        named(&level["layerInstances"], "__identifier", "Ground")["intGridCsv"].as_array().unwrap();
    assert_eq!((cells.len(), cells.iter().filter(|it| **it == 0).count()), (12 * 8, 2));
}

#[test]
fn the_art_picks_the_biomes_and_the_optional_rules() {
    for (setting, wanted) in
        [("", None), (r#"biomes: ["Gem"]"#, Some(5)), (r#"optional_rules: ["Moss"]"#, Some(6))]
    {
        let studio = Studio::default();
        studio.ldtk(&[json!({"tileRectsIds": [[5]]}), json!({"tileRectsIds": [[6]]})]).edit_ldtk(|game| {
            game["defs"]["levelFields"] = json!([{
                "identifier": "Biome", "uid": 20, "__type": "LocalEnum.Loot", "type": "F_Enum(9)", "canBeNull": true,
            }]);
            let layer = &mut game["defs"]["layers"][1];
            let rules = layer["autoRuleGroups"][0]["rules"].take();
            layer["biomeFieldUid"] = json!(20);
            layer["autoRuleGroups"] = json!([
                {"uid": 21, "active": true, "requiredBiomeValues": ["Gem"], "rules": [rules[0]]},
                {"uid": 22, "name": "Moss", "active": true, "isOptional": true, "rules": [rules[1]]},
            ]);
        });
        studio
            .drawn(&format!("{GAME}, {setting}"), "#@>")
            .export(studio.path("game.ldtk"))
            .unwrap();
        let level = &studio.json("game.ldtk")["levels"][1];
        let ground = named(&level["layerInstances"], "__identifier", "Ground");
        assert_eq!(ground["autoLayerTiles"][0]["t"].as_i64(), wanted);
        // The editor runs the rules again, so it must be told of both.
        let biome = &named(&level["fieldInstances"], "__identifier", "Biome")["__value"];
        assert_eq!(
            [*biome == "Gem", ground["optionalRules"] == json!([22])],
            [5, 6].map(|it| wanted == Some(it))
        );
    }
}

#[test]
fn a_level_is_written_whatever_the_project_has_for_an_image() {
    for (image, tiles) in [(None, 0), (Some("set.aseprite"), 1), (Some("damaged.aseprite"), 1)] {
        let studio = game();
        studio.aseprite("set.aseprite", (64, 4)).write("damaged.aseprite", "ase").edit_ldtk(
            |game| {
                (game["defs"]["tilesets"][0]["relPath"], game["defs"]["tilesets"][0]["pxHei"]) =
                    (json!(image), json!(4));
            },
        );
        let level = studio.drawn(GAME, "#@>");
        level.export(studio.path("game.ldtk")).unwrap();
        let file = studio.json("game.ldtk");
        let ground = named(&file["levels"][1]["layerInstances"], "__identifier", "Ground");
        assert_eq!(ground["intGridCsv"], json!([1, 0, 0]));
        assert_eq!(ground["autoLayerTiles"].as_array().unwrap().len(), tiles, "{image:?}");
        let is_drawn = level.tile_map().sheets()[0].picture.pixels[13] == [13, 0, 9, 255];
        assert_eq!(is_drawn, image == Some("set.aseprite"));
    }
}

#[test]
fn a_copy_gets_the_projects_new_definitions_unless_it_has_its_own() {
    let studio = game();
    let rename = |name: &str| {
        studio.edit_ldtk(|game| game["defs"]["layers"][0]["identifier"] = json!(name)).crypt(GAME)
    };
    export(&studio.crypt(GAME), &studio, "copy.ldtk", 1..2).unwrap();
    export(&rename("Actors"), &studio, "copy.ldtk", 2..3).unwrap();
    let copy = studio.json("copy.ldtk");
    assert_eq!(copy["defs"]["layers"][0]["identifier"], "Actors");
    assert_eq!(copy["levels"].as_array().unwrap().len(), 3);

    studio.write("copy.ldtk", studio.read("copy.ldtk").replace("\"Gem\"", "\"Pearl\""));
    let error = export(&rename("Cast"), &studio, "copy.ldtk", 3..4).unwrap_err();
    assert!(error.contains("has definitions of its own"), "{error}");
}

#[test]
fn an_edited_copy_does_not_lose_a_layer_that_the_project_has_dropped() {
    let studio = game();
    for name in ["untouched.ldtk", "edited.ldtk"] {
        export(&studio.crypt(GAME), &studio, name, 1..2).unwrap();
    }
    studio.write("edited.ldtk", studio.read("edited.ldtk").replace("Theirs", "Mine"));
    studio.edit_ldtk(|game| _ = game["defs"]["layers"].as_array_mut().unwrap().remove(0));
    export(&studio.crypt(GAME), &studio, "untouched.ldtk", 2..3).unwrap();
    let error = export(&studio.crypt(GAME), &studio, "edited.ldtk", 2..3).unwrap_err();
    assert!(error.contains("would lose its `Things`"), "{error}");
}

#[test]
fn each_setting_of_a_layer_counts_as_an_edit() {
    for (key, value) in
        [("pxOffsetX", json!(4)), ("overrideTilesetUid", json!(1)), ("visible", json!(false))]
    {
        let (studio, art) = (game(), r#"tileset: "game.ldtk", terrains: [("wall", "walls")]"#);
        let level = studio.drawn(art, "#..");
        level.export(studio.path("game.ldtk")).unwrap();
        studio.edit_ldtk(|game| game["levels"][1]["layerInstances"][0][key] = value);
        assert!(
            level.export(studio.path("game.ldtk")).unwrap_err().to_string().contains("has changed"),
            "{key}"
        );
    }
}

#[test]
fn a_reference_from_a_hand_made_level_is_not_turned_to_another_thing() {
    let studio = game();
    let mut project = studio.crypt(GAME);
    export(&project, &studio, "game.ldtk", 1..2).unwrap();
    studio.edit_ldtk(|game| {
        let key = named(entities(&game["levels"][1]), "__identifier", "Key")["iid"].clone();
        game["levels"][0]["fieldInstances"] = json!([{"__value": {"entityIid": key}}]);
    });
    export(&project, &studio, "game.ldtk", 1..2).unwrap();
    project.set("locks.enabled", "false").unwrap();
    let error = export(&project, &studio, "game.ldtk", 1..2).unwrap_err();
    assert!(
        error.contains("level Theirs") && error.contains("refers to the entity Key"),
        "{error}"
    );
}
