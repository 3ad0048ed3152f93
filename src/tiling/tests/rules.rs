//! LDtk's rules. `.ci/check-exports` holds them to the tiles that the editor baked for its samples.

use serde_json::{Value, json};

use super::{super::noise, studio::Studio};
use crate::{grid::Cell, tiling::Tiler};

/// Each placed tile from bottom to top, as its cell, its number, its flips and its shift.
fn baked(rules: &[Value], rows: &str) -> Vec<String> {
    let art = r#"tileset: "game.ldtk", terrains: [("wall", "walls"), ("pool", "lake")]"#;
    let (level, mut placed) = (Studio::default().ldtk(rules).drawn(art, rows), Vec::new());
    let tiler = Tiler::of(level.map(), &level.art).unwrap();
    tiler.place(&tiler.layers[0], level.map().grid.bounds(), |it| {
        let [_, across, down] = it.sprite.orientation.flags();
        let flips = format!("{}{}", if across { "x" } else { "" }, if down { "y" } else { "" });
        let shift = if it.shift == (0, 0) { String::new() } else { format!("{:?}", it.shift) };
        placed.push(format!("{},{}={}{flips}{shift}", it.cell.x, it.cell.y, it.sprite.number));
    });
    placed
}

#[test]
fn a_pattern_matches_values_groups_and_anything_and_may_be_mirrored() {
    let beside = |wanted: i32| json!({"size": 3, "pattern": [0, 0, 0, wanted, -1_000_001, 0, 0, 0, 0], "tileRectsIds": [[5]], "flipX": true});
    assert_eq!(baked(&[beside(1)], ".#..~."), ["0,0=5x", "2,0=5"]);
    assert_eq!(baked(&[beside(2000)], ".#..~."), ["0,0=5x", "2,0=5", "3,0=5x", "5,0=5"]);
    assert_eq!(baked(&[beside(-7)], ".~.."), ["2,0=5x", "3,0=5"]);
}

#[test]
fn beyond_the_edge_a_rule_fails_unless_it_names_a_value() {
    let rule = |beyond: Value| json!({"size": 3, "pattern": [0, 1, 0, 0, 1, 0, 0, 0, 0], "tileRectsIds": [[1]], "outOfBoundsValue": beyond});
    assert_eq!(baked(&[rule(Value::Null)], "# #"), ["0,1=1"]);
    assert_eq!(baked(&[rule(json!(1))], "# #"), ["0,0=1", "0,1=1"]);
}

#[test]
fn later_rules_lie_underneath_unless_a_break_or_an_opaque_tile_hides_them() {
    let under = json!({"tileRectsIds": [[2]]});
    let over = |breaks: bool, alpha: f32| json!({"tileRectsIds": [[1]], "breakOnMatch": breaks, "alpha": alpha});
    assert_eq!(baked(&[over(false, 0.5), under.clone()], "#"), ["0,0=2", "0,0=1"]);
    assert_eq!(baked(&[over(true, 0.5), under.clone()], "#"), ["0,0=1"]);
    assert_eq!(baked(&[over(false, 1.0), under], "#"), ["0,0=1"]);
}

#[test]
fn a_stamp_on_a_checker_is_laid_round_its_pivot() {
    let rule = json!({"tileIds": [0, 16], "tileMode": "Stamp", "pivotY": 1, "tileXOffset": 1, "xModulo": 2, "checker": "Horizontal"});
    assert_eq!(
        baked(&[rule], "## ##"),
        ["0,0=0(1, -4)", "0,0=16(1, 0)", "1,1=0(1, -4)", "1,1=16(1, 0)"]
    );
}

#[test]
fn chance_rolls_as_javascript_does_and_noise_covers_about_half() {
    let rolls =
        [(256_031, 0, 0, 100), (256_031, 7, 3, 100), (9_999_998, 511, 511, 7), (5, 40, 12, 1000)];
    assert_eq!(
        rolls.map(|(seed, x, y, limit)| noise::roll(seed, Cell::new(x, y), limit)),
        [98, 61, 6, 439]
    );
    let rule = json!({"tileRectsIds": [[1]], "perlinActive": true, "perlinScale": 0.2, "perlinOctaves": 2});
    let covered = baked(&[rule], &format!("{} ", "#".repeat(60)).repeat(60)).len();
    assert!((1600..2100).contains(&covered), "{covered}");
}
