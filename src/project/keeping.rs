//! Which kept parts and arrangements belong to which floor.

use super::Project;
use crate::{
    params::{
        Problem,
        Step::{Field, Item},
    },
    passes::{Arranged, Kept, Scope},
};

impl Project {
    /// The depth under which something is noted for the project's floor. With one floor, the depth only
    /// scales the difficulty.
    pub(crate) fn floor(&self) -> u32 {
        self.depth.min(self.floors)
    }

    pub(crate) fn kept_on(&self, floor: u32) -> Option<&Kept> {
        self.kept.iter().find(|kept| kept.depth == floor)
    }

    /// How the rooms lay in the level of the project's seed and floor, if that is noted.
    pub(crate) fn arrangement(&self) -> Option<&Arranged> {
        let is_its = |it: &&Arranged| (it.seed, it.depth) == (self.seed, self.floor());
        self.arranged.iter().find(is_its).filter(|_| self.world.is_none())
    }

    /// Replaces the kept part of the project's floor.
    pub(crate) fn set_kept(&mut self, kept: Option<Kept>) {
        let floor = self.floor();
        self.kept.retain(|old| old.depth != floor);
        self.kept.extend(kept.map(|kept| Kept { depth: floor, ..kept }));
        self.kept.sort_by_cached_key(|kept| kept.depth);
    }

    /// The project as it was when the level of its seed was made, if a part has been kept from that level.
    pub(crate) fn before_keeping(&self) -> Option<Self> {
        let kept = self.kept_on(self.floor()).filter(|kept| kept.from_seed == Some(self.seed))?;
        let mut before = self.clone();
        before.set_kept(kept.earlier.first().cloned());
        Some(before)
    }

    pub(super) fn kept_problems(&self, scope: &Scope) -> Vec<Problem> {
        let problem = |(index, kept): (usize, &Kept)| {
            let is_twin = self.kept[..index].iter().any(|other| other.depth == kept.depth);
            let cause = match kept.depth {
                _ if is_twin => Some("that floor has another".into()),
                depth if (1..=self.floors).contains(&depth) => None,
                _ => Some(format!(
                    "the project has {}",
                    crate::params::words::counted(self.floors, "floor")
                )),
            };
            let problem = match cause {
                Some(cause) => Problem::new([], format!("the kept part no longer fits: {cause}")),
                None => kept.problem(scope.grid, &scope.tiles)?,
            };
            let floor =
                (kept.depth > 1 || self.floors > 1).then(|| format!("on floor {}, ", kept.depth));
            let message = floor.unwrap_or_default() + &problem.message;
            Some(
                Problem { message, names_its_subject: true, ..problem }
                    .under(&[Field("kept"), Item(index)]),
            )
        };
        self.kept.iter().enumerate().filter_map(problem).collect()
    }
}
