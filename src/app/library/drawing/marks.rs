//! What is drawn over a drawing's glyphs.

use super::sketch::EditedDrawing;
use crate::{
    app::{
        canvas::{SELECTION, draw_outline},
        look::cells::highlight,
    },
    app::{form::DOOR_SITE, look::ScreenSurface},
    grid::Bounds,
    grid::{Cell, Grid},
    params::{Colour, Problem, Step},
    passes::Library,
    render::{Scene, Surface, inks},
};

/// Draws an arrow out of each cell by which a player can come in.
pub fn ways_in(screen: &mut ScreenSurface, grid: Grid, ways: &[(Cell, Cell)]) {
    for &(cell, beyond) in ways.iter().filter(|(cell, _)| grid.contains(*cell)) {
        let out = (grid.centre(beyond) - grid.centre(cell)).unit();
        let edge = grid.centre(cell) + out * (0.5 + 2.0 * screen.pixel());
        let size = (9.0 * screen.pixel()).min(0.5);
        let (ahead, aside) = (out * size, out.perpendicular() * (0.8 * size));
        screen.polygon(&[edge - aside, edge + ahead, edge + aside], DOOR_SITE.into());
    }
}

/// Draws on each door site the number by which the table of passages names it.
pub fn site_numbers(screen: &mut ScreenSurface, grid: Grid, sites: &[Vec<Cell>]) {
    for (number, cells) in (1..).zip(sites) {
        if let (Some(&first), Some(&last)) = (cells.first(), cells.last())
            && grid.contains(last)
        {
            let (centre, radius) =
                (grid.centre(first).towards(grid.centre(last), 0.5), 9.0 * screen.pixel());
            screen.disc(centre, radius, DOOR_SITE.into());
            screen.number(centre, 1.3 * radius, number, Colour::hex(0x10131a).into());
        }
    }
}

pub fn link(screen: &mut ScreenSurface, grid: Grid, ends: [Cell; 2]) {
    let [from, to] = ends.map(|cell| grid.centre(cell));
    if from == to {
        return;
    }
    let (along, pixel) = ((to - from).unit(), screen.pixel());
    screen.line(&[from, to], 2.0 * pixel, inks::PATH.into());
    let (base, aside) = (from.towards(to, 0.5), along.perpendicular() * (5.0 * pixel));
    screen.polygon(&[base - aside, base + along * (9.0 * pixel), base + aside], inks::PATH.into());
}

pub fn entities(
    screen: &mut ScreenSurface,
    scene: &Scene,
    sketch: &EditedDrawing,
    library: Library,
) {
    let grid = scene.map.grid;
    sketch.marks.links.iter().for_each(|&ends| link(screen, grid, ends));
    for placed in sketch.marks.entities.iter().filter(|placed| grid.contains(placed.cell())) {
        scene.draw_entity(screen, &placed.entity(grid, library), grid.centre(placed.cell()), 0.9);
    }
}

pub fn selection(screen: &mut ScreenSurface, grid: Grid, bounds: Bounds) {
    bounds.cells().for_each(|cell| highlight(screen, grid, cell, SELECTION.faded(0.15)));
    draw_outline(screen, grid, bounds, SELECTION.into(), |cell| bounds.contains(cell));
}

/// Tints each row, and each entity's cell, that has a problem.
pub fn problems(
    screen: &mut ScreenSurface,
    grid: Grid,
    sketch: &EditedDrawing,
    problems: &[Problem],
) {
    for problem in problems {
        let is_meant = |cell: &Cell| match problem.path[..] {
            [Step::Field("rows"), Step::Item(row), ..] => cell.y as usize == row,
            [Step::Field("entities"), Step::Item(index), ..] => {
                sketch.marks.entities.get(index).is_some_and(|placed| placed.cell() == *cell)
            }
            _ => false,
        };
        for cell in grid.cells().filter(is_meant) {
            let corners = Vec::from_iter(grid.corners(grid.centre(cell), 1.0));
            screen.patch(&corners, inks::ALARM.faded(0.25));
        }
    }
}
