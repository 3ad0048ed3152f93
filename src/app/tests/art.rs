//! A designer's own art.

use std::{
    fs,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use crate::{
    CustomPass, PassContext, PassInfo, Project,
    app::{state::Pick, workbench::Session},
    art::{LevelArt, Picture, SheetLayout},
    level::TileId,
    params::FileContents,
    register_pass,
    render::Overlay,
};
use egui::{Key, Modifiers};

use super::Designer;

fn write_sheet(path: &Path, size: (u32, u32), red: u8) {
    let pixels = vec![[red, 0, 0, 255]; (size.0 * size.1) as usize];
    Picture { size, pixels }.encode(&mut fs::File::create(path).unwrap()).unwrap();
}

/// Two terrains, with their full tiles and only one piece between them.
const TSX: &str = r#"<tileset tilewidth="8" tileheight="8"><image source="set.png"/><wangsets>
    <wangset name="Land" type="mixed"><wangcolor name="Rock"/><wangcolor name="Sand"/>
    <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/><wangtile tileid="1" wangid="2,2,2,2,2,2,2,2"/>
    <wangtile tileid="2" wangid="2,2,2,2,2,1,1,1"/>
    </wangset></wangsets></tileset>"#;

#[test]
fn a_dropped_tileset_is_matched_by_picture_says_what_it_lacks_and_follows_its_image() {
    let folder = tempfile::tempdir().unwrap();
    let [image, tileset] = ["set.png", "set.tsx"].map(|name| folder.path().join(name));
    write_sheet(&image, (24, 8), 10);
    fs::write(&tileset, TSX).unwrap();
    let mut designer = Designer::opens("crypt");
    designer.drops(&tileset).clicks("Tile floor").clicks("Terrain Sand");
    let terrains = designer.project().art.iter().flat_map(|art| &art.terrains);
    assert_eq!(
        Vec::from_iter(terrains.map(|it| [it.tile.as_str(), &it.terrain])),
        [["wall", "Rock"], ["floor", "Sand"]]
    );
    assert!(designer.clicks("Map tab").sees("Sand with Rock at the top ("));

    let red =
        |designer: &Designer| designer.scene().tiler.map(|it| it.tileset.sheets[0].pixel(0, 0)[0]);
    assert_eq!(red(&designer), Some(10));
    write_sheet(&image, (16, 16), 200);
    designer.waits_until(|designer| red(designer) == Some(200));
}

/// Counts how often it is run.
struct Counted(Arc<AtomicUsize>);

impl CustomPass for Counted {
    fn info(&self) -> PassInfo {
        PassInfo::new("counted", "")
    }

    fn run(&self, _: &mut PassContext) -> Result<(), String> {
        self.0.fetch_add(1, Relaxed);
        Ok(())
    }
}

#[test]
fn an_edit_to_the_art_or_its_file_is_drawn_at_once_and_runs_no_pass() {
    let (folder, runs) = (tempfile::tempdir().unwrap(), Arc::<AtomicUsize>::default());
    let [image, tileset, path] = ["set.png", "set.tsx", "my.ron"].map(|it| folder.path().join(it));
    register_pass(Counted(runs.clone()));
    write_sheet(&image, (24, 8), 10);
    fs::write(&tileset, TSX).unwrap();
    let text = r#"(size: (30, 20), floors: 2, art: (tileset: "set.tsx", terrains: [("wall", "Rock")]),
        passes: [(pass: Custom(name: "counted")), (pass: Rooms(count: 3)), (pass: Corridors()), (pass: StartAndExit())])"#;
    fs::write(&path, text).unwrap();
    let mut designer = Designer::opens(&path);
    let proof = designer.session().preview.outcome().unwrap().analysis.clone();
    let has_floor =
        |designer: &Designer| designer.scene().tiler.unwrap().has_picture(TileId::FLOOR);
    designer.clicks("Library tab").clicks("Art").clicks("Tile floor").clicks("Terrain Sand");
    assert!(has_floor(designer.clicks("Map tab")));

    let start = designer.map().start().unwrap();
    designer.taps(start.x, start.y).types(Key::Home).types(Key::ArrowRight);
    assert!(!has_floor(designer.presses(Modifiers::COMMAND, Key::Z)));
    let red = |art: &LevelArt| art.tileset.as_ref().unwrap().sheets[0].pixel(0, 0)[0];
    write_sheet(&image, (16, 16), 100);
    designer.waits_until(|designer| red(designer.session().preview.art()) == 100).waits();
    let Session { preview, selection, .. } = designer.session();
    assert!(Arc::ptr_eq(&preview.outcome().unwrap().analysis, &proof));
    assert!(designer.frame() == 1 && selection.picked == Some(Pick::Cell(start)));

    designer.types(Key::F5).types(Key::Space);
    write_sheet(&image, (16, 24), 200);
    designer
        .waits_until(|designer| red(&designer.0.state().playtest.as_ref().unwrap().art) == 200)
        .waits();
    assert!(designer.sees("Depth 1 of 2 · turn 1"));
    assert_eq!(runs.load(Relaxed), 1);
}

