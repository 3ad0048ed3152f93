//! The usual ways to lay out a terrain's pieces on a plain sheet.

use super::{Sheet, Sprite, TerrainMode, TerrainPiece};
use crate::params::choice;

choice! {
    /// How a block of a sheet holds the pieces of one terrain.
    #[derive(Copy)]
    pub enum SheetLayout {
        /// The 47 pieces of a blob, 12 across and 4 down, as in Godot's template.
        Blob,
        /// The 47 pieces of a blob, 7 across and 7 down, as in Tiled's example.
        SquareBlob,
        /// 16 pieces that join by their sides: a column, a row, and a block of nine beside them.
        Sides,
        /// 16 pieces that join by their corners, in the usual square for a dual grid.
        Corners,
    }
}

/// Marks a place that a layout leaves unused. No piece has a corner without its sides.
const GAP: u8 = 2;

impl SheetLayout {
    /// Row by row, the neighbours that each piece joins: a bit each, clockwise from the right.
    #[rustfmt::skip]
    pub fn masks(self) -> impl Iterator<Item = ((u32, u32), u8)> {
        let rows: &[&[u8]] = match self {
            Self::Blob => &[
                &[4, 5, 21, 20, 117, 23, 29, 213, 7, 95, 31, 28],
                &[68, 69, 85, 84, 71, 223, 127, 92, 199, 221, GAP, 125],
                &[64, 65, 81, 80, 197, 247, 253, 116, 215, 255, 119, 124],
                &[0, 1, 17, 16, 93, 209, 113, 87, 193, 241, 245, 112],
            ],
            Self::SquareBlob => &[
                &[0, 1, 23, 31, 29, 20, GAP],
                &[4, 5, 213, 247, 124, 69, 16],
                &[71, 93, 85, 209, 119, 95, 28],
                &[199, 127, 92, 7, 223, 253, 116],
                &[197, 241, 117, 215, 255, 125, 84],
                &[65, 21, 87, 221, 245, 112, 68],
                &[GAP, 64, 193, 113, 81, 17, 80],
            ],
            Self::Sides => &[&[4, 5, 21, 20], &[68, 69, 85, 84], &[64, 65, 81, 80], &[0, 1, 17, 16]],
            Self::Corners => &[
                &[8, 130, 42, 10],
                &[34, 138, 170, 168],
                &[128, 160, 162, 40],
                &[0, 2, 136, 32],
            ],
        };
        let all = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(*row).map(move |(x, &mask)| ((x, y), mask)));
        all.filter(move |&(_, mask)| self == Self::Corners || mask != GAP)
    }

    /// How many sprites it takes, across and down.
    pub fn size(self) -> (u32, u32) {
        self.masks()
            .fold((0, 0), |(width, height), ((x, y), _)| (width.max(x + 1), height.max(y + 1)))
    }

    pub fn mode(self) -> TerrainMode {
        match self {
            Self::Blob | Self::SquareBlob => TerrainMode::CornersAndSides,
            Self::Sides => TerrainMode::Sides,
            Self::Corners => TerrainMode::Corners,
        }
    }

    /// Whether the block lies within a sheet, if its top-left sprite is `first`.
    pub fn fits(self, sheet: &Sheet, first: u32) -> bool {
        let ((column, row), (width, height)) = (sheet.column_and_row(first), self.size());
        column + width <= sheet.columns && row + height <= sheet.rows
    }

    pub fn pieces(self, sheet: &Sheet, first: u32) -> impl Iterator<Item = TerrainPiece> {
        self.masks().map(move |((x, y), mask)| {
            TerrainPiece::masked(mask, first + y * sheet.columns + x, 1.0)
        })
    }
}

impl TerrainPiece {
    /// A piece of a set's only terrain, which joins the neighbours whose bits are set.
    pub fn masked(mask: u8, sprite: u32, weight: f32) -> Self {
        let around = std::array::from_fn(|place| mask >> place & 1);
        Self { sprite: Sprite::numbered(sprite), around, centre: Some(1), weight }
    }
}

#[test]
fn each_layout_holds_every_piece_of_its_mode_once() {
    for layout in SheetLayout::all() {
        let is_piece = |&mask: &u8| match layout.mode() {
            TerrainMode::Sides => mask & 0b1010_1010 == 0,
            TerrainMode::Corners => mask & 0b0101_0101 == 0,
            _ => super::blob_mask(mask) == mask,
        };
        let mut masks = Vec::from_iter(layout.masks().map(|(_, mask)| mask));
        masks.sort_unstable();
        assert_eq!(masks, Vec::from_iter((0..=255).filter(is_piece)), "{layout:?}");
    }
}
