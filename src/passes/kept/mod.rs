//! The parts of a level that the designer keeps, and what passes need to generate round them. See
//! docs/keeping.md.

mod arranged;
mod entities;
mod joining;
mod level;
mod record;

pub use arranged::{Arranged, ArrangedRoom, PassStream};
pub use entities::{KeptElement, KeptEntity, restore as restore_kept};
pub use joining::join as join_kept;
pub use level::KeptLevel;
pub use record::{Kept, KeptArea};
#[cfg(feature = "app")]
pub use record::{KeptDoor, RoomSpot};

use super::Family;
use crate::{grid::Cell, params::Property};

/// What the running pass knows of the level that the designer has seen.
#[derive(Clone, Copy, Default)]
pub struct Keeping<'a> {
    pub level: Option<&'a KeptLevel>,
    pub arranged: Option<&'a Arranged>,
    /// The id of the running pass.
    pub pass: &'a str,
}

impl Keeping<'_> {
    pub fn has(self, cell: Cell) -> bool {
        self.level.is_some_and(|level| level.has(cell))
    }

    /// The share of the running pass's work that is kept.
    fn share_done(self) -> f64 {
        let share = self.level.and_then(|level| level.record.done.get(self.pass));
        share.and_then(Property::as_number).map_or(0.0, |share| share.clamp(0.0, 1.0))
    }

    /// How much of an amount is left to make.
    pub fn left_of(self, amount: u64) -> u64 {
        amount - (amount as f64 * self.share_done()).round().min(amount as f64) as u64
    }

    /// Whether a pass may make less than it is asked for. What is left round a kept part may be too
    /// cramped for its last rooms or lakes, and the level is none the worse.
    pub fn excuses(self, family: Family) -> bool {
        match family {
            Family::Structure | Family::Populate => self.share_done() >= 0.5,
            Family::Terrain | Family::Outdoors => self.level.is_some(),
            _ => false,
        }
    }
}
