//! The pieces of wall that a plain sheet lists one by one.
//!
//! A *mask* has a bit for each neighbour that a piece joins, clockwise from the right: eight on a
//! square grid, and six on a hex grid.

use super::{SpriteOrientation, TerrainMode, TerrainPiece, WallSprite};

const CORNERS: u8 = 0b1010_1010;

/// Clears each corner of a square's mask unless both sides beside it are set. That leaves 47 masks.
pub fn blob_mask(mask: u8) -> u8 {
    mask & !(CORNERS & !(mask.rotate_left(1) & mask.rotate_right(1)))
}

/// The masks of the distinct pieces of wall: 47 on a square grid, and 13 on a hex grid, where pieces
/// are turned and flipped.
pub fn wall_masks(is_hex: bool) -> impl Iterator<Item = u8> {
    (0..=u8::MAX).filter(move |&mask| match is_hex {
        true => SpriteOrientation::of_hex().all(|way| way.moved_hex_mask(mask) >= mask),
        false => blob_mask(mask) == mask,
    })
}

/// The pieces that a project's `walls` give, and the mode in which they are matched.
pub fn wall_pieces(walls: &[WallSprite], is_hex: bool) -> (TerrainMode, Vec<TerrainPiece>) {
    if !is_hex {
        let has_corners = walls.iter().any(|wall| wall.mask as u8 & CORNERS != 0);
        let mode = if has_corners { TerrainMode::CornersAndSides } else { TerrainMode::Sides };
        let pieces =
            walls.iter().map(|it| TerrainPiece::masked(it.mask as u8, it.sprite, it.weight));
        return (mode, pieces.collect());
    }
    // Each mask is served by the first orientation that gives it, so that no sprite turns needlessly.
    let (mut pieces, mut served_by) = (Vec::new(), [None; 64]);
    for orientation in SpriteOrientation::of_hex() {
        for wall in walls {
            let mask = orientation.moved_hex_mask(wall.mask as u8);
            if *served_by[usize::from(mask)].get_or_insert(orientation) == orientation {
                let piece = TerrainPiece::masked(mask, wall.sprite, wall.weight);
                pieces.push(TerrainPiece { sprite: piece.sprite.oriented(orientation), ..piece });
            }
        }
    }
    (TerrainMode::HexSides, pieces)
}

#[test]
fn a_square_has_47_pieces_and_a_hex_13() {
    assert_eq!([false, true].map(|is_hex| wall_masks(is_hex).count()), [47, 13]);
}
