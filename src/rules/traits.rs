//! What sets an enemy apart from one that walks up and bites.

use crate::params::{Names, choice, params};

choice! {
    /// An enemy may have any mix of these.
    pub enum Trait {
        /// It flies over walls and locks.
        Flies,
        Explodes(Explodes),
        Rams(Rams),
        Eggs(Eggs),
        Cache(Cache),
    }
}

params! {
    /// On contact it dies, and deals its damage to all around. If it is slain, it hurts only enemies.
    pub struct Explodes {
        /// How far the blast reaches, in cells.
        radius: f32 = 1.5 => within(1.5, 32).usually(1.5, 5),
    }
}

params! {
    /// It charges along a clear straight line, and knocks the player back.
    pub struct Rams {
        /// From how many cells away.
        reach: u32 = 4 => within(1, 64).usually(1, 10),
    }
}

params! {
    /// When it dies, its eggs hatch around it.
    pub struct Eggs {
        /// How many.
        count: u32 = 8 => within(1, 64).usually(1, 12),
        /// The enemy that hatches.
        hatch: String = "kamikaze".into() => names(Names::Enemy),
    }
}

params! {
    /// Something to break into. It gives back lost cards, or drops more boxes.
    pub struct Cache {
        /// How many cards or boxes.
        prizes: u32 = 2 => within(1, 64).usually(1, 8),
    }
}
