//! The 47 pieces of a wall on a square grid.

use crate::grid::{Cell, Grid, Point, Touch};

/// The thickness of a wall's face.
const FACE: f32 = 0.17;

/// Which of the eight neighbours are wall, clockwise from the right. A corner counts only where
/// both sides beside it do, which leaves 47 values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blob(pub u8);

impl Blob {
    pub fn from_mask(mask: u8) -> Self {
        let (sides, corners) = (mask & 0b0101_0101, mask & 0b1010_1010);
        Self(sides | (corners & sides.rotate_left(1) & sides.rotate_right(1)))
    }

    pub fn at(grid: Grid, cell: Cell, is_wall: impl Fn(Cell) -> bool) -> Self {
        let around = grid.around(cell, Touch::Corners).enumerate();
        Self::from_mask(around.map(|(bit, near)| u8::from(is_wall(near)) << bit).sum())
    }

    /// The rectangles of the wall's faces, relative to the cell's centre.
    pub fn faces(self) -> impl Iterator<Item = [Point; 4]> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 0).map(|bit| {
            let (near, far) = (0.5 - FACE, 0.5);
            let top = if bit % 2 == 0 { -far } else { near };
            let corners = [(near, top), (far, top), (far, far), (near, far)];
            corners.map(|(x, y)| (0..bit / 2).fold(Point::new(x, y), |at, _| at.perpendicular()))
        })
    }
}

#[test]
fn the_256_masks_fall_into_47_pieces_whose_faces_meet_the_floor() {
    let pieces: std::collections::BTreeSet<Blob> = (0..=255).map(Blob::from_mask).collect();
    assert_eq!(pieces.len(), 47);
    let floor_below = Blob::from_mask(!0b100);
    assert!(floor_below.faces().flatten().all(|corner| corner.y >= 0.5 - FACE));
    assert_eq!(Blob::from_mask(0xff).faces().count(), 0);
}
