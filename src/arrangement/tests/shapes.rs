//! Sets of shapes to lay out.

use std::collections::BTreeSet;

use crate::{
    arrangement::{Shape, ShapeSite},
    grid::{Axial, Cell, Grid, GridKind, Touch},
    random::Stream,
};

const SQUARE: Grid = Grid::square((1, 1));

/// A room with walls round this floor, and no sites yet.
fn walled(grid: Grid, floor: impl IntoIterator<Item = Axial>, prefab: usize) -> Shape {
    let inside = BTreeSet::from_iter(floor);
    let near = inside.iter().flat_map(|&cell| grid.around(grid.cell_of(cell), Touch::Corners));
    let outline = &BTreeSet::from_iter(near.map(|cell| grid.axial(cell))) - &inside;
    let [inside, outline] = [inside, outline].map(Vec::from_iter);
    let mut shape = Shape::new(inside, outline, Vec::new());
    shape.prefab = prefab;
    shape
}

/// The floor of a room whose walls run along these coordinates.
fn floor([left, top, right, bottom]: [i32; 4]) -> impl Iterator<Item = Axial> {
    (top + 1..bottom).flat_map(move |r| (left + 1..right).map(move |q| Axial::new(q, r)))
}

pub fn site(cells: &[(i32, i32)], kind: u32) -> ShapeSite {
    ShapeSite {
        cells: cells.iter().map(|&(q, r)| Axial::new(q, r)).collect(),
        kind,
        refuses: Vec::new(),
    }
}

/// A rectangle of this size, walls included.
pub fn rectangle((width, height): (i32, i32), sites: &[ShapeSite], prefab: usize) -> Shape {
    walled(SQUARE, floor([0, 0, width - 1, height - 1]), prefab).with_sites(sites.to_vec())
}

/// A site on each cell of a square room's wall that is at least two cells from a corner.
fn sites_along_walls(shape: &Shape) -> Vec<ShapeSite> {
    let is_straight = |cell: Axial, dq, dr| {
        (-2..=2).all(|i| shape.outline.contains(&(cell + Axial::new(i * dq, i * dr))))
    };
    let cells = shape.outline.iter().filter(|&&at| is_straight(at, 1, 0) || is_straight(at, 0, 1));
    cells.map(|&cell| ShapeSite { cells: vec![cell], kind: 0, refuses: Vec::new() }).collect()
}

/// Each shape in its distinct turns and flips, which share its weight.
fn oriented(grid: Grid, shapes: impl IntoIterator<Item = Shape>) -> Vec<Shape> {
    let mut all = Vec::new();
    for shape in shapes {
        let mut distinct = Vec::new();
        for index in 0..2 * grid.sides() {
            let flip = |cell| if index % 2 == 1 { grid.flipped(cell) } else { cell };
            let turn = |&cell: &Axial| grid.turned(flip(cell), index / 2);
            let first = shape.outline.iter().map(turn).min().unwrap();
            let moved = |cells: &[Axial]| {
                Vec::from_iter(BTreeSet::from_iter(cells.iter().map(|cell| turn(cell) - first)))
            };
            let sites = shape
                .sites
                .iter()
                .map(|site| ShapeSite { cells: moved(&site.cells), ..site.clone() });
            let mut sites = Vec::from_iter(sites);
            sites.sort_by_key(|site| site.cells[0]);
            let (inside, outline) = (moved(&shape.inside), moved(&shape.outline));
            let mut turned = Shape::new(inside, outline, sites);
            turned.prefab = shape.prefab;
            if !distinct.iter().any(|other| turned.has_cells_of(other)) {
                distinct.push(turned);
            }
        }
        let weight = shape.weight / distinct.len() as f32;
        distinct.iter_mut().for_each(|shape| shape.weight = weight);
        all.extend(distinct);
    }
    all
}

/// The six shapes of Edgar's benchmark: two squares, a rectangle, two Ls and a T.
pub fn edgar() -> Vec<Shape> {
    let unions: [&[[i32; 4]]; 6] = [
        &[[0, 0, 8, 8]],
        &[[0, 0, 12, 12]],
        &[[0, 0, 12, 18]],
        &[[0, 0, 6, 12], [0, 0, 12, 6]],
        &[[0, 0, 6, 18], [0, 0, 12, 6]],
        &[[0, 0, 18, 6], [6, 0, 12, 12]],
    ];
    let shapes = unions.into_iter().enumerate().map(|(prefab, rectangles)| {
        let shape = walled(SQUARE, rectangles.iter().copied().flat_map(floor), prefab);
        shape.with_sites(sites_along_walls(&shape))
    });
    oriented(SQUARE, shapes)
}

