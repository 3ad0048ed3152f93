//! What a stroke does, given the cells that the pointer went through.

use std::collections::BTreeSet;

use levelloom::internal::{
    grid::{self, Bounds, Cell, Grid, UNREACHED},
    level::Map,
};

use crate::app::state::{Brush, Material, PaintEdit, RectangleStyle, Tool};

/// The edit that a brush makes along a path of cells.
pub fn edit_along(brush: &Brush, map: &Map, path: &[Cell]) -> Option<PaintEdit> {
    let (grid, first, last) = (map.grid, *path.first()?, *path.last()?);
    let corners = Bounds::of(first).including(last);
    let is_rim = |cell: Cell| !corners.grown(-1).contains(cell);
    let is_single_cell =
        matches!((&brush.material, brush.tool), (Material::Entity(_), Tool::Brush | Tool::Line));
    let width = if is_single_cell { 1 } else { brush.width };
    let cells: Vec<Cell> = match brush.tool {
        Tool::Select | Tool::Picker => return None,
        Tool::Move => return (first != last).then_some(PaintEdit::Move(first, last)),
        Tool::Link => return (first != last).then_some(PaintEdit::Link(first, last)),
        Tool::Eraser => return Some(PaintEdit::Erase(thick_line(grid, path, width))),
        Tool::Brush => thick_line(grid, path, width),
        Tool::Line => thick_line(grid, &[first, last], width),
        Tool::Rectangle if brush.rectangle == RectangleStyle::Outline => {
            corners.cells().filter(|&cell| is_rim(cell)).collect()
        }
        Tool::Rectangle => corners.cells().collect(),
        Tool::Fill => {
            let is_alike = |cell| map.cells()[cell] == map.cells()[last];
            let steps = grid::distances(grid, grid::Touch::Edges, [last], grid.scan(is_alike));
            grid.cells().filter(|&cell| steps[cell] != UNREACHED).collect()
        }
    };
    Some(match &brush.material {
        Material::Entity(placed) if placed.is_unique() => {
            PaintEdit::Put(placed.clone(), vec![last])
        }
        Material::Entity(placed) => PaintEdit::Put(placed.clone(), cells),
        Material::Tile(name) => {
            let glyph = map.tiles.all().iter().find(|tile| tile.name == *name)?.glyph.0;
            let is_room = brush.tool == Tool::Rectangle && brush.rectangle == RectangleStyle::Room;
            let glyph = |cell| (cell, if is_room && is_rim(cell) { '#' } else { glyph });
            PaintEdit::Tiles(cells.into_iter().map(glyph).collect())
        }
    })
}

/// The cells of a line along a path. They are joined by their edges, so that a line of floor can be
/// walked and a line of wall cannot be passed.
fn thick_line(grid: Grid, path: &[Cell], width: u32) -> Vec<Cell> {
    let mut centre_line = vec![path[0]];
    for &to in path {
        let from = centre_line[centre_line.len() - 1];
        let steps = grid.steps_between(from, to);
        for step in 1..=steps {
            let next = grid
                .cell_at(grid.centre(from).towards(grid.centre(to), step as f32 / steps as f32));
            if grid.contains(next) {
                centre_line.extend(grid.line(centre_line[centre_line.len() - 1], next).skip(1));
            }
        }
    }
    let radius = if width > 1 { width as f32 / 2.0 } else { 0.0 };
    let cells: BTreeSet<Cell> =
        centre_line.into_iter().flat_map(|cell| grid.disc(grid.centre(cell), radius)).collect();
    cells.into_iter().collect()
}

#[test]
fn a_line_is_straight_and_has_no_gap_on_any_grid() {
    for kind in grid::GridKind::all() {
        let (grid, ends) = (Grid::new(kind, (30, 30)), [Cell::new(0, 0), Cell::new(29, 11)]);
        let cells = thick_line(grid, &ends, 1);
        let pieces =
            grid::Pieces::of(grid, grid::Touch::Edges, grid.scan(|cell| cells.contains(&cell)));
        assert!(pieces.sizes.len() == 1 && ends.iter().all(|end| cells.contains(end)));
        let across = (grid.centre(ends[1]) - grid.centre(ends[0])).unit().perpendicular();
        assert!(
            cells
                .iter()
                .all(|&cell| (grid.centre(cell) - grid.centre(ends[0])).dot(across).abs() < 1.2)
        );
    }
}