#[test]
fn one_biome_and_any_optional_rules_are_chosen_by_name() {
    let game = r#"{"defs": {
        "tilesets": [{"uid": 1, "relPath": "set.png", "pxWid": 16, "tileGridSize": 8}],
        "enums": [{"identifier": "Land", "values": [{"id": "Snow"}, {"id": "Sand"}]}],
        "levelFields": [{"uid": 2, "__type": "LocalEnum.Land", "canBeNull": true}],
        "layers": [{"uid": 3, "type": "IntGrid", "gridSize": 8, "tilesetDefUid": 1, "biomeFieldUid": 2,
            "intGridValues": [{"value": 1, "identifier": "walls"}],
            "autoRuleGroups": [{"name": "Moss", "isOptional": true}, {"name": "Vines", "isOptional": true}]}]}}"#;
    let folder = tempfile::tempdir().unwrap();
    write_sheet(&folder.path().join("set.png"), (16, 8), 10);
    fs::write(folder.path().join("game.ldtk"), game).unwrap();
    let path = folder.path().join("my.ron");
    fs::write(&path, r#"(art: (tileset: "game.ldtk", terrains: [("wall", "walls")]))"#).unwrap();
    let mut designer = Designer::opens(&path);
    designer.clicks("Library tab").clicks("Art");
    for name in ["Snow", "Sand", "Moss", "Vines", "Moss"] {
        designer.clicks(name);
    }
    let art = designer.project().art.as_ref().unwrap();
    assert_eq!([&art.biomes[..], &art.optional_rules], [["Sand"], ["Vines"]]);
}

#[test]
fn one_key_changes_between_the_art_and_the_diagram_and_each_keeps_its_overlays() {
    let mut designer = Designer::opens("sanctum");
    let view = |designer: &Designer| {
        (designer.scene().tiler.is_some(), designer.scene().overlays.has(Overlay::Graph))
    };
    assert_eq!(view(&designer), (true, false));
    assert_eq!(view(designer.types(Key::A)), (false, true));
    assert_eq!(view(designer.clicks("Art")), (true, false));
}

#[test]
fn a_sheet_that_is_dropped_on_the_art_takes_a_layout_in_one_click() {
    let folder = tempfile::tempdir().unwrap();
    let image = folder.path().join("walls.png");
    write_sheet(&image, (192, 64), 10);
    let mut designer = Designer::opens("crypt");
    designer.clicks("Library tab").clicks("Art").drops(&image).clicks("Blob 12×4");
    assert_eq!(designer.project().art.as_ref().unwrap().layouts[0].layout, SheetLayout::Blob);
    assert!(
        designer.scene().tiler.unwrap().layers.len() == 1
            && designer.session().preview.missing_art().is_empty()
    );
}

#[test]
fn a_sprite_is_picked_by_clicking_and_shows_in_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let [image, path, picture] =
        ["art.png", "art.ron", "out.png"].map(|name| folder.path().join(name));
    let mut encoder = png::Encoder::new(std::fs::File::create(&image).unwrap(), 3, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[0, 0, 0, 9, 200, 9, 0, 0, 0]).unwrap();
    let text = r#"Project(size: (2, 2), art: (image: "art.png", sprite_size: (1, 1)), passes: [(pass: Fill)])"#;
    std::fs::write(&path, text.replace("(1, 1)", "(4, 1)")).unwrap();
    assert!(Project::load(&path).unwrap_err().to_string().contains("art.png is too small"));
    std::fs::write(&path, text).unwrap();
    let mut designer = Designer::opens(&path);
    designer.clicks("Library tab").clicks("Art").clicks("Tileset image");
    let tiles = &designer.project().art.as_ref().unwrap().tiles;
    assert_eq!(Vec::from_iter(tiles.iter().map(|tile| tile.sprite)), [1]);
    designer.project().generate().unwrap().export(&picture).unwrap();
    let mut colours = Picture::read(&Default::default(), &picture).unwrap().pixels;
    colours.dedup();
    assert_eq!(colours, [[9, 200, 9, 255]]);
}
