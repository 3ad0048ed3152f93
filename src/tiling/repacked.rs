//! Chooses sprites from a plain sheet that is mixed with the built-in look, on square or on hex.

use super::{hex_walls, square_walls::Blob};
use crate::{
    art::{Art, Orientation, Sheet, Sprite, WallSprite},
    grid::{Cell, Grid, Touch},
    level::{Entity, Map, TileId},
    random::{Stream, scramble},
};

/// A map whose art [is repacked](Art::is_repacked).
pub struct Repacked<'a> {
    map: &'a Map,
    pub art: &'a Art,
    pub sheet: Sheet,
}

impl Map {
    /// Whether a cell is wall. Cells beyond the edge count as wall.
    pub(crate) fn is_wall(&self, cell: Cell) -> bool {
        self.cells().get(cell).is_none_or(|tile| tile == TileId::WALL)
    }

    /// Whether a cell is a wall that borders something else.
    pub(crate) fn is_exposed_wall(&self, cell: Cell) -> bool {
        self.is_wall(cell) && !self.grid.around(cell, Touch::Corners).all(|near| self.is_wall(near))
    }
}

/// Picks one of several weighted sprites. Released projects chose by the cell alone, so the seed
/// plays no part.
fn variant(options: impl Iterator<Item = (u32, f32)>, cell: Cell) -> Option<Sprite> {
    let mut stream = Stream::new(scramble((cell.y as u64) << 16 | cell.x as u64));
    let options = Vec::from_iter(options);
    stream.weighted(&options, |&(_, weight)| weight).map(|&(number, _)| Sprite::numbered(number))
}

impl<'a> Repacked<'a> {
    pub fn of(map: &'a Map) -> Option<Self> {
        let art = map.tiles.art().filter(|art| art.is_repacked(map.grid.is_hex()))?;
        Some(Self { map, art, sheet: art.source().ok()?.sheets[0].clone() })
    }

    fn options(&self, tile: TileId) -> impl Iterator<Item = (u32, f32)> {
        let own =
            self.art.tiles.iter().filter(move |entry| entry.name == self.map.tiles[tile].name);
        own.map(|entry| (entry.sprite, entry.weight))
    }

    /// The first of a tile's sprites, which lies under any other.
    pub fn first_sprite(&self, tile: TileId) -> Option<Sprite> {
        self.options(tile).next().map(|(number, _)| Sprite::numbered(number))
    }

    /// The piece of wall or the variant that lies over a cell's first sprite.
    pub fn top_sprite(&self, cell: Cell) -> Option<Sprite> {
        let (grid, tile) = (self.map.grid, self.map.cells()[cell]);
        let variant = variant(self.options(tile), cell);
        if !self.map.is_exposed_wall(cell) {
            return variant.filter(|&variant| Some(variant) != self.first_sprite(tile));
        }
        let mask = match grid.is_hex() {
            true => hex_walls::Piece::at(grid, cell, |near| self.map.is_wall(near)).mask(),
            false => Blob::at(grid, cell, |near| self.map.is_wall(near)).0,
        };
        wall_sprite(&self.art.walls, grid, mask, cell).or(variant)
    }

    pub fn entity_sprite(&self, entity: &Entity) -> Option<Sprite> {
        entity.entry_in(&self.art.entities, |it| &it.name).map(|it| Sprite::numbered(it.sprite))
    }
}

/// The piece that differs least from a wall's mask. Hex pieces may be flipped and turned; on a
/// square grid a wrong side counts for more than any wrong corners, so 16 pieces will do.
fn wall_sprite(walls: &[WallSprite], grid: Grid, mask: u8, cell: Cell) -> Option<Sprite> {
    let orientations = hex_walls::orientations().take(if grid.is_hex() { 12 } else { 1 });
    let options = orientations
        .flat_map(|orientation| walls.iter().map(move |wall| (wall.mask as u8, orientation)));
    let difference = |&(piece, (is_flipped, turns)): &(u8, (bool, u8))| match grid.is_hex() {
        true => (hex_walls::placed_mask(piece, is_flipped, turns) ^ mask).count_ones(),
        false => 8 * ((piece ^ mask) & 0b0101_0101).count_ones() + (piece ^ mask).count_ones(),
    };
    let (best, (is_flipped, turns)) = options.min_by_key(difference)?;
    let variants = walls.iter().filter(|wall| wall.mask == u32::from(best));
    let sprite = variant(variants.map(|wall| (wall.sprite, wall.weight)), cell)?;
    Some(sprite.oriented(Orientation { is_flipped, turns }))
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
    use crate::grid::GridKind;

    fn walls_with(masks: impl IntoIterator<Item = u8>) -> Vec<WallSprite> {
        let wall = |mask: u8| WallSprite { mask: mask.into(), sprite: mask.into(), weight: 1.0 };
        masks.into_iter().map(wall).collect()
    }

    #[test]
    fn thirteen_hex_pieces_match_every_mask_and_eight_come_near() {
        let grid = Grid::new(GridKind::HexFlat, (1, 1));
        let eight = [0, 1, 0b1001, 0b101, 0b11, 0b1011, 0b1_0101, 0b1111];
        for (walls, most_wrong) in [(walls_with(wall_masks(grid)), 0), (walls_with(eight), 2)] {
            for mask in 0..64 {
                let Sprite { number, orientation: Orientation { is_flipped, turns }, .. } =
                    wall_sprite(&walls, grid, mask, Cell::default()).unwrap();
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
        let walls = walls_with((0..=u8::MAX).filter(|mask| mask & 0b1010_1010 == 0));
        for mask in wall_masks(grid) {
            assert_eq!(
                wall_sprite(&walls, grid, mask, Cell::default()).unwrap().number,
                u32::from(mask & 0b0101_0101)
            );
        }
    }
}
