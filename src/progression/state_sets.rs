//! Sets of inventories, as reduced ordered binary decision diagrams.
//!
//! Fifty keys that a player may each take or leave make 2^50 inventories, and a diagram of fifty
//! nodes. So facts that cannot affect each other add to the work, and do not multiply it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::progress::checkpoint;

/// How many sets of states one search may examine. That takes a few tenths of a second.
pub const MOST_EXAMINED: u32 = 4_000_000;
const STEPS_PER_SET: u64 = 6;

/// A set of inventories. Within one [`StateSets`], equal sets have equal handles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(1);
}

/// A fact's position in the order in which diagrams test the facts.
pub type FactVariable = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DiagramNode {
    variable: FactVariable,
    /// The members in which the variable is false, and those in which it is true.
    branches: [Set; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Combination {
    #[default]
    Union = 0,
    Intersection = 1,
    Difference = 2,
}

/// What is done to one variable in every member of a set.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Gain = 3,
    /// Gives the inventories that are members once they gain the variable.
    BeforeGain = 4,
    Flip = 5,
}

/// An operation with its operands, and its result.
type CachedOperation = ([u32; 3], Set);

#[derive(Clone)]
pub struct StateSets {
    nodes: Vec<DiagramNode>,
    handles: FxHashMap<DiagramNode, Set>,
    /// Recent results, by the hash of their operation. Its length is a power of two.
    memos: Vec<CachedOperation>,
    examined: u32,
}

impl StateSets {
    pub fn new() -> Self {
        let terminal = |set| DiagramNode { variable: FactVariable::MAX, branches: [set; 2] };
        Self {
            nodes: vec![terminal(Set::EMPTY), terminal(Set::ALL)],
            handles: FxHashMap::default(),
            memos: vec![CachedOperation::default(); 256],
            examined: 0,
        }
    }

    /// Whether the bound has been met. From then on, every result is meaningless.
    pub fn is_exhausted(&self) -> bool {
        self.examined >= MOST_EXAMINED
    }

    /// Gives up, as if the bound had been met.
    pub fn exhaust(&mut self) {
        self.examined = MOST_EXAMINED;
    }

    /// A copy for another search, which has the whole bound to itself. So what one search finds
    /// does not depend on which others came before.
    pub fn fork(&self) -> Self {
        Self { examined: 0, ..self.clone() }
    }

    /// The set whose members are those of `branches[0]` where a variable is false, and those of
    /// `branches[1]` where it is true. The branches may test only later variables.
    pub fn branch(&mut self, variable: FactVariable, branches: [Set; 2]) -> Set {
        self.branch_like([], variable, branches)
    }

    /// Like [`Self::branch`], where the result is often one of some `likely` sets. Most operations
    /// leave most of an operand as it was, and this spares looking each part up again.
    #[inline]
    fn branch_like<const N: usize>(
        &mut self,
        likely: [Set; N],
        variable: FactVariable,
        branches: [Set; 2],
    ) -> Set {
        self.examined += 1;
        if self.examined.is_multiple_of(1024) {
            crate::work::spend(1024 * STEPS_PER_SET);
            checkpoint();
        }
        if branches[0] == branches[1] {
            return branches[0];
        }
        let node = DiagramNode { variable, branches };
        if let Some(set) = likely.into_iter().find(|set| self.nodes[set.0 as usize] == node) {
            return set;
        }
        if self.nodes.len() > self.memos.len() {
            self.memos = vec![CachedOperation::default(); 4 * self.memos.len()];
        }
        *self.handles.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Set(self.nodes.len() as u32 - 1)
        })
    }

    /// The inventories in which each of these variables has its value.
    pub fn all_of(&mut self, literals: impl Iterator<Item = (FactVariable, bool)>) -> Set {
        let mut literals = Vec::from_iter(literals);
        literals.sort_unstable();
        literals.into_iter().rfold(Set::ALL, |rest, (variable, value)| {
            let mut branches = [Set::EMPTY; 2];
            branches[usize::from(value)] = self.branches(rest, variable)[usize::from(value)];
            self.branch(variable, branches)
        })
    }

    /// The inventories whose true variables have a positive sum of weights. Each weight is 1 or -1.
    pub fn positive_sum(&mut self, mut weights: Vec<(FactVariable, isize)>) -> Set {
        weights.sort_unstable();
        // `sets[offset + sum]` is the answer once the earlier variables have added up to `sum`.
        let offset = weights.iter().filter(|&&(_, weight)| weight < 0).count();
        let of_sum = |index| if index > offset { Set::ALL } else { Set::EMPTY };
        let mut sets = Vec::from_iter((0..=weights.len()).map(of_sum));
        for (variable, weight) in weights.into_iter().rev() {
            if self.is_exhausted() {
                break;
            }
            let with = |index: usize| sets[index.saturating_add_signed(weight).min(sets.len() - 1)];
            let branches = Vec::from_iter((0..sets.len()).map(|index| [sets[index], with(index)]));
            sets = branches.into_iter().map(|branches| self.branch(variable, branches)).collect();
        }
        sets[offset]
    }

    /// A set's two branches on a variable that does not come after the first that it tests.
    #[inline]
    fn branches(&self, set: Set, variable: FactVariable) -> [Set; 2] {
        let node = self.nodes[set.0 as usize];
        if node.variable == variable { node.branches } else { [set; 2] }
    }

    #[inline]
    fn variable(&self, set: Set) -> FactVariable {
        self.nodes[set.0 as usize].variable
    }

    #[inline]
    fn memo(&mut self, key: [u32; 3]) -> &mut CachedOperation {
        let packed = u64::from(key[1]) << 32 | u64::from(key[2]) << 3 | u64::from(key[0]);
        let hash = packed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index = hash >> (u64::BITS - self.memos.len().ilog2());
        &mut self.memos[index as usize]
    }

    #[inline]
    fn memoised(&mut self, key: [u32; 3], work: impl FnOnce(&mut Self) -> Set) -> Set {
        let (known, result) = *self.memo(key);
        if known == key || self.is_exhausted() {
            return if known == key { result } else { Set::EMPTY };
        }
        let result = work(self);
        *self.memo(key) = (key, result);
        result
    }

    pub fn combine(&mut self, how: Combination, a: Set, b: Set) -> Set {
        let (a, b) = if how != Combination::Difference && a > b { (b, a) } else { (a, b) };
        match how {
            Combination::Union if a == Set::EMPTY || a == b => return b,
            Combination::Union if a == Set::ALL => return a,
            Combination::Intersection if a == Set::EMPTY || a == b => return a,
            Combination::Intersection if a == Set::ALL => return b,
            Combination::Difference if b == Set::ALL || a == b => return Set::EMPTY,
            Combination::Difference if a == Set::EMPTY || b == Set::EMPTY => return a,
            _ => {}
        }
        self.memoised([how as u32, a.0, b.0], |sets| {
            let variable = sets.variable(a).min(sets.variable(b));
            let (of_a, of_b) = (sets.branches(a, variable), sets.branches(b, variable));
            let branches =
                [sets.combine(how, of_a[0], of_b[0]), sets.combine(how, of_a[1], of_b[1])];
            sets.branch_like([a, b], variable, branches)
        })
    }

    pub fn change(&mut self, how: Change, set: Set, variable: FactVariable) -> Set {
        let first = self.variable(set);
        if first < variable {
            return self.memoised([how as u32, set.0, variable], |sets| {
                let [without, with] = sets.branches(set, first);
                let branches =
                    [sets.change(how, without, variable), sets.change(how, with, variable)];
                sets.branch_like([set], first, branches)
            });
        }
        let [without, with] = self.branches(set, variable);
        let branches = match how {
            Change::Gain => [Set::EMPTY, self.combine(Combination::Union, without, with)],
            Change::BeforeGain => return with,
            Change::Flip => [with, without],
        };
        self.branch(variable, branches)
    }

    pub fn contains(&self, mut set: Set, value: impl Fn(FactVariable) -> bool) -> bool {
        while set > Set::ALL {
            let DiagramNode { variable, branches } = self.nodes[set.0 as usize];
            set = branches[usize::from(value(variable))];
        }
        set == Set::ALL
    }

    /// Whether a set has a member in which each variable has its `wanted` value, if it has one.
    pub fn has_member(&self, set: Set, wanted: impl Fn(FactVariable) -> Option<bool>) -> bool {
        let (mut open, mut seen) = (vec![set], FxHashSet::default());
        while let Some(set) = open.pop() {
            if set == Set::ALL {
                return true;
            }
            if set != Set::EMPTY && seen.insert(set) {
                let DiagramNode { variable, branches } = self.nodes[set.0 as usize];
                match wanted(variable) {
                    Some(value) => open.push(branches[usize::from(value)]),
                    None => open.extend(branches),
                }
            }
        }
        false
    }

    /// The true variables of a member of the least total cost. The set must not be empty.
    pub fn cheapest(&self, mut set: Set, cost: impl Fn(FactVariable) -> u64) -> Vec<FactVariable> {
        // A node comes after its branches, so one pass finds the least cost of each.
        let mut least = vec![u64::MAX, 0];
        let through = |least: &[u64], DiagramNode { variable, branches }| {
            let [without, with] = branches.map(|branch: Set| least[branch.0 as usize]);
            [without, with.saturating_add(cost(variable))]
        };
        for &node in self.nodes.iter().take(set.0 as usize + 1).skip(2) {
            let [without, with] = through(&least, node);
            least.push(without.min(with));
        }
        let mut variables = Vec::new();
        while set > Set::ALL {
            let node = self.nodes[set.0 as usize];
            let [without, with] = through(&least, node);
            variables.extend((with < without).then_some(node.variable));
            set = node.branches[usize::from(with < without)];
        }
        variables
    }
}
