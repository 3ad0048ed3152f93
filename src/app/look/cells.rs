//! Highlights and picks the cells and regions of a map.

use std::collections::BTreeSet;

use crate::{
    analysis::RoomGraph,
    grid::{Bounds, Cell, Grid, Point, Touch, UNREACHED, distances},
    level::{Body, Icon, Map, RegionId},
    params::Colour,
    render::{Paint, Surface, draw_icon},
};

pub const PLAYER: Colour = Colour::hex(0x2f6fd6);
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
    surface.disc(centre, 0.48 * size, PLAYER.into());
    draw_icon(surface, Icon::Figure, centre, 0.72 * size, Colour::hex(0xffffff));
}

/// The corners of a box that stands on `feet`, from its top left.
pub fn box_on(feet: Point, width: f32, height: f32) -> [Point; 4] {
    [(-0.5, -1.0), (0.5, -1.0), (0.5, 0.0), (-0.5, 0.0)]
        .map(|(x, y)| feet + Point::new(x * width, y * height))
}

pub fn outline_body(surface: &mut dyn Surface, body: &Body, feet: Point, opacity: f32) {
    let [a, b, c, d] = box_on(feet, body.width, body.height);
    surface.line(&[a, b, c, d, a], surface.pixel(), OUTLINE.faded(0.5 * opacity));
}

/// Draws the player of a side view as the box that they collide with. `facing` is 1 for right, and -1
/// for left.
pub fn draw_body(surface: &mut dyn Surface, body: &Body, feet: Point, facing: f32, paint: Paint) {
    surface.polygon(&box_on(feet, body.width, body.height), paint);
    outline_body(surface, body, feet, paint.opacity);
    let size = body.width.min(body.height);
    for ahead in [0.0, 0.28] {
        let eye = feet + Point::new(facing * ahead * size, 0.35 * size - body.height);
        surface.disc(eye, 0.09 * size, OUTLINE.faded(paint.opacity));
    }
}

/// Tints the cells that a wide player covers, and returns the size of the largest figure that fits them.
pub fn draw_extent(surface: &mut dyn Surface, map: &Map, place: Cell) -> f32 {
    let body = map.player_block();
    for cell in body.cells(place).filter(|_| !body.is_cell()) {
        highlight(surface, map.grid, cell, PLAYER.faded(0.35));
    }
    body.width.min(body.height) as f32
}

/// The cell of the entity whose icon lies under a point, at `scale` points a cell. When zoomed out,
/// an icon is larger than its cell, and a click anywhere on it should mean the entity.
pub fn entity_near(map: &Map, point: Point, scale: f32) -> Option<Cell> {
    let away = |cell: &Cell| (map.grid.centre(*cell) - point).length();
    let cells = map.entities().iter().map(|entity| entity.cell);
    cells.filter(|cell| away(cell) <= 11.0 / scale).min_by(|a, b| away(a).total_cmp(&away(b)))
}

/// The cells of a line along a path. They are joined by their edges, so that a line of floor can be
/// walked and a line of wall cannot be passed.
pub fn thick_line(grid: Grid, path: &[Cell], width: u32) -> Vec<Cell> {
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

/// The cells that have the value of `start`, and are joined to it by their edges.
pub fn like_cells<T: PartialEq>(grid: Grid, start: Cell, value: impl Fn(Cell) -> T) -> Vec<Cell> {
    if !grid.contains(start) {
        return Vec::new();
    }
    let wanted = value(start);
    let steps = distances(grid, Touch::Edges, [start], grid.scan(|cell| value(cell) == wanted));
    grid.cells().filter(|&cell| steps[cell] != UNREACHED).collect()
}

#[test]
fn a_line_is_straight_and_has_no_gap_on_any_grid() {
    use crate::grid;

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
