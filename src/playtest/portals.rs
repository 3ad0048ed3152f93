//! Takes the player from one level of a world to another.

use super::{Game, Mood, side_view::Live};
use crate::progression::{Action, Move};

impl Game {
    /// The move through the portal that the player stands on, if that leads anywhere.
    pub fn way_through_portal(&self) -> Option<Move> {
        let (step, _) = self.world.rules.way_through_portal(self.world.player)?;
        self.is_resting().then_some(step)
    }

    /// Takes the player through a forced portal that they have come on to, and tells them of any other.
    pub(super) fn heed_portal(&mut self) {
        let Some((step, is_forced)) = self.world.rules.way_through_portal(self.world.player) else {
            return;
        };
        let level = self.world.map.level_at(step.to).map_or("", |(name, _)| name).to_owned();
        if is_forced {
            self.tell(Mood::Bad, format!("You fall down to {level}."));
            // An enemy on the spot makes way, since a player cannot stay above it.
            self.world.foes.retain(|foe| foe.cell != step.to);
            self.go_through(step);
        } else {
            self.tell(Mood::Plain, format!("This leads to {level}. Press Enter to go."));
        }
    }

    pub(super) fn go_through(&mut self, step: Move) {
        if self.live.is_none() {
            return self.make(step);
        }
        self.world.take(Action::Move(step));
        self.live = Live::new(&self.world);
        self.appear();
        self.look();
    }
}
