//! A designer's own art.

use std::{fs, path::Path};

use crate::{
    Project,
    art::{Picture, SheetLayout},
    params::FileContents,
    render::Overlay,
};
use egui::Key;

use super::Designer;

fn write_sheet(path: &Path, size: (u32, u32), red: u8) {
    let pixels = vec![[red, 0, 0, 255]; (size.0 * size.1) as usize];
    Picture { size, pixels }.encode(&mut fs::File::create(path).unwrap()).unwrap();
}

/// Two terrains, each with only its full tile.
const TSX: &str = r#"<tileset tilewidth="8" tileheight="8"><image source="set.png"/><wangsets>
    <wangset name="Land" type="mixed"><wangcolor name="Rock"/><wangcolor name="Sand"/>
    <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/><wangtile tileid="1" wangid="2,2,2,2,2,2,2,2"/>
    </wangset></wangsets></tileset>"#;

#[test]
fn a_dropped_tileset_is_matched_by_picture_says_what_it_lacks_and_follows_its_image() {
    let folder = tempfile::tempdir().unwrap();
    let [image, tileset] = ["set.png", "set.tsx"].map(|name| folder.path().join(name));
    write_sheet(&image, (16, 8), 10);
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
