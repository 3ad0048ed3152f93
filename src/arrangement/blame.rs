//! Counts where the search gets stuck, to name the place if it fails.

use std::collections::BTreeMap;

use super::ArrangementError;

/// For each set of rooms, how often it was in the way, and the rooms in the order of their loop.
#[derive(Default)]
pub struct Obstructions(BTreeMap<Vec<usize>, (u32, Vec<usize>)>);

impl Obstructions {
    /// Notes a loop that did not close, or a single room that found no space.
    pub fn note(&mut self, rooms: Vec<usize>) {
        let mut set = rooms.clone();
        set.sort_unstable();
        self.0.entry(set).or_insert((0, rooms)).0 += 1;
    }

    pub fn into_error(self) -> ArrangementError {
        let rooms = self.0.into_values().max().map(|(_, rooms)| rooms).unwrap_or_default();
        match rooms[..] {
            [] => ArrangementError::TooManyRooms,
            [room] => ArrangementError::NoSpaceFor { room },
            _ => ArrangementError::LoopWontClose { rooms },
        }
    }
}
