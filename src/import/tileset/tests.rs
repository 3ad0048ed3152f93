use crate::{
    art::{Orientation, Origin, TerrainMode},
    tiling::tests::studio::{LAND, Studio, TRES, blob_masks, godot_game, pieces},
};

#[test]
fn a_godot_tile_set_is_read_with_its_margins_alternatives_and_weights() {
    let art = godot_game(TRES)
        .project(r#"art: (tileset: "game\\tiles\\set.tres", terrain_set: "sides")"#)
        .unwrap()
        .art
        .unwrap();
    let tileset = art.source().unwrap();
    let (set, Origin::Godot(godot)) = (&tileset.sets[0], &tileset.origin) else { panic!() };
    assert_eq!(
        (art.tileset.path.as_str(), set.mode, set.name_of(1)),
        ("game/tiles/set.tres", TerrainMode::Sides, "Old \"wall\"")
    );
    let piece = &set.pieces[1];
    assert_eq!(
        (piece.around, piece.weight, piece.sprite.alternative),
        ([0, 0, 0, 0, 1, 0, 0, 0], 0.25, 3)
    );
    assert_eq!(
        (tileset.sheets[0].corner(piece.sprite.number), piece.sprite.orientation),
        ((7, 7), Orientation::from_flags([false, true, false]))
    );
    assert_eq!((godot.sources[0].id, &godot.resources[0].collision_layers[..]), (7, &[4][..]));
}

#[test]
fn what_a_godot_file_cannot_give_is_named_with_the_file() {
    let faults = [
        ("set.png", "gone.png", "game/art/gone.png is missing"),
        ("format=3", "format=2", "it is from Godot 3"),
        ("tile_size", "tile_shape = 1\ntile_size", "only square tiles are supported"),
        (
            "1:1/0 = 0",
            "1:1/size_in_atlas = Vector2i(2, 1)",
            "source 7: tile 1:1: a terrain tile that covers several cells",
        ),
        ("1:1/0 = 0", "2:0/0 = 0", "tile 2:0: it lies beyond the image"),
        ("3/terrain = 0", "3/terrain = 5", "a tile has terrain 5"),
        ("Vector2i(2, 2)", "Vector2i(2, 2", "on line 9 is never closed"),
    ];
    for (old, new, wanted) in faults {
        let error = godot_game(&TRES.replace(old, new))
            .project(r#"art: (tileset: "game/tiles/set.tres")"#)
            .unwrap_err();
        assert!(error.contains(wanted) && error.contains("set.tres"), "{error}");
    }
}

#[test]
fn mistakes_in_the_art_are_named_with_their_file() {
    let studio = Studio::default();
    let tsx = studio.wang_set("mixed", &pieces(blob_masks(), 2, 1), "").read("set.tsx");
    studio
        .write("moved.tsx", tsx.replace("set.png", "gone.png"))
        .write("narrow.tsx", tsx.replace("\"16\"", "\"8\""));
    studio.write("many.tsx", r#"<tileset><tile id="0"><image source="set.png"/></tile></tileset>"#);
    let faults = [
        (r#"tileset: "moved.tsx""#, "gone.png is missing"),
        (r#"tileset: "narrow.tsx""#, "narrow.tsx: it expects 8 columns, and set.png now holds 16"),
        (r#"tileset: "many.tsx""#, "many.tsx: a collection of images is not supported"),
        (
            r#"tileset: "set.tsx", terrain_set: "Sea""#,
            "set.tsx has no terrain set `Sea`; it has `Land`",
        ),
        (
            r#"tileset: "set.tsx", terrains: [("wall", "Gras")]"#,
            "set.tsx: unknown terrain `Gras`; the nearest is `Grass`",
        ),
        (r#"tileset: "set.tsx", terrains: [("wal", "Grass")]"#, "unknown tile `wal`"),
        (
            r#"tileset: "set.tsx", entities: [("key", 256)]"#,
            "it holds 256 sprites, and number 256 is used",
        ),
        (
            r#"image: "set.png", sprite_size: (5, 5), repack: false"#,
            "set.png does not divide evenly",
        ),
        (
            r#"image: "set.png", layouts: [("wall", Blob, 0)]"#,
            "set.png has no room for 12×4 sprites",
        ),
        (r#"scenes: [("lock", "door.tscn")]"#, "door.tscn: there is no such file"),
    ];
    for (art, wanted) in faults {
        let error = studio.project(&format!("art: ({art})")).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
    assert!(
        studio
            .project(&format!("grid: HexFlat, art: ({LAND})"))
            .unwrap_err()
            .contains("square grids only")
    );
    let released = studio.project(r#"art: (image: "set.png", sprite_size: (5, 5))"#).unwrap();
    assert!(released.warnings()[0].message.contains("set.png does not divide evenly"));
}

#[test]
fn a_tilesets_image_counts_as_an_input_even_while_it_is_missing() {
    let studio = Studio::default();
    let mut project = studio.wang_set("mixed", &[[1; 8]], "").crypt(LAND);
    std::fs::remove_file(studio.path("set.png")).unwrap();
    project.reread_links(&studio.path(""));
    assert!(project.validate().is_err() && project.inputs().contains(&studio.path("set.png")));
}

#[test]
fn terrains_from_before_tiled_had_wang_sets_become_a_corner_set() {
    let text = r#"<tileset tilewidth="4" tileheight="4"><image source="set.png"/>
        <terraintypes><terrain name="Sand" tile="0"/></terraintypes><tile id="1" terrain="0,,,"/></tileset>"#;
    let project = Studio::default()
        .image("set.png", (8, 4))
        .write("old.tsx", text)
        .project(r#"art: (tileset: "old.tsx")"#)
        .unwrap();
    let set = &project.art.unwrap().source().unwrap().sets[0];
    assert_eq!(
        (set.mode, set.name_of(1), set.pieces[0].around),
        (TerrainMode::Corners, "Sand", [0, 0, 0, 0, 0, 1, 0, 0])
    );
}

#[test]
fn a_new_tileset_gets_a_first_guess() {
    let studio = Studio::default();
    studio.wang_set("mixed", &pieces(blob_masks(), 3, 2), "").ldtk(&[]);
    let guess = |path| {
        let mut project = crate::Project::sample("sanctum").unwrap();
        project.use_tileset(path, &studio.path("")).unwrap();
        Vec::from_iter(
            project.art.unwrap().terrains.iter().map(|it| format!("{}={}", it.tile, it.terrain)),
        )
        .join(" ")
    };
    assert_eq!(guess("set.tsx"), "wall=Grass floor=Sand pool=Water moss=Grass");
    assert_eq!(guess("game.ldtk"), "wall=walls pool=lake");
    assert_eq!(
        guess("levelloom:dungeon"),
        "wall=Stone wall floor=Stone pool=Water chasm=Chasm lava=Lava carpet=Carpet moss=Grass"
    );
}
