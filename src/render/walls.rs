//! The diagram's walls, on either grid.

use super::{
    Scene, Surface,
    hex_walls::{Bend, HexWall, side_middle},
};
use crate::{
    art::{SpriteOrientation, blob_mask},
    grid::{Cell, Point, Touch},
    level::TileId,
    tiling::is_exposed_wall,
};

/// The thickness of a square wall's face, and of a hex wall.
const FACE_WIDTH: f32 = 0.17;
const HEX_WALL_WIDTH: f32 = 0.24;

/// The piece of wall on one cell.
#[derive(Clone, Copy)]
pub enum WallPiece {
    /// The mask of the neighbours that it joins.
    Square(u8),
    Hex(HexWall),
}

/// All that decides how a wall's cell looks, apart from how it is flipped and turned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WallShape {
    Square(u8),
    /// The basic piece, and the tile beyond each of its sides.
    Hex(u8, Bend, [TileId; 6]),
}

impl Scene<'_> {
    /// The piece of wall on a cell, if the cell is a wall that borders something else.
    pub(super) fn wall_piece(&self, cell: Cell) -> Option<WallPiece> {
        let (grid, is_wall) = (self.map.grid, |near| self.map.is_wall(near));
        if !is_exposed_wall(grid, cell, is_wall) {
            return None;
        }
        if grid.is_hex() {
            return Some(WallPiece::Hex(HexWall::at(grid, cell, is_wall)));
        }
        let around = grid.around(cell, Touch::Corners).enumerate();
        let joins = |near| is_wall(near) || self.map.tile(near).slope.is_some();
        let mask = around.map(|(bit, near)| u8::from(joins(near)) << bit).sum();
        Some(WallPiece::Square(blob_mask(mask)))
    }

    /// The shape of a cell's piece of wall, and which way round that lies.
    pub(super) fn wall_shape(
        &self,
        cell: Cell,
        piece: WallPiece,
    ) -> (WallShape, SpriteOrientation) {
        match piece {
            WallPiece::Square(mask) => (WallShape::Square(mask), SpriteOrientation::default()),
            WallPiece::Hex(HexWall { basic, bend, orientation }) => {
                let beyond = std::array::from_fn(|side| {
                    let near = self.map.grid.across(cell, orientation.moved_hex_side(side));
                    self.map.cells().get(near).unwrap_or(TileId::WALL)
                });
                (WallShape::Hex(basic, bend, beyond), orientation)
            }
        }
    }

    /// Fills a square wall's cell, or the part of a hex wall's cell that lies on the floor's side of it.
    pub(super) fn draw_wall_ground(&self, surface: &mut dyn Surface, cell: Cell, piece: WallPiece) {
        let (grid, centre) = (self.map.grid, self.map.grid.centre(cell));
        let WallPiece::Hex(wall) = piece else {
            return self.fill_cell(surface, centre, self.map.tiles.palette.wall);
        };
        let hub = wall.hub(grid);
        for side in (0..6).filter(|&side| !self.map.is_wall(grid.across(cell, side))) {
            let paint = self.diagram_colour(grid.across(cell, side)).into();
            // An open side is left to its own tile, or a flipped piece would look different.
            let [before, after] = [5, 1].map(|turn| (side + turn) % 6).map(|next| {
                self.map.is_wall(grid.across(cell, next)).then(|| side_middle(grid, next))
            });
            let [first, second] = [side, (side + 1) % 6].map(|corner| grid.outline()[corner]);
            let edges = [before.zip(Some(first)), Some((first, second)), Some(second).zip(after)];
            for (a, b) in edges.into_iter().flatten() {
                surface.patch(&[hub, a, b].map(|point| centre + point), paint);
            }
        }
    }

    /// Draws the faces of a square wall, or the line of a hex wall.
    pub(super) fn draw_wall(&self, surface: &mut dyn Surface, cell: Cell, piece: WallPiece) {
        let (grid, centre) = (self.map.grid, self.map.grid.centre(cell));
        let paint = self.map.tiles.palette.outline.into();
        let wall = match piece {
            WallPiece::Hex(wall) => wall,
            WallPiece::Square(mask) => {
                return faces(mask).for_each(|it| surface.patch(&it.map(|at| centre + at), paint));
            }
        };
        let hub = centre + wall.hub(grid);
        surface.disc(hub, if wall.basic == 0 { 0.3 } else { HEX_WALL_WIDTH / 2.0 }, paint);
        for end in wall.arms().map(|side| centre + side_middle(grid, side)) {
            // Half a pixel of overlap hides the seam with the next piece.
            let past_end = end + (end - hub).unit() * (0.5 * surface.pixel());
            surface.line(&[hub, past_end], HEX_WALL_WIDTH, paint);
        }
    }
}

/// The rectangles of a square wall's faces, relative to the cell's centre.
fn faces(mask: u8) -> impl Iterator<Item = [Point; 4]> {
    (0..8).filter(move |bit| mask >> bit & 1 == 0).map(|bit| {
        let (near, far) = (0.5 - FACE_WIDTH, 0.5);
        let top = if bit % 2 == 0 { -far } else { near };
        let corners = [(near, top), (far, top), (far, far), (near, far)];
        corners.map(|(x, y)| (0..bit / 2).fold(Point::new(x, y), |at, _| at.perpendicular()))
    })
}

#[test]
fn the_faces_of_a_square_wall_meet_the_floor() {
    let floor_below = Vec::from_iter(faces(blob_mask(!0b100)).flatten());
    assert!(!floor_below.is_empty() && floor_below.iter().all(|it| it.y >= 0.5 - FACE_WIDTH));
    assert_eq!(faces(0xff).count(), 0);
}

#[test]
fn each_open_side_of_a_hex_wall_has_the_colour_of_the_tile_beyond_it() {
    use super::{Overlays, raster::Raster};
    use crate::{
        grid::GridKind,
        level::{Moves, sketch::sketch_on},
    };

    let overlays = Overlays::default();
    for kind in [GridKind::HexPointy, GridKind::HexFlat] {
        let (map, pillar) = (sketch_on(kind, Moves::Four, ".~. .#~ ~.."), Cell::new(1, 1));
        let (grid, scene) = (map.grid, Scene::new(&map, None, &overlays));
        let ((width, height), scale) = (Raster::picture_size(grid, 64), Raster::scale(grid, 64));
        let pixels = Raster::band(&scene, 64, 0..height as u32).rgb();
        for side in 0..6 {
            for corner in [side, (side + 1) % 6].map(|corner| grid.outline()[corner]) {
                let at = grid.centre(pillar) + side_middle(grid, side).towards(corner, 0.5) * 0.9;
                let pixel = (at.y * scale.y) as usize * width as usize + (at.x * scale.x) as usize;
                let wanted = scene.colour(grid.across(pillar, side));
                assert_eq!(pixels[3 * pixel..][..3], wanted.0, "{kind:?}, side {side}");
            }
        }
    }
}
