use serde_json::json;

use super::{export, named};
use crate::{Level, Project, level::EntityKind, tiling::tests::studio::Studio};

/// A lock of three cells, and a one-way door of two.
const DOORS: &str = r#"size: (9, 5), passes: [(pass: Drawing(
    rows: ["", " @......>", " .......", " .....  "],
    entities: [(what: "key", at: (2, 1)),
        (what: "lock", at: (3, 1)), (what: "lock", at: (3, 2)), (what: "lock", at: (3, 3)),
        (what: "one_way", at: (6, 1), heading: Right), (what: "one_way", at: (6, 2), heading: Right)],
))]"#;

#[test]
fn a_wide_door_is_one_object_and_comes_back_on_all_its_cells() {
    for art in ["", r#"art: (tileset: "levelloom:dungeon"),"#] {
        let studio = Studio::default();
        let project = studio.project(&format!("{art} {DOORS}")).unwrap();
        for name in ["a.json", "a.tmj", "a.tmx", "a.tscn", "a.ldtk"] {
            export(&project, &studio, name, 0..1).unwrap();
        }
        assert_eq!(studio.json("a.json")["entities"].as_array().unwrap().len(), 8);

        let tiled = studio.json("a.tmj");
        let objects = &named(&tiled["layers"], "name", "entities")["objects"];
        let (lock, side) = (named(objects, "type", "lock"), tiled["tilewidth"].as_f64().unwrap());
        assert_eq!(objects.as_array().unwrap().len(), 5);
        let area = lock["width"].as_f64().unwrap() * lock["height"].as_f64().unwrap();
        assert_eq!(area, 3.0 * side * side);
        assert_eq!(
            named(&named(objects, "type", "key")["properties"], "name", "link_0")["value"],
            lock["id"]
        );

        let scene = studio.read("a.tscn");
        assert_eq!(scene.matches("metadata/kind = \"lock\"").count(), 1);
        assert!(
            scene.contains("metadata/cells = [Vector2i(3, 1), Vector2i(3, 2), Vector2i(3, 3)]")
        );

        let ldtk = studio.json("a.ldtk");
        let layer = named(&ldtk["levels"][0]["layerInstances"], "__identifier", "Entities");
        let lock = named(&layer["entityInstances"], "__identifier", "Lock");
        assert_eq!(layer["entityInstances"].as_array().unwrap().len(), 5);
        assert_eq!(lock["height"], json!(3 * lock["width"].as_u64().unwrap()));

        let doors = |level: &Level| {
            let doors = level.entities().iter().filter(|it| it.is_in_doorway());
            let mut doors = Vec::from_iter(
                doors.map(|it| (it.cell, it.kind() == EntityKind::Lock, it.from.clone())),
            );
            doors.sort();
            (doors, level.verdict())
        };
        for name in ["a.tmx", "a.ldtk"] {
            let again = Project::importing(&studio.path(name)).unwrap().generate().unwrap();
            assert_eq!(doors(&again), doors(&project.generate().unwrap()), "{name} {art}");
        }
    }
}
