//! What the art of a side view needs: slopes, a backdrop, and decoration that stands on the ground.

use super::*;
use crate::grid::Layer;

fn project(art: &str, rows: &str) -> Result<Project, crate::Error> {
    let rows = Vec::from_iter(rows.split_whitespace());
    Project::from_ron(&format!(
        r#"(format: 2, size: {:?}, moves: Platformer(), require: [],
            tiles: [(name: "ramp", glyph: '/', slope: Right)],
            art: (tileset: "levelloom:side", terrains: [("wall", "Turf")], {art}),
            passes: [(pass: Drawing(rows: {rows:?}))])"#,
        (rows[0].len(), rows.len())
    ))
}

fn numbers(art: &str, rows: &str, layer: &str) -> Layer<Option<u32>> {
    let level = project(art, rows).unwrap().generate().unwrap();
    assert!(missing(&level).is_empty());
    let layer = tile_map(&level).layers.into_iter().find(|it| it.name == layer).unwrap();
    layer.sprites.map(|sprite| sprite.map(|it| it.number))
}

#[test]
fn the_ground_joins_up_with_a_slope_that_has_the_look_of_its_terrain() {
    let [ramp, step] = ["..... ./### #####", "..... .#### #####"];
    let (slope, below) = (Cell::new(1, 1), Cell::new(1, 2));
    let ground = |rows| numbers("", rows, "Ground");
    assert_eq!((ground(ramp)[slope], ground(ramp)[below]), (None, ground(step)[below]));
    assert!(numbers("", ramp, "features")[slope].is_some());
    assert_eq!(project("", ramp).unwrap().art_warnings(), [""; 0]);
}

#[test]
fn a_backdrop_repeats_along_the_bottom_and_its_top_row_goes_on_upwards() {
    let found = numbers("backdrop: (sprite: 608, size: (2, 2))", "... ... ...", "backdrop");
    assert_eq!(found.values(), [608, 609, 608, 608, 609, 608, 640, 641, 640].map(Some));
}

#[test]
fn large_decoration_stands_whole_on_the_ground_and_never_overlaps() {
    let art = r#"decoration: [
        (tile: "floor", sprites: [160], size: (2, 2), chance: 1.0, spot: OnGround),
        (tile: "floor", sprites: [128], size: (3, 1), chance: 1.0, spot: OnGround)]"#;
    let found = numbers(art, "...... ...... ...... ###.##", "decoration");
    let rows = Vec::from_iter(
        found
            .values()
            .chunks(6)
            .map(|row| Vec::from_iter(row.iter().map(|number| number.unwrap_or(0)))),
    );
    assert_eq!(rows, [[0; 6], [160, 161, 0, 0, 160, 161], [192, 193, 0, 0, 192, 193], [0; 6]]);
}

#[test]
fn a_block_that_leaves_the_sheet_is_a_problem() {
    let error = project("backdrop: (sprite: 30, size: (4, 1))", "..").unwrap_err().to_string();
    assert!(error.contains("has no room for 4×1 sprites from number 30"), "{error}");
}
