//! The way that a player has gone, which the editor draws once the playtest is over.

use crate::{grid::Point, progression::Move};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// The moves of a level that is seen from above.
    pub moves: Vec<Move>,
    /// The way of the body's feet through a side view, with a line for each life.
    pub lines: Vec<Vec<Point>>,
}

impl Track {
    /// A line gets a new point once the feet are this many cells from its last.
    const SPACING: f32 = 0.2;

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.lines.iter().all(|line| line.len() < 2)
    }

    pub(super) fn extend_line(&mut self, feet: Point) {
        if let Some(line) = self.lines.last_mut()
            && line.last().is_none_or(|&last| (feet - last).length() >= Self::SPACING)
        {
            line.push(feet);
        }
    }
}
