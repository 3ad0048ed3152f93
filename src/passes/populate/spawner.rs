use std::{collections::BTreeSet, ops::ControlFlow};

use super::spots::Spots;
use crate::{
    analysis::Paced,
    grid::{Cell, Layer, LocalFlood},
    level::{Entity, Map, Note, Tone},
    params::{
        PlacedBy, Span, params,
        words::{counted, spaced},
    },
    passes::{
        Cx, Enemy, LevelScale, Library, Pass, Placeable, Prerequisite, Scope, Shortfall,
        field_range::{self, FieldRange},
    },
    progress::checkpoint,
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
        /// Whether it follows the project's `pacing`, if that has a curve for what it places.
        paced: bool = true,
    }
}

/// A follower stands within this many steps of its leader.
const PACK_RADIUS: u32 = 4;

/// An enemy that the pass may draw.
struct Choice<'a> {
    enemy: &'a Enemy,
    weight: f32,
    /// What it costs with its smallest pack.
    least_cost: u64,
}

/// The kinds of enemy that follow a leader, each with how many do.
fn pack_of<'a>(leader: &'a Enemy, library: Library<'a>) -> impl Iterator<Item = (&'a Enemy, Span)> {
    let kinds = leader.followers.iter().filter(move |it| !library.rations.has_thing(&it.name));
    kinds.filter_map(move |it| {
        Some((library.enemies.iter().find(|enemy| enemy.name == it.name)?, it.count))
    })
}

/// What a Spawner has yet to spend, and where it may.
struct Spending {
    spots: Spots,
    is_spot: Layer<bool>,
    budget: u64,
    left: u64,
    flood: Option<LocalFlood>,
}

impl Spending {
    /// Places an enemy, and as many of its followers as the budget and the space allow. Returns `false` if the enemy itself has no place.
    fn place_pack(&mut self, cx: &mut Cx, enemy: &Enemy) -> bool {
        let (library, id) = (cx.library, cx.map.entities().next_key());
        let Some(entity) = library.instance_of(Placeable::Enemy(enemy), &mut cx.rng) else {
            return false;
        };
        let leader = loop {
            checkpoint();
            let Some(cell) = self.spots.take(&mut cx.rng) else { return false };
            if let Some(leader) = self.fitted(&cx.map, &entity, cell) {
                break leader;
            }
        };
        let cell = leader.cell;
        self.pay(cx, leader, enemy);
        let mut owed = pack_of(enemy, library)
            .map(|(kind, count)| u64::from(kind.cost) * u64::from(count.0))
            .sum::<u64>();
        for (kind, count) in pack_of(enemy, library) {
            owed -= u64::from(kind.cost) * u64::from(count.0);
            let affordable = self.left.saturating_sub(owed) / u64::from(kind.cost);
            for _ in 0..affordable.min(cx.rng.count(count).into()) {
                let follower = library.instance_of(Placeable::Enemy(kind), &mut cx.rng);
                if let Some(follower) = follower.and_then(|it| self.fitted_near(cx, &it, cell)) {
                    self.pay(cx, Entity { leader: Some(id), ..follower }, kind);
                }
            }
        }
        true
    }

    fn fitted(&self, map: &Map, entity: &Entity, cell: Cell) -> Option<Entity> {
        let is_spot = |cell| self.is_spot.get(cell) == Some(true);
        // In a side view only the lowest cells of a large enemy stand on the ground.
        let suits = |part| is_spot(part) || map.is_side_view() && part != cell;
        map.is_empty(cell).then(|| map.fitted(entity.clone().on(cell), suits))?
    }

    /// A follower on one of the free cells that are nearest to its leader, and on the same side of every door.
    fn fitted_near(&mut self, cx: &mut Cx, entity: &Entity, leader: Cell) -> Option<Entity> {
        const CHOICES: usize = 6;
        let (map, mut near) = (&*cx.map, Vec::new());
        let mut flood = self.flood.take().unwrap_or_else(|| LocalFlood::new(map.grid, map.touch()));
        let is_this_side =
            |cell| map.is_walkable(cell) && !map.entity_on(cell).is_some_and(Entity::is_in_doorway);
        flood.run(leader, is_this_side, |cell, steps| {
            if steps > PACK_RADIUS || near.len() == CHOICES {
                return ControlFlow::Break(());
            }
            near.extend(self.fitted(map, entity, cell));
            ControlFlow::Continue(())
        });
        self.flood = Some(flood);
        cx.rng.pick(&near).cloned()
    }

