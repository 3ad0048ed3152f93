//! The state of a game, and the conditions and effects that refer to it.

use fixedbitset::FixedBitSet;

use crate::grid::Cell;

/// Something that is true or false at each moment of a game, such as "the red key is held".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact(pub(super) usize);

/// What a fact says. Only a channel can become false again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FactKind {
    /// A key, a lever or anything else that opens a barrier has been reached.
    Opener,
    /// An item that some tile needs, or that grants an ability, has been taken.
    Item,
    SmallKeyTaken,
    SmallLockOpened,
    ShortcutOpened,
    SecretFound,
    ChannelOn,
}

/// The facts that are true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inventory(pub(super) FixedBitSet);

impl Inventory {
    pub fn has(&self, fact: Fact) -> bool {
        self.0[fact.0]
    }

    pub fn set(&mut self, fact: Fact, value: bool) {
        self.0.set(fact.0, value);
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.0.ones().map(Fact)
    }

    pub(super) fn meets(&self, literals: &[Literal]) -> bool {
        literals.iter().all(|&(fact, value)| self.has(fact) == value)
    }
}

/// All that decides what a player can still do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub at: Cell,
    pub inventory: Inventory,
}

/// A fact, with the value that it must have.
pub type Literal = (Fact, bool);

/// What must be so for an action to be allowed.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Condition {
    pub all: Vec<Literal>,
    /// In each of these lists, a literal must fail. A door is ground only while it is shut.
    pub not_all: Vec<Vec<Literal>>,
    /// The index of a pool of which the player must hold an unspent key.
    pub spare_key: Option<usize>,
    /// Whether it takes a longer jump, or finer steering, than a player can be sure of.
    pub needs_luck: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Effect {
    Gain(Vec<Fact>),
    Flip(Fact),
}

impl Effect {
    pub fn facts(&self) -> &[Fact] {
        match self {
            Self::Gain(facts) => facts,
            Self::Flip(fact) => std::slice::from_ref(fact),
        }
    }

    /// Whether the effect would change this inventory.
    pub fn changes(&self, inventory: &Inventory) -> bool {
        matches!(self, Self::Flip(_)) || self.facts().iter().any(|&fact| !inventory.has(fact))
    }

    pub fn apply(&self, inventory: &mut Inventory) {
        match self {
            Self::Gain(facts) => facts.iter().for_each(|fact| inventory.0.insert(fact.0)),
            Self::Flip(fact) => inventory.0.toggle(fact.0),
        }
    }
}

/// The condition and the effect of an action.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ActionRule {
    pub condition: Condition,
    pub effect: Effect,
}

impl ActionRule {
    /// The rule of an action that is always allowed, and changes nothing.
    pub fn free() -> Self {
        Self { condition: Condition::default(), effect: Effect::Gain(Vec::new()) }
    }
}

/// The facts of one pool's small keys and small locks. A player holds as many keys as they have
/// taken, less the locks that they have opened.
#[derive(Clone, Default)]
pub struct Pool {
    pub name: String,
    pub keys: Vec<Fact>,
    pub locks: Vec<Fact>,
}

impl Pool {
    pub fn spare_keys(&self, inventory: &Inventory) -> usize {
        let count = |facts: &[Fact]| facts.iter().filter(|&&fact| inventory.has(fact)).count();
        count(&self.keys).saturating_sub(count(&self.locks))
    }
}
