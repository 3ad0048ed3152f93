//! The front of a wall, where the art draws that on the wall's own cells above a floor.

use super::Tiler;
use crate::{art::Sprite, grid::Cell, level::TileId};

/// How often a face has one of its rarer columns, on the cells that may.
const RARE_COLUMNS: f32 = 0.45;
/// The roll for a face comes after those of the terrain sets, and before those of the decoration.
const PURPOSE: usize = 4095;

impl Tiler<'_> {
    /// If a cell shows the face of a wall, how many cells of wall lie between it and the floor.
    fn face_height(&self, cell: Cell) -> Option<u32> {
        let tallest = self.art.wall_face.as_ref()?.size.1;
        let is_wall = |dy| self.tile_at(cell.shifted(0, dy)) == TileId::WALL;
        if !is_wall(0) || !is_wall(-1) {
            return None;
        }
        let height = (0..tallest).find(|&height| !is_wall(height as i32 + 1))?;
        (!self.map.tiles[self.tile_at(cell.shifted(0, height as i32 + 1))].opaque).then_some(height)
    }

    /// The tile of a cell. A face lies on floor, so that the wall's own terrain ends above it.
    #[inline]
    pub(super) fn tile_under_face(&self, cell: Cell) -> TileId {
        if self.art.wall_face.is_some() && self.face_height(cell).is_some() {
            TileId::FLOOR
        } else {
            self.tile_at(cell)
        }
    }

    pub(super) fn face_sprite(&self, cell: Cell) -> Option<Sprite> {
        let (face, height) = (self.art.wall_face.as_ref()?, self.face_height(cell)?);
        let ((columns, rows), foot) = (face.size, cell.shifted(0, height as i32));
        let goes_on = |dx| self.face_height(foot.shifted(dx, 0)).is_some();
        let (roll, x) = (self.roll(foot, PURPOSE) / RARE_COLUMNS, self.in_level(cell).x);
        let column = match columns {
            1 | 2 => x as u32 % columns,
            _ if !goes_on(-1) => 0,
            _ if !goes_on(1) => columns - 1,
            4.. if roll < 1.0 && x % 2 == 0 => 2 + (roll * (columns - 3) as f32) as u32,
            _ => 1,
        };
        self.tileset.sprite_in_block(face.sprite, (column, rows - 1 - height))
    }
}
