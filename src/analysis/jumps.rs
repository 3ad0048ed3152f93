//! How hard the jumps of the solver's route are.

use super::Analysis;
use crate::{params::words::percent, progress::paced, progression::Move};

/// A jump is tight if it has less than this share to spare, beyond the project's margin.
const COMFORT: f32 = 0.1;

pub struct RouteJump {
    pub step: Move,
    /// The least share of a full jump's height and length that makes it.
    pub share: f32,
    pub is_tight: bool,
}

impl RouteJump {
    /// Each different jump of the route. A level that is seen from above has none, and needs no route.
    pub fn all(level: &Analysis) -> Vec<Self> {
        let (rules, mut jumps) = (&level.reach.model.rules, Vec::<Self>::new());
        let Some(physics) = level.map.moves.physics() else { return jumps };
        for step in paced(level.route().into_iter().flat_map(|route| route.moves())) {
            if step.is_jump()
                && jumps.iter().all(|known| known.step != step)
                && let Some(spare) = rules.spare(step)
            {
                // The search for what is spare is no finer than a hundredth.
                let share = (100.0 * (1.0 - spare)).round() / 100.0;
                jumps.push(Self { step, share, is_tight: spare < physics.margin + COMFORT });
            }
        }
        jumps
    }

    /// A clause such as "the jump from (3, 8) to (8, 8) takes 88% of a full jump".
    pub fn describe(&self) -> String {
        let Move { from, to, .. } = self.step;
        format!("the jump from {from} to {to} takes {} of a full jump", percent(self.share))
    }
}
