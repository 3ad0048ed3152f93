mod barriers;
mod ldtk;
mod plain;
mod side_view;
mod tiled;
mod view;
mod world;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use super::*;
use crate::{
    Level, Project,
    grid::{Cell, GridKind},
    level::EntityId,
    project::{ProjectText, samples},
};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Imported::read(&Default::default(), &folder.path().join(name))
}

/// Writes some files, and gives the first one's path to `make`.
fn with_files<T>(files: &[(&str, &str)], make: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    make(&folder.path().join(files[0].0))
}

/// The level that the `import` command makes of the first file, once its project has been saved and
/// opened again.
fn imported(files: &[(&str, &str)]) -> Level {
    with_files(files, |path| {
        let project = Project::from_ron(&Project::importing(path).unwrap().text()).unwrap();
        project.generate().unwrap()
    })
}

/// The level of a project that is the first of the files.
fn generated(files: &[(&str, &str)]) -> Level {
    with_files(files, |path| Project::load(path).unwrap().generate().unwrap())
}

/// A level's rows, with spaces between them.
fn rows(level: &Level) -> String {
    level.to_string().trim().replace('\n', " ")
}

#[track_caller]
fn assert_warns(level: &Level, wanted: &str) {
    assert!(level.warnings.iter().any(|it| it.contains(wanted)), "{:?}", level.warnings);
}

fn names(imported: &Imported) -> Vec<String> {
    let (reading, tiles) = (Reading::default(), Project::default().tile_set());
    let read = imported.interpret(&reading, &[], &tiles).unwrap();
    let row = |row: &[u16]| words::joined(row.iter().map(|&it| &read.source(it).name), "|");
    read.ground().unwrap().sources.rows().map(row).collect()
}

fn essentials(level: &Level) -> impl PartialEq + std::fmt::Debug {
    // The cells of a wide door may come back in another order, so entities are named by their cells.
    let all = level.map().entities();
    let cells = |ids: &[EntityId]| BTreeSet::from_iter(ids.iter().map(|&id| all[id].cell));
    let entities = all.iter().map(|e| {
        let door =
            all.iter().filter(|it| e.door.is_some() && it.door == e.door).map(|it| it.cell).min();
        let mechanism =
            (e.group_name().to_owned(), door, e.from.clone(), e.stays_open(), e.open_when());
        (
            e.cell,
            (e.name.clone(), cells(&e.opened_by), cells(&e.links), e.properties.clone(), mechanism),
        )
    });
    let needs = level.map().walkable_cells().map(|cell| level.map().tile(cell).needs.clone());
    (
        level.to_string(),
        (level.grid(), level.map().moves.clone()),
        BTreeMap::from_iter(entities),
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
fn every_sample_comes_back_from_each_format_with_the_same_verdict() {
    let folder = tempfile::tempdir().unwrap();
    for sample in samples::LEVELS {
        let level = Project::sample(sample.name).unwrap().generate().unwrap();
        let square = Some("ldtk").filter(|_| !level.map().grid.is_hex());
        for extension in ["json", "tmx", "tmj"].into_iter().chain(square) {
            let path = folder.path().join(sample.name).with_extension(extension);
            level.export(&path).unwrap();
            let again = Project::importing(&path).unwrap().generate().unwrap();
            assert_eq!(essentials(&again), essentials(&level), "{}", path.display());
        }
    }
}

#[test]
fn a_jump_and_a_property_called_orientation_come_back() {
    let project = r#"(size: (7, 5), moves: Platformer(jump_height: 1, jump_width: 1),
        tiles: [(name: "stairs", glyph: '/', properties: {"orientation": "north"})],
        passes: [(pass: Drawing(rows: ["WWWWWWW", "W....>W", "W...WWW", "W@./WWW", "WWWWWWW"]))])"#;
    let level = Project::from_ron(&project.replace('W', "#")).unwrap().generate().unwrap();
    let folder = tempfile::tempdir().unwrap();
    for path in ["a.json", "a.tmx", "a.tmj", "a.ldtk"].map(|name| folder.path().join(name)) {
        level.export(&path).unwrap();
        let again = Project::importing(&path).unwrap().generate().unwrap();
        assert_eq!(essentials(&again), essentials(&level), "{}", path.display());
        assert_eq!(again.map().tile(Cell::new(3, 3)), level.map().tile(Cell::new(3, 3)));
    }
}

#[test]
fn every_role_and_use_is_read_back_from_a_saved_project() {
    let mut import = crate::passes::Import::default();
    import.reading.layers.extend(LayerUse::all().map(|role| LayerRole { layer: "a".into(), role }));
    import
        .reading
        .objects
        .extend(Use::all().map(|becomes| ObjectUse { label: "a".into(), becomes }));
    let mut project = Project::from_ron("(passes: [(pass: Fill)])").unwrap();
    project.passes[0].pass = crate::passes::AnyPass::Import(import);
    assert_eq!(ProjectText::new("saved", &project.text()).open().unwrap(), project);
}

#[test]
fn a_map_that_is_named_as_a_project_points_to_import() {
    let error = with_files(&[("cave.tmx", "<map/>")], |path| Project::load(path).unwrap_err());
    assert!(error.to_string().contains("make one of it with `levelloom import"), "{error}");
    assert_eq!(rows(&generated(&[("a.txt", "(size: (2, 1), passes: [(pass: Fill)])")])), "..");
}

#[test]
fn samples_and_prefabs_take_a_mapping_and_roles() {
    let wfc =
        r#"(size: (4, 4), passes: [(pass: Wfc(file: "a.txt", mapping: [("F", "wall")], n: 2))])"#;
    assert_eq!(rows(&generated(&[("a.ron", wfc), ("a.txt", "FF\nFF")])), "#### #### #### ####");
    let room = tiled::map(
        &[("Ground", "11111 11111 11111 11111"), ("Stone", "22222 20002 20002 22022")],
        "",
    );
    let prefab = |reading: &str| {
        let project = format!(
            r#"(size: (20, 20), prefabs: [(name: "hut", file: "a.tmx", reading: ({reading}))],
            passes: [(pass: Fill)])"#
        );
        with_files(&[("a.ron", &project), ("a.tmx", &room)], |path| {
            let project = ProjectText::file(path).unwrap().open().unwrap();
            let (library, level) = (project.library(), project.blank_map_of((1, 1)));
            let entry = library.own_prefabs().next().unwrap();
            let glyphs = entry.prefab.glyphs(&entry.legend(&level.tiles), &level).unwrap();
            words::joined(glyphs.rows().map(String::from_iter), "")
                .replace("    ", " ")
                .trim()
                .to_owned()
        })
    };
    assert_eq!(prefab(""), "..... ..... ..... .....");
    let roles = r#"layers: [("Ground", Ground), ("Stone", Collision)]"#;
    assert_eq!(prefab(roles), "##### #...# #...# ##+##");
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
    assert_eq!(names(&imported), ["empty|empty", "rock|set:1"]);
    assert_eq!(imported.map(&Default::default()).unwrap().objects[0].cell, Cell::new(1, 1));
}

