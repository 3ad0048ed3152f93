//! Worlds, and levels that are cut into rooms.

use super::*;
use crate::{ErrorKind, Verdict, import::WHOLE_WORLD};

fn tower(seed: u64, edit: (&str, &str)) -> Level {
    let text = Project::sample("tower").unwrap().text().replace(edit.0, edit.1);
    // A pit into a level with no way out strands a player.
    let cell = r#"levels: [(name: "cell", stack: "hall"),"#;
    let text = if text.contains(r#"to: "cell""#) { text.replace("levels: [", cell) } else { text };
    Project { seed, require: Some(Vec::new()), ..Project::from_ron(&text).unwrap() }
        .generate()
        .unwrap()
}

const IN_MEADOW: &str = r#"art: (tileset: "levelloom:dungeon", terrains: [("floor", "Meadow")]),"#;

/// A world of the levels `a` and `b`, whose stacks have some more fields. That of `b` has some more passes.
fn pair([a, b]: [&str; 2], more: &str) -> Level {
    let passes = "(pass: Rooms(count: 2)), (pass: Corridors), (pass: StartAndExit),";
    let text = format!(
        r#"(format: 2, size: (30, 20),
            stacks: [(name: "a", {a} passes: [{passes}]), (name: "b", {b} passes: [{passes} {more}])],
            world: (levels: [(name: "a", stack: "a", holds: ["start"]), (name: "b", stack: "b", holds: ["exit"])],
                links: [(from: "a", to: "b")]))"#
    );
    Project::from_ron(&text).unwrap().generate().unwrap()
}

/// A world's LDtk project, and for each level its layers that have tiles, from the bottom up.
fn painted_in_ldtk(world: &Level) -> (Value, Vec<Vec<Value>>) {
    let files = world.export_to_memory("a.ldtk").unwrap();
    let project: Value = serde_json::from_slice(&files[0].bytes).unwrap();
    let painted = |level: &Value| {
        let layers = level["layerInstances"].as_array().unwrap().iter().rev();
        layers.filter(|it| it["gridTiles"][0].is_object()).cloned().collect()
    };
    let levels = project["levels"].as_array().unwrap().iter().map(painted).collect();
    (project, levels)
}

fn reimported(path: &Path) -> Level {
    let project = Project::importing_level(path, WHOLE_WORLD, None).unwrap().project;
    Project::from_ron(&project.text()).unwrap().generate().unwrap()
}

fn floor_and_entities(level: &Level) -> (usize, usize) {
    (level.map().walkable_cells().count(), level.entities().len())
}

