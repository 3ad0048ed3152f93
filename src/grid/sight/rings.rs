//! Sight on a hex grid: each ring of cells takes its states from the ring before.
//!
//! To work out one cell:
//!
//! 1. Find its neighbours that are one step nearer to the player. There is one if the cell is in a straight
//!    line from the player, and otherwise two.
//! 2. Count a neighbour that is a wall as hidden. The wall itself can be seen, but not through.
//! 3. If there is one neighbour, or both are alike, the cell is the same as they are. Otherwise see the
//!    table.
//! 4. `Tuned` has one more rule, for a cell exactly midway between two straight lines from the player. It is
//!    never more visible than the next such cell toward the player, and is hidden if that one is a wall.
//!
//! | the two neighbours are | `Generous` | `Strict` | `Tuned` |
//! |---|---|---|---|
//! | visible and hidden | partial | partial | partial |
//! | visible and partial | visible | visible | partial |
//! | partial and hidden | partial | hidden | partial |

use super::{
    SightRules,
    Visibility::{self, Obscured, Partial, Visible},
};
use crate::grid::{Axial, Cell, Grid};

fn blend(rules: SightRules, a: Visibility, b: Visibility) -> Visibility {
    match (a.max(b), a.min(b), rules) {
        _ if a == b => a,
        (Visible, Partial, SightRules::Generous | SightRules::Strict) => Visible,
        (Partial, Obscured, SightRules::Strict) => Obscured,
        _ => Partial,
    }
}

pub fn scan(
    grid: Grid,
    eye: Cell,
    range: i32,
    rules: SightRules,
    is_opaque: impl Fn(Cell) -> bool,
    see: &mut impl FnMut(i32, Cell, Visibility),
) {
    // The visibility that each cell of the last two rings passes outward, clockwise from the first
    // axis.
    let (mut older, mut last) = (Vec::new(), vec![Visible]);
    for ring in 1..=range.min(grid.width + grid.height) {
        let at = |passed: &[Visibility], back: i32, side: i32, along: i32| {
            passed[(side * (ring - back) + along) as usize % passed.len()]
        };
        let positions = (0..6).flat_map(|side| (0..ring).map(move |along| (side, along)));
        let pass_on = |(side, along): (i32, i32)| {
            let mut state =
                blend(rules, at(&last, 1, side, (along - 1).max(0)), at(&last, 1, side, along));
            if rules == SightRules::Tuned && 2 * along == ring {
                state = state.min(at(&older, 2, side, along - 1));
            }
            let cell =
                grid.offset(eye, grid.turned(Axial::new(ring - along, along), side as usize));
            see(ring, cell, state);
            if is_opaque(cell) { Obscured } else { state }
        };
        let passed: Vec<Visibility> = positions.map(pass_on).collect();
        if passed.iter().all(|&state| state == Obscured) {
            return;
        }
        (older, last) = (last, passed);
    }
}
