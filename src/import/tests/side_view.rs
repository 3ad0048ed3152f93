//! Platforms, slopes, springs, hazards, water, the body and its physics.

use super::*;

const ROWS: [&str; 5] = ["#########", "#.......#", "#.--...>#", "#@./#\\T##", "##~~^####"];

#[test]
fn a_side_view_comes_back_from_each_format_with_its_tiles_body_physics_and_abilities() {
    let project = format!(
        r#"(format: 2, size: (9, 5), require: [], body: (width: 0.6, height: 1.3),
        moves: Platformer(speed: 6.1, gravity: 41.0, jump_speed: 16.3, max_fall: 19.0, short_hops: false,
            drop_through: true, abilities: [AirJump, AirJump, WallJump], dash: 2.5, margin: 0.15),
        tiles: [(name: "plank", glyph: '-', platform: true), (name: "up", glyph: '/', slope: Right),
            (name: "down", glyph: '\\', slope: Left), (name: "pad", glyph: 'T', spring: 4.3),
            (name: "pool", glyph: '~', liquid: true, properties: {{"slope": 0.5}}),
            (name: "thorns", glyph: '^', deadly: true)],
        items: [(name: "suit", grants: [Dash, Swim])],
        passes: [(pass: Drawing(rows: {ROWS:?}, entities: [(what: "suit", at: (2, 1))]))])"#
    );
    let level = Project::from_ron(&project).unwrap().generate().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let facts = |level: &Level| {
        let map = level.map();
        let tiles = Vec::from_iter(map.grid.cells().map(|cell| map.tile(cell).clone()));
        let grants = Vec::from_iter(level.entities().iter().map(|it| it.grants.clone()));
        (tiles, grants, map.body.clone())
    };
    assert!(level.entities().iter().any(|it| it.grants.len() == 2));
    for path in ["a.json", "a.tmx", "a.tmj", "a.ldtk"].map(|name| folder.path().join(name)) {
        level.export(&path).unwrap();
        let saved = Project::importing(&path).unwrap().text();
        let again = Project::from_ron(&saved).unwrap().generate().unwrap();
        assert_eq!(essentials(&again), essentials(&level), "{}", path.display());
        assert_eq!(facts(&again), facts(&level), "{}", path.display());
    }
}

#[test]
fn a_wide_body_that_is_seen_from_above_comes_back() {
    let project = r#"(format: 2, size: (5, 2), body: (width: 2.0, height: 1.5), require: [],
        passes: [(pass: Drawing(rows: ["@...>", "....."]))])"#;
    let level = Project::from_ron(project).unwrap().generate().unwrap();
    let folder = tempfile::tempdir().unwrap();
    for path in ["a.json", "a.tmx", "a.ldtk"].map(|name| folder.path().join(name)) {
        level.export(&path).unwrap();
        let again = Project::importing(&path).unwrap().generate().unwrap();
        assert_eq!(again.body(), level.body(), "{}", path.display());
    }
}

#[test]
fn numbers_out_of_range_in_level_json_are_named() {
    let level = Project::sample("mines").unwrap().generate().unwrap();
    let bytes = &level.export_to_memory("a.json").unwrap()[0].bytes;
    for (pointer, key, value) in [
        ("/physics", "gravity", serde_json::json!(0.0)),
        ("/body", "height", serde_json::json!(1e30)),
        ("/tiles/2", "spring", serde_json::json!(1e9)),
        ("/tiles/2", "slope", serde_json::json!("up")),
    ] {
        let mut file: serde_json::Value = serde_json::from_slice(bytes).unwrap();
        file.pointer_mut(pointer).unwrap()[key] = value;
        let error = with_files(&[("a.json", &file.to_string())], Project::importing).unwrap_err();
        assert!(error.to_string().contains(key), "{error}");
    }
}

/// A Tiled map of 6×3 cells with these tiles in its tileset, and these layers.
fn tiled(tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="6" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8" columns="8">
        <image source="t.png" width="128" height="16"/>{tiles}</tileset>{layers}</map>"#
    )
}

