//! Sight on a square grid, by symmetric shadowcasting: floor is seen when its centre lies in an
//! unshadowed wedge, and a wall when any part of its middle line does.

use super::Visibility;
use crate::grid::Cell;

/// A direction from the eye, as cells sideways over cells ahead. Whole numbers keep ties exact.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    /// The slope through the middle of a cell's low edge.
    fn at_edge(ahead: i32, sideways: i32) -> Self {
        Self(2 * sideways - 1, 2 * ahead)
    }

    /// The sideways offset of the cell that this slope crosses at a distance `ahead`. If it passes
    /// between two cells, this is the higher offset.
    fn crosses(self, ahead: i32) -> i32 {
        (2 * ahead * self.0 + self.1).div_euclid(2 * self.1)
    }

    fn mirrored(self) -> Self {
        Self(-self.0, self.1)
    }

    fn is_at_most(self, ahead: i32, sideways: i32) -> bool {
        ahead * self.0 <= sideways * self.1
    }
}

pub fn scan(
    eye: Cell,
    range: i32,
    is_opaque: impl Fn(Cell) -> bool,
    see: &mut impl FnMut(i32, Cell, Visibility),
) {
    for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
        let mut wedges = vec![(1, Slope(-1, 1), Slope(1, 1))];
        while let Some((ahead, low, high)) = wedges.pop() {
            // The slope at which the current run of open cells began.
            let mut opening = None;
            let first = low.crosses(ahead);
            for sideways in first..=-high.mirrored().crosses(ahead) {
                let cell = eye.shifted(dx * ahead - dy * sideways, dy * ahead + dx * sideways);
                let is_wall = is_opaque(cell);
                let is_centred =
                    low.is_at_most(ahead, sideways) && high.mirrored().is_at_most(ahead, -sideways);
                if (is_wall || is_centred)
                    && ahead * ahead + sideways * sideways <= range * (range + 1)
                {
                    see(ahead, cell, Visibility::Visible);
                }
                let edge = Slope::at_edge(ahead, sideways);
                if !is_wall {
                    opening.get_or_insert(if sideways == first { low } else { edge });
                } else if let Some(from) = opening.take().filter(|_| ahead < range) {
                    wedges.push((ahead + 1, from, edge));
                }
            }
            wedges.extend(opening.filter(|_| ahead < range).map(|from| (ahead + 1, from, high)));
        }
    }
}
