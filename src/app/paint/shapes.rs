//! What a stroke does, given the cells that the pointer went through.

use crate::{
    app::{
        look::cells::{like_cells, thick_line},
        state::{Brush, Material, PaintEdit, RectangleStyle, Tool},
    },
    grid::{Bounds, Cell},
    level::Map,
};

/// The edit that a brush makes along a path of cells.
pub fn edit_along(brush: &Brush, map: &Map, path: &[Cell]) -> Option<PaintEdit> {
    let (grid, first, last) = (map.grid, *path.first()?, *path.last()?);
    let corners = Bounds::of(first).including(last);
    let is_rim = |cell: Cell| !corners.grown(-1).contains(cell);
    let is_single_cell =
        matches!((&brush.material, brush.tool), (Material::Entity(_), Tool::Brush | Tool::Line));
    let width = if is_single_cell { 1 } else { brush.width };
    let cells: Vec<Cell> = match brush.tool {
        Tool::Select | Tool::Rooms | Tool::Picker => return None,
        Tool::Move => return (first != last).then_some(PaintEdit::Move(first, last)),
        Tool::Link => return (first != last).then_some(PaintEdit::Link(first, last)),
        Tool::Eraser => return Some(PaintEdit::Erase(thick_line(grid, path, width))),
        Tool::Brush => thick_line(grid, path, width),
        Tool::Line => thick_line(grid, &[first, last], width),
        Tool::Rectangle if brush.rectangle == RectangleStyle::Outline => {
            corners.cells().filter(|&cell| is_rim(cell)).collect()
        }
        Tool::Rectangle => corners.cells().collect(),
        Tool::Fill => like_cells(grid, last, |cell| map.cells()[cell]),
    };
    Some(match &brush.material {
        Material::Entity(placed) if placed.is_unique() => {
            PaintEdit::Put(placed.clone(), vec![last])
        }
        Material::Entity(placed) => PaintEdit::Put(placed.clone(), cells),
        Material::Tile(name) => {
            let glyph = map.tiles[map.tiles.with_name(name)?].glyph.0;
            let is_room = brush.tool == Tool::Rectangle && brush.rectangle == RectangleStyle::Room;
            let glyph = |cell| (cell, if is_room && is_rim(cell) { '#' } else { glyph });
            PaintEdit::Tiles(cells.into_iter().map(glyph).collect())
        }
    })
}
