//! Draws the sprites that a level's art gives it.

use super::{Scene, Surface};
use crate::{
    art::{Sheet, Sprite},
    grid::{Bounds, Grid, Point},
    level::Entity,
    tiling::{EntityPicture, Tiler},
};

/// The corners of a sprite, from its top left, given how far it reaches from its centre.
fn corners(sprite: Sprite, grid: Grid, centre: Point, Point { x, y }: Point) -> [Point; 4] {
    let (is_flipped, turns) = (sprite.orientation.is_flipped, sprite.orientation.turns);
    let transform = |(x, y): (f32, f32)| {
        if !grid.is_hex() {
            let corner = Point::new(x, if is_flipped { -y } else { y });
            return centre + (0..turns).fold(corner, |corner, _| corner.perpendicular());
        }
        let (corner, axis) =
            (Point::new(x, y), grid.outline()[0].towards(grid.outline()[1], 0.5).unit());
        let corner = if is_flipped { axis * (2.0 * corner.dot(axis)) - corner } else { corner };
        let turn = Point::at_angle(f32::from(turns) * std::f32::consts::FRAC_PI_3);
        centre + corner * turn.x + corner.perpendicular() * turn.y
    };
    [(-x, -y), (x, -y), (x, y), (-x, y)].map(transform)
}

/// The width and height of the box around a cell.
pub(super) fn cell_box(grid: Grid) -> Point {
    let reach = |axis: fn(&Point) -> f32| grid.outline().iter().map(axis).fold(0.0, f32::max);
    Point::new(reach(|corner| corner.x), reach(|corner| corner.y)) * 2.0
}

/// Draws a sprite over the box around a cell, at `size` times that box.
pub fn draw_sprite(
    surface: &mut dyn Surface,
    sheet: &Sheet,
    sprite: Sprite,
    grid: Grid,
    centre: Point,
    size: f32,
) {
    let reach = cell_box(grid) * (0.5 * size);
    surface.sprite(sheet, sprite.number, corners(sprite, grid, centre, reach), 1.0);
}

/// Draws every layer, as far as it shows within `view`.
pub fn draw_layers(surface: &mut dyn Surface, tiler: &Tiler, view: Bounds) {
    let (grid, (width, height)) = (tiler.map.grid, tiler.cell_size);
    let cell = cell_box(grid);
    let in_cells =
        |x: f32, y: f32| Point::new(x / width as f32 * cell.x, y / height as f32 * cell.y);
    for layer in &tiler.layers {
        tiler.place(layer, view, |placed| {
            let sheet = tiler.tileset.sheet_of(placed.sprite);
            let reach = in_cells(sheet.sprite_size.0 as f32, sheet.sprite_size.1 as f32) * 0.5;
            let x = layer.offset.0 + sheet.offset.0 + placed.shift.0;
            let y = layer.offset.1 + sheet.offset.1 + placed.shift.1;
            let corner = grid.centre(placed.cell) - cell * 0.5 + in_cells(x as f32, y as f32);
            let corners = corners(placed.sprite, grid, corner + reach, reach);
            surface.sprite(sheet, placed.sprite.number, corners, placed.opacity * layer.opacity);
        });
    }
}

impl Scene<'_> {
    /// An entity's picture and its sheet, if the art that is shown has one. A stand-in would make
    /// different things look alike, so those keep their icons.
    pub fn entity_picture(&self, entity: &Entity) -> Option<(&Sheet, EntityPicture)> {
        let tiler =
            self.at(entity.cell).tiler.as_ref().filter(|tiler| !tiler.has_stand_in(entity))?;
        tiler
            .entity_picture(entity)
            .map(|picture| (tiler.tileset.sheet_of(picture.sprite), picture))
    }

    /// Draws an entity's picture about the middle of its cells, and returns whether it has one.
    pub fn draw_picture(&self, surface: &mut dyn Surface, entity: &Entity, middle: Point) -> bool {
        let (Some(tiler), Some((sheet, picture))) =
            (&self.at(entity.cell).tiler, self.entity_picture(entity))
        else {
            return false;
        };
        let (grid, cell, (width, height)) =
            (self.map.grid, cell_box(self.map.grid), tiler.cell_size);
        let EntityPicture { sprite, block: (columns, rows), stretch, lift } = picture;
        let in_cells =
            |x: f32, y: f32| Point::new(x / width as f32 * cell.x, y / height as f32 * cell.y);
        let size = in_cells(
            (sheet.sprite_size.0 * stretch.0) as f32,
            (sheet.sprite_size.1 * stretch.1) as f32,
        );
        for ((column, row), number) in sheet.sprites_of_block(sprite.number, (columns, rows)) {
            let from_middle = |index: u32, count: u32| index as f32 - (count - 1) as f32 / 2.0;
            let away =
                Point::new(from_middle(column, columns) * size.x, from_middle(row, rows) * size.y)
                    - in_cells(0.0, lift);
            let [.., centre, _] = corners(sprite, grid, middle, away);
            surface.sprite(sheet, number, corners(sprite, grid, centre, size * 0.5), 1.0);
        }
        true
    }
}
