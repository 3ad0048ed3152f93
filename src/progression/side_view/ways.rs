//! The moves of a side view by the abilities that they need, whatever doors are shut.

use super::SideView;
use crate::{
    grid::Cell,
    progression::{Fact, FactKind, Move},
};

impl SideView<'_> {
    /// The facts by which items grant abilities. One that grants two abilities comes twice.
    pub fn granting_facts(self) -> impl Iterator<Item = Fact> {
        self.rules.fixtures.abilities.iter().map(|&(_, fact)| fact)
    }

    /// The [granting facts](Self::granting_facts) that a move needs. It is `None` for a move against a
    /// one-way door or a shortcut.
    pub fn granted_needs(self, step: Move) -> Option<Vec<Fact>> {
        let literals = self.rule(step)?.condition.all;
        let mut needs = Vec::from_iter(literals.into_iter().filter(|it| it.1).map(|it| it.0));
        if needs.iter().any(|&fact| self.rules.kind(fact) == FactKind::ShortcutOpened) {
            return None;
        }
        needs.retain(|&fact| self.granting_facts().any(|granting| granting == fact));
        Some(needs)
    }

    /// Calls `each` with every sure move from a cell, and with its [needs](Self::granted_needs).
    pub fn ways(self, from: Cell, mut each: impl FnMut(Move, &[Fact])) {
        self.rules.way_through_portal(from).into_iter().for_each(|(step, _)| each(step, &[]));
        self.possible_moves(from, false, |step, is_plain| {
            if is_plain {
                each(step, &[]);
            } else if let Some(needs) = self.granted_needs(step) {
                each(step, &needs);
            }
        });
    }
}
