//! The moves through the portals of a world.

use super::{
    Move, Rules,
    fact::{ActionRule, Effect},
    rules::Footing,
};
use crate::grid::Cell;

impl Rules {
    /// The move through a portal that the body of a player at rest covers, and whether they must make it.
    #[inline]
    pub fn way_through_portal(&self, from: Cell) -> Option<(Move, bool)> {
        if self.fixtures.portals.is_empty() {
            return None;
        }
        let portal = |cell| {
            (self.terrain(cell) == Footing::Special).then(|| self.fixtures.portals.get(&cell))?
        };
        let &(arrival, is_forced) = self.covered(from).cells().find_map(portal)?;
        let to = match self.side_view() {
            Some(view) => view.rest_under(arrival).filter(|_| view.is_resting(from)),
            None => {
                let fits = |&at: &Cell| self.body.all(at, |it| self.terrain(it) != Footing::Solid);
                self.body.places_over(arrival).cells().filter(fits).last()
            }
        };
        Some((Move { is_through_portal: true, ..Move::step(from, to?) }, is_forced))
    }

    /// A portal asks nothing of a player, who takes what their body touches where they arrive.
    pub(super) fn portal_rule(&self, step: Move) -> ActionRule {
        let touched = self.covered(step.to).cells().filter_map(|cell| self.fixtures.at(cell));
        let gains = touched.flat_map(|fixture| &fixture.gives).copied().collect();
        ActionRule { effect: Effect::Gain(gains), ..ActionRule::free() }
    }

    /// Whether a portal leads back from where each leads, and none leads past a door.
    pub(super) fn are_portals_two_way(&self) -> bool {
        let portals = &self.fixtures.portals;
        portals.iter().all(|(&from, &(to, is_forced))| {
            !is_forced
                && portals.get(&to) == Some(&(from, false))
                && self.map().barrier_on(to).is_none()
        })
    }
}
