//! Says where a body is in the proof's terms, so that the proof can go on from there.

use super::{
    Character, Stance, Surroundings,
    hull::{CELL, Hull, line_of},
};
use crate::{
    grid::Cell,
    level::EntityKind,
    progression::{Action, Rules},
};

/// The bottom left cell of the nearest block of cells that the body would fit into. Where it is
/// astride several and at rest, that is one in which a player rests too.
pub fn place_of(character: &Character, around: &Surroundings, rules: &Rules) -> Cell {
    let Character { hull, stance, .. } = *character;
    let span = (line_of(hull.width - 1) + 1) * CELL;
    let left = hull.middle() - span / 2;
    let nearest = Cell::new(line_of(left + CELL / 2 - 1), line_of(hull.feet - CELL / 2));
    let rows = match stance {
        // A player on a slope is known by the block at its top.
        Stance::Standing => [line_of(hull.feet) - 1, line_of(hull.feet - 1)],
        Stance::Climbing => [nearest.y, nearest.y + (hull.feet - (nearest.y + 1) * CELL).signum()],
        Stance::Swimming => [
            nearest.y,
            if hull.feet < (nearest.y + 1) * CELL { nearest.y - 1 } else { nearest.y + 1 },
        ],
        Stance::Airborne { .. } | Stance::Dashing { .. } => return nearest,
    };
    let columns = [nearest.x, nearest.x + (left - nearest.x * CELL).signum()];
    let rests = |cell: &Cell| {
        let block = Hull { left: cell.x * CELL, feet: (cell.y + 1) * CELL, width: span, ..hull };
        rules.side_view().is_some_and(|view| view.is_resting(*cell))
            && (stance != Stance::Standing || around.grounded(block, 0).is_some())
    };
    rows.into_iter().flat_map(|y| columns.map(|x| Cell::new(x, y))).find(rests).unwrap_or(nearest)
}

/// Whether a body can make a use that the rules allow from its place. It must be at rest, and flips no
/// switch while it reaches into a block that might then rise through it.
pub fn can_use(character: &Character, rules: &Rules, action: Action) -> bool {
    let has = |cell, kind| rules.map().entity_on(cell).is_some_and(|it| it.kind() == kind);
    let is_flip = matches!(action, Action::Use { target, .. } if has(target, EntityKind::Switch));
    let own = rules.covered(action.origin());
    let mut beyond = character.hull.bounds().cells().filter(|&cell| !own.contains(cell));
    character.is_resting() && !(is_flip && beyond.any(|cell| has(cell, EntityKind::SwitchBlock)))
}
