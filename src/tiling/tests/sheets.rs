//! A plain sheet that lies over the diagram.

use super::studio::Studio;
use crate::{
    Level, Project,
    art::{Picture, wall_masks},
    grid::{Cell, GridKind},
    params::{FileContents, words::joined},
    tiling::{Tiler, hex_wall_mask, is_exposed_wall},
};

/// Some rooms in a sheet of 256 sprites, with a piece of wall for each mask, whose number is that mask.
fn level(studio: &Studio, grid: GridKind, side: u32, masks: &[u8]) -> Level {
    let walls = joined(masks.iter().map(|mask| format!("({mask}, {mask}, 1.0)")), ", ");
    let fields = format!(
        r#"size: (40, 30), grid: {grid:?}, art: (image: "set.png", over_diagram: true, sprite_size: ({side}, {side}), walls: [{walls}], entities: [("exit", 7)]),
        passes: [(pass: Scatter(chance: 0.3)), (pass: Fill(tile: "wall"), only_in: Rect(at: (0, 0), size: (9, 9))), (pass: StartAndExit())]"#
    );
    studio.image("set.png", (16 * side, 16 * side)).project(&fields).unwrap().generate().unwrap()
}

#[test]
fn thirteen_hex_pieces_match_every_wall_and_eight_come_near() {
    let (all, eight) = (Vec::from_iter(wall_masks(true)), [0, 1, 9, 5, 3, 11, 21, 15]);
    for grid in [GridKind::HexPointy, GridKind::HexFlat] {
        for (masks, most_wrong) in [(&all[..], 0), (&eight, 2)] {
            let level = level(&Studio::default(), grid, 4, masks);
            let (map, mut worst) = (level.map(), 0);
            let pieces = &Tiler::of(map, &level.art).unwrap().tile_map().layers[0].sprites;
            for cell in map.grid.cells() {
                let is_wall = |near| map.is_wall(near);
                assert_eq!(pieces[cell].is_some(), is_exposed_wall(map.grid, cell, is_wall));
                let Some(piece) = pieces[cell] else { continue };
                let shown = piece.orientation.moved_hex_mask(piece.number as u8);
                worst = worst.max((shown ^ hex_wall_mask(map.grid, cell, is_wall)).count_ones());
            }
            assert!(worst <= most_wrong, "{grid:?} {masks:?}");
        }
    }
}

#[test]
fn sixteen_square_pieces_get_every_side_right_and_leave_the_rock_bare() {
    let masks = Vec::from_iter((0..=u8::MAX).filter(|mask| mask & 0b1010_1010 == 0));
    let level = level(&Studio::default(), GridKind::Square, 4, &masks);
    let (map, tiles) = (level.map(), level.tile_map());
    assert_eq!(
        Vec::from_iter(tiles.layers().iter().map(|it| it.name())),
        ["tiles", "walls", "wall"]
    );
    assert_eq!(tiles.layers[1].sprites().count(), 0);
    assert_eq!(tiles.layers[2].sprites[Cell::new(4, 4)], None);
    assert!(tiles.layers[2].sprites().count() > 100);
    for (x, y, sprite) in tiles.layers[2].sprites() {
        let is_wall = |side| map.is_wall(map.grid.across(Cell::new(x as i32, y as i32), side));
        let sides = (0..4).map(|side| u32::from(is_wall(side)) << (2 * side)).sum();
        assert_eq!((sprite.sheet(), sprite.number()), (1, sides));
    }
}

#[test]
fn on_hex_an_engine_gets_no_sprite_to_turn_and_cells_of_whole_pixels() {
    for (side, cell_size) in [(8, (8, 8)), (5, (6, 8))] {
        let studio = Studio::default();
        let tiles = level(&studio, GridKind::HexPointy, side, &[0, 1, 9]).tile_map();
        assert_eq!(tiles.cell_size(), cell_size);
        assert!(tiles.sheets().iter().all(|sheet| sheet.sprite_size() == cell_size));
        assert_eq!(tiles.sheets()[1].path().is_some(), side == 8);
        let sprites = || tiles.layers[2].sprites().map(|it| it.2);
        assert!(sprites().all(|sprite| sprite.orientation == Default::default()));
        assert!([0, 1].iter().all(|&sheet| sprites().any(|sprite| sprite.sheet() == sheet)));
    }
}

#[test]
fn a_huge_sprite_is_shrunk_so_that_the_atlas_stays_small() {
    let art = r#"image: "set.png", over_diagram: true, sprite_size: (1024, 600), tiles: [("floor", 0, 1.0)]"#;
    let tiles = Studio::default().image("set.png", (1024, 600)).drawn(art, "#.#").tile_map();
    assert_eq!(
        Vec::from_iter(tiles.sheets().iter().map(|it| it.size())),
        [(4096, 150), (256, 150)]
    );
}

#[test]
fn what_has_no_sprite_keeps_the_look_of_the_diagram() {
    let studio = Studio::default();
    let picture = |art: &str| {
        let level = studio.image("set.png", (32, 16)).drawn(art, "##### #.~,# #####");
        level.export(studio.path("level.png")).unwrap();
        Picture::read(&Default::default(), &studio.path("level.png")).unwrap().pixels
    };
    let diagram = picture(r#"classes: [("start", "Hero")]"#);
    let with_floor = picture(r#"image: "set.png", over_diagram: true, tiles: [("floor", 1, 1.0)]"#);
    for (index, (diagram, with_floor)) in diagram.into_iter().zip(with_floor).enumerate() {
        let is_floor = (index % 80 / 16, index / 80 / 16) == (1, 1);
        assert_eq!(diagram != with_floor, is_floor, "{index}");
    }
}

#[test]
fn an_export_over_the_diagram_is_imported_as_the_same_level() {
    for grid in GridKind::all() {
        let studio = Studio::default();
        let level = level(&studio, grid, 8, &[0, 1, 5]);
        for name in ["level.tmx", "level.tmj", "level.ldtk"] {
            if grid == GridKind::Square || name != "level.ldtk" {
                level.export(studio.path(name)).unwrap();
                let again = Project::importing(&studio.path(name)).unwrap().generate().unwrap();
                assert_eq!(again.to_string(), level.to_string(), "{grid:?} {name}");
            }
        }
    }
}
