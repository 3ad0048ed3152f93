use serde_json::{Value, json};

use super::*;

/// A level of cells of eight pixels, with a digit for each value of its IntGrid. An entity has its
/// identifier, its column and its fields, and reaches down through both rows if it is a door.
fn level(name: &str, values: &str, entities: &[(&str, u32, Value)]) -> Value {
    let width = values.split(' ').next().unwrap().len();
    let layer = |name, kind| json!({"__identifier": name, "__type": kind, "__cWid": width, "__cHei": 2, "__gridSize": 8, "layerDefUid": 1});
    let entity = |(identifier, x, fields): &(&str, u32, Value)| {
        let field = |(name, value)| json!({"__identifier": name, "__value": value});
        json!({
            "__identifier": identifier, "iid": x.to_string(), "__grid": [x, 0], "px": [8 * x, 0], "width": 8,
            "height": if *identifier == "Door" { 16 } else { 8 },
            "fieldInstances": Vec::from_iter(fields.as_object().into_iter().flatten().map(field)),
        })
    };
    let (mut things, mut ground) = (layer("Entities", "Entities"), layer("Main", "IntGrid"));
    things["entityInstances"] = entities.iter().map(entity).collect();
    ground["intGridCsv"] = values.chars().filter_map(|it| it.to_digit(10)).collect();
    json!({"identifier": name, "pxWid": 8 * width, "pxHei": 16, "layerInstances": [things, ground]})
}

fn project(levels: &[Value]) -> String {
    let values = (1..).zip(["dirt", "ladder", "lava"]);
    let values =
        Vec::from_iter(values.map(|it: (i32, _)| json!({"value": it.0, "identifier": it.1})));
    json!({"defs": {"layers": [{"uid": 1, "intGridValues": values}]}, "levels": levels}).to_string()
}

#[test]
fn a_chosen_level_is_read_from_the_project_or_from_its_own_file() {
    let apart =
        json!({"identifier": "Pit", "externalRelPath": "pit.ldtkl", "layerInstances": null});
    let text = project(&[level("Hall", "010 111", &[]), apart]);
    let files = [("a.ldtk", &*text), ("pit.ldtkl", &level("Pit", "020 131", &[]).to_string())];
    let chosen = |files: &[_], name| {
        let project = with_files(files, |path| Project::importing_level(path, name, None));
        project
            .map_err(|error| error.to_string())
            .map(|new| (rows(&new.project.generate().unwrap()), new.summary))
    };
    let (hall, summary) = chosen(&files, "").unwrap();
    assert_eq!(hall, ".#. ###");
    assert!(
        summary.starts_with("level `Hall`; walls from `Main`") && summary.ends_with("`Pit`"),
        "{summary}"
    );
    assert_eq!(chosen(&files, "Pit").unwrap().0, ".H. #~#");
    assert!(
        chosen(&files, "Pot").unwrap_err().ends_with("unknown level `Pot`; the nearest is `Pit`")
    );
    assert!(
        chosen(&files[..1], "Pit")
            .unwrap_err()
            .ends_with("needs the file pit.ldtkl, which is missing")
    );
    assert!(chosen(&files[..1], "Hall").is_ok());
}

#[test]
fn doors_are_opened_by_their_keys_and_by_buttons_on_walls() {
    let with = |key: &str, target: &str| {
        let entities = [
            ("Player", 0, json!({})),
            ("Item", 1, json!({"type": key})),
            ("Door", 2, json!({"lockedWith": "KeyA"})),
            ("Button", 3, json!({"targets": [{"entityIid": target}]})),
            ("Door", 4, json!({"lockedWith": null})),
            ("Exit", 5, json!({})),
        ];
        imported(&[("a.ldtk", &project(&[level("Hall", "000100 000000", &entities)]))])
    };
    let level = with("KeyA", "4");
    assert_eq!((rows(&level), level.is_solvable()), ("@k+#&> ..+&&.".into(), true));
    assert_eq!(level.entities()[4].opened_by(), [3]);
    assert!(!with("KeyB", "4").is_solvable());
}

#[test]
fn a_level_that_is_too_large_or_cut_short_is_refused() {
    for (key, value, cause) in [
        ("pxWid", 1 << 20, "level `Hall`: it is 131072×2"),
        ("__cWid", 9, "layer `Main`: its `intGridCsv` does not hold the 18 cells"),
    ] {
        let mut hall = level("Hall", "01 11", &[]);
        (hall[key], hall["layerInstances"][1][key]) = (value.into(), value.into());
        let error = with_files(&[("a.ldtk", &project(&[hall]))], Project::importing).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
