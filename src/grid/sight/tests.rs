use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::{
    grid::{Axial, GridKind, Layer},
    random::Stream,
};

/// `?` is partial and `x` obscured. The three pictures are Generous, Strict and Tuned.
const PICTURES: &str = "
     . . . . . .             . . . . . .             . . . . . .
    . . . . . . .           . . . . . . .           . . . . . . ?
   . . . . . . . .         . . . . . . . ?         . . . . . . ? ?
  . . . . . . ? ? ?       . . . . . . ? x x       . . . . . . ? x x
 . . . . . . # x x x     . . . . . . # x x x     . . . . . . # x x x
. . . . . @ . # x x x   . . . . . @ . # x x x   . . . . . @ . # x x x
 . . . . . . . ? ? ?     . . . . . . . ? x x     . . . . . . . ? ? ?
  . . . . # . . . .       . . . . # . . . ?       . . . . # . . ? ?
   . . . ? ? . . .         . . . ? ? . . .         . . . ? ? . . ?
    . . . ? . . .           . . . ? . . .           . . ? x ? . .
     . . . . . .             . . . . . .             . ? ? ? ? .";

#[test]
fn ring_sight_gives_the_three_pictures_on_both_layouts_and_both_parities() {
    for (picture, rules) in (0..).zip([SightRules::Generous, SightRules::Strict, SightRules::Tuned])
    {
        let glyphs = (-5..).zip(PICTURES.lines().skip(1)).flat_map(|(r, line)| {
            let columns = (-10 - 24 * picture..).zip(line.chars());
            let in_picture =
                columns.filter(|&(column, glyph)| (-10..=10).contains(&column) && glyph != ' ');
            in_picture.map(move |(column, glyph)| (Axial::new((column - r) / 2, r), glyph))
        });
        for (kind, eye) in [GridKind::HexPointy, GridKind::HexFlat]
            .into_iter()
            .flat_map(|kind| [(kind, 6), (kind, 7)])
        {
            let (grid, eye) = (Grid::new(kind, (14, 14)), Cell::new(eye, eye));
            let expected: BTreeMap<Cell, char> =
                glyphs.clone().map(|(at, glyph)| (grid.offset(eye, at), glyph)).collect();
            let seen = grid.sight(eye, 5, rules, |cell| expected[&cell] == '#');
            assert_eq!(expected.len(), 91);
            for (cell, glyph) in expected.iter().filter(|(_, glyph)| !"#@".contains(**glyph)) {
                let state = seen
                    .iter()
                    .find(|(_, seen_cell, _)| seen_cell == cell)
                    .map(|&(.., state)| state);
                let drawn =
                    state.map_or('x', |state| if state == Visibility::Visible { '.' } else { '?' });
                assert_eq!(drawn, *glyph, "{rules:?}, {kind:?}, {cell}");
            }
        }
    }
}

fn square_sight(walls: &Layer<bool>, eye: Cell, range: u32) -> BTreeSet<Cell> {
    let seen = walls.grid().sight(eye, range, SightRules::Tuned, |cell| walls[cell]);
    seen.into_iter().map(|(_, cell, _)| cell).collect()
}

#[test]
fn on_a_square_grid_sight_from_floor_to_floor_is_mutual() {
    let (grid, mut hidden) = (Grid::new(GridKind::Square, (15, 13)), 0);
    for mut stream in (0..30).map(Stream::new) {
        let (density, range) = (0.4 * stream.unit(), 4 + stream.below(16));
        let walls = Layer::from_fn(grid, |_| stream.chance(density));
        let floor = grid.cells().filter(|&cell| !walls[cell]);
        let views: BTreeMap<Cell, _> =
            floor.map(|eye| (eye, square_sight(&walls, eye, range))).collect();
        for ((a, from_a), (b, from_b)) in
            views.iter().flat_map(|a| views.iter().map(move |b| (a, b)))
        {
            assert_eq!(from_a.contains(b), from_b.contains(a), "{a} and {b}");
            hidden += usize::from(!from_a.contains(b) && grid.distance(*a, *b) <= 4.0);
        }
    }
    assert!(hidden > 1000, "walls hid only {hidden} near pairs");
}

#[test]
fn a_straight_wall_is_seen_without_holes_and_hides_all_behind_it() {
    let grid = Grid::new(GridKind::Square, (40, 9));
    let walls = Layer::from_fn(grid, |cell| cell.y == 2);
    for eye in grid.cells().filter(|cell| cell.y > 2) {
        assert_eq!(
            square_sight(&walls, eye, 50),
            grid.cells().filter(|cell| cell.y >= 2).collect()
        );
    }
}