    fn pay(&mut self, cx: &mut Cx, entity: Entity, kind: &Enemy) {
        let part = if entity.leader.is_some() { " of its pack" } else { "" };
        self.left -= u64::from(kind.cost);
        self.spots.spend(kind.cost as f32);
        cx.map.add_entity(entity);
        cx.map.frame(|_| {
            format!(
                "Spend {} on a {}{part}; {} of {} left",
                kind.cost,
                spaced(&kind.name),
                self.left,
                self.budget
            )
        });
    }
}

impl Spawner {
    fn budget(&self, depth: u32) -> u64 {
        (8 * u64::from(depth)).div_ceil(3) * u64::from(self.strength)
    }

    /// Names the condition that leaves no cell for an enemy.
    fn why_no_cell(&self, map: &Map, start: Cell, enemy: &Enemy, library: Library) -> String {
        let reach = Reach::of(map);
        let is_open = |cell| reach.has_ignoring_exit(cell) && map.is_free(cell);
        let is_far = |cell| map.grid.distance(cell, start) >= self.min_distance as f32;
        match field_range::as_cause(&self.only_where, map, |cell| is_open(cell) && is_far(cell)) {
            Some(cause) => cause,
            None if let Some(cell) = map.grid.cells().find(|&it| is_open(it) && is_far(it)) => {
                match enemy.size {
                    _ if library.is_safe(map.tags(cell)) => {
                        "only safe rooms have free cells left".into()
                    }
                    (1, 1) => "no free cell is left where the curve of danger is above 0".into(),
                    (width, height) => format!(
                        "no {width}×{height} cells are free for the {}",
                        spaced(&enemy.name)
                    ),
                }
            }
            None if map.grid.cells().any(is_open) => {
                format!("no free cell is left {} or more from the start", self.min_distance)
            }
            None => "no free cell that the pass may use is within a player's reach".into(),
        }
    }

    /// Each of the project's enemies, with its weight in the draw.
    fn choices<'a>(&self, library: Library<'a>) -> Vec<Choice<'a>> {
        let names = BTreeSet::from_iter(&self.enemies);
        let weight = |enemy: &Enemy| match names.is_empty() {
            true => library.weight_of(enemy),
            false => names.iter().map(|name| library.odds_of(name, enemy)).sum(),
        };
        let choice = |enemy| {
            let pack = pack_of(enemy, library)
                .map(|(follower, count)| u64::from(follower.cost) * u64::from(count.0));
            Choice {
                enemy,
                weight: weight(enemy),
                least_cost: u64::from(enemy.cost) + pack.sum::<u64>(),
            }
        };
        library.enemies.iter().map(choice).collect()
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
        let reach = Reach::of(&cx.map);
        let is_spot = {
            let admits = field_range::admits(&self.only_where, &cx.map)?;
            Layer::from_fn(grid, |cell| {
                reach.has_ignoring_exit(cell)
                    && grid.distance(cell, start) >= self.min_distance as f32
                    && admits(cell)
                    && cx.map.is_free(cell)
                    && !cx.library.is_safe(cx.map.tags(cell))
            })
        };
        let cells = Vec::from_iter(grid.cells().filter(|&cell| is_spot[cell]));
        cx.map.milestone(|_| {
            let caption = format!(
                "Depth {depth} gives a budget of {budget}; {} would do",
                counted(cells.len(), "cell")
            );
            Note::new(caption).mark(Tone::Searched, cells.iter().copied())
        });
        let spots = match self.paced {
            true => Spots::paced(cells, cx, &reach, Paced::Danger, budget as f32),
            false => Spots::even(cells),
        };
        let (choices, mut spending) = (
            self.choices(cx.library),
            Spending { spots, is_spot, budget, left: budget, flood: None },
        );
        loop {
            let odds = |choice: &Choice| {
                if choice.least_cost <= spending.left { choice.weight } else { 0.0 }
            };
            let Some(choice) = cx.rng.weighted(&choices, odds) else { return Ok(()) };
            if !spending.place_pack(cx, choice.enemy) {
                let (spent, cause) = (
                    budget - spending.left,
                    self.why_no_cell(&cx.map, start, choice.enemy, cx.library),
                );
                return Err(Shortfall(format!("spent {spent} of {budget}: {cause}")));
            }
        }
    }

    fn keywords(&self) -> &'static str {
        "monsters packs pacing danger"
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