fn layer(name: &str, cells: &str) -> String {
    format!(
        r#"<layer name="{name}" width="6" height="3"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn from_the_side(name: &str, text: &str) -> Level {
    with_files(&[(name, text)], |path| {
        let new = Project::importing_level(path, "", Some(View::Side)).unwrap();
        Project::from_ron(&new.project.text()).unwrap().generate().unwrap()
    })
}

#[test]
fn tiles_say_what_they_are_by_their_properties_classes_and_shapes() {
    let tiles = r#"<tile id="1"><properties><property name="oneWay" type="bool" value="true"/></properties></tile>
        <tile id="2"><objectgroup><object x="0" y="16"><polygon points="0,0 15,-16 16,0"/></object></objectgroup></tile>
        <tile id="3" type="Spikes"/><tile id="4" type="water"/>
        <tile id="5"><properties><property name="spring" type="int" value="6"/></properties></tile>
        <tile id="6"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>"#;
    let (across, down) = (3 | 1_u32 << 31, 3 | 1_u32 << 30);
    let cells = format!("0,2,2,0,0,{down}, 3,{across},4,5,6,7, 1,1,1,1,1,1");
    let level = from_the_side("a.tmx", &tiled(tiles, &layer("Platforms", &cells)));
    assert_eq!(rows(&level), r".--..# /\^~T# ######");
    assert_eq!(level.tile(4, 1).unwrap().spring(), Some(6.0));
}

#[test]
fn lava_that_collides_is_solid_and_deadly() {
    let tiles =
        r#"<tile id="0"><properties><property name="collides" value="true"/></properties></tile>"#;
    let ground = layer("Ground", "0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,0,0,1,1");
    let lava = layer("Lava", "0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,1,2,0,0");
    let level = from_the_side("a.tmx", &tiled(tiles, &(ground + &lava)));
    assert_eq!(rows(&level), "...... ...... ##X^##");
    assert!(level.tile(2, 2).is_some_and(|it| it.is_deadly() && !it.is_walkable()));
}

#[test]
fn a_slope_that_is_only_called_so_rises_toward_the_ground_beside_it() {
    let tiles = r#"<tile id="1" type="slope_left"/><tile id="2" type="ramp"/>"#;
    let cells = layer("Platforms", "0,0,0,0,0,0, 0,2,1,3,0,0, 1,1,1,1,1,1");
    assert_eq!(rows(&from_the_side("a.tmx", &tiled(tiles, &cells))), r"...... ./#\.. ######");
}

#[test]
fn layers_and_shapes_say_what_they_are_by_their_names() {
    let layers = [
        layer("Collision", "0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,1,0,0,0"),
        layer("Spikes", "0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,1,0"),
        layer("Water", "0,0,0,0,0,0, 0,0,0,1,0,0, 0,0,1,1,1,0"),
        layer("Jump-through", "0,0,0,0,0,0, 1,0,0,0,0,0, 0,0,0,0,0,0"),
        layer("Background water", "1,1,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0"),
        r#"<objectgroup name="Things"><object id="1" type="OneWayPlatform" x="64" y="16">
        <polyline points="0,0 32,0"/></object>
        <object id="2" name="kill zone" x="80" y="44" width="16" height="4"/></objectgroup>"#
            .into(),
    ];
    let level = from_the_side("a.tmx", &tiled("", &layers.concat()));
    assert_eq!(rows(&level), "...... -..~-- ###~^^");
    assert_eq!(level.map().left_out(), None);
}

#[test]
fn the_values_of_an_int_grid_say_what_they_are_by_their_names() {
    let names = ["dirt", "one_way", "spikes", "water", "slope"].into_iter().zip(1..);
    let values = names.map(
        |(name, value)| serde_json::json!({"value": value, "identifier": name, "color": "#808080"}),
    );
    let project = serde_json::json!({
        "defs": {"layers": [{"uid": 1, "intGridValues": Vec::from_iter(values)}]},
        "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 24, "layerInstances": [{
            "__identifier": "Collisions", "__type": "IntGrid", "__cWid": 4, "__cHei": 3,
            "__gridSize": 8, "layerDefUid": 1, "intGridCsv": [2, 2, 0, 0, 0, 0, 5, 1, 3, 4, 1, 1],
        }]}],
    });
    assert_eq!(rows(&from_the_side("a.ldtk", &project.to_string())), "--.. ../# ^~##");
}

#[test]
fn a_moving_platform_makes_a_red_verdict_unknown_and_leaves_a_green_one() {
    let verdict = |cells: &str, object: &str| {
        let things = format!(
            r#"<objectgroup name="Things"><object id="1" type="start" x="8" y="24"><point/></object>
            <object id="2" type="exit" x="88" y="24"><point/></object>{object}</objectgroup>"#
        );
        let level = from_the_side("a.tmx", &tiled("", &(layer("Collision", cells) + &things)));
        ((level.verdict().solvable, level.verdict().never_stuck), level.warnings.join("\n"))
    };
    let lift = r#"<object id="3" type="MovingPlatform" x="16" y="32" width="16" height="4"/>"#;
    let (open, barred) =
        ("0,0,0,0,0,0, 0,0,0,0,0,0, 1,1,1,1,1,1", "0,0,0,1,0,0, 0,0,0,1,0,0, 1,1,1,1,1,1");
    assert_eq!(verdict(barred, "").0, (Some(false), Some(false)));
    assert_eq!(verdict(open, lift).0, (Some(true), Some(true)));
    let (answers, warnings) = verdict(barred, lift);
    assert_eq!(answers, (None, None));
    assert!(warnings.contains("the moving platform `MovingPlatform`"), "{warnings}");
}
