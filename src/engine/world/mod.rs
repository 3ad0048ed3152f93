//! Generates each level of a world, and joins them into one map, which is proved like any other.
//!
//! The plan is rolled first, and gives each level a brief: its portals, what it holds, and what a player may
//! bring from the levels that are no further from the start. A level is proved alone with the world's doors
//! open. With `NeverStuck`, a player must also be able to get back, if a portal near the entrance leads out.
//! The levels are not shrunk before they are joined, since the proof merges each one's floor into a few
//! places anyway.

mod cutting;
mod joining;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{Level, Outcome, Stage};
use crate::{
    Error,
    grid::{Atlas, Bounds, Cell},
    level::Map,
    passes::{Brief, RolledWorld},
    project::{Project, Requirement},
};

/// One level of a world, and where it lies in the map of the whole.
#[derive(Clone)]
pub struct WorldPart {
    pub level: Level,
    pub bounds: Bounds,
}

impl Outcome {
    /// The whole of a world, whose levels `generate` makes. It ends with the first that fails, and counts as many
    /// attempts as the level that took the most. Its frames may take
    /// `history` bytes.
    pub(super) fn of_world(
        project: &Project,
        (rolled, briefs): (RolledWorld, &[Brief]),
        history: Option<usize>,
        mut generate: impl FnMut(&Project, &Brief) -> Outcome,
    ) -> Self {
        let (mut at_level, mut levels, mut attempt) = (project.clone(), Vec::new(), 0);
        let made = briefs.iter().try_for_each(|brief| {
            at_level.set_level(&brief.id)?;
            let outcome = generate(&at_level, brief);
            attempt = outcome.attempt.max(attempt);
            outcome.accept().map(|()| levels.push(outcome.to_level(&at_level)))
        });
        let atlas = Atlas::of(&Vec::from_iter(levels.iter().map(|it| (it.width(), it.height()))));
        let atlas = match atlas.checked() {
            Ok(atlas) => atlas,
            Err(cause) => return Self::refused(project, Error::invalid(cause)),
        };
        let part = |(level, min): (Level, Cell)| {
            let last = level.map().grid.bounds().max;
            WorldPart { level, bounds: Bounds { min, max: min.shifted(last.x, last.y) } }
        };
        let parts = Vec::from_iter(levels.into_iter().zip(atlas.corners).map(part));
        let blank = joining::blank_for(project.blank_map_of(atlas.size), &parts);
        let stage = match joining::joined(&blank, &rolled.plan, &parts, history) {
            Ok(map) => Stage::closing("World", map),
            Err(error) => return Self::refused(project, error),
        };
        // Each level has met the other requirements by itself.
        let is_of_whole =
            |it: &&Requirement| matches!(it, Requirement::Solvable | Requirement::NeverStuck);
        let require =
            Some(project.listed_requirements().iter().filter(is_of_whole).cloned().collect());
        let whole = Project { require, ..project.clone() };
        let mut outcome = Self::new(&whole, blank, Vec::new(), stage.map.clone(), attempt);
        (outcome.parts, outcome.failure) = (parts.into(), made.err());
        (outcome.closing, outcome.plan) = (Some(Arc::new(stage)), Some(rolled.plan));
        outcome
    }

    /// A world, or a level of one, that is not generated.
    pub(super) fn refused(project: &Project, reason: Error) -> Self {
        let mut outcome =
            Self::new(project, project.blank_map(), Vec::new(), project.blank_map(), 0);
        outcome.failure = Some(reason);
        outcome
    }
}

/// A message about a map. If that is a whole world's, each cell is given as its own level has it.
pub fn in_levels(message: &str, map: &Map) -> String {
    let localised = |text: &str| {
        let (inside, rest) = text.split_once(')')?;
        let (x, y) = inside.split_once(", ")?;
        let cell = Cell::new(x.parse().ok()?, y.parse().ok()?);
        let (name, Bounds { min, .. }) = map.level_at(cell)?;
        Some(format!("{} in `{name}`{rest}", cell.shifted(-min.x, -min.y)))
    };
    let mut pieces = message.split('(');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .fold(first, |done, piece| done + &localised(piece).unwrap_or_else(|| format!("({piece}")))
}
