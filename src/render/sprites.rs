//! Chooses sprites from a designer's own art, and lays them on cells.

use super::{Surface, hex_walls, square_walls::Blob};
use crate::{
    grid::{Cell, Grid, Point},
    level::{Art, Entity},
    random::{Stream, scramble},
};

/// A sprite, flipped about the axis through a cell's side 0 and then turned clockwise by sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub number: u32,
    pub is_flipped: bool,
    pub turns: u8,
}

impl Sprite {
    pub fn upright(number: u32) -> Self {
        Self { number, is_flipped: false, turns: 0 }
    }

    /// Draws it over the box around a cell, enlarged by `size`.
    pub fn draw(self, surface: &mut dyn Surface, art: &Art, grid: Grid, centre: Point, size: f32) {
        let reach =
            |axis: fn(&Point) -> f32| grid.outline().iter().map(axis).fold(0.0, f32::max) * size;
        let (x, y) = (reach(|corner| corner.x), reach(|corner| corner.y));
        let axis = grid.outline()[0].towards(grid.outline()[1], 0.5).unit();
        let turn = Point::at_angle(f32::from(self.turns) * std::f32::consts::FRAC_PI_3);
        let transform = |(x, y)| {
            let corner = Point::new(x, y);
            let corner =
                if self.is_flipped { axis * (2.0 * corner.dot(axis)) - corner } else { corner };
            centre + corner * turn.x + corner.perpendicular() * turn.y
        };
        surface.sprite(art, self.number, [(-x, -y), (x, -y), (x, y), (-x, y)].map(transform));
    }
}

/// Picks one of several weighted sprites. The choice depends on the cell alone, so it stays the
/// same while the level is edited.
fn variant(options: impl Iterator<Item = (u32, f32)>, cell: Cell) -> Option<u32> {
    let mut stream = Stream::new(scramble((cell.y as u64) << 16 | cell.x as u64));
    stream.weighted(&Vec::from_iter(options), |&(_, weight)| weight).map(|&(sprite, _)| sprite)
}

impl Art {
    /// The variant of a tile's sprite for a cell or, without a cell, the tile's first sprite.
    pub fn tile_sprite(&self, name: &str, cell: Option<Cell>) -> Option<u32> {
        let mut options = self
            .tiles
            .iter()
            .filter(|tile| tile.name == name)
            .map(|tile| (tile.sprite, tile.weight));
        match cell {
            Some(cell) => variant(options, cell),
            None => options.next().map(|(sprite, _)| sprite),
        }
    }

    pub fn entity_sprite(&self, entity: &Entity) -> Option<u32> {
        let named = |name: &str| {
            self.entities.iter().find(|entry| entry.name == name).map(|entry| entry.sprite)
        };
        named(&entity.name).or_else(|| named(entity.kind.name()))
    }

    /// The piece that differs least from a wall's mask. Hex pieces may be flipped and turned; on a
    /// square grid a wrong side counts for more than any wrong corners, so 16 pieces will do.
    pub fn wall_sprite(&self, grid: Grid, mask: u8, cell: Cell) -> Option<Sprite> {
        let orientations = hex_walls::orientations().take(if grid.is_hex() { 12 } else { 1 });
        let options = orientations.flat_map(|orientation| {
            self.walls.iter().map(move |wall| (wall.mask as u8, orientation))
        });
        let difference = |&(piece, (is_flipped, turns)): &(u8, (bool, u8))| match grid.is_hex() {
            true => (hex_walls::placed_mask(piece, is_flipped, turns) ^ mask).count_ones(),
            false => 8 * ((piece ^ mask) & 0b0101_0101).count_ones() + (piece ^ mask).count_ones(),
        };
        let (best, (is_flipped, turns)) = options.min_by_key(difference)?;
        let variants = self
            .walls
            .iter()
            .filter(|wall| wall.mask == u32::from(best))
            .map(|wall| (wall.sprite, wall.weight));
        Some(Sprite { number: variant(variants, cell)?, is_flipped, turns })
    }
}

/// The masks of the distinct wall pieces: 47 on a square grid, and 13 on a hex grid, where pieces
/// can be turned and flipped.
pub fn wall_masks(grid: Grid) -> Vec<u8> {
    let is_basic = |&mask: &u8| match grid.is_hex() {
        true => {
            mask < 64
                && hex_walls::orientations().all(|(is_flipped, turns)| {
                    hex_walls::placed_mask(mask, is_flipped, turns) >= mask
                })
        }
        false => Blob::from_mask(mask).0 == mask,
    };
    (0..=u8::MAX).filter(is_basic).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{grid::GridKind, level::WallSprite};

    fn art_with(masks: impl IntoIterator<Item = u8>) -> Art {
        let wall = |mask: u8| WallSprite { mask: mask.into(), sprite: mask.into(), weight: 1.0 };
        Art { walls: masks.into_iter().map(wall).collect(), ..Art::default() }
    }

    #[test]
    fn thirteen_hex_pieces_match_every_mask_and_eight_come_near() {
        let grid = Grid::new(GridKind::HexFlat, (1, 1));
        let eight = [0, 1, 0b1001, 0b101, 0b11, 0b1011, 0b1_0101, 0b1111];
        for (art, most_wrong) in [(art_with(wall_masks(grid)), 0), (art_with(eight), 2)] {
            for mask in 0..64 {
                let Sprite { number, is_flipped, turns } =
                    art.wall_sprite(grid, mask, Cell::default()).unwrap();
                assert!(
                    (hex_walls::placed_mask(number as u8, is_flipped, turns) ^ mask).count_ones()
                        <= most_wrong
                );
            }
        }
        assert_eq!(wall_masks(grid).len(), 13);
    }

    #[test]
    fn sixteen_square_pieces_get_every_side_right() {
        let grid = Grid::new(GridKind::Square, (1, 1));
        let art = art_with((0..=u8::MAX).filter(|mask| mask & 0b1010_1010 == 0));
        for mask in wall_masks(grid) {
            assert_eq!(
                art.wall_sprite(grid, mask, Cell::default()).unwrap().number,
                u32::from(mask & 0b0101_0101)
            );
        }
    }
}
