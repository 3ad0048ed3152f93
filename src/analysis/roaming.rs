//! Where a player of a side view gets to with every door open, and which abilities that takes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::{
    grid::Cell,
    level::{Ability, EntityId, Map},
    params::words::{listed, spaced},
    progress::checkpoint,
    progression::{Fact, Move, Rules},
};

/// A move that needs the abilities of some items.
#[derive(Clone, Debug, PartialEq)]
pub struct Feat {
    pub step: Move,
    /// There is at least one.
    pub items: Vec<EntityId>,
}

impl Feat {
    /// The feat of a move that needs some facts, unless it needs none.
    pub fn of(rules: &Rules, step: Move, needs: impl IntoIterator<Item = Fact>) -> Option<Self> {
        let mut items = Vec::from_iter(needs.into_iter().filter_map(|fact| rules.source(fact)));
        items.dedup();
        (!items.is_empty()).then_some(Self { step, items })
    }

    /// What the move is called: a swim or a dash if its items grant nothing else, or else a step or a jump.
    pub fn noun(&self, map: &Map) -> &'static str {
        let grants = || self.items.iter().flat_map(|&id| &map.entities()[id].grants);
        let grants_only = |ability| grants().all(|&it| it == ability);
        if grants_only(Ability::Swim) {
            "swim"
        } else if !self.step.is_jump() {
            "step"
        } else if grants_only(Ability::Dash) {
            "dash"
        } else {
            "jump"
        }
    }

    /// The items in words, such as "the wings and the boots".
    pub fn item_names(&self, map: &Map) -> String {
        listed(self.items.iter().map(|&id| format!("the {}", spaced(&map.entities()[id].name))))
    }

    /// A clause such as "the jump from (3, 8) to (4, 5) needs the wings".
    pub fn describe(&self, map: &Map) -> String {
        let Move { from, to, .. } = self.step;
        format!("the {} from {from} to {to} needs {}", self.noun(map), self.item_names(map))
    }
}

/// A flood that goes as far as it can before it uses another ability, and prefers the early ones.
#[derive(Default)]
pub struct Roaming {
    /// The player's cells, in the order of arrival.
    pub cells: Vec<Cell>,
    /// For each of those cells, the index of the last feat on the way to it.
    last_feats: FxHashMap<Cell, Option<usize>>,
    /// Each move that first used an ability on its way, and the index of the feat before it.
    feats: Vec<(Feat, Option<usize>)>,
}

impl Roaming {
    /// Floods from some cells, among those that are within limits. `granting` lists the facts that
    /// grant abilities, the earliest first.
    pub fn of(
        rules: &Rules,
        granting: &[Fact],
        origins: impl IntoIterator<Item = Cell>,
        is_within: impl Fn(Cell) -> bool,
    ) -> Self {
        let mut roaming = Self::default();
        let Some(view) = rules.side_view() else { return roaming };
        let bit =
            |fact: &Fact| 1_u64 << granting.iter().take(63).take_while(|it| *it != fact).count();
        origins.into_iter().for_each(|origin| roaming.arrive(origin, None));
        let (mut used, mut last_feat, mut visited) = (0, None, 0);
        // The moves that need more, by the bits of all that has then been used, and by their turn.
        let (mut waiting, mut turn) = (BTreeMap::new(), 0);
        loop {
            while let Some(&from) = roaming.cells.get(visited) {
                checkpoint();
                visited += 1;
                view.ways(from, |step, needs| {
                    if roaming.has(step.to) || !is_within(step.to) {
                        return;
                    }
                    let new = needs.iter().copied().filter(|fact| used & bit(fact) == 0);
                    match Feat::of(rules, step, new) {
                        None => roaming.arrive(step.to, last_feat),
                        Some(feat) => {
                            turn += 1;
                            let all = needs.iter().fold(used, |all, fact| all | bit(fact));
                            waiting.insert((all, turn), (feat, last_feat));
                        }
                    }
                });
            }
            let Some(((all, _), (feat, before))) = waiting.pop_first() else { return roaming };
            if !roaming.has(feat.step.to) {
                (used, last_feat) = (all, Some(roaming.feats.len()));
                roaming.arrive(feat.step.to, last_feat);
                roaming.feats.push((feat, before));
            }
        }
    }

    fn arrive(&mut self, cell: Cell, last_feat: Option<usize>) {
        if self.last_feats.insert(cell, last_feat).is_none() {
            self.cells.push(cell);
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.last_feats.contains_key(&cell)
    }

    /// The feats on the way to a cell, the last first.
    pub fn feats_before(&self, cell: Cell) -> impl Iterator<Item = &Feat> {
        let last = self.last_feats.get(&cell).copied().flatten();
        std::iter::successors(last, |&index| self.feats[index].1).map(|index| &self.feats[index].0)
    }

    pub fn last_feat_before(&self, cell: Cell) -> Option<&Feat> {
        self.feats_before(cell).next()
    }
}