/// One room of 13 by 9, with a site in the middle of each side.
pub fn isaac() -> Vec<Shape> {
    vec![rectangle((13, 9), &[(6, 0), (12, 4), (6, 8), (0, 4)].map(|cell| site(&[cell], 0)), 0)]
}

/// Thirty rooms from 7 by 7 to 17 by 13, some with corners cut out, each with three to eight sites.
pub fn unturned() -> Vec<Shape> {
    let mut rng = Stream::new(0);
    Vec::from_iter((0..30).map(|prefab| {
        let (right, bottom) = (2 * rng.between(3, 8), 2 * rng.between(3, 6));
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        let cut = &corners[..if bottom > 6 && right > 6 { [0, 1, 4][prefab % 3] } else { 0 }];
        let is_kept =
            |cell: &Axial| cut.iter().all(|(q, r)| (cell.q - q).abs().max((cell.r - r).abs()) > 2);
        let shape = walled(SQUARE, floor([0, 0, right, bottom]).filter(is_kept), prefab);
        let mut spots = sites_along_walls(&shape);
        rng.shuffle(&mut spots);
        if prefab % 2 == 0 {
            spots.sort_by_key(|site| site.cells[0].q != right / 2 && site.cells[0].r != bottom / 2);
        }
        let count = [3, 4, 3, 4, 5, 4, 6, 3, 4, 8][prefab % 10];
        let mut sites = Vec::new();
        for spot in spots {
            let is_apart = |site: &ShapeSite| (site.cells[0] - spot.cells[0]).hex_length() > 3;
            if sites.len() < count && sites.iter().all(is_apart) {
                sites.push(spot);
            }
        }
        shape.with_sites(sites)
    }))
}

/// The rooms of [`unturned`], in every orientation.
pub fn sparse() -> Vec<Shape> {
    oriented(SQUARE, unturned())
}

/// Rooms with doors of three widths and two kinds.
pub fn gated() -> Vec<Shape> {
    let rooms = [(9, 9), (13, 9), (11, 15)].into_iter().enumerate().map(|(prefab, (w, h))| {
        let gates = [0, w - 1].map(|q| site(&[(q, h / 2 - 1), (q, h / 2), (q, h / 2 + 1)], 0));
        let hatches = [0, h - 1].map(|r| site(&[(2, r), (3, r)], 1));
        let doors = [0, h - 1].map(|r| site(&[(w - 3, r)], 0));
        rectangle((w, h), &[gates, hatches, doors].concat(), prefab)
    });
    oriented(SQUARE, rooms)
}

/// Hexagons, and rooms that are drawn as rectangles, with a site on each cell of wall.
pub fn hexes(kind: GridKind) -> Vec<Shape> {
    let grid = Grid::new(kind, (1, 1));
    let hexagon =
        |radius| Vec::from_iter(floor([-9, -9, 9, 9]).filter(|cell| cell.hex_length() < radius));
    let drawn = |right, bottom| {
        Vec::from_iter(floor([0, 0, right, bottom]).map(|at| grid.axial(Cell::new(at.q, at.r))))
    };
    let floors = [hexagon(4), hexagon(6), drawn(8, 8), drawn(12, 8)];
    let shapes = floors.into_iter().enumerate().map(|(prefab, floor)| {
        let shape = walled(grid, floor, prefab);
        let sites = shape.outline.iter().map(|&cell| ShapeSite {
            cells: vec![cell],
            kind: 0,
            refuses: Vec::new(),
        });
        shape.with_sites(sites.collect())
    });
    oriented(grid, shapes)
}

/// A ragged room, with sites of one to three cells anywhere on its wall.
pub fn blob(grid: Grid, prefab: usize, rng: &mut Stream) -> Shape {
    let step = |cell, side| grid.axial(grid.across(grid.cell_of(cell), side));
    let mut floor = vec![Axial::new(0, 0)];
    for _ in 0..rng.index(80) {
        floor.push(step(floor[rng.index(floor.len())], rng.index(grid.sides())));
    }
    let (shape, mut sites) = (walled(grid, floor, prefab), Vec::new());
    for &first in &shape.outline {
        let (side, width) = (rng.index(grid.sides()), 1 + rng.index(3));
        let row = std::iter::successors(Some(first), |&cell| Some(step(cell, side)));
        let cells = Vec::from_iter(row.take(width));
        if cells.iter().all(|cell| shape.outline.contains(cell)) {
            sites.push(ShapeSite { cells, kind: 0, refuses: Vec::new() });
        }
    }
    shape.with_sites(sites)
}
