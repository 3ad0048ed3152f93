//! Finds a floor's stairs, which may depend on where the floors above have put their exits.

use std::{cell::RefCell, collections::BTreeMap};

use super::{Generator, run::Run};
use crate::{grid::Cell, passes::Stairs, progress, project::Project};

/// The exits that the floors of one dungeon have chosen, by depth.
#[derive(Default)]
struct KnownExits {
    /// The dungeon's project at depth 1, and the roll of its run.
    dungeon: Option<(Project, u32)>,
    exits: BTreeMap<u32, Option<Cell>>,
}

thread_local! {
    /// The exits of the dungeon that this thread last worked on. Callers ask for one floor at a time,
    /// and without this a walk down the dungeon would generate each floor once for every floor below.
    static KNOWN: RefCell<KnownExits> = RefCell::default();
}

pub fn stairs_of(project: &Project, run: &Run) -> Stairs {
    let mut known = None;
    let stairs = project.stairs(|depth, stairs| {
        let known = known.get_or_insert_with(|| {
            let (last, dungeon) =
                (KNOWN.take(), Some((Project { depth: 1, ..project.clone() }, run.roll)));
            if last.dungeon == dungeon {
                last
            } else {
                KnownExits { dungeon, ..Default::default() }
            }
        });
        *known.exits.entry(depth).or_insert_with(|| {
            let floor = Project { depth, ..project.clone() };
            Generator::plain().run_between(&floor, stairs, run).analysis.map.exit()
        })
    });
    // A floor that was cancelled may have stopped short of its exit.
    if let Some(known) = known.filter(|_| !progress::is_stopping()) {
        KNOWN.set(known);
    }
    stairs
}
