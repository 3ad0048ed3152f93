use serde_json::json;

use super::named;
use crate::{
    Level, Project,
    export::Options,
    import::Imported,
    params::FileContents,
    tiling::tests::studio::{LAND, Studio, blob_masks, pieces},
};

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
            let facts =
                |level: &Level| {
                    Vec::from_iter(level.entities().iter().map(|it| {
                        (it.kind(), it.cell, it.opened_by.clone(), it.properties.clone())
                    }))
                };
            assert_eq!(
                (again.to_string(), again.verdict(), facts(&again)),
                (level.to_string(), level.verdict(), facts(&level))
            );
            assert_eq!(
                Imported::read(&Default::default(), &path)
                    .unwrap()
                    .map(&Default::default())
                    .unwrap()
                    .grid(),
                level.map().grid
            );
        }
    }
}

#[test]
fn an_embedded_tileset_has_tileds_defaults_its_shapes_and_paths_from_the_map() {
    let more = r#"<tile id="200"><properties><property name="sound" type="file" value="sounds/step.wav"/></properties>
        <objectgroup><object id="1" width="2" height="4"><capsule/></object></objectgroup></tile>"#;
    let studio = Studio::default();
    studio.wang_set("mixed", &pieces(blob_masks(), 2, 1), more).write("maps/keep", "");
    let options = Options { embeds_tileset: true, ..Options::default() };
    studio
        .crypt(LAND)
        .generate()
        .unwrap()
        .export_with(&studio.path("maps/a.tmj"), &options)
        .unwrap();
    let map = studio.json("maps/a.tmj");
    let (tile, group) =
        (&map["tilesets"][0]["tiles"][0], &map["tilesets"][0]["tiles"][0]["objectgroup"]);
    assert_eq!(tile["properties"][0]["value"], "../sounds/step.wav");
    assert_eq!([&group["type"], &group["draworder"]], ["objectgroup", "topdown"]);
    assert_eq!([&group["objects"][0]["capsule"], &group["objects"][0]["visible"]], [true; 2]);
    // Arcade's loader refuses a map without these.
    assert!(map["tiledversion"].is_string());
    assert_eq!(named(&map["layers"], "name", "entities")["draworder"], "topdown");
}

#[test]
fn a_wang_set_in_a_map_is_used_and_embedded() {
    let studio = Studio::default();
    let tsx = studio.wang_set("mixed", &pieces(blob_masks(), 2, 1), "").read("set.tsx");
    studio.write("town.tmx", format!(r#"<map tilewidth="4" tileheight="4">{tsx}</map>"#));
    let [from_map, from_set] = [("town.tmx", "a.tmj"), ("set.tsx", "b.tmj")].map(|(art, name)| {
        studio
            .crypt(&LAND.replace("set.tsx", art))
            .generate()
            .unwrap()
            .export(studio.path(name))
            .unwrap();
        studio.json(name)
    });
    assert_eq!(from_map["layers"], from_set["layers"]);
    assert_eq!(from_map["tilesets"][0]["wangsets"][0]["name"], "Land");
}

#[test]
fn a_sprite_larger_than_its_cell_keeps_its_place_and_a_cut_one_its_number() {
    let studio = Studio::default();
    studio.ldtk(&[json!({"tileRectsIds": [[9]]})]).edit_ldtk(|game| {
        (game["defs"]["tilesets"][0]["tileGridSize"], game["defs"]["tilesets"][0]["pxWid"]) =
            (json!(8), json!(60));
    });
    let art = r#"tileset: "game.ldtk", terrains: [("wall", "walls")]"#;
    studio.image("set.png", (60, 60)).drawn(art, "#@>").export(studio.path("a.tmj")).unwrap();
    let tileset = &studio.json("a.tmj")["tilesets"][0];
    assert_eq!((&tileset["columns"], &tileset["imagewidth"]), (&json!(8), &json!(64)));
    assert_eq!(
        (&tileset["image"], &tileset["tileoffset"]),
        (&json!("a.tmj.png"), &json!({"x": 0, "y": 4}))
    );
}