#[test]
fn a_world_comes_back_from_ldtk_and_from_tiled_with_its_verdict() {
    let (link, pit) =
        (r#"(from: "hall", to: "gallery")"#, r#"(from: "gallery", to: "hall", door: Pit)"#);
    let cases = [
        ((link, link), Verdict { solvable: Some(true), never_stuck: Some(true) }),
        (
            (link, r#"(from: "hall", to: "gallery", door: Lock, needs: "blue")"#),
            Verdict { solvable: Some(false), never_stuck: Some(false) },
        ),
        (
            (pit, r#"(from: "gallery", to: "cell", door: Pit)"#),
            Verdict { solvable: Some(true), never_stuck: Some(false) },
        ),
    ];
    for (edit, verdict) in cases {
        let (world, folder) = (tower(1, edit), tempfile::tempdir().unwrap());
        assert_eq!(world.verdict(), verdict, "{edit:?}");
        for (name, by_room) in
            [("a.ldtk", false), ("a.world", false), ("b.ldtk", true), ("b.world", true)]
        {
            let path = folder.path().join(name);
            world.export_with(&path, &Options { by_room, ..Options::default() }).unwrap();
            let back = reimported(&path);
            assert_eq!(back.verdict(), verdict, "{name}, {edit:?}: {:?}", back.warnings());
            assert_eq!(back.map().portals().count(), world.map().portals().count(), "{name}");
            assert_eq!(floor_and_entities(&back), floor_and_entities(&world), "{name}");
        }
    }
}

#[test]
fn each_portal_of_an_ldtk_world_refers_to_a_portal_of_the_level_that_it_names() {
    let files = tower(2, ("", "")).export_to_memory("a.ldtk").unwrap();
    let project: Value = serde_json::from_slice(&files[0].bytes).unwrap();
    let (levels, mut references) = (project["levels"].as_array().unwrap(), 0);
    let list = |value: &Value, key: &str| value[key].as_array().unwrap().clone();
    let entities = |level: &Value| {
        Vec::from_iter(
            list(level, "layerInstances").iter().flat_map(|it| list(it, "entityInstances")),
        )
    };
    for portal in levels.iter().flat_map(entities).filter(|it| it["__identifier"] == "Portal") {
        let field = |name| {
            list(&portal, "fieldInstances")
                .into_iter()
                .find(|it| it["__identifier"] == name)
                .unwrap()["__value"]
                .take()
        };
        let (to, name) = (field("to"), field("to_level"));
        let Some(there) = levels.iter().find(|it| it["iid"] == to["levelIid"]) else { continue };
        assert_eq!(there["identifier"], format!("Tower_2_{}", name.as_str().unwrap()));
        assert!(
            entities(there)
                .iter()
                .any(|it| it["iid"] == to["entityIid"] && it["__identifier"] == "Portal")
        );
        references += 1;
    }
    assert_eq!((levels.len(), references), (3, 5));
}

#[test]
fn a_world_gets_a_scene_for_each_level_and_none_if_one_would_replace_work() {
    let (world, studio) = (tower(0, ("", "")), Studio::default());
    studio.write("a-gallery.tscn", "mine");
    assert_eq!(world.export(studio.path("a.tscn")).unwrap_err().kind(), ErrorKind::Protected);
    assert!(!studio.path("a-hall.tscn").exists() && !studio.path("a-crypt.tscn").exists());
    world.export(studio.path("b.tscn")).unwrap();
    assert!(studio.read("b-hall.tscn").contains(r#""to_file": "b-gallery.tscn""#));
    world.export(studio.path("{level}.tscn")).unwrap();
    assert!(studio.read("crypt.tscn").contains(r#""to_file": "hall.tscn""#));
}

#[test]
fn a_room_that_is_cut_from_a_level_has_the_sprites_that_it_had_there() {
    let level = Project::sample("sanctum").unwrap().generate().unwrap();
    let (whole, rooms) = (level.tile_map(), level.cut_into_rooms());
    assert!(rooms.len() > 1);
    for room in rooms {
        for (own, whole) in room.level.tile_map().layers.iter().zip(&whole.layers) {
            let corner = room.bounds.min;
            let is_same = |cell: crate::grid::Cell| {
                own.sprites[cell] == whole.sprites[cell.shifted(corner.x, corner.y)]
            };
            assert!(own.sprites.grid().cells().all(is_same), "{} in {}", own.name, room.level.id);
        }
    }
}

#[test]
fn a_level_has_the_same_sprites_alone_and_in_its_world() {
    let world = tower(0, ("art: (", "art: (backdrop: (sprite: 96, size: (3, 1)),"));
    assert!(world.parts.iter().any(|part| part.bounds.min.x % 3 != 0));
    for part in world.parts.iter() {
        let tiler = crate::tiling::Tiler::of(world.map(), &part.level.art).unwrap();
        let (own, within) = (part.level.tile_map(), tiler.within(part.bounds).tile_map());
        assert_eq!(within.layers[0].name, "backdrop");
        for (own, within) in own.layers.iter().zip(&within.layers) {
            assert!(own.sprites().eq(within.sprites()), "{} in {}", own.name, part.level.id);
        }
    }
}

#[test]
fn the_tile_map_of_a_world_has_each_level_in_its_own_art() {
    let world = Project::sample("saga").unwrap().generate().unwrap();
    let whole = world.tile_map();
    assert_eq!(whole.sheets.iter().filter(|it| it.name == whole.sheets[0].name).count(), 1);
    let mut first_entity = 0;
    for (level, (left, top)) in world.levels() {
        let own = level.tile_map();
        // Variants are drawn by chance, so only the layers that have a sprite on each cell are compared.
        let filled = |tiles: &crate::TileMap, (x, y): (u32, u32)| {
            let cell = crate::grid::Cell::new(x as i32, y as i32);
            let layers = tiles.layers.iter().filter(|it| !it.name.starts_with("decoration"));
            layers.filter(|it| it.sprites[cell].is_some()).count()
        };
        for (x, y) in level.map().grid.bounds().grown(-1).cells().map(|it| it.position()) {
            assert_eq!(filled(&own, (x, y)), filled(&whole, (x + left, y + top)), "{}", level.id);
        }
        for id in 0..level.entities().len() {
            let shown = whole.entity_sprite(first_entity + id).map(|it| &whole.sheets[it.sheet()]);
            let wanted = own.entity_sprite(id).map(|it| &own.sheets[it.sheet()]);
            assert_eq!(shown.map(|it| it.sprite_size), wanted.map(|it| it.sprite_size));
        }
        first_entity += level.entities().len();
    }
}

#[test]
fn the_smaller_art_of_a_world_is_scaled_to_the_larger() {
    let world = pair(["", IN_MEADOW], "");
    let sizes = Vec::from_iter(world.levels().map(|it| it.0.tile_map().cell_size));
    assert_eq!(sizes, [(32, 32), (16, 16)]);
    let whole = world.tile_map();
    assert_eq!(whole.cell_size, (32, 32));
    assert!(whole.sheets.len() > 1 && whole.sheets.iter().all(|it| it.sprite_size == (32, 32)));
    assert!(whole.layers.iter().any(|it| it.offset == (-16, -16)));
}

#[test]
fn the_picture_of_a_world_shows_each_level_in_its_own_art() {
    let world = Project::sample("saga").unwrap().generate().unwrap();
    let overlays = crate::render::Overlays::default();
    let scene = |level| {
        crate::render::Scene::new(crate::Level::map(level), None, &overlays).with_art(&level.art)
    };
    let whole = scene(&world);
    for part in world.parts.iter() {
        let (own, corner) = (scene(&part.level), part.bounds.min);
        let mut cells = part.level.map().grid.cells();
        assert!(
            cells.all(|it| own.colour(it) == whole.colour(it.shifted(corner.x, corner.y))),
            "{}",
            part.level.id
        );
    }
    assert!(crate::tiling::missing_art(world.map(), &world.art).is_empty());
}

#[test]
fn the_bundle_of_the_godot_example_is_that_of_saga() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/bindings/godot/example/saga.loom");
    let is_current = fs::read_to_string(path).unwrap()
        == crate::project::samples::source("saga").unwrap().bundle().unwrap();
    assert!(is_current, "write it again with `levelloom bundle saga`");
}

#[test]
fn the_rooms_that_a_level_is_cut_into_lie_apart_and_play_as_it_does() {
    for (sample, seed) in
        [("sanctum", 0), ("sanctum", 1), ("basement", 0), ("cistern", 0), ("mines", 0)]
    {
        let level = Project { seed, ..Project::sample(sample).unwrap() }.generate().unwrap();
        let rooms = level.cut_into_rooms();
        for (index, room) in rooms.iter().enumerate() {
            assert!(rooms[..index].iter().all(|it| !it.bounds.overlaps(room.bounds)), "{sample}");
        }
        if matches!(sample, "sanctum" | "basement") {
            let named = rooms.iter().filter(|it| !it.level.id.starts_with("passage")).count();
            assert!(10 * named >= 9 * level.map().laid_out().count(), "{sample}: {named}");
        }
        let folder = tempfile::tempdir().unwrap();
        let (path, options) =
            (folder.path().join("rooms.ldtk"), Options { by_room: true, ..Options::default() });
        level.export_with(&path, &options).unwrap();
        let first = fs::read(&path).unwrap();
        level.export_with(&path, &options).unwrap();
        assert!(first == fs::read(&path).unwrap(), "{sample}");
        let back = reimported(&path);
        assert_eq!(
            (back.verdict(), floor_and_entities(&back)),
            (level.verdict(), floor_and_entities(&level)),
            "{sample}"
        );
    }
}

#[test]
fn each_stack_is_warned_of_what_its_own_art_lacks() {
    let saga = Project::sample("saga").unwrap();
    assert_eq!([saga.art_warnings(), saga.at_level("vale").art_warnings()], [[""; 0]; 2]);
    let lacking = Project::from_ron(&saga.text().replace(r#"("thatch", "Thatch"),"#, "")).unwrap();
    let warning = "the tile `thatch` has no terrain or sprite, so it looks like wall";
    assert_eq!(lacking.at_level("vale").art_warnings(), [format!("art: {warning}")]);
    assert_eq!(lacking.art_warnings(), [format!("art: in the stack `vale`, {warning}")]);
}

#[test]
fn each_level_of_an_ldtk_world_has_its_layers_in_its_own_order() {
    let world = Project::sample("saga").unwrap().generate().unwrap();
    for ((level, _), painted) in world.levels().zip(painted_in_ldtk(&world).1) {
        let own = level.tile_map().layers.into_iter().filter(|it| it.sprites().next().is_some());
        let painted = painted.iter().map(|it| it["__identifier"].as_str().unwrap().to_lowercase());
        assert_eq!(Vec::from_iter(painted), Vec::from_iter(own.map(|it| it.name.to_lowercase())));
    }
}

#[test]
fn each_level_of_an_ldtk_world_has_an_atlas_of_its_own_tiles() {
    let world = pair(["", ""], "(pass: Spread())");
    let (project, levels) = painted_in_ldtk(&world);
    let mut names = Vec::new();
    for ((level, _), painted) in world.levels().zip(levels) {
        let mut tilesets = project["defs"]["tilesets"].as_array().unwrap().iter();
        let atlas = tilesets.find(|it| it["uid"] == painted[0]["__tilesetDefUid"]).unwrap();
        let tiles = painted[0]["gridTiles"].as_array().unwrap();
        for (tile, number) in tiles.iter().zip(level.tile_numbers()) {
            let shown = &atlas["customData"][tile["t"].as_u64().unwrap() as usize]["data"];
            assert_eq!(*shown, level.tiles()[usize::from(number)].name);
            names.push(shown);
        }
    }
    assert!(names.iter().any(|&it| it != "floor" && it != "wall"));
    assert_eq!(world.export_to_memory("a.ldtk").unwrap().len(), 3);
}

#[test]
fn levels_whose_cells_differ_in_size_share_no_ldtk_project() {
    let world = pair(["", IN_MEADOW], "");
    let error = world.export_to_memory("a.ldtk").unwrap_err().to_string();
    assert!(error.contains("`a` and `b` have cells of 32 and of 16 pixels"), "{error}");
    assert!(world.export_to_memory("{level}.ldtk").unwrap().iter().any(|it| it.name == "b.ldtk"));
}
