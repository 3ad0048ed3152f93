use std::fs;

use super::*;
use crate::{Level, Project, grid::Cell};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Imported::read(&folder.path().join(name))
}

fn names(imported: &Imported) -> Vec<String> {
    let row = |row: &[u16]| {
        row.iter()
            .map(|&source| imported.sources[usize::from(source)].name.as_str())
            .collect::<Vec<_>>()
            .join("|")
    };
    imported.cells.rows().map(row).collect()
}

fn essentials(level: &Level) -> impl PartialEq + std::fmt::Debug {
    let entities = level.entities().iter().map(|e| {
        let mechanism =
            (e.pool.clone(), e.channel.clone(), e.door, e.from.clone(), e.stays_open, e.open_when);
        (e.name.clone(), e.opened_by.clone(), e.links.clone(), e.properties.clone(), mechanism)
    });
    let needs = level.map().walkable_cells().map(|cell| level.map().tile(cell).needs.clone());
    (
        level.to_string(),
        level.grid(),
        entities.collect::<Vec<_>>(),
        Vec::from_iter(needs),
        level.verdict(),
    )
}

#[test]
fn export_then_import_gives_the_same_tiles_and_entities() {
    let folder = tempfile::tempdir().unwrap();
    for (grid, sample) in GridKind::all().flat_map(|grid| [(grid, "temple"), (grid, "cistern")]) {
        let mut project = Project { grid, ..Project::sample(sample).unwrap() };
        project.enemies[0].name = "a&<\"é".into();
        project.passes.retain(|node| node.id != "enemies");
        let level = project.generate().unwrap();
        for name in ["level.json", "level.tmx", "level.tmj"] {
            let path = folder.path().join(name);
            level.export(&path).unwrap();
            let again = Project::importing(&path).unwrap().generate().unwrap();
            assert_eq!(essentials(&again), essentials(&level), "{grid:?}, {name}");
            assert!(again.is_solvable());
        }
    }
}

#[test]
fn text_and_csv_exports_need_no_mapping() {
    let (folder, level) =
        (tempfile::tempdir().unwrap(), Project::sample("crypt").unwrap().generate().unwrap());
    for path in ["level.txt", "level.csv"].map(|name| folder.path().join(name)) {
        level.export(&path).unwrap();
        assert_eq!(
            Project::importing(&path).unwrap().generate().unwrap().map().cells(),
            level.map().cells()
        );
    }
}

#[test]
fn text_and_csv_read_the_same_however_they_were_saved() {
    let clean = read("a.csv", "0,1,0\n1,1,0").unwrap();
    for saved in [
        "\u{feff}0,1,0\r\n1,1,0\r\n\r\n",
        "0;1;0;\n1;1;0;\n;;;\n",
        "sep=;\n\"0\"; 1 ;0\n1;1;0",
        "0\t1\t0\r1\t1\t0",
    ] {
        assert_eq!(read("a.CSV", saved).unwrap(), clean, "{saved:?}");
    }
    assert_eq!(read("a.csv", "0.0,1e0,0.0\n1e0,1e0,0.0").unwrap(), clean);
    assert!(read("a.csv", "My map\n0,1,0").unwrap_err().contains("row 1 is not a row of cells"));
    assert_eq!(
        read("a.txt", "\u{feff}#@. \r\n#.>\r\n\r\n").unwrap(),
        read("a.txt", "#@.\n#.>").unwrap()
    );
}

#[test]
fn chunks_groups_flips_and_even_staggers_land_on_the_right_cells() {
    let imported = read(
        "a.tmx",
        r#"<map orientation="hexagonal" staggeraxis="y" staggerindex="even" infinite="1" tilewidth="28" tileheight="32" hexsidelength="16">
            <tileset firstgid="1" name="set"><tile id="0" class="rock"/></tileset>
            <layer><data encoding="csv"><chunk x="-2" y="-2" width="2" height="1">1,1</chunk></data></layer>
            <group offsetx="-14"><layer><data><chunk x="-1" y="-2" width="1" height="1"><tile gid="2147483650"/></chunk></data></layer>
            <objectgroup><object id="1" class="Start" x="14" y="-32"/></objectgroup></group>
        </map>"#,
    );
    let imported = imported.unwrap();
    assert_eq!(names(&imported), ["empty|empty", "rock|set 2"]);
    assert_eq!(imported.entities.raw[0].cell, Cell::new(1, 1));
}

