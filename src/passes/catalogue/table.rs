//! Tables, from which a pass draws a thing by chance.

use crate::{
    params::{PlacedBy, Problem, Step::Field, params},
    passes::Scope,
};

params! {
    /// A weighted list of enemies, items or props, whose odds change with the depth.
    pub struct Table {
        /// What passes, spawn points and flows call it.
        [always] name: String = "my_table".into() => identifier(),
        /// What can be drawn.
        [always] entries: Vec<TableEntry> = Vec::new(),
    }
}

params! {
    /// One line of a table.
    pub struct TableEntry {
        /// An enemy, an item, a prop, or a mechanism that may lie anywhere, such as `small_key`.
        [always] name: String = String::new() => placed_by(PlacedBy::Table),
        /// How often it is drawn, against the others, at the depth where it first appears.
        weight: f32 = 1.0 => within(0, 1_000_000).usually(0, 10),
        /// What its weight gains, or loses, with each depth after that.
        per_depth: f32 = 0.0 => within(-1000, 1000).usually(-2, 2),
        /// The depth where it first appears.
        from_depth: u32 = 1 => within(1, 1_000_000).usually(1, 20),
    }
}

impl TableEntry {
    pub fn weight_at(&self, depth: u32) -> f32 {
        let deeper = depth.checked_sub(self.from_depth);
        deeper.map_or(0.0, |deeper| (self.weight + self.per_depth * deeper as f32).max(0.0))
    }
}

impl Table {
    /// The table's problems, with paths relative to the table.
    pub fn problems(&self, scope: &Scope) -> Vec<Problem> {
        let mut problems = scope.unknown_names(&mut self.clone());
        if self.entries.iter().all(|entry| entry.weight == 0.0 && entry.per_depth <= 0.0) {
            problems.push(Problem::new([Field("entries")], "its total weight is zero"));
        }
        let subject = format!("table `{}`", self.name);
        problems.into_iter().map(|problem| problem.about(&subject)).collect()
    }
}
