use serde_json::json;

use super::{Options, export, named};
use crate::render::Overlay;
use crate::{Level, Project, tiling::tests::studio::Studio};

/// A bed that lies across, a sign with values of its own, and a gem in a chest.
const THINGS: &str = r#"size: (9, 5), props: [(name: "sign", facing: Down)], passes: [(pass: Drawing(
    rows: ["", " @......>", " .......", " ......."],
    entities: [(what: "bed", at: (2, 2), facing: Right), (what: "gem", at: (6, 3), container: "chest"),
        (what: "sign", at: (5, 2), facing: Up, properties: {"text": "<Keep> \"out\"", "prices": [3, 5]})],
))]"#;

#[test]
fn a_large_thing_is_one_turned_object_in_every_format_and_comes_back_so() {
    for art in ["", r#"art: (tileset: "levelloom:dungeon"),"#] {
        let studio = Studio::default();
        let project = studio.project(&format!("{art} {THINGS}")).unwrap();
        for name in ["a.json", "a.tmj", "a.tmx", "a.tscn", "a.ldtk"] {
            export(&project, &studio, name, 0..1).unwrap();
        }
        let entities = &studio.json("a.json")["entities"];
        let bed = named(entities, "name", "bed");
        assert_eq!((&bed["cells"], &bed["facing"]), (&json!([[2, 2], [3, 2]]), &json!("right")));
        assert_eq!(named(entities, "name", "gem")["container"], "chest");
        assert_eq!(named(entities, "name", "sign")["properties"]["prices"], json!([3, 5]));

        let tiled = studio.json("a.tmj");
        let objects = &named(&tiled["layers"], "name", "entities")["objects"];
        assert_eq!(objects.as_array().unwrap().len(), 5);
        assert!(
            named(objects, "name", "bed")["width"].as_f64()
                >= tiled["tilewidth"].as_f64().map(|side| 2.0 * side)
        );
        assert!(
            studio.read("a.tscn").contains("metadata/cells = [Vector2i(2, 2), Vector2i(3, 2)]")
        );

        let stances = |level: &Level| {
            let stance = |it: &crate::level::Entity| {
                (
                    it.cell,
                    it.name.clone(),
                    it.block,
                    it.facing,
                    it.container.as_ref().map(|it| it.name.clone()),
                    it.properties.get("text").cloned(),
                )
            };
            let mut stances = Vec::from_iter(level.entities().iter().map(stance));
            stances.sort_by_key(|it| it.0);
            stances
        };
        for name in ["a.json", "a.tmj", "a.tmx", "a.ldtk"] {
            let again = Project::importing(&studio.path(name)).unwrap().generate().unwrap();
            assert_eq!(stances(&again), stances(&project.generate().unwrap()), "{name} {art}");
        }
    }
}

#[test]
fn a_sprite_that_does_not_match_its_thing_is_named() {
    let fields = r#"size: (9, 5), art: (tileset: "levelloom:dungeon", terrains: [("floor", "Stone")]), props: [(name: "bed", size: (4, 4))], 

        passes: [(pass: Fill()), (pass: Drawing(entities: [(what: "bed", at: (0, 0))]))]"#;
    let studio = Studio::default();
    let warnings = studio.project(fields).unwrap().art_warnings();
    assert!(warnings.iter().any(|it| it.contains("bed") && it.contains("4×4")), "{warnings:?}");
}

#[test]
fn the_floor_under_furniture_is_not_marked_as_out_of_reach() {
    let (studio, level) =
        (Studio::default(), Project::sample("manor").unwrap().generate().unwrap());
    let [plain, checked] = [&[][..], &[Overlay::Problems]].map(|overlays| {
        let (path, overlays) =
            (studio.path(&format!("{}.png", overlays.len())), overlays.iter().copied().collect());
        level.export_with(&path, &Options { overlays, ..Options::default() }).unwrap();
        std::fs::read(path).unwrap()
    });
    assert!(plain == checked);
}
