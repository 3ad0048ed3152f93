//! Counts where the search gets stuck, to name the place if it fails.

use std::collections::BTreeMap;

use super::Failure;

/// For each set of rooms, how often it was in the way, and the rooms in the order of their loop.
#[derive(Default)]
pub struct Blame(BTreeMap<Vec<usize>, (u32, Vec<usize>)>);

impl Blame {
    /// Notes a loop that did not close, or a single room that found no space.
    pub fn note(&mut self, rooms: Vec<usize>) {
        let mut set = rooms.clone();
        set.sort_unstable();
        self.0.entry(set).or_insert((0, rooms)).0 += 1;
    }

    pub fn into_failure(self) -> Failure {
        let rooms = self.0.into_values().max().map(|(_, rooms)| rooms).unwrap_or_default();
        match rooms[..] {
            [] => Failure::TooManyRooms,
            [room] => Failure::NoSpaceFor { room },
            _ => Failure::LoopWontClose { rooms },
        }
    }
}
