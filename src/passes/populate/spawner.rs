use std::collections::BTreeSet;

use crate::{
    grid::Cell,
    level::{Map, Note, Tone},
    params::{
        PlacedBy, params,
        words::{counted, spaced},
    },
    passes::{
        Cx, Enemy, LevelScale, Library, Pass, Prerequisite, Scope, Shortfall,
        field_range::{self, FieldRange},
    },
    progression::Reach,
};

params! {
    /// Spends a budget that grows with the depth on enemies, higher tiers costing more.
    pub struct Spawner {
        /// The least distance from the start, in a straight line.
        min_distance: u32 = 6 => within(0, 6000).usually(0, 30),
        /// Multiplies the budget, which is 3 at depth 1, then 6, 8, 11, 14 and so on.
        strength: u32 = 1 => within(1, 100_000).usually(1, 12),
        /// The enemies, or tables of enemies, to choose from. With none listed, it is all whose weight is above 0.
        enemies: Vec<String> = Vec::new() => placed_by(PlacedBy::Encounter),
        /// Places them only where a field is within a range.
        only_where: Option<FieldRange> = None,
    }
}

impl Spawner {
    fn budget(&self, depth: u32) -> u64 {
        (8 * u64::from(depth)).div_ceil(3) * u64::from(self.strength)
    }

    /// Names the condition that leaves no cell for an enemy.
    fn why_no_cell(&self, map: &Map, start: Cell) -> String {
        let reach = Reach::of(map);
        let is_open = |cell| reach.has_ignoring_exit(cell) && map.is_free(cell);
        let is_far = |cell| map.grid.distance(cell, start) >= self.min_distance as f32;
        match field_range::as_cause(&self.only_where, map, |cell| is_open(cell) && is_far(cell)) {
            Some(cause) => cause,
            None if map.grid.cells().any(is_open) => {
                format!("no free cell is left {} or more from the start", self.min_distance)
            }
            None => "no free cell that the pass may use is within a player's reach".into(),
        }
    }

    /// Each of the project's enemies, with its weight in the draw.
    fn choices<'a>(&self, library: Library<'a>) -> Vec<(&'a Enemy, f32)> {
        let names = BTreeSet::from_iter(&self.enemies);
        let weight = |enemy: &Enemy| match names.is_empty() {
            true => enemy.weight_at(library.depth),
            false => names.iter().map(|name| library.odds_of(name, enemy)).sum(),
        };
        library.enemies.iter().map(|enemy| (enemy, weight(enemy))).collect()
    }
}

impl Pass for Spawner {
    fn summary(&self) -> String {
        let strength = if self.strength > 1 {
            format!("{}× budget", self.strength)
        } else {
            "by depth".into()
        };
        format!("{strength}, {} away", self.min_distance)
    }

    fn check(&self, scope: &mut Scope) {
        scope.needs(&[Prerequisite::Start]);
        if self.enemies.is_empty() && scope.library.enemies.iter().all(|enemy| enemy.weight == 0.0)
        {
            scope.report([], "the project has no enemy with a weight above 0");
        }
    }

    fn run(&self, cx: &mut Cx) -> Result<(), Shortfall> {
        let (grid, start, depth) = (cx.map.grid, cx.start()?, cx.library.depth);
        let budget = cx.library.keeping.left_of(self.budget(depth));
        let mut cells: Vec<Cell> = {
            let (reach, admits) =
                (Reach::of(&cx.map), field_range::admits(&self.only_where, &cx.map)?);
            let is_far = |cell| grid.distance(cell, start) >= self.min_distance as f32;
            grid.cells()
                .filter(|&c| {
                    reach.has_ignoring_exit(c) && is_far(c) && admits(c) && cx.map.is_free(c)
                })
                .collect()
        };
        cx.map.milestone(|_| {
            let caption = format!(
                "Depth {depth} gives a budget of {budget}; {} would do",
                counted(cells.len(), "cell")
            );
            Note::new(caption).mark(Tone::Searched, cells.iter().copied())
        });
        let (choices, mut left) = (self.choices(cx.library), budget);
        loop {
            let odds = |&(enemy, weight): &(&Enemy, f32)| {
                if u64::from(enemy.cost) <= left { weight } else { 0.0 }
            };
            let Some((enemy, _)) = cx.rng.weighted(&choices, odds) else { return Ok(()) };
            if cells.is_empty() {
                let cause = self.why_no_cell(&cx.map, start);
                return Err(Shortfall::new(format!(
                    "spent {} of {budget}: {cause}",
                    budget - left
                )));
            }
            let cell = cells.swap_remove(cx.rng.index(cells.len()));
            cx.map.add_entity(enemy.entity().on(cell));
            left -= u64::from(enemy.cost);
            cx.map.frame(|_| {
                format!(
                    "Spend {} on a {}; {left} of {budget} left",
                    enemy.cost,
                    spaced(&enemy.name)
                )
            });
        }
    }

    fn most_entities(&self, level: LevelScale) -> u64 {
        self.budget(level.depth)
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        level::{EntityKind, sketch::sketch},
        params::Property,
        passes::trial::{run_at_depth, shortfall},
    };

    #[test]
    fn the_whole_budget_is_spent_on_reachable_cells_far_from_the_start() {
        let before =
            sketch(&format!("@{0}#... {1}", ".".repeat(11), "............#... ".repeat(5)));
        for (depth, budget) in (1..).zip([3, 6, 8, 11, 14, 16, 19, 22]) {
            for seed in 0..10 {
                let (map, reason) = run_at_depth("Spawner()", &before, seed, depth);
                let costs = map.of_kind(EntityKind::Enemy).map(|enemy| {
                    assert!(enemy.cell.x < 12 && enemy.cell.x.pow(2) + enemy.cell.y.pow(2) >= 36);
                    let Property::Whole(cost) = enemy.properties["cost"] else { panic!("no cost") };
                    cost
                });
                assert_eq!((costs.sum::<i64>(), reason), (budget, None));
            }
        }
    }

    #[test]
    fn a_shortfall_names_the_condition_that_left_no_cell() {
        let limited = |pass: &str| {
            let field = r#"Distance(entity: "start", range: 20.0)"#;
            shortfall(&format!("{field}, {pass} only_where: (range: (0.66, 1.0)))"), "@.......")
        };
        let cause = "`only_where` matches no free cell: it asks that `field` be 0.66–1, and on the \
                     cells that would do it is 0.3–0.35";
        assert_eq!(limited("Spawner("), format!("spent 0 of 3: {cause}"));
        assert_eq!(
            limited("Sprinkle(count: 1, min_distance: 6,"),
            format!("placed 0 of 1: {cause}")
        );
        let walk = limited("WalkSpawn(exit: true, exit_distance: 6, things: [],");
        assert_eq!(walk, format!("placed 0 of 1: {cause}"));
        assert!(shortfall("Spawner()", "@#.......").ends_with("is within a player's reach"));
    }

    #[test]
    fn too_few_cells_are_a_shortfall() {
        let reason = shortfall(r#"Spawner(enemies: ["pest"])"#, "@......");
        assert_eq!(reason, "spent 1 of 3: no free cell is left 6 or more from the start");
    }
}
