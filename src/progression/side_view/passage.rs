//! What a flight needs and takes on its way.

use rustc_hash::FxHashMap;

use super::{SideView, blocks::Marks};
use crate::{
    grid::Cell,
    level::Ability,
    progression::{
        Fact,
        fact::{ActionRule, Condition, Effect, Literal},
    },
};

/// The flights from one place are told apart by this many passages at most, and any other is not made.
const MOST_PASSAGES: usize = 64;

#[derive(Clone, Default, PartialEq)]
pub struct Passage {
    /// What must be so beforehand, in order.
    pub needs: Vec<Literal>,
    /// The facts that the body touches, in order.
    pub gains: Vec<Fact>,
}

/// An index into [`Passages`].
pub type PassageId = u8;

/// The passages that the flights from one place have made.
pub struct Passages {
    all: Vec<Passage>,
    /// What each passage became by each move between two blocks, since most flights repeat those.
    entered: FxHashMap<(PassageId, [Cell; 2]), Option<PassageId>>,
}

fn insert<T: Ord>(sorted: &mut Vec<T>, value: T) {
    if let Err(index) = sorted.binary_search(&value) {
        sorted.insert(index, value);
    }
}

impl Passage {
    /// Adds what must be so from here on, or gives `None` if that cannot be.
    pub fn needing(mut self, literals: impl IntoIterator<Item = Literal>) -> Option<Self> {
        for (fact, value) in literals {
            match self.gains.contains(&fact) {
                true if value => {}
                false if !self.needs.contains(&(fact, !value)) => {
                    insert(&mut self.needs, (fact, value))
                }
                _ => return None,
            }
        }
        Some(self)
    }

    /// The passage once the body has moved on from a block to the one beside, above or below it.
    pub fn entering(mut self, view: SideView, from: Cell, to: Cell) -> Option<Self> {
        let (rules, blocks) = (view.rules, view.blocks());
        if !blocks.at(to).contains(Marks::SPECIAL) {
            return Some(self);
        }
        let new_cells = || blocks.cells(to).cells().filter(|&it| !blocks.cells(from).contains(it));
        for cell in new_cells() {
            self = self.needing(rules.entry(cell.shifted(from.x - to.x, from.y - to.y), cell)?)?;
            if rules.map().tile(cell).liquid {
                self = self.needing(view.abilities().needs(Ability::Swim)?)?;
            }
        }
        for fixture in new_cells().filter_map(|cell| rules.fixtures.at(cell)) {
            fixture.gives.iter().for_each(|&fact| insert(&mut self.gains, fact));
        }
        Some(self)
    }

    /// The rule of a move, which also needs each of the `hatches` to be shut.
    pub fn rule(self, hatches: impl IntoIterator<Item = Vec<Literal>>) -> ActionRule {
        let not_all = hatches.into_iter().collect();
        let condition = Condition { all: self.needs, not_all, ..Condition::default() };
        ActionRule { condition, effect: Effect::Gain(self.gains) }
    }
}

impl Passages {
    /// The passage of a flight that has met nothing.
    pub const CLEAR: PassageId = 0;

    pub fn new() -> Self {
        Self { all: vec![Passage::default()], entered: FxHashMap::default() }
    }

    pub fn get(&self, id: PassageId) -> &Passage {
        &self.all[usize::from(id)]
    }

    /// As [`Passage::entering`].
    #[inline]
    pub fn entering(
        &mut self,
        id: PassageId,
        view: SideView,
        from: Cell,
        to: Cell,
    ) -> Option<PassageId> {
        if !view.blocks().at(to).contains(Marks::SPECIAL) {
            return Some(id);
        }
        let Self { all, entered } = self;
        *entered.entry((id, [from, to])).or_insert_with(|| {
            let passage = all[usize::from(id)].clone().entering(view, from, to)?;
            let index = all.iter().position(|known| *known == passage).unwrap_or(all.len());
            if index == all.len() && index < MOST_PASSAGES {
                all.push(passage);
            }
            (index < MOST_PASSAGES).then_some(index as PassageId)
        })
    }
}