#[test]
fn links_that_make_no_sense_are_dropped() {
    let text = r#"{"format": 1, "grid": "square", "moves": "four", "width": 4, "height": 1,
        "tiles": [{"name": "floor", "glyph": "."}], "cells": [[0, 0, 0, 0]], "entities": [
        {"kind": "start", "x": 0}, {"kind": "lock", "x": 1, "key": 0, "links": [99]},
        {"kind": "prop", "x": 2, "opened_by": [2]}, {"kind": "exit", "x": 3}]}"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("odd.json"), text).unwrap();
    let level = Project::importing(&folder.path().join("odd.json")).unwrap().generate().unwrap();
    assert_eq!(
        (level.to_string().trim(), level.analysis.route().unwrap().moves().count()),
        ("@&&>", 3)
    );
}

#[test]
fn a_lock_keeps_all_of_its_keys() {
    let text = r#"{"format": 1, "grid": "square", "moves": "four", "width": 3, "height": 1,
        "tiles": [{"name": "floor", "glyph": "."}], "cells": [[0, 0, 0]], "entities": [
        {"kind": "key"}, {"kind": "key", "x": 1}, {"kind": "lock", "x": 2, "key": 0, "opened_by": [0, 1]}]}"#;
    assert_eq!(read("a.json", text).unwrap().entities.raw[2].opened_by(), [0, 1]);
}

#[test]
fn setting_a_file_reads_it_from_the_projects_folder() {
    let folder = tempfile::tempdir().unwrap();
    let project = r#"(size: (2, 1), passes: [(pass: Import(file: "a.txt"))])"#;
    for (name, text) in [("a.txt", "#."), ("b.txt", ".#"), ("my.ron", project)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut project = Project::load(folder.path().join("my.ron")).unwrap();
    project.set("import.file", "b.txt").unwrap();
    assert_eq!(project.generate().unwrap().to_string(), ".#\n");
}

#[test]
fn broken_and_oversized_maps_are_refused_with_the_file_and_the_cause() {
    let map = |size: u32, data: &str| {
        format!(
            r#"<map orientation="orthogonal"><layer name="a" width="{size}" height="{size}">{data}</layer></map>"#
        )
    };
    let cases = [
        (r#"<map orientation="isometric"/>"#.into(), "its orientation is `isometric`"),
        (map(2, r#"<data encoding="csv">1,2,3</data>"#), "layer `a`: it does not hold the 4 cells"),
        (
            map(100_000, r#"<data encoding="base64" compression="zlib">eJw=</data>"#),
            "it is 100000×100000",
        ),
        (
            r#"<map orientation="orthogonal"><tileset source="gone.tsx"/></map>"#.into(),
            "it needs the file gone.tsx",
        ),
        ("<map>".repeat(100_000), "its elements nest deeper"),
        ("<map><!--</-->".repeat(100_000), "its elements nest deeper"),
        ("<map><![CDATA[</]]><?a </?>".repeat(100_000), "its elements nest deeper"),
        ("<map a='/>' b=\"'/>\">".repeat(100_000), "its elements nest deeper"),
        ("<map".into(), ""),
    ];
    for (text, cause) in cases {
        let error = read("bad.tmx", text).unwrap_err();
        assert!(error.contains(&format!("bad.tmx: {cause}")), "{error}");
    }
    for name in ["a.tmx", "a.tmj", "a.json", "a.csv", "a.txt"] {
        assert!(read(name, "").unwrap_err().ends_with(&format!("{name} is empty")));
    }
}

#[test]
fn a_picture_with_a_broken_palette_is_refused() {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![0; 5]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    assert!(read("a.png", bytes).unwrap_err().ends_with("in the middle of a colour"));
}

#[test]
fn a_hand_made_one_way_door_needs_a_heading_and_another_games_door_is_left_out() {
    let with_properties = |properties: &str| {
        let map = format!(
            r#"{{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
            "layers": [{{"objects": [{{"id": 1, "type": "door", "x": 4, "y": 4}},
                {{"id": 2, "type": "one_way", "x": 12, "y": 4, "properties": [{properties}]}}]}}]}}"#
        );
        read("a.tmj", map)
            .map(|imported| Vec::from_iter(imported.entities.into_iter().map(|it| it.from)))
    };
    assert_eq!(
        with_properties(r#"{"name": "heading", "value": "left"}"#).unwrap(),
        [[Cell::new(2, 0)]]
    );
    for (properties, cause) in [
        ("", "the one-way door at (1, 0) does not say where it is entered `from`"),
        (
            r#"{"name": "from", "value": "[[5, 0]]"}"#,
            "the one-way door at (1, 0) is entered `from` (5, 0), which is not beside it",
        ),
        (r#"{"name": "from", "value": "west"}"#, "its `from` is not a list of cells"),
        (r#"{"name": "heading", "value": "west"}"#, "its `heading` is not right, down, left or up"),
    ] {
        let error = with_properties(properties).unwrap_err();
        assert!(error.contains(&format!("object 2: {cause}")), "{error}");
    }
}
