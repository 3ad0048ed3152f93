//! Remembers the project that each thread last found sound. A batch or a game generates many levels of one
//! project, and checking its prefabs and formulas can take longer than a level.

use std::{cell::RefCell, collections::BTreeSet};

use super::{Problems, Project};
use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Check {
    Limits,
    Problems,
}

/// A project, and the checks that it has passed at each depth.
type Passed = (Project, BTreeSet<(u32, Check)>);

thread_local! {
    static SOUND: RefCell<Option<Passed>> = const { RefCell::new(None) };
}

impl Project {
    /// Makes a check, unless the project has passed it before, with any seed.
    fn unless_passed<E>(
        &self,
        check: Check,
        make: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        let same = SOUND.take().and_then(|(known, passed)| {
            Some((Self { seed: self.seed, depth: self.depth, ..known }, passed))
                .filter(|it| it.0 == *self)
        });
        let (known, mut passed) = same.unwrap_or_else(|| (self.clone(), BTreeSet::new()));
        if passed.insert((self.depth, check)) {
            make()?;
        }
        SOUND.set(Some((known, passed)));
        Ok(())
    }

    /// As [`Self::problems`], but a sound project's have no entry for each pass.
    pub(crate) fn problems_unless_sound(&self) -> Problems {
        let check = || Some(self.problems()).filter(|it| !it.all().is_empty()).map_or(Ok(()), Err);
        self.unless_passed(Check::Problems, check).err().unwrap_or_default()
    }

    /// Checks a project that may have changed since it was read.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let refuse = |problems: Vec<_>| {
            problems.first().map_or(Ok(()), |it| Err(Error::invalid(self.describe(it))))
        };
        self.unless_passed(Check::Limits, || refuse(self.limit_problems()))?;
        refuse(self.problems_unless_sound().all())
    }
}
