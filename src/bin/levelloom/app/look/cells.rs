//! Highlights and picks the cells and regions of a map.

use levelloom::internal::{
    analysis::RoomGraph,
    grid::{Bounds, Cell, Grid, Point},
    level::{Icon, Map, RegionId},
    params::Colour,
    render::{Paint, Surface, draw_icon},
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

pub fn draw_player(surface: &mut dyn Surface, centre: Point, size: f32) {
    surface.disc(centre, 0.48 * size, Colour::hex(0x2f6fd6).into());
    draw_icon(surface, Icon::Figure, centre, 0.72 * size, Colour::hex(0xffffff));
}

/// The cell of the entity whose icon lies under a point, at `scale` points a cell. When zoomed out,
/// an icon is larger than its cell, and a click anywhere on it should mean the entity.
pub fn entity_near(map: &Map, point: Point, scale: f32) -> Option<Cell> {
    let away = |cell: &Cell| (map.grid.centre(*cell) - point).length();
    let cells = map.entities().iter().map(|entity| entity.cell);
    cells.filter(|cell| away(cell) <= 11.0 / scale).min_by(|a, b| away(a).total_cmp(&away(b)))
}
