//! The diagram's walls on a hex grid, which make rows and zigzags of wall read as straight lines.
//!
//! A piece is a hub with an arm to the middle of some of the cell's sides. The middles of the
//! sides that a zigzag crosses lie on one line, so a bend whose hub is midway between its two
//! arms' ends makes the zigzag straight.

use crate::{
    art::SpriteOrientation,
    grid::{Cell, Grid, Point},
    tiling::hex_wall_mask,
};

/// Where the hub of a piece with two arms that are not opposite lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bend {
    /// Between two zigzags: straight across.
    Chord,
    /// Between two rows: at the centre.
    Mitre,
    /// From a row on side 0 into a zigzag: a right angle.
    Square,
}

/// One of a few basic pieces, flipped and turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexWall {
    /// The sides of the basic piece that have an arm: bit 0 for side 0, and on clockwise.
    pub basic: u8,
    pub bend: Bend,
    pub orientation: SpriteOrientation,
}

fn sides_of(mask: u8) -> impl Iterator<Item = usize> {
    (0..6).filter(move |side| mask >> side & 1 == 1)
}

impl HexWall {
    /// The piece with these arms, whose basic piece has its side 0 on `first` if that is given.
    fn with_arms(mask: u8, bend: Bend, first: Option<usize>) -> Self {
        let ways = SpriteOrientation::of_hex()
            .filter(|it| first.is_none_or(|at| at == usize::from(it.turns)));
        let piece = |orientation: SpriteOrientation| {
            let arm = |side| (mask >> orientation.moved_hex_side(side) & 1) << side;
            Self { basic: (0..6).map(arm).sum(), bend, orientation }
        };
        ways.map(piece).min_by_key(|piece| piece.basic).expect("every side has two orientations")
    }

    pub fn at(grid: Grid, cell: Cell, is_wall: impl Fn(Cell) -> bool) -> Self {
        let mask = hex_wall_mask(grid, cell, &is_wall);
        let is_row =
            |&side: &usize| hex_wall_mask(grid, grid.across(cell, side), &is_wall) >> side & 1 == 1;
        if mask.count_ones() != 2 || mask >> 3 == mask & 0b111 {
            return Self::with_arms(mask, Bend::Mitre, None);
        }
        let mut rows = sides_of(mask).filter(is_row);
        match (rows.next(), rows.next()) {
            (Some(row), None) => Self::with_arms(mask, Bend::Square, Some(row)),
            (Some(_), Some(_)) => Self::with_arms(mask, Bend::Mitre, None),
            (None, _) => Self::with_arms(mask, Bend::Chord, None),
        }
    }

    /// The sides of the cell that have an arm.
    pub fn arms(self) -> impl Iterator<Item = usize> {
        sides_of(self.basic).map(move |side| self.orientation.moved_hex_side(side))
    }

    /// The position of the hub, relative to the cell's centre.
    pub fn hub(self, grid: Grid) -> Point {
        let mut ends = self.arms().map(|side| side_middle(grid, side));
        match (self.bend, ends.next(), ends.next()) {
            (Bend::Chord, Some(a), Some(b)) => a.towards(b, 0.5),
            (Bend::Square, Some(row), Some(zigzag)) => row * (zigzag.dot(row) / row.dot(row)),
            _ => Point::default(),
        }
    }
}

/// The midpoint of a side, relative to the cell's centre.
pub fn side_middle(grid: Grid, side: usize) -> Point {
    grid.outline()[side].towards(grid.outline()[(side + 1) % 6], 0.5)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{
        grid::GridKind,
        level::{Moves, sketch::sketch_on},
    };

    #[test]
    fn all_64_masks_get_one_of_13_pieces_whose_arms_match() {
        let mut basics = BTreeSet::new();
        for mask in 0..64 {
            let piece = HexWall::with_arms(mask, Bend::Mitre, None);
            assert_eq!(piece.arms().map(|side| 1 << side).sum::<u8>(), mask);
            basics.insert(piece.basic);
        }
        assert_eq!(basics.len(), 13);
    }

    #[test]
    fn the_walls_of_a_room_lie_on_one_rectangle() {
        let room = "######## ##.....# ###....# ##.....# ###....# ##.....# ########";
        let map = sketch_on(GridKind::HexPointy, Moves::Four, room);
        let (grid, mut points) = (map.grid, Vec::new());
        for cell in grid.cells().filter(|&cell| !map.is_walkable(cell)) {
            let piece = HexWall::at(grid, cell, |cell| !map.is_walkable(cell));
            let ends = piece.arms().flat_map(|side| [side_middle(grid, side), piece.hub(grid)]);
            points.extend(ends.map(|point| grid.centre(cell) + point));
        }
        let (top, bottom) = (grid.centre(Cell::new(0, 0)).y, grid.centre(Cell::new(0, 6)).y);
        let near = |a: f32, b: f32| (a - b).abs() < 1e-4;
        let on_side = |point: &Point| near(point.x, 2.25) || near(point.x, 7.75);
        let on_end = |point: &Point| near(point.y, top) || near(point.y, bottom);
        assert!(points.iter().all(|point| on_side(point) || on_end(point)), "{points:?}");
        assert_eq!(points.iter().filter(|point| on_side(point) && on_end(point)).count(), 2 * 4);
    }
}