#[test]
fn links_that_make_no_sense_are_dropped_and_their_doors_stay_shut() {
    let text = r#"{"format": 1, "grid": "square", "moves": "four", "width": 4, "height": 1,
        "tiles": [{"name": "floor", "glyph": "."}], "cells": [[0, 0, 0, 0]], "entities": [
        {"kind": "start", "x": 0}, {"kind": "lock", "x": 1, "key": 0, "links": [99]},
        {"kind": "prop", "x": 2, "opened_by": [2]}, {"kind": "exit", "x": 3}]}"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("odd.json"), text).unwrap();
    let level = Project::importing(&folder.path().join("odd.json")).unwrap().generate().unwrap();
    assert!(level.entities().iter().all(|it| it.links.is_empty() && it.opened_by.is_empty()));
    assert_eq!((level.to_string().trim(), level.is_solvable()), ("@LL>", false));
}

#[test]
fn a_lock_keeps_all_of_its_keys() {
    let text = r#"{"format": 1, "grid": "square", "moves": "four", "width": 3, "height": 1,
        "tiles": [{"name": "floor", "glyph": "."}], "cells": [[0, 0, 0]], "entities": [
        {"kind": "key"}, {"kind": "key", "x": 1}, {"kind": "lock", "x": 2, "key": 0, "opened_by": [0, 1]}]}"#;
    assert_eq!(imported(&[("a.json", text)]).entities()[2].opened_by(), [0, 1]);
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
        (r#"<map orientation="oblique"/>"#.into(), "its orientation is `oblique`"),
        (
            r#"<!DOCTYPE map [<!ENTITY a "<b/>">]><map>&a;</map>"#.into(),
            "its DOCTYPE declares entities",
        ),
        (
            format!("<!DOCTYPE map SYSTEM 'a'>{}", "<map>".repeat(100_000)),
            "its elements nest deeper",
        ),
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
        let (imported, tiles) = (read("a.tmj", map)?, Project::default().tile_set());
        let entities = imported.interpret(&Reading::default(), &[], &tiles)?.entities(|_| true)?;
        Ok::<_, String>(Vec::from_iter(entities.list.into_iter().map(|it| it.from)))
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
