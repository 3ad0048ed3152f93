//! What the attempts at a level begin with, and what each pass is run with.

use std::sync::Arc;

use super::{run::Run, stage::Setting};
use crate::{
    level::{Map, Recorder},
    passes::Brief,
    passes::{Kept, KeptLevel, PassStream, Stairs},
    project::{Entry, Project, Stack},
    random::stream_seed,
};

/// What every attempt at a level begins with.
#[derive(Clone)]
pub struct Ground {
    pub blank: Map,
    pub stairs: Stairs,
    /// The kept part, whose tiles the blank map has.
    pub kept: Option<Arc<KeptLevel>>,
    /// What the world asks of the level, if it is one of a world's.
    pub brief: Option<Arc<Brief>>,
    pub run: Run,
}

impl Ground {
    pub fn of(project: &Project, stairs: Stairs, run: Run) -> Self {
        let blank = project.blank_map();
        let fits = |kept: &&Kept| kept.problem(blank.grid, &blank.tiles).is_none();
        let Some(kept) = project.kept_on(project.floor()).filter(fits) else {
            return Self { blank, stairs, kept: None, brief: None, run };
        };
        let (kept, blank) = KeptLevel::lay(kept, blank);
        Self { blank, stairs, kept: Some(Arc::new(kept)), brief: None, run }
    }

    /// The same ground, for a player who has [brought](Map::brought) some items.
    pub fn bringing(self, items: Vec<String>) -> Self {
        let mut blank = Recorder::new(self.blank, None);
        blank.note_brought(items);
        Self { blank: blank.finish().0, ..self }
    }

    /// What each entry of the stack runs with in an attempt.
    pub fn settings(&self, project: &Project, stack: &Stack, attempt: u32) -> Vec<Setting> {
        let kept = self.kept.as_deref().map(|kept| &kept.record);
        let seed = match kept.map_or(0, |kept| kept.roll) {
            0 => project.seed,
            roll => stream_seed(project.seed, roll, "reroll"),
        };
        let seed = if self.run.roll == 0 { seed } else { stream_seed(seed, self.run.roll, "run") };
        let setting = |(index, entry): (usize, &Entry)| {
            // A level that is tried again keeps the plan that its known rooms belong to.
            let arranged =
                project.arrangement().filter(|_| attempt == 0 || entry.node.pass.writes_a_plan());
            let noted = arranged.and_then(|it| PassStream::of(&it.streams, &entry.id));
            let noted = kept.and_then(|it| PassStream::of(&it.plans, &entry.id)).or(noted);
            let own = || project.floor_seed(stream_seed(seed, attempt, &entry.stream));
            let stream_seed =
                entry.seed.map(|it| project.floor_seed(it)).or(noted).unwrap_or_else(own);
            Setting {
                stream_seed,
                outer_masks: stack.outer_masks(index),
                share: self.run.quotas.share(project, stack, index),
                ..Setting::default()
            }
        };
        let mut settings = Vec::from_iter(stack.iter().enumerate().map(setting));
        let runs = |entry: &Entry| entry.runs && !entry.is_group();
        if let Some((kept, last)) = kept.zip(stack.iter().rposition(runs)) {
            let mut orphans = Vec::new();
            for (index, entity) in kept.entities.iter().enumerate() {
                match stack.iter().position(|entry| runs(entry) && entry.id == entity.by) {
                    Some(placer) => settings[placer].kept_before.push(index),
                    None => orphans.push(index),
                }
            }
            settings[last].kept_after = Some(orphans);
        }
        settings
    }
}
