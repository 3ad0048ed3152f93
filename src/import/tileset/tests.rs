use crate::{
    art::{SpriteOrientation, TerrainMode, TilesetOrigin},
    tiling::tests::studio::{LAND, Studio, TRES, blob_masks, godot_game, pieces},
};

#[test]
fn a_godot_tile_set_is_read_with_its_margins_alternatives_and_weights() {
    let art = godot_game(TRES)
        .project(r#"art: (tileset: "game\\tiles\\set.tres", terrain_set: "sides")"#)
        .unwrap()
        .art
        .unwrap();
    let tileset = art.source(false).unwrap();
    let (set, TilesetOrigin::Godot(godot)) = (&tileset.sets[0], &tileset.origin) else { panic!() };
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
        ((7, 7), SpriteOrientation::from_flags([false, true, false]))
    );
    assert_eq!((godot.sources[0].id, &godot.resources[0].collision_layers[..]), (7, &[4][..]));
}

#[test]
fn what_a_godot_file_cannot_give_is_named_with_the_file() {
    let problems = [
        ("set.png", "gone.png", "game/art/gone.png is missing"),
        ("set.png", "painted.tres", "it has no atlas whose texture is an image file"),
        ("format=3", "format=2", "it is from Godot 3"),
        ("tile_size", "tile_shape = 1\ntile_size", "only square tiles are supported"),
        ("Vector2i(2, 2)", "Vector2i(2, 2", "on line 9 is never closed"),
    ];
    for (old, new, wanted) in problems {
        let error = godot_game(&TRES.replace(old, new))
            .project(r#"art: (tileset: "game/tiles/set.tres")"#)
            .unwrap_err();
        assert!(error.contains(wanted) && error.contains("set.tres"), "{error}");
    }
}

#[test]
fn a_tile_that_cannot_be_placed_is_left_out_and_the_rest_is_used() {
    let painted = "2:0/0 = 0\n2:0/0/terrain_set = 0\n2:0/0/terrain = 0";
    for (old, new, pieces, warning) in [
        ("1:1/0 = 0", "1:1/size_in_atlas = Vector2i(2, 1)", 1, Some("it covers several cells")),
        ("1:1/0 = 0", painted, 2, Some("it lies beyond the image")),
        ("3/terrain = 0", "3/terrain = 5", 1, Some("a terrain that set 0 lacks")),
        ("1:1/0 = 0", "1:1/0 = 0\n1:1/0/terrain_set = 0", 2, None),
    ] {
        let studio = godot_game(&TRES.replace(old, new));
        let art = studio.project(r#"art: (tileset: "game/tiles/set.tres")"#).unwrap().art.unwrap();
        let tileset = art.source(false).unwrap();
        assert_eq!(
            (tileset.sets[0].pieces.len(), tileset.warnings.len()),
            (pieces, warning.iter().len()),
            "{new}"
        );
        assert!(
            warning.is_none_or(|it| tileset.warnings[0].contains(it)),
            "{:?}",
            tileset.warnings
        );
    }
}

#[test]
fn a_moved_image_is_found_by_its_uid_and_an_atlas_in_a_file_of_its_own() {
    let tres =
        TRES.replace(r#"path="res://art/set.png""#, r#"uid="uid://c7" path="res://old/set.png""#);
    let (atlas, set) = tres.split_once("[resource]").unwrap();
    let link = r#"[ext_resource type="TileSetAtlasSource" path="res://atlas.tres" id="atlas"]"#;
    let set = set.replace("SubResource", "ExtResource");
    let studio =
        godot_game(&format!("[gd_resource type=\"TileSet\" format=3]\n{link}\n[resource]{set}"));
    let atlas =
        atlas.replace(r#"[sub_resource type="TileSetAtlasSource" id="atlas"]"#, "[resource]");
    studio
        .write("game/atlas.tres", atlas)
        .write("game/art/set.png.import", "[remap]\nuid=\"uid://c7\"");
    let art = studio.project(r#"art: (tileset: "game/tiles/set.tres")"#).unwrap().art.unwrap();
    let tileset = art.source(false).unwrap();
    assert!(tileset.sheets[0].path.as_ref().unwrap().ends_with("game/art/set.png"));
    assert_eq!(tileset.sets[0].pieces.len(), 2);
}

#[test]
fn a_sprite_far_larger_than_its_image_is_refused() {
    let studio = Studio::default();
    studio.ldtk(&[]).edit_ldtk(|game| game["defs"]["tilesets"][0]["tileGridSize"] = 65535.into());
    let error = studio.project(r#"art: (tileset: "game.ldtk")"#).unwrap_err();
    assert!(error.contains("past the limit of 67 million pixels"), "{error}");
}

#[test]
fn a_collection_of_images_becomes_one_sheet() {
    let text = r#"<tileset><tile id="2" type="Chest"><image source="chest.png"/></tile></tileset>"#;
    let studio = Studio::default();
    studio.image("chest.png", (3, 5)).write("many.tsx", text);
    let art = studio.project(r#"art: (tileset: "many.tsx")"#).unwrap().art.unwrap();
    let tileset = art.source(false).unwrap();
    let (sheet, sprite) = (&tileset.sheets[0], tileset.classes[0].sprite.number);
    assert_eq!(
        (sheet.sprite_size, sheet.corner(sprite), sheet.pixel(8, 4)),
        ((3, 5), (6, 0), [2, 4, 9, 255])
    );
}

#[test]
fn problems_in_the_art_are_named_with_their_file() {
    let studio = Studio::default();
    let tsx = studio.wang_set("mixed", &pieces(blob_masks(), 2, 1), "").read("set.tsx");
    studio
        .write("moved.tsx", tsx.replace("set.png", "gone.png"))
        .write("narrow.tsx", tsx.replace("\"16\"", "\"8\""));
    let problems = [
        (r#"tileset: "moved.tsx""#, "gone.png is missing"),
        (r#"tileset: "narrow.tsx""#, "narrow.tsx: it expects 8 columns, and set.png now holds 16"),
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
        (r#"image: "set.png", sprite_size: (5, 5)"#, "set.png does not divide evenly"),
        (
            r#"image: "set.png", layouts: [("wall", Blob, 0)]"#,
            "set.png has no room for 12×4 sprites",
        ),
        (r#"scenes: [("lock", "door.tscn")]"#, "door.tscn: there is no such file"),
    ];
    for (art, wanted) in problems {
        let error = studio.project(&format!("art: ({art})")).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
    assert!(
        studio
            .project(&format!("grid: HexFlat, art: ({LAND})"))
            .unwrap_err()
            .contains("square grids only")
    );
    let unfinished = studio
        .project(r#"art: (image: "set.png", over_diagram: true, sprite_size: (5, 5))"#)
        .unwrap();
    assert!(unfinished.warnings()[0].message.contains("set.png does not divide evenly"));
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
    let set = &project.art.unwrap().source(false).unwrap().sets[0];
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
    assert_eq!(guess("levelloom:side"), "wall=Mine rock floor=Cave pool=Water lava=Lava");
}
