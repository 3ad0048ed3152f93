//! An entry of a stack: a pass, and when and where it runs.

use std::collections::BTreeSet;

use crate::{
    params::{Properties, Span, params, words::unused},
    passes::{AnyPass, Mask},
};

pub const DEEPEST: u32 = 1_000_000;

params! {
    /// One pass in the stack, or one group of them.
    pub struct Node {
        /// Names the pass on the command line, and selects its random numbers.
        [always] id: String = String::new(),
        /// The pass and its parameters.
        [always] pass: AnyPass = AnyPass::default(),
        /// What the workbench calls it. Unlike the id, this has no effect on the level.
        name: String = String::new(),
        /// Whether it runs.
        enabled: bool = true,
        /// Pins its random numbers, whatever the project's seed.
        seed: Option<u64> = None,
        /// The depths at which it runs, if not at all of them.
        depths: Option<Span> = None => within(1, DEEPEST).usually(1, 20),
        /// Confines it to a rectangle, to rooms with a tag, or to where a field is within a range.
        only_in: Option<Mask> = None,
        /// A formula that must hold for it to run, such as `depth % 3 == 0`.
        when: String = String::new(),
        /// Formulas that set its parameters, such as `{"count": "wealth + 2 * depth"}`.
        bind: Properties = Properties::new(),
    }
}

impl Node {
    /// The passes that are written within it, if it is a group.
    pub fn children(&self) -> &[Self] {
        if let AnyPass::Group(group) = &self.pass { &group.passes } else { &[] }
    }

    /// Each of some nodes, followed by all that are written within it.
    pub fn all_of(nodes: &[Self]) -> Vec<&Self> {
        nodes
            .iter()
            .flat_map(|node| [node].into_iter().chain(Self::all_of(node.children())))
            .collect()
    }

    /// Calls `each` with the same nodes as [`Self::all_of`] gives.
    pub fn for_each(nodes: &mut [Self], each: &mut impl FnMut(&mut Self)) {
        for node in nodes {
            each(node);
            if let AnyPass::Group(group) = &mut node.pass {
                Self::for_each(&mut group.passes, each);
            }
        }
    }

    /// The passes of some nodes, and those within their groups.
    pub fn passes_mut(nodes: &mut [Self]) -> Vec<&mut AnyPass> {
        let mut passes = Vec::new();
        for node in nodes {
            match &mut node.pass {
                AnyPass::Group(group) => passes.extend(Self::passes_mut(&mut group.passes)),
                pass => passes.push(pass),
            }
        }
        passes
    }

    /// Gives an id to each of some nodes that has none, or whose id is among the `taken`.
    pub fn give_ids(nodes: &mut [Self], mut taken: BTreeSet<String>) {
        let is_kept = |node: &Self| !node.id.is_empty() && !taken.contains(&node.id);
        let is_kept = Vec::from_iter(Self::all_of(nodes).into_iter().map(is_kept));
        taken.extend(Self::all_of(nodes).iter().map(|node| node.id.clone()));
        let mut is_kept = is_kept.into_iter();
        Self::for_each(nodes, &mut |node| {
            if is_kept.next() == Some(false) {
                node.id = unused(&node.pass.id_stem(), |id| taken.contains(id));
                taken.insert(node.id.clone());
            }
        });
    }

    pub fn title(&self) -> String {
        if self.name.trim().is_empty() {
            self.pass.custom_title().unwrap_or_else(|| self.pass.title())
        } else {
            self.name.clone()
        }
    }

    /// What a message calls the pass.
    pub fn in_message(&self) -> String {
        self.pass.in_message(&self.id)
    }
}
