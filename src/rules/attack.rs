//! Attack patterns.

use std::collections::BTreeSet;

use crate::{
    grid::{Axial, Cell, Grid},
    params::{
        Problem, Rows, Shown,
        Step::{Field, Item},
        params,
    },
};

params! {
    /// One cell of a pattern.
    pub tuple Hit {
        /// How many cells along the aim.
        ahead: i32 = 1 => within(-32, 32),
        /// How many cells to its right.
        aside: i32 = 0 => within(-32, 32),
        /// The damage there.
        damage: u32 = 1 => within(1, 1_000_000),
    }
}

params! {
    /// A pattern of cells, which is turned toward the aim.
    pub struct Attack {
        /// What cards call it.
        [always] name: String = "attack".into() => identifier(),
        /// The most targets that it hits; 0 is all that it touches.
        targets: u32 = 0 => within(0, 1000).usually(0, 6),
        /// Its cells, and the damage on each.
        [always] cells: Vec<Hit> = vec![Hit::default()] => shown(Shown::AsAttackPattern),
    }
}

impl Hit {
    /// The cell that this hit lands on when aimed from `from` toward `side`. On a hex grid a step
    /// aside also leans back, so that a pattern stays symmetric about its aim.
    pub fn cell(&self, grid: Grid, from: Cell, side: usize) -> Cell {
        let lean = if grid.is_hex() { self.aside.max(0) } else { 0 };
        grid.offset(from, grid.turned(Axial::new(self.ahead - lean, self.aside), side))
    }
}

impl Attack {
    pub fn built_in() -> Vec<Self> {
        // Each is drawn aiming right, with the damage on each cell.
        let drawn: [(_, _, &[&str]); 9] = [
            ("jab", 0, &["@5"]),
            ("spear", 0, &["@432"]),
            ("sweep", 0, &[" 3", "@3", " 3"]),
            ("spin", 0, &["222", "2@2", "222"]),
            ("bolt", 1, &["@333333"]),
            ("cone", 0, &["   1", "  21", "@321", "  21", "   1"]),
            ("bomb", 0, &["  232", "@ 363", "  232"]),
            ("fork", 2, &["  33", " 3", "@", " 3", "  33"]),
            ("seek", 1, &[" 33333", " 33333", "@33333", " 33333", " 33333"]),
        ];
        let attack = |(name, targets, rows): (&str, u32, &[&str])| {
            let rows = Rows(rows.iter().map(|&row| row.into()).collect());
            let (left, top, _) =
                rows.glyphs().find(|&(.., glyph)| glyph == '@').unwrap_or_default();
            let hit = |(x, y, glyph): (i32, i32, char)| {
                Some(Hit { ahead: x - left, aside: y - top, damage: glyph.to_digit(10)? })
            };
            Self { name: name.into(), targets, cells: rows.glyphs().filter_map(hit).collect() }
        };
        drawn.map(attack).into()
    }
}

/// Reports repeated names, and patterns without cells.
pub fn attack_problems(attacks: &[Attack]) -> impl Iterator<Item = Problem> {
    let mut names = BTreeSet::new();
    attacks.iter().enumerate().filter_map(move |(index, attack)| {
        let (field, message) = if !names.insert(&attack.name) {
            ("name", format!("there is already an attack `{}`", attack.name))
        } else if attack.cells.is_empty() {
            ("cells", "an attack needs at least one cell".into())
        } else {
            return None;
        };
        Some(Problem::new([Item(index), Field(field)], message))
    })
}
