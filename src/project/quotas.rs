//! Shares each Quota out among the floors or levels on which it runs. That takes only the stacks and the seed.

use std::collections::BTreeMap;

use super::{Entry, Node, Project, Stack};
use crate::{
    params::{Problem, Step::Field},
    passes::{AnyPass, Library, Quota, Ration},
    random::{Stream, stream_seed},
};

/// What tells one quota from another: its `what`, and how many Quotas of that come before it in its stack. So
/// two stacks of a world that each have a Quota of the crown share one crown.
type QuotaKey = (String, usize);

/// A level's id and its depth.
type Floor = (String, u32);

#[derive(Default, PartialEq)]
pub struct Quotas {
    /// All that has a quota, on any floor.
    pub rations: Vec<Ration>,
    shares: BTreeMap<(Floor, QuotaKey), u32>,
    /// The `what` of a quota of some things that none of the levels can take.
    pub homeless: Option<String>,
}

impl Quotas {
    /// What the entry at an index of a project's stack is run with.
    pub fn share(&self, project: &Project, stack: &Stack, index: usize) -> Option<u32> {
        let AnyPass::Quota(_) = stack[index].node.pass else { return None };
        let (_, key, _) = stack.quotas().find(|it| it.0 == index)?;
        Some(self.shares.get(&((project.level.clone(), project.depth), key)).copied().unwrap_or(0))
    }
}

impl Stack<'_> {
    /// Each Quota that is switched on, with its index.
    fn quotas(&self) -> impl Iterator<Item = (usize, QuotaKey, Quota)> {
        let mut counts = BTreeMap::<String, usize>::new();
        let written = self
            .iter()
            .enumerate()
            .filter(|(_, entry)| matches!(entry.node.pass, AnyPass::Quota(_)));
        written.filter_map(move |(index, entry)| {
            let AnyPass::Quota(quota) = entry.pass().into_owned() else { return None };
            let is_on =
                entry.node.enabled && self.groups_of(index).all(|group| self[group].node.enabled);
            let count = counts.entry(quota.what.clone()).or_default();
            *count += 1;
            is_on.then(|| (index, (quota.what.clone(), *count - 1), quota))
        })
    }
}

impl Project {
    fn has_quotas(&self) -> bool {
        let shared = self.library().all_groups().map(|group| &group.passes);
        let mut lists = [&self.passes]
            .into_iter()
            .chain(self.stacks.iter().map(|stack| &stack.passes))
            .chain(shared);
        lists.any(|nodes| {
            Node::all_of(nodes).iter().any(|node| matches!(node.pass, AnyPass::Quota(_)))
        })
    }

    /// Calls `each` with the project and the depth of each of its floors, or of each of these `levels` of its world.
    fn for_each_floor(&self, levels: &[&str], mut each: impl FnMut(&Self, u32)) {
        if self.world.is_none() {
            let depths = if self.floors > 1 { 1..=self.floors } else { self.depth..=self.depth };
            return depths.for_each(|depth| each(self, depth));
        }
        let mut project = self.clone();
        for id in levels {
            if project.set_level(id).is_ok() {
                each(&project, project.depth);
            }
        }
    }

    /// Whether a Quota runs on a floor, and the definition of its thing allows that there.
    fn has_quota_at(&self, entry: &Entry, quota: &Quota, depth: u32) -> bool {
        entry.runs && Library { depth, ..self.library() }.may_ration(&quota.what)
    }

    /// The quotas of the project's run. `levels` are the ids of all the levels of its world, if it has one.
    pub(crate) fn quotas(&self, levels: &[&str]) -> Quotas {
        let mut quotas = Quotas::default();
        if !self.has_quotas() {
            return quotas;
        }
        let mut floors = BTreeMap::<QuotaKey, Vec<(Floor, Quota, Option<u64>)>>::new();
        self.for_each_floor(levels, |project, depth| {
            let stack = project.stack_at(depth);
            for (index, key, quota) in stack.quotas() {
                let own = floors.entry(key).or_default();
                if project.has_quota_at(&stack[index], &quota, depth) {
                    own.push(((project.level.clone(), depth), quota, stack[index].seed));
                }
            }
        });
        for (key, floors) in floors {
            quotas.rations.extend(self.library().rations_of(&key.0));
            let Some((_, first, pinned)) = floors.first() else {
                quotas.homeless.get_or_insert(key.0);
                continue;
            };
            let mut rng = Stream::new(stream_seed(
                pinned.unwrap_or(self.seed),
                key.1 as u32,
                &format!("quota of {}", key.0),
            ));
            for span in floors.chunks(first.every.map_or(usize::MAX, |every| every.max(1) as usize))
            {
                let (count, mut ranks) = (span[0].1.count as usize, Vec::from_iter(0..span.len()));
                rng.shuffle(&mut ranks);
                for ((floor, ..), rank) in span.iter().zip(ranks) {
                    let share = count / span.len() + usize::from(rank < count % span.len());
                    quotas.shares.insert((floor.clone(), key.clone()), share as u32);
                }
            }
        }
        quotas
    }

    /// All that has a quota in the project's run, or in the levels that its world is drawn with.
    #[cfg(feature = "app")]
    pub(crate) fn rations(&self) -> Vec<Ration> {
        let ids = Vec::from_iter(self.world.iter().flat_map(|world| world.ids()));
        self.quotas(&Vec::from_iter(ids.iter().map(String::as_str))).rations
    }

    /// A problem for each Quota of a run of floors that has no floor to go on.
    pub(super) fn quota_problems(&self) -> Vec<Problem> {
        if self.floors == 1 || self.world.is_some() || !self.has_quotas() {
            return Vec::new();
        }
        let stack = self.stack();
        let mut homeless = Vec::from_iter(stack.quotas());
        self.for_each_floor(&[], |project, depth| {
            if !homeless.is_empty() {
                let stack = project.stack_at(depth);
                homeless.retain(|(index, _, quota)| {
                    !project.has_quota_at(&stack[*index], quota, depth)
                });
            }
        });
        let problem = |(index, _, quota): (usize, QuotaKey, Quota)| {
            let message = format!(
                "the quota of `{}` has no floor to go on: its `depths` and `when`, and the `depths` of what it places, leave none of the {}",
                quota.what, self.floors
            );
            stack.locate(index, Problem::new([Field("pass"), Field("what")], message))
        };
        homeless.into_iter().map(problem).collect()
    }
}
