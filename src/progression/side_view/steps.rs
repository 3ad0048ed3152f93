//! The moves from a block to the next that need no flight: walking, climbing and swimming.

use super::{
    SideView,
    blocks::{
        Marks,
        Stance::{Climbing, OnHatch, Standing, Swimming},
    },
    passage::Passage,
};
use crate::{
    grid::Cell,
    progression::{Move, fact::ActionRule},
};

impl SideView<'_> {
    /// Calls `each` with every step from a block, and with whether it is plain.
    pub(super) fn steps(self, from: Cell, each: &mut impl FnMut(Move, bool)) {
        let (blocks, here) = (self.blocks(), self.blocks().at(from));
        if !matches!(here.stance(), Standing | OnHatch | Climbing | Swimming) {
            return;
        }
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1)] {
            let to = from.shifted(dx, dy);
            let there = blocks.at(to);
            // Any other touch of the exit is a flight, which can end on a cell that is no neighbour.
            let ends_elsewhere =
                there.difference(here).contains(Marks::EXIT) && Some(to) != self.rules.exit;
            if self.can_step(from, to) && !ends_elsewhere {
                let has_hatch = here.stance() == OnHatch || there.stance() == OnHatch;
                each(Move::step(from, to), !there.contains(Marks::SPECIAL) && !has_hatch);
            }
        }
    }

    #[inline]
    fn can_step(self, from: Cell, to: Cell) -> bool {
        let (blocks, side) = (self.blocks(), to.x - from.x);
        let (here, there) = (blocks.at(from), blocks.at(to));
        let stances = [here.stance(), there.stance()];
        if !matches!(stances[1], Standing | OnHatch | Climbing | Swimming) {
            return false;
        }
        // A body that leaves a slope's top on the low side goes down it, and does not walk on.
        let keeps_level = |marks: Marks, side: i32| {
            marks.stance() == Swimming || !marks.contains(Marks::slope(-side))
        };
        match (side, to.y - from.y) {
            (_, 0) => {
                // A wider body may lose its grip before it has a foot on the next block.
                (blocks.span.0 == 1 || !stances.contains(&Climbing))
                    && keeps_level(here, side)
                    && keeps_level(there, -side)
            }
            (0, 1) if there.contains(Marks::LADDER) => true,
            (0, 1) => {
                stances[1] == Swimming && stances[0] != OnHatch && !here.contains(Marks::FLOOR)
            }
            (0, _) if here.contains(Marks::LADDER) => stances[1] != OnHatch,
            (0, _) => {
                stances[0] == Swimming && (stances[1] == Swimming || there.contains(Marks::LADDER))
            }
            (_, dy) => {
                let (low, high, rise) = if dy < 0 { (from, to, side) } else { (to, from, -side) };
                blocks.at(high).contains(Marks::slope(rise))
                    && blocks.at(low).contains(Marks::FLOOR)
                    && keeps_level(blocks.at(low), rise)
                    && !blocks.at(Cell::new(low.x, high.y)).intersects(Marks::NOTABLE)
            }
        }
    }

    /// The rule of a step, or `None` if it is never allowed.
    pub(super) fn step_rule(self, Move { from, to, .. }: Move) -> Option<ActionRule> {
        let is_slope = from.x != to.x && from.y != to.y;
        let corner = if to.y < from.y { Cell::new(from.x, to.y) } else { Cell::new(to.x, from.y) };
        let mut passage =
            Passage::default().entering(self, if is_slope { corner } else { from }, to)?;
        // A narrow body is lower than the slope's top before it gets to the next column.
        if is_slope && to.y > from.y {
            passage = passage.entering(self, Cell::new(from.x, to.y), to)?;
        }
        let is_level = from.y == to.y;
        Some(
            passage
                .rule([from, to].into_iter().filter_map(|it| self.hatch(it).filter(|_| is_level))),
        )
    }
}
