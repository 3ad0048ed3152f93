//! Highlights cells and regions of a map.

use levelloom::internal::{
    analysis::RoomGraph,
    grid::{Bounds, Cell, Grid, Point},
    level::RegionId,
    params::Colour,
    render::{Paint, Surface},
};

const OUTLINE: Colour = Colour::hex(0xffffff);
/// With more cells than this in view, they are too small to highlight one by one.
const MOST_HIGHLIGHTED_CELLS: i32 = 60_000;

pub fn highlight(surface: &mut dyn Surface, grid: Grid, cell: Cell, paint: Paint) {
    // When zoomed out, the highlight is enlarged so that it stays visible.
    let size = (1.5 * surface.pixel()).max(1.0);
    let corners: Vec<Point> = grid.corners(grid.centre(cell), size).collect();
    surface.patch(&corners, paint);
}

pub fn highlight_region(
    surface: &mut dyn Surface,
    grid: Grid,
    rooms: &RoomGraph,
    id: RegionId,
    view: Bounds,
    paint: Paint,
) {
    let cells = rooms.regions[id].bounds.clipped(view).cells();
    for cell in cells.filter(|&cell| rooms.region_at(cell) == Some(id)) {
        highlight(surface, grid, cell, paint);
    }
}

pub fn outline_cell(surface: &mut dyn Surface, grid: Grid, cell: Cell, opacity: f32) {
    let corners =
        Vec::from_iter(grid.corners(grid.centre(cell), 1.0).cycle().take(grid.sides() + 1));
    surface.line(&corners, 1.5 * surface.pixel(), OUTLINE.faded(opacity));
}

/// Whether few enough cells are in view to highlight them one by one.
pub fn can_highlight(view: Bounds) -> bool {
    (view.max.x - view.min.x) * (view.max.y - view.min.y) <= MOST_HIGHLIGHTED_CELLS
}
